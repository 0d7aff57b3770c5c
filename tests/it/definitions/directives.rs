//! `custom<Name>(...)`, with each kind of argument.

use ixir::context::{Attribute, Context, Registry};
use ixir::definition::{
    Arity, AttributePredicate, I32Array, PropertyDescription, Trait, ValueDescription,
};
use ixir::text::ArgumentKind::{
    Attribute as Property, Dictionary, Operands, Regions, Successors, Text, Types,
};
use ixir::text::RegionStyle;

use super::foreign_formats::{any, check_same, function, op, optional, registry_with};
use crate::program::{check_round_trip, check_unreadable};

/// `keyword %a : type`, or nothing.
pub(super) fn add_keyed(registry: &mut Registry) {
    registry.add_directive(
        "d",
        "Keyed",
        [Text, Operands, Types],
        |p, [keyword, operands, types]| {
            let keyword = keyword.parsed_text(p);
            if p.eat_keyword(keyword) {
                let operand = p.operand()?;
                p.expect(":")?;
                let ty = p.ty()?;
                operands.set_operands(p, &[operand]);
                types.set_types(p, &[ty])?;
            }
            p.done()
        },
        |p, [keyword, operands, _]| {
            for value in operands.operands(p) {
                p.text(keyword.text(p));
                p.text(" ");
                p.value(value);
                p.text(" : ");
                p.ty(value.ty(p.ir()));
            }
            Some(())
        },
    );
}

#[test]
fn a_directive_may_start_and_anchor_a_group() {
    let format = r#"(custom<Keyed>("if", $a, type($a))^ `then`):(`always`)? attr-dict"#;
    let mut registry = registry_with(op("a?", ""), format);
    add_keyed(&mut registry);
    check_round_trip(&Context::new(registry), &function("d.op if %arg0 : i1 then\nd.op always"));
}

#[test]
fn a_directive_must_fit_its_arguments() {
    let check = |format, expected| {
        let mut registry = registry_with(op("a", ""), format);
        add_keyed(&mut registry);
        check_unreadable(&Context::new(registry), "d.op", expected);
    };
    check("custom<Keyed>($a, type($a)) attr-dict", "does not take [Operands, Types]");
    check(r#"custom<Keyed>("if", $a, type($a)) attr-dict"#, "cannot have 0 members in 'a'");

    let mut registry = Registry::new();
    add_keyed(&mut registry);
    assert!(!registry.has_dialect("d"));
}

#[test]
fn a_directive_reads_what_came_before_it() {
    let op = op("a", "").property(optional("value", any()));
    let format = "$a `:` type($a) custom<Literal>(ref(type($a)), $value, attr-dict)";
    let mut registry = registry_with(op, format);
    registry.add_directive(
        "d",
        "Literal",
        [Types, Property, Dictionary],
        |p, [ty, value, others]| {
            let ty = ty.parsed_types(p)[0];
            let literal = p.attribute_of_type(ty)?;
            value.set_attribute(p, literal);
            others.parse_dictionary(p)?;
            p.done()
        },
        |p, [ty, value, others]| {
            let value =
                value.attribute(p).filter(|value| value.ty(p.ir()) == ty.types(p).next())?;
            p.attribute_without_type(value);
            others.print_dictionary(p);
            Some(())
        },
    );
    let body = r#"d.op %arg1 : i8 7 {note}
        "d.op"(%arg1) <{value = 7 : i16}> : (i8) -> ()"#;
    check_round_trip(&Context::new(registry), &function(body));
}

#[test]
fn a_directive_reads_regions_in_any_order() {
    let op = op("a", "")
        .region("first", Arity::Single)
        .region("second", Arity::Single)
        .traits(&[Trait::NoTerminator]);
    let mut registry =
        registry_with(op, "$a custom<Backwards>($first, $second) attr-dict `:` type($a)");
    registry.add_directive(
        "d",
        "Backwards",
        [Regions, Regions],
        |p, [first, second]| {
            second.parse_region(p, Vec::new(), move |p| {
                p.expect_keyword("after")?;
                first.parse_region(p, Vec::new(), |p| p.done())
            })
        },
        |p, [first, second]| {
            p.region(second.regions(p).next()?, RegionStyle::new());
            p.text(" after ");
            p.region(first.regions(p).next()?, RegionStyle::new());
            Some(())
        },
    );
    let ctx = Context::new(registry);
    let inner = "d.op %arg0 {\n} after {\n} : i1";
    let outer = format!("d.op %arg1 {{\n{inner}\n}} after {{\n}} {{note}} : i8");
    check_round_trip(&ctx, &function(&outer));
    check_same(
        &ctx,
        &outer,
        &format!(r#""d.op"(%arg1) ({{}}, {{ {inner} }}) {{note}} : (i8) -> ()"#),
    );
}

#[test]
fn a_directive_reads_successors_with_a_list_of_operands_each() {
    let op = op("", "")
        .operand(ValueDescription::new("passed", Arity::Variadic).divided_by("sizes"))
        .property(PropertyDescription::new("sizes", AttributePredicate::of::<I32Array>()))
        .successor("targets", Arity::Variadic)
        .traits(&[Trait::Terminator, Trait::SameTypeOperands]);
    let mut registry =
        registry_with(op, "custom<Cases>($targets, $passed) attr-dict `:` type($passed)");
    registry.add_directive(
        "d",
        "Cases",
        [Successors, Operands],
        |p, [targets, passed]| {
            let (mut operands, mut sizes) = (Vec::new(), Vec::new());
            p.comma_list(|p| {
                targets.parse_successor(p)?;
                p.expect("[")?;
                let list = p.operands()?;
                sizes.push(list.len() as i32);
                operands.extend(list);
                p.expect("]")
            })?;
            passed.set_operands(p, &operands);
            let sizes = Attribute::i32_array(p.context(), &sizes);
            passed.list_sizes().unwrap().set_attribute(p, sizes);
            p.done()
        },
        |p, [targets, passed]| {
            let sizes = passed.list_sizes()?.attribute(p)?.as_dense_array(p.ir())?.values().ints();
            let mut operands = passed.operands(p);
            p.comma_list(targets.successors(p).zip(sizes), |p, (target, size)| {
                p.successor(target);
                p.text("[");
                p.values(operands.by_ref().take(size.to_i64().unwrap() as usize));
                p.text("]");
            });
            Some(())
        },
    );
    let body = "d.op ^bb1[], ^bb1[%arg0, %arg0] : (), (i1, i1)\n^bb1:  // 2 preds: ^bb0, ^bb0";
    check_round_trip(&Context::new(registry), &function(body));
}
