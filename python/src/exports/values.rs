//! The names of `ixir.ir._values`, whose stubs are in `ixir/ir/_values.pyi`.

/// Types, attributes and locations.
#[pyo3::pymodule(submodule, gil_used = true, module = "ixir.ir")]
pub(crate) mod _values {
    #[pymodule_export]
    use crate::{
        attributes::{
            ArrayAttr, BoolAttr, DictAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr,
            NamedAttribute, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr,
        },
        classes::{Attribute, Location, Type},
        types::{
            BF16Type, F16Type, F32Type, F64Type, FloatType, FunctionType, IndexType, IntegerType,
            NoneType, RankedTensorType, ShapedType, UnrankedTensorType,
        },
    };
}
