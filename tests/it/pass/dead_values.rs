//! What `remove-dead-values` removes.

use ixir::definition::{
    AnyType, CallLike, Callee, KnownConstants, RegionBranch, RegionEdge, RegionEdges, RegionTarget,
    Symbol,
};
use ixir::pass::{Analyses, Pass, PassManager, RemoveDeadValues};
use ixir::prelude::*;

use crate::program::{find, parse};

ixir::define_op! {
    /// A call that does not say how to change its signature.
    struct Launch = "demo.launch" {
        operands: [argument: AnyType],
        properties: [callee: Symbol],
        format: "$callee `(` $argument `:` type($argument) `)` attr-dict",
    }

    /// Runs its body with an argument that cannot be removed.
    struct With = "demo.with" {
        operands: [value: AnyType],
        regions: [body],
        format: "$value `:` type($value) $body attr-dict",
    }

    struct End = "demo.end" { traits: [Pure, Terminator], format: "attr-dict", }
}

impl RegionBranch for With {
    fn entry_edges(self, ir: &Ir, _: KnownConstants<'_>) -> RegionEdges {
        let enter = RegionEdge::to(RegionTarget::Region(self.body(ir)));
        RegionEdges::from_iter([enter.passing(0..1, 0..1)])
    }

    fn exit_edges(self, _: &Ir, _: Op, _: KnownConstants<'_>) -> Option<RegionEdges> {
        Some(RegionEdges::from_iter([RegionEdge::to(RegionTarget::Exit)]))
    }
}

impl CallLike for Launch {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Symbol(*self.callee(ir))
    }

    fn call_operands(self, _: &Ir) -> std::ops::Range<usize> {
        0..1
    }
}

fn read(text: &str) -> (Ir, Op) {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Launch, With, End);
    let (ir, module) = parse(&Context::new(registry), text);
    module.verify(&ir).unwrap();
    (ir, module)
}

#[track_caller]
fn check(before: &str, after: &str) {
    let ((mut ir, module), (other, expected)) = (read(before), read(after));
    let mut manager = PassManager::new("builtin.module");
    manager.add(RemoveDeadValues::new());
    manager.run(&mut ir, module).unwrap();
    ir.check_integrity().unwrap();
    assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
    assert_eq!(ir.num_ops(), other.num_ops());
}

#[track_caller]
fn check_unchanged(text: &str) {
    check(text, text);
}

fn function(body: &str) -> String {
    format!("func.func @f(%c: i1, %x: i8) -> i8 {{ {body} }}")
}

#[test]
fn a_dead_cycle_through_block_arguments_goes() {
    let before = "cf.br ^head(%x, %x : i8, i8)
    ^head(%dead: i8, %live: i8):
        %next = arith.addi %dead, %live : i8
        cf.cond_br %c, ^head(%next, %live : i8, i8), ^exit
    ^exit:
        return %live : i8";
    let after = "cf.br ^head(%x : i8)
    ^head(%live: i8):
        cf.cond_br %c, ^head(%live : i8), ^exit
    ^exit:
        return %live : i8";
    check(&function(before), &function(after));
}

#[test]
fn a_dead_cycle_through_nested_regions_goes() {
    let before = "
        %r:3 = scf.for %i = %x to %x step %x iter_args(%dead = %x, %fed = %x, %live = %x) -> (i8, i8, i8) : i8 {
            %s:2 = scf.if %c -> (i8, i8) {
                %square = arith.muli %dead, %dead : i8
                scf.yield %square, %fed : i8, i8
            } else {
                scf.yield %dead, %live : i8, i8
            }
            scf.yield %s#0, %i, %s#1 : i8, i8, i8
        }
        return %r#2 : i8";
    let after = "
        %r:2 = scf.for %i = %x to %x step %x iter_args(%fed = %x, %live = %x) -> (i8, i8) : i8 {
            %s = scf.if %c -> i8 { scf.yield %fed : i8 } else { scf.yield %live : i8 }
            scf.yield %i, %s : i8, i8
        }
        return %r#1 : i8";
    check(&function(before), &function(after));
}

#[test]
fn the_two_lists_of_a_while_loop_shrink_apart() {
    let before = "%r:2 = scf.while (%dead = %x, %p = %x) : (i8, i8) -> (i8, i8) {
            scf.condition(%c) %p, %dead : i8, i8
        } do {
        ^body(%q: i8, %unused: i8):
            scf.yield %unused, %q : i8, i8
        }
        return %r#0 : i8";
    let after = "%r = scf.while (%p = %x) : (i8) -> i8 {
            scf.condition(%c) %p : i8
        } do {
        ^body(%q: i8):
            scf.yield %q : i8
        }
        return %r : i8";
    check(&function(before), &function(after));
}

#[test]
fn a_function_and_its_calls_lose_the_same_arguments_results_and_attributes() {
    let before = "
        func.func private @g(%c: i1 {u.c}, %p: i8 {u.p}, %q: i8 {u.q}) -> (i8 {u.dead}, i8, i8) {
            %either = scf.if %c -> i8 { scf.yield %q : i8 } else { scf.yield %p : i8 }
            return %either, %p, %p : i8, i8, i8
        }
        func.func @f(%c: i1, %x: i8) -> i8 {
            %square = arith.muli %x, %x : i8
            %r:3 = call @g(%c, %x, %square) {arg_attrs = [{u.c}, {u.p}, {}], res_attrs = [{}, {}, {u.s}]}
                : (i1, i8, i8) -> (i8, i8, i8)
            %s:3 = call @g(%c, %r#1, %r#0) : (i1, i8, i8) -> (i8, i8, i8)
            return %s#2 : i8
        }";
    let after = "
        func.func private @g(%p: i8 {u.p}) -> (i8, i8) { return %p, %p : i8, i8 }
        func.func @f(%c: i1, %x: i8) -> i8 {
            %r:2 = call @g(%x) {arg_attrs = [{u.p}], res_attrs = [{}, {u.s}]} : (i8) -> (i8, i8)
            %s:2 = call @g(%r#0) : (i8) -> (i8, i8)
            return %s#1 : i8
        }";
    check(before, after);
}

#[test]
fn a_value_that_only_goes_round_a_recursion_goes() {
    let before = "
        func.func private @g(%p: i8) -> i8 {
            %r = call @g(%p) : (i8) -> i8
            %sum = arith.addi %r, %p : i8
            return %sum : i8
        }
        func.func @f(%x: i8) { %r = call @g(%x) : (i8) -> i8  return }";
    let after = "
        func.func private @g() { call @g() : () -> ()  return }
        func.func @f(%x: i8) { call @g() : () -> ()  return }";
    check(before, after);
}

#[test]
fn a_signature_stays_unless_every_caller_is_known_and_can_change() {
    for (visibility, other) in [
        ("public", ""),
        ("private", r#"%f = constant @g : (i8) -> ()  "u.use"(%f) : ((i8) -> ()) -> ()"#),
        ("private", r#""u.use"() {callee = @g} : () -> ()"#),
        ("private", "demo.launch @g(%x : i8)"),
    ] {
        check_unchanged(&format!(
            "func.func {visibility} @g(%unused: i8) {{ return }}
             func.func @f(%x: i8) {{
                 %square = arith.muli %x, %x : i8
                 call @g(%square) : (i8) -> ()
                 {other}
                 return
             }}"
        ));
    }
}

#[test]
fn an_argument_that_an_unknown_op_passes_keeps_what_others_pass() {
    check_unchanged(&function(
        r#"%square = arith.muli %x, %x : i8
        cf.cond_br %c, ^exit(%square : i8), ^other
    ^other:
        "u.jump"(%x)[^exit] : (i8) -> ()
    ^exit(%unused: i8):
        return %x : i8"#,
    ));
}

#[test]
fn an_operand_that_a_region_branch_requires_keeps_its_value() {
    check_unchanged(&function(
        "%square = arith.muli %x, %x : i8
        demo.with %square : i8 { ^body(%unused: i8): demo.end }
        return %x : i8",
    ));
}

#[test]
fn code_that_cannot_run_keeps_its_operands() {
    check_unchanged(&function(
        "%always = arith.constant true
        %seed = arith.constant 6 : i8
        cf.cond_br %always, ^exit(%x : i8), ^grow(%seed : i8)
    ^grow(%size: i8):
        %larger = arith.muli %size, %seed : i8
        cf.cond_br %c, ^exit(%larger : i8), ^grow(%larger : i8)
    ^exit(%result: i8):
        return %result : i8",
    ));
    check_unchanged(
        r#"func.func private @uncalled(%count: index, %fill: i8) {
            %one = arith.constant 1 : index
            scf.for %i = %one to %count step %one { "u.store"(%fill, %i) : (i8, index) -> () }
            return
        }"#,
    );
}

#[test]
fn what_a_detached_op_uses_stays() {
    let body = "%p = arith.muli %x, %x : i8  %q = arith.addi %p, %p : i8  return %x : i8";
    let (mut ir, module) = read(&function(body));
    let (used, dead) = (find(&ir, module, "arith.muli"), find(&ir, module, "arith.addi"));
    let detached = ir.clone_op(dead);
    RemoveDeadValues::new().run(&mut ir, module, &mut Analyses::new()).unwrap();
    assert_eq!(detached.operand(&ir, 0).defining_op(&ir), Some(used));
    assert!(!dead.is_live(&ir));
}

#[test]
fn a_dead_cycle_in_a_graph_region_goes() {
    check("%a = arith.addi %b, %b : i8  %b = arith.addi %a, %a : i8", "");
}

#[test]
fn a_deep_nest_needs_no_stack() {
    let depth = 20_000;
    let open = (0..depth).map(|level| format!("%r{level} = scf.execute_region -> i8 {{\n"));
    let close = (1..depth).rev().map(|level| format!("}} scf.yield %r{level} : i8\n"));
    let effect = r#""u.effect"() : () -> ()"#;
    let before = String::from_iter(open) + effect + "scf.yield %x : i8" + &String::from_iter(close);
    let after = "scf.execute_region {".repeat(depth) + effect + &"scf.yield }".repeat(depth);
    check(&function(&(before + "} return %x : i8")), &function(&(after + "return %x : i8")));
}
