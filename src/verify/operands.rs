//! Checks that each operand's definition dominates it, and is not outside an op that is isolated
//! from above.
//!
//! A region is *open* while the verifier is inside it, and then has a frame on a stack. A value is
//! in scope only if its region is open. That region's frame records the block and op that contain
//! the use, so a check takes constant time however deeply the use is nested.

use super::{CheckResult, placement};
use crate::analysis::DominatorTreeBuilder;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, DefinitionSite, Ir, Op, OpView, Region, RowMap, Stamped, Use, Value};

/// The regions around the op that is being checked.
#[derive(Clone)]
pub(super) struct OpenRegions {
    /// Outermost first.
    frames: Vec<Frame>,
    /// The blocks of the regions that are open or have been.
    blocks: RowMap<BlockState>,
    /// Their indices.
    seen: Vec<u32>,
    /// The index of the outermost frame whose values are visible: that of the innermost isolated
    /// op's region.
    first_visible: u32,
}

/// Where the verifier stands in one region.
#[derive(Clone)]
struct Frame {
    region: Region,
    block: Block,
    /// The block's number in a pre-order of the dominator tree, or `None` if it is unreachable.
    preorder: Option<u32>,
    /// The ops of the block with an order number below this dominate the op that is being checked.
    /// It is updated only on entering a nested region, as `first_hidden_operand` handles uses in
    /// the same block.
    dominating_below: u64,
    is_ordered: bool,
    /// The value of `first_visible` to restore when the region closes.
    outer_first_visible: u32,
}

#[derive(Clone, Copy)]
struct BlockState {
    /// The index of the block's region, and the index of that region's frame if it is still open.
    region: u32,
    frame: u32,
    /// The block dominates those with the pre-order numbers `preorder..preorder + num_dominated`.
    /// The range is empty if it is unreachable.
    preorder: u32,
    num_dominated: u32,
}

const UNSEEN: BlockState =
    BlockState { region: u32::MAX, frame: u32::MAX, preorder: 0, num_dominated: 0 };

impl OpenRegions {
    pub(super) fn new(ir: &Ir) -> Self {
        let blocks = RowMap::new(Block::rows(ir), UNSEEN);
        Self { frames: Vec::new(), blocks, seen: Vec::new(), first_visible: 0 }
    }

    /// Forgets all regions, and keeps the buffers.
    pub(super) fn clear(&mut self) {
        self.seen.drain(..).for_each(|block| self.blocks.set(block, UNSEEN));
        self.frames.clear();
        self.first_visible = 0;
    }

    /// Opens a region of an op in the current block, and goes to one of its blocks.
    pub(super) fn open(
        &mut self,
        ir: &Ir,
        region: Region,
        block: Block,
        search: &mut DominatorTreeBuilder,
    ) {
        let (owner, frame) = (region.parent_op(ir), self.frames.len() as u32);
        if let Some(outer) = self.frames.last_mut().filter(|outer| outer.is_ordered) {
            outer.dominating_below = owner.order(ir).into();
        }
        let state = BlockState { region: region.index(), frame, preorder: 0, num_dominated: 1 };
        if region.single_block(ir).is_some() {
            self.blocks.set(block.index(), state);
            self.seen.push(block.index());
        } else {
            let tree = search.build(ir, region);
            for block in region.blocks(ir) {
                let dominated = tree.dominated_places(block).unwrap_or_default();
                let (preorder, num_dominated) = (dominated.start, dominated.len() as u32);
                self.blocks.set(block.index(), BlockState { preorder, num_dominated, ..state });
                self.seen.push(block.index());
            }
        }
        let (is_ordered, outer_first_visible) = (region.is_ordered(ir), self.first_visible);
        self.frames.push(Frame {
            region,
            block,
            preorder: None,
            dominating_below: 0,
            is_ordered,
            outer_first_visible,
        });
        if owner.has_trait(ir, Trait::IsolatedFromAbove) {
            self.first_visible = frame;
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
        self.first_visible = frame.outer_first_visible;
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
    pub(super) fn check_operands(&self, op: Op, ir: &Ir) -> CheckResult {
        let Some(number) = op.view(ir).first_hidden_operand(|site| self.is_visible(site)) else {
            return Ok(());
        };
        match Use::new(op, number).get(ir) {
            Some(value) => Err(self.visibility_error(ir, op, number, value)),
            None => placement::check_no_dropped_uses(op, ir),
        }
    }

    #[inline]
    fn go_to(&mut self, block: Block) {
        let BlockState { preorder, num_dominated, .. } = self.blocks.get(block.index());
        let frame = self.frames.last_mut().expect("a region is open");
        frame.block = block;
        frame.preorder = (num_dominated != 0).then_some(preorder);
        frame.dominating_below = if frame.is_ordered { 0 } else { u64::MAX };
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
        let (definition, here) = (self.blocks.get(site.block), self.innermost());
        let frame = if definition.region == here.region.index() {
            Some(here)
        } else {
            self.frame_of(definition).filter(|_| definition.frame >= self.first_visible)
        };
        let Some(frame) = frame else { return false };
        let dominates = if site.block == frame.block.index() {
            site.order.is_none_or(|order| u64::from(order) < frame.dominating_below)
        } else {
            // As in MLIR, every block dominates an unreachable one.
            frame.preorder.is_none_or(|preorder| {
                preorder.wrapping_sub(definition.preorder) < definition.num_dominated
            })
        };
        // Nor does MLIR check dominance for the ops directly in an unreachable block.
        dominates || here.preorder.is_none()
    }

    /// Says why an operand is not visible.
    #[cold]
    fn visibility_error(&self, ir: &Ir, op: Op, number: usize, value: Value) -> Diagnostic {
        let error = |problem: &str| {
            let error = op.op_error(ir, format_args!("operand #{number} {problem}"));
            error.note_at(value.loc(ir), "it is defined here")
        };
        match value.parent_block(ir).map(|block| self.blocks.get(block.index())) {
            None => error("is the result of a detached op"),
            Some(definition) if self.frame_of(definition).is_none() => {
                error("is not defined in a region around it")
            }
            Some(definition) if definition.frame < self.first_visible => {
                let isolated = self.frames[self.first_visible as usize].region.parent_op(ir);
                error("comes from outside an op that is isolated from above")
                    .note_at(isolated.loc(ir), "that op is here")
            }
            Some(_) => error("is not dominated by its definition"),
        }
    }
}
