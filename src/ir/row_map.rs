//! Scratch data for some rows of a table, at a cost that follows the number of rows touched.

use hashbrown::HashMap;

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

    #[inline]
    pub(crate) fn get(&self, row: u32) -> T {
        match self.dense.get(row as usize) {
            Some(&entry) => entry,
            None => self.sparse.get(&row).copied().unwrap_or(self.absent),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, row: u32, entry: T) {
        match self.dense.get_mut(row as usize) {
            Some(place) => *place = entry,
            None => self.set_sparse(row, entry),
        }
    }

    fn set_sparse(&mut self, row: u32, entry: T) {
        // A vector that has paid for itself may double.
        if self.sparse.is_empty() && (row as usize) < 2 * self.dense.len() {
            self.dense.resize(2 * self.dense.len(), self.absent);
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
