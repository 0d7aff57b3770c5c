//! Keeping the analyses that a pass promises to preserve.
//!
//! The promise is about the pass as a whole, and need not hold halfway through. So an analysis that
//! the pass's edits invalidate leaves the cache as usual, but is saved instead of dropped, and is
//! put back when the pass has finished. Only analyses of the IR as the pass found it are saved.

use std::any::TypeId;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Analyses, Analysis, Entry, Key, Scope};
use crate::ir::{Ir, Op};

/// The types of analysis that a pass leaves valid. See
/// [`Pass::preserves`](crate::pass::Pass::preserves).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PreservedAnalyses(SmallVec<[TypeId; 4]>);

impl PreservedAnalyses {
    /// The empty set.
    pub fn none() -> Self {
        Self::default()
    }

    /// Adds the analysis `A`.
    pub fn with<A: Analysis>(mut self) -> Self {
        self.0.push(TypeId::of::<A>());
        self
    }

    /// Whether the set has the analysis `A`.
    #[doc(alias = "isPreserved")]
    pub fn contains<A: Analysis>(&self) -> bool {
        self.0.contains(&TypeId::of::<A>())
    }
}

/// The state of the cache during a pass that preserves some analyses.
pub(super) struct Preservation {
    types: PreservedAnalyses,
    /// The pass's op and those around it, as of the start of the pass.
    ancestors: SmallVec<[Op; 4]>,
    /// The cache's generation at the start of the pass.
    generation: u64,
    pub(super) saved: HashMap<Key, Entry>,
}

impl Preservation {
    /// Whether the pass's promise applies to an entry.
    ///
    /// Analyses of unrelated ops are left out. Otherwise a pass on each of n functions could save
    /// and restore n entries each time.
    pub(super) fn covers(&self, ir: &Ir, (ty, op): Key, entry: &Entry) -> bool {
        let pass_op = self.ancestors[0];
        entry.generation <= self.generation
            && self.types.0.contains(&ty)
            && op.is_live(ir)
            && (self.ancestors.contains(&op) || op.ancestors(ir).any(|outer| outer == pass_op))
    }
}

impl Analyses {
    /// To be called before a pass runs on `op`.
    pub(in crate::pass::manager) fn begin_pass(
        &mut self,
        ir: &Ir,
        op: Op,
        types: PreservedAnalyses,
    ) {
        if types.0.is_empty() {
            return;
        }
        // The promise does not cover the edits of earlier passes.
        self.invalidate(ir);
        let (ancestors, generation) = (op.ancestors(ir).collect(), self.generation);
        self.preservation =
            Some(Preservation { types, ancestors, generation, saved: HashMap::new() });
    }

    /// To be called after the pass has succeeded.
    pub(in crate::pass::manager) fn end_pass(&mut self, ir: &Ir) {
        if self.preservation.is_none() {
            return;
        }
        self.invalidate(ir);
        let Some(preservation) = self.preservation.take() else { return };
        for (key @ (_, op), entry) in preservation.saved {
            // If the op has moved to another scope, later edits to it would go unnoticed.
            let is_tracked =
                |scope| entry.scopes.contains(&scope) || entry.scopes.contains(&Scope::Everything);
            if op.is_live(ir) && is_tracked(Scope::around(ir, op)) {
                self.track(ir, key, &entry);
                self.cached.insert(key, entry);
            }
        }
    }
}
