//! A rectangular part of a memref, and the type that it has.

use smallvec::SmallVec;

use super::layout::{add, mul, size_of_dim};
use super::types::{check_same_element, check_same_space};
use super::window::{Shape, Window, shape_of, window_methods};
use super::{MemRefType, Result, StridedLayout, StridedMemRef};
use crate::context::{Context, Dim};
use crate::define_op;
use crate::definition::{Bound, I64Array, Index};
use crate::ir::{Build, Ir, Value};
use crate::verify::Verify;

define_op! {
    /// A view of part of a memref: an offset, a size and a stride for each of its dimensions, in that
    /// memref's indices. The result may leave out dimensions of size 1.
    ///
    /// ```
    /// use ixir::context::{Context, Dim, Type};
    /// use ixir::dialects::memref::{Alloc, SubView};
    /// use ixir::ir::{Builder, Ir};
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
    /// let b = &mut Builder::new(&mut ir);
    /// let ty = Type::memref(b, &[Dim::Fixed(4), Dim::Fixed(8)], Type::index(b));
    /// let matrix = Alloc::create(b, ty, &[]).memref(b);
    /// let (offsets, sizes, strides) = ([0.into(), 3.into()], [4.into(), 1.into()], [1.into(); 2]);
    /// let column = SubView::create_rank_reduced(b, matrix, &offsets, &sizes, &strides, &[0]);
    /// let ty = column.result(b).ty(b);
    /// assert_eq!(ty.display(b).to_string(), "memref<4xindex, strided<[8], offset: 3>>");
    /// ```
    pub struct SubView = "memref.subview" {
        operands: [
            source: StridedMemRef,
            dynamic_offsets: Variadic<Index>,
            dynamic_sizes: Variadic<Index>,
            dynamic_strides: Variadic<Index>,
        ],
        results: [result: StridedMemRef],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [Pure, LocalVerify, LocalFold],
        format: "$source ``
            custom<DynamicIndexList>($dynamic_offsets, $static_offsets)
            custom<DynamicIndexList>($dynamic_sizes, $static_sizes)
            custom<DynamicIndexList>($dynamic_strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)",
    }
}

window_methods!(SubView);
name_results!(SubView: "subview");

/// The numbers of some dimensions, in rising order.
type Dims = SmallVec<[usize; 4]>;

impl SubView {
    /// Builds a view of the same rank, and infers its type.
    ///
    /// # Panics
    /// If `source` is not a strided memref, a list does not have its rank, or a size is negative.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        source: Value,
        offsets: &[Bound],
        sizes: &[Bound],
        strides: &[Bound],
    ) -> Self {
        let all = Dims::from_iter(0..sizes.len());
        Self::create_rank_reduced(builder, source, offsets, sizes, strides, &all)
    }

    /// Like [`create`](Self::create), but the view has only the dimensions that are `kept`.
    ///
    /// # Panics
    /// Also if those are not in rising order, or one of the others lacks the static size 1.
    #[doc(alias = "inferRankReducedResultType")]
    #[track_caller]
    pub fn create_rank_reduced(
        builder: &mut impl Build,
        source: Value,
        offsets: &[Bound],
        sizes: &[Bound],
        strides: &[Bound],
        kept: &[usize],
    ) -> Self {
        let mut unmatched = kept.iter().peekable();
        let drops_only_units = (sizes.iter().enumerate())
            .all(|(dim, &size)| unmatched.next_if_eq(&&dim).is_some() || size == Bound::Static(1));
        assert!(
            drops_only_units && unmatched.next().is_none(),
            "a subview must keep its dimensions in order, and can drop only those of size 1"
        );
        let window = Window::new(offsets, sizes, strides);
        let ty = subview_type(builder, MemRefType::of(source, builder), &window, kept).expect(
            "a subview needs a strided source, three lists of its rank, and no negative size",
        );
        Self::from_window(builder, source, &window, ty)
    }

    /// For each dimension of the result, the dimension of the source that it is. Linear in the rank.
    #[doc(alias = "getDroppedDims")]
    #[track_caller]
    pub fn kept_dims(self, ir: &Ir) -> SmallVec<[usize; 4]> {
        let full = Slice::new(ir, MemRefType::of(self.source(ir), ir), &self.window(ir));
        let kept = full.and_then(|full| full.find_dims(ir, MemRefType::of(self.result(ir), ir)));
        kept.expect("the result of 'memref.subview' has the wrong type")
    }
}

impl Verify for SubView {
    fn verify(self, ir: &Ir) -> Result {
        let source = MemRefType::of(self.source(ir), ir);
        let window = self.checked_window(ir, source.rank(ir), source.rank(ir))?;
        check_same_space(*self, ir)?;
        check_same_element(*self, ir)?;
        let full = Slice::new(ir, source, &window).expect("the window has been checked");
        if full.find_dims(ir, MemRefType::of(self.result(ir), ir)).is_none() {
            let expected = source.with_strides(ir, &full.shape, &full.layout);
            let expected = expected.expect("it has the source's rank");
            let problem = format_args!(
                "needs its result to be '{}', or that without some dimensions of size 1",
                expected.brief(ir)
            );
            return Err(self.op_error(ir, problem));
        }
        match dim_out_of_bounds(source.shape(ir), &window) {
            Some(dim) => {
                Err(self.op_error(ir, format_args!("is out of bounds in dimension {dim}")))
            }
            None => Ok(()),
        }
    }
}

/// The type of a view that keeps only the dimensions `kept` of `window`.
pub(super) fn subview_type(
    ctx: &Context,
    source: MemRefType,
    window: &Window,
    kept: &[usize],
) -> Option<MemRefType> {
    let Slice { shape, layout: StridedLayout { offset, strides } } =
        Slice::new(ctx, source, window)?;
    let shape: Shape = kept.iter().map(|&dim| shape[dim]).collect();
    let strides = kept.iter().map(|&dim| strides[dim]).collect();
    source.with_strides(ctx, &shape, &StridedLayout { offset, strides })
}

/// A dimension in which the window is known to start or end past the end of `shape`.
pub(super) fn dim_out_of_bounds(shape: &[Dim], window: &Window) -> Option<usize> {
    (0..shape.len()).find(|&dim| {
        let (Some(end), Some(first)) = (size_of_dim(shape[dim]), window.offsets[dim].as_static())
        else {
            return false;
        };
        let last = match (window.sizes[dim], window.strides[dim]) {
            (Bound::Static(size), Bound::Static(stride)) => {
                i128::from(first) + (i128::from(size) - 1) * i128::from(stride)
            }
            _ => first.into(),
        };
        first >= end || last >= end.into()
    })
}

/// The shape and layout of a view that keeps all dimensions.
struct Slice {
    shape: Shape,
    layout: StridedLayout,
}

impl Slice {
    fn new(ctx: &Context, source: MemRefType, window: &Window) -> Option<Self> {
        let mut layout = source.strided_layout(ctx)?;
        let Window { offsets, sizes, strides } = window;
        if [offsets, sizes, strides].iter().any(|list| list.len() != layout.strides.len()) {
            return None;
        }
        for ((stride, first), step) in layout.strides.iter_mut().zip(offsets).zip(strides) {
            layout.offset = add(layout.offset, mul(first.as_static(), *stride));
            *stride = mul(*stride, step.as_static());
        }
        Some(Self { shape: shape_of(sizes)?, layout })
    }

    /// The dimensions that `view` keeps, if it is this slice without some dimensions of size 1. Of
    /// several with the same size and stride, it keeps the innermost, as in MLIR.
    fn find_dims(&self, ctx: &Context, view: MemRefType) -> Option<Dims> {
        let layout = view.strided_layout(ctx).filter(|own| own.offset == self.layout.offset)?;
        let mut wanted = view.shape(ctx).iter().zip(&layout.strides).rev().peekable();
        let mut kept = Dims::new();
        for (dim, own) in self.shape.iter().zip(&self.layout.strides).enumerate().rev() {
            if wanted.next_if_eq(&own).is_some() {
                kept.push(dim);
            } else if *own.0 != Dim::Fixed(1) {
                return None;
            }
        }
        kept.reverse();
        wanted.next().is_none().then_some(kept)
    }
}
