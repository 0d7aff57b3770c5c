//! Sparse conditional constant propagation.
//!
//! The analysis is [`ConstantPropagation`]. This file replaces the values that it has found constant,
//! in MLIR's order, so that the constants come out in the same order too.

use hashbrown::HashMap;

use crate::analysis::dataflow::{Callers, DataflowGraph, ForwardSolver, ValueStates};
use crate::analysis::{Dominance, EffectCache, PostDominance};
use crate::context::{Attribute, Context, Location, OpName, Type};
use crate::definition::{Callee, Trait};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Build, InsertPoint, Ir, Op, OpView, Value};
use crate::pass::{Analyses, Pass, PreservedAnalyses};
use crate::rewrite::{ConstantPropagation, ConstantState, Rewriter};

/// `sccp`: replaces each value that is always the same constant, and erases the ops without effects
/// whose results are all replaced. It takes linear time.
///
/// It assumes that code cannot run until that is shown, so it finds constants that depend on which
/// way a branch goes, in loops too. On a symbol table it also follows calls. It leaves branches and
/// unreachable code as they are, for `canonicalize` to remove.
///
/// Equal constants become one op, at the start of the nearest region that may be isolated from above.
#[derive(Debug, Default)]
pub struct Sccp {
    graph: DataflowGraph,
    solver: ForwardSolver<ConstantState>,
    replacer: Replacer,
}

#[derive(Debug, Default)]
struct Replacer {
    /// The blocks that remain to be visited, each with the block that its constants go to.
    blocks: Vec<(Block, Block)>,
    constants: HashMap<Key, Value>,
    /// For each op name that has been seen, the first that was seen of its dialect.
    dialects: HashMap<OpName, OpName>,
    /// The context of those names.
    context: Option<Context>,
    effects: EffectCache,
    /// Whether an op outside the root has been found to use a nested value. Ops with regions are then
    /// kept, since trying to erase each of a nest would be quadratic.
    has_outside_users: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    home: Block,
    dialect: OpName,
    value: Attribute,
    ty: Type,
}

/// Clearing a table costs its capacity, so one that has grown past this is dropped instead.
const WORTH_KEEPING: usize = 1024;

impl Sccp {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Pass for Sccp {
    fn name(&self) -> &str {
        "sccp"
    }

    fn title(&self) -> &str {
        "SCCP"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    /// It changes no branch, and erases no block except with the whole op around it.
    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none().with::<Dominance>().with::<PostDominance>()
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.graph.rebuild(ir, root, |callers| stay_in_their_table(callers, ir));
        let states = self.solver.solve(ir, &self.graph, &mut ConstantPropagation::new(ir));
        self.replacer.run(ir, root, &states);
        Ok(())
    }
}

/// Whether the calls are in the symbol table of their callee. A constant that names a symbol would
/// mean something else in another.
fn stay_in_their_table(callers: &Callers, ir: &Ir) -> bool {
    callers.calls.iter().all(|call| match call.call_target(ir) {
        Callee::Symbol(reference) => matches!(reference.as_symbol_ref(ir), Some([_])),
        Callee::Value(_) => false,
    })
}

/// The first op from `view` on that has regions or a constant result.
#[inline]
fn first_to_visit(mut view: OpView<'_>, states: &ValueStates<'_, ConstantState>) -> Option<Op> {
    let is_constant = |result| matches!(states.get(result), Some(ConstantState::Constant { .. }));
    while !view.has_regions() && !view.op().results(view.ir()).any(is_constant) {
        view = view.next()?;
    }
    Some(view.op())
}

impl Replacer {
    fn run(&mut self, ir: &mut Ir, root: Op, states: &ValueStates<'_, ConstantState>) {
        self.reset(ir);
        self.push_blocks(ir, root, None);
        while let Some((block, home)) = self.blocks.pop() {
            let mut next = block.first_op(ir);
            while let Some(op) = next.and_then(|first| first_to_visit(first.view(ir), states)) {
                next = op.next(ir);
                self.visit(ir, op, home, states);
            }
            for number in 0..block.num_arguments(ir) {
                self.replace(ir, block.argument(ir, number), home, states);
            }
        }
    }

    fn reset(&mut self, ctx: &Context) {
        if self.context.as_ref() != Some(ctx) {
            self.context = Some(ctx.clone());
            self.dialects.clear();
        }
        if self.constants.capacity() > WORTH_KEEPING {
            self.constants = HashMap::new();
        }
        self.constants.clear();
        self.blocks.clear();
        self.effects.clear();
        self.has_outside_users = false;
    }

    /// Queues an op's blocks. Their constants go to `home`, or else to the entry of their region.
    fn push_blocks(&mut self, ir: &Ir, op: Op, home: Option<Block>) {
        for region in op.regions(ir) {
            if let Some(home) = home.or(region.entry_block(ir)) {
                self.blocks.extend(region.blocks(ir).rev().map(|block| (block, home)));
            }
        }
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir, op: Op, home: Block, states: &ValueStates<'_, ConstantState>) {
        let view = op.view(ir);
        let has_regions = view.has_regions();
        if view.traits().contains(Trait::Constant) {
            if let Some(value) = states.get(op.result(ir, 0)).and_then(|state| state.value()) {
                self.pool(ir, op, value, home);
            }
            return;
        }
        let mut are_all_replaced = op.num_results(ir) != 0;
        for result in op.results(ir) {
            are_all_replaced &= self.replace(ir, result, home, states);
        }
        let may_erase = are_all_replaced && !(has_regions && self.has_outside_users);
        if may_erase && self.effects.is_removable(op, ir) {
            if ir.try_erase_op(op).is_ok() {
                return;
            }
            self.has_outside_users = true;
        }
        if has_regions {
            let is_isolated = op.might_have_trait(ir, Trait::IsolatedFromAbove);
            self.push_blocks(ir, op, (!is_isolated).then_some(home));
        }
    }

    /// Replaces the uses of a value by a constant, and returns whether it could.
    #[inline]
    fn replace(
        &mut self,
        ir: &mut Ir,
        old: Value,
        home: Block,
        states: &ValueStates<'_, ConstantState>,
    ) -> bool {
        let Some(&ConstantState::Constant { value, folded_by }) = states.get(old) else {
            return false;
        };
        let key = Key { home, dialect: self.dialect(folded_by, ir), value, ty: old.ty(ir) };
        let known = self.constants.get(&key).copied();
        let Some(new) = known.or_else(|| self.materialize(ir, key, old.loc(ir))) else {
            return false;
        };
        ir.replace_all_uses_with(old, new);
        true
    }

    fn materialize(&mut self, ir: &mut Ir, key: Key, location: Location) -> Option<Value> {
        let rw = &mut Rewriter::new(ir);
        rw.set_insert_point(InsertPoint::Start(key.home));
        rw.set_loc(location);
        let op = rw.materialize_constant(key.dialect, key.value, key.ty)?;
        // The op may be of another dialect, as poison is, which may have this constant already.
        let new = self.pool(ir, op, key.value, key.home);
        self.constants.insert(key, new);
        Some(new)
    }

    /// Replaces a constant op by an equal one at the start of `home`, or else moves it there. Returns
    /// the result that stays. An op with attributes is left where it is, so that they are not lost.
    fn pool(&mut self, ir: &mut Ir, op: Op, value: Attribute, home: Block) -> Value {
        let result = op.result(ir, 0);
        if op.attributes(ir) != Attribute::empty_dictionary(ir) {
            return result;
        }
        let key = Key { home, dialect: self.dialect(op.name(ir), ir), value, ty: result.ty(ir) };
        let kept = *self.constants.entry(key).or_insert(result);
        if kept != result {
            ir.replace_all_uses_with(result, kept);
            ir.erase_op(op);
            return kept;
        }
        if home.first_op(ir) != Some(op) {
            ir.move_op(op, InsertPoint::Start(home));
        }
        // It now stands for constants from anywhere in the region.
        ir.set_op_loc(op, Location::unknown(ir));
        result
    }

    /// One op name that stands for the whole dialect of `name`.
    #[inline]
    fn dialect(&mut self, name: OpName, ctx: &Context) -> OpName {
        if let Some(&first) = self.dialects.get(&name) {
            return first;
        }
        let mut firsts = self.dialects.values().copied();
        let first = firsts.find(|first| first.dialect(ctx) == name.dialect(ctx)).unwrap_or(name);
        self.dialects.insert(name, first);
        first
    }
}
