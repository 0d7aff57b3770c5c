//! A large dictionary that is being edited entry by entry.
//!
//! Interning a dictionary after each change would take time and memory that are quadratic in its
//! size. A draft keeps the changes beside the last interned state, and interns the whole only when
//! it is read as a whole. It checks the limits at each change, so that interning cannot fail.
//!
//! A clone takes constant time, since `Rewriter::attempt` keeps one from before each edit.

use std::ops::Range;
use std::sync::OnceLock;

use super::attribute::Key;
use super::nested::{Summary, check_limits};
use super::{
    Attribute, Context, Identifier, Interned, InvalidValue, NamedAttribute, PersistentMap,
    RawAttribute, dictionary,
};

/// The number of entries, or of segment sizes, from which a draft is cheaper than interning.
pub(crate) const MIN_DRAFT_LEN: usize = 32;

/// An interned dictionary, plus the changes that have not been interned yet.
#[derive(Clone)]
pub(crate) struct Draft {
    base: Attribute,
    /// What differs from `base`, by the [`key_of`] each name. A removed entry is `None`.
    changes: PersistentMap<Option<Entry>>,
    len: usize,
    /// The expanded size that the dictionary will have.
    size: u64,
    interned: OnceLock<Attribute>,
}

#[derive(Clone)]
enum Entry {
    Value(Attribute),
    Sizes(Sizes),
}

impl Draft {
    pub(crate) fn new(ctx: &Context, base: Attribute) -> Self {
        let len = base.as_dictionary(ctx).expect("the attribute is not a dictionary").len();
        let size = summary(ctx, base).size();
        Self { base, changes: PersistentMap::Empty, len, size, interned: OnceLock::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The whole dictionary. Linear the first time after a change.
    pub(crate) fn interned(&self, ctx: &Context) -> Attribute {
        *self.interned.get_or_init(|| {
            let old = self.base.as_dictionary(ctx).unwrap_or_default().iter().copied();
            let is_unchanged =
                |entry: &NamedAttribute| self.changes.get(key_of(ctx, entry.name)).is_none();
            let mut entries = Vec::from_iter(old.filter(is_unchanged));
            self.changes.for_each(&mut |key, change| {
                if let Some(entry) = change {
                    entries
                        .push(NamedAttribute { name: name_of(ctx, key), value: entry.value(ctx) });
                }
            });
            Attribute::dictionary(ctx, entries)
        })
    }

    pub(crate) fn get(&self, ctx: &Context, name: &str) -> Option<Attribute> {
        match self.change(ctx, name) {
            Some(entry) => Some(entry.as_ref()?.value(ctx)),
            None => self.base.get(ctx, name),
        }
    }

    /// Sets an entry, or removes it if `value` is `None`. An error changes nothing.
    pub(crate) fn set(
        &mut self,
        ctx: &Context,
        name: &str,
        value: Option<Attribute>,
    ) -> Result<(), InvalidValue> {
        self.rebase();
        let (old, key) = (self.get(ctx, name), Identifier::try_new(ctx, name.as_bytes())?);
        let size_with = |value: Option<Attribute>| {
            value.map_or(0, |value| summary(ctx, key.into()).size() + summary(ctx, value).size())
        };
        let size = self.size - size_with(old) + size_with(value);
        if let Some(value) = value {
            dictionary::check(ctx, &[NamedAttribute { name: key, value }])?;
            check_limits(summary(ctx, value).depth + 1, size)?;
        }
        self.size = size;
        self.len = self.len - usize::from(old.is_some()) + usize::from(value.is_some());
        self.changes.insert(key_of(ctx, key), value.map(Entry::Value));
        Ok(())
    }

    /// As [`Attribute::segment`], for the sizes under `name`. Logarithmic once they have grown.
    pub(crate) fn segment(&self, ctx: &Context, name: &str, index: usize) -> Option<Range<usize>> {
        match self.change(ctx, name) {
            Some(Some(Entry::Sizes(sizes))) => sizes.segment(index),
            _ => self.get(ctx, name)?.segment(ctx, index),
        }
    }

    /// All the sizes under `name`, without interning them.
    pub(crate) fn sizes(&self, ctx: &Context, name: &str) -> Option<Vec<i32>> {
        match self.change(ctx, name) {
            Some(Some(Entry::Sizes(sizes))) => Some(sizes.to_vec()),
            _ => Some(self.get(ctx, name)?.as_i32_array(ctx)?.collect()),
        }
    }

    /// Raises one of the segment sizes under `name`. That segment must exist.
    pub(crate) fn grow_segment(&mut self, ctx: &Context, name: &str, index: usize, added: usize) {
        self.rebase();
        let key = key_of(ctx, Identifier::new(ctx, name));
        if !matches!(self.changes.get(key), Some(Some(Entry::Sizes(_)))) {
            let sizes = Sizes::new(self.sizes(ctx, name).expect("there is no such segment"));
            self.changes.insert(key, Some(Entry::Sizes(sizes)));
        }
        if let Some(Entry::Sizes(sizes)) = self.changes.entry(key, || None) {
            sizes.grow(index, added as i64);
        }
    }

    fn change(&self, ctx: &Context, name: &str) -> Option<&Option<Entry>> {
        let name = Attribute::find(ctx, Key::String(name.as_bytes())).ok()?;
        self.changes.get(key_of(ctx, name.as_identifier(ctx)?))
    }

    /// If the whole dictionary has been interned, makes that the new base.
    fn rebase(&mut self) {
        if let Some(interned) = self.interned.take() {
            (self.base, self.changes) = (interned, PersistentMap::Empty);
        }
    }
}

impl Entry {
    fn value(&self, ctx: &Context) -> Attribute {
        match self {
            Self::Value(value) => *value,
            Self::Sizes(sizes) => sizes.interned(ctx),
        }
    }
}

fn key_of(ctx: &Context, name: Identifier) -> u32 {
    Attribute::from(name).raw(ctx).bits()
}

fn name_of(ctx: &Context, key: u32) -> Identifier {
    RawAttribute::from_bits(key).to_handle(ctx).as_identifier(ctx).expect("a key is a name's")
}

fn summary(ctx: &Context, attribute: Attribute) -> Summary {
    Interned::from(attribute).summary(ctx)
}

/// Segment sizes as a Fenwick tree, in which a size is changed and a segment's start is found in
/// logarithmic time.
#[derive(Clone)]
struct Sizes {
    sums: PersistentMap<i64>,
    len: usize,
    interned: OnceLock<Attribute>,
}

impl Sizes {
    fn new(sizes: Vec<i32>) -> Self {
        let mut tree =
            Self { sums: PersistentMap::Empty, len: sizes.len(), interned: OnceLock::new() };
        let mut sums = Vec::from_iter(sizes.into_iter().map(i64::from));
        for index in 0..tree.len {
            let sum = sums[index];
            tree.sums.insert(index as u32, sum);
            if let Some(above) = sums.get_mut(parent(index)) {
                *above += sum;
            }
        }
        tree
    }

    fn grow(&mut self, mut index: usize, added: i64) {
        self.interned.take();
        while index < self.len {
            *self.sums.entry(index as u32, || 0) += added;
            index = parent(index);
        }
    }

    /// The sum of the first `count` sizes.
    fn start(&self, mut count: usize) -> i64 {
        let mut start = 0;
        while count != 0 {
            start += self.sums.get(count as u32 - 1).expect("each segment has a sum");
            count &= count - 1;
        }
        start
    }

    fn segment(&self, index: usize) -> Option<Range<usize>> {
        if index >= self.len {
            return None;
        }
        Some(self.start(index).try_into().ok()?..self.start(index + 1).try_into().ok()?)
    }

    fn to_vec(&self) -> Vec<i32> {
        let mut sizes = vec![0; self.len];
        self.sums.for_each(&mut |index, &sum| {
            sizes[index as usize] += sum;
            if let Some(above) = sizes.get_mut(parent(index as usize)) {
                *above -= sum;
            }
        });
        sizes.into_iter().map(|size| size as i32).collect()
    }

    fn interned(&self, ctx: &Context) -> Attribute {
        *self.interned.get_or_init(|| Attribute::i32_array(ctx, &self.to_vec()))
    }
}

/// The node of a Fenwick tree whose sum includes that of `index`.
fn parent(index: usize) -> usize {
    index | (index + 1)
}
