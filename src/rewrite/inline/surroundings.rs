//! What encloses a call. It is cached by region, since a search for each call of a deep nest would be
//! quadratic.

use smallvec::SmallVec;

use super::policy::Policies;
use crate::definition::{AnyCallable, Trait};
use crate::ir::{Block, Ir, Op, Region, Revision, ScratchMap, Walk};

/// What encloses the ops of a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// The innermost callable.
    pub(super) callable: Option<Op>,
    /// The innermost op that is a symbol table, or may be one.
    pub(super) symbol_table: Option<Op>,
    /// The entry block of the stack frame that the ops may keep their slots in, if one is known.
    pub(super) frame: Option<Block>,
}

#[derive(Default)]
pub(super) struct SurroundingsCache {
    regions: ScratchMap<Region, Surroundings>,
    /// The revision of the IR that `regions` describes.
    revision: Option<Revision>,
}

impl SurroundingsCache {
    pub(super) fn get(&mut self, ir: &Ir, policies: &Policies, region: Region) -> Surroundings {
        if self.revision.replace(ir.revision()) != Some(ir.revision()) {
            self.regions.clear();
        }
        let (mut surroundings, mut uncached) = (Surroundings::default(), SmallVec::<[_; 8]>::new());
        for region in std::iter::successors(Some(region), |region| region.parent_region(ir)) {
            if let Some(cached) = self.regions.get(region) {
                surroundings = cached;
                break;
            }
            uncached.push(region);
        }
        for region in uncached.into_iter().rev() {
            surroundings = surroundings.enter(ir, policies, region);
            self.regions.insert(region, surroundings);
        }
        surroundings
    }

    /// Call this before the contents of `op` are moved.
    pub(super) fn forget_regions_in(&mut self, ir: &Ir, op: Op) {
        Walk::regions(op).iter(ir).for_each(|region| _ = self.regions.remove(region));
    }

    /// Promises that the edits since the last [`get`](Self::get) have moved no cached region.
    pub(super) fn keep_for(&mut self, ir: &Ir) {
        self.revision = Some(ir.revision());
    }
}

impl Surroundings {
    /// The surroundings in `region`, whose op has these.
    fn enter(mut self, ir: &Ir, policies: &Policies, region: Region) -> Self {
        let op = region.parent_op(ir);
        if op.is::<AnyCallable>(ir) {
            self.callable = Some(op);
        }
        if op.opens_symbol_scope(ir) {
            self.symbol_table = Some(op);
        }
        let policy = policies.of(op, ir);
        if op.has_trait(ir, Trait::AutomaticAllocationScope) {
            if self.frame.is_none() || !policy.is_some_and(|own| own.reuses_outer_stack(ir, op)) {
                self.frame = region.entry_block(ir);
            }
        } else if policy.is_none() || op.has_trait(ir, Trait::IsolatedFromAbove) {
            self.frame = None;
        }
        self
    }
}
