//! The names of `ixir.ir._ops`, whose stubs are in `ixir/ir/_ops.pyi`.

/// Ops, blocks, regions and values.
#[pyo3::pymodule(submodule, gil_used = true, module = "ixir.ir")]
pub(crate) mod _ops {
    #[pymodule_export]
    use crate::{
        classes::{Block, Operation, Region, Value},
        lists::{
            BlockArgumentList, BlockList, OpOperandList, OpResultList, OpSuccessors,
            OperationIterator, OperationList, RegionSequence,
        },
        module::Module,
        op_attributes::OpAttributeMap,
        symbol_table::SymbolTable,
        value::{BlockArgument, OpOperand, OpOperandIterator, OpResult},
    };
}
