//! The properties of ops that are registered, and of those that are not.

use ixir::definition::{Arity, AttributePredicate, OpDescription};
use ixir::definition::{PropertyDescription, ValueDescription};

use super::*;

/// Of dialects that MLIR has and lacks, with and without attributes beside the properties.
const UNKNOWN_OPS: &str = r#"
    "u.op"() <{a = 1}> {a = 2} : () -> ()
    "u.op"() <"no dictionary"> : () -> ()
    "u.op"() <{}> : () -> ()
    "llvm.unheard_of"() <{a = 1}> : () -> ()
    %0 = "affine.apply"() <{map = affine_map<() -> (1)>}> : () -> index
    %1 = "affine.apply"() <{map = affine_map<() -> (1)>}> {note} : () -> index
    %2 = "u.vector"() : () -> vector<4xf32>
    %3 = "llvm.intr.vector.extract"(%2) <{pos = 0}> : (vector<4xf32>) -> vector<2xf32>"#;

/// A context with `d.op`, which is made at run time and has every kind of property.
fn with_described_op() -> Context {
    let any = |name| PropertyDescription::new(name, AttributePredicate::of::<Attribute>());
    let op = OpDescription::new("d.op")
        .operand(ValueDescription::new("a", Arity::Variadic))
        .operand(ValueDescription::new("b", Arity::Optional))
        .operand(ValueDescription::new("c", Arity::Variadic))
        .result(ValueDescription::new("x", Arity::Variadic))
        .result(ValueDescription::new("y", Arity::Variadic))
        .property(any("required"))
        .property(any("optional").optional())
        .property(any("fallback").default(Attribute::unit));
    let mut registry = ixir::dialects::registry();
    registry.add_op_description(op).unwrap();
    Context::new(registry)
}

fn properties_of(ctx: &Context, file: &[u8]) -> String {
    let (ir, module) = read(ctx, file).unwrap();
    let op = module.region(&ir, 0).blocks(&ir).next().unwrap().first_op(&ir).unwrap();
    format!("{} {}", op.properties(&ir).unwrap().display(&ir), op.attributes(&ir).display(&ir))
}

/// `d.op` with the given entry. Attribute 2 is `[]`, 3 is `array<i32: 0, 0, 7>` and 4 is `array<i32: 1, 2>`.
fn described_file(properties: &[u64]) -> File {
    let array = |sizes: &[i32]| {
        let header = varints([17, 0, sizes.len() as u64, 4 * sizes.len() as u64]);
        [header, sizes.iter().flat_map(|size| size.to_le_bytes()).collect()].concat()
    };
    let (unknown, dictionary) = (varints([15]), varints([1, 0]));
    File {
        op: Some(("d.op", true)),
        attributes: vec![unknown, dictionary, varints([0, 0]), array(&[0, 0, 7]), array(&[1, 2])],
        types: vec![varints([0, 32 << 2])],
        properties: Some(varints(properties.iter().copied())),
        ..File::default()
    }
}

#[test]
fn properties_are_stored_by_key_with_segment_sizes_as_each_version_has_them() {
    let expected = "{fallback, operandSegmentSizes = array<i32: 0, 0, 7>, optional = [], \
                    required = [], resultSegmentSizes = array<i32: 1, 2>} {}";
    let (ctx, present) = (&with_described_op(), 2 << 1 | 1);
    let old = File { is_version_5: true, ..described_file(&[0, 3, present, 2, 4]) };
    let dense = described_file(&[0, present, 2, 3 << 1, 0, 0, 7, 2 << 1, 1, 2]);
    let sparse = described_file(&[0, present, 2, 1 << 1 | 1, 2, 7 << 2 | 2, 2 << 1, 1, 2]);
    for file in [old, dense, sparse] {
        assert_eq!(properties_of(ctx, &file.bytes()), expected);
        let (ir, module) = read(ctx, &file.bytes()).unwrap();
        assert_eq!(properties_of(ctx, &module.to_bytecode(&ir).unwrap().to_vec()), expected);
    }
}

#[test]
fn corrupt_properties_name_their_op() {
    for (properties, expected) in [
        (&[0, 0][..], "cut short"),
        (&[0, 0, 2, 0, 0, 0], "bytes left over"),
        (&[0, 0, 2, 4 << 1, 0, 0, 0, 0], "no segment number 3"),
        (&[0, 0, 2, 1 << 1 | 1, 2, 3], "no segment number 3"),
        (&[0, 0, 2, 1 << 1 | 1, 64, 0], "more than 8 bits"),
        (&[0, 0, 2, 1 << 1, 1 << 31], "too large"),
    ] {
        let error = read(&with_described_op(), &described_file(properties).bytes());
        let error = error.map(drop).unwrap_err().to_string();
        assert!(
            error.contains("in the properties of 'd.op'") && error.contains(expected),
            "{error}"
        );
    }
}

#[test]
fn native_properties_of_an_unknown_op_are_an_error() {
    let file = described_file(&[2]);
    file.check_error("'d.op' op is not registered, and its properties are in an encoding");
    file.check_error("--mlir-print-op-generic --mlir-print-debuginfo");
}

#[test]
fn unknown_ops_come_back_whole() {
    check_round_trip(UNKNOWN_OPS);
    check_round_trip(
        r#""affine.a"() <{a = 1}> {a = 2} : () -> ()  "affine.b"() <[]> : () -> ()
           "affine.c"() <{}> : () -> ()  "affine.c"() <{a}> : () -> ()  "affine.c"() {a} : () -> ()"#,
    );
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn unknown_ops_come_back_whole_in_mlir() {
    check_with_mlir(UNKNOWN_OPS);
}

#[test]
fn an_op_that_the_writer_did_not_know_is_completed() {
    let none = &Context::new(ixir::dialects::registry());
    let file = encode(none, r#""d.op"() <{required = 1}> {optional = 2, other} : () -> ()"#);
    let expected = "{fallback, optional = 2 : i64, required = 1 : i64} {other}";
    assert_eq!(properties_of(&with_described_op(), &file), expected);

    let file = encode(none, r#""d.op"() <{required = 1}> {required = 2} : () -> ()"#);
    let error = read(&with_described_op(), &file).map(drop).unwrap_err();
    assert!(error.message().contains("'required' appears twice"), "{error}");

    let only_builtin = Context::with_dialects(ixir::dialects::registry(), &["builtin"]).unwrap();
    let file = encode(&only_builtin, r#""arith.constant"() <{value = 1}> {other} : () -> i64"#);
    assert_eq!(properties_of(none, &file), "{value = 1 : i64} {other}");
}

#[test]
fn properties_that_the_encoding_has_no_place_for_are_refused() {
    let sizes = "operandSegmentSizes = array<i32: 0, 0, 0>, resultSegmentSizes = array<i32: 0";
    for (properties, expected) in [
        (format!("{sizes}, 0>"), "'required' cannot be stored: it is missing"),
        (format!("{sizes}>, required"), "it is no 'array<i32>' of 2 sizes"),
        (format!("{sizes}, -1>, required"), "it is no 'array<i32>' of 2 sizes"),
        (format!("{sizes}, 0>, required, extra"), "does not declare its property 'extra'"),
    ] {
        let text = format!(r#""d.op"() <{{{properties}}}> : () -> ()"#);
        let (ir, module) = parse(&with_described_op(), &text);
        let error = module.to_bytecode(&ir).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
}
