//! An op whose handle has been checked once, for inner loops.

use std::fmt;

use smallvec::SmallVec;

use super::handle::Checked;
use super::tables::{Definition, Head, NONE, Operands, Run, Slot, first_own_slot, link};
use super::{Block, Ir, Op, Value};
use crate::context::{OpName, Type};

/// An op whose handle has been checked, for an inner loop that reads several facts about each op.
///
/// Every read through an [`Op`] checks that the handle is live, and decodes the op's row again. A
/// view does both once. It borrows the [`Ir`], so it cannot go stale. For anything that it lacks, or
/// to make an edit, take the handle with [`op`](Self::op).
///
/// ```
/// use ixir::definition::Trait;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("%a = arith.constant 1 : i8  %b = arith.addi %a, %a : i8")?;
/// let mut unused = Vec::new();
/// module.for_each_view(&ir, |view| {
///     if view.traits().contains(Trait::Pure) && view.use_empty() {
///         unused.push(view.op());
///     }
/// });
/// assert_eq!(unused.len(), 1);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Copy)]
pub struct OpView<'a> {
    pub(super) ir: &'a Ir,
    pub(super) op: Op,
    pub(super) head: Head,
}

/// Where a value is defined.
#[derive(Clone, Copy)]
pub(crate) struct DefinitionSite {
    /// The index of the block. If the operand is dropped or its definition is detached, no block
    /// has this index.
    pub(crate) block: u32,
    /// The [order number](Op::order) of the defining op. A block argument has none.
    pub(crate) order: Option<u32>,
}

impl Op {
    /// Checks the handle once, for several reads.
    #[inline(always)]
    #[track_caller]
    pub fn view(self, ir: &Ir) -> OpView<'_> {
        OpView { ir, op: self, head: *self.row(ir) }
    }

    /// Visits the op and all that are nested in it, in pre-order. This is the quickest way to read
    /// them all. A [`Walk`](super::Walk) has other orders, and can skip ops or stop early.
    #[inline(always)]
    #[track_caller]
    pub fn for_each_view<'a>(self, ir: &'a Ir, mut visit: impl FnMut(OpView<'a>)) {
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

impl<'a> OpView<'a> {
    /// The handle.
    #[inline(always)]
    pub fn op(self) -> Op {
        self.op
    }

    /// The IR that the op is in.
    #[inline(always)]
    pub fn ir(self) -> &'a Ir {
        self.ir
    }

    /// The op's name.
    #[inline(always)]
    pub fn name(self) -> OpName {
        self.head.shape().name().to_handle(self.ir)
    }

    /// If true, the op has no regions, no successors and at most one result. It may be false for
    /// such an op if it once had successors.
    #[inline(always)]
    pub(crate) fn is_simple(self) -> bool {
        !self.head.shape().has_extra()
    }

    /// Whether the op has any regions.
    #[inline(always)]
    pub fn has_regions(self) -> bool {
        self.head.shape().has_regions()
    }

    /// Whether no result is used. Linear in the results.
    #[inline(always)]
    pub fn use_empty(self) -> bool {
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

    /// The number of uses of all results. Linear in that number.
    #[inline(always)]
    pub fn num_uses(self) -> usize {
        if self.head.shape().has_several_results() {
            return self.op.uses(self.ir).count();
        }
        self.ir.tables.use_list::<Operands>(self.head.first_use).count()
    }

    /// The next op in the block.
    #[inline(always)]
    pub fn next(self) -> Option<Self> {
        Self::at(self.ir, self.ir.tables.next_op(self.op.index))
    }

    /// The previous op in the block.
    #[inline(always)]
    pub fn prev(self) -> Option<Self> {
        Self::at(self.ir, self.ir.tables.op_places[self.op.index].prev)
    }

    /// The number of operands.
    #[inline(always)]
    pub fn num_operands(self) -> usize {
        match self.head.shape().num_operands() {
            Some(count) => count as usize,
            None => self.ir.tables.pooled_operands(self.op.index).len as usize,
        }
    }

    /// The number of successors.
    #[inline(always)]
    pub fn num_successors(self) -> usize {
        if self.is_simple() { 0 } else { self.op.num_successors(self.ir) }
    }

    /// Each operand, or `None` where it was dropped.
    #[inline(always)]
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Option<Value>> + ExactSizeIterator {
        self.slots().iter().map(move |slot| Value::linked(&self.ir.tables, slot.target))
    }

    /// Each successor, or `None` where it was dropped.
    #[inline(always)]
    pub fn successors(self) -> impl Iterator<Item = Option<Block>> {
        let tables = &self.ir.tables;
        let slots = tables.successors.run(tables.extra(self.op.index).successors);
        slots.iter().map(|slot| Block::linked(tables, slot.target))
    }

    /// For each operand, a number that identifies its value in this `Ir`, for hashing. The op's own
    /// results, which it can use in a graph region, get the same number in every op.
    #[inline(always)]
    pub(crate) fn operand_keys(self) -> impl ExactSizeIterator<Item = u32> {
        let results = if self.head.shape().has_several_results() {
            self.ir.tables.results(self.op.index)
        } else {
            Run { start: self.op.index, len: 1 }
        };
        self.slots().iter().map(move |slot| {
            let is_own_result = slot.target.wrapping_sub(results.start) < results.len;
            if is_own_result { NONE } else { slot.target }
        })
    }

    /// Visits the number of each operand that is not last in its use-list, with the index of the next
    /// use's owner and that use's number.
    #[cfg(feature = "bytecode")]
    #[inline(always)]
    pub(crate) fn for_each_next_use(self, mut visit: impl FnMut(usize, u32, u32)) {
        use super::tables::UseKind;
        for (number, slot) in self.slots().iter().enumerate() {
            if slot.next != NONE && slot.target != NONE {
                let (owner, next_number) = Operands::place(&self.ir.tables, slot.next);
                visit(number, owner, next_number);
            }
        }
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

    /// The number of the first operand whose definition `is_visible` rejects. It is not asked about
    /// definitions earlier in the op's own block. The op must be in a block.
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

impl fmt::Debug for OpView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpView").field(&self.op).finish()
    }
}

/// Pushes the first op of each of an op's blocks, so that they are popped in program order.
fn push_first_ops(op: Op, ir: &Ir, stack: &mut SmallVec<[Op; 16]>) {
    for region in op.regions(ir).rev() {
        for block in region.blocks(ir).rev() {
            if let Some(first) = block.first_op(ir) {
                stack.push(first);
            }
        }
    }
}
