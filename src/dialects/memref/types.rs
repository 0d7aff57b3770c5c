//! The typed view of a memref type, and the constraints on the ops' operands.

use std::ops::Deref;

use smallvec::SmallVec;

use super::layout::size_of_dim;
use super::{Result, StridedLayout};
use crate::context::{Attribute, AttributeKind, Context, Dim, InvalidValue, Type, TypeKind};
use crate::define_constraint;
use crate::definition::{AsAttribute, TypeConstraint};
use crate::ir::{Ir, Op, Value};

/// A [`Type`] that is known to be a ranked memref. It derefs to the type.
///
/// ```
/// use ixir::context::{Context, Dim, Type};
/// use ixir::dialects::memref::MemRefType;
///
/// let ctx = &Context::default();
/// let ty = Type::memref(ctx, &[Dim::Fixed(2), Dim::Dynamic, Dim::Fixed(8)], Type::index(ctx));
/// let layout = MemRefType::from_type(ctx, ty).unwrap().strided_layout(ctx).unwrap();
/// assert_eq!((layout.offset, &layout.strides[..]), (Some(0), &[None, Some(8), Some(1)][..]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType(Type);

define_constraint! {
    /// Memrefs of a known rank.
    pub struct RankedMemRef = "a ranked memref", |ty, ctx| {
        matches!(ty.kind(ctx), TypeKind::MemRef { .. })
    };
    /// Ranked and unranked memrefs.
    #[doc(alias = "BaseMemRefType", alias = "AnyRankedOrUnrankedMemRef")]
    pub struct AnyMemRef = "a memref", |ty, ctx| {
        matches!(ty.kind(ctx), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    };
    /// Ranked memrefs that have a [strided layout](MemRefType::strided_layout).
    pub struct StridedMemRef = "a memref with a strided layout", |ty, ctx| {
        MemRefType::from_type(ctx, ty).is_some_and(|ty| ty.strided_layout(ctx).is_some())
    };
    pub(super) struct FlatMemRef = "a memref of rank 1", |ty, ctx| {
        MemRefType::from_type(ctx, ty).is_some_and(|ty| ty.rank(ctx) == 1)
    };
    pub(super) struct StaticMemRef = "a memref of static shape", |ty, ctx| {
        MemRefType::from_type(ctx, ty).is_some_and(|ty| ty.num_dynamic_dims(ctx) == 0)
    };
}

impl MemRefType {
    /// `ty`, if it is a ranked memref.
    #[inline]
    #[track_caller]
    pub fn from_type(ctx: &Context, ty: Type) -> Option<Self> {
        matches!(ty.kind(ctx), TypeKind::MemRef { .. }).then_some(Self(ty))
    }

    /// The type of `value`.
    ///
    /// # Panics
    /// If that is not a ranked memref.
    #[inline]
    #[track_caller]
    pub fn of(value: Value, ir: &Ir) -> Self {
        Self::from_type(ir, value.ty(ir)).expect("the value is not a ranked memref")
    }

    /// The size of each dimension.
    #[inline]
    #[track_caller]
    pub fn shape(self, ctx: &Context) -> &[Dim] {
        self.0.shape(ctx).expect("it was checked on creation")
    }

    /// The number of dimensions.
    #[inline]
    #[track_caller]
    pub fn rank(self, ctx: &Context) -> usize {
        self.shape(ctx).len()
    }

    /// The number of sizes that are `?`. Linear in the rank.
    #[track_caller]
    pub fn num_dynamic_dims(self, ctx: &Context) -> usize {
        self.shape(ctx).iter().filter(|&&dim| dim == Dim::Dynamic).count()
    }

    /// The type of the elements.
    #[inline]
    #[track_caller]
    pub fn element_type(self, ctx: &Context) -> Type {
        self.0.element_type(ctx).expect("it was checked on creation")
    }

    /// The layout as it is written. `None` is the identity: rows one after another, from offset 0.
    #[inline]
    #[track_caller]
    pub fn layout(self, ctx: &Context) -> Option<Attribute> {
        match *self.kind(ctx) {
            TypeKind::MemRef { layout, .. } => layout,
            _ => None,
        }
    }

    /// Whether the layout is the identity, which for rank 1 can also be written `strided<[1]>`.
    #[doc(alias = "isIdentity")]
    #[track_caller]
    pub fn has_identity_layout(self, ctx: &Context) -> bool {
        match self.layout(ctx).map(|layout| layout.kind(ctx)) {
            Some(AttributeKind::Strided { strides, offset }) => {
                **strides == [Some(1)] && *offset == Some(0)
            }
            other => other.is_none(),
        }
    }

    /// The memory space. `None` is the default one.
    #[inline]
    #[track_caller]
    pub fn memory_space(self, ctx: &Context) -> Option<Attribute> {
        memory_space(self.0, ctx)
    }

    /// The layout as an offset and strides. `None` if it is a dialect's attribute, or an affine map
    /// that is not one linear function of the indices. Linear in the rank and the map.
    #[doc(alias = "getStridesAndOffset", alias = "isStrided")]
    #[track_caller]
    pub fn strided_layout(self, ctx: &Context) -> Option<StridedLayout> {
        match self.layout(ctx) {
            None => Some(StridedLayout::row_major(self.shape(ctx))),
            Some(layout) => StridedLayout::from_attribute(ctx, layout),
        }
    }

    /// A memref of the same elements in the same memory space.
    ///
    /// # Errors
    /// If the shape or the layout breaks the rules of [`TypeKind::MemRef`].
    #[track_caller]
    pub fn with_shape_and_layout(
        self,
        ctx: &Context,
        shape: &[Dim],
        layout: Option<Attribute>,
    ) -> std::result::Result<Self, InvalidValue> {
        let (element, memory_space) = (self.element_type(ctx), self.memory_space(ctx));
        Type::new(ctx, TypeKind::MemRef { shape: shape.into(), element, layout, memory_space })
            .map(Self)
    }

    /// The memref of rank 0 with the element type and memory space of a ranked or unranked `memref`.
    pub(super) fn scalar_like(ctx: &Context, memref: Type) -> Option<Self> {
        let element = memref.element_type(ctx).filter(|_| AnyMemRef::accepts(memref, ctx))?;
        let (shape, memory_space) = (Box::default(), memory_space(memref, ctx));
        Type::new(ctx, TypeKind::MemRef { shape, element, layout: None, memory_space })
            .ok()
            .map(Self)
    }

    /// A memref of the same elements in the same memory space, with a `strided<...>` layout.
    #[track_caller]
    pub(super) fn with_strides(
        self,
        ctx: &Context,
        shape: &[Dim],
        layout: &StridedLayout,
    ) -> Option<Self> {
        self.with_shape_and_layout(ctx, shape, Some(layout.to_attribute(ctx))).ok()
    }

    /// The offset, the sizes and the strides, in that order, if the layout is strided.
    pub(super) fn metadata(self, ctx: &Context) -> Option<SmallVec<[Option<i64>; 8]>> {
        let StridedLayout { offset, strides } = self.strided_layout(ctx)?;
        let sizes = self.shape(ctx).iter().map(|&dim| size_of_dim(dim));
        Some([offset].into_iter().chain(sizes).chain(strides).collect())
    }

    /// Whether the type fixes the offset, the sizes and the strides.
    pub(super) fn is_fully_static(self, ctx: &Context) -> bool {
        self.metadata(ctx).is_some_and(|numbers| numbers.iter().all(Option::is_some))
    }

    /// The number of symbols in the layout, each of which an allocation has to give a value.
    pub(super) fn num_layout_symbols(self, ctx: &Context) -> usize {
        match self.layout(ctx).map(|layout| layout.kind(ctx)) {
            Some(AttributeKind::AffineMap(map)) => map.num_symbols() as usize,
            Some(AttributeKind::Strided { strides, offset }) => {
                strides.iter().chain([offset]).filter(|entry| entry.is_none()).count()
            }
            _ => 0,
        }
    }
}

impl Deref for MemRefType {
    type Target = Type;

    fn deref(&self) -> &Type {
        &self.0
    }
}

impl AsAttribute for MemRefType {
    const SUMMARY: &'static str = "a ranked memref type";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        Self::from_type(ctx, attribute.as_type(ctx)?)
    }

    fn try_into_attribute(self, ctx: &Context) -> std::result::Result<Attribute, InvalidValue> {
        self.0.try_into_attribute(ctx)
    }
}

/// The memory space of a ranked or unranked memref.
#[inline]
pub(super) fn memory_space(ty: Type, ctx: &Context) -> Option<Attribute> {
    match *ty.kind(ctx) {
        TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => {
            memory_space
        }
        _ => None,
    }
}

/// The rule for the type of a value that is loaded or stored.
#[inline]
pub(super) fn element_of(ctx: &Context, memref: Type) -> Option<Type> {
    Some(MemRefType::from_type(ctx, memref)?.element_type(ctx))
}

/// Checks that the first operand of `op` and its result have the same type of element.
pub(super) fn check_same_element(op: Op, ir: &Ir) -> Result {
    let [source, result] = source_and_result(op, ir).map(|ty| ty.element_type(ir));
    require!(op, ir, source == result, "needs its source and result to have the same element type");
    Ok(())
}

/// Checks that the first operand of `op` and its result are in the same memory space.
pub(super) fn check_same_space(op: Op, ir: &Ir) -> Result {
    let [source, result] = source_and_result(op, ir).map(|ty| memory_space(ty, ir));
    require!(
        op,
        ir,
        source == result,
        "needs its source and result to be in the same memory space"
    );
    Ok(())
}

/// Checks that neither the first operand of `op` nor its result has a layout other than the identity.
pub(super) fn check_identity_layouts(op: Op, ir: &Ir) -> Result {
    for ty in source_and_result(op, ir) {
        let is_identity = MemRefType::from_type(ir, ty).is_none_or(|ty| ty.has_identity_layout(ir));
        require!(op, ir, is_identity, "needs '{}' to have the identity layout", ty.brief(ir));
    }
    Ok(())
}

/// The error for an op whose result should have the type `expected`.
pub(super) fn wrong_result_type(op: Op, ir: &Ir, expected: MemRefType) -> Result {
    let (expected, found) = (expected.brief(ir), op.result(ir, 0).ty(ir).brief(ir));
    Err(op.op_error(ir, format_args!("needs its result to be '{expected}', not '{found}'")))
}

fn source_and_result(op: Op, ir: &Ir) -> [Type; 2] {
    [op.operand(ir, 0), op.result(ir, 0)].map(|value| value.ty(ir))
}
