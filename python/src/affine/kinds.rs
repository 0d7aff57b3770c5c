//! The subclasses of `AffineExpr`.

use ixir::context::{AffineExprKind, AffineOp};
use pyo3::prelude::*;

use super::expr::{AffineExpr, Operand, binary, operation, position};
use crate::arguments::OptionalContext;
use crate::subclass::{Object, instance, subclass, wrong_kind};

subclass! {
    /// A dimension, such as `d0`.
    AffineDimExpr: AffineExpr;

    /// The dimension at `position`.
    #[staticmethod]
    #[pyo3(signature = (position, context=None))]
    fn get(py: Python<'_>, position: u32, context: OptionalContext<'_>) -> Object {
        AffineExpr::get_dim(py, position, context)
    }

    /// Which dimension it is.
    #[getter]
    fn position(slf: &Bound<'_, Self>) -> PyResult<u32> {
        position(slf.as_super().get().0.value()).ok_or_else(wrong_kind)
    }
}

subclass! {
    /// A symbol, such as `s0`.
    AffineSymbolExpr: AffineExpr;

    /// The symbol at `position`.
    #[staticmethod]
    #[pyo3(signature = (position, context=None))]
    fn get(py: Python<'_>, position: u32, context: OptionalContext<'_>) -> Object {
        AffineExpr::get_symbol(py, position, context)
    }

    /// Which symbol it is.
    #[getter]
    fn position(slf: &Bound<'_, Self>) -> PyResult<u32> {
        position(slf.as_super().get().0.value()).ok_or_else(wrong_kind)
    }
}

subclass! {
    /// An integer in an affine expression.
    AffineConstantExpr: AffineExpr;

    /// The integer `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    fn get(py: Python<'_>, value: i64, context: OptionalContext<'_>) -> Object {
        AffineExpr::get_constant(py, value, context)
    }

    /// The integer.
    #[getter]
    fn value(slf: &Bound<'_, Self>) -> PyResult<i64> {
        slf.as_super().get().0.value().as_constant().ok_or_else(wrong_kind)
    }
}

subclass! {
    /// An operation on two affine expressions.
    AffineBinaryExpr: AffineExpr, subclass;

    /// The left side.
    #[getter]
    fn lhs(slf: &Bound<'_, Self>) -> Object {
        Self::side(slf, 0)
    }

    /// The right side.
    #[getter]
    fn rhs(slf: &Bound<'_, Self>) -> Object {
        Self::side(slf, 1)
    }
}

impl AffineBinaryExpr {
    fn side(slf: &Bound<'_, Self>, side: usize) -> Object {
        let expr = &slf.as_super().get().0;
        let AffineExprKind::Binary(_, lhs, rhs) = expr.value().kind() else {
            return Err(wrong_kind());
        };
        AffineExpr::wrap(expr.context.bind(slf.py()), [lhs, rhs][side].clone())
    }
}

macro_rules! operations {
    ($($name:ident = $op:ident, $doc:literal;)*) => {
        $(subclass! {
            #[doc = $doc]
            $name: AffineBinaryExpr;

            /// The operation on `lhs` and `rhs`, simplified.
            #[staticmethod]
            fn get(lhs: Operand<'_>, rhs: Operand<'_>) -> Object {
                binary(&lhs, &rhs, operation(AffineOp::$op))
            }
        })*

        pub(super) fn binary_instance(py: Python<'_>, base: AffineExpr, op: AffineOp) -> Object {
            match op {
                $(AffineOp::$op => instance!(py, base, AffineBinaryExpr, $name),)*
            }
        }
    };
}

operations! {
    AffineAddExpr = Add, "`lhs + rhs`.";
    AffineMulExpr = Mul, "`lhs * rhs`.";
    AffineModExpr = Mod, "`lhs mod rhs`.";
    AffineFloorDivExpr = FloorDiv, "`lhs floordiv rhs`.";
    AffineCeilDivExpr = CeilDiv, "`lhs ceildiv rhs`.";
}
