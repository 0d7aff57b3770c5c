//! The intrinsics for ranges of memory, the stack, lists of arguments, and pointers.

use super::{BASE, Byte, POINTER, PURE, RESULT_ALONE, VOLATILE, immediate, one, operand};
use crate::context::Registry;
use crate::define_constraint;
use crate::definition::{Effect, EffectKind, EffectResource, TypeConstraint};
use crate::dialects::llvm::intrinsics::shapes::{Argument, Extras, Returns, Shape};
use crate::dialects::llvm::ops::constraints::{Compatible, Integer, Integers, Pointers};
use crate::dialects::llvm::ops::memory::ANY_ACCESS;
use crate::dialects::llvm::{IntegerAttr, PointerType};

table! {
    COPY: "memcpy", "memmove";
    COPY_INLINE: "memcpy.inline";
    FILL: "memset";
    FILL_INLINE: "memset.inline";
    PREFETCH: "prefetch";
    TAKES_POINTER: "lifetime.start", "lifetime.end", "stackrestore", "vastart" as "va_start", "vaend" as "va_end";
    VA_COPY: "vacopy" as "va_copy";
    STACK_SAVE: "stacksave";
    INVARIANT_START: "invariant.start";
    INVARIANT_END: "invariant.end";
    MAPS_POINTER: "launder.invariant.group", "strip.invariant.group";
    PTRMASK: "ptrmask";
    THREAD_LOCAL_ADDRESS: "threadlocal.address";
}

const SOURCE: Argument = operand::<PointerType>("source");

const COPY: Shape = Shape {
    arguments: &[POINTER, SOURCE, operand::<Integer>("len"), VOLATILE],
    overloaded_arguments: &[0, 1, 2],
    extras: Extras::Access,
    attach_hooks: attach_memory_effects,
    ..BASE
};
const COPY_INLINE: Shape =
    Shape { arguments: &[POINTER, SOURCE, immediate::<IntegerAttr>("len"), VOLATILE], ..COPY };
const FILL: Shape = Shape {
    arguments: &[POINTER, operand::<Byte>("value"), operand::<Integer>("len"), VOLATILE],
    overloaded_arguments: &[0, 2],
    ..COPY
};
const FILL_INLINE: Shape = Shape {
    arguments: &[POINTER, operand::<Byte>("value"), immediate::<IntegerAttr>("len"), VOLATILE],
    ..FILL
};
const PREFETCH: Shape = Shape {
    arguments: &[
        POINTER,
        immediate::<i32>("rw"),
        immediate::<i32>("hint"),
        immediate::<i32>("cache"),
    ],
    ..BASE
};
const TAKES_POINTER: Shape =
    Shape { arguments: &[POINTER], format: Some("$pointer attr-dict `:` type($pointer)"), ..BASE };
const MAPS_POINTER: Shape = Shape { returns: Returns::LikeFirstOperand, ..TAKES_POINTER };
const VA_COPY: Shape = Shape {
    arguments: &[POINTER, SOURCE],
    format: Some("$source `to` $pointer attr-dict `:` type($pointer) `,` type($source)"),
    ..BASE
};
const STACK_SAVE: Shape = Shape {
    returns: one::<Compatible>(),
    overloaded_results: &[0],
    overloaded_arguments: &[],
    format: RESULT_ALONE,
    ..BASE
};
const INVARIANT_START: Shape = Shape {
    arguments: &[immediate::<i64>("size"), POINTER],
    returns: one::<UsualPointer>(),
    overloaded_arguments: &[1],
    format: Some("$size `,` $pointer attr-dict `:` type($pointer)"),
    ..BASE
};
const INVARIANT_END: Shape = Shape {
    arguments: &[operand::<UsualPointer>("start"), immediate::<i64>("size"), POINTER],
    overloaded_arguments: &[2],
    format: Some("$start `,` $size `,` $pointer attr-dict `:` type($pointer)"),
    ..BASE
};
const PTRMASK: Shape = Shape {
    arguments: &[operand::<Pointers>("pointer"), operand::<Integers>("mask")],
    returns: Returns::LikeFirstOperand,
    overloaded_arguments: &[0, 1],
    format: Some("$pointer `,` $mask attr-dict `:` functional-type(operands, results)"),
    ..PURE
};
const THREAD_LOCAL_ADDRESS: Shape = Shape { arguments: &[POINTER], ..PURE };

define_constraint! {
    struct UsualPointer = "'!llvm.ptr'", only |ctx| *PointerType::get(ctx, 0);
}

/// A copy reads its second operand and writes its first, which a fill only writes.
fn attach_memory_effects(registry: &mut Registry, name: &str) {
    registry.attach_effects(name, |op, ir| {
        let pointers = op.operands(ir).filter(|operand| PointerType::accepts(operand.ty(ir), ir));
        let own = [EffectKind::Write, EffectKind::Read].into_iter().zip(pointers);
        let own = own.map(|(kind, pointer)| Effect { kind, on: Some(pointer) });
        let is_volatile =
            op.property(ir, "isVolatile").and_then(|flag| flag.as_bool(ir)) != Some(false);
        let others = if is_volatile { &ANY_ACCESS[..] } else { &[] };
        own.chain(others.iter().copied()).map(|effect| (EffectResource::Memory, effect)).collect()
    });
}
