//! Conversions. Each changes the type of the elements and keeps the shape.

use super::{FastMath, Overflow, Rounding};
use crate::context::{Context, Type, TypeKind};
use crate::definition::{FloatLike, IntegerOrIndex};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::rewrite::{Canonicalize, Fold};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

/// Declares casts. Each has its input and result constraints, the [`Rule`] for its element types,
/// and any properties with their part of the format.
macro_rules! casts {
    ($(
        $(#[$doc:meta])*
        $name:ident = $op:literal, $from:ident to $to:ident, $rule:ident $(+ $hook:ident)* $(, $properties:tt, $format:literal)?;
    )*) => {$(
        define_op! {
            $(#[$doc])*
            pub struct $name = $op {
                operands: [input: $from],
                results: [result: $to],
                $(properties: $properties,)?
                traits: [Pure, Elementwise, SameOperandsAndResultShape, LocalVerify, LocalFold],
                format: concat!("$input ", $($format,)? " attr-dict `:` type($input) `to` type($result)"),
                hooks: [Verify, Fold, $($hook),*],
            }
        }

        verify_by!($name, $rule);
    )*};
}

macro_rules! verify_by {
    ($name:ident, $rule:ident) => {
        impl Verify for $name {
            fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
                Rule::$rule.check(*self, ir)
            }
        }
    };
}

casts! {
    /// Widens an integer with zeros.
    ExtUI = "arith.extui", FixedWidth to FixedWidth, Widens;
    /// Widens an integer with copies of its sign.
    ExtSI = "arith.extsi", FixedWidth to FixedWidth, Widens + Canonicalize;
    /// Keeps the low bits of an integer.
    TruncI = "arith.trunci", FixedWidth to FixedWidth, Narrows + Canonicalize,
        [overflow as "overflowFlags" / set_overflow: Overflow = Overflow::NONE],
        "(`overflow` `` $overflow^)?";
    /// Converts a float to a wider format.
    ExtF = "arith.extf", FloatLike to FloatLike, Widens,
        [fastmath / set_fastmath: Optional<FastMath>],
        "(`fastmath` `` $fastmath^)?";
    /// Rounds a float to a narrower format.
    TruncF = "arith.truncf", FloatLike to FloatLike, Narrows + Canonicalize,
        [rounding as "roundingmode" / set_rounding: Optional<Rounding>, fastmath / set_fastmath: Optional<FastMath>],
        "($rounding^)? (`fastmath` `` $fastmath^)?";
    /// Converts an unsigned integer to a float.
    UIToFP = "arith.uitofp", FixedWidth to FloatLike, Any;
    /// Converts a signed integer to a float.
    SIToFP = "arith.sitofp", FixedWidth to FloatLike, Any;
    /// Converts a float to an unsigned integer, rounding towards zero.
    FPToUI = "arith.fptoui", FloatLike to FixedWidth, Any;
    /// Converts a float to a signed integer, rounding towards zero.
    FPToSI = "arith.fptosi", FloatLike to FixedWidth, Any;
    /// Converts to or from `index`, widening with the sign.
    IndexCast = "arith.index_cast", Integers to Integers, OneIndex + Canonicalize;
    /// Converts to or from `index`, widening with zeros.
    IndexCastUI = "arith.index_castui", Integers to Integers, OneIndex + Canonicalize;
    /// Reads the same bits as another type.
    Bitcast = "arith.bitcast", Bits to Bits, KeepsWidth + Canonicalize;
}

define_op! {
    /// Converts a float to a wider format, and multiplies it by the power of two in `scale`.
    pub struct ScalingExtF = "arith.scaling_extf" {
        operands: [input: FloatLike, scale: FloatLike],
        results: [result: FloatLike],
        properties: [fastmath / set_fastmath: Optional<FastMath>],
        traits: [Pure, Elementwise, LocalVerify],
        format: "$input `,` $scale (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($input) `,` type($scale) `to` type($result)",
        hooks: [Verify],
    }

    /// Divides a float by the power of two in `scale`, and rounds it to a narrower format.
    pub struct ScalingTruncF = "arith.scaling_truncf" {
        operands: [input: FloatLike, scale: FloatLike],
        results: [result: FloatLike],
        properties: [
            rounding as "roundingmode" / set_rounding: Optional<Rounding>,
            fastmath / set_fastmath: Optional<FastMath>,
        ],
        traits: [Pure, Elementwise, LocalVerify],
        format: "$input `,` $scale ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($input) `,` type($scale) `to` type($result)",
        hooks: [Verify],
    }
}

verify_by!(ScalingExtF, Widens);
verify_by!(ScalingTruncF, Narrows);

define_constraint! {
    struct FixedWidth = "a signless integer, or a vector or tensor of one", |ty, ctx| {
        ty.scalar(ctx).is_signless_integer(ctx)
    };
    struct Integers = "a signless integer or index, or a vector, tensor or ranked memref of one", |ty, ctx| {
        IntegerOrIndex::accepts(element(ty, ctx), ctx)
    };
    struct Bits = "a signless integer or float, or a vector, tensor or ranked memref of one", |ty, ctx| {
        let element = element(ty, ctx);
        element.is_signless_integer(ctx) || element.float_format(ctx).is_some()
    };
}

/// How the elements of a cast's result relate to those of its input.
#[derive(Clone, Copy)]
enum Rule {
    Any,
    Widens,
    Narrows,
    KeepsWidth,
    OneIndex,
}

impl Rule {
    fn check(self, op: Op, ir: &Ir) -> Result<(), Diagnostic> {
        let (from, to) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
        let (old, new) = (element(from, ir), element(to, ir));
        let width = |ty: Type| ty.int_width(ir).or_else(|| Some(ty.float_format(ir)?.width()));
        let problem = match self {
            Self::Widens if width(new) <= width(old) => "the result must be wider",
            Self::Narrows if width(new) >= width(old) => "the result must be narrower",
            Self::KeepsWidth if width(new) != width(old) => "the widths must be equal",
            Self::OneIndex if old.is_index(ir) == new.is_index(ir) => {
                "exactly one side must be 'index'"
            }
            _ if (from == old) != (to == new) => "the shapes must be equal",
            _ if from != old && !are_tensors_alike(from, to, ir) => {
                "the tensors must have the same dimensions and encoding"
            }
            _ => return Ok(()),
        };
        let (from, to) = (from.brief(ir), to.brief(ir));
        Err(op.op_error(ir, format_args!("cannot cast '{from}' to '{to}': {problem}")))
    }
}

/// The traits let a dynamic size match a fixed one, which casts allow only for memrefs.
fn are_tensors_alike(a: Type, b: Type, ctx: &Context) -> bool {
    use TypeKind::{Tensor, UnrankedTensor};
    match (a.kind(ctx), b.kind(ctx)) {
        (Tensor { shape, encoding, .. }, Tensor { shape: other, encoding: other_encoding, .. }) => {
            shape == other && encoding == other_encoding
        }
        (Tensor { .. }, UnrankedTensor { .. }) | (UnrankedTensor { .. }, Tensor { .. }) => false,
        _ => true,
    }
}

/// As [`Type::scalar`], but it also looks into a ranked memref.
fn element(ty: Type, ctx: &Context) -> Type {
    match *ty.kind(ctx) {
        TypeKind::MemRef { element, .. } => element,
        _ => ty.scalar(ctx),
    }
}
