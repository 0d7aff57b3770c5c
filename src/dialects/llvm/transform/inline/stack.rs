//! What a call does to the stack, made explicit in a body that is about to be inlined.

use super::super::functions::argument_attribute;
use super::super::pointers::{fixed_layout, known_alignment, stated_alignment};
use crate::analysis::{DataLayout, TypeLayout};
use crate::context::{Attribute, Type};
use crate::definition::{AnyCallLike, AnyCallable, Trait};
use crate::dialects::llvm::types::is_aggregate;
use crate::dialects::llvm::{
    Alloca, Constant, Func, GetElementPtr, Intrinsic, ModRefInfo, PointerType, PtrToInt, Zero,
};
use crate::ir::{Block, Build, Builder, InsertPoint, Ir, Op, Value};

pub(super) const BY_VALUE: &str = "llvm.byval";

const LIFETIME_START: &str = "llvm.intr.lifetime.start";

/// Ends the life of the callee's allocations where it returns. The slots that the inliner hoists get
/// lifetime markers, so that they can share memory with others, and the rest is freed.
///
/// Neither is needed in the entry block of a function, which runs once.
pub(super) fn bound_allocations(ir: &mut Ir, call: Op, callee: Func) {
    let is_in_function = call.parent_op(ir).is_some_and(|parent| parent.is::<AnyCallable>(ir));
    if is_in_function && call.parent_block(ir).is_some_and(|block| block.is_entry(ir)) {
        return;
    }
    let entry = entry_block(callee, ir);
    let (mut unmarked, mut has_dynamic) = (Vec::new(), false);
    for slot in callee.walk(ir).filter_map(|op| op.cast::<Alloca>(ir)) {
        let count = slot.count(ir).constant_int(ir);
        if slot.parent_block(ir) != Some(entry) || count.is_none_or(|count| count.is_negative()) {
            has_dynamic = true;
        } else if !slot.users(ir).any(|user| user.name(ir).as_str(ir) == LIFETIME_START) {
            unmarked.push(slot);
        }
    }
    if unmarked.is_empty() && !has_dynamic {
        return;
    }
    let last_ops = callee.body(ir).blocks(ir).filter_map(|block| block.last_op(ir));
    let exits: Vec<Op> = last_ops.filter(|last| last.has_trait(ir, Trait::ReturnLike)).collect();

    let b = &mut builder_at_start(ir, callee);
    let saved = has_dynamic.then(|| {
        let pointer = *PointerType::get(b, 0);
        intrinsic("llvm.intr.stacksave").create(b, &[], &[], Some(pointer)).result(b, 0)
    });
    let (start, end) = (intrinsic(LIFETIME_START), intrinsic("llvm.intr.lifetime.end"));
    let mut slots = Vec::with_capacity(unmarked.len());
    for slot in unmarked {
        let pointer = slot.result(b);
        b.set_insert_point(InsertPoint::After(*slot));
        start.create(b, &[pointer], &[], None);
        slots.push(pointer);
    }
    for exit in exits {
        b.set_insert_point(InsertPoint::Before(exit));
        b.set_loc(exit.loc(b));
        for &slot in &slots {
            end.create(b, &[slot], &[], None);
        }
        if let Some(saved) = saved {
            intrinsic("llvm.intr.stackrestore").create(b, &[saved], &[], None);
        }
    }
}

/// Makes the body work on its own copy of each `byval` argument. A callee that writes no memory
/// cannot tell the copy from the original, if that is aligned well enough.
pub(super) fn copy_arguments(ir: &mut Ir, call: Op, callee: Func) {
    let passed = call.cast::<AnyCallLike>(ir).expect("it is being inlined").call_operands(ir);
    for (number, operand) in passed.enumerate() {
        let by_value = argument_attribute(*callee, ir, number, BY_VALUE);
        let Some(ty) = by_value.and_then(|ty| ty.as_type(ir)) else { continue };
        let sized = trusted_layout(ir, call, ty);
        let alignment =
            stated_alignment(*callee, ir, number).max(sized.map(|own| own.abi_alignment));
        let available = known_alignment(call.operand(ir, operand), ir);
        if writes_no_memory(callee, ir) && alignment.is_some_and(|needed| needed <= available) {
            continue;
        }
        let original = entry_block(callee, ir).argument(ir, number);
        let b = &mut builder_at_start(ir, callee);
        let (i64, pointer) = (Type::integer(b, 64), original.ty(b));
        let one = Constant::int(b, i64, 1).result(b);
        let slot = Alloca::build(b, one, ty, pointer);
        slot.set_alignment(b, alignment);
        let size = match sized {
            Some(sized) => Constant::int(b, i64, sized.stride() as i64).result(b),
            None => size_on_target(b, ty),
        };
        let (copy, is_volatile) = (slot.result(b), Attribute::bool(b, false));
        let fill =
            intrinsic("llvm.intr.memcpy").create(b, &[copy, copy, size], &[is_volatile], None);
        ir.replace_all_uses_with(original, copy);
        ir.set_operand(fill, 1, original);
    }
}

/// The layout of `ty` at `op`. A module that states no layout is compiled with that of some target,
/// in which the padding of an aggregate may differ from the default.
fn trusted_layout(ir: &Ir, op: Op, ty: Type) -> Option<TypeLayout> {
    let layout = DataLayout::at(ir, op);
    fixed_layout(ir, &layout, ty).filter(|_| layout.is_stated(ir) || !is_aggregate(ir, ty))
}

/// Builds the size of `ty` as the address of the second element of an array at the null pointer.
fn size_on_target(b: &mut Builder<'_>, ty: Type) -> Value {
    let (pointer, i64) = (*PointerType::get(b, 0), Type::integer(b, 64));
    let null = Zero::build(b, pointer).result(b);
    let second = GetElementPtr::create(b, null, ty, &[1.into()]).result(b);
    PtrToInt::build(b, second, i64).result(b)
}

fn writes_no_memory(function: Func, ir: &Ir) -> bool {
    function.memory_effects(ir).is_some_and(|effects| {
        let reachable = [effects.other(ir), effects.argument(ir), effects.errno(ir)];
        reachable.iter().all(|access| matches!(access, ModRefInfo::None | ModRefInfo::Read))
    })
}

fn entry_block(callee: Func, ir: &Ir) -> Block {
    callee.entry_block(ir).expect("an inlined function has a body")
}

fn builder_at_start(ir: &mut Ir, callee: Func) -> Builder<'_> {
    let first = entry_block(callee, ir).first_op(ir).expect("a block has a terminator");
    let mut builder = Builder::at(ir, InsertPoint::Before(first));
    builder.set_loc(callee.loc(&builder));
    builder
}

fn intrinsic(name: &str) -> Intrinsic {
    Intrinsic::named(name).expect("it is in the table")
}
