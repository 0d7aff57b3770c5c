//! Programs for dialect conversion and the lowering to the llvm dialect.

use crate::passes::run;
use crate::support::{call_ring, function, lines, list};

const LOWER: &str = "convert-to-llvm";
const CAST: &str = "builtin.unrealized_conversion_cast";

/// A call that passes on many memrefs, each of which becomes five arguments.
pub(crate) fn wide_call(n: usize) {
    let parameters = list(n, |i| format!("%m{i}: memref<?xf32>"));
    let (names, types) = (list(n, |i| format!("%m{i}")), list(n, |_| "memref<?xf32>".into()));
    let text =
        format!("func.func @f({parameters}) {{ call @f({names}) : ({types}) -> ()  return }}");
    run(LOWER, &text, "llvm.call", 1);
}

/// Results that are packed into one struct, and unpacked again.
pub(crate) fn many_results(n: usize) {
    let (names, types) = (list(n, |i| format!("%r#{i}")), list(n, |_| "index".into()));
    let text = format!(
        "func.func @f() -> ({types}) {{ %r:{n} = call @f() : () -> ({types})  return {names} : {types} }}"
    );
    run(LOWER, &text, "llvm.extractvalue", n);
}

/// Each call looks its function up.
pub(crate) fn many_functions(n: usize) {
    run(LOWER, &call_ring(n), "llvm.call", n);
}

/// Each splits the same long block, and needs a name for its message.
pub(crate) fn many_assertions(n: usize) {
    let body = lines(n, |i| format!("cf.assert %c, \"check {i}\""));
    run(LOWER, &function(&body), "llvm.mlir.global", n);
}

/// Each case passes an index to a block of its own, and those all lead to one.
pub(crate) fn lower_wide_switch(n: usize) {
    let body = format!(
        "%i = index.constant 0
         cf.switch %x : i32, [default: ^exit(%i : index), {}]
         {} ^exit(%last: index):",
        list(n, |i| format!("{i}: ^b{i}(%i : index)")),
        lines(n, |i| format!("^b{i}(%a{i}: index): cf.br ^exit(%a{i} : index)")),
    );
    run(LOWER, &function(&body), "llvm.br", n);
}

/// Every use is converted before its definition.
pub(crate) fn blocks_in_reverse(n: usize) {
    let block = |i| format!("^b{0}: %v{0} = index.add %v{1}, %v{1}  cf.br ^b{i}", i + 1, i + 2);
    let body = format!("%v{} = index.constant 1  cf.br ^b{n}\n{} ^b0:", n + 1, lines(n, block));
    run(LOWER, &function(&body), CAST, 0);
}

/// A call at each depth of ops that stay, which has to find the symbol table around it.
pub(crate) fn lower_deep_calls(n: usize) {
    let open = |_| "scf.if %c { func.call @f(%c, %x) : (i1, i32) -> ()".to_owned();
    run(LOWER, &function(&(lines(n, open) + &"}".repeat(n))), "llvm.call", n);
}

/// Casts through ever new types and back, each of which has a user.
pub(crate) fn chain_of_casts(n: usize) {
    let width = |i: usize| 32 + i.min(2 * n - i);
    let link = |i| {
        let (next, to) = (i + 1, width(i + 1));
        format!(
            "%v{next} = {CAST} %v{i} : i{} to i{to}  \"u.use\"(%v{next}) : (i{to}) -> ()",
            width(i)
        )
    };
    let body = format!("%v0 = arith.constant 0 : i32\n{}", lines(2 * n, link));
    run("reconcile-unrealized-casts", &function(&body), CAST, n);
}
