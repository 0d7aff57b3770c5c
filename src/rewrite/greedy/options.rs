//! The settings that say how far the greedy driver goes.

use std::fmt;
use std::str::FromStr;

/// How much [`GreedyDriver::run`](super::GreedyDriver::run) simplifies control flow. As text, it is
/// `normal` or `aggressive`.
#[doc(alias = "GreedySimplifyRegionLevel")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionSimplify {
    /// Erases unreachable blocks, and the block arguments that nothing needs.
    Normal,
    /// Also removes each block argument that always receives the same value, directly or through
    /// other arguments, as around a loop. It leaves the arguments of a block that has a predecessor
    /// without the [`Branch`](crate::definition::Branch) interface.
    Aggressive,
}

/// Which ops [`GreedyDriver::run_on_ops`](super::GreedyDriver::run_on_ops) folds, erases when they
/// are dead, and tries patterns on. A pattern may edit other ops too.
#[doc(alias = "GreedyRewriteStrictness")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strictness {
    /// Only the given ops.
    ExistingOps,
    /// The given ops, and those that are created during the run.
    ExistingAndNewOps,
    /// Also each op that an edit may have made simpler, such as a user of a replaced value or the
    /// definition of an operand that has become unused.
    AnyOp,
}

impl RegionSimplify {
    fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Aggressive => "aggressive",
        }
    }
}

impl fmt::Display for RegionSimplify {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for RegionSimplify {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = [Self::Normal, Self::Aggressive].into_iter().find(|level| level.name() == text);
        level.ok_or("expected 'normal' or 'aggressive'")
    }
}
