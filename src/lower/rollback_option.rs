//! The option `allow-pattern-rollback`, which MLIR's lowerings have.

use crate::pass::Options;

/// Whether a lowering may undo a pattern. Ours never do, so they comply with either value.
#[derive(Clone, Copy, Debug)]
pub(super) struct RollbackOption(bool);

impl RollbackOption {
    pub(super) fn declare<'a>(&'a mut self, options: &mut Options<'a>) {
        let summary = "Whether a pattern may be undone. None ever is";
        options.add("allow-pattern-rollback", summary, &mut self.0);
    }
}

impl Default for RollbackOption {
    fn default() -> Self {
        Self(true)
    }
}
