//! LLVM's intrinsics, whether they are ops of their own or named by an `llvm.call_intrinsic`.
//!
//! The table gives each a signature and the function that emits its code. The signature is checked
//! first, since the verifier knows nothing of an `llvm.call_intrinsic`, so the code may rely on it.

mod floats;
mod integers;
mod memory;
mod overflow;
mod signature;
mod table;

pub(super) use floats::Extreme;

use cranelift_codegen::ir::InstBuilder;
use smallvec::SmallVec;

use super::branches::UNREACHABLE;
use super::function::Translator;
use super::integers::low_bits;
use super::values::{Lane, Scalars};
use super::{Result, cl};
use crate::context::AttributeKind;
use crate::dialects::llvm::{self, CallIntrinsic, Intrinsic, IntrinsicArgument};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

/// How the code of an intrinsic is emitted.
#[derive(Clone, Copy)]
enum Code {
    /// One lane of the result at a time.
    Lanes(fn(&mut Translator<'_>, Lane) -> cl::Value),
    /// The same, for floats. The function sees only `f32` and `f64`.
    FloatLanes(fn(&mut Translator<'_>, Lane) -> Result<cl::Value>),
    /// For each lane, a call of the C library's function of this name, or of its `f32` version.
    Library(&'static str),
    /// One lane at a time of a result that is a pair. The lane's `to` is that of the second field.
    Pairs(fn(&mut Translator<'_>, Lane) -> Result<[cl::Value; 2]>),
    /// All at once.
    Whole(fn(&mut Translator<'_>, &Call) -> Result),
}

/// An op that calls an intrinsic.
struct Call {
    op: Op,
    /// In LLVM's order.
    arguments: SmallVec<[IntrinsicArgument; 4]>,
}

impl Translator<'_> {
    /// Translates an `llvm.intr` op, an `llvm.call_intrinsic`, or an `llvm.call` of an intrinsic.
    pub(super) fn intrinsic(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let name = without_type_suffixes(name_of(op, ir).unwrap_or_default());
        if table::is_hint(name) && op.num_results(ir) == 0 {
            return Ok(());
        }
        let Some((signature, code)) = table::find(name) else {
            return Err(Unsupported::new(format_args!("there is no code for 'llvm.{name}'")));
        };
        if op.cast::<CallIntrinsic>(ir).is_some_and(|call| call.bundle_operands(ir).len() > 0) {
            return Err(Unsupported::new("it has operand bundles"));
        }
        let arguments = match Intrinsic::of(op, ir) {
            Some(intrinsic) => intrinsic.arguments(op, ir).collect(),
            None => op.operands(ir).map(IntrinsicArgument::Value).collect(),
        };
        let call = Call { op, arguments };
        if !signature.accepts(&call, ir) {
            return Err(Unsupported::new(format_args!("its types are not those of 'llvm.{name}'")));
        }
        match code {
            Code::Lanes(emit) => self.for_each_lane(op, |t, lane| Ok(emit(t, lane))),
            Code::FloatLanes(emit) => self.for_each_float_lane(op, emit),
            Code::Library(name) => {
                let count = call.arguments.len();
                self.for_each_float_lane(op, |t, lane| Ok(t.call_math(name, &lane.args[..count])))
            }
            Code::Pairs(emit) => self.for_each_pair(op, emit),
            Code::Whole(emit) => emit(self, &call),
        }
    }

    fn for_each_float_lane(
        &mut self,
        op: Op,
        emit: impl Fn(&mut Self, Lane) -> Result<cl::Value>,
    ) -> Result {
        self.for_each_lane(op, |t, lane| t.with_widened_floats(lane, &emit))
    }

    fn for_each_pair(
        &mut self,
        op: Op,
        emit: fn(&mut Translator<'_>, Lane) -> Result<[cl::Value; 2]>,
    ) -> Result {
        let ir = self.ir;
        let result = op.result(ir, 0);
        let parts = self.types.parts(result.ty(ir))?;
        let left = self.scalars(op.operand(ir, 0))?;
        let right = self.scalars(op.operand(ir, op.num_operands(ir) - 1))?;
        let (from, to) = (parts[0].scalar, parts[left.len()].scalar);
        let (mut firsts, mut seconds) = (Scalars::new(), Scalars::new());
        for (a, b) in left.into_iter().zip(right) {
            let lane = self.widen_floats(Lane { args: [a, b, a], from, to })?;
            let [first, second] = emit(self, lane)?;
            firsts.push(self.narrow_float(first, from));
            seconds.push(self.narrow_float(second, to));
        }
        firsts.extend(seconds);
        self.define(result, &firsts);
        Ok(())
    }

    /// The value of an argument, if it is a constant integer.
    fn known_argument(&mut self, call: &Call, number: usize) -> Option<u64> {
        match call.arguments[number] {
            IntrinsicArgument::Value(value) => self.known_int(value)?.try_into().ok(),
            IntrinsicArgument::Immediate(constant) => match constant.kind(self.ir) {
                AttributeKind::Int { value, .. } => value.to_u64(),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value of an argument that LLVM requires to be a constant.
    fn constant_argument(&mut self, call: &Call, number: usize) -> Result<u64> {
        self.known_argument(call, number).ok_or_else(|| {
            Unsupported::new(format_args!("its argument {number} is not a constant of 64 bits"))
        })
    }

    /// An argument that is a pointer or an integer, in a register.
    fn scalar_argument(&mut self, call: &Call, number: usize) -> Result<cl::Value> {
        if let IntrinsicArgument::Value(value) = call.arguments[number] {
            return self.scalar(value);
        }
        let constant = self.constant_argument(call, number)?;
        Ok(self.int(cl::types::I64, constant.into()))
    }

    /// The result is an integer or a pointer with the low bits of `value`.
    fn constant_result(&mut self, call: &Call, value: u128) -> Result {
        let result = call.op.result(self.ir, 0);
        let scalar = self.types.scalar(result.ty(self.ir))?;
        let value = self.int(scalar.machine(), value & low_bits(scalar.bits()));
        self.define(result, &[value]);
        Ok(())
    }

    /// Cranelift's `trap` would end the block, in which more ops follow.
    fn trap(&mut self, _: &Call) -> Result {
        let never = self.int(cl::types::I8, 0);
        self.ins().trapz(never, UNREACHABLE);
        Ok(())
    }

    /// Combines all the lanes of all the operands, from the first to the last.
    fn reduce(
        &mut self,
        call: &Call,
        combine: fn(&mut Translator<'_>, Lane) -> Result<cl::Value>,
    ) -> Result {
        let result = call.op.result(self.ir, 0);
        let scalar = self.types.scalar(result.ty(self.ir))?;
        let mut total = None;
        for operand in call.op.operands(self.ir) {
            for next in self.scalars(operand)? {
                total = Some(match total {
                    Some(a) => {
                        let lane = Lane { args: [a, next, a], from: scalar, to: scalar };
                        self.with_widened_floats(lane, combine)?
                    }
                    None => next,
                });
            }
        }
        self.define(result, &[total.expect("a vector has a lane")]);
        Ok(())
    }
}

/// The name of the intrinsic that `op` calls, without `llvm.`.
fn name_of(op: Op, ir: &Ir) -> Option<&str> {
    let name = if let Some(call) = op.cast::<CallIntrinsic>(ir) {
        call.intrinsic(ir)
    } else if let Some(call) = op.cast::<llvm::Call>(ir) {
        call.callee(ir)?.name(ir)
    } else {
        return op.name(ir).as_str(ir).strip_prefix("llvm.intr.");
    };
    name.as_str(ir)?.strip_prefix("llvm.")
}

/// Strips the suffixes such as `.p0`, `.i32` or `.v4f32` that name an intrinsic's overloaded types.
fn without_type_suffixes(mut name: &str) -> &str {
    let is_type = |suffix: &str| {
        let rest = suffix.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let kind = &suffix[..suffix.len() - rest.len()];
        !rest.is_empty() && matches!(kind, "i" | "f" | "bf" | "p" | "v")
    };
    while let Some((rest, _)) = name.rsplit_once('.').filter(|(_, suffix)| is_type(suffix)) {
        name = rest;
    }
    name
}
