//! Types that follow from others, in the verifier and in formats.

use ixir::context::{Context, Type};
use ixir::definition::{Arity, PropertyDescription, Trait, TypePredicate, ValueDescription};

use super::foreign_formats::{BASE, any, check_same, context, function, op, registry_with};
use crate::program::{check_invalid, check_round_trip, check_unreadable};

fn doubled(ctx: &Context, ty: Type) -> Option<Type> {
    Some(Type::integer(ctx, 2 * ty.int_width(ctx)?))
}

#[test]
fn any_of_the_values_that_have_one_type_gives_the_others() {
    for spelled in ["a", "b", "r"] {
        let op = op("a b rest*", "r").same_types(["rest", "r", "a", "b"]);
        let ctx = context(op, &format!("$a $b `[` $rest `]` attr-dict `:` type(${spelled})"));
        check_round_trip(
            &ctx,
            &function("%0 = d.op %arg1 %arg1[] : i8\n%1 = d.op %0 %0[%0, %0] : i8"),
        );
        let wrong = r#""d.op"(%arg1, %arg1, %arg0) : (i8, i8, i1) -> i8"#;
        check_invalid(&ctx, &function(wrong), "needs 'rest' to be 'i8', but it is 'i1'");
    }
    let value = PropertyDescription::new("value", any());
    let ctx = context(op("", "r").property(value).same_types(["value", "r"]), "$value attr-dict");
    check_round_trip(&ctx, "%0 = d.op 1 : i8\n%1 = \"d.op\"() <{value = []}> : () -> i8");
    check_invalid(&ctx, r#""d.op"() <{value = 1}> : () -> i8"#, "needs 'value' to be 'i8'");
}

#[test]
fn variadic_groups_share_a_list_of_types() {
    let ctx = context(op("a*", "r*").same_types(["r", "a"]), "$a attr-dict `:` type($a)");
    check_round_trip(&ctx, &function("%0:2 = d.op %arg0, %arg1 : i1, i8"));
    check_invalid(&ctx, &function(r#""d.op"(%arg0) : (i1) -> ()"#), "to be '()', but it is '(i1)'");

    let inputs = |ctx: &Context, types: &[Type]| Some(types[0].as_function(ctx)?.0.to_vec());
    let ctx = context(op("a*", "f").derived_types("a", "f", inputs), "$a attr-dict `:` type($f)");
    check_round_trip(&ctx, &function("%0 = d.op %arg0, %arg1 : (i1, i8) -> ()"));
    check_unreadable(&ctx, &function("d.op %arg0 : () -> ()"), "differ");
}

#[test]
fn a_rule_holds_if_a_side_is_absent_or_it_cannot_tell() {
    let op = op("a?", "r?").derived_type("r", "a", doubled);
    let ctx = context(op, "($a^ `:` type($a))? attr-dict");
    let body = r#"d.op
        %0 = d.op %arg1 : i8
        %1 = "d.op"() : () -> f32
        "d.op"(%arg1) : (i8) -> ()
        %2 = "d.op"(%arg2) : (!d.ring<4>) -> f32"#;
    check_round_trip(&ctx, &function(body));
    check_same(&ctx, "d.op %arg1 : i8", r#""d.op"(%arg1) : (i8) -> i16"#);
    check_invalid(&ctx, &function(r#""d.op"(%arg1) : (i8) -> i8"#), "needs 'r' to be 'i16'");
    check_unreadable(&ctx, &function("d.op %arg2 : !d.ring<4>"), "nothing suitable");
}

#[test]
fn a_buildable_type_is_the_last_resort() {
    let byte = TypePredicate::new("any type", |_, _| true).buildable(|ctx| Type::integer(ctx, 8));
    let op = op("a", "").result(ValueDescription::new("r", Arity::Single).constraint(byte));
    let format = "$a attr-dict `:` type($a)";
    let body = "%0 = d.op %arg0 : i1\n%1 = \"d.op\"(%arg0) : (i1) -> i1";
    check_round_trip(&context(op.clone(), format), &function(body));
    let ctx = context(op.traits(&[Trait::SameOperandsAndResultType]), format);
    check_same(&ctx, "d.op %arg0 : i1", r#""d.op"(%arg0) : (i1) -> i1"#);
}

#[test]
fn a_hook_may_infer_the_results() {
    let op = op("a", "r*").property(PropertyDescription::new("count", any()));
    let mut registry = registry_with(op, "$a attr-dict `:` type($a)");
    check_unreadable(
        &Context::new(registry.clone()),
        "d.op",
        "the type of '$r' cannot be inferred",
    );
    registry.attach_result_types("d.op", |ctx, op| {
        let count = op.property(ctx, "count")?.as_i64(ctx)?;
        Some(vec![doubled(ctx, op.operand_types[0])?; count.try_into().ok()?])
    });
    let ctx = Context::new(registry);
    let body = r#"%0:2 = d.op %arg1 {count = 2 : i64} : i8
        %1 = "d.op"(%0#1) <{count = 1 : i64}> : (i16) -> i16"#;
    check_round_trip(&ctx, &function(body));
    check_unreadable(&ctx, &function("d.op %arg1 : i8"), "types cannot be inferred");
}

#[test]
fn a_rule_names_parts_that_the_op_has() {
    let lists = ValueDescription::new("lists", Arity::Variadic).divided_by("a");
    for (op, problem) in [
        (op("a", "").same_types(["a", "b"]), "from 'b'"),
        (op("a", "").operand(lists), "by a property"),
    ] {
        let error = BASE.clone().add_op_description(op).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}
