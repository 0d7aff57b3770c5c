//! Deep copies, within one set of tables or from another.
//!
//! One pass copies the structure, and links each operand whose value has been copied already. The
//! other uses are linked afterwards, with the use-lists that linking all in pre-order would give.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{
    Event, Journal, NONE, Next, Node, Operands, POOLED, Place, Row, Successors, Tables, link,
};
use crate::ir::row_map::RowMap;

/// One copy in progress, and afterwards the map from originals to copies.
pub(in crate::ir) struct Copier<'a> {
    /// `None` when the copy goes into the tables that hold the original.
    source: Option<&'a Tables>,
    /// Whether `ops` is filled in.
    lists_ops: bool,
    /// Each op and block with its copy, in pre-order.
    pub(in crate::ir) ops: Vec<(u32, u32)>,
    pub(in crate::ir) blocks: Vec<(u32, u32)>,
    /// The block arguments that get no copy, and are treated as values from outside.
    pub(in crate::ir) omitted: HashSet<u32>,
    /// The copy of each op, and so of its result if it has just one.
    op_copies: RowMap<u32>,
    pooled_value_copies: RowMap<u32>,
    block_copies: RowMap<u32>,
    /// The slots of copies that are still to be linked, in pre-order, with their originals' targets.
    later_operands: Vec<(u32, u32)>,
    later_successors: Vec<(u32, u32)>,
}

impl<'a> Copier<'a> {
    pub(in crate::ir) fn new(source: Option<&'a Tables>, target: &Tables) -> Self {
        let from = source.unwrap_or(target);
        Self {
            source,
            lists_ops: true,
            ops: Vec::new(),
            blocks: Vec::new(),
            omitted: HashSet::new(),
            op_copies: RowMap::new(from.ops.len(), NONE),
            pooled_value_copies: RowMap::new(from.values.len(), NONE),
            block_copies: RowMap::new(from.blocks.len(), NONE),
            later_operands: Vec::new(),
            later_successors: Vec::new(),
        }
    }

    /// For a caller that does not need to know the copy of each op.
    pub(in crate::ir) fn without_list_of_ops(self) -> Self {
        Self { lists_ops: false, ..self }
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

    /// Links the uses that `copy` could not link yet. A value or block that was not copied is
    /// replaced by the result of `outer_value` or `outer_block`.
    pub(in crate::ir) fn link(
        &self,
        tables: &mut Tables,
        j: impl Journal,
        outer_value: impl Fn(&Tables, u32) -> u32,
        outer_block: impl Fn(&Tables, u32) -> u32,
    ) {
        for &(slot, block) in &self.later_successors {
            let outer = || outer_block(self.source.unwrap_or(tables), block);
            let target = link(self.block_copies.get(block)).unwrap_or_else(outer);
            tables.link_use::<Successors>(j, slot, target);
        }
        let mut before_definition = Vec::new();
        for &(slot, value) in &self.later_operands {
            if let Some(copy) = link(self.copy_of_value(value)) {
                before_definition.push((copy, slot));
            } else {
                let target = outer_value(self.source.unwrap_or(tables), value);
                tables.link_use::<Operands>(j, slot, target);
            }
        }
        // These are the oldest uses of their values, and so belong at the end of each list.
        sort_by_value(&mut before_definition);
        let mut slots = Vec::new();
        for uses in before_definition.chunk_by(|a, b| a.0 == b.0) {
            let value = uses[0].0;
            slots.clear();
            slots.extend(tables.use_list::<Operands>(tables.value(value).first_use));
            slots.extend(uses.iter().rev().map(|&(_, slot)| slot));
            tables.chain_uses::<Operands>(j, value, &slots);
        }
    }

    /// Puts the uses of each copied value and block in the order of their originals, after `link`.
    pub(in crate::ir) fn copy_use_order(&self, tables: &mut Tables, j: impl Journal) {
        let from = self.source.expect("only a copy from other tables keeps the order");
        let copy_of_op = |op| self.copy_of_op(op);
        let results = self.ops.iter().flat_map(|&(op, _)| from.results(op).rows());
        let arguments = self
            .blocks
            .iter()
            .flat_map(|&(block, _)| from.arguments.run(from.blocks[block].arguments));
        let arguments = arguments.map(|argument| argument.value);
        for value in results.chain(arguments.filter(|value| !self.omitted.contains(value))) {
            tables.copy_use_list::<Operands>(
                j,
                from,
                (value, self.copy_of_value(value)),
                copy_of_op,
            );
        }
        for &pair in &self.blocks {
            tables.copy_use_list::<Successors>(j, from, pair, copy_of_op);
        }
    }

    /// The row of an op's copy, or `NONE`.
    pub(in crate::ir) fn copy_of_op(&self, op: u32) -> u32 {
        self.op_copies.get(op)
    }

    /// The id of a value's copy, or `NONE`.
    #[inline(always)]
    pub(in crate::ir) fn copy_of_value(&self, value: u32) -> u32 {
        match value.checked_sub(POOLED) {
            None => self.op_copies.get(value),
            Some(row) => self.pooled_value_copies.get(row),
        }
    }

    /// Appends copies of `op` and its next siblings to `block`, up to the last one or the first
    /// that has regions. Returns that op and its copy. The copies keep the order numbers.
    fn copy_until_regions(
        &mut self,
        tables: &mut Tables,
        j: impl Journal,
        mut op: u32,
        block: u32,
    ) -> (u32, u32) {
        let (list, mut prev) = (tables.block_lists[block], tables.blocks[block].ops.last);
        loop {
            let from = self.source.unwrap_or(tables);
            let (order, next) = (from.op_places[op].order, from.next_op(op));
            let is_last = next == NONE || from.ops[op].shape().has_regions();
            let copy = self.copy_op(tables, j, op);
            *tables.op_places.edit(j, copy) = Place { list, prev, order };
            match prev {
                NONE => tables.blocks.edit(j, block).ops.first = copy,
                _ => *tables.op_next.edit(j, prev) = Next::Op(copy).pack(),
            }
            if is_last {
                *tables.op_next.edit(j, copy) = Next::End(block).pack();
                tables.blocks.edit(j, block).ops.last = copy;
                return (op, copy);
            }
            (op, prev) = (next, copy);
        }
    }

    #[inline(always)]
    fn copy_op(&mut self, tables: &mut Tables, j: impl Journal, op: u32) -> u32 {
        let from = self.source.unwrap_or(tables);
        let (originals, has_extra) = (from.operands(op), from.ops[op].shape().has_extra());
        let copy = tables.copy_shell(j, self.source, op, NONE).0;
        self.op_copies.set(op, copy);
        if self.lists_ops {
            self.ops.push((op, copy));
        }
        if has_extra {
            self.copy_extra(tables, j, op, copy);
        }
        for (slot, original) in (tables.operands(copy).start..).zip(originals.rows()) {
            let value = self.source.unwrap_or(tables).operands[original].target;
            match self.copy_of_value(value) {
                NONE if value != NONE => self.later_operands.push((slot, value)),
                target => tables.fill_use::<Operands>(j, slot, target),
            }
        }
        copy
    }

    /// Records the copies of an op's results if it has several, and the successors to link.
    #[inline(never)]
    fn copy_extra(&mut self, tables: &mut Tables, j: impl Journal, op: u32, copy: u32) {
        let (old, new) = (*self.source.unwrap_or(tables).extra(op), *tables.extra(copy));
        for (value, copy) in old.results.rows().zip(new.results.rows()) {
            self.pooled_value_copies.set(value - POOLED, copy);
        }
        for (original, slot) in old.successors.rows().zip(new.successors.rows()) {
            match self.source.unwrap_or(tables).successors[original].target {
                NONE => tables.fill_use::<Successors>(j, slot, NONE),
                block => self.later_successors.push((slot, block)),
            }
        }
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

/// Sorts pairs of a value and an operand's slot. Outside the generic caller, it is compiled once.
fn sort_by_value(uses: &mut [(u32, u32)]) {
    uses.sort_by_key(|&(value, _)| value);
}
