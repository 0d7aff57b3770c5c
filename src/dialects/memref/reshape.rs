//! Views of the same elements, in the same order, under another shape.

use super::types::{check_identity_layouts, check_same_element, wrong_result_type};
use super::window::{check_list, shape_of};
use super::{AnyMemRef, MemRefType, Reassociation, Result, StridedMemRef};
use crate::context::Dim;
use crate::definition::{Bound, I64Array, Index, IntegerOrIndex};
use crate::ir::{Build, Ir, Op, Value};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

define_op! {
    /// A view with the sizes that another memref holds. If their number is dynamic, it is unranked.
    pub struct Reshape = "memref.reshape" {
        operands: [source: AnyMemRef, shape: Sizes],
        results: [result: AnyMemRef],
        traits: [LocalVerify],
        format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
    }

    /// A view that splits each dimension into a group of them.
    pub struct ExpandShape = "memref.expand_shape" {
        operands: [source: StridedMemRef, dynamic_output_shape: Variadic<Index>],
        results: [result: StridedMemRef],
        properties: [reassociation: Reassociation, static_output_shape: I64Array],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$source $reassociation
            `output_shape` custom<DynamicIndexList>($dynamic_output_shape, $static_output_shape)
            attr-dict `:` type($source) `into` type($result)",
    }

    /// A view that joins each group of dimensions into one. It is undefined unless each group is
    /// contiguous.
    pub struct CollapseShape = "memref.collapse_shape" {
        operands: [source: StridedMemRef],
        results: [result: StridedMemRef],
        properties: [reassociation: Reassociation],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$source $reassociation attr-dict `:` type($source) `into` type($result)",
    }
}

define_constraint! {
    struct Sizes = "a memref of rank 1 of signless integers or indices", |ty, ctx| {
        MemRefType::from_type(ctx, ty)
            .is_some_and(|ty| ty.rank(ctx) == 1 && IntegerOrIndex::accepts(ty.element_type(ctx), ctx))
    };
}

impl ExpandShape {
    /// Builds a view with these sizes, and infers its type.
    ///
    /// # Panics
    /// If `source` is not a strided memref, or the sizes do not collapse to its shape. A group has a
    /// dynamic size exactly if its dimension of `source` is dynamic.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        source: Value,
        reassociation: Reassociation,
        sizes: &[Bound],
    ) -> Self {
        let collapsed = MemRefType::of(source, builder);
        let ty = shape_of(sizes).and_then(|shape| reassociation.expand(builder, collapsed, &shape));
        let ty = ty.expect("the source cannot be expanded to these sizes");
        Self::with_type(builder, source, reassociation, sizes, ty)
    }

    /// The size of each dimension of the result.
    #[doc(alias = "getMixedOutputShape")]
    #[track_caller]
    pub fn output_shape(self, ir: &Ir) -> impl ExactSizeIterator<Item = Bound> + Clone {
        Bound::join(ir, self.static_output_shape(ir), self.dynamic_output_shape(ir))
    }

    #[track_caller]
    pub(super) fn with_type(
        builder: &mut impl Build,
        source: Value,
        reassociation: Reassociation,
        sizes: &[Bound],
        ty: MemRefType,
    ) -> Self {
        let (numbers, operands) = Bound::split(builder, sizes);
        Self::build(builder, source, &operands, reassociation, numbers, *ty)
    }
}

impl CollapseShape {
    /// Builds the view, and infers its type.
    ///
    /// # Panics
    /// If `source` is not a strided memref, the groups do not cover its dimensions, or its type
    /// shows that a group is not contiguous.
    #[track_caller]
    pub fn create(builder: &mut impl Build, source: Value, reassociation: Reassociation) -> Self {
        let ty = reassociation.collapse(builder, MemRefType::of(source, builder));
        let ty = ty.expect("the source cannot be collapsed into these groups");
        Self::build(builder, source, reassociation, *ty)
    }
}

name_results!(Reshape: "reshape", ExpandShape: "expand_shape", CollapseShape: "collapse_shape");

memory_effects! {
    Reshape: Read(shape);
}

impl Verify for Reshape {
    fn verify(self, ir: &Ir) -> Result {
        check_same_element(*self, ir)?;
        check_identity_layouts(*self, ir)?;
        let Some(rank) = self.result(ir).ty(ir).shape(ir).map(<[_]>::len) else { return Ok(()) };
        let fits = MemRefType::of(self.shape(ir), ir).shape(ir) == [Dim::Fixed(rank as u64)];
        require!(self, ir, fits, "needs a shape of the static length {rank}, its result's rank");
        Ok(())
    }
}

impl Verify for ExpandShape {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) =
            (MemRefType::of(self.source(ir), ir), MemRefType::of(self.result(ir), ir));
        let (reassociation, shape) = (self.reassociation(ir), result.shape(ir));
        check_groups(*self, ir, reassociation, result, source)?;
        let expected =
            reassociation.expand(ir, source, shape).expect("the groups have been checked");
        if result != expected {
            return wrong_result_type(*self, ir, expected);
        }
        let (numbers, operands) = (self.static_output_shape(ir), self.num_operands(ir) - 1);
        check_list(*self, ir, "sizes", numbers, operands, shape.len())?;
        for (dim, (&stated, given)) in shape.iter().zip(numbers.values(ir)).enumerate() {
            let agrees = stated.size().is_none_or(|size| u64::try_from(given) == Ok(size));
            require!(self, ir, agrees, "needs size {dim} of its output shape to be its result's");
        }
        Ok(())
    }
}

impl Verify for CollapseShape {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) =
            (MemRefType::of(self.source(ir), ir), MemRefType::of(self.result(ir), ir));
        let reassociation = self.reassociation(ir);
        check_groups(*self, ir, reassociation, source, result)?;
        match reassociation.collapse(ir, source) {
            None => Err(self.op_error(ir, "cannot collapse dimensions that are not contiguous")),
            Some(expected) if result != expected => wrong_result_type(*self, ir, expected),
            Some(_) => Ok(()),
        }
    }
}

fn check_groups(
    op: Op,
    ir: &Ir,
    reassociation: Reassociation,
    expanded: MemRefType,
    collapsed: MemRefType,
) -> Result {
    let shape = reassociation.collapse_shape(ir, expanded.shape(ir));
    require!(
        op,
        ir,
        shape.as_deref() == Some(collapsed.shape(ir)),
        "needs its groups to turn the shape of '{}' into that of '{}'",
        expanded.brief(ir),
        collapsed.brief(ir)
    );
    Ok(())
}
