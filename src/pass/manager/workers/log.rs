//! What a worker has to tell the calling thread, in the order in which it happened.

use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, HandlerScope};
use crate::ir::Ir;

pub(in crate::pass::manager) struct Log<E>(Arc<Mutex<Vec<Entry<E>>>>);

pub(super) enum Entry<E> {
    Emitted(Diagnostic),
    Event(E),
}

impl<E: Send + 'static> Log<E> {
    /// A log that also gets the diagnostics of `ir`, until the scope is dropped.
    pub(super) fn new(ir: &mut Ir) -> (Self, HandlerScope) {
        let log = Self(Arc::default());
        let shared = Self(Arc::clone(&log.0));
        let scope = ir.handlers_mut().push(move |_, diagnostic| {
            shared.add(Entry::Emitted(diagnostic));
            None
        });
        (log, scope)
    }

    pub(in crate::pass::manager) fn push(&self, event: E) {
        self.add(Entry::Event(event));
    }

    pub(super) fn take(&self) -> Vec<Entry<E>> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn add(&self, entry: Entry<E>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
    }
}
