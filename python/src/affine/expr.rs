//! `AffineExpr`, and building one from others.

use ixir::context::{self as core, AffineExprKind, AffineOp};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::kinds::{AffineConstantExpr, AffineDimExpr, AffineSymbolExpr, binary_instance};
use super::{AffineMap, InContext, build, substitute, substitute_inputs};
use crate::arguments::OptionalContext;
use crate::errors::value_error;
use crate::state::Context;
use crate::subclass::{Object, instance};
use crate::{output, scope, stack};

/// An integer expression over numbered dimensions and symbols. It is simplified as it is built, so
/// a sum may turn out to be of another class.
///
/// Building one that is not affine, or that has over 1,024 operations, raises `ValueError`.
#[pyclass(frozen, subclass, eq, hash, module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct AffineExpr(pub(super) InContext<core::AffineExpr>);

/// One side of an operation.
pub(super) enum Operand<'py> {
    Expr(Bound<'py, AffineExpr>),
    Constant(i64),
}

#[pymethods]
impl AffineExpr {
    /// The dimension at `position`.
    #[staticmethod]
    #[pyo3(signature = (position, context=None))]
    pub(super) fn get_dim(py: Python<'_>, position: u32, context: OptionalContext<'_>) -> Object {
        Self::wrap(&scope::context(py, context)?, core::AffineExpr::dim(position))
    }

    /// The symbol at `position`.
    #[staticmethod]
    #[pyo3(signature = (position, context=None))]
    pub(super) fn get_symbol(
        py: Python<'_>,
        position: u32,
        context: OptionalContext<'_>,
    ) -> Object {
        Self::wrap(&scope::context(py, context)?, core::AffineExpr::symbol(position))
    }

    /// The integer `value`.
    #[staticmethod]
    #[pyo3(signature = (value, context=None))]
    pub(super) fn get_constant(py: Python<'_>, value: i64, context: OptionalContext<'_>) -> Object {
        Self::wrap(&scope::context(py, context)?, core::AffineExpr::constant(value))
    }

    /// `lhs + rhs`. One side may be an `int`.
    #[staticmethod]
    fn get_add(lhs: Operand<'_>, rhs: Operand<'_>) -> Object {
        binary(&lhs, &rhs, operation(AffineOp::Add))
    }

    /// `lhs * rhs`. One side may be an `int`.
    #[staticmethod]
    fn get_mul(lhs: Operand<'_>, rhs: Operand<'_>) -> Object {
        binary(&lhs, &rhs, operation(AffineOp::Mul))
    }

    /// `lhs mod rhs`. One side may be an `int`.
    #[staticmethod]
    fn get_mod(lhs: Operand<'_>, rhs: Operand<'_>) -> Object {
        binary(&lhs, &rhs, operation(AffineOp::Mod))
    }

    /// `lhs floordiv rhs`. One side may be an `int`.
    #[staticmethod]
    fn get_floor_div(lhs: Operand<'_>, rhs: Operand<'_>) -> Object {
        binary(&lhs, &rhs, operation(AffineOp::FloorDiv))
    }

    /// `lhs ceildiv rhs`. One side may be an `int`.
    #[staticmethod]
    fn get_ceil_div(lhs: Operand<'_>, rhs: Operand<'_>) -> Object {
        binary(&lhs, &rhs, operation(AffineOp::CeilDiv))
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    /// This expression with the map's results for its dimensions.
    fn compose(&self, py: Python<'_>, map: &AffineMap) -> Object {
        let context = self.0.context.bind(py);
        let results = map.0.get(context)?.results();
        Self::wrap(context, build(|| substitute_inputs(self.0.value(), results, &[]))?)
    }

    /// This expression with `shift` added to the positions of the dimensions from `offset` up to
    /// `num_dims`.
    #[pyo3(signature = (num_dims, shift, offset=0))]
    fn shift_dims(&self, py: Python<'_>, num_dims: u32, shift: u32, offset: u32) -> Object {
        self.shift(py, core::AffineExpr::dim, offset..num_dims, shift)
    }

    /// This expression with `shift` added to the positions of the symbols from `offset` up to
    /// `num_symbols`.
    #[pyo3(signature = (num_symbols, shift, offset=0))]
    fn shift_symbols(&self, py: Python<'_>, num_symbols: u32, shift: u32, offset: u32) -> Object {
        self.shift(py, core::AffineExpr::symbol, offset..num_symbols, shift)
    }

    /// Writes it to `sys.stderr`.
    fn dump(&self, py: Python<'_>) -> PyResult<()> {
        output::dump(py, self.__str__().as_bytes())
    }

    fn __add__(slf: Bound<'_, Self>, rhs: Operand<'_>) -> Object {
        binary(&Operand::Expr(slf), &rhs, operation(AffineOp::Add))
    }

    fn __radd__(slf: Bound<'_, Self>, lhs: Operand<'_>) -> Object {
        binary(&lhs, &Operand::Expr(slf), operation(AffineOp::Add))
    }

    fn __sub__(slf: Bound<'_, Self>, rhs: Operand<'_>) -> Object {
        binary(&Operand::Expr(slf), &rhs, difference)
    }

    fn __rsub__(slf: Bound<'_, Self>, lhs: Operand<'_>) -> Object {
        binary(&lhs, &Operand::Expr(slf), difference)
    }

    fn __mul__(slf: Bound<'_, Self>, rhs: Operand<'_>) -> Object {
        binary(&Operand::Expr(slf), &rhs, operation(AffineOp::Mul))
    }

    fn __rmul__(slf: Bound<'_, Self>, lhs: Operand<'_>) -> Object {
        binary(&lhs, &Operand::Expr(slf), operation(AffineOp::Mul))
    }

    fn __mod__(slf: Bound<'_, Self>, rhs: Operand<'_>) -> Object {
        binary(&Operand::Expr(slf), &rhs, operation(AffineOp::Mod))
    }

    fn __rmod__(slf: Bound<'_, Self>, lhs: Operand<'_>) -> Object {
        binary(&lhs, &Operand::Expr(slf), operation(AffineOp::Mod))
    }

    fn __str__(&self) -> String {
        stack::with_room(|| self.0.value().display(self.0.interner()).to_string())
    }

    fn __repr__(&self) -> String {
        format!("AffineExpr({})", self.__str__())
    }
}

impl AffineExpr {
    /// The object for `expr`, of the most specific class.
    pub(super) fn wrap(context: &Bound<'_, Context>, expr: core::AffineExpr) -> Object {
        let (py, base) = (context.py(), Self(InContext::new(context, expr)));
        match base.0.value().kind() {
            AffineExprKind::Dim(_) => instance!(py, base, AffineDimExpr),
            AffineExprKind::Symbol(_) => instance!(py, base, AffineSymbolExpr),
            AffineExprKind::Constant(_) => instance!(py, base, AffineConstantExpr),
            AffineExprKind::Binary(op, ..) => binary_instance(py, base, op),
        }
    }

    /// Moves the inputs that `input` makes of `positions`.
    fn shift(
        &self,
        py: Python<'_>,
        input: fn(u32) -> core::AffineExpr,
        positions: std::ops::Range<u32>,
        shift: u32,
    ) -> Object {
        positions.end.checked_add(shift).ok_or_else(|| value_error("the shift is too large"))?;
        let mut moved = |part: &core::AffineExpr| {
            let at = position(part).filter(|&at| positions.contains(&at) && *part == input(at))?;
            Some(input(at + shift))
        };
        Self::wrap(self.0.context.bind(py), build(|| substitute(self.0.value(), &mut moved))?)
    }
}

impl<'py> FromPyObject<'_, 'py> for Operand<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast::<AffineExpr>() {
            Ok(expr) => Ok(Self::Expr(expr.to_owned())),
            Err(_) => object.extract().map(Self::Constant),
        }
    }
}

type Built = Result<core::AffineExpr, core::AffineError>;

pub(super) fn binary<'py>(
    lhs: &Operand<'py>,
    rhs: &Operand<'py>,
    combine: impl FnOnce(&core::AffineExpr, &core::AffineExpr) -> Built,
) -> Object {
    let ((Operand::Expr(either), _) | (_, Operand::Expr(either))) = (lhs, rhs) else {
        return Err(PyTypeError::new_err("one side must be an AffineExpr"));
    };
    let context = either.get().0.context.bind(either.py());
    let value = |side: &Operand<'_>| match side {
        Operand::Expr(expr) => expr.get().0.get(context).cloned(),
        Operand::Constant(value) => Ok(core::AffineExpr::constant(*value)),
    };
    let (lhs, rhs) = (value(lhs)?, value(rhs)?);
    AffineExpr::wrap(context, build(|| combine(&lhs, &rhs))?)
}

pub(super) fn operation(
    op: AffineOp,
) -> impl FnOnce(&core::AffineExpr, &core::AffineExpr) -> Built {
    move |lhs, rhs| core::AffineExpr::binary(op, lhs, rhs)
}

fn difference(lhs: &core::AffineExpr, rhs: &core::AffineExpr) -> Built {
    let negated = core::AffineExpr::binary(AffineOp::Mul, rhs, &core::AffineExpr::constant(-1))?;
    core::AffineExpr::binary(AffineOp::Add, lhs, &negated)
}

/// The position of a dimension or symbol.
pub(super) fn position(expr: &core::AffineExpr) -> Option<u32> {
    match expr.kind() {
        AffineExprKind::Dim(position) | AffineExprKind::Symbol(position) => Some(position),
        _ => None,
    }
}
