//! Drafts: the uninterned copies of large dictionaries that are being edited entry by entry.
//! Without them, every edit would intern a whole new dictionary.
//!
//! The op's row holds [`RawAttribute::DRAFT`] in place of such a dictionary. Drafts are shared and
//! copied on write, so a transaction, a snapshot or a copy of the op needs only a reference.

use std::sync::Arc;

use hashbrown::HashMap;

use super::OpData;
use crate::context::{Draft, RawAttribute};

/// One of an op's two dictionaries.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::ir) enum Dictionary {
    Properties,
    Attributes,
}

type ByOp = HashMap<(u32, Dictionary), Arc<Draft>>;

#[derive(Clone, Default)]
pub(in crate::ir) struct Drafts(Option<Arc<ByOp>>);

impl Drafts {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(in crate::ir) fn get(&self, op: u32, which: Dictionary) -> Option<&Arc<Draft>> {
        self.0.as_ref()?.get(&(op, which))
    }

    /// The draft, for editing. If there is none, `start` creates it.

    pub(in crate::ir) fn edit(
        &mut self,
        op: u32,
        which: Dictionary,
        start: impl FnOnce() -> Draft,
    ) -> &mut Draft {
        Arc::make_mut(self.all().entry((op, which)).or_insert_with(|| Arc::new(start())))
    }

    #[inline]
    pub(in crate::ir) fn remove(&mut self, op: u32, which: Dictionary) {
        if !self.is_empty() {
            self.remove_if_present(op, which);
        }
    }

    #[cold]
    pub(super) fn insert(&mut self, op: u32, which: Dictionary, draft: Arc<Draft>) {
        self.all().insert((op, which), draft);
    }

    #[cold]
    fn remove_if_present(&mut self, op: u32, which: Dictionary) {
        if self.get(op, which).is_some() {
            self.all().remove(&(op, which));
            self.0.take_if(|all| all.is_empty());
        }
    }

    fn all(&mut self) -> &mut ByOp {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl OpData {
    #[inline]
    pub(in crate::ir) fn has_draft(&self) -> bool {
        self.attributes == RawAttribute::DRAFT || self.properties == Some(RawAttribute::DRAFT)
    }
}
