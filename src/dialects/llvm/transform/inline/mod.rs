//! Which functions may be inlined where. [`stack`] and [`metadata`] adapt a body to its new place.

mod metadata;
mod stack;

use super::functions::{
    argument_attribute, has_argument_with, is_must_tail_call, passthrough, passthrough_entry,
    subprogram,
};
use crate::analysis::Visibility;
use crate::context::Attribute;
use crate::definition::AsAttribute;
use crate::dialects::llvm::{Alloca, BlockTag, Br, Call, CallIntrinsic, Func, Linkage};
use crate::ir::{Ir, Op};
use crate::rewrite::{BuildBranch, InlinePolicy};

pub(super) struct Policy;

/// The attributes in `passthrough` that keep a function from being inlined.
const NEVER_INLINED: [&str; 8] = [
    "naked",
    "noduplicate",
    "noinline",
    "null_pointer_is_valid",
    "optnone",
    "presplitcoroutine",
    "returns_twice",
    "strictfp",
];

/// The properties that change the meaning of all ops in a function, and so must be the same in a
/// caller and its callee.
const MODES: [&str; 16] = [
    "arm_in_za",
    "arm_inout_za",
    "arm_locally_streaming",
    "arm_new_za",
    "arm_out_za",
    "arm_preserves_za",
    "arm_streaming",
    "arm_streaming_compatible",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "garbageCollector",
    "instrument_function_entry",
    "instrument_function_exit",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
];

/// The attributes in `passthrough` that instrument a whole function, and so must be the same too.
const INSTRUMENTATION: [&str; 12] = [
    "probe-stack",
    "safestack",
    "sanitize_address",
    "sanitize_hwaddress",
    "sanitize_memory",
    "sanitize_memtag",
    "sanitize_thread",
    "shadowcallstack",
    "speculative_load_hardening",
    "ssp",
    "sspreq",
    "sspstrong",
];

/// The starts of the names of the intrinsics that refer to the frame of the function that they are in.
const FRAME_INTRINSICS: [&str; 7] = [
    "llvm.addressofreturnaddress",
    "llvm.eh.sjlj.setjmp",
    "llvm.frameaddress",
    "llvm.icall.branch.funnel",
    "llvm.localescape",
    "llvm.returnaddress",
    "llvm.sponentry",
];

impl InlinePolicy for Policy {
    fn allows_op(&self, ir: &Ir, op: Op) -> bool {
        if let Some(call) = op.cast::<CallIntrinsic>(ir) {
            let name = call.intrinsic(ir).as_bytes(ir);
            return !FRAME_INTRINSICS.iter().any(|start| name.starts_with(start.as_bytes()));
        }
        let is_bound_to_function = op.is::<BlockTag>(ir)
            || is_must_tail_call(op, ir)
            || op.cast::<Alloca>(ir).is_some_and(|slot| slot.inalloca(ir));
        let is_in_llvm_function = || op.parent_op(ir).is_some_and(|parent| parent.is::<Func>(ir));
        // The policy of another dialect's function would not adapt the op.
        !is_bound_to_function && (is_in_llvm_function() || !metadata::needs_adapting(op, ir))
    }

    fn allows_call(&self, ir: &Ir, call: Op, callee: Op) -> bool {
        let has_bundles =
            call.cast::<Call>(ir).is_some_and(|call| call.bundle_sizes(ir).values(ir).len() != 0);
        let Some(function) = callee.cast::<Func>(ir) else { return false };
        let is_by_value =
            |op, number| argument_attribute(op, ir, number, stack::BY_VALUE).is_some();
        !has_bundles
            && !function.linkage(ir).is_interposable()
            && !function.function_type(ir).is_variadic(ir)
            && function.personality(ir).is_none()
            && !NEVER_INLINED.iter().any(|name| function.has_passthrough(ir, name))
            && !has_argument_with(callee, ir, &["llvm.inalloca"])
            && (0..call.num_operands(ir)).all(|n| !is_by_value(call, n) || is_by_value(callee, n))
    }

    fn allows_caller(&self, ir: &Ir, call: Op, caller: Op, callee: Op) -> bool {
        // Without a location, the inlined ops could not say which call they came from.
        if call.loc(ir).is_unknown() && subprogram(caller, ir).is_some() {
            return false;
        }
        let is_unoptimized = caller.cast::<Func>(ir).is_some_and(|own| own.optimize_none(ir));
        let is_forced =
            || [call, callee].iter().any(|op| op.property(ir, "always_inline").is_some());
        (!is_unoptimized || is_forced())
            && MODES.iter().all(|key| caller.property(ir, key) == callee.property(ir, key))
            && has_features_of(caller, callee, ir)
            && passthrough_suits(caller, callee, ir)
    }

    fn pins_callers(&self, ir: &Ir, callee: Op) -> bool {
        let pins = |function: Func| {
            function.has_passthrough(ir, "returns_twice")
                || function.has_passthrough(ir, "noduplicate")
        };
        callee.cast::<Func>(ir).is_some_and(pins)
    }

    fn branch_for_return(&self, _: &Ir, _: Op) -> Option<BuildBranch> {
        Some(|builder, target, values| _ = Br::build(builder, values, target))
    }

    fn prepare_callee(&self, ir: &mut Ir, call: Op, callee: Op) {
        let callee = callee.cast::<Func>(ir).expect("no other op of the dialect is callable");
        metadata::adapt(ir, call, callee);
        stack::bound_allocations(ir, call, callee);
        stack::copy_arguments(ir, call, callee);
    }

    fn restores_stack(&self, _: &Ir, _: Op) -> bool {
        true
    }

    /// The linker takes all members of a comdat from one module, so that module cannot lack any.
    fn is_discardable(&self, ir: &Ir, symbol: Op) -> bool {
        let linkage =
            symbol.property(ir, "linkage").and_then(|own| Linkage::from_attribute(ir, own));
        symbol.symbol_visibility(ir) == Some(Visibility::Private)
            || (linkage.is_some_and(Linkage::is_discardable)
                && symbol.property(ir, "comdat").is_none())
    }
}

/// Whether `caller` may use all the instructions that `callee` may.
fn has_features_of(caller: Op, callee: Op, ir: &Ir) -> bool {
    let features = |op: Op| op.cast::<Func>(ir)?.target_features(ir);
    let (available, Some(needed)) = (features(caller), features(callee)) else { return true };
    available == Some(needed) || {
        let available = available.map(|all| all.features(ir)).unwrap_or_default();
        needed.features(ir).iter().all(|feature| available.contains(feature))
    }
}

/// Whether the caller's `passthrough` is right for the body of `callee`. Where it is not, LLVM's
/// inliner would change the caller's.
fn passthrough_suits(caller: Op, callee: Op, ir: &Ir) -> bool {
    if passthrough(caller, ir) == passthrough(callee, ir) {
        return true;
    }
    let entries = |name| [caller, callee].map(|function| passthrough_entry(function, ir, name));
    // An endless loop is undefined behaviour in a function that must make progress.
    let forbids_endless_loops = matches!(entries("mustprogress"), [Some(_), None]);
    // Wider vectors are split, also where a call passes them. No entry means no limit.
    let [available, needed] = entries("min-legal-vector-width")
        .map(|entry| entry.and_then(|entry| number_in(entry, ir)).unwrap_or(u64::MAX));
    let is_same = |name| matches!(entries(name), [own, other] if own == other);
    !forbids_endless_loops && needed <= available && INSTRUMENTATION.into_iter().all(is_same)
}

/// The value of an entry of `passthrough`, such as `["min-legal-vector-width", "512"]`.
fn number_in(entry: Attribute, ir: &Ir) -> Option<u64> {
    str::from_utf8(entry.as_array(ir)?.get(1)?.as_bytes(ir)?).ok()?.parse().ok()
}
