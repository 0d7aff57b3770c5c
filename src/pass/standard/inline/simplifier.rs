//! The pipelines that simplify functions before and after inlining.

use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{PassManager, PassRegistry, Pipeline};

/// Pipelines for functions of different names. The first that suits a function runs on it.
pub(super) struct Simplifier(Vec<PassManager<'static>>);

impl Simplifier {
    /// Makes one from the option `op-pipelines`, and from `own` or else the option `default-pipeline`.
    pub(super) fn new(
        ctx: &Context,
        op_pipelines: &[String],
        own: &mut Option<Pipeline<'static>>,
        default_steps: &str,
    ) -> Result<Self, Diagnostic> {
        let passes = PassRegistry::standard();
        let parsed = op_pipelines.iter().map(|text| passes.parse(ctx, text));
        let mut pipelines = parsed.collect::<Result<Vec<_>, _>>()?;
        pipelines.push(match own.take() {
            Some(pipeline) => pipeline,
            None => passes.parse(ctx, &format!("{}({default_steps})", Pipeline::ANY))?,
        });
        Ok(Self(pipelines.into_iter().map(unverified).collect()))
    }

    pub(super) fn run(&mut self, ir: &mut Ir, function: Op) -> Result<(), Diagnostic> {
        let name = function.name(ir).as_str(ir);
        let suits =
            |manager: &&mut PassManager<'_>| [name, Pipeline::ANY].contains(&manager.anchor());
        let Some(manager) = self.0.iter_mut().find(suits) else { return Ok(()) };
        let (table, location) = (function.parent_op(ir), function.loc(ir));
        manager.run(ir, function)?;
        if function.is_live(ir) && function.parent_op(ir) == table {
            return Ok(());
        }
        Err(Diagnostic::error(location, "the inliner's pipeline has erased or moved this function"))
    }
}

/// The manager that runs the inliner verifies the result once, at the end.
fn unverified(pipeline: Pipeline<'static>) -> PassManager<'static> {
    let mut manager = PassManager::from(pipeline);
    manager.skip_verification();
    manager
}
