//! Affine maps and integer sets.

use std::fmt;

use super::Printer;
use crate::context::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineOp, Context, IntegerSet,
};

macro_rules! display_methods {
    ($($value:ident => $print:ident),+) => {$(
        impl $value {
            /// Its text, as it stands inside an attribute. Linear in the text.
            pub fn display(&self, ctx: &Context) -> impl fmt::Display {
                fmt::from_fn(move |f| {
                    let mut printer = Printer::new(ctx);
                    printer.$print(self);
                    f.pad(&String::from_utf8_lossy(&printer.out))
                })
            }
        }
    )+};
}
display_methods!(AffineExpr => affine_expr, AffineMap => affine_map, IntegerSet => integer_set);

impl Printer<'_> {
    /// `(d0)[s0] -> (d0 + s0)`: what stands inside `affine_map<>`.
    pub fn affine_map(&mut self, map: &AffineMap) {
        self.affine_names(map.num_dims(), map.num_symbols());
        self.text(" -> (");
        self.comma_list(map.results(), Self::affine_expr);
        self.text(")");
    }

    /// `(d0)[s0] : (d0 - s0 >= 0)`: what stands inside `affine_set<>`.
    pub fn integer_set(&mut self, set: &IntegerSet) {
        self.affine_names(set.num_dims(), set.num_symbols());
        self.text(" : (");
        self.comma_list(set.constraints(), |p, constraint| {
            p.affine_expr(constraint.expr());
            p.text(match constraint {
                AffineConstraint::Zero(_) => " == 0",
                AffineConstraint::NonNegative(_) => " >= 0",
            });
        });
        self.text(")");
    }

    fn affine_names(&mut self, dims: u32, symbols: u32) {
        self.text("(");
        self.comma_list(0..dims, |p, position| p.short_number("d", position));
        self.text(")");
        if symbols > 0 {
            self.text("[");
            self.comma_list(0..symbols, |p, position| p.short_number("s", position));
            self.text("]");
        }
    }

    fn affine_expr(&mut self, expr: &AffineExpr) {
        match expr.kind() {
            AffineExprKind::Dim(position) => self.short_number("d", position),
            AffineExprKind::Symbol(position) => self.short_number("s", position),
            // MLIR reads a constant without its sign, and then this one does not fit.
            AffineExprKind::Constant(i64::MIN) => self.text("(-9223372036854775807 - 1)"),
            AffineExprKind::Constant(value) => self.integer(value),
            AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
                self.affine_expr(lhs);
                self.affine_addend(rhs);
            }
            AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) if rhs.as_constant() == Some(-1) => {
                self.text("-");
                self.affine_operand(lhs);
            }
            AffineExprKind::Binary(op, lhs, rhs) => {
                self.affine_operand(lhs);
                self.text(" ");
                self.text(op.spelling());
                self.text(" ");
                self.affine_operand(rhs);
            }
        }
    }

    /// The operator and right side of a sum, which is a subtraction if that side has a negative
    /// coefficient.
    fn affine_addend(&mut self, term: &AffineExpr) {
        match (term.with_constant(AffineOp::Mul), term.as_constant()) {
            (Some((negated, -1)), _) if negated.sides(AffineOp::Add).is_none() => {
                self.text(" - ");
                self.affine_expr(negated);
            }
            (Some((factor, coefficient @ ..0)), _) if coefficient != i64::MIN => {
                self.text(" - ");
                self.affine_operand(factor);
                if coefficient != -1 {
                    self.numbered(" * ", -coefficient);
                }
            }
            (_, Some(value @ ..0)) if value != i64::MIN => self.numbered(" - ", -value),
            _ => {
                self.text(" + ");
                self.affine_expr(term);
            }
        }
    }

    /// An expression, in parentheses if it is an operation.
    fn affine_operand(&mut self, expr: &AffineExpr) {
        if !matches!(expr.kind(), AffineExprKind::Binary(..)) {
            return self.affine_expr(expr);
        }
        self.text("(");
        self.affine_expr(expr);
        self.text(")");
    }

    #[inline]
    fn numbered(&mut self, prefix: &str, number: i64) {
        self.text(prefix);
        self.decimal(number);
    }
}
