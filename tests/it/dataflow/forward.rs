//! Sparse forward analysis: which sources does a value depend on?

use ixir::analysis::dataflow::{DataflowGraph, ForwardAnalysis, ForwardSolver, Operands};
use ixir::prelude::*;

use super::{Bits, expectations, number, parse, pruned};
use crate::program::find;

/// An op with the attribute `source` adds those bits. What is unknown has the bit 128.
#[derive(Default)]
struct Sources {
    operands_read: usize,
}

impl ForwardAnalysis for Sources {
    type State = Bits;

    fn unknown(&mut self, _: &Ir, _: Value) -> Bits {
        Bits(128)
    }

    fn transfer(&mut self, ir: &Ir, op: Op, operands: &mut Operands<Bits>, results: &mut [Bits]) {
        self.operands_read += operands.iter().len();
        let own = number(op, ir, "source").unwrap_or(0);
        results.fill(Bits(operands.iter().fold(own, |all, operand| all | operand.0)));
    }
}

/// Checks the state of the first operand of each op that has an `expect`.
#[track_caller]
fn check_on(graph: fn(&Ir, Op) -> DataflowGraph, text: &str) -> Sources {
    let (ir, module) = parse(text);
    let (graph, mut solver, mut analysis) =
        (graph(&ir, module), ForwardSolver::new(), Sources::default());
    let states = solver.solve(&ir, &graph, &mut analysis);
    for (op, expected) in expectations(&ir, module) {
        assert_eq!(states.get(op.operand(&ir, 0)).copied(), expected, "{}", op.display(&ir));
    }
    analysis
}

fn function(body: &str) -> String {
    format!(
        r#"func.func @f(%c: i1, %x: i8) {{
            %a = "u.a"() {{source = 1}} : () -> i8
            %b = "u.b"() {{source = 2}} : () -> i8
            {body}
            return
        }}"#
    )
}

#[test]
fn states_go_along_branches_and_round_loops() {
    let body = r#"
        cf.br ^head(%a, %a, %a : i8, i8, i8)
    ^head(%p: i8, %q: i8, %r: i8):
        cf.cond_br %c, ^head(%q, %b, %r : i8, i8, i8), ^exit
    ^never(%n: i8):
        "u.use"(%n) {expect} : (i8) -> ()
        cf.br ^head(%x, %x, %x : i8, i8, i8)
    ^exit:
        "u.use"(%p) {expect = 3} : (i8) -> ()
        "u.use"(%r) {expect = 1} : (i8) -> ()"#;
    check_on(DataflowGraph::new, &function(body));
}

#[test]
fn states_go_through_regions() {
    let body = r#"
        %r:2 = scf.for %i = %a to %a step %a iter_args(%p = %a, %q = %a) -> (i8, i8) : i8 {
            "u.use"(%i) {expect = 128} : (i8) -> ()
            %s = scf.if %c -> i8 { scf.yield %b : i8 } else { scf.yield %p : i8 }
            scf.yield %s, %q : i8, i8
        }
        "u.use"(%r#0) {expect = 3} : (i8) -> ()
        "u.use"(%r#1) {expect = 1} : (i8) -> ()"#;
    check_on(DataflowGraph::new, &function(body));
}

#[test]
fn what_unknown_ops_pass_is_unknown() {
    let body = r#"
        "u.scope"(%a) ({ ^entry(%p: i8): "u.use"(%p) {expect = 128} : (i8) -> () }) : (i8) -> ()
        %j = "u.jump"(%a)[^next] : (i8) -> i8
    ^next(%q: i8):
        "u.use"(%j) {expect = 128} : (i8) -> ()
        "u.use"(%q) {expect = 128} : (i8) -> ()"#;
    check_on(DataflowGraph::new, &function(body));
}

#[test]
fn the_calls_of_a_function_share_its_states() {
    let callees = r#"
        func.func private @hidden(%p: i8) -> i8 { return {expect = 3} %p : i8 }
        func.func @public(%p: i8) -> i8 { return {expect = 129} %p : i8 }
        func.func private @uncalled(%p: i8) -> i8 { return {expect} %p : i8 }
        func.func private @endless(%p: i8) -> i8 {
            %r = call @endless(%p) {expect = 2} : (i8) -> i8
            return {expect} %r : i8
        }"#;
    let body = r#"
        %p = call @hidden(%a) : (i8) -> i8
        %q = call @hidden(%b) : (i8) -> i8
        %r = call @public(%a) : (i8) -> i8
        %s = call @endless(%b) : (i8) -> i8
        "u.use"(%p) {expect = 3} : (i8) -> ()
        "u.use"(%r) {expect = 129} : (i8) -> ()"#;
    check_on(DataflowGraph::new, &(function(body) + callees));
}

#[test]
fn a_value_that_is_used_before_its_definition_is_unknown() {
    let text = r#"
        %a = "u.a"(%b) {source = 1} : (i8) -> i8
        %b = "u.b"(%a) {source = 2, expect = 131} : (i8) -> i8"#;
    check_on(DataflowGraph::new, text);
}

#[test]
fn a_value_from_outside_the_root_is_unknown() {
    let (ir, module) = parse(&function("scf.if %c { %s = arith.addi %a, %b : i8 }"));
    let (graph, mut solver) =
        (DataflowGraph::new(&ir, find(&ir, module, "scf.if")), ForwardSolver::new());
    let states = solver.solve(&ir, &graph, &mut Sources::default());
    assert_eq!(states.get(find(&ir, module, "arith.addi").result(&ir, 0)), Some(&Bits(128)));
}

#[test]
fn a_pruned_graph_has_only_the_edges_that_can_be_taken() {
    let body = |expected| {
        function(&format!(
            r#"%yes = arith.constant true
            cf.cond_br %yes, ^next(%a : i8), ^next(%b : i8)
        ^next(%p: i8):
            "u.use"(%p) {{expect = {expected}}} : (i8) -> ()"#
        ))
    };
    check_on(DataflowGraph::new, &body(3));
    check_on(pruned, &body(1));
}

#[test]
fn a_wide_op_is_not_visited_for_each_step_of_a_shift_register() {
    let n = 500;
    let list = |item: &dyn Fn(usize) -> String| Vec::from_iter((0..n).map(item)).join(", ");
    let (types, all) = (list(&|_| "i8".into()), list(&|i| format!("%p{i}")));
    let inits = list(&|i| format!("%p{i} = %a"));
    let shifted = list(&|i| if i == 0 { "%b".into() } else { format!("%p{}", i - 1) });
    let body = format!(
        r#"%r:{n} = scf.for %i = %a to %a step %a iter_args({inits}) -> ({types}) : i8 {{
            %sum = "u.sum"({all}) : ({types}) -> i8
            "u.use"(%p{}) {{expect = 3}} : (i8) -> ()
            scf.yield {shifted} : {types}
        }}"#,
        n - 1
    );
    assert_eq!(check_on(DataflowGraph::new, &function(&body)).operands_read, 2 * n);
}

#[test]
#[should_panic = "the IR has changed since the dataflow graph was built"]
fn a_stale_graph_is_refused() {
    let (mut ir, module) = parse(&function(""));
    let graph = DataflowGraph::new(&ir, module);
    ir.erase_op(find(&ir, module, "u.a"));
    ForwardSolver::new().solve(&ir, &graph, &mut Sources::default());
}
