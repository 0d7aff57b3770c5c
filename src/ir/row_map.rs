//! Scratch data for some rows of a table, at a cost that follows the number of rows touched.

use hashbrown::HashMap;

/// The length with which the vector of a [`RowMap`] may start.
const INITIAL_DENSE_LEN: usize = 128;

/// The number of rows in a page of a [`PagedMap`].
const PAGE_ROWS: usize = 64;

/// A map from row indices to values. It starts as a hash map, and becomes a vector once it has
/// enough entries. It checks no stamps: for handles, use a [`ScratchMap`](super::ScratchMap).
#[derive(Clone)]
pub(crate) struct RowMap<T> {
    /// The rows below its length. All others are in `sparse`.
    dense: Vec<T>,
    sparse: HashMap<u32, T>,
    rows: u32,
    absent: T,
}

impl<T: Copy> RowMap<T> {
    /// A map for a table of `rows` rows, in which every entry is `absent`.
    pub(crate) fn new(rows: u32, absent: T) -> Self {
        Self { dense: Vec::new(), sparse: HashMap::new(), rows, absent }
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: u32) -> T {
        *match self.dense.get(row as usize) {
            Some(entry) => entry,
            None => self.get_sparse(row),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, row: u32, entry: T) {
        match self.dense.get_mut(row as usize) {
            Some(place) => *place = entry,
            None => self.set_sparse(row, entry),
        }
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, row: u32) -> &mut T {
        if (row as usize) < self.dense.len() {
            return &mut self.dense[row as usize];
        }
        self.get_sparse_mut(row)
    }

    #[cold]
    fn get_sparse_mut(&mut self, row: u32) -> &mut T {
        // Storing the entry may move it to the vector.
        self.set_sparse(row, *self.get_sparse(row));
        match self.dense.get_mut(row as usize) {
            Some(entry) => entry,
            None => self.sparse.get_mut(&row).expect("the entry has been stored"),
        }
    }

    #[inline(never)]
    fn get_sparse(&self, row: u32) -> &T {
        self.sparse.get(&row).unwrap_or(&self.absent)
    }

    fn set_sparse(&mut self, row: u32, entry: T) {
        // A short vector is cheaper than a hash table, and doubling one is amortised constant.
        let affordable = INITIAL_DENSE_LEN.max(2 * self.dense.len());
        if self.sparse.is_empty() && (row as usize) < affordable {
            self.dense.resize(affordable, self.absent);
            self.dense[row as usize] = entry;
            return;
        }
        self.sparse.insert(row, entry);
        self.rows = self.rows.max(row.saturating_add(1));
        if self.sparse.len() > self.rows as usize / 128 {
            self.dense.resize(self.dense.len().max(self.rows as usize), self.absent);
            self.sparse.drain().for_each(|(row, entry)| self.dense[row as usize] = entry);
        }
    }
}

/// Like a [`RowMap`], but it takes memory only for the pages of rows written since it was cleared.
/// So it stays in the processor's cache when it is reused for one function after another.
pub(crate) struct PagedMap<T> {
    /// Where each page of the table starts in `entries`.
    starts: RowMap<u32>,
    /// The pages that have entries of their own.
    pages: Vec<u32>,
    /// The first page is never written, and stands for all pages that have no entries.
    entries: Vec<T>,
}

impl<T: Copy> PagedMap<T> {
    /// A map in which every row has `absent`.
    pub(crate) fn new(absent: T) -> Self {
        let mut entries = Vec::with_capacity(2 * PAGE_ROWS);
        entries.resize(PAGE_ROWS, absent);
        Self { starts: RowMap::new(0, 0), pages: Vec::new(), entries }
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: u32) -> &T {
        &self.entries[self.starts.get(row / PAGE_ROWS as u32) as usize + row as usize % PAGE_ROWS]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, row: u32) -> &mut T {
        let page = row / PAGE_ROWS as u32;
        let start = match self.starts.get(page) {
            0 => self.add_page(page),
            start => start,
        };
        &mut self.entries[start as usize + row as usize % PAGE_ROWS]
    }

    /// Linear in the pages that have been written.
    pub(crate) fn clear(&mut self) {
        self.pages.drain(..).for_each(|page| self.starts.set(page, 0));
        self.entries.truncate(PAGE_ROWS);
    }

    #[cold]
    fn add_page(&mut self, page: u32) -> u32 {
        let start = self.entries.len() as u32;
        self.entries.extend_from_within(..PAGE_ROWS);
        self.starts.set(page, start);
        self.pages.push(page);
        start
    }
}
