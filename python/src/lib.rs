//! `ixir.ir`: MLIR's Python API on checked handles.
//!
//! No argument may reach a panic of the library. Each method locks its context's [`state`], checks
//! every handle and condition, and only then edits. No Python code runs while the state is locked.

mod affine;
mod arguments;
mod attributes;
mod block;
mod buffer;
mod casters;
mod classes;
mod context;
mod diagnostics;
mod dialect_info;
mod errors;
mod exports;
mod failure;
mod groups;
mod handlers;
mod insertion_point;
mod interning;
mod lists;
mod location;
mod module;
mod new_op;
mod op_attributes;
mod op_view;
mod opaque;
mod operation;
mod output;
mod parsing;
mod passes;
mod scope;
mod shape;
mod stack;
mod state;
mod subclass;
mod symbol_table;
mod transaction;
mod type_id;
mod types;
mod value;
mod verification;
mod view_classes;
mod walk;

use pyo3::prelude::*;
use pyo3::wrap_pymodule;

/// The native half of `ixir.ir`. Importing it makes a module importable for each topic.
// The bookkeeping around a context's lock relies on the GIL.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    let modules = py.import("sys")?.getattr("modules")?;
    modules.set_item("ixir.ir._core", wrap_pymodule!(exports::core::_core)(py))?;
    modules.set_item("ixir.ir._ops", wrap_pymodule!(exports::ops::_ops)(py))?;
    modules.set_item("ixir.ir._values", wrap_pymodule!(exports::values::_values)(py))
}
