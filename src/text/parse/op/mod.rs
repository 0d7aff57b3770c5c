//! Parsing ops, blocks and regions, with a stack of open regions in place of recursion.

mod driver;
mod finish;
mod for_formats;
mod generic;
mod header;
mod names;
mod parallel;
mod segments;
mod templates;

use std::fmt;
use std::ops::{Deref, DerefMut};

use hashbrown::HashMap;

use super::cursor::list_methods;
use super::scope::Name;
use super::{DeferredLocation, Parser, Position, Result, TrailingLocation};
use crate::context::{Attribute, Identifier, NamedAttribute, OpName, Type};
use crate::definition::OpInfo;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Op, Value};
use crate::text::format::Gathered;
use header::Kind;
use names::Bindings;

/// Reads one op for a [`Syntax`](crate::text::Syntax) hook, and collects its parts.
///
/// It derefs to the [`Parser`] of tokens, types and attributes. Successors, regions and an
/// [`attr_dict`](Self::attr_dict) become part of the op as they are read. Operands, results and
/// properties do so through the methods named `add`. An op with several groups of operands or
/// results that vary in size needs one such call for each group, empty or not, in declared order.
///
/// The op is created when the hook is done, with the defaults of the properties that it has not
/// set. Only then are its operands looked up, and their types compared.
#[doc(alias = "OpAsmParser")]
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    op: PendingOp<'a>,
    /// The regions that are open, innermost last.
    frames: Vec<driver::Frame<'a>>,
    /// Where the next op goes.
    block: Block,
    default_dialect: &'a str,
    names: Bindings<'a>,
    /// A cache from the text of an op name, with any quotes, to its meaning. For a name without a
    /// dialect prefix, the entry also has the default dialect under which it is valid.
    kinds: HashMap<&'a [u8], (Kind<'a>, Option<&'a str>)>,
    line: templates::Line,
    /// The locations that refer to aliases which the file defines further down.
    deferred: Vec<(LocationOwner, DeferredLocation)>,
    /// Buffers that one op after another reuses.
    operands: Vec<Value>,
    spare_ops: Vec<PendingOp<'a>>,
    pub(in crate::text) gathered: Option<Box<Gathered>>,
    /// A safe bound on how many more ops, or list entries, fit in the IR's tables.
    spare_rows: usize,
}

/// What a [`Syntax`](crate::text::Syntax) hook returns: either [`OpParser::done`], or a request to
/// parse a region from [`OpParser::region`].
#[must_use = "return it from the hook"]
pub struct Parsed(Option<Box<RegionRequest>>);

/// An operand as it is written, such as `%x` or `%pair#1`.
#[doc(alias = "UnresolvedOperand")]
#[derive(Clone, Copy, Debug)]
pub struct OperandName {
    name: Name,
    number: u32,
}

/// The name of an argument of a region that is yet to be read.
#[derive(Clone, Copy, Debug)]
pub struct ArgumentName {
    name: Name,
    location: TrailingLocation,
}

impl<'a> OpParser<'a> {
    /// The name of the op that is being read.
    pub fn name(&self) -> OpName {
        self.op.kind.name
    }

    /// Reads an operand.
    #[inline(always)]
    pub fn operand(&mut self) -> Result<OperandName> {
        let name = self.name_after(b'%', "an operand, such as '%0'")?;
        let number = if self.peek() == b'#' { self.result_number()? } else { 0 };
        Ok(OperandName { name, number })
    }

    /// Reads operands with commas between them, if there are any.
    pub fn operands(&mut self) -> Result<Vec<OperandName>> {
        let mut operands = Vec::new();
        if self.at_operand() {
            self.comma_list(|this| this.operand().map(|operand| operands.push(operand)))?;
        }
        Ok(operands)
    }

    /// Reads the label of a block, and makes that block the op's next successor.
    pub fn successor(&mut self) -> Result<()> {
        let name = self.name_after(b'^', "a block, such as '^bb1'")?;
        let block = self.block_for_label(name);
        self.op.successors.push(block);
        Ok(())
    }

    /// Reads the name of a region's argument.
    pub fn argument_name(&mut self) -> Result<ArgumentName> {
        let location = TrailingLocation::Known(self.location_at(self.position()));
        Ok(ArgumentName { name: self.name_after(b'%', "an argument, such as '%arg0'")?, location })
    }

    /// Reads the `loc(...)` of a region's argument, if one is next.
    pub fn argument_location(&mut self, argument: &mut ArgumentName) -> Result<()> {
        argument.location = self.parser.trailing_location()?.unwrap_or(argument.location);
        Ok(())
    }

    /// Reads and discards a `loc(...)`, if one is next.
    pub fn skip_location(&mut self) -> Result<()> {
        self.parser.trailing_location().map(drop)
    }

    /// Reads `%name: type`, and a location if one follows.
    pub fn argument(&mut self) -> Result<(ArgumentName, Type)> {
        let mut name = self.argument_name()?;
        self.expect(":")?;
        let ty = self.ty()?;
        self.argument_location(&mut name)?;
        Ok((name, ty))
    }

    /// Reads `{...}`, if it is next. Entries that the op declares become its properties, and the
    /// rest its attributes.
    #[doc(alias = "parseOptionalAttrDict")]
    #[inline]
    pub fn attr_dict(&mut self) -> Result<()> {
        if self.at("{") { self.required_attr_dict() } else { Ok(()) }
    }

    /// Reads `attributes {...}`, if it is next, as [`attr_dict`](Self::attr_dict) does.
    pub fn attr_dict_with_keyword(&mut self) -> Result<()> {
        if self.eat_keyword("attributes") { self.required_attr_dict() } else { Ok(()) }
    }

    /// The dictionary that [`attr_dict`](Self::attr_dict) has read for this op, if any.
    pub fn written_attributes(&self) -> Option<Attribute> {
        self.op.attributes
    }

    list_methods!();

    /// Adds a single operand as the op's next group of operands.
    #[inline]
    pub fn add_operand(&mut self, operand: OperandName, ty: Type) {
        self.add_operands_of_type(&[operand], ty);
    }

    /// Adds the op's next group of operands, which all have one type.
    #[inline]
    pub fn add_operands_of_type(&mut self, operands: &[OperandName], ty: Type) {
        self.op.operands.extend(operands.iter().map(|&operand| (operand, ty)));
        self.op.operand_groups.push(operands.len());
    }

    /// Adds the op's next group of operands, each with its type.
    ///
    /// # Errors
    /// Unless there is one type for each operand.
    #[doc(alias = "resolveOperands")]
    #[inline]
    pub fn add_operands(&mut self, operands: &[OperandName], types: &[Type]) -> Result<()> {
        if operands.len() != types.len() {
            return Err(self.wrong_type_count(self.op.position, operands.len(), types.len()));
        }
        self.op.operands.extend(operands.iter().copied().zip(types.iter().copied()));
        self.op.operand_groups.push(operands.len());
        Ok(())
    }

    /// Adds the op's next group of results.
    #[inline]
    pub fn add_results(&mut self, types: &[Type]) {
        self.op.results.extend(types.iter().copied());
        self.op.result_groups.push(types.len());
    }

    /// Adds a region that has no text and no blocks.
    pub fn add_empty_region(&mut self) {
        self.op.regions.push(0);
    }

    /// Whether the region that was read last has no blocks.
    pub fn is_last_region_empty(&self) -> bool {
        self.op.regions.last() == Some(&0)
    }

    /// Moves the region that was read last before all others, for syntax that has them out of
    /// order.
    pub fn move_last_region_first(&mut self) {
        if let Some(&blocks) = self.op.regions.last() {
            self.op.regions.rotate_right(1);
            self.op.blocks.rotate_right(blocks);
        }
    }

    /// Sets a property. Setting one twice makes reading the op fail.
    pub fn add_property(&mut self, key: &str, value: Attribute) {
        let ctx = self.parser.ctx;
        let declared = self.info().and_then(|info| {
            let place = info.def.properties.iter().position(|property| property.key == key)?;
            Some(info.keys(ctx)[place])
        });
        let name = declared.unwrap_or_else(|| Identifier::new(ctx, key));
        self.add_named_property(NamedAttribute { name, value });
    }

    #[inline]
    pub(in crate::text) fn add_named_property(&mut self, property: NamedAttribute) {
        self.op.properties.push(property);
    }

    /// Ends the op.
    #[inline]
    pub fn done(&self) -> Result<Parsed> {
        Ok(Parsed(None))
    }

    /// Asks the parser to read the op's next region, and then to call `resume` for the rest of the
    /// op.
    ///
    /// The parser never recurses, so nothing is read until the hook has returned this value.
    ///
    /// `arguments` are those of the entry block. If there are none, the region may declare its own.
    /// If the op has the trait `SingleBlock` or declares a terminator, `{}` stands for one block,
    /// and a block that lacks that terminator gets it.
    #[doc(alias = "parseRegion")]
    pub fn region(
        &self,
        arguments: Vec<(ArgumentName, Type)>,
        resume: impl FnOnce(&mut OpParser<'_>) -> Result<Parsed> + 'static,
    ) -> Result<Parsed> {
        Ok(RegionRequest { arguments, resume: Box::new(resume), adds_implied_parts: true }
            .into_parsed())
    }

    /// Like [`region`](Self::region), but neither a block nor a terminator is added.
    pub fn region_as_written(
        &self,
        arguments: Vec<(ArgumentName, Type)>,
        resume: impl FnOnce(&mut OpParser<'_>) -> Result<Parsed> + 'static,
    ) -> Result<Parsed> {
        Ok(RegionRequest { arguments, resume: Box::new(resume), adds_implied_parts: false }
            .into_parsed())
    }

    #[inline]
    pub(in crate::text) fn info(&self) -> Option<&'a OpInfo> {
        self.op.kind.info
    }

    #[cold]
    fn wrong_type_count(&self, at: Position, operands: usize, types: usize) -> Diagnostic {
        let message = format_args!(
            "the numbers of operands ({operands}) and of their types ({types}) differ"
        );
        self.error_at(at, message)
    }

    #[cold]
    fn result_number(&mut self) -> Result<u32> {
        let name = self.name_after(b'#', "a result number")?;
        let digits = str::from_utf8(&name.text(self.parser.source)[1..]).ok();
        digits
            .and_then(|digits| digits.parse().ok())
            .ok_or_else(|| self.name_error(name, "is not a result number"))
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl fmt::Debug for OpParser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpParser")
            .field("name", &self.name().as_str(self.ir))
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Parsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parsed").field("is_done", &self.is_done()).finish_non_exhaustive()
    }
}

type Resume = Box<dyn FnOnce(&mut OpParser<'_>) -> Result<Parsed>>;

struct RegionRequest {
    arguments: Vec<(ArgumentName, Type)>,
    resume: Resume,
    /// Whether the region gets the block and the terminator that its op's declaration implies.
    adds_implied_parts: bool,
}

impl RegionRequest {
    fn into_parsed(self) -> Parsed {
        Parsed(Some(Box::new(self)))
    }
}

/// An op or block argument whose location is an alias that the file defines further down.
#[derive(Clone, Copy)]
enum LocationOwner {
    Op(Op),
    Argument(Value),
}

/// The parts of an op that have been read so far.
struct PendingOp<'a> {
    kind: Kind<'a>,
    position: Position,
    is_generic: bool,
    /// The names before the `=`, each with the number of results it stands for.
    result_names: Vec<(Name, u32)>,
    operands: Vec<(OperandName, Type)>,
    operand_groups: Vec<usize>,
    results: Vec<Type>,
    result_groups: Vec<usize>,
    successors: Vec<Block>,
    /// The number of blocks in each region, and all those blocks, still detached.
    regions: Vec<usize>,
    blocks: Vec<Block>,
    /// The properties that were given one by one, and those given as a whole.
    properties: Vec<NamedAttribute>,
    all_properties: Option<Attribute>,
    attributes: Option<Attribute>,
}

impl<'a> PendingOp<'a> {
    fn new(kind: Kind<'a>, position: Position) -> Self {
        Self {
            kind,
            position,
            is_generic: false,
            result_names: Vec::new(),
            operands: Vec::new(),
            operand_groups: Vec::new(),
            results: Vec::new(),
            result_groups: Vec::new(),
            successors: Vec::new(),
            regions: Vec::new(),
            blocks: Vec::new(),
            properties: Vec::new(),
            all_properties: None,
            attributes: None,
        }
    }

    /// Empties the lists for the next op, and keeps their memory.
    #[inline]
    fn clear(&mut self) {
        self.result_names.clear();
        self.operands.clear();
        self.operand_groups.clear();
        self.results.clear();
        self.result_groups.clear();
        self.successors.clear();
        self.regions.clear();
        self.blocks.clear();
        self.properties.clear();
        (self.all_properties, self.attributes) = (None, None);
    }
}
