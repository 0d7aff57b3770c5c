//! Format strings, compiled at registration into a flat program that both directions interpret.

mod compile;
mod parse;
mod print;
mod validate;

pub(in crate::text) use parse::Gathered;

use crate::definition::{Inference, OpDef, Part};

pub(in crate::text) struct Format {
    def: &'static OpDef,
    steps: Vec<Step>,
    /// How to get the types that the format does not spell.
    inferences: Vec<Inference>,
    /// The keys of the properties that have a place of their own.
    shown: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    element: Element,
    /// Whether a space is printed first.
    spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Element {
    Punctuation(&'static str),
    Keyword(&'static str),
    /// Only printed.
    Space,
    Newline,
    Operands(usize),
    Property(usize),
    Successors(usize),
    Regions(usize),
    Types(Part),
    FunctionType(Typed, Typed),
    AttrDict,
    AttrDictWithKeyword,
    /// The start of an optional group, whose next element tells the parser whether it is there
    /// and whose `anchor` tells the printer. If it is not, they go on at step `otherwise`.
    Optional {
        anchor: Anchor,
        otherwise: usize,
    },
    /// Skips the alternative of an optional group.
    Jump(usize),
}

/// One side of `functional-type`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Typed {
    Group(Part),
    /// `results`, for an op that has none.
    Nothing,
}

/// What must be present for an optional group to be printed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Part(Part),
    Successors(usize),
    Regions(usize),
}

impl Element {
    /// The part of the op that the element shows.
    fn anchor(self) -> Option<Anchor> {
        match self {
            Self::Operands(index) => Some(Anchor::Part(Part::Operand(index))),
            Self::Property(index) => Some(Anchor::Part(Part::Property(index))),
            Self::Types(part) => Some(Anchor::Part(part)),
            Self::Successors(index) => Some(Anchor::Successors(index)),
            Self::Regions(index) => Some(Anchor::Regions(index)),
            _ => None,
        }
    }
}
