//! Floats, aggregates, addresses and control flow.

use std::fmt::Write;

use ixir::target::native::{OptLevel, Target};

use crate::run::{LEVELS, check, object};

#[test]
fn float_comparisons_tell_ordered_from_unordered() {
    // Each predicate, and whether it holds for less, equal, greater and unordered.
    let predicates = "_false 0000 oeq 0100 ogt 0010 oge 0110 olt 1000 ole 1100 one 1010 ord 1110 \
                      ueq 0101 ugt 0011 uge 0111 ult 1001 ule 1101 une 1011 uno 0001 _true 1111";
    let (mut mlir, mut calls, mut expected) = (String::new(), String::new(), String::new());
    for pair in Vec::from_iter(predicates.split(' ')).chunks(2) {
        let name = pair[0];
        _ = writeln!(
            mlir,
            "llvm.func @is_{name}(%a: f64, %b: f64) -> i32 {{
               %holds = llvm.fcmp \"{name}\" %a, %b : f64
               %wide = llvm.zext %holds : i1 to i32
               llvm.return %wide : i32
             }}"
        );
        _ = writeln!(calls, "int is_{name}(double, double); show(is_{name});");
        _ = writeln!(expected, "{}", pair[1]);
    }
    let c = format!(
        r#"#include <math.h>
        #include <stdio.h>
        void show(int f(double, double)) {{ printf("%d%d%d%d\n", f(1, 2), f(0., -0.), f(2, 1), f(NAN, 1)); }}
        int main(void) {{ {calls} }}"#
    );
    check(&mlir, &c, &expected);
    for level in LEVELS {
        assert!(object(&mlir, &Target::new("aarch64-linux-gnu", level).unwrap()).len() > 500);
    }
}

#[test]
fn float_arithmetic_rounds_in_its_own_type() {
    let mlir = "llvm.func @f(%a: f64, %b: f32) -> f64 {
      %three = llvm.mlir.constant(3.0 : f32) : f32
      %0 = llvm.fptrunc %a : f64 to f32
      %1 = llvm.fdiv %0, %three : f32
      %2 = llvm.fmul %1, %b : f32
      %3 = llvm.fneg %2 : f32
      %4 = llvm.fpext %3 : f32 to f64
      %5 = llvm.fsub %4, %a : f64
      %6 = llvm.fadd %5, %5 : f64
      llvm.return %6 : f64
    }";
    let c = r#"#include <stdio.h>
    double f(double, float);
    int main(void) { printf("%.17f", f(0.1, 7)); }"#;
    check(mlir, c, &format!("{:.17}", 2.0 * (f64::from(-(0.1_f32 / 3.0 * 7.0)) - 0.1)));
}

#[test]
fn aggregates_flow_through_blocks_selects_and_memory() {
    let mlir = "!s = !llvm.struct<(i8, struct<()>, array<2 x struct<(i16, f64)>>, ptr)>
    llvm.func @f(%in: !llvm.ptr, %out: !llvm.ptr, %n: i16) {
      %zero = llvm.mlir.constant(0 : i16) : i16
      %one = llvm.mlir.constant(1 : i16) : i16
      %empty = llvm.mlir.zero : !s
      %first = llvm.load %in : !llvm.ptr -> !s
      llvm.br ^loop(%first, %zero : !s, i16)
    ^done:
      %is_short = llvm.icmp \"eq\" %n, %one : i16
      %chosen = llvm.select %is_short, %empty, %swapped : i1, !s
      %tag = llvm.extractvalue %old[2, 1, 0] : !s
      %byte = llvm.trunc %tag : i16 to i8
      %last = llvm.insertvalue %byte, %chosen[0] : !s
      llvm.store %last, %out : !s, !llvm.ptr
      llvm.return
    ^unreachable:
      %wide = llvm.mlir.constant(1 : i999) : i999
      llvm.br ^loop(%empty, %zero : !s, i16)
    ^loop(%old: !s, %i: i16):
      %a = llvm.extractvalue %old[2, 0] : !s
      %b = llvm.extractvalue %old[2, 1] : !s
      %counted = llvm.insertvalue %i, %a[0] : !llvm.struct<(i16, f64)>
      %half = llvm.insertvalue %b, %old[2, 0] : !s
      %swapped = llvm.insertvalue %counted, %half[2, 1] : !s
      %next = llvm.add %i, %one : i16
      %again = llvm.icmp \"ult\" %next, %n : i16
      llvm.cond_br %again, ^loop(%swapped, %next : !s, i16), ^done
    }";
    let c = r#"#include <stdio.h>
    struct s { char tag; struct { short n; double x; } pair[2]; char *name; } in = {1, {{20, 0.5}, {30, 1.5}}, "a"}, out;
    void f(struct s *, struct s *, short);
    int main(void) {
      for (int n = 1; n < 5; n += 2) {
        f(&in, &out, n);
        printf("%d %d %g %d %g %d\n", out.tag, out.pair[0].n, out.pair[0].x, out.pair[1].n, out.pair[1].x, out.name == in.name);
      }
    }"#;
    check(mlir, c, "30 0 0 0 0 0\n1 1 1.5 2 0.5 1\n");
}

#[test]
fn indices_are_signed_and_offsets_may_be_huge() {
    let mlir = "llvm.func @offset(%p: !llvm.ptr, %i: i8, %j: i64) -> !llvm.ptr {
      %back = llvm.mlir.constant(-3 : i5) : i5
      %0 = llvm.getelementptr %p[%i, 1, %j] : (!llvm.ptr, i8, i64) -> !llvm.ptr, !llvm.struct<(i8, array<5 x i64>)>
      %1 = llvm.getelementptr %0[%back] : (!llvm.ptr, i5) -> !llvm.ptr, i24
      %2 = llvm.getelementptr %1[2000000000] : (!llvm.ptr) -> !llvm.ptr, i32
      llvm.return %2 : !llvm.ptr
    }";
    let c = r#"#include <stdio.h>
    long offset(long, signed char, long);
    int main(void) { printf("%ld", offset(1000, -2, 3)); }"#;
    check(mlir, c, &(1000 - 2 * 48 + 8 + 3 * 8 - 3 * 4 + 8_000_000_000_i64).to_string());
}

#[test]
fn a_computed_goto_reaches_its_block() {
    let mlir = "llvm.func @pick(%n: i32) -> i32 {
      %a = llvm.blockaddress <function = @pick, tag = <id = 0>> : !llvm.ptr
      %b = llvm.blockaddress <function = @pick, tag = <id = 7>> : !llvm.ptr
      %is_odd = llvm.trunc %n : i32 to i1
      %target = llvm.select %is_odd, %a, %b : i1, !llvm.ptr
      llvm.indirectbr %target : !llvm.ptr, [^same, ^twice(%n : i32)]
    ^same:
      llvm.blocktag <id = 0>
      llvm.return %n : i32
    ^twice(%m: i32):
      llvm.blocktag <id = 7>
      %sum = llvm.add %m, %m : i32
      llvm.return %sum : i32
    }";
    let c = r#"#include <stdio.h>
    int pick(int);
    int main(void) { printf("%d %d", pick(3), pick(4)); }"#;
    check(mlir, c, "3 8");
}

#[test]
fn volatile_accesses_are_all_kept() {
    let target = Target::new("aarch64-linux-gnu", OptLevel::Speed).unwrap();
    // The encodings of `ldr wN, [x0]` and `str wN, [x0]`, and of `ldar` and `stlr`.
    for (ordering, load_code, store_code) in [
        ("", 0xB940_0000, 0xB900_0000),
        ("atomic seq_cst {alignment = 4}", 0x88DF_FC00, 0x889F_FC00),
    ] {
        let accesses = [store_code, store_code, load_code, load_code, store_code, load_code];
        let mut mlir = "llvm.func @f(%p: !llvm.ptr, %x: i32) {\n".to_owned();
        for (n, access) in accesses.into_iter().enumerate() {
            _ = if access == load_code {
                writeln!(mlir, "%{n} = llvm.load volatile %p {ordering} : !llvm.ptr -> i32")
            } else {
                writeln!(mlir, "llvm.store volatile %x, %p {ordering} : i32, !llvm.ptr")
            };
        }
        let bytes = object(&(mlir + "llvm.return }"), &target);
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) & !31);
        assert_eq!(Vec::from_iter(words.filter(|word| accesses.contains(word))), accesses);
    }
}

#[test]
fn a_store_that_a_loop_reads_is_kept_although_one_after_the_loop_overwrites_it() {
    let call = "llvm.call @show(%p) : (!llvm.ptr) -> ()";
    let after_a_store = "llvm.store %i, %q : i32, !llvm.ptr
        %x = llvm.load %p : !llvm.ptr -> i32
        llvm.store %x, %q : i32, !llvm.ptr
        llvm.call @show(%q) : (!llvm.ptr) -> ()";
    let volatile = after_a_store.replace("load", "load volatile");
    let c = r#"#include <stdio.h>
        void count(int *, int *, int);
        void show(int *p) { printf("%d ", *p); }
        int main(void) { int p = 77, q; count(&p, &q, 3); show(&p); }"#;
    for read in [call, after_a_store, &volatile] {
        let mlir = format!(
            "llvm.func @show(!llvm.ptr)
             llvm.func @count(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32) {{
               %0 = llvm.mlir.constant(0 : i32) : i32
               %1 = llvm.mlir.constant(1 : i32) : i32
               llvm.br ^test(%0 : i32)
             ^test(%i: i32):
               %is_done = llvm.icmp \"eq\" %i, %n : i32
               llvm.store %i, %p : i32, !llvm.ptr
               llvm.cond_br %is_done, ^end, ^body
             ^body:
               {read}
               %next = llvm.add %i, %1 : i32
               llvm.br ^test(%next : i32)
             ^end:
               llvm.store %0, %p : i32, !llvm.ptr
               llvm.return
             }}"
        );
        check(&mlir, c, "0 1 2 0 ");
    }
}

#[test]
fn hints_and_negations_do_not_change_where_a_branch_goes() {
    let conditions = [
        ("%c = llvm.icmp \"slt\" %x, %0 : i32", "100"),
        ("%c = llvm.icmp \"eq\" %x, %0 : i32", "010"),
        ("%a = llvm.icmp \"ne\" %x, %0 : i32\n%c = llvm.xor %a, %true : i1", "010"),
        ("%a = llvm.xor %x, %1 : i32\n%c = llvm.icmp \"ne\" %a, %0 : i32", "110"),
        ("%a = llvm.bitcast %x : i32 to f32\n%c = llvm.fcmp \"oeq\" %a, %a : f32", "011"),
        (
            "%a = llvm.icmp \"sgt\" %x, %0 : i32
             %b = llvm.zext %a : i1 to i32
             %e = llvm.intr.expect %b, %1 : i32
             %c = llvm.icmp \"eq\" %e, %0 : i32",
            "110",
        ),
    ];
    let (mut mlir, mut calls, mut expected) = (String::new(), String::new(), String::new());
    for (condition, outcomes) in conditions {
        for weights in ["", "weights([1, 2000])", "weights([2000, 1])"] {
            let name = format!("f{}", expected.len());
            _ = writeln!(
                mlir,
                "llvm.func @{name}(%x: i32) -> i32 {{
                   %0 = llvm.mlir.constant(0 : i32) : i32
                   %1 = llvm.mlir.constant(1 : i32) : i32
                   %true = llvm.mlir.constant(true) : i1
                   {condition}
                   llvm.cond_br %c {weights}, ^yes, ^end(%0 : i32)
                 ^yes:
                   llvm.br ^end(%1 : i32)
                 ^end(%r: i32):
                   llvm.return %r : i32
                 }}"
            );
            _ = writeln!(
                calls,
                r#"int {name}(int); printf("%d%d%d", {name}(-1), {name}(0), {name}(1));"#
            );
            expected += outcomes;
        }
    }
    check(&mlir, &format!("#include <stdio.h>\nint main(void) {{ {calls} }}"), &expected);
}
