//! Format strings, compiled and checked at registration into a flat program, which the parser and
//! the printer interpret. Its jumps all lead forward.

mod ambiguity;
mod compile;
mod validate;

use std::sync::Arc;

use super::{Inference, OpDef, Part, TypedOp};
use crate::context::{Context, OpName, Registry};

impl Registry {
    /// Gives an op the syntax that a [format string](crate::text#format-strings) describes, in
    /// place of any earlier format. The `format` key of [`define_op!`](crate::define_op) does that.
    ///
    /// # Panics
    /// If the op is not registered, or the format is malformed or does not cover the op.
    #[doc(alias = "assemblyFormat")]
    #[track_caller]
    pub fn attach_format<T: TypedOp>(&mut self, format: &'static str) {
        match Format::compile(T::DEF, format) {
            Ok(format) => self.attach(T::DEF.name, Arc::new(format)),
            Err(error) => panic!("bad format string for '{}': {error}", T::DEF.name),
        }
    }
}

pub(crate) struct Format {
    pub(crate) def: &'static OpDef,
    pub(crate) steps: Vec<Step>,
    /// How to get the types that the format does not spell.
    pub(crate) inferences: Vec<Inference>,
    /// The keys of the properties that have a place of their own.
    pub(crate) shown: Vec<&'static str>,
    /// The groups of regions without which the text of `attr-dict` would be read as a region.
    pub(crate) regions_before_dict: Vec<usize>,
}

impl Format {
    pub(crate) fn of(name: OpName, ctx: &Context) -> Option<&Self> {
        name.interface::<Arc<Self>>(ctx).map(Arc::as_ref)
    }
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
pub(crate) enum Typed {
    Group(Part),
    Operands,
    Results,
}

impl Typed {
    /// The groups that it stands for. At most one of them varies in size.
    #[inline]
    pub(crate) fn parts(self, def: &OpDef) -> impl ExactSizeIterator<Item = Part> + Clone + use<> {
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

/// The error says what is wrong with the format.
type Result<T> = std::result::Result<T, String>;
