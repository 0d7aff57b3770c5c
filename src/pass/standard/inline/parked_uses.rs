//! Keeping the uses of a call's results from being moved again at each level of a chain.
//!
//! If a callee returns what another call returns, inlining it moves the uses of the outer call to the
//! inner one, and inlining that moves them again. So when many have gathered, they are *parked* on a
//! detached cast of the results until the inner calls are done. Only that cast's operands move on.

use super::functions::Call;
use crate::context::OpName;
use crate::definition::Trait;
use crate::ir::{Ir, NewOp, Op};

/// Moving fewer uses than this once more is not worth avoiding.
const MIN_USES: usize = 32;

/// The cast that holds the uses.
#[derive(Clone, Copy)]
pub(super) struct ParkedUses(Op);

impl ParkedUses {
    /// Parks the uses of `call` if that pays. `inner_calls` are the calls in its callee.
    pub(super) fn park(ir: &mut Ir, call: Op, inner_calls: &[Call]) -> Option<Self> {
        let is_returned =
            |inner: &Call| inner.op.users(ir).any(|user| user.has_trait(ir, Trait::ReturnLike));
        call.uses(ir).nth(MIN_USES)?;
        // A call of its own result has to stay one, so that it is refused.
        if !inner_calls.iter().any(is_returned) || call.users(ir).any(|user| user == call) {
            return None;
        }
        let (results, types) =
            (Vec::from_iter(call.results(ir)), Vec::from_iter(call.result_types(ir)));
        let name = OpName::new(ir, "builtin.unrealized_conversion_cast");
        let cast = ir.create_op(NewOp::new(name).results(&types));
        ir.replace_all_op_uses_with(call, Vec::from_iter(cast.results(ir)));
        ir.set_operands(cast, &results);
        Some(Self(cast))
    }

    /// Gives the uses to the values that have replaced the call's results.
    pub(super) fn release(self, ir: &mut Ir) {
        ir.replace_all_op_uses_with(self.0, Vec::from_iter(self.0.operands(ir)));
        ir.erase_op(self.0);
    }
}
