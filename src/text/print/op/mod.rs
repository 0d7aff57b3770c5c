//! Printing ops, blocks and regions.
//!
//! A hook writes its op in one go and leaves a hole where each region belongs. The driver then
//! moves the text after the first hole to a stack, and prints the holes and the text between them
//! in order. Nothing recurses.

mod alias_pass;
mod dictionary;
mod display;
mod driver;
mod generic;
mod holes;
mod kinds;
mod namer;
mod names;
mod numbering;
mod parallel;
mod parallel_names;
mod recent;
mod suggestions;
mod templates;
mod users;

pub use display::Printed;
pub use numbering::{Names, Numbering};

use std::fmt;

use super::tokens::list_methods;
use super::{PrintOptions, Printer};
use crate::context::{AffineMap, Attribute, Context, DenseArray, Interned, Type};
use crate::definition::format::Format;
use crate::definition::{DataDefinition, OpInfo, ShapeCache, Trait, interned};
use crate::ir::{Ir, Op, Region, Value};
use crate::text::chunk::append_start;
use alias_pass::Visits;
use holes::Hole;
use templates::Gap;

/// Writes one op for a [`Syntax`](crate::text::Syntax) hook.
///
/// It adds only the spaces that a method's documentation shows, and none after the op's name.
#[doc(alias = "OpAsmPrinter")]
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    numbering: &'a Numbering<'a>,
    /// Present during the pass that only looks for aliases.
    collector: Option<Visits<'a>>,
    op: Option<(Op, Option<&'a OpInfo>)>,
    /// While a custom directive runs, the format that calls it and the op that is being printed.
    pub(in crate::text) in_directive: Option<(&'a Format, Op)>,
    indent: usize,
    /// The holes of the current op, each with its offset in the output.
    holes: Vec<(usize, Hole)>,
    /// Where the names of operands and successors were printed, while the op is recorded as a
    /// template.
    gaps: Vec<Gap>,
    is_recording: bool,
    /// Whether the op's custom syntax has a region that would not parse back to the same region.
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

    /// `(d0)[s0] -> (d0 + s0)`: what stands inside `affine_map<>`.
    pub fn affine_map(&mut self, map: &AffineMap) {
        self.printer.affine_map(map);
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

    /// `%name: type`, then the dictionary `attributes` if it has entries, and the location if
    /// locations are printed.
    #[doc(alias = "printRegionArgument")]
    pub fn argument(&mut self, argument: Value, attributes: Option<Attribute>) {
        self.value(argument);
        self.text(": ");
        self.ty(argument.ty(self.ir));
        // As in MLIR, these use existing aliases but create none, unless they are too large without.
        let is_too_large = |all: &Attribute| !Interned::from(*all).can_be_inlined(self.ir);
        if let Some(all) = attributes.filter(|all| self.collector.is_none() || is_too_large(all)) {
            self.entries(" {", all.as_dictionary(self.ir).unwrap_or_default());
        }
        if self.numbering.options.debug_info {
            self.text(" ");
            self.fill_or_queue(Hole::ArgumentLocation(argument.loc(self.ir)));
        }
    }

    /// A region, in braces. If the parser could not read it back as it is, because it would add a
    /// block or a terminator, the op is printed in generic form.
    #[doc(alias = "printRegion")]
    pub fn region(&mut self, region: Region, mut style: RegionStyle) {
        let (ir, def) = (self.ir, self.info().map(|info| &*info.def));
        let gets_terminator = def.is_some_and(|def| def.terminator.is_some());
        let gets_block = def.is_some_and(|def| def.implies_block());
        if let Some(entry) = region.entry_block(ir) {
            let lacks_terminator =
                !entry.last_op(ir).is_some_and(|op| op.has_trait(ir, Trait::Terminator));
            let has_shown_arguments = style.hide_arguments && entry.num_arguments(ir) != 0;
            let needs_label =
                !entry.use_empty(ir) || (entry.is_empty(ir) && entry.next(ir).is_some());
            self.is_lossy |=
                (gets_terminator && lacks_terminator) || (has_shown_arguments && needs_label);
            style.label_empty_block |= !gets_block && !has_shown_arguments;
        } else {
            self.is_lossy |= gets_block;
        }
        self.holes.push((self.printer.out.len(), Hole::Region(region, style)));
    }

    pub(super) fn array_elements(&mut self, array: &DenseArray) {
        self.printer.array_elements(array);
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

    /// The latest text, which includes that of the current op.
    pub(in crate::text) fn unflushed(&self) -> &[u8] {
        &self.printer.out
    }

    /// For `list_methods`. The text of ops has no length limit.
    #[inline]
    fn is_past_limit(&self) -> bool {
        false
    }

    #[inline(always)]
    fn indentation(&mut self, levels: usize) {
        match 2 * levels.min(MAX_INDENT) {
            len @ ..=32 => append_start(&mut self.printer.out, &[b' '; 32], len),
            len => self.printer.out.resize(self.printer.out.len() + len, b' '),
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

/// Whether the op matches its declaration, so that hooks can use its accessors and rely on its
/// traits.
#[inline]
fn matches_declaration(op: Op, info: Option<&OpInfo>, ir: &Ir, shapes: &mut ShapeCache) -> bool {
    match info {
        Some(info) => {
            shapes.check(info, op, ir, |_, _| String::new()).is_ok() && !op.has_mixed_types(ir)
        }
        None => !op.has_dropped_uses(ir),
    }
}

/// Whether the parser would add just this op, if it were left out.
fn is_implicit_terminator(op: Op, ir: &Ir) -> bool {
    let declared =
        op.parent_op(ir).and_then(|parent| parent.name(ir).description(ir)?.terminator.as_deref());
    let is_blank = |region: Region| {
        region
            .single_block(ir)
            .is_some_and(|block| block.is_empty(ir) && block.num_arguments(ir) == 0)
    };
    declared == Some(op.name(ir).as_str(ir))
        && op.num_operands(ir) + op.num_results(ir) + op.num_successors(ir) == 0
        && op.attributes(ir) == Attribute::empty_dictionary(ir)
        && op.properties(ir)
            == op.name(ir).interface::<OpInfo>(ir).and_then(|info| info.properties(ir, &[]).ok()?)
        && op.regions(ir).all(is_blank)
        && !op.prev(ir).is_some_and(|prev| prev.has_trait(ir, Trait::Terminator))
}
