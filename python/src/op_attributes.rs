//! An op's properties and attributes as the one map that MLIR's bindings show.

use ixir::context as core;
use ixir::ir::{Ir, Op};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString};

use crate::arguments::{identifier, position};
use crate::attributes::NamedAttribute;
use crate::classes::Attribute;
use crate::errors::value_error;
use crate::state::{Held, State};

/// An op's properties and attributes, by name or by their position in the order of names.
/// Iterating gives the names.
#[pyclass(frozen, mapping, module = "ixir.ir")]
pub(crate) struct OpAttributeMap(pub(crate) Held<Op>);

#[pymethods]
impl OpAttributeMap {
    /// The attribute of this name, or `default`.
    #[pyo3(signature = (key, default=None))]
    fn get(&self, py: Python<'_>, key: &str, default: Option<Py<PyAny>>) -> PyResult<Py<PyAny>> {
        match self.0.read(py, |op, ir| get(op, ir, key))? {
            Some(found) => Attribute::wrap(self.0.context.bind(py), found),
            None => default.into_py_any(py),
        }
    }

    /// The names.
    fn keys(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        Ok(self.entries(py)?.iter().map(NamedAttribute::name).collect())
    }

    /// The attributes.
    fn values(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.entries(py)?.iter().map(|entry| entry.attr(py)).collect()
    }

    /// Each name with its attribute.
    fn items(&self, py: Python<'_>) -> PyResult<Vec<(String, Py<PyAny>)>> {
        self.entries(py)?.iter().map(|entry| Ok((entry.name(), entry.attr(py)?))).collect()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.entries(py)?.len())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.keys(py)?)?.try_iter()
    }

    fn __contains__(&self, py: Python<'_>, name: &str) -> PyResult<bool> {
        self.0.read(py, |op, ir| get(op, ir, name).is_some())
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = key.py();
        let Ok(name) = key.cast::<PyString>() else {
            let mut entries = self.entries(py)?;
            return entries.swap_remove(position(key.extract()?, entries.len())?).into_py_any(py);
        };
        let name = name.to_str()?;
        let found = self.0.read(py, |op, ir| get(op, ir, name))?;
        Attribute::wrap(self.0.context.bind(py), found.ok_or_else(|| missing(name))?)
    }

    fn __setitem__(&self, py: Python<'_>, name: &str, attr: &Attribute) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let value = attr.0.get(state.context())?;
        set(&mut state, op, name, value)
    }

    fn __delitem__(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        let (mut state, op) = self.0.lock(py)?;
        let ir = state.edit();
        let removed = ir.remove_property(op, name).or_else(|| ir.remove_attribute(op, name));
        removed.map(drop).ok_or_else(|| missing(name))
    }
}

impl OpAttributeMap {
    fn entries(&self, py: Python<'_>) -> PyResult<Vec<NamedAttribute>> {
        let (state, op) = self.0.lock(py)?;
        let dictionaries = op.properties(&state).into_iter().chain([op.attributes(&state)]);
        let mut entries: Vec<_> =
            dictionaries.filter_map(|all| all.as_dictionary(&state)).flatten().collect();
        entries.sort_by_key(|entry| entry.name.as_bytes(&state));
        entries.dedup_by_key(|entry| entry.name);
        Ok(entries.into_iter().map(|&entry| NamedAttribute::new(state.context(), entry)).collect())
    }
}

pub(crate) fn get(op: Op, ir: &Ir, name: &str) -> Option<core::Attribute> {
    op.property(ir, name).or_else(|| op.attribute(ir, name))
}

/// Sets a property if the op has or declares one of this name, and otherwise an attribute.
pub(crate) fn set(state: &mut State, op: Op, key: &str, value: core::Attribute) -> PyResult<()> {
    let name = identifier(state, key)?;
    if op.name(state).has_property(state, name) || op.property(state, key).is_some() {
        state.edit().try_set_property(op, key, value).map_err(value_error)
    } else {
        state.edit().try_set_attribute(op, key, value).map_err(value_error)
    }
}

pub(crate) fn missing(name: &str) -> PyErr {
    PyKeyError::new_err(name.to_owned())
}
