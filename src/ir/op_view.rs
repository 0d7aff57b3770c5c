//! An op whose handle has been checked, for the inner loops of other layers.
//!
//! Each read through a handle checks its stamp and decodes its row again, because the compiler cannot
//! tell that the row is unchanged. A view does that once. It borrows the `Ir`, so it is never stale.

use smallvec::SmallVec;

use super::handle::Checked;
use super::tables::{Definition, Head, NONE, Operands, Run, Slot, first_own_slot, link};
use super::{Block, Ir, Op, Value};
use crate::context::{OpName, Type};

#[derive(Clone, Copy)]
pub(crate) struct OpView<'a> {
    pub(super) ir: &'a Ir,
    pub(super) op: Op,
    pub(super) head: Head,
}

/// Where a value is defined.
#[derive(Clone, Copy)]
pub(crate) struct DefinitionSite {
    /// The index of the block, or one that no block has if the value is dropped or detached.
    pub(crate) block: u32,
    /// The [order number](Op::order) of the defining op. A block argument has none.
    pub(crate) order: Option<u32>,
}

impl Op {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn view(self, ir: &Ir) -> OpView<'_> {
        OpView { ir, op: self, head: *self.row(ir) }
    }

    /// Visits the op and all that are nested in it, in pre-order.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn for_each_view<'a>(self, ir: &'a Ir, mut visit: impl FnMut(OpView<'a>)) {
        // The first op of each run of siblings that is still to be visited.
        let mut pending = SmallVec::<[Op; 16]>::new();
        let mut next = Some(self.view(ir));
        while let Some(view) = next {
            visit(view);
            next = if view.op == self { None } else { view.next() };
            if view.has_regions() {
                if let Some(next) = next.take() {
                    pending.push(next.op);
                }
                push_first_ops(view.op, ir, &mut pending);
            }
            if next.is_none() {
                next = pending.pop().map(|op| op.view(ir));
            }
        }
    }
}

impl Value {
    /// The op that defines the value, unless it is stale or a block argument.
    #[inline(always)]
    pub(crate) fn definition_if_live(self, ir: &Ir) -> Option<OpView<'_>> {
        match OpView::at(ir, self.index) {
            Some(view) => (view.op.stamp == self.stamp && view.head.ty.is_some()).then_some(view),
            None if self.is_live(ir) => Some(self.defining_op(ir)?.view(ir)),
            None => None,
        }
    }
}

/// Unless it says otherwise, a method is that of [`Op`].
impl<'a> OpView<'a> {
    #[inline(always)]
    pub(crate) fn op(self) -> Op {
        self.op
    }

    #[inline(always)]
    pub(crate) fn ir(self) -> &'a Ir {
        self.ir
    }

    #[inline(always)]
    pub(crate) fn name(self) -> OpName {
        self.head.shape().name().to_handle(self.ir)
    }

    /// If true, the op has no regions, no successors and at most one result. It may be false of an
    /// op that has lost its successors.
    #[inline(always)]
    pub(crate) fn is_simple(self) -> bool {
        !self.head.shape().has_extra()
    }

    #[inline(always)]
    pub(crate) fn has_regions(self) -> bool {
        self.head.shape().has_regions()
    }

    #[inline(always)]
    pub(crate) fn use_empty(self) -> bool {
        if self.head.shape().has_several_results() {
            return self.op.use_empty(self.ir);
        }
        self.head.first_use == NONE
    }

    /// The result of an op that is [simple](Self::is_simple) and has one.
    #[inline(always)]
    pub(crate) fn simple_result(self) -> Option<Value> {
        let Op { index, stamp } = self.op;
        (self.is_simple() && self.head.ty.is_some()).then_some(Value { index, stamp })
    }

    /// The number of uses of all results. Linear in them.
    #[inline(always)]
    pub(crate) fn num_uses(self) -> usize {
        if self.head.shape().has_several_results() {
            return self.op.uses(self.ir).count();
        }
        self.ir.tables.use_list::<Operands>(self.head.first_use).count()
    }

    #[inline(always)]
    pub(crate) fn next(self) -> Option<Self> {
        Self::at(self.ir, self.ir.tables.next_op(self.op.index))
    }

    #[inline(always)]
    pub(crate) fn prev(self) -> Option<Self> {
        Self::at(self.ir, self.ir.tables.op_places[self.op.index].prev)
    }

    #[inline(always)]
    pub(crate) fn num_operands(self) -> usize {
        self.head.shape().num_operands().map_or_else(|| self.slots().len(), |count| count as usize)
    }

    #[inline(always)]
    pub(crate) fn num_successors(self) -> usize {
        if self.is_simple() { 0 } else { self.op.num_successors(self.ir) }
    }

    /// Each operand, or `None` where it was dropped.
    #[inline(always)]
    pub(crate) fn operands(
        self,
    ) -> impl DoubleEndedIterator<Item = Option<Value>> + ExactSizeIterator {
        self.slots().iter().map(move |slot| Value::linked(&self.ir.tables, slot.target))
    }

    /// Each successor, or `None` where it was dropped.
    #[inline(always)]
    pub(crate) fn successors(self) -> impl Iterator<Item = Option<Block>> {
        let tables = &self.ir.tables;
        let slots = tables.successors.run(tables.extra(self.op.index).successors);
        slots.iter().map(|slot| Block::linked(tables, slot.target))
    }

    /// The type and the defining op of each operand.
    ///
    /// # Panics
    /// If one was dropped.
    #[inline(always)]
    pub(crate) fn operand_sources(self) -> impl Iterator<Item = (Type, Option<Self>)> {
        let ir = self.ir;
        self.slots().iter().map(
            #[inline(always)]
            move |slot| match Self::at(ir, slot.target) {
                // The only result of an op is in that op's row.
                Some(view) => (view.head.value_type().to_handle(ir), Some(view)),
                None => {
                    let value: Value = super::uses::target(ir, slot);
                    (value.ty(ir), value.defining_op(ir).map(|op| op.view(ir)))
                }
            },
        )
    }

    /// The number of the first operand that does not come from an earlier op in the op's block, and
    /// whose definition `is_visible` refuses. The op is in a block.
    #[inline(always)]
    pub(crate) fn first_hidden_operand(
        self,
        is_visible: impl Fn(DefinitionSite) -> bool,
    ) -> Option<usize> {
        let tables = &self.ir.tables;
        let own = tables.op_places[self.op.index];
        for (number, slot) in self.slots().iter().enumerate() {
            let site = match link(slot.target).map(|value| tables.definition(value)) {
                Some(Definition::Result(op)) => {
                    let definition = &tables.op_places[op];
                    if definition.list == own.list && definition.order < own.order {
                        continue;
                    }
                    DefinitionSite { block: tables.block_of(op), order: Some(definition.order) }
                }
                Some(Definition::Argument(argument)) => {
                    DefinitionSite { block: tables.arguments[argument].block, order: None }
                }
                None => DefinitionSite { block: NONE, order: None },
            };
            if !is_visible(site) {
                return Some(number);
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn slots(self) -> &'a [Slot] {
        let tables = &self.ir.tables;
        match self.head.shape().inline_operands() {
            Some(len) => tables.operands.run(Run { start: first_own_slot(self.op.index), len }),
            None => tables.operand_slots(self.op.index),
        }
    }

    #[inline(always)]
    fn at(ir: &'a Ir, index: u32) -> Option<Self> {
        let head = *ir.tables.ops.get(index)?;
        Some(Self { ir, op: Op { index, stamp: head.stamp? }, head })
    }
}

/// Pushes the first op of each of an op's blocks, the first block's last.
fn push_first_ops(op: Op, ir: &Ir, stack: &mut SmallVec<[Op; 16]>) {
    for region in op.regions(ir).rev() {
        for block in region.blocks(ir).rev() {
            if let Some(first) = block.first_op(ir) {
                stack.push(first);
            }
        }
    }
}
