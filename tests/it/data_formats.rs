//! Format strings for types and attributes.

use ixir::context::{Attribute, Context, Registry, Type};
use ixir::definition::{AttributePredicate, DataDescription};
use ixir::text::DataFormat;

/// The attribute `t.x` with three integers `a`, `b` and `c`, of which the last two default to 0.
fn registry_with(format: &'static str) -> Result<Registry, String> {
    let mut registry = Registry::new();
    registry.add_data_directive(
        "t",
        "Offset",
        |p, from| {
            if !p.eat("+") {
                return Ok(Vec::new());
            }
            let ctx = p.context();
            let sum = from[0].as_i64(ctx).unwrap() + p.integer()?;
            Ok(vec![Attribute::from_i64(ctx, Type::integer(ctx, 64), sum)])
        },
        |values, p| {
            let [from, to] = [0, 1].map(|index| values[index].as_i64(p.context()).unwrap());
            p.text("+");
            p.integer(to - from);
        },
    );
    let data =
        ["a", "b", "c"].into_iter().fold(DataDescription::new::<Attribute>("t.x"), |data, name| {
            data.parameter(name, AttributePredicate::of::<i64>())
        });
    let format = DataFormat::new(format).default("b", 0_i64).default("c", 0_i64);
    let added = registry.add_data_with_format(data, format);
    assert_eq!(registry.has_data::<Attribute>("t.x"), added.is_ok());
    added.map(|()| registry).map_err(|error| error.to_string())
}

/// Checks each text against how it is printed, or against its error.
#[track_caller]
fn check(format: &'static str, cases: &[(&str, &str)]) {
    let ctx = &Context::new(registry_with(format).unwrap());
    for &(text, expected) in cases {
        match Attribute::parse(ctx, text) {
            Ok(value) => {
                assert_eq!(value.display(ctx).to_string(), expected);
                assert_eq!(Attribute::parse(ctx, expected).unwrap(), value);
            }
            Err(error) => assert_eq!(error.message(), expected),
        }
    }
}

#[test]
fn literals_are_spaced_as_in_mlir() {
    check("`<` $a `x` `[` $b `]` `->` $c `>`", &[("#t.x<1 x [2]->3>", "#t.x<1 x[2] -> 3>")]);
    check("`<` $a `` `:` `` $b `*` ` ` $c `>`", &[("#t.x<1 : 2 * 3>", "#t.x<1:2 * 3>")]);
}

#[test]
fn a_default_is_printed_where_the_text_needs_it() {
    check("`<` $a `,` $b `,` $c `>`", &[("#t.x<1, , 0>", "#t.x<1, 0, 0>")]);
    check("`<` params `>`", &[("#t.x<1, 0, 3>", "#t.x<1, 0, 3>"), ("#t.x<1, 2, 0>", "#t.x<1, 2>")]);
}

#[test]
fn a_struct_is_read_in_any_order() {
    check(
        "`<` struct(params) `>`",
        &[
            ("#t.x<c = 3, b = 0, a = 1>", "#t.x<a = 1, c = 3>"),
            ("#t.x<b = 2>", "the parameter 'a' is missing"),
            ("#t.x<a = 1, a = 1>", "the parameter 'a' appears twice"),
            ("#t.x<d = 1>", "'t.x' has no parameter 'd'"),
        ],
    );
    check("`<` struct($a) `,` $b $c `>`", &[("#t.x<a = 1, 2 3>", "#t.x<a = 1, 2 3>")]);
}

#[test]
fn an_optional_group_is_printed_for_its_anchor() {
    check(
        "`<` $a (`,` struct($b, $c)^)? `>`",
        &[("#t.x<1, b = 0>", "#t.x<1>"), ("#t.x<1, c = 3>", "#t.x<1, c = 3>")],
    );
    check(
        "`<` $a (`by` $b^):(`whole`)? (`>`):($c^ `>`)?",
        &[("#t.x<1 by 0 0>", "#t.x<1 whole>"), ("#t.x<1 by 2 3>", "#t.x<1 by 2 3>")],
    );
}

#[test]
fn brackets_go_around_the_name_unless_the_text_has_its_own() {
    check(
        "$a `to` $b $c",
        &[("#t<x 1 to 2 3>", "#t<x 1 to 2 3>"), ("#t.x", "expected an attribute")],
    );
    check(
        "`<` $a `>` (`,` $b^ $c)?",
        &[
            ("#t<x<1>, 2 3>", "#t<x<1>, 2 3>"),
            ("#t<x<1>>", "#t.x<1>"),
            ("[#t.x<1>, 2]", "[#t.x<1>, 2]"),
        ],
    );
}

#[test]
fn a_directive_is_supplied_by_name() {
    check(
        "`<` $a (custom<Offset>(ref($a), $b)^)? `,` $c `>`",
        &[("#t.x<5 + 2, 1>", "#t.x<5 +2, 1>"), ("#t.x<5 + -5, 1>", "#t.x<5, 1>")],
    );
}

#[test]
fn a_bad_format_registers_nothing() {
    for (format, expected) in [
        ("$a $b", "the format lacks the parameter 'c'"),
        ("params $a", "the parameter 'a' appears twice"),
        ("$d", "there is no parameter 'd'"),
        ("(`x` $a^)? $b $c", "the parameter 'a' is in an optional group, but has no default"),
        ("$a (`x` $b)? $c", "an optional group needs one anchor, marked with '^'"),
        ("$a^ $b $c", "'^' can only stand in an optional group"),
        ("$a $b $c)", "')' closes no group"),
        ("custom<Other>($a)", "the directive 'custom<Other>' is not registered"),
        ("custom<Offset>(ref($a), $b)", "'ref($a)' comes before that parameter"),
        ("struct(`x`)", "each argument of 'struct' must read one parameter"),
        ("attr-dict", "there is no directive 'attr-dict' for types and attributes"),
        ("(".repeat(1000).leak(), "optional groups nest more than 32 deep"),
    ] {
        assert_eq!(registry_with(format).err().as_deref(), Some(expected));
    }
}
