//! Writing the section of ops, in the layout that the reader's modules describe. A stack of open
//! ops takes the place of recursion.

use hashbrown::HashMap;

use super::numbering::Numbering;
use super::refusal;
use crate::bytecode::data::DataWriter;
use crate::bytecode::dialects::OutputNames;
use crate::bytecode::encoder::Encoder;
use crate::bytecode::sections::Section;
use crate::bytecode::sections::op_parts::*;
use crate::bytecode::use_order::OutputOrders;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Header, Ir, Op, OpView, Region};

type Result<T> = std::result::Result<T, Diagnostic>;

pub(super) struct IrWriter<'w, 'a> {
    ir: &'a Ir,
    data: &'w mut DataWriter<'a>,
    names: &'w mut OutputNames,
    out: Encoder,
    numbering: Numbering,
    orders: OutputOrders,
    /// Most ops have the same header as an earlier one.
    headers: HashMap<Header, Indices>,
}

/// The indices in the file's tables for a [`Header`].
#[derive(Clone, Copy)]
struct Indices {
    /// Which of the last three the op has.
    parts: u8,
    name: u32,
    attributes: u32,
    properties: u32,
    only_result: u32,
}

/// An op whose regions are being written, and the progress in the one that is open.
struct Frame {
    op: Op,
    next_region: usize,
    region: Option<Region>,
    next_block: Option<Block>,
    next_op: Option<Op>,
    /// The `len` and `base` of the numbering outside the op.
    outer_values: (usize, usize),
    /// If the regions have a section of their own, where its data starts.
    section: Option<usize>,
}

impl<'w, 'a> IrWriter<'w, 'a> {
    pub(super) fn new(
        ir: &'a Ir,
        data: &'w mut DataWriter<'a>,
        names: &'w mut OutputNames,
    ) -> Self {
        let (numbering, orders) = (Numbering::new(ir), OutputOrders::new());
        Self {
            ir,
            data,
            names,
            out: Encoder::default(),
            numbering,
            orders,
            headers: HashMap::new(),
        }
    }

    /// The section that holds `root`.
    #[track_caller]
    pub(super) fn write(mut self, root: Op) -> Result<Vec<u8>> {
        let ir = self.ir;
        if root.num_results(ir) != 0 {
            return Err(refusal(ir, root, &"the top-level op of a file cannot have results"));
        }
        // The top level is a block with one op and no arguments.
        self.out.varint_with_flag(1, false);
        self.write_op(root.view(ir), None)?;
        let mut frames = Vec::from_iter(root.view(ir).has_regions().then(|| self.enter_op(root)));
        while let Some(frame) = frames.last_mut() {
            if let Some(first) = frame.next_op {
                let with_regions = self.write_ops(first, frame.region)?;
                frame.next_op = with_regions.and_then(|op| op.next(ir));
                frames.extend(with_regions.map(|op| self.enter_op(op)));
            } else if let Some(block) = frame.next_block {
                (frame.next_block, frame.next_op) = (block.next(ir), block.first_op(ir));
                self.open_block(block);
            } else if frame.next_region < frame.op.num_regions(ir) {
                let region = frame.op.region(ir, frame.next_region);
                (frame.region, frame.next_block) = (Some(region), region.entry_block(ir));
                frame.next_region += 1;
                self.numbering.truncate(frame.outer_values.0);
                self.open_region(region);
            } else {
                self.leave_op(frame);
                frames.pop();
            }
        }
        Ok(self.out.buffer)
    }

    /// Writes `first` and the ops after it, up to the first that has regions, which is returned.
    fn write_ops(&mut self, first: Op, region: Option<Region>) -> Result<Option<Op>> {
        let mut next = Some(first.view(self.ir));
        while let Some(view) = next {
            self.write_op(view, region)?;
            if view.has_regions() {
                return Ok(Some(view.op()));
            }
            next = view.next();
        }
        Ok(None)
    }

    /// Writes an op of `region` up to its own regions.
    #[inline(always)]
    fn write_op(&mut self, view: OpView<'a>, region: Option<Region>) -> Result<()> {
        let (ir, op) = (self.ir, view.op());
        let indices = match self.headers.get(&view.header()) {
            Some(&known) => known,
            None => self.new_header(view)?,
        };
        let mut parts = indices.parts;
        self.out.varint(indices.name.into());
        let parts_at = self.out.len();
        self.out.byte(0);
        self.out.varint(self.data.location(op.loc(ir)));
        if parts & ATTRIBUTES != 0 {
            self.out.varint(indices.attributes.into());
        }
        if parts & PROPERTIES != 0 {
            self.out.varint(indices.properties.into());
        }
        if parts & RESULTS != 0 {
            self.out.usize(1);
            self.out.varint(indices.only_result.into());
        } else if !view.is_simple() && op.num_results(ir) != 0 {
            parts |= RESULTS;
            self.out.usize(op.num_results(ir));
            op.result_types(ir).for_each(|ty| self.out.varint(self.data.ty(ty)));
        }
        if view.num_operands() != 0 {
            parts |= OPERANDS;
            self.write_operands(view)?;
        }
        if view.num_successors() != 0 {
            parts |= SUCCESSORS;
            self.write_successors(view, region)?;
        }
        if parts & RESULTS != 0
            && self.orders.may_need_any()
            && self.orders.write(ir, &mut self.out, op.results(ir))
        {
            parts |= USE_ORDERS;
        }
        self.out.buffer[parts_at] = if view.has_regions() { parts | REGIONS } else { parts };
        Ok(())
    }

    #[inline(never)]
    fn new_header(&mut self, view: OpView<'a>) -> Result<Indices> {
        let (ir, op) = (self.ir, view.op());
        let name = self.names.add(ir, &mut self.data.tables, view.name());
        let attributes = op.has_attributes(ir).then(|| op.attributes(ir));
        let indices = self.data.op_data(view.name(), op.properties(ir), attributes);
        let (properties, attributes) = indices.map_err(|problem| refusal(ir, op, &problem))?;
        let result = (op.num_results(ir) == 1).then(|| self.data.ty(op.result(ir, 0).ty(ir)));

        let narrow = |index: u64| u32::try_from(index).expect("a table has under 2³² entries");
        let part = |index: Option<u64>, part| if index.is_some() { part } else { 0 };
        let indices = Indices {
            parts: part(attributes, ATTRIBUTES)
                | part(properties, PROPERTIES)
                | part(result, RESULTS),
            name: narrow(name),
            attributes: attributes.map_or(0, narrow),
            properties: properties.map_or(0, narrow),
            only_result: result.map_or(0, narrow),
        };
        self.headers.insert(view.header(), indices);
        Ok(indices)
    }

    #[inline(always)]
    fn write_operands(&mut self, view: OpView<'a>) -> Result<()> {
        self.out.usize(view.num_operands());
        for (number, operand) in view.operands().enumerate() {
            match operand.and_then(|value| self.numbering.value(value)) {
                Some(value) => self.out.usize(value),
                None => return Err(unreachable_use(view, "operand", number, operand.is_none())),
            }
        }
        Ok(())
    }

    fn write_successors(&mut self, view: OpView<'a>, region: Option<Region>) -> Result<()> {
        self.out.usize(view.num_successors());
        for (number, successor) in view.successors().enumerate() {
            match successor {
                Some(block) if region.is_some() && block.parent_region(self.ir) == region => {
                    self.out.usize(self.numbering.block(block));
                }
                _ => return Err(unreachable_use(view, "successor", number, successor.is_none())),
            }
        }
        Ok(())
    }

    fn enter_op(&mut self, op: Op) -> Frame {
        let outer_values @ (len, base) = (self.numbering.len(), self.numbering.base);
        // Where no value is visible, as in a module, ops of unknown dialects are isolated too.
        let is_isolated = len == base || op.has_trait(self.ir, Trait::IsolatedFromAbove);
        self.out.varint_with_flag(op.num_regions(self.ir) as u64, is_isolated);
        let mut section = None;
        if is_isolated {
            self.numbering.base = len;
            section = Some(Section::Ops.open(&mut self.out));
        }
        let (region, next_block, next_op) = (None, None, None);
        Frame { op, next_region: 0, region, next_block, next_op, outer_values, section }
    }

    fn leave_op(&mut self, frame: &Frame) {
        let (len, base) = frame.outer_values;
        self.numbering.truncate(len);
        self.numbering.base = base;
        if let Some(start) = frame.section {
            Section::close(&mut self.out, start);
        }
    }

    fn open_region(&mut self, region: Region) {
        let is_outermost = self.numbering.len() == 0;
        let (blocks, values) = self.numbering.open_region(self.ir, region);
        self.out.usize(blocks);
        if blocks != 0 {
            self.out.usize(values);
        }
        if is_outermost && values != 0 {
            self.orders.number_users(self.ir, region.ops(self.ir));
        }
    }

    fn open_block(&mut self, block: Block) {
        let (ir, arguments) = (self.ir, block.arguments(self.ir));
        self.out.varint_with_flag(block.ops(ir).count() as u64, arguments.len() != 0);
        if arguments.len() == 0 {
            return;
        }
        self.out.usize(arguments.len());
        for argument in arguments.clone() {
            let location = argument.loc(ir);
            self.out.varint_with_flag(self.data.ty(argument.ty(ir)), !location.is_unknown());
            if !location.is_unknown() {
                self.out.varint(self.data.location(location));
            }
        }
        let parts_at = self.out.len();
        self.out.byte(0);
        if self.orders.write(ir, &mut self.out, arguments) {
            self.out.buffer[parts_at] = USE_ORDERS;
        }
    }
}

#[cold]
fn unreachable_use(view: OpView<'_>, noun: &str, number: usize, is_dropped: bool) -> Diagnostic {
    let fault = if is_dropped { "has been dropped" } else { "is not visible from it" };
    refusal(view.ir(), view.op(), &format_args!("its {noun} #{number} {fault}"))
}
