//! The float formats, and the few parameters from which all their behaviour follows.

use std::fmt;

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $width:literal, $precision:literal, $min:literal, $specials:ident;)*) => {
        /// The encoding of a floating-point number. There is one for each builtin float type.
        #[doc(alias = "fltSemantics")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatFormat {
            $($(#[$doc])* $variant,)*
        }

        impl FloatFormat {
            /// Every format, in the order of declaration.
            pub const ALL: [FloatFormat; 18] = [$(FloatFormat::$variant),*];

            /// The name of the format's type, such as `f32`.
            pub const fn name(self) -> &'static str {
                match self { $(FloatFormat::$variant => $name,)* }
            }

            /// The number of bits in a value.
            pub const fn width(self) -> u32 {
                match self { $(FloatFormat::$variant => $width,)* }
            }

            /// The number of bits in the significand, the leading one included.
            #[doc(alias = "getFPMantissaWidth")]
            pub const fn precision(self) -> u32 {
                match self { $(FloatFormat::$variant => $precision,)* }
            }

            /// The exponent of the least normal value.
            const fn min_exponent(self) -> i64 {
                match self { $(FloatFormat::$variant => $min,)* }
            }

            pub(super) const fn specials(self) -> Specials {
                match self { $(FloatFormat::$variant => Specials::$specials,)* }
            }
        }
    };
}

formats! {
    /// Two exponent bits and one fraction bit; no infinity or NaN.
    F4E2M1FN = "f4E2M1FN", 4, 2, 0, None;
    /// Two exponent bits and three fraction bits; no infinity or NaN.
    F6E2M3FN = "f6E2M3FN", 6, 4, 0, None;
    /// Three exponent bits and two fraction bits; no infinity or NaN.
    F6E3M2FN = "f6E3M2FN", 6, 3, -2, None;
    /// Five exponent bits and two fraction bits.
    F8E5M2 = "f8E5M2", 8, 3, -14, Ieee;
    /// Four exponent bits and three fraction bits.
    F8E4M3 = "f8E4M3", 8, 4, -6, Ieee;
    /// Four exponent bits and three fraction bits; no infinity.
    F8E4M3FN = "f8E4M3FN", 8, 4, -6, NanIsAllOnes;
    /// Five exponent bits and two fraction bits; no infinity or negative zero.
    F8E5M2FNUZ = "f8E5M2FNUZ", 8, 3, -15, NanIsNegativeZero;
    /// Four exponent bits and three fraction bits; no infinity or negative zero.
    F8E4M3FNUZ = "f8E4M3FNUZ", 8, 4, -7, NanIsNegativeZero;
    /// Four exponent bits with a bias of 11, and three fraction bits; no infinity or negative zero.
    F8E4M3B11FNUZ = "f8E4M3B11FNUZ", 8, 4, -10, NanIsNegativeZero;
    /// Three exponent bits and four fraction bits.
    F8E3M4 = "f8E3M4", 8, 5, -2, Ieee;
    /// Eight exponent bits alone: the powers of two, and a NaN.
    F8E8M0FNU = "f8E8M0FNU", 8, 1, -127, NanIsAllOnes;
    /// The top half of an `f32`.
    BF16 = "bf16", 16, 8, -126, Ieee;
    /// IEEE 754 binary16.
    F16 = "f16", 16, 11, -14, Ieee;
    /// The range of `f32` with the precision of `f16`, in 19 bits.
    TF32 = "tf32", 19, 11, -126, Ieee;
    /// IEEE 754 binary32.
    F32 = "f32", 32, 24, -126, Ieee;
    /// IEEE 754 binary64.
    F64 = "f64", 64, 53, -1022, Ieee;
    /// The x87 extended format, which stores the significand's leading bit.
    F80 = "f80", 80, 64, -16382, Ieee;
    /// IEEE 754 binary128.
    F128 = "f128", 128, 113, -16382, Ieee;
}

impl FloatFormat {
    /// The format whose type is called `name`.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<FloatFormat> {
        let name = name.as_ref();
        FloatFormat::ALL.into_iter().rfind(|format| format.name().as_bytes() == name)
    }

    /// The exponent of the least positive value.
    pub(super) fn least_exponent(self) -> i64 {
        self.min_exponent() - i64::from(self.fraction_bits())
    }

    /// The exponent of the last bit of the values just below two to the `top`.
    pub(super) fn unit_below(self, top: i64) -> i64 {
        (top - i64::from(self.precision())).max(self.least_exponent())
    }

    pub(super) fn fraction_bits(self) -> u32 {
        self.precision() - 1
    }

    /// The mask of the sign, which is empty for the one unsigned format.
    pub(super) fn sign_bit(self) -> u128 {
        u128::from(self != FloatFormat::F8E8M0FNU) << (self.width() - 1)
    }

    /// The rank of the greatest finite value.
    ///
    /// A magnitude's rank is its index among the format's sorted magnitudes, where zero has index
    /// 0. For most formats that is just its bits.
    pub(super) fn max_rank(self) -> u128 {
        let ranks = match self {
            FloatFormat::F8E8M0FNU => 257,
            FloatFormat::F80 => 1 << 78,
            _ => self.sign_bit(),
        };
        match self.specials() {
            Specials::Ieee => ranks - 1 - (1 << self.fraction_bits()),
            Specials::NanIsAllOnes => ranks - 2,
            Specials::NanIsNegativeZero | Specials::None => ranks - 1,
        }
    }
}

/// Its [`name`](FloatFormat::name).
impl fmt::Display for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a format encodes the values that are not finite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The top exponent holds infinities, and NaNs with payloads.
    Ieee,
    NanIsAllOnes,
    NanIsNegativeZero,
    None,
}
