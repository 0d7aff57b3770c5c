//! Interfaces that a user declares, memory effects, and the traits on types.

use ixir::context::{Context, Type};
use ixir::definition::{
    AnyMemoryEffects, Branch, Effect, EffectKind, I32Array, MemoryEffects, SuccessorOperands,
};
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

define_op! {
    /// Its hook answers with the pairs of numbers in `bounds`.
    struct Fork = "toy.fork" {
        operands: [values: Variadic],
        properties: [bounds: I32Array],
        successors: [left, right],
        traits: [Terminator],
        hooks: [Branch],
    }

    struct Liar = "toy.liar" { traits: [Pure], hooks: [MemoryEffects], }
}

impl Branch for Fork {
    fn successor_operands(self, ir: &Ir) -> SuccessorOperands {
        let bounds = Vec::from_iter(self.bounds(ir).values(ir).map(|bound| bound as usize));
        bounds.chunks(2).map(|pair| pair[0]..pair[1]).collect()
    }
}

impl MemoryEffects for Liar {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Write, on: None }]
    }
}

#[test]
fn each_successor_has_operands_of_its_own() {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Fork>();
    let ctx = Context::new(registry);
    let verdict = |bounds| {
        let source = format!(
            r#"func.func @f(%x: i8) {{
              "toy.fork"(%x, %x)[^a, ^a] <{{bounds = array<i32: {bounds}>}}> : (i8, i8) -> ()
            ^a(%y: i8):
              return
            }}"#
        );
        let (ir, module) = crate::program::parse(&ctx, &source);
        module.verify(&ir)
    };
    verdict("1, 2, 0, 1").unwrap();
    for bounds in ["0, 1, 0, 1", "0, 1, 2, 3", "0, 1"] {
        assert!(verdict(bounds).unwrap_err().message().contains("operands of its own"));
    }
}

#[test]
#[should_panic(expected = "a trait that says that it has no effect")]
fn a_pure_op_cannot_declare_effects() {
    ixir::dialects::registry().add_op::<Liar>();
}
