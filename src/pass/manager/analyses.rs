//! The cache of facts that passes share. It never answers with one that an edit has outdated.

use std::any::{Any, TypeId};
use std::fmt;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::analysis::{Dominance, PostDominance, SymbolTable};
use crate::definition::Trait;
use crate::ir::{Change, Ir, Op, Revision, SparseMap, SparseSet, Watch};

/// A fact about an op that [`Analyses`] can cache.
pub trait Analysis: Any + Sized {
    /// Whether it reads only the nearest isolated op around its op, or that op itself if it is
    /// isolated, and what `analyses` gives it. It then outlasts edits elsewhere. One that reads
    /// anything else, such as a callee's body or a detached op, sets this to false.
    const IS_LOCAL: bool = true;

    /// Works it out. It may ask `analyses` for others, but not for itself on the same op.
    fn compute(ir: &Ir, op: Op, analyses: &mut Analyses) -> Self;

    /// Brings it up to date after edits in `op`, which is isolated, or answers false to have it
    /// dropped. `children` has every op directly in `op` that is new there or whose own operands,
    /// results or data may have changed. Any others may have been removed, or edited inside.
    fn update(&mut self, _ir: &Ir, _op: Op, _children: &[Op]) -> bool {
        false
    }
}

/// Analyses by type and op. A pass declares nothing: the cache finds out what has been edited.
///
/// An edit drops the analyses that may have read the edited op: see [`Analysis::IS_LOCAL`]. So a
/// pass on one function keeps those of the others, and the module's [`SymbolTable`]. After edits
/// in proportion to the size of the whole IR, it drops all.
#[doc(alias = "AnalysisManager")]
#[derive(Default)]
pub struct Analyses {
    cached: HashMap<Key, Entry>,
    /// For each scope, the analyses that have read it.
    readers: HashMap<Scope, HashSet<Key>>,
    /// The state of the IR that `cached` is right for.
    revision: Option<Revision>,
    /// Set while the cache has anything that can outlast an edit.
    watch: Option<Watch>,
    /// What the analysis that is being computed has read so far.
    reading: Option<Scopes>,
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
    update: fn(&mut dyn Any, &Ir, Op, &[Op]) -> bool,
}

impl Analyses {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The analysis `A` of `op`, computed now unless the cache has one that is up to date.
    ///
    /// It is mutable for the sake of those that work on demand, and does not borrow `ir`: a pass
    /// can hold it across edits that it knows to be harmless.
    #[doc(alias = "getAnalysis")]
    pub fn get<A: Analysis>(&mut self, ir: &Ir, op: Op) -> &mut A {
        let key = self.key::<A>(ir, op);
        let entry = self.cached.remove(&key).unwrap_or_else(|| {
            let entry = self.compute::<A>(ir, op);
            entry
                .scopes
                .iter()
                .for_each(|&scope| self.readers.entry(scope).or_default().extend([key]));
            if self.watch.is_none() && !entry.scopes.contains(&Scope::Everything) {
                self.watch = Some(ir.watch());
            }
            entry
        });
        self.note_reading(&entry.scopes);
        let entry = self.cached.entry(key).insert(entry).into_mut();
        entry.analysis.downcast_mut().expect("the key has the type")
    }

    /// As [`get`](Self::get), but moves the analysis out, so that several can be held at once.
    pub fn take<A: Analysis>(&mut self, ir: &Ir, op: Op) -> A {
        let key = self.key::<A>(ir, op);
        let entry = self.cached.remove(&key).unwrap_or_else(|| self.compute::<A>(ir, op));
        self.note_reading(&entry.scopes);
        *entry.analysis.downcast().expect("the key has the type")
    }

    /// The key of an analysis, under which the cache has nothing that is outdated.
    #[track_caller]
    fn key<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Key {
        assert!(op.is_live(ir), "stale handle: {op:?} was erased, or belongs to another Ir");
        self.drop_outdated(ir);
        (TypeId::of::<A>(), op)
    }

    fn compute<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Entry {
        let mut around = op.ancestors(ir).take_while(|_| A::IS_LOCAL);
        let isolated = around.find(|op| op.has_trait(ir, Trait::IsolatedFromAbove));
        let own = isolated.map_or(Scope::Everything, Scope::Op);

        let outer = self.reading.replace([own].into_iter().collect());
        let analysis = Box::new(A::compute(ir, op, self));
        let mut scopes = std::mem::replace(&mut self.reading, outer).unwrap_or_default();
        let mut seen = HashSet::new();
        scopes.retain(|scope| seen.insert(*scope));

        let update = |analysis: &mut dyn Any, ir: &Ir, op, children: &[Op]| {
            analysis.downcast_mut().is_some_and(|analysis| A::update(analysis, ir, op, children))
        };
        Entry { analysis, scopes, update }
    }

    fn note_reading(&mut self, scopes: &[Scope]) {
        if let Some(reading) = &mut self.reading {
            reading.extend_from_slice(scopes);
        }
    }

    fn drop_outdated(&mut self, ir: &Ir) {
        if self.revision.replace(ir.revision()) == Some(ir.revision()) {
            return;
        }
        let mut edits = Edits::default();
        let watch = self.watch.take();
        if !watch.is_some_and(|watch| ir.changes_since(watch, |change| edits.add(ir, change))) {
            // Fresh tables, since clearing costs the capacity that earlier entries have left.
            (self.cached, self.readers) = Default::default();
            return;
        }
        for key in self.readers.remove(&Scope::Everything).unwrap_or_default() {
            self.cached.remove(&key);
        }
        for &op in &edits.enclosing {
            let Some(mut keys) = self.readers.remove(&Scope::Op(op)) else { continue };
            keys.retain(|&key| self.update_or_drop(ir, key, op, &edits));
            if !keys.is_empty() {
                self.readers.insert(Scope::Op(op), keys);
            }
        }
        self.watch = (!self.cached.is_empty()).then(|| ir.watch());
    }

    /// Deals with an analysis that has read the `edited` op. Answers whether it stays.
    fn update_or_drop(&mut self, ir: &Ir, key: Key, edited: Op, edits: &Edits) -> bool {
        let Some(entry) = self.cached.get_mut(&key) else { return false };
        let can_update =
            key.1 == edited && entry.scopes.len() == 1 && !edits.reshaped.contains(&edited);
        let children = edits.children.get(&edited).map_or(&[][..], Vec::as_slice);
        let stays = can_update && (entry.update)(&mut *entry.analysis, ir, edited, children);
        if !stays {
            self.cached.remove(&key);
        }
        stays
    }
}

/// The edits since the cache was last used.
#[derive(Default)]
struct Edits {
    /// The ops that were edited or have an edit inside.
    enclosing: SparseSet<Op>,
    /// For each op, those directly in it that were placed or changed.
    children: SparseMap<Op, Vec<Op>>,
    /// The ops that may have new children which `children` does not list.
    reshaped: SparseSet<Op>,
}

impl Edits {
    fn add(&mut self, ir: &Ir, change: Change) {
        let (innermost, child) = match change {
            Change::Op(op) => (op, op.parent_op(ir).map(|parent| (parent, op))),
            Change::Placed { op, parent } => (parent, Some((parent, op))),
            Change::Block(op) => (op, None),
            Change::Regions(op) => {
                self.reshaped.insert(op);
                (op, None)
            }
        };
        if let Some((parent, op)) = child {
            self.children.entry(parent).or_default().push(op);
        }
        for op in innermost.ancestors(ir) {
            if !self.enclosing.insert(op) {
                break;
            }
        }
    }
}

impl fmt::Debug for Analyses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyses").field("cached", &self.cached.len()).finish_non_exhaustive()
    }
}

/// It answers questions about any op, and works on demand, so there is little to keep.
impl Analysis for Dominance {
    const IS_LOCAL: bool = false;

    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

/// As for [`Dominance`].
impl Analysis for PostDominance {
    const IS_LOCAL: bool = false;

    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

/// Panics as [`SymbolTable::new`] does.
impl Analysis for SymbolTable {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }

    fn update(&mut self, ir: &Ir, _: Op, children: &[Op]) -> bool {
        self.add_changed(ir, children)
    }
}
