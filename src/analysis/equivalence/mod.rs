//! Structural equivalence: whether two ops are the same, up to the names of what they define.
//!
//! A first pass compares the shapes and numbers the definitions. A second compares the uses by those
//! numbers, so a use may come before its definition.

mod hash;
mod numbering;

use self::numbering::{LocalNumbering, Target};
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, Region, Value, Walk};

/// Compares or hashes ops by their structure, with all that is nested in them.
///
/// Equivalent ops agree in names, properties, attributes, types, regions, control flow and data
/// flow. The order of use-lists does not matter. A comparison is linear in the smaller op, and
/// allocates nothing for ops without regions.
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

/// Two corresponding uses of things that are defined outside the compared ops. The use in the first
/// op comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outside {
    /// Two operands, which have one type.
    Values(Value, Value),
    /// Two successors.
    Blocks(Block, Block),
}

impl Equivalence {
    /// The default comparison: locations are ignored, and the order of operands matters.
    pub const fn new() -> Self {
        Self { locations: false, commutative: false }
    }

    /// Also compares the locations of ops and of block arguments.
    pub const fn locations(self) -> Self {
        Self { locations: true, ..self }
    }

    /// Ignores the order of the operands of a [commutative](Trait::Commutative) op.
    pub const fn commutative(self) -> Self {
        Self { commutative: true, ..self }
    }

    /// Whether the ops are equivalent, and use the very same values and blocks from outside.
    #[doc(alias = "isEquivalentTo")]
    #[track_caller]
    pub fn holds(self, ir: &Ir, a: Op, b: Op) -> bool {
        self.are_identical_simple_ops(ir, a, b)
            || self.holds_with((ir, a), (ir, b), |pair| match pair {
                Outside::Values(a, b) => a == b,
                Outside::Blocks(a, b) => a == b,
            })
    }

    /// Whether two ops are equivalent, where `outside` decides which values and blocks from outside
    /// them correspond. The ops may be in different `Ir`s.
    ///
    /// If operands may [commute](Self::commutative), each is paired with the first unpaired operand
    /// of the other op that `outside` accepts. So `outside` may be asked about every pair of
    /// operands.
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
        let mut comparison = Comparison {
            options: self,
            a: LocalNumbering::new(a.0, a.1),
            b: LocalNumbering::new(b.0, b.1),
        };
        if a.1.num_regions(a.0) == 0 {
            return comparison.same_shape(a.1, b.1) && comparison.same_uses(a.1, b.1, &mut outside);
        }
        // Equal shapes keep the two walks in step.
        let ops = |(ir, root)| Walk::ops(root).pre_order().iter(ir);
        ops(a).zip(ops(b)).all(|(a, b)| comparison.same_shape(a, b))
            && ops(a).zip(ops(b)).all(|(a, b)| comparison.same_uses(a, b, &mut outside))
    }

    /// A fast path that recognises most equivalent ops: they have no regions or successors, the
    /// same header, and the same operands in the same order or, if those commute, in reverse.
    #[inline]
    #[track_caller]
    fn are_identical_simple_ops(self, ir: &Ir, a: Op, b: Op) -> bool {
        let (left, right) = (a.view(ir), b.view(ir));
        let is_alike = left.is_simple()
            && right.is_simple()
            && left.header() == right.header()
            && left.num_operands() == right.num_operands()
            && (!self.locations || a.loc(ir) == b.loc(ir));
        // In a graph region an op can use its own result. That differs from another op using it.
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
    a: LocalNumbering<'a>,
    b: LocalNumbering<'a>,
}

impl Comparison<'_> {
    /// Compares everything except operands, successors and nested ops, and numbers the definitions.
    fn same_shape(&mut self, a: Op, b: Op) -> bool {
        let (left, right) = (self.a.ir, self.b.ir);
        let head = |op: Op, ir| {
            let counts = (op.num_operands(ir), op.num_successors(ir), op.num_regions(ir));
            (op.name(ir), op.properties(ir), op.attributes(ir), counts)
        };
        let is_same = head(a, left) == head(b, right)
            && a.result_types(left).eq(b.result_types(right))
            && (!self.options.locations || a.loc(left) == b.loc(right));
        if is_same {
            self.a.add_results(a);
            self.b.add_results(b);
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
            self.a.add_block(a);
            self.b.add_block(b);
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

/// Takes time linear in the shorter iterator.
fn same_length(a: impl Iterator, b: impl Iterator) -> bool {
    a.map(drop).eq(b.map(drop))
}
