//! Comparisons and `arith.select`.

use super::FastMath;
use crate::context::{Context, Type};
use crate::definition::{BoolLike, FloatLike, IntegerLike};
use crate::diagnostic::Diagnostic;
use crate::ir::Ir;
use crate::rewrite::{Canonicalize, Fold};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;
use crate::{define_enum, define_op};

define_op! {
    /// Compares integers.
    pub struct CmpI = "arith.cmpi" {
        operands: [lhs: IntegerLike, rhs: IntegerLike],
        results: [result = bool_like(lhs)],
        properties: [predicate / set_predicate: IntPredicate],
        traits: [Pure, Elementwise, SameTypeOperands, LocalFold],
        format: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
        hooks: [Fold, Canonicalize],
    }

    /// Compares floats.
    pub struct CmpF = "arith.cmpf" {
        operands: [lhs: FloatLike, rhs: FloatLike],
        results: [result = bool_like(lhs)],
        properties: [
            predicate / set_predicate: FloatPredicate,
            fastmath / set_fastmath: FastMath = FastMath::NONE,
        ],
        traits: [Pure, Elementwise, SameTypeOperands, LocalFold],
        format: "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
        hooks: [Fold, Canonicalize],
    }

    /// Chooses one of two values: whole if the condition is an `i1`, and otherwise by element.
    pub struct Select = "arith.select" {
        operands: [condition: BoolLike, true_value, false_value = true_value],
        results: [result = true_value],
        traits: [Pure, Elementwise, LocalVerify, LocalFold],
        hooks: [Syntax, Verify, Fold, Canonicalize],
    }
}

define_enum! {
    /// The predicate of a [`CmpI`].
    #[doc(alias = "CmpIPredicate")]
    pub enum IntPredicate: i64 {
        /// Equal.
        Eq = 0 as "eq",
        /// Not equal.
        Ne = 1 as "ne",
        /// Signed and less.
        Slt = 2 as "slt",
        /// Signed, and less or equal.
        Sle = 3 as "sle",
        /// Signed and greater.
        Sgt = 4 as "sgt",
        /// Signed, and greater or equal.
        Sge = 5 as "sge",
        /// Unsigned and less.
        Ult = 6 as "ult",
        /// Unsigned, and less or equal.
        Ule = 7 as "ule",
        /// Unsigned and greater.
        Ugt = 8 as "ugt",
        /// Unsigned, and greater or equal.
        Uge = 9 as "uge",
    }
}

define_enum! {
    /// The predicate of a [`CmpF`]. Two floats are unordered if either is a NaN.
    #[doc(alias = "CmpFPredicate")]
    pub enum FloatPredicate: i64 {
        /// Never.
        False = 0 as "false",
        /// Equal.
        Oeq = 1 as "oeq",
        /// Greater.
        Ogt = 2 as "ogt",
        /// Greater or equal.
        Oge = 3 as "oge",
        /// Less.
        Olt = 4 as "olt",
        /// Less or equal.
        Ole = 5 as "ole",
        /// Less or greater.
        One = 6 as "one",
        /// Ordered.
        Ord = 7 as "ord",
        /// Unordered or equal.
        Ueq = 8 as "ueq",
        /// Unordered or greater.
        Ugt = 9 as "ugt",
        /// Unordered, greater or equal.
        Uge = 10 as "uge",
        /// Unordered or less.
        Ult = 11 as "ult",
        /// Unordered, less or equal.
        Ule = 12 as "ule",
        /// Unordered, less or greater.
        Une = 13 as "une",
        /// Unordered.
        Uno = 14 as "uno",
        /// Always.
        True = 15 as "true",
    }
}

impl IntPredicate {
    /// The predicate that holds exactly when this one does not.
    #[doc(alias = "invertPredicate")]
    #[must_use]
    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
        }
    }

    /// The predicate that gives the same result when the operands are swapped.
    #[must_use]
    pub fn swapped(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
        }
    }
}

impl Verify for Select {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let condition = self.condition(ir).ty(ir);
        if condition.is_signless_integer(ir)
            || Some(condition) == bool_like(ir, self.result(ir).ty(ir))
        {
            return Ok(());
        }
        Err(self.op_error(ir, "needs its condition to be 'i1', or to have the shape of its result"))
    }
}

impl Syntax for Select {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let condition = p.operand()?;
        p.expect(",")?;
        let true_value = p.operand()?;
        p.expect(",")?;
        let false_value = p.operand()?;
        p.attr_dict()?;
        p.expect(":")?;
        let first = p.ty()?;
        let (condition_type, ty) =
            if p.eat(",") { (first, p.ty()?) } else { (Type::integer(p.context(), 1), first) };
        p.add_operand(condition, condition_type);
        p.add_operand(true_value, ty);
        p.add_operand(false_value, ty);
        p.add_results(&[ty]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.values(self.operands(ir));
        p.attr_dict(&[]);
        p.text(" : ");
        let condition = Some(self.condition(ir).ty(ir)).filter(|ty| !ty.is_signless_integer(ir));
        p.types(condition.into_iter().chain([self.result(ir).ty(ir)]));
        Some(())
    }
}

/// `i1` in the shape of `ty`.
pub(in crate::dialects) fn bool_like(ctx: &Context, ty: Type) -> Option<Type> {
    let i1 = Type::integer(ctx, 1);
    if ty.scalar(ctx) == ty { Some(i1) } else { ty.with_element_type(ctx, i1).ok() }
}
