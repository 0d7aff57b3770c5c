//! Each hook, and what happens without it.

use ixir::context::{Attribute, Context, NamedAttribute, Type};
use ixir::definition::{AsAttribute, DefaultAttributes, OpenDialect};
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Region};
use ixir::text::{
    DefaultDialect, DialectSyntax, NameValues, Names, OpParser, OpPrinter, Parsed, RegionStyle,
    Syntax,
};
use ixir::verify::Verify;
use ixir::{define_data, define_op};

use super::{check_built, registry};
use crate::program::{check_invalid, check_round_trip, check_unreadable, find, generic, parse};

define_data! {
    struct Cell: Type = "hook.cell" { parameters: [tag: Attribute], }
}

define_op! {
    struct Fill = "hook.fill" { properties: [cell: Cell, value: Attribute], regions: [body], hooks: [Syntax], }

    struct Scope = "hook.scope" {
        regions: [body],
        traits: [NoTerminator, SingleBlock, IsolatedFromAbove],
        hooks: [Syntax, DefaultDialect, NameValues, Verify],
    }

    struct Pair = "hook.pair" {
        results: [low = Type::index(), high = Type::index()],
        format: "attr-dict",
        hooks: [NameValues, DefaultAttributes],
    }

    struct Dotted = "hook.two.words" { format: "attr-dict", }

    struct Plain = "hook.plain" { results: [value = Type::index()], }

    struct Bare = "open.bare" {}

    struct Own = "open.own" { format: "`own` attr-dict", }
}

impl Syntax for Scope {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let argument = p.argument()?;
        p.region(vec![argument], |p| {
            p.attr_dict()?;
            p.done()
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let (ir, body) = (p.ir(), self.body(p.ir()));
        p.text(" ");
        let block = body.entry_block(ir).filter(|block| block.num_arguments(ir) == 1)?;
        p.argument(block.argument(ir, 0), None);
        p.text(" ");
        p.region(body, RegionStyle::new().hide_arguments());
        p.attr_dict(&[]);
        Some(())
    }
}

impl Syntax for Fill {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        p.region(Vec::new(), |p| {
            let (ctx, cell) = (p.context(), p.data_body::<Cell>()?);
            let value = p.attribute_of_type(Type::index(ctx))?;
            p.add_property("cell", cell.into_attribute(ctx));
            p.add_property("value", value);
            p.done()
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        p.text(" ");
        p.region(self.body(p.ir()), RegionStyle::new());
        p.text(" ");
        p.data_body(self.cell(p.ir()));
        p.text(" ");
        p.attribute_without_type(self.value(p.ir()));
        Some(())
    }
}

impl DefaultDialect for Scope {
    const DIALECT: &'static str = "hook";
}

impl NameValues for Scope {
    fn name_arguments(self, ir: &Ir, region: Region, names: &mut Names) {
        let arguments = region.blocks(ir).flat_map(|block| block.arguments(ir));
        arguments.for_each(|argument| names.set(argument, "it"));
    }
}

impl Scope {
    fn refuse_if(self, ir: &Ir, attribute: &str) -> Result<(), Diagnostic> {
        let refuse = |_| Err(self.op_error(ir, format_args!("is refused {attribute}")));
        self.attribute(ir, attribute).map_or(Ok(()), refuse)
    }
}

impl Verify for Scope {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.refuse_if(ir, "early")
    }

    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.refuse_if(ir, "late")
    }
}

impl NameValues for Pair {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.low(ir), "low");
        names.set(self.high(ir), "high");
    }
}

impl DefaultAttributes for Pair {
    fn default_attributes(ctx: &Context) -> Vec<NamedAttribute> {
        vec![NamedAttribute::new(ctx, "fast", Attribute::bool(ctx, true))]
    }
}

fn context() -> Context {
    let mut registry = registry();
    registry.add_data::<Cell>();
    registry.add_op::<Fill>();
    registry.add_op::<Scope>();
    registry.add_op::<Pair>();
    registry.add_op::<Dotted>();
    registry.add_op::<Plain>();
    registry.add_op::<Bare>();
    registry.add_op::<Own>();
    let syntax = DialectSyntax {
        parse: |p| {
            p.expect_keyword("shared")?;
            if p.eat_keyword("twice") {
                p.add_property("twice", Attribute::unit(p.context()));
            }
            p.done()
        },
        print: |op, p| {
            let is_plain = op.attributes(p.ir()) == Attribute::empty_dictionary(p.ir());
            let is_twice = op.property(p.ir(), "twice").is_some();
            is_plain.then(|| p.text(if is_twice { " shared twice" } else { " shared" }))
        },
    };
    registry.attach_to_dialect("open", syntax);
    registry.attach_to_dialect("open", OpenDialect);
    Context::new(registry)
}

#[test]
fn syntax_is_the_ops_then_the_dialects_then_generic() {
    let text = r#"open.own own
        open.bare shared
        open.unlisted shared
        open.unlisted shared twice
        "open.bare"() {note} : () -> ()
        %0 = "hook.plain"() : () -> index
        "hook.scope"() ({
        ^bb0:
        }) : () -> ()"#;
    check_round_trip(&context(), text);
    check_unreadable(&context(), "hook.plain", "custom");
    check_unreadable(&context(), "\"hook.unlisted\"() : () -> ()", "has no op");
}

#[test]
fn values_after_a_region_are_printed_in_order_without_what_the_syntax_implies() {
    let text = r#"hook.fill {
        } <1> 7
        hook.fill {
          "u.end"() {a = distinct[0]<>} : () -> ()
        } <distinct[1]<>> distinct[2]<>"#;
    check_round_trip(&context(), text);
}

#[test]
fn values_are_named_and_the_default_dialect_is_left_out() {
    let text = "hook.scope %it: i1 {
          %low, %high = pair {fast = true}
          %low_0, %high_1 = pair {fast = false}
          %0 = toy.add %low, %high_1 : index
          hook.two.words
          toy.try {
            %low_2, %high_3 = hook.pair {fast = true}
          }
        }";
    check_round_trip(&context(), text);
    let (ir, module) = parse(&context(), text);
    assert!(generic(&ir, module).contains("%0:2 = \"hook.pair\"()"));
    check_unreadable(&context(), "pair", "may need the prefix");
}

#[test]
fn default_attributes_come_from_builder_and_parser() {
    check_built(&context(), |b, _| {
        assert_eq!(Pair::build(b).attribute(b, "fast"), Some(Attribute::bool(b, true)));
        assert_eq!(Plain::build(b).attributes(b), Attribute::empty_dictionary(b));
    });
    for text in ["hook.pair", "\"hook.pair\"() {other} : () -> (index, index)"] {
        let (ir, module) = parse(&context(), text);
        assert_eq!(
            find(&ir, module, "hook.pair").attribute(&ir, "fast"),
            Some(Attribute::bool(&ir, true))
        );
    }
}

#[test]
fn checks_run_from_the_declaration_through_nested_ops_to_the_regions() {
    let check = |text, expected| check_invalid(&context(), text, expected);
    check("\"hook.scope\"() {early} : () -> ()", "needs 1 region");
    check("hook.scope %x: i1 { toy.end } {early, late}", "'hook.scope' op is refused early");
    check("hook.scope %x: i1 { toy.end } {late}", "must be directly inside 'toy.try'");
    check("hook.scope %x: i1 {} {late}", "'hook.scope' op is refused late");
}
