//! Things that pass from thread to thread, such as buffers. Reusing one saves the page faults of
//! fresh memory.

use std::sync::{Mutex, PoisonError};

/// A stack of things that any thread may take.
pub(crate) struct Spares<T>(Mutex<Vec<T>>);

impl<T> Spares<T> {
    pub(crate) fn new(spares: impl IntoIterator<Item = T>) -> Self {
        Self(Mutex::new(spares.into_iter().collect()))
    }

    pub(crate) fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    pub(crate) fn put(&self, spare: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(spare);
    }
}
