//! The cache of analyses, which reads the IR's edit log to find out which of them are stale.

mod edits;
mod preserved;
mod standard;
mod worker;

use std::any::{Any, TypeId};
use std::fmt;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use self::edits::Edits;
use self::preserved::Preservation;
pub use self::preserved::PreservedAnalyses;
use self::worker::WorkerState;
use crate::definition::Trait;
use crate::ir::{Ir, Op, Revision, Watch};
use crate::threads::Threads;

/// A result computed from an op, which [`Analyses`] can cache.
pub trait Analysis: Any + Sized {
    /// Whether the analysis reads only the nearest isolated op that contains or is its op, and
    /// other analyses that it gets from [`Analyses`]. It then stays cached across edits elsewhere.
    /// If it reads anything else, such as a callee's body or a detached op, set this to false.
    const IS_LOCAL: bool = true;

    /// Computes the analysis. It may ask `analyses` for others, but not for itself on the same op.
    fn compute(ir: &Ir, op: Op, analyses: &mut Analyses) -> Self;

    /// Updates the analysis after edits in `op`, which is isolated, or returns false to have it
    /// dropped. `children` has every op directly in `op` that is new there or whose own operands,
    /// results or data may have changed. Other children may have been removed, or edited inside.
    fn update(&mut self, _ir: &Ir, _op: Op, _children: &[Op]) -> bool {
        false
    }
}

/// A cache of analyses, keyed by their type and op. It finds out by itself what has been edited, so
/// a pass that declares nothing is never given a stale result.
///
/// An edit drops the analyses that may have read the edited op: see [`Analysis::IS_LOCAL`]. So a
/// pass on one function keeps those of the other functions, and the module's
/// [`SymbolTable`](crate::analysis::SymbolTable). After a number of edits in proportion to the size
/// of the whole IR, all are dropped. To keep more, a pass can say what it
/// [preserves](super::Pass::preserves).
#[doc(alias = "AnalysisManager")]
#[derive(Default)]
pub struct Analyses {
    cached: HashMap<Key, Entry>,
    /// For each scope, the analyses that have read it.
    dependents: HashMap<Scope, HashSet<Key>>,
    /// The revision of the IR for which `cached` is up to date.
    revision: Option<Revision>,
    /// The position in the edit log. It is set only while some entry could survive an edit.
    watch: Option<Watch>,
    /// The scopes that the analysis being computed has read so far.
    dependencies: Option<Scopes>,
    /// Counts the changes of `revision`.
    generation: u64,
    /// Set while a pass runs that preserves some analyses.
    preservation: Option<Preservation>,
    threads: Threads,
    /// Set if the IR is a worker's copy.
    worker: Option<Box<WorkerState>>,
}

type Key = (TypeId, Op);

/// The part of the IR that an analysis depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    /// This isolated op, with all that is in it.
    Op(Op),
    Everything,
}

type Scopes = SmallVec<[Scope; 2]>;

struct Entry {
    analysis: Box<dyn Any>,
    scopes: Scopes,
    /// The cache's generation when the analysis was last computed or updated.
    generation: u64,
    update: fn(&mut dyn Any, &Ir, Op, &[Op]) -> bool,
}

impl Analyses {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The analysis `A` of `op`, computed now unless the cache has one that is up to date.
    ///
    /// The result is mutable, for analyses that work on demand. It does not borrow `ir`, so a pass
    /// can hold it across edits that it knows to be harmless.
    #[doc(alias = "getAnalysis")]
    pub fn get<A: Analysis>(&mut self, ir: &Ir, op: Op) -> &mut A {
        let key = self.key::<A>(ir, op);
        let entry = self.cached.remove(&key).unwrap_or_else(|| {
            let entry = self.compute::<A>(ir, op);
            self.track(ir, key, &entry);
            entry
        });
        self.add_dependencies(&entry.scopes);
        let entry = self.cached.entry(key).insert(entry).into_mut();
        entry.analysis.downcast_mut().expect("the key has the type")
    }

    /// As [`get`](Self::get), but moves the analysis out, so that several can be held at once.
    pub fn take<A: Analysis>(&mut self, ir: &Ir, op: Op) -> A {
        let key = self.key::<A>(ir, op);
        let entry = self.cached.remove(&key).unwrap_or_else(|| self.compute::<A>(ir, op));
        self.add_dependencies(&entry.scopes);
        *entry.analysis.downcast().expect("the key has the type")
    }

    /// Drops what is stale, and returns the key of an analysis.
    #[track_caller]
    fn key<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Key {
        assert!(op.is_live(ir), "stale handle: {op:?} was erased, or belongs to another Ir");
        self.invalidate(ir);
        let key = (TypeId::of::<A>(), op);
        if let Some(worker) = &mut self.worker {
            worker.note_request(key);
        }
        key
    }

    fn compute<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Entry {
        if let Some(preservation) = &mut self.preservation {
            // The pass will see, and perhaps update, only the new result.
            preservation.saved.remove(&(TypeId::of::<A>(), op));
        }
        let own = if A::IS_LOCAL { Scope::around(ir, op) } else { Scope::Everything };
        let outer = self.dependencies.replace([own].into_iter().collect());
        let analysis = Box::new(A::compute(ir, op, self));
        let mut scopes = std::mem::replace(&mut self.dependencies, outer).unwrap_or_default();
        let mut seen = HashSet::new();
        scopes.retain(|scope| seen.insert(*scope));

        let update = |analysis: &mut dyn Any, ir: &Ir, op, children: &[Op]| {
            analysis.downcast_mut().is_some_and(|analysis| A::update(analysis, ir, op, children))
        };
        Entry { analysis, scopes, generation: self.generation, update }
    }

    /// Arranges for edits in the scopes of a new entry to invalidate it.
    fn track(&mut self, ir: &Ir, key: Key, entry: &Entry) {
        for &scope in &entry.scopes {
            self.dependents.entry(scope).or_default().insert(key);
        }
        if self.watch.is_none() && !entry.scopes.contains(&Scope::Everything) {
            self.watch = Some(ir.watch());
        }
    }

    fn add_dependencies(&mut self, scopes: &[Scope]) {
        if let Some(dependencies) = &mut self.dependencies {
            dependencies.extend_from_slice(scopes);
        }
    }

    /// Updates or evicts the analyses that the edits since the last call may have made stale.
    fn invalidate(&mut self, ir: &Ir) {
        if self.revision.replace(ir.revision()) == Some(ir.revision()) {
            return;
        }
        self.generation += 1;
        let watch = self.watch.take();
        if self.cached.is_empty() && self.dependents.is_empty() {
            return;
        }
        let mut edits = Edits::default();
        if !watch.is_some_and(|watch| ir.changes_since(watch, |change| edits.add(ir, change))) {
            // The tables are replaced, since clearing one costs its capacity.
            self.dependents = HashMap::new();
            for (key, entry) in std::mem::take(&mut self.cached) {
                self.save_if_preserved(ir, key, entry);
            }
            return;
        }
        for key in self.dependents.remove(&Scope::Everything).unwrap_or_default() {
            self.evict(ir, key);
        }
        for &op in &edits.enclosing {
            let Some(mut keys) = self.dependents.remove(&Scope::Op(op)) else { continue };
            keys.retain(|&key| self.update_or_evict(ir, key, op, &edits));
            if !keys.is_empty() {
                self.dependents.insert(Scope::Op(op), keys);
            }
        }
        self.watch = (!self.cached.is_empty()).then(|| ir.watch());
    }

    /// Handles an analysis that has read the `edited` op. Returns whether it stays in the cache.
    fn update_or_evict(&mut self, ir: &Ir, key: Key, edited: Op, edits: &Edits) -> bool {
        let Some(entry) = self.cached.get_mut(&key) else { return false };
        let is_preserved =
            self.preservation.as_ref().is_some_and(|pass| pass.covers(ir, key, entry));
        let can_update = !is_preserved
            && key.1 == edited
            && entry.scopes.len() == 1
            && !edits.restructured.contains(&edited);
        let children = edits.children.get(&edited).map_or(&[][..], Vec::as_slice);
        let stays = can_update && (entry.update)(&mut *entry.analysis, ir, edited, children);
        if stays {
            entry.generation = self.generation;
        } else {
            self.evict(ir, key);
        }
        stays
    }

    fn evict(&mut self, ir: &Ir, key: Key) {
        if let Some(entry) = self.cached.remove(&key) {
            self.save_if_preserved(ir, key, entry);
        }
    }

    fn save_if_preserved(&mut self, ir: &Ir, key: Key, entry: Entry) {
        if let Some(pass) = &mut self.preservation
            && pass.covers(ir, key, &entry)
        {
            pass.saved.insert(key, entry);
        }
    }
}

impl Scope {
    /// The scope of a [local](Analysis::IS_LOCAL) analysis of `op`.
    fn around(ir: &Ir, op: Op) -> Self {
        let isolated = op.ancestors(ir).find(|op| op.has_trait(ir, Trait::IsolatedFromAbove));
        isolated.map_or(Self::Everything, Self::Op)
    }
}

impl fmt::Debug for Analyses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyses").field("cached", &self.cached.len()).finish_non_exhaustive()
    }
}
