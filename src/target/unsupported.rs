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

    /// The error for the op in which it was found. If that op has no position, such as a hoisted
    /// constant, a note names the symbol around it.
    #[cold]
    pub(super) fn at(self, op: Op, ir: &Ir) -> Diagnostic {
        let error = op.op_error(ir, format_args!("cannot be exported: {}", self.0));
        if op.loc(ir).position(ir).is_some() {
            return error;
        }
        let named = |outer: Op| Some((outer, outer.symbol_name(ir)?));
        let Some((symbol, name)) = op.ancestors(ir).find_map(named) else { return error };
        error.note_at(symbol.loc(ir), format_args!("in '@{}'", name.display(ir))).located(ir)
    }
}

impl Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
