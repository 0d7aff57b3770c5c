//! The rules of LLVM for instructions that a valid op of the llvm dialect may still break.

use crate::context::Type;
use crate::dialects::llvm::{Alloca, ArrayType, Func, FunctionType, Poison, StructType, VoidType};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::rules::require;

/// A rule that depends on more than an op's own types and properties.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlaceRule {
    MarksStackSlot,
    InVariadicFunction,
    UnderPersonality,
}

impl PlaceRule {
    pub(super) fn of(opcode: &str) -> Option<Self> {
        match opcode {
            "intr.lifetime.start" | "intr.lifetime.end" => Some(Self::MarksStackSlot),
            "intr.vastart" => Some(Self::InVariadicFunction),
            "resume" => Some(Self::UnderPersonality),
            _ => None,
        }
    }

    pub(super) fn check(self, op: Op, ir: &Ir) -> Result<(), Unsupported> {
        let function = || op.parent_of_type::<Func>(ir).expect("it is in a function");
        match self {
            Self::MarksStackSlot => {
                let source = op.operand(ir, 0).defining_op(ir);
                let is_slot = source.is_some_and(|op| op.is::<Alloca>(ir) || op.is::<Poison>(ir));
                require(is_slot, "only the result of an 'llvm.alloca' has a lifetime")
            }
            Self::InVariadicFunction => require(
                function().function_type(ir).is_variadic(ir),
                "its function is not variadic",
            ),
            Self::UnderPersonality => {
                require(function().personality(ir).is_some(), "its function has no personality")
            }
        }
    }
}

/// Checks the intrinsics whose types are bound more tightly in LLVM than in their ops.
pub(super) fn check_intrinsic(op: Op, ir: &Ir, llvm_name: &str) -> Result<(), Unsupported> {
    let (Some(operand), Some(result)) = (op.operand_types(ir).next(), op.result_types(ir).next())
    else {
        return Ok(());
    };
    match llvm_name {
        "llvm.abs" => require(result == operand, "its result must have its operand's type"),
        "llvm.bswap" => {
            let is_even = operand.scalar(ir).int_width(ir).is_some_and(|width| width % 16 == 0);
            require(is_even, "it needs an even number of bytes")
        }
        _ if llvm_name.ends_with(".with.overflow") => {
            let fields = result.cast::<StructType>(ir).map(|pair| pair.fields(ir));
            let flag = Type::integer(ir, 1);
            let flags = operand.with_element_type(ir, flag).unwrap_or(flag);
            let is_pair = fields.is_some_and(|fields| fields.eq([operand, flags]));
            require(is_pair, "its result must be a pair of its operands' type and of flags")
        }
        _ => Ok(()),
    }
}

/// Checks the type of which an op allocates or skips elements.
pub(super) fn check_has_size(ir: &Ir, mut ty: Type) -> Result<(), Unsupported> {
    while let Some(array) = ty.cast::<ArrayType>(ir) {
        ty = array.element(ir);
    }
    let is_unsized = ty.cast::<StructType>(ir).is_some_and(|ty| ty.is_opaque(ir))
        || ty.cast::<FunctionType>(ir).is_some()
        || ty.cast::<VoidType>(ir).is_some();
    require(!is_unsized, "its element type has no size")
}
