//! Declarations that are unusual but legal, and mistakes that only show in use.

use ixir::definition::{
    AnyType, AttributePredicate, OpDescription, PropertyDescription, Speculatability,
};
use ixir::prelude::*;
use ixir::text::{DataSyntax, Parser, Printer};

use crate::program::{check_invalid, check_reprint, check_round_trip, find, parse};

ixir::define_op! {
    struct Keywords = "odd.keywords" {
        operands: [r#in: AnyType],
        results: [r#ref = r#in],
        properties: [r#type / set_type: Type, r#const: Flag],
        regions: [r#else: Variadic],
        format: "$in `as` $type `,` type($in) attr-dict-with-keyword $else",
    }

    struct Lazy = "odd.lazy" {
        regions: [body],
        traits: [Pure, RecursivelySpeculatable],
        format: "$body attr-dict",
    }

    struct Done = "odd.done" { traits: [Pure, Terminator], format: "attr-dict", }

    struct Run = "odd.run" { properties: [speed: Optional<Speed>], format: "($speed^)? attr-dict", }
}

ixir::define_data! {
    struct Speed: Attribute = "odd.speed" { parameters: [r#move: bool], }
}

impl DataSyntax for Speed {
    const NAME_IN_BRACKETS: bool = true;

    fn parse(parser: &mut Parser<'_>) -> Result<(bool,), Diagnostic> {
        Ok((parser.one_of(&[("slow", false), ("fast", true)])?,))
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(if self.r#move(printer.context()) { "fast" } else { "slow" });
    }
}

fn odd() -> Context {
    let mut registry = ixir::dialects::registry();
    registry.add_data::<Speed>();
    ixir::add_ops!(registry: Keywords, Lazy, Done, Run);
    Context::new(registry)
}

#[test]
fn a_raw_identifier_declares_its_plain_name() {
    let text = "%true = arith.constant true\n%0 = odd.keywords %true as f32, i1 attributes {const}";
    let (mut ir, module) = parse(&odd(), text);
    module.verify(&ir).unwrap();
    check_reprint(&ir, module);
    let op: Keywords = find(&ir, module, "odd.keywords").cast(&ir).unwrap();
    let index = Type::index(&ir);
    op.set_type(&mut ir, index);
    assert_eq!(op.property(&ir, "type").and_then(|ty| ty.as_type(&ir)), Some(index));
    assert!(op.r#const(&ir) && op.r#ref(&ir).ty(&ir) == op.r#in(&ir).ty(&ir));
    assert_eq!(ir.data_description::<Attribute>("odd.speed").unwrap().parameters[0].0, "move");
}

#[test]
fn an_attribute_without_brackets_can_start_an_optional_group() {
    check_round_trip(&odd(), "odd.run #odd<speed fast>\nodd.run");
}

#[test]
fn a_region_that_may_trap_or_loop_is_not_speculatable() {
    let is_speculatable = |body| {
        let (ir, module) = parse(&odd(), &format!("odd.lazy {{ {body} }}"));
        find(&ir, module, "odd.lazy").is_speculatable(&ir)
    };
    assert!(is_speculatable("odd.done"));
    assert!(!is_speculatable(r#""u.trap"() : () -> ()  odd.done"#));
    assert!(!is_speculatable("cf.br ^again  ^again: cf.br ^again"));
}

#[test]
#[should_panic = "needs 'NoMemoryEffect' in place of 'Pure'"]
fn a_pure_op_cannot_be_conditionally_speculatable() {
    ixir::dialects::registry().attach_speculatability("arith.addi", |_, _| Speculatability::No);
}

#[test]
fn a_name_keeps_a_prefix_without_which_it_would_be_misread() {
    let mut registry = ixir::dialects::registry();
    for name in ["builtin.loc", "builtin.2d", "builtin."] {
        registry.add_op_description(OpDescription::new(name)).unwrap();
        registry.attach_format_to(name, "attr-dict").unwrap();
    }
    check_round_trip(&Context::new(registry), "builtin.2d\nbuiltin.loc\nbuiltin.");
}

#[test]
fn a_bad_default_or_an_unregistered_relative_is_a_verifier_error() {
    let count = PropertyDescription::new("count", AttributePredicate::of::<i64>());
    let mut registry = ixir::dialects::registry();
    for op in [
        OpDescription::new("d.counted").property(count.default(Attribute::unit)),
        OpDescription::new("d.child").parent("d.missing"),
    ] {
        let name = op.name.clone();
        registry.add_op_description(op).unwrap();
        registry.attach_format_to(&name, "attr-dict").unwrap();
    }
    let ctx = Context::new(registry);
    check_invalid(&ctx, "d.counted", "needs 'count' to be an 'i64'");
    check_invalid(&ctx, "d.child", "must be directly inside 'd.missing'");
}
