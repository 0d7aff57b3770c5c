//! Lazy iteration that stays valid while the IR is edited.
//!
//! A cursor follows the IR's own links for as long as nothing is edited. Just before the first
//! edit, it copies the items that it has not yet returned.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use ixir::ir::{Ir, Op, Use};

use super::State;

/// Yields the items that a list had when the cursor was made. They may have been erased since.
pub(crate) struct Cursor<T>(Arc<Mutex<Rest<T>>>);

/// An item of a linked list.
pub(crate) trait Linked: Copy + Send + 'static {
    fn following(self, ir: &Ir) -> Option<Self>;
}

impl Linked for Use {
    fn following(self, ir: &Ir) -> Option<Self> {
        self.next(ir)
    }
}

impl Linked for Op {
    fn following(self, ir: &Ir) -> Option<Self> {
        self.next(ir)
    }
}

impl<T: Linked> Cursor<T> {
    pub(crate) fn new(state: &mut State, first: Option<T>) -> Self {
        let rest = Arc::new(Mutex::new(Rest { linked: first, copied: Vec::new().into_iter() }));
        let lazy = &mut state.cursors.0;
        if lazy.len() == lazy.capacity() {
            lazy.retain(|cursor| cursor.strong_count() > 0);
            lazy.reserve(lazy.len());
        }
        lazy.push(Arc::downgrade(&rest) as _);
        Self(rest)
    }

    /// The next item that `is_current` accepts.
    pub(crate) fn find(&self, ir: &Ir, is_current: impl FnMut(&T) -> bool) -> Option<T> {
        let mut rest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(item) = rest.linked else { return rest.copied.find(is_current) };
        rest.linked = item.following(ir);
        Some(item)
    }
}

/// The cursors that still follow links.
#[derive(Default)]
pub(super) struct Cursors(Vec<Weak<dyn Freeze>>);

impl Cursors {
    pub(super) fn freeze(&mut self, ir: &Ir) {
        while let Some(cursor) = self.0.pop() {
            cursor.upgrade().inspect(|cursor| cursor.freeze(ir));
        }
    }
}

struct Rest<T> {
    linked: Option<T>,
    copied: std::vec::IntoIter<T>,
}

trait Freeze: Send + Sync {
    fn freeze(&self, ir: &Ir);
}

impl<T: Linked> Freeze for Mutex<Rest<T>> {
    fn freeze(&self, ir: &Ir) {
        let mut rest = self.lock().unwrap_or_else(PoisonError::into_inner);
        let items = std::iter::successors(rest.linked.take(), |item| item.following(ir));
        rest.copied = items.collect::<Vec<_>>().into_iter();
    }
}
