//! Carrying out the plan of a round, except for erasing the slots and their users.

use smallvec::SmallVec;

use super::super::allocations::build_before;
use super::merges::region_target;
use super::{Access, Action, Definition, Flow, Merge, Plan, Slot};
use crate::analysis::{DataLayout, FlowNode};
use crate::context::Type;
use crate::definition::{AnyBranch, AnyRegionBranch, RESULT_SEGMENTS, RegionTarget};
use crate::diagnostic::Diagnostic;
use crate::ir::{Build, Builder, Edit, InsertPoint, Ir, Op, Value};
use crate::pass::{AnyPromotableAllocation, AnySlotUser, MemorySlot};
use crate::rewrite::Rewriter;

/// The buffers for one round at a time.
#[derive(Default)]
pub(super) struct Promoter {
    /// The value of each definition, once it is known.
    values: Vec<Option<Value>>,
    /// The nodes whose last op has to change.
    nodes: Vec<usize>,
    sources: Vec<Source>,
    /// The new operands of one op.
    passed: Vec<Value>,
}

/// An op with regions, or a terminator in them, that has to pass more values.
#[derive(Clone, Copy)]
struct Source {
    /// `None` for the op with regions, which may be created anew.
    terminator: Option<Op>,
    node: usize,
    /// A node with merges that it leads to.
    target: usize,
}

impl Promoter {
    pub(super) fn promote(
        &mut self,
        ir: &mut Ir,
        plan: &mut Plan,
        flow: &mut Flow,
        layout: &DataLayout,
    ) -> Result<(), Diagnostic> {
        self.values.clear();
        self.values.resize(plan.num_definitions as usize, None);
        plan.merges.sort_unstable_by_key(|merge| (merge.node, merge.slot));
        self.find_sources(ir, plan, flow);

        let rw = &mut Rewriter::new(ir);
        for merges in plan.merges.chunk_by(|a, b| a.node == b.node) {
            self.add_inputs(rw, plan, flow, merges);
        }
        // In this order a load is replaced before its result is stored, so no use moves twice.
        Access::sort(&mut plan.accesses, rw);
        for access in &plan.accesses {
            self.replace_access(rw, plan, access, layout)?;
        }
        self.nodes.sort_unstable();
        self.nodes.dedup();
        while let Some(node) = self.nodes.pop() {
            self.extend_branch(rw, plan, flow, node);
        }
        while let Some(source) = self.sources.pop() {
            self.extend_source(rw, plan, flow, source);
        }
        Ok(())
    }

    /// Creates the block arguments or results for the merges of one node.
    fn add_inputs(
        &mut self,
        rw: &mut Rewriter<'_>,
        plan: &Plan,
        flow: &mut Flow,
        merges: &[Merge],
    ) {
        let node = merges[0].node as usize;
        let slots = merges.iter().map(|merge| &plan.slots[merge.slot as usize]);
        let (values, point): (SmallVec<[Value; 8]>, _) = match flow.graph.node(node) {
            FlowNode::Start(block) => {
                if !block.is_entry(rw) {
                    self.nodes.extend(flow.graph.predecessors(node));
                }
                let add = |slot: &Slot| rw.add_argument(block, slot.ty, slot.allocation.loc(rw));
                (slots.map(add).collect(), InsertPoint::Start(block))
            }
            FlowNode::After(old) => {
                let new = add_results(rw, flow, old, slots.map(|slot| slot.ty));
                let first = new.num_results(rw) - merges.len();
                (new.results(rw).skip(first).collect(), InsertPoint::After(new))
            }
            FlowNode::Dispatch(_) => {
                unreachable!("an op with unknown control flow takes no inputs")
            }
        };
        rw.set_insert_point(point);
        for (merge, value) in merges.iter().zip(values) {
            self.define(rw, plan, merge.slot, merge.definition, value);
        }
    }

    fn replace_access(
        &mut self,
        rw: &mut Rewriter<'_>,
        plan: &Plan,
        access: &Access,
        layout: &DataLayout,
    ) -> Result<(), Diagnostic> {
        let &Access { op, action, slot, read, written, .. } = access;
        let content = read.map(|definition| self.value(rw, plan, slot, definition));
        let ty = plan.slots[slot as usize].ty;
        let stored = match (action, content) {
            (Action::Load, Some(content)) => {
                rw.replace_all_uses_with(op.result(rw, 0), content);
                return Ok(());
            }
            (Action::Allocate | Action::Load, _) => return Ok(()),
            (Action::Store(number), _) => Some(op.operand(rw, number as usize)),
            (Action::Custom, _) => {
                let pointer = plan.pointers.get(op).expect("each user has its pointer");
                build_before(rw, op);
                as_user(rw, op).promote(rw, MemorySlot { pointer, ty }, content, layout)
            }
        };
        let Some(written) = written else { return Ok(()) };
        let Some(stored) = stored.filter(|stored| stored.ty(rw) == ty) else {
            return Err(op.op_error(rw, "has a 'promote' hook that gives no content for its slot"));
        };
        rw.set_insert_point(InsertPoint::Before(op));
        self.define(rw, plan, slot, written, stored);
        Ok(())
    }

    /// Records the value of a definition, and has the slot's debug records describe it at the
    /// insertion point.
    fn define(
        &mut self,
        rw: &mut Rewriter<'_>,
        plan: &Plan,
        slot: u32,
        definition: Definition,
        value: Value,
    ) {
        self.values[definition.0 as usize] = Some(value);
        for &record in &plan.debug_records[plan.slots[slot as usize].debug_records.clone()] {
            rw.set_loc(record.loc(rw));
            as_user(rw, record).describe(rw, value);
        }
    }

    /// The value of a definition that dominates the current op. A slot's initial value is built
    /// when it is first needed.
    fn value(&mut self, rw: &mut Rewriter<'_>, plan: &Plan, slot: u32, of: Definition) -> Value {
        *self.values[of.0 as usize].get_or_insert_with(|| {
            let slot = &plan.slots[slot as usize];
            assert!(of == slot.initial, "a definition is used before it is made");
            let allocation = slot.allocation.cast::<AnyPromotableAllocation>(rw);
            build_before(rw, slot.allocation);
            allocation.expect("the plan has checked the op").initial_value(rw, slot.ty)
        })
    }

    /// Adds to `self.passed` what the merges of `target` get from the node at `position`.
    fn pass(&mut self, rw: &mut Rewriter<'_>, plan: &Plan, position: u32, target: usize) {
        for merge in merges_at(plan, target) {
            let definition = plan.definition_at_end(merge.slot, position);
            let value = self.value(rw, plan, merge.slot, definition);
            self.passed.push(value);
        }
    }

    /// Gives the branch at the end of `node` the operands for the new arguments of its successors.
    fn extend_branch(&mut self, rw: &mut Rewriter<'_>, plan: &Plan, flow: &Flow, node: usize) {
        let block = match flow.graph.node(node) {
            FlowNode::Start(block) => Some(block),
            FlowNode::After(op) | FlowNode::Dispatch(op) => op.parent_block(rw),
        };
        let branch = block.and_then(|block| block.last_op(rw)?.cast::<AnyBranch>(rw));
        let branch = branch.expect("the plan has checked the op");
        self.passed.clear();
        // Where the operands for each successor start in `self.passed`, and then where all end.
        let mut starts = SmallVec::<[usize; 4]>::from_slice(&[0]);
        for successor in 0..branch.num_successors(rw) {
            if let Some(nodes) = flow.graph.nodes_of(branch.successor(rw, successor)) {
                self.pass(rw, plan, flow.position(node), nodes.start);
            }
            starts.push(self.passed.len());
        }
        let added = |successor: usize| &self.passed[starts[successor]..starts[successor + 1]];
        if branch.num_successors(rw) > 2 {
            return rw.edit_successor_operands(*branch, |_, successor, values| {
                values.extend_from_slice(added(successor));
            });
        }
        for successor in (0..starts.len() - 1).filter(|&successor| !added(successor).is_empty()) {
            branch.append_successor_operands(rw, successor, added(successor));
        }
    }

    /// Lists the sources that have to pass more values. It has to come before all other edits, since
    /// an op tells its edges only while it is valid.
    fn find_sources(&mut self, ir: &mut Ir, plan: &Plan, flow: &Flow) {
        self.nodes.clear();
        for merges in plan.merges.chunk_by(|a, b| a.node == b.node) {
            if let Some((op, _)) = region_target(ir, flow.graph.node(merges[0].node as usize)) {
                self.nodes.extend(flow.graph.node_of(ir, *op));
            }
        }
        self.nodes.sort_unstable();
        self.nodes.dedup();
        self.sources.clear();
        for before in self.nodes.drain(..) {
            let op = op_at_end(ir, flow, before);
            let builder = &mut Builder::new(ir);
            builder.set_loc(op.loc(builder));
            op.prepare_for_inputs(builder);
            let entry = (*op, op.entry_edges(ir, &|_| None));
            for (source, edges) in std::iter::once(entry).chain(op.exits(ir).flatten()) {
                let mut targets = edges.iter().filter_map(|edge| match edge.target {
                    RegionTarget::Region(region) => {
                        flow.graph.nodes_of(region.entry_block(ir)?).map(|nodes| nodes.start)
                    }
                    RegionTarget::Exit => Some(before + 1),
                });
                // All targets of a source that have merges have them for the same slots.
                if let Some(target) = targets.find(|&at| !merges_at(plan, at).is_empty()) {
                    // A block that the op has added passes on what the slots held before the op.
                    let node = flow.graph.node_of(ir, source).unwrap_or(before);
                    let terminator = (source != *op).then_some(source);
                    self.sources.push(Source { terminator, node, target });
                }
            }
        }
    }

    fn extend_source(&mut self, rw: &mut Rewriter<'_>, plan: &Plan, flow: &Flow, source: Source) {
        let op = match source.terminator {
            Some(terminator) => terminator,
            None => *op_at_end(rw, flow, source.node),
        };
        self.passed.clear();
        self.pass(rw, plan, flow.position(source.node), source.target);
        rw.insert_operands(op, op.num_operands(rw), &self.passed);
    }
}

/// The op with regions that ends `node`.
fn op_at_end(ir: &Ir, flow: &Flow, node: usize) -> AnyRegionBranch {
    region_target(ir, flow.graph.node(node + 1)).expect("the plan has checked the op").0
}

fn merges_at(plan: &Plan, node: usize) -> &[Merge] {
    let later = &plan.merges[plan.merges.partition_point(|merge| (merge.node as usize) < node)..];
    &later[..later.iter().take_while(|merge| merge.node as usize == node).count()]
}

/// Replaces an op by one that also has results of the `added` types.
fn add_results(
    rw: &mut Rewriter<'_>,
    flow: &mut Flow,
    old: Op,
    added: impl Iterator<Item = Type>,
) -> Op {
    let types: SmallVec<[Type; 8]> = old.result_types(rw).chain(added).collect();
    let new = rw.recreate_with_results(old, &types);
    if let Some(last) =
        new.segment_sizes(rw, RESULT_SEGMENTS).and_then(|sizes| sizes.len().checked_sub(1))
    {
        rw.grow_segment(new, RESULT_SEGMENTS, last, types.len() - old.num_results(rw));
    }
    flow.graph.replace_op(rw, old, new);
    let kept: SmallVec<[Value; 4]> = new.results(rw).take(old.num_results(rw)).collect();
    rw.replace_op(old, &kept);
    new
}

fn as_user(ir: &Ir, op: Op) -> AnySlotUser {
    op.cast(ir).expect("the plan has checked the op")
}
