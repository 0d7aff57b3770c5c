//! One run of the inliner.

use super::budget::{Budget, size_after_inlining};
use super::functions::{Call, Functions, erase_dead_functions, find_functions};
use super::parked_uses::ParkedUses;
use super::simplifier::Simplifier;
use super::{CostModel, InlineCandidate};
use crate::analysis::CallGraph;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::Analyses;
use crate::rewrite::CallInliner;

pub(super) struct Run<'a> {
    ir: &'a mut Ir,
    root: Op,
    simplifier: &'a mut Simplifier,
    cost_model: &'a mut CostModel<'a>,
    budget: Budget,
    inliner: CallInliner,
    /// What is still to be done in the current function, with the next step last.
    pending: Vec<Step>,
    /// The callees of the current function's counted calls that are not pending.
    remaining: Vec<usize>,
}

enum Step {
    Consider(Call),
    Release(ParkedUses),
}

impl<'a> Run<'a> {
    pub(super) fn new(
        ir: &'a mut Ir,
        root: Op,
        simplifier: &'a mut Simplifier,
        cost_model: &'a mut CostModel<'a>,
        budget: Budget,
    ) -> Self {
        let (inliner, pending, remaining) = (CallInliner::new(ir), Vec::new(), Vec::new());
        Self { ir, root, simplifier, cost_model, budget, inliner, pending, remaining }
    }

    pub(super) fn inline_all(
        mut self,
        max_iterations: usize,
        analyses: &mut Analyses,
    ) -> Result<(), Diagnostic> {
        for function in find_functions(self.ir, self.root) {
            self.simplifier.run(self.ir, function)?;
        }
        erase_dead_functions(self.ir, self.root);
        let graph = analyses.take::<CallGraph>(self.ir, self.root);
        let mut functions = Functions::new(self.ir, self.root, &graph);
        let before = self.ir.revision();
        for function in 0..functions.len() {
            if !functions[function].has_one_use() {
                self.visit(&mut functions, function, max_iterations)?;
            }
        }
        // These were left for their callers, which have not taken them. They may take each other.
        for function in (0..functions.len()).rev() {
            self.visit(&mut functions, function, max_iterations)?;
        }
        if self.ir.revision() != before {
            erase_dead_functions(self.ir, self.root);
        }
        Ok(())
    }

    /// Inlines calls into a function and simplifies it, unless it has been visited or erased.
    fn visit(
        &mut self,
        functions: &mut Functions,
        caller: usize,
        max_iterations: usize,
    ) -> Result<(), Diagnostic> {
        let op = functions[caller].op;
        if std::mem::replace(&mut functions[caller].is_visited, true) || !op.is_live(self.ir) {
            return Ok(());
        }
        for _ in 0..max_iterations.max(1) {
            if !self.inline_calls(functions, caller) {
                break;
            }
            self.simplifier.run(self.ir, op)?;
            functions.uncount(&self.remaining);
            functions.scan(self.ir, caller);
        }
        Ok(())
    }

    /// Considers each call of a function once, and returns whether any was inlined. The calls in a
    /// copied body wait for the next round.
    fn inline_calls(&mut self, functions: &mut Functions, caller: usize) -> bool {
        self.remaining.clear();
        self.add_pending(&functions[caller].calls);
        let mut has_inlined = false;
        while let Some(step) = self.pending.pop() {
            match step {
                Step::Consider(call) if self.try_inline(functions, caller, call).is_some() => {
                    functions.uncount(&[call.callee]);
                    functions[caller].size =
                        size_after_inlining(functions[caller].size, functions[call.callee].size);
                    has_inlined = true;
                }
                Step::Consider(call) => self.remaining.push(call.callee),
                Step::Release(uses) => uses.release(self.ir),
            }
        }
        has_inlined
    }

    fn add_pending(&mut self, calls: &[Call]) {
        self.pending.extend(calls.iter().rev().copied().map(Step::Consider));
    }

    /// Inlines a call if that is legal, wanted and affordable, and takes note of the calls in the body.
    fn try_inline(&mut self, functions: &mut Functions, caller: usize, call: Call) -> Option<()> {
        let (caller_op, caller_size) = (functions[caller].op, functions[caller].size);
        let callee = &mut functions[call.callee];
        let is_last_use = callee.has_one_use();
        if call.callee == caller || (callee.is_loop_breaker && !is_last_use) {
            return None;
        }
        let cost = match (is_last_use, callee.is_visited) {
            (false, _) => Budget::for_copy(callee.size),
            (true, true) => Budget::for_move(callee.size),
            // Such bodies together are no larger than the input.
            (true, false) => Budget::default(),
        };
        let budget = self.budget.after(cost)?;
        let candidate = InlineCandidate {
            call: call.op,
            caller: caller_op,
            callee: callee.op,
            caller_size,
            callee_size: callee.size,
            num_calls: callee.num_calls,
            is_last_use,
        };
        if !(self.cost_model)(self.ir, &candidate) {
            return None;
        }
        let summary =
            callee.summary.get_or_insert_with(|| self.inliner.summarize(self.ir, callee.op));
        let summary = summary.as_ref().ok()?;
        if is_last_use {
            self.pending
                .extend(ParkedUses::park(self.ir, call.op, &callee.calls).map(Step::Release));
            self.inliner.inline_and_erase(self.ir, call.op, summary).ok()?;
            self.add_pending(&std::mem::take(&mut callee.calls));
        } else {
            self.inliner.inline(self.ir, call.op, summary).ok()?;
            functions.count_copy(call.callee, &mut self.remaining);
        }
        self.budget = budget;
        Some(())
    }
}
