//! Turning the top-level ops of a file into one, whether it is text or bytecode.

use crate::context::{Location, OpName};
use crate::ir::{Block, BlockPoint, InsertPoint, Ir, NewOp, Op};

pub(crate) const MODULE: &str = "builtin.module";

impl Ir {
    /// Takes the ops out of `block`, as one detached op. With `implicit_module`, they are wrapped in
    /// a new module at `location` unless they are a single module. Without, there must be just one.
    pub(crate) fn take_top_level(
        &mut self,
        block: Block,
        location: Location,
        implicit_module: bool,
    ) -> Result<Op, String> {
        let (name, ops) =
            (OpName::new(self, MODULE), block.first_op(self).zip(block.last_op(self)));
        if let Some((only, last)) = ops
            && only == last
            && (only.name(self) == name || !implicit_module)
        {
            self.detach_op(only);
            return Ok(only);
        }
        if !implicit_module {
            return Err(format!("expected one top-level op, found {}", block.ops(self).count()));
        }
        let module = self.create_op(NewOp::new(name).loc(location).regions(1));
        let body = self.create_block_at(BlockPoint::End(module.region(self, 0)), &[], location);
        if let Some((first, last)) = ops {
            self.splice_ops(first..=last, InsertPoint::End(body));
        }
        Ok(module)
    }
}
