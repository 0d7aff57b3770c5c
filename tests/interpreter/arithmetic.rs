//! What each arith, index and math op computes. Integers are worked out exactly in 128 bits, and then
//! wrapped.

use ixir::context::{Attribute, FloatFormat};
use ixir::definition::AsAttribute;
use ixir::dialects::arith::{CmpF, CmpI, FastMath, Overflow};
use ixir::ir::{Ir, Op, Value};

use super::Scalar::{self, Float, Int, Poison, Unspecified};
use super::{Outcome, Stop};

/// The results of an op that has nothing to do with control.
pub(crate) fn evaluate(op: Op, ir: &Ir, operands: &[Scalar]) -> Outcome {
    let name = match op.name(ir).as_str(ir).split_once('.') {
        Some(("ub", "poison")) => return Ok(vec![Poison]),
        Some(("arith" | "math", name)) => name,
        Some(("index", name)) => as_arith(name),
        _ => return Err(Stop::Unsupported),
    };
    let is_scalar = op.result_types(ir).all(|ty| ty.element_type(ir).is_none());
    if (!is_scalar && name != "select") || op.property(ir, "roundingmode").is_some() {
        return Err(Stop::Unsupported);
    }
    if property::<FastMath>(op, ir, "fastmath").is_some_and(|flags| flags != FastMath::NONE) {
        return Ok(vec![Unspecified; op.num_results(ir)]);
    }
    let divides = name.ends_with('i') && (name.contains("div") || name.starts_with("rem"));
    let result = match (name, operands) {
        ("constant", _) => constant(op, ir)?,
        ("select", &[Int(condition), yes, no]) => [no, yes][condition as usize],
        (_, [_, Int(0) | Poison]) if divides => return Err(Stop::Undefined),
        (_, [_, Unspecified]) if divides => return Err(Stop::Ambiguous),
        // Poison may stand for the least integer, whose quotient by minus one overflows.
        (
            "divsi" | "ceildivsi" | "floordivsi",
            &[dividend @ (Poison | Unspecified), Int(divisor)],
        ) if signed(divisor, width(op.result(ir, 0), ir)?) == -1 => {
            return Err(if dividend == Poison { Stop::Undefined } else { Stop::Ambiguous });
        }
        _ if operands.contains(&Poison) => return Ok(vec![Poison; op.num_results(ir)]),
        _ if operands.contains(&Unspecified) => return Ok(vec![Unspecified; op.num_results(ir)]),
        (_, &[Int(a), Int(b)]) => return integers(name, op, ir, a, b),
        (_, &[Float(a), Float(b)]) => floats(name, op, ir, a, b)?,
        (_, &[Int(a)]) => from_int(name, op, ir, a)?,
        (_, &[Float(a)]) => from_float(name, op, ir, a)?,
        _ => return Err(Stop::Unsupported),
    };
    Ok(vec![result])
}

/// The arith op that computes the same as an index op.
fn as_arith(name: &str) -> &str {
    const PAIRS: &str = "bool.constant=constant add=addi sub=subi mul=muli divs=divsi divu=divui \
        ceildivs=ceildivsi ceildivu=ceildivui floordivs=floordivsi rems=remsi remu=remui maxs=maxsi \
        maxu=maxui mins=minsi minu=minui shl=shli shrs=shrsi shru=shrui and=andi or=ori xor=xori \
        casts=index_cast castu=index_castui";
    let mut pairs = PAIRS.split(' ').filter_map(|pair| pair.split_once('='));
    pairs.find(|&(index, _)| index == name).map_or(name, |(_, arith)| arith)
}

pub(super) fn width(value: Value, ir: &Ir) -> Result<u32, Stop> {
    let width = value.ty(ir).constant_width(ir);
    width.filter(|width| (1..=64).contains(width)).ok_or(Stop::Unsupported)
}

pub(super) fn signed(bits: u64, width: u32) -> i128 {
    i128::from(bits) << (128 - width) >> (128 - width)
}

pub(super) fn wrap(value: i128, width: u32) -> Scalar {
    Int(value as u64 & (u64::MAX >> (64 - width)))
}

fn constant(op: Op, ir: &Ir) -> Result<Scalar, Stop> {
    let value: Attribute = op.property(ir, "value").ok_or(Stop::Unsupported)?;
    if let Some(float) = value.as_float(ir) {
        return float_from_bits(op, ir, float.bits() as u64);
    }
    width(op.result(ir, 0), ir)?;
    value.as_int(ir).and_then(|int| int.to_u64()).map(Int).ok_or(Stop::Unsupported)
}

fn integers(name: &str, op: Op, ir: &Ir, a: u64, b: u64) -> Outcome {
    let width = width(op.operand(ir, 0), ir)?;
    let (sa, sb, ua, ub) = (signed(a, width), signed(b, width), i128::from(a), i128::from(b));
    let flagged = |s, u| Ok(vec![with_overflow(op, ir, width, s, u)]);
    let is_exact = op.property(ir, "isExact").is_some();
    let floor = |a: i128, b: i128| (a * b.signum()).div_euclid(b.abs());
    let compare = |keyword: &str| match keyword.strip_prefix('s') {
        Some(signed) => i128::from(relation(signed, sa, sb)),
        None => relation(keyword.trim_start_matches('u'), ua, ub).into(),
    };
    let value = match name {
        "shli" | "shrui" | "shrsi" if ub >= width.into() => return Ok(vec![Poison]),
        "addi" => return flagged(sa + sb, ua + ub),
        "subi" => return flagged(sa - sb, ua - ub),
        // A product of 128 bits wraps to a negative number, which is out of range too.
        "muli" => return flagged(sa * sb, ua.wrapping_mul(ub)),
        "shli" => return flagged(sa << ub, ua << ub),
        "divsi" | "ceildivsi" | "floordivsi" if !fits_signed(sa / sb, width) => {
            return Err(Stop::Undefined);
        }
        "shrui" | "shrsi" if is_exact && ua % (1 << ub) != 0 => return Ok(vec![Poison]),
        "divui" if is_exact && ua % ub != 0 => return Ok(vec![Poison]),
        "divsi" if is_exact && sa % sb != 0 => return Ok(vec![Poison]),
        "shrui" => ua >> ub,
        "shrsi" => sa >> ub,
        "divui" => ua / ub,
        "divsi" => sa / sb,
        "ceildivui" => -floor(-ua, ub),
        "ceildivsi" => -floor(-sa, sb),
        "floordivsi" => floor(sa, sb),
        "remui" => ua % ub,
        "remsi" => sa % sb,
        "andi" => ua & ub,
        "ori" => ua | ub,
        "xori" => ua ^ ub,
        "maxsi" => sa.max(sb),
        "minsi" => sa.min(sb),
        "maxui" => ua.max(ub),
        "minui" => ua.min(ub),
        "addui_extended" => return Ok(vec![wrap(ua + ub, width), wrap((ua + ub) >> width, 1)]),
        "mulsi_extended" | "mului_extended" => {
            let product = if name == "mulsi_extended" { sa * sb } else { ua.wrapping_mul(ub) };
            return Ok(vec![wrap(product, width), wrap(product >> width, width)]);
        }
        "cmpi" => compare(op.cast::<CmpI>(ir).ok_or(Stop::Unsupported)?.predicate(ir).keyword()),
        "cmp" => {
            // It is spelled `#index<cmp_predicate KEYWORD>`.
            let text = op.property(ir, "pred").ok_or(Stop::Unsupported)?.display(ir).to_string();
            compare(text.trim_end_matches('>').rsplit(' ').next().ok_or(Stop::Unsupported)?)
        }
        _ => return Err(Stop::Unsupported),
    };
    Ok(vec![wrap(value, width)])
}

/// Rounding an `f64` result to `f32` gives what `f32` arithmetic does, for each of these.
fn floats(name: &str, op: Op, ir: &Ir, a: f64, b: f64) -> Result<Scalar, Stop> {
    let is_unordered = a.is_nan() || b.is_nan();
    let value = match name {
        "addf" => a + b,
        "subf" => a - b,
        "mulf" => a * b,
        "divf" => a / b,
        "remf" => a % b,
        // The sign of a NaN is not defined.
        "copysign" if b.is_nan() => return Ok(Unspecified),
        "copysign" => a.copysign(b),
        "maximumf" | "minimumf" if is_unordered => f64::NAN,
        "maxnumf" | "minnumf" if a.is_nan() => b,
        "maxnumf" | "minnumf" if b.is_nan() => a,
        "maximumf" | "maxnumf" => std::cmp::max_by(a, b, f64::total_cmp),
        "minimumf" | "minnumf" => std::cmp::min_by(a, b, f64::total_cmp),
        "cmpf" => {
            let predicate = op.cast::<CmpF>(ir).ok_or(Stop::Unsupported)?.predicate(ir);
            let holds = match predicate.keyword() {
                "false" => false,
                "true" => true,
                "ord" => !is_unordered,
                "uno" => is_unordered,
                keyword if is_unordered => keyword.starts_with('u'),
                keyword => relation(&keyword[1..], a, b),
            };
            return Ok(Int(holds.into()));
        }
        _ => return Err(Stop::Unsupported),
    };
    round(op, ir, value as f32, value)
}

fn from_int(name: &str, op: Op, ir: &Ir, bits: u64) -> Result<Scalar, Stop> {
    let (s, u) = (signed(bits, width(op.operand(ir, 0), ir)?), i128::from(bits));
    let target = width(op.result(ir, 0), ir);
    match name {
        "extsi" | "index_cast" => Ok(wrap(s, target?)),
        "extui" | "index_castui" => Ok(wrap(u, target?)),
        "absi" => Ok(wrap(s.abs(), target?)),
        "ctpop" => Ok(Int(bits.count_ones().into())),
        "ctlz" => Ok(Int((bits.leading_zeros() + target? - 64).into())),
        "cttz" => Ok(Int(bits.trailing_zeros().min(target?).into())),
        "trunci" => Ok(with_overflow(op, ir, target?, s, u)),
        "sitofp" => round(op, ir, s as f32, s as f64),
        "uitofp" => round(op, ir, u as f32, u as f64),
        "bitcast" if target.is_ok() => Ok(Int(bits)),
        "bitcast" => float_from_bits(op, ir, bits),
        _ => Err(Stop::Unsupported),
    }
}

fn from_float(name: &str, op: Op, ir: &Ir, a: f64) -> Result<Scalar, Stop> {
    let (target, whole) = (width(op.result(ir, 0), ir), a as i128);
    match name {
        "negf" => Ok(Float(-a)),
        "absf" => Ok(Float(a.abs())),
        "ceil" => Ok(Float(a.ceil())),
        "floor" => Ok(Float(a.floor())),
        "trunc" => Ok(Float(a.trunc())),
        "round" => Ok(Float(a.round())),
        "roundeven" => Ok(Float(a.round_ties_even())),
        "sqrt" => round(op, ir, (a as f32).sqrt(), a.sqrt()),
        "extf" | "truncf" => round(op, ir, a as f32, a),
        "fptosi" if !a.is_nan() && fits_signed(whole, target?) => Ok(wrap(whole, target?)),
        "fptoui" if !a.is_nan() && fits_unsigned(whole, target?) => Ok(wrap(whole, target?)),
        "fptosi" | "fptoui" => Ok(Poison),
        // Which NaN an op gives is not defined.
        "bitcast" if a.is_nan() => Ok(Unspecified),
        "bitcast" => match target {
            Ok(32) => Ok(Int((a as f32).to_bits().into())),
            Ok(_) => Ok(Int(a.to_bits())),
            Err(_) => round(op, ir, a as f32, a),
        },
        _ => Err(Stop::Unsupported),
    }
}

/// The result of an op whose exact value is `s` if its operands are signed, and `u` if not.
fn with_overflow(op: Op, ir: &Ir, width: u32, s: i128, u: i128) -> Scalar {
    let flags = property::<Overflow>(op, ir, "overflowFlags").unwrap_or_default();
    let overflows = (flags.contains(Overflow::NSW) && !fits_signed(s, width))
        || (flags.contains(Overflow::NUW) && !fits_unsigned(u, width));
    if overflows { Poison } else { wrap(s, width) }
}

fn fits_signed(value: i128, width: u32) -> bool {
    matches!(value >> (width - 1), 0 | -1)
}

fn fits_unsigned(value: i128, width: u32) -> bool {
    value >> width == 0
}

fn relation<T: PartialOrd>(name: &str, a: T, b: T) -> bool {
    match name {
        "eq" => a == b,
        "ne" => a != b,
        "lt" => a < b,
        "le" => a <= b,
        "gt" => a > b,
        "ge" => a >= b,
        _ => unreachable!("'{name}' is no relation"),
    }
}

/// The one of the two that has the format of the op's result.
fn round(op: Op, ir: &Ir, single: f32, double: f64) -> Result<Scalar, Stop> {
    match op.result(ir, 0).ty(ir).float_format(ir) {
        Some(FloatFormat::F32) => Ok(Float(single.into())),
        Some(FloatFormat::F64) => Ok(Float(double)),
        _ => Err(Stop::Unsupported),
    }
}

fn float_from_bits(op: Op, ir: &Ir, bits: u64) -> Result<Scalar, Stop> {
    round(op, ir, f32::from_bits(bits as u32), f64::from_bits(bits))
}

fn property<P: AsAttribute>(op: Op, ir: &Ir, name: &str) -> Option<P> {
    P::from_attribute(ir, op.property(ir, name)?)
}
