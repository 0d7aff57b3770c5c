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
        let (nouns, counts) = ([sources, targets], [given.len(), wanted.len()]);
        if counts[0] != counts[1] {
            return Err(self.mismatch(ir, nouns, Difference::Counts(counts)));
        }
        for (number, (a, b)) in given.zip(wanted).enumerate() {
            let types = [*a.borrow(), *b.borrow()];
            if types[0] != types[1] {
                return Err(self.mismatch(ir, nouns, Difference::Types(number, types)));
            }
        }
        Ok(())
    }

    #[cold]
    fn mismatch(
        self,
        ir: &Ir,
        [sources, targets]: [&str; 2],
        difference: Difference,
    ) -> Diagnostic {
        let difference = match difference {
            Difference::Counts([a, b]) => format!("there are {a} and {b}"),
            Difference::Types(number, [a, b]) => {
                format!("#{number} is '{}' and '{}'", a.brief(ir), b.brief(ir))
            }
        };
        self.op_error(
            ir,
            format_args!("needs its {sources} to match its {targets}, but {difference}"),
        )
    }
}

/// How two lists of types differ.
enum Difference {
    Counts([usize; 2]),
    /// The first position at which they do, and the types there.
    Types(usize, [Type; 2]),
}
