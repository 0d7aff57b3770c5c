//! Interned types, attributes, locations and op names, and the registry of dialects.
//!
//! A value is checked and brought into canonical form before it is interned, and never changes
//! afterwards, so two handles are equal exactly when their values are. Every method that takes a
//! handle and a [`Context`] panics if the handle belongs to another context.
//!
//! | Handle | General constructor | Match on | Parts |
//! |---|---|---|---|
//! | [`Type`] | [`Type::new`] | [`TypeKind`] | [`Dim`], [`FloatFormat`] |
//! | [`Attribute`] | [`Attribute::new`] | [`AttributeKind`] | [`Int`], [`Float`], [`DenseElements`], [`AffineMap`] |
//! | [`Location`] | [`Location::new`] | [`LocationKind`] | [`FilePosition`] |
//!
//! Each handle also has short constructors and accessors for its common kinds. A handle's `Debug`
//! form shows only its index: to see the value, use its [`display`](Type::display).
//!
//! A [`Walker`] visits the values that are nested in others, and a [`Replacer`] replaces them.
//!
//! An [`Ir`](crate::ir::Ir), a builder and a rewriter all deref to their context, so any of them
//! can be passed where a `&Context` is expected.

mod affine;
mod attribute;
mod attribute_kind;
mod blobs;
mod by_type;
mod dialect_value;
mod dictionary;
mod draft;
mod elements;
mod error;
mod escape;
mod interner;
pub mod limits;
mod location;
mod memory;
pub(crate) mod names;
mod nested;
mod number;
mod op_name;
mod opaque;
mod partial;
mod persistent_map;
mod registry;
mod replace;
mod resource;
mod scalars;
pub(crate) mod segments;
mod symbols;
mod trait_table;
mod translate;
mod type_kind;
mod types;
mod walker;

use std::fmt;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

pub use affine::{
    AffineConstraint, AffineError, AffineExpr, AffineExprKind, AffineMap, AffineOp, IntegerSet,
};
pub use attribute::{Attribute, Identifier};
pub use attribute_kind::{AttributeKind, Distinct};
pub use blobs::BlobGuard;
pub use dialect_value::DialectValue;
pub use dictionary::NamedAttribute;
pub use elements::{DenseArray, DenseElements};
pub use error::InvalidValue;
pub use escape::Escaped;
pub use location::{FilePosition, Location, LocationKind};
pub use memory::ContextMemoryUsage;
pub use nested::Interned;
pub use number::{Float, FloatFormat, FloatSpelling, Int, Rounded, RoundingMode};
pub use op_name::OpName;
pub use opaque::{AliasName, Opaque, OpenData, Piece};
pub use partial::PartialDialect;
pub use registry::{InterfaceTable, Registry};
pub use replace::Replacer;
pub use resource::{Blob, FileMetadata, Resource, ResourceGroup, ResourceValue};
pub use scalars::Scalars;
pub use trait_table::DialectTrait;
pub use type_kind::{Dim, Signedness, TypeKind};
pub use types::Type;
pub use walker::Walker;

pub(crate) use attribute::RawAttribute;
pub(crate) use by_type::AnyMap;
pub(crate) use dialect_value::{DataKind, RegisteredData};
pub(crate) use draft::{Draft, MIN_DRAFT_LEN};
pub(crate) use elements::{is_numeric, scalar_type, static_shape};
pub(crate) use error::or_panic;
pub(crate) use location::{FileName, RawLocation};
pub(crate) use op_name::RawOpName;
pub(crate) use opaque::{closing_bracket, is_balanced};
pub(crate) use persistent_map::PersistentMap;
pub(crate) use registry::{NO_WRAPPER, Name};
pub(crate) use translate::Translator;
pub(crate) use types::RawType;

use interner::Interner;
use nested::Entry;

/// The owner of interned types, attributes, locations and op names.
///
/// A clone is another reference to the same context. Any number of threads may intern through it
/// at once, and only a value that is new takes a lock.
///
/// Interned values live until the last clone is dropped. Only the blob of a [`Resource`] is freed
/// earlier, with its last user. So a long-running host watches
/// [`memory_usage`](Self::memory_usage), and now and then [imports](crate::ir::Ir::import_op) what
/// it still needs into a fresh context.
///
/// ```
/// use ixir::context::{Context, Type};
///
/// let ctx = Context::new(ixir::dialects::registry());
/// assert!(ctx.has_dialect("arith"));
///
/// let clone = ctx.clone();
/// let from_thread = std::thread::spawn(move || Type::integer(&clone, 7)).join().unwrap();
/// assert_eq!(from_thread, Type::integer(&ctx, 7));
/// ```
#[doc(alias = "MLIRContext")]
#[derive(Clone)]
pub struct Context {
    id: ContextId,
    shared: Arc<Shared>,
    /// Keeps alive the blobs that were made or read through this value. Each `Ir` has its own.
    blobs: Arc<blobs::BlobHolder>,
}

impl Context {
    /// A context that knows the dialects in `registry`.
    pub fn new(registry: Registry) -> Self {
        let shared = Shared {
            registry,
            unknown_ops: Interner::default(),
            types: Interner::default(),
            attributes: Interner::default(),
            locations: Interner::default(),
            files: Interner::default(),
            resources: Interner::default(),
            translations: translate::TranslationCache::default(),
            memory_counts: Mutex::default(),
            may_need_aliases: AtomicBool::new(false),
            types_may_need_aliases: AtomicBool::new(false),
        };
        let ctx = Self { id: ContextId::fresh(), shared: Arc::new(shared), blobs: Arc::default() };
        types::intern_common(&ctx);
        attribute::intern_common(&ctx);
        ctx
    }

    /// Whether any interned type or attribute gets an alias, a distinct id or a resource when
    /// printed.
    pub(crate) fn may_need_aliases(&self) -> bool {
        // `Relaxed` is enough: the flag is set before the value is published to other threads.
        self.shared.may_need_aliases.load(Ordering::Relaxed)
    }

    /// As [`may_need_aliases`](Self::may_need_aliases), for the types alone.
    #[inline]
    pub(crate) fn types_may_need_aliases(&self) -> bool {
        self.shared.types_may_need_aliases.load(Ordering::Relaxed)
    }
}

/// A context without any dialect.
impl Default for Context {
    fn default() -> Self {
        Self::new(Registry::new())
    }
}

/// Contexts are equal if one is a clone of the other.
impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Context {}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(&self.id.0).finish()
    }
}

/// Distinguishes the handles of one context from those of the 2³² - 2 contexts created before or
/// after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ContextId(NonZeroU32);

impl ContextId {
    fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        loop {
            if let Some(id) = NonZeroU32::new(NEXT.fetch_add(1, Ordering::Relaxed)) {
                return Self(id);
            }
        }
    }
}

/// Implements `Hash` for a handle by its index alone, since a map's keys usually share a context.
macro_rules! hash_without_context {
    ($handle:ty) => {
        impl std::hash::Hash for $handle {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::hash::Hash::hash(&self.raw, state);
            }
        }
    };
}
use hash_without_context;

/// What the clones of a context share.
struct Shared {
    registry: Registry,
    unknown_ops: Interner<Box<str>>,
    types: Interner<Entry<TypeKind>>,
    attributes: Interner<Entry<AttributeKind>>,
    locations: Interner<Entry<location::InternedLocation>>,
    files: Interner<Box<[u8]>>,
    resources: Interner<resource::ResourceEntry>,
    translations: translate::TranslationCache,
    memory_counts: Mutex<memory::MemoryCounts>,
    may_need_aliases: AtomicBool,
    types_may_need_aliases: AtomicBool,
}
