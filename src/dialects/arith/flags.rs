//! Overflow flags, fast-math flags and rounding modes.

use crate::context::{Registry, RoundingMode};
use crate::define_enum;
use crate::dialects::flags::flags;

flags! {
    /// The kinds of overflow on which an op gives poison. Otherwise it wraps.
    #[doc(alias = "IntegerOverflowFlags")]
    pub struct Overflow in StoredOverflow = "arith.overflow", separated by ", " {
        /// The op always wraps.
        NONE = 0 as "none",
        /// No signed wrap.
        NSW = 1 as "nsw",
        /// No unsigned wrap.
        NUW = 2 as "nuw",
    }
}

flags! {
    /// The assumptions and transformations that are allowed for a float op.
    #[doc(alias = "FastMathFlags")]
    pub struct FastMath in StoredFastMath = "arith.fastmath", separated by "," {
        /// None at all.
        NONE = 0 as "none",
        /// All of them.
        FAST = 127 as "fast",
        /// It may be regrouped with its neighbours.
        REASSOC = 1 as "reassoc",
        /// No operand or result is a NaN.
        NNAN = 2 as "nnan",
        /// No operand or result is infinite.
        NINF = 4 as "ninf",
        /// The sign of a zero does not matter.
        NSZ = 8 as "nsz",
        /// A division may multiply by the reciprocal.
        ARCP = 16 as "arcp",
        /// It may be fused with another op, and rounded once.
        CONTRACT = 32 as "contract",
        /// A function may be approximated.
        AFN = 64 as "afn",
    }
}

define_enum! {
    /// How a truncation rounds. It converts to the [`RoundingMode`] that floats take.
    #[doc(alias = "RoundingModeAttr")]
    pub enum Rounding: i32 {
        /// To the nearer value, and the even one in a tie.
        ToNearestEven = 0 as "to_nearest_even",
        /// Towards negative infinity.
        Downward = 1 as "downward",
        /// Towards positive infinity.
        Upward = 2 as "upward",
        /// Towards zero.
        TowardZero = 3 as "toward_zero",
        /// To the nearer value, and away from zero in a tie.
        ToNearestAway = 4 as "to_nearest_away",
    }
}

impl From<Rounding> for RoundingMode {
    fn from(rounding: Rounding) -> Self {
        match rounding {
            Rounding::ToNearestEven => Self::NearestTiesToEven,
            Rounding::Downward => Self::TowardNegative,
            Rounding::Upward => Self::TowardPositive,
            Rounding::TowardZero => Self::TowardZero,
            Rounding::ToNearestAway => Self::NearestTiesToAway,
        }
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.add_data_with_syntax::<StoredOverflow>();
    registry.add_data_with_syntax::<StoredFastMath>();
}
