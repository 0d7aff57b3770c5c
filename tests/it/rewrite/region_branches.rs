//! The generic patterns and checks for structured control flow, on a dialect of a user's.

use ixir::definition::{
    AnyType, I1, KnownConstants, RegionBranch, RegionEdge, RegionEdges, RegionTarget,
};
use ixir::pass::Canonicalizer;
use ixir::prelude::*;
use ixir::rewrite::{Canonicalize, PassedValues, Rewriter, inline_only_path};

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

/// Declares ops that pass their operands to their body, and get its last op's operands as results.
macro_rules! scopes {
    ($($op:ident = $name:literal { $($keys:tt)* })*) => {$(
        ixir::define_op! { struct $op = $name { $($keys)* } }

        impl RegionBranch for $op {
            fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
                let (body, all) = (RegionTarget::Region(self.body(ir)), 0..self.num_operands(ir));
                RegionEdges::from_iter([RegionEdge::to(body).passing(all.clone(), all)])
            }

            fn exit_edges(self, ir: &Ir, last: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
                let (operands, results) = (0..last.num_operands(ir), 0..self.num_results(ir));
                Some(RegionEdges::from_iter([RegionEdge::to(RegionTarget::Exit).passing(operands, results)]))
            }
        }

        impl Canonicalize for $op {
            fn add_patterns(patterns: &mut PatternSet) {
                patterns.add(inline_only_path::<Self>).add_passed_value_patterns::<Self>();
            }
        }
    )*};
}

scopes! {
    Scope = "flow.scope" { operands: [inputs: Variadic], results: [outputs: Variadic], regions: [body], }
    OneIn = "flow.one_in" { operands: [input], regions: [body], }
    OneOut = "flow.one_out" { results: [output: AnyType], regions: [body], }
    Open = "flow.open" { regions: [body], traits: [NoTerminator], }
    Last = "flow.last" { regions: [body], traits: [Terminator], }
}

ixir::define_op! {
    struct Leave = "flow.leave" { operands: [values: Variadic], traits: [Pure, Terminator], }
    /// It may have effects, so its block is not inlined.
    struct Emit = "flow.emit" { operands: [values: Variadic], traits: [Terminator], }
    struct EmitOne = "flow.emit_one" { operands: [value], traits: [Terminator], }
    struct Token = "flow.token" { results: [token: I1], traits: [Pure, Terminator], }
}

fn flow() -> Context {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Repeat, Again, Scope, OneIn, OneOut, Open, Last, Leave, Emit, EmitOne, Token);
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

#[test]
fn required_operands_and_results_are_kept() {
    for op in [
        r#""flow.one_in"(%x) ({ ^body(%unused: i8): "flow.emit"() : () -> () }) : (i8) -> ()"#,
        r#"%r = "flow.one_out"() ({ "flow.emit"(%x) : (i8) -> () }) : () -> i8"#,
        r#"%r = "flow.scope"() ({ "flow.emit_one"(%x) : (i8) -> () }) : () -> i8"#,
    ] {
        let text = format!("{op}  return %x : i8");
        check_canonical(&text, &text);
    }
}

#[test]
fn a_path_is_inlined_only_between_a_plain_op_and_a_plain_terminator() {
    for text in [
        r#""flow.open"() ({ %sum = arith.addi %x, %y : i8 }) : () -> ()  return %x : i8"#,
        r#""flow.scope"() ({ %t = "flow.token"() : () -> i1 }) : () -> ()  return %x : i8"#,
        r#""flow.last"() ({ "flow.leave"() : () -> () }) : () -> ()"#,
    ] {
        let (mut ir, module) = parse(&flow(), &function(text));
        module.verify(&ir).unwrap();
        let op = module.walk(&ir).find(|op| op.is::<ixir::definition::AnyRegionBranch>(&ir));
        assert_eq!(inline_only_path(op.unwrap(), &mut Rewriter::new(&mut ir)), None);
    }
}

#[test]
fn removing_a_used_slot_panics_before_any_change() {
    let (mut ir, module) = parse(&flow(), &function(WIDE));
    let before = module.display(&ir).to_string();
    let passed = PassedValues::of(find(&ir, module, "flow.repeat"), &ir).unwrap();
    let remove = || passed.remove_slots_if(&mut Rewriter::new(&mut ir), |slot| slot == 0);
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(remove)).unwrap_err();
    assert_eq!(module.display(&ir).to_string(), before);
}
