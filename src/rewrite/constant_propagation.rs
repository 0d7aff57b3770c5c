//! Constant propagation: the dataflow analysis that evaluates ops with their fold hooks.
//!
//! The solver is optimistic, so a hook may be given constants that turn out to be wrong. That is
//! harmless, because a hook only answers, and no answer is carried out here.

use smallvec::SmallVec;

use super::{AnyFold, FoldResult, Folded};
use crate::analysis::dataflow::{ForwardAnalysis, Lattice, Operands};
use crate::context::{Attribute, Context, OpName};
use crate::definition::{InterfaceCaster, Trait};
use crate::ir::{Ir, Op, Value};

/// Finds the values that are the same constant whenever they are computed, for any dialect whose ops
/// have [`Fold`](super::Fold) hooks. Run it with a
/// [`ForwardSolver`](crate::analysis::dataflow::ForwardSolver), as the `sccp` pass does.
///
/// Poison is a constant like any other. Nothing is known of the results of an op that folds in place,
/// has [mixed types](Op::has_mixed_types), or has regions that the graph does not follow.
#[doc(alias = "SparseConstantPropagation")]
#[derive(Debug)]
pub struct ConstantPropagation<'a> {
    folds: InterfaceCaster<'a, AnyFold>,
    constants: SmallVec<[Option<Attribute>; 4]>,
}

/// What [`ConstantPropagation`] knows of a value.
#[doc(alias = "ConstantValue")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstantState {
    /// It is always this constant.
    Constant {
        /// The constant.
        value: Attribute,
        /// An op that has folded to it, whose dialect can
        /// [materialize](super::Rewriter::materialize_constant) it.
        folded_by: OpName,
    },
    /// It may have several values.
    Varying,
}

impl<'a> ConstantPropagation<'a> {
    /// The analysis, for an IR of this context.
    pub fn new(ctx: &'a Context) -> Self {
        Self { folds: InterfaceCaster::new(ctx), constants: SmallVec::new() }
    }
}

impl ForwardAnalysis for ConstantPropagation<'_> {
    type State = ConstantState;

    #[inline]
    fn unknown(&mut self, ir: &Ir, value: Value) -> ConstantState {
        if let Some(op) = value.defining_op(ir)
            && op.has_trait(ir, Trait::Constant)
            && let Some(hook) = self.folds.cast(op, ir)
            && let Some(Folded::One(FoldResult::Constant(value))) = hook.fold(ir, &[])
        {
            return ConstantState::Constant { value, folded_by: op.name(ir) };
        }
        ConstantState::Varying
    }

    #[inline]
    fn transfer(
        &mut self,
        ir: &Ir,
        op: Op,
        operands: &mut Operands<'_, ConstantState>,
        results: &mut [ConstantState],
    ) {
        let view = op.view(ir);
        if view.traits().contains(Trait::Constant) || view.has_regions() || op.has_mixed_types(ir) {
            return;
        }
        let Some(hook) = self.folds.cast_named(op, view.name()) else { return };
        self.constants.clear();
        for state in operands.iter() {
            self.constants.push(state.value());
        }
        let folded = hook.fold(ir, &self.constants);
        let replacements = match &folded {
            Some(Folded::One(replacement)) => std::slice::from_ref(replacement),
            Some(Folded::Many(replacements)) => replacements,
            Some(Folded::InPlace { .. }) | None => return,
        };
        for (state, &replacement) in results.iter_mut().zip(replacements) {
            *state = match replacement {
                FoldResult::Constant(value) => {
                    ConstantState::Constant { value, folded_by: view.name() }
                }
                // The value need not be an operand, as when `(a + b) - b` folds to `a`.
                FoldResult::Value(value) => {
                    operands.state_of(value).copied().unwrap_or(ConstantState::Varying)
                }
            };
        }
    }

    #[inline]
    fn constant(&self, state: &ConstantState) -> Option<Attribute> {
        state.value()
    }
}

impl ConstantState {
    /// The constant, if there is one.
    #[inline]
    pub fn value(self) -> Option<Attribute> {
        match self {
            Self::Constant { value, .. } => Some(value),
            Self::Varying => None,
        }
    }
}

impl Lattice for ConstantState {
    #[inline]
    fn join(&mut self, other: &Self) -> bool {
        let is_changed = *self != Self::Varying && self.value() != other.value();
        if is_changed {
            *self = Self::Varying;
        }
        is_changed
    }
}
