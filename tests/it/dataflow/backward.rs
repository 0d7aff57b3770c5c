//! Sparse backward analysis: which bits of a value are demanded?

use ixir::analysis::dataflow::{BackwardAnalysis, BackwardSolver, Constraints, DataflowGraph};
use ixir::dialects::arith::{AndI, XOrI};
use ixir::prelude::*;

use super::{Bits, expectations, number, parse, pruned};
use crate::program::find;

/// An op with the attribute `reads` demands just those bits. An op with `tie` ties its operands.
struct DemandedBits(Op);

impl BackwardAnalysis for DemandedBits {
    type State = Bits;

    fn unknown(&mut self, _: &Ir, _: Value) -> Bits {
        Bits(255)
    }

    fn transfer(
        &mut self,
        ir: &Ir,
        op: Op,
        results: &[Option<Bits>],
        operands: &mut [Option<Bits>],
    ) {
        if let Some(bits) = number(op, ir, "reads") {
            operands.fill((bits != 0).then_some(Bits(bits)));
        } else if op.is::<XOrI>(ir) {
            operands.fill(results[0]);
        } else if let Some(mask) = op.cast::<AndI>(ir).and_then(|and| and.rhs(ir).constant_int(ir))
        {
            operands[0] = results[0].map(|bits| Bits(bits.0 & mask.to_u64().unwrap()));
        }
    }

    fn control_operand(&mut self, _: &Ir, _: ixir::ir::Use) -> Option<Bits> {
        Some(Bits(64))
    }

    fn is_needed(&mut self, ir: &Ir, op: Op) -> bool {
        !op.is_removable(ir)
    }

    fn constrain(&mut self, ir: &Ir, constraints: &mut Constraints<Bits>) {
        for op in self.0.walk(ir).filter(|op| op.attribute(ir, "tie").is_some()) {
            constraints.tie(op.operand(ir, 0), op.operand(ir, 1));
            constraints.require(op.operand(ir, 0), &Bits(32));
        }
    }
}

/// Checks the state of the result of each op that has an `expect`.
#[track_caller]
fn check_on(graph: fn(&Ir, Op) -> DataflowGraph, text: &str) {
    let (ir, module) = parse(text);
    let (graph, mut solver) = (graph(&ir, module), BackwardSolver::new());
    let states = solver.solve(&ir, &graph, &mut DemandedBits(module));
    for (op, expected) in expectations(&ir, module) {
        assert_eq!(states.get(op.result(&ir, 0)).copied(), expected, "{}", op.display(&ir));
    }
}

#[test]
fn states_go_back_along_branches_and_round_loops() {
    let text = r#"func.func @f(%c: i1) {
        %a = "u.a"() {expect = 15} : () -> i8
        %b = "u.b"() {expect = 3} : () -> i8
        %unused = "u.c"() {expect} : () -> i8
        %mask = arith.constant 3 : i8
        cf.br ^head(%a, %b, %unused : i8, i8, i8)
    ^head(%p: i8, %q: i8, %r: i8):
        %low = arith.andi %q, %mask : i8
        %next = arith.xori %r, %r : i8
        cf.cond_br %c, ^head(%low, %q, %next : i8, i8, i8), ^exit
    ^exit:
        "u.use"(%p) {reads = 15} : (i8) -> ()
        return
    }"#;
    check_on(DataflowGraph::new, text);
}

#[test]
fn a_region_branch_asks_for_its_conditions_only_if_it_is_needed() {
    let program = |reads, condition, init| {
        format!(
            r#"func.func @f() {{
                %c = "u.c"() {{expect {condition}}} : () -> i1
                %a = "u.a"() {{expect {init}}} : () -> i8
                %r = scf.while (%p = %a) : (i8) -> i8 {{
                    scf.condition(%c) %p : i8
                }} do {{
                ^body(%q: i8):
                    scf.yield %q : i8
                }}
                "u.use"(%r) {{reads = {reads}}} : (i8) -> ()
                return
            }}"#
        )
    };
    check_on(DataflowGraph::new, &program(5, "= 64", "= 5"));
    check_on(DataflowGraph::new, &program(0, "", ""));
}

#[test]
fn unknown_callers_and_unknown_ops_demand_everything() {
    let text = r#"
        func.func private @hidden() -> i8 { %a = "u.a"() {expect = 3} : () -> i8  return %a : i8 }
        func.func @public() -> i8 { %a = "u.a"() {expect = 255} : () -> i8  return %a : i8 }
        func.func @f() {
            %p = call @hidden() : () -> i8
            %q = call @hidden() : () -> i8
            %r = call @public() : () -> i8
            "u.use"(%p, %r) {reads = 1} : (i8, i8) -> ()
            "u.use"(%q) {reads = 2} : (i8) -> ()
            %a = "u.a"() {expect = 255} : () -> i8
            "u.jump"(%a)[^next] : (i8) -> ()
        ^next(%unused: i8):
            return
        }"#;
    check_on(DataflowGraph::new, text);
}

#[test]
fn uses_that_cannot_run_count_until_the_graph_is_pruned() {
    let program = |expected| {
        format!(
            r#"func.func @f() {{
                %a = "u.a"() {{expect = {expected}}} : () -> i8
                %yes = arith.constant true
                scf.if %yes {{ "u.use"(%a) {{reads = 1}} : (i8) -> () }}
                else {{ "u.use"(%a) {{reads = 2}} : (i8) -> () }}
                return
            }}"#
        )
    };
    check_on(DataflowGraph::new, &program(3));
    check_on(pruned, &program(1));
}

#[test]
fn tied_values_share_a_state() {
    let text = r#"
        %a = "u.a"() {expect = 33} : () -> i8
        %b = "u.b"() {expect = 33} : () -> i8
        "u.use"(%b) {reads = 1} : (i8) -> ()
        "u.tie"(%a, %b) {tie, reads = 0} : (i8, i8) -> ()"#;
    check_on(DataflowGraph::new, text);
}

#[test]
fn what_the_root_yields_is_needed_even_if_the_root_is_not() {
    let (ir, module) =
        parse("%r = scf.execute_region -> i8 { %a = arith.constant 1 : i8  scf.yield %a : i8 }");
    let root = find(&ir, module, "scf.execute_region");
    let (graph, mut solver) = (DataflowGraph::new(&ir, root), BackwardSolver::new());
    let states = solver.solve(&ir, &graph, &mut DemandedBits(root));
    assert_eq!(states.get(find(&ir, root, "arith.constant").result(&ir, 0)), Some(&Bits(255)));
}
