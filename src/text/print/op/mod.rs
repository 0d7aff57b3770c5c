//! Printing ops, blocks and regions.
//!
//! A hook writes its op in one go and leaves a hole where each region belongs. The driver then
//! sets the text after the first hole aside, and fills the holes in order. Nothing recurses.

mod display;
mod driver;
mod generic;
mod numbering;
mod recent;
mod templates;
mod users;

pub use display::{PrintOptions, Printed};
pub use numbering::{Names, Numbering};

use std::fmt;

use super::bulk::SHORTEST_POSTPONED;
use super::tokens::list_methods;
use super::{AliasCollector, Printer};
use crate::context::{Attribute, Context, Interned, Location, NamedAttribute, Type};
use crate::definition::{
    DataDefinition, OPERAND_SEGMENTS, OpInfo, RESULT_SEGMENTS, ShapeCache, Trait, interned,
};
use crate::ir::{Block, Ir, Op, Region, Stamped, Value};
use crate::text::chunk::{append_short, append_start};
use numbering::{Label, LabelKind, UNKNOWN};
use templates::Gap;

/// Writes one op for a [`Syntax`](crate::text::Syntax) hook.
///
/// It adds no space that a method does not show, not even after the op's name.
#[doc(alias = "OpAsmPrinter")]
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    numbering: &'a Numbering<'a>,
    /// Present during the pass that only looks for aliases.
    collector: Option<AliasCollector<'a>>,
    op: Option<(Op, Option<&'a OpInfo>)>,
    indent: usize,
    /// The places in the output that are still to be filled.
    holes: Vec<(usize, Hole)>,
    /// Where values and blocks were named, while the op is being learnt as a template.
    gaps: Vec<Gap>,
    is_learning: bool,
    /// Whether the op's custom syntax has a region that would be read back as another.
    is_lossy: bool,
}

/// What custom syntax leaves out of a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct RegionStyle {
    hide_arguments: bool,
    hide_terminator: bool,
    label_empty_block: bool,
}

impl RegionStyle {
    /// Leaves out nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the arguments of the entry block, which the op's syntax has shown.
    pub fn hide_arguments(self) -> Self {
        Self { hide_arguments: true, ..self }
    }

    /// Leaves out the op's declared terminator, if it is just as the parser would add it.
    pub fn hide_implicit_terminator(self) -> Self {
        Self { hide_terminator: true, ..self }
    }
}

impl<'a> OpPrinter<'a> {
    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// The context of that IR.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.printer.ctx
    }

    /// Text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.printer.text(text);
    }

    /// An integer in decimal.
    pub fn integer(&mut self, value: i64) {
        self.printer.integer(value);
    }

    /// A string in quotes.
    pub fn string(&mut self, bytes: &[u8]) {
        self.printer.string(bytes);
    }

    /// A bare identifier if `bytes` are one, and otherwise a string.
    pub fn keyword_or_string(&mut self, bytes: &[u8]) {
        self.printer.keyword_or_string(bytes);
    }

    /// `@name`, in quotes if it needs them.
    pub fn symbol_name(&mut self, name: &[u8]) {
        self.printer.symbol_name(name);
    }

    /// Starts a line, indented `extra` levels more than the op.
    pub fn newline(&mut self, extra: usize) {
        self.text("\n");
        self.indentation(self.indent + extra);
    }

    list_methods!();

    /// A type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        if !self.defer(ty.into(), Hole::Type(ty)) {
            self.printer.ty(ty);
        }
    }

    /// An attribute.
    #[inline]
    pub fn attribute(&mut self, attribute: Attribute) {
        if !self.defer(attribute.into(), Hole::Attribute(attribute)) {
            self.printer.attribute(attribute);
        }
    }

    /// An attribute without its `: type`, as
    /// [`attribute_of_type`](crate::text::Parser::attribute_of_type) reads it.
    pub fn attribute_without_type(&mut self, attribute: Attribute) {
        if !self.defer(attribute.into(), Hole::Untyped(attribute)) {
            self.printer.attribute_without_type(attribute);
        }
    }

    /// A value without its name, as in the `<nsw>` of `overflow<nsw>`, and for a typed attribute
    /// its `: type`.
    #[doc(alias = "printStrippedAttrOrType")]
    pub fn data_body<D: DataDefinition>(&mut self, data: D) {
        self.body(interned(*data));
    }

    /// The name of a value.
    #[doc(alias = "printOperand")]
    #[inline]
    pub fn value(&mut self, value: Value) {
        let start = self.printer.out.len();
        self.value_name(value.index());
        self.note_gap(false, value.index(), start);
    }

    /// Whether the name of a value ends in a result number, as `%0#1` does. It writes nothing.
    pub fn has_result_number(&self, value: Value) -> bool {
        self.numbering.tables.member(value) != UNKNOWN
    }

    /// The names of values, with commas between them.
    #[inline]
    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) {
        self.comma_list(values, Self::value);
    }

    /// The label of a block.
    pub fn successor(&mut self, block: Block) {
        let start = self.printer.out.len();
        self.block_name(block.index());
        self.note_gap(true, block.index(), start);
    }

    /// `%name: type`, then the dictionary `attributes` if it has entries, and the location if
    /// locations are printed.
    #[doc(alias = "printRegionArgument")]
    pub fn argument(&mut self, argument: Value, attributes: Option<Attribute>) {
        self.value(argument);
        self.text(": ");
        self.ty(argument.ty(self.ir));
        // As in MLIR, these may use aliases but give rise to none.
        if let Some(all) = attributes.filter(|_| self.collector.is_none()) {
            self.entries(" {", all.as_dictionary(self.ir).unwrap_or_default());
        }
        if self.numbering.options.debug_info {
            self.text(" ");
            self.put(Hole::ArgumentLocation(argument.loc(self.ir)));
        }
    }

    /// ` {...}` with the op's attributes, and those of its properties that differ from their
    /// defaults and are not among the keys `shown` elsewhere. Nothing if there are none.
    #[doc(alias = "printOptionalAttrDict")]
    #[inline]
    pub fn attr_dict(&mut self, shown: &[&str]) {
        self.remaining_entries(" {", shown);
    }

    /// Like [`attr_dict`](Self::attr_dict), but as ` attributes {...}`.
    pub fn attr_dict_with_keyword(&mut self, shown: &[&str]) {
        self.remaining_entries(" attributes {", shown);
    }

    /// A region, in braces. If the parser could not read it back as it is, because it would add a
    /// block or a terminator, the op is printed in generic form.
    #[doc(alias = "printRegion")]
    pub fn region(&mut self, region: Region, mut style: RegionStyle) {
        let (ir, def) = (self.ir, self.info().map(|info| info.def));
        let gets_terminator = def.is_some_and(|def| def.terminator.is_some());
        let gets_block = def.is_some_and(|def| def.implies_block());
        if let Some(entry) = region.entry_block(ir) {
            let is_open = !entry.last_op(ir).is_some_and(|op| op.has_trait(ir, Trait::Terminator));
            let has_shown_arguments = style.hide_arguments && entry.num_arguments(ir) != 0;
            let needs_label =
                !entry.use_empty(ir) || (entry.is_empty(ir) && entry.next(ir).is_some());
            self.is_lossy |= (gets_terminator && is_open) || (has_shown_arguments && needs_label);
            style.label_empty_block |= !gets_block && !has_shown_arguments;
        } else {
            self.is_lossy |= gets_block;
        }
        self.holes.push((self.printer.out.len(), Hole::Region(region, style)));
    }

    pub(in crate::text) fn body(&mut self, value: Interned) {
        let hole = match value {
            Interned::Type(ty) => Hole::TypeBody(ty),
            Interned::Attribute(attribute) => Hole::AttributeBody(attribute),
            Interned::Location(_) => unreachable!("no dialect defines a location"),
        };
        if !self.defer(value, hole) {
            self.printer.stripped(value);
        }
    }

    #[inline]
    pub(in crate::text) fn info(&self) -> Option<&'a OpInfo> {
        self.op?.1
    }

    /// Whether [`attr_dict`](Self::attr_dict) would write anything.
    pub(in crate::text) fn has_attr_dict(&self, shown: &[&str]) -> bool {
        !self.remaining_properties(shown).is_empty() || !self.attributes().is_empty()
    }

    #[inline(always)]
    fn note_gap(&mut self, is_block: bool, index: u32, start: usize) {
        if self.is_learning {
            self.gaps.push(Gap { is_block, index, text: start..self.printer.out.len() });
        }
    }

    #[inline(always)]
    fn block_name(&mut self, index: u32) {
        self.block_number(self.numbering.tables.blocks.get(index));
    }

    #[inline]
    fn block_number(&mut self, number: u32) {
        match number {
            UNKNOWN => self.text("^INVALIDBLOCK"),
            _ => self.printer.short_number("^bb", number),
        }
    }

    #[inline(always)]
    fn value_name(&mut self, index: u32) {
        let member = self.label(index);
        if member != UNKNOWN {
            self.printer.short_number("#", member);
        }
    }

    /// Writes a value's name without its place in a group, and returns that place.
    #[inline(always)]
    fn label(&mut self, index: u32) -> u32 {
        let label = self.numbering.tables.values.get(index);
        let LabelKind::Number(number) = label.kind() else { return self.any_label(label) };
        self.printer.short_number("%", number);
        UNKNOWN
    }

    #[inline(never)]
    fn any_label(&mut self, label: Label) -> u32 {
        let tables = &self.numbering.tables;
        match label.kind() {
            LabelKind::Number(number) => self.printer.short_number("%", number),
            LabelKind::Argument(number) => self.printer.short_number("%arg", number),
            LabelKind::Named(index) => {
                let name = &tables.named[index];
                append_short::<16>(&mut self.printer.out, &tables.text[name.start..], name.len());
            }
            LabelKind::Member(index) => {
                let (group, member) = tables.members[index];
                self.any_label(group);
                return member;
            }
            LabelKind::Unknown => self.text("<<UNKNOWN SSA VALUE>>"),
        }
        UNKNOWN
    }

    /// In the pass for aliases, visits the location of an op if it is printed.
    #[inline(always)]
    fn visit_location(&mut self, op: Op) {
        if let Some(collector) =
            self.collector.as_mut().filter(|_| self.numbering.options.debug_info)
        {
            collector.location(op.loc(self.ir), true);
        }
    }

    /// Ops are never cut short.
    #[inline]
    fn has_enough(&self) -> bool {
        false
    }

    #[inline(always)]
    fn indentation(&mut self, levels: usize) {
        match 2 * levels.min(MAX_INDENT) {
            len @ ..=32 => append_start(&mut self.printer.out, &[b' '; 32], len),
            len => self.printer.out.resize(self.printer.out.len() + len, b' '),
        }
    }

    fn remaining_entries(&mut self, open: &str, shown: &[&str]) {
        if self.collector.is_some() && !self.ir.may_need_aliases() {
            return;
        }
        let (mut left, attributes) = (self.remaining_properties(shown), self.attributes());
        if left.is_empty() {
            return self.entries(open, attributes);
        }
        left.extend(attributes);
        left.sort_by_key(|entry| entry.name.as_bytes(self.ir));
        self.entries(open, &left);
    }

    #[inline]
    fn remaining_properties(&self, shown: &[&str]) -> Vec<NamedAttribute> {
        let (ir, Some((op, info))) = (self.ir, self.op) else { return Vec::new() };
        let is_left = |entry: &&NamedAttribute| {
            let name = entry.name.as_bytes(ir);
            let is_among = |keys: &[&str]| keys.iter().any(|key| key.as_bytes() == name);
            !is_among(shown)
                && !is_among(&[OPERAND_SEGMENTS, RESULT_SEGMENTS])
                && !info.is_some_and(|info| info.is_default(ir, entry))
        };
        let all = op.properties(ir).and_then(|all| all.as_dictionary(ir)).unwrap_or_default();
        all.iter().filter(is_left).copied().collect()
    }

    #[inline]
    fn attributes(&self) -> &'a [NamedAttribute] {
        self.op
            .and_then(|(op, _)| op.attributes(self.ir).as_dictionary(self.ir))
            .unwrap_or_default()
    }

    #[inline]
    fn entries(&mut self, open: &str, entries: &[NamedAttribute]) {
        if entries.is_empty() {
            return;
        }
        self.text(open);
        self.comma_list(entries, |this, entry| {
            this.printer.keyword_or_string(entry.name.as_bytes(this.ir));
            if !entry.value.is_unit(this.ir) {
                this.text(" = ");
                this.attribute(entry.value);
            }
        });
        self.text("}");
    }

    /// Takes over a value that cannot be set aside as text, and says so: one whose text depends on
    /// what was printed before it, or may be postponed. In the pass for aliases it takes over every
    /// value, since no text is needed.
    #[inline]
    fn defer(&mut self, value: Interned, hole: Hole) -> bool {
        if self.collector.is_none() && self.holes.is_empty() {
            return false;
        }
        let must_wait =
            value.needs_print_state(self.ir) || value.may_hold_bytes(self.ir, SHORTEST_POSTPONED);
        if must_wait {
            self.put(hole);
        }
        must_wait || self.collector.is_some()
    }

    /// Fills a hole at once, unless an earlier one is open.
    fn put(&mut self, hole: Hole) {
        if self.holes.is_empty() {
            self.fill(hole);
        } else {
            self.holes.push((self.printer.out.len(), hole));
        }
    }

    fn fill(&mut self, hole: Hole) {
        match (hole, &mut self.collector) {
            (Hole::Type(ty) | Hole::TypeBody(ty), Some(collector)) => collector.ty(ty),
            (Hole::Type(ty), None) => self.printer.ty(ty),
            (Hole::TypeBody(ty), None) => self.printer.stripped(ty.into()),
            (
                Hole::Attribute(attribute)
                | Hole::AttributeBody(attribute)
                | Hole::Untyped(attribute),
                Some(collector),
            ) => collector.attribute(attribute),
            (Hole::Attribute(attribute), None) => self.printer.attribute(attribute),
            (Hole::AttributeBody(attribute), None) => self.printer.stripped(attribute.into()),
            (Hole::Untyped(attribute), None) => self.printer.attribute_without_type(attribute),
            (Hole::ArgumentLocation(location), Some(collector)) => {
                collector.location(location, false)
            }
            (Hole::ArgumentLocation(location), None) => self.printer.location_in_full(location),
            (Hole::Region(..), _) => unreachable!("the driver prints regions"),
        }
    }
}

impl fmt::Debug for OpPrinter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpPrinter").field("op", &self.op.map(|(op, _)| op)).finish_non_exhaustive()
    }
}

/// Indentation stops growing here, so that the output stays linear in the IR.
const MAX_INDENT: usize = 128;

/// What is printed later than the text around it.
#[derive(Clone, Copy)]
enum Hole {
    Region(Region, RegionStyle),
    Type(Type),
    TypeBody(Type),
    Attribute(Attribute),
    AttributeBody(Attribute),
    Untyped(Attribute),
    ArgumentLocation(Location),
}

/// Whether hooks can read the op through its accessors, and take its traits at their word.
#[inline]
fn is_in_shape(op: Op, info: Option<&OpInfo>, ir: &Ir, shapes: &mut ShapeCache) -> bool {
    match info {
        Some(info) => {
            shapes.check(info, op, ir, |_, _| String::new()).is_ok() && !op.has_mixed_types(ir)
        }
        None => !op.has_dropped_uses(ir),
    }
}
