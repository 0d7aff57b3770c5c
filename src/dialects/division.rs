//! When a division or a remainder of integers cannot trap, and so may be speculated.

use crate::context::Int;
use crate::definition::Speculatability;
use crate::ir::{Ir, Value};

/// Implements `ConditionallySpeculatable` for ops whose divisor is `rhs`, by a function with the
/// signature of [`divisor_speculatability`].
macro_rules! speculatable_divisions {
    (by $check:ident; unsigned: $($unsigned:ident),*; signed: $($signed:ident),*;) => {
        $(speculatable_divisions!(@one $unsigned $check is_safe_unsigned_divisor);)*
        $(speculatable_divisions!(@one $signed $check is_safe_signed_divisor);)*
    };
    (@one $op:ident $check:ident $is_safe:ident) => {
        impl $crate::definition::ConditionallySpeculatable for $op {
            fn speculatability(self, ir: &$crate::ir::Ir) -> $crate::definition::Speculatability {
                $check(self.rhs(ir), ir, $crate::dialects::division::$is_safe)
            }
        }
    };
}
pub(super) use speculatable_divisions;

pub(super) fn is_safe_unsigned_divisor(divisor: &Int) -> bool {
    !divisor.is_zero()
}

/// The least integer divided by -1 overflows.
pub(super) fn is_safe_signed_divisor(divisor: &Int) -> bool {
    !divisor.is_zero() && !divisor.is_all_ones()
}

/// A division cannot trap if its divisor is a constant whose elements are all safe.
pub(super) fn divisor_speculatability(
    divisor: Value,
    ir: &Ir,
    is_safe: fn(&Int) -> bool,
) -> Speculatability {
    let Some(constant) = divisor.constant(ir) else { return Speculatability::No };
    let all_safe = match constant.as_dense_elements(ir) {
        Some(elements) => elements.values().ints().all(|element| is_safe(&element)),
        None => constant.as_int(ir).is_some_and(is_safe),
    };
    if all_safe { Speculatability::Yes } else { Speculatability::No }
}
