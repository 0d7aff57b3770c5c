//! The typed view of a memref type, and the constraints on the ops' operands.

use std::ops::Deref;

use super::StridedLayout;
use crate::context::{Attribute, AttributeKind, Context, Dim, InvalidValue, Type, TypeKind};
use crate::define_constraint;
use crate::definition::AsAttribute;
use crate::ir::{Ir, Value};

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
    ) -> Result<Self, InvalidValue> {
        let (element, memory_space) = (self.element_type(ctx), self.memory_space(ctx));
        Type::new(ctx, TypeKind::MemRef { shape: shape.into(), element, layout, memory_space })
            .map(Self)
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

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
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
