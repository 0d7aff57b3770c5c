//! What the text of each element of a format can start with.

use super::program::{Element, Program};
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
    /// A dialect's type, with or without its name.
    TypeBody,
    Attribute,
    AttributeOrBody,
    /// The text of a custom directive, whose author has to keep it apart from its neighbours.
    Unknown,
}

impl<'a> Start<'a> {
    /// How the text of an element starts. `None` if it never has any.
    pub(crate) fn of(
        element: Element,
        def: &'a OpDescription,
        program: &'a Program,
    ) -> Option<Self> {
        Some(match element {
            Element::Punctuation(text) => Self::Token(text),
            Element::Keyword(index) => Self::Token(&program.words[index]),
            Element::Operands(_) | Element::AllOperands => Self::Token("%"),
            Element::Successors(_) | Element::AllSuccessors => Self::Token("^"),
            Element::Regions(_) | Element::AllRegions | Element::AttrDict => Self::Token("{"),
            Element::AttrDictWithKeyword => Self::Token("attributes"),
            Element::PropDict => Self::Token("<"),
            Element::FunctionType(..)
            | Element::OperandLists { .. }
            | Element::TypeLists { .. } => Self::Token("("),
            Element::IndexList(index) => Self::Token(program.index_lists[index].brackets[0]),
            Element::Directive(_) => Self::Unknown,
            Element::Types(_) => Self::Type,
            Element::TypeBody(_) => Self::TypeBody,
            Element::Property(index, form) => match def.properties[index].constraint.first_token {
                Some(token) => Self::Token(token),
                None => Self::of_value(form.notation(def, index))?,
            },
            Element::Space
            | Element::Newline
            | Element::Flag(_)
            | Element::Optional { .. }
            | Element::Jump(_)
            | Element::Repeat(_) => return None,
        })
    }

    /// What this parser or MLIR's takes for an element that may be absent.
    pub(crate) fn sought(
        element: Element,
        def: &'a OpDescription,
        program: &'a Program,
    ) -> Option<Self> {
        match element {
            Element::Property(index, form) if form.is_printed_in_full(def, index) => {
                Some(Self::AttributeOrBody)
            }
            _ => Self::of(element, def, program),
        }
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
            Self::TypeBody => starts_with_any("<!"),
            Self::AttributeOrBody => Self::Body.accepts(text) || Self::Attribute.accepts(text),
            Self::Unknown => false,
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
            Self::TypeBody => self.accepts("!"),
            Self::Attribute | Self::AttributeOrBody => self.accepts("@"),
            Self::Unknown => false,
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
