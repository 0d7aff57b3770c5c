//! Whether two ops are the same but for the identity of what they define.
//!
//! One pass compares the shapes and numbers what each op defines, and a second compares the uses by
//! those numbers. So a use may come before its definition.

use smallvec::SmallVec;

use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, Region, SparseMap, Stamped, Value, ValueKind, Walk};

/// A way to compare two ops with all that is nested in them.
///
/// They must agree in names, properties, attributes, types, regions, control flow and data flow.
/// The order of use-lists does not matter. A comparison is linear in the smaller op, and allocates
/// nothing for ops without regions.
///
/// ```
/// use ixir::analysis::Equivalence;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%x: i8, %y: i8) {
///     %a = arith.addi %x, %y : i8
///     %b = arith.addi %y, %x : i8
///     return
/// }")?;
/// let [a, b, ..] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
///
/// assert!(!Equivalence::new().holds(&ir, a, b));
/// assert!(Equivalence::new().commutative().holds(&ir, a, b));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "OperationEquivalence")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Equivalence {
    locations: bool,
    commutative: bool,
}

/// What two ops use in the same place, and neither defines. The first op's comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outside {
    /// Two operands, which have one type.
    Values(Value, Value),
    /// Two successors.
    Blocks(Block, Block),
}

impl Equivalence {
    /// Ignores locations, and takes operands in their order.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also compares the locations of ops and of block arguments.
    pub fn locations(self) -> Self {
        Self { locations: true, ..self }
    }

    /// Takes the operands of a [commutative](Trait::Commutative) op in any order, by sorting them.
    pub fn commutative(self) -> Self {
        Self { commutative: true, ..self }
    }

    /// Whether the ops are equivalent, and use the very same values and blocks from outside.
    #[doc(alias = "isEquivalentTo")]
    #[track_caller]
    pub fn holds(self, ir: &Ir, a: Op, b: Op) -> bool {
        self.are_plain_copies(ir, a, b)
            || self.holds_with((ir, a), (ir, b), |pair| match pair {
                Outside::Values(a, b) => a == b,
                Outside::Blocks(a, b) => a == b,
            })
    }

    /// Whether two ops, of one `Ir` or of two, are equivalent if `outside` says which of the things
    /// that they use from outside correspond.
    ///
    /// If operands may [commute](Self::commutative), each takes the first free partner that
    /// `outside` accepts. It may then be asked about every pair of one op's operands.
    ///
    /// # Panics
    /// If the two `Ir`s have different contexts.
    #[track_caller]
    pub fn holds_with(
        self,
        a: (&Ir, Op),
        b: (&Ir, Op),
        mut outside: impl FnMut(Outside) -> bool,
    ) -> bool {
        assert!(a.0.context() == b.0.context(), "the ops belong to different Contexts");
        let mut comparison = Comparison { options: self, a: Side::new(a), b: Side::new(b) };
        if a.1.num_regions(a.0) == 0 {
            return comparison.same_shape(a.1, b.1) && comparison.same_uses(a.1, b.1, &mut outside);
        }
        // Equal shapes keep the two walks in step.
        let ops = |(ir, root)| Walk::ops(root).pre_order().iter(ir);
        ops(a).zip(ops(b)).all(|(a, b)| comparison.same_shape(a, b))
            && ops(a).zip(ops(b)).all(|(a, b)| comparison.same_uses(a, b, &mut outside))
    }

    /// A quick test that suffices for most equivalent ops: they are simple and have the same header,
    /// and the same operands in the same order or, if those commute, in the opposite one.
    #[inline]
    #[track_caller]
    fn are_plain_copies(self, ir: &Ir, a: Op, b: Op) -> bool {
        let (left, right) = (a.view(ir), b.view(ir));
        let is_alike = left.is_simple()
            && right.is_simple()
            && left.header() == right.header()
            && left.num_operands() == right.num_operands()
            && (!self.locations || a.loc(ir) == b.loc(ir));
        // In a graph, an op's use of its own result differs from another op's use of that.
        let results = [a.results(ir).next(), b.results(ir).next()];
        let is_shared = |(own, other)| own == other && !results.contains(&own);
        is_alike
            && (left.operands().zip(right.operands()).all(is_shared)
                || (self.commutative
                    && left.traits().contains(Trait::Commutative)
                    && left.operands().zip(right.operands().rev()).all(is_shared)))
    }
}

struct Comparison<'a> {
    options: Equivalence,
    a: Side<'a>,
    b: Side<'a>,
}

/// One of the ops, with a number for each value and block that is nested in it.
struct Side<'a> {
    ir: &'a Ir,
    root: Op,
    values: SparseMap<Value, usize>,
    blocks: SparseMap<Block, usize>,
}

/// What a use leads to.
#[derive(Clone, Copy, PartialEq)]
enum Target<T> {
    Dropped,
    Inside(usize),
    Outside(T),
}

impl Comparison<'_> {
    /// Compares all but the uses and the nested ops, and numbers what the ops define.
    fn same_shape(&mut self, a: Op, b: Op) -> bool {
        let (left, right) = (self.a.ir, self.b.ir);
        let head = |op: Op, ir| {
            let counts = (op.num_operands(ir), op.num_successors(ir), op.num_regions(ir));
            (op.name(ir), op.properties(ir), op.attributes(ir), counts)
        };
        let is_same = head(a, left) == head(b, right)
            && a.result_types(left).eq(b.result_types(right))
            && (!self.options.locations || a.loc(left) == b.loc(right));
        if is_same && a != self.a.root {
            self.a.define(a.results(left));
            self.b.define(b.results(right));
        }
        is_same && a.regions(left).zip(b.regions(right)).all(|(a, b)| self.same_region(a, b))
    }

    fn same_region(&mut self, a: Region, b: Region) -> bool {
        let (a, b) = (a.blocks(self.a.ir), b.blocks(self.b.ir));
        same_length(a.clone(), b.clone()) && a.zip(b).all(|(a, b)| self.same_block(a, b))
    }

    fn same_block(&mut self, a: Block, b: Block) -> bool {
        let (left, right, locations) = (self.a.ir, self.b.ir, self.options.locations);
        let head = |value: Value, ir| (value.ty(ir), locations.then(|| value.loc(ir)));
        let is_same = same_length(a.ops(left), b.ops(right))
            && a.arguments(left)
                .map(|a| head(a, left))
                .eq(b.arguments(right).map(|b| head(b, right)));
        if is_same {
            for (side, block) in [(&mut self.a, a), (&mut self.b, b)] {
                side.blocks.insert(block, side.blocks.len());
                side.define(block.arguments(side.ir));
            }
        }
        is_same
    }

    fn same_uses(&self, a: Op, b: Op, outside: &mut impl FnMut(Outside) -> bool) -> bool {
        let same_successors =
            self.a.successors(a).zip(self.b.successors(b)).all(|pair| match pair {
                (Target::Outside(a), Target::Outside(b)) => outside(Outside::Blocks(a, b)),
                (a, b) => a == b,
            });
        let mut same_operand = |pair: (Target<Value>, Target<Value>)| match pair {
            (Target::Outside(a), Target::Outside(b)) => {
                a.ty(self.a.ir) == b.ty(self.b.ir) && outside(Outside::Values(a, b))
            }
            (a, b) => a == b,
        };
        if !(self.options.commutative && a.has_trait(self.a.ir, Trait::Commutative)) {
            return same_successors && self.a.operands(a).zip(self.b.operands(b)).all(same_operand);
        }
        // Once both lists are sorted, an identical partner is the first that is tried.
        let mut partners = self.b.sorted_operands(b);
        same_successors
            && self.a.sorted_operands(a).into_iter().enumerate().all(|(taken, a)| {
                let place = partners[taken..].iter().position(|&b| same_operand((a, b)));
                place.map(|place| partners.swap(taken, taken + place)).is_some()
            })
    }
}

impl<'a> Side<'a> {
    fn new((ir, root): (&'a Ir, Op)) -> Self {
        Self { ir, root, values: SparseMap::default(), blocks: SparseMap::default() }
    }

    /// The root's results have the first numbers, without being in the map.
    fn define(&mut self, values: impl Iterator<Item = Value>) {
        let next = self.root.num_results(self.ir) + self.values.len();
        self.values.extend(values.zip(next..));
    }

    fn operands(&self, op: Op) -> impl Iterator<Item = Target<Value>> {
        op.operand_uses(self.ir).map(|at| {
            let Some(value) = at.get(self.ir) else { return Target::Dropped };
            match value.kind(self.ir) {
                ValueKind::Result { op, number } if op == self.root => Target::Inside(number),
                _ => self.values.get(&value).map_or(Target::Outside(value), |&n| Target::Inside(n)),
            }
        })
    }

    fn sorted_operands(&self, op: Op) -> SmallVec<[Target<Value>; 4]> {
        let mut operands: SmallVec<_> = self.operands(op).collect();
        operands.sort_unstable_by_key(|operand: &Target<Value>| match *operand {
            Target::Dropped => (0, 0),
            Target::Inside(number) => (1, number),
            Target::Outside(value) => (2, value.index() as usize),
        });
        operands
    }

    fn successors(&self, op: Op) -> impl Iterator<Item = Target<Block>> {
        op.successor_uses(self.ir).map(|at| {
            let Some(block) = at.get(self.ir) else { return Target::Dropped };
            self.blocks.get(&block).map_or(Target::Outside(block), |&n| Target::Inside(n))
        })
    }
}

/// It stops at the end of the shorter one.
fn same_length(a: impl Iterator, b: impl Iterator) -> bool {
    a.map(drop).eq(b.map(drop))
}
