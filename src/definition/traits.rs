//! Traits: facts about all ops of one name, each a bit in a set.

use crate::context::{Context, OpName, Registry};
use crate::ir::{Ir, Op, OpView};

/// A fact about all ops of one name. The verifier checks those on structure and types. Those on
/// effects and meaning, such as `Pure` and `Commutative`, are the author's promise. A dialect
/// declares more with [`define_trait!`](crate::define_trait).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trait {
    /// The op is the last of its block.
    #[doc(alias = "IsTerminator")]
    Terminator,
    /// The op's blocks need no terminator.
    NoTerminator,
    /// The op has no effect and is safe to run speculatively. It implies `NoMemoryEffect`.
    Pure,
    /// The op has no effect, but running it where it did not run before may be undefined.
    NoMemoryEffect,
    /// The op has the effects of the ops in its regions, beside any that it declares.
    #[doc(alias = "RecursiveMemoryEffects")]
    RecursiveEffects,
    /// The order of the operands does not matter.
    Commutative,
    /// The op has one result and no operands, and its `Fold` hook gives its value, which follows from
    /// its properties, attributes and type. It implies `Pure`.
    #[doc(alias = "ConstantLike")]
    Constant,
    /// Nothing in the op's regions uses a value from outside them.
    IsolatedFromAbove,
    /// Each region has at most one block.
    SingleBlock,
    /// No region has arguments.
    NoRegionArguments,
    /// In the op's regions, a use may come before its definition. They have at most one block.
    GraphRegion,
    /// The op defines the symbol in its `sym_name`, if it has one.
    Symbol,
    /// The symbols directly in the op's one block have distinct names, and can be looked up.
    SymbolTable,
    /// All operands have one type.
    SameTypeOperands,
    /// All operands and results have one type, except that after a tensor, further operands may be
    /// tensors of its element type and a compatible shape: see [`Op::has_mixed_types`].
    SameOperandsAndResultType,
    /// All operands and results are scalars, or have compatible shapes.
    SameOperandsAndResultShape,
    /// The op works on each element by itself. If an operand is a vector or tensor, so are all
    /// results. The vectors or tensors among its types are of one kind and have compatible shapes.
    Elementwise,
    /// The op's `Verify` hook reads only the op's properties, attributes and types. So the verifier
    /// may skip it for an op that agrees in those with one that has passed.
    LocalVerify,
    /// The op's `Fold` hook is *local*: it reads only the op, the ops that define its operands, and
    /// the values of the constants that those use. It does not read uses, locations, or where an op
    /// stands. So the greedy driver need not call it again while those ops stay as they are.
    LocalFold,
    /// The op is [speculatable](Op::is_speculatable) if all the ops in its regions are, and no region
    /// has several blocks, which could loop forever.
    RecursivelySpeculatable,
    /// What the ops in its regions allocate on the stack is freed when control leaves the region.
    /// See [`Op::allocation_scope`].
    AutomaticAllocationScope,
    /// The op returns its operands from the [`Callable`](super::Callable) whose body it is directly in.
    ReturnLike,
    /// The op's `Syntax` hook is *local*, as a format string is: what it parses follows from the
    /// op's text, and what it prints from the op's properties, attributes and types, with the names
    /// of operands and successors filled in. So the parser and the printer may skip it for an op
    /// that repeats an earlier one, which is several times faster.
    LocalSyntax,
    /// The groups of operands that vary in size all have the same size, so the op has no
    /// `operandSegmentSizes`.
    SameVariadicOperandSize,
    /// The groups of results that vary in size all have the same size, so the op has no
    /// `resultSegmentSizes`.
    SameVariadicResultSize,
    /// Each region of one block may be a graph region, as those of an unknown op may. It implies
    /// `GraphRegion`, except that the verifier also accepts regions of several blocks.
    #[doc(alias = "RegionKindInterface")]
    MayHaveGraphRegions,
}

/// A set of [`Trait`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits(pub(super) u64);

impl Traits {
    /// These traits and all that they imply.
    pub const fn of(mut traits: &[Trait]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = traits {
            bits |= match first {
                Trait::Constant => first.bit() | Trait::Pure.bit() | Trait::NoMemoryEffect.bit(),
                Trait::Pure => first.bit() | Trait::NoMemoryEffect.bit(),
                Trait::MayHaveGraphRegions => first.bit() | Trait::GraphRegion.bit(),
                _ => first.bit(),
            };
            traits = rest;
        }
        Self(bits)
    }

    /// The traits that are in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the set has `one`.
    #[inline]
    pub const fn contains(self, one: Trait) -> bool {
        self.0 & one.bit() != 0
    }

    #[inline]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What [`Op::has_trait`] can ask about: one of the library's [`Trait`]s, a trait from
/// [`define_trait!`](crate::define_trait), or a [`DialectTrait`](crate::context::DialectTrait).
///
/// Each costs a test of one bit. A trait from `define_trait!` also costs a lookup in a hash table.
pub trait OpTrait: Copy {
    /// Whether the ops of this name have the trait.
    fn holds_for(self, name: OpName, ctx: &Context) -> bool;

    /// Gives the trait to an op that lists it, unless it is part of the op's description.
    #[doc(hidden)]
    fn declare_for(self, _: &mut Registry, _op: &str) {}
}

impl OpTrait for Trait {
    #[inline(always)]
    #[track_caller]
    fn holds_for(self, name: OpName, ctx: &Context) -> bool {
        name.traits(ctx).contains(self)
    }
}

impl Trait {
    /// What `define_op!` asks of each entry under `traits`.
    #[doc(hidden)]
    pub const fn library_traits(self) -> Traits {
        Traits::of(&[self])
    }

    #[inline]
    const fn bit(self) -> u64 {
        1 << self as u32
    }
}

impl OpName {
    /// The traits of the ops with this name. An unknown op has none.
    #[inline]
    #[track_caller]
    pub fn traits(self, ctx: &Context) -> Traits {
        Traits(self.entry(ctx).map_or(0, |entry| entry.traits))
    }
}

impl OpView<'_> {
    /// The op's traits. An unknown op has none.
    #[inline(always)]
    pub fn traits(self) -> Traits {
        self.name().traits(self.ir())
    }
}

impl Op {
    /// Whether the op is known to have a trait. An unknown op has none, which is the safe answer for
    /// a transformation.
    #[inline(always)]
    #[track_caller]
    pub fn has_trait(self, ir: &Ir, one: impl OpTrait) -> bool {
        one.holds_for(self.name(ir), ir)
    }

    /// Whether the op has [`Trait::SameOperandsAndResultType`] and yet operands of different types.
    /// Such an op prints in generic form and is never folded, and a pattern that needs one type
    /// must neither rewrite it nor look through it. Linear in the operands.
    #[inline(always)]
    #[track_caller]
    pub fn has_mixed_types(self, ir: &Ir) -> bool {
        !self.has_one_operand_type(ir) && self.has_trait(ir, Trait::SameOperandsAndResultType)
    }

    /// Whether the op has a trait or is unknown. A verifier asks this, so as not to refuse unknown ops.
    #[inline]
    #[track_caller]
    pub fn might_have_trait(self, ir: &Ir, one: impl OpTrait) -> bool {
        let name = self.name(ir);
        !name.is_registered(ir) || one.holds_for(name, ir)
    }
}
