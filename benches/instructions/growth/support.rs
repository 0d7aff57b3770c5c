//! What the shapes share: the function that is counted, and pieces of programs.

use std::hint::black_box;

use ixir::context::Context;
use ixir::ir::{Ir, Op};
use ixir::text::ParseOptions;

/// Instructions are counted inside this function, which is found by its name.
#[inline(never)]
pub(crate) fn counted<T>(work: impl FnOnce() -> T) -> T {
    black_box(work())
}

pub(crate) fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
    let module = ir.parse_with(text, ParseOptions::new().allow_unregistered_dialects()).unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

/// The ops of one name, in post-order.
pub(crate) fn named(ir: &Ir, root: Op, name: &str) -> Vec<Op> {
    root.walk(ir).filter(|op| op.name(ir).as_str(ir) == name).collect()
}

pub(crate) fn lines(n: usize, line: impl Fn(usize) -> String) -> String {
    (0..n).map(|i| line(i) + "\n").collect()
}

/// `a, b, c`
pub(crate) fn list(n: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..n).map(item)).join(", ")
}

/// A function in which `%c`, `%x`, `%true`, `%zero` and `%one` are defined.
pub(crate) fn function(body: &str) -> String {
    format!(
        "func.func @f(%c: i1, %x: i32) {{
           %true = arith.constant true
           %zero = arith.constant 0 : i32
           %one = arith.constant 1 : i32
           {body}
           return
         }}"
    )
}

/// An op with an effect that defines the `i32` of this name.
pub(crate) fn load(name: &str) -> String {
    format!("%{name} = \"u.load\"() : () -> i32\n")
}

/// An op with an effect that uses the `i32` of this name.
pub(crate) fn store(name: &str) -> String {
    format!("\"u.store\"(%{name}) : (i32) -> ()\n")
}

/// Functions `@f0`, `@f1` and so on. Each has an op that folds away, and calls the next.
pub(crate) fn call_ring(n: usize) -> String {
    lines(n, |i| {
        format!(
            "func.func @f{i}(%x: i32) -> i32 {{
               %y = arith.ori %x, %x : i32
               %z = call @f{}(%y) : (i32) -> i32
               return %z : i32
             }}",
            (i + 1) % n
        )
    })
}

/// Symbols `@t0`, `@t1` and so on, and as many functions that each list them all.
pub(crate) fn shared_list(n: usize) -> String {
    let user = |i| {
        format!(
            "func.func private @t{i}()
             func.func @user{i}() {{
               \"u.scope\"() ({{ \"u.jump\"() {{number = {i}, to = #all}} : () -> () }}) : () -> ()
               return
             }}"
        )
    };
    format!("#all = [{}]\n{}", list(n, |i| format!("@t{i}")), lines(n, user))
}
