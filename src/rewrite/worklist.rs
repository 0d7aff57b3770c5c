//! The ops that the greedy driver has yet to look at. It listens for the edits that add to them.

use super::Listener;
use super::subtree::Subtree;
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, RowMap, Stamped, Value, ValueKind};

/// A stack without duplicates. It may hold ops that have been erased since.
pub(super) struct Worklist {
    stack: Vec<Op>,
    /// Ops with regions that wait for the stack to empty. Looking at one can cost its width, so it
    /// is not done after each change to something that it yields or defines.
    later: Vec<Op>,
    /// The values that have lost a use. Their uses are counted once the edit is over.
    released: Vec<Value>,
    /// The op in each row that is on either.
    queued: RowMap<Option<Op>>,
    /// Whether an op with regions has moved, or any block.
    pub(super) has_moved_regions: bool,
}

impl Worklist {
    pub(super) fn new() -> Self {
        Self {
            stack: Vec::new(),
            later: Vec::new(),
            released: Vec::new(),
            queued: RowMap::new(0, None),
            has_moved_regions: false,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, op: Op) {
        if self.mark(op) {
            self.stack.push(op);
        }
    }

    #[inline]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<Op> {
        while let Some(value) = self.released.pop() {
            self.push_owner(ir, value);
        }
        loop {
            let op = self.stack.pop().or_else(|| self.later.pop())?;
            if self.queued.get(op.index()) == Some(op) {
                self.queued.set(op.index(), None);
            }
            if op.is_live(ir) {
                return Some(op);
            }
        }
    }

    /// Makes the ops come off in the order in which they went on.
    pub(super) fn reverse(&mut self) {
        self.stack.reverse();
    }

    pub(super) fn clear(&mut self) {
        self.released.clear();
        self.stack
            .drain(..)
            .chain(self.later.drain(..))
            .for_each(|op| self.queued.set(op.index(), None));
    }

    /// Notes that `op` is queued, and says whether that is new.
    #[inline]
    fn mark(&mut self, op: Op) -> bool {
        let is_new = self.queued.get(op.index()) != Some(op);
        self.queued.set(op.index(), Some(op));
        is_new
    }

    #[inline]
    fn defer(&mut self, op: Op) {
        if self.mark(op) {
            self.later.push(op);
        }
    }

    #[inline]
    fn push_parent(&mut self, ir: &Ir, block: Option<Block>) {
        block
            .and_then(|block| block.parent_op(ir))
            .into_iter()
            .for_each(|parent| self.defer(parent));
    }

    /// A value that is left with one use or none may let its owner simplify.
    #[inline]
    fn push_owner(&mut self, ir: &Ir, value: Value) {
        if value.is_live(ir) && !value.has_n_uses_or_more(ir, 2) {
            match value.kind(ir) {
                ValueKind::Result { op, .. } if op.num_regions(ir) == 0 => self.push(op),
                ValueKind::Result { op, .. } => self.defer(op),
                ValueKind::Argument { block, .. } => self.push_parent(ir, Some(block)),
            }
        }
    }
}

/// What the driver keeps up to date, and the user's listener after it.
pub(super) struct Listeners<'a, 'u> {
    pub(super) worklist: &'a mut Worklist,
    pub(super) subtree: Subtree,
    pub(super) user: Option<&'a mut (dyn Listener + 'u)>,
}

macro_rules! listen {
    ($(fn $event:ident($this:pat_param, $ir:ident $(, $argument:ident: $ty:ty)*) $body:block)*) => {
        impl Listener for Listeners<'_, '_> {$(
            fn $event(&mut self, $ir: &Ir $(, $argument: $ty)*) {
                let $this = &mut *self;
                $body
                if let Some(user) = &mut self.user {
                    user.$event($ir $(, $argument)*);
                }
            }
        )*}
    };
}

listen! {
    fn op_created(this, ir, op: Op) {
        this.worklist.push(op);
    }

    fn op_moved(this, ir, op: Op, from: Option<Block>) {
        if op.num_regions(ir) != 0 {
            this.worklist.has_moved_regions = true;
            this.subtree.moved_to(ir, op.parent_region(ir));
        }
        this.worklist.push(op);
    }

    fn op_modified(this, ir, op: Op) {
        // What a region yields matters to the op around it.
        if op.has_trait(ir, Trait::Terminator) && op.num_successors(ir) == 0 {
            this.worklist.push_parent(ir, op.parent_block(ir));
        }
        this.worklist.push(op);
    }

    fn op_replaced(_, ir, op: Op, values: &[Value]) {}

    fn op_erased(this, ir, op: Op) {
        this.worklist.released.extend(op.operand_uses(ir).filter_map(|at| at.get(ir)));
    }

    fn use_removed(this, ir, value: Value) {
        this.worklist.released.push(value);
    }

    fn block_inserted(this, ir, block: Block) {
        if !block.is_empty(ir) {
            this.worklist.has_moved_regions = true;
            this.subtree.moved_to(ir, block.parent_region(ir));
        }
    }

    fn block_modified(_, ir, block: Block) {}

    fn block_erased(_, ir, block: Block) {}
}
