//! Deep copies, within one set of tables or from another.
//!
//! The structure is copied first, with every use dropped. Uses are linked afterwards, so it does
//! not matter whether a definition comes before them.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{
    Control, Definition, Event, Journal, NONE, Node, Operands, Successors, Tables, UseKind, Used,
    link,
};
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
    value_copies: RowMap<u32>,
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
            value_copies: RowMap::new(from.values.len(), NONE),
            block_copies: RowMap::new(from.blocks.len(), NONE),
        }
    }

    /// Copies an op or block with all that is inside it, and returns the row of the detached copy.
    pub(in crate::ir) fn copy(&mut self, tables: &mut Tables, j: impl Journal, root: Node) -> u32 {
        let (top, mut inside) = match root {
            Node::Op(op) => (self.copy_op(tables, j, op), None),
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
                    let number = region - from.control(from.regions[region].op).regions.start;
                    Some(Node::Region(tables.control(op).regions.start + number))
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
            self.link_op::<Operands>(tables, j, pair, &self.value_copies, &outer_value);
            if tables.ops[pair.1].control != Control::default() {
                self.link_op::<Successors>(tables, j, pair, &self.block_copies, &outer_block);
            }
        }
    }

    /// Puts the uses of each copied value and block in the order of their originals, after `link`.
    pub(in crate::ir) fn copy_use_order(&self, tables: &mut Tables, j: impl Journal) {
        let from = self.source.expect("only a copy from other tables keeps the order");
        let mut op_copies = RowMap::new(from.ops.len(), NONE);
        self.ops.iter().for_each(|&(op, copy)| op_copies.set(op, copy));
        let mut order = UseOrder { from, op_copies, slots: Vec::new() };
        let results = self.ops.iter().flat_map(|&(op, _)| from.op_details[op].results.rows());
        let arguments = self
            .blocks
            .iter()
            .flat_map(|&(block, _)| from.arguments.run(from.blocks[block].arguments));
        let arguments = arguments.map(|argument| argument.value);
        for value in results.chain(arguments.filter(|value| !self.omitted.contains(value))) {
            order.copy::<Operands>(tables, j, value, self.value_copies.get(value));
        }
        self.blocks
            .iter()
            .for_each(|&(block, copy)| order.copy::<Successors>(tables, j, block, copy));
    }

    #[inline]
    fn link_op<K: UseKind>(
        &self,
        tables: &mut Tables,
        j: impl Journal,
        (op, copy): (u32, u32),
        copies: &RowMap<u32>,
        outer: impl Fn(&Tables, u32) -> u32,
    ) {
        let start = K::run(self.source.unwrap_or(tables), op).start;
        for (slot, original) in K::run(tables, copy).rows().zip(start..) {
            let from = self.source.unwrap_or(tables);
            if let Some(target) = link(K::slots(from)[original].target) {
                let target = link(copies.get(target)).unwrap_or_else(|| outer(from, target));
                K::lists(tables).link(j, slot, target);
            }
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
            if from.ops[op].control.has_regions() || from.next_op(op) == NONE {
                return (op, copy);
            }
            op = from.next_op(op);
        }
    }

    #[inline(always)]
    fn copy_op(&mut self, tables: &mut Tables, j: impl Journal, op: u32) -> u32 {
        let originals = self.source.unwrap_or(tables).op_details[op].results;
        let (copy, _, results) = tables.copy_shell(j, self.source, op);
        for (value, new) in originals.rows().zip(results.rows()) {
            self.value_copies.set(value, new);
        }
        self.ops.push((op, copy));
        copy
    }

    fn copy_block(&mut self, tables: &mut Tables, j: impl Journal, block: u32) -> u32 {
        let copy = tables.create_block(j);
        let from = self.source.unwrap_or(tables);
        let originals = from.blocks[block].arguments.rows();
        let originals: SmallVec<[u32; 8]> =
            originals.filter(|&row| !self.omitted.contains(&from.arguments[row].value)).collect();
        let run = tables.arguments.allocate(j, originals.len(), |_| super::Row::vacant(NONE));
        tables.blocks.edit(j, copy).arguments = run;
        for (row, original) in run.rows().zip(originals) {
            let from = self.source.unwrap_or(tables);
            let (mut argument, stamp) = (from.arguments[original], tables.blocks[copy].stamp);
            let (ty, definition) =
                (from.values[argument.value].ty, Definition::Argument(row).pack());
            let value =
                tables.values.insert(j, super::ValueRow { stamp, first_use: NONE, ty, definition });
            self.value_copies.set(argument.value, value);
            (argument.value, argument.block) = (value, copy);
            *tables.arguments.edit(j, row) = argument;
        }
        self.block_copies.set(block, copy);
        self.blocks.push((block, copy));
        copy
    }
}

/// The state of [`Copier::copy_use_order`]. `slots` is scratch space.
struct UseOrder<'a> {
    from: &'a Tables,
    op_copies: RowMap<u32>,
    slots: Vec<u32>,
}

impl UseOrder<'_> {
    fn copy<K: UseKind>(&mut self, tables: &mut Tables, j: impl Journal, target: u32, copy: u32) {
        let from = self.from;
        self.slots.clear();
        let originals = from.use_list::<K>(K::targets(from)[target].first_use());
        self.slots.extend(originals.filter_map(|slot| {
            let op = K::slots(from)[slot].op;
            let number = slot - K::run(from, op).start;
            Some(K::run(tables, link(self.op_copies.get(op))?).start + number)
        }));
        if self.slots.len() > 1 {
            K::lists(tables).chain(j, copy, &self.slots);
        }
    }
}
