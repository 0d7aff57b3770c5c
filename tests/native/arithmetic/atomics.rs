use super::integers::Width;
use super::{Operand, Suite, floats};
use crate::run::check;

/// The code applies `op` to the slot of `%a`, and gives what the slot holds then.
fn stored_by(op: &str, ty: &str) -> String {
    format!(
        "{op}\nllvm.fence acquire\n%r = llvm.load %pa atomic acquire {{alignment = 8}} : !llvm.ptr -> {ty}"
    )
}

fn add_update(suite: &mut Suite, name: &str, x: &Operand, oracle: impl Fn(u128, u128) -> u128) {
    let op = format!("llvm.atomicrmw {name} %pa, %b acq_rel : !llvm.ptr, {}", x.ty);
    let code = stored_by(&format!("%old = {op}"), &x.ty);
    suite.add(&code, &[x, x], &x.ty, |[a, b, _]| Some(oracle(a, b)));
    suite.add(&format!("%r = {op}"), &[x, x], &x.ty, |[a, ..]| Some(a));
}

#[test]
fn each_update_stores_its_result_and_gives_the_old_value() {
    type Update = fn(u128, u128, Width) -> u128;
    let updates: [(_, Update); 15] = [
        ("xchg", |_, b, _| b),
        ("add", |a, b, _| a + b),
        ("sub", |a, b, _| a.wrapping_sub(b)),
        ("_and", |a, b, _| a & b),
        ("nand", |a, b, _| !(a & b)),
        ("_or", |a, b, _| a | b),
        ("_xor", |a, b, _| a ^ b),
        ("max", |a, b, width| width.signed(a).max(width.signed(b)) as u128),
        ("min", |a, b, width| width.signed(a).min(width.signed(b)) as u128),
        ("umax", |a, b, _| a.max(b)),
        ("umin", |a, b, _| a.min(b)),
        ("uinc_wrap", |a, b, _| if a >= b { 0 } else { a + 1 }),
        ("udec_wrap", |a, b, _| if a == 0 || a > b { b } else { a - 1 }),
        ("usub_cond", |a, b, _| a.checked_sub(b).unwrap_or(a)),
        ("usub_sat", |a, b, _| a.saturating_sub(b)),
    ];
    let mut suite = Suite::default();
    for width in [8, 16, 32, 64].map(Width) {
        let (x, ty) = (&width.operand(), &*width.ty());
        for (name, update) in updates {
            add_update(&mut suite, name, x, |a, b| width.wrap(update(a, b, width)));
        }
        let exchange =
            format!("%pair = llvm.cmpxchg weak %pa, %b, %c seq_cst acquire : !llvm.ptr, {ty}");
        let new = &Operand { ty: ty.into(), values: vec![77] };
        let stored = |[a, b, c]: [u128; 3]| Some(if a == b { c } else { a });
        suite.add(&stored_by(&exchange, ty), &[x, x, new], ty, stored);
        for (field, result) in [ty, "i1"].into_iter().enumerate() {
            let code = format!(
                "{exchange}\n%r = llvm.extractvalue %pair[{field}] : !llvm.struct<({ty}, i1)>"
            );
            suite.add(&code, &[x, x, new], result, |[a, b, _]| Some([a, (a == b).into()][field]));
        }
    }
    for format in floats::FORMATS {
        let (x, decode) = (&format.operand(&[0.1, 3.0]), format.decode);
        add_update(&mut suite, "xchg", x, |_, b| b);
        let updates = [
            ("fadd", "fadd"),
            ("fsub", "fsub"),
            ("fmin", "intr.minnum"),
            ("fmax", "intr.maxnum"),
            ("fminimum", "intr.minimum"),
            ("fmaximum", "intr.maximum"),
        ];
        for (name, like) in updates {
            let (_, op) = floats::BINARY.into_iter().find(|&(name, _)| name == like).unwrap();
            add_update(&mut suite, name, x, |a, b| (format.round)(op(decode(a), decode(b))));
        }
        for ordering in ["release", "seq_cst"] {
            let store = format!(
                "llvm.store %b, %pa atomic {ordering} {{alignment = 8}} : {}, !llvm.ptr",
                x.ty
            );
            suite.add(&stored_by(&store, &x.ty), &[x, x], &x.ty, |[_, b, _]| Some(b));
        }
    }
    suite.check();
}

#[test]
fn no_update_is_lost_between_threads() {
    let mlir = "
        llvm.func @count(%int: !llvm.ptr, %float: !llvm.ptr) {
            %one = llvm.mlir.constant(1 : i32) : i32
            %half = llvm.mlir.constant(0.5 : f64) : f64
            %0 = llvm.atomicrmw add %int, %one monotonic : !llvm.ptr, i32
            %1 = llvm.atomicrmw fadd %float, %half monotonic : !llvm.ptr, f64
            llvm.return
        }";
    let c = r#"
        #include <pthread.h>
        #include <stdio.h>
        void count(int *, double *);
        int n;
        double x;
        void *work(void *unused) { for (int i = 0; i < 200000; i++) count(&n, &x); return 0; }
        int main(void) {
            pthread_t other;
            pthread_create(&other, 0, work, 0);
            work(0);
            pthread_join(other, 0);
            printf("%d %.1f\n", n, x);
        }"#;
    check(mlir, c, "400000 200000.0\n");
}
