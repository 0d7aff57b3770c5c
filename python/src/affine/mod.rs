//! Affine expressions, maps and integer sets.
//!
//! The library does not intern them, so an object owns its value. Comparing, hashing, printing and
//! freeing one recurse over its expressions, whose size the library limits.

mod expr;
mod kinds;
mod map;
mod set;

use std::hash::{Hash, Hasher};

use ixir::context::{self as core, AffineError, AffineExprKind};
use pyo3::prelude::*;

pub(crate) use expr::*;
pub(crate) use kinds::*;
pub(crate) use map::*;
pub(crate) use set::*;

use crate::arguments::items;
use crate::errors::value_error;
use crate::stack;
use crate::state::Context;

/// An affine value, with the context that it was made in.
struct InContext<T> {
    context: Py<Context>,
    /// Only `drop` takes it.
    value: Option<T>,
}

impl<T> InContext<T> {
    fn new(context: &Bound<'_, Context>, value: T) -> Self {
        Self { context: context.clone().unbind(), value: Some(value) }
    }

    fn value(&self) -> &T {
        self.value.as_ref().expect("the value is there until it is dropped")
    }

    /// The value, if it is of this context.
    fn get(&self, context: &Bound<'_, Context>) -> PyResult<&T> {
        Context::check_same(context, &self.context, "affine expression, map or set")?;
        Ok(self.value())
    }

    fn interner(&self) -> &core::Context {
        &self.context.get().interner
    }
}

impl<T: PartialEq> PartialEq for InContext<T> {
    fn eq(&self, other: &Self) -> bool {
        self.context.is(&other.context) && stack::with_room(|| self.value == other.value)
    }
}

impl<T: Hash> Hash for InContext<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        stack::with_room(|| self.value.hash(hasher));
    }
}

impl<T> Drop for InContext<T> {
    fn drop(&mut self) {
        stack::with_room(|| self.value = None);
    }
}

/// A number of dimensions or symbols. It is limited, since memory or text is taken for each.
#[derive(Clone, Copy)]
pub(crate) struct Count(pub(crate) u32);

const MAX_COUNT: u32 = 1 << 20;

impl FromPyObject<'_, '_> for Count {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let count =
            u32::try_from(object.extract::<i64>()?).ok().filter(|&count| count <= MAX_COUNT);
        let invalid = || {
            value_error(format_args!(
                "a number of dimensions or symbols must be from 0 to {MAX_COUNT}"
            ))
        };
        count.map(Self).ok_or_else(invalid)
    }
}

/// The class for maps or for sets, and `$attribute`, the class of the attributes that hold one.
macro_rules! affine_class {
    ($(#[$doc:meta])* $name:ident in $attribute:ident($argument:ident); $($methods:tt)*) => {
        $(#[$doc])*
        #[pyclass(frozen, eq, hash, module = "ixir.ir")]
        #[derive(PartialEq, Hash)]
        pub(crate) struct $name(pub(super) super::InContext<core::$name>);

        impl $name {
            pub(crate) fn new(context: &Bound<'_, Context>, value: core::$name) -> Self {
                Self(super::InContext::new(context, value))
            }
        }

        #[pymethods]
        impl $name {
            $($methods)*

            /// The context that it belongs to.
            #[getter]
            fn context(&self) -> &Py<Context> {
                &self.0.context
            }

            /// The number of dimensions.
            #[getter]
            fn n_dims(&self) -> u32 {
                self.0.value().num_dims()
            }

            /// The number of symbols.
            #[getter]
            fn n_symbols(&self) -> u32 {
                self.0.value().num_symbols()
            }

            /// The number of dimensions and symbols together.
            #[getter]
            fn n_inputs(&self) -> u64 {
                u64::from(self.n_dims()) + u64::from(self.n_symbols())
            }

            /// Writes it to `sys.stderr`.
            fn dump(&self, py: Python<'_>) -> PyResult<()> {
                crate::output::dump(py, self.__str__().as_bytes())
            }

            fn __str__(&self) -> String {
                crate::stack::with_room(|| self.0.value().display(self.0.interner()).to_string())
            }

            fn __repr__(&self) -> String {
                format!("{}({})", stringify!($name), self.__str__())
            }
        }

        crate::subclass::kind! {
            /// An affine map or integer set as an attribute.
            $attribute: Attribute;

            /// The attribute for a map or set.
            #[staticmethod]
            pub(crate) fn get(py: Python<'_>, $argument: &$name) -> Object {
                let kind = core::AttributeKind::$name($argument.0.value().clone());
                Attribute::make($argument.0.context.bind(py), kind)
            }

            /// The map or set.
            #[getter]
            fn value(slf: &Bound<'_, Self>) -> PyResult<$name> {
                let attribute = slf.as_super().get();
                let core::AttributeKind::$name(value) = attribute.kind() else {
                    return Err(crate::subclass::wrong_kind());
                };
                Ok($name::new(attribute.0.context.bind(slf.py()), value.clone()))
            }
        }
    };
}

/// A class for the results of a map or the constraints of a set, which reads them in place.
macro_rules! list_class {
    ($(#[$doc:meta])* $name:ident of $owner:ident.$items:ident(), $wrap:expr) => {
        $(#[$doc])*
        #[pyclass(frozen, sequence, module = "ixir.ir")]
        pub(crate) struct $name(Py<$owner>);

        #[pymethods]
        impl $name {
            fn __len__(&self) -> usize {
                self.0.get().0.value().$items().len()
            }

            fn __getitem__(&self, index: &Bound<'_, PyAny>) -> Object {
                let owner = &self.0.get().0;
                let (context, all) = (owner.context.bind(index.py()), owner.value().$items());
                crate::arguments::subscript(index, all.len(), |at| $wrap(context, all[at].clone()))
            }

            fn __iter__<'py>(
                &self,
                py: Python<'py>,
            ) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
                self.__getitem__(&pyo3::types::PySlice::full(py))?.bind(py).try_iter()
            }

            fn __add__<'py>(
                slf: &Bound<'py, Self>,
                more: &Bound<'py, PyAny>,
            ) -> PyResult<Vec<Bound<'py, PyAny>>> {
                slf.try_iter()?.chain(more.try_iter()?).collect()
            }
        }
    };
}

use {affine_class, list_class};

/// Builds a value with enough stack, or raises `ValueError`.
fn build<T>(build: impl FnOnce() -> Result<T, AffineError>) -> PyResult<T> {
    stack::with_room(build).map_err(value_error)
}

/// The expressions of an iterable argument, which must be of this context.
fn exprs(context: &Bound<'_, Context>, all: &Bound<'_, PyAny>) -> PyResult<Vec<core::AffineExpr>> {
    items::<AffineExpr>(Some(all))?.iter().map(|expr| expr.get().0.get(context).cloned()).collect()
}

/// `expr` with a replacement for each outermost part for which `replace` gives one.
fn substitute(
    expr: &core::AffineExpr,
    replace: &mut impl FnMut(&core::AffineExpr) -> Option<core::AffineExpr>,
) -> Result<core::AffineExpr, AffineError> {
    match (replace(expr), expr.kind()) {
        (Some(replacement), _) => Ok(replacement),
        (None, AffineExprKind::Binary(op, lhs, rhs)) => {
            core::AffineExpr::binary(op, &substitute(lhs, replace)?, &substitute(rhs, replace)?)
        }
        (None, _) => Ok(expr.clone()),
    }
}

/// `expr` with the dimensions and symbols that have an entry in these lists replaced by it.
fn substitute_inputs(
    expr: &core::AffineExpr,
    dims: &[core::AffineExpr],
    symbols: &[core::AffineExpr],
) -> Result<core::AffineExpr, AffineError> {
    substitute(expr, &mut |part| match part.kind() {
        AffineExprKind::Dim(position) => dims.get(position as usize).cloned(),
        AffineExprKind::Symbol(position) => symbols.get(position as usize).cloned(),
        _ => None,
    })
}
