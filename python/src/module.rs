//! `Module`.

use std::path::PathBuf;

use ixir::dialects::builtin;
use ixir::ir::{Build, Builder, Op};
use pyo3::prelude::*;

use crate::arguments::{OptionalContext, Text};
use crate::block::entry_block;
use crate::classes::{Block, Location, Operation};
use crate::output::{self, Printing};
use crate::state::{Context, Held, Locked};
use crate::{parsing, scope};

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

    /// Reads and verifies a module, from text or bytecode. Raises `MLIRError` if either fails.
    #[staticmethod]
    #[pyo3(signature = (asm, context=None))]
    fn parse(py: Python<'_>, asm: Text, context: OptionalContext<'_>) -> PyResult<Self> {
        parsing::module(&scope::context(py, context)?, asm.as_ref(), "-").map(Self)
    }

    /// Like `parse`, for the contents of a file. Raises `OSError` if it cannot be read.
    #[staticmethod]
    #[pyo3(name = "parseFile", signature = (path, context=None))]
    fn parse_file(py: Python<'_>, path: PathBuf, context: OptionalContext<'_>) -> PyResult<Self> {
        let (context, source) = (scope::context(py, context)?, py.detach(|| std::fs::read(&path))?);
        parsing::module(&context, &source, &path.to_string_lossy()).map(Self)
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

    /// The module as LLVM IR. What is not of the llvm dialect is lowered first, in a copy. Raises
    /// `MLIRError` if the module is invalid, or has an op that LLVM IR cannot express.
    fn to_llvm_ir(&self, py: Python<'_>) -> PyResult<String> {
        output::llvm_ir(py, &self.0)
    }

    /// Writes the text to `sys.stderr`.
    fn dump(&self, py: Python<'_>) -> PyResult<()> {
        output::dump(py, &Printing::default().print(py, &self.0)?)
    }

    /// The graph that a notebook shows, or `None` if the module is large or Graphviz is missing.
    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        output::picture(py, &self.0)
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.operation(py)?.__str__(py)
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}
