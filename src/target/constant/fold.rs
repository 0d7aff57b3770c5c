//! Arithmetic on known scalars. Where a flag such as `nsw` would make a result poison, it is the
//! result that the op has without the flag.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::attributes::float_as;
use super::{Constant, Kind};
use crate::context::RoundingMode::NearestTiesToEven;
use crate::context::{Float, Int, Type};
use crate::dialects::llvm::{FCmp, FCmpPredicate, ICmp, ICmpPredicate};
use crate::ir::{Ir, Op};

/// The one result of `op`, if its operands are numbers and it is arithmetic, a comparison or a cast.
pub(super) fn fold<'a>(ir: &Ir, op: Op, operands: &[Constant<'a>]) -> Option<Kind<'a>> {
    let opcode = op.name(ir).as_str(ir).strip_prefix("llvm.")?;
    let ty = op.result(ir, 0).ty(ir);
    let truth = |holds: bool| Some(Kind::Int(Int::from_u64(1, holds.into())));
    match operands {
        [input] => match input.as_int(ir) {
            Some(input) => convert_int(ir, opcode, &input, ty),
            None => convert_float(ir, opcode, input.as_float(ir)?, ty),
        },
        [lhs, rhs] if lhs.ty.int_width(ir).is_some() => {
            let (lhs, rhs) = (lhs.as_int(ir)?, rhs.as_int(ir)?);
            match op.cast::<ICmp>(ir) {
                Some(compare) => truth(compare_ints(compare.predicate(ir), &lhs, &rhs)),
                None => combine_ints(opcode, &lhs, &rhs),
            }
        }
        [lhs, rhs] => {
            let (lhs, rhs) = (lhs.as_float(ir)?, rhs.as_float(ir)?);
            match op.cast::<FCmp>(ir) {
                Some(compare) => truth(compare_floats(compare.predicate(ir), lhs, rhs)),
                None => combine_floats(opcode, lhs, rhs).map(Kind::Float),
            }
        }
        _ => None,
    }
}

fn combine_ints<'a>(opcode: &str, lhs: &Int, rhs: &Int) -> Option<Kind<'a>> {
    let amount = rhs.to_u64().filter(|&amount| amount < lhs.width().into());
    let shifted = |shift: fn(&Int, u32) -> Int| amount.map(|amount| shift(lhs, amount as u32));
    let defined = match opcode {
        "add" => Some(lhs.wrapping_add(rhs)),
        "sub" => Some(lhs.wrapping_sub(rhs)),
        "mul" => Some(lhs.wrapping_mul(rhs)),
        "and" => Some(lhs & rhs),
        "or" => Some(lhs | rhs),
        "xor" => Some(lhs ^ rhs),
        "udiv" => lhs.udiv(rhs),
        "sdiv" => lhs.sdiv(rhs),
        "urem" => lhs.urem(rhs),
        "srem" => lhs.srem(rhs),
        "shl" => shifted(Int::shift_left),
        "lshr" => shifted(Int::shift_right_unsigned),
        "ashr" => shifted(Int::shift_right_signed),
        _ => return None,
    };
    Some(defined.map_or(Kind::Poison, Kind::Int))
}

fn combine_floats(opcode: &str, lhs: Float, rhs: Float) -> Option<Float> {
    match opcode {
        "fadd" => lhs.checked_add(rhs),
        "fsub" => lhs.checked_sub(rhs),
        "fmul" => lhs.checked_mul(rhs),
        "fdiv" => lhs.checked_div(rhs),
        "frem" => lhs.checked_rem(rhs),
        _ => None,
    }
}

fn compare_ints(predicate: ICmpPredicate, lhs: &Int, rhs: &Int) -> bool {
    let (signed, unsigned) = (lhs.scmp(rhs), lhs.ucmp(rhs));
    match predicate {
        ICmpPredicate::Eq => signed.is_eq(),
        ICmpPredicate::Ne => signed.is_ne(),
        ICmpPredicate::Slt => signed.is_lt(),
        ICmpPredicate::Sle => signed.is_le(),
        ICmpPredicate::Sgt => signed.is_gt(),
        ICmpPredicate::Sge => signed.is_ge(),
        ICmpPredicate::Ult => unsigned.is_lt(),
        ICmpPredicate::Ule => unsigned.is_le(),
        ICmpPredicate::Ugt => unsigned.is_gt(),
        ICmpPredicate::Uge => unsigned.is_ge(),
    }
}

fn compare_floats(predicate: FCmpPredicate, lhs: Float, rhs: Float) -> bool {
    use FCmpPredicate::*;
    match lhs.compare(rhs) {
        Some(Less) => matches!(predicate, Olt | Ole | One | Ord | Ult | Ule | Une | True),
        Some(Equal) => matches!(predicate, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule | True),
        Some(Greater) => matches!(predicate, Ogt | Oge | One | Ord | Ugt | Uge | Une | True),
        None => matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True),
    }
}

fn convert_int<'a>(ir: &Ir, opcode: &str, input: &Int, ty: Type) -> Option<Kind<'a>> {
    let (width, format) = (ty.int_width(ir), ty.float_format(ir));
    Some(match opcode {
        "trunc" => Kind::Int(input.trunc(width?)),
        "zext" => Kind::Int(input.zext(width?)),
        "sext" => Kind::Int(input.sext(width?)),
        "sitofp" => Kind::Float(Float::from_signed(format?, input, NearestTiesToEven)?.value),
        "uitofp" => Kind::Float(Float::from_unsigned(format?, input, NearestTiesToEven).value),
        "bitcast" => {
            let format = format.filter(|format| format.width() == input.width())?;
            let mut bytes = Vec::new();
            input.zext(128).write_le_bytes(&mut bytes);
            Kind::Float(Float::from_bits(format, u128::from_le_bytes(bytes.try_into().ok()?)))
        }
        _ => return None,
    })
}

fn convert_float<'a>(ir: &Ir, opcode: &str, input: Float, ty: Type) -> Option<Kind<'a>> {
    let fitting = match opcode {
        "fneg" => return input.checked_neg().map(Kind::Float),
        "fpext" | "fptrunc" => {
            return Some(Kind::Float(
                input.convert(ty.float_format(ir)?, NearestTiesToEven)?.value,
            ));
        }
        "bitcast" => return float_as(ir, input, ty),
        "fptosi" => input.to_signed(ty.int_width(ir)?),
        "fptoui" => input.to_unsigned(ty.int_width(ir)?),
        _ => return None,
    };
    Some(fitting.map_or(Kind::Poison, |rounded| Kind::Int(rounded.value)))
}
