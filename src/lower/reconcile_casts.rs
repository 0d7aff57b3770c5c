//! Removes the `builtin.unrealized_conversion_cast`s that a series of conversions has left.
//!
//! A *chain* is a series of casts of which each takes exactly the results of the one before. A cast
//! whose result types are those of an earlier input of its chain is replaced by that input. Then the
//! casts that only other unused casts use are erased. Any others stay.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::context::{Context, Type};
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::UnrealizedConversionCast as Cast;
use crate::ir::{Ir, Op, SparseMap, SparseSet, Value};
use crate::pass::{Analyses, Pass};
use crate::rewrite::Rewriter;

/// `reconcile-unrealized-casts`: the pass that calls [`reconcile_nested`].
#[doc(alias = "ReconcileUnrealizedCastsPass")]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReconcileCasts;

impl ReconcileCasts {
    /// The pass.
    pub fn new() -> Self {
        Self
    }
}

impl Pass for ReconcileCasts {
    fn name(&self) -> &str {
        "reconcile-unrealized-casts"
    }

    fn title(&self) -> &str {
        "ReconcileUnrealizedCastsPass"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        reconcile_nested(&mut Rewriter::new(ir), op);
        Ok(())
    }
}

/// Removes the casts in `root` that [cancel out or are unused](self). Linear in the ops and the uses
/// of the casts.
#[doc(alias = "reconcileUnrealizedCasts")]
#[track_caller]
pub fn reconcile_nested(rw: &mut Rewriter<'_>, root: Op) {
    let casts: Vec<Op> = root.walk(rw).filter(|&op| op != root && op.is::<Cast>(rw)).collect();
    for (cast, source) in round_trips(rw, &casts) {
        // The inputs of `source` are no results of a cast that is replaced, so each use moves once.
        let inputs: SmallVec<[Value; 2]> = source.operands(rw).collect();
        for (number, input) in inputs.into_iter().enumerate() {
            rw.replace_all_uses_with(cast.result(rw, number), input);
        }
    }
    erase_unused(rw, &casts);
}

/// Pairs each cast that restores the types of an earlier input with the first cast of its chain that
/// takes those types.
///
/// Chains form trees, which are searched from their roots. So a cycle of casts is never entered.
fn round_trips(ir: &Ir, casts: &[Op]) -> Vec<(Op, Op)> {
    type TypeList = SmallVec<[Type; 2]>;
    let members: SparseSet<Op> = casts.iter().copied().collect();
    let (mut next_in_chain, mut stack) =
        (SparseMap::<Op, SmallVec<[Op; 2]>>::default(), Vec::new());
    for &cast in casts {
        let producer = cast.operands(ir).next().and_then(|first| first.defining_op(ir));
        match producer.filter(|own| members.contains(own) && own.results(ir).eq(cast.operands(ir)))
        {
            Some(previous) => next_in_chain.entry(previous).or_default().push(cast),
            None => stack.push(Visit::Enter(cast)),
        }
    }
    // For each list of types, the first cast on the path from the root that takes it.
    let (mut first_taker, mut pairs) = (HashMap::<TypeList, Op>::new(), Vec::new());
    while let Some(visit) = stack.pop() {
        match visit {
            Visit::Enter(cast) => {
                if *first_taker.entry(cast.operand_types(ir).collect()).or_insert(cast) == cast {
                    stack.push(Visit::Leave(cast));
                }
                let source = first_taker.get(&cast.result_types(ir).collect::<TypeList>());
                pairs.extend(source.map(|&source| (cast, source)));
                stack.extend(next_in_chain.remove(&cast).into_iter().flatten().map(Visit::Enter));
            }
            Visit::Leave(cast) => {
                first_taker.remove(&cast.operand_types(ir).collect::<TypeList>());
            }
        }
    }
    pairs
}

enum Visit {
    Enter(Op),
    Leave(Op),
}

/// Erases the casts from which no use leads to another kind of op.
fn erase_unused(rw: &mut Rewriter<'_>, casts: &[Op]) {
    let mut unused: SparseSet<Op> = casts.iter().copied().collect();
    let is_used = |cast: &Op| cast.users(rw).any(|user| !unused.contains(&user));
    let mut used: Vec<Op> = casts.iter().copied().filter(is_used).collect();
    while let Some(cast) = used.pop() {
        if unused.remove(&cast) {
            used.extend(cast.operands(rw).filter_map(|input| input.defining_op(rw)));
        }
    }
    let unused = casts.iter().copied().filter(|cast| unused.contains(cast));
    // They may use each other in a cycle.
    unused.clone().for_each(|cast| rw.set_operands(cast, &[]));
    unused.for_each(|cast| rw.erase_op(cast));
}
