//! What formats that were written for MLIR use: clauses, whole lists, stripped values and both dictionaries.

use std::sync::LazyLock;

use ixir::context::{Attribute, Context, OpName, Registry, Type};
use ixir::definition::{
    Arity, AttributePredicate, DataDescription, I32Array, I64Array, OpDescription,
    PropertyDescription, Trait, TypePredicate, ValueDescription,
};

use crate::program::{check_invalid, check_round_trip, check_unreadable, generic, parse};

/// The core dialects, with `#d.level<1>` and `!d.ring<1>`.
pub(super) static BASE: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = ixir::dialects::registry();
    for data in
        [DataDescription::new::<Attribute>("d.level"), DataDescription::new::<Type>("d.ring")]
    {
        registry
            .add_data_description(data.parameter("n", AttributePredicate::of::<i64>()))
            .unwrap();
    }
    registry
});

/// `d.op` with these operands and results. A `?` after a name makes it optional, and a `*` variadic.
pub(super) fn op(operands: &str, results: &str) -> OpDescription {
    let value = |name: &str| {
        let arity = match name.chars().last() {
            Some('?') => Arity::Optional,
            Some('*') => Arity::Variadic,
            _ => Arity::Single,
        };
        ValueDescription::new(name.trim_end_matches(['?', '*']).to_owned(), arity)
    };
    let mut op = OpDescription::new("d.op");
    op.operands.extend(operands.split_whitespace().map(value));
    op.results.extend(results.split_whitespace().map(value));
    op
}

pub(super) fn registry_with(op: OpDescription, format: &str) -> Registry {
    let mut registry = BASE.clone();
    registry.add_op_description(op).unwrap();
    registry.attach_format_lazily("d.op", format.to_owned());
    registry
}

#[track_caller]
pub(super) fn context(op: OpDescription, format: &str) -> Context {
    let ctx = Context::new(registry_with(op, format));
    OpName::new(&ctx, "d.op").check_syntax(&ctx).unwrap();
    ctx
}

pub(super) fn function(body: &str) -> String {
    format!("func.func @f(%arg0: i1, %arg1: i8, %arg2: !d.ring<4>) {{\n{body}\nreturn\n}}")
}

pub(super) fn any() -> AttributePredicate {
    AttributePredicate::of::<Attribute>()
}

pub(super) fn optional(name: &'static str, constraint: AttributePredicate) -> PropertyDescription {
    PropertyDescription::new(name, constraint).optional()
}

/// Checks that the text `from` in the function is read as the same program as `to`.
#[track_caller]
pub(super) fn check_same(ctx: &Context, from: &str, to: &str) {
    let [from, to] = [from, to].map(|body| parse(ctx, &function(body)));
    assert_eq!(generic(&from.0, from.1), generic(&to.0, to.1));
}

#[test]
fn clauses_come_in_any_order_and_at_most_once() {
    let one = |ctx: &Context| Attribute::from_i64(ctx, Type::integer(ctx, 64), 1);
    let op = op("cond? values*", "")
        .property(optional("nowait", any().as_flag()))
        .property(PropertyDescription::new("step", AttributePredicate::of::<i64>()).default(one));
    let format = "oilist(`if` `(` $cond `:` type($cond) `)` | `nowait` $nowait | `step` $step
        | `with` $values `:` type($values)) attr-dict";
    let ctx = context(op, format);
    let all = "d.op if(%arg0 : i1) nowait step 2 with %arg1, %arg0 : i8, i1";
    check_round_trip(&ctx, &function(&format!("d.op\nd.op nowait {{note}}\n{all}")));
    check_same(&ctx, "d.op step 2 with %arg1, %arg0 : i8, i1 nowait if(%arg0 : i1)", all);
    check_same(&ctx, "d.op step 1 if(:)", "d.op");
    check_unreadable(&ctx, &function("d.op nowait step 2 nowait"), "clause appears twice");
}

#[test]
fn an_anchor_may_be_in_the_alternative_or_be_written_itself() {
    let flags = op("", "")
        .property(optional("a", any().as_flag()))
        .property(optional("b", any().as_flag()));
    let ctx = context(flags, "(`off`):(`on` $a^)? ($b^)? attr-dict-with-keyword");
    check_round_trip(&ctx, "d.op off\nd.op on\nd.op on unit");
    check_same(&ctx, "d.op on", r#""d.op"() <{a}> : () -> ()"#);
}

#[test]
fn a_group_that_starts_with_another_variable_than_its_anchor_needs_both() {
    let ctx =
        context(op("a? b?", ""), "($a `to` $b^)? attr-dict `:` `(` type($a) `|` type($b) `)`");
    let body = r#"d.op %arg0 to %arg1 : (i1 | i8)
        "d.op"(%arg1) <{operandSegmentSizes = array<i32: 0, 1>}> : (i8) -> ()"#;
    check_round_trip(&ctx, &function(body));
}

#[test]
fn all_operands_are_divided_by_count_or_by_their_segment_sizes() {
    let format = "operands attr-dict `:` functional-type(operands, results)";
    let ctx = context(op("first rest* last", "r"), format);
    check_round_trip(&ctx, &function("%0 = d.op %arg0, %arg1, %arg1 : (i1, i8, i8) -> i8"));
    check_unreadable(&ctx, &function("%0 = d.op %arg0 : (i1) -> i8"), "wrong number of operands");

    let ctx = context(op("a* b*", "").traits(&[Trait::SameVariadicOperandSize]), format);
    check_round_trip(&ctx, &function("d.op %arg0, %arg1 : (i1, i8) -> ()"));
    check_unreadable(&ctx, &function("d.op %arg0 : (i1) -> ()"), "wrong number of operands");

    let ctx = context(op("a* b?", "c* d*"), format);
    let sizes = "{operandSegmentSizes = array<i32: 2, 0>, resultSegmentSizes = array<i32: 0, 1>}";
    check_round_trip(&ctx, &function(&format!("%0 = d.op %arg0, %arg1 {sizes} : (i1, i8) -> i8")));
    for wrong in ["d.op %arg0 : (i1) -> i8".into(), format!("d.op %arg0 {sizes} : (i1) -> i8")] {
        check_unreadable(&ctx, &function(&wrong), "needs 'operandSegmentSizes'");
    }
}

#[test]
fn all_types_are_divided_as_the_operands_are() {
    let ctx = context(
        op("a* b?", "c d"),
        "`[` $a `]` $b attr-dict `:` type(operands) `->` type(results)",
    );
    let body = r#"%0:2 = d.op[%arg0, %arg0] %arg1 : i1, i1, i8 -> f32, i8
        %1:2 = "d.op"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> (i1, i1)"#;
    check_round_trip(&ctx, &function(body));
    check_unreadable(
        &ctx,
        &function("d.op[%arg0] %arg1 : i1 -> i1, i1"),
        "a type for each operand",
    );
    check_unreadable(&ctx, &function("d.op[%arg0] : i1 -> i1"), "wrong number of types");
}

#[test]
fn regions_and_successors_may_be_out_of_order_or_in_one_list() {
    let regions = op("", "")
        .region("a", Arity::Single)
        .region("b", Arity::Variadic)
        .traits(&[Trait::NoTerminator]);
    let (a, b) = ("{ d.op a {} }", "{ ^bb0(%x: i1): }");
    let ctx = context(regions.clone(), "(`b` $b^)? (`a` $a^)? attr-dict-with-keyword");
    check_same(
        &ctx,
        &format!("d.op b {b}, {{}} a {a}"),
        &format!(r#""d.op"() ({a}, {b}, {{}}) : () -> ()"#),
    );
    check_same(&ctx, &format!("d.op b {b}"), &format!(r#""d.op"() ({{}}, {b}) : () -> ()"#));
    check_round_trip(&context(regions, "attr-dict-with-keyword regions"), "d.op {\n}, {\n}");

    let branch = op("", "")
        .successor("a", Arity::Single)
        .successor("b", Arity::Single)
        .traits(&[Trait::Terminator]);
    // The second line repeats the first, and so would come from the line cache.
    let blocks = |form: &dyn Fn(&str, &str) -> String| {
        format!("{}\n^x:\n{}\n^y:\n{}\n^z:", form("^x", "^y"), form("^y", "^z"), form("^z", "^x"))
    };
    let plain = blocks(&|a, b| format!(r#""d.op"()[{a}, {b}] : () -> ()"#));
    let ctx = context(branch.clone(), "$b `or` $a attr-dict");
    check_same(&ctx, &blocks(&|a, b| format!("d.op {b} or {a}")), &plain);
    check_same(
        &context(branch, "successors attr-dict"),
        &blocks(&|a, b| format!("d.op {a}, {b}")),
        &plain,
    );
}

#[test]
fn dialect_values_are_stripped_unless_they_are_qualified_or_may_be_absent() {
    let ring = ValueDescription::new("ring", Arity::Single)
        .constraint(TypePredicate::dialect_type("d.ring").stripped("d.ring"));
    let level = || any().stripped("d.level");
    let op = op("", "")
        .operand(ring)
        .property(PropertyDescription::new("a", level()))
        .property(optional("b", level()));
    let ctx = context(op.clone(), "$a ($b^)? $ring attr-dict `:` type($ring)");
    check_round_trip(&ctx, &function("d.op <1> %arg2 : <4>\nd.op <1> #d.level<2> %arg2 : <4>"));
    check_same(&ctx, "d.op #d.level<1> <2> %arg2 : !d.ring<4>", "d.op <1> #d.level<2> %arg2 : <4>");
    let ctx = context(op, "qualified($a) (`b` $b^)? $ring attr-dict `:` qualified(type($ring))");
    check_round_trip(&ctx, &function("d.op #d.level<1> b <2> %arg2 : !d.ring<4>"));
}

#[test]
fn each_way_to_write_a_property() {
    let flags = [("none", 0), ("read", 1), ("write", 0x80)];
    let cases = [
        (any().as_symbol_name(), "@f", r#""f""#),
        (any().as_keywords(8, [("low", 0), ("top bit", 0x80)]), r#""top bit""#, "-128 : i8"),
        (any().as_flags(8, "|", flags), "read", "1 : i8"),
        (any().as_flags(8, ", ", flags), r#""read, write""#, "-127 : i8"),
        (any().without_type(Type::index), "3", "3 : index"),
        (any().without_type(Type::none), r#""x""#, r#""x""#),
        (any().as_list(|ctx| Type::integer(ctx, 1)), "[true, false]", "array<i1: true, false>"),
    ];
    for (constraint, short, long) in cases {
        let ctx = context(
            op("", "").property(PropertyDescription::new("a", constraint)),
            "$a `:` `end` attr-dict",
        );
        // No notation can write the second value.
        check_round_trip(
            &ctx,
            &format!("d.op {short} : end\n\"d.op\"() <{{a = 5.000000e-01 : f32}}> : () -> ()"),
        );
        check_same(
            &ctx,
            &format!("d.op {short} : end"),
            &format!(r#""d.op"() <{{a = {long}}}> : () -> ()"#),
        );
    }
}

#[test]
fn an_optional_property_needs_no_group() {
    let array = optional("a", any().without_type(Type::none).starting_with("["));
    let ctx = context(op("", "").property(array), "$a attr-dict");
    check_round_trip(&ctx, "d.op [1] {note}");
    check_same(&ctx, "d.op {note}", r#""d.op"() {note} : () -> ()"#);
}

#[test]
fn properties_may_have_their_own_dictionary() {
    let op = op("", "")
        .property(optional("a", any()))
        .property(PropertyDescription::new("b", any()).default(Attribute::unit))
        .property(PropertyDescription::new("c", AttributePredicate::of::<i64>()));
    let ctx = context(op, "$c prop-dict attr-dict");
    check_round_trip(&ctx, "d.op 1 <{a = 2 : i8, b = true}> {note}\nd.op 1");
    check_same(&ctx, "d.op 1 <{b}> {a}", "d.op 1 <{a}>");
    check_unreadable(&ctx, "d.op 1 <{note}>", "has no property 'note'");
    check_unreadable(&ctx, "d.op 1 <{c = 2}>", "two values");
}

#[test]
fn operands_may_be_divided_into_lists() {
    let lists = ValueDescription::new("lists", Arity::Variadic).divided_by("sizes");
    let sizes = PropertyDescription::new("sizes", AttributePredicate::of::<I32Array>());
    let ctx = context(
        op("", "").operand(lists).property(sizes),
        "(`of` $lists^ `:` type($lists))? attr-dict",
    );
    check_round_trip(
        &ctx,
        &function("d.op\nd.op of () : ()\nd.op of (%arg0, %arg1), (%arg0) : (i1, i8), (i1)"),
    );
    check_same(&ctx, "d.op", r#""d.op"() <{sizes = array<i32>}> : () -> ()"#);
    let wrong = r#""d.op"(%arg0) <{sizes = array<i32: 2, -1>}> : (i1) -> ()"#;
    check_invalid(&ctx, &function(wrong), "sizes that add up to 1");
}

#[test]
fn an_index_list_may_have_scalable_entries_types_and_other_brackets() {
    let op = op("values*", "")
        .property(PropertyDescription::new("numbers", AttributePredicate::of::<I64Array>()))
        .property(optional("scalable", any()));
    let format = r#"custom<DynamicIndexList>($values, $numbers, $scalable, type($values),
        "::mlir::AsmParser::Delimiter::Paren") attr-dict"#;
    let body = r#"d.op (1, [2], [%arg1 : i8], %arg0 : i1)
        "d.op"() <{numbers = array<i64: 1>, scalable = array<i1>}> : () -> ()"#;
    check_round_trip(&context(op, format), &function(body));
}

#[test]
fn an_ambiguous_format_serves_the_ops_that_it_can() {
    let ctx = context(
        op("a* b", "").traits(&[Trait::SameTypeOperands]),
        "$a `,` $b attr-dict `:` type($b)",
    );
    check_round_trip(&ctx, &function("d.op , %arg0 : i1\n\"d.op\"(%arg0, %arg0) : (i1, i1) -> ()"));

    let flags = op("", "")
        .property(optional("a", any().as_flag()))
        .property(optional("b", any().as_flag()));
    let ctx = context(flags, "oilist(`x` $a) (`x` $b^)? attr-dict");
    check_round_trip(&ctx, "d.op x\n\"d.op\"() <{b}> : () -> ()\n\"d.op\"() <{a, b}> : () -> ()");
}

#[test]
fn an_op_without_syntax_says_why() {
    let hidden = || op("", "").property(optional("a", any().without_syntax("its parser is C++")));
    let many = "`x` ".repeat(2000);
    for (format, reason) in [
        ("(`a` $a^)? attr-dict", "its parser is C++"),
        ("custom<Odd>($a) attr-dict", "the directive 'custom<Odd>' is not registered"),
        ("$b attr-dict", "the op declares no 'b'"),
        (&many, "more than 1024 elements"),
    ] {
        let ctx = Context::new(registry_with(hidden(), format));
        let error = OpName::new(&ctx, "d.op").check_syntax(&ctx).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        check_unreadable(&ctx, "d.op", reason);
        check_round_trip(&ctx, r#""d.op"() : () -> ()"#);
    }
    check_round_trip(&context(hidden(), "attr-dict"), "d.op {a}");

    let mut registry = registry_with(hidden(), "attr-dict");
    registry.attach_generic_only("d.op", "it is written by hand");
    check_unreadable(&Context::new(registry), "d.op", "custom form, because it is written by hand");
}
