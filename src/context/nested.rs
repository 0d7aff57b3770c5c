//! The children of types, attributes and locations, and the summary of them that is stored with
//! each.
//!
//! A summary is computed once, from the summaries of the direct children. Computing it enforces the
//! limits on depth and size, so every recursion over an interned value is shallow. Its flags let
//! most traversals skip a value without entering it.

use super::dictionary::Initials;
use super::error::require;
use super::limits::{BYTES_PER_SIZE_UNIT, MAX_EXPANDED_SIZE, MAX_NESTING};
use super::{Attribute, Context, InvalidValue, Location, Type};

/// A type, an attribute or a location: what a [`Walker`](super::Walker) or a
/// [`Replacer`](super::Replacer) finds nested in another. `From` and `TryFrom` convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interned {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// A location.
    Location(Location),
}

impl Interned {
    /// The variant, for a message.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Type(_) => "a type",
            Self::Attribute(_) => "an attribute",
            Self::Location(_) => "a location",
        }
    }

    /// Whether it holds anything that gets an alias, a distinct id or a resource when printed.
    #[inline]
    pub(crate) fn needs_print_state(self, ctx: &Context) -> bool {
        self.summary(ctx).contents & PRINT_STATE != 0
    }

    /// Whether it stays within the size limit when all aliases are expanded.
    pub(crate) fn can_be_inlined(self, ctx: &Context) -> bool {
        self.summary(ctx).inlined_size as usize <= MAX_EXPANDED_SIZE
    }

    /// Whether it is large enough that it could hold this many bytes of strings or element data.
    #[inline]
    pub(crate) fn may_hold_bytes(self, ctx: &Context, bytes: usize) -> bool {
        self.summary(ctx).size as usize >= bytes / BYTES_PER_SIZE_UNIT
    }

    /// The location, if this is a location attribute. Any other value is returned unchanged.
    #[inline]
    pub(crate) fn unwrapped(self, ctx: &Context) -> Self {
        match self {
            Self::Attribute(attribute) => attribute.as_location(ctx).map_or(self, Self::from),
            _ => self,
        }
    }

    /// Visits the direct children in the order in which they are printed.
    pub(crate) fn for_each_child(self, ctx: &Context, visit: &mut impl FnMut(Interned)) {
        match self {
            Self::Type(ty) => ty.kind(ctx).visit(visit),
            Self::Attribute(attribute) => attribute.kind(ctx).visit(visit),
            Self::Location(location) => {
                location.stored(ctx).into_iter().for_each(|e| e.kind.visit(visit))
            }
        }
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn summary(self, ctx: &Context) -> Summary {
        match self {
            Self::Type(ty) => ty.entry(ctx).summary,
            Self::Attribute(attribute) => attribute.entry(ctx).summary,
            Self::Location(location) => location.stored(ctx).map_or(Summary::PACKED, |e| e.summary),
        }
    }
}

/// An interned value.
#[derive(PartialEq)]
pub(super) struct Entry<K> {
    pub(super) kind: K,
    pub(super) summary: Summary,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Summary {
    /// The expanded size: each shared child counts as often as it occurs.
    size: u32,
    /// As `size`, but expanding the aliases in unknown bodies and those of dialects too. Saturates.
    inlined_size: u32,
    /// Those of a dictionary itself.
    pub(super) initials: Initials,
    pub(super) depth: u16,
    /// What is in it, at any depth: a set of the bits below.
    contents: u8,
}

const SYMBOLS: u8 = 1;
const RESOURCES: u8 = 2;
const PRINT_STATE: u8 = 4;

const _: () = assert!(size_of::<Summary>() == 16);

/// What a value itself contributes to its summary, apart from its children.
#[derive(Default)]
pub(super) struct LocalSummary {
    pub(super) bytes: usize,
    /// The total size of the children that are printed as aliases, and so do not count.
    pub(super) aliased_size: u64,
    /// Whether it is printed as an alias, and so counts as one in the size of what holds it.
    pub(super) has_alias: bool,
    pub(super) initials: Initials,
    pub(super) is_symbol: bool,
    pub(super) has_resources: bool,
    pub(super) needs_print_state: bool,
}

impl Summary {
    /// The summary of a file location that is packed into its handle.
    const PACKED: Self = Self {
        size: 1,
        inlined_size: 1,
        initials: Initials::NONE,
        depth: 0,
        contents: PRINT_STATE,
    };

    /// Summarizes a value from its children, and checks the limits. Panics if a child belongs to
    /// another context.
    pub(super) fn new(
        ctx: &Context,
        kind: &impl Nested,
        local: LocalSummary,
    ) -> Result<Self, InvalidValue> {
        let LocalSummary { bytes, aliased_size, has_alias, initials, .. } = local;
        let mut contents = (u8::from(local.is_symbol) * SYMBOLS)
            | (u8::from(local.has_resources) * RESOURCES)
            | (u8::from(local.needs_print_state) * PRINT_STATE);
        let mut size = 1 + (bytes / BYTES_PER_SIZE_UNIT) as u64;
        let (mut inlined_size, mut depth) = (size, 0);
        kind.visit(&mut |child| {
            let child = child.summary(ctx);
            size += u64::from(child.size);
            inlined_size = inlined_size.saturating_add(child.inlined_size.into());
            depth = depth.max(child.depth + 1);
            contents |= child.contents;
        });
        size -= aliased_size;
        check_limits(depth, size)?;
        let inlined_size = u32::try_from(inlined_size).unwrap_or(u32::MAX);
        Ok(Self {
            size: if has_alias { 1 } else { size as u32 },
            inlined_size,
            initials,
            depth,
            contents,
        })
    }

    /// Sets a context's `flags` if a type or attribute that is about to be interned needs print state.
    pub(super) fn record_print_state(self, flags: &[&std::sync::atomic::AtomicBool]) -> Self {
        if self.contents & PRINT_STATE != 0 {
            flags.iter().for_each(|flag| flag.store(true, std::sync::atomic::Ordering::Relaxed));
        }
        self
    }

    pub(super) fn has_symbols(self) -> bool {
        self.contents & SYMBOLS != 0
    }

    pub(super) fn has_resources(self) -> bool {
        self.contents & RESOURCES != 0
    }

    pub(super) fn size(self) -> u64 {
        self.size.into()
    }
}

/// Returns an error if the depth or the expanded size is past its limit.
pub(super) fn check_limits(depth: u16, size: u64) -> Result<(), InvalidValue> {
    require!(
        usize::from(depth) <= MAX_NESTING,
        "types, attributes and locations nest deeper than the limit of {MAX_NESTING} levels"
    );
    require!(
        size <= MAX_EXPANDED_SIZE as u64,
        "the value's expanded size is past the limit of {MAX_EXPANDED_SIZE}"
    );
    Ok(())
}

/// Something that has types, attributes or locations as direct children.
pub(crate) trait Nested {
    /// Visits each direct child, in the order of printing.
    fn visit(&self, visit: &mut impl FnMut(Interned));

    /// Replaces each direct child. `replace` must return the same variant that it is given.
    fn replace(&mut self, replace: &mut dyn FnMut(Interned) -> Interned);
}

/// Implements [`Nested`] from one list of patterns, each with the fields that hold children.
macro_rules! nested {
    ($kind:ty { $($pattern:pat => [$($field:ident),*],)+ }) => {
        impl $crate::context::nested::Nested for $kind {
            #[inline]
            fn visit(&self, visit: &mut impl FnMut($crate::context::Interned)) {
                match self {
                    $($pattern => { $($crate::context::nested::Nested::visit($field, visit);)* })+
                }
            }

            fn replace(
                &mut self,
                replace: &mut dyn FnMut($crate::context::Interned) -> $crate::context::Interned,
            ) {
                match self {
                    $($pattern => { $($crate::context::nested::Nested::replace($field, replace);)* })+
                }
            }
        }
    };
}
pub(super) use nested;

macro_rules! handles {
    ($($handle:ident),+) => {$(
        impl From<$handle> for Interned {
            #[inline]
            fn from(handle: $handle) -> Self {
                Self::$handle(handle)
            }
        }

        /// The error is the value itself, if it is another variant.
        impl TryFrom<Interned> for $handle {
            type Error = Interned;

            #[inline]
            fn try_from(value: Interned) -> Result<Self, Interned> {
                match value {
                    Interned::$handle(handle) => Ok(handle),
                    other => Err(other),
                }
            }
        }

        impl Nested for $handle {
            #[inline]
            fn visit(&self, visit: &mut impl FnMut(Interned)) {
                visit(Interned::$handle(*self));
            }

            fn replace(&mut self, replace: &mut dyn FnMut(Interned) -> Interned) {
                let new = replace(Interned::$handle(*self));
                *self = new.try_into().expect("a replacement is of the same variant");
            }
        }
    )+};
}
handles!(Type, Attribute, Location);

impl<T: Nested> Nested for Option<T> {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Interned)) {
        self.iter().for_each(|item| item.visit(visit));
    }

    fn replace(&mut self, replace: &mut dyn FnMut(Interned) -> Interned) {
        self.iter_mut().for_each(|item| item.replace(replace));
    }
}

impl<T: Nested> Nested for Box<[T]> {
    #[inline]
    fn visit(&self, visit: &mut impl FnMut(Interned)) {
        self.iter().for_each(|item| item.visit(visit));
    }

    fn replace(&mut self, replace: &mut dyn FnMut(Interned) -> Interned) {
        self.iter_mut().for_each(|item| item.replace(replace));
    }
}
