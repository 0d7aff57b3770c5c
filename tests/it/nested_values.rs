//! Walking and replacing the types, attributes and locations that are nested in others.

use ixir::context::{
    Attribute, Context, Interned, InvalidValue, Location, Registry, Replacer, Type, Walker,
};
use ixir::define_data;

define_data! {
    struct Pointer: Type = "toy.ptr" {
        parameters: [pointee: Type],
        verify: |ctx, pointee: Type| match pointee == Type::none(ctx) {
            true => Err(InvalidValue::new("it must point to something")),
            false => Ok(()),
        },
    }

    struct Tag: Attribute = "toy.tag" { parameters: [value: Attribute], }
}

fn context() -> Context {
    let mut registry = Registry::new();
    registry.add_data::<Pointer>();
    registry.add_data::<Tag>();
    Context::new(registry)
}

/// A type or an attribute, whichever `text` is.
fn value(ctx: &Context, text: &str) -> Interned {
    Type::parse(ctx, text).map_or_else(|_| Attribute::parse(ctx, text).unwrap().into(), Into::into)
}

fn types(ctx: &Context, values: impl Iterator<Item = Interned>) -> Vec<String> {
    let types = values.filter_map(|value| Type::try_from(value).ok());
    types.map(|ty| ty.display(ctx).to_string()).collect()
}

/// The attribute `text` with `old` replaced by `new`, or the error.
fn replace(text: &str, old: &str, new: &str) -> String {
    let ctx = &context();
    let (old, new) = (value(ctx, old), value(ctx, new));
    let mut replacer = Replacer::new(ctx, |value| (value == old).then_some(new));
    match replacer.replace(Attribute::parse(ctx, text).unwrap()) {
        Ok(attribute) => attribute.display(ctx).to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_walk_enters_dialect_values_in_pre_order_and_repeats_nothing() {
    let ctx = &context();
    let root = Attribute::parse(ctx, "{a = #toy.tag<tuple<!toy.ptr<i8>, i16, i8>>, b = 1 : i32}");
    let expected = ["tuple<!toy.ptr<i8>, i16, i8>", "!toy.ptr<i8>", "i8", "i16", "i32"];
    assert_eq!(types(ctx, root.unwrap().walk(ctx)), expected);
}

#[test]
fn a_walk_can_skip_what_is_nested_and_go_on_with_other_roots() {
    let ctx = &context();
    let mut walker = Walker::new(ctx);
    assert_eq!(types(ctx, walker.walk(value(ctx, "(!toy.ptr<i8>) -> i1")).take(2)).len(), 2);
    walker.skip_nested();
    assert_eq!(types(ctx, &mut walker), ["i1"]);
    assert_eq!(types(ctx, walker.walk(value(ctx, "(i1) -> i8"))), ["(i1) -> i8", "i8"]);
}

#[test]
fn shared_values_are_walked_and_replaced_once() {
    let ctx = &context();
    let nest = |leaf| (0..15).fold(leaf, |inner, _| Type::function(ctx, &[inner], &[inner]));
    let (byte, index) = (Type::integer(ctx, 8), Type::index(ctx));
    assert_eq!(nest(byte).walk(ctx).count(), 16);

    let mut calls = 0;
    let mut replacer = Replacer::new(ctx, |value| {
        calls += 1;
        (value == byte.into()).then_some(index.into())
    });
    assert_eq!(replacer.replace(nest(byte)), Ok(nest(index)));
    assert_eq!(replacer.replace(byte), Ok(index));
    assert_eq!(calls, 16);
}

#[test]
fn a_replacement_reaches_into_dialect_values_but_is_not_replaced_again() {
    assert_eq!(
        replace("#toy.tag<[!toy.ptr<i8>, i1]>", "i8", "tuple<i8>"),
        "#toy.tag<[!toy.ptr<tuple<i8>>, i1]>"
    );
    assert_eq!(replace("{a = 1, b = @a}", r#""a""#, r#""c""#), "{b = @c, c = 1 : i64}");
    let reshaped = replace("dense<[1, 2]> : tensor<2xi8>", "tensor<2xi8>", "vector<2xi8>");
    assert_eq!(reshaped, "dense<[1, 2]> : vector<2xi8>");
}

#[test]
fn locations_are_replaced_too() {
    let ctx = &context();
    let [old, new] = [1, 2].map(|line| Location::file(ctx, "f", line, 1));
    let mut replacer = Replacer::new(ctx, |value| (value == old.into()).then_some(new.into()));
    let named = |location| Location::name(ctx, "x", location);
    assert!(named(old).walk(ctx).any(|value| value == old.into()));
    assert_eq!(replacer.replace(named(old)), Ok(named(new)));
}

#[test]
fn a_value_that_would_be_invalid_is_an_error() {
    let cases = [
        ("!toy.ptr<i8>", "i8", "none", "it must point to something"),
        ("1 : i8", "i8", "i16", "needs an integer type of that width"),
        ("dense<[1, 2]> : tensor<2xi8>", "i8", "i16", "replace the whole attribute"),
        ("dense<[1, 2]> : tensor<2xi8>", "tensor<2xi8>", "tensor<3xi8>", "the whole attribute"),
        ("array<i8: 1>", "i8", "f32", "replace the whole attribute"),
        ("{a, b}", r#""a""#, "1", "only by a string"),
        ("{a, b}", r#""a""#, r#""b""#, "appears twice"),
        ("@a", r#""a""#, "1", "only by a string"),
        (r#"loc("a")"#, r#""a""#, "1", "only by a string"),
    ];
    for (text, old, new, expected) in cases {
        let error = replace(text, old, new);
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
#[should_panic(expected = "cannot replace a type by an attribute")]
fn a_type_cannot_be_replaced_by_an_attribute() {
    replace("tuple<i8>", "i8", "unit");
}
