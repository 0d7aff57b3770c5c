//! The names that values and blocks have in the text.
//!
//! They are MLIR's. A region's own values are numbered before any nested in it, and regions are
//! taken from a stack, so last first. In custom form, sibling regions reuse their numbers and
//! names.

use std::fmt::{self, Write};
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::{PrintOptions, is_in_shape};
use crate::context::InterfaceTable;
use crate::definition::{InterfaceCaster, OpInfo, ShapeCache, Trait};
use crate::ir::{Block, Ir, Op, Region, RowMap, ScopedTable, Stamped, Value};
use crate::text::AnyNameValues;
use crate::text::chars::suffix_id_len;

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
pub(super) struct NameTables {
    pub(super) values: RowMap<Label>,
    /// For each result in a group of several, the group's label and the result's place in it.
    pub(super) members: Vec<(Label, u32)>,
    pub(super) blocks: RowMap<u32>,
    /// The numbers of ops without results, which comments on users refer to.
    pub(super) ops: RowMap<u32>,
    /// The suggested names, as ranges of `text`. Each starts with its `%`.
    pub(super) named: Vec<Range<usize>>,
    pub(super) text: Vec<u8>,
    pub(super) num_ops: usize,
}

/// Takes the names that a [`NameValues`](crate::text::NameValues) hook suggests.
#[derive(Debug, Default)]
pub struct Names {
    text: String,
    given: Vec<(Value, Range<usize>)>,
}

pub(super) const UNKNOWN: u32 = u32::MAX;

const NAMELESS: Label = Label(UNKNOWN);

/// A kind and a number, in 32 bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Label(u32);

pub(super) enum LabelKind {
    Number(u32),
    Argument(u32),
    Named(usize),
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
        let mut namer = Namer::new(ir, options);
        namer.name_all(Self::root(ir, op, options));
        namer.numbering
    }

    /// The op in which [`new`](Self::new) names everything.
    #[track_caller]
    pub(super) fn root(ir: &Ir, op: Op, options: PrintOptions) -> Op {
        op.ancestors(ir).find(|&op| Self::is_root(ir, op, options)).unwrap_or(op)
    }

    /// Whether nothing around `op` has a say in its names.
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
            num_ops: 0,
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
    /// The place of a value in a group of several results, or `UNKNOWN` for a value by itself.
    pub(super) fn member(&self, value: Value) -> u32 {
        match self.values.get(value.index()).kind() {
            LabelKind::Member(index) => self.members[index].1,
            _ => UNKNOWN,
        }
    }

    fn set_member(&mut self, value: Value, group: Label, member: u32) {
        self.values.set(value.index(), Label(Label::MEMBER + self.members.len() as u32));
        self.members.push((group, member));
    }
}

impl Label {
    const ARGUMENT: u32 = 1 << 30;
    const NAMED: u32 = 2 << 30;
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

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

struct Namer<'a> {
    numbering: Numbering<'a>,
    hooks: InterfaceCaster<'a, AnyNameValues>,
    infos: InterfaceTable<'a, OpInfo>,
    shapes: ShapeCache,
    next: Counters,
    suggestions: Names,
    /// The suggested names in scope, as places in `NameTables::named`.
    taken: ScopedTable<usize>,
    hasher: RandomState,
}

impl<'a> Namer<'a> {
    fn new(ir: &'a Ir, options: PrintOptions) -> Self {
        Self {
            numbering: Numbering::empty(ir, options),
            hooks: InterfaceCaster::new(ir),
            infos: ir.interface_table(),
            shapes: ShapeCache::default(),
            next: Counters::default(),
            suggestions: Names::default(),
            taken: ScopedTable::new(),
            hasher: RandomState::default(),
        }
    }

    fn name_all(&mut self, root: Op) {
        let ir = self.numbering.ir;
        self.name_op(root);
        // The root's own number, which only a comment can show, is free for reuse.
        let start = if root.num_results(ir) == 0 { Counters::default() } else { self.next };
        let mut stack: Vec<_> =
            root.regions(ir).map(|region| (region, start, self.taken.len())).collect();
        let mut nested = Vec::new();
        while let Some((region, counters, taken)) = stack.pop() {
            if !self.numbering.options.generic {
                self.next = counters;
            }
            self.taken.truncate(taken);
            self.name_region(region, &mut nested);
            if !self.numbering.options.generic {
                // The order makes no difference then, and forward is the order in memory.
                nested.reverse();
            }
            stack.extend(nested.drain(..).map(|region| (region, self.next, self.taken.len())));
        }
    }

    /// Names what is directly in a region, and lists the regions of its ops.
    fn name_region(&mut self, region: Region, nested: &mut Vec<Region>) {
        let ir = self.numbering.ir;
        if let Some(hook) = self.hook(region.parent_op(ir)) {
            hook.name_arguments(ir, region, &mut self.suggestions);
            self.take_suggestions(|value| {
                value.defining_op(ir).is_none() && value.parent_region(ir) == Some(region)
            });
        }
        for (block, number) in region.blocks(ir).zip(0..) {
            self.numbering.tables.blocks.set(block.index(), number);
            for argument in block.arguments(ir) {
                if self.numbering.tables.values.get(argument.index()) == NAMELESS {
                    let label = if number == 0 {
                        Label::ARGUMENT + bump(&mut self.next.argument)
                    } else {
                        bump(&mut self.next.value)
                    };
                    self.numbering.tables.values.set(argument.index(), Label(label));
                }
            }
            for op in block.ops(ir) {
                self.numbering.tables.num_ops += 1;
                self.name_op(op);
                if op.num_regions(ir) != 0 {
                    nested.extend(op.regions(ir));
                }
            }
        }
    }

    #[inline(always)]
    fn name_op(&mut self, op: Op) {
        let ir = self.numbering.ir;
        let mut results = op.results(ir);
        let Some(first) = results.next() else {
            if self.numbering.options.value_users {
                self.numbering.tables.ops.set(op.index(), bump(&mut self.next.value));
            }
            return;
        };
        let hook = self.hook(op);
        let is_suggested = hook.is_some();
        if let Some(hook) = hook {
            hook.name_results(ir, &mut self.suggestions);
            self.take_suggestions(|value| value.defining_op(ir) == Some(op));
        }
        let tables = &mut self.numbering.tables;
        let mut label = if is_suggested { tables.values.get(first.index()) } else { NAMELESS };
        if label == NAMELESS {
            label = Label(bump(&mut self.next.value));
            tables.values.set(first.index(), label);
        }
        // A result without a name of its own joins the group before it.
        let (mut head, mut member) = (first, 0);
        for result in results {
            let own = tables.values.get(result.index());
            if own != NAMELESS {
                (head, label, member) = (result, own, 0);
                continue;
            }
            if member == 0 {
                tables.set_member(head, label, 0);
            }
            member += 1;
            tables.set_member(result, label, member);
        }
    }

    #[inline(always)]
    fn hook(&mut self, op: Op) -> Option<AnyNameValues> {
        let ir = self.numbering.ir;
        self.hooks.cast(op, ir).filter(|_| {
            !self.numbering.options.generic
                && is_in_shape(op, self.infos.get(op.name(ir)), ir, &mut self.shapes)
        })
    }

    fn take_suggestions(&mut self, is_own: impl Fn(Value) -> bool) {
        let mut suggestions = std::mem::take(&mut self.suggestions);
        for (value, range) in suggestions.given.drain(..) {
            if value.is_live(self.numbering.ir) && is_own(value) {
                let label = self.unique_label(suggestions.text[range].as_bytes());
                self.numbering.tables.values.set(value.index(), label);
            }
        }
        suggestions.text.clear();
        self.suggestions = suggestions;
    }

    fn unique_label(&mut self, suggestion: &[u8]) -> Label {
        let NameTables { named, text, .. } = &mut self.numbering.tables;
        let Some(first) = suggestion.first() else { return Label(bump(&mut self.next.value)) };
        let start = text.len();
        text.push(b'%');
        if !first.is_ascii_digit() && suffix_id_len(suggestion) == suggestion.len() {
            text.extend_from_slice(suggestion);
        } else {
            append_sanitized(text, suggestion);
        }
        let stem = text.len();
        let hash = loop {
            let name = &text[start..];
            let hash = self.hasher.hash_one(name);
            let is_reserved = matches!(name, [b'%', b'a', b'r', b'g', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit));
            if !is_reserved
                && self.taken.find(hash, |&index| text[named[index].clone()] == *name).is_none()
            {
                break hash;
            }
            text.truncate(stem);
            text.push(b'_');
            text.extend_from_slice(
                itoa::Buffer::new().format(bump(&mut self.next.conflict)).as_bytes(),
            );
        };
        self.taken.push(hash, named.len());
        named.push(start..text.len());
        Label(Label::NAMED + named.len() as u32 - 1)
    }
}

/// Appends a suggestion in a form that a name can have.
fn append_sanitized(text: &mut Vec<u8>, suggestion: &[u8]) {
    for (place, &byte) in suggestion.iter().enumerate() {
        let is_allowed = suffix_id_len(&[byte]) == 1;
        if byte == b' ' || (place == 0 && (byte.is_ascii_digit() || !is_allowed)) {
            text.push(b'_');
        }
        if is_allowed {
            text.push(byte);
        } else if byte != b' ' {
            text.extend(format!("{byte:X}").bytes());
        }
    }
}

#[inline]
fn bump(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}
