//! Call graphs for the inliner.

use crate::passes::run;
use crate::support::{function, lines};

/// A public function and then private ones. Each computes `%y` from `%x` as `body` says, given the
/// name of the next.
fn levels(n: usize, body: impl Fn(&str) -> String) -> String {
    lines(n + 1, |i| {
        let visibility = if i == 0 { "" } else { "private" };
        let last = || "%y = arith.muli %x, %x : i32".to_owned();
        let body = if i == n { last() } else { body(&format!("@f{}", i + 1)) };
        format!("func.func {visibility} @f{i}(%x: i32) -> i32 {{ {body} return %y : i32 }}")
    })
}

/// Each function does a little and calls the next.
pub(crate) fn chain_of_calls(n: usize) {
    let body =
        |next: &str| format!("%w = arith.muli %x, %x : i32 %y = call {next}(%w) : (i32) -> i32");
    run("inline", &levels(n, body), "func.call", 0);
}

/// Each function may return early, and otherwise calls the next.
pub(crate) fn chain_of_branching_calls(n: usize) {
    let body = |next: &str| {
        format!(
            "%w = arith.muli %x, %x : i32
             %c = arith.cmpi eq, %w, %x : i32
             cf.cond_br %c, ^early, ^late
           ^early:
             return %x : i32
           ^late:
             %z = call {next}(%w) : (i32) -> i32
             %y = arith.addi %z, %x : i32"
        )
    };
    run("inline", &levels(n, body), "func.call", 0);
}

/// Each function checks the result of the next, and returns it.
pub(crate) fn chain_of_checked_results(n: usize) {
    let body = |next: &str| {
        format!(
            "%y = call {next}(%x) : (i32) -> i32
             %c = arith.cmpi ne, %y, %x : i32
             cf.assert %c, \"\""
        )
    };
    run("inline", &levels(n, body), "func.call", 0);
}

/// Each function calls the next twice, so they cannot all be inlined.
pub(crate) fn doubling_calls(n: usize) {
    let body = |next: &str| {
        format!("%w = call {next}(%x) : (i32) -> i32 %y = call {next}(%w) : (i32) -> i32")
    };
    run("inline", &levels(n, body), "arith.muli", 256);
}

/// A call at each level of a nest of loops.
pub(crate) fn calls_in_deep_nest(n: usize) {
    let level =
        |i| format!("scf.for %i{i} = %zero to %x step %one : i32 {{ func.call @g(%c) : (i1) -> ()");
    let nest = function(&(lines(n, level) + &"}".repeat(n)));
    let callee = "func.func private @g(%c: i1) { cf.assert %c, \"\" return }";
    run("inline", &(nest + callee), "cf.assert", n);
}
