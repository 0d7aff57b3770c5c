//! The first half of building a graph: cutting blocks into nodes, and numbering the steps.

use std::collections::VecDeque;

use super::callers::Calls;
use super::{DataflowGraph, ExitKind, Node, Span, Step};
use crate::definition::{AnyRegionBranch, Trait};
use crate::ir::{Block, Ir, Op, OpView, Region, ScratchSet, Value};

/// What a graph keeps from one build to the next only for its memory.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    /// A stack of what remains to be added of the current region.
    tasks: Vec<Task>,
    /// The ops whose regions are not part of the flow around them, and so are added later.
    postponed: VecDeque<Op>,
    /// The operands whose definitions have no step yet, by their index in `DataflowGraph::operands`.
    unresolved: Vec<(usize, Option<Value>)>,
    /// The blocks that the search for a reverse post-order has found.
    found: ScratchSet<Block>,
    /// That search's path, with the number of successors that each block has left.
    path: Vec<(Block, usize)>,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    Block(Block, Parent),
    /// The rest of the block after a followed call or region branch.
    After(Op, Parent),
}

/// The kind of op that a block is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Parent {
    RegionBranch,
    Callable { has_unknown_callers: bool },
    Unfollowed,
}

impl DataflowGraph {
    pub(super) fn add_nodes(&mut self, ir: &Ir, root: Op, calls: &Calls) {
        self.clear();
        self.buffers.postponed.push_back(root);
        while let Some(op) = self.buffers.postponed.pop_front() {
            let parent = match calls.callables.get(&op) {
                Some(&are_complete) => Parent::Callable { has_unknown_callers: !are_complete },
                None => Parent::Unfollowed,
            };
            self.push_blocks(ir, op, parent);
            while let Some(task) = self.buffers.tasks.pop() {
                self.add_node(ir, task, calls);
            }
            if parent != Parent::Unfollowed {
                self.add_return_node(ir, op);
            }
        }
        self.resolve_operands();
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.steps.clear();
        self.operands.clear();
        self.unordered.clear();
        self.values.clear();
        self.blocks.clear();
        self.node_after.clear();
        self.buffers.tasks.clear();
        self.buffers.postponed.clear();
        self.buffers.unresolved.clear();
        self.buffers.found.clear();
    }

    /// Pushes an op's blocks, so that they are popped region by region in reverse post-order.
    fn push_blocks(&mut self, ir: &Ir, op: Op, parent: Parent) {
        for region in op.regions(ir).rev() {
            match region.single_block(ir) {
                Some(block) => self.buffers.tasks.push(Task::Block(block, parent)),
                None => self.buffers.push_in_post_order(ir, region, parent),
            }
        }
    }

    fn add_node(&mut self, ir: &Ir, task: Task, calls: &Calls) {
        let node = self.nodes.len() as u32;
        let (first_op, parent) = match task {
            Task::Block(block, parent) => {
                self.blocks.insert(block, (node, node));
                self.start_node(block, block.arguments(ir).map(Some));
                self.nodes[node as usize].has_unknown_predecessor =
                    parent.has_unknown_flow() && block.is_entry(ir);
                (block.first_op(ir), parent)
            }
            Task::After(op, parent) => {
                let block = op.parent_block(ir).expect("it was found in a block");
                let (first, _) = self.blocks.get(block).expect("the block has been started");
                self.blocks.insert(block, (first, node));
                self.node_after.insert(op, node);
                self.start_node(block, op.results(ir).map(Some));
                (op.next(ir), parent)
            }
        };
        let exit = self.add_ops(first_op.map(|op| op.view(ir)), node, parent, calls);
        let node = &mut self.nodes[node as usize];
        node.steps = Span::new(node.steps.start as usize..self.steps.len());
        node.has_unknown_successor = match exit {
            None | Some(ExitKind::Unknown) => true,
            Some(ExitKind::Return) => parent.has_unknown_flow(),
            Some(_) => false,
        };
    }

    /// Adds the node that a callable's returns lead to.
    fn add_return_node(&mut self, ir: &Ir, callable: Op) {
        let body = callable.region(ir, 0);
        let mut last_ops = body.blocks(ir).filter_map(|block| block.last_op(ir));
        let first_return = last_ops.find(|last| last.has_trait(ir, Trait::ReturnLike));
        let num_inputs = first_return.map_or(0, |op| op.num_operands(ir));
        self.node_after.insert(callable, self.nodes.len() as u32);
        let entry = body.entry_block(ir).expect("a followed callable has a block");
        self.start_node(entry, (0..num_inputs).map(|_| None));
    }

    fn start_node(&mut self, block: Block, inputs: impl ExactSizeIterator<Item = Option<Value>>) {
        let (start, num_inputs) = (self.steps.len(), inputs.len());
        inputs.for_each(|value| self.add_step(Step::Input(value), value));
        self.nodes.push(Node {
            block,
            steps: Span::new(start..self.steps.len()),
            num_inputs: num_inputs as u32,
            passed_inputs: Span::new(0..num_inputs),
            edges: Span::default(),
            has_unknown_predecessor: false,
            has_unknown_successor: false,
            is_dead: false,
        });
    }

    /// Adds ops from `next` on, until the block ends or one passes control on. Returns how it does.
    fn add_ops(
        &mut self,
        mut next: Option<OpView<'_>>,
        node: u32,
        parent: Parent,
        calls: &Calls,
    ) -> Option<ExitKind> {
        while let Some(view) = next {
            next = view.next();
            let (ir, op, operands) = (view.ir(), view.op(), self.add_operands(view));
            let exit = exit_kind(view, next.is_none(), parent, calls);
            let has_regions = view.has_regions();
            if has_regions && exit != Some(ExitKind::EnterRegions) {
                self.buffers.postponed.push_back(op);
            }
            let Some(kind) = exit else {
                let (first, mut results) = (self.steps.len() as u32, op.results(ir));
                let num_results = results.len() as u32;
                self.add_step(Step::Op { op, operands, num_results, has_regions }, results.next());
                results.for_each(|result| self.add_step(Step::Result(first), Some(result)));
                continue;
            };
            if matches!(kind, ExitKind::Call | ExitKind::EnterRegions) {
                self.buffers.tasks.push(Task::After(op, parent));
                self.push_blocks(ir, op, Parent::RegionBranch);
            } else {
                op.results(ir).for_each(|value| self.add_step(Step::Unknown(value), Some(value)));
            }
            self.steps.push(Step::Exit { op, operands, node, kind });
            return exit;
        }
        None
    }

    #[inline]
    fn add_step(&mut self, step: Step, defines: Option<Value>) {
        if let Some(value) = defines {
            self.values.insert(value, self.steps.len() as u32);
        }
        self.steps.push(step);
    }

    #[inline]
    fn add_operands(&mut self, view: OpView<'_>) -> Span {
        let start = self.operands.len();
        for operand in view.operands() {
            let step = operand.and_then(|value| self.values.get(value));
            if step.is_none() {
                self.buffers.unresolved.push((self.operands.len(), operand));
            }
            self.operands.push(step.unwrap_or_default());
        }
        Span::new(start..self.operands.len())
    }

    /// Finds the steps of the operands that came before their definitions. A value from outside the
    /// root, or an operand that was dropped, gets a step that is in no node.
    fn resolve_operands(&mut self) {
        while let Some((index, operand)) = self.buffers.unresolved.pop() {
            let step = operand.and_then(|value| self.values.get(value)).unwrap_or_else(|| {
                self.add_step(Step::Input(operand), operand);
                self.steps.len() as u32 - 1
            });
            self.operands[index] = step;
            self.unordered.extend(operand.map(|value| (value, step)));
        }
    }
}

impl Buffers {
    /// Pushes a region's unreachable blocks, and then the others in post-order.
    fn push_in_post_order(&mut self, ir: &Ir, region: Region, parent: Parent) {
        let start = self.tasks.len();
        self.path.clear();
        if let Some(entry) = region.entry_block(ir) {
            self.enter(ir, entry);
        }
        while let Some((block, remaining)) = self.path.last_mut() {
            // Taking the last successor first puts a loop's body before its exit, as a rule.
            let Some(number) = remaining.checked_sub(1) else {
                self.tasks.push(Task::Block(*block, parent));
                self.path.pop();
                continue;
            };
            *remaining = number;
            let successor = block.last_op(ir).expect("it has successors").successor(ir, number);
            if successor.parent_region(ir) == Some(region) {
                self.enter(ir, successor);
            }
        }
        let num_reachable = self.tasks.len() - start;
        let unreachable = region.blocks(ir).rev().filter(|&block| !self.found.contains(block));
        self.tasks.extend(unreachable.map(|block| Task::Block(block, parent)));
        self.tasks[start..].rotate_left(num_reachable);
    }

    fn enter(&mut self, ir: &Ir, block: Block) {
        if self.found.insert(block) {
            self.path.push((block, block.last_op(ir).map_or(0, |last| last.num_successors(ir))));
        }
    }
}

impl Parent {
    /// Whether control may enter and leave the op's regions in ways that the graph does not show.
    fn has_unknown_flow(self) -> bool {
        matches!(self, Self::Unfollowed | Self::Callable { has_unknown_callers: true })
    }
}

/// How an op passes control on, or `None` if it is an ordinary op.
#[inline]
fn exit_kind(view: OpView<'_>, is_last: bool, parent: Parent, calls: &Calls) -> Option<ExitKind> {
    if is_last {
        let traits = view.traits();
        if view.num_successors() != 0 {
            return Some(ExitKind::Branch);
        } else if parent == Parent::RegionBranch {
            return Some(ExitKind::LeaveRegion);
        } else if parent != Parent::Unfollowed && traits.contains(Trait::ReturnLike) {
            return Some(ExitKind::Return);
        } else if traits.contains(Trait::Terminator) {
            return Some(ExitKind::Unknown);
        }
    }
    if view.has_regions() {
        return knows_its_terminators(view.op(), view.ir()).then_some(ExitKind::EnterRegions);
    }
    calls.callees.contains_key(&view.op()).then_some(ExitKind::Call)
}

/// Whether `op` is a region branch that gives edges for each way out of its regions.
fn knows_its_terminators(op: Op, ir: &Ir) -> bool {
    op.cast::<AnyRegionBranch>(ir).is_some_and(|branch| branch.exits(ir).all(|exit| exit.is_some()))
}
