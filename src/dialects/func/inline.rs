//! How functions are inlined.

use crate::context::OpName;
use crate::definition::{AnyCallable, TypedOp};
use crate::dialects::cf::Br;
use crate::ir::{Ir, Op};
use crate::rewrite::{BuildBranch, InlinePolicy};

pub(super) struct Policy;

impl InlinePolicy for Policy {
    fn allows_call(&self, ir: &Ir, _: Op, callee: Op) -> bool {
        callee.cast::<AnyCallable>(ir).is_none_or(|callee| callee.is_transparent(ir))
    }

    fn branch_for_return(&self, ir: &Ir, _: Op) -> Option<BuildBranch> {
        // A registry can have func without cf.
        OpName::registered(ir, Br::DEF.name)?;
        Some(|builder, target, values| _ = Br::build(builder, values, target))
    }
}
