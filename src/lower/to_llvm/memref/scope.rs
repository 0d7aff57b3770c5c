//! `memref.alloca_scope`, as its body between a save and a restore of the stack pointer.

use super::memory::intrinsic;
use crate::convert::{Converter, Operands};
use crate::dialects::memref::AllocaScope;
use crate::ir::InsertPoint;
use crate::lower::to_llvm::build::pointer_type;

pub(super) fn alloca_scope(op: AllocaScope, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let (body, pointer) = (op.body(cx).single_block(cx)?, pointer_type(cx));
    let top = intrinsic("llvm.intr.stacksave").create(cx, &[], &[], Some(pointer)).result(cx, 0);
    let results = cx.rewriter().merge_without_terminator(body, InsertPoint::Before(*op), &[]);
    intrinsic("llvm.intr.stackrestore").create(cx, &[top], &[], None);
    cx.replace_op(*op, &results);
    Some(())
}
