//! The flat program that a format string is compiled to. Its jumps all lead forward, but for the
//! parser's at the end of an `oilist`.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use crate::definition::{GroupDescription, Notation, OpDescription, Part};

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) steps: Vec<Step>,
    /// Each keyword of the format, and each string that it passes to a directive, once.
    pub(crate) words: Vec<Box<str>>,
    /// What the steps show of the op, in their order.
    pub(crate) variables: Vec<Variable>,
    pub(crate) index_lists: Vec<IndexList>,
    pub(crate) calls: Vec<Call>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) element: Element,
    pub(crate) space: Space,
    pub(crate) variables: Span,
}

/// Whether a space is printed before a step. The last two are where MLIR prints none, and so may run
/// two tokens together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Space {
    No,
    Yes,
    /// If the text so far ends with a word or a name.
    AfterWord,
    /// If it ends with the name of a dialect's type or attribute, which would take a `<` for its own.
    AfterDialectName,
}

/// Some consecutive entries of [`Program::variables`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

/// The numbers of operands, properties, successors and regions are indices into the description's
/// list of their kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Punctuation(&'static str),
    /// An index into the program's words.
    Keyword(usize),
    /// Printed, and ignored by the parser.
    Space,
    /// Printed, and ignored by the parser.
    Newline,
    Operands(usize),
    AllOperands,
    /// `(%a, %b), (%c)`, with the property that has the length of each list.
    OperandLists {
        operands: usize,
        sizes: usize,
    },
    Property(usize, Form),
    /// A unit property without text. The op has it if the parser gets here.
    Flag(usize),
    Successors(usize),
    AllSuccessors,
    Regions(usize),
    AllRegions,
    Types(Typed),
    /// The type of a single value, without the name that its constraint implies.
    TypeBody(Part),
    /// The types of `OperandLists`.
    TypeLists {
        operands: usize,
        sizes: usize,
    },
    FunctionType(Typed, Typed),
    /// An index into the program's index lists.
    IndexList(usize),
    /// An index into the program's calls.
    Directive(usize),
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    /// The start of an optional group. The parser decides whether the group is present by its first
    /// element, and the printer by the `condition`. If it is absent, both continue at step `otherwise`.
    Optional {
        condition: Condition,
        otherwise: usize,
    },
    /// Skips the alternative of an optional group.
    Jump(usize),
    /// The end of an `oilist`, whose clauses are the optional groups from this step on. The parser
    /// goes back to any of them that is next in the text.
    Repeat(usize),
}

/// When an optional group is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Condition {
    /// If any of these variables is present.
    Any(Span),
    /// If none is. The anchor is in the alternative.
    NoneOf(Span),
    /// As `Any`, for a clause of an `oilist`.
    Clause(Span),
    /// The group stands for an optional property that the format has outside any group.
    Always,
}

/// How a property is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// In its notation.
    Own,
    /// In its notation, where the parser has to tell from the text whether it is there.
    Sought,
    /// As any attribute.
    Qualified,
}

impl Form {
    #[inline]
    pub(crate) fn notation(self, def: &OpDescription, property: usize) -> &Notation {
        match self {
            Self::Qualified => &Notation::Attribute,
            _ => &def.properties[property].constraint.notation,
        }
    }

    /// Whether the property is read in its notation, but printed as any attribute. MLIR does not
    /// find the short form of an attribute that may be absent.
    #[inline]
    pub(crate) fn is_printed_in_full(self, def: &OpDescription, property: usize) -> bool {
        self == Self::Sought
            && matches!(self.notation(def, property), Notation::Stripped(_) | Notation::Elements(_))
    }
}

/// `[1, %a]`: a property with the numbers, and the operands for those that are dynamic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexList {
    pub(crate) operands: usize,
    pub(crate) numbers: usize,
    /// The property that says which entries are in square brackets of their own.
    pub(crate) scalable: Option<usize>,
    /// Whether each operand is followed by `: type`.
    pub(crate) has_types: bool,
    pub(crate) brackets: [&'static str; 2],
}

/// The functions of a directive. Their type belongs to the layer that calls them.
pub(crate) type Hooks = Arc<dyn Any + Send + Sync>;

/// A place where a format uses a registered directive.
pub(crate) struct Call {
    pub(crate) hooks: Hooks,
    pub(crate) arguments: Vec<Argument>,
    /// If the call starts an optional group, the step at which the parser goes on when the directive
    /// reads nothing.
    pub(crate) if_absent: Option<usize>,
}

/// An argument of a call. The numbers are as in an `Element`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Argument {
    /// With the property that divides them into lists, if any.
    Operands(usize, Option<usize>),
    Types(Typed),
    Property(usize),
    Successors(usize),
    Regions(usize),
    AttrDict,
    PropDict,
    /// An index into the program's words.
    Text(usize),
}

/// The argument of `type`, or one side of `functional-type`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Typed {
    Group(Part),
    Operands,
    Results,
}

impl Typed {
    /// The groups that it stands for.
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

/// Something of an op that a format shows, and may show only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Operands(usize),
    Types(Part),
    Property(usize),
    Successors(usize),
    Regions(usize),
    AttrDict,
    PropDict,
}

impl Variable {
    /// The operands, results, successors or regions that it is about.
    pub(super) fn group(self, def: &OpDescription) -> Option<&GroupDescription> {
        match self {
            Self::Operands(index) => Some(&def.operands[index].group),
            Self::Types(part) => part.value(def).map(|value| &value.group),
            Self::Successors(index) => Some(&def.successors[index]),
            Self::Regions(index) => Some(&def.regions[index]),
            Self::Property(_) | Self::AttrDict | Self::PropDict => None,
        }
    }
}

impl Element {
    pub(super) fn is_white_space(self) -> bool {
        matches!(self, Self::Space | Self::Newline)
    }

    /// Whether its text is that of the members of its variables, with commas between them.
    pub(crate) fn is_list(self) -> bool {
        matches!(
            self,
            Self::Operands(_)
                | Self::AllOperands
                | Self::OperandLists { .. }
                | Self::Successors(_)
                | Self::AllSuccessors
                | Self::Regions(_)
                | Self::AllRegions
                | Self::Types(_)
                | Self::TypeLists { .. }
        )
    }
}

impl Program {
    #[inline]
    pub(crate) fn variables(&self, span: Span) -> &[Variable] {
        &self.variables[span.start..span.end]
    }

    /// The variables of some steps, which come after the first.
    #[inline]
    pub(crate) fn variables_of(&self, steps: Range<usize>) -> &[Variable] {
        let after = |place: usize| self.steps[place - 1].variables.end;
        &self.variables[after(steps.start)..after(steps.end)]
    }

    /// The first step of the optional group at `start` that is not white space.
    #[inline]
    pub(crate) fn first_of(&self, start: usize) -> usize {
        let spaces =
            self.steps[start + 1..].iter().take_while(|step| step.element.is_white_space());
        start + 1 + spaces.count()
    }

    /// The clauses of the `oilist` that starts at `first` and is ended by the step at `end`.
    pub(crate) fn clauses(&self, first: usize, end: usize) -> impl Iterator<Item = usize> {
        let next = |&clause: &usize| match self.steps[clause].element {
            Element::Optional { otherwise, .. } => Some(otherwise),
            _ => None,
        };
        std::iter::successors(Some(first), next).take_while(move |&clause| clause != end)
    }
}

/// The error says what is wrong with the format.
pub(super) type Result<T> = std::result::Result<T, String>;
