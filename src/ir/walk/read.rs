//! Read-only walks. Their whole state is the last event, and for the dominance orders a stack of
//! blocks.

use std::marker::PhantomData;

use super::{Order, Visit, Walk};
use crate::ir::handle::Checked;
use crate::ir::tables::{Event, NONE, Node, Span, Tables};
use crate::ir::{Ir, Op};

/// The iterator of a read-only [`Walk`].
#[must_use]
pub struct WalkIter<'a, T> {
    ir: &'a Ir,
    order: Order,
    /// The op that was exited last, unless the walk has moved on. Its next sibling is the usual
    /// next item.
    exited: u32,
    /// Where the walk ends, if that is an op.
    last_op: u32,
    cursor: Cursor,
    item: PhantomData<fn() -> T>,
}

struct Cursor {
    /// The event that was reached last, or the first event if none was.
    at: Event,
    started: bool,
    last: Event,
    /// In a dominance order, the blocks to come in each open region, above a `NONE`.
    blocks: Vec<u32>,
}

impl<T: Visit> Walk<T> {
    /// Walks without editing. To interrupt the walk, stop iterating.
    ///
    /// # Panics
    /// If the root is stale, or a range that does not go forward in one block.
    #[inline]
    #[track_caller]
    pub fn iter(self, ir: &Ir) -> WalkIter<'_, T> {
        let (first, last) = match self.root.span(ir) {
            Span::Node(node) => (node, node),
            Span::Ops(ops) if self.order.reverse => (Node::Op(ops.last), Node::Op(ops.first)),
            Span::Ops(ops) => (Node::Op(ops.first), Node::Op(ops.last)),
        };
        let cursor = Cursor {
            at: Event::Enter(first),
            started: false,
            last: Event::Exit(last),
            blocks: Vec::new(),
        };
        let last_op = if let Node::Op(op) = last { op } else { NONE };
        WalkIter { ir, order: self.order, exited: NONE, last_op, cursor, item: PhantomData }
    }
}

impl<T: Visit> WalkIter<'_, T> {
    /// Leaves out whatever of the item that was yielded last has not been visited.
    pub fn skip_nested(&mut self) {
        let cursor = &mut self.cursor;
        match cursor.at {
            _ if self.exited != NONE || !cursor.started || cursor.at == cursor.last => {}
            Event::Enter(node) => cursor.at = Event::Exit(node),
            Event::Exit(Node::Region(region)) if T::SKIPS_BETWEEN_REGIONS => {
                cursor.at = Event::Exit(Node::Op(self.ir.tables.regions[region].op));
            }
            Event::Exit(_) => {}
        }
    }

    /// The op without regions that follows the one exited last.
    #[inline(always)]
    fn next_leaf(&self) -> Option<Op> {
        let tables = &self.ir.tables;
        if self.exited == self.last_op {
            return None;
        }
        let next = match self.order.reverse {
            false => *tables.op_next.get(self.exited)?,
            true => tables.op_place.get(self.exited)?.prev,
        };
        let row = tables.ops.get(next).filter(|row| !row.control.has_regions())?;
        Some(Op { index: next, stamp: row.stamp? })
    }
}

impl<T: Visit> Iterator for WalkIter<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        loop {
            let item = if let Some(op) = self.next_leaf() {
                self.exited = op.index;
                T::pick_leaf(self.ir, op)
            } else {
                let (exited, item) = self.cursor.advance(self.ir, self.order, self.exited)?;
                self.exited = exited;
                item
            };
            if item.is_some() {
                return item;
            }
        }
    }
}

impl<T: Visit> std::iter::FusedIterator for WalkIter<'_, T> {}

impl Cursor {
    /// Goes on to the next item, or out of the next op. Returns the op, if it has just exited one.
    #[inline(never)]
    fn advance<T: Visit>(
        &mut self,
        ir: &Ir,
        order: Order,
        exited: u32,
    ) -> Option<(u32, Option<T>)> {
        let tables = &ir.tables;
        let mut at = if exited == NONE { self.at } else { Event::Exit(Node::Op(exited)) };
        let mut started = std::mem::replace(&mut self.started, true);
        loop {
            if at == self.last {
                self.at = at;
                return None;
            }
            if std::mem::replace(&mut started, true) {
                at = self.after(tables, order, at);
            }
            if let Event::Enter(Node::Op(op)) = at
                && !tables.ops[op].control.has_regions()
            {
                return Some((op, T::pick_leaf(ir, Op::at(tables, op))));
            }
            if let item @ Some(_) = T::pick(ir, at, order, at == self.last) {
                self.at = at;
                return Some((NONE, item));
            }
        }
    }

    #[inline(always)]
    fn after(&mut self, tables: &Tables, order: Order, event: Event) -> Event {
        let next = match event {
            Event::Enter(Node::Region(region)) if order.dominance => {
                self.blocks.push(NONE);
                self.blocks.extend(order.stacked_blocks(tables, region));
                self.blocks.pop().unwrap_or(NONE)
            }
            Event::Exit(Node::Block(_)) if order.dominance => self.blocks.pop().unwrap_or(NONE),
            Event::Enter(node) if order.reverse => tables.children(node).last,
            Event::Exit(node) if order.reverse => tables.prev_sibling(node),
            _ => return tables.after(event),
        };
        tables.step(event, next)
    }
}
