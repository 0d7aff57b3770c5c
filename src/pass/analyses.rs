//! The cache of facts that passes share. It never answers with one from before an edit.

use std::any::{Any, TypeId};
use std::fmt;

use hashbrown::HashMap;

use crate::analysis::{Dominance, PostDominance, SymbolTable};
use crate::ir::{Ir, Op, Revision};

/// A fact about an op that [`Analyses`] can cache.
pub trait Analysis: Any + Sized {
    /// Works it out. It may ask `analyses` for others, but not for itself on the same op.
    fn compute(ir: &Ir, op: Op, analyses: &mut Analyses) -> Self;
}

/// Analyses by type and op. Any edit or rollback drops them all, so a pass declares nothing.
#[doc(alias = "AnalysisManager")]
#[derive(Default)]
pub struct Analyses {
    revision: Option<Revision>,
    cached: HashMap<(TypeId, Op), Box<dyn Any>>,
}

impl Analyses {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The analysis `A` of `op`, computed now unless it has been since the last edit.
    ///
    /// It is mutable for the sake of those that work on demand, and does not borrow `ir`: a pass
    /// can hold it across edits that it knows to be harmless.
    #[doc(alias = "getAnalysis")]
    pub fn get<A: Analysis>(&mut self, ir: &Ir, op: Op) -> &mut A {
        let analysis = self.remove(ir, op).unwrap_or_else(|| Box::new(A::compute(ir, op, self)));
        let entry = self.cached.entry((TypeId::of::<A>(), op)).insert(analysis);
        entry.into_mut().downcast_mut().expect("the key has the type")
    }

    /// As [`get`](Self::get), but moves the analysis out, so that several can be held at once.
    pub fn take<A: Analysis>(&mut self, ir: &Ir, op: Op) -> A {
        self.remove(ir, op).map_or_else(|| A::compute(ir, op, self), |analysis| *analysis)
    }

    fn remove<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Option<Box<A>> {
        if self.revision.replace(ir.revision()) != Some(ir.revision()) {
            self.cached.clear();
            // Clearing costs the capacity, which must not outlast the entries that paid for it.
            self.cached.shrink_to(8);
        }
        self.cached.remove(&(TypeId::of::<A>(), op))?.downcast().ok()
    }
}

impl fmt::Debug for Analyses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyses").field("cached", &self.cached.len()).finish_non_exhaustive()
    }
}

impl Analysis for Dominance {
    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

impl Analysis for PostDominance {
    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

/// Panics as [`SymbolTable::new`] does.
impl Analysis for SymbolTable {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }
}
