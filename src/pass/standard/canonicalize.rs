//! Canonicalization.

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Pass};
use crate::rewrite::{GreedyDriver, PatternSet};

/// `canonicalize`: runs the [`GreedyDriver`] with the [canonical](PatternSet::canonical) patterns
/// of all registered ops. Running it again changes nothing.
#[derive(Debug, Default)]
pub struct Canonicalizer {
    /// For the context that the pass last ran on.
    driver: Option<GreedyDriver>,
}

impl Canonicalizer {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Pass for Canonicalizer {
    fn name(&self) -> &str {
        "canonicalize"
    }

    fn title(&self) -> &str {
        "Canonicalizer"
    }

    fn stays_inside(&self) -> bool {
        self.driver.as_ref().is_none_or(|driver| driver.patterns().stays_inside())
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.driver.take_if(|driver| driver.context() != ir.context());
        let driver =
            self.driver.get_or_insert_with(|| GreedyDriver::new(PatternSet::canonical(ir)));
        driver.run(ir, op).map(|_changed| ())
    }
}
