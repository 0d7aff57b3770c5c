//! The objects that stand for dialects. A context has all of its dialects from the start, so these
//! only describe it.

use pyo3::exceptions::{PyAttributeError, PyIndexError};
use pyo3::prelude::*;

use crate::state::Context;

/// Identifies a dialect of a context.
#[pyclass(frozen, eq, hash, module = "ixir.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct DialectDescriptor {
    /// The prefix of its ops' names.
    #[pyo3(get)]
    namespace: String,
}

#[pymethods]
impl DialectDescriptor {
    fn __repr__(&self) -> String {
        format!("<DialectDescriptor {}>", self.namespace)
    }
}

impl DialectDescriptor {
    /// Fails with the message for a dialect that the context lacks.
    pub(crate) fn find(context: &Context, name: &str) -> Result<Self, String> {
        match context.interner.has_dialect(name) {
            true => Ok(Self { namespace: name.to_owned() }),
            false => Err(format!("the context has no dialect '{}'", name.escape_debug())),
        }
    }
}

/// A dialect of a context. The classes for its ops are in `ixir.dialects`.
#[pyclass(frozen, subclass, module = "ixir.ir")]
pub(crate) struct Dialect {
    /// The descriptor that it was made from.
    #[pyo3(get)]
    descriptor: Py<DialectDescriptor>,
}

#[pymethods]
impl Dialect {
    #[new]
    fn new(descriptor: Py<DialectDescriptor>) -> Self {
        Self { descriptor }
    }

    fn __repr__(&self) -> String {
        format!("<Dialect {}>", self.descriptor.get().namespace)
    }
}

/// The dialects of a context, as items and as attributes.
#[pyclass(frozen, mapping, module = "ixir.ir")]
pub(crate) struct Dialects(pub(crate) Py<Context>);

#[pymethods]
impl Dialects {
    fn __getitem__(&self, py: Python<'_>, name: &str) -> PyResult<Dialect> {
        self.get(py, name, PyIndexError::new_err)
    }

    fn __getattr__(&self, py: Python<'_>, name: &str) -> PyResult<Dialect> {
        self.get(py, name, PyAttributeError::new_err)
    }

    fn __contains__(&self, name: &str) -> bool {
        self.0.get().interner.has_dialect(name)
    }
}

impl Dialects {
    fn get(&self, py: Python<'_>, name: &str, missing: fn(String) -> PyErr) -> PyResult<Dialect> {
        let descriptor = DialectDescriptor::find(self.0.get(), name).map_err(missing)?;
        Ok(Dialect::new(Py::new(py, descriptor)?))
    }
}

/// A set of dialects, by name. A new one is empty.
#[pyclass(frozen, module = "ixir.ir")]
#[derive(Default)]
pub(crate) struct DialectRegistry {
    /// The names, sorted. `Context(dialects=...)` takes such a list.
    #[pyo3(get)]
    pub(crate) dialect_names: Vec<String>,
}

#[pymethods]
impl DialectRegistry {
    #[new]
    fn new() -> Self {
        Self::default()
    }
}

/// The dialects that a context has by default.
#[pyfunction]
pub(crate) fn get_dialect_registry() -> DialectRegistry {
    let dialect_names = ixir::dialects::all().dialects().into_iter().map(str::to_owned).collect();
    DialectRegistry { dialect_names }
}
