//! The patterns for one op name, and the filters that skip those that cannot apply.

use std::sync::Arc;

use super::Rewriter;
use crate::context::{Context, OpName};
use crate::definition::Trait;
use crate::ir::Op;

/// The name, benefit and promises of a pattern, for
/// [`PatternSet::add_with`](super::PatternSet::add_with).
///
/// Most patterns fail to match on most ops. [`local`](Self::local) and
/// [`producers`](Self::producers) are promises that let the [greedy driver](super::GreedyDriver)
/// skip many of those calls.
///
/// ```
/// use ixir::dialects::arith::{AddI, SubI};
/// use ixir::rewrite::{PatternInfo, PatternSet};
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// let mut patterns = PatternSet::new(&ctx);
/// let info = PatternInfo::new("add_negation").local().producers(&["arith.subi"]);
/// patterns.add_with(info, |add: AddI, rw| {
///     let negation = add.rhs(rw).defined_by::<SubI>(rw)?;
///     negation.lhs(rw).constant_int(rw).filter(|zero| zero.is_zero())?;
///     let difference = SubI::build(rw, add.lhs(rw), negation.rhs(rw));
///     rw.replace_op_with(*add, difference);
///     Some(())
/// });
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PatternInfo {
    name: &'static str,
    benefit: u32,
    is_local: bool,
    producers: Option<&'static [&'static str]>,
}

impl PatternInfo {
    /// A pattern with benefit 1 and no promises. Error messages refer to it by `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, benefit: 1, is_local: false, producers: None }
    }

    /// Patterns with a higher benefit are tried first.
    pub const fn benefit(self, benefit: u32) -> Self {
        Self { benefit, ..self }
    }

    /// Promises that the pattern reads only what [`Trait::LocalFold`] allows a fold to read. If an
    /// op's fold and patterns are all local, they are tried again only when what they read has
    /// changed.
    pub const fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// Promises that the pattern applies only if an op with one of these names defines an operand.
    pub const fn producers(self, names: &'static [&'static str]) -> Self {
        Self { producers: Some(names), ..self }
    }
}

/// A Bloom filter of op names in one word. It can have false positives.
#[derive(Clone, Copy, Default)]
pub(super) struct NameFilter(u64);

impl NameFilter {
    pub(super) const ALL: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn add(&mut self, name: OpName, ctx: &Context) {
        self.0 |= 1 << (name.raw(ctx).index() % 64);
    }
}

type Apply = dyn Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync;

#[derive(Clone)]
pub(super) struct Pattern {
    info: PatternInfo,
    /// The ops of which one must define an operand, or `None` if the pattern makes no such promise.
    producers: Option<NameFilter>,
    apply: Arc<Apply>,
}

impl Pattern {
    pub(super) fn new(ctx: &Context, info: PatternInfo, apply: Arc<Apply>) -> Self {
        // Ops with an unregistered name can still occur, so such a name disables the filter.
        let producers = info.producers.and_then(|names| {
            names.iter().try_fold(NameFilter::default(), |mut filter, name| {
                filter.add(OpName::registered(ctx, name)?, ctx);
                Some(filter)
            })
        });
        Self { info, producers, apply }
    }

    pub(super) fn name(&self) -> &'static str {
        self.info.name
    }
}

#[derive(Clone, Default)]
pub(super) struct Candidates {
    /// In the order in which they are tried.
    patterns: Vec<Pattern>,
    /// Whether the patterns and the op's fold are all local.
    is_local: bool,
    /// The union of the patterns' producers. It is ignored if one of them needs no producer.
    producers: NameFilter,
    needs_no_producer: bool,
}

impl Candidates {
    /// An empty list for a registered op name.
    pub(super) fn new(ctx: &Context, name: OpName) -> Self {
        Self { is_local: name.traits(ctx).contains(Trait::LocalFold), ..Self::default() }
    }

    pub(super) fn insert(&mut self, pattern: Pattern) {
        self.is_local &= pattern.info.is_local;
        match pattern.producers {
            Some(NameFilter(names)) => self.producers.0 |= names,
            None => self.needs_no_producer = true,
        }
        let benefit = pattern.info.benefit;
        let place = self.patterns.partition_point(|other| other.info.benefit >= benefit);
        self.patterns.insert(place, pattern);
    }

    /// The filters stay as they are, since they may have false positives.
    pub(super) fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.patterns.retain(|pattern| keep(pattern.name()));
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Whether the op's fold and all these patterns are local.
    #[inline(always)]
    pub(super) fn are_local(&self) -> bool {
        self.is_local
    }

    /// Whether any pattern may apply to an op whose operands are defined by ops with these names.
    #[inline(always)]
    pub(super) fn may_apply(&self, producers: NameFilter) -> bool {
        self.needs_no_producer || self.producers.0 & producers.0 != 0
    }

    /// Tries the patterns on `op` until one changes something, and returns its name.
    #[inline(always)]
    pub(super) fn apply(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Option<&'static str> {
        let before = rewriter.num_kept_edits();
        for pattern in &self.patterns {
            rewriter.prepare_for(op);
            (pattern.apply)(op, rewriter);
            if rewriter.num_kept_edits() != before {
                return Some(pattern.name());
            }
        }
        None
    }
}
