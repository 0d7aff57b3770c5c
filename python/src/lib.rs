//! `ixir.ir`: MLIR's Python API on checked handles.
//!
//! No argument may reach a panic of the library. Each method locks its context's [`state`], checks
//! every handle and condition, and only then edits. No Python code runs while the state is locked.

mod arguments;
mod attributes;
mod block;
mod classes;
mod context;
mod diagnostics;
mod errors;
mod insertion_point;
mod lists;
mod location;
mod module;
mod op_attributes;
mod operation;
mod passes;
mod scope;
mod state;
mod subclass;
mod symbol_table;
mod transaction;
mod types;
mod value;
mod walk;

use pyo3::prelude::*;

/// MLIR's Python API for building, reading and editing IR, on handles that are checked.
// The GIL is what keeps two threads from locking one context's state at once.
#[pymodule(gil_used = true)]
mod ir {
    use super::*;
    #[pymodule_export]
    use super::{
        attributes::{
            ArrayAttr, BoolAttr, DictAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr,
            NamedAttribute, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
        },
        classes::{Attribute, Block, InsertionPoint, Location, Operation, Region, Type, Value},
        diagnostics::{DiagnosticInfo, DiagnosticSeverity},
        errors::MLIRError,
        lists::{
            BlockArgumentList, BlockList, OpOperandList, OpResultList, OpSuccessors,
            OperationIterator, OperationList, RegionSequence,
        },
        module::Module,
        op_attributes::OpAttributeMap,
        state::Context,
        symbol_table::SymbolTable,
        transaction::Transaction,
        types::{
            BF16Type, F16Type, F32Type, F64Type, FloatType, FunctionType, IndexType, IntegerType,
            NoneType, RankedTensorType, ShapedType, UnrankedTensorType,
        },
        value::{BlockArgument, OpOperand, OpOperandIterator, OpResult},
        walk::{WalkOrder, WalkResult},
    };

    /// Adds what `ixir.passmanager` needs, and keeps it out of `__all__`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.setattr("_parse_pipeline", wrap_pyfunction!(passes::parse_pipeline, module)?)?;
        module.setattr("_run_pipeline", wrap_pyfunction!(passes::run_pipeline, module)?)
    }
}
