//! Reading ops. An op is its name, a byte that says which parts it has, its location, and then
//! those parts: attributes, properties, result types, operands, successors, the orders of its
//! results' uses, and regions.

use super::regions::IrReader;
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::Result;
use crate::bytecode::sections::op_parts::*;
use crate::ir::{InsertPoint, NewOp};

/// An op has room for this many operands in its own row.
const INLINE_OPERANDS: usize = 2;

impl<'a> IrReader<'_, 'a> {
    /// Reads the ops of the open block, up to its end or the first that has regions.
    pub(super) fn read_ops(&mut self) -> Result<()> {
        // A local cursor stays in registers.
        let mut input = self.input;
        let end = InsertPoint::End(self.frame.block);
        while self.frame.ops_left != 0 {
            self.frame.ops_left -= 1;
            let (parts, new) = self.read_header(&mut input)?;
            self.read_lists(&mut input, parts)?;
            let (mut regions, mut has_section) = (0, false);
            if parts & (USE_ORDERS | REGIONS) != 0 {
                self.input = input;
                (regions, has_section) = self.read_rare_parts(parts)?;
                input = self.input;
            }
            let new = new.results(&self.results).operands(&self.operands);
            let op = self.ir.create_op_at(end, new.successors(&self.successors).regions(regions));
            self.values.note_early_uses(op);
            for result in op.results(self.ir) {
                self.values.define(self.ir, result);
            }
            if regions != 0 {
                return self.enter_op(op, regions, has_section);
            }
        }
        self.input = input;
        Ok(())
    }

    /// Which parts the op has, and the op without its lists.
    #[inline(always)]
    fn read_header(&mut self, input: &mut Decoder<'a>) -> Result<(u8, NewOp<'static>)> {
        let at = input.offset();
        let (name, parts) = (input.index(self.file.num_names(), "op name")?, input.byte()?);
        if parts & UNASSIGNED != 0 {
            return Err(input.error("an op has a part that the format does not know"));
        }
        let location = self.file.data.location(self.ir, input.varint()?, at)?;
        let attributes = if parts & ATTRIBUTES != 0 { Some(input.varint()?) } else { None };
        let properties = if parts & PROPERTIES != 0 { Some(input.varint()?) } else { None };
        let (name, properties, attributes) =
            self.file.op_data(self.ir, name, properties, attributes, at)?;
        Ok((parts, NewOp::new(name).loc(location).properties(properties).attributes(attributes)))
    }

    #[inline(always)]
    fn read_lists(&mut self, input: &mut Decoder<'a>, parts: u8) -> Result<()> {
        self.results.clear();
        if parts & RESULTS != 0 {
            for _ in 0..self.values.read_count(input)? {
                let at = input.offset();
                self.results.push(self.file.data.ty(self.ir, input.varint()?, at)?);
            }
        }
        self.operands.clear();
        if parts & OPERANDS != 0 {
            let count = input.count()?;
            if count > INLINE_OPERANDS {
                self.reserve_rows(count, input.offset())?;
            }
            for number in 0..count {
                self.operands.push(self.values.read_operand(input, number)?);
            }
        }
        self.successors.clear();
        if parts & SUCCESSORS != 0 {
            let count = input.count()?;
            self.reserve_rows(count, input.offset())?;
            for _ in 0..count {
                let block = self.block(input.index(self.frame.num_blocks, "block")?);
                self.successors.push(block);
            }
        }
        Ok(())
    }

    /// Reads the orders of the results' uses. Returns the number of regions, and whether they have
    /// a section of their own.
    #[inline(never)]
    fn read_rare_parts(&mut self, parts: u8) -> Result<(usize, bool)> {
        if parts & USE_ORDERS != 0 {
            self.orders.read(&mut self.input, self.values.next, self.results.len())?;
        }
        if parts & REGIONS == 0 {
            return Ok((0, false));
        }
        let (regions, has_section) = self.input.varint_with_flag()?;
        Ok((self.declare(regions)?, has_section))
    }
}
