//! What each type becomes in the llvm dialect. The [module](super#types) has the table.

use smallvec::smallvec;

use crate::context::{Attribute, Context, Dim, Type, TypeKind};
use crate::convert::{Converter, TypeConverter, Types};
use crate::dialects::llvm::{self, ArrayType, FunctionType, PointerType, StructKind, StructType};
use crate::dialects::memref::MemRefType;

/// The integer type that `index` becomes.
#[doc(alias = "getIndexType")]
#[inline]
pub fn index_type(cx: &mut Converter<'_>) -> Type {
    lowered_index(cx.types())
}

pub(super) fn converter(index_width: u32) -> TypeConverter {
    let mut converter = TypeConverter::new();
    converter.add_fallible(move |ty, types| {
        Some(convert(ty, index_width, types).map(|new| smallvec![new]))
    });
    converter
}

/// The address space of a memref with this memory space, which must be an integer.
pub(super) fn address_space(ctx: &Context, memory_space: Option<Attribute>) -> Option<u32> {
    memory_space.map_or(Some(0), |space| space.as_int(ctx)?.to_u64()?.try_into().ok())
}

fn lowered_index(types: &mut Types<'_>) -> Type {
    types.convert_one(Type::index(types)).expect("'index' becomes one integer type")
}

fn convert(ty: Type, index_width: u32, types: &mut Types<'_>) -> Option<Type> {
    let ctx = &Context::clone(types);
    match *ty.kind(ctx) {
        TypeKind::Index => Some(Type::integer(ctx, index_width)),
        TypeKind::Integer { width, .. } => Some(Type::integer(ctx, width)),
        TypeKind::Float(_) if llvm::is_compatible_float(ctx, ty) => Some(ty),
        TypeKind::Float(format) if format.width() <= 8 => Some(Type::integer(ctx, format.width())),
        TypeKind::Complex(part) => structure(ctx, &[types.convert_one(part)?; 2]),
        TypeKind::Function { .. } => Some(*PointerType::get(ctx, 0)),
        TypeKind::Vector { ref shape, element } => vector(ctx, shape, types.convert_one(element)?),
        TypeKind::MemRef { .. } => descriptor(MemRefType::from_type(ctx, ty)?, types),
        TypeKind::UnrankedMemRef { element, memory_space } => {
            types.convert_one(element)?;
            address_space(ctx, memory_space)?;
            structure(ctx, &[lowered_index(types), *PointerType::get(ctx, 0)])
        }
        _ if llvm::is_compatible_type(ctx, ty) => Some(ty),
        _ => convert_parts(ctx, ty, types),
    }
}

fn structure(ctx: &Context, fields: &[Type]) -> Option<Type> {
    StructType::literal(ctx, fields).ok().map(|ty| *ty)
}

fn array(ctx: &Context, element: Type, length: u64) -> Option<Type> {
    ArrayType::new(ctx, element, length).ok().map(|ty| *ty)
}

/// LLVM's vectors have one dimension, so the outer ones become arrays.
fn vector(ctx: &Context, shape: &[Dim], element: Type) -> Option<Type> {
    let (&last, outer) = shape.split_last().unwrap_or((&Dim::Fixed(1), &[]));
    let row = Type::new(ctx, TypeKind::Vector { shape: [last].into(), element }).ok()?;
    let row = Some(row).filter(|&row| llvm::is_compatible_vector(ctx, row))?;
    outer.iter().rev().try_fold(row, |inner, dim| match *dim {
        Dim::Fixed(length) => array(ctx, inner, length),
        _ => None,
    })
}

/// The allocated pointer, the aligned pointer, the offset, and arrays of the sizes and the strides.
fn descriptor(memref: MemRefType, types: &mut Types<'_>) -> Option<Type> {
    memref.strided_layout(types)?;
    types.convert_one(memref.element_type(types))?;
    let pointer = *PointerType::get(types, address_space(types, memref.memory_space(types))?);
    let index = lowered_index(types);
    match memref.rank(types) {
        0 => structure(types, &[pointer, pointer, index]),
        rank => {
            let list = array(types, index, rank as u64)?;
            structure(types, &[pointer, pointer, index, list, list])
        }
    }
}

/// Converts the parts of one of the llvm dialect's types, as in `!llvm.array<4 x index>`.
fn convert_parts(ctx: &Context, ty: Type, types: &mut Types<'_>) -> Option<Type> {
    if let Some(old) = ty.cast::<ArrayType>(ctx) {
        return array(ctx, types.convert_one(old.element(ctx))?, old.length(ctx));
    }
    if let Some(old) = ty.cast::<FunctionType>(ctx) {
        let result = types.convert_one(old.result(ctx))?;
        let inputs = types.convert_all(old.input_types(ctx))?;
        return FunctionType::new(ctx, result, inputs, old.is_variadic(ctx)).ok().map(|ty| *ty);
    }
    let old = ty.cast::<StructType>(ctx).filter(|old| old.struct_kind(ctx) == StructKind::Plain)?;
    let fields = types.convert_all(old.fields(ctx))?;
    let new = match old.name(ctx) {
        Some(name) => {
            StructType::named(ctx, [b"_Converted.", name.as_bytes(ctx)].concat(), &fields)
        }
        None => StructType::literal(ctx, &fields),
    };
    new.ok().map(|new| if old.is_packed(ctx) { *new.packed(ctx) } else { *new })
}
