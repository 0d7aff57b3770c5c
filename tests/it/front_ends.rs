//! What a front end needs that knows ops only by name, such as the Python bindings.

use ixir::context::{Attribute, Context, Identifier, OpName, Type};
use ixir::text::ParseOptions;

#[track_caller]
fn check_split(op: &str, given: &str, expected: [Option<&str>; 2]) {
    let ctx = Context::new(ixir::dialects::registry());
    let parse = |text| Attribute::parse(&ctx, text).unwrap();
    let entries = parse(given).as_dictionary(&ctx).unwrap();
    let split = OpName::new(&ctx, op).split_properties(&ctx, entries).unwrap();
    assert_eq!(<[_; 2]>::from(split), expected.map(|text| text.map(parse)));
}

#[test]
fn declared_entries_become_properties() {
    check_split("arith.constant", "{value = 1, a}", [Some("{value = 1}"), Some("{a}")]);
    check_split("arith.addi", "{}", [Some("{overflowFlags = #arith.overflow<none>}"), None]);
    check_split("t.unknown", "{value = 1}", [None, Some("{value = 1}")]);
}

#[test]
fn segment_sizes_are_a_property_of_the_ops_that_need_them() {
    let ctx = Context::new(ixir::dialects::registry());
    let key = Identifier::new(&ctx, "operandSegmentSizes");
    assert!(OpName::new(&ctx, "cf.cond_br").has_property(&ctx, key));
    assert!(!OpName::new(&ctx, "cf.br").has_property(&ctx, key));
}

#[test]
fn options_apply_to_single_types_and_attributes() {
    let (ctx, options) = (Context::default(), ParseOptions::new().file_name("f"));
    let errors = [
        Type::parse_with(&ctx, "!t.t", options).unwrap_err(),
        Attribute::parse_with(&ctx, "#t.a", options).unwrap_err(),
    ];
    for error in errors.map(|error| error.to_string()) {
        assert!(error.starts_with("f:1:") && error.contains("not registered"), "{error}");
    }
}
