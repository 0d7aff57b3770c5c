//! Deep copies, within one set of tables or from another.
//!
//! The structure is copied first, without its uses. Those are linked afterwards, so it does
//! not matter whether a definition comes before them.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{Event, Journal, NONE, Node, Operands, POOLED, Row, Successors, Tables, UseKind, link};
use crate::ir::row_map::RowMap;

/// One copy in progress, and afterwards the record of what became what.
pub(in crate::ir) struct Copier<'a> {
    /// `None` when the copy goes into the tables that hold the original.
    source: Option<&'a Tables>,
    /// Each op and block with its copy, in pre-order.
    pub(in crate::ir) ops: Vec<(u32, u32)>,
    pub(in crate::ir) blocks: Vec<(u32, u32)>,
    /// The block arguments that get no copy, and are treated as values from outside.
    pub(in crate::ir) omitted: HashSet<u32>,
    /// The copy of each op, and so of its result if it has just one.
    op_copies: RowMap<u32>,
    pooled_value_copies: RowMap<u32>,
    block_copies: RowMap<u32>,
}

impl<'a> Copier<'a> {
    pub(in crate::ir) fn new(source: Option<&'a Tables>, target: &Tables) -> Self {
        let from = source.unwrap_or(target);
        Self {
            source,
            ops: Vec::new(),
            blocks: Vec::new(),
            omitted: HashSet::new(),
            op_copies: RowMap::new(from.ops.len(), NONE),
            pooled_value_copies: RowMap::new(from.values.len(), NONE),
            block_copies: RowMap::new(from.blocks.len(), NONE),
        }
    }

    /// Copies an op or block with all that is inside it, and returns the row of the detached copy.
    pub(in crate::ir) fn copy(&mut self, tables: &mut Tables, j: impl Journal, root: Node) -> u32 {
        let (top, mut inside) = match root {
            Node::Op(op) => {
                let copy = self.copy_op(tables, j, op);
                tables.mark_detached(j, copy);
                (copy, None)
            }
            Node::Block(block) => (self.copy_block(tables, j, block), None),
            Node::Region(_) => unreachable!("a region is copied block by block"),
        };
        let mut event = Event::Enter(root);
        loop {
            let from = self.source.unwrap_or(tables);
            event = from.after(event);
            // The copy of the node that the traversal is in.
            let here = inside.unwrap_or(root.sibling(top));
            inside = match (event, here) {
                (Event::Exit(node), _) if node == root => return top,
                (Event::Exit(_), _) => tables.parent(here),
                (Event::Enter(Node::Region(region)), Node::Op(op)) => {
                    let number = region - from.extra(from.regions[region].op).regions.start;
                    Some(Node::Region(tables.extra(op).regions.start + number))
                }
                (Event::Enter(Node::Block(block)), Node::Region(region)) => {
                    let copy = self.copy_block(tables, j, block);
                    tables.attach_block(j, copy, region, NONE);
                    Some(Node::Block(copy))
                }
                (Event::Enter(Node::Op(op)), Node::Block(block)) => {
                    let (op, copy) = self.copy_until_regions(tables, j, op, block);
                    event = Event::Enter(Node::Op(op));
                    Some(Node::Op(copy))
                }
                _ => unreachable!("the copy nests like the original"),
            };
        }
    }

    /// Links the uses of all copies, in pre-order. A value or block that was not copied is
    /// replaced by what `outer_value` or `outer_block` makes of it.
    pub(in crate::ir) fn link(
        &self,
        tables: &mut Tables,
        j: impl Journal,
        outer_value: impl Fn(&Tables, u32) -> u32,
        outer_block: impl Fn(&Tables, u32) -> u32,
    ) {
        for &pair in &self.ops {
            self.link_op::<Operands>(tables, j, pair, |from, value| {
                link(self.copy_of_value(value)).unwrap_or_else(|| outer_value(from, value))
            });
            if tables.ops[pair.1].shape().has_extra() {
                self.link_op::<Successors>(tables, j, pair, |from, block| {
                    link(self.block_copies.get(block)).unwrap_or_else(|| outer_block(from, block))
                });
            }
        }
    }

    /// Puts the uses of each copied value and block in the order of their originals, after `link`.
    pub(in crate::ir) fn copy_use_order(&self, tables: &mut Tables, j: impl Journal) {
        let from = self.source.expect("only a copy from other tables keeps the order");
        let mut order = UseOrder { from, op_copies: &self.op_copies, slots: Vec::new() };
        let results = self.ops.iter().flat_map(|&(op, _)| from.results(op).rows());
        let arguments = self
            .blocks
            .iter()
            .flat_map(|&(block, _)| from.arguments.run(from.blocks[block].arguments));
        let arguments = arguments.map(|argument| argument.value);
        for value in results.chain(arguments.filter(|value| !self.omitted.contains(value))) {
            order.copy::<Operands>(tables, j, value, self.copy_of_value(value));
        }
        self.blocks
            .iter()
            .for_each(|&(block, copy)| order.copy::<Successors>(tables, j, block, copy));
    }

    #[inline(always)]
    fn copy_of_value(&self, value: u32) -> u32 {
        match value.checked_sub(POOLED) {
            None => self.op_copies.get(value),
            Some(row) => self.pooled_value_copies.get(row),
        }
    }

    #[inline(always)]
    fn link_op<K: UseKind>(
        &self,
        tables: &mut Tables,
        j: impl Journal,
        (op, copy): (u32, u32),
        stand_in: impl Fn(&Tables, u32) -> u32,
    ) {
        let start = K::run(self.source.unwrap_or(tables), op).start;
        for (slot, original) in K::run(tables, copy).rows().zip(start..) {
            let from = self.source.unwrap_or(tables);
            let target =
                link(K::slot(from, original).target).map_or(NONE, |old| stand_in(from, old));
            tables.fill_use::<K>(j, slot, target);
        }
    }

    /// Appends copies of `op` and its next siblings to `block`, up to the last one or the first
    /// that has regions. Returns that op and its copy.
    fn copy_until_regions(
        &mut self,
        tables: &mut Tables,
        j: impl Journal,
        mut op: u32,
        block: u32,
    ) -> (u32, u32) {
        loop {
            let copy = self.copy_op(tables, j, op);
            tables.attach_op(j, copy, block, NONE);
            let from = self.source.unwrap_or(tables);
            if from.ops[op].shape().has_regions() || from.next_op(op) == NONE {
                return (op, copy);
            }
            op = from.next_op(op);
        }
    }

    #[inline(always)]
    fn copy_op(&mut self, tables: &mut Tables, j: impl Journal, op: u32) -> u32 {
        let copy = tables.copy_shell(j, self.source, op, NONE).0;
        if tables.ops[copy].shape().has_several_results() {
            let originals = self.source.unwrap_or(tables).results(op).to_pool_rows();
            for (row, new) in originals.rows().zip(tables.results(copy).rows()) {
                self.pooled_value_copies.set(row, new);
            }
        }
        self.op_copies.set(op, copy);
        self.ops.push((op, copy));
        copy
    }

    fn copy_block(&mut self, tables: &mut Tables, j: impl Journal, block: u32) -> u32 {
        let copy = tables.create_block(j);
        let from = self.source.unwrap_or(tables);
        let originals = from.blocks[block].arguments.rows();
        let originals: SmallVec<[u32; 8]> =
            originals.filter(|&row| !self.omitted.contains(&from.arguments[row].value)).collect();
        let run = tables.arguments.allocate(j, originals.len(), Row::vacant(NONE));
        tables.blocks.edit(j, copy).arguments = run;
        for (row, original) in run.rows().zip(originals) {
            let from = self.source.unwrap_or(tables);
            let argument = from.arguments[original];
            let ty = from.value(argument.value).value_type();
            let value = tables.fill_argument(j, row, copy, ty, argument.location);
            self.pooled_value_copies.set(argument.value - POOLED, value);
        }
        self.block_copies.set(block, copy);
        self.blocks.push((block, copy));
        copy
    }
}

/// The state of [`Copier::copy_use_order`]. `slots` is scratch space.
struct UseOrder<'a> {
    from: &'a Tables,
    op_copies: &'a RowMap<u32>,
    slots: Vec<u32>,
}

impl UseOrder<'_> {
    fn copy<K: UseKind>(&mut self, tables: &mut Tables, j: impl Journal, target: u32, copy: u32) {
        let from = self.from;
        self.slots.clear();
        let originals = from.use_list::<K>(K::first_use(from, target));
        self.slots.extend(originals.filter_map(|slot| {
            let (op, number) = K::place(from, slot);
            Some(K::run(tables, link(self.op_copies.get(op))?).start + number)
        }));
        if self.slots.len() > 1 {
            tables.chain_uses::<K>(j, copy, &self.slots);
        }
    }
}
