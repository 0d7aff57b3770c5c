//! The folds and patterns that `canonicalize` applies to the dialect.

use ixir::definition::AsAttribute;
use ixir::dialects::arith;
use ixir::prelude::*;
use ixir::rewrite::{Canonicalize, Fold, Folded, inline_only_path};

use crate::dialect::{Add, Cmp, Const, Decimal, Div, If, Mul, Predicate, Rem, Sub, scale};

/// Builds the constant that a fold has returned: units of a decimal, or a comparison's `i1`.
pub(crate) fn materialize(rw: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Op> {
    Some(match ty.cast::<Decimal>(rw) {
        Some(_) => *Const::build(rw, value.as_i64(rw)?, ty),
        None => *arith::Constant::build(rw, value),
    })
}

impl Fold for Const {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        constant(self.units(ir), ir)
    }
}

impl Fold for Add {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        match units(constants, ir) {
            (Some(lhs), Some(rhs)) => constant(lhs.wrapping_add(rhs), ir),
            (_, Some(0)) => Some(self.lhs(ir).into()),
            _ => None,
        }
    }
}

impl Fold for Sub {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        match units(constants, ir) {
            (Some(lhs), Some(rhs)) => constant(lhs.wrapping_sub(rhs), ir),
            _ if self.lhs(ir) == self.rhs(ir) => constant(0, ir),
            _ => None,
        }
    }
}

impl Fold for Mul {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        match units(constants, ir) {
            (Some(lhs), Some(rhs)) => constant(lhs.wrapping_mul(rhs), ir),
            (_, Some(1)) if scale(self.rhs(ir), ir) == 0 => Some(self.lhs(ir).into()),
            _ => None,
        }
    }
}

impl Fold for Div {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = units(constants, ir);
        constant(lhs?.checked_div(rhs?)?, ir)
    }
}

impl Fold for Rem {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = units(constants, ir);
        constant(lhs?.checked_rem(rhs?)?, ir)
    }
}

impl Fold for Cmp {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = units(constants, ir);
        let order = lhs?.cmp(&rhs?);
        let holds = match self.predicate(ir) {
            Predicate::Eq => order.is_eq(),
            Predicate::Ne => order.is_ne(),
            Predicate::Lt => order.is_lt(),
            Predicate::Le => order.is_le(),
            Predicate::Gt => order.is_gt(),
            Predicate::Ge => order.is_ge(),
        };
        Some(Attribute::bool(ir, holds).into())
    }
}

/// The units of those of two operands that are constant.
fn units(constants: &[Option<Attribute>], ctx: &Context) -> (Option<i64>, Option<i64>) {
    let operand = |number: usize| constants[number]?.as_i64(ctx);
    (operand(0), operand(1))
}

fn constant(units: i64, ctx: &Context) -> Option<Folded> {
    Some(units.into_attribute(ctx).into())
}

impl Canonicalize for Mul {
    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(gather_factors);
    }
}

/// `(x * 1.5) * 2.0` is `x * 3.00`. The driver has moved constants to the right already.
fn gather_factors(outer: Mul, rw: &mut Rewriter<'_>) -> Option<()> {
    let inner = outer.lhs(rw).defined_by::<Mul>(rw)?;
    let first = inner.rhs(rw).defined_by::<Const>(rw)?.result(rw);
    let second = outer.rhs(rw).defined_by::<Const>(rw)?.result(rw);
    let ty = Decimal::new(rw, scale(first, rw) + scale(second, rw)).ok()?;
    let factor = Mul::build(rw, first, second, *ty);
    let new = Mul::build(rw, inner.lhs(rw), factor.product(rw), outer.product(rw).ty(rw));
    rw.replace_op_with(*outer, new);
    Some(())
}

impl Canonicalize for If {
    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(inline_only_path::<If>);
    }
}
