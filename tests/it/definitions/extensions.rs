//! Interfaces of types and attributes, models, and traits of a dialect's own.

use ixir::context::DialectTrait;
use ixir::definition::ConditionallySpeculatable;
use ixir::definition::{DataDescription, Speculatability, Trait, TraitDefinition};
use ixir::prelude::*;
use ixir::{define_data, define_interface, define_model, define_op, define_trait};

use crate::program::{check_invalid, find, parse};

define_interface! {
    trait Size as AnySize for Type {
        fn bits(self, ctx: &Context) -> u32;

        fn bytes(self, ctx: &Context) -> u32 {
            self.bits(ctx).div_ceil(8)
        }
    }

    trait Weight as AnyWeight for Attribute {
        fn weight(self, ctx: &Context, factor: u32) -> u32;
    }
}

define_data! {
    struct Array: Type = "ext.array" { parameters: [item: Type, len: u32], hooks: [Size], }

    struct Hot: Attribute = "ext.array" { parameters: [level: u32], hooks: [Weight], }

    struct Handle: Type = "ext.handle" {}
}

define_model! {
    struct Integer: Type;
    struct Word: Type;
    struct Trusted;
}

define_trait! {
    struct Convergent = "ext.convergent";

    struct Last = "ext.last", verify: |op, ir| match op.next(ir) {
        None => Ok(()),
        Some(_) => Err(op.op_error(ir, "must be last")),
    };

    struct Unused = "ext.unused";
}

define_op! {
    /// Its name is that of one of the library's traits.
    struct Pure = "ext.barrier" { traits: [Convergent, Pure, Last, LocalVerify], format: "attr-dict", }
}

impl Size for Array {
    fn bits(self, ctx: &Context) -> u32 {
        self.item(ctx).cast::<AnySize>(ctx).unwrap().bits(ctx) * self.len(ctx)
    }
}

impl Size for Integer {
    fn bits(self, ctx: &Context) -> u32 {
        self.int_width(ctx).unwrap()
    }
}

impl Size for Word {
    fn bits(self, _: &Context) -> u32 {
        64
    }
}

impl Weight for Hot {
    fn weight(self, ctx: &Context, factor: u32) -> u32 {
        self.level(ctx) * factor
    }
}

impl ConditionallySpeculatable for Trusted {
    fn speculatability(self, _: &Ir) -> Speculatability {
        Speculatability::Yes
    }
}

fn registry() -> Registry {
    let mut registry = ixir::dialects::registry();
    registry.add_data::<Array>();
    registry.add_data::<Hot>();
    registry.add_data::<Handle>();
    registry.add_op::<Pure>();
    <Integer as Size>::attach_where(&mut registry, |ty, ctx| ty.int_width(ctx).is_some());
    registry
}

fn bytes(ctx: &Context, text: &str) -> Option<u32> {
    Type::parse(ctx, text).unwrap().cast::<AnySize>(ctx).map(|ty| ty.bytes(ctx))
}

#[test]
fn types_and_attributes_have_interfaces() {
    let ctx = &Context::new(registry());
    assert_eq!(bytes(ctx, "!ext.array<!ext.array<i3, 2>, 3>"), Some(3));
    assert_eq!([bytes(ctx, "!ext.handle"), bytes(ctx, "f32")], [None, None]);

    let hot = *Hot::new(ctx, 4).unwrap();
    let view = hot.cast::<AnyWeight>(ctx).unwrap();
    assert_eq!((*view, view.weight(ctx, 10)), (hot, 40));
    assert!(Attribute::unit(ctx).cast::<AnyWeight>(ctx).is_none());
}

#[test]
fn a_definitions_own_implementation_goes_before_a_test_and_a_later_test_before_an_earlier() {
    let mut registry = registry();
    registry.add_data_description(DataDescription::new::<Type>("ext.word")).unwrap();
    <Word as Size>::attach_to(&mut registry, "ext.word");
    let by_name = &Context::new(registry.clone());
    assert_eq!([bytes(by_name, "!ext.word"), bytes(by_name, "i8")], [Some(8), Some(1)]);

    <Word as Size>::attach_where(&mut registry, |_, _| true);
    let by_test = &Context::new(registry);
    assert_eq!([bytes(by_test, "i8"), bytes(by_test, "!ext.array<i8, 2>")], [Some(8), Some(16)]);
}

#[test]
fn a_model_gives_another_crates_op_another_crates_hook() {
    let text = "func.func @f() { func.call @f() : () -> ()  return }";
    let is_speculatable = |registry| {
        let (ir, module) = parse(&Context::new(registry), text);
        find(&ir, module, "func.call").is_speculatable(&ir)
    };
    let mut registry = registry();
    assert!(!is_speculatable(registry.clone()));
    <Trusted as ConditionallySpeculatable>::attach_to(&mut registry, "func.call");
    assert!(is_speculatable(registry));
}

#[test]
fn an_op_lists_a_dialects_traits_beside_the_librarys() {
    let mut registry = registry();
    Convergent::attach_to(&mut registry, "arith.constant");
    let ctx = &Context::new(registry);
    let text = r#"%x = arith.constant 1 : i8  "u.unknown"() : () -> ()  ext.barrier"#;
    let (ir, module) = parse(ctx, text);
    let [constant, unknown, barrier] =
        ["arith.constant", "u.unknown", "ext.barrier"].map(|name| find(&ir, module, name));

    assert!(barrier.has_trait(&ir, Trait::Pure) && barrier.has_trait(&ir, Last));
    assert!(constant.has_trait(&ir, Convergent) && !constant.might_have_trait(&ir, Last));
    assert!(!unknown.has_trait(&ir, Convergent) && unknown.might_have_trait(&ir, Convergent));
    assert!(!barrier.has_trait(&ir, Unused));
    let by_name = DialectTrait::registered(ctx, Convergent::NAME).unwrap();
    assert!(barrier.has_trait(&ir, by_name) && !module.has_trait(&ir, by_name));
}

#[test]
fn a_traits_check_runs_on_each_op_even_if_an_equal_one_has_passed() {
    let text = "module { ext.barrier }  ext.barrier  module {}";
    check_invalid(&Context::new(registry()), text, "must be last");
}
