//! A dialect that is made from strings while the program runs.

use std::sync::Arc;

use ixir::context::{DialectTrait, DialectValue, InvalidValue, NamedAttribute, OpName, TypeKind};
use ixir::definition::{
    AnyBranch, Arity, AttributePredicate, DataDescription, Effect, EffectKind, EffectResource,
    OpDescription, OpParts, PropertyDescription, Speculatability, Trait, TypePredicate,
    ValueDescription,
};
use ixir::dialects::arith::{AddI, Constant};
use ixir::pass::{Canonicalizer, Cse};
use ixir::prelude::*;
use ixir::rewrite::PatternInfo;

use crate::program::{check_invalid, check_round_trip, find, parse};

/// Each line has a mnemonic, the operands, the properties and a format. `?` marks an optional
/// operand, and `*` a list.
const TABLE: &str = "
    scale | x | factor | $x `by` $factor attr-dict `:` type($x)
    pick | x rest* other? | | $x `[` $rest `]` (`or` $other^)? attr-dict `:` type($x)
";

fn describe(dialect: &str, line: &str) -> (OpDescription, String) {
    let [mnemonic, operands, properties, format] =
        Vec::from_iter(line.split('|').map(str::trim)).try_into().unwrap();
    let mut op = OpDescription::new(format!("{dialect}.{mnemonic}"))
        .result(ValueDescription::new("result", Arity::Single))
        .traits(&[Trait::Pure, Trait::SameOperandsAndResultType]);
    for operand in operands.split_whitespace() {
        let arity = match operand.chars().last() {
            Some('?') => Arity::Optional,
            Some('*') => Arity::Variadic,
            _ => Arity::Single,
        };
        let name = operand.trim_end_matches(['?', '*']).to_owned();
        op = op.operand(ValueDescription::new(name, arity));
    }
    for name in properties.split_whitespace() {
        op =
            op.property(PropertyDescription::new(name.to_owned(), AttributePredicate::of::<i64>()));
    }
    (op, format.to_owned())
}

fn factor(op: Op, ir: &Ir) -> i64 {
    op.property(ir, "factor").and_then(|factor| factor.as_i64(ir)).unwrap()
}

/// The table's ops, with hooks that capture the greatest factor.
fn registry(dialect: &str, most: i64) -> Registry {
    let mut registry = ixir::dialects::registry();
    for line in TABLE.trim().lines() {
        let (op, format) = describe(dialect, line);
        let name = op.name.clone();
        registry.add_op_description(op).unwrap();
        registry.attach_format_to(&name, &format).unwrap();
    }
    let scale = format!("{dialect}.scale");
    registry.attach_verifier(&scale, move |op, ir| match factor(op, ir) <= most {
        true => Ok(()),
        false => Err(op.op_error(ir, format_args!("scales by more than {most}"))),
    });
    registry.attach_fold(&scale, |op, ir, constants| {
        let product = constants[0]?.as_i64(ir)? * factor(op, ir);
        Some(Attribute::from_i64(ir, op.result(ir, 0).ty(ir), product).into())
    });
    registry
        .attach_materializer(dialect.to_owned(), |rw, value, _| Some(*Constant::build(rw, value)));
    let name = scale.clone();
    registry.attach_patterns(&scale, move |patterns| {
        patterns.add_for(&name, PatternInfo::new("double"), |op, rw| {
            (factor(op, rw) == 2).then_some(())?;
            let x = op.operand(rw, 0);
            let sum = AddI::build(rw, x, x);
            rw.replace_op_with(op, sum);
            Some(())
        });
    });
    registry
}

fn function(body: &str) -> String {
    format!("func.func @f(%arg0: i32) {{\n{body}\nreturn\n}}")
}

#[test]
fn described_ops_have_their_syntax_and_verifier() {
    let ctx = &Context::new(registry("calc", 10));
    let text = "%0 = calc.scale %arg0 by 10 : i32\n%1 = calc.pick %0[%0, %arg0] or %0 : i32";
    check_round_trip(ctx, &function(text));
    check_invalid(ctx, &function("calc.scale %arg0 by 11 : i32"), "scales by more than 10");
    let generic = r#""calc.scale"(%arg0) : (i32) -> i32"#;
    check_invalid(ctx, &function(generic), "needs the property 'factor'");

    let other = &Context::new(registry("other", 20));
    check_round_trip(other, &function("%0 = other.scale %arg0 by 11 : i32"));
    assert!(!other.has_dialect("calc"));
}

#[test]
fn passes_use_the_traits_folds_and_patterns_of_described_ops() {
    let text = function(
        r#"%c = arith.constant 3 : i32
           %folded = calc.scale %c by 5 : i32
           %doubled = calc.scale %arg0 by 2 : i32
           %a = calc.scale %arg0 by 3 : i32
           %b = calc.scale %arg0 by 3 : i32
           %unused = calc.scale %arg0 by 4 : i32
           "u.use"(%folded, %doubled, %a, %b) : (i32, i32, i32, i32) -> ()"#,
    );
    let (mut ir, module) = parse(&Context::new(registry("calc", 10)), &text);
    let mut passes = PassManager::new("builtin.module");
    passes.add(Canonicalizer::new());
    passes.add(Cse::new());
    passes.run(&mut ir, module).unwrap();
    let expected = function(
        r#"%c15_i32 = arith.constant 15 : i32
           %0 = arith.addi %arg0, %arg0 : i32
           %1 = calc.scale %arg0 by 3 : i32
           "u.use"(%c15_i32, %0, %1, %1) : (i32, i32, i32, i32) -> ()"#,
    );
    let (other, expected) = parse(ir.context(), &expected);
    assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
}

#[test]
fn building_by_name_fills_in_types_and_segment_sizes() {
    let mut ir = Ir::new(&Context::new(registry("calc", 10)));
    let b = &mut Builder::new(&mut ir);
    let byte = Type::integer(b, 8);
    let (x, pick) = (Constant::int(b, byte, 1).result(b), OpName::new(b, "calc.pick"));
    let parts = OpParts { operands: &[&[x], &[x, x], &[]], results: &[None], ..OpParts::default() };
    let op = pick.build(b, parts);
    op.verify(b).unwrap();
    assert_eq!(op.result(b, 0).ty(b), byte);
    assert_eq!(pick.description(b).unwrap().operand_range(op, b, 1), 1..3);
    assert!(op.def(b).is_none() && !op.is::<AddI>(b));
}

#[test]
fn result_types_are_inferred_or_refused_without_building() {
    let ctx = &Context::new(ixir::dialects::registry());
    let (bit, byte) = (Type::integer(ctx, 1), Type::integer(ctx, 8));
    let infer = |name, operands: &[&[Type]]| {
        OpName::new(ctx, name).infer_result_types(ctx, operands, None).map(|types| types.to_vec())
    };
    assert_eq!(infer("arith.cmpi", &[&[byte], &[byte]]), Some(vec![bit]));
    assert_eq!(infer("arith.mului_extended", &[&[byte], &[byte]]), Some(vec![byte, byte]));
    assert_eq!(infer("arith.addi", &[]), None);
    assert_eq!(infer("arith.extsi", &[&[bit]]), None);
    assert_eq!(infer("func.call", &[&[]]), None);
    assert_eq!(infer("unknown.op", &[]), None);
}

#[test]
#[should_panic = "'calc.pick' has 3 groups of operands, not 0"]
fn building_by_name_counts_the_groups() {
    let mut ir = Ir::new(&Context::new(registry("calc", 10)));
    OpName::new(&ir, "calc.pick").build(&mut Builder::new(&mut ir), OpParts::default());
}

#[test]
fn a_described_type_has_its_own_syntax_and_constrains_an_op() {
    let (mut registry, unit) = (ixir::dialects::registry(), String::from("bits"));
    let fixed = DataDescription::new::<Type>("calc.fixed")
        .parameter("width", AttributePredicate::of::<u32>())
        .verify(|ctx, parameters, _| match parameters[0].as_i64(ctx) {
            Some(0) => Err(InvalidValue::new("it is empty")),
            _ => Ok(()),
        });
    registry.add_data_description(fixed).unwrap();
    let printed = format!(" {unit}");
    registry.attach_data_syntax::<Type>(
        "calc.fixed",
        move |p| {
            let width = p.attribute()?;
            p.expect_keyword(&unit).map(|()| vec![width])
        },
        move |parameters, p| {
            p.attribute_without_type(parameters[0]);
            p.text(&printed);
        },
    );
    let modes = AttributePredicate::keywords(8, [(String::from("up"), 1), ("down".into(), -1)]);
    let mode = PropertyDescription::new("mode", modes)
        .default(|ctx| Attribute::from_i64(ctx, Type::integer(ctx, 8), 1));
    let result = ValueDescription::new("value", Arity::Single)
        .constraint(TypePredicate::dialect_type("calc.fixed"));
    registry
        .add_op_description(OpDescription::new("calc.read").result(result).property(mode))
        .unwrap();
    registry.attach_format_to("calc.read", "($mode^)? attr-dict `:` type($value)").unwrap();
    let ctx = &Context::new(registry);

    check_round_trip(
        ctx,
        "%0 = calc.read down : !calc.fixed<8 bits>\n%1 = calc.read : !calc.fixed<1 bits>",
    );
    check_invalid(ctx, "calc.read : i8", "needs 'value' to be calc.fixed, but it is 'i8'");
    let refusal = |parameter| {
        let value = DialectValue::new(ctx, "calc.fixed", vec![parameter]).unwrap();
        Type::new(ctx, TypeKind::Dialect(value)).unwrap_err().to_string()
    };
    assert!(refusal(Attribute::from_i64(ctx, Type::integer(ctx, 64), 0)).ends_with("it is empty"));
    assert!(refusal(Attribute::unit(ctx)).contains("'width' is of the wrong kind"));
    assert_eq!(ctx.data_description::<Type>("calc.fixed").unwrap().parameters[0].0, "width");
    assert!(ctx.data_description::<Attribute>("calc.fixed").is_none());
}

#[test]
fn closures_give_an_op_with_a_region_its_syntax_and_checks() {
    let (mut registry, keyword) = (ixir::dialects::registry(), Arc::<str>::from("now"));
    let scope = OpDescription::new("calc.scope")
        .result(ValueDescription::new("token", Arity::Single).fixed_type(Type::index))
        .region("body", Arity::Single)
        .terminator("calc.end");
    let end = OpDescription::new("calc.end").traits(&[Trait::Terminator]).parent("calc.scope");
    for op in [scope, end, OpDescription::new("calc.nop")] {
        registry.add_op_description(op).unwrap();
    }
    let printed = format!(" {keyword} ");
    registry.attach_syntax(
        "calc.scope",
        move |p| {
            p.expect_keyword(&keyword)?;
            p.add_results(&[Type::index(p.context())]);
            p.region(Vec::new(), |p| p.done())
        },
        move |op, p| {
            p.text(&printed);
            p.region(
                op.region(p.ir(), 0),
                ixir::text::RegionStyle::new().hide_implicit_terminator(),
            );
            Some(())
        },
    );
    registry.attach_format_to("calc.nop", "attr-dict").unwrap();
    registry.attach_default_dialect("calc.scope", String::from("calc"));
    registry
        .attach_result_names("calc.scope", |op, ir, names| names.set(op.result(ir, 0), "token"));
    registry.attach_region_verifier("calc.scope", |op, ir| match op.walk(ir).count() {
        ..=3 => Ok(()),
        _ => Err(op.op_error(ir, "is crowded")),
    });
    registry.attach_default_attributes("calc.nop", |ctx| {
        vec![NamedAttribute::new(ctx, "cheap", Attribute::unit(ctx))]
    });
    let ctx = &Context::new(registry);

    check_round_trip(ctx, "%token = calc.scope now {\nnop {cheap}\n}");
    check_invalid(ctx, "calc.scope now { nop  nop }", "is crowded");
    check_invalid(ctx, r#""calc.end"() : () -> ()"#, "must be directly inside 'calc.scope'");
    let (ir, module) = parse(ctx, "calc.nop");
    assert!(find(&ir, module, "calc.nop").attribute(&ir, "cheap").is_some());
}

#[test]
fn closures_give_an_op_its_effects_successor_operands_and_symbol_checks() {
    let mut registry = ixir::dialects::registry();
    let jump = OpDescription::new("calc.jump")
        .operand(ValueDescription::new("values", Arity::Variadic))
        .successor("target", Arity::Single)
        .traits(&[Trait::Terminator]);
    for op in [jump, OpDescription::new("calc.peek")] {
        registry.add_op_description(op).unwrap();
    }
    registry.attach_branch("calc.jump", |op, ir| (0..op.num_operands(ir)).into());
    let read = Effect { kind: EffectKind::Read, on: None };
    registry.attach_effects("calc.peek", move |_, _| vec![(EffectResource::Stack, read)]);
    registry.attach_speculatability("calc.peek", |_, _| Speculatability::Yes);
    registry.attach_symbol_verifier("calc.peek", |op, ir, _| match op.attribute(ir, "of") {
        Some(_) => Err(op.op_error(ir, "names a symbol")),
        None => Ok(()),
    });
    let ctx = &Context::new(registry);

    let jump = r#""calc.jump"(%arg0)[^next] : (i32) -> ()  ^next:"#;
    check_invalid(ctx, &function(jump), "passes 1 operands to successor #0, which takes 0");
    check_invalid(ctx, r#""calc.peek"() {of = @f} : () -> ()"#, "names a symbol");
    let (ir, module) = parse(ctx, r#""calc.peek"() : () -> ()"#);
    let peek = find(&ir, module, "calc.peek");
    assert!(peek.is_removable(&ir) && peek.is_speculatable(&ir) && !peek.is::<AnyBranch>(&ir));
    assert!(!peek.all_effects_on(&ir, EffectResource::Stack, |_, _| false));
    assert!(peek.all_effects_on(&ir, EffectResource::Memory, |_, _| false));
}

#[test]
fn any_number_of_traits_can_be_made_at_run_time() {
    let mut registry = registry("calc", 10);
    for number in 0..200 {
        let name = format!("calc.trait{number}");
        registry.add_trait(name.clone()).unwrap();
        registry.attach_trait(if number % 2 == 0 { "calc.scale" } else { "arith.addi" }, &name);
    }
    registry.add_verified_trait("calc.banned", |op, ir| Err(op.op_error(ir, "is banned"))).unwrap();
    registry.attach_trait("calc.pick", "calc.banned");
    let ctx = &Context::new(registry);

    let (ir, module) = parse(ctx, &function("calc.scale %arg0 by 1 : i32"));
    for number in 0..200 {
        let own = DialectTrait::registered(ctx, &format!("calc.trait{number}")).unwrap();
        assert_eq!(find(&ir, module, "calc.scale").has_trait(&ir, own), number % 2 == 0);
    }
    assert!(DialectTrait::registered(ctx, "calc.trait200").is_none());
    check_invalid(ctx, &function("calc.pick %arg0[] : i32"), "is banned");
}

#[test]
fn a_context_frees_its_closures() {
    let (mut registry, state) = (registry("calc", 10), Arc::new(()));
    let captured = state.clone();
    registry.attach_verifier("calc.pick", move |_, _| {
        assert_eq!(Arc::strong_count(&captured), 2);
        Ok(())
    });
    check_round_trip(&Context::new(registry), &function("%0 = calc.pick %arg0[] : i32"));
    assert_eq!(Arc::strong_count(&state), 1);
}

#[test]
fn an_op_whose_name_needs_quotes_is_printed_in_generic_form() {
    let mut registry = ixir::dialects::registry();
    registry.add_op_description(OpDescription::new("calc.a b")).unwrap();
    registry.attach_format_to("calc.a b", "attr-dict").unwrap();
    check_round_trip(&Context::new(registry), r#""calc.a b"() : () -> ()"#);
}
