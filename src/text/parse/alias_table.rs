//! The aliases that a text has defined.
//!
//! A file with debug information has one for nearly each op, numbered as `#loc1`, `#loc2` and so on.
//! A hash table of them all would miss the processor's cache at each lookup. So the names that differ
//! only in their last two digits share one entry, which leads to a page of a hundred.

use hashbrown::HashMap;

use crate::context::Interned;

const PAGE_LEN: usize = 100;

/// Maps names, with their `#` or `!`, to values. A location is stored as such, and wrapped in an
/// attribute only where one is needed.
#[derive(Clone, Default)]
pub(super) struct AliasTable<'a> {
    values: Vec<Interned>,
    /// The index in `pages` for each name without its last two digits.
    page_indices: HashMap<&'a [u8], u32>,
    /// One more than an index in `values`, or zero for a name that is not defined.
    pages: Vec<[u32; PAGE_LEN]>,
    /// The names that do not end in two digits.
    others: HashMap<&'a [u8], Interned>,
}

impl<'a> AliasTable<'a> {
    #[inline]
    pub(super) fn get(&self, name: &[u8]) -> Option<Interned> {
        let Some((prefix, slot)) = split_digits(name) else {
            return self.others.get(name).copied();
        };
        let page = &self.pages[*self.page_indices.get(prefix)? as usize];
        Some(self.values[page[slot].checked_sub(1)? as usize])
    }

    /// Defines a name that is not defined yet.
    pub(super) fn insert(&mut self, name: &'a [u8], value: Interned) {
        let Some((prefix, slot)) = split_digits(name) else {
            self.others.insert(name, value);
            return;
        };
        let index = *self.page_indices.entry(prefix).or_insert_with(|| {
            self.pages.push([0; PAGE_LEN]);
            self.pages.len() as u32 - 1
        });
        self.values.push(value);
        self.pages[index as usize][slot] = self.values.len() as u32;
    }
}

/// The name without its last two digits, and their value.
#[inline]
fn split_digits(name: &[u8]) -> Option<(&[u8], usize)> {
    let [prefix @ .., tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = name else { return None };
    Some((prefix, usize::from(10 * (tens - b'0') + (ones - b'0'))))
}
