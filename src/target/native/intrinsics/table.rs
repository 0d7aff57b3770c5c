//! The table of the intrinsics that have code.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC::{
    SignedGreaterThan, SignedLessThan, UnsignedGreaterThan, UnsignedLessThan,
};

use super::Code::{self, FloatLanes, Lanes, Library, Pairs, Whole};
use super::floats::Extreme::{Greatest, Least};
use super::memory::Transfer;
use super::overflow::Checked::{Add, Mul, Shl, Sub};
use super::signature::Signature;
use super::signature::Slot::{
    self, Any, Bits, BytePairs, Exponent, Floats, Int, Ints, Lane, Pointer, Pointers, Same,
};
use crate::target::native::POINTER;
use crate::target::native::conversions::Sign::{Signed, Unsigned};
use crate::target::native::floats::FloatOp;
use crate::target::native::integers::IntOp;

const INT_UNARY: Signature = takes(&[Ints], &[Same]);
const INT_AND_FLAG: Signature = takes(&[Ints, Int], &[Same]);
const INT_BINARY: Signature = takes(&[Ints, Same], &[Same]);
const INT_TERNARY: Signature = takes(&[Ints, Same, Same], &[Same]);
const THREE_WAY: Signature = takes(&[Ints, Same], &[Ints]);
const WITH_OVERFLOW: Signature = takes(&[Ints, Same], &[Same, Bits(1)]);
const FLOAT_UNARY: Signature = takes(&[Floats], &[Same]);
const FLOAT_BINARY: Signature = takes(&[Floats, Same], &[Same]);
const FLOAT_TERNARY: Signature = takes(&[Floats, Same, Same], &[Same]);
const FLOAT_AND_POWER: Signature = takes(&[Floats, Exponent], &[Same]);
const FLOAT_TO_INT: Signature = takes(&[Floats], &[Ints]);
const FLOAT_TO_PAIR: Signature = takes(&[Floats], &[Same, Same]);
const INT_REDUCTION: Signature = takes(&[Ints], &[Lane]);
const FLOAT_REDUCTION: Signature = takes(&[Floats], &[Lane]);
const REDUCTION_WITH_START: Signature = takes(&[Floats, Slot::Lanes], &[Same]);
const COPY: Signature = takes(&[Pointer, Pointer, Int, Bits(1)], &[]);
const FILL: Signature = takes(&[Pointer, Bits(8), Int, Bits(1)], &[]);

const fn takes(arguments: &'static [Slot], results: &'static [Slot]) -> Signature {
    Signature { arguments, results }
}

/// Whether the intrinsic needs no code, as when it only informs an optimiser, a debugger or a cache.
pub(super) fn is_hint(name: &str) -> bool {
    matches!(
        name,
        "assume"
            | "donothing"
            | "experimental.noalias.scope.decl"
            | "fake.use"
            | "invariant.end"
            | "lifetime.end"
            | "lifetime.start"
            | "prefetch"
            | "sideeffect"
            | "va_end"
            | "vaend"
            | "var.annotation"
    )
}

/// Looks an intrinsic up by its name without `llvm.` and without suffixes.
pub(super) fn find(name: &str) -> Option<(Signature, Code)> {
    on_memory(name)
        .or_else(|| on_floats(name))
        .or_else(|| on_integers(name))
        .or_else(|| other(name))
}

fn on_memory(name: &str) -> Option<(Signature, Code)> {
    Some(match name {
        "memcpy" => (COPY, Whole(|t, call| t.transfer(call, Transfer::Copy, Some("memcpy")))),
        "memmove" => (COPY, Whole(|t, call| t.transfer(call, Transfer::Copy, Some("memmove")))),
        "memset" => (FILL, Whole(|t, call| t.transfer(call, Transfer::Fill, Some("memset")))),
        "memcpy.inline" => (COPY, Whole(|t, call| t.transfer(call, Transfer::Copy, None))),
        "memset.inline" => (FILL, Whole(|t, call| t.transfer(call, Transfer::Fill, None))),
        "load.relative" => {
            (takes(&[Pointer, Int], &[Same]), Whole(|t, call| t.load_relative(call)))
        }
        "stacksave" => (takes(&[], &[Pointer]), Whole(|t, call| t.stack_save(call))),
        "stackrestore" => (takes(&[Pointer], &[]), Whole(|t, call| t.stack_restore(call))),
        // The ops of these two are not named as LLVM's functions are.
        "va_start" | "vastart" => (takes(&[Pointer], &[]), Whole(|t, call| t.start_list(call.op))),
        "va_copy" | "vacopy" => {
            (takes(&[Pointer, Pointer], &[]), Whole(|t, call| t.copy_list(call.op)))
        }
        "objectsize" => {
            (takes(&[Pointer, Int, Int, Int], &[Int]), Whole(|t, call| t.object_size(call)))
        }
        "ptrmask" => {
            let mask = Lanes(|t, lane| t.ins().band(lane.args[0], lane.args[1]));
            (takes(&[Pointers, Bits(64)], &[Same]), mask)
        }
        "invariant.start" => {
            (takes(&[Int, Pointer], &[Pointer]), Whole(|t, call| t.constant_result(call, 0)))
        }
        _ => return None,
    })
}

fn on_floats(name: &str) -> Option<(Signature, Code)> {
    const UNARY_FUNCTIONS: [&str; 17] = [
        "sin",
        "cos",
        "tan",
        "asin",
        "acos",
        "atan",
        "sinh",
        "cosh",
        "tanh",
        "exp",
        "exp2",
        "exp10",
        "log",
        "log2",
        "log10",
        "rint",
        "nearbyint",
    ];
    Some(match name {
        "fabs" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.ins().fabs(lane.args[0])))),
        "sqrt" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.ins().sqrt(lane.args[0])))),
        "ceil" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.ins().ceil(lane.args[0])))),
        "floor" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.ins().floor(lane.args[0])))),
        "trunc" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.ins().trunc(lane.args[0])))),
        "roundeven" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.ins().nearest(lane.args[0])))),
        "round" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.round(lane.args[0])))),
        "canonicalize" => (FLOAT_UNARY, FloatLanes(|t, lane| Ok(t.quiet(lane.args[0])))),
        "copysign" => {
            (FLOAT_BINARY, FloatLanes(|t, lane| Ok(t.ins().fcopysign(lane.args[0], lane.args[1]))))
        }
        "minimum" => (FLOAT_BINARY, FloatLanes(|t, lane| Ok(t.extreme(Least, lane)))),
        "maximum" => (FLOAT_BINARY, FloatLanes(|t, lane| Ok(t.extreme(Greatest, lane)))),
        "minnum" | "minimumnum" => {
            (FLOAT_BINARY, FloatLanes(|t, lane| Ok(t.extreme_number(Least, lane))))
        }
        "maxnum" | "maximumnum" => {
            (FLOAT_BINARY, FloatLanes(|t, lane| Ok(t.extreme_number(Greatest, lane))))
        }
        "fma" => (FLOAT_TERNARY, Whole(|t, call| t.fused_multiply_add(call))),
        "fmuladd" => (FLOAT_TERNARY, Whole(|t, call| t.multiply_then_add(call))),
        "pow" => (FLOAT_BINARY, Library("pow")),
        "atan2" => (FLOAT_BINARY, Library("atan2")),
        "powi" => (FLOAT_AND_POWER, Whole(|t, call| t.with_exponent(call, |t, x, n| t.powi(x, n)))),
        "ldexp" => {
            (FLOAT_AND_POWER, Whole(|t, call| t.with_exponent(call, |t, x, n| t.ldexp(x, n))))
        }
        "frexp" => (takes(&[Floats], &[Same, Ints]), Pairs(|t, lane| t.frexp(lane))),
        "modf" => (FLOAT_TO_PAIR, Pairs(|t, lane| t.modf(lane))),
        "sincos" => {
            let both = Pairs(|t, lane| Ok(["sin", "cos"].map(|f| t.call_math(f, &lane.args[..1]))));
            (FLOAT_TO_PAIR, both)
        }
        "lround" | "llround" => (FLOAT_TO_INT, FloatLanes(|t, lane| Ok(t.lround(lane)))),
        "lrint" | "llrint" => (FLOAT_TO_INT, FloatLanes(|t, lane| Ok(t.lrint(lane)))),
        "fptosi.sat" => (FLOAT_TO_INT, FloatLanes(|t, lane| Ok(t.saturate_float(Signed, lane)))),
        "fptoui.sat" => (FLOAT_TO_INT, FloatLanes(|t, lane| Ok(t.saturate_float(Unsigned, lane)))),
        "is.fpclass" => (takes(&[Floats, Int], &[Bits(1)]), Whole(|t, call| t.is_in_classes(call))),
        _ => (FLOAT_UNARY, Library(UNARY_FUNCTIONS.into_iter().find(|&known| known == name)?)),
    })
}

fn on_integers(name: &str) -> Option<(Signature, Code)> {
    Some(match name {
        "ctpop" => (INT_UNARY, Lanes(|t, lane| t.ins().popcnt(lane.args[0]))),
        "ctlz" => (INT_AND_FLAG, Lanes(|t, lane| t.leading_zeros(lane))),
        "cttz" => (INT_AND_FLAG, Lanes(|t, lane| t.trailing_zeros(lane))),
        "bitreverse" => (INT_UNARY, Lanes(|t, lane| t.reverse_bits(lane))),
        "bswap" => (takes(&[BytePairs], &[Same]), Lanes(|t, lane| t.reverse_bytes(lane))),
        "fshl" => (INT_TERNARY, Lanes(|t, lane| t.funnel_shift_left(lane))),
        "fshr" => (INT_TERNARY, Lanes(|t, lane| t.funnel_shift_right(lane))),
        "abs" => (INT_AND_FLAG, Lanes(|t, lane| t.absolute(lane))),
        "smin" => (INT_BINARY, Lanes(|t, lane| t.first_if(SignedLessThan, lane))),
        "smax" => (INT_BINARY, Lanes(|t, lane| t.first_if(SignedGreaterThan, lane))),
        "umin" => (INT_BINARY, Lanes(|t, lane| t.first_if(UnsignedLessThan, lane))),
        "umax" => (INT_BINARY, Lanes(|t, lane| t.first_if(UnsignedGreaterThan, lane))),
        "scmp" => (THREE_WAY, Lanes(|t, lane| t.three_way(SignedLessThan, lane))),
        "ucmp" => (THREE_WAY, Lanes(|t, lane| t.three_way(UnsignedLessThan, lane))),
        "sadd.sat" => (INT_BINARY, Lanes(|t, lane| t.saturating(Signed, Add, lane))),
        "uadd.sat" => (INT_BINARY, Lanes(|t, lane| t.saturating(Unsigned, Add, lane))),
        "ssub.sat" => (INT_BINARY, Lanes(|t, lane| t.saturating(Signed, Sub, lane))),
        "usub.sat" => (INT_BINARY, Lanes(|t, lane| t.saturating(Unsigned, Sub, lane))),
        "sshl.sat" => (INT_BINARY, Lanes(|t, lane| t.saturating(Signed, Shl, lane))),
        "ushl.sat" => (INT_BINARY, Lanes(|t, lane| t.saturating(Unsigned, Shl, lane))),
        "sadd.with.overflow" => (WITH_OVERFLOW, Pairs(|t, l| Ok(t.overflowing(Signed, Add, l)))),
        "uadd.with.overflow" => (WITH_OVERFLOW, Pairs(|t, l| Ok(t.overflowing(Unsigned, Add, l)))),
        "ssub.with.overflow" => (WITH_OVERFLOW, Pairs(|t, l| Ok(t.overflowing(Signed, Sub, l)))),
        "usub.with.overflow" => (WITH_OVERFLOW, Pairs(|t, l| Ok(t.overflowing(Unsigned, Sub, l)))),
        "smul.with.overflow" => (WITH_OVERFLOW, Pairs(|t, l| Ok(t.overflowing(Signed, Mul, l)))),
        "umul.with.overflow" => (WITH_OVERFLOW, Pairs(|t, l| Ok(t.overflowing(Unsigned, Mul, l)))),
        _ => return None,
    })
}

fn other(name: &str) -> Option<(Signature, Code)> {
    let identity = Whole(|t, call| t.forward(call.op));
    Some(match name {
        "expect" => (INT_BINARY, identity),
        "expect.with.probability" => (takes(&[Int, Same, Floats], &[Same]), identity),
        "annotation" => (takes(&[Int, Pointer, Pointer, Int], &[Same]), identity),
        "ptr.annotation" => (takes(&[Pointer, Pointer, Pointer, Int, Pointer], &[Same]), identity),
        "ssa.copy" | "arithmetic.fence" => (takes(&[Any], &[Same]), identity),
        // The address of a thread-local symbol is already that of this thread's copy.
        "threadlocal.address" | "launder.invariant.group" | "strip.invariant.group" => {
            (takes(&[Pointer], &[Same]), identity)
        }
        "is.constant" => {
            let is_known = Whole(|t, call| {
                let is_known = t.known_argument(call, 0).is_some();
                t.constant_result(call, is_known.into())
            });
            (takes(&[Any], &[Int]), is_known)
        }
        "frameaddress" => {
            let read =
                Whole(|t, call| t.of_own_frame(call, |t| t.ins().get_frame_pointer(POINTER)));
            (takes(&[Int], &[Pointer]), read)
        }
        "returnaddress" => {
            let read =
                Whole(|t, call| t.of_own_frame(call, |t| t.ins().get_return_address(POINTER)));
            (takes(&[Int], &[Pointer]), read)
        }
        "trap" => (takes(&[], &[]), Whole(|t, call| t.trap(call))),
        "ubsantrap" => (takes(&[Int], &[]), Whole(|t, call| t.trap(call))),
        "debugtrap" => {
            let stop = Whole(|t, _| {
                t.ins().debugtrap();
                Ok(())
            });
            (takes(&[], &[]), stop)
        }
        _ => return reduction(name.strip_prefix("vector.reduce.")?),
    })
}

fn reduction(name: &str) -> Option<(Signature, Code)> {
    macro_rules! by {
        (|$t:ident, $lane:ident| $combine:expr) => {
            Whole(|t, call| t.reduce(call, |$t, $lane| $combine))
        };
    }
    Some(match name {
        "add" => (INT_REDUCTION, by!(|t, lane| Ok(t.int_lane(IntOp::Add, lane)))),
        "mul" => (INT_REDUCTION, by!(|t, lane| Ok(t.int_lane(IntOp::Mul, lane)))),
        "and" => (INT_REDUCTION, by!(|t, lane| Ok(t.int_lane(IntOp::And, lane)))),
        "or" => (INT_REDUCTION, by!(|t, lane| Ok(t.int_lane(IntOp::Or, lane)))),
        "xor" => (INT_REDUCTION, by!(|t, lane| Ok(t.int_lane(IntOp::XOr, lane)))),
        "smin" => (INT_REDUCTION, by!(|t, lane| Ok(t.first_if(SignedLessThan, lane)))),
        "smax" => (INT_REDUCTION, by!(|t, lane| Ok(t.first_if(SignedGreaterThan, lane)))),
        "umin" => (INT_REDUCTION, by!(|t, lane| Ok(t.first_if(UnsignedLessThan, lane)))),
        "umax" => (INT_REDUCTION, by!(|t, lane| Ok(t.first_if(UnsignedGreaterThan, lane)))),
        "fadd" => (REDUCTION_WITH_START, by!(|t, lane| t.float_lane(FloatOp::Add, lane))),
        "fmul" => (REDUCTION_WITH_START, by!(|t, lane| t.float_lane(FloatOp::Mul, lane))),
        "fmin" => (FLOAT_REDUCTION, by!(|t, lane| Ok(t.extreme_number(Least, lane)))),
        "fmax" => (FLOAT_REDUCTION, by!(|t, lane| Ok(t.extreme_number(Greatest, lane)))),
        "fminimum" => (FLOAT_REDUCTION, by!(|t, lane| Ok(t.extreme(Least, lane)))),
        "fmaximum" => (FLOAT_REDUCTION, by!(|t, lane| Ok(t.extreme(Greatest, lane)))),
        _ => return None,
    })
}
