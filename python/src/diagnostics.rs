//! Diagnostics as Python objects and as text.

use ixir::context::{self as core, BlobGuard};
use ixir::diagnostic::{self, Severity};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::classes::Location;
use crate::stack;
use crate::state::{Context, Interned};

/// The severity of a diagnostic.
#[pyclass(frozen, eq, hash, from_py_object, rename_all = "UPPERCASE", module = "ixir.ir")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum DiagnosticSeverity {
    Error,
    Warning,
    Note,
    Remark,
}

#[pymethods]
impl DiagnosticSeverity {
    /// The name, such as `ERROR`.
    #[getter]
    fn name(&self) -> &'static str {
        ["ERROR", "WARNING", "NOTE", "REMARK"][self.value()]
    }

    /// The number that MLIR gives it.
    #[getter]
    fn value(&self) -> usize {
        *self as usize
    }

    /// Pickles it as a global name.
    fn __reduce__(&self) -> String {
        format!("DiagnosticSeverity.{}", self.name())
    }
}

/// A message about a place in the IR or its text. It can be pickled: the copy's location is then
/// in a context of its own.
#[pyclass(frozen, subclass, module = "ixir.ir")]
pub(crate) struct DiagnosticInfo {
    context: Py<Context>,
    message: Message,
    notes: Vec<Message>,
}

/// A diagnostic without its notes.
#[derive(Clone)]
struct Message {
    severity: DiagnosticSeverity,
    location: core::Location,
    text: String,
    /// The location may refer to resources, and outlive the op that it came from.
    _blobs: BlobGuard,
}

/// A severity, the text of a location, and a message.
type PickledMessage = (DiagnosticSeverity, String, String);

/// A diagnostic's own message, and its notes.
type Pickled = (PickledMessage, Vec<PickledMessage>);

#[pymethods]
impl DiagnosticInfo {
    #[new]
    #[pyo3(signature = (diagnostic, /))]
    fn copy(py: Python<'_>, diagnostic: &Self) -> Self {
        let Self { context, message, notes } = diagnostic;
        Self { context: context.clone_ref(py), message: message.clone(), notes: notes.clone() }
    }

    /// The severity.
    #[getter]
    fn severity(&self) -> DiagnosticSeverity {
        self.message.severity
    }

    /// The location that it refers to.
    #[getter]
    fn location(&self, py: Python<'_>) -> Location {
        Location(Interned::new(self.context.bind(py), self.message.location))
    }

    /// The text, without location or notes.
    #[getter]
    fn message(&self) -> &str {
        &self.message.text
    }

    /// The notes that are attached to it.
    #[getter]
    fn notes(&self, py: Python<'_>) -> Vec<Self> {
        let info = |message| Self { context: self.context.clone_ref(py), message, notes: vec![] };
        self.notes.iter().cloned().map(info).collect()
    }

    fn __str__(&self) -> &str {
        self.message()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let interner = &self.context.get().interner;
        let pickle = |message: &Message| {
            let location = stack::with_room(|| message.location.display(interner).to_string());
            (message.severity, location, message.text.clone())
        };
        let arguments = (pickle(&self.message), self.notes.iter().map(pickle).collect());
        Ok((py.get_type::<Self>().getattr("_unpickle")?, arguments))
    }

    /// A location whose text does not stand alone, as with a resource in it, becomes unknown.
    #[classmethod]
    fn _unpickle(
        class: &Bound<'_, PyType>,
        message: PickledMessage,
        notes: Vec<PickledMessage>,
    ) -> PyResult<Self> {
        let interner = core::Context::default();
        let unpickle = |(severity, location, text): PickledMessage| {
            let parsed = stack::with_room(|| core::Attribute::parse(&interner, location));
            let location = parsed.ok().and_then(|attribute| attribute.as_location(&interner));
            let location = location.unwrap_or_else(|| core::Location::unknown(&interner));
            Message { severity, location, text, _blobs: BlobGuard::default() }
        };
        let (message, notes) = (unpickle(message), notes.into_iter().map(unpickle).collect());
        let context = Py::new(class.py(), Context::with_interner(interner))?;
        Ok(Self { context, message, notes })
    }
}

impl DiagnosticInfo {
    pub(crate) fn new(context: &Bound<'_, Context>, diagnostic: &diagnostic::Diagnostic) -> Self {
        let interner = &context.get().interner;
        let notes = diagnostic.notes().iter().map(|note| Message::new(interner, note)).collect();
        let message = Message::new(interner, diagnostic);
        Self { context: context.clone().unbind(), message, notes }
    }
}

impl Message {
    fn new(interner: &core::Context, diagnostic: &diagnostic::Diagnostic) -> Self {
        let severity = match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Note,
            Severity::Remark => DiagnosticSeverity::Remark,
        };
        let location = diagnostic.location();
        let blobs = stack::with_room(|| location.keep_blobs(interner));
        Self { severity, location, text: reword(diagnostic.message()), _blobs: blobs }
    }
}

/// What a diagnostic handler receives. It stays valid after the handler has returned.
#[pyclass(frozen, extends = DiagnosticInfo, module = "ixir.ir")]
pub(crate) struct Diagnostic;

#[pymethods]
impl Diagnostic {
    /// The notes that are attached to it.
    #[getter]
    fn notes<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let py = slf.py();
        let notes = slf.as_super().get().notes(py).into_iter().map(|note| Self::wrap(py, note));
        PyTuple::new(py, notes.collect::<PyResult<Vec<_>>>()?)
    }
}

impl Diagnostic {
    pub(crate) fn new<'py>(
        context: &Bound<'py, Context>,
        diagnostic: &diagnostic::Diagnostic,
    ) -> PyResult<Bound<'py, Self>> {
        Self::wrap(context.py(), DiagnosticInfo::new(context, diagnostic))
    }

    fn wrap(py: Python<'_>, info: DiagnosticInfo) -> PyResult<Bound<'_, Self>> {
        Bound::new(py, PyClassInitializer::from(info).add_subclass(Self))
    }
}

/// The diagnostic as text, with its position and notes.
pub(crate) fn render(context: &Context, diagnostic: &diagnostic::Diagnostic) -> String {
    stack::with_room(|| reword(&diagnostic.clone().located(&context.interner).to_string()))
}

/// Replaces the command-line flag that the parser suggests by its Python equivalent.
fn reword(message: &str) -> String {
    message.replace("--allow-unregistered-dialect", "Context.allow_unregistered_dialects")
}
