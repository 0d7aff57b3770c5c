//! The patterns for one op name, and what spares trying them in vain.

use std::sync::Arc;

use super::Rewriter;
use crate::context::{Context, OpName};
use crate::definition::Trait;
use crate::ir::Op;

/// What is known of a pattern, for [`PatternSet::add_with`](super::PatternSet::add_with).
///
/// Most attempts to apply a pattern fail. [`local`](Self::local) and [`producers`](Self::producers)
/// are promises that let the [greedy driver](super::GreedyDriver) leave many of them out.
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
    /// A pattern that messages call `name`, with benefit 1 and no promises.
    pub const fn new(name: &'static str) -> Self {
        Self { name, benefit: 1, is_local: false, producers: None }
    }

    /// Patterns with a higher benefit are tried first.
    pub const fn benefit(self, benefit: u32) -> Self {
        Self { benefit, ..self }
    }

    /// Promises that it reads no more than [`Trait::LocalFold`] allows a fold. If an op's fold and
    /// patterns are all local, they are tried again only when what they read has changed.
    pub const fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// Promises that it applies only if an op with one of these names defines one of the operands.
    pub const fn producers(self, names: &'static [&'static str]) -> Self {
        Self { producers: Some(names), ..self }
    }
}

/// A set of op names in one word. It may answer that it has a name which was never added.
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
    /// `None` if it may apply whatever defines the operands.
    producers: Option<NameFilter>,
    apply: Arc<Apply>,
}

impl Pattern {
    pub(super) fn new(ctx: &Context, info: PatternInfo, apply: Arc<Apply>) -> Self {
        // A name that is not registered may still occur, so it rules nothing out.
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
    /// Whether they and the op's fold are all local.
    is_local: bool,
    /// The producers that they need, unless one needs none.
    producers: NameFilter,
    needs_no_producer: bool,
}

impl Candidates {
    /// None yet, for a registered name.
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

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Whether the op's fold and all these patterns are local.
    #[inline(always)]
    pub(super) fn are_local(&self) -> bool {
        self.is_local
    }

    /// Whether any may apply to an op whose operands are defined by ops with these names.
    #[inline(always)]
    pub(super) fn may_apply(&self, producers: NameFilter) -> bool {
        self.needs_no_producer || self.producers.0 & producers.0 != 0
    }

    /// Tries the patterns on `op` until one changes something, and returns its name.
    #[inline(always)]
    pub(super) fn apply(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Option<&'static str> {
        let before = rewriter.num_kept_edits();
        for pattern in &self.patterns {
            rewriter.focus(op);
            (pattern.apply)(op, rewriter);
            if rewriter.num_kept_edits() != before {
                return Some(pattern.name());
            }
        }
        None
    }
}
