//! The ops that tell a debugger where variables and labels are.

use super::constraints::Compatible;
use super::syntax::{colon_type, set};
use crate::context::{Attribute, Context, InvalidValue};
use crate::define_op;
use crate::definition::AsAttribute;
use crate::diagnostic::Diagnostic;
use crate::dialects::cf::segments::print_operands;
use crate::dialects::llvm::{
    DIExpression, DIExpressionElem, DILabel, DILocalVariable, PointerType,
};
use crate::ir::Op;
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};

define_op! {
    /// A variable of the source lives at `address` for its whole life.
    pub struct DbgDeclare = "llvm.intr.dbg.declare" {
        operands: [address: PointerType],
        properties: [
            variable as "varInfo" / set_variable: DILocalVariable,
            expression as "locationExpr" / set_expression: LocationSteps = LocationSteps::default(),
        ],
        traits: [LocalSyntax],
    }

    /// A variable of the source has `value` from here on.
    pub struct DbgValue = "llvm.intr.dbg.value" {
        operands: [value: Compatible],
        properties: [
            variable as "varInfo" / set_variable: DILocalVariable,
            expression as "locationExpr" / set_expression: LocationSteps = LocationSteps::default(),
        ],
        traits: [LocalSyntax],
    }

    /// A label of the source is here.
    pub struct DbgLabel = "llvm.intr.dbg.label" {
        properties: [label / set_label: DILabel],
        format: "$label attr-dict",
    }
}

/// The steps that lead from the operand of a debug record to its variable. There are usually none.
/// As an [attribute](AsAttribute), they are a [`DIExpression`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LocationSteps(pub Vec<DIExpressionElem>);

impl AsAttribute for LocationSteps {
    const SUMMARY: &'static str = DIExpression::SUMMARY;

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        Some(Self(attribute.cast::<DIExpression>(ctx)?.operations(ctx)))
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        DIExpression::new(ctx, self.0).map(|expression| *expression)
    }
}

macro_rules! record_syntax {
    ($($op:ident),*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
                parse_record(p)
            }

            fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
                print_record(*self, self.variable(p.ir()), self.expression(p.ir()), p);
                Some(())
            }
        }
    )*};
}
record_syntax!(DbgDeclare, DbgValue);

const VARIABLE: &str = "varInfo";
const EXPRESSION: &str = "locationExpr";

fn parse_record(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
    let variable = p.data_body::<DILocalVariable>()?;
    set(p, VARIABLE, variable)?;
    if !p.at("=") {
        let expression = p.data_body::<DIExpression>()?;
        set(p, EXPRESSION, expression)?;
    }
    p.expect("=")?;
    let (operand, ty) = (p.operand()?, colon_type(p)?);
    p.add_operand(operand, ty);
    p.attr_dict()?;
    p.done()
}

fn print_record(op: Op, variable: DILocalVariable, steps: LocationSteps, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    p.attribute(*variable);
    if !steps.0.is_empty() {
        p.text(" ");
        p.attribute(steps.into_attribute(ir));
    }
    p.text(" = ");
    print_operands(op.operands(ir), p);
    p.attr_dict(&[VARIABLE, EXPRESSION]);
}
