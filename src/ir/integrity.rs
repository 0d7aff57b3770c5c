//! A check of every invariant of the tables. It is meant to run on corrupt tables, so it relies on
//! none of them.

use std::fmt;

use hashbrown::HashSet;

use super::Ir;
use super::tables::{
    Back, Definition, Dictionary, Ends, INLINE_OPERANDS, MIDDLE, NONE, Next, Node, Operands, PAGE,
    POOLED, Pool, Row, Run, Successors, Tables, UseKind, link, mirrored,
};
use crate::context::RawAttribute;

/// A broken invariant of the tables. It always means a bug in this library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntegrityError(String);

impl Ir {
    /// Checks that the tables are consistent: all links, use-lists, order numbers and free lists.
    /// Linear in the tables. It is meant for tests and fuzzers, and says nothing on whether the IR
    /// is valid, which is the verifier's job.
    ///
    /// # Errors
    /// On the first inconsistency.
    pub fn check_integrity(&self) -> Result<(), IntegrityError> {
        let tables = &self.tables;
        check_pages(tables)?;
        check_ownership(tables)?;
        check_siblings(tables)?;
        let pooled = (0..tables.values.len()).map(|row| row + POOLED);
        let values = live_ops(tables).chain(pooled.filter(|&id| tables.value(id).stamp.is_some()));
        check_use_lists::<Operands>(tables, values)?;
        check_use_lists::<Successors>(tables, live_blocks(tables))?;
        check_acyclic(tables)
    }
}

impl fmt::Display for IntegrityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the IR's tables are corrupt: {}", self.0)
    }
}

impl std::error::Error for IntegrityError {}

type CheckResult = Result<(), IntegrityError>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(IntegrityError(format!($($message)*)));
        }
    };
}

fn live_ops(tables: &Tables) -> impl Iterator<Item = u32> {
    (0..tables.ops.len()).filter(|&op| tables.ops[op].stamp.is_some())
}

fn live_blocks(tables: &Tables) -> impl Iterator<Item = u32> {
    (0..tables.blocks.len()).filter(|&block| tables.blocks[block].stamp.is_some())
}

/// Tracks that each row of a pool is claimed exactly once, by an owner or by a free list.
struct Claims<'a, T> {
    name: &'static str,
    pool: &'a Pool<T>,
    claimed: Vec<bool>,
}

impl<'a, T: Row> Claims<'a, T> {
    fn new(name: &'static str, pool: &'a Pool<T>) -> Self {
        Self { name, pool, claimed: vec![false; pool.len() as usize] }
    }

    /// Claims a run with its spare rows. `belongs` tests each row that is in use.
    fn claim(&mut self, run: Run, belongs: impl Fn(u32, &T) -> bool) -> CheckResult {
        let name = self.name;
        ensure!(run.len != 0 || run.start == 0, "an empty run of {name} starts at {}", run.start);
        for row in (run.start as usize..).take(run.capacity() as usize) {
            ensure!(self.claimed.get(row) == Some(&false), "{name} row {row} is missing or shared");
            self.claimed[row] = true;
        }
        for row in run.rows() {
            ensure!(belongs(row, &self.pool[row]), "{name} row {row} disagrees with its owner");
        }
        Ok(())
    }

    fn finish(mut self, is_vacant: impl Fn(&T) -> bool) -> CheckResult {
        let pool = self.pool;
        for run in pool.free_runs().chain((0..pool.retired.len()).map(|n| pool.retired[n])) {
            self.claim(run, |_, row| is_vacant(row))?;
        }
        let leaked = self.claimed.iter().position(|&claimed| !claimed);
        ensure!(leaked.is_none(), "{} row {leaked:?} is neither in use nor free", self.name);
        Ok(())
    }
}

/// Every row of the op table is either live, free or retired.
fn check_pages(tables: &Tables) -> CheckResult {
    let (rows, pages) = (tables.ops.len(), &tables.pages);
    let lengths = [tables.op_next.len(), tables.op_places.len(), tables.op_data.len()];
    let derived = [(tables.operands.end() - MIDDLE) / INLINE_OPERANDS, pages.free.len() * PAGE];
    ensure!(
        lengths == [rows; 3] && derived == [rows; 2],
        "the op table's columns differ in length"
    );
    ensure!(live_ops(tables).count() == tables.live_ops as usize, "the count of live ops is wrong");
    let mut claims = vec![0; rows as usize];
    let free = (0..rows).filter(|op| pages.free[op / PAGE] >> (op % PAGE) & 1 != 0);
    let retired = (0..pages.retired.len()).map(|index| pages.retired[index]);
    live_ops(tables).chain(free).chain(retired).for_each(|op| claims[op as usize] += 1);
    let wrong = claims.iter().position(|&count| count != 1);
    ensure!(wrong.is_none(), "op row {wrong:?} must be either in use or free");
    Ok(())
}

fn check_ownership(tables: &Tables) -> CheckResult {
    let owns_its_list = |block: u32| {
        tables.block_lists.get(block).and_then(|&list| tables.list_blocks.get(list)) == Some(&block)
    };
    ensure!((0..tables.blocks.len()).all(owns_its_list), "a block does not own its op list");
    let mut extras = Claims::new("extra", &tables.extras);
    let mut values = Claims::new("value", &tables.values);
    let mut operands = Claims::new("operand", &tables.operand_owners);
    let mut successors = Claims::new("successor", &tables.successor_owners);
    let mut arguments = Claims::new("argument", &tables.arguments);
    let mut blocks = Claims::new("block", &tables.blocks);
    let mut regions = Claims::new("region", &tables.regions);

    for op in live_ops(tables) {
        let (head, shape) = (&tables.ops[op], tables.ops[op].shape());
        if shape.inline_operands().is_none() {
            let run = mirrored(tables.operands(op));
            ensure!(run.len > INLINE_OPERANDS, "op {op} has pooled operands that it has room for");
            operands.claim(run, |_, owner| owner.op == op)?;
        }
        if shape.has_extra() {
            extras.claim(Run::one(tables.op_data[op].extra_or_attributes), |_, _| true)?;
        }
        let extra = tables.extra(op);
        let flags = (shape.has_regions(), shape.has_several_results());
        ensure!(
            flags == (extra.regions.len != 0, extra.results.len > 1),
            "op {op} has wrong flags"
        );
        if shape.has_several_results() {
            ensure!(head.ty.is_none(), "op {op} has results in two places");
            values.claim(pool_rows(extra.results), |_, value| {
                let is_its_own = value.stamp == head.stamp && value.ty.is_some();
                is_its_own && value.definition() == Definition::Result(op)
            })?;
        }
        ensure!(head.ty.is_some() || head.first_use == NONE, "op {op} is used, but is no value");
        successors.claim(extra.successors, |_, owner| owner.op == op)?;
        regions.claim(extra.regions, |_, region| region.op == op && region.stamp == head.stamp)?;
        for which in [Dictionary::Properties, Dictionary::Attributes] {
            let is_marked = tables.dictionary(op, which) == Some(RawAttribute::DRAFT);
            ensure!(
                is_marked == tables.drafts.get(op, which).is_some(),
                "op {op} has a stray draft"
            );
        }
    }
    for block in live_blocks(tables) {
        let run = tables.blocks[block].arguments;
        blocks.claim(Run::one(block), |_, _| true)?;
        arguments.claim(run, |_, argument| argument.block == block)?;
        for row in run.rows() {
            values.claim(pool_rows(Run::one(tables.arguments[row].value)), |_, value| {
                let is_value = value.stamp.is_some() && value.ty.is_some();
                is_value && value.definition() == Definition::Argument(row)
            })?;
        }
    }

    extras.finish(|_| true)?;
    values.finish(|value| value.stamp.is_none())?;
    operands.finish(|_| true)?;
    successors.finish(|_| true)?;
    arguments.finish(|_| true)?;
    blocks.finish(|block| block.stamp.is_none())?;
    regions.finish(|region| region.stamp.is_none())
}

/// The pool rows of pooled value ids. Unlike `Run::to_pool_rows`, it does not overflow on a corrupt
/// id, but gives a row that does not exist.
fn pool_rows(ids: Run) -> Run {
    Run { start: ids.start.wrapping_sub(POOLED), ..ids }
}

/// Every op and block is either detached and unlinked, or found in the list of its parent.
fn check_siblings(tables: &Tables) -> CheckResult {
    let regions = (0..tables.regions.len()).map(Node::Region);
    let parents = regions.filter(|&region| tables.stamp(region).is_some());
    let mut listed = 0;
    for parent in parents.chain(live_blocks(tables).map(Node::Block)) {
        let Ends { first, last } = tables.children(parent);
        let (mut prev, mut row) = (NONE, first);
        while row != NONE {
            let child = parent.child(row);
            ensure!(tables.stamp(child).is_some(), "{parent:?} lists the erased {child:?}");
            ensure!(tables.parent(child) == Some(parent), "{child:?} disowns {parent:?}");
            ensure!(tables.prev_sibling(child) == prev, "{child:?} has the wrong predecessor");
            if let (Node::Op(_), Some(prev)) = (child, link(prev)) {
                let rises = tables.op_places[prev].order < tables.op_places[row].order;
                ensure!(rises, "the order number of {child:?} does not rise");
            }
            (prev, row, listed) = (row, tables.next_sibling(child), listed + 1);
        }
        ensure!(prev == last, "{parent:?} has the wrong last child");
    }
    let mut attached = 0;
    for node in live_ops(tables).map(Node::Op).chain(live_blocks(tables).map(Node::Block)) {
        let is_linked = tables.next_sibling(node) != NONE || tables.prev_sibling(node) != NONE;
        ensure!(tables.parent(node).is_some() || !is_linked, "the detached {node:?} has siblings");
        attached += usize::from(tables.parent(node).is_some());
    }
    for op in live_ops(tables).filter(|&op| tables.next_op(op) == NONE) {
        let end = link(tables.block_of(op)).map_or(Next::DETACHED, Next::End);
        ensure!(tables.op_next[op].get() == end, "op {op} ends the wrong block");
    }
    ensure!(listed == attached, "{attached} ops and blocks have a parent, but {listed} are listed");
    Ok(())
}

/// The use-lists hold exactly the slots that are not dropped, each with the right `back`.
fn check_use_lists<K: UseKind>(tables: &Tables, targets: impl Iterator<Item = u32>) -> CheckResult {
    let noun = K::NOUN;
    let slots = live_ops(tables).flat_map(|op| K::run(tables, op).rows());
    let mut unlisted: HashSet<u32> =
        slots.filter(|&slot| K::slot(tables, slot).target != NONE).collect();
    for target in targets {
        let (mut back, mut slot) = (Back::Head(target), K::first_use(tables, target));
        while slot != NONE {
            ensure!(unlisted.remove(&slot), "{noun} {slot} is listed twice, or is not a use");
            let row = K::slot(tables, slot);
            ensure!(row.target == target, "{noun} {slot} is in the wrong use-list");
            ensure!(row.back.get() == back, "{noun} {slot} has the wrong back link");
            (back, slot) = (Back::Slot(slot), row.next);
        }
    }
    let lost = unlisted.iter().min();
    ensure!(lost.is_none(), "{noun} {lost:?} is in no use-list");
    Ok(())
}

/// Every op and block is reached from one that has no parent.
fn check_acyclic(tables: &Tables) -> CheckResult {
    let nodes = || live_ops(tables).map(Node::Op).chain(live_blocks(tables).map(Node::Block));
    let mut stack: Vec<Node> = nodes().filter(|&node| tables.parent(node).is_none()).collect();
    let mut reached = 0;
    while let Some(node) = stack.pop() {
        reached += usize::from(!matches!(node, Node::Region(_)));
        let mut children = tables.children(node);
        while let Some(child) = children.pop_first(|child| tables.next_sibling(node.child(child))) {
            stack.push(node.child(child));
        }
    }
    ensure!(reached == nodes().count(), "an op or block is inside itself");
    Ok(())
}

#[cfg(test)]
mod tests;
