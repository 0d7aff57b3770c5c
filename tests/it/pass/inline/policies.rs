//! What a dialect's policy decides, and why the mechanism refuses a call.

use ixir::context::{Context, Registry};
use ixir::definition::{Effect, EffectKind, EffectResource, I32, MemoryEffects};
use ixir::dialects::{builtin, func};
use ixir::ir::{InsertPoint, Ir, Op, Region};
use ixir::rewrite::{CallInliner, Destination, InlineError, InlinePolicy, Inlining};

use super::{check_result, plain, run_in};
use crate::program::{find, parse};

ixir::define_op! {
    pub struct Push = "demo.push" { operands: [size: I32], format: "$size attr-dict", }
    pub struct Save = "demo.save" { format: "attr-dict", }
    pub struct Restore = "demo.restore" { format: "attr-dict", }
    pub struct Pinned = "demo.pinned" { format: "attr-dict", }
}

impl MemoryEffects for Push {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        Vec::new()
    }

    fn resource_effects(self, _: &Ir) -> Vec<(EffectResource, Effect)> {
        vec![(EffectResource::Stack, Effect { kind: EffectKind::Allocate, on: None })]
    }
}

/// Refuses whatever it is asked.
struct Refusing;

impl InlinePolicy for Refusing {
    fn allows_op(&self, _: &Ir, _: Op) -> bool {
        false
    }

    fn destination(&self, _: &Ir, _: Region) -> Destination {
        Destination::Closed
    }
}

/// Functions that have a linkage, may return twice, and save the stack pointer when inlined.
struct LikeC;

impl InlinePolicy for LikeC {
    fn allows_call(&self, ir: &Ir, _: Op, callee: Op) -> bool {
        callee.attribute(ir, "demo.returns_twice").is_none()
    }

    fn prepare_callee(&self, ir: &mut Ir, _: Op, callee: Op) {
        let block = callee.region(ir, 0).entry_block(ir).unwrap();
        Save::build(&mut ir.builder_at(InsertPoint::Start(block)));
        Restore::build(&mut ir.builder_at(InsertPoint::Before(block.last_op(ir).unwrap())));
    }

    fn restores_stack(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn is_discardable(&self, ir: &Ir, callee: Op) -> bool {
        callee.attribute(ir, "demo.internal").is_some()
    }
}

fn registry() -> Registry {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Push, Save, Restore, Pinned);
    registry.attach_to_dialect("demo", Inlining::ALLOWED);
    registry.attach("demo.pinned", Inlining(&Refusing));
    registry.attach("scf.execute_region", Inlining(&Refusing));
    registry
}

#[test]
fn the_policy_of_a_function_prepares_each_copy_and_says_what_is_discardable() {
    let mut registry = registry();
    registry.attach("func.func", Inlining(&LikeC));
    let program = |callee: &str, body: &str| {
        format!(
            "{callee}
             func.func private @setjmp() attributes {{demo.returns_twice}} {{ return }}
             func.func private @unused() {{ return }}
             func.func @f(%n: i32) {{ cf.br ^l  ^l: {body} {body} call @setjmp() : () -> ()  cf.br ^l }}"
        )
    };
    let callee = "func.func @g(%n: i32) attributes {demo.internal} { demo.push %n  return }";
    let result =
        run_in(&Context::new(registry), plain(), &program(callee, "call @g(%n) : (i32) -> ()"));
    check_result(result, &program("", "demo.save  demo.push %n  demo.restore"));
}

/// Tries to move `@g` to the only call, which must fail and change nothing.
#[track_caller]
fn refusal(registry: Registry, text: &str) -> (InlineError, Ir) {
    let (mut ir, module) = parse(&Context::new(registry), text);
    let is_g = |op: &Op| op.symbol_name(&ir).is_some_and(|name| name.as_bytes(&ir) == b"g");
    let (call, callee) = (find(&ir, module, "func.call"), module.walk(&ir).find(is_g).unwrap());
    let (mut inliner, before) = (CallInliner::new(&ir), ir.revision());
    let summary = inliner.summarize(&ir, callee);
    let outcome = summary.and_then(|summary| inliner.inline_and_erase(&mut ir, call, &summary));
    assert!(ir.revision() == before);
    (outcome.unwrap_err(), ir)
}

#[test]
fn a_refusal_gives_its_reason() {
    const CALLER: &str = "func.func @f() { cf.br ^l  ^l: call @g() : () -> ()  return }";
    let dynamic =
        "func.func @g() { cf.br ^l  ^l: %n = arith.constant 1 : i32  demo.push %n  return }";
    for (callee, expected) in [
        ("func.func private @g()", InlineError::NoBody),
        ("func.func @g() attributes {no_inline} { return }", InlineError::NoInline),
        ("func.func @g(%x: i8) { return }", InlineError::Signature),
        (dynamic, InlineError::StackAllocation),
        ("module { func.func @g() { %f = constant @g : () -> ()  return } }", InlineError::Symbols),
    ] {
        assert_eq!(refusal(registry(), &format!("{callee} {CALLER}")).0, expected, "{callee}");
    }
    let recursive = "func.func @g() { call @g() : () -> ()  return }";
    assert_eq!(refusal(registry(), recursive).0, InlineError::Recursion);

    let closed =
        "func.func @f() { scf.execute_region { func.call @g() : () -> ()  scf.yield } return }";
    for (body, caller, obstacle) in [
        ("demo.pinned", CALLER, "demo.pinned"),
        ("builtin.module {}", CALLER, "builtin.module"),
        ("", closed, "scf.execute_region"),
    ] {
        let (error, ir) =
            refusal(registry(), &format!("func.func @g() {{ {body} return }} {caller}"));
        assert!(matches!(error, InlineError::Op(op) if op.name(&ir).as_str(&ir) == obstacle));
    }
}

#[test]
fn every_op_outside_of_llvm_but_a_module_has_a_policy() {
    let ctx = &Context::new(ixir::dialects::all());
    let names = ctx.registered_ops().filter(|name| name.dialect(ctx) != "llvm");
    let without = names.filter(|&name| Inlining::of(ctx, name).is_none());
    assert_eq!(Vec::from_iter(without.map(|name| name.as_str(ctx))), ["builtin.module"]);
}

#[test]
fn without_a_branch_op_several_blocks_are_not_inlined() {
    let mut registry = Registry::new();
    builtin::register(&mut registry);
    func::register(&mut registry);
    let text = "func.func @g() { return  ^dead: return }
                func.func @f() { call @g() : () -> ()  return }";
    assert_eq!(refusal(registry, text).0, InlineError::ControlFlow);
}
