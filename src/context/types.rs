//! The [`Type`] handle: its constructors and typed accessors.
//!
//! The most common types take the first indices of every context, so they cost no lookup.

use std::num::NonZeroU32;

use super::error::or_panic;
use super::interner::KeyHash;
use super::nested::{Entry, Summary};
use super::{
    Context, ContextId, Dim, FloatFormat, InvalidValue, Signedness, TypeKind, hash_without_context,
};

/// An interned type. Equal handles mean equal types.
///
/// [`Type::new`] makes any type, and returns an error if it is invalid. The named constructors are
/// for arguments known to be valid, and panic where it would fail. Making a type is linear in its
/// direct parts.
///
/// ```
/// use ixir::context::{Context, Dim, FloatFormat, Type, TypeKind};
///
/// let ctx = &Context::default();
/// let f32 = Type::float(ctx, FloatFormat::F32);
/// let rows = Type::tensor(ctx, &[Dim::Dynamic, Dim::Fixed(4)], f32);
/// assert_eq!(rows.display(ctx).to_string(), "tensor<?x4xf32>");
/// assert_eq!(rows.element_type(ctx), Some(f32));
/// assert!(matches!(rows.kind(ctx), TypeKind::Tensor { encoding: None, .. }));
///
/// assert!(Type::new(ctx, TypeKind::Complex(f32)).is_ok());
/// assert!(Type::new(ctx, TypeKind::Complex(rows)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    raw: RawType,
    context: ContextId,
}

impl Type {
    /// Interns a type, or returns which rule or limit it breaks.
    #[doc(alias = "getChecked")]
    pub fn new(ctx: &Context, mut kind: TypeKind) -> Result<Self, InvalidValue> {
        kind.canonicalize(ctx);
        let types = &ctx.shared.types;
        // A function type hashes as its two lists, so that `try_function` can look one up without
        // allocating.
        let hash = match &kind {
            TypeKind::Function { inputs, results } => types.hash((inputs, results)),
            other => types.hash(other),
        };
        if let Some(index) = types.find(hash, |entry| entry.kind == kind) {
            return Ok(RawType::at(index).to_handle(ctx));
        }
        Self::insert(ctx, hash, kind)
    }

    /// `none`.
    #[inline]
    pub fn none(ctx: &Context) -> Self {
        RawType::at(NONE).to_handle(ctx)
    }

    /// `index`.
    #[inline]
    pub fn index(ctx: &Context) -> Self {
        RawType::at(INDEX).to_handle(ctx)
    }

    /// The signless integer type of `width` bits.
    ///
    /// # Panics
    /// Past [`MAX_INTEGER_WIDTH`](super::limits::MAX_INTEGER_WIDTH).
    #[inline]
    #[track_caller]
    pub fn integer(ctx: &Context, width: u32) -> Self {
        match COMMON_WIDTHS.iter().position(|&common| common == width) {
            Some(place) => RawType::at(FIRST_INTEGER + place as u32).to_handle(ctx),
            None => or_panic(Self::new(ctx, signless(width))),
        }
    }

    /// The float type of a format.
    #[inline]
    pub fn float(ctx: &Context, format: FloatFormat) -> Self {
        RawType::at(FIRST_FLOAT + format as u32).to_handle(ctx)
    }

    /// `(inputs) -> results`. Allocates only if the type is new.
    ///
    /// # Panics
    /// Past the [`limits`](super::limits) on nesting and size.
    #[track_caller]
    pub fn function(ctx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        or_panic(Self::try_function(ctx, inputs, results))
    }

    /// `tuple<types>`.
    ///
    /// # Panics
    /// Past the [`limits`](super::limits) on nesting and size.
    #[track_caller]
    pub fn tuple(ctx: &Context, types: &[Type]) -> Self {
        or_panic(Self::new(ctx, TypeKind::Tuple(types.into())))
    }

    /// `vector<shape x element>`.
    ///
    /// # Panics
    /// If it breaks the rules of [`TypeKind::Vector`].
    #[track_caller]
    pub fn vector(ctx: &Context, shape: &[Dim], element: Type) -> Self {
        or_panic(Self::new(ctx, TypeKind::Vector { shape: shape.into(), element }))
    }

    /// `tensor<shape x element>`, without an encoding.
    ///
    /// # Panics
    /// If it breaks the rules of [`TypeKind::Tensor`].
    #[track_caller]
    pub fn tensor(ctx: &Context, shape: &[Dim], element: Type) -> Self {
        or_panic(Self::new(ctx, TypeKind::Tensor { shape: shape.into(), element, encoding: None }))
    }

    /// `memref<shape x element>`, with the default layout and memory space.
    ///
    /// # Panics
    /// If it breaks the rules of [`TypeKind::MemRef`].
    #[track_caller]
    pub fn memref(ctx: &Context, shape: &[Dim], element: Type) -> Self {
        let shape = shape.into();
        or_panic(Self::new(
            ctx,
            TypeKind::MemRef { shape, element, layout: None, memory_space: None },
        ))
    }

    /// The type's kind and parameters.
    #[inline]
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> &TypeKind {
        &self.entry(ctx).kind
    }

    /// Whether this is `index`.
    #[inline]
    #[track_caller]
    pub fn is_index(self, ctx: &Context) -> bool {
        self.raw(ctx) == RawType::at(INDEX)
    }

    /// Whether this is an integer type that is neither signed nor unsigned.
    #[inline]
    #[track_caller]
    pub fn is_signless_integer(self, ctx: &Context) -> bool {
        self.signedness(ctx) == Some(Signedness::Signless)
    }

    /// The width of an integer type. `index` has none.
    #[inline]
    #[track_caller]
    pub fn int_width(self, ctx: &Context) -> Option<u32> {
        match *self.kind(ctx) {
            TypeKind::Integer { width, .. } => Some(width),
            _ => None,
        }
    }

    /// The element type of a vector or tensor, and otherwise the type itself.
    #[inline]
    #[track_caller]
    pub fn scalar(self, ctx: &Context) -> Type {
        match *self.kind(ctx) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element } => element,
            _ => self,
        }
    }

    /// The width of the [`Int`](super::Int) in a constant of this type: 64 for `index`.
    #[inline]
    #[track_caller]
    pub fn constant_width(self, ctx: &Context) -> Option<u32> {
        if self.is_index(ctx) { Some(64) } else { self.int_width(ctx) }
    }

    /// The signedness of an integer type.
    #[inline]
    #[track_caller]
    pub fn signedness(self, ctx: &Context) -> Option<Signedness> {
        match *self.kind(ctx) {
            TypeKind::Integer { signedness, .. } => Some(signedness),
            _ => None,
        }
    }

    /// The format of a float type.
    #[inline]
    #[track_caller]
    pub fn float_format(self, ctx: &Context) -> Option<FloatFormat> {
        match *self.kind(ctx) {
            TypeKind::Float(format) => Some(format),
            _ => None,
        }
    }

    /// The inputs and results of a function type.
    #[inline]
    #[track_caller]
    pub fn as_function(self, ctx: &Context) -> Option<(&[Type], &[Type])> {
        match self.kind(ctx) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref, ranked or not.
    #[inline]
    #[track_caller]
    pub fn element_type(self, ctx: &Context) -> Option<Type> {
        match *self.kind(ctx) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The sizes of a vector, ranked tensor or ranked memref.
    #[inline]
    #[track_caller]
    pub fn shape(self, ctx: &Context) -> Option<&[Dim]> {
        match self.kind(ctx) {
            TypeKind::Vector { shape, .. }
            | TypeKind::Tensor { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The product of the sizes, if none is dynamic and it fits in an `i64`. A scalable size counts
    /// as its minimum. Linear in the rank.
    #[doc(alias = "getNumElements")]
    #[track_caller]
    pub fn element_count(self, ctx: &Context) -> Option<u64> {
        let mut sizes = self.shape(ctx)?.iter().map(|dim| dim.size());
        let count = sizes.try_fold(1u64, |count, size| Some(count.saturating_mul(size?)))?;
        i64::try_from(count).is_ok().then_some(count)
    }

    /// The same container with another element type, or `element` itself if this is not a container.
    /// Fails if the container cannot hold such elements. Linear in the rank.
    #[doc(alias = "cloneWith")]
    #[track_caller]
    pub fn with_element_type(self, ctx: &Context, element: Type) -> Result<Type, InvalidValue> {
        let mut kind = self.kind(ctx).clone();
        match &mut kind {
            TypeKind::Vector { element: old, .. }
            | TypeKind::Tensor { element: old, .. }
            | TypeKind::UnrankedTensor { element: old }
            | TypeKind::MemRef { element: old, .. }
            | TypeKind::UnrankedMemRef { element: old, .. } => *old = element,
            _ => return Ok(element),
        }
        Self::new(ctx, kind)
    }

    pub(crate) fn try_function(
        ctx: &Context,
        inputs: &[Type],
        results: &[Type],
    ) -> Result<Self, InvalidValue> {
        let types = &ctx.shared.types;
        let hash = types.hash((inputs, results));
        let known = types.find(hash, |entry| match &entry.kind {
            TypeKind::Function { inputs: i, results: r } => **i == *inputs && **r == *results,
            _ => false,
        });
        match known {
            Some(index) => Ok(RawType::at(index).to_handle(ctx)),
            None => {
                let kind = TypeKind::Function { inputs: inputs.into(), results: results.into() };
                Self::insert(ctx, hash, kind)
            }
        }
    }

    /// Checks and adds a type that is in canonical form.
    fn insert(ctx: &Context, hash: KeyHash, kind: TypeKind) -> Result<Self, InvalidValue> {
        let summary = Summary::new(ctx, &kind, kind.local_summary(ctx))?.record_print_state(&[
            &ctx.shared.may_need_aliases,
            &ctx.shared.types_may_need_aliases,
        ]);
        kind.check(ctx)?;
        Ok(RawType::at(ctx.shared.types.insert(hash, Entry { kind, summary })).to_handle(ctx))
    }

    /// A number that is not 0, and that no other handle of its kind has in any context.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.context.0.get()) << 32 | u64::from(self.raw.0.get())
    }

    #[inline]
    #[track_caller]
    pub(crate) fn raw(self, ctx: &Context) -> RawType {
        assert!(self.context == ctx.id, "the type belongs to another Context");
        self.raw
    }

    #[inline]
    #[track_caller]
    pub(super) fn entry(self, ctx: &Context) -> &Entry<TypeKind> {
        ctx.shared.types.get(self.raw(ctx).0.get() - 1)
    }
}

hash_without_context!(Type);

/// A [`Type`] without its context, as the IR's tables hold it. The default is `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RawType(NonZeroU32);

impl RawType {
    /// Never 0.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    /// The handle for this index, which must come from `ctx`.
    #[inline]
    pub(crate) fn to_handle(self, ctx: &Context) -> Type {
        Type { raw: self, context: ctx.id }
    }

    #[inline]
    const fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }
}

impl Default for RawType {
    #[inline]
    fn default() -> Self {
        Self::at(NONE)
    }
}

const _: () = assert!(size_of::<Option<RawType>>() == 4 && size_of::<Option<Type>>() == 8);

const NONE: u32 = 0;
const INDEX: u32 = 1;
const FIRST_INTEGER: u32 = 2;
const COMMON_WIDTHS: [u32; 5] = [32, 64, 1, 8, 16];
const FIRST_FLOAT: u32 = FIRST_INTEGER + COMMON_WIDTHS.len() as u32;

fn signless(width: u32) -> TypeKind {
    TypeKind::Integer { width, signedness: Signedness::Signless }
}

/// Fills a new context's first indices, in the order of the constants above.
pub(super) fn intern_common(ctx: &Context) {
    for kind in [TypeKind::None, TypeKind::Index].into_iter().chain(COMMON_WIDTHS.map(signless)) {
        or_panic(Type::new(ctx, kind));
    }
    for format in FloatFormat::ALL {
        let ty = or_panic(Type::new(ctx, TypeKind::Float(format)));
        debug_assert_eq!(ty, Type::float(ctx, format), "formats are listed in declaration order");
    }
}
