//! Calls, and the ops that they call.

use std::ops::Range;

use crate::context::{Attribute, Type};
use crate::define_interface;
use crate::ir::{Ir, Region, Value};

/// What a call refers to.
#[doc(alias = "CallInterfaceCallable")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// The symbol that this reference names.
    Symbol(Attribute),
    /// Whatever function this value holds.
    Value(Value),
}

define_interface! {
    /// An op that passes some of its operands to a [`Callable`], and has what that returns as its
    /// results.
    #[doc(alias = "CallOpInterface")]
    pub trait CallLike as AnyCallLike {
        /// What it calls.
        #[doc(alias = "getCallableForCallee")]
        fn call_target(self, ir: &Ir) -> Callee;

        /// The numbers of the operands that it passes.
        #[doc(alias = "getArgOperands")]
        fn call_operands(self, ir: &Ir) -> Range<usize>;

        /// Whether an analysis may follow it into its callee and back, and so replace its results. See
        /// also [`Callable::is_transparent`].
        fn can_be_followed(self, _ir: &Ir) -> bool {
            true
        }

        /// Its properties once its callee has lost some arguments and results, as in
        /// [`Callable::callable_properties_without`]. Segment sizes are left as they are. The default
        /// is `None`, which keeps the callee's signature from changing.
        fn call_properties_without(
            self,
            _ir: &Ir,
            _arguments: &[usize],
            _results: &[usize],
        ) -> Option<Attribute> {
            None
        }
    }

    /// An op that can be called. Its body starts with the arguments of a call, and returns the
    /// operands of a terminator that has the trait [`ReturnLike`](super::Trait::ReturnLike).
    #[doc(alias = "CallableOpInterface")]
    pub trait Callable as AnyCallable {
        /// Its body, or `None` if that is defined elsewhere.
        #[doc(alias = "getCallableRegion")]
        fn callable_region(self, ir: &Ir) -> Option<Region>;

        /// The types that it takes.
        #[doc(alias = "getArgumentTypes")]
        fn parameter_types(self, ir: &Ir) -> &[Type];

        /// The types that it returns.
        #[doc(alias = "getResultTypes")]
        fn return_types(self, ir: &Ir) -> &[Type];

        /// Whether a call runs just this body on the values that it passes, so that an analysis may
        /// follow it. That is false if the linker may choose another body, or if the call copies what
        /// an argument points to.
        #[doc(alias = "hasExactDefinition")]
        fn is_transparent(self, _ir: &Ir) -> bool {
            true
        }

        /// Whether no code outside this IR can name it, whatever the visibility of its symbol.
        fn has_local_linkage(self, _ir: &Ir) -> bool {
            false
        }

        /// Its properties without the arguments and results that have these numbers, in rising
        /// order. The caller edits the body and the calls.
        ///
        /// The default is `None`, which says that the signature cannot change. Whether it is `None`
        /// must not depend on the numbers.
        #[doc(alias = "eraseArguments", alias = "eraseResults")]
        fn callable_properties_without(
            self,
            _ir: &Ir,
            _arguments: &[usize],
            _results: &[usize],
        ) -> Option<Attribute> {
            None
        }
    }
}
