//! Loop-invariant code motion.

use ixir::context::Context;
use ixir::definition::{AnyType, LoopLike, Trait};
use ixir::dialects::scf::For;
use ixir::ir::{Ir, Op};
use ixir::pass::LoopInvariantCodeMotion;
use ixir::rewrite::Rewriter;

use crate::program::{find, parse};

ixir::define_op! {
    struct Repeat = "t.repeat" { regions: [once, body], traits: [RecursiveEffects], }
    struct Graph = "t.graph" { regions: [body], traits: [GraphRegion, NoTerminator], }
    struct Isolated = "t.isolated" { regions: [body], traits: [IsolatedFromAbove, NoTerminator], }
    struct Iteration = "t.iteration" { results: [number: AnyType], traits: [Pure], parents: ["t.repeat"], }
    struct End = "t.end" { traits: [Pure, Terminator], }
}

impl LoopLike for Repeat {
    fn loop_regions(self, _: &Ir) -> std::ops::Range<usize> {
        1..2
    }
}
impl LoopLike for Graph {}
impl LoopLike for Isolated {}

/// In `body`, `FOR %i` opens a loop with constant bounds and a step of one. `%c` is a constant too.
#[track_caller]
fn function(body: &str) -> (Ir, Op) {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Repeat, Graph, Isolated, Iteration, End);
    let opening = regex_lite::Regex::new(r"FOR (%\w+)").unwrap();
    let body = opening.replace_all(body, "scf.for $1 = %one to %ten step %one");
    let source = format!(
        "func.func @f(%x: index, %y: index, %unknown: i1) {{
           %one = arith.constant 1 : index
           %ten = arith.constant 10 : index
           %c = arith.constant true
           {body}
           return
         }}"
    );
    let (ir, module) = parse(&Context::new(registry), &source);
    module.verify(&ir).unwrap();
    (ir, module)
}

/// Each op with an attribute `at = N` ends up inside `N` ops of its function.
#[track_caller]
fn check(body: &str) {
    let (mut ir, module) = function(body);
    let mut pass = LoopInvariantCodeMotion::new();
    pass.hoist(&mut Rewriter::new(&mut ir), module);
    module.verify(&ir).unwrap();
    let marked =
        module.walk(&ir).filter_map(|op| Some((op, op.attribute(&ir, "at")?.as_i64(&ir)?)));
    let (actual, expected): (Vec<_>, Vec<_>) =
        marked.map(|(op, at)| (op.ancestors(&ir).count() as i64 - 3, at)).unzip();
    assert_eq!(expected.len(), body.matches("{at").count());
    assert_eq!(actual, expected, "{}", module.display(&ir));
}

#[test]
fn an_op_leaves_the_loops_that_it_does_not_depend_on() {
    check(
        r#"FOR %i { FOR %j { FOR %k {
             %a = arith.muli %x, %y {at = 0} : index
             %b = arith.addi %a, %i {at = 1} : index
             %d = arith.addi %b, %j {at = 2} : index
             %e = arith.addi %a, %k {at = 3} : index
             %f = arith.addi %a, %a {at = 0} : index
             "u.effect"(%a) {at = 3} : (index) -> ()
           } } }"#,
    );
}

#[test]
fn what_may_trap_stays_in_a_loop_that_may_not_run() {
    check(
        r#"FOR %i {
             %square = arith.muli %x, %x {at = 0} : index
             %signed = arith.remsi %square, %y {at = 1} : index
             %unsigned = arith.remui %x, %y {at = 1} : index
             %two = arith.constant {at = 0} 2 : index
             %safe = arith.remui %x, %two {at = 0} : index
             scf.for %j = %x to %y step %y {} {at = 1}
           }"#,
    );
}

#[test]
fn a_branch_on_what_may_be_poison_stays() {
    check(
        r#"FOR %i {
             %bound = arith.addi %x, %y overflow<nsw> {at = 0} : index
             scf.for %j = %one to %bound step %one {} {at = 1}
             scf.for %j = %x to %ten step %one {} {at = 1}
             scf.for %j = %one to %ten step %ten {} {at = 1}
             scf.if %unknown {} {at = 1}
             %poison = ub.poison {at = 0} : i1
             scf.if %poison {} {at = 1}
           }"#,
    );
}

#[test]
fn an_op_with_regions_depends_on_what_they_capture() {
    check(
        r#"FOR %i { FOR %j {
             %a = arith.addi %x, %y {at = 0} : index
             scf.if %c { %own = arith.addi %a, %a {at = 1} : index  %b = arith.addi %own, %x : index } {at = 0}
             scf.if %c { scf.if %c { %b = arith.addi %i, %x : index } } {at = 1}
             scf.if %c { %b = arith.addi %j, %i : index } {at = 2}
             scf.if %c { "u.effect"() : () -> () } {at = 2}
           } }"#,
    );
}

#[test]
fn a_loop_does_not_capture_the_operands_of_what_has_left_it() {
    check(
        r#"FOR %i {
             FOR %j {
               %a = arith.addi %i, %x {at = 1} : index
               scf.if %c { %b = arith.addi %i, %x : index } {at = 1}
               %b = arith.addi %j, %x {at = 1} : index
             } {at = 0}
             FOR %j {
               %a = arith.addi %i, %x {at = 1} : index
               %b = arith.addi %j, %a {at = 2} : index
             } {at = 1}
           }"#,
    );
}

#[test]
fn an_op_leaves_nothing_but_loops() {
    check(
        r#"FOR %i {
             scf.if %c { FOR %j { %a = arith.addi %x, %x {at = 2} : index  "u.effect"() : () -> () } }
             "u.wrap"() ({ FOR %j { %a = arith.addi %x, %x {at = 2} : index } }) {at = 1} : () -> ()
             "t.isolated"() ({ %a = arith.constant {at = 2} 1 : index }) : () -> ()
           }"#,
    );
}

#[test]
fn a_loop_of_another_dialect_may_have_branches() {
    check(
        r#""t.repeat"() ({
             %a = arith.addi %x, %x {at = 1} : index
             "t.end"() : () -> ()
           }, {
             %number = "t.iteration"() {at = 1} : () -> index
             cf.br ^first
           ^second:
             %b = arith.addi %a, %a {at = 0} : index
             "t.end"() {at = 1} : () -> ()
           ^first:
             %a = arith.addi %x, %x {at = 0} : index
             cf.br ^second
           ^unreachable:
             %d = arith.addi %later, %x {at = 1} : index
             "t.end"() : () -> ()
           }) : () -> ()
           %later = arith.addi %x, %x : index"#,
    );
}

#[test]
fn a_cycle_in_a_graph_region_stays() {
    check(
        r#""t.graph"() ({
             %a = arith.addi %b, %x {at = 1} : index
             %b = arith.addi %a, %x {at = 1} : index
             %d = arith.addi %x, %x {at = 0} : index
           }) : () -> ()"#,
    );
}

#[test]
fn one_loop_can_be_chosen() {
    let (mut ir, module) =
        function("FOR %i { FOR %j { %a = arith.addi %x, %x {it} : index } {inner} }");
    let (inner, it) = (find(&ir, module, "inner"), find(&ir, module, "it"));
    assert_eq!(LoopInvariantCodeMotion::new().hoist(&mut Rewriter::new(&mut ir), inner), 1);
    assert!(it.next(&ir) == Some(inner) && it.parent_op(&ir).unwrap().is::<For>(&ir));
}

#[test]
fn a_detached_loop_keeps_its_ops() {
    let (mut ir, module) = function("FOR %i { %a = arith.addi %x, %x : index }");
    let detached = find(&ir, module, "scf.for");
    ir.detach_op(detached);
    assert_eq!(LoopInvariantCodeMotion::new().hoist(&mut Rewriter::new(&mut ir), detached), 0);
}

#[test]
fn each_op_of_a_deep_nest_moves_once() {
    let depth = 20_000;
    let level = |i| {
        format!("FOR %i{i} {{ %v{i} = arith.muli %x, %x : index \"u.use\"(%v{i}) : (index) -> ()\n")
    };
    let (mut ir, module) =
        function(&((0..depth).map(level).collect::<String>() + &"}".repeat(depth)));
    assert_eq!(LoopInvariantCodeMotion::new().hoist(&mut Rewriter::new(&mut ir), module), depth);
    let body = find(&ir, module, "func.func").region(&ir, 0);
    assert_eq!(body.ops(&ir).filter(|op| op.has_trait(&ir, Trait::Commutative)).count(), depth);
}
