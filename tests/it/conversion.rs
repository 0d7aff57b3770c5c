//! Dialect conversion, with a pair type that becomes its two halves and a unit type that vanishes.

use ixir::context::{OpName, TypeKind};
use ixir::convert::{
    Conversion, Converter, Operands, Target, TypeConverter, TypeList, convert_types_only,
};
use ixir::definition::{
    Arity, AttributePredicate, I32Array, OpDescription, PropertyDescription, Trait,
    ValueDescription,
};
use ixir::dialects::{cf, func, scf};
use ixir::ir::NewOp;
use ixir::prelude::*;

use crate::program::{core, parse};

/// `tuple<...>` becomes its members, `u.pack` and `u.first` go away, and `f80` cannot be converted.
fn flatten(ctx: &Context) -> Conversion {
    let (mut types, refused) = (TypeConverter::new(), Type::parse(ctx, "f80").unwrap());
    types.add_fallible(move |ty, types| match ty.kind(types) {
        TypeKind::Tuple(members) => {
            Some(types.convert_all(members.to_vec()).map(TypeList::from_vec))
        }
        _ => (ty == refused).then_some(None),
    });
    let mut conversion = Conversion::new(ctx, Target::new(), types);
    conversion.target().legal("builtin").legal("arith").illegal("u.pack").illegal("u.first");
    func::add_structural_conversion(&mut conversion);
    scf::add_structural_conversion(&mut conversion);
    cf::add_structural_conversion(&mut conversion);
    conversion.add_for("u.pack", pack).add_for("u.first", first);
    conversion
}

fn pack(op: Op, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    cx.replace_op_with_many(op, &[operands.all()]);
    Some(())
}

fn first(op: Op, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let &member = operands.get(0).first().or_else(|| cx.decline("the tuple is empty"))?;
    cx.replace_op(op, &[member]);
    Some(())
}

fn read(ctx: &Context, text: &str) -> (Ir, Op) {
    let text = text.replace("PACK", r#""u.pack""#).replace("FIRST", r#""u.first""#);
    parse(ctx, &text.replace("PAIR", "tuple<i8, i1>"))
}

/// Converts partially, checks that the IR is valid and reads as `after`, and returns any error.
#[track_caller]
fn convert(conversion: &Conversion, before: &str, after: &str) -> Option<Diagnostic> {
    let (mut ir, module) = read(conversion.context(), before);
    let outcome = conversion.apply_partial(&mut ir, module);
    let (other, expected) = read(conversion.context(), after);
    assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
    module.verify(&ir).unwrap();
    assert_eq!(ir.num_ops(), other.num_ops(), "an op has been left detached");
    outcome.err()
}

#[track_caller]
fn check(before: &str, after: &str) {
    assert!(convert(&flatten(&core()), before, after).is_none());
}

#[test]
fn functions_and_calls_take_any_number_of_types_with_their_attributes() {
    check(
        "func.func private @g(PAIR {u.a}, tuple<> {u.b}, i32 {u.c}) -> (PAIR {u.d})
         func.func @f(%p: PAIR, %none: tuple<>, %x: i32) -> i8 {
           %q = call @g(%p, %none, %x) : (PAIR, tuple<>, i32) -> PAIR
           %g = constant @g : (PAIR, tuple<>, i32) -> PAIR
           %r = call_indirect %g(%q, %none, %x) : (PAIR, tuple<>, i32) -> PAIR
           %a = FIRST(%r) : (PAIR) -> i8
           return %a : i8
         }",
        "func.func private @g(i8 {u.a}, i1 {u.a}, i32 {u.c}) -> (i8 {u.d}, i1 {u.d})
         func.func @f(%a: i8, %b: i1, %x: i32) -> i8 {
           %q:2 = call @g(%a, %b, %x) : (i8, i1, i32) -> (i8, i1)
           %g = constant @g : (i8, i1, i32) -> (i8, i1)
           %r:2 = call_indirect %g(%q#0, %q#1, %x) : (i8, i1, i32) -> (i8, i1)
           return %r#0 : i8
         }",
    );
}

#[test]
fn structured_control_flow_carries_the_new_values() {
    check(
        "func.func @f(%p: PAIR, %n: index, %c: i1) -> PAIR {
           %r = scf.for %i = %n to %n step %n iter_args(%q = %p) -> PAIR {
             %s = scf.if %c -> PAIR { scf.yield %p : PAIR } else { scf.yield %q : PAIR }
             scf.yield %s : PAIR
           }
           %w = scf.while (%q = %r) : (PAIR) -> PAIR { scf.condition(%c) %q : PAIR }
             do { ^body(%q: PAIR): scf.yield %q : PAIR }
           return %w : PAIR
         }",
        "func.func @f(%a: i8, %b: i1, %n: index, %c: i1) -> (i8, i1) {
           %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %b) -> (i8, i1) {
             %s:2 = scf.if %c -> (i8, i1) { scf.yield %a, %b : i8, i1 } else { scf.yield %x, %y : i8, i1 }
             scf.yield %s#0, %s#1 : i8, i1
           }
           %w:2 = scf.while (%x = %r#0, %y = %r#1) : (i8, i1) -> (i8, i1) { scf.condition(%c) %x, %y : i8, i1 }
             do { ^body(%x: i8, %y: i1): scf.yield %x, %y : i8, i1 }
           return %w#0, %w#1 : i8, i1
         }",
    );
}

#[test]
fn blocks_are_converted_in_any_order_and_even_if_unreachable() {
    check(
        "func.func @f(%x: i8, %c: i1) -> i8 {
           cf.br ^make
         ^use(%p: PAIR):
           %a = FIRST(%made) : (PAIR) -> i8
           cf.switch %a : i8, [default: ^use(%p : PAIR), 1: ^exit(%a : i8), 2: ^use(%made : PAIR)]
         ^orphan(%stray: PAIR):
           cf.br ^use(%stray : PAIR)
         ^make:
           %made = PACK(%x, %c) : (i8, i1) -> PAIR
           cf.cond_br %c, ^use(%made : PAIR), ^exit(%x : i8)
         ^exit(%r: i8):
           return %r : i8
         }",
        "func.func @f(%x: i8, %c: i1) -> i8 {
           cf.br ^make
         ^use(%p: i8, %q: i1):
           cf.switch %x : i8, [default: ^use(%p, %q : i8, i1), 1: ^exit(%x : i8), 2: ^use(%x, %c : i8, i1)]
         ^orphan(%s: i8, %t: i1):
           cf.br ^use(%s, %t : i8, i1)
         ^make:
           cf.cond_br %c, ^use(%x, %c : i8, i1), ^exit(%x : i8)
         ^exit(%r: i8):
           return %r : i8
         }",
    );
}

#[test]
fn a_graph_region_may_use_a_value_before_its_definition() {
    check(
        r#"%a = FIRST(%p) : (PAIR) -> i8
           "u.use"(%a) : (i8) -> ()
           %p = PACK(%x, %c) : (i8, i1) -> PAIR
           %x, %c = "u.def"() : () -> (i8, i1)"#,
        r#""u.use"(%x) : (i8) -> ()
           %x, %c = "u.def"() : () -> (i8, i1)"#,
    );
}

const MIXED: &str = r#"func.func @f(%x: i8, %c: i1) -> i8 {
    %p = PACK(%x, %c) : (i8, i1) -> PAIR
    %q = "u.keep"(%p) : (PAIR) -> PAIR
    %a = FIRST(%q) : (PAIR) -> i8
    return %a : i8
}"#;

#[test]
fn casts_are_left_only_where_converted_and_unconverted_ops_meet() {
    check(
        MIXED,
        r#"func.func @f(%x: i8, %c: i1) -> i8 {
             %p = builtin.unrealized_conversion_cast %x, %c : i8, i1 to PAIR
             %q = "u.keep"(%p) : (PAIR) -> PAIR
             %r:2 = builtin.unrealized_conversion_cast %q : PAIR to i8, i1
             return %r#0 : i8
           }"#,
    );
}

#[test]
fn a_materialization_stands_in_for_a_cast_that_is_illegal() {
    let mut conversion = flatten(&core());
    conversion.target().illegal("builtin.unrealized_conversion_cast");
    let (mut ir, module) = read(conversion.context(), MIXED);
    let error = conversion.apply_partial(&mut ir, module).unwrap_err();
    assert_eq!(error.message(), "a cast is needed here, and no materialization builds it");

    conversion.types().add_materialization(|rw, inputs, types| {
        let glue = rw.create(NewOp::new(OpName::new(rw, "u.glue")).operands(inputs).results(types));
        Some(glue.results(rw).collect())
    });
    let after = r#"func.func @f(%x: i8, %c: i1) -> i8 {
        %p = "u.glue"(%x, %c) : (i8, i1) -> PAIR
        %q = "u.keep"(%p) : (PAIR) -> PAIR
        %r:2 = "u.glue"(%q) : (PAIR) -> (i8, i1)
        return %r#0 : i8
    }"#;
    assert!(convert(&conversion, MIXED, after).is_none());
}

#[test]
fn a_block_that_an_unknown_op_leads_to_keeps_its_arguments() {
    let text = |parameters, start| {
        format!(
            r#"func.func @f({parameters}) {{ {start} "u.jump"(%p)[^next] : (PAIR) -> ()  ^next(%q: PAIR): return }}"#
        )
    };
    let cast = "%p = builtin.unrealized_conversion_cast %a, %b : i8, i1 to PAIR";
    let error = convert(&flatten(&core()), &text("%p: PAIR", ""), &text("%a: i8, %b: i1", cast));
    assert_eq!(error.unwrap().message(), "'func.func' op cannot be converted: no pattern applies");
}

#[test]
fn a_failure_names_the_first_illegal_op_and_converts_the_others() {
    let before = "func.func @f(%none: tuple<>, %p: PAIR) -> (i8, i8) {
        %a = FIRST(%none) : (tuple<>) -> i8
        %b = FIRST(%p) : (PAIR) -> i8
        return %a, %b : i8, i8
    }";
    let after = "func.func @f(%x: i8, %c: i1) -> (i8, i8) {
        %none = builtin.unrealized_conversion_cast to tuple<>
        %a = FIRST(%none) : (tuple<>) -> i8
        return %a, %x : i8, i8
    }";
    let mut conversion = flatten(&core());
    let error = convert(&conversion, before, after).unwrap();
    assert_eq!(
        error.to_string(),
        "<text>:2:14: error: 'u.first' op cannot be converted: no pattern applies"
    );
    let error = convert(conversion.explain(), before, after).unwrap();
    assert!(
        error.notes()[0].message().ends_with("conversion::first' declined: the tuple is empty")
    );

    let refused = "%a = arith.constant 0.0 : f80  PACK(%a) : (f80) -> tuple<f80>";
    let error = convert(&conversion, refused, refused).unwrap();
    assert_eq!(error.notes()[0].message(), "the type 'f80' cannot be converted");
}

#[test]
fn a_full_conversion_needs_every_op_to_be_legal() {
    let mut conversion = flatten(&core());
    let text = r#""u.outer"() ({ PACK() : () -> tuple<> }) : () -> ()"#;
    let (mut ir, module) = read(conversion.context(), text);
    let error = conversion.apply_full(&mut ir.transaction(), module).unwrap_err();
    assert_eq!(error.message(), "'u.outer' op cannot be converted: it has no pattern");

    conversion.target().legal("u.outer").with_contents("u.outer");
    conversion.apply_full(&mut ir, module).unwrap();
    assert_eq!(ir.num_ops(), 3);

    conversion.target().legal("arith.adi");
    let error = conversion.apply_full(&mut ir, module).unwrap_err();
    assert_eq!(error.message(), "the target names 'arith.adi', which is no op");
}

/// A pattern that replaces its op by an op called `name` that has the same operands and results.
fn rename(name: &'static str) -> impl Fn(Op, &Operands, &mut Converter<'_>) -> Option<()> {
    move |op, operands, cx| {
        let results = Vec::from_iter(op.result_types(cx));
        let new =
            cx.create(NewOp::new(OpName::new(cx, name)).operands(operands.all()).results(&results));
        cx.replace_op_with(op, new);
        Some(())
    }
}

#[test]
fn what_a_pattern_creates_is_converted_too_but_not_for_ever() {
    let mut conversion = flatten(&core());
    conversion.target().illegal("a").legal("b");
    conversion.add_for("a.one", rename("a.two")).add_for("a.two", rename("b.done"));
    let text = |name| format!(r#"%x = "{name}"() : () -> i8  "b.use"(%x) : (i8) -> ()"#);
    assert!(convert(&conversion, &text("a.one"), &text("b.done")).is_none());

    conversion.add_for("a.two", rename("a.one"));
    let error = convert(&conversion, &text("a.one"), &text("a.one")).unwrap();
    assert_eq!(error.message(), "'a.one' op is still illegal after 64 conversions in a row");
}

#[test]
fn a_value_in_the_side_table_follows_a_later_replacement() {
    let mut conversion = flatten(&core());
    conversion.target().illegal("a").legal("b");
    conversion.add_for("a.def", rename("b.def"));
    let before = r#"%p = PACK(%x) : (i8) -> tuple<i8>
        %x = "a.def"() : () -> i8
        %y = FIRST(%p) : (tuple<i8>) -> i8
        "b.use"(%y) : (i8) -> ()"#;
    let after = r#"%x = "b.def"() : () -> i8  "b.use"(%x) : (i8) -> ()"#;
    assert!(convert(&conversion, before, after).is_none());
}

#[test]
fn a_pattern_must_not_decline_after_an_edit() {
    let mut conversion = flatten(&core());
    conversion.add_for("u.op", |op, _, cx| {
        let unit = Attribute::unit(cx);
        cx.rewriter().set_attribute(op, "seen", unit);
        None
    });
    let error = convert(&conversion, r#""u.op"() : () -> ()"#, r#""u.op"() {seen} : () -> ()"#);
    assert!(error.unwrap().message().ends_with("edited the IR and then declined"));
}

/// Converts only the types of `op`, whose name is `d.op`.
fn flatten_operands_of(op: OpDescription) -> Conversion {
    let mut registry = ixir::dialects::registry();
    registry.add_op_description(op).unwrap();
    let mut conversion = flatten(&Context::new(registry));
    conversion.target().legal_if_types_are("d.op");
    conversion.add_for("d.op", convert_types_only);
    conversion
}

#[test]
fn new_values_stay_in_the_list_of_the_operand_that_they_stand_for() {
    let op = OpDescription::new("d.op")
        .operand(ValueDescription::new("lists", Arity::Variadic).divided_by("sizes"))
        .property(PropertyDescription::new("sizes", AttributePredicate::of::<I32Array>()));
    let error = convert(
        &flatten_operands_of(op),
        r#"func.func @f(%p: PAIR, %none: tuple<>) {
             "d.op"(%p, %none) <{sizes = array<i32: 1, 1>}> : (PAIR, tuple<>) -> ()
             return
           }"#,
        r#"func.func @f(%a: i8, %b: i1) {
             "d.op"(%a, %b) <{sizes = array<i32: 2, 0>}> : (i8, i1) -> ()
             return
           }"#,
    );
    assert!(error.is_none());
}

#[test]
fn groups_that_share_their_size_are_not_divided_anew() {
    let op = OpDescription::new("d.op")
        .operand(ValueDescription::new("left", Arity::Variadic))
        .operand(ValueDescription::new("right", Arity::Variadic))
        .traits(&[Trait::SameVariadicOperandSize]);
    let conversion = flatten_operands_of(op);
    let run = |right: &str| {
        let text = format!(
            r#"func.func @f(%p: PAIR, %q: {right}) {{ "d.op"(%p, %q) : (PAIR, {right}) -> ()  return }}"#
        );
        let (mut ir, module) = read(conversion.context(), &text);
        conversion.apply_partial(&mut ir, module)
    };
    run("PAIR").unwrap();
    let error = run("tuple<>").unwrap_err();
    assert_eq!(error.message(), "'d.op' op cannot be converted: no pattern applies");
}
