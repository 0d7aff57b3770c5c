//! Rust values that are kept as attributes: the properties of ops, and the parameters of dialects'
//! types and attributes.

use std::borrow::Cow;

use super::data::{DataDefinition, cast, kind_of};
use crate::context::{
    Attribute, AttributeKind, Context, DataKind, Float, FloatFormat, Identifier, InvalidValue, Type,
};

/// A value that is stored as an attribute, and so can be a property or a parameter.
///
/// Each value has one attribute, and `from_attribute` accepts no other, so that equal values make
/// equal handles.
///
/// | Rust type | Stored as |
/// |---|---|
/// | [`Attribute`] | Itself |
/// | [`Type`] | A type attribute |
/// | `bool`, `()` | `true` or `false`, and `unit` |
/// | `i32`, `i64`, `u32` | An integer of the type `i32`, `i64` and `i64` |
/// | `u64` | An `i64` with the same bits |
/// | `f32`, `f64` | A float of that type |
/// | [`Identifier`], `String` | A string without a type. Reading a `String` copies it, and needs it to be UTF-8 |
/// | [`Symbol`] | `@name` |
/// | [`I32Array`], [`I64Array`] | `array<i32: ...>` and `array<i64: ...>` |
/// | `Vec<P>`, `Option<P>` | `[...]`. Reading a `Vec` is linear |
/// | An enum from [`define_enum!`](crate::define_enum) | An integer |
/// | A wrapper from [`define_data!`](crate::define_data) | That attribute, or a type attribute |
pub trait AsAttribute: Sized {
    /// What the attribute is, as in "needs it to be …".
    const SUMMARY: &'static str;

    /// How a format string writes it.
    const SPELLING: Spelling = Spelling::Attribute;

    /// [`SUMMARY`](Self::SUMMARY), or a more exact one that cannot be a constant.
    fn summary() -> Cow<'static, str> {
        Self::SUMMARY.into()
    }

    /// The value that `attribute` stands for, if it is of this type.
    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self>;

    /// The attribute that stands for the value.
    ///
    /// # Errors
    /// Past the [`limits`](crate::context::limits).
    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue>;

    /// [`SPELLING`](Self::SPELLING), for a parameter of
    /// [`define_keyed_data!`](crate::define_keyed_data).
    #[doc(hidden)]
    const KEYED_SPELLING: Spelling = Self::SPELLING;

    /// [`summary`](Self::summary), for such a parameter.
    #[doc(hidden)]
    fn keyed_summary() -> Cow<'static, str> {
        Self::summary()
    }

    /// [`from_attribute`](Self::from_attribute), for such a parameter.
    #[doc(hidden)]
    fn from_keyed(ctx: &Context, attribute: Attribute) -> Option<Self> {
        Self::from_attribute(ctx, attribute)
    }

    /// [`try_into_attribute`](Self::try_into_attribute), for such a parameter.
    #[doc(hidden)]
    fn try_into_keyed(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        self.try_into_attribute(ctx)
    }

    /// The attribute that stands for the value.
    ///
    /// # Panics
    /// Where [`try_into_attribute`](Self::try_into_attribute) fails.
    #[inline]
    #[track_caller]
    fn into_attribute(self, ctx: &Context) -> Attribute {
        match self.try_into_attribute(ctx) {
            Ok(attribute) => attribute,
            Err(error) => panic!("{error}"),
        }
    }
}

/// How a format string writes an [`AsAttribute`] value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spelling {
    /// As any attribute.
    Attribute,
    /// As a signless integer of this width, without its type.
    Integer(u32),
    /// The same, but without a sign.
    Unsigned(u32),
    /// As a float of this format, without its type.
    Float(FloatFormat),
    /// As one of these keywords, each of which stands for an integer of this width.
    Keyword(u32, &'static [(&'static str, i64)]),
    /// As a string that no type may follow.
    String,
    /// As `[1, 2]`, for a dense array of integers of this width, which is 32 or 64.
    List(u32),
    /// As the body of the dialect attribute with this name: `<nsw>` for `#arith.overflow<nsw>`.
    Body(&'static str),
    /// Not at all: the keyword of its optional group shows that it is there.
    Presence,
    /// As `A` or `"A|B"`, for an `i64` whose bits have these names. They are in the order of a
    /// [`FlagSyntax`](crate::text::FlagSyntax).
    Flags(&'static [(&'static str, u32)]),
    /// As the items of an array with commas between them, after the first punctuation and before
    /// the second. Both may be empty, and then there is at least one item.
    Items(&'static str, &'static Spelling, &'static str),
}

/// Declares Rust enums that can be properties or parameters. Each is stored as an integer of the
/// given type, which is `i32` or `i64`, and a format string writes its keyword.
///
/// ```
/// ixir::define_enum! {
///     /// Which way to round.
///     pub enum Direction: i32 {
///         /// Towards negative infinity.
///         Down = 0 as "down",
///         /// Towards positive infinity.
///         Up = 1 as "up",
///     }
/// }
/// assert_eq!(Direction::Up.keyword(), "up");
/// ```
#[doc(alias = "EnumAttr")]
#[macro_export]
macro_rules! define_enum {
    ($(
        $(#[$attribute:meta])*
        $vis:vis enum $name:ident: $int:ident {
            $($(#[$doc:meta])* $case:ident = $value:literal as $keyword:literal),* $(,)?
        }
    )*) => {$(
        const _: () = assert!($int::MIN != 0, "an enum is stored as 'i32' or 'i64'");

        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name {
            $($(#[$doc])* $case = $value,)*
        }

        impl $name {
            /// How custom syntax writes it.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$case => $keyword,)*
                }
            }
        }

        impl $crate::definition::AsAttribute for $name {
            const SUMMARY: &'static str = concat!("an '", stringify!($int), "' for one of" $(, " ", $keyword)*);
            const SPELLING: $crate::definition::Spelling =
                $crate::definition::Spelling::Keyword($int::BITS, &[$(($keyword, $value)),*]);

            #[inline]
            fn from_attribute(ctx: &$crate::context::Context, attribute: $crate::context::Attribute) -> Option<Self> {
                match <$int as $crate::definition::AsAttribute>::from_attribute(ctx, attribute)? {
                    $($value => Some(Self::$case),)*
                    _ => None,
                }
            }

            fn try_into_attribute(
                self,
                ctx: &$crate::context::Context,
            ) -> ::core::result::Result<$crate::context::Attribute, $crate::context::InvalidValue> {
                $crate::definition::AsAttribute::try_into_attribute(self as $int, ctx)
            }
        }
    )*};
}

macro_rules! as_attribute {
    ($(
        $ty:ty: $summary:literal $(as $spelling:expr)?,
        |$attribute:ident, $ctx:pat_param| $from:expr, |$this:ident, $ctx2:pat_param| $to:expr;
    )*) => {$(
        impl AsAttribute for $ty {
            const SUMMARY: &'static str = $summary;
            $(const SPELLING: Spelling = $spelling;)?

            #[inline]
            fn from_attribute($ctx: &Context, $attribute: Attribute) -> Option<Self> {
                $from
            }

            #[inline]
            fn try_into_attribute($this, $ctx2: &Context) -> Result<Attribute, InvalidValue> {
                Ok($to)
            }
        }
    )*};
}

as_attribute! {
    Attribute: "an attribute", |attribute, _| Some(attribute), |self, _| self;
    Type: "a type", |attribute, ctx| attribute.as_type(ctx), |self, ctx| Attribute::new(ctx, AttributeKind::Type(self))?;
    bool: "true or false", |attribute, ctx| attribute.as_bool(ctx), |self, ctx| Attribute::bool(ctx, self);
    (): "a unit attribute" as Spelling::Presence,
        |attribute, ctx| attribute.is_unit(ctx).then_some(()), |self, ctx| Attribute::unit(ctx);
    Identifier: "a string" as Spelling::String,
        |attribute, ctx| attribute.as_identifier(ctx), |self, _| self.into();
    i32: "an 'i32'" as Spelling::Integer(32),
        |attribute, ctx| signless(attribute, ctx, 32).map(|value| value as i32),
        |self, ctx| Attribute::from_i64(ctx, Type::integer(ctx, 32), self.into());
    i64: "an 'i64'" as Spelling::Integer(64),
        |attribute, ctx| signless(attribute, ctx, 64),
        |self, ctx| Attribute::from_i64(ctx, Type::integer(ctx, 64), self);
    u32: "an 'i64' that fits 32 unsigned bits" as Spelling::Integer(64),
        |attribute, ctx| signless(attribute, ctx, 64)?.try_into().ok(),
        |self, ctx| i64::from(self).into_attribute(ctx);
    u64: "an 'i64'" as Spelling::Unsigned(64),
        |attribute, ctx| signless(attribute, ctx, 64).map(i64::cast_unsigned),
        |self, ctx| self.cast_signed().into_attribute(ctx);
    f32: "an 'f32'" as Spelling::Float(FloatFormat::F32),
        |attribute, ctx| float_bits(attribute, ctx, FloatFormat::F32).map(|bits| f32::from_bits(bits as u32)),
        |self, ctx| Attribute::float(ctx, Float::from_bits(FloatFormat::F32, self.to_bits().into()));
    f64: "an 'f64'" as Spelling::Float(FloatFormat::F64),
        |attribute, ctx| float_bits(attribute, ctx, FloatFormat::F64).map(|bits| f64::from_bits(bits as u64)),
        |self, ctx| Attribute::float(ctx, Float::from_bits(FloatFormat::F64, self.to_bits().into()));
    String: "a string in UTF-8" as Spelling::String,
        |attribute, ctx| attribute.as_identifier(ctx)?.as_str(ctx).map(String::from),
        |self, ctx| Identifier::try_new(ctx, self.as_bytes())?.into();
    Symbol: "a symbol reference without nested names",
        |attribute, ctx| matches!(attribute.as_symbol_ref(ctx)?, [_]).then_some(Self(attribute)), |self, _| self.0;
    I32Array: "an 'array<i32>'" as Spelling::List(32),
        |attribute, ctx| is_array_of(attribute, ctx, 32).then_some(Self(attribute)), |self, _| self.0;
    I64Array: "an 'array<i64>'" as Spelling::List(64),
        |attribute, ctx| is_array_of(attribute, ctx, 64).then_some(Self(attribute)), |self, _| self.0;
}

impl<D: DataDefinition> AsAttribute for D {
    const SUMMARY: &'static str = D::NAME;
    const SPELLING: Spelling = match kind_of::<D>() {
        DataKind::Attribute => Spelling::Body(D::NAME),
        DataKind::Type => Spelling::Attribute,
    };

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        cast(ctx, D::Handle::from_attribute(ctx, attribute)?)
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        (*self).try_into_attribute(ctx)
    }
}

/// Stored as an array.
impl<P: AsAttribute> AsAttribute for Vec<P> {
    const SUMMARY: &'static str = "an array of suitable items";
    const KEYED_SPELLING: Spelling = Spelling::Items("", &P::SPELLING, "");

    fn summary() -> Cow<'static, str> {
        format!("an array whose items are each {}", P::summary()).into()
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        let items = self.into_iter().map(|item| item.try_into_attribute(ctx));
        Attribute::new(ctx, AttributeKind::Array(items.collect::<Result<_, _>>()?))
    }

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.as_array(ctx)?.iter().map(|&item| P::from_attribute(ctx, item)).collect()
    }
}

/// Stored as an array of at most one item.
impl<P: AsAttribute> AsAttribute for Option<P> {
    const SUMMARY: &'static str = "an array of at most one suitable item";
    const KEYED_SPELLING: Spelling = P::KEYED_SPELLING;

    fn keyed_summary() -> Cow<'static, str> {
        P::keyed_summary()
    }

    fn from_keyed(ctx: &Context, attribute: Attribute) -> Option<Self> {
        if attribute.is_unit(ctx) { Some(None) } else { P::from_keyed(ctx, attribute).map(Some) }
    }

    fn try_into_keyed(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        match self.map(|value| value.try_into_keyed(ctx)).transpose()? {
            Some(value) if value.is_unit(ctx) => {
                Err(InvalidValue::new("a parameter cannot be 'unit'"))
            }
            value => Ok(value.unwrap_or(Attribute::unit(ctx))),
        }
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        Vec::from_iter(self).try_into_attribute(ctx)
    }

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        match *attribute.as_array(ctx)? {
            [] => Some(None),
            [item] => P::from_attribute(ctx, item).map(Some),
            _ => None,
        }
    }
}

/// A reference to a symbol of the nearest symbol table, as a property.
#[doc(alias = "FlatSymbolRefAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(Attribute);

impl Symbol {
    /// `@name`.
    pub fn new(ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        Self(Attribute::symbol_ref(ctx, name))
    }

    /// The name referred to.
    #[track_caller]
    pub fn name(self, ctx: &Context) -> Identifier {
        self.0.as_symbol_ref(ctx).expect("it was checked on creation")[0]
    }
}

impl std::ops::Deref for Symbol {
    type Target = Attribute;

    fn deref(&self) -> &Attribute {
        &self.0
    }
}

macro_rules! int_array {
    ($name:ident, $int:ident, $new:ident) => {
        #[doc = concat!("An `array<", stringify!($int), ">`, as a property.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Attribute);

        impl $name {
            /// Interns the values. Linear.
            pub fn new(ctx: &Context, values: &[$int]) -> Self {
                Self(Attribute::$new(ctx, values))
            }

            /// The values.
            #[track_caller]
            pub fn values(
                self,
                ctx: &Context,
            ) -> impl DoubleEndedIterator<Item = $int> + ExactSizeIterator + Clone {
                let array = self.0.as_dense_array(ctx).expect("it was checked on creation");
                array
                    .values()
                    .as_bytes()
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| $int::from_le_bytes(bytes))
            }
        }
    };
}

int_array!(I32Array, i32, i32_array);
int_array!(I64Array, i64, i64_array);

#[inline]
pub(super) fn signless(attribute: Attribute, ctx: &Context, width: u32) -> Option<i64> {
    match attribute.kind(ctx) {
        AttributeKind::Int { ty, value } if *ty == Type::integer(ctx, width) => value.to_i64(),
        _ => None,
    }
}

fn float_bits(attribute: Attribute, ctx: &Context, format: FloatFormat) -> Option<u128> {
    match attribute.kind(ctx) {
        AttributeKind::Float(value) if value.format() == format => Some(value.bits()),
        _ => None,
    }
}

fn is_array_of(attribute: Attribute, ctx: &Context, width: u32) -> bool {
    attribute
        .as_dense_array(ctx)
        .is_some_and(|array| array.element_type() == Type::integer(ctx, width))
}
