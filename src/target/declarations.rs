//! What every target reads from the op that declares a function or a global.

use crate::context::NamedAttribute;
use crate::dialects::func::Dictionaries;
use crate::dialects::llvm::{Func, Global, Linkage};
use crate::ir::{Ir, Op};

/// Whether `symbol` is a function or a global that another module defines.
pub(super) fn is_declaration(ir: &Ir, symbol: Op) -> bool {
    let Some(global) = symbol.cast::<Global>(ir) else {
        return symbol.cast::<Func>(ir).is_some_and(|function| function.entry_block(ir).is_none());
    };
    let has_value = global.value(ir).is_some() || !global.initializer(ir).is_empty(ir);
    !has_value && matches!(global.linkage(ir), Linkage::External | Linkage::ExternWeak)
}

/// The dictionary of one argument or result, if the op has any.
pub(super) fn dictionary_at(ir: &Ir, all: Option<Dictionaries>, index: usize) -> &[NamedAttribute] {
    let own = all.and_then(|all| all.as_slice(ir).get(index)?.as_dictionary(ir));
    own.unwrap_or_default()
}
