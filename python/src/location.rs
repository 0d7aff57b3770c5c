//! The methods of `Location`.

use ixir::context::{self as core, FilePosition, LocationKind};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::identifier;
use crate::classes::{Attribute, Location};
use crate::errors::value_error;
use crate::scope;
use crate::state::{Context, Interned};

#[pymethods]
impl Location {
    /// The location of the innermost `with` block, or `None`.
    #[classattr]
    fn current() -> scope::Current {
        scope::Current::Location
    }

    /// The unknown location.
    #[staticmethod]
    #[pyo3(signature = (context=None))]
    fn unknown(py: Python<'_>, context: Option<Bound<'_, Context>>) -> PyResult<Self> {
        Self::new(&scope::context(py, context)?, LocationKind::Unknown)
    }

    /// A place in a file.
    #[staticmethod]
    #[pyo3(signature = (filename, line, col, context=None))]
    fn file(
        py: Python<'_>,
        filename: &str,
        line: u32,
        col: u32,
        context: Option<Bound<'_, Context>>,
    ) -> PyResult<Self> {
        let position = FilePosition { file: filename.as_bytes(), line, column: col };
        Self::new(&scope::context(py, context)?, LocationKind::File(position))
    }

    /// A name for `childLoc`, or for the unknown location.
    #[staticmethod]
    #[pyo3(signature = (name, childLoc=None, context=None))]
    #[expect(non_snake_case, reason = "MLIR's keyword")]
    fn name(
        py: Python<'_>,
        name: &str,
        childLoc: Option<&Self>,
        context: Option<Bound<'_, Context>>,
    ) -> PyResult<Self> {
        let context = scope::context(py, context)?;
        let interner = &context.get().interner;
        let name = identifier(interner, name)?;
        let child = childLoc
            .map_or(Ok(core::Location::unknown(interner)), |child| child.0.get(&context))?;
        Self::new(&context, LocationKind::Name { name, child })
    }

    /// `callee`, as called from `frames`, the innermost of which comes first.
    #[staticmethod]
    #[pyo3(signature = (callee, frames, context=None))]
    fn callsite(
        py: Python<'_>,
        callee: &Self,
        frames: Vec<PyRef<'_, Self>>,
        context: Option<Bound<'_, Context>>,
    ) -> PyResult<Self> {
        let context = scope::context(py, context)?;
        let (last, inner) =
            frames.split_last().ok_or_else(|| value_error("there are no frames"))?;
        let mut location = Self(Interned::new(&context, last.0.get(&context)?));
        for frame in inner.iter().rev().map(|frame| &**frame).chain([callee]) {
            let (callee, caller) = (frame.0.get(&context)?, location.0.value);
            location = Self::new(&context, LocationKind::CallSite { callee, caller })?;
        }
        Ok(location)
    }

    /// Several locations as one.
    #[staticmethod]
    #[pyo3(signature = (locations, metadata=None, context=None))]
    fn fused(
        py: Python<'_>,
        locations: Vec<PyRef<'_, Self>>,
        metadata: Option<&Attribute>,
        context: Option<Bound<'_, Context>>,
    ) -> PyResult<Self> {
        let context = scope::context(py, context)?;
        let parts = locations.iter().map(|part| part.0.get(&context));
        let locations = &parts.collect::<PyResult<Vec<_>>>()?;
        let metadata = metadata.map(|metadata| metadata.0.get(&context)).transpose()?;
        Self::new(&context, LocationKind::Fused { locations, metadata })
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    fn __repr__(&self) -> String {
        self.0.value.display(self.0.interner()).to_string()
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        let context = slf.get().0.context.bind(slf.py());
        scope::enter(context, scope::Entered::Location(slf.clone().unbind()));
        slf
    }

    #[pyo3(signature = (*_args))]
    fn __exit__(slf: &Bound<'_, Self>, _args: &Bound<'_, PyTuple>) -> PyResult<()> {
        scope::exit(slf)
    }
}

impl Location {
    fn new(context: &Bound<'_, Context>, kind: LocationKind<'_>) -> PyResult<Self> {
        let location = core::Location::new(&context.get().interner, kind).map_err(value_error)?;
        Ok(Self(Interned::new(context, location)))
    }
}
