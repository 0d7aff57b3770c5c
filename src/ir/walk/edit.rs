//! Editing walks. Their stack is stored in the tables, so that every edit can update it.

use super::{IntoStep, Order, Step, Visit, Walk};
use crate::ir::handle::Checked;
use crate::ir::stamp::{Serial, Stamp};
use crate::ir::tables::{Direct, Ends, Event, Frame, Node, Pending, Span};
use crate::ir::{Ir, Op};

/// Editing walks.
impl Ir {
    /// Calls `visit` on each item of the walk. It returns nothing, a [`Step`] or a `Result`: see
    /// [`IntoStep`]. Linear in what is visited.
    ///
    /// The callback may make any edit. What it erases is not visited, even if that is the current
    /// item, the next one or an ancestor. Whatever was there at the start and has not been erased,
    /// moved or skipped is visited exactly once.
    ///
    /// On entering a block, the walk notes its first and last op. An op that is inserted or moved
    /// is visited, perhaps a second time, if it lands between two ops that are still to come, or
    /// in a block that the walk has yet to enter. It is not visited if it lands next to the current
    /// op, or at the end of the current block. Ops shifted by a split, merge or splice count as
    /// moved. Blocks follow the same rule, except that a dominance order is fixed on entering the
    /// region. If an ancestor is moved, the walk finishes it and then continues from its old
    /// position.
    ///
    /// # Panics
    /// As [`Walk::iter`]; or if the callback leaves a transaction open, or ends one that is older
    /// than the walk.
    #[track_caller]
    pub fn walk<T: Visit, R: IntoStep>(
        &mut self,
        walk: Walk<T>,
        mut visit: impl FnMut(&mut Ir, T) -> R,
    ) -> R::Output {
        let span = walk.root.span(self);
        let mut walker = Walker::new(self, walk.order);
        let mut next = Some(walker.start(span));
        while let Some(event) = next {
            let (Event::Enter(node) | Event::Exit(node)) = event;
            let stamp = walker.ir.tables.stamp(node);
            let is_leaf =
                matches!(node, Node::Op(op) if !walker.ir.tables.ops[op].shape().has_regions());
            let item = match node {
                Node::Op(op) if is_leaf => T::pick_leaf(walker.ir, Op::at(&walker.ir.tables, op)),
                _ => T::pick(walker.ir, event, walk.order, walker.is_at_root()),
            };
            let step = item.map_or(Step::Advance, |item| visit(walker.ir, item).into_step());
            walker.check_callback();
            match (step, event) {
                (Step::Interrupt(value), _) => return value,
                (Step::Advance, Event::Enter(_)) if !is_leaf => walker.enter(node, stamp),
                (Step::Skip, Event::Exit(Node::Region(_))) if T::SKIPS_BETWEEN_REGIONS => {
                    walker.ir.tables.frames.pop();
                }
                _ => {}
            }
            next = walker.next_event();
        }
        R::finished()
    }
}

/// One walk's part of the frame stack. Its bottom frame holds the root, or the range of ops.
struct Walker<'a> {
    ir: &'a mut Ir,
    order: Order,
    /// The index of this walk's first frame.
    bottom: u32,
    /// The `Ir`'s identity and number of open transactions at the start, which callbacks must keep.
    identity: Serial,
    transactions: usize,
}

impl<'a> Walker<'a> {
    fn new(ir: &'a mut Ir, order: Order) -> Self {
        let (bottom, transactions) = (ir.tables.frames.stack.len(), ir.transactions.len());
        Self { order, bottom, identity: ir.identity, transactions, ir }
    }

    /// Pushes the bottom frame, and returns the first event.
    fn start(&mut self, span: Span) -> Event {
        let tables = &mut self.ir.tables;
        let (node, pending) = match span {
            Span::Node(node) => (node, Ends::EMPTY),
            Span::Ops(ops) => (Node::Block(tables.block_of(ops.first)), ops),
        };
        tables.frames.push(node, tables.stamp(node), Pending::Children(pending));
        self.next_event().unwrap_or(Event::Enter(node))
    }

    fn is_at_root(&self) -> bool {
        self.ir.tables.frames.stack.len() == self.bottom + 1
    }

    #[inline]
    #[track_caller]
    fn check_callback(&self) {
        assert!(self.ir.identity == self.identity, "a walk's callback replaced the Ir");
        assert!(
            self.ir.transactions.len() == self.transactions,
            "a walk's callback left a transaction open"
        );
    }

    /// Pushes a frame for the children of `node`, unless the callback has just erased it.
    fn enter(&mut self, node: Node, stamp: Option<Stamp>) {
        let tables = &mut self.ir.tables;
        match node {
            _ if tables.stamp(node) != stamp => {}
            Node::Region(region) if self.order.dominance => {
                tables.frames.push(node, stamp, Pending::Children(Ends::EMPTY));
                for block in self.order.stacked_blocks(tables, region).map(Node::Block) {
                    tables.frames.push(
                        block,
                        tables.stamp(block),
                        Pending::Entry { region, stamp },
                    );
                }
            }
            _ => tables.frames.push(node, stamp, Pending::Children(tables.children(node))),
        }
    }

    #[inline]
    fn next_event(&mut self) -> Option<Event> {
        let tables = &mut self.ir.tables;
        loop {
            let top = tables.frames.stack.len() - 1;
            let Frame { node, stamp, pending, .. } = tables.frames.stack[top];
            let is_live = tables.stamp(node) == stamp;
            if is_live && let Pending::Children(mut ends) = pending {
                let child = match self.order.reverse {
                    false => ends.pop_first(|child| tables.next_sibling(node.child(child))),
                    true => ends.pop_last(|child| tables.prev_sibling(node.child(child))),
                };
                if let Some(child) = child {
                    tables.frames.stack.edit(Direct, top).pending = Pending::Children(ends);
                    return Some(Event::Enter(node.child(child)));
                }
            }
            if top == self.bottom {
                return None;
            }
            tables.frames.pop();
            match pending {
                _ if !is_live => {}
                Pending::Children(_) => return Some(Event::Exit(node)),
                Pending::Entry { region, stamp }
                    if tables.parent(node) == Some(Node::Region(region))
                        && tables.regions[region].stamp == stamp =>
                {
                    return Some(Event::Enter(node));
                }
                Pending::Entry { .. } => {}
            }
        }
    }
}

impl Drop for Walker<'_> {
    fn drop(&mut self) {
        if self.ir.identity == self.identity {
            self.ir.roll_back_to(self.transactions);
            while self.ir.tables.frames.stack.len() > self.bottom {
                self.ir.tables.frames.pop();
            }
        }
    }
}
