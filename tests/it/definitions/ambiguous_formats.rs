//! Formats whose text is ambiguous for some ops. Every op must be read back as it was.

use std::sync::LazyLock;

use ixir::context::{Attribute, Context, Registry, Type};
use ixir::definition::{
    Arity, AttributePredicate, DataDescription, I64Array, OpDescription, PropertyDescription,
    ValueDescription,
};
use ixir::text::PrintOptions;

use crate::program::{check_round_trip, generic, parse};

static CORE: LazyLock<Registry> = LazyLock::new(ixir::dialects::registry);

/// A context in which `d.op` has this format, and these properties and variadic results.
fn with_format(format: &str, properties: Vec<PropertyDescription>) -> Context {
    let mut registry = CORE.clone();
    let level = DataDescription::new::<Attribute>("d.level");
    registry.add_data_description(level.parameter("n", AttributePredicate::of::<i64>())).unwrap();
    registry.add_data_description(DataDescription::new::<Attribute>("d.mark")).unwrap();
    let mut op = OpDescription::new("d.op");
    op.properties = properties;
    if format.contains("$results") {
        op = op.result(ValueDescription::new("results", Arity::Variadic));
    }
    registry.add_op_description(op).unwrap();
    registry.attach_format_to("d.op", format).unwrap();
    Context::new(registry)
}

fn optional(name: &'static str, constraint: AttributePredicate) -> PropertyDescription {
    PropertyDescription::new(name, constraint).optional()
}

fn mode() -> AttributePredicate {
    AttributePredicate::keywords(32, [("return", 0), ("index", 1), ("two words", 2), ("to", 3)])
}

/// Each way to write a property, with values that start with different tokens.
fn notations() -> Vec<(AttributePredicate, Vec<&'static str>)> {
    let any = ["1", "\"to\"", "[1]", "{x}", "@f", "index", "() -> ()", "true", "#d.mark", "#u.x"];
    vec![
        (AttributePredicate::of::<Attribute>(), [&any[..], &["loc(\"f\":1:2)"]].concat()),
        (AttributePredicate::of::<Type>(), vec!["index", "i8"]),
        (AttributePredicate::of::<i64>(), vec!["-1"]),
        (AttributePredicate::of::<f64>(), vec!["0.5", "0x7FF0000000000000 : f64"]),
        (AttributePredicate::of::<String>(), vec!["\"to\"", "\"x\""]),
        (AttributePredicate::of::<I64Array>(), vec!["array<i64: 1>"]),
        (mode(), vec!["0 : i32", "1 : i32", "2 : i32", "3 : i32"]),
        (AttributePredicate::dialect_attribute("d.level"), vec!["#d.level<1>"]),
        (AttributePredicate::dialect_attribute("d.mark"), vec!["#d.mark"]),
    ]
}

/// Checks a `d.op` with each of these lists of properties: with and without attributes, before
/// other ops in either form, and before a location.
#[track_caller]
fn check_read_back(ctx: &Context, property_lists: &[String]) {
    let mut text = String::new();
    for list in property_lists {
        let op = format!("\"d.op\"() <{{{list}}}>").replace(" <{}>", "");
        text += &format!(
            "func.func private @f{}() {{\n{op} {{note}} : () -> ()\n{op} : () -> ()\n\"u.x\"() : () -> ()\n{op} : () -> ()\nreturn\n}}\n",
            text.len()
        );
    }
    let (ir, module) = parse(ctx, &text);
    module.verify(&ir).unwrap();
    for options in [PrintOptions::new(), PrintOptions::new().debug_info()] {
        let printed = module.display(&ir).with_options(options).to_string();
        let (other, copy) = parse(ctx, &printed);
        assert_eq!(generic(&other, copy), generic(&ir, module), "from {printed}");
    }
}

fn entries(name: &str, values: &[&str]) -> Vec<String> {
    values.iter().map(|value| format!("{name} = {value}")).chain([String::new()]).collect()
}

#[test]
fn an_optional_property_before_any_literal_reads_back() {
    for (constraint, values) in notations() {
        for rest in ["", "`to`", "`index`", "`true`", "`:` `x`", "`[` `]`", "`(` `)`", "`->`"] {
            for format in [format!("($a^)? {rest} attr-dict"), format!("attr-dict ($a^)? {rest}")] {
                let ctx = with_format(&format, vec![optional("a", constraint.clone())]);
                check_read_back(&ctx, &entries("a", &values));
            }
        }
    }
}

#[test]
fn any_two_optional_properties_read_back() {
    for (first, first_values) in notations() {
        for (second, second_values) in notations() {
            let properties = vec![optional("a", first.clone()), optional("b", second)];
            let ctx = with_format("attr-dict-with-keyword ($a^)? ($b^)?", properties);
            let mut lists = [entries("a", &first_values), entries("b", &second_values)].concat();
            lists.push(format!("a = {}, b = {}", first_values[0], second_values[0]));
            check_read_back(&ctx, &lists);
        }
    }
}

#[test]
fn only_the_ops_that_would_be_misread_are_generic() {
    let label = PropertyDescription::new("label", AttributePredicate::of::<String>());
    let ctx = with_format("($mode^)? $label attr-dict", vec![optional("mode", mode()), label]);
    check_round_trip(&ctx, "d.op to \"x\"\nd.op \"two words\" \"x\"");

    let value = PropertyDescription::new("value", AttributePredicate::of::<Attribute>());
    let ctx = with_format("attr-dict $value `:` `end`", vec![value]);
    let text = r#"d.op @f : end
        d.op {note} {x} : end
        "d.op"() <{value = {x}}> : () -> ()
        "d.op"() <{value = "x"}> : () -> ()"#;
    check_round_trip(&ctx, text);
}

#[test]
fn a_keyword_that_is_also_a_type_reads_back() {
    let ctx = with_format("type($results) `index` attr-dict", Vec::new());
    check_round_trip(&ctx, "%0 = d.op i8 index\n\"d.op\"() : () -> ()");

    let flag = optional("flag", AttributePredicate::of::<()>());
    let ctx = with_format("(`index` $flag^)? type($results) attr-dict", vec![flag]);
    check_round_trip(&ctx, "%0 = d.op i8\n%1 = d.op index index\n%2 = \"d.op\"() : () -> index");
}

#[test]
fn a_last_group_may_start_a_line_unless_it_names_an_op() {
    let flag = |name| optional(name, AttributePredicate::of::<()>());
    let ctx = with_format("attr-dict (`else` $a^)? (`return` $b^)?", vec![flag("a"), flag("b")]);
    let (ir, module) = parse(&ctx, "func.func @f() { d.op return\n d.op\n else\n return\n }");
    let printed = module.display(&ir).to_string();
    assert!(printed.contains("d.op return\n    d.op else\n    return\n"), "{printed}");
}
