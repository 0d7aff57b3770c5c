//! Allocating and freeing buffers.

use super::types::{FlatMemRef, check_identity_layouts, check_same_element, check_same_space};
use super::{AnyMemRef, MemRefType, RankedMemRef, Result};
use crate::context::{Attribute, Context, InvalidValue, Type};
use crate::define_op;
use crate::definition::{
    AsAttribute, Effect, EffectKind, EffectResource, Index, MemoryEffects, Spelling, Trait,
};
use crate::ir::{Build, Ir, Op, Value};
use crate::verify::Verify;

define_op! {
    /// Allocates a buffer on the heap. It takes a value for each `?` of the shape, and for each
    /// symbol of the layout.
    pub struct Alloc = "memref.alloc" {
        operands: [dynamic_sizes: Variadic<Index>, symbol_operands: Variadic<Index>],
        results: [memref: RankedMemRef],
        properties: [alignment / set_alignment: Optional<Alignment>],
        traits: [LocalVerify],
        format: "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)",
    }

    /// Allocates a buffer on the stack, until control leaves the nearest
    /// [allocation scope](Op::allocation_scope). Its operands are those of an [`Alloc`].
    pub struct Alloca = "memref.alloca" {
        operands: [dynamic_sizes: Variadic<Index>, symbol_operands: Variadic<Index>],
        results: [memref: RankedMemRef],
        properties: [alignment / set_alignment: Optional<Alignment>],
        format: "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)",
    }

    /// Frees a buffer of rank 1 on the heap, and returns one of another size that starts with the
    /// same elements. It takes that size if the result's type does not fix it.
    pub struct Realloc = "memref.realloc" {
        operands: [source: FlatMemRef, dynamic_size: Optional<Index>],
        results: [memref: FlatMemRef],
        properties: [alignment / set_alignment: Optional<Alignment>],
        traits: [LocalVerify],
        format: "$source (`(` $dynamic_size^ `)`)? attr-dict `:` type($source) `to` type($memref)",
    }

    /// Frees a buffer on the heap.
    pub struct Dealloc = "memref.dealloc" {
        operands: [memref: AnyMemRef],
        traits: [LocalFold],
        format: "$memref attr-dict `:` type($memref)",
    }
}

/// A number of bytes that an address is a multiple of: a power of two below 2^63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Alignment(u64);

impl Alignment {
    /// `bytes`, if that is an alignment.
    pub fn new(bytes: u64) -> Option<Self> {
        (bytes.is_power_of_two() && i64::try_from(bytes).is_ok()).then_some(Self(bytes))
    }

    /// The number of bytes.
    pub fn bytes(self) -> u64 {
        self.0
    }
}

impl AsAttribute for Alignment {
    const SUMMARY: &'static str = "an 'i64' that is a positive power of two";
    const SPELLING: Spelling = u64::SPELLING;

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        Self::new(u64::from_attribute(ctx, attribute)?)
    }

    fn try_into_attribute(self, ctx: &Context) -> std::result::Result<Attribute, InvalidValue> {
        self.0.try_into_attribute(ctx)
    }
}

impl Alloc {
    /// Builds the allocation of a memref whose layout has no symbols.
    #[track_caller]
    pub fn create(builder: &mut impl Build, ty: Type, dynamic_sizes: &[Value]) -> Self {
        Self::build(builder, dynamic_sizes, &[], ty)
    }
}

impl Alloca {
    /// Builds the allocation of a memref whose layout has no symbols.
    #[track_caller]
    pub fn create(builder: &mut impl Build, ty: Type, dynamic_sizes: &[Value]) -> Self {
        Self::build(builder, dynamic_sizes, &[], ty)
    }
}

name_results!(Alloc: "alloc", Alloca: "alloca");

memory_effects! {
    Alloc: Allocate(memref);
    Realloc: Free(source), Allocate(memref);
    Dealloc: Free(memref);
}

impl MemoryEffects for Alloca {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        Vec::new()
    }

    fn resource_effects(self, ir: &Ir) -> Vec<(EffectResource, Effect)> {
        let effect = Effect { kind: EffectKind::Allocate, on: Some(self.memref(ir)) };
        vec![(EffectResource::Stack, effect)]
    }
}

impl Verify for Alloc {
    fn verify(self, ir: &Ir) -> Result {
        check_allocation(*self, ir, self.dynamic_sizes(ir).len())
    }
}

/// How many ops around an `alloca` are searched for its scope. Without a limit, verifying a deep
/// nest would be quadratic.
pub(super) const MAX_SCOPE_DISTANCE: usize = 64;

impl Verify for Alloca {
    fn verify(self, ir: &Ir) -> Result {
        let has_scope = self.ancestors(ir).skip(1).enumerate().any(|(distance, op)| {
            distance == MAX_SCOPE_DISTANCE
                || op.might_have_trait(ir, Trait::AutomaticAllocationScope)
        });
        require!(self, ir, has_scope, "must be inside a function or another allocation scope");
        check_allocation(*self, ir, self.dynamic_sizes(ir).len())
    }
}

impl Verify for Realloc {
    fn verify(self, ir: &Ir) -> Result {
        check_identity_layouts(*self, ir)?;
        check_same_space(*self, ir)?;
        check_same_element(*self, ir)?;
        check_dynamic_sizes(*self, ir, self.num_operands(ir) - 1)
    }
}

/// The operands of `op` are `num_sizes` sizes, and then the symbols.
fn check_allocation(op: Op, ir: &Ir, num_sizes: usize) -> Result {
    check_dynamic_sizes(op, ir, num_sizes)?;
    let needed = MemRefType::of(op.result(ir, 0), ir).num_layout_symbols(ir);
    let given = op.num_operands(ir) - num_sizes;
    require!(
        op,
        ir,
        given == needed,
        "needs an operand for each symbol of its layout: expected {needed}, found {given}"
    );
    Ok(())
}

pub(super) fn check_dynamic_sizes(op: Op, ir: &Ir, given: usize) -> Result {
    let needed = MemRefType::of(op.result(ir, 0), ir).num_dynamic_dims(ir);
    require!(
        op,
        ir,
        given == needed,
        "needs a size for each '?' of its result's shape: expected {needed}, found {given}"
    );
    Ok(())
}
