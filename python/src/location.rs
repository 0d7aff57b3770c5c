//! The methods of `Location`.

use ixir::context::{self as core, AttributeKind, FilePosition, LocationKind};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arguments::{OptionalContext, identifier, items};
use crate::classes::{Attribute, Location};
use crate::errors::value_error;
use crate::interning::context_of;
use crate::state::{Context, Interned};
use crate::subclass::Object;
use crate::{scope, stack};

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
    fn unknown(py: Python<'_>, context: OptionalContext<'_>) -> PyResult<Self> {
        Self::new(&scope::context(py, context)?, LocationKind::Unknown)
    }

    /// A place in a file, or with `end_line` and `end_col` a range. As in MLIR, the context may
    /// follow `col`, and the start of a range may be given as `start_line` and `start_col`.
    #[staticmethod]
    #[pyo3(signature = (
        filename, line=None, col=None, end_line=None, end_col=None, context=None,
        *, start_line=None, start_col=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "MLIR's two overloads")]
    fn file<'py>(
        filename: &Bound<'py, PyString>,
        line: Option<u32>,
        col: Option<u32>,
        end_line: Option<Bound<'py, PyAny>>,
        end_col: Option<u32>,
        mut context: OptionalContext<'py>,
        start_line: Option<u32>,
        start_col: Option<u32>,
    ) -> PyResult<Self> {
        let (Some(line), Some(column)) = (line.xor(start_line), col.xor(start_col)) else {
            return Err(PyTypeError::new_err("one line and one column are needed"));
        };
        let start = FilePosition { file: filename.to_str()?.as_bytes(), line, column };
        let kind = match (end_line, end_col) {
            (Some(end_line), Some(end_column)) => {
                LocationKind::FileRange { start, end_line: end_line.extract()?, end_column }
            }
            (None, Some(_)) => return Err(PyTypeError::new_err("`end_col` needs `end_line`")),
            (None, None) => LocationKind::File(start),
            (Some(fourth), None) => {
                context = Some(fourth.cast_into()?);
                LocationKind::File(start)
            }
        };
        Self::new(&scope::context(filename.py(), context)?, kind)
    }

    /// A name for `childLoc`, or for the unknown location.
    #[staticmethod]
    #[pyo3(signature = (name, childLoc=None, context=None))]
    #[expect(non_snake_case, reason = "MLIR's keyword")]
    fn name(
        py: Python<'_>,
        name: &str,
        childLoc: Option<&Self>,
        context: OptionalContext<'_>,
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
        frames: &Bound<'_, PyAny>,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let context = scope::context(py, context)?;
        let frames = items::<Self>(Some(frames))?;
        let (last, inner) =
            frames.split_last().ok_or_else(|| value_error("there are no frames"))?;
        let mut location = Self(Interned::new(&context, last.get().0.get(&context)?));
        for frame in inner.iter().rev().map(Bound::get).chain([callee]) {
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
        locations: &Bound<'_, PyAny>,
        metadata: Option<&Attribute>,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let context = scope::context(py, context)?;
        let locations = items::<Self>(Some(locations))?;
        let parts = locations.iter().map(|part| part.get().0.get(&context));
        let locations = &parts.collect::<PyResult<Vec<_>>>()?;
        let metadata = Attribute::optional(&context, metadata)?;
        Self::new(&context, LocationKind::Fused { locations, metadata })
    }

    /// The location that a location attribute holds.
    #[staticmethod]
    #[pyo3(signature = (attribute, context=None))]
    fn from_attr(
        py: Python<'_>,
        attribute: &Attribute,
        context: OptionalContext<'_>,
    ) -> PyResult<Self> {
        let context = context_of(py, &attribute.0.context, context)?;
        Ok(Self(Interned::new(&context, attribute.contents(core::Attribute::as_location)?)))
    }

    /// This location as an attribute.
    #[getter]
    fn attr(&self, py: Python<'_>) -> Object {
        Attribute::make(self.0.context.bind(py), AttributeKind::Location(self.0.value))
    }

    /// Whether it is a place or range in a file.
    fn is_a_file(&self) -> bool {
        matches!(self.kind(), LocationKind::File(_) | LocationKind::FileRange { .. })
    }

    /// Whether it is a name for another location.
    fn is_a_name(&self) -> bool {
        matches!(self.kind(), LocationKind::Name { .. })
    }

    /// Whether it is a call site.
    fn is_a_callsite(&self) -> bool {
        matches!(self.kind(), LocationKind::CallSite { .. })
    }

    /// Whether it is fused from others.
    fn is_a_fused(&self) -> bool {
        matches!(self.kind(), LocationKind::Fused { .. })
    }

    /// The file of a file location. This and the other parts raise `ValueError` for another kind.
    #[getter]
    fn filename(&self) -> PyResult<&str> {
        str::from_utf8(self.range()?.0.file).map_err(value_error)
    }

    /// The first line of a file location.
    #[getter]
    fn start_line(&self) -> PyResult<u32> {
        Ok(self.range()?.0.line)
    }

    /// The first column of a file location.
    #[getter]
    fn start_col(&self) -> PyResult<u32> {
        Ok(self.range()?.0.column)
    }

    /// The last line of a file location.
    #[getter]
    fn end_line(&self) -> PyResult<u32> {
        Ok(self.range()?.1.line)
    }

    /// The column at which a file location ends.
    #[getter]
    fn end_col(&self) -> PyResult<u32> {
        Ok(self.range()?.1.column)
    }

    /// The name of a name location.
    #[getter]
    fn name_str(&self) -> PyResult<&str> {
        let LocationKind::Name { name, .. } = self.kind() else { return Err(is_not("a name")) };
        str::from_utf8(name.as_bytes(self.0.interner())).map_err(value_error)
    }

    /// What a name location names.
    #[getter]
    fn child_loc(&self, py: Python<'_>) -> PyResult<Self> {
        let LocationKind::Name { child, .. } = self.kind() else { return Err(is_not("a name")) };
        Ok(self.part(py, child))
    }

    /// A call site's location in the function that was called.
    #[getter]
    fn callee(&self, py: Python<'_>) -> PyResult<Self> {
        let LocationKind::CallSite { callee, .. } = self.kind() else {
            return Err(is_not("a call site"));
        };
        Ok(self.part(py, callee))
    }

    /// A call site's location of the call.
    #[getter]
    fn caller(&self, py: Python<'_>) -> PyResult<Self> {
        let LocationKind::CallSite { caller, .. } = self.kind() else {
            return Err(is_not("a call site"));
        };
        Ok(self.part(py, caller))
    }

    /// The parts of a fused location.
    #[getter]
    fn locations(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let LocationKind::Fused { locations, .. } = self.kind() else {
            return Err(is_not("fused"));
        };
        Ok(locations.iter().map(|&part| self.part(py, part)).collect())
    }

    /// Why the parts of a fused location were fused, or `None`.
    #[getter]
    fn metadata(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let LocationKind::Fused { metadata, .. } = self.kind() else { return Err(is_not("fused")) };
        metadata.map(|metadata| Attribute::wrap(self.0.context.bind(py), metadata)).transpose()
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    fn __repr__(&self) -> String {
        stack::with_room(|| self.0.value.display(self.0.interner()).to_string())
    }

    /// Sends an error at this location to the context's diagnostic handlers. It raises nothing.
    fn emit_error(&self, py: Python<'_>, message: &str) -> PyResult<()> {
        let error = ixir::diagnostic::Diagnostic::error(self.0.value, message);
        crate::handlers::emit(self.0.context.bind(py), &error)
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

    fn kind(&self) -> LocationKind<'_> {
        self.0.value.kind(self.0.interner())
    }

    fn part(&self, py: Python<'_>, part: core::Location) -> Self {
        Self(Interned::new(self.0.context.bind(py), part))
    }

    /// The start and the end of a file location.
    fn range(&self) -> PyResult<(FilePosition<'_>, FilePosition<'_>)> {
        match self.kind() {
            LocationKind::File(at) => Ok((at, at)),
            LocationKind::FileRange { start, end_line, end_column } => {
                Ok((start, FilePosition { line: end_line, column: end_column, ..start }))
            }
            _ => Err(is_not("in a file")),
        }
    }
}

fn is_not(kind: &str) -> PyErr {
    value_error(format_args!("the location is not {kind}"))
}
