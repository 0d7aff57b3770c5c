//! Folds of conversions. A float constant changes its format only if that loses nothing.

use super::elementwise::{dense, element, evaluate};
use super::{int_width, producer};
use crate::context::{Attribute, Float, FloatFormat, Int, RoundingMode, Type};
use crate::definition::{AsAttribute, TypedOp};
use crate::dialects::arith::*;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Fold, Folded};

const NEAREST: RoundingMode = RoundingMode::NearestTiesToEven;

/// Each entry gives an op's conversion of a number, from the width or format of its result, and
/// optionally a fold that looks at the op that defines its input.
macro_rules! conversions {
    ($($op:ident: $from:ident to $target:ident, $convert:expr $(, also: $also:expr)?;)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
                $(if constants[0].is_none() {
                    return $also(self, ir);
                })?
                evaluate(*self, ir, constants, |[input]: &[$from; 1]| {
                    $convert(input, $target(ir, self.result(ir).ty(ir))?)
                })
            }
        }
    )*};
}

conversions! {
    ExtUI: Int to int_width, resize_unsigned, also: merge_extensions;
    ExtSI: Int to int_width, resize_signed, also: merge_extensions;
    TruncI: Int to int_width, resize_signed, also: merge_truncations;
    IndexCast: Int to int_width, resize_signed, also: fold_round_trip;
    IndexCastUI: Int to int_width, resize_unsigned, also: fold_round_trip;
    UIToFP: Int to format, |int, to| Some(Float::from_unsigned(to, int, NEAREST).value);
    SIToFP: Int to format, |int, to| Some(Float::from_signed(to, int, NEAREST)?.value);
    FPToUI: Float to int_width, |float: &Float, to| Some(float.to_unsigned(to)?.value);
    FPToSI: Float to int_width, |float: &Float, to| Some(float.to_signed(to)?.value);
    ExtF: Float to format, convert_exactly, also: contract;
    TruncF: Float to format, convert_exactly, also: skip_exact_extension;
}

impl Fold for Bitcast {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (input, ty) = (self.input(ir), self.result(ir).ty(ir));
        if input.ty(ir) == ty {
            return Some(input.into());
        }
        if let Some(elements) = constants[0]?.as_dense_elements(ir) {
            return dense(ir, ty, elements.values().as_bytes().to_vec()).map(Folded::from);
        }
        match (format(ir, input.ty(ir)), format(ir, ty)) {
            (Some(_), Some(to)) => evaluate(*self, ir, constants, |[float]: &[Float; 1]| {
                Some(Float::from_bits(to, float.bits()))
            }),
            (None, Some(to)) => evaluate(*self, ir, constants, |[int]: &[Int; 1]| {
                let high = int.shift_right_unsigned(64).to_u64()?;
                let low = int.trunc(int.width().min(64)).to_u64()?;
                Some(Float::from_bits(to, u128::from(high) << 64 | u128::from(low)))
            }),
            (_, None) => evaluate(*self, ir, constants, |[float]: &[Float; 1]| {
                Some(Int::from_le_bytes(float.format().width(), &float.bits().to_le_bytes()))
            }),
        }
    }
}

/// Merges two extensions of the same kind.
fn merge_extensions<T: TypedOp>(op: T, ir: &Ir) -> Option<Folded> {
    let inner = producer::<T>(op.operand(ir, 0), ir)?;
    Some(with_input(*op, ir, inner.operand(ir, 0)))
}

/// Merges a truncation with an earlier truncation, or with an extension that it undoes.
fn merge_truncations(op: TruncI, ir: &Ir) -> Option<Folded> {
    let input = op.input(ir);
    if let Some(inner) = producer::<TruncI>(input, ir) {
        // A flag of the outer op says nothing about the bits that the inner one drops.
        let flags = (op.overflow(ir) & inner.overflow(ir)).into_attribute(ir);
        let properties = op.properties(ir).map(|all| all.with(ir, "overflowFlags", flags));
        return Some(Folded::InPlace { operands: [inner.input(ir)][..].into(), properties });
    }
    let source = producer::<ExtUI>(input, ir).map(|inner| inner.input(ir));
    narrow(*op, ir, source.or_else(|| Some(producer::<ExtSI>(input, ir)?.input(ir)))?)
}

/// Makes a float truncation skip an exact extension before it.
fn skip_exact_extension(op: TruncF, ir: &Ir) -> Option<Folded> {
    let source = producer::<ExtF>(op.input(ir), ir)?.input(ir);
    let (from, to) = (format(ir, source.ty(ir))?, format(ir, op.input(ir).ty(ir))?);
    // Among the formats of up to 8 bits, a wider one often lacks values of a narrower one.
    let is_exact = to.width() >= 16 && (from, to) != (FloatFormat::F8E8M0FNU, FloatFormat::F16);
    narrow(*op, ir, source).filter(|_| is_exact)
}

/// Makes a narrowing op start from `source`, unless that is too narrow already.
fn narrow(op: Op, ir: &Ir, source: Value) -> Option<Folded> {
    let (from, to) = (source.ty(ir), op.result(ir, 0).ty(ir));
    if from == to {
        return Some(source.into());
    }
    (bits(ir, from) > bits(ir, to)).then(|| with_input(op, ir, source))
}

/// Folds a cast back to the original type, if the first cast dropped no bits.
fn fold_round_trip<T: TypedOp>(op: T, ir: &Ir) -> Option<Folded> {
    let (input, ty) = (op.operand(ir, 0), op.result(ir, 0).ty(ir));
    let source = producer::<T>(input, ir)?.operand(ir, 0);
    (source.ty(ir) == ty && bits(ir, input.ty(ir)) >= bits(ir, ty)).then(|| source.into())
}

/// An extension undoes a rounding if both may be contracted.
fn contract(op: ExtF, ir: &Ir) -> Option<Folded> {
    let inner = producer::<TruncF>(op.input(ir), ir)?;
    let (source, flags) = (inner.input(ir), op.fastmath(ir)? & inner.fastmath(ir)?);
    (flags.contains(FastMath::CONTRACT) && source.ty(ir) == op.result(ir).ty(ir))
        .then(|| source.into())
}

fn with_input(op: Op, ir: &Ir, input: Value) -> Folded {
    Folded::InPlace { operands: [input][..].into(), properties: op.properties(ir) }
}

fn resize_signed(int: &Int, width: u32) -> Option<Int> {
    Some(if width < int.width() { int.trunc(width) } else { int.sext(width) })
}

fn resize_unsigned(int: &Int, width: u32) -> Option<Int> {
    Some(if width < int.width() { int.trunc(width) } else { int.zext(width) })
}

/// No rounding mode matters to an exact conversion.
fn convert_exactly(float: &Float, format: FloatFormat) -> Option<Float> {
    float.convert(format, NEAREST).filter(|result| result.exact).map(|result| result.value)
}

fn format(ir: &Ir, ty: Type) -> Option<FloatFormat> {
    element(ir, ty).float_format(ir)
}

/// The width of a number type, or of its elements.
fn bits(ir: &Ir, ty: Type) -> Option<u32> {
    element(ir, ty).constant_width(ir).or_else(|| format(ir, ty).map(FloatFormat::width))
}
