//! The registry of a new context, and its descriptions of ops as Python data.

use ixir::context::Registry;
use ixir::definition::{Arity, GroupDescription};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arguments::items;
use crate::errors::value_error;
use crate::stack;

/// The built-in dialects, and those of the modules in `loaded`, from `ixir.dialects.load`.
pub(crate) fn with_loaded(loaded: Option<&Bound<'_, PyAny>>) -> PyResult<Registry> {
    let mut files = Vec::new();
    for module in items::<PyAny>(loaded)? {
        files.extend(module.getattr("_tablegen_json")?.extract::<Vec<PyBackedBytes>>()?);
    }
    match loaded {
        Some(loaded) => load(loaded.py(), &files),
        None => Ok(ixir::dialects::all()),
    }
}

/// The name of each group, with `""`, `"?"` or `"*"` for its arity.
type Groups = Vec<(String, &'static str)>;

/// What the registry knows about an op.
#[derive(IntoPyObject)]
pub(crate) struct Description {
    name: String,
    operands: Groups,
    results: Groups,
    successors: Groups,
    regions: Groups,
    /// The key of each, and whether it is required.
    properties: Vec<(String, bool)>,
}

/// Describes each op of a dialect, which is built in or defined in TableGen's JSON `files`.
#[pyfunction]
pub(crate) fn describe_ops(
    py: Python<'_>,
    dialect: &str,
    files: Vec<PyBackedBytes>,
) -> PyResult<Vec<Description>> {
    let ctx = &ixir::context::Context::new(load(py, &files)?);
    if !ctx.has_dialect(dialect) {
        return Err(value_error(format_args!("there is no dialect '{dialect}'")));
    }
    let own = ctx.registered_ops().filter(|name| name.dialect(ctx) == dialect);
    let described = own.filter_map(|name| name.description(ctx)).map(|def| Description {
        name: def.name.to_string(),
        operands: def.operands.iter().map(|value| describe(&value.group)).collect(),
        results: def.results.iter().map(|value| describe(&value.group)).collect(),
        successors: def.successors.iter().map(describe).collect(),
        regions: def.regions.iter().map(describe).collect(),
        properties: Vec::from_iter(
            def.properties.iter().map(|own| (own.key.to_string(), own.is_required())),
        ),
    });
    Ok(described.collect())
}

fn describe(group: &GroupDescription) -> (String, &'static str) {
    let arity = match group.arity {
        Arity::Single => "",
        Arity::Optional => "?",
        Arity::Variadic => "*",
    };
    (group.name.to_string(), arity)
}

fn load(py: Python<'_>, files: &[PyBackedBytes]) -> PyResult<Registry> {
    let mut registry = ixir::dialects::all();
    for json in files {
        let loaded = py.detach(|| stack::with_room(|| ixir::tablegen::load(&mut registry, json)));
        loaded.map_err(value_error)?;
    }
    Ok(registry)
}
