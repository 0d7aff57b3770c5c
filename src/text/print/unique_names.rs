//! Names that differ from all that have been handed out or reserved.

use hashbrown::HashMap;

/// Hands out names, adding `_1`, `_2` and so on to those that are taken.
#[derive(Default)]
pub(super) struct UniqueNames {
    /// For each name that is taken, the last suffix tried on it.
    taken: HashMap<Vec<u8>, usize>,
}

impl UniqueNames {
    pub(super) fn claim(&mut self, wanted: &[u8]) -> Vec<u8> {
        let mut name = wanted.to_vec();
        while self.is_taken(&name) {
            let suffix = self.taken.entry_ref(wanted).or_default();
            *suffix += 1;
            name = [wanted, format!("_{suffix}").as_bytes()].concat();
        }
        self.taken.insert(name.clone(), 0);
        name
    }

    pub(super) fn reserve(&mut self, name: &[u8]) {
        self.taken.entry_ref(name).or_default();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }

    pub(super) fn is_taken(&self, name: &[u8]) -> bool {
        self.taken.contains_key(name)
    }
}
