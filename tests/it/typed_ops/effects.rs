//! Effects and their resources, speculation, and allocation scopes.

use ixir::analysis::{EffectCache, Effects};
use ixir::context::{Context, Identifier, Type};
use ixir::define_op;
use ixir::definition::{Effect, EffectKind, EffectResource, MemoryEffects};
use ixir::ir::{Ir, Op};

use super::{function, registry};
use crate::program::{find, parse};

define_op! {
    struct Slot = "toy.slot" { results: [address = Type::index()], format: "attr-dict", }

    struct Random = "toy.random" { format: "attr-dict", }
}

impl MemoryEffects for Slot {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        Vec::new()
    }

    fn resource_effects(self, ir: &Ir) -> Vec<(EffectResource, Effect)> {
        let effect = Effect { kind: EffectKind::Allocate, on: Some(self.address(ir)) };
        vec![(EffectResource::Stack, effect)]
    }
}

impl MemoryEffects for Random {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Read, on: None }]
    }

    fn resource_effects(self, ir: &Ir) -> Vec<(EffectResource, Effect)> {
        vec![(generator(ir), Effect { kind: EffectKind::Write, on: None })]
    }
}

fn generator(ctx: &Context) -> EffectResource {
    EffectResource::Named(Identifier::new(ctx, "toy.generator"))
}

/// A function with this body, and the op before its `return`.
fn last_op(body: &str) -> (Ir, Op) {
    let mut registry = registry();
    ixir::add_ops!(registry: Slot, Random);
    let (ir, module) = parse(&Context::new(registry), &function(body));
    let op = find(&ir, module, "func.return").prev(&ir).unwrap();
    (ir, op)
}

#[test]
fn an_effect_on_one_resource_is_none_on_another() {
    let (ir, op) = last_op("scf.if %arg2 { %p = toy.slot  toy.random }");
    let kinds_on = |resource| {
        let mut kinds = Vec::new();
        assert!(op.all_effects_on(&ir, resource, |_, effect| {
            kinds.push(effect.kind);
            true
        }));
        kinds
    };
    assert_eq!(kinds_on(EffectResource::Memory), [EffectKind::Read]);
    assert_eq!(kinds_on(EffectResource::Stack), [EffectKind::Allocate]);
    assert_eq!(kinds_on(generator(&ir)), [EffectKind::Write]);
    assert!(!op.is_removable(&ir) && find(&ir, op, "toy.slot").is_removable(&ir));

    let (ir, unknown) = last_op(r#""a.unknown"() : () -> ()"#);
    assert!(!unknown.all_effects_on(&ir, generator(&ir), |_, _| true));
}

#[test]
fn the_cache_gives_each_nested_op_its_own_summary_in_any_order() {
    let (ir, outer) = last_op(
        "scf.if %arg2 {
           scf.if %arg2 { scf.if %arg2 {}  %p = toy.slot }
           scf.if %arg2 { scf.if %arg2 { toy.random }  scf.if %arg2 {} }
           scf.if %arg2 {}
         }",
    );
    let ifs = Vec::from_iter(outer.walk(&ir).filter(|op| op.num_regions(&ir) != 0));
    let [none, own, any] = [Effects::None, Effects::AllocatesResults, Effects::Any];
    let in_post_order = [none, own, any, none, any, none, any];
    for first in &ifs {
        let mut cache = EffectCache::new();
        cache.of(*first, &ir);
        assert_eq!(Vec::from_iter(ifs.iter().map(|&op| cache.of(op, &ir))), in_post_order);
    }
}

#[test]
fn a_division_is_speculatable_only_by_a_constant_that_cannot_trap() {
    let unsigned = ["divui", "ceildivui", "remui"];
    let signed = ["divsi", "ceildivsi", "floordivsi", "remsi"];
    for (divisor, ty, if_unsigned, if_signed) in [
        ("arith.constant 3", "i8", true, true),
        ("arith.constant 0", "i8", false, false),
        ("arith.constant -1", "index", true, false),
        ("arith.constant 1", "i1", true, false),
        ("arith.constant dense<[2, 3]>", "vector<2xi8>", true, true),
        ("arith.constant dense<[2, 0]>", "vector<2xi8>", false, false),
        ("arith.constant dense<-1>", "vector<2xi8>", true, false),
        ("ub.poison", "i8", false, false),
    ] {
        for name in unsigned.iter().chain(&signed) {
            let text = format!("%d = {divisor} : {ty}  %q = arith.{name} %d, %d : {ty}");
            let (ir, op) = last_op(&text);
            let expected = if signed.contains(name) { if_signed } else { if_unsigned };
            assert_eq!(op.is_speculatable(&ir), expected, "{text}");
        }
    }
}

#[test]
fn control_flow_is_speculatable_if_it_ends_and_its_body_is() {
    let steps = "%one = arith.constant 1 : index  %two = arith.constant 2 : index  %true = arith.constant true";
    for (text, expected) in [
        ("scf.if %true { %q = arith.divui %arg1, %two : index }", true),
        ("scf.if %true { %q = arith.divui %two, %arg1 : index }", false),
        ("scf.if %true { \"a.unknown\"() : () -> () }", false),
        ("scf.for %i = %one to %two step %one { scf.if %true {} }", true),
        ("scf.for %i = %one to %two step %one { %q = arith.remsi %i, %i : index }", false),
        ("scf.for %i = %one to %two step %two {}", false),
        ("scf.if %arg2 {}", false),
        ("scf.for %i = %one to %arg1 step %one {}", false),
        ("scf.while : () -> () { scf.condition(%arg2) } do { scf.yield }", false),
    ] {
        let (ir, op) = last_op(&format!("{steps}  {text}"));
        assert_eq!(op.is_speculatable(&ir), expected, "{text}");
        assert_eq!(EffectCache::new().is_speculatable(op, &ir), expected, "{text}");
    }
}

#[test]
fn a_slot_belongs_to_the_nearest_scope_unless_an_unknown_op_is_nearer() {
    for (text, scope) in [
        ("scf.if %arg2 { toy.slot }", Some("func.func")),
        ("scf.for %i = %arg1 to %arg1 step %arg1 { toy.slot }", Some("scf.for")),
        ("\"a.unknown\"() ({ toy.slot }) : () -> ()", None),
    ] {
        let (ir, op) = last_op(text);
        let found = find(&ir, op, "toy.slot").allocation_scope(&ir);
        assert_eq!(found.map(|op| op.name(&ir).as_str(&ir)), scope);
    }
}
