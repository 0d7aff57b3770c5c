//! How a format string writes a property or a type.

use std::borrow::Cow;
use std::sync::Arc;

use super::predicate::MakeType;
use super::{AttributePredicate, Spelling, TypePredicate};
use crate::context::{Context, FloatFormat, Name, Type};

/// Each of these keeps the test, and changes how a [format string](crate::text#format-strings) treats
/// the type.
impl TypePredicate {
    /// Lets a format leave the type out, which is then the one that `make` gives. An op with another
    /// type is printed in generic form.
    #[doc(alias = "BuildableType")]
    pub fn buildable(self, make: impl Fn(&Context) -> Type + Send + Sync + 'static) -> Self {
        Self { buildable: Some(Arc::new(make)), ..self }
    }

    /// Has `type($value)` leave out the name of the dialect type `name`, as in `<4>` for
    /// `!demo.ring<4>`. That holds for a single value, outside `qualified`.
    pub fn stripped(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { stripped: Some(name.into()), ..self }
    }

    /// Makes `reason` the error of a format that would write the type [stripped](Self::stripped).
    pub fn without_syntax(self, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { lacks_syntax: Some(reason.into()), ..self }
    }
}

/// Each of these keeps the test, and changes how a [format string](crate::text#format-strings) writes
/// the attribute. An op whose value cannot be written in that way is printed in generic form.
impl AttributePredicate {
    /// As the keyword of an integer of `width` bits, or as a string if the case is no identifier.
    /// The numbers may be given with or without a sign.
    #[doc(alias = "IntEnumAttr")]
    pub fn as_keywords<K: Into<Cow<'static, str>>>(
        self,
        width: u32,
        cases: impl IntoIterator<Item = (K, i64)>,
    ) -> Self {
        Self { notation: Notation::Keyword(width, signed_cases(width, cases)), ..self }
    }

    /// As `a` or `"a|b"`, for an integer of `width` bits. The names are printed in the order of
    /// `cases`, each if its bits are set and no earlier name has shown any of them.
    #[doc(alias = "BitEnumAttr")]
    pub fn as_flags<K: Into<Cow<'static, str>>>(
        self,
        width: u32,
        separator: impl Into<Cow<'static, str>>,
        cases: impl IntoIterator<Item = (K, i64)>,
    ) -> Self {
        let (separator, cases) = (separator.into(), signed_cases(width, cases));
        Self { notation: Notation::Flags { width, separator, cases, is_bare: false }, ..self }
    }

    /// Like [`as_flags`](Self::as_flags), but as `a, b`, with no quotes around the list.
    pub fn as_bare_flags<K: Into<Cow<'static, str>>>(
        self,
        width: u32,
        separator: impl Into<Cow<'static, str>>,
        cases: impl IntoIterator<Item = (K, i64)>,
    ) -> Self {
        let (separator, cases) = (separator.into(), signed_cases(width, cases));
        Self { notation: Notation::Flags { width, separator, cases, is_bare: true }, ..self }
    }

    /// As before, but within `keyword<...>`.
    #[doc(alias = "NamedEnumProp")]
    pub fn after_keyword(self, keyword: impl Into<Cow<'static, str>>) -> Self {
        let notation = Notation::Named(keyword.into(), self.notation.into());
        Self { notation, first_token: None, ..self }
    }

    /// As `@name`, for a string.
    #[doc(alias = "SymbolNameAttr")]
    pub fn as_symbol_name(self) -> Self {
        Self { notation: Notation::SymbolName, ..self }
    }

    /// Without its `: type`, which is the one that `make` gives. For attributes that have no type,
    /// such as arrays and plain strings, that is `none`.
    pub fn without_type(self, make: impl Fn(&Context) -> Type + Send + Sync + 'static) -> Self {
        Self { notation: Notation::OfType(Arc::new(make)), ..self }
    }

    /// As `[1, 2]`, for a dense array of the type that `element` gives. Where the attribute may be
    /// absent and no keyword announces it, it is printed in full, since MLIR reads only that.
    #[doc(alias = "DenseArrayAttr")]
    pub fn as_list(self, element: impl Fn(&Context) -> Type + Send + Sync + 'static) -> Self {
        Self { notation: Notation::Elements(Arc::new(element)), ..self }
    }

    /// Without the name of the dialect attribute `name`. It is printed in full where
    /// [`as_list`](Self::as_list) is.
    pub fn stripped(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { notation: Notation::Stripped(name.into()), ..self }
    }

    /// Without the name of the dialect type `name`, for a type attribute.
    pub fn stripped_type(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { notation: Notation::StrippedType(name.into()), ..self }
    }

    /// Not at all, for a unit attribute that is the anchor of an optional group or is alone in a
    /// clause. The keyword before it shows that it is there.
    #[doc(alias = "UnitAttr")]
    pub fn as_flag(self) -> Self {
        Self { notation: Notation::Presence, ..self }
    }

    /// Says that each value starts with this punctuation, such as `[`. Where the attribute may be
    /// absent, the parser then looks for that alone, and not for the start of any attribute.
    pub fn starting_with(self, punctuation: &'static str) -> Self {
        Self { first_token: Some(punctuation), ..self }
    }

    /// Makes `reason` the error of a format that has the attribute as a plain `$name`. It can still
    /// be `qualified`, be in a dictionary, or be the argument of a directive.
    pub fn without_syntax(self, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { lacks_syntax: Some(reason.into()), ..self }
    }
}

/// The cases, with each number that has `width` bits and no sign read as a signed one.
fn signed_cases<K: Into<Name>>(width: u32, cases: impl IntoIterator<Item = (K, i64)>) -> Cases {
    let signed = |value: i64| match width {
        1..64 if value >> (width - 1) == 1 => value | -1 << width,
        _ => value,
    };
    cases.into_iter().map(|(word, value)| (word.into(), signed(value))).collect()
}

/// The keywords of an enum, each with its number.
type Cases = Arc<[(Name, i64)]>;

/// A [`Spelling`] that owns its strings, or one of the ways above.
#[derive(Clone)]
pub(crate) enum Notation {
    Attribute,
    Integer(u32),
    Unsigned(u32),
    Float(FloatFormat),
    Keyword(u32, Cases),
    String,
    List(u32),
    Body(Name),
    Presence,
    Flags { width: u32, separator: Name, cases: Cases, is_bare: bool },
    Items { open: &'static str, item: Box<Notation>, close: &'static str },
    SymbolName,
    OfType(MakeType),
    Elements(MakeType),
    Stripped(Name),
    StrippedType(Name),
    Named(Name, Box<Notation>),
    Optional(Box<Notation>),
}

impl From<Spelling> for Notation {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Attribute => Self::Attribute,
            Spelling::Integer(width) => Self::Integer(width),
            Spelling::Unsigned(width) => Self::Unsigned(width),
            Spelling::Float(format) => Self::Float(format),
            Spelling::Keyword(width, cases) => {
                let cases = cases.iter().map(|&(word, value)| (word.into(), value));
                Self::Keyword(width, cases.collect())
            }
            Spelling::String => Self::String,
            Spelling::List(width) => Self::List(width),
            Spelling::Body(name) => Self::Body(name.into()),
            Spelling::Presence => Self::Presence,
            Spelling::Flags(names) => {
                let cases = names.iter().map(|&(word, bits)| (word.into(), bits.into()));
                Self::Flags {
                    width: 64,
                    separator: "|".into(),
                    cases: cases.collect(),
                    is_bare: false,
                }
            }
            Spelling::Items(open, item, close) => {
                Self::Items { open, item: Box::new(Self::from(*item)), close }
            }
        }
    }
}
