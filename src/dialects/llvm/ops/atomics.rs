//! Atomic updates of memory, and fences.

use super::constraints::{Compatible, Floats, is_pointer, is_scalable_vector};
use super::memory::define_access;
use crate::context::{Context, Identifier, Type};
use crate::definition::TypeConstraint;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    AtomicBinOp, AtomicOrdering, PointerType, StructType, is_compatible_float, primitive_bits,
};
use crate::ir::{Ir, Op};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

define_access! {
    /// Combines a value in memory with another in one atomic step, and gives the old one.
    pub struct AtomicRMW = "llvm.atomicrmw" {
        operands: [address: PointerType, value: Compatible],
        results: [result = value],
        properties: [
            operation as "bin_op" / set_operation: AtomicBinOp,
            ordering / set_ordering: AtomicOrdering,
            syncscope / set_syncscope: Optional<Identifier>,
            alignment / set_alignment: Optional<u64>,
            is_volatile as "volatile_" / set_volatile: Flag,
        ],
        traits: [LocalVerify],
        format: "(`volatile` $is_volatile^)? $operation $address `,` $value (`syncscope` `(` $syncscope^ `)`)? \
                 $ordering attr-dict `:` type($address) `,` type($value)",
    }

    /// Stores `value` if memory holds `expected`, in one atomic step. It gives a struct of the old
    /// value and whether it stored. A weak one may fail without a reason.
    pub struct AtomicCmpXchg = "llvm.cmpxchg" {
        operands: [address: PointerType, expected = value, value: Exchangeable],
        results: [result = with_success_flag(value)],
        properties: [
            success_ordering / set_success_ordering: AtomicOrdering,
            failure_ordering / set_failure_ordering: AtomicOrdering,
            syncscope / set_syncscope: Optional<Identifier>,
            alignment / set_alignment: Optional<u64>,
            is_weak as "weak" / set_weak: Flag,
            is_volatile as "volatile_" / set_volatile: Flag,
        ],
        traits: [LocalVerify],
        format: "(`weak` $is_weak^)? (`volatile` $is_volatile^)? $address `,` $expected `,` $value \
                 (`syncscope` `(` $syncscope^ `)`)? $success_ordering $failure_ordering \
                 attr-dict `:` type($address) `,` type($value)",
    }
}

define_op! {
    /// Orders the memory accesses around it, as other threads see them.
    pub struct Fence = "llvm.fence" {
        properties: [ordering / set_ordering: AtomicOrdering, syncscope / set_syncscope: Optional<Identifier>],
        traits: [LocalVerify],
        format: "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict",
    }
}

impl Verify for AtomicRMW {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        use AtomicBinOp::{FAdd, FMax, FMaximum, FMin, FMinimum, FSub, Xchg};

        let (ty, operation) = (self.value(ir).ty(ir), self.operation(ir));
        let suits_operation = match operation {
            Xchg => is_atomic_type(ir, ty),
            FAdd | FSub | FMax | FMin | FMaximum | FMinimum => {
                Floats::accepts(ty, ir) && !is_scalable_vector(ir, ty)
            }
            _ => ty.is_signless_integer(ir) && matches!(ty.int_width(ir), Some(8 | 16 | 32 | 64)),
        };
        if !suits_operation {
            let operation = operation.keyword();
            return Err(
                self.op_error(ir, format_args!("cannot apply '{operation}' to '{}'", ty.brief(ir)))
            );
        }
        check_is_ordered(*self, ir, self.ordering(ir))
    }
}

impl Verify for AtomicCmpXchg {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let failure = self.failure_ordering(ir);
        check_atomic_type(*self, ir, self.value(ir).ty(ir))?;
        check_is_ordered(*self, ir, self.success_ordering(ir))?;
        check_is_ordered(*self, ir, failure)?;
        if matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel) {
            return Err(self.op_error(ir, "stores nothing on failure, and so cannot release then"));
        }
        Ok(())
    }
}

impl Verify for Fence {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let ordering = self.ordering(ir);
        if !is_ordered(ordering) || ordering == AtomicOrdering::Monotonic {
            return Err(self.op_error(ir, "needs an ordering that acquires or releases"));
        }
        Ok(())
    }
}

define_constraint! {
    struct Exchangeable = "a signless integer or a pointer", |ty, ctx| ty.is_signless_integer(ctx) || is_pointer(ctx, ty);
}

/// Whether it is `monotonic` or stronger.
pub(super) fn is_ordered(ordering: AtomicOrdering) -> bool {
    !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered)
}

pub(super) fn check_atomic_type(op: Op, ir: &Ir, ty: Type) -> Result<(), Diagnostic> {
    if !is_atomic_type(ir, ty) {
        return Err(op.op_error(ir, format_args!("cannot access '{}' atomically", ty.brief(ir))));
    }
    Ok(())
}

/// Whether it is a pointer, or a number whose size in bytes is a power of two.
fn is_atomic_type(ctx: &Context, ty: Type) -> bool {
    let is_number = ty.is_signless_integer(ctx) || is_compatible_float(ctx, ty);
    let fills_bytes =
        primitive_bits(ctx, ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two());
    is_pointer(ctx, ty) || (is_number && fills_bytes)
}

fn check_is_ordered(op: Op, ir: &Ir, ordering: AtomicOrdering) -> Result<(), Diagnostic> {
    if !is_ordered(ordering) {
        return Err(op.op_error(ir, "needs an ordering that is 'monotonic' or stronger"));
    }
    Ok(())
}

fn with_success_flag(ctx: &Context, value: Type) -> Option<Type> {
    StructType::literal(ctx, &[value, Type::integer(ctx, 1)]).ok().map(|ty| *ty)
}
