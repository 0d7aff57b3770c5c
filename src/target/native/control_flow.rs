//! Conditions and loops within the code of one op.

use cranelift_codegen::ir::InstBuilder;

use super::cl;
use super::function::Translator;

impl Translator<'_> {
    /// Emits code that runs only if `condition` is not zero.
    pub(super) fn only_if(&mut self, condition: cl::Value, emit: impl FnOnce(&mut Self)) {
        let (then, done) = (self.new_block(), self.new_block());
        self.ins().brif(condition, then, &[], done, &[]);
        self.switch_to(then);
        emit(self);
        self.ins().jump(done, &[]);
        self.switch_to(done);
    }

    /// Emits a loop that replaces the state by what `step` gives, for as long as `condition` holds of it.
    /// It returns the last state.
    pub(super) fn repeat_while<const N: usize>(
        &mut self,
        start: [cl::Value; N],
        condition: impl FnOnce(&mut Self, [cl::Value; N]) -> cl::Value,
        step: impl FnOnce(&mut Self, [cl::Value; N]) -> [cl::Value; N],
    ) -> [cl::Value; N] {
        let (header, body, exit) = (self.new_block(), self.new_block(), self.new_block());
        let state = start.map(|value| {
            let ty = self.type_of(value);
            self.func.dfg.append_block_param(header, ty)
        });
        self.ins().jump(header, &start.map(cl::BlockArg::Value));
        self.switch_to(header);
        let holds = condition(self, state);
        self.ins().brif(holds, body, &[], exit, &[]);
        self.switch_to(body);
        let next = step(self, state);
        self.ins().jump(header, &next.map(cl::BlockArg::Value));
        self.switch_to(exit);
        state
    }
}
