//! The order of a round's sweep: program order, but with definitions before their uses.

use super::worklist::Worklist;
use crate::definition::Trait;
use crate::ir::{Ir, Op, Region, SparseSet, Walk};
use crate::rewrite::pinned::UseCount;

/// The ops and regions in the root at the start of a round, in program order.
pub(super) struct RootContents {
    pub(super) constants: Vec<Op>,
    /// All other ops, the root included.
    pub(super) ops: Vec<Op>,
    /// The regions that have several blocks, and the graph regions.
    pub(super) nonlinear_regions: Vec<Region>,
}

impl RootContents {
    pub(super) fn new() -> Self {
        Self {
            constants: Vec::with_capacity(16),
            ops: Vec::with_capacity(64),
            nonlinear_regions: Vec::new(),
        }
    }

    /// Lists the contents of `root`, and counts their uses in `uses` if that is given.
    #[inline(never)]
    pub(super) fn collect(&mut self, ir: &Ir, root: Op, mut uses: Option<&mut UseCount>) {
        let Self { constants, ops, nonlinear_regions } = self;
        constants.clear();
        ops.clear();
        nonlinear_regions.clear();
        root.for_each_view(
            ir,
            #[inline(always)]
            |view| {
                let op = view.op();
                if let Some(uses) = &mut uses {
                    uses.add(view, root);
                }
                if view.has_regions() {
                    nonlinear_regions
                        .extend(op.regions(ir).filter(|&region| is_nonlinear(ir, region)));
                }
                let is_constant = view.traits().contains(Trait::Constant);
                let list = if is_constant { &mut *constants } else { &mut *ops };
                list.push(op);
            },
        );
    }

    pub(super) fn size(&self) -> usize {
        self.ops.len() + self.constants.len()
    }
}

fn is_nonlinear(ir: &Ir, region: Region) -> bool {
    region.entry_block(ir) != region.last_block(ir) || !region.is_ordered(ir)
}

/// Queues `ops`, which are in program order. Inside the `out_of_order` ops, a use may come before
/// its definition, so their contents are sorted first.
pub(super) fn queue_sweep(
    ir: &Ir,
    worklist: &mut Worklist,
    ops: &[Op],
    out_of_order: &SparseSet<Op>,
) {
    if out_of_order.is_empty() {
        return ops.iter().for_each(|&op| worklist.append(op));
    }
    let mut is_walked = SparseSet::default();
    for &op in ops.iter().filter(|op| op.is_live(ir)) {
        append_once(ir, worklist, op);
        if !out_of_order.contains(&op) || is_walked.contains(&op) {
            continue;
        }
        // Reversing a backward post-order gives a pre-order whose blocks are in reverse post-order.
        let backwards = Vec::from_iter(Walk::ops(op).reverse().by_dominance().iter(ir));
        for nested in backwards.into_iter().rev() {
            append_once(ir, worklist, nested);
            if out_of_order.contains(&nested) {
                is_walked.insert(nested);
                let graphs = nested.regions(ir).filter(|region| !region.is_ordered(ir));
                graphs.for_each(|graph| queue_graph(ir, worklist, graph));
            }
        }
    }
}

/// Whether an op directly in a graph region uses a later op of its block.
pub(super) fn has_forward_use(ir: &Ir, region: Region) -> bool {
    !region.is_ordered(ir)
        && region
            .ops(ir)
            .any(|op| siblings_used_by(ir, op).any(|used| op.is_before_in_block(ir, used)))
}

/// Queues each op directly in a graph after those that it uses, as far as cycles allow.
fn queue_graph(ir: &Ir, worklist: &mut Worklist, graph: Region) {
    let (mut is_seen, mut path) = (SparseSet::default(), Vec::new());
    for start in graph.ops(ir) {
        if is_seen.insert(start) {
            path.push((start, siblings_used_by(ir, start)));
        }
        while let Some((op, used)) = path.last_mut() {
            if let Some(next) = used.find(|&next| is_seen.insert(next)) {
                path.push((next, siblings_used_by(ir, next)));
            } else {
                append_once(ir, worklist, *op);
                path.pop();
            }
        }
    }
}

fn siblings_used_by(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    let definitions = op.operands(ir).filter_map(|operand| operand.defining_op(ir));
    definitions.filter(move |definition| definition.parent_block(ir) == op.parent_block(ir))
}

/// Appends an op unless it is queued already. Constants are skipped: they are pooled separately.
fn append_once(ir: &Ir, worklist: &mut Worklist, op: Op) {
    if !worklist.has(op) && !op.has_trait(ir, Trait::Constant) {
        worklist.append(op);
    }
}
