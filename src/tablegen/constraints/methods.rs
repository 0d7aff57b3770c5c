//! The values that predicates compute with, and the methods of MLIR's builtin classes on them.
//!
//! Each method gives `None` if it does not apply to its value, or if a dialect's C++ decides.

use crate::context::{
    Attribute, AttributeKind, Context, Dim, FloatFormat, Int, Scalars, Signedness, Type, TypeKind,
};

#[derive(Clone, Copy)]
pub(in crate::tablegen) enum Value<'c> {
    Bool(bool),
    Int(i128),
    /// An `APInt`.
    Bits(&'c Int),
    Type(Type),
    Attribute(Attribute),
    Types(&'c [Type]),
    Attributes(&'c [Attribute]),
    /// The items of a dense array.
    Numbers(&'c Scalars),
    /// The sizes of a shape.
    Sizes(&'c [Dim]),
    /// Whether each size of a shape is scalable.
    Scalable(&'c [Dim]),
}

pub(in crate::tablegen) type Method = for<'c> fn(Value<'c>, &'c Context) -> Option<Value<'c>>;
pub(in crate::tablegen) type Binary =
    for<'c> fn(Value<'c>, Value<'c>, &'c Context) -> Option<Value<'c>>;

impl<'c> Value<'c> {
    /// The value as a condition. A handle is never null.
    pub(super) fn truth(self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(value),
            Self::Int(value) => Some(value != 0),
            Self::Type(_) | Self::Attribute(_) => Some(true),
            _ => None,
        }
    }

    pub(in crate::tablegen) fn integer(self) -> Option<i128> {
        match self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The list that the value is or holds.
    pub(in crate::tablegen) fn as_list(self, ctx: &'c Context) -> Option<Self> {
        let Self::Attribute(attribute) = self else { return Some(self) };
        match attribute.kind(ctx) {
            AttributeKind::Array(items) => Some(Self::Attributes(items)),
            AttributeKind::DenseArray(array) => Some(Self::Numbers(array.values())),
            _ => None,
        }
    }

    pub(in crate::tablegen) fn len(self, ctx: &'c Context) -> Option<usize> {
        match self.as_list(ctx)? {
            Self::Types(types) => Some(types.len()),
            Self::Attributes(items) => Some(items.len()),
            Self::Numbers(numbers) => Some(numbers.len()),
            Self::Sizes(shape) | Self::Scalable(shape) => Some(shape.len()),
            _ => None,
        }
    }

    /// An item of a list from [`Self::as_list`].
    pub(in crate::tablegen) fn item(self, index: usize) -> Option<Self> {
        Some(match self {
            Self::Types(types) => Self::Type(*types.get(index)?),
            Self::Attributes(items) => Self::Attribute(*items.get(index)?),
            Self::Numbers(numbers) => match numbers.int(index)? {
                bit if bit.width() == 1 => Self::Bool(!bit.is_zero()),
                number => Self::Int(number.to_i64()?.into()),
            },
            Self::Sizes(shape) => {
                Self::Int(shape.get(index)?.size().map_or(i64::MIN.into(), i128::from))
            }
            Self::Scalable(shape) => Self::Bool(is_scalable(shape.get(index)?)),
            _ => return None,
        })
    }

    fn ty(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    fn attribute(self) -> Option<Attribute> {
        if let Self::Attribute(attribute) = self { Some(attribute) } else { None }
    }

    fn bits(self) -> Option<&'c Int> {
        if let Self::Bits(bits) = self { Some(bits) } else { None }
    }

    fn shape(self, ctx: &'c Context) -> Option<&'c [Dim]> {
        self.ty()?.shape(ctx)
    }

    /// Whether a shaped type has a rank.
    fn has_rank(self, ctx: &Context) -> Option<bool> {
        match self.ty()?.kind(ctx) {
            TypeKind::UnrankedTensor { .. } | TypeKind::UnrankedMemRef { .. } => Some(false),
            _ => self.ty()?.shape(ctx).map(|_| true),
        }
    }

    /// Whether it is an integer type, with this signedness and width if they are given.
    fn is_integer(
        self,
        ctx: &Context,
        sign: Option<Signedness>,
        bits: Option<i128>,
    ) -> Option<bool> {
        Some(matches!(*self.ty()?.kind(ctx), TypeKind::Integer { width, signedness }
            if sign.is_none_or(|sign| sign == signedness) && bits.is_none_or(|bits| bits == width.into())))
    }

    fn is_float(self, ctx: &Context, format: FloatFormat) -> Option<bool> {
        Some(self.ty()?.float_format(ctx) == Some(format))
    }
}

pub(in crate::tablegen) fn is_scalable(dim: &Dim) -> bool {
    matches!(dim, Dim::Scalable(_))
}

fn count(count: usize) -> Value<'static> {
    Value::Int(count as i128)
}

/// The method of this name that takes no argument.
pub(in crate::tablegen) fn method(name: &str) -> Option<Method> {
    use Signedness::{Signed, Signless, Unsigned};
    use Value::Bool;
    Some(match name {
        "isInteger" => |v, ctx| v.is_integer(ctx, None, None).map(Bool),
        "isSignlessInteger" => |v, ctx| v.is_integer(ctx, Some(Signless), None).map(Bool),
        "isSignedInteger" => |v, ctx| v.is_integer(ctx, Some(Signed), None).map(Bool),
        "isUnsignedInteger" => |v, ctx| v.is_integer(ctx, Some(Unsigned), None).map(Bool),
        "isIndex" => |v, ctx| Some(Bool(v.ty()?.is_index(ctx))),
        "isIntOrIndex" => {
            |v, ctx| Some(Bool(v.is_integer(ctx, None, None)? || v.ty()?.is_index(ctx)))
        }
        "isSignlessIntOrIndex" => {
            |v, ctx| v.ty().map(|ty| Bool(ty.is_signless_integer(ctx) || ty.is_index(ctx)))
        }
        "isBF16" => |v, ctx| v.is_float(ctx, FloatFormat::BF16).map(Bool),
        "isTF32" => |v, ctx| v.is_float(ctx, FloatFormat::TF32).map(Bool),
        "isF16" => |v, ctx| v.is_float(ctx, FloatFormat::F16).map(Bool),
        "isF32" => |v, ctx| v.is_float(ctx, FloatFormat::F32).map(Bool),
        "isF64" => |v, ctx| v.is_float(ctx, FloatFormat::F64).map(Bool),
        "isF80" => |v, ctx| v.is_float(ctx, FloatFormat::F80).map(Bool),
        "isF128" => |v, ctx| v.is_float(ctx, FloatFormat::F128).map(Bool),
        "getWidth" | "getIntOrFloatBitWidth" => |v, ctx| match *v.ty()?.kind(ctx) {
            TypeKind::Integer { width, .. } => Some(Value::Int(width.into())),
            TypeKind::Float(format) => Some(Value::Int(format.width().into())),
            _ => None,
        },

        "getElementType" => |v, ctx| match *v.ty()?.kind(ctx) {
            TypeKind::Complex(part) => Some(Value::Type(part)),
            _ => v.ty()?.element_type(ctx).map(Value::Type),
        },
        "hasRank" => |v, ctx| v.has_rank(ctx).map(Bool),
        "getRank" => |v, ctx| Some(count(v.shape(ctx)?.len())),
        "getShape" => |v, ctx| v.shape(ctx).map(Value::Sizes),
        "hasStaticShape" => {
            |v, ctx| Some(Bool(v.has_rank(ctx)? && !v.shape(ctx)?.contains(&Dim::Dynamic)))
        }
        "getNumElements" => |v, ctx| {
            let mut sizes = v.shape(ctx)?.iter();
            let count = sizes.try_fold(1_u64, |count, dim| count.checked_mul(dim.size()?));
            Some(Value::Int(count?.into()))
        },
        "getScalableDims" => |v, ctx| v.shape(ctx).map(Value::Scalable),
        "isScalable" => |v, ctx| Some(Bool(v.shape(ctx)?.iter().any(is_scalable))),
        "allDimsScalable" => |v, ctx| {
            v.shape(ctx).map(|shape| Bool(!shape.is_empty() && shape.iter().all(is_scalable)))
        },
        "getInputs" => |v, ctx| Some(Value::Types(v.ty()?.as_function(ctx)?.0)),
        "getResults" => |v, ctx| Some(Value::Types(v.ty()?.as_function(ctx)?.1)),
        "getTypes" => |v, ctx| match v.ty()?.kind(ctx) {
            TypeKind::Tuple(types) => Some(Value::Types(types)),
            _ => None,
        },

        "getType" => |v, ctx| v.attribute()?.ty(ctx).map(Value::Type),
        "getValue" => |v, ctx| match v.attribute()?.kind(ctx) {
            AttributeKind::Int { value, .. } => Some(Value::Bits(value)),
            AttributeKind::Type(ty) => Some(Value::Type(*ty)),
            _ => v.as_list(ctx),
        },
        "getInt" | "getSInt" => {
            |v, ctx| Some(Value::Int(v.attribute()?.as_int(ctx)?.to_i64()?.into()))
        }
        "getUInt" => |v, ctx| Some(Value::Int(v.attribute()?.as_int(ctx)?.to_u64()?.into())),
        "getSExtValue" => |v, _| Some(Value::Int(v.bits()?.to_i64()?.into())),
        "getZExtValue" => |v, _| Some(Value::Int(v.bits()?.to_u64()?.into())),
        "isNegative" => |v, _| Some(Bool(v.bits()?.is_negative())),
        "isNonNegative" => |v, _| Some(Bool(!v.bits()?.is_negative())),
        "isStrictlyPositive" => |v, _| v.bits().map(|n| Bool(!n.is_negative() && !n.is_zero())),
        "isPowerOf2" => |v, _| Some(Bool(v.bits()?.count_ones() == 1)),

        "asArrayRef" => |v, ctx| v.as_list(ctx),
        "size" => |v, ctx| v.len(ctx).map(count),
        "empty" => |v, ctx| Some(Bool(v.len(ctx)? == 0)),
        "front" => |v, ctx| v.as_list(ctx)?.item(0),
        "back" => |v, ctx| v.as_list(ctx)?.item(v.len(ctx)?.checked_sub(1)?),
        "drop_front" => |v, _| match v {
            Value::Sizes([_, rest @ ..]) => Some(Value::Sizes(rest)),
            Value::Scalable([_, rest @ ..]) => Some(Value::Scalable(rest)),
            _ => None,
        },
        "drop_back" => |v, _| match v {
            Value::Sizes([rest @ .., _]) => Some(Value::Sizes(rest)),
            Value::Scalable([rest @ .., _]) => Some(Value::Scalable(rest)),
            _ => None,
        },
        _ => return None,
    })
}

/// The operator of this name, or the method that takes one argument.
pub(in crate::tablegen) fn binary(name: &str) -> Option<Binary> {
    use Signedness::{Signed, Signless, Unsigned};
    use Value::Bool;
    Some(match name {
        "==" => |a, b, _| Some(Bool(a.integer()? == b.integer()?)),
        "!=" => |a, b, _| Some(Bool(a.integer()? != b.integer()?)),
        "<" => |a, b, _| Some(Bool(a.integer()? < b.integer()?)),
        "<=" => |a, b, _| Some(Bool(a.integer()? <= b.integer()?)),
        ">" => |a, b, _| Some(Bool(a.integer()? > b.integer()?)),
        ">=" => |a, b, _| Some(Bool(a.integer()? >= b.integer()?)),
        "+" => |a, b, _| a.integer()?.checked_add(b.integer()?).map(Value::Int),
        "-" => |a, b, _| a.integer()?.checked_sub(b.integer()?).map(Value::Int),
        "*" => |a, b, _| a.integer()?.checked_mul(b.integer()?).map(Value::Int),
        "/" => |a, b, _| a.integer()?.checked_div(b.integer()?).map(Value::Int),
        "&" => |a, b, _| Some(Value::Int(a.integer()? & b.integer()?)),
        "[]" => |list, index, ctx| list.as_list(ctx)?.item(index.integer()?.try_into().ok()?),
        "eq" => |a, b, _| Some(Bool(i128::from(a.bits()?.to_i64()?) == b.integer()?)),
        "getDimSize" => {
            |v, index, ctx| Value::Sizes(v.shape(ctx)?).item(index.integer()?.try_into().ok()?)
        }
        "isInteger" => |v, n, ctx| v.is_integer(ctx, None, Some(n.integer()?)).map(Bool),
        "isSignlessInteger" => {
            |v, n, ctx| v.is_integer(ctx, Some(Signless), Some(n.integer()?)).map(Bool)
        }
        "isSignedInteger" => {
            |v, n, ctx| v.is_integer(ctx, Some(Signed), Some(n.integer()?)).map(Bool)
        }
        "isUnsignedInteger" => {
            |v, n, ctx| v.is_integer(ctx, Some(Unsigned), Some(n.integer()?)).map(Bool)
        }
        _ => return None,
    })
}

pub(super) fn complement<'c>(value: Value<'c>, _: &'c Context) -> Option<Value<'c>> {
    Some(Value::Int(!value.integer()?))
}

/// The element type of a shaped type, and any other builtin type itself.
pub(in crate::tablegen) fn scalar<'c>(value: Value<'c>, ctx: &'c Context) -> Option<Value<'c>> {
    let ty = value.ty()?;
    match ty.kind(ctx) {
        TypeKind::Dialect(_) | TypeKind::Opaque(_) => None,
        _ => Some(Value::Type(ty.element_type(ctx).unwrap_or(ty))),
    }
}

pub(super) fn is_sorted<'c>(list: Value<'c>, ctx: &'c Context) -> Option<Value<'c>> {
    let list = list.as_list(ctx)?;
    for index in 1..list.len(ctx)? {
        if list.item(index - 1)?.integer()? > list.item(index)?.integer()? {
            return Some(Value::Bool(false));
        }
    }
    Some(Value::Bool(true))
}
