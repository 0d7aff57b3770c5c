//! Finding the calls that keep the function around them from being inlined, as one of `setjmp` does.

use super::policy::Policies;
use crate::analysis::SymbolTable;
use crate::context::Identifier;
use crate::definition::{AnyCallLike, Callee, Trait};
use crate::ir::{Ir, Op, SparseMap};

/// The symbol tables that calls have been looked up in.
#[derive(Default)]
pub(super) struct CallTargets(SparseMap<Op, SymbolTable>);

impl CallTargets {
    /// Whether `call`, which is in `function`, names a symbol that
    /// [pins its callers](super::InlinePolicy::pins_callers).
    pub(super) fn pins(
        &mut self,
        ir: &Ir,
        policies: &Policies,
        function: Op,
        call: AnyCallLike,
    ) -> bool {
        let pins = |target| policies.of(target, ir).is_some_and(|own| own.pins_callers(ir, target));
        self.resolve(ir, function, call).is_some_and(pins)
    }

    fn resolve(&mut self, ir: &Ir, function: Op, call: AnyCallLike) -> Option<Op> {
        let Callee::Symbol(reference) = call.call_target(ir) else { return None };
        let mut names = reference.as_symbol_ref(ir)?.iter();
        names.try_fold(function.parent_op(ir)?, |scope, &name| self.lookup(ir, scope, name))
    }

    fn lookup(&mut self, ir: &Ir, scope: Op, name: Identifier) -> Option<Op> {
        if !scope.has_trait(ir, Trait::SymbolTable) {
            return None;
        }
        self.0.entry(scope).or_insert_with(|| SymbolTable::new(ir, scope)).lookup(ir, name)
    }
}
