//! Whether each operand's definition dominates it and is not cut off by isolation.
//!
//! A value is in scope exactly if its region is open, and that region's frame says where the use
//! stands there. So the depth between the two does not matter.

use super::{Checked, placement};
use crate::analysis::DominatorSearch;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, DefinitionSite, Ir, Op, OpView, Region, RowMap, Stamped, Use, Value};

/// The regions around the op that is being checked.
pub(super) struct OpenRegions {
    /// Outermost first.
    frames: Vec<Frame>,
    /// The blocks of the regions that are open or have been.
    blocks: RowMap<BlockState>,
    /// The place of the innermost frame that is isolated from those before it.
    floor: u32,
}

/// Where the verifier stands in one region.
struct Frame {
    region: Region,
    block: Block,
    /// The block's place in a pre-order of the dominator tree, unless it is unreachable.
    place: Option<u32>,
    /// The ops of the block that have a lower order number dominate the op that is being checked.
    passed: u64,
    is_ordered: bool,
    /// The floor to go back to.
    outer_floor: u32,
}

#[derive(Clone, Copy)]
struct BlockState {
    /// The index of the block's region, and the place that its frame has if it is still open.
    region: u32,
    frame: u32,
    /// The first place and the number of the blocks that it dominates. If it is unreachable, there
    /// are none.
    place: u32,
    size: u32,
}

const UNSEEN: BlockState = BlockState { region: u32::MAX, frame: u32::MAX, place: 0, size: 0 };

impl OpenRegions {
    pub(super) fn new(ir: &Ir) -> Self {
        Self { frames: Vec::new(), blocks: RowMap::new(Block::rows(ir), UNSEEN), floor: 0 }
    }

    /// Opens a region of an op in the current block, and goes to one of its blocks.
    pub(super) fn open(
        &mut self,
        ir: &Ir,
        region: Region,
        block: Block,
        search: &mut DominatorSearch,
    ) {
        let (owner, frame) = (region.parent_op(ir), self.frames.len() as u32);
        if let Some(outer) = self.frames.last_mut().filter(|outer| outer.is_ordered) {
            outer.passed = owner.order(ir).into();
        }
        let state = BlockState { region: region.index(), frame, place: 0, size: 1 };
        if region.single_block(ir).is_some() {
            self.blocks.set(block.index(), state);
        } else {
            let tree = search.by_last_ops(ir, region);
            for block in region.blocks(ir) {
                let places = tree.dominated_places(block).unwrap_or_default();
                let (place, size) = (places.start, places.len() as u32);
                self.blocks.set(block.index(), BlockState { place, size, ..state });
            }
        }
        let (is_ordered, outer_floor) = (region.is_ordered(ir), self.floor);
        self.frames.push(Frame { region, block, place: None, passed: 0, is_ordered, outer_floor });
        if owner.has_trait(ir, Trait::IsolatedFromAbove) {
            self.floor = frame;
        }
        self.go_to(block);
    }

    /// Goes to the next block of the innermost region, if there is one.
    #[inline]
    pub(super) fn next_block(&mut self, ir: &Ir) -> Option<Block> {
        let block = self.frames.last()?.block.next(ir)?;
        self.go_to(block);
        Some(block)
    }

    /// Closes the innermost region, and returns it.
    pub(super) fn close(&mut self) -> Region {
        let frame = self.frames.pop().expect("a region is open");
        self.floor = frame.outer_floor;
        frame.region
    }

    /// Whether an op in the current block may use all its operands.
    #[inline(always)]
    pub(super) fn allow_operands(&self, op: OpView<'_>) -> bool {
        op.first_hidden_operand(
            #[inline(always)]
            |site| self.is_visible(site),
        )
        .is_none()
    }

    /// Whether an op in the current block may have its successors.
    #[inline(always)]
    pub(super) fn allow_successors(&self, op: OpView<'_>) -> bool {
        let region = self.innermost().region.index();
        let is_sibling = |block: Block| self.blocks.get(block.index()).region == region;
        op.successors().all(|block| block.is_some_and(is_sibling) && op.next().is_none())
    }

    /// As [`allow_operands`](Self::allow_operands), with the reason.
    pub(super) fn check_operands(&self, op: Op, ir: &Ir) -> Checked {
        let Some(number) = op.view(ir).first_hidden_operand(|site| self.is_visible(site)) else {
            return Ok(());
        };
        match Use::new(op, number).get(ir) {
            Some(value) => Err(self.fault(ir, op, number, value)),
            None => placement::check_no_dropped_uses(op, ir),
        }
    }

    #[inline]
    fn go_to(&mut self, block: Block) {
        let BlockState { place, size, .. } = self.blocks.get(block.index());
        let frame = self.frames.last_mut().expect("a region is open");
        frame.block = block;
        frame.place = (size != 0).then_some(place);
        frame.passed = if frame.is_ordered { 0 } else { u64::MAX };
    }

    #[inline(always)]
    fn innermost(&self) -> &Frame {
        self.frames.last().expect("a region is open")
    }

    /// The frame of the region that holds a block, if that is open.
    #[inline(always)]
    fn frame_of(&self, block: BlockState) -> Option<&Frame> {
        self.frames.get(block.frame as usize).filter(|frame| frame.region.index() == block.region)
    }

    #[inline(always)]
    fn is_visible(&self, site: DefinitionSite) -> bool {
        let (home, here) = (self.blocks.get(site.block), self.innermost());
        let frame = if home.region == here.region.index() {
            Some(here)
        } else {
            self.frame_of(home).filter(|_| home.frame >= self.floor)
        };
        let Some(frame) = frame else { return false };
        let dominates = if site.block == frame.block.index() {
            site.order.is_none_or(|order| u64::from(order) < frame.passed)
        } else {
            // As in MLIR, every block dominates an unreachable one.
            frame.place.is_none_or(|place| place.wrapping_sub(home.place) < home.size)
        };
        dominates || here.place.is_none()
    }

    /// Says why an operand is not visible.
    #[cold]
    fn fault(&self, ir: &Ir, op: Op, number: usize, value: Value) -> Diagnostic {
        let error = |problem: &str| {
            let error = op.op_error(ir, format_args!("operand #{number} {problem}"));
            error.note_at(value.loc(ir), "it is defined here")
        };
        match value.parent_block(ir).map(|block| self.blocks.get(block.index())) {
            None => error("is the result of a detached op"),
            Some(home) if self.frame_of(home).is_none() => {
                error("is not defined in a region around it")
            }
            Some(home) if home.frame < self.floor => {
                let isolated = self.frames[self.floor as usize].region.parent_op(ir);
                error("comes from outside an op that is isolated from above")
                    .note_at(isolated.loc(ir), "that op is here")
            }
            Some(_) => error("is not dominated by its definition"),
        }
    }
}
