//! Overflow flags, fast-math flags and rounding modes.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use crate::context::{Attribute, Context, InvalidValue, Registry, RoundingMode};
use crate::definition::{AsAttribute, Spelling};
use crate::diagnostic::Diagnostic;
use crate::text::{DataSyntax, FlagSyntax, Parser, Printer};
use crate::{define_data, define_enum};

/// Declares a set of flags, and the private attribute that stores it.
macro_rules! flags {
    (
        $(#[$doc:meta])*
        pub struct $name:ident in $stored:ident = $attribute:literal, separated by $separator:literal {
            $($(#[$flag_doc:meta])* $flag:ident = $bits:literal as $keyword:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[doc = concat!("\nAs an [attribute](AsAttribute), it is `#", $attribute, "<...>`.")]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            $($(#[$flag_doc])* pub const $flag: Self = Self($bits);)*

            const SYNTAX: FlagSyntax = FlagSyntax::new($separator, &[$(($keyword, $bits)),*]);

            /// Whether all flags of `other` are set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(Self::SYNTAX.names(self.0)).finish()
            }
        }

        impl AsAttribute for $name {
            const SUMMARY: &'static str = concat!("an '#", $attribute, "'");
            const SPELLING: Spelling = Spelling::Body($attribute);

            fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
                attribute.cast::<$stored>(ctx).map(|stored| Self(stored.bits(ctx)))
            }

            fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
                $stored::new(ctx, self.0).map(|stored| *stored)
            }
        }

        define_data! {
            struct $stored: Attribute = $attribute {
                parameters: [bits: u32],
                verify: |_, bits| match $name::SYNTAX.covers(bits) {
                    true => Ok(()),
                    false => Err(InvalidValue::new("a bit stands for no flag")),
                },
            }
        }

        impl DataSyntax for $stored {
            fn parse(parser: &mut Parser<'_>) -> Result<(u32,), Diagnostic> {
                Ok(($name::SYNTAX.parse(parser)?,))
            }

            fn print(self, printer: &mut Printer<'_>) {
                $name::SYNTAX.print(printer, self.bits(printer.context()));
            }
        }
    };
}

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
