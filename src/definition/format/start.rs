//! What the text of each element of a format can start with.

use super::program::Element;
use crate::context::Name;
use crate::context::names::{
    continues_bare_id, is_attribute_keyword, is_bare_id, is_type_keyword, starts_bare_id,
};
use crate::definition::{Notation, OpDescription};

/// The tokens from which the parser concludes that an element is present.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start<'a> {
    /// A keyword, or a token that begins with this punctuation.
    Token(&'a str),
    /// A case of an enum, with or without quotes.
    Case(&'a [(Name, i64)]),
    /// The name of a flag, or any string.
    Flags(&'a [(Name, i64)]),
    Number,
    /// A dialect's attribute, with or without its name.
    Body,
    Type,
    Attribute,
}

impl<'a> Start<'a> {
    /// `None` for an element that has no text. `keywords` are those of the element's program.
    pub(crate) fn of(
        element: Element,
        def: &'a OpDescription,
        keywords: &'a [Box<str>],
    ) -> Option<Self> {
        Some(match element {
            Element::Punctuation(text) => Self::Token(text),
            Element::Keyword(index) => Self::Token(&keywords[index]),
            Element::Operands(_) => Self::Token("%"),
            Element::Successors(_) => Self::Token("^"),
            Element::Regions(_) | Element::AttrDict => Self::Token("{"),
            Element::AttrDictWithKeyword => Self::Token("attributes"),
            Element::FunctionType(..) => Self::Token("("),
            Element::IndexList { .. } => Self::Token("["),
            Element::Types(_) => Self::Type,
            Element::Property(index) => Self::of_value(&def.properties[index].constraint.notation)?,
            Element::Space | Element::Newline | Element::Optional { .. } | Element::Jump(_) => {
                return None;
            }
        })
    }

    fn of_value(notation: &'a Notation) -> Option<Self> {
        Some(match notation {
            Notation::Attribute | Notation::OfType(_) => Self::Attribute,
            Notation::Integer(_) | Notation::Unsigned(_) | Notation::Float(_) => Self::Number,
            Notation::Keyword(_, cases) => Self::Case(cases),
            Notation::Flags { cases, .. } => Self::Flags(cases),
            Notation::SymbolName => Self::Token("@"),
            Notation::String => Self::Token("\""),
            Notation::List(_) | Notation::Elements(_) => Self::Token("["),
            Notation::Items { open: "", item, .. } => return Self::of_value(item),
            Notation::Items { open, .. } => Self::Token(open),
            Notation::Body(_) | Notation::Stripped(_) | Notation::StrippedType(_) => Self::Body,
            Notation::Named(keyword, _) => Self::Token(keyword),
            // `none` is also the name of a type.
            Notation::Optional(_) => Self::Attribute,
            Notation::Presence => return None,
        })
    }

    /// Whether `text` may start with one of these tokens.
    pub(crate) fn accepts(self, text: &str) -> bool {
        let word = first_word(text);
        let starts_with_any = |characters: &str| text.starts_with(|c| characters.contains(c));
        match self {
            Self::Token(token) if is_bare_id(token) => word == token,
            Self::Token(token) => text.starts_with(token),
            Self::Case(cases) => cases.iter().any(|(case, _)| match text.strip_prefix('"') {
                // A case that is no identifier may be written with escapes, so any string could be it.
                Some(quoted) => !is_bare_id(case) || first_word(quoted) == case,
                None => !word.is_empty() && word == case,
            }),
            Self::Flags(names) => {
                starts_with_any("\"") || names.iter().any(|(name, _)| word == *name)
            }
            Self::Number => starts_with_any("-0123456789") && !text.starts_with("->"),
            Self::Body => starts_with_any("<#"),
            Self::Type => starts_with_any("(!") || is_type_keyword(word.as_bytes()),
            Self::Attribute => {
                starts_with_any("\"[@#{(!")
                    || Self::Number.accepts(text)
                    || is_attribute_keyword(word.as_bytes())
            }
        }
    }

    /// Whether the two sets may have a token in common.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.accepts_example_of(other) || other.accepts_example_of(self)
    }

    fn accepts_example_of(self, other: Self) -> bool {
        match other {
            Self::Token(token) => self.accepts(token),
            Self::Case(cases) => cases
                .iter()
                .any(|(case, _)| self.accepts(case) || self.accepts(&format!("\"{case}\""))),
            Self::Flags(names) => {
                self.accepts("\"") || names.iter().any(|(name, _)| self.accepts(name))
            }
            Self::Number => self.accepts("0"),
            Self::Body => self.accepts("#"),
            Self::Type => self.accepts("!"),
            Self::Attribute => self.accepts("@"),
        }
    }
}

/// The bare identifier at the start of `text`, or "" if there is none.
fn first_word(text: &str) -> &str {
    if !text.bytes().next().is_some_and(starts_bare_id) {
        return "";
    }
    &text[..text.bytes().take_while(|&byte| continues_bare_id(byte)).count()]
}
