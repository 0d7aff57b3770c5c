//! Reading regions and blocks, with a stack of open ops in place of recursion.
//!
//! A region is the number of its blocks, the number of its values, and the blocks. A block is the
//! number of its ops, its arguments, and the ops. The regions of an op that uses no value from
//! outside may be in a section of their own, which can be skipped.
//!
//! Everything is built inside a scratch op. When the reader is dropped, that op is erased with what
//! is still in it, so an error leaves nothing behind.

use super::file::File;
use super::values::Values;
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::{DecodeError, Result};
use crate::bytecode::sections::Section;
use crate::bytecode::use_order::InputOrders;
use crate::context::limits::MAX_ROWS;
use crate::context::{Location, OpName, Type};
use crate::definition::Trait;
use crate::ir::{Block, BlockPoint, Ir, NewOp, Op, Value};
use crate::text::MODULE;

/// An op whose regions have not been read, and the section that holds them.
pub(super) type Skipped<'a> = (Op, Decoder<'a>);

pub(super) struct IrReader<'r, 'a> {
    pub(super) ir: &'r mut Ir,
    pub(super) file: &'r mut File<'a>,
    pub(super) input: Decoder<'a>,
    /// Its last region holds the placeholder for values that are not defined yet.
    scratch: Op,
    /// The innermost op whose regions are being read.
    pub(super) frame: Frame<'a>,
    outer_frames: Vec<Frame<'a>>,
    pub(super) values: Values,
    /// The blocks of the open regions, up to the last that has been reached or branched to. A region's
    /// count of them may be false, so the others are not created yet.
    blocks: Vec<Block>,
    pub(super) orders: InputOrders,
    /// If present, the bodies of functions are skipped and listed here.
    pub(super) skipped: Option<Vec<Skipped<'a>>>,
    /// How many more ops, values, blocks and regions the input can hold. Each takes at least a byte.
    /// They are counted when declared, so that nested regions cannot all claim the same bytes.
    items_left: usize,
    /// How many more rows the tables of the IR are sure to have room for.
    rows_left: usize,
    // Buffers for the lists of one op or block.
    pub(super) operands: Vec<Value>,
    pub(super) results: Vec<Type>,
    pub(super) successors: Vec<Block>,
    arguments: Vec<(Type, Location)>,
}

/// An op whose regions are being read, and the progress in the one that is open.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    op: Op,
    next_region: usize,
    num_regions: usize,
    /// If the regions have a section of their own, what follows it.
    after_section: Option<Decoder<'a>>,
    /// The `base` and `next` of the values outside the op.
    outer_values: (usize, usize),
    /// Where the op's part of the stacks of values, orders and blocks starts.
    first_value: usize,
    first_order: usize,
    first_block: usize,
    /// The numbers of blocks that the open region has declared, and that have been opened.
    pub(super) num_blocks: usize,
    next_block: usize,
    pub(super) block: Block,
    pub(super) ops_left: usize,
}

impl<'r, 'a> IrReader<'r, 'a> {
    /// A reader whose scratch op has `regions` regions to read into.
    pub(super) fn new(
        ir: &'r mut Ir,
        file: &'r mut File<'a>,
        input: Decoder<'a>,
        regions: usize,
    ) -> Self {
        let scratch = ir.create_op(NewOp::new(OpName::new(ir, MODULE)).regions(regions + 1));
        let last = BlockPoint::End(scratch.region(ir, regions));
        let block = ir.create_block_at(last, &[Type::index(ir)], Location::unknown(ir));
        Self {
            frame: Frame {
                op: scratch,
                next_region: 0,
                num_regions: regions,
                after_section: None,
                outer_values: (0, 0),
                first_value: 0,
                first_order: 0,
                first_block: 0,
                num_blocks: 0,
                next_block: 0,
                block,
                ops_left: 0,
            },
            outer_frames: Vec::new(),
            values: Values::new(block.argument(ir, 0)),
            blocks: Vec::new(),
            orders: InputOrders::default(),
            skipped: None,
            items_left: input.remaining(),
            // A list that grows by doubling takes up to four rows for each entry.
            rows_left: ir.spare_rows() / 4,
            operands: Vec::new(),
            results: Vec::new(),
            successors: Vec::new(),
            arguments: Vec::new(),
            ir,
            file,
            input,
            scratch,
        }
    }

    /// Reads the input as the top level of a file: a block that defines no values and is no op's
    /// successor. The block is left in the scratch op's first region.
    pub(super) fn read_top_level(&mut self) -> Result<Block> {
        self.frame.next_region = 1;
        let block = self.append_block();
        self.open_block(block)?;
        self.run()?;
        Ok(block)
    }

    /// Reads the input as the regions of `op`, and gives it their blocks if there is no error.
    pub(super) fn read_regions_of(&mut self, op: Op) -> Result<()> {
        self.run()?;
        let ir = &mut *self.ir;
        for (from, to) in self.scratch.regions(ir).zip(op.regions(ir)) {
            if let (Some(first), Some(last)) = (from.entry_block(ir), from.last_block(ir)) {
                ir.splice_blocks(first..=last, BlockPoint::End(to));
            }
        }
        Ok(())
    }

    fn run(&mut self) -> Result<()> {
        loop {
            if self.frame.ops_left != 0 {
                self.read_ops()?;
            } else if self.frame.next_block < self.frame.num_blocks {
                let block = self.block(self.frame.next_block);
                self.frame.next_block += 1;
                self.open_block(block)?;
            } else {
                self.close_region()?;
                if self.frame.next_region < self.frame.num_regions {
                    self.open_region()?;
                } else if let Some(outer) = self.outer_frames.pop() {
                    self.leave_op(outer)?;
                } else {
                    return self.input.finish("the ops");
                }
            }
        }
    }

    /// Starts on the regions of an op that has just been created, or skips them.
    pub(super) fn enter_op(&mut self, op: Op, num_regions: usize, has_section: bool) -> Result<()> {
        let (outer_values, mut after_section) = ((self.values.base, self.values.next), None);
        if has_section {
            let section = Section::Ops.read(&mut self.input)?;
            // An empty region takes one byte.
            let has_body = section.remaining() > num_regions;
            if self.skipped.is_some() && has_body && self.is_function(op) {
                self.skipped.get_or_insert_default().push((op, section));
                return Ok(());
            }
            after_section = Some(std::mem::replace(&mut self.input, section));
            self.values.base = self.values.len();
        }
        self.values.next = self.values.len();
        self.outer_frames.push(self.frame);
        self.frame = Frame {
            op,
            next_region: 0,
            num_regions,
            after_section,
            outer_values,
            first_value: self.values.len(),
            first_order: self.orders.len(),
            first_block: self.blocks.len(),
            num_blocks: 0,
            next_block: 0,
            block: self.frame.block,
            ops_left: 0,
        };
        Ok(())
    }

    /// Whether `op` is directly in a symbol table, and is none itself.
    fn is_function(&self, op: Op) -> bool {
        let is_table = |op: Op| op != self.scratch && op.has_trait(self.ir, Trait::SymbolTable);
        is_table(self.frame.op) && !is_table(op)
    }

    fn leave_op(&mut self, outer: Frame<'a>) -> Result<()> {
        let inner = std::mem::replace(&mut self.frame, outer);
        (self.values.base, self.values.next) = inner.outer_values;
        match inner.after_section {
            Some(after) => std::mem::replace(&mut self.input, after).finish("an op's regions"),
            None => Ok(()),
        }
    }

    fn open_region(&mut self) -> Result<()> {
        self.frame.next_region += 1;
        let blocks = self.declared_count()?;
        let values = if blocks == 0 { 0 } else { self.declared_count()? };
        self.values.open_region(values);
        (self.frame.num_blocks, self.frame.next_block) = (blocks, 0);
        Ok(())
    }

    /// Does nothing if no region is open.
    fn close_region(&mut self) -> Result<()> {
        if self.values.num_undefined() != 0 {
            return Err(self.input.error("a region defines fewer values than it has declared"));
        }
        self.orders.apply(self.ir, self.frame.first_order, |index| self.values.get(index))?;
        self.values.close_region(self.frame.first_value);
        self.blocks.truncate(self.frame.first_block);
        Ok(())
    }

    /// The block with this number in the open region, which has declared it.
    #[inline]
    pub(super) fn block(&mut self, number: usize) -> Block {
        let index = self.frame.first_block + number;
        while self.blocks.len() <= index {
            let block = self.append_block();
            self.blocks.push(block);
        }
        self.blocks[index]
    }

    /// Adds a block to the open region.
    #[inline(never)]
    fn append_block(&mut self) -> Block {
        let end = BlockPoint::End(self.frame.op.region(self.ir, self.frame.next_region - 1));
        self.ir.create_block_at(end, &[], Location::unknown(self.ir))
    }

    fn open_block(&mut self, block: Block) -> Result<()> {
        let (ops, has_arguments) = self.input.varint_with_flag()?;
        (self.frame.block, self.frame.ops_left) = (block, self.declare(ops)?);
        if has_arguments { self.read_arguments(block) } else { Ok(()) }
    }

    fn read_arguments(&mut self, block: Block) -> Result<()> {
        let (first, count) = (self.values.next, self.values.read_count(&mut self.input)?);
        self.arguments.clear();
        for _ in 0..count {
            let (at, data) = (self.input.offset(), &mut self.file.data);
            let (ty, has_location) = self.input.varint_with_flag()?;
            let location = if has_location {
                data.location(self.ir, self.input.varint()?, at)?
            } else {
                Location::unknown(self.ir)
            };
            self.arguments.push((data.ty(self.ir, ty, at)?, location));
        }
        self.ir.insert_arguments(block, 0, &self.arguments);
        for number in 0..count {
            let argument = block.argument(self.ir, number);
            self.values.define(self.ir, argument);
        }
        if self.input.byte()? != 0 {
            self.orders.read(&mut self.input, first, count)?;
        }
        Ok(())
    }

    fn declared_count(&mut self) -> Result<usize> {
        let count = self.input.varint()?;
        self.declare(count)
    }

    /// Checks a number of ops, values, blocks or regions before anything is created for them.
    pub(super) fn declare(&mut self, count: u64) -> Result<usize> {
        let count = self.input.check_count(count)?;
        self.items_left = self.items_left.checked_sub(count).ok_or_else(|| {
            self.input.error("more ops, values, blocks and regions are declared than can follow")
        })?;
        self.reserve_rows(count, self.input.offset())?;
        Ok(count)
    }

    /// Counts rows that are about to be created against the table limit, so that hitting it is an
    /// error and not a panic in the middle of an edit.
    #[inline]
    pub(super) fn reserve_rows(&mut self, count: usize, at: usize) -> Result<()> {
        self.rows_left = self.rows_left.checked_sub(count).ok_or_else(|| {
            let risk = "the file might take a table of the IR past the limit";
            DecodeError::new(at, format_args!("{risk} of {MAX_ROWS} rows"))
        })?;
        Ok(())
    }
}

impl Drop for IrReader<'_, '_> {
    fn drop(&mut self) {
        self.ir.erase_op(self.scratch);
    }
}
