//! The edits that put a body in the place of a call, once all checks have passed.

use smallvec::SmallVec;

use super::body::return_of;
use super::locations::add_call_site;
use super::stack::hoist_stack_slots;
use super::surroundings::Surroundings;
use super::{BodyWrapper, BuildBranch, InlinePolicy, body_of};
use crate::context::Type;
use crate::definition::AnyCallLike;
use crate::ir::{Block, BlockPoint, Build, Builder, InsertPoint, Ir, Op, Region, Value};
use crate::rewrite::Rewriter;

/// How one call will be inlined.
pub(super) struct Splice {
    pub(super) call: AnyCallLike,
    /// The callee's policy.
    pub(super) policy: &'static dyn InlinePolicy,
    pub(super) layout: Layout,
    pub(super) surroundings: Surroundings,
}

/// Where a body goes.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Its only block is merged into the call's.
    InBlock,
    /// Its blocks go between the two parts of the call's block. The branch is `None` if the body
    /// never returns.
    AmongBlocks(Option<BuildBranch>),
    /// Its blocks go into a new op.
    Wrapped(BodyWrapper),
}

type Values = SmallVec<[Value; 4]>;

impl Splice {
    /// Moves the body of `callee` to the call, and erases both ops.
    pub(super) fn apply(self, ir: &mut Ir, callee: Op) {
        let call = *self.call;
        self.policy.prepare_callee(ir, call, callee);
        let body =
            body_of(callee, ir).expect("the callee has lost its body since it was summarized");
        let entry = body.entry_block(ir).expect("the body has a block");
        add_call_site(ir, body, call.loc(ir));
        for (number, operand) in self.call.call_operands(ir).enumerate() {
            ir.replace_all_uses_with(entry.argument(ir, number), call.operand(ir, operand));
        }
        ir.remove_arguments(entry, ..);
        if let Some(frame) = self.surroundings.frame {
            hoist_stack_slots(&mut Rewriter::new(ir), entry, frame);
        }
        let results = match self.layout {
            Layout::InBlock => splice_in_block(ir, entry, call),
            Layout::AmongBlocks(branch) => {
                let head = call.parent_block(ir).expect("the call is in a region");
                let tail = ir.split_block(InsertPoint::Before(call));
                // The caller's own slots have to stay in its entry block.
                if self.surroundings.frame == Some(head) {
                    hoist_stack_slots(&mut Rewriter::new(ir), tail, head);
                }
                splice_among_blocks(ir, body, call, [head, tail], branch)
            }
            Layout::Wrapped(wrapper) => splice_wrapped(ir, body, call, wrapper),
        };
        ir.replace_all_op_uses_with(call, results.iter().copied());
        ir.erase_op(call);
        ir.erase_op(callee);
    }
}

fn splice_in_block(ir: &mut Ir, entry: Block, call: Op) -> Values {
    let exit = return_of(entry, ir).expect("the callee has been edited since it was summarized");
    let results = exit.operands(ir).collect();
    ir.erase_op(exit);
    ir.merge_block(entry, InsertPoint::Before(call), &[]);
    results
}

/// Puts `body` between `head`, which lacks a terminator, and `tail`, which has the call.
fn splice_among_blocks(
    ir: &mut Ir,
    body: Region,
    call: Op,
    [head, tail]: [Block; 2],
    branch: Option<BuildBranch>,
) -> Values {
    let results = (0..call.num_results(ir))
        .map(|number| ir.add_argument(tail, call.result(ir, number).ty(ir), call.loc(ir)))
        .collect();
    if let Some(branch) = branch {
        replace_returns(ir, body, |builder, values| branch(builder, tail, values));
    }
    let entry = move_blocks(ir, body, BlockPoint::Before(tail));
    ir.merge_block(entry, InsertPoint::End(head), &[]);
    results
}

fn splice_wrapped(ir: &mut Ir, body: Region, call: Op, wrapper: BodyWrapper) -> Values {
    let types: SmallVec<[Type; 4]> = call.result_types(ir).collect();
    let op = (wrapper.build)(&mut builder_before(ir, call), &types);
    replace_returns(ir, body, wrapper.build_exit);
    move_blocks(ir, body, BlockPoint::End(op.region(ir, 0)));
    op.results(ir).collect()
}

/// Replaces each return of `body` by what `build` makes of its operands.
fn replace_returns(ir: &mut Ir, body: Region, build: impl Fn(&mut Builder<'_>, &[Value])) {
    let mut next = body.entry_block(ir);
    while let Some(block) = next {
        if let Some(exit) = return_of(block, ir) {
            let values: Values = exit.operands(ir).collect();
            build(&mut builder_before(ir, exit), &values);
            ir.erase_op(exit);
        }
        next = block.next(ir);
    }
}

/// Moves all blocks of `body`, and returns the first.
fn move_blocks(ir: &mut Ir, body: Region, point: BlockPoint) -> Block {
    let (first, last) =
        body.entry_block(ir).zip(body.last_block(ir)).expect("the body has a block");
    ir.splice_blocks(first..=last, point);
    first
}

/// A builder for the replacement of `op`.
fn builder_before(ir: &mut Ir, op: Op) -> Builder<'_> {
    let mut builder = Builder::at(ir, InsertPoint::Before(op));
    builder.set_loc(op.loc(&builder));
    builder
}
