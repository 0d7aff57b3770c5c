//! How calls in structured control flow are inlined.

use super::{ExecuteRegion, For, InParallel, Yield};
use crate::ir::{Ir, Op, Region};
use crate::rewrite::{BodyWrapper, Destination, InlinePolicy};

pub(super) struct Policy;

const EXECUTE_REGION: BodyWrapper = BodyWrapper {
    build: |builder, results| *ExecuteRegion::build(builder, results),
    build_exit: |builder, values| _ = Yield::build(builder, values),
};

impl InlinePolicy for Policy {
    fn destination(&self, ir: &Ir, region: Region) -> Destination {
        match region.parent_op(ir) {
            op if op.is::<ExecuteRegion>(ir) => Destination::Blocks,
            op if op.is::<InParallel>(ir) => Destination::Closed,
            _ => Destination::Wrapped(EXECUTE_REGION),
        }
    }

    fn reuses_outer_stack(&self, ir: &Ir, op: Op) -> bool {
        op.is::<For>(ir)
    }
}
