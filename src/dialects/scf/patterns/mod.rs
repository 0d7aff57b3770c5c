//! The canonicalization patterns of scf.
//!
//! In a graph region or in unreachable code, an op may use its own results. A pattern that would
//! replace a result by itself does not apply.

mod conditional;
mod counted;
mod execute;
mod forall;
mod merge;
mod parallel;
mod regions;
mod repeat;

pub(super) use counted::{TripCount, loop_trip_count};

use super::{ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While};
use crate::context::{OpName, Type};
use crate::definition::TypedOp;
use crate::dialects::ub::Poison;
use crate::ir::Value;
use crate::rewrite::{Canonicalize, PatternSet, Rewriter, inline_only_path};

impl Canonicalize for If {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(inline_only_path::<Self>)
            .add(conditional::swap_negated_branches)
            .add(merge::merge_adjacent)
            .add(merge::merge_nested)
            .add(conditional::propagate_condition)
            .add(conditional::select_outer_values)
            .add(conditional::drop_empty_else)
            .add_incremental_passed_value_patterns::<Self>(poison)
            .add_passed_value_patterns::<Self>();
    }
}

impl Canonicalize for IndexSwitch {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(inline_only_path::<Self>).add_passed_value_patterns::<Self>();
    }
}

impl Canonicalize for ExecuteRegion {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(execute::inline_single_block)
            .add(execute::inline_blocks)
            .add_passed_value_patterns::<Self>();
    }
}

impl Canonicalize for For {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(counted::remove_trivial_loop)
            .add_incremental_passed_value_patterns::<Self>(poison)
            .add_passed_value_patterns::<Self>();
    }
}

impl Canonicalize for While {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(inline_only_path::<Self>)
            .add(repeat::propagate_condition)
            .add(repeat::decide_repeated_comparison)
            .add(repeat::align_forwarded_arguments)
            .add(repeat::sink_guarded_ops)
            .add_incremental_passed_value_patterns::<Self>(poison)
            .add_passed_value_patterns::<Self>();
    }
}

impl Canonicalize for Parallel {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns.add(parallel::drop_trivial_dimensions).add(parallel::merge_nest);
    }
}

impl Canonicalize for Forall {
    const STAYS_INSIDE: bool = true;

    fn add_patterns(patterns: &mut PatternSet) {
        patterns
            .add(forall::make_bounds_static)
            .add(forall::drop_unneeded_outputs)
            .add(forall::drop_trivial_dimensions)
            .add(forall::replace_constant_induction_vars);
    }
}

fn poison(rw: &mut Rewriter<'_>, ty: Type) -> Option<Value> {
    OpName::registered(rw, Poison::DEF.name)?;
    Some(Poison::build(rw, ty).result(rw))
}
