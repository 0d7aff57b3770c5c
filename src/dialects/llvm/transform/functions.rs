//! What the linkage and the attributes of a function allow a transformation to assume.

use crate::context::{Attribute, Context, LocationKind};
use crate::definition::AsAttribute;
use crate::dialects::func::function_like::attributes_without;
use crate::dialects::func::signature::ARGUMENT_ATTRIBUTES;
use crate::dialects::llvm::{
    Call, DISubprogram, Func, FunctionType, Linkage, TailCallKind, VoidType,
};
use crate::ir::{Ir, Op};

/// The attributes of an argument that the callee gets a copy of, or that lives in the call's frame.
const PASSED_IN_MEMORY: [&str; 3] = ["llvm.byval", "llvm.inalloca", "llvm.preallocated"];

impl Linkage {
    /// Whether no other module can refer to the symbol.
    pub(in crate::dialects::llvm) fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }

    /// Whether each module that needs the definition has its own.
    pub(super) fn is_discardable(self) -> bool {
        self.is_local()
            || matches!(self, Self::Linkonce | Self::LinkonceOdr | Self::AvailableExternally)
    }

    /// Whether the linker may choose a definition that means something else.
    pub(super) fn is_interposable(self) -> bool {
        matches!(self, Self::Linkonce | Self::Weak | Self::ExternWeak | Self::Common)
    }
}

/// Whether a call runs this very body on its own operands.
///
/// Under an `odr` linkage, the linker may choose a body from the same source that was optimized in
/// another way. That is as good to inline, but need not return the same where the source leaves a choice.
pub(in crate::dialects::llvm) fn is_transparent(function: Func, ir: &Ir) -> bool {
    let linkage = function.linkage(ir);
    (linkage.is_local() || linkage == Linkage::External)
        && !has_argument_with(*function, ir, &PASSED_IN_MEMORY)
        && !function.has_passthrough(ir, "naked")
        && !function.has_passthrough(ir, "presplitcoroutine")
}

/// Whether a `func.func` has attributes by which a call, once lowered, does more than run this body on
/// its operands: a linkage that lets the linker choose another body, or an argument that is copied.
pub(in crate::dialects) fn is_opaque_once_lowered(function: Op, ir: &Ir) -> bool {
    let linkage = function.attribute(ir, "llvm.linkage");
    linkage.and_then(|own| Linkage::from_attribute(ir, own)).is_some_and(Linkage::is_interposable)
        || has_argument_with(function, ir, &PASSED_IN_MEMORY)
}

/// The result of a `musttail` call has to be returned as it is.
pub(in crate::dialects::llvm) fn can_be_followed(call: Call, ir: &Ir) -> bool {
    !is_must_tail_call(*call, ir) && !has_argument_with(*call, ir, &PASSED_IN_MEMORY)
}

/// The properties of a function that loses some arguments and results, if its signature can change.
pub(in crate::dialects::llvm) fn properties_without(
    function: Func,
    ir: &Ir,
    arguments: &[usize],
    results: &[usize],
) -> Option<Attribute> {
    let old = function.function_type(ir);
    let mut before_exits =
        function.body(ir).blocks(ir).filter_map(|block| block.last_op(ir)?.prev(ir));
    // Each of these ties the signature to something else.
    if old.is_variadic(ir)
        || has_argument_with(*function, ir, &["llvm.returned", "llvm.allocalign", "llvm.allocptr"])
        || function.has_passthrough(ir, "allocsize")
        || function.has_passthrough(ir, "allockind")
        || before_exits.any(|op| is_must_tail_call(op, ir))
    {
        return None;
    }
    let inputs = old.input_types(ir).enumerate();
    let inputs = inputs.filter(|(number, _)| arguments.binary_search(number).is_err());
    let result = old.non_void_result(ir).filter(|_| results.is_empty());
    let result = result.unwrap_or_else(|| *VoidType::get(ir));
    let new = FunctionType::new(ir, result, inputs.map(|(_, ty)| ty).collect(), false).ok()?;
    let properties = function.properties(ir)?.with(ir, "function_type", new.into_attribute(ir));
    Some(attributes_without(ir, properties, arguments, results))
}

/// The properties of a call whose callee loses some arguments and results, if it can follow.
pub(in crate::dialects::llvm) fn call_properties_without(
    call: Call,
    ir: &Ir,
    arguments: &[usize],
    results: &[usize],
) -> Option<Attribute> {
    if is_must_tail_call(*call, ir) || has_argument_with(*call, ir, &["llvm.returned"]) {
        return None;
    }
    Some(attributes_without(ir, call.properties(ir)?, arguments, results))
}

/// The debug information of a function.
pub(in crate::dialects::llvm) fn subprogram(function: Op, ir: &Ir) -> Option<Attribute> {
    let LocationKind::Fused { metadata, .. } = function.loc(ir).kind(ir) else { return None };
    metadata.filter(|scope| scope.cast::<DISubprogram>(ir).is_some())
}

pub(super) fn is_must_tail_call(op: Op, ir: &Ir) -> bool {
    op.cast::<Call>(ir).is_some_and(|call| call.tail_call_kind(ir) == TailCallKind::MustTail)
}

/// The attribute `key` of an argument of a function, a call or an intrinsic.
pub(super) fn argument_attribute(op: Op, ir: &Ir, number: usize, key: &str) -> Option<Attribute> {
    argument_dictionaries(op, ir).get(number)?.get(ir, key)
}

/// Whether any argument of a function or a call has one of these attributes.
pub(super) fn has_argument_with(op: Op, ir: &Ir, keys: &[&str]) -> bool {
    let has_any = |all: &Attribute| keys.iter().any(|key| all.get(ir, key).is_some());
    argument_dictionaries(op, ir).iter().any(has_any)
}

fn argument_dictionaries(op: Op, ir: &Ir) -> &[Attribute] {
    op.property(ir, ARGUMENT_ATTRIBUTES).and_then(|all| all.as_array(ir)).unwrap_or_default()
}

/// The entry of this name among the attributes that the dialect has no property for.
pub(in crate::dialects::llvm) fn passthrough_entry(
    function: Op,
    ir: &Ir,
    name: &str,
) -> Option<Attribute> {
    let mut entries = passthrough(function, ir).iter().copied();
    entries.find(|&entry| name_of(ir, entry) == Some(name.as_bytes()))
}

pub(super) fn passthrough(function: Op, ir: &Ir) -> &[Attribute] {
    function.property(ir, "passthrough").and_then(|all| all.as_array(ir)).unwrap_or_default()
}

/// An entry of `passthrough` is a name, or an array of a name and a value.
fn name_of(ctx: &Context, entry: Attribute) -> Option<&[u8]> {
    entry.as_array(ctx).map_or(Some(&entry), |pair| pair.first())?.as_bytes(ctx)
}
