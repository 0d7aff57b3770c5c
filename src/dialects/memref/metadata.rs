//! Reading a memref's rank, sizes, strides and pointer.

use super::{AnyMemRef, MemRefType, Result, StridedMemRef};
use crate::context::{Context, Type};
use crate::definition::{ConditionallySpeculatable, Index, Speculatability};
use crate::dialects::arith;
use crate::ir::{Build, Ir, Value};
use crate::text::{NameValues, Names};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

define_op! {
    /// The size of one dimension. It is undefined if the memref has no such dimension.
    pub struct Dim = "memref.dim" {
        operands: [source: MemRefWithDims, index: Index],
        results: [result = Index::ty()],
        traits: [NoMemoryEffect, LocalFold],
        format: "attr-dict $source `,` $index `:` type($source)",
    }

    /// The number of dimensions.
    pub struct Rank = "memref.rank" {
        operands: [memref: AnyMemRef],
        results: [result = Index::ty()],
        traits: [Pure, LocalFold],
        format: "$memref attr-dict `:` type($memref)",
    }

    /// Takes a memref apart into its buffer, as a memref of rank 0, and its offset, sizes and strides.
    /// A [`ReinterpretCast`](super::ReinterpretCast) puts them together again.
    pub struct ExtractStridedMetadata = "memref.extract_strided_metadata" {
        operands: [source: StridedMemRef],
        results: [
            base_buffer = base_buffer_of(source),
            offset: Index,
            sizes_and_strides: Variadic<Index>,
        ],
        traits: [Pure, LocalVerify],
        format: "$source `:` type($source) `->` type($base_buffer) `,` type($offset)
            (`,` type($sizes_and_strides)^)? attr-dict",
    }

    /// The address that the memref's offset counts from.
    pub struct ExtractAlignedPointerAsIndex = "memref.extract_aligned_pointer_as_index" {
        operands: [source: AnyMemRef],
        results: [result = Index::ty()],
        traits: [Pure],
        format: "$source `:` type($source) `->` type($result) attr-dict",
    }
}

define_constraint! {
    struct MemRefWithDims = "an unranked memref, or one of rank 1 or more", |ty, ctx| {
        AnyMemRef::accepts(ty, ctx) && ty.shape(ctx) != Some(&[])
    };
}

impl Dim {
    /// Builds the op, after a constant for the number of the dimension.
    #[track_caller]
    pub fn create(builder: &mut impl Build, source: Value, dimension: u32) -> Self {
        let index = arith::Constant::index(builder, dimension.into()).result(builder);
        Self::build(builder, source, index)
    }

    /// The number of the dimension, if it is a constant, and the source's type shows that it exists.
    #[doc(alias = "getConstantIndex")]
    #[track_caller]
    pub fn known_dimension(self, ir: &Ir) -> Option<usize> {
        let index = usize::try_from(self.index(ir).constant_int(ir)?.to_i64()?).ok()?;
        (index < self.source(ir).ty(ir).shape(ir)?.len()).then_some(index)
    }
}

impl ExtractStridedMetadata {
    /// Builds the op with a size and a stride for each dimension of `source`.
    ///
    /// # Panics
    /// If that is not a ranked memref.
    #[track_caller]
    pub fn create(builder: &mut impl Build, source: Value) -> Self {
        let (index, rank) = (Type::index(builder), MemRefType::of(source, builder).rank(builder));
        Self::build(builder, source, index, &vec![index; 2 * rank])
    }

    /// The size of each dimension.
    #[track_caller]
    pub fn sizes(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone {
        let both = self.sizes_and_strides(ir);
        let rank = both.len() / 2;
        both.take(rank)
    }

    /// The stride of each dimension.
    #[track_caller]
    pub fn strides(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone {
        let both = self.sizes_and_strides(ir);
        let rank = both.len() / 2;
        both.skip(rank)
    }
}

name_results!(Dim: "dim", ExtractAlignedPointerAsIndex: "intptr");

impl NameValues for ExtractStridedMetadata {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.base_buffer(ir), "base_buffer");
        names.set(self.offset(ir), "offset");
        if let (Some(size), Some(stride)) = (self.sizes(ir).next(), self.strides(ir).next()) {
            names.set(size, "sizes");
            names.set(stride, "strides");
        }
    }
}

impl ConditionallySpeculatable for Dim {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        match self.known_dimension(ir) {
            Some(_) => Speculatability::Yes,
            None => Speculatability::No,
        }
    }
}

impl Verify for ExtractStridedMetadata {
    fn verify(self, ir: &Ir) -> Result {
        let needed = 2 * MemRefType::of(self.source(ir), ir).rank(ir);
        let given = self.sizes_and_strides(ir).len();
        require!(
            self,
            ir,
            given == needed,
            "needs a size and a stride for each dimension: expected {needed} results, found {given}"
        );
        Ok(())
    }
}

fn base_buffer_of(ctx: &Context, source: Type) -> Option<Type> {
    Some(*MemRefType::scalar_like(ctx, source)?)
}
