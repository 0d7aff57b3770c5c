//! Dictionary attributes: entries sorted by the bytes of their names, which are all different.

use smallvec::SmallVec;

use super::attribute::Key;
use super::error::{or_panic, require};
use super::nested::nested;
use super::{Attribute, AttributeKind, Context, Identifier, InvalidValue};

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttribute {
    /// The key.
    pub name: Identifier,
    /// The value.
    pub value: Attribute,
}

impl NamedAttribute {
    /// An entry whose name this interns.
    #[track_caller]
    pub fn new(ctx: &Context, name: impl AsRef<[u8]>, value: Attribute) -> Self {
        Self { name: Identifier::new(ctx, name), value }
    }
}

impl Attribute {
    /// A dictionary of entries given in any order. A small one allocates only if it is new.
    ///
    /// # Panics
    /// If a name is empty or repeated, or past the [`limits`](super::limits).
    #[track_caller]
    pub fn dictionary(ctx: &Context, entries: impl IntoIterator<Item = NamedAttribute>) -> Self {
        or_panic(Self::try_dictionary(ctx, &mut entries.into_iter().collect::<Entries>()))
    }

    /// The value under `name`, if this is a dictionary that has one. Logarithmic.
    #[inline]
    #[track_caller]
    pub fn get(self, ctx: &Context, name: impl AsRef<[u8]>) -> Option<Attribute> {
        let (entry, name) = (self.entry(ctx), name.as_ref());
        let AttributeKind::Dictionary(entries) = &entry.kind else { return None };
        let skipped = entry.summary.initials.entries_before(name)?;
        find(ctx, &entries[skipped..], name)
    }

    /// This dictionary with `value` under `name`. Linear in time and memory: to fill a large one,
    /// use [`Attribute::dictionary`] or [`Ir::set_attribute`](crate::ir::Ir::set_attribute).
    ///
    /// # Panics
    /// If this is not a dictionary, if the name is empty, or past the [`limits`](super::limits).
    #[must_use]
    #[track_caller]
    pub fn with(self, ctx: &Context, name: impl AsRef<[u8]>, value: Attribute) -> Self {
        or_panic(self.with_entry(ctx, name.as_ref(), Some(value)))
    }

    /// This dictionary with nothing under `name`. Linear.
    ///
    /// # Panics
    /// If this is not a dictionary.
    #[must_use]
    #[track_caller]
    pub fn without(self, ctx: &Context, name: impl AsRef<[u8]>) -> Self {
        or_panic(self.with_entry(ctx, name.as_ref(), None))
    }

    /// This dictionary with `value`, or nothing, under `name`.
    #[track_caller]
    pub(crate) fn with_entry(
        self,
        ctx: &Context,
        name: &[u8],
        value: Option<Attribute>,
    ) -> Result<Self, InvalidValue> {
        let old = self.as_dictionary(ctx).expect("the attribute is not a dictionary");
        let mut entries = Entries::from_slice(old);
        match (search(ctx, old, name), value) {
            (Ok(place), Some(value)) => entries[place].value = value,
            (Ok(place), None) => drop(entries.remove(place)),
            (Err(place), Some(value)) => {
                let name = Identifier::try_new(ctx, name)?;
                entries.insert(place, NamedAttribute { name, value });
            }
            (Err(_), None) => return Ok(self),
        }
        Self::from_sorted(ctx, &entries)
    }

    pub(crate) fn try_dictionary(
        ctx: &Context,
        entries: &mut [NamedAttribute],
    ) -> Result<Self, InvalidValue> {
        sort(ctx, entries);
        Self::from_sorted(ctx, entries)
    }

    fn from_sorted(ctx: &Context, entries: &[NamedAttribute]) -> Result<Self, InvalidValue> {
        if entries.is_empty() {
            return Ok(Self::empty_dictionary(ctx));
        }
        Self::find(ctx, Key::Dictionary(entries))
            .or_else(|hash| Self::insert(ctx, hash, AttributeKind::Dictionary(entries.into())))
    }
}

nested!(NamedAttribute { Self { name, value } => [name, value], });

/// The set of the first letters of a dictionary's names. It tells that most absent names are absent,
/// and roughly where the others are, without reading any name.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Initials(u32);

impl Initials {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn of(ctx: &Context, entries: &[NamedAttribute]) -> Self {
        Self(entries.iter().fold(0, |set, entry| set | Self::bit(entry.name.as_bytes(ctx))))
    }

    /// A number of entries that sort before `name`, or `None` if no entry can have that name.
    #[inline(always)]
    fn entries_before(self, name: &[u8]) -> Option<usize> {
        let bit = Self::bit(name);
        (self.0 & bit != 0).then(|| (self.0 & (bit - 1)).count_ones() as usize)
    }

    /// The bits are in the order of the bytes. All bytes below `a` share the lowest.
    #[inline(always)]
    fn bit(name: &[u8]) -> u32 {
        1 << name.first().map_or(0, |first| first.saturating_sub(b'a' - 1).min(31))
    }
}

const SMALL: usize = 8;

type Entries = SmallVec<[NamedAttribute; SMALL]>;

pub(super) fn sort(ctx: &Context, entries: &mut [NamedAttribute]) {
    entries.sort_unstable_by(|a, b| compare_names(a.name.as_bytes(ctx), b.name.as_bytes(ctx)));
}

/// The entries are sorted already.
pub(super) fn check(ctx: &Context, entries: &[NamedAttribute]) -> Result<(), InvalidValue> {
    let has_empty_name = entries.first().is_some_and(|first| first.name.as_bytes(ctx).is_empty());
    require!(!has_empty_name, "a dictionary key cannot be empty");
    for pair in entries.windows(2) {
        require!(
            pair[0].name != pair[1].name,
            "the key '{}' appears twice in the dictionary",
            pair[0].name.display(ctx)
        );
    }
    Ok(())
}

fn find(ctx: &Context, entries: &[NamedAttribute], name: &[u8]) -> Option<Attribute> {
    // The name is most often among the first, and most others differ in length.
    let (near, far) = entries.split_at(entries.len().min(4));
    for entry in near {
        if entry.name.as_bytes(ctx) == name {
            return Some(entry.value);
        }
    }
    search(ctx, far, name).ok().map(|place| far[place].value)
}

fn search(ctx: &Context, entries: &[NamedAttribute], name: &[u8]) -> Result<usize, usize> {
    entries.binary_search_by(|entry| compare_names(entry.name.as_bytes(ctx), name))
}

/// The order of the bytes. Most names differ in the first, which saves a call of `memcmp`.
#[inline]
fn compare_names(a: &[u8], b: &[u8]) -> std::cmp::Ordering {
    a.first().cmp(&b.first()).then_with(|| a.cmp(b))
}
