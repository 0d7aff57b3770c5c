//! Drafts: the uninterned copies of large dictionaries that are being edited entry by entry.
//! Without them, every edit would intern a whole new dictionary.
//!
//! The op's row holds [`RawAttribute::DRAFT`] in place of such a dictionary. Drafts are shared and
//! copied on write, so a transaction, a snapshot or a copy of the op needs only a reference.

use std::sync::Arc;

use super::OpData;
use crate::context::{Draft, PersistentMap, RawAttribute};

/// One of an op's two dictionaries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ir) enum Dictionary {
    Properties,
    Attributes,
}

/// The drafts of all ops. A clone shares them, so a transaction does not pay for the drafts that it
/// leaves alone.
#[derive(Clone, Default)]
pub(in crate::ir) struct Drafts(PersistentMap<Arc<Draft>>);

impl Drafts {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::ir) fn get(&self, op: u32, which: Dictionary) -> Option<&Arc<Draft>> {
        self.0.get(key(op, which))
    }

    /// The draft, for editing. If there is none, `start` creates it.
    pub(in crate::ir) fn edit(
        &mut self,
        op: u32,
        which: Dictionary,
        start: impl FnOnce() -> Draft,
    ) -> &mut Draft {
        Arc::make_mut(self.0.entry(key(op, which), || Arc::new(start())))
    }

    #[inline]
    pub(in crate::ir) fn remove(&mut self, op: u32, which: Dictionary) {
        if !self.is_empty() {
            self.remove_if_present(op, which);
        }
    }

    #[cold]
    pub(super) fn insert(&mut self, op: u32, which: Dictionary, draft: Arc<Draft>) {
        self.0.insert(key(op, which), draft);
    }

    #[cold]
    fn remove_if_present(&mut self, op: u32, which: Dictionary) {
        self.0.remove(key(op, which));
    }
}

fn key(op: u32, which: Dictionary) -> u32 {
    2 * op + which as u32
}

impl OpData {
    #[inline]
    pub(in crate::ir) fn has_draft(&self) -> bool {
        self.attributes == RawAttribute::DRAFT || self.properties == Some(RawAttribute::DRAFT)
    }
}
