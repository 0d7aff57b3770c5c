//! The [`Attribute`] and [`Identifier`] handles: their constructors and typed accessors.
//!
//! The most common attributes take the first indices of every context, so they cost no lookup.

use std::fmt;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::error::or_panic;
use super::interner::KeyHash;
use super::nested::{Entry, Summary, nested};
use super::{
    AffineMap, AttributeKind, Context, ContextId, DenseArray, DenseElements, Distinct, Escaped,
    Float, Int, InvalidValue, Location, NamedAttribute, Signedness, Type, hash_without_context,
};

/// An interned constant. Equal handles mean equal attributes; floats are compared as bits.
///
/// [`Attribute::new`] makes any attribute, and returns an error if it is invalid. The named
/// constructors are for arguments known to be valid, and panic where it would fail, which includes
/// exceeding the [`limits`](super::limits). Making an attribute is linear in its direct parts.
///
/// ```
/// use ixir::context::{Attribute, Context, Type};
///
/// let ctx = &Context::default();
/// let entries = Attribute::empty_dictionary(ctx)
///     .with(ctx, "size", Attribute::from_i64(ctx, Type::integer(ctx, 32), 8))
///     .with(ctx, "name", Attribute::string(ctx, "x"));
/// assert_eq!(entries.display(ctx).to_string(), r#"{name = "x", size = 8 : i32}"#);
///
/// let size = entries.get(ctx, "size").unwrap();
/// assert_eq!((size.as_i64(ctx), size.as_str(ctx)), (Some(8), None));
/// assert_eq!(size.ty(ctx), Some(Type::integer(ctx, 32)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute {
    raw: RawAttribute,
    context: ContextId,
}

/// An interned name: a string attribute that has no type.
///
/// ```
/// use ixir::context::{Attribute, Context, Identifier};
///
/// let ctx = &Context::default();
/// let name = Identifier::new(ctx, "main");
/// assert_eq!(name.as_str(ctx), Some("main"));
/// assert_eq!(Attribute::from(name), Attribute::string(ctx, "main"));
/// assert_eq!(Identifier::new(ctx, b"a\n\xff").display(ctx).to_string(), r"a\n\xff");
/// ```
#[doc(alias = "StringAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identifier(Attribute);

impl Attribute {
    /// Interns an attribute, or returns which rule or limit it breaks.
    #[doc(alias = "getChecked")]
    pub fn new(ctx: &Context, mut kind: AttributeKind) -> Result<Self, InvalidValue> {
        kind.canonicalize(ctx);
        Self::find(ctx, Key::of(&kind)).or_else(|hash| Self::insert(ctx, hash, kind))
    }

    /// `unit`.
    #[inline]
    pub fn unit(ctx: &Context) -> Self {
        RawAttribute::at(UNIT).to_handle(ctx)
    }

    /// `true` or `false`.
    #[inline]
    pub fn bool(ctx: &Context, value: bool) -> Self {
        RawAttribute::at(FALSE + u32::from(value)).to_handle(ctx)
    }

    /// `{}`.
    #[inline]
    pub fn empty_dictionary(ctx: &Context) -> Self {
        RawAttribute::default().to_handle(ctx)
    }

    /// `value : ty`.
    ///
    /// # Panics
    /// Unless the value has the type's [`constant_width`](Type::constant_width), and that is at most
    /// [`MAX_CONSTANT_WIDTH`](super::limits::MAX_CONSTANT_WIDTH).
    #[track_caller]
    pub fn int(ctx: &Context, ty: Type, value: Int) -> Self {
        or_panic(Self::new(ctx, AttributeKind::Int { ty, value }))
    }

    /// `value : ty`, with the value truncated or sign-extended to the type.
    ///
    /// # Panics
    /// Unless `ty` is `index`, or an integer type of at most
    /// [`MAX_CONSTANT_WIDTH`](super::limits::MAX_CONSTANT_WIDTH) bits.
    #[track_caller]
    pub fn from_i64(ctx: &Context, ty: Type, value: i64) -> Self {
        let width = ty.constant_width(ctx).expect("an integer constant needs an integer type");
        Self::int(ctx, ty, Int::from_i64(width, value))
    }

    /// A float of the type that its format names.
    pub fn float(ctx: &Context, value: Float) -> Self {
        or_panic(Self::new(ctx, AttributeKind::Float(value)))
    }

    /// `value : ty`, with the value rounded to the nearest that the type has.
    ///
    /// # Panics
    /// Unless `ty` is a float type, and where [`Float::from_f64`] does.
    #[track_caller]
    pub fn from_f64(ctx: &Context, ty: Type, value: f64) -> Self {
        let format = ty.float_format(ctx).expect("a float constant needs a float type");
        Self::float(ctx, Float::from_f64(format, value))
    }

    /// A string without a type. Allocates only if it is new.
    #[track_caller]
    pub fn string(ctx: &Context, bytes: impl AsRef<[u8]>) -> Self {
        Identifier::new(ctx, bytes).0
    }

    /// A type as an attribute.
    #[doc(alias = "TypeAttr")]
    #[track_caller]
    pub fn from_type(ctx: &Context, ty: Type) -> Self {
        or_panic(Self::new(ctx, AttributeKind::Type(ty)))
    }

    /// `[items]`. Allocates only if it is new.
    #[track_caller]
    pub fn array(ctx: &Context, items: &[Attribute]) -> Self {
        or_panic(Self::try_array(ctx, items))
    }

    /// `@name`.
    #[doc(alias = "FlatSymbolRefAttr")]
    #[track_caller]
    pub fn symbol_ref(ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        or_panic(Self::new(ctx, AttributeKind::SymbolRef([Identifier::new(ctx, name)].into())))
    }

    /// `array<i32: values>`.
    #[doc(alias = "DenseI32ArrayAttr")]
    #[track_caller]
    pub fn i32_array(ctx: &Context, values: &[i32]) -> Self {
        Self::int_array(ctx, values.iter().map(|value| value.to_le_bytes()))
    }

    /// `array<i64: values>`.
    #[doc(alias = "DenseI64ArrayAttr")]
    #[track_caller]
    pub fn i64_array(ctx: &Context, values: &[i64]) -> Self {
        Self::int_array(ctx, values.iter().map(|value| value.to_le_bytes()))
    }

    /// An attribute that refers to `referenced` and equals no other.
    #[track_caller]
    pub fn distinct(ctx: &Context, referenced: Attribute) -> Self {
        or_panic(Self::new(ctx, AttributeKind::Distinct(Distinct::new(ctx, referenced))))
    }

    /// The attribute's kind and contents.
    #[inline]
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> &AttributeKind {
        &self.entry(ctx).kind
    }

    /// The type of the constant, for the kinds that have one. See also [`Self::as_type`].
    #[doc(alias = "getType")]
    #[track_caller]
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            AttributeKind::Int { ty, .. }
            | AttributeKind::DenseStrings { ty, .. }
            | AttributeKind::Sparse { ty, .. }
            | AttributeKind::DenseResource { ty, .. } => Some(*ty),
            AttributeKind::Float(value) => Some(Type::float(ctx, value.format())),
            AttributeKind::DenseElements(elements) => Some(elements.ty()),
            AttributeKind::String { ty, .. }
            | AttributeKind::Dialect { ty, .. }
            | AttributeKind::Opaque { ty, .. } => *ty,
            _ => None,
        }
    }

    /// Whether this is `unit`.
    #[inline]
    #[track_caller]
    pub fn is_unit(self, ctx: &Context) -> bool {
        self.raw(ctx) == RawAttribute::at(UNIT)
    }

    /// The value of an `i1` integer.
    #[inline]
    #[track_caller]
    pub fn as_bool(self, ctx: &Context) -> Option<bool> {
        let raw = self.raw(ctx);
        [false, true].into_iter().find(|&value| raw == Self::bool(ctx, value).raw)
    }

    /// The value of an integer, if it fits. The bits are read as signed unless the type is
    /// unsigned, so `true` is -1.
    #[doc(alias = "getInt")]
    #[inline]
    #[track_caller]
    pub fn as_i64(self, ctx: &Context) -> Option<i64> {
        let AttributeKind::Int { ty, value } = self.kind(ctx) else { return None };
        match ty.signedness(ctx) {
            Some(Signedness::Unsigned) => value.to_u64()?.try_into().ok(),
            _ => value.to_i64(),
        }
    }

    /// The value of a string that is UTF-8. Linear in its length.
    #[track_caller]
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        str::from_utf8(self.as_bytes(ctx)?).ok()
    }

    /// A string without a type, as a name.
    #[inline]
    #[track_caller]
    pub fn as_identifier(self, ctx: &Context) -> Option<Identifier> {
        matches!(self.kind(ctx), AttributeKind::String { ty: None, .. }).then_some(Identifier(self))
    }

    /// A number that is not 0, and that no other handle of its kind has in any context.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.context.0.get()) << 32 | u64::from(self.raw.0.get())
    }

    #[inline]
    #[track_caller]
    pub(crate) fn raw(self, ctx: &Context) -> RawAttribute {
        self.assert_in(ctx);
        self.raw
    }

    #[inline]
    #[track_caller]
    pub(super) fn assert_in(self, ctx: &Context) {
        assert!(self.context == ctx.id, "the attribute belongs to another Context");
    }

    #[inline]
    #[track_caller]
    pub(super) fn entry(self, ctx: &Context) -> &Entry<AttributeKind> {
        ctx.shared.attributes.get(self.raw(ctx).0.get() - 1)
    }

    pub(crate) fn try_array(ctx: &Context, items: &[Attribute]) -> Result<Self, InvalidValue> {
        Self::find(ctx, Key::Array(items))
            .or_else(|hash| Self::insert(ctx, hash, AttributeKind::Array(items.into())))
    }

    /// The attribute if it has been interned, and otherwise the hash to [`insert`](Self::insert) it
    /// with.
    #[inline(always)]
    pub(super) fn find(ctx: &Context, key: Key<'_>) -> Result<Self, KeyHash> {
        let attributes = &ctx.shared.attributes;
        let hash = attributes.hash(key);
        let index = attributes.find(hash, |entry| Key::of(&entry.kind) == key).ok_or(hash)?;
        Ok(RawAttribute::at(index).to_handle(ctx))
    }

    /// Checks and adds an attribute that is in canonical form.
    pub(super) fn insert(
        ctx: &Context,
        hash: KeyHash,
        kind: AttributeKind,
    ) -> Result<Self, InvalidValue> {
        let summary = Summary::new(ctx, &kind, kind.local_summary(ctx))?
            .record_print_state(&[&ctx.shared.may_need_aliases]);
        kind.check(ctx)?;
        Ok(RawAttribute::at(ctx.shared.attributes.insert(hash, Entry { kind, summary }))
            .to_handle(ctx))
    }

    #[track_caller]
    fn int_array<const SIZE: usize>(
        ctx: &Context,
        values: impl Iterator<Item = [u8; SIZE]>,
    ) -> Self {
        let (element, values) =
            (Type::integer(ctx, 8 * SIZE as u32), SmallVec::<[_; 8]>::from_iter(values));
        let bytes = values.as_flattened();
        or_panic(Self::find(ctx, Key::DenseArray(element, bytes)).or_else(|hash| {
            let array = DenseArray::from_bytes(ctx, element, bytes.to_vec())?;
            Self::insert(ctx, hash, AttributeKind::DenseArray(array))
        }))
    }
}

macro_rules! accessors {
    ($($(#[$doc:meta])+ $name:ident -> $output:ty { $pattern:pat => $value:expr })+) => {
        impl Attribute {$(
            $(#[$doc])+
            #[inline]
            #[track_caller]
            pub fn $name(self, ctx: &Context) -> Option<$output> {
                match self.kind(ctx) {
                    $pattern => Some($value),
                    _ => None,
                }
            }
        )+}
    };
}

accessors! {
    /// The value of an integer, `true` and `false` included.
    as_int -> &Int { AttributeKind::Int { value, .. } => value }
    /// The value of a float.
    as_float -> Float { AttributeKind::Float(value) => *value }
    /// The bytes of a string.
    as_bytes -> &[u8] { AttributeKind::String { bytes, .. } => bytes }
    /// The type in a type attribute. See also [`Self::ty`].
    as_type -> Type { AttributeKind::Type(ty) => *ty }
    /// The items of an array.
    as_array -> &[Attribute] { AttributeKind::Array(items) => items }
    /// The entries of a dictionary, sorted by the bytes of their names.
    as_dictionary -> &[NamedAttribute] { AttributeKind::Dictionary(entries) => entries }
    /// The names in a symbol reference, outermost first. There is at least one.
    as_symbol_ref -> &[Identifier] { AttributeKind::SymbolRef(path) => path }
    /// The contents of `array<...>`.
    as_dense_array -> &DenseArray { AttributeKind::DenseArray(array) => array }
    /// The contents of `dense<...>`, if they are numbers.
    as_dense_elements -> &DenseElements { AttributeKind::DenseElements(elements) => elements }
    /// The contents of `affine_map<...>`.
    as_affine_map -> &AffineMap { AttributeKind::AffineMap(map) => map }
    /// The location in a location attribute.
    as_location -> Location { AttributeKind::Location(location) => *location }
}

impl Identifier {
    /// Interns a name. Allocates only if it is new.
    ///
    /// # Panics
    /// Past [`MAX_EXPANDED_SIZE`](super::limits::MAX_EXPANDED_SIZE).
    #[track_caller]
    pub fn new(ctx: &Context, bytes: impl AsRef<[u8]>) -> Self {
        or_panic(Self::try_new(ctx, bytes.as_ref()))
    }

    /// The bytes of the name.
    #[inline]
    #[track_caller]
    pub fn as_bytes(self, ctx: &Context) -> &[u8] {
        self.0.as_bytes(ctx).expect("an identifier is a string")
    }

    /// The name, if it is UTF-8. Linear in its length.
    #[track_caller]
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        self.0.as_str(ctx)
    }

    /// The name for a message, without quotes. Control characters, and bytes that are not UTF-8,
    /// are escaped.
    #[track_caller]
    pub fn display(self, ctx: &Context) -> impl fmt::Display {
        Escaped(self.as_bytes(ctx))
    }

    pub(crate) fn try_new(ctx: &Context, bytes: &[u8]) -> Result<Self, InvalidValue> {
        let kind = || AttributeKind::String { bytes: bytes.into(), ty: None };
        let known = Attribute::find(ctx, Key::String(bytes));
        known.or_else(|hash| Attribute::insert(ctx, hash, kind())).map(Self)
    }
}

hash_without_context!(Attribute);

impl From<Identifier> for Attribute {
    #[inline]
    fn from(name: Identifier) -> Self {
        name.0
    }
}

nested!(Identifier { Self(string) => [string], });

/// An [`Attribute`] without its context, as the IR's tables hold it. The default is `{}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RawAttribute(NonZeroU32);

impl RawAttribute {
    /// A placeholder for a dictionary that is stored as a [`Draft`](super::Draft). No interned
    /// attribute has this index.
    pub(crate) const DRAFT: Self = Self(NonZeroU32::MAX);

    pub(crate) const EMPTY_DICTIONARY: Self = Self::at(EMPTY_DICTIONARY);

    /// The inverse of [`bits`](Self::bits).
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(NonZeroU32::new(bits).expect("the bits of an attribute are never 0"))
    }

    /// Never 0.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    /// The handle for this index, which must come from `ctx`.
    #[inline]
    pub(crate) fn to_handle(self, ctx: &Context) -> Attribute {
        Attribute { raw: self, context: ctx.id }
    }

    #[inline]
    const fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }
}

impl Default for RawAttribute {
    #[inline]
    fn default() -> Self {
        Self::EMPTY_DICTIONARY
    }
}

const _: () =
    assert!(size_of::<Option<RawAttribute>>() == 4 && size_of::<Option<Attribute>>() == 8);

/// An attribute in borrowed form, so that looking up the common kinds allocates nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    String(&'a [u8]),
    Array(&'a [Attribute]),
    Dictionary(&'a [NamedAttribute]),
    /// The element type, and the bytes of the numbers.
    DenseArray(Type, &'a [u8]),
    Other(&'a AttributeKind),
}

impl<'a> Key<'a> {
    #[inline]
    fn of(kind: &'a AttributeKind) -> Self {
        match kind {
            AttributeKind::String { bytes, ty: None } => Self::String(bytes),
            AttributeKind::Array(items) => Self::Array(items),
            AttributeKind::Dictionary(entries) => Self::Dictionary(entries),
            AttributeKind::DenseArray(array) if array.values().as_packed_bits().is_none() => {
                Self::DenseArray(array.element_type(), array.values().as_bytes())
            }
            other => Self::Other(other),
        }
    }
}

const EMPTY_DICTIONARY: u32 = 0;
const UNIT: u32 = 1;
const FALSE: u32 = 2;

/// Fills a new context's first indices, in the order of the constants above.
pub(super) fn intern_common(ctx: &Context) {
    let bit = |bit| AttributeKind::Int { ty: Type::integer(ctx, 1), value: Int::from_u64(1, bit) };
    for kind in [AttributeKind::Dictionary([].into()), AttributeKind::Unit, bit(0), bit(1)] {
        or_panic(Attribute::new(ctx, kind));
    }
}
