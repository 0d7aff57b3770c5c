//! The flat program that a format string is compiled to. Its jumps all lead forward.

use crate::definition::{GroupDescription, OpDescription, Part};

pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    /// Each keyword of the format, once.
    pub(super) keywords: Vec<Box<str>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) element: Element,
    /// Whether a space is printed first.
    pub(crate) spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Punctuation(&'static str),
    /// An index into the program's keywords.
    Keyword(usize),
    /// Printed, and ignored by the parser.
    Space,
    /// Printed, and ignored by the parser.
    Newline,
    /// This and the next three hold an index into the description's list of their kind.
    Operands(usize),
    Property(usize),
    Successors(usize),
    Regions(usize),
    Types(Part),
    FunctionType(Typed, Typed),
    /// `[1, %a]`: a property with the numbers, and the operands for those that are dynamic.
    IndexList {
        operands: usize,
        numbers: usize,
    },
    AttrDict,
    AttrDictWithKeyword,
    /// The start of an optional group. The parser decides whether the group is present by its first
    /// element, and the printer by its `anchor`. If it is absent, both continue at step `otherwise`.
    Optional {
        anchor: Anchor,
        otherwise: usize,
    },
    /// Skips the alternative of an optional group.
    Jump(usize),
}

/// One side of `functional-type`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Typed {
    Group(Part),
    Operands,
    Results,
}

impl Typed {
    /// The groups that it stands for. At most one of them varies in size.
    #[inline]
    pub(crate) fn parts(
        self,
        def: &OpDescription,
    ) -> impl ExactSizeIterator<Item = Part> + Clone + use<> {
        let count = match self {
            Self::Group(_) => 1,
            Self::Operands => def.operands.len(),
            Self::Results => def.results.len(),
        };
        (0..count).map(move |index| match self {
            Self::Group(part) => part,
            Self::Operands => Part::Operand(index),
            Self::Results => Part::Result(index),
        })
    }
}

/// What must be present for an optional group to be printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Part(Part),
    Successors(usize),
    Regions(usize),
}

impl Element {
    /// Whether the element is `other`, or holds it.
    pub(super) fn includes(self, other: Self) -> bool {
        match self {
            Self::IndexList { operands, numbers } => {
                other == Self::Operands(operands) || other == Self::Property(numbers)
            }
            _ => self == other,
        }
    }

    /// The part of the op that the element shows.
    pub(crate) fn anchor(self) -> Option<Anchor> {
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

/// The operands, results, successors or regions that an element shows.
pub(super) fn group_of(def: &OpDescription, element: Element) -> Option<&GroupDescription> {
    match element.anchor()? {
        Anchor::Part(Part::Operand(index)) => Some(&def.operands[index].group),
        Anchor::Part(Part::Result(index)) => Some(&def.results[index].group),
        Anchor::Part(Part::Property(_)) => None,
        Anchor::Successors(index) => Some(&def.successors[index]),
        Anchor::Regions(index) => Some(&def.regions[index]),
    }
}

/// The error says what is wrong with the format.
pub(super) type Result<T> = std::result::Result<T, String>;
