//! States, and the tables that hold them.

use super::DataflowGraph;
use super::lists::reset;
use crate::ir::Value;

/// What an analysis knows about a value or a point.
///
/// It needs no bottom element: the solvers keep an `Option`, which is `None` until a state arrives.
/// They end only if each state can change finitely often, so a lattice such as ranges has to widen
/// in `join`.
#[doc(alias = "AnalysisState")]
pub trait Lattice: Clone {
    /// Weakens this state so that it also covers `other`, and returns whether it has changed.
    #[doc(alias = "meet")]
    fn join(&mut self, other: &Self) -> bool;
}

/// For an analysis that asks only whether a state arrives at all.
impl Lattice for () {
    fn join(&mut self, (): &Self) -> bool {
        false
    }
}

/// The state of each value, as a sparse solver has found it. It does not borrow the IR, so a pass can
/// read it while it edits.
#[derive(Debug)]
pub struct ValueStates<'a, S> {
    pub(super) graph: &'a DataflowGraph,
    pub(super) states: &'a States<S>,
}

impl<'a, S> ValueStates<'a, S> {
    /// The state of a value. `None` if none has arrived: in a forward analysis the value is never
    /// computed, and in a backward one nothing needs it. Also `None` if the graph lacks the value.
    #[doc(alias = "lookupState")]
    #[inline]
    pub fn get(&self, value: Value) -> Option<&'a S> {
        self.states.get(self.graph.step_of(value)?)
    }
}

/// A state for each step or node of a graph.
#[derive(Debug)]
pub(super) struct States<S>(Vec<Option<S>>);

impl<S> States<S> {
    #[inline]
    pub(super) fn get(&self, index: u32) -> Option<&S> {
        self.0[index as usize].as_ref()
    }

    #[inline]
    pub(super) fn run(&self, first: u32, len: u32) -> &[Option<S>] {
        &self.0[first as usize..][..len as usize]
    }

    #[inline]
    pub(super) fn entry(&mut self, index: u32) -> &mut Option<S> {
        &mut self.0[index as usize]
    }
}

impl<S: Lattice> States<S> {
    pub(super) fn reset(&mut self, len: usize) {
        reset(&mut self.0, len, None);
    }

    /// Joins `new` into a state, and returns whether that has changed.
    #[inline]
    pub(super) fn join(&mut self, index: u32, new: &S) -> bool {
        join_into(self.entry(index), new)
    }

    /// Joins one state into another, and returns whether that has changed.
    #[inline]
    pub(super) fn pass(&mut self, from: u32, to: u32) -> bool {
        match self.0.get_disjoint_mut([from as usize, to as usize]) {
            Ok([Some(source), target]) => join_into(target, source),
            _ => false,
        }
    }
}

impl<S> Default for States<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[inline]
fn join_into<S: Lattice>(target: &mut Option<S>, new: &S) -> bool {
    match target {
        Some(old) => old.join(new),
        None => {
            *target = Some(new.clone());
            true
        }
    }
}
