//! The second half of building a graph: the edges between its nodes.

use std::ops::Range;

use super::callers::Calls;
use super::{DataflowGraph, Edge, ExitKind, Span, Step};
use crate::definition::{
    AnyBranch, AnyCallLike, AnyCallable, AnyRegionBranch, KnownConstants, RegionEdges, RegionTarget,
};
use crate::ir::{Ir, Op, Region};

/// An op that ends a node.
#[derive(Clone, Copy)]
struct Source {
    op: Op,
    node: u32,
    operands: Span,
}

impl DataflowGraph {
    pub(super) fn add_edges(&mut self, ir: &Ir, calls: &Calls) {
        for index in 0..self.nodes.len() {
            let last_step = self.steps[self.nodes[index].steps.indices()].last();
            let Some(&Step::Exit { op, operands, node, kind }) = last_step else { continue };
            let (source, start) = (Source { op, node, operands }, self.edges.len());
            match kind {
                ExitKind::Branch => self.add_branch_edges(ir, source),
                ExitKind::EnterRegions | ExitKind::LeaveRegion => {
                    self.add_region_edges(ir, source, kind);
                }
                ExitKind::Call => self.add_call_edges(ir, source, calls.callees[&op]),
                ExitKind::Return => {
                    let target = self.node_after(kind.owner(op, ir));
                    self.add_edge(node, target, operands, 0);
                }
                ExitKind::Unknown => {}
            }
            self.nodes[index].edges = Span::new(start..self.edges.len());
            self.nodes[index].has_unknown_successor |= start == self.edges.len();
        }
        self.mark_unknown_inputs();
    }

    /// The node after a followed call or region branch, or the one that a callable returns to.
    pub(in crate::analysis::dataflow) fn node_after(&self, op: Op) -> u32 {
        self.node_after.get(op).expect("the graph follows this op")
    }

    /// The first node of a region.
    pub(in crate::analysis::dataflow) fn entry_node(&self, ir: &Ir, region: Region) -> Option<u32> {
        Some(self.nodes_of(region.entry_block(ir)?)?.0)
    }

    /// The node that an edge of the region branch `owner` leads to.
    pub(in crate::analysis::dataflow) fn target_node(
        &self,
        ir: &Ir,
        owner: Op,
        target: RegionTarget,
    ) -> Option<u32> {
        match target {
            RegionTarget::Region(region) => self.entry_node(ir, region),
            RegionTarget::Exit => Some(self.node_after(owner)),
        }
    }

    fn add_branch_edges(&mut self, ir: &Ir, source: Source) {
        let ranges = source.op.cast::<AnyBranch>(ir).map(|branch| branch.successor_operands(ir));
        self.nodes[source.node as usize].has_unknown_successor |= ranges.is_none();
        for (number, block) in source.op.successors(ir).enumerate() {
            let Some((target, _)) = self.nodes_of(block) else { continue };
            let passed = ranges.as_ref().and_then(|ranges| ranges.get(number).cloned());
            self.add_edge(source.node, target, source.part(passed.unwrap_or_default()), 0);
        }
    }

    fn add_region_edges(&mut self, ir: &Ir, source: Source, kind: ExitKind) {
        let owner = kind.owner(source.op, ir);
        for edge in kind.region_edges(source.op, ir, &|_| None) {
            if let Some(target) = self.target_node(ir, owner, edge.target) {
                self.add_edge(source.node, target, source.part(edge.operands), edge.inputs.start);
            }
        }
    }

    fn add_call_edges(&mut self, ir: &Ir, source: Source, callee: AnyCallable) {
        let call = source.op.cast::<AnyCallLike>(ir).expect("it was found as a call");
        let entry = self.entry_node(ir, callee.region(ir, 0)).expect("the callee has a block");
        self.add_edge(source.node, entry, source.part(call.call_operands(ir)), 0);

        let (returns, start) = (self.node_after(*callee), self.operands.len());
        let returned = self.node(returns).steps;
        self.operands.extend(returned.start..returned.end);
        let operands = Span::new(start..self.operands.len());
        self.add_edge(returns, self.node_after(source.op), operands, 0);
    }

    /// Adds an edge that passes `operands` to the inputs of `to` from number `first` on.
    fn add_edge(&mut self, from: u32, to: u32, mut operands: Span, mut first: usize) {
        let target = &mut self.nodes[to as usize];
        if first + operands.len() > target.num_inputs as usize {
            // The IR is invalid.
            (operands, first) = (Span::default(), 0);
        }
        let (inputs, passed) = (Span::new(first..first + operands.len()), target.passed_inputs);
        target.passed_inputs =
            Span { start: passed.start.max(inputs.start), end: passed.end.min(inputs.end) };
        let first_input = target.steps.start + inputs.start;
        self.edges.push(Edge { from, to, operands, first_input, is_dead: false });
    }

    fn mark_unknown_inputs(&mut self) {
        for node in &self.nodes {
            let inputs = &mut self.steps[node.steps.indices()][..node.num_inputs as usize];
            for (number, step) in inputs.iter_mut().enumerate() {
                let is_passed = node.passed_inputs.indices().contains(&number);
                if let Step::Input(Some(value)) = *step
                    && (node.has_unknown_predecessor || !is_passed)
                {
                    *step = Step::Unknown(value);
                }
            }
        }
    }
}

impl ExitKind {
    /// The op whose control flow `op` is a part of: itself, or for a terminator the op around it.
    pub(in crate::analysis::dataflow) fn owner(self, op: Op, ir: &Ir) -> Op {
        match self {
            Self::EnterRegions | Self::Call => op,
            Self::Branch | Self::LeaveRegion | Self::Return | Self::Unknown => {
                op.parent_op(ir).expect("it is nested in the root")
            }
        }
    }

    /// The edges from a followed region branch, or from a terminator in one.
    pub(in crate::analysis::dataflow) fn region_edges(
        self,
        op: Op,
        ir: &Ir,
        known: KnownConstants<'_>,
    ) -> RegionEdges {
        let branch = self.owner(op, ir).cast::<AnyRegionBranch>(ir).expect("it is followed");
        if self == Self::EnterRegions {
            return branch.entry_edges(ir, known);
        }
        branch.exit_edges(ir, op, known).expect("the op knew this terminator before")
    }
}

impl Source {
    /// The operands with these numbers, or none if the op lacks any of them.
    fn part(self, numbers: Range<usize>) -> Span {
        if numbers.is_empty() || numbers.end > self.operands.len() {
            return Span::default();
        }
        let first = self.operands.start as usize;
        Span::new(first + numbers.start..first + numbers.end)
    }
}
