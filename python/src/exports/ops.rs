//! The names of `ixir.ir._ops`, whose stubs are in `ixir/ir/_ops.pyi`.

/// Ops, blocks, regions and values.
#[pyo3::pymodule(submodule, gil_used = true, module = "ixir.ir")]
pub(crate) mod _ops {
    #[pymodule_export]
    use crate::{
        classes::{Block, Operation, Region, Value},
        lists::{
            BlockArgumentList, BlockIterator, BlockList, OpOperandList, OpResultList, OpSuccessors,
            OperationIterator, OperationList, RegionIterator, RegionSequence,
        },
        module::Module,
        op_attributes::OpAttributeMap,
        op_view::{InferShapedTypeOpInterface, InferTypeOpInterface},
        output::AsmState,
        symbol_table::SymbolTable,
        value::{BlockArgument, OpOperand, OpOperandIterator, OpResult},
        view_classes::OpView,
    };

    use pyo3::prelude::*;

    use crate::op_view::{Accessor, Builder, registry::describe_ops};
    use crate::view_classes::{register_view, view_class};

    /// Adds what `ixir.dialects` needs, and keeps it out of `__all__`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.setattr("_Accessor", module.py().get_type::<Accessor>())?;
        module.setattr("_Builder", module.py().get_type::<Builder>())?;
        module.setattr("_describe_ops", wrap_pyfunction!(describe_ops, module)?)?;
        module.setattr("_register_view", wrap_pyfunction!(register_view, module)?)?;
        module.setattr("_view_class", wrap_pyfunction!(view_class, module)?)
    }
}
