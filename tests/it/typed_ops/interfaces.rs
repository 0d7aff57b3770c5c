//! Interfaces that a user declares, memory effects, and the traits on types.

use ixir::context::{Context, Type};
use ixir::definition::{AnyMemoryEffects, Effect, EffectKind, MemoryEffects};
use ixir::dialects::scf;
use ixir::ir::{Ir, Stage, Walk};
use ixir::{define_interface, define_op};

use super::{Add, Load, function, registry};
use crate::program::{check_invalid, find, parse};

define_interface! {
    trait Cost as AnyCost {
        fn cycles(self, ir: &Ir, width: usize) -> usize;

        fn is_cheap(self, _ir: &Ir) -> bool {
            true
        }
    }
}

define_op! {
    struct Alloc = "toy.alloc" { results: [buffer = Type::index()], format: "attr-dict", hooks: [MemoryEffects, Cost], }

    struct Store = "toy.store" { format: "attr-dict", hooks: [MemoryEffects], }

    struct Zip = "toy.zip" { operands: [inputs: Variadic], results: [output], traits: [SameTypeOperands, SameOperandsAndResultShape], }

    struct Map = "toy.map" { operands: [inputs: Variadic], results: [output], traits: [Elementwise], }
}

impl Cost for Alloc {
    fn cycles(self, _: &Ir, width: usize) -> usize {
        100 * width
    }

    fn is_cheap(self, _: &Ir) -> bool {
        false
    }
}

impl Cost for scf::If {
    fn cycles(self, ir: &Ir, _: usize) -> usize {
        self.then_block(ir).ops(ir).count()
    }
}

impl MemoryEffects for Alloc {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Allocate, on: Some(self.buffer(ir)) }]
    }
}

impl MemoryEffects for Load {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Read, on: Some(self.buffer(ir)) }]
    }
}

impl MemoryEffects for Store {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Write, on: None }]
    }
}

fn context() -> Context {
    let mut registry = registry();
    registry.add_op::<Alloc>();
    registry.add_op::<Store>();
    registry.add_op::<Zip>();
    registry.add_op::<Map>();
    <scf::If as Cost>::attach(&mut registry);
    <Load as MemoryEffects>::attach(&mut registry);
    Context::new(registry)
}

#[test]
fn an_interface_reaches_own_and_foreign_ops() {
    let text = function("scf.if %arg2 { %p = toy.alloc  toy.add %p, %p : index }");
    let (ir, module) = parse(&context(), &text);
    let costs =
        Walk::<AnyCost>::of(module).iter(&ir).map(|op| (op.cycles(&ir, 2), op.is_cheap(&ir)));
    assert_eq!(Vec::from_iter(costs), [(200, false), (3, true)]);
    let stages = Walk::<Stage<AnyCost>>::of(module).iter(&ir).map(|stage| stage.regions_done());
    assert_eq!(Vec::from_iter(stages), [0, 0, 1, 2]);
    let add: Add = find(&ir, module, "toy.add").cast(&ir).unwrap();
    assert!(!add.is::<AnyCost>(&ir));
    let source = add.lhs(&ir).defined_by::<AnyCost>(&ir).unwrap();
    assert_eq!(*source, find(&ir, module, "toy.alloc"));
    assert_eq!(
        source.cast::<AnyMemoryEffects>(&ir).unwrap().effects(&ir)[0].on,
        Some(add.lhs(&ir))
    );

    let (ir, module) = parse(&super::toy(), &function("scf.if %arg2 {}"));
    assert!(!find(&ir, module, "scf.if").is::<AnyCost>(&ir));
}

#[test]
fn effects_decide_what_can_be_removed() {
    // Whether the op is free of effects, and whether it is removable.
    for (op, expected) in [
        ("toy.add %arg1, %arg1 : index", [true, true]),
        ("toy.load %arg0[] : memref<4xf32>", [false, true]),
        ("toy.alloc", [false, true]),
        ("toy.store", [false, false]),
        ("toy.invoke @f() once : () -> ()", [false, false]),
        ("\"a.unknown\"() : () -> ()", [false, false]),
    ] {
        for text in [op.to_owned(), format!("scf.if %arg2 {{ {op} }}")] {
            let (ir, module) = parse(&context(), &function(&text));
            let op = find(&ir, module, "func.return").prev(&ir).unwrap();
            assert_eq!([op.is_effect_free(&ir), op.is_removable(&ir)], expected, "{text}");
        }
    }
}

#[test]
fn traits_constrain_types() {
    let text = |name, inputs, output| {
        format!(
            "%a, %b = \"a.def\"() : () -> ({inputs}) \"toy.{name}\"(%a, %b) : ({inputs}) -> {output}"
        )
    };
    let check = |text: String, expected| check_invalid(&context(), &text, expected);
    check(text("add", "i1, i1", "i8"), "one type for all operands and results");
    check(text("zip", "i1, i8", "i1"), "one type for all operands,");
    check(text("zip", "tensor<2xi1>, tensor<2xi1>", "tensor<3xi8>"), "one shape");
    check(text("map", "i1, i1", "vector<2xi1>"), "needs scalar results");
    check(text("map", "i1, vector<2xi1>", "i1"), "cannot have a scalar result");
    check(text("map", "tensor<2xi1>, vector<2xi1>", "vector<2xi1>"), "one kind and shape");
    let (ir, module) = parse(&context(), &text("map", "i1, tensor<?xi1>", "tensor<2xi8>"));
    module.verify(&ir).unwrap();
}
