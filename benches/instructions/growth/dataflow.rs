//! Programs for the passes that stand on the dataflow solvers.

use crate::passes::run;
use crate::support::{function, lines, list, load, store};

/// A state machine that can step back, and whose position is known in each state.
pub(crate) fn sccp_constant_chain(n: usize) {
    let state = |i: usize| {
        let back =
            if i == 0 { "^b0(%zero : i32)".into() } else { format!("^b{}(%down{i} : i32)", i - 1) };
        format!(
            "^b{i}(%a{i}: i32):
               %up{i} = arith.addi %a{i}, %one : i32
               %down{i} = arith.subi %a{i}, %one : i32
               cf.cond_br %c, ^b{}(%up{i} : i32), {back}",
            i + 1
        )
    };
    let body = format!("cf.br ^b0(%zero : i32)\n{}^b{n}(%last: i32):", lines(n, state));
    run("sccp", &function(&body), "arith.addi", 0);
}

/// An interpreter's loop, whose switch passes another value to each case.
pub(crate) fn sccp_wide_switch(n: usize) {
    let case = |i| {
        format!(
            "^b{i}(%a{i}: i32):
               %next{i} = arith.addi %a{i}, %one : i32
               cf.br ^head(%next{i} : i32)"
        )
    };
    let constants = lines(n, |i| format!("%k{i} = arith.constant {i} : i32"));
    let cases = list(n, |i| format!("{i}: ^b{i}(%k{i} : i32)"));
    let body = format!(
        "{constants} cf.br ^head(%zero : i32)
         ^head(%state: i32): cf.switch %state : i32, [default: ^exit, {cases}]
         {} ^exit:",
        lines(n, case)
    );
    run("sccp", &function(&body), "arith.addi", 0);
}

/// A loop that moves each carried value one place up, and passes them all to one op.
fn shift_register(n: usize, user: &str) -> String {
    let (types, all) = (list(n, |_| "i32".into()), list(n, |i| format!("%p{i}")));
    let shifted = list(n, |i| if i == 0 { "%new".into() } else { format!("%p{}", i - 1) });
    function(&format!(
        "%r:{n} = scf.for %i = %zero to %x step %one iter_args({}) -> ({types}) : i32 {{
           {}
           %all = builtin.unrealized_conversion_cast {all} : {types} to i64
           %twice = arith.addi %p0, %p0 : i32
           scf.yield {shifted} : {types}
         }}
         {user}",
        list(n, |i| format!("%p{i} = %zero")),
        load("new")
    ))
}

pub(crate) fn sccp_shift_register(n: usize) {
    run("sccp", &shift_register(n, ""), "arith.addi", 1);
}

pub(crate) fn dead_values_shift_register(n: usize) {
    run("remove-dead-values", &shift_register(n, &store(&format!("r#{}", n - 1))), "arith.addi", 0);
}

/// One function with many callers and many returns.
pub(crate) fn sccp_many_callers(n: usize) {
    let exit =
        |i| format!("^b{i}: cf.cond_br %c, ^b{}, ^exit{i}  ^exit{i}: return %p : i32", i + 1);
    let callee = format!(
        "func.func private @g(%c: i1, %p: i32) -> i32 {{ cf.br ^b0 {} ^b{n}: return %p : i32 }}",
        lines(n, exit)
    );
    let call = |i| {
        format!(
            "%r{i} = call @g(%c, %one) : (i1, i32) -> i32
             %s{i} = arith.addi %r{i}, %one : i32"
        )
    };
    run("sccp", &(function(&lines(n, call)) + &callee), "arith.addi", 0);
}

/// Many small modules, each of which has its own call graph.
pub(crate) fn sccp_each_module(n: usize) {
    let body = function("%two = arith.addi %one, %one : i32");
    run(
        "builtin.module(sccp)",
        &lines(n, |i| format!("module @m{i} {{ {body} }}")),
        "arith.addi",
        0,
    );
}

/// A context that every function takes and hands down, and that none reads.
pub(crate) fn dead_values_handed_down(n: usize) {
    let level = |i| {
        format!(
            "func.func private @f{i}(%context: i32) {{
               %inner = arith.addi %context, %context : i32
               call @f{}(%inner) : (i32) -> ()
               return
             }}",
            (i + 1) % n
        )
    };
    let text = function("call @f0(%x) : (i32) -> ()") + &lines(n, level);
    run("remove-dead-values", &text, "arith.addi", 0);
}

/// A nest that stays for an effect, and yields a dead value from each level.
pub(crate) fn dead_values_deep_nest(n: usize) {
    let open = lines(n, |i| format!("%r{i} = scf.if %c -> i32 {{"));
    let close =
        lines(n, |i| format!("scf.yield %r{} : i32 }} else {{ scf.yield %x : i32 }}", n - i));
    let innermost = store("x") + &format!("%r{n} = arith.addi %x, %x : i32\n");
    run("remove-dead-values", &function(&(open + &innermost + &close)), "arith.addi", 0);
}
