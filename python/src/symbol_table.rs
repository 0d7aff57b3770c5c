//! `SymbolTable`.

use ixir::analysis::{self, SYMBOL_NAME, SYMBOL_VISIBILITY};
use ixir::context as core;
use ixir::definition::Trait;
use ixir::ir::{Ir, Op};
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;

use crate::arguments::identifier;
use crate::classes::{Attribute, Operation};
use crate::errors::value_error;
use crate::op_attributes;
use crate::state::{Held, Locked};
use crate::view_classes::AnyOp;

/// The symbols directly in an op, by name. It never returns one that was erased, moved or renamed,
/// but does not see one that was added other than by `insert`.
#[pyclass(mapping, module = "ixir.ir")]
pub(crate) struct SymbolTable {
    op: Held<Op>,
    table: analysis::SymbolTable,
}

#[pymethods]
impl SymbolTable {
    #[new]
    fn new(py: Python<'_>, operation: &Operation) -> PyResult<Self> {
        let (mut state, op) = lock_table(py, &operation.0)?;
        Ok(Self { table: analysis::SymbolTable::new(&state, op), op: Held::new(&mut state, op) })
    }

    /// Adds a detached symbol, and returns its name. A name that is taken gets a suffix.
    fn insert(&mut self, py: Python<'_>, operation: &Operation) -> PyResult<Py<PyAny>> {
        let (mut state, table) = lock_table(py, &self.op)?;
        let symbol = operation.0.get(&state)?;
        symbol_name(symbol, &state)?;
        if symbol.parent_op(&state).is_some_and(|parent| parent != table) {
            return Err(value_error("the symbol is in another operation: detach it first"));
        }
        if symbol.contains(&state, table) {
            return Err(value_error("cannot put an operation inside itself"));
        }
        let name = self.table.insert(state.edit(), symbol);
        state.moved(symbol);
        drop(state);
        Attribute::wrap(self.op.context.bind(py), name.into())
    }

    /// Erases one of the table's symbols.
    fn erase(&self, py: Python<'_>, operation: &Operation) -> PyResult<()> {
        let (state, table) = self.op.lock(py)?;
        if operation.0.get(&state)?.parent_op(&state) != Some(table) {
            return Err(value_error("the operation is not in this symbol table"));
        }
        drop(state);
        operation.erase(py)
    }

    /// The name of `symbol`.
    #[staticmethod]
    fn get_symbol_name(py: Python<'_>, symbol: &Operation) -> PyResult<Py<PyAny>> {
        Attribute::wrap(symbol.0.context.bind(py), symbol.0.read(py, symbol_name)??)
    }

    /// Renames `symbol`, and leaves the references to it as they are.
    #[staticmethod]
    fn set_symbol_name(py: Python<'_>, symbol: &Operation, name: &str) -> PyResult<()> {
        set_string(py, symbol, SYMBOL_NAME, name)
    }

    /// The visibility that `symbol` states. Raises `ValueError` if it states none.
    #[staticmethod]
    fn get_visibility(py: Python<'_>, symbol: &Operation) -> PyResult<Py<PyAny>> {
        let stated = symbol.0.read(py, |op, ir| op_attributes::get(op, ir, SYMBOL_VISIBILITY))?;
        let stated = stated.ok_or_else(|| value_error("the operation states no visibility"))?;
        Attribute::wrap(symbol.0.context.bind(py), stated)
    }

    /// Makes `symbol` `public`, `private` or `nested`.
    #[staticmethod]
    fn set_visibility(py: Python<'_>, symbol: &Operation, visibility: &str) -> PyResult<()> {
        if !analysis::Visibility::ALL.iter().any(|case| case.keyword() == visibility) {
            return Err(value_error("the visibility must be 'public', 'private' or 'nested'"));
        }
        set_string(py, symbol, SYMBOL_VISIBILITY, visibility)
    }

    /// Changes the references that start with `old_symbol`, in the regions of `from_op` but not in
    /// symbol tables nested there.
    #[staticmethod]
    fn replace_all_symbol_uses(
        py: Python<'_>,
        old_symbol: &str,
        new_symbol: &str,
        from_op: &Operation,
    ) -> PyResult<()> {
        let (mut state, root) = from_op.0.lock(py)?;
        let (old, new) = (identifier(&state, old_symbol)?, identifier(&state, new_symbol)?);
        analysis::SymbolTable::replace_all_uses(state.edit(), root, old, new).map_err(value_error)
    }

    fn __contains__(&mut self, py: Python<'_>, name: &str) -> PyResult<bool> {
        Ok(self.lookup(py, name)?.is_some())
    }

    fn __getitem__(&mut self, py: Python<'_>, name: &str) -> PyResult<AnyOp> {
        self.lookup(py, name)?.ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __delitem__(&mut self, py: Python<'_>, name: &str) -> PyResult<()> {
        Operation(self.__getitem__(py, name)?.0).erase(py)
    }
}

impl SymbolTable {
    fn lookup(&mut self, py: Python<'_>, name: &str) -> PyResult<Option<AnyOp>> {
        let (mut state, _) = lock_table(py, &self.op)?;
        let found = self.table.lookup(&state, identifier(&state, name)?);
        Ok(found.map(|symbol| AnyOp(Held::new(&mut state, symbol))))
    }
}

/// Locks the state, and checks that the op is still a symbol table: an edit may have removed its
/// block.
fn lock_table<'a>(py: Python<'a>, op: &'a Held<Op>) -> PyResult<(Locked<'a>, Op)> {
    let (state, op) = op.lock(py)?;
    let is_table = op.might_have_trait(&state, Trait::SymbolTable)
        && op.num_regions(&state) == 1
        && op.region(&state, 0).single_block(&state).is_some();
    match is_table {
        true => Ok((state, op)),
        false => Err(PyTypeError::new_err("the operation is not a symbol table with one block")),
    }
}

fn symbol_name(op: Op, ir: &Ir) -> PyResult<core::Attribute> {
    op.symbol_name(ir)
        .map(Into::into)
        .ok_or_else(|| value_error("the operation has no symbol name"))
}

fn set_string(py: Python<'_>, symbol: &Operation, key: &str, value: &str) -> PyResult<()> {
    let (mut state, op) = symbol.0.lock(py)?;
    symbol_name(op, &state)?;
    let value = identifier(&state, value)?.into();
    op_attributes::set(&mut state, op, key, value)
}
