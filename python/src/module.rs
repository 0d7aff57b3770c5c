//! `Module`.

use ixir::dialects::builtin;
use ixir::ir::{Build, Builder, Op};
use pyo3::prelude::*;

use crate::arguments::Text;
use crate::block::entry_block;
use crate::classes::{Block, Location, Operation};
use crate::diagnostics::mlir_error;
use crate::operation::verify;
use crate::scope;
use crate::state::{Context, Held, Locked};

/// A top-level `builtin.module`. It lives as long as there is an object for anything in it.
#[pyclass(frozen, eq, module = "ixir.ir")]
#[derive(PartialEq)]
pub(crate) struct Module(Held<Op>);

#[pymethods]
impl Module {
    /// An empty module.
    #[staticmethod]
    #[pyo3(signature = (loc=None))]
    fn create(py: Python<'_>, loc: Option<Bound<'_, Location>>) -> PyResult<Self> {
        let loc = scope::location(py, loc)?;
        let loc = &loc.get().0;
        let mut state = Locked::new(loc.context.bind(py))?;
        let builder = &mut Builder::new(state.edit());
        builder.set_loc(loc.value);
        let module = builtin::Module::build(builder);
        module.fill_body(builder, |_| ());
        Ok(Self(Held::new(&mut state, *module)))
    }

    /// Reads and verifies a module. Raises `MLIRError` if either fails.
    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse(py: Python<'_>, asm: Text, context: Option<Bound<'_, Context>>) -> PyResult<Self> {
        let context = scope::context(py, context)?;
        let mut state = Locked::new(&context)?;
        let parsed = state.edit().parse_with(&asm, context.get().parse_options()).and_then(|op| {
            let module = Self(Held::new(&mut state, op));
            verify(&state, op).map(|()| module)
        });
        drop(state);
        parsed.map_err(|error| mlir_error(&context, "Unable to parse module assembly", error))
    }

    /// The block with the module's ops.
    #[getter]
    fn body(&self, py: Python<'_>) -> PyResult<Block> {
        self.0.map(py, entry_block).map(Block)
    }

    /// The module as an op.
    #[getter]
    fn operation(&self, py: Python<'_>) -> PyResult<Operation> {
        self.0.try_clone(py).map(Operation)
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.operation(py)?.__str__(py)
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}
