//! Comparisons, selection and freezing.

use super::constraints::{Bools, Comparable, Compatible, Floats};
use super::syntax::{cases_of, colon_type, operand_pair, print_colon_type, set};
use crate::define_op;
use crate::diagnostic::Diagnostic;
use crate::dialects::arith::bool_like;
use crate::dialects::llvm::{FCmpPredicate, FastMath, ICmpPredicate};
use crate::ir::Op;
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};

define_op! {
    /// Compares integers or pointers.
    pub struct ICmp = "llvm.icmp" {
        operands: [lhs: Comparable, rhs: Comparable],
        results: [result: Bools = bool_like(lhs)],
        properties: [predicate / set_predicate: ICmpPredicate],
        traits: [Pure, SameTypeOperands, LocalFold, LocalSyntax],
    }

    /// Compares floats.
    pub struct FCmp = "llvm.fcmp" {
        operands: [lhs: Floats, rhs: Floats],
        results: [result: Bools = bool_like(lhs)],
        properties: [
            predicate / set_predicate: FCmpPredicate,
            fastmath as "fastmathFlags" / set_fastmath: FastMath = FastMath::NONE,
        ],
        traits: [Pure, SameTypeOperands, LocalSyntax],
    }

    /// One of two values. A vector of conditions chooses each element by itself.
    pub struct Select = "llvm.select" {
        operands: [condition: Bools, true_value: Compatible, false_value: Compatible = true_value],
        results: [result: Compatible = true_value],
        properties: [fastmath as "fastmathFlags" / set_fastmath: FastMath = FastMath::NONE],
        traits: [Pure],
        format: "$condition `,` $true_value `,` $false_value attr-dict `:` type($condition) `,` type($result)",
    }

    /// Its operand, with an arbitrary fixed value in place of poison or undefined bits.
    pub struct Freeze = "llvm.freeze" {
        operands: [input: Compatible],
        results: [result],
        traits: [Pure, SameOperandsAndResultType],
        format: "$input attr-dict `:` type($input)",
    }
}

macro_rules! comparison_syntax {
    ($($op:ident by $predicate:ident),*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
                parse_comparison(p, cases_of::<$predicate>())
            }

            fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
                print_comparison(*self, self.predicate(p.ir()).keyword(), p);
                Some(())
            }
        }
    )*};
}
comparison_syntax!(ICmp by ICmpPredicate, FCmp by FCmpPredicate);

const PREDICATE: &str = "predicate";

fn parse_comparison(
    p: &mut OpParser<'_>,
    predicates: &[(&str, i64)],
) -> Result<Parsed, Diagnostic> {
    if !p.at("\"") {
        return Err(p.expected("a predicate in quotes"));
    }
    let predicate = p.one_of(predicates)?;
    set(p, PREDICATE, predicate)?;
    let operands = operand_pair(p)?;
    p.attr_dict()?;
    let ty = colon_type(p)?;
    let result =
        bool_like(p.context(), ty).ok_or_else(|| p.op_error("cannot compare this type"))?;
    p.add_operands_of_type(&operands, ty);
    p.add_results(&[result]);
    p.done()
}

fn print_comparison(op: Op, predicate: &str, p: &mut OpPrinter<'_>) {
    p.text(" ");
    p.string(predicate.as_bytes());
    p.text(" ");
    p.values(op.operands(p.ir()));
    p.attr_dict(&[PREDICATE]);
    print_colon_type(p, op.operand(p.ir(), 0));
}
