//! The handlers that receive emitted diagnostics.
//!
//! A scope owns its handler and the stack only refers to it. So a scope borrows nothing, and ends
//! when it is dropped: in any order, and on a panic too.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fmt, mem};

use super::{Diagnostic, Renderer};
use crate::context::Context;

/// A stack of handlers for the diagnostics that do not stop the work: warnings and remarks.
///
/// The newest handler is called first. A diagnostic that none of them consumes is rendered on
/// standard error. A clone shares the handlers that are in scope at the time.
///
/// ```
/// use ixir::context::{Context, Location};
/// use ixir::diagnostic::{Diagnostic, Handlers};
///
/// let ctx = Context::default();
/// let mut handlers = Handlers::new();
/// let collector = handlers.collect();
/// handlers.emit(&ctx, Diagnostic::warning(Location::unknown(&ctx), "unused"));
/// assert_eq!(collector.take()[0].message(), "unused");
/// ```
#[doc(alias = "DiagnosticEngine")]
#[derive(Clone, Debug, Default)]
pub struct Handlers {
    stack: Vec<Weak<Handler>>,
}

impl Handlers {
    /// An empty stack.
    pub const fn new() -> Self {
        Self { stack: Vec::new() }
    }

    /// Passes `diagnostic` to each handler in turn, until one consumes it. Linear in the handlers.
    pub fn emit(&self, ctx: &Context, diagnostic: Diagnostic) {
        let mut handlers = self.stack.iter().rev().filter_map(Weak::upgrade);
        if let Some(left) =
            handlers.try_fold(diagnostic, |diagnostic, handler| handler(ctx, diagnostic))
        {
            Renderer::for_stderr().eprint(ctx, &left);
        }
    }

    /// Puts `handler` on top until the scope is dropped. It returns `None` to consume a diagnostic,
    /// or returns the diagnostic, changed or not, to pass it to the next handler. Linear in the
    /// handlers.
    #[doc(alias = "registerHandler")]
    pub fn push(
        &mut self,
        handler: impl Fn(&Context, Diagnostic) -> Option<Diagnostic> + Send + Sync + 'static,
    ) -> HandlerScope {
        let handler: Arc<Handler> = Arc::new(handler);
        self.stack.retain(|handler| handler.strong_count() > 0);
        self.stack.push(Arc::downgrade(&handler));
        HandlerScope { _handler: handler }
    }

    /// Renders every diagnostic on standard error with `renderer`, until the scope is dropped.
    pub fn render(&mut self, renderer: impl Into<Arc<Renderer<'static>>>) -> HandlerScope {
        let renderer = renderer.into();
        self.push(move |ctx, diagnostic| {
            renderer.eprint(ctx, &diagnostic);
            None
        })
    }

    /// Keeps every diagnostic in the collector, until that is dropped.
    pub fn collect(&mut self) -> Collector {
        let collected = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&collected);
        let scope = self.push(move |ctx, diagnostic| {
            let diagnostic = diagnostic.located(ctx);
            sink.lock().unwrap_or_else(PoisonError::into_inner).push(diagnostic);
            None
        });
        Collector { collected, _scope: scope }
    }
}

/// Keeps a handler on its stack.
#[doc(alias = "ScopedDiagnosticHandler")]
#[must_use = "the handler is removed when its scope is dropped"]
pub struct HandlerScope {
    _handler: Arc<Handler>,
}

impl fmt::Debug for HandlerScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HandlerScope").finish_non_exhaustive()
    }
}

/// The scope of a handler that stores the diagnostics that it receives.
#[derive(Debug)]
#[must_use = "collecting stops when the collector is dropped"]
pub struct Collector {
    collected: Arc<Mutex<Vec<Diagnostic>>>,
    _scope: HandlerScope,
}

impl Collector {
    /// Removes the diagnostics collected so far, oldest first.
    pub fn take(&self) -> Vec<Diagnostic> {
        mem::take(&mut self.collected.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

type Handler = dyn Fn(&Context, Diagnostic) -> Option<Diagnostic> + Send + Sync;
