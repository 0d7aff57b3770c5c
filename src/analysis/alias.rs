//! Whether two pointers can refer to the same memory, and whether an op can touch it.

use smallvec::{SmallVec, smallvec};

use crate::define_interface;
use crate::definition::{
    AnyBranch, AnyCallable, AnyMemoryEffects, AnyRegionBranch, Effect, EffectKind, EffectResource,
    RegionEdges, RegionTarget, Trait,
};
use crate::ir::{Block, Ir, Op, SparseMap, Value, ValueKind};

/// The most views, edges and blocks that are looked at to find where one pointer comes from.
const MAX_STEPS: usize = 128;

define_interface! {
    /// An op whose first result points into the same allocation as one of its operands, as that of a
    /// cast, a subview or an address computation does.
    #[doc(alias = "ViewLikeOpInterface")]
    pub trait ViewLike as AnyViewLike {
        /// That operand.
        #[doc(alias = "getViewSource")]
        fn view_source(self, ir: &Ir) -> Value;

        /// Whether the result is known to start at the same address. The default is no.
        fn starts_at_source(self, _ir: &Ir) -> bool {
            false
        }
    }
}

/// How the memory behind two pointers is related.
#[doc(alias = "AliasResult")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alias {
    /// They are in different allocations.
    No,
    /// Nothing is known.
    May,
    /// They start at the same address.
    Must,
}

/// What an op may do to some memory.
#[doc(alias = "ModRefResult")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModRef {
    /// Whether it may read it.
    pub may_read: bool,
    /// Whether it may write or free it.
    pub may_write: bool,
}

/// Tells pointers or memrefs apart by where they come from.
///
/// It follows a value back through [views](ViewLike), branches and
/// [`RegionBranch`](crate::definition::RegionBranch) ops, for up to 128 steps. Results that have the
/// effect [`Allocate`](EffectKind::Allocate) differ from each other, from constants, and from the
/// arguments of the function around them. It knows nothing of offsets, nor of whether a pointer
/// escapes.
///
/// An answer is about the two values as they are at one point where both can be used. The IR must be
/// valid. The analysis remembers where each value comes from, and does not notice edits.
///
/// ```
/// use ixir::analysis::{Alias, AliasAnalysis};
///
/// # #[cfg(feature = "llvm")] {
/// # let ctx = ixir::context::Context::new(ixir::dialects::all());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%given: memref<i8>, %x: i8) {
///     %own = memref.alloc() : memref<i8>
///     memref.store %x, %given[] : memref<i8>
///     return
/// }")?;
/// let [alloc, store, ..] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
/// let (own, given) = (alloc.result(&ir, 0), store.operand(&ir, 1));
///
/// let mut aliases = AliasAnalysis::new();
/// assert_eq!(aliases.alias(&ir, own, given), Alias::No);
/// assert!(!aliases.mod_ref(&ir, store, own).may_write);
/// # }
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "LocalAliasAnalysis")]
#[derive(Debug, Default)]
pub struct AliasAnalysis {
    origins: SparseMap<Value, Origins>,
}

/// The values that a pointer may come from, and that cannot be followed further. There is at least one.
type Origins = SmallVec<[Origin; 1]>;

#[derive(Clone, Copy, Debug)]
struct Origin {
    value: Value,
    /// Whether the pointer starts at the same address.
    is_exact: bool,
    is_allocation: bool,
}

impl AliasAnalysis {
    /// An analysis that has computed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `a` and `b` can refer to the same memory. Comparing an allocation with a function's
    /// argument is linear in the depth of the allocation.
    #[track_caller]
    pub fn alias(&mut self, ir: &Ir, a: Value, b: Value) -> Alias {
        if a == b {
            return Alias::Must;
        }
        for value in [a, b] {
            self.origins.entry(value).or_insert_with(|| find_origins(ir, value));
        }
        let (of_a, of_b) = (&self.origins[&a][..], &self.origins[&b][..]);
        if matches!((of_a, of_b), ([a], [b]) if a.value == b.value && a.is_exact && b.is_exact) {
            Alias::Must
        } else if of_a.iter().all(|&a| of_b.iter().all(|&b| are_distinct(ir, a, b))) {
            Alias::No
        } else {
            Alias::May
        }
    }

    /// What `op` may do to the memory behind `pointer`, going by its
    /// [effects](crate::ir::Op::all_effects). An op whose effects are unknown may do anything. Linear
    /// in the ops nested in it.
    #[doc(alias = "getModRef")]
    #[track_caller]
    pub fn mod_ref(&mut self, ir: &Ir, op: Op, pointer: Value) -> ModRef {
        let mut found = ModRef::default();
        let mut add = |_, Effect { kind, on }| {
            let flag = match kind {
                EffectKind::Allocate => return true,
                EffectKind::Read => &mut found.may_read,
                EffectKind::Write | EffectKind::Free => &mut found.may_write,
            };
            *flag = *flag || on.is_none_or(|on| self.alias(ir, on, pointer) != Alias::No);
            true
        };
        let are_known = op.all_effects_on(ir, EffectResource::Memory, &mut add)
            && op.all_effects_on(ir, EffectResource::Stack, &mut add);
        if are_known { found } else { ModRef { may_read: true, may_write: true } }
    }
}

fn are_distinct(ir: &Ir, a: Origin, b: Origin) -> bool {
    match (a.is_allocation, b.is_allocation) {
        (true, true) => a.value != b.value,
        (true, false) => is_older(ir, b.value, a.value),
        (false, true) => is_older(ir, a.value, b.value),
        (false, false) => false,
    }
}

/// Whether `value` cannot point into `allocation`, because it was fixed before that was made.
fn is_older(ir: &Ir, value: Value, allocation: Value) -> bool {
    value.defining_op(ir).is_some_and(|op| op.has_trait(ir, Trait::Constant))
        || is_argument_around(ir, value, allocation)
}

/// Whether `value` is an argument of a function that has `inner`, and so is older than it.
fn is_argument_around(ir: &Ir, value: Value, inner: Value) -> bool {
    let ValueKind::Argument { block, .. } = value.kind(ir) else { return false };
    let Some((outer, inner)) = block.parent_region(ir).zip(inner.parent_region(ir)) else {
        return false;
    };
    block.is_entry(ir) && outer.parent_op(ir).is::<AnyCallable>(ir) && outer.contains(ir, inner)
}

fn is_allocation(ir: &Ir, value: Value) -> bool {
    let Some(op) = value.defined_by::<AnyMemoryEffects>(ir) else { return false };
    let allocates = Effect { kind: EffectKind::Allocate, on: Some(value) };
    op.effects(ir).contains(&allocates)
        || op.resource_effects(ir).iter().any(|&(_, effect)| effect == allocates)
}

fn find_origins(ir: &Ir, pointer: Value) -> Origins {
    let origin =
        |value, is_exact| Origin { value, is_exact, is_allocation: is_allocation(ir, value) };
    let mut search = Search { ir, sources: SmallVec::new(), steps: 0 };
    let mut found: SmallVec<[(Value, bool); 8]> = smallvec![(pointer, true)];
    let (mut origins, mut next) = (Origins::new(), 0);
    while let Some(&(value, is_exact)) = found.get(next) {
        next += 1;
        search.sources.clear();
        let Some(keeps_address) = search.find_sources(value) else {
            origins.push(origin(value, is_exact));
            continue;
        };
        for &source in &search.sources {
            let entry = (source, is_exact && keeps_address);
            if !found.contains(&entry) {
                found.push(entry);
            }
        }
    }
    // In unreachable code, a value may come from nowhere.
    if origins.is_empty() { smallvec![origin(pointer, true)] } else { origins }
}

/// Finds the values that one value can get its address from.
struct Search<'a> {
    ir: &'a Ir,
    sources: SmallVec<[Value; 4]>,
    steps: usize,
}

impl Search<'_> {
    /// Adds all sources of `value`, and returns whether it starts where they do. `None` if some are
    /// unknown, or the steps have run out.
    fn find_sources(&mut self, value: Value) -> Option<bool> {
        let ir = self.ir;
        match value.kind(ir) {
            ValueKind::Result { op, number } => {
                if let Some(view) = op.cast::<AnyViewLike>(ir).filter(|_| number == 0) {
                    self.step()?;
                    self.sources.push(view.view_source(ir));
                    return Some(view.starts_at_source(ir));
                }
                self.follow_region_edges(op, RegionTarget::Exit, number)?;
            }
            ValueKind::Argument { block, number } if block.is_entry(ir) => {
                let region = block.parent_region(ir)?;
                self.follow_region_edges(
                    region.parent_op(ir),
                    RegionTarget::Region(region),
                    number,
                )?;
            }
            ValueKind::Argument { block, number } => self.follow_branches(block, number)?,
        }
        Some(true)
    }

    fn follow_branches(&mut self, block: Block, number: usize) -> Option<()> {
        for edge in block.uses(self.ir) {
            self.step()?;
            let branch = edge.owner().cast::<AnyBranch>(self.ir)?;
            let operand = branch.operands_of_successor(self.ir, edge.number())?.nth(number)?;
            self.sources.push(branch.operand(self.ir, operand));
        }
        Some(())
    }

    fn follow_region_edges(&mut self, op: Op, target: RegionTarget, number: usize) -> Option<()> {
        let ir = self.ir;
        let branch = op.cast::<AnyRegionBranch>(ir)?;
        self.follow_edges(op, branch.entry_edges(ir, &|_| None), target, number)?;
        for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
            self.step()?;
            let last = block.last_op(ir)?;
            if last.num_successors(ir) == 0 {
                self.follow_edges(last, branch.exit_edges(ir, last, &|_| None)?, target, number)?;
            }
        }
        Some(())
    }

    fn follow_edges(
        &mut self,
        source: Op,
        edges: RegionEdges,
        target: RegionTarget,
        number: usize,
    ) -> Option<()> {
        self.step()?;
        for mut edge in edges.into_iter().filter(|edge| edge.target == target) {
            let operand = edge.operands.nth(number.checked_sub(edge.inputs.start)?)?;
            self.sources.push(source.operand(self.ir, operand));
        }
        Some(())
    }

    fn step(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps <= MAX_STEPS).then_some(())
    }
}
