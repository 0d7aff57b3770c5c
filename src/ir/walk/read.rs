//! Read-only walks. Their whole state is the last event, and for the dominance orders a stack of
//! blocks.

use std::fmt;
use std::marker::PhantomData;

use super::{Order, Visit, Walk};
use crate::ir::handle::Checked;
use crate::ir::tables::{Event, NONE, Next, Node, Span, Tables};
use crate::ir::{Ir, Op};

/// The iterator of a read-only [`Walk`].
#[must_use]
pub struct WalkIter<'a, T> {
    ir: &'a Ir,
    order: Order,
    /// The event that ends the walk: the exit from the root.
    last: Event,
    cursor: Cursor,
    /// Boxed, so that no pointer into the iterator escapes and its fields can live in registers.
    blocks: Option<Box<BlockStack>>,
    item: PhantomData<fn() -> T>,
}

#[derive(Clone, Copy)]
struct Cursor {
    /// The op that has just been exited, or `NONE`. The fast path steps from it to the next op.
    exited: u32,
    /// The latest event, or the first one if the walk has not started. Valid only if `exited` is
    /// `NONE`.
    at: Event,
    started: bool,
}

/// For the dominance orders, the blocks that are still to be visited. The blocks of each region
/// that has been entered lie above a `NONE`.
#[derive(Clone, Default)]
struct BlockStack(Vec<u32>);

impl<T: Visit> Walk<T> {
    /// Walks without editing. To interrupt the walk, stop iterating.
    ///
    /// # Panics
    /// If the root is stale, or a range that does not go forward in one block.
    #[inline(always)]
    #[track_caller]
    pub fn iter(self, ir: &Ir) -> WalkIter<'_, T> {
        let (first, last) = match self.root.span(ir) {
            Span::Node(node) => (node, node),
            Span::Ops(ops) if self.order.reverse => (Node::Op(ops.last), Node::Op(ops.first)),
            Span::Ops(ops) => (Node::Op(ops.first), Node::Op(ops.last)),
        };
        WalkIter {
            ir,
            order: self.order,
            last: Event::Exit(last),
            cursor: Cursor { exited: NONE, at: Event::Enter(first), started: false },
            blocks: self.order.dominance.then(Box::default),
            item: PhantomData,
        }
    }
}

impl<T: Visit> WalkIter<'_, T> {
    /// Skips what is nested in the item that was yielded last, as far as it has not been visited.
    #[inline]
    pub fn skip_nested(&mut self) {
        let cursor = &mut self.cursor;
        match cursor.at {
            _ if cursor.exited != NONE || !cursor.started || cursor.at == self.last => {}
            Event::Enter(node) => cursor.at = Event::Exit(node),
            Event::Exit(Node::Region(region)) if T::SKIPS_BETWEEN_REGIONS => {
                cursor.at = Event::Exit(Node::Op(self.ir.tables.regions[region].op));
            }
            Event::Exit(_) => {}
        }
    }

    /// The current op, and whether it has been entered but not exited. `None` unless this is a
    /// forward walk over ops alone, which is what [`next_op`] handles.
    #[inline(always)]
    fn op_in_program_order(&self) -> Option<(u32, bool)> {
        let Cursor { exited, at, started } = self.cursor;
        match at {
            _ if !T::VISITS_ONLY_OPS || self.order.reverse || self.order.dominance => None,
            _ if exited != NONE => Some((exited, false)),
            Event::Enter(Node::Op(op)) if started => Some((op, true)),
            Event::Exit(Node::Op(op)) => Some((op, false)),
            _ => None,
        }
    }

    /// The fast path: the op after the one just exited, if it has no regions and no other item lies
    /// between them.
    #[inline(always)]
    fn next_leaf(&self) -> Option<Op> {
        let (tables, exited, order) = (&self.ir.tables, self.cursor.exited, self.order);
        if self.last == Event::Exit(Node::Op(exited)) {
            return None;
        }
        let next = match tables.op_next.get(exited)?.get() {
            _ if order.reverse => tables.op_places[exited].prev,
            Next::Op(next) => next,
            Next::End(block) => {
                if T::VISITS_BLOCKS
                    || order.dominance
                    || self.last == Event::Exit(Node::Block(block))
                {
                    return None;
                }
                tables.blocks.get(tables.blocks[block].next)?.ops.first
            }
        };
        let row = tables.ops.get(next).filter(|row| !row.shape().has_regions())?;
        Some(Op { index: next, stamp: row.stamp? })
    }
}

impl<T: Visit> Iterator for WalkIter<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        loop {
            let item;
            if let Some(op) = self.next_leaf() {
                (self.cursor.exited, item) = (op.index, T::pick_leaf(self.ir, op));
            } else if let Some((op, is_entered)) = self.op_in_program_order() {
                let tables = &self.ir.tables;
                let (op, is_entered) = next_op(tables, op, is_entered, self.order.pre, self.last)?;
                self.cursor.at = Event::Enter(Node::Op(op));
                self.cursor.exited = if is_entered { NONE } else { op };
                item = T::pick_leaf(self.ir, Op::at(tables, op));
            } else {
                let blocks = self.blocks.as_deref_mut();
                (self.cursor, item) =
                    self.cursor.advance(self.ir, self.order, self.last, blocks)?;
            }
            if item.is_some() {
                return item;
            }
        }
    }

    /// Visits consecutive ops without regions in an inner loop, which compiles to tighter code.
    #[inline(always)]
    fn fold<B, F: FnMut(B, T) -> B>(mut self, mut state: B, mut visit: F) -> B {
        while let Some(item) = self.next() {
            state = visit(state, item);
            while let Some(op) = self.next_leaf() {
                self.cursor.exited = op.index;
                if let Some(item) = T::pick_leaf(self.ir, op) {
                    state = visit(state, item);
                }
            }
        }
        state
    }
}

impl<T: Visit> std::iter::FusedIterator for WalkIter<'_, T> {}

impl<T> Clone for WalkIter<'_, T> {
    fn clone(&self) -> Self {
        Self { blocks: self.blocks.clone(), ..*self }
    }
}

impl<T> fmt::Debug for WalkIter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WalkIter").field("order", &self.order).finish_non_exhaustive()
    }
}

/// The op that a forward walk yields after entering or exiting `op`, and whether that op has been
/// entered but not exited. This is a faster [`Cursor::advance`] that makes no block or region
/// events.
#[inline(never)]
fn next_op(
    tables: &Tables,
    mut op: u32,
    mut is_entered: bool,
    is_pre_order: bool,
    last: Event,
) -> Option<(u32, bool)> {
    loop {
        (op, is_entered) = if is_entered {
            let region = tables.extra(op).regions.start;
            first_op_from(tables, region, tables.regions[region].blocks.first, last)?
        } else {
            match tables.op_next[op].get() {
                _ if last == Event::Exit(Node::Op(op)) => return None,
                Next::Op(next) => (next, true),
                Next::End(block) if last == Event::Exit(Node::Block(block)) => return None,
                Next::End(block) => {
                    let row = &tables.blocks[block];
                    first_op_from(tables, row.region, row.next, last)?
                }
            }
        };
        if is_entered && !tables.ops[op].shape().has_regions() {
            return Some((op, false));
        }
        if is_entered == is_pre_order {
            return Some((op, is_entered));
        }
    }
}

/// Enters the first op in `block`, or in a later block or region of the same parent op. If there is
/// none, it exits the parent op. `block` is `NONE` at the end of `region`. Returns as [`next_op`]
/// does.
#[inline(always)]
fn first_op_from(
    tables: &Tables,
    mut region: u32,
    mut block: u32,
    last: Event,
) -> Option<(u32, bool)> {
    loop {
        block = match tables.blocks.get(block) {
            Some(row) if !row.ops.is_empty() => return Some((row.ops.first, true)),
            Some(row) => row.next,
            None if last == Event::Exit(Node::Region(region)) => return None,
            None => match tables.next_sibling(Node::Region(region)) {
                NONE => return Some((tables.regions[region].op, false)),
                next => {
                    region = next;
                    tables.regions[region].blocks.first
                }
            },
        };
    }
}

impl Cursor {
    /// Goes on to the next item, or past the next op without regions. `None` at the end.
    #[inline(never)]
    fn advance<T: Visit>(
        self,
        ir: &Ir,
        order: Order,
        last: Event,
        mut blocks: Option<&mut BlockStack>,
    ) -> Option<(Self, Option<T>)> {
        let (tables, mut started) = (&ir.tables, self.started);
        let mut at = if self.exited == NONE { self.at } else { Event::Exit(Node::Op(self.exited)) };
        while at != last {
            if std::mem::replace(&mut started, true) {
                at = Self::after(tables, order, &mut blocks, at);
            }
            if let Event::Enter(Node::Op(op)) = at
                && !tables.ops[op].shape().has_regions()
            {
                return Some((
                    Self { exited: op, at, started },
                    T::pick_leaf(ir, Op::at(tables, op)),
                ));
            }
            let item = T::pick(ir, at, order, at == last);
            if item.is_some() || at == last {
                return Some((Self { exited: NONE, at, started }, item));
            }
        }
        None
    }

    /// The event that follows `event` in the given order.
    #[inline(always)]
    fn after(
        tables: &Tables,
        order: Order,
        blocks: &mut Option<&mut BlockStack>,
        event: Event,
    ) -> Event {
        let next = match (event, blocks) {
            (Event::Enter(Node::Region(region)), Some(BlockStack(blocks))) => {
                blocks.push(NONE);
                blocks.extend(order.stacked_blocks(tables, region));
                blocks.pop().unwrap_or(NONE)
            }
            (Event::Exit(Node::Block(_)), Some(BlockStack(blocks))) => blocks.pop().unwrap_or(NONE),
            (Event::Enter(node), _) if order.reverse => tables.children(node).last,
            (Event::Exit(node), _) if order.reverse => tables.prev_sibling(node),
            _ => return tables.after(event),
        };
        tables.step(event, next)
    }
}
