//! Loaded types, attributes and enums.

use ixir::context::{AttributeKind, TypeKind};
use ixir::prelude::*;

use super::{function, ir_with, read};

pub(super) const DATA: &str = include_str!("../../tablegen/data.json");

/// Checks how a registered type or attribute is printed, and that this is read as the same value.
#[track_caller]
fn check(text: &str, expected: &str) {
    let ctx: &Context = &ir_with(DATA);
    let value = Attribute::parse(ctx, text).unwrap();
    assert!(is_registered(value, ctx));
    assert_eq!(value.display(ctx).to_string(), expected);
    assert_eq!(Attribute::parse(ctx, expected).unwrap(), value);
}

fn is_registered(value: Attribute, ctx: &Context) -> bool {
    match value.as_type(ctx) {
        Some(ty) => matches!(ty.kind(ctx), TypeKind::Dialect(_)),
        None => matches!(value.kind(ctx), AttributeKind::Dialect { .. }),
    }
}

/// Checks that the custom form of an op and its generic form are printed as the custom one.
#[track_caller]
fn check_op(arguments: &str, custom: &str, generic: &str) {
    for body in [custom, generic] {
        let ir = &mut ir_with(DATA);
        let op = read(ir, &function(arguments, body)).unwrap();
        assert_eq!(op.display(ir).to_string().trim_end(), function(arguments, custom));
    }
}

#[test]
fn parameters_are_written_by_their_cpp_types() {
    check("!net<clock>", "!net.clock");
    check("!net.wire<4294967295, false>", "!net.wire<4294967295>");
    check("!net.bus<!net.wire<8, 1>, [1,-2], f32>", "!net.bus<<8, true>, [1, -2], f32>");
    check("!net.bus<<8>, [], f32>", "!net.bus<<8>, [], f32>");
    check("#net.pin<!net.cell<2x2>, <1>>", "#net.pin<<2x2>, !net.wire<1>>");
}

#[test]
fn defaults_are_left_out() {
    check(r#"#net.port<name = "in", idle = low, load = 0.0>"#, "#net.port<>");
    let all = "#net.port<name = \"out\", idle = high, access = <read>, delay = 0, \
        wires = <1>, <2>, pins = [3], load = 5.000000e-01, depth = 0>";
    check(all, all);
}

#[test]
fn enums_are_written_by_name() {
    check("#net<level high>", "#net<level high>");
    check("#net.access<lock, write, read>", "#net.access<both, lock>");
    check("#net.access<none>", "#net.access<none>");
}

#[test]
fn a_self_type_follows_its_attribute() {
    check("#net.literal<1> : i8", "#net.literal<1> : i8");
    check("#net.literal<1> : none", "#net.literal<1>");
}

#[test]
fn a_parameter_of_the_wrong_kind_is_refused() {
    let ctx: &Context = &ir_with(DATA);
    for text in [
        "!net.wire<-1>",
        "!net.wire<\"8\">",
        "!net.bus<!net.clock, [], f32>",
        "!net.bus<<8>, [], i32>",
        "#net<level medium>",
        "#net.port<access = #net<level low>>",
    ] {
        assert!(Attribute::parse(ctx, text).is_err(), "{text}");
    }
}

#[test]
fn what_needs_cpp_keeps_its_text() {
    let ctx: &Context = &ir_with(DATA);
    for text in
        ["!net.cell<2 x  2>", "!net.grid<a,b>", "!net.tile<4>", "#net.zero : i8", "!net.other"]
    {
        let value = Attribute::parse(ctx, text).unwrap();
        assert!(!is_registered(value, ctx), "{text}");
        assert_eq!(value.display(ctx).to_string(), text);
    }
}

#[test]
fn a_directive_that_is_added_first_is_used() {
    let mut registry = Registry::new();
    let print = |values: &[Attribute], p: &mut ixir::text::Printer<'_>| p.attribute(values[0]);
    registry.add_data_directive("net", "Layout", |p, _| Ok(vec![p.attribute()?]), print);
    ixir::tablegen::load(&mut registry, DATA).unwrap();
    let ctx = &Context::new(registry);
    let tile = Type::parse(ctx, "!net.tile< [1,2] >").unwrap();
    assert_eq!(tile.display(ctx).to_string(), "!net.tile<[1, 2]>");
}

#[test]
fn an_op_writes_enums_of_each_kind() {
    check_op(
        "",
        r#"net.enums "rise-fall" "read|lock"  low <write, lock>"#,
        r#""net.enums"() <{edge = 2 : i32, mask = 0x80000001 : i32, level = #net<level low>,
            access = #net.access<lock, write>}> : () -> ()"#,
    );
}

#[test]
fn an_op_leaves_out_types_and_names() {
    check_op(
        "",
        "net.values @top 255 5.000000e-01 [true, false] <a -> b> <7>",
        r#""net.values"() <{name = "top", byte = 255 : ui8, gain = 0.5 : f32, bits = array<i1: true, false>,
            route = #net.route<a -> b>, literal = #net.literal<7>}> : () -> ()"#,
    );
    check_op(
        "%arg0: !net.wire<8>, %arg1: !net.cell<2x2>",
        "%0:3 = net.types %arg0, %arg1 : <8>, <2x2>, vector<f32>",
        r#"%0:3 = "net.types"(%arg0, %arg1) : (!net.wire<8>, !net.cell<2x2>) -> (!net.clock, si8, vector<f32>)"#,
    );
}

#[test]
fn native_properties_are_stored_as_attributes() {
    let generic = |rest| {
        let first = r#"count = -3, label = "a", access = 3 : i32, sizes = array<i32: 1, 2>"#;
        format!(r#""net.native"() <{{{first}{rest}}}> : () -> ()"#)
    };
    check_op("", r#"net.native -3 "a" access<both> [1, 2] none"#, &generic(""));
    check_op(
        "",
        r#"net.native -3 "a" access<both> [1, 2] 5 fast"#,
        &generic(", limit = [5 : i32], fast"),
    );
}

#[test]
fn only_defaults_that_are_plain_values_are_filled_in() {
    let ir = &mut ir_with(DATA);
    let op = read(ir, r#""net.defaults"() : () -> ()"#).unwrap();
    assert_eq!(
        op.properties(ir).unwrap().display(ir).to_string(),
        "{access = #net.access<read, lock>, edge = 1 : i32, gain = 5.000000e-01 : f32, \
         mask = 15 : i32, name = \"top\", steps = array<i64: 1, -2>}"
    );
}
