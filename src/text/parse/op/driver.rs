//! The loop over a file: top-level items, ops, blocks, and the opening and closing of regions.

use bumpalo::Bump;
use hashbrown::HashMap;

use super::header::Kind;
use super::names::Bindings;
use super::parallel::MIN_PARALLEL_LEN;
use super::templates::{Line, Templates};
use super::{
    ArgumentName, LocationOwner, OpParser, Parsed, PendingOp, RegionRequest, Result, Resume,
};
use crate::context::limits::MAX_ROWS;
use crate::context::{Location, OpName, Type};
use crate::diagnostic::{BYTE_ORDER_MARK, Diagnostic};
use crate::ir::{Block, BlockPoint, Ir, NewOp, Op};
use crate::text::parse::advice::unreadable_format;
use crate::text::parse::{MODULE, ParseOptions, Parser, TrailingLocation};
use crate::text::syntax::{TOP_LEVEL_DIALECT, default_dialect};
use crate::threads::Threads;

/// Parsing.
impl Ir {
    /// Reads a file into a detached `builtin.module`. Unless the file is a single module, its ops
    /// are wrapped in a new one. The text is UTF-8, with or without a byte-order mark; strings may
    /// hold any bytes.
    ///
    /// Linear in the text. It does not [verify](Op::verify) what it reads.
    ///
    /// # Errors
    /// On the first syntax error, or past the [`limits`](crate::context::limits). Nothing
    /// of the file is then left in the IR.
    #[doc(alias = "parseSourceString")]
    pub fn parse(&mut self, source: impl AsRef<[u8]>) -> Result<Op> {
        self.parse_with(source, ParseOptions::new())
    }

    /// Like [`parse`](Self::parse), with options.
    pub fn parse_with(
        &mut self,
        source: impl AsRef<[u8]>,
        options: ParseOptions<'_>,
    ) -> Result<Op> {
        self.sweep_files_if_due();
        let ctx = self.context().clone();
        let source = source.as_ref();
        let source = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
        let mut parse = |threads| {
            OpParser::new(Parser::new(&ctx, source, options), self).file(options, threads)
        };
        match options.threads.for_work(source.len(), MIN_PARALLEL_LEN) {
            Threads::One => parse(Threads::One),
            threads => parse(threads).or_else(|_| parse(Threads::One)),
        }
    }
}

/// An open region, with the parser state to restore when it closes.
pub(super) struct Frame<'a> {
    op: PendingOp<'a>,
    resume: Resume,
    adds_implied_parts: bool,
    /// The offset of the region's first token.
    pub(super) start: usize,
    outer_block: Block,
    outer_dialect: &'a str,
    /// The lengths of the op's list of blocks, and of the scopes of values and labels, before the
    /// region.
    blocks: usize,
    values: usize,
    labels: usize,
}

/// How many `PendingOp`s are kept for their buffers. It is enough for the usual depth of nesting.
const MAX_SPARE_OPS: usize = 16;

impl<'a> OpParser<'a> {
    pub(super) fn new(parser: Parser<'a>, ir: &'a mut Ir) -> Self {
        let (ctx, source) = (parser.ctx, parser.source);
        Self {
            op: PendingOp::new(Kind::of(OpName::new(ctx, MODULE), ctx), parser.position()),
            frames: Vec::new(),
            block: ir.create_block(),
            default_dialect: TOP_LEVEL_DIALECT,
            names: Bindings::new(source, ir.create_block()),
            kinds: HashMap::new(),
            line: Line::default(),
            deferred: Vec::new(),
            operands: Vec::new(),
            spare_ops: Vec::new(),
            gathered: None,
            // A list that grows by doubling takes up to four rows for each entry.
            spare_rows: ir.spare_rows() / 4,
            parser,
            ir,
        }
    }

    fn file(mut self, options: ParseOptions<'_>, threads: Threads) -> Result<Op> {
        self.check_is_text()?;
        let mut arena = Bump::new();
        if Threads::ARE_BUILT_IN && threads.is_parallel() {
            self.parse_in_parallel(&mut arena, threads)?;
        }
        self.items(&mut arena, |_| true)?;
        self.check_labels(0)?;
        self.check_placeholders()?;
        for &(located, alias) in &self.deferred {
            let location = self.parser.resolve_location(alias)?;
            match located {
                LocationOwner::Op(op) => self.ir.set_op_loc(op, location),
                LocationOwner::Argument(value) => self.ir.set_value_loc(value, location),
            }
        }
        let metadata = self.parser.finish()?;
        let (line, column) = if options.start == (1, 1) { (0, 0) } else { options.start };
        let location = Location::in_file(self.ir, self.parser.file, line, column);
        let module = self.ir.take_top_level(self.block, location, options.implicit_module);
        let module = module.map_err(|why| Diagnostic::error(location, why).located(self.ir))?;
        self.ir.set_file_metadata(module, metadata);
        Ok(module)
    }

    fn check_is_text(&self) -> Result<()> {
        self.check_length()?;
        unreadable_format(self.parser.source).map_or(Ok(()), |why| Err(self.error(why)))
    }

    /// Parses ops, labels, ends of regions and top-level definitions, for as long as `goes_on`.
    pub(super) fn items(
        &mut self,
        arena: &mut Bump,
        goes_on: impl Fn(&Self) -> bool,
    ) -> Result<()> {
        let has_items = |this: &Self| (!this.frames.is_empty() || !this.at_end()) && goes_on(this);
        while has_items(self) {
            arena.reset();
            let mut templates = Templates::new(arena);
            while has_items(self) && !templates.needs_reset() {
                self.item(&mut templates)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn item(&mut self, templates: &mut Templates<'_>) -> Result<()> {
        let parsed = match (self.peek(), self.frames.is_empty()) {
            (b'}', false) => self.close_region()?,
            (b'^', false) => return self.block_header(),
            (b'#' | b'!', true) => {
                templates.invalidate();
                return self.parser.alias_definition();
            }
            (b'{', true) if self.at("{-#") => return self.parser.file_metadata(),
            (0, false) => return Err(self.expected("'}' to end the region")),
            _ => {
                self.result_names()?;
                if self.op_from_template(templates)? {
                    return self.create_op();
                }
                self.start_op()?
            }
        };
        match parsed.0 {
            None => {
                self.gather_properties()?;
                self.record_template(templates);
                self.resolve_operands()?;
                self.create_op()
            }
            Some(request) => self.open_region(*request),
        }
    }

    fn open_region(&mut self, request: RegionRequest) -> Result<()> {
        let RegionRequest { arguments, resume, adds_implied_parts } = request;
        self.expect("{")?;
        let (name, is_custom) = (self.name(), !self.op.is_generic);
        let next_op =
            self.spare_ops.pop().unwrap_or_else(|| PendingOp::new(self.op.kind, self.op.position));
        self.frames.push(Frame {
            start: self.parser.cursor.offset,
            resume,
            adds_implied_parts: adds_implied_parts && is_custom,
            outer_block: self.block,
            outer_dialect: self.default_dialect,
            blocks: self.op.blocks.len(),
            values: self.names.values.len(),
            labels: self.names.blocks.len(),
            op: std::mem::replace(&mut self.op, next_op),
        });
        if is_custom {
            self.default_dialect = default_dialect(name, self.parser.ctx);
        }
        match self.peek() {
            b'^' if !arguments.is_empty() => {
                Err(self
                    .error("the entry block has its arguments already, and cannot have a label"))
            }
            b'^' | b'}' if arguments.is_empty() => Ok(()),
            _ => {
                let block = self.ir.create_block();
                self.enter_block(block);
                arguments.into_iter().try_for_each(|argument| {
                    self.check_unused(argument.0.name)?;
                    self.add_argument(argument)
                })
            }
        }
    }

    fn close_region(&mut self) -> Result<Parsed> {
        self.check_labels(self.frames.last().map_or(0, |frame| frame.labels))?;
        self.expect("}")?;
        let frame = self.frames.pop().expect("a region is open");
        self.names.values.truncate(frame.values);
        self.names.blocks.truncate(frame.labels);
        (self.block, self.default_dialect) = (frame.outer_block, frame.outer_dialect);
        let spare = std::mem::replace(&mut self.op, frame.op);
        if self.spare_ops.len() < MAX_SPARE_OPS {
            self.spare_ops.push(spare);
        }

        if frame.adds_implied_parts
            && let Some(def) = self.op.kind.info.map(|info| &*info.def)
        {
            if def.implies_block() && self.op.blocks.len() == frame.blocks {
                self.op.blocks.push(self.ir.create_block());
            }
            if let Some(terminator) = &def.terminator {
                self.ensure_terminator(terminator, self.location_at(self.op.position));
            }
        }
        self.op.regions.push(self.op.blocks.len() - frame.blocks);
        (frame.resume)(self)
    }

    fn block_header(&mut self) -> Result<()> {
        let name = self.name_after(b'^', "the label of a block")?;
        self.reserve_rows(1)?;
        let block = self.define_block(name)?;
        self.enter_block(block);
        if self.at("(") {
            self.delimited_list("(", ")", |this| {
                this.argument().and_then(|argument| this.add_argument(argument))
            })?;
        }
        self.expect(":")
    }

    fn enter_block(&mut self, block: Block) {
        self.frames.last_mut().expect("a region is open").op.blocks.push(block);
        self.block = block;
    }

    /// Counts rows that are about to be created against the table limit, so that hitting it is a
    /// parse error and not a panic in the middle of an edit.
    #[inline]
    pub(super) fn reserve_rows(&mut self, count: usize) -> Result<()> {
        self.spare_rows = self.spare_rows.checked_sub(count).ok_or_else(|| {
            self.error(format_args!(
                "the text might take a table of the IR past the limit of {MAX_ROWS} rows"
            ))
        })?;
        Ok(())
    }

    fn add_argument(&mut self, (argument, ty): (ArgumentName, Type)) -> Result<()> {
        self.reserve_rows(1)?;
        let location = match argument.location {
            TrailingLocation::Known(location) => location,
            TrailingLocation::Deferred(_) => Location::unknown(self.ir),
        };
        let value = self.ir.add_argument(self.block, ty, location);
        if let TrailingLocation::Deferred(alias) = argument.location {
            self.deferred.push((LocationOwner::Argument(value), alias));
        }
        self.define(argument.name, value, 1)
    }
}

/// Erases the blocks that did not become part of the module, also after an error or a hook's panic.
/// They may use each other, so they are gathered in one op and erased together.
impl Drop for OpParser<'_> {
    fn drop(&mut self) {
        let ir = &mut *self.ir;
        let container = ir.create_op(NewOp::new(self.op.kind.name).regions(1));
        let open =
            self.frames.iter().flat_map(|frame| frame.op.blocks.iter().chain([&frame.outer_block]));
        let labelled = self.names.blocks.since(0).map(|(_, label)| &label.block);
        for &block in open
            .chain(labelled)
            .chain(&self.op.blocks)
            .chain([&self.block, &self.names.placeholders])
        {
            ir.move_block(block, BlockPoint::End(container.region(ir, 0)));
        }
        ir.erase_op(container);
    }
}
