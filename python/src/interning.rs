//! What the constructors of types, attributes and locations share: their contexts and their errors.

use std::fmt::Display;

use ixir::context as core;
use ixir::diagnostic::Diagnostic;
use ixir::text::ParseOptions;
use pyo3::prelude::*;

use crate::arguments::OptionalContext;
use crate::classes::Location;
use crate::failure::mlir_error;
use crate::state::Context;
use crate::{scope, stack};

/// The context of a value that is made of a part in `own`, which a `given` one must be.
pub(crate) fn context_of<'py>(
    py: Python<'py>,
    own: &Py<Context>,
    given: OptionalContext<'py>,
) -> PyResult<Bound<'py, Context>> {
    let context = given.unwrap_or_else(|| own.bind(py).clone());
    Context::check_same(&context, own, "type, attribute or expression")?;
    Ok(context)
}

/// Parses a type or attribute. As in MLIR, an error's location has the text for its file name.
pub(crate) fn parse<T>(
    context: &Bound<'_, Context>,
    text: &[u8],
    failure: &str,
    parse: impl Fn(&core::Context, &[u8], ParseOptions<'_>) -> Result<T, Diagnostic>,
) -> PyResult<T> {
    let (interner, options) = (&context.get().interner, || context.get().parse_options());
    // A file name is interned, so only text that fails is given one.
    let named = |_| parse(interner, text, options().file_name(text));
    let parsed = stack::with_room(|| parse(interner, text, options()).or_else(named));
    parsed.map_err(|error| mlir_error(context, failure, error))
}

/// The `MLIRError` of a checked constructor, at `loc` or else at the current location.
pub(crate) fn invalid(
    context: &Bound<'_, Context>,
    loc: Option<&Location>,
    failure: &str,
    reason: impl Display,
) -> PyErr {
    let current = scope::location(context.py(), None).ok();
    let loc = loc.or(current.as_ref().map(Bound::get)).and_then(|loc| loc.0.get(context).ok());
    let location = loc.unwrap_or(core::Location::unknown(&context.get().interner));
    mlir_error(context, failure, Diagnostic::error(location, reason))
}
