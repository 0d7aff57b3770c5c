//! The generic patterns and checks for structured control flow, on a dialect of a user's.

use ixir::definition::{I1, KnownConstants, RegionBranch, RegionEdge, RegionEdges, RegionTarget};
use ixir::pass::Canonicalizer;
use ixir::prelude::*;
use ixir::rewrite::{Canonicalize, PassedValues, inline_only_path};

use crate::program::{check_invalid, find, parse};

ixir::define_op! {
    /// Runs its body, and again while `flow.again` says so.
    struct Repeat = "flow.repeat" {
        operands: [inits: Variadic, extra: Optional],
        results: [results: Variadic],
        regions: [body],
        traits: [RecursiveEffects, SingleBlock],
        format: "`(` $inits `:` type($inits) `)` (`with` $extra^ `:` type($extra))? `->` `(` type($results) `)` $body attr-dict",
    }

    /// Passes one list to the next iteration, and another out of the loop.
    struct Again = "flow.again" {
        operands: [condition: I1, next: Variadic, last: Variadic],
        traits: [Pure, Terminator],
        format: "$condition `(` $next `:` type($next) `)` `(` $last `:` type($last) `)` attr-dict",
    }
}

impl RegionBranch for Repeat {
    fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
        let (body, count) = (RegionTarget::Region(self.body(ir)), self.inits(ir).len());
        let inputs = 0..body.num_inputs(*self, ir);
        RegionEdges::from_iter([RegionEdge::to(body).passing(0..count, inputs)])
    }

    fn exit_edges(self, ir: &Ir, terminator: Op, known: KnownConstants<'_>) -> Option<RegionEdges> {
        let again = terminator.cast::<Again>(ir)?;
        let (body, middle) = (RegionTarget::Region(self.body(ir)), 1 + again.next(ir).len());
        let holds = known(again.condition(ir)).and_then(|value| value.as_bool(ir));
        let edges =
            [(true, body, 1..middle), (false, RegionTarget::Exit, middle..again.num_operands(ir))];
        let taken = edges.into_iter().filter(|edge| holds.is_none_or(|holds| holds == edge.0));
        let edge = |(_, target, operands): (_, RegionTarget, _)| {
            RegionEdge::to(target).passing(operands, 0..target.num_inputs(*self, ir))
        };
        Some(taken.map(edge).collect())
    }
}

impl Canonicalize for Repeat {
    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(inline_only_path::<Self>).add_passed_value_patterns::<Self>();
    }
}

fn flow() -> Context {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Repeat, Again);
    Context::new(registry)
}

fn function(body: &str) -> String {
    format!("func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {{ {body} }}")
}

#[track_caller]
fn check_canonical(before: &str, after: &str) {
    let (mut ir, module) = parse(&flow(), &function(before));
    let mut passes = PassManager::new("builtin.module");
    passes.add(Canonicalizer::new());
    passes.run(&mut ir, module).unwrap();
    let (other, expected) = parse(&flow(), &function(after));
    assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
}

const WIDE: &str = r#"
    %r:3 = flow.repeat(%x, %y, %x, %y : i8, i8, i8, i8) with %c : i1 -> (i8, i8, i8) {
    ^body(%counter: i8, %same: i8, %twin: i8, %unused: i8):
      %next = "u.step"(%counter, %same, %twin) : (i8, i8, i8) -> i8
      flow.again %c (%next, %same, %next, %next : i8, i8, i8, i8) (%next, %same, %counter : i8, i8, i8)
    }
    %sum = arith.addi %r#1, %r#2 : i8
    return %sum : i8"#;

#[test]
fn slots_that_are_unused_repeated_or_invariant_are_removed() {
    let after = r#"
        %r = flow.repeat(%x : i8) with %c : i1 -> (i8) {
        ^body(%counter: i8):
          %next = "u.step"(%counter, %y, %counter) : (i8, i8, i8) -> i8
          flow.again %c (%next : i8) (%counter : i8)
        }
        %sum = arith.addi %y, %r : i8
        return %sum : i8"#;
    check_canonical(WIDE, after);
}

#[test]
fn a_slot_ties_its_operands_and_receivers() {
    let (ir, module) = parse(&flow(), &function(WIDE));
    let (op, again) = (find(&ir, module, "flow.repeat"), find(&ir, module, "flow.again"));
    let passed = PassedValues::of(op, &ir).unwrap();
    assert_eq!(passed.num_slots(), 7);
    let slot = passed.slot_received_by(op.result(&ir, 1), &ir).unwrap();
    assert_eq!(
        Vec::from_iter(passed.operands(slot).map(|at| (at.owner(), at.number()))),
        [(again, 6)]
    );
    let slots = Vec::from_iter(op.operand_uses(&ir).map(|at| passed.slot_fed_by(at)));
    assert_eq!(slots, [Some(0), Some(1), Some(2), Some(3), None]);
}

#[test]
fn the_only_path_is_inlined() {
    let before = r#"
        %false = arith.constant false
        %r = flow.repeat(%x : i8) -> (i8) {
        ^body(%a: i8):
          %b = "u.step"(%a) : (i8) -> i8
          flow.again %false (%b : i8) (%b : i8)
        }
        return %r : i8"#;
    check_canonical(before, r#"%b = "u.step"(%x) : (i8) -> i8  return %b : i8"#);
}

#[test]
fn an_unknown_terminator_keeps_every_slot() {
    let text = r#"
        %r = flow.repeat(%x : i8) -> (i8) { ^body(%unused: i8): "u.exit"() : () -> () }
        return %x : i8"#;
    check_canonical(text, text);
}

#[test]
fn the_verifier_compares_the_ends_of_each_edge() {
    let with = |inputs, exit| {
        function(&format!(
            "%r = flow.repeat(%x : i8) -> (i8) {{ ^body({inputs}): flow.again %c {exit} }}  return %r : i8"
        ))
    };
    check_invalid(&flow(), &with("%a: i1", "(%a : i1) (%x : i8)"), "initial values");
    check_invalid(&flow(), &with("%a: i8", "(%c : i1) (%x : i8)"), "match its region's arguments");
    check_invalid(&flow(), &with("%a: i8", "(%a : i8) (:)"), "match its results");
}
