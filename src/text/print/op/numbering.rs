//! The names that values and blocks have in the text.

use std::fmt::{self, Write};
use std::ops::Range;

use super::PrintOptions;
use super::namer::name_all;
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, RowMap, Stamped, Value};

/// The names of all values and blocks around an op. Reuse one to print many things.
///
/// ```
/// # use ixir::{context::Context, ir::Ir};
/// use ixir::text::{Numbering, PrintOptions};
///
/// # let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse("%a = arith.constant 1 : index  %b = arith.addi %a, %a : index")?;
/// let numbering = Numbering::new(&ir, module, PrintOptions::new());
/// let values = module.walk(&ir).flat_map(|op| op.results(&ir));
/// let names = values.map(|value| value.display_as_operand(&ir).with_numbering(&numbering));
/// assert_eq!(Vec::from_iter(names.map(|name| name.to_string())), ["%c1", "%0"]);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "AsmState")]
pub struct Numbering<'a> {
    pub(super) ir: &'a Ir,
    pub(super) options: PrintOptions,
    pub(super) tables: NameTables,
}

/// The part of a [`Numbering`] that does not borrow the IR.
#[derive(Default)]
pub(super) struct NameTables<Labels = RowMap<Label>, Numbers = RowMap<u32>> {
    pub(super) values: Labels,
    /// For each result in a group of several, the group's label and the result's index in it.
    pub(super) members: Vec<(Label, u32)>,
    pub(super) blocks: Numbers,
    /// The numbers of ops without results, which comments on users refer to.
    pub(super) ops: Numbers,
    /// The suggested names, as ranges of `text`. Each starts with its `%`.
    pub(super) named: Vec<Range<usize>>,
    pub(super) text: Vec<u8>,
}

/// What a worker would have written to the tables, in order.
pub(super) type NameLog = NameTables<Vec<(u32, Label)>, Vec<(u32, u32)>>;

/// A table with an entry for each row, or the log of the writes to one.
pub(super) trait SetRow<T> {
    fn set_row(&mut self, row: u32, entry: T);
}

impl<T: Copy> SetRow<T> for RowMap<T> {
    #[inline(always)]
    fn set_row(&mut self, row: u32, entry: T) {
        self.set(row, entry);
    }
}

impl<T> SetRow<T> for Vec<(u32, T)> {
    #[inline(always)]
    fn set_row(&mut self, row: u32, entry: T) {
        self.push((row, entry));
    }
}

/// Collects the names that a [`NameValues`](crate::text::NameValues) hook suggests.
#[derive(Debug, Default)]
pub struct Names {
    pub(super) text: String,
    pub(super) given: Vec<(Value, Range<usize>)>,
}

pub(super) const UNKNOWN: u32 = u32::MAX;

pub(super) const NAMELESS: Label = Label(UNKNOWN);

/// The name of a value: a [`LabelKind`] packed into 32 bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Label(pub(super) u32);

pub(super) enum LabelKind {
    /// As in `%3`.
    Number(u32),
    /// As in `%arg3`.
    Argument(u32),
    /// A suggested name, by its index in `NameTables::named`.
    Named(usize),
    /// As in `%3#1`, by its index in `NameTables::members`.
    Member(usize),
    Unknown,
}

impl Names {
    /// Suggests a name, without its `%`. Characters that a name cannot have are replaced, and a
    /// name that is taken gets a suffix. An empty name stands for the next number. A value that the
    /// hook was not asked about is ignored.
    pub fn set(&mut self, value: Value, name: impl fmt::Display) {
        let start = self.text.len();
        if write!(self.text, "{name}").is_ok() {
            self.given.push((value, start..self.text.len()));
        }
    }
}

impl<'a> Numbering<'a> {
    /// Names everything in the outermost op around `op`, or with a local scope in the nearest one
    /// that is isolated from above. Linear in the size of that op.
    #[track_caller]
    pub fn new(ir: &'a Ir, op: Op, options: PrintOptions) -> Self {
        name_all(ir, Self::root(ir, op, options), options, None)
    }

    /// The op in which [`new`](Self::new) names everything.
    #[track_caller]
    pub(super) fn root(ir: &Ir, op: Op, options: PrintOptions) -> Op {
        op.ancestors(ir).find(|&op| Self::is_root(ir, op, options)).unwrap_or(op)
    }

    /// Whether the names in `op` do not depend on anything around it.
    pub(super) fn is_root(ir: &Ir, op: Op, options: PrintOptions) -> bool {
        op.parent_op(ir).is_none()
            || (options.local_scope && op.has_trait(ir, Trait::IsolatedFromAbove))
    }

    /// A numbering in which nothing has a name.
    pub(super) fn empty(ir: &'a Ir, options: PrintOptions) -> Self {
        let tables = NameTables {
            values: RowMap::new(Value::rows(ir), NAMELESS),
            members: Vec::new(),
            blocks: RowMap::new(Block::rows(ir), UNKNOWN),
            ops: RowMap::new(Op::rows(ir), UNKNOWN),
            named: Vec::new(),
            text: Vec::new(),
        };
        Self { ir, options, tables }
    }
}

impl fmt::Debug for Numbering<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Numbering").field("options", &self.options).finish_non_exhaustive()
    }
}

impl NameTables {
    /// The index of a value in a group of several results, or `UNKNOWN` for a value by itself.
    pub(super) fn member(&self, value: Value) -> u32 {
        match self.values.get(value.index()).kind() {
            LabelKind::Member(index) => self.members[index].1,
            _ => UNKNOWN,
        }
    }
}

impl<Labels: SetRow<Label>, Numbers> NameTables<Labels, Numbers> {
    pub(super) fn set_member(&mut self, value: Value, group: Label, member: u32) {
        self.values.set_row(value.index(), Label(Label::MEMBER + self.members.len() as u32));
        self.members.push((group, member));
    }
}

impl Label {
    pub(super) const ARGUMENT: u32 = 1 << 30;
    pub(super) const NAMED: u32 = 2 << 30;
    const MEMBER: u32 = 3 << 30;

    #[inline]
    pub(super) fn kind(self) -> LabelKind {
        match self.0 {
            ..Self::ARGUMENT => LabelKind::Number(self.0),
            Self::ARGUMENT..Self::NAMED => LabelKind::Argument(self.0 - Self::ARGUMENT),
            Self::NAMED..Self::MEMBER => LabelKind::Named((self.0 - Self::NAMED) as usize),
            Self::MEMBER..UNKNOWN => LabelKind::Member((self.0 - Self::MEMBER) as usize),
            UNKNOWN => LabelKind::Unknown,
        }
    }
}
