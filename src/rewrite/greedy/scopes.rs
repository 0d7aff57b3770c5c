//! Finding the region that an op's constants are hoisted to, without climbing to it each time.

use std::iter::successors;

use crate::definition::Trait;
use crate::ir::{Ir, Op, Region, SparseMap};

/// A *scope* is a region of the root, or of an op that is or may be isolated from above.
pub(super) struct Scopes {
    root: Op,
    /// A cache of the scopes of deeply nested regions.
    deep: SparseMap<Region, Region>,
}

impl Scopes {
    pub(super) fn new(root: Op) -> Self {
        Self { root, deep: SparseMap::default() }
    }

    /// The nearest scope around `op`. Amortised constant.
    #[inline]
    pub(super) fn of(&mut self, ir: &Ir, op: Op) -> Option<Region> {
        self.of_region(ir, op.parent_region(ir)?)
    }

    /// Records that ops or blocks have moved from one region to another. The cache stays valid if
    /// both are in the same scope.
    pub(super) fn moved(&mut self, ir: &Ir, from: Option<Region>, to: Option<Region>) {
        if !self.deep.is_empty() {
            let [from, to] = [from, to].map(|region| self.of_region(ir, region?));
            if from != to {
                self.deep = SparseMap::default();
            }
        }
    }

    fn of_region(&mut self, ir: &Ir, start: Region) -> Option<Region> {
        /// Up to this depth, climbing is cheaper than caching.
        const SHALLOW: usize = 8;
        let (mut region, mut climbed) = (start, 0);
        let scope = loop {
            let owner = region.parent_op(ir);
            if owner == self.root || owner.might_have_trait(ir, Trait::IsolatedFromAbove) {
                break region;
            }
            if let Some(&scope) = self.deep.get(&region).filter(|scope| scope.is_live(ir)) {
                break scope;
            }
            (region, climbed) = (owner.parent_region(ir)?, climbed + 1);
        };
        if climbed > SHALLOW {
            let path = successors(Some(start), |region| region.parent_region(ir));
            self.deep.extend(path.take(climbed).map(|region| (region, scope)));
        }
        Some(scope)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::Context;
    use crate::ir::Walk;

    #[test]
    fn only_a_move_between_scopes_makes_it_climb_again() {
        let mut ir = Ir::new(&Context::new(crate::dialects::registry()));
        let nest = "scf.if %c {".repeat(20) + &"}".repeat(20);
        let module = ir.parse(format!("func.func @f(%c: i1) {{ {nest} return }}")).unwrap();
        let regions =
            Vec::from_iter(Walk::regions(module).pre_order().iter(&ir).take(22).map(Some));
        let mut scopes = Scopes::new(module);
        assert_eq!(scopes.of_region(&ir, regions[21].unwrap()), regions[1]);
        scopes.moved(&ir, regions[21], regions[20]);
        assert_eq!(scopes.deep.len(), 20);
        scopes.moved(&ir, regions[21], regions[0]);
        assert!(scopes.deep.is_empty());
    }
}
