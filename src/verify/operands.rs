//! Whether each operand's definition dominates it and is not cut off by isolation.
//!
//! A value is in scope exactly if its region is open, and that region's frame holds the op that
//! stands for the use there. So the depth between the two does not matter.

use super::walk::Verifier;
use super::{Checked, placement};
use crate::diagnostic::Diagnostic;
use crate::ir::{Op, Stamped, Value};

impl Verifier<'_> {
    /// `op` is the current op of the innermost frame, and `value` an operand that does not come
    /// from earlier in its block.
    pub(super) fn check_distant(&self, op: Op, number: usize, value: Option<Value>) -> Checked {
        let (ir, here) = (self.ir, self.frames.last().expect("the op is in a region"));
        let Some(value) = value else { return placement::check_no_dropped_uses(op, ir) };
        let Some(block) = value.parent_block(ir) else {
            return Err(self.fault(op, number, value, "is the result of a detached op"));
        };
        let place = block.parent_region(ir).map(|region| self.open.get(region.index()));
        let Some((place, frame)) =
            place.and_then(|place| Some((place, self.frames.get(place as usize)?)))
        else {
            return Err(self.fault(op, number, value, "is not defined in a region around it"));
        };
        if place < here.floor {
            let isolated = self.frames[here.floor as usize].region.parent_op(ir);
            let error = self.fault(
                op,
                number,
                value,
                "comes from outside an op that is isolated from above",
            );
            return Err(error.note_at(isolated.loc(ir), "that op is here"));
        }
        let dominates = if block == frame.block {
            !frame.is_ordered
                || value
                    .defining_op(ir)
                    .is_none_or(|definition| definition.precedes_in_block(ir, frame.op))
        } else {
            frame.tree.as_ref().is_some_and(|tree| tree.dominates(block, frame.block))
        };
        if dominates || !here.is_reachable {
            return Ok(());
        }
        Err(self.fault(op, number, value, "is not dominated by its definition"))
    }

    #[cold]
    fn fault(&self, op: Op, number: usize, value: Value, problem: &str) -> Diagnostic {
        let error = op.op_error(self.ir, format_args!("operand #{number} {problem}"));
        error.note_at(value.loc(self.ir), "it is defined here")
    }
}
