//! What every target asks of an op, beyond passing the verifier.

use super::Unsupported;
use crate::context::{Dim, Type};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::{Module, UnrealizedConversionCast};
use crate::dialects::llvm::{PointerType, primitive_bits};
use crate::ir::{Ir, Op, Walk};

/// The name of an op of the llvm dialect without that prefix, which for most is LLVM's opcode. It is
/// empty for any other op.
pub(super) fn opcode(op: Op, ir: &Ir) -> &str {
    let name = op.name(ir);
    name.as_str(ir).strip_prefix("llvm.").filter(|_| name.is_registered(ir)).unwrap_or_default()
}

/// Refuses an op that the llvm dialect does not declare.
pub(super) fn check_is_known(op: Op, ir: &Ir) -> Result<(), Unsupported> {
    if !op.name(ir).is_registered(ir) {
        Err(Unsupported::new("it is unknown"))
    } else if opcode(op, ir).is_empty() {
        Err(Unsupported::new("nothing has lowered it to the llvm dialect"))
    } else {
        Ok(())
    }
}

/// The error for the first op that the lowering has left. It tells more than the error for a cast
/// that leads to that op.
pub(super) fn left_over(ir: &Ir, module: Op) -> Option<Diagnostic> {
    let mut ops = Walk::ops(module)
        .pre_order()
        .iter(ir)
        .filter(|op| !op.is::<UnrealizedConversionCast>(ir) && !op.is::<Module>(ir));
    ops.find_map(|op| Some(check_is_known(op, ir).err()?.at(op, ir)))
}

pub(super) fn check_cast(ir: &Ir, opcode: &str, from: Type, to: Type) -> Result<(), Unsupported> {
    let (from_bits, to_bits) = (primitive_bits(ir, from), primitive_bits(ir, to));
    if opcode == "bitcast" && from.scalar(ir).cast::<PointerType>(ir).is_none() {
        let is_scalable = |ty: Type| matches!(ty.shape(ir), Some([Dim::Scalable(_)]));
        let has_one_size = from_bits == to_bits && is_scalable(from) == is_scalable(to);
        // The size of a target's own type, such as `x86_amx`, is left to LLVM.
        let is_unknown = from_bits.is_none() || to_bits.is_none();
        return require(has_one_size || is_unknown, "its operand and its result differ in size");
    }
    require(from.shape(ir) == to.shape(ir), "its operand and its result differ in shape")?;
    match opcode {
        "trunc" | "fptrunc" => require(to_bits < from_bits, "its result must be the narrower"),
        "fpext" => require(to_bits > from_bits, "its result must be the wider"),
        _ => Ok(()),
    }
}

pub(super) fn require(holds: bool, problem: &str) -> Result<(), Unsupported> {
    if holds { Ok(()) } else { Err(Unsupported::new(problem)) }
}
