//! Which calls the graph follows, and which code can run.

use ixir::analysis::dataflow::DataflowGraph;
use ixir::prelude::*;

use super::{parse, pruned};
use crate::program::{self, find};

/// The number of followed calls of `@f`, and whether they are all its callers.
#[track_caller]
fn callers_of_f(ir: &Ir, root: Op) -> Option<(usize, bool)> {
    let mut found = None;
    DataflowGraph::default().rebuild(ir, root, |callers| {
        if callers.callable.symbol_name(ir).unwrap().as_bytes(ir) == b"f" {
            found = Some((callers.calls.len(), callers.are_complete));
        }
        true
    });
    found
}

#[test]
fn any_reference_but_the_target_of_a_call_is_an_unknown_caller() {
    for (visibility, other, expected) in [
        ("private", "", (1, true)),
        ("nested", "call @f() : () -> ()", (2, true)),
        ("public", "", (1, false)),
        ("private", "%f = constant @f : () -> ()", (1, false)),
        ("private", "call @f() {u.also = @f} : () -> ()", (2, false)),
        ("private", r#""u.op"() <{list = [[@f]]}> : () -> ()"#, (1, false)),
        ("private", r#""u.op"() {body = #u.to<@f>} : () -> ()"#, (1, false)),
        ("private", r#"%v = "u.op"() : () -> !u.pointer<@f>"#, (1, false)),
        ("private", r#""u.table"() ({ func.func private @f() }) : () -> ()"#, (1, false)),
    ] {
        let (ir, module) = parse(&format!(
            "func.func {visibility} @f() {{ return }}
             func.func @main() {{ call @f() : () -> ()  {other}\n return }}"
        ));
        assert_eq!(callers_of_f(&ir, module), Some(expected), "{visibility} {other}");
    }
}

#[test]
fn a_nested_symbol_can_be_named_from_outside_an_inner_root() {
    let (ir, module) = parse("module @inner { func.func nested @f() { return } }");
    let inner = module.region(&ir, 0).ops(&ir).next().unwrap();
    assert_eq!((callers_of_f(&ir, module), callers_of_f(&ir, inner)), (Some((0, true)), None));
}

#[test]
fn a_function_that_ends_in_an_unknown_op_is_not_followed() {
    for (last, expected) in [("ub.unreachable", Some((0, true))), (r#""u.end"() : () -> ()"#, None)]
    {
        let (ir, module) = parse(&format!("func.func private @f() -> i8 {{ {last} }}"));
        assert_eq!(callers_of_f(&ir, module), expected);
    }
}

#[test]
fn a_call_that_does_not_fit_its_callee_is_not_followed() {
    let text = "func.func private @f(%x: i8) { return }
        func.func @main(%x: i8) { call @f(%x) : (i8) -> ()  call @f() : () -> ()  return }";
    let (ir, module) = program::parse(&program::core(), text);
    assert_eq!(callers_of_f(&ir, module), Some((1, false)));
}

#[test]
fn pruning_finds_the_blocks_edges_and_functions_that_can_run() {
    let (ir, module) = parse(
        "func.func private @choose(%flag: i8) {
            cf.switch %flag : i8, [default: ^other, 1: ^other, 2: ^two, 2: ^other]
        ^two:
            return
        ^other:
            call @never() : () -> ()
            return
        }
        func.func private @never() { return }
        func.func @main() { %two = arith.constant 2 : i8  call @choose(%two) : (i8) -> ()  return }",
    );
    let blocks = Vec::from_iter(Walk::blocks(module).iter(&ir));
    let switch = find(&ir, module, "cf.switch").parent_block(&ir).unwrap();
    let summary = |graph: DataflowGraph| {
        let can_run = Vec::from_iter(blocks.iter().map(|&block| u8::from(graph.can_run(block))));
        (can_run, [0, 1, 2, 3, 4].map(|successor| u8::from(graph.can_take(switch, successor))))
    };
    assert_eq!(summary(DataflowGraph::new(&ir, module)), (vec![1; 6], [1, 1, 1, 1, 0]));
    assert_eq!(summary(pruned(&ir, module)), (vec![1, 1, 0, 0, 1, 1], [0, 0, 1, 0, 0]));
}
