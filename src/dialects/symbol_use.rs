//! The check that a symbol reference names an op of the right kind.

use crate::analysis::{Resolution, SymbolScope};
use crate::context::Attribute;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// What `accept` makes of the symbol that `user` refers to, or `None` if an unknown op makes that
/// impossible to tell. `wanted` says which ops it accepts, as in "which is not …".
#[inline]
pub(super) fn resolve_as<T>(
    user: Op,
    ir: &Ir,
    symbols: &mut SymbolScope<'_>,
    reference: Attribute,
    wanted: &str,
    accept: impl FnOnce(Op) -> Option<T>,
) -> Result<Option<T>, Diagnostic> {
    match symbols.resolve(reference) {
        Resolution::Found(op) if op.name(ir).is_registered(ir) => match accept(op) {
            None => Err(unsuitable(user, ir, reference, op, &format!("is not {wanted}"))),
            accepted => Ok(accepted),
        },
        Resolution::Found(_) | Resolution::Unknown => Ok(None),
        Resolution::Missing => Err(reference_error(user, ir, reference, "is not defined")),
    }
}

/// The error for a reference to `symbol`. `problem` follows "which".
#[cold]
pub(super) fn unsuitable(
    user: Op,
    ir: &Ir,
    reference: Attribute,
    symbol: Op,
    problem: &str,
) -> Diagnostic {
    reference_error(user, ir, reference, problem).note_at(symbol.loc(ir), "it is defined here")
}

#[cold]
fn reference_error(user: Op, ir: &Ir, reference: Attribute, problem: &str) -> Diagnostic {
    user.op_error(ir, format_args!("refers to '{}', which {problem}", reference.brief(ir)))
}
