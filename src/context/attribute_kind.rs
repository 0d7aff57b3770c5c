//! The kinds of attribute, and the rules that each must meet to be interned.

use std::sync::atomic::{AtomicU64, Ordering};

use super::error::require;
use super::limits::MAX_CONSTANT_WIDTH;
use super::nested::{LocalSummary, nested};
use super::{
    AffineMap, Attribute, Context, DataKind, DenseArray, DenseElements, DialectValue, Float,
    Identifier, Int, IntegerSet, InvalidValue, Location, NamedAttribute, Opaque, Resource, Type,
    dictionary, elements,
};

/// The kind and contents of an [`Attribute`]. Match on it to read one; pass it to
/// [`Attribute::new`] to make one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeKind {
    /// `unit`, a flag that has no value.
    Unit,
    /// `42 : i32`, and `true` and `false`, which have the type `i1`.
    Int {
        /// An integer type or `index`.
        ty: Type,
        /// Of the type's [`constant_width`](Type::constant_width), up to [`MAX_CONSTANT_WIDTH`].
        value: Int,
    },
    /// `1.5 : f32`.
    Float(Float),
    /// `"text"`.
    String {
        /// Any bytes, UTF-8 or not.
        bytes: Box<[u8]>,
        /// The type after a colon. `None` stands for `none`.
        ty: Option<Type>,
    },
    /// A type as an attribute.
    Type(Type),
    /// `[1, "two"]`.
    Array(Box<[Attribute]>),
    /// `{a = 1, b}`. Names are not empty and not repeated; interning sorts by their bytes.
    Dictionary(Box<[NamedAttribute]>),
    /// `@outer::@inner`: one name or more, outermost first.
    SymbolRef(Box<[Identifier]>),
    /// `array<i32: 1, 2>`.
    DenseArray(DenseArray),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    DenseElements(DenseElements),
    /// `dense<["a", "b"]> : tensor<2x!d.string>`.
    DenseStrings {
        /// A type of static shape whose elements are not numbers.
        ty: Type,
        /// One string for each element, or a single one for a splat. Interning turns equal strings
        /// into a splat.
        values: Box<[Box<[u8]>]>,
    },
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`.
    Sparse {
        /// A type of static shape.
        ty: Type,
        /// Dense `i64` elements: a row of coordinates for each value.
        indices: Attribute,
        /// Dense elements or strings of rank one.
        values: Attribute,
    },
    /// `dense_resource<name> : tensor<2xi32>`.
    DenseResource {
        /// A vector, tensor or memref type.
        ty: Type,
        /// The resource that holds the elements.
        resource: Resource,
    },
    /// `affine_map<(d0)[s0] -> (d0 + s0)>`, which may be a memref layout.
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`.
    IntegerSet(IntegerSet),
    /// `strided<[?, 1], offset: 4>`, a memref layout. `None` is `?`.
    Strided {
        /// The step in elements along each dimension.
        strides: Box<[Option<i64>]>,
        /// The offset of the first element.
        offset: Option<i64>,
    },
    /// `distinct[0]<"payload">`.
    Distinct(Distinct),
    /// A location as an attribute.
    Location(Location),
    /// An attribute that a registered dialect defines.
    Dialect {
        /// Its name and parameters.
        value: DialectValue,
        /// The type after a colon, which it has exactly if its definition is typed.
        ty: Option<Type>,
    },
    /// An attribute of a dialect that is not registered.
    Opaque {
        /// Its dialect and text.
        opaque: Opaque,
        /// The type after a colon. `None` stands for `none`.
        ty: Option<Type>,
    },
}

/// The contents of `distinct[0]<...>`: an attribute that is equal only to itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Distinct {
    /// Unique in the process, so that it can be kept when the attribute is imported.
    id: u64,
    referenced: Attribute,
}

impl Distinct {
    /// A new identity for `referenced`, unequal to every other.
    #[track_caller]
    pub fn new(ctx: &Context, referenced: Attribute) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        referenced.assert_in(ctx);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), referenced }
    }

    /// The attribute in the angle brackets.
    pub fn referenced(&self) -> Attribute {
        self.referenced
    }
}

nested!(AttributeKind {
    Self::Unit | Self::Float(_) | Self::Strided { .. } => [],
    Self::AffineMap(_) | Self::IntegerSet(_) => [],
    Self::Int { ty, .. } | Self::Type(ty) => [ty],
    Self::DenseStrings { ty, .. } | Self::DenseResource { ty, .. } => [ty],
    Self::String { ty, .. } => [ty],
    Self::Array(items) => [items],
    Self::Dictionary(entries) => [entries],
    Self::SymbolRef(path) => [path],
    Self::DenseArray(array) => [array],
    Self::DenseElements(elements) => [elements],
    Self::Sparse { ty, indices, values } => [indices, values, ty],
    Self::Distinct(Distinct { referenced, .. }) => [referenced],
    Self::Location(location) => [location],
    Self::Dialect { value, ty } => [value, ty],
    Self::Opaque { opaque, ty } => [opaque, ty],
});

impl AttributeKind {
    /// The number of indices that a builtin memref layout takes.
    pub(crate) fn layout_rank(&self) -> Option<usize> {
        match self {
            Self::AffineMap(map) => Some(map.num_dims() as usize),
            Self::Strided { strides, .. } => Some(strides.len()),
            _ => None,
        }
    }

    pub(crate) fn is_of_dialect(&self) -> bool {
        matches!(self, Self::Dialect { .. } | Self::Opaque { .. })
    }

    pub(super) fn canonicalize(&mut self, ctx: &Context) {
        match self {
            Self::String { ty, .. } | Self::Opaque { ty, .. } => {
                ty.take_if(|ty| *ty == Type::none(ctx));
            }
            Self::Dialect { value, ty: ty @ Some(_) }
                if value
                    .definition(ctx, DataKind::Attribute)
                    .is_some_and(|data| data.is_typed && !data.needs_type) =>
            {
                ty.take_if(|ty| *ty == Type::none(ctx));
            }
            Self::Dictionary(entries) => dictionary::sort(ctx, entries),
            Self::DenseStrings { ty, values }
                if values.len() > 1
                    && ty.element_count(ctx) == Some(values.len() as u64)
                    && values.iter().all(|value| *value == values[0]) =>
            {
                *values = values[..1].into();
            }
            _ => {}
        }
    }

    pub(super) fn check(&self, ctx: &Context) -> Result<(), InvalidValue> {
        match self {
            Self::Int { ty, value } => {
                let width = value.width();
                require!(
                    ty.constant_width(ctx) == Some(width),
                    "an integer of {width} bits needs an integer type of that width"
                );
                Self::check_constant_width(width)?;
            }
            Self::Dictionary(entries) => dictionary::check(ctx, entries)?,
            Self::SymbolRef(path) => require!(!path.is_empty(), "a symbol reference needs a name"),
            Self::DenseStrings { ty, values } => elements::check_strings(ctx, *ty, values.len())?,
            Self::Sparse { ty, indices, values } => {
                elements::check_sparse(ctx, *ty, *indices, *values)?
            }
            Self::DenseResource { ty, resource } => {
                resource.assert_in(ctx);
                require!(
                    ty.element_type(ctx).is_some(),
                    "a dense resource needs a vector, tensor or memref type"
                );
            }
            Self::Strided { strides, offset } => require!(
                *offset != Some(i64::MIN) && !strides.contains(&Some(i64::MIN)),
                "strides and offsets must be greater than -2^63"
            ),
            Self::Dialect { value, ty } => value.check(ctx, DataKind::Attribute, *ty)?,
            Self::Opaque { opaque, .. } => opaque.check(ctx, DataKind::Attribute)?,
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn check_constant_width(width: u32) -> Result<(), InvalidValue> {
        require!(
            width <= MAX_CONSTANT_WIDTH,
            "the integer constant is wider than the limit of {MAX_CONSTANT_WIDTH} bits"
        );
        Ok(())
    }

    pub(super) fn local_summary(&self, ctx: &Context) -> LocalSummary {
        let data = |bytes| LocalSummary { bytes, ..LocalSummary::default() };
        match self {
            Self::Int { value, .. } => data(value.width() as usize / 8),
            Self::String { bytes, .. } => data(bytes.len()),
            Self::DenseArray(array) => data(array.values().byte_len()),
            Self::DenseElements(elements) => data(elements.values().byte_len()),
            Self::DenseStrings { values, .. } => data(values.iter().map(|s| s.len() + 4).sum()),
            Self::Strided { strides, .. } => data(size_of_val(&**strides)),
            Self::AffineMap(map) => {
                LocalSummary { needs_print_state: true, ..data(map.expanded_bytes()) }
            }
            Self::IntegerSet(set) => {
                LocalSummary { needs_print_state: true, ..data(set.expanded_bytes()) }
            }
            Self::Dictionary(entries) => {
                let initials = dictionary::Initials::of(ctx, entries);
                LocalSummary { initials, ..LocalSummary::default() }
            }
            Self::SymbolRef(_) => LocalSummary { is_symbol: true, ..LocalSummary::default() },
            Self::Distinct(_) => {
                LocalSummary { needs_print_state: true, ..LocalSummary::default() }
            }
            Self::DenseResource { resource, .. } => LocalSummary {
                needs_print_state: true,
                has_resources: true,
                ..data(resource.name(ctx).len())
            },
            Self::Dialect { value, .. } => value.local_summary(ctx, DataKind::Attribute),
            Self::Opaque { opaque, .. } => opaque.local_summary(ctx),
            _ => LocalSummary::default(),
        }
    }
}
