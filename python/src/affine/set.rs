//! `IntegerSet`, its constraints and its attribute.

use ixir::context::{self as core, AffineConstraint};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::{
    AffineExpr, Count, InContext, affine_class, build, exprs, list_class, substitute_inputs,
};
use crate::arguments::{OptionalContext, list};
use crate::classes::Attribute;
use crate::errors::value_error;
use crate::scope;
use crate::state::Context;
use crate::subclass::Object;

affine_class! {
    /// The points that meet a list of affine constraints.
    IntegerSet in IntegerSetAttr(integer_set);

    /// The set in which each of `exprs` is zero if its flag is true, and otherwise not negative.
    #[staticmethod]
    #[pyo3(signature = (num_dims, num_symbols, exprs, eq_flags, context=None))]
    fn get(
        num_dims: Count,
        num_symbols: Count,
        exprs: &Bound<'_, PyAny>,
        eq_flags: &Bound<'_, PyAny>,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let context = scope::context(exprs.py(), context)?;
        let (exprs, flags) = (self::exprs(&context, exprs)?, list::<bool>(eq_flags)?);
        if exprs.len() != flags.len() || exprs.is_empty() {
            return Err(value_error("there must be at least one expression, and a flag for each"));
        }
        let all = exprs.into_iter().zip(flags).map(|(expr, is_eq)| constraint(expr, is_eq));
        Ok(Self::new(&context, build(|| core::IntegerSet::new(num_dims.0, num_symbols.0, all))?))
    }

    /// The set whose one constraint is `1 == 0`.
    #[staticmethod]
    #[pyo3(signature = (num_dims, num_symbols, context=None))]
    fn get_empty(
        py: Python<'_>,
        num_dims: Count,
        num_symbols: Count,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let set = build(|| core::IntegerSet::new(num_dims.0, num_symbols.0, [NEVER]))?;
        Ok(Self::new(&scope::context(py, context)?, set))
    }

    /// The set with an expression for each dimension and each symbol, and with new numbers of them.
    fn get_replaced(
        &self,
        dim_exprs: &Bound<'_, PyAny>,
        symbol_exprs: &Bound<'_, PyAny>,
        num_result_dims: Count,
        num_result_symbols: Count,
    ) -> PyResult<Self> {
        let context = self.0.context.bind(dim_exprs.py());
        let (dims, symbols) = (exprs(context, dim_exprs)?, exprs(context, symbol_exprs)?);
        if dims.len() != self.n_dims() as usize || symbols.len() != self.n_symbols() as usize {
            return Err(value_error(
                "there must be an expression for each dimension and each symbol",
            ));
        }
        let replaced = |old: &AffineConstraint| {
            Ok(constraint(substitute_inputs(old.expr(), &dims, &symbols)?, is_eq(old)))
        };
        let set = build(|| {
            let all = self.0.value().constraints().iter().map(replaced);
            let all = all.collect::<Result<Vec<_>, core::AffineError>>()?;
            core::IntegerSet::new(num_result_dims.0, num_result_symbols.0, all)
        });
        Ok(Self::new(context, set?))
    }

    /// Whether its one constraint is `1 == 0`.
    #[getter]
    fn is_canonical_empty(&self) -> bool {
        self.0.value().constraints() == [NEVER]
    }

    /// The number of constraints of the form `expr == 0`.
    #[getter]
    fn n_equalities(&self) -> usize {
        self.0.value().constraints().iter().filter(|constraint| is_eq(constraint)).count()
    }

    /// The number of constraints of the form `expr >= 0`.
    #[getter]
    fn n_inequalities(&self) -> usize {
        self.0.value().constraints().len() - self.n_equalities()
    }

    /// The constraints.
    #[getter]
    fn constraints(slf: Py<Self>) -> IntegerSetConstraintList {
        IntegerSetConstraintList(slf)
    }
}

list_class! {
    /// The constraints of an integer set.
    IntegerSetConstraintList of IntegerSet.constraints(), IntegerSetConstraint::wrap
}

/// One condition of an integer set.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct IntegerSetConstraint(InContext<AffineConstraint>);

#[pymethods]
impl IntegerSetConstraint {
    /// The expression that is compared with zero.
    #[getter]
    fn expr(&self, py: Python<'_>) -> Object {
        AffineExpr::wrap(self.0.context.bind(py), self.0.value().expr().clone())
    }

    /// Whether it is `expr == 0`, and not `expr >= 0`.
    #[getter]
    fn is_eq(&self) -> bool {
        is_eq(self.0.value())
    }
}

impl IntegerSetConstraint {
    fn wrap(context: &Bound<'_, Context>, constraint: AffineConstraint) -> Object {
        Self(InContext::new(context, constraint)).into_py_any(context.py())
    }
}

const NEVER: AffineConstraint = AffineConstraint::Zero(core::AffineExpr::constant(1));

fn constraint(expr: core::AffineExpr, is_eq: bool) -> AffineConstraint {
    if is_eq { AffineConstraint::Zero(expr) } else { AffineConstraint::NonNegative(expr) }
}

fn is_eq(constraint: &AffineConstraint) -> bool {
    matches!(constraint, AffineConstraint::Zero(_))
}
