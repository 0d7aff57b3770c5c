//! Canonicalization.

use std::fmt;
use std::str::FromStr;

use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass};
use crate::rewrite::{AnyFold, GreedyDriver, PatternSet, RegionSimplify};

/// `canonicalize`: runs the [`GreedyDriver`] with the [canonical](PatternSet::canonical) patterns
/// of all registered ops. Unless an option limits it, running it again changes nothing.
///
/// | Option | The driver's counterpart |
/// |---|---|
/// | `region-simplify` | [`with_region_simplify`](GreedyDriver::with_region_simplify) |
/// | `max-iterations` | [`with_max_rounds`](GreedyDriver::with_max_rounds) |
/// | `max-num-rewrites` | [`with_max_rewrites_per_round`](GreedyDriver::with_max_rewrites_per_round) |
/// | `test-convergence` | [`requiring_fixed_point`](GreedyDriver::requiring_fixed_point) |
/// | `top-down=false` | [`bottom_up`](GreedyDriver::bottom_up) |
/// | `enable-patterns`, `disable-patterns` | [`PatternSet::retain`] |
///
/// A pattern goes by its [name](PatternSet::names), or by what follows any `::` in that.
#[derive(Debug)]
pub struct Canonicalizer {
    settings: Settings,
    /// The driver for the context that the pass last ran on.
    driver: Option<GreedyDriver>,
}

#[derive(Clone, Debug)]
struct Settings {
    disabled_patterns: Vec<String>,
    enabled_patterns: Vec<String>,
    max_rounds: Option<Limit>,
    max_rewrites: Limit,
    region_simplify: RegionSimplify,
    tests_convergence: bool,
    is_top_down: bool,
}

/// A count. As text, -1 stands for [`NO_LIMIT`].
#[derive(Clone, Copy, Debug, PartialEq)]
struct Limit(usize);

const NO_LIMIT: Limit = Limit(usize::MAX);

/// MLIR's default. It applies once rewrites are limited, as endless rounds would make them all anyway.
const ROUNDS_IF_LIMITED: Limit = Limit(10);

impl Canonicalizer {
    /// The pass.
    pub fn new() -> Self {
        let settings = Settings {
            disabled_patterns: Vec::new(),
            enabled_patterns: Vec::new(),
            max_rounds: None,
            max_rewrites: NO_LIMIT,
            region_simplify: RegionSimplify::Normal,
            tests_convergence: false,
            is_top_down: true,
        };
        Self { settings, driver: None }
    }

    /// Sets the option `region-simplify`, which by default is [`Normal`](RegionSimplify::Normal).
    #[must_use]
    pub fn with_region_simplify(self, region_simplify: RegionSimplify) -> Self {
        Self { settings: Settings { region_simplify, ..self.settings }, driver: None }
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
        let settings = &mut self.settings;
        let summary = "The patterns to leave out";
        options.add_list("disable-patterns", summary, &mut settings.disabled_patterns);
        let summary = "The only patterns to use";
        options.add_list("enable-patterns", summary, &mut settings.enabled_patterns);
        let summary = "The most rounds. By default any number, or 10 with max-num-rewrites";
        options.add_optional("max-iterations", summary, &mut settings.max_rounds);
        let summary = "The most rewrites in a round, or -1 for any number";
        options.add("max-num-rewrites", summary, &mut settings.max_rewrites);
        let summary =
            "'disabled', 'normal', or 'aggressive' to remove redundant block arguments too";
        options.add("region-simplify", summary, &mut settings.region_simplify);
        let summary = "Fail if the last round still changes something";
        options.add("test-convergence", summary, &mut settings.tests_convergence);
        options.add("top-down", "Start each round at the first op", &mut settings.is_top_down);
    }

    fn stays_inside(&self) -> bool {
        self.driver.as_ref().is_none_or(|driver| driver.patterns().stays_inside())
    }

    fn for_worker(&self, ctx: &Context) -> Option<Box<dyn Pass + Send>> {
        let copy = Self { settings: self.settings.clone(), driver: None };
        PatternSet::canonical(ctx).stays_inside().then(|| Box::new(copy) as _)
    }

    /// A run on `child` does not rewrite `child` itself. Limits would count anew for each child.
    fn can_be_nested(&self, ir: &Ir, child: Op) -> bool {
        let patterns = PatternSet::canonical(ir);
        patterns.stays_inside()
            && self.settings.max_rounds() == NO_LIMIT
            && self.settings.max_rewrites == NO_LIMIT
            && !patterns.has_patterns_for(child.name(ir))
            && !child.is::<AnyFold>(ir)
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.driver.take_if(|driver| driver.context() != ir.context());
        let driver = match &mut self.driver {
            Some(driver) => driver,
            absent => absent.insert(self.settings.driver(ir).map_err(|why| op.error(ir, why))?),
        };
        driver.run(ir, op).map(|_changed| ())
    }
}

impl Settings {
    fn max_rounds(&self) -> Limit {
        let default = if self.max_rewrites == NO_LIMIT { NO_LIMIT } else { ROUNDS_IF_LIMITED };
        self.max_rounds.unwrap_or(default)
    }

    fn driver(&self, ctx: &Context) -> Result<GreedyDriver, String> {
        let mut driver = GreedyDriver::new(self.patterns(ctx)?)
            .with_region_simplify(self.region_simplify)
            .with_max_rounds(self.max_rounds().0)
            .with_max_rewrites_per_round(self.max_rewrites.0);
        if self.tests_convergence {
            driver = driver.requiring_fixed_point();
        }
        Ok(if self.is_top_down { driver } else { driver.bottom_up() })
    }

    fn patterns(&self, ctx: &Context) -> Result<PatternSet, String> {
        let Self { enabled_patterns: enabled, disabled_patterns: disabled, .. } = self;
        let mut patterns = PatternSet::canonical(ctx);
        if enabled.is_empty() && disabled.is_empty() {
            return Ok(patterns);
        }
        let is_unknown = |label: &&String| !patterns.names().any(|name| goes_by(name, label));
        if let Some(label) = enabled.iter().chain(disabled).find(is_unknown) {
            let mut known = Vec::from_iter(patterns.names().map(last_segment));
            known.sort_unstable();
            known.dedup();
            return Err(format!("there is no pattern '{label}'; try one of {}", known.join(", ")));
        }
        let lists = |labels: &[String], name: &str| labels.iter().any(|label| goes_by(name, label));
        patterns
            .retain(|name| (enabled.is_empty() || lists(enabled, name)) && !lists(disabled, name));
        Ok(patterns)
    }
}

fn goes_by(name: &str, label: &str) -> bool {
    let prefix = without_generics(name).strip_suffix(label);
    name == label || prefix.is_some_and(|prefix| prefix.is_empty() || prefix.ends_with("::"))
}

fn last_segment(name: &str) -> &str {
    let path = without_generics(name);
    path.rsplit_once("::").map_or(path, |(_, last)| last)
}

fn without_generics(name: &str) -> &str {
    name.split_once('<').map_or(name, |(path, _)| path.trim_end_matches("::"))
}

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "-1" {
            return Ok(NO_LIMIT);
        }
        text.parse().map(Self).map_err(|_| "expected a count, or -1 for no limit")
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == NO_LIMIT { f.write_str("-1") } else { self.0.fmt(f) }
    }
}
