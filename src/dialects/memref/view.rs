//! Views that give a buffer a new layout.

use smallvec::SmallVec;

use super::allocation::check_dynamic_sizes;
use super::types::{
    check_identity_layouts, check_same_element, check_same_space, wrong_result_type,
};
use super::window::{Shape, Window, shape_of, window_methods};
use super::{AnyMemRef, MemRefType, RankedMemRef, Result, StridedLayout, StridedMemRef};
use crate::context::{
    AffineExpr, AffineExprKind, AffineMap, Attribute, AttributeKind, Context, InvalidValue, Type,
};
use crate::definition::{AsAttribute, Bound, I64Array, Index};
use crate::ir::{Build, Ir, Value};
use crate::text::{OpParser, OpPrinter, Parsed, Syntax};
use crate::verify::Verify;
use crate::{define_constraint, define_op};

define_op! {
    /// A view of a memref's buffer with any offset, sizes and strides. They count from the start of
    /// the buffer, so the source's own do not matter.
    pub struct ReinterpretCast = "memref.reinterpret_cast" {
        operands: [
            source: AnyMemRef,
            dynamic_offsets: Variadic<Index>,
            dynamic_sizes: Variadic<Index>,
            dynamic_strides: Variadic<Index>,
        ],
        results: [result: StridedMemRef],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [Pure, LocalVerify],
        format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($dynamic_offsets, $static_offsets)
            `,` `sizes` `` `:` custom<DynamicIndexList>($dynamic_sizes, $static_sizes)
            `,` `strides` `` `:` custom<DynamicIndexList>($dynamic_strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)",
    }

    /// A view of a buffer of bytes, from `byte_shift` on, with any shape and element type. It takes a
    /// size for each `?` of that shape.
    pub struct View = "memref.view" {
        operands: [source: Bytes, byte_shift: Index, dynamic_sizes: Variadic<Index>],
        results: [result: RankedMemRef],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$source `[` $byte_shift `]` `` `[` $dynamic_sizes `]` attr-dict
            `:` type($source) `to` type($result)",
    }

    /// A view with the dimensions in another order. No element moves.
    pub struct Transpose = "memref.transpose" {
        operands: [source: StridedMemRef],
        results: [result: StridedMemRef],
        properties: [permutation: Permutation],
        traits: [Pure, LocalVerify, LocalFold],
    }
}

define_constraint! {
    struct Bytes = "a memref of 'i8' and of rank 1", |ty, ctx| {
        MemRefType::from_type(ctx, ty)
            .is_some_and(|ty| ty.rank(ctx) == 1 && ty.element_type(ctx) == Type::integer(ctx, 8))
    };
}

window_methods!(ReinterpretCast);
name_results!(ReinterpretCast: "reinterpret_cast", View: "view", Transpose: "transpose");

/// An order of dimensions, stored as an affine map such as `(d0, d1) -> (d1, d0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Permutation(Attribute);

impl Permutation {
    /// The order in which new dimension `i` is old dimension `order[i]`. `None` unless each number
    /// below their count occurs once. Linear.
    pub fn new(ctx: &Context, order: &[usize]) -> Option<Self> {
        let dims = order.iter().map(|&dim| Some(AffineExpr::dim(dim.try_into().ok()?)));
        let dims = dims.collect::<Option<Vec<_>>>()?;
        let map = AffineMap::new(order.len().try_into().ok()?, 0, dims).ok()?;
        Self::from_attribute(ctx, Attribute::new(ctx, AttributeKind::AffineMap(map)).ok()?)
    }

    /// The old dimension that each new one is.
    #[track_caller]
    pub fn order(self, ctx: &Context) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.map(ctx).results().iter().map(|dim| dim_of(dim).expect("it was checked on creation"))
    }

    fn map(self, ctx: &Context) -> &AffineMap {
        self.0.as_affine_map(ctx).expect("it was checked on creation")
    }
}

impl AsAttribute for Permutation {
    const SUMMARY: &'static str = "an affine map that permutes its dimensions";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let map = attribute.as_affine_map(ctx)?;
        let mut order: SmallVec<[_; 8]> =
            map.results().iter().map(dim_of).collect::<Option<_>>()?;
        order.sort_unstable();
        order.into_iter().eq(0..map.num_dims() as usize).then_some(Self(attribute))
    }

    fn try_into_attribute(self, _: &Context) -> std::result::Result<Attribute, InvalidValue> {
        Ok(self.0)
    }
}

impl ReinterpretCast {
    /// Builds a view whose type fixes what is static here.
    ///
    /// # Panics
    /// If `source` is not a memref, the lists differ in length, or a size is negative.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        source: Value,
        offset: Bound,
        sizes: &[Bound],
        strides: &[Bound],
    ) -> Self {
        let window = Window::new(&[offset], sizes, strides);
        let ty = reinterpreted_type(builder, source.ty(builder), &window)
            .expect("a view needs a memref, a stride for each size, and no negative size");
        Self::from_window(builder, source, &window, ty)
    }
}

impl Transpose {
    /// Builds the view in which dimension `i` is dimension `order[i]` of `source`, and infers its type.
    ///
    /// # Panics
    /// If `source` is not a strided memref, or `order` is not a permutation of its dimensions.
    #[track_caller]
    pub fn create(builder: &mut impl Build, source: Value, order: &[usize]) -> Self {
        let permutation = Permutation::new(builder, order).expect("the order is no permutation");
        let ty = transposed_type(builder, MemRefType::of(source, builder), permutation)
            .expect("a transposition needs a strided source of its permutation's rank");
        Self::build(builder, source, permutation, *ty)
    }
}

impl Verify for ReinterpretCast {
    fn verify(self, ir: &Ir) -> Result {
        let result = MemRefType::of(self.result(ir), ir);
        let window = self.checked_window(ir, 1, result.rank(ir))?;
        check_same_space(*self, ir)?;
        check_same_element(*self, ir)?;
        let stated = result.metadata(ir).expect("the declaration demands it");
        let mut pairs = stated.into_iter().zip(window.bounds());
        if pairs.all(|(stated, given)| stated.is_none() || stated == given.as_static()) {
            return Ok(());
        }
        let expected = reinterpreted_type(ir, *result, &window);
        wrong_result_type(*self, ir, expected.expect("the window has been checked"))
    }
}

impl Verify for View {
    fn verify(self, ir: &Ir) -> Result {
        check_identity_layouts(*self, ir)?;
        check_same_space(*self, ir)?;
        check_dynamic_sizes(*self, ir, self.dynamic_sizes(ir).len())
    }
}

impl Verify for Transpose {
    fn verify(self, ir: &Ir) -> Result {
        let source = MemRefType::of(self.source(ir), ir);
        let Some(expected) = transposed_type(ir, source, self.permutation(ir)) else {
            return Err(self.op_error(ir, "needs a permutation of its source's rank"));
        };
        check_same_space(*self, ir)?;
        check_same_element(*self, ir)?;
        if MemRefType::of(self.result(ir), ir).metadata(ir) != expected.metadata(ir) {
            return wrong_result_type(*self, ir, expected);
        }
        Ok(())
    }
}

impl Syntax for Transpose {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed> {
        let (source, at) = (p.operand()?, p.position());
        let map = Attribute::new(p.context(), AttributeKind::AffineMap(p.affine_map()?));
        p.add_property("permutation", map.map_err(|error| p.error_at(at, error))?);
        p.attr_dict()?;
        p.expect(":")?;
        let source_type = p.ty()?;
        p.expect_keyword("to")?;
        let result_type = p.ty()?;
        p.add_operand(source, source_type);
        p.add_results(&[result_type]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        p.text(" ");
        p.value(self.source(ir));
        p.text(" ");
        p.affine_map(self.permutation(ir).map(ir));
        p.attr_dict(&["permutation"]);
        p.text(" : ");
        p.ty(self.source(ir).ty(ir));
        p.text(" to ");
        p.ty(self.result(ir).ty(ir));
        Some(())
    }
}

/// The most static type for a window on the buffer of a `source`, which may be unranked.
pub(super) fn reinterpreted_type(
    ctx: &Context,
    source: Type,
    window: &Window,
) -> Option<MemRefType> {
    let strides = window.strides.iter().map(|stride| stride.as_static()).collect();
    let layout = StridedLayout { offset: window.offsets[0].as_static(), strides };
    MemRefType::scalar_like(ctx, source)?.with_strides(ctx, &shape_of(&window.sizes)?, &layout)
}

fn transposed_type(ctx: &Context, source: MemRefType, by: Permutation) -> Option<MemRefType> {
    let (order, StridedLayout { offset, strides }) = (by.order(ctx), source.strided_layout(ctx)?);
    if order.len() != strides.len() {
        return None;
    }
    let shape: Shape = order.clone().map(|dim| source.shape(ctx)[dim]).collect();
    let strides = order.map(|dim| strides[dim]).collect();
    source.with_strides(ctx, &shape, &StridedLayout { offset, strides })
}

fn dim_of(expr: &AffineExpr) -> Option<usize> {
    match expr.kind() {
        AffineExprKind::Dim(dim) => Some(dim as usize),
        _ => None,
    }
}
