//! Comparing lists of types, as most verifiers of calls and control flow need to.

use std::borrow::Borrow;

use crate::context::Type;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

impl Op {
    /// Checks, for a [`Verify`](super::Verify) hook, that two lists of types are equal. Each comes
    /// with a plural noun for the error: "needs its *operands* to match its *results*, but …".
    /// Linear in the lists.
    pub fn check_types(
        self,
        ir: &Ir,
        (sources, given): (
            &str,
            impl IntoIterator<Item: Borrow<Type>, IntoIter: ExactSizeIterator>,
        ),
        (targets, wanted): (
            &str,
            impl IntoIterator<Item: Borrow<Type>, IntoIter: ExactSizeIterator>,
        ),
    ) -> Result<(), Diagnostic> {
        let (given, wanted) = (given.into_iter(), wanted.into_iter());
        let counts = (given.len(), wanted.len());
        let mut pairs = given.zip(wanted).map(|(a, b)| (*a.borrow(), *b.borrow())).enumerate();
        let difference = if counts.0 != counts.1 {
            format!("there are {} and {}", counts.0, counts.1)
        } else if let Some((number, (a, b))) = pairs.find(|(_, (a, b))| a != b) {
            format!("#{number} is '{}' and '{}'", a.brief(ir), b.brief(ir))
        } else {
            return Ok(());
        };
        let problem = format_args!("needs its {sources} to match its {targets}, but {difference}");
        Err(self.op_error(ir, problem))
    }
}
