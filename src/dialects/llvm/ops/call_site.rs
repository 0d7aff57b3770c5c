//! What `llvm.call` and `llvm.invoke` share: a callee or a pointer, and arguments that suit its type.

use std::ops::Range;

use super::constraints::is_pointer;
use crate::definition::{Callee, Symbol};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::FunctionType;
use crate::ir::{Ir, Op, Value};

/// Gives the wrapper of one of the two ops its arguments and its [`CallSite`].
macro_rules! call_site_methods {
    ($op:ident) => {
        impl $op {
            /// The values that it passes to the callee, without the pointer that an indirect call
            /// goes through.
            #[doc(alias = "getArgOperands")]
            #[track_caller]
            pub fn arguments(
                self,
                ir: &Ir,
            ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
                self.site(ir).arguments(ir)
            }

            #[track_caller]
            pub(super) fn site(self, ir: &Ir) -> CallSite {
                let (callee, callee_operands) = (self.callee(ir), self.callee_operands(ir).len());
                CallSite { op: *self, callee, callee_operands }
            }
        }
    };
}
pub(super) use call_site_methods;

/// An `llvm.call` or an `llvm.invoke`.
#[derive(Clone, Copy)]
pub(super) struct CallSite {
    pub(super) op: Op,
    pub(super) callee: Option<Symbol>,
    /// The number of operands for the arguments, and before them the pointer of an indirect call.
    pub(super) callee_operands: usize,
}

impl CallSite {
    #[track_caller]
    pub(super) fn target(self, ir: &Ir) -> Callee {
        self.callee
            .map_or_else(|| Callee::Value(self.op.operand(ir, 0)), |symbol| Callee::Symbol(*symbol))
    }

    pub(super) fn argument_numbers(self) -> Range<usize> {
        usize::from(self.callee.is_none())..self.callee_operands
    }

    pub(super) fn arguments(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.argument_numbers().map(move |number| self.op.operand(ir, number))
    }

    /// Checks that there is a callee, and that the operands suit the `variadic` type that the op states.
    pub(super) fn verify(self, ir: &Ir, variadic: Option<FunctionType>) -> Result<(), Diagnostic> {
        let has_pointer =
            || self.callee_operands != 0 && is_pointer(ir, self.op.operand(ir, 0).ty(ir));
        if self.callee.is_none() && !has_pointer() {
            return Err(self
                .op
                .op_error(ir, "needs a 'callee', or a pointer as its first operand"));
        }
        match variadic {
            Some(ty) if ty.is_variadic(ir) => self.check_against(ir, ty),
            Some(_) => Err(self.op.op_error(ir, "needs its 'var_callee_type' to be variadic")),
            None => Ok(()),
        }
    }

    pub(super) fn check_against(self, ir: &Ir, callee: FunctionType) -> Result<(), Diagnostic> {
        let inputs = callee.input_types(ir);
        let fixed = if callee.is_variadic(ir) { inputs.len() } else { usize::MAX };
        let arguments = self.arguments(ir).take(fixed).map(|argument| argument.ty(ir));
        self.op.check_types(ir, ("arguments", arguments), ("callee's inputs", inputs))?;
        let results = ("results", self.op.result_types(ir));
        self.op.check_types(ir, results, ("callee's results", callee.non_void_result(ir)))
    }
}
