//! Sets of bit flags that can be properties or parameters.

/// Declares a set of flags. After its name comes how it is stored, which is one of:
///
/// - `in Stored = "dialect.name", separated by ", "`: in a private attribute, which it declares too.
/// - `as i32`: as that integer, which custom syntax writes with the set's `SYNTAX`.
/// - `as u32, with bars`: as an integer that is written `"A|B"`.
macro_rules! flags {
    (
        $(#[$doc:meta])*
        pub struct $name:ident in $stored:ident = $attribute:literal, separated by $separator:literal $flags:tt
    ) => {
        $crate::dialects::flags::flags! { @set
            $(#[$doc])*
            #[doc = concat!("\nAs an [attribute](crate::definition::AsAttribute), it is `#", $attribute, "<...>`.")]
            $name $separator $flags
        }

        $crate::define_data! {
            struct $stored: Attribute = $attribute {
                parameters: [bits: u32],
                verify: |_, bits| match $name::from_bits(bits) {
                    Some(_) => Ok(()),
                    None => Err($crate::context::InvalidValue::new("a bit stands for no flag")),
                },
            }
        }

        const _: () = {
            use $crate::context::{Attribute, Context, InvalidValue};
            use $crate::definition::{AsAttribute, Spelling};
            use $crate::text::{DataSyntax, Parser, Printer};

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

            impl DataSyntax for $stored {
                fn parse(parser: &mut Parser<'_>) -> Result<(u32,), $crate::diagnostic::Diagnostic> {
                    Ok(($name::SYNTAX.parse(parser)?,))
                }

                fn print(self, printer: &mut Printer<'_>) {
                    $name::SYNTAX.print(printer, self.bits(printer.context()));
                }
            }
        };
    };
    ($(#[$doc:meta])* pub struct $name:ident as i32 $flags:tt) => {
        $crate::dialects::flags::flags! { @set $(#[$doc])* $name ", " $flags }
        $crate::dialects::flags::flags! { @integer $name i32, "an 'i32' whose bits are flags", Integer(32) }
    };
    ($(#[$doc:meta])* pub struct $name:ident as u32, with bars $flags:tt) => {
        $crate::dialects::flags::flags! { @set $(#[$doc])* $name ", " $flags }
        $crate::dialects::flags::flags! { @integer $name u32, "an 'i64' whose bits are flags", Flags(Self::NAMES) }
    };
    (@integer $name:ident $int:ident, $summary:literal, $($spelling:tt)*) => {
        const _: () = {
            use $crate::context::{Attribute, Context, InvalidValue};
            use $crate::definition::{AsAttribute, Spelling};

            impl AsAttribute for $name {
                const SUMMARY: &'static str = $summary;
                const SPELLING: Spelling = Spelling::$($spelling)*;

                fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
                    Self::from_bits($int::from_attribute(ctx, attribute)? as u32)
                }

                fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
                    (self.0 as $int).try_into_attribute(ctx)
                }
            }
        };
    };
    (
        @set $(#[$doc:meta])* $name:ident $separator:literal {
            $($(#[$flag_doc:meta])* $flag:ident = $bits:literal as $keyword:literal $(| $synonym:literal)*,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            $($(#[$flag_doc])* pub const $flag: Self = Self($bits);)*

            const NAMES: &'static [(&'static str, u32)] = &[$(($keyword, $bits), $(($synonym, $bits),)*)*];

            /// The names of the flags.
            pub const SYNTAX: $crate::text::FlagSyntax = $crate::text::FlagSyntax::new($separator, Self::NAMES);

            /// The flags with MLIR's bits, or `None` if a bit stands for no flag.
            pub fn from_bits(bits: u32) -> Option<Self> {
                Self::SYNTAX.covers(bits).then_some(Self(bits))
            }

            /// MLIR's bits for the flags.
            pub const fn bits(self) -> u32 {
                self.0
            }

            /// Whether all flags of `other` are set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_set().entries(Self::SYNTAX.names(self.0)).finish()
            }
        }
    };
}
pub(super) use flags;
