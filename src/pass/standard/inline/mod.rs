//! The `inline` pass: which calls are inlined, and in what order. [`CallInliner`] makes the edits.
//!
//! The pass simplifies every function, and then visits them bottom-up in the call graph. In each it
//! inlines calls and simplifies again, so that a callee is as small as it gets before it is copied.
//!
//! Three rules keep the time near linear.
//!
//! - A discardable function with a single call is not visited. Its caller takes its body as it is,
//!   and goes on with the calls in that. Bottom-up, a chain of n such functions would move and
//!   simplify n² ops.
//! - The callee of a call that closes a cycle is a *loop breaker*, and is never copied (Peyton Jones
//!   and Marlow, "Secrets of the Glasgow Haskell Compiler inliner", 2002). The other calls form no
//!   cycle.
//! - Whatever the cost model says, a [`Budget`](budget::Budget) in proportion to the input bounds
//!   the ops that are copied, and those that are moved more than once.
//!
//! [`CallInliner`]: crate::rewrite::CallInliner

mod budget;
mod functions;
mod parked_uses;
mod run;
mod simplifier;

use std::fmt;

use self::budget::Budget;
use self::run::Run;
use self::simplifier::Simplifier;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass, Pipeline};

/// `inline`: replaces calls by the bodies of their callees, simplifies the functions, and erases the
/// [discardable](crate::rewrite::InlinePolicy::is_discardable) ones that nothing refers to.
///
/// Its op must be a symbol table. It inlines what the ops' [`Inlining`](crate::rewrite::Inlining)
/// policies allow, its [cost model](Self::with_cost_model) wants and its
/// [budget](Self::with_max_growth) covers. It ends on any recursion, in near linear time.
///
/// ```
/// use ixir::pass::{Inliner, PassManager};
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse(
///     "func.func private @square(%x: i8) -> i8 { %y = arith.muli %x, %x : i8  return %y : i8 }
///      func.func @nine() -> i8 {
///        %three = arith.constant 3 : i8
///        %nine = call @square(%three) : (i8) -> i8
///        return %nine : i8
///      }",
/// )?;
/// let mut passes = PassManager::new("builtin.module");
/// passes.add(Inliner::new().with_cost_model(|ir, candidate| {
///     let has_constant = candidate.call.operands(ir).any(|value| value.constant(ir).is_some());
///     candidate.callee_size <= if has_constant { 50 } else { 10 }
/// }));
/// passes.run(&mut ir, module)?;
///
/// let text = module.display(&ir).to_string();
/// assert!(text.contains("arith.constant 9") && !text.contains("@square"));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
pub struct Inliner {
    max_callee_size: usize,
    max_growth: usize,
    max_iterations: usize,
    threshold: u32,
    /// The text of the steps that simplify a function.
    default_pipeline: String,
    /// The text of pipelines that take its place for the functions of one name.
    op_pipelines: Vec<String>,
    /// What the user has given in place of `default_pipeline`, until the first run.
    own_pipeline: Option<Pipeline<'static>>,
    /// Made by the first run.
    simplifier: Option<Simplifier>,
    cost_model: Option<Box<CostModel<'static>>>,
}

type CostModel<'a> = dyn FnMut(&Ir, &InlineCandidate) -> bool + 'a;

/// A call that a [cost model](Inliner::with_cost_model) is asked about. Sizes are numbers of ops.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InlineCandidate {
    /// The call.
    pub call: Op,
    /// The function that the call is in.
    pub caller: Op,
    /// The function that it calls.
    pub callee: Op,
    /// The size of the caller's body, with all that has been inlined into it so far.
    pub caller_size: usize,
    /// The size of the callee's body.
    pub callee_size: usize,
    /// How many direct calls of the callee there are, with this one.
    pub num_calls: usize,
    /// Whether inlining the call erases the callee, so that the program does not grow.
    pub is_last_use: bool,
}

impl InlineCandidate {
    fn is_within(&self, threshold: u32) -> bool {
        let percentage = self.callee_size as u64 * 100 / self.caller_size.max(1) as u64;
        threshold == u32::MAX || (threshold != 0 && percentage <= threshold.into())
    }
}

impl Inliner {
    /// The pass.
    pub fn new() -> Self {
        Self {
            max_callee_size: 150,
            max_growth: 80,
            max_iterations: 4,
            threshold: u32::MAX,
            default_pipeline: "canonicalize".to_owned(),
            op_pipelines: Vec::new(),
            own_pipeline: None,
            simplifier: None,
            cost_model: None,
        }
    }

    /// Sets the option `max-callee-size`, which by default is 150 ops. The default cost model inlines
    /// the last use of any callee, every call of one up to this size, and a call or callee that has
    /// the property `always_inline`.
    #[must_use]
    pub fn with_max_callee_size(self, max_callee_size: usize) -> Self {
        Self { max_callee_size, ..self }
    }

    /// Sets the option `max-growth`: how many ops copies may add, as a percentage of those that the
    /// pass starts with. The default is 80. A program of under 1,000 ops counts as one of 1,000.
    #[must_use]
    pub fn with_max_growth(self, max_growth: usize) -> Self {
        Self { max_growth, ..self }
    }

    /// Sets the option `max-iterations`: how many times a function may have calls inlined and then be
    /// simplified, which can make more calls direct. The default is 4, and 0 counts as 1.
    #[must_use]
    pub fn with_max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// Sets the option `inlining-threshold`: whatever the cost model says, a call stays if its callee
    /// has more than this percentage of the caller's ops. With 0 all stay. The default, `u32::MAX`,
    /// leaves it to the cost model.
    #[must_use]
    pub fn with_threshold(self, threshold: u32) -> Self {
        Self { threshold, ..self }
    }

    /// Simplifies the functions that `pipeline` is for with that, in place of the option
    /// `default-pipeline`. Its passes must edit only the function that they run on, and must not
    /// make it refer to another function except by a call.
    #[doc(alias = "defaultPipeline")]
    #[must_use]
    pub fn with_pipeline(self, pipeline: Pipeline<'static>) -> Self {
        Self { own_pipeline: Some(pipeline), simplifier: None, ..self }
    }

    /// Replaces the cost model, which says whether a call is worth inlining. It may be asked about a
    /// call more than once, and about one that then proves illegal or over the budget.
    #[doc(alias = "ProfitabilityCallback")]
    #[must_use]
    pub fn with_cost_model(
        self,
        is_worth_it: impl FnMut(&Ir, &InlineCandidate) -> bool + 'static,
    ) -> Self {
        Self { cost_model: Some(Box::new(is_worth_it)), ..self }
    }
}

impl Default for Inliner {
    fn default() -> Self {
        Self::new()
    }
}

impl Pass for Inliner {
    fn name(&self) -> &str {
        "inline"
    }

    fn title(&self) -> &str {
        "Inliner"
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        let summary = "The standard passes that simplify each function, or \"\" for none";
        options.add("default-pipeline", summary, &mut self.default_pipeline);
        let summary = "The most ops in a callee that is inlined, in percent of its caller's";
        options.add("inlining-threshold", summary, &mut self.threshold);
        let summary = "The most ops in a callee that is copied";
        options.add("max-callee-size", summary, &mut self.max_callee_size);
        let summary = "The most ops that copies may add, in percent of the input";
        options.add("max-growth", summary, &mut self.max_growth);
        let summary = "The most rounds of inlining and simplifying in one function";
        options.add("max-iterations", summary, &mut self.max_iterations);
        let summary = "What replaces default-pipeline for some functions, as in 'llvm.func(cse)'";
        options.add_list("op-pipelines", summary, &mut self.op_pipelines);
    }

    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic> {
        if !op.has_trait(ir, Trait::SymbolTable) {
            return Err(op.op_error(ir, "is not a symbol table"));
        }
        let simplifier = match &mut self.simplifier {
            Some(simplifier) => simplifier,
            absent => {
                let (own, steps) = (&mut self.own_pipeline, &self.default_pipeline);
                absent.insert(Simplifier::new(ir, &self.op_pipelines, own, steps)?)
            }
        };
        let max_callee_size = self.max_callee_size;
        let mut default_model = move |ir: &Ir, candidate: &InlineCandidate| {
            let is_forced = |op: Op| op.property(ir, "always_inline").is_some();
            candidate.is_last_use
                || candidate.callee_size <= max_callee_size
                || is_forced(candidate.call)
                || is_forced(candidate.callee)
        };
        let cost_model = self.cost_model.as_deref_mut().unwrap_or(&mut default_model);
        let cost_model = &mut |ir: &Ir, candidate: &InlineCandidate| {
            candidate.is_within(self.threshold) && cost_model(ir, candidate)
        };
        let budget = Budget::new(functions::size_of(op, ir), self.max_growth);
        Run::new(ir, op, simplifier, cost_model, budget).inline_all(self.max_iterations, analyses)
    }
}

impl fmt::Debug for Inliner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inliner")
            .field("max_callee_size", &self.max_callee_size)
            .field("max_growth", &self.max_growth)
            .field("max_iterations", &self.max_iterations)
            .finish_non_exhaustive()
    }
}
