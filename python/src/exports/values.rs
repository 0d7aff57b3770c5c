//! The names of `ixir.ir._values`, whose stubs are in `ixir/ir/_values.pyi`.

/// Types, attributes, affine values and locations.
#[pyo3::pymodule(submodule, gil_used = true, module = "ixir.ir")]
pub(crate) mod _values {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        affine::{
            AffineAddExpr, AffineBinaryExpr, AffineCeilDivExpr, AffineConstantExpr, AffineDimExpr,
            AffineExpr, AffineExprList, AffineFloorDivExpr, AffineMap, AffineMapAttr,
            AffineModExpr, AffineMulExpr, AffineSymbolExpr, IntegerSet, IntegerSetAttr,
            IntegerSetConstraint, IntegerSetConstraintList,
        },
        attributes::{
            ArrayAttr, ArrayAttributeIterator, AttrBuilder, BoolAttr, DenseArrayAttr,
            DenseBoolArrayAttr, DenseElementsAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
            DenseFPElementsAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr,
            DenseI64ArrayAttr, DenseIntElementsAttr, DenseResourceElementsAttr, DictAttr,
            FlatSymbolRefAttr, FloatAttr, IntegerAttr, NamedAttribute, StringAttr, SymbolRefAttr,
            TypeAttr, UnitAttr, register_attribute_builder,
        },
        casters::{register_type_caster, register_value_caster},
        classes::{Attribute, Location, Type},
        opaque::{OpaqueAttr, OpaqueType},
        type_id::TypeID,
        types::{
            BF16Type, ComplexType, F16Type, F32Type, F64Type, Float4E2M1FNType, Float6E2M3FNType,
            Float6E3M2FNType, Float8E3M4Type, Float8E4M3B11FNUZType, Float8E4M3FNType,
            Float8E4M3FNUZType, Float8E4M3Type, Float8E5M2FNUZType, Float8E5M2Type,
            Float8E8M0FNUType, FloatTF32Type, FloatType, FunctionType, IndexType, IntegerType,
            MemRefType, NoneType, RankedTensorType, ShapedType, ShapedTypeComponents,
            StridedLayoutAttr, TupleType, UnrankedMemRefType, UnrankedTensorType, VectorType,
        },
    };

    /// MLIR has a class of iterators for each kind of array, where one serves here.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let iterator = module.py().get_type::<ArrayAttributeIterator>();
        ["Bool", "I8", "I16", "I32", "I64", "F32", "F64"]
            .into_iter()
            .try_for_each(|element| module.add(format!("Dense{element}ArrayIterator"), &iterator))
    }
}
