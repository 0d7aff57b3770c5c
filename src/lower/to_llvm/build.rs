//! Builders for the ops that many lowerings need. Each gives the op's result.

use super::index_type;
use super::prototypes::{Key, build_cached};
use crate::context::{
    Attribute, AttributeKind, Context, DenseElements, Float, Int, NamedAttribute, OpName, Type,
};
use crate::convert::Converter;
use crate::definition::{AsAttribute, Symbol};
use crate::dialects::llvm::{self, FCmpPredicate, FastMath, ICmpPredicate};
use crate::ir::{Build, NewOp, Op, Value};

/// How an integer gets more bits.
#[derive(Clone, Copy)]
pub(super) enum Extension {
    Sign,
    Zero,
}

/// An integer, or a vector of that integer. It is truncated or sign-extended to its type.
pub(super) fn int_constant(cx: &mut Converter<'_>, ty: Type, value: i64) -> Value {
    build_cached(cx, Key::Int(ty, value), &[], |cx| {
        splat(cx, ty, Attribute::from_i64(cx, ty.scalar(cx), value))
    })
}

pub(super) fn index_constant(cx: &mut Converter<'_>, value: i64) -> Value {
    let ty = index_type(cx);
    int_constant(cx, ty, value)
}

/// A float, or a vector of that float.
pub(super) fn float_constant(cx: &mut Converter<'_>, ty: Type, value: f64) -> Value {
    splat(cx, ty, Attribute::from_f64(cx, ty.scalar(cx), value)).result(cx, 0)
}

pub(super) fn poison(cx: &mut Converter<'_>, ty: Type) -> Value {
    llvm::Poison::build(cx, ty).result(cx)
}

pub(super) fn pointer_type(ctx: &Context) -> Type {
    *llvm::PointerType::get(ctx, 0)
}

pub(super) fn extract_value(cx: &mut Converter<'_>, aggregate: Value, position: &[i64]) -> Value {
    build_cached(cx, Key::Extract(aggregate.ty(cx), position.into()), &[aggregate], |cx| {
        *llvm::ExtractValue::create(cx, aggregate, position)
    })
}

pub(super) fn insert_value(
    cx: &mut Converter<'_>,
    aggregate: Value,
    value: Value,
    position: &[i64],
) -> Value {
    build_cached(cx, Key::Insert(aggregate.ty(cx), position.into()), &[aggregate, value], |cx| {
        *llvm::InsertValue::create(cx, aggregate, value, position)
    })
}

pub(super) fn compare_ints(
    cx: &mut Converter<'_>,
    lhs: Value,
    predicate: ICmpPredicate,
    rhs: Value,
) -> Value {
    build_cached(cx, Key::CompareInts(predicate, lhs.ty(cx)), &[lhs, rhs], |cx| {
        *llvm::ICmp::build(cx, lhs, rhs, predicate)
    })
}

pub(super) fn compare_floats(
    cx: &mut Converter<'_>,
    lhs: Value,
    predicate: FCmpPredicate,
    rhs: Value,
) -> Value {
    build_cached(cx, Key::CompareFloats(predicate, lhs.ty(cx)), &[lhs, rhs], |cx| {
        *llvm::FCmp::build(cx, lhs, rhs, predicate)
    })
}

pub(super) fn select(cx: &mut Converter<'_>, condition: Value, yes: Value, no: Value) -> Value {
    llvm::Select::build(cx, condition, yes, no).result(cx)
}

/// The op `name`, whose only property is the flags and whose result has its first operand's type.
pub(super) fn float_op(
    cx: &mut Converter<'_>,
    name: &'static str,
    operands: &[Value],
    flags: FastMath,
) -> Value {
    let ty = operands[0].ty(cx);
    build_cached(cx, Key::FloatOp(name, flags, ty), operands, |cx| {
        let flags = NamedAttribute::new(cx, "fastmathFlags", flags.into_attribute(cx));
        let op = NewOp::new(OpName::new(cx, name)).properties(Attribute::dictionary(cx, [flags]));
        cx.create(op.operands(operands).results(&[ty]))
    })
}

pub(super) fn call(
    cx: &mut Converter<'_>,
    callee: Symbol,
    ty: llvm::FunctionType,
    arguments: &[Value],
) -> Op {
    *llvm::Call::direct(cx, callee, ty, arguments)
}

/// Extends or truncates an integer, or a vector of integers, unless it has the type already.
pub(super) fn resize_int(
    cx: &mut Converter<'_>,
    value: Value,
    ty: Type,
    extension: Extension,
) -> Value {
    let old = value.ty(cx);
    if old == ty {
        return value;
    }
    match extension {
        _ if ty.scalar(cx).int_width(cx) < old.scalar(cx).int_width(cx) => {
            llvm::Trunc::build(cx, value, ty).result(cx)
        }
        Extension::Sign => llvm::SExt::build(cx, value, ty).result(cx),
        Extension::Zero => llvm::ZExt::build(cx, value, ty).result(cx),
    }
}

/// Reads the bits of `value` as `ty`, unless it has that type already.
pub(super) fn bitcast(cx: &mut Converter<'_>, value: Value, ty: Type) -> Value {
    if value.ty(cx) == ty { value } else { llvm::Bitcast::build(cx, value, ty).result(cx) }
}

/// `scalar`, or a vector of it if `like` is a vector.
pub(super) fn shaped_like(ctx: &Context, like: Type, scalar: Type) -> Type {
    like.shape(ctx).map_or(scalar, |shape| Type::vector(ctx, shape, scalar))
}

/// A number or elements, with the scalar type converted: an index has its width in the data layout, an
/// integer has no sign, and a float that LLVM lacks is its bits. Other attributes stay as they are.
pub(super) fn constant_attribute(cx: &mut Converter<'_>, value: Attribute) -> Option<Attribute> {
    let Some(ty) = value.ty(cx) else { return Some(value) };
    let old = ty.element_type(cx).unwrap_or(ty);
    let new = cx.types().convert_one(old)?;
    let Some(width) = new.int_width(cx).filter(|_| new != old) else { return Some(value) };
    let resize = |int: &Int| if width < int.width() { int.trunc(width) } else { int.sext(width) };
    let bits_of = |float: Float| Int::from_le_bytes(width, &float.bits().to_le_bytes());
    match value.kind(cx) {
        AttributeKind::Int { value, .. } => Some(Attribute::int(cx, new, resize(value))),
        AttributeKind::Float(float) => Some(Attribute::int(cx, new, bits_of(*float))),
        AttributeKind::DenseElements(elements) => {
            let (numbers, mut bytes) = (elements.values(), Vec::new());
            for number in 0..numbers.len() {
                let int = numbers.int(number).map(|int| resize(&int));
                int.or_else(|| numbers.float(number).map(bits_of))?.write_le_bytes(&mut bytes);
            }
            let elements =
                DenseElements::from_bytes(cx, ty.with_element_type(cx, new).ok()?, bytes);
            Attribute::new(cx, AttributeKind::DenseElements(elements.ok()?)).ok()
        }
        // Their bytes are elsewhere, and suit the new type only if it is as wide.
        _ => old.constant_width(cx).is_none_or(|old| old == width).then_some(value),
    }
}

fn splat(cx: &mut Converter<'_>, ty: Type, scalar: Attribute) -> Op {
    if ty.shape(cx).is_none() {
        return *llvm::Constant::build(cx, scalar, ty);
    }
    let elements = DenseElements::from_attributes(cx, ty, [scalar])
        .and_then(|elements| Attribute::new(cx, AttributeKind::DenseElements(elements)));
    *llvm::Constant::build(cx, elements.expect("the vector has elements of this type"), ty)
}
