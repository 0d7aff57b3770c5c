//! The kinds of type, and the rules that each must meet to be interned.

use super::error::require;
use super::limits::MAX_INTEGER_WIDTH;
use super::nested::{LocalSummary, nested};
use super::{
    Attribute, AttributeKind, Context, DataKind, DialectValue, FloatFormat, InvalidValue, Opaque,
    Type,
};

/// The kind and parameters of a [`Type`]. Match on it to read a type; pass it to [`Type::new`] to
/// make one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `none`.
    None,
    /// `index`, whose constants have 64 bits.
    Index,
    /// `i32`, `si8`, `ui1`.
    Integer {
        /// In bits, up to [`MAX_INTEGER_WIDTH`].
        width: u32,
        /// How the bits are read.
        signedness: Signedness,
    },
    /// `f32`, `bf16` and the like.
    Float(FloatFormat),
    /// `complex<f32>`, of an integer or float type.
    Complex(Type),
    /// `tuple<i32, f32>`.
    Tuple(Box<[Type]>),
    /// `(i32, i32) -> i1`.
    Function {
        /// The types of the arguments.
        inputs: Box<[Type]>,
        /// The types of the results.
        results: Box<[Type]>,
    },
    /// `vector<4x[8]xf32>`.
    Vector {
        /// Positive sizes, none of them dynamic.
        shape: Box<[Dim]>,
        /// An integer, index, float or dialect type.
        element: Type,
    },
    /// `tensor<4x?xf32>`.
    #[doc(alias = "RankedTensorType")]
    Tensor {
        /// Sizes, none of them scalable.
        shape: Box<[Dim]>,
        /// An integer, index, float, complex, vector or dialect type.
        element: Type,
        /// Extra information whose meaning a dialect defines, such as sparsity.
        encoding: Option<Attribute>,
    },
    /// `tensor<*xf32>`.
    UnrankedTensor {
        /// As in a ranked tensor.
        element: Type,
    },
    /// `memref<4x?xf32, strided<[?, 1]>, 3>`.
    MemRef {
        /// Sizes, none of them scalable.
        shape: Box<[Dim]>,
        /// A valid element type of a tensor, or a memref type.
        element: Type,
        /// The map from indices to addresses. `None` is the identity.
        layout: Option<Attribute>,
        /// An integer, string, dictionary or dialect attribute. `None` stands for zero.
        memory_space: Option<Attribute>,
    },
    /// `memref<*xf32>`.
    UnrankedMemRef {
        /// As in a ranked memref.
        element: Type,
        /// As in a ranked memref.
        memory_space: Option<Attribute>,
    },
    /// A type that a registered dialect defines.
    Dialect(DialectValue),
    /// A type of a dialect that is not registered.
    Opaque(Opaque),
}

/// How the bits of an integer type are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// The size of a shaped type along one dimension. Sizes go up to `i64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    /// `4`.
    Fixed(u64),
    /// `[4]`: a multiple of this size, set by the hardware.
    Scalable(u64),
    /// `?`.
    Dynamic,
}

impl Dim {
    /// The size, or the minimum size if it is scalable.
    pub fn size(self) -> Option<u64> {
        match self {
            Self::Fixed(size) | Self::Scalable(size) => Some(size),
            Self::Dynamic => None,
        }
    }
}

nested!(TypeKind {
    Self::None | Self::Index | Self::Integer { .. } | Self::Float(_) => [],
    Self::Complex(element) | Self::Vector { element, .. } | Self::UnrankedTensor { element } => [element],
    Self::Tuple(types) => [types],
    Self::Function { inputs, results } => [inputs, results],
    Self::Tensor { element, encoding, .. } => [element, encoding],
    Self::MemRef { element, layout, memory_space, .. } => [element, layout, memory_space],
    Self::UnrankedMemRef { element, memory_space } => [element, memory_space],
    Self::Dialect(value) => [value],
    Self::Opaque(opaque) => [opaque],
});

impl TypeKind {
    /// Whether MLIR prints this type through an alias.
    pub(crate) fn is_long_tuple(&self) -> bool {
        matches!(self, Self::Tuple(types) if types.len() > 16)
    }

    /// Drops a layout or memory space that equals the default.
    pub(super) fn canonicalize(&mut self, ctx: &Context) {
        if let Self::MemRef { memory_space, .. } | Self::UnrankedMemRef { memory_space, .. } = self
        {
            memory_space.take_if(|space| space.as_int(ctx).is_some_and(|space| space.is_zero()));
        }
        if let Self::MemRef { shape, layout, .. } = self {
            layout.take_if(|layout| {
                matches!(layout.kind(ctx), AttributeKind::AffineMap(map)
                    if map.results().len() == shape.len() && map.is_identity())
            });
        }
        // Text cannot tell a dialect's layout from its memory space when only one is given.
        if let Self::MemRef { layout, memory_space: memory_space @ None, .. } = self {
            *memory_space = layout.take_if(|layout| layout.kind(ctx).is_of_dialect());
        }
    }

    pub(super) fn check(&self, ctx: &Context) -> Result<(), InvalidValue> {
        match self {
            Self::Integer { width, .. } => require!(
                *width <= MAX_INTEGER_WIDTH,
                "the integer type is wider than the limit of {MAX_INTEGER_WIDTH} bits"
            ),
            Self::Complex(element) => require!(
                matches!(element.kind(ctx), Self::Integer { .. } | Self::Float(_)),
                "the parts of a complex number must be integers or floats"
            ),
            Self::Vector { shape, element } => {
                require!(
                    shape.iter().all(|dim| matches!(dim.size(), Some(1..=MAX_DIM))),
                    "the sizes of a vector must be constant, positive and below 2^63"
                );
                require!(
                    element.kind(ctx).is_scalar(),
                    "a vector cannot have elements of this type"
                );
            }
            Self::Tensor { shape, element, .. } => {
                check_shape(shape)?;
                check_tensor_element(element.kind(ctx))?;
            }
            Self::UnrankedTensor { element } => check_tensor_element(element.kind(ctx))?,
            Self::MemRef { shape, element, layout, memory_space } => {
                check_shape(shape)?;
                check_memref(ctx, element.kind(ctx), *memory_space)?;
                if let Some(layout) = layout {
                    check_layout(layout.kind(ctx), shape.len())?;
                }
            }
            Self::UnrankedMemRef { element, memory_space } => {
                check_memref(ctx, element.kind(ctx), *memory_space)?;
            }
            Self::Dialect(value) => value.check(ctx, DataKind::Type, None)?,
            Self::Opaque(opaque) => opaque.check(ctx, DataKind::Type)?,
            Self::None | Self::Index | Self::Float(_) | Self::Tuple(_) | Self::Function { .. } => {}
        }
        Ok(())
    }

    pub(super) fn local_summary(&self, ctx: &Context) -> LocalSummary {
        match self {
            Self::Vector { shape, .. }
            | Self::Tensor { shape, .. }
            | Self::MemRef { shape, .. } => {
                LocalSummary { bytes: size_of_val(&**shape), ..LocalSummary::default() }
            }
            Self::Dialect(value) => value.local_summary(ctx, DataKind::Type),
            Self::Opaque(opaque) => opaque.local_summary(ctx),
            _ => {
                LocalSummary { needs_print_state: self.is_long_tuple(), ..LocalSummary::default() }
            }
        }
    }

    /// Dialects' types count as scalars, since some of them are valid element types.
    fn is_scalar(&self) -> bool {
        matches!(
            self,
            Self::Index
                | Self::Integer { .. }
                | Self::Float(_)
                | Self::Dialect(_)
                | Self::Opaque(_)
        )
    }

    fn is_tensor_element(&self) -> bool {
        self.is_scalar() || matches!(self, Self::Complex(_) | Self::Vector { .. })
    }
}

const MAX_DIM: u64 = i64::MAX as u64;

fn check_shape(shape: &[Dim]) -> Result<(), InvalidValue> {
    require!(
        shape.iter().all(|dim| matches!(dim, Dim::Fixed(..=MAX_DIM) | Dim::Dynamic)),
        "the sizes of a tensor or memref must be dynamic, or fixed and below 2^63"
    );
    Ok(())
}

fn check_tensor_element(element: &TypeKind) -> Result<(), InvalidValue> {
    require!(element.is_tensor_element(), "a tensor cannot have elements of this type");
    Ok(())
}

fn check_memref(
    ctx: &Context,
    element: &TypeKind,
    memory_space: Option<Attribute>,
) -> Result<(), InvalidValue> {
    use AttributeKind::{Dictionary, Int, String};
    let is_memref = matches!(element, TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. });
    require!(
        is_memref || element.is_tensor_element(),
        "a memref cannot have elements of this type"
    );
    require!(
        memory_space.map(|space| space.kind(ctx)).is_none_or(|space| {
            space.is_of_dialect() || matches!(space, Int { .. } | String { .. } | Dictionary(_))
        }),
        "a memory space must be an integer, a string, a dictionary or a dialect's attribute"
    );
    Ok(())
}

fn check_layout(layout: &AttributeKind, rank: usize) -> Result<(), InvalidValue> {
    match layout.layout_rank() {
        Some(dims) => {
            require!(dims == rank, "the layout has rank {dims}, but the memref has rank {rank}")
        }
        None => require!(layout.is_of_dialect(), "this attribute cannot be the layout of a memref"),
    }
    Ok(())
}
