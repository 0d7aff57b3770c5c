//! Diagnostics about ops.

use std::fmt::Display;

use super::{Ir, Op};
use crate::diagnostic::{Diagnostic, Handlers};

/// Diagnostics at the op's location. Return an error, and [emit](Ir::emit) a warning or remark.
impl Op {
    /// An error.
    #[doc(alias = "emitError")]
    #[track_caller]
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.loc(ir), message).located(ir)
    }

    /// An error that starts with the op's name, as in "'arith.addi' op needs two operands".
    #[doc(alias = "emitOpError")]
    #[track_caller]
    pub fn op_error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.error(ir, format_args!("'{}' op {message}", self.name(ir).as_str(ir)))
    }

    /// A warning.
    #[doc(alias = "emitWarning")]
    #[track_caller]
    pub fn warning(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::warning(self.loc(ir), message).located(ir)
    }

    /// A remark.
    #[doc(alias = "emitRemark")]
    #[track_caller]
    pub fn remark(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::remark(self.loc(ir), message).located(ir)
    }
}

/// Diagnostics that do not stop the work.
impl Ir {
    /// Passes a diagnostic to the [`handlers`](Self::handlers).
    pub fn emit(&self, diagnostic: Diagnostic) {
        self.handlers.emit(self, diagnostic);
    }

    /// Where emitted diagnostics go. Without a handler, that is standard error.
    ///
    /// A clone gives them to another `Ir`, such as a worker's, on any thread and any context:
    ///
    /// ```
    /// use ixir::prelude::*;
    ///
    /// let mut parent = Ir::new(&Context::default());
    /// let collector = parent.handlers_mut().collect();
    ///
    /// let mut worker = Ir::new(&parent);
    /// *worker.handlers_mut() = parent.handlers().clone();
    /// worker.emit(Diagnostic::warning(Location::unknown(&worker), "unused"));
    /// assert_eq!(collector.take()[0].message(), "unused");
    /// ```
    #[doc(alias = "getDiagEngine")]
    pub fn handlers(&self) -> &Handlers {
        &self.handlers
    }

    /// The [`handlers`](Self::handlers), to add one or to replace them all.
    pub fn handlers_mut(&mut self) -> &mut Handlers {
        &mut self.handlers
    }
}
