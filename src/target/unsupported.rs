//! The error of code that works on types and attributes, which have no location.

use std::fmt::{self, Display};

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Why a target cannot express something.
#[derive(Debug)]
pub(super) struct Unsupported(Box<str>);

impl Unsupported {
    #[cold]
    pub(super) fn new(reason: impl Display) -> Self {
        Self(reason.to_string().into())
    }

    /// The error for the op in which it was found.
    #[cold]
    pub(super) fn at(self, op: Op, ir: &Ir) -> Diagnostic {
        op.op_error(ir, format_args!("cannot be exported: {}", self.0))
    }
}

impl Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
