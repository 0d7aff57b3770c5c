//! `memref.alloca_scope`, as its body between a save and a restore of the stack pointer.

use super::memory::intrinsic;
use crate::convert::{Converter, Operands};
use crate::dialects::memref::AllocaScope;
use crate::ir::{Build, InsertPoint, Op, Walk};
use crate::lower::to_llvm::build::pointer_type;
use crate::rewrite::Rewriter;

pub(super) fn alloca_scope(op: AllocaScope, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    inline(cx.rewriter(), op)
}

/// Lowers the scopes that are nested in `root`, and no other op. The body of a scope must stay one
/// block, so the scf ops in it can be lowered only after this.
pub(in crate::lower::to_llvm) fn lower_scopes(rw: &mut Rewriter<'_>, root: Op) {
    let nested = Walk::ops(root).pre_order().iter(rw).skip(1);
    let scopes: Vec<AllocaScope> = nested.filter_map(|op| op.cast(rw)).collect();
    for scope in scopes {
        inline(rw, scope);
    }
}

fn inline(rw: &mut Rewriter<'_>, scope: AllocaScope) -> Option<()> {
    let body = scope.body(rw).single_block(rw)?;
    let (point, pointer) = (InsertPoint::Before(*scope), pointer_type(rw));
    rw.set_insert_point(point);
    rw.set_loc(scope.loc(rw));
    let top = intrinsic("llvm.intr.stacksave").create(rw, &[], &[], Some(pointer)).result(rw, 0);
    let results = rw.merge_without_terminator(body, point, &[]);
    intrinsic("llvm.intr.stackrestore").create(rw, &[top], &[], None);
    rw.replace_op(*scope, &results);
    Some(())
}
