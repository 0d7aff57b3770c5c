//! A description that is inconsistent is an error, and registers nothing.

use ixir::context::{Attribute, Type};
use ixir::definition::{
    Arity, AttributePredicate, DataDescription, OpDescription, PropertyDescription, Trait,
    ValueDescription,
};

fn value(name: &'static str, arity: Arity) -> ValueDescription {
    ValueDescription::new(name, arity)
}

fn property(name: &'static str) -> PropertyDescription {
    PropertyDescription::new(name, AttributePredicate::of::<i64>())
}

#[test]
fn ops() {
    let op = || OpDescription::new("d.op");
    let holding = |constraint| op().property(PropertyDescription::new("p", constraint));
    let lists = || op().operand(value("a", Arity::Variadic)).operand(value("b", Arity::Optional));
    for (description, problem) in [
        (OpDescription::new("op"), "does not start with its dialect"),
        (OpDescription::new(".op"), "does not start with its dialect"),
        (OpDescription::new("d.\0"), "has a zero byte"),
        (OpDescription::new("arith.addi"), "two ops are registered as 'arith.addi'"),
        (op().operand(value("a", Arity::Single)).property(property("a")), "declares 'a' twice"),
        (op().property(property("a")).property(property("b").key("a")), "two properties under 'a'"),
        (lists().property(property("operandSegmentSizes")), "two properties under"),
        (op().property(property("a").key("")), "a property without a key"),
        (op().region("a", Arity::Variadic).region("b", Arity::Optional), "several groups"),
        (op().terminator(""), "the terminator of 'd.op' cannot have the name"),
        (op().traits(&[Trait::Constant]), "needs one result"),
        (op().traits(&[Trait::AutomaticAllocationScope]), "needs a region"),
        (op().result(value("r", Arity::Single).same_type_as("x")), "takes a type from 'x'"),
        (lists().result(value("r", Arity::Single).same_type_as("a")), "takes a type from 'a'"),
        (holding(AttributePredicate::keywords(8, [("big", 128)])), "do not fit"),
        (holding(AttributePredicate::keywords(0, [("zero", 0)])), "do not fit"),
        (holding(AttributePredicate::keywords(8, [("a", 0), ("a", 1)])), "two cases 'a'"),
        (holding(AttributePredicate::dialect_attribute("d.flags")), "'#d.flags', which is not"),
    ] {
        let mut registry = ixir::dialects::registry();
        let error = registry.add_op_description(description).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
        assert!(!registry.has_dialect("d"));
    }
}

#[test]
fn types_and_attributes() {
    let any = AttributePredicate::of::<Attribute>;
    for (description, problem) in [
        (DataDescription::new::<Type>("ty"), "does not start with its dialect"),
        (DataDescription::new::<Type>("d.a b"), "cannot be written after a '!'"),
        (DataDescription::new::<Type>("d.ty").typed(), "cannot have a type"),
        (DataDescription::new::<Type>("d.ty").parameter("a", any()).parameter("a", any()), "twice"),
        (DataDescription::new::<Attribute>("arith.overflow"), "registered as '#arith.overflow'"),
    ] {
        let mut registry = ixir::dialects::registry();
        let error = registry.add_data_description(description).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
        assert!(!registry.has_dialect("d"));
    }
}

#[test]
fn formats_and_traits() {
    let mut registry = ixir::dialects::registry();
    registry.add_op_description(OpDescription::new("d.op")).unwrap();
    for (format, problem) in [
        ("$x attr-dict".into(), "declares no 'x'"),
        ("(".repeat(100_000), "nest more than 32 deep"),
    ] {
        let error = registry.attach_format_to("d.op", &format).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
    registry.add_trait("d.trait").unwrap();
    let error = registry.add_trait("d.trait").unwrap_err();
    assert_eq!(error.to_string(), "two traits are registered as 'd.trait'");
}
