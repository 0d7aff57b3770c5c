//! Scratch data for some rows of a table, at a cost that follows the number of rows touched.

use hashbrown::HashMap;

/// The length with which the vector of a [`RowMap`] may start.
const SHORT: usize = 128;

/// The number of rows in a page of a [`PagedMap`].
const PAGE: usize = 64;

/// Starts as a hash map, and becomes a vector once that is worth its size.
pub(crate) struct RowMap<T> {
    /// Empty until the switch.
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

    #[inline(never)]
    fn get_sparse(&self, row: u32) -> &T {
        self.sparse.get(&row).unwrap_or(&self.absent)
    }

    fn set_sparse(&mut self, row: u32, entry: T) {
        // A short vector costs less than a hash table, and one that has paid for itself may double.
        let affordable = SHORT.max(2 * self.dense.len());
        if self.sparse.is_empty() && (row as usize) < affordable {
            self.dense.resize(affordable, self.absent);
            self.dense[row as usize] = entry;
            return;
        }
        self.sparse.insert(row, entry);
        self.rows = self.rows.max(row + 1);
        if self.sparse.len() > self.rows as usize / 128 {
            self.dense.resize(self.dense.len().max(self.rows as usize), self.absent);
            self.sparse.drain().for_each(|(row, entry)| self.dense[row as usize] = entry);
        }
    }
}

/// Like a [`RowMap`], but it takes memory only for the pages of rows written since it was cleared.
/// So when it serves one function after another, it stays in the processor's cache.
pub(crate) struct PagedMap<T> {
    /// Where each page of the table starts in `entries`.
    starts: RowMap<u32>,
    /// The pages that have entries of their own.
    pages: Vec<u32>,
    /// It begins with a page that is never written, which stands for all that have no entries.
    entries: Vec<T>,
}

impl<T: Copy> PagedMap<T> {
    /// A map in which every row has `absent`.
    pub(crate) fn new(absent: T) -> Self {
        let mut entries = Vec::with_capacity(2 * PAGE);
        entries.resize(PAGE, absent);
        Self { starts: RowMap::new(0, 0), pages: Vec::new(), entries }
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: u32) -> &T {
        &self.entries[self.starts.get(row / PAGE as u32) as usize + row as usize % PAGE]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, row: u32) -> &mut T {
        let page = row / PAGE as u32;
        let start = match self.starts.get(page) {
            0 => self.add_page(page),
            start => start,
        };
        &mut self.entries[start as usize + row as usize % PAGE]
    }

    /// Linear in the pages that have been written.
    pub(crate) fn clear(&mut self) {
        self.pages.drain(..).for_each(|page| self.starts.set(page, 0));
        self.entries.truncate(PAGE);
    }

    #[cold]
    fn add_page(&mut self, page: u32) -> u32 {
        let start = self.entries.len() as u32;
        self.entries.extend_from_within(..PAGE);
        self.starts.set(page, start);
        self.pages.push(page);
        start
    }
}
