//! What a dialect's author or user forgets or misspells does not go unnoticed.

use ixir::context::{Attribute, Context, OpName, Opaque, Piece, Type, TypeKind};
use ixir::definition::{I32, OpenDialect};
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, NewOp};
use ixir::pass::{Canonicalizer, PassManager};
use ixir::rewrite::{Fold, Folded};
use ixir::text::{DataSyntax, NameValues, Names, Parser, Printer};
use ixir::verify::Verify;

use crate::program::{check_error, check_round_trip, core, find, parse};

ixir::define_op! {
    struct Seven = "lax.seven" {
        results: [value: I32],
        traits: [Pure],
        format: "attr-dict `:` type($value)",
    }
}

ixir::define_data! {
    struct Width: Type = "lax.width" { parameters: [bits: i64], }
}

impl Verify for Seven {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        self.attribute(ir, "bad").map_or(Ok(()), |_| Err(self.op_error(ir, "is bad")))
    }
}

impl NameValues for Seven {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.value(ir), "seven");
    }
}

impl Fold for Seven {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(Attribute::from_i64(ir, self.value(ir).ty(ir), 7).into())
    }
}

impl DataSyntax for Width {
    fn parse(parser: &mut Parser<'_>) -> Result<(i64,), Diagnostic> {
        parser.expect_keyword("bits")?;
        Ok((parser.integer()?,))
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text("bits ");
        printer.integer(self.bits(printer.context()));
    }
}

fn lax() -> Context {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Seven>();
    registry.add_data::<Width>();
    registry.attach_to_dialect("open", OpenDialect);
    Context::new(registry)
}

#[test]
fn hooks_that_are_not_listed_are_called() {
    check_round_trip(&lax(), "%seven = lax.seven {t = !lax.width<bits 3>} : i32");
    let (ir, module) = parse(&lax(), "lax.seven {bad} : i32");
    check_error(&ir, module, "is bad");
}

#[test]
fn a_fold_that_cannot_be_materialized_is_reported() {
    let (mut ir, module) = parse(&lax(), "%0 = lax.seven : i32\n\"u.use\"(%0) : (i32) -> ()");
    let collector = ir.handlers_mut().collect();
    let mut passes = PassManager::new("builtin.module");
    passes.add(Canonicalizer::new());
    passes.run(&mut ir, module).unwrap();
    let warning = &collector.take()[0];
    assert!(warning.message().contains("folds to '7 : i32', but stays"), "{warning}");
    assert_eq!(warning.location(), find(&ir, module, "lax.seven").loc(&ir));
}

#[test]
fn the_verifier_refuses_the_op_names_that_the_parser_refuses() {
    let mut ir = Ir::new(&lax());
    for (name, problem) in [
        ("arith.adi", Some("'arith.adi' op is unknown to the dialect 'arith'")),
        ("arith", None),
        ("", Some("must not be empty")),
        ("u.a\0", Some("zero byte")),
        ("open.anything", None),
        ("u.anything", None),
    ] {
        let op = ir.create_op(NewOp::new(OpName::new(&ir, name)));
        let options = ixir::text::ParseOptions::new().allow_unregistered_dialects();
        let is_read = ir.parse_with(op.display(&ir).to_string(), options).is_ok();
        assert_eq!(is_read, problem.is_none(), "{name}");
        match (op.verify(&ir), problem) {
            (Err(error), Some(problem)) => assert!(error.message().contains(problem), "{error}"),
            (outcome, _) => assert_eq!(outcome.is_ok(), is_read, "{name}"),
        }
    }
}

#[test]
fn a_registered_dialect_has_no_opaque_types_or_attributes() {
    let (ctx, opaque) = (&core(), Opaque::new("arith", [Piece::Text(b"nope".into())]));
    assert!(Type::new(ctx, TypeKind::Opaque(opaque.clone())).is_err());
    let kind = ixir::context::AttributeKind::Opaque { opaque, ty: None };
    assert!(Attribute::new(ctx, kind).is_err());
}
