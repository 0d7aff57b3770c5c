//! The settings that say how far the greedy driver goes.

use std::fmt;
use std::str::FromStr;

/// How much [`GreedyDriver::run`](super::GreedyDriver::run) simplifies control flow. As text, it is
/// `disabled`, `normal` or `aggressive`.
#[doc(alias = "GreedySimplifyRegionLevel")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionSimplify {
    /// Only erases unreachable blocks, since patterns do not expect what they may hold.
    Disabled,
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) rewrites_per_op: usize,
    pub(super) region_simplify: RegionSimplify,
    pub(super) max_rounds: usize,
    pub(super) max_rewrites_per_round: usize,
    pub(super) requires_fixed_point: bool,
    pub(super) is_bottom_up: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rewrites_per_op: 50,
            region_simplify: RegionSimplify::Aggressive,
            max_rounds: usize::MAX,
            max_rewrites_per_round: usize::MAX,
            requires_fixed_point: false,
            is_bottom_up: false,
        }
    }
}

impl RegionSimplify {
    fn name(self) -> &'static str {
        match self {
            Self::Disabled => "disabled",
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
        let mut levels = [Self::Disabled, Self::Normal, Self::Aggressive].into_iter();
        levels
            .find(|level| level.name() == text)
            .ok_or("expected 'disabled', 'normal' or 'aggressive'")
    }
}
