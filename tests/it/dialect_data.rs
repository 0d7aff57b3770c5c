//! Types and attributes that a dialect defines.

use ixir::context::{
    Attribute, AttributeKind, Context, DialectValue, Identifier, InvalidValue, Registry, Type,
};
use ixir::define_data;
use ixir::diagnostic::Diagnostic;
use ixir::text::{DataSyntax, FlagSyntax, Parser, Printer};

define_data! {
    struct Pointer: Type = "toy.ptr" {
        parameters: [pointee: Type, space: u32],
        verify: |_, _, space| match space {
            0..4 => Ok(()),
            _ => Err(InvalidValue::new("there are four spaces")),
        },
    }

    struct Record: Type = "toy.record" {
        parameters: [name: Option<Identifier>, fields: Vec<Type>, next: Pointer],
    }

    struct Poison: Attribute = "toy.poison" {}

    struct Literal: Attribute = "toy.ptr" {
        parameters: [value: Attribute],
        typed: ty,
    }

    struct Fast: Attribute = "toy.fast" { parameters: [flags: u32], }

    /// Embeds another attribute without its name, as an op's syntax would.
    struct Add: Attribute = "toy.add" { parameters: [fast: Option<Fast>], }
}

const FAST: FlagSyntax =
    FlagSyntax::new(",", &[("none", 0), ("all", 7), ("a", 1), ("b", 2), ("c", 4)]);

impl DataSyntax for Fast {
    fn parse(parser: &mut Parser<'_>) -> Result<(u32,), Diagnostic> {
        Ok((FAST.parse(parser)?,))
    }

    fn print(self, printer: &mut Printer<'_>) {
        FAST.print(printer, self.flags(printer.context()));
    }
}

impl DataSyntax for Add {
    fn parse(parser: &mut Parser<'_>) -> Result<(Option<Fast>,), Diagnostic> {
        Ok((parser.eat_keyword("fast").then(|| parser.data_body()).transpose()?,))
    }

    fn print(self, printer: &mut Printer<'_>) {
        if let Some(fast) = self.fast(printer.context()) {
            printer.text("fast ");
            printer.data_body(fast);
        }
    }
}

fn context() -> Context {
    let mut registry = Registry::new();
    registry.add_data::<Pointer>();
    registry.add_data::<Record>();
    registry.add_data::<Poison>();
    registry.add_data::<Literal>();
    registry.add_data_with_syntax::<Fast>();
    registry.add_data_with_syntax::<Add>();
    Context::new(registry)
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let ctx = context();
    match Attribute::parse(&ctx, text) {
        Ok(value) => {
            assert_eq!(value.display(&ctx).to_string(), expected);
            assert_eq!(Attribute::parse(&ctx, expected), Ok(value));
        }
        Err(error) => assert_eq!(error.message(), expected),
    }
}

#[test]
fn the_default_syntax_lists_the_parameters() {
    check("!toy.ptr< i8,3 >", "!toy.ptr<i8, 3>");
    check("!toy<ptr <i8, 3>>", "!toy.ptr<i8, 3>");
    check("tensor<2x!toy.ptr<i8, 0>>", "tensor<2x!toy.ptr<i8, 0>>");
    check(
        "[#toy.poison<>, #toy<poison>, #toy.poison : i1]",
        "[#toy.poison, #toy.poison, #toy.poison]",
    );
    check("#toy.ptr<@f> : i64", "#toy.ptr<@f> : i64");
}

#[test]
fn custom_syntax_reads_and_writes_the_inside_of_the_brackets() {
    check("#toy.fast<c, none, a>", "#toy.fast<a,c>");
    check("#toy.fast<a, b, c>", "#toy.fast<all>");
    check("#toy.fast<none>", "#toy.fast<none>");
    check("#toy.fast<d>", "expected one of none, all, a, b, c");
    check("#toy.fast", "expected one of none, all, a, b, c");
    check("#toy.add", "#toy.add");
    check("#toy.add fast<a>", "expected the end of the input");
}

#[test]
fn flags_are_covered_only_if_their_names_say_it_all() {
    assert!(FAST.covers(0) && FAST.covers(5) && !FAST.covers(8));
    let partial = FlagSyntax::new(",", &[("both", 3), ("a", 1)]);
    assert_eq!([0, 1, 2, 3].map(|flags| partial.covers(flags)), [false, true, false, true]);
}

#[test]
fn a_body_stands_without_its_name() {
    check("#toy.add<fast<b>>", "#toy.add<fast <b>>");
    check("#toy.add<fast #toy.fast<b>>", "#toy.add<fast <b>>");
    check("#toy.add<fast #toy.poison>", "expected '#toy.fast'");
}

#[test]
fn invalid_values_are_refused() {
    check("!toy.ptr<i8>", "invalid '!toy.ptr': it takes 2 parameters, not 1");
    check(
        "!toy.ptr<i8, -1>",
        "invalid '!toy.ptr': the parameter 'space' is of the wrong kind: it needs to be an 'i64' that fits 32 unsigned bits",
    );
    check("!toy.ptr<i8, 4>", "invalid '!toy.ptr': there are four spaces");
    check("#toy.ptr<1>", "invalid '#toy.ptr': it needs a type");
    check("!toy.poison", "'!toy.poison' is unknown to its dialect");

    let ctx = context();
    let value = DialectValue::new(&ctx, "toy.fast", vec![Attribute::unit(&ctx)]).unwrap();
    assert!(Attribute::new(&ctx, AttributeKind::Dialect { value, ty: None }).is_err());
}

#[test]
fn wrappers_give_back_their_parameters() {
    let ctx = &context();
    let (index, name) = (Type::index(ctx), Identifier::new(ctx, "node"));
    let pointer = Pointer::new(ctx, index, 2).unwrap();
    let record = Record::new(ctx, Some(name), vec![index, *pointer], pointer).unwrap();
    assert_eq!((pointer.pointee(ctx), pointer.space(ctx)), (index, 2));
    assert_eq!((record.name(ctx), record.next(ctx)), (Some(name), pointer));
    assert_eq!(record.fields(ctx), [index, *pointer]);
    assert_eq!(record.cast::<Record>(ctx), Some(record));
    assert_eq!((record.cast::<Pointer>(ctx), index.cast::<Pointer>(ctx)), (None, None));

    let literal = Literal::new(ctx, *Poison::new(ctx).unwrap(), index).unwrap();
    assert_eq!(literal.ty(ctx), Some(index));
    assert!(literal.value(ctx).cast::<Poison>(ctx).is_some());
    let add = Add::new(ctx, Fast::new(ctx, 1).ok()).unwrap();
    assert_eq!(add.display(ctx).to_string(), "#toy.add<fast <a>>");
}

#[test]
#[should_panic(expected = "'toy.poison' is not registered in this Context")]
fn an_unregistered_definition_cannot_be_built() {
    let _ = Poison::new(&Context::default());
}
