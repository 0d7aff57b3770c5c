//! Reading a module or an op from text or bytecode.

use ixir::bytecode::{ReadOptions, is_bytecode};
use ixir::ir::Op;
use pyo3::prelude::*;

use crate::failure::mlir_error;
use crate::state::{Context, Held, Locked};
use crate::verification::verify;

/// Reads and verifies a module, in which any other ops are wrapped.
pub(crate) fn module(
    context: &Bound<'_, Context>,
    source: &[u8],
    name: &str,
) -> PyResult<Held<Op>> {
    read(context, source, name, Root::Module)
}

/// Reads and verifies one op.
pub(crate) fn operation(
    context: &Bound<'_, Context>,
    source: &[u8],
    name: &str,
) -> PyResult<Held<Op>> {
    read(context, source, name, Root::AnyOp)
}

#[derive(PartialEq)]
enum Root {
    Module,
    AnyOp,
}

fn read(context: &Bound<'_, Context>, source: &[u8], name: &str, root: Root) -> PyResult<Held<Op>> {
    let mut text = context.get().parse_options().file_name(name);
    let mut bytecode = ReadOptions::new().file_name(name);
    if context.get().allow_unregistered_dialects() {
        bytecode = bytecode.allow_unregistered_dialects();
    }
    if root == Root::AnyOp {
        (text, bytecode) = (text.no_implicit_module(), bytecode.no_implicit_module());
    }
    let mut state = Locked::new(context)?;
    let read = state.long_call(|state| match is_bytecode(source) {
        true => state.edit().read_bytecode_with(source, bytecode),
        false => state.edit().parse_with(source, text),
    });
    let verified = read.and_then(|op| {
        let held = Held::new(&mut state, op);
        verify(&mut state, op).map(|()| held)
    });
    drop(state);
    let message = match root {
        Root::Module => "Unable to parse module assembly",
        Root::AnyOp => "Unable to parse operation assembly",
    };
    verified.map_err(|error| mlir_error(context, message, error))
}
