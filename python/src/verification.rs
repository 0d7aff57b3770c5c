//! Checking that an op, with everything in it, is valid.

use ixir::diagnostic::Diagnostic;
use ixir::ir::{Op, Walk};

use crate::state::Locked;

/// The verifier's checks, and that the context accepts each op's name.
pub(crate) fn verify(state: &mut Locked<'_>, root: Op) -> Result<(), Diagnostic> {
    let allows_unregistered = state.context().get().allow_unregistered_dialects();
    state.long_call(|state| {
        if !allows_unregistered {
            let is_foreign = |op: &Op| {
                let name = op.name(state);
                !name.is_registered(state) && !state.has_dialect(name.dialect(state))
            };
            if let Some(op) = Walk::ops(root).iter(state).find(is_foreign) {
                let advice = "set Context.allow_unregistered_dialects to accept it";
                let problem = format_args!("is of an unregistered dialect: {advice}");
                return Err(op.op_error(state, problem));
            }
        }
        root.verify(state)
    })
}
