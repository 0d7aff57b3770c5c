//! Loops in the middle of a block, for the ops that need them.

use smallvec::SmallVec;

use super::indices::{add, bound_value};
use crate::context::Type;
use crate::convert::Converter;
use crate::definition::Bound;
use crate::dialects::llvm::{Br, CondBr, ICmpPredicate};
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Op, Value};
use crate::lower::scf_to_cf::why_block_cannot_split;
use crate::lower::to_llvm::build::{compare_ints, index_constant};

/// Declines unless the block of `op` may be split.
pub(super) fn check_room_for_loop(cx: &mut Converter<'_>, op: Op) -> Option<()> {
    match why_block_cannot_split(op, cx) {
        Some(reason) => cx.decline(format_args!("it needs a loop, and {reason}")),
        None => Some(()),
    }
}

/// A loop that is being built.
pub(super) struct Loop {
    /// Its first block, which has the values that change.
    header: Block,
    /// Where the code continues.
    exit: Block,
}

impl Loop {
    /// Splits the block at the insertion point, and moves that into a new loop between the halves.
    pub(super) fn begin(cx: &mut Converter<'_>, initial: &[Value]) -> Self {
        let point = cx.insert_point().expect("a pattern has an insertion point");
        let before = point.block(cx).expect("its op is in a block");
        let exit = cx.rewriter().split_block(point);
        let types: SmallVec<[Type; 4]> = initial.iter().map(|value| value.ty(cx)).collect();
        let header = cx.create_block(BlockPoint::Before(exit), &types);
        cx.set_insert_point(InsertPoint::End(before));
        Br::build(cx, initial, header);
        cx.set_insert_point(InsertPoint::End(header));
        Self { header, exit }
    }

    /// The value that began as `initial[number]`.
    pub(super) fn variable(&self, cx: &Converter<'_>, number: usize) -> Value {
        self.header.argument(cx, number)
    }

    /// Ends a loop that repeats with the values `next` until it `is_done`.
    pub(super) fn end_if(self, cx: &mut Converter<'_>, is_done: Value, next: &[Value]) {
        CondBr::build(cx, is_done, &[], next, self.exit, self.header);
        self.leave(cx);
    }

    fn leave(self, cx: &mut Converter<'_>) {
        let first = self.exit.first_op(cx);
        cx.set_insert_point(first.map_or(InsertPoint::End(self.exit), InsertPoint::Before));
    }
}

/// A loop that counts from 0 up to a limit, and carries `N` more values.
pub(super) struct CountingLoop<const N: usize> {
    inner: Loop,
    pub(super) index: Bound,
    /// Their values in this iteration, and after the loop their last.
    pub(super) carried: [Value; N],
}

impl<const N: usize> CountingLoop<N> {
    pub(super) fn begin(cx: &mut Converter<'_>, limit: Bound, carried: [Bound; N]) -> Self {
        let limit = bound_value(cx, limit);
        let mut initial = SmallVec::<[Value; 4]>::from_elem(index_constant(cx, 0), 1);
        initial.extend(carried.map(|value| bound_value(cx, value)));
        let inner = Loop::begin(cx, &initial);
        let index = inner.variable(cx, 0);
        let body = cx.create_block(BlockPoint::Before(inner.exit), &[]);
        cx.set_insert_point(InsertPoint::End(inner.header));
        let has_more = compare_ints(cx, index, ICmpPredicate::Slt, limit);
        CondBr::build(cx, has_more, &[], &[], body, inner.exit);
        cx.set_insert_point(InsertPoint::End(body));
        let carried = std::array::from_fn(|number| inner.variable(cx, number + 1));
        Self { inner, index: Bound::Dynamic(index), carried }
    }

    /// Ends the body with the values for the next iteration, and gives those after the last.
    pub(super) fn end(self, cx: &mut Converter<'_>, next: [Bound; N]) -> [Value; N] {
        let index = add(cx, self.index, Bound::Static(1));
        let arguments: SmallVec<[Value; 4]> =
            [index].into_iter().chain(next).map(|value| bound_value(cx, value)).collect();
        Br::build(cx, &arguments, self.inner.header);
        self.inner.leave(cx);
        self.carried
    }
}
