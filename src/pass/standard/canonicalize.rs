//! Canonicalization.

use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass};
use crate::rewrite::{AnyFold, GreedyDriver, PatternSet, RegionSimplify};

/// `canonicalize`: runs the [`GreedyDriver`] with the [canonical](PatternSet::canonical) patterns
/// of all registered ops. Running it again changes nothing.
///
/// With the option `region-simplify=aggressive`, it also removes the block arguments that always
/// receive the same value.
#[derive(Debug)]
pub struct Canonicalizer {
    region_simplify: RegionSimplify,
    /// The driver for the context that the pass last ran on.
    driver: Option<GreedyDriver>,
}

impl Canonicalizer {
    /// The pass.
    pub fn new() -> Self {
        Self { region_simplify: RegionSimplify::Normal, driver: None }
    }

    /// Sets the option `region-simplify`, which by default is [`Normal`](RegionSimplify::Normal).
    #[must_use]
    pub fn with_region_simplify(self, region_simplify: RegionSimplify) -> Self {
        Self { region_simplify, driver: None }
    }
}

impl Default for Canonicalizer {
    fn default() -> Self {
        Self::new()
    }
}

impl Pass for Canonicalizer {
    fn name(&self) -> &str {
        "canonicalize"
    }

    fn title(&self) -> &str {
        "Canonicalizer"
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        let summary = "'normal', or 'aggressive' to remove redundant block arguments too";
        options.add("region-simplify", summary, &mut self.region_simplify);
    }

    fn stays_inside(&self) -> bool {
        self.driver.as_ref().is_none_or(|driver| driver.patterns().stays_inside())
    }

    fn for_worker(&self, ctx: &Context) -> Option<Box<dyn Pass + Send>> {
        let copy = Self::new().with_region_simplify(self.region_simplify);
        PatternSet::canonical(ctx).stays_inside().then(|| Box::new(copy) as _)
    }

    /// A run on `child` does not rewrite `child` itself.
    fn can_be_nested(&self, ir: &Ir, child: Op) -> bool {
        let patterns = PatternSet::canonical(ir);
        patterns.stays_inside()
            && !patterns.has_patterns_for(child.name(ir))
            && !child.is::<AnyFold>(ir)
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.driver.take_if(|driver| driver.context() != ir.context());
        let driver = self.driver.get_or_insert_with(|| {
            GreedyDriver::new(PatternSet::canonical(ir)).with_region_simplify(self.region_simplify)
        });
        driver.run(ir, op).map(|_changed| ())
    }
}
