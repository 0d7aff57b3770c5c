//! Sets of patterns, sorted by op name and benefit as they are added.

use std::any::type_name;
use std::fmt;

use super::Rewriter;
use crate::context::{Context, OpName, Registry};
use crate::definition::TypedOp;
use crate::ir::{FromOp, Ir, Op, Use, Value};

/// Patterns for the ops of one context.
///
/// A pattern is a function or closure over a typed op, an interface or any [`Op`]. Of those that
/// apply to an op, the ones with the higher benefit are tried first, and then the earlier ones.
#[doc(alias = "RewritePatternSet")]
pub struct PatternSet {
    context: Context,
    patterns: Vec<Pattern>,
    /// The patterns to try for each registered name, and then for all other names.
    by_name: Vec<Vec<usize>>,
    incremental: Vec<(&'static str, Box<ApplyIncremental>)>,
}

/// What has happened to one part of an op, for an [incremental](PatternSet::add_incremental) pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// An operand of the op, or of a terminator that leaves one of its regions, has been replaced.
    Operand(Use),
    /// A result of the op, or an argument of one of its blocks, has lost its last use.
    Unused(Value),
}

/// Supplies the patterns that bring an op into its canonical form.
pub trait Canonicalize: TypedOp {
    /// Adds them.
    #[doc(alias = "getCanonicalizationPatterns")]
    fn add_patterns(patterns: &mut PatternSet);

    /// Registers the hook. Listing it under `hooks` does that.
    fn attach(registry: &mut Registry) {
        registry.attach(Self::DEF.name, Supplier(Self::add_patterns));
    }
}

impl PatternSet {
    /// An empty set. Making one, and adding a pattern for an interface or for any op, is linear in
    /// the registered op names.
    pub fn new(ctx: &Context) -> Self {
        Self {
            context: ctx.clone(),
            patterns: Vec::new(),
            by_name: vec![Vec::new(); ctx.registered_ops().len() + 1],
            incremental: Vec::new(),
        }
    }

    /// The [`Canonicalize`] patterns of all registered ops.
    pub fn canonical(ctx: &Context) -> Self {
        let mut patterns = Self::new(ctx);
        for Supplier(add) in ctx.registered_ops().filter_map(|name| name.interface(ctx)) {
            add(&mut patterns);
        }
        patterns
    }

    /// The context whose ops the patterns are for.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Adds a pattern with benefit 1. Messages call it by the name of its function, or
    /// for a closure by that of its op.
    pub fn add<T, F>(&mut self, pattern: F) -> &mut Self
    where
        T: FromOp,
        F: Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        self.add_named(name_of::<T, F>(), 1, pattern)
    }

    /// Adds a pattern that always applies: `build` makes the op that
    /// [replaces](Rewriter::replace_op_with) the one that it is given. Most of a lowering is such.
    pub fn add_replacement<T, N, F>(&mut self, build: F) -> &mut Self
    where
        T: FromOp + Into<Op> + Copy,
        N: Into<Op>,
        F: Fn(T, &mut Rewriter<'_>) -> N + Send + Sync + 'static,
    {
        self.add_named(name_of::<T, F>(), 1, move |old: T, rewriter| {
            let new = build(old, rewriter);
            rewriter.replace_op_with(old.into(), new);
            Some(())
        })
    }

    /// Adds a pattern with a name and a benefit. One for a typed op that the context lacks has
    /// nothing to match, and is left out.
    pub fn add_named<T: FromOp>(
        &mut self,
        name: &'static str,
        benefit: u32,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let apply = Box::new(move |op: Op, rewriter: &mut Rewriter<'_>| {
            pattern(op.cast(rewriter)?, rewriter)
        });
        self.insert(T::NAME, Pattern { name, benefit, apply });
        self
    }

    /// Adds a pattern that looks at one changed part of a wide op with regions, such as one of a
    /// loop's thousand carried values, in constant time.
    ///
    /// If each rewrite of such an op enables the next, ordinary patterns pay its width for each. The
    /// [greedy driver](super::GreedyDriver) tries this one first, and the ordinary ones when the
    /// chain has ended. It is only a shortcut: the driver does not report every change, and none for
    /// a narrow op, so an ordinary pattern must make the same rewrite.
    pub fn add_incremental<T, F>(&mut self, pattern: F) -> &mut Self
    where
        T: FromOp,
        F: Fn(T, Change, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        let apply = Box::new(move |op: Op, change, rewriter: &mut Rewriter<'_>| {
            pattern(op.cast(rewriter)?, change, rewriter)
        });
        self.incremental.push((name_of::<T, F>(), apply));
        self
    }

    fn insert(&mut self, root: Option<&str>, pattern: Pattern) {
        let lists = match root.map(|name| OpName::registered(&self.context, name)) {
            None => &mut self.by_name[..],
            Some(Some(name)) => {
                std::slice::from_mut(&mut self.by_name[name.raw(&self.context).index()])
            }
            Some(None) => return,
        };
        for list in lists {
            let place =
                list.partition_point(|&other| self.patterns[other].benefit >= pattern.benefit);
            list.insert(place, self.patterns.len());
        }
        self.patterns.push(pattern);
    }

    #[track_caller]
    pub(super) fn check_context(&self, ctx: &Context) {
        assert!(*ctx == self.context, "the patterns belong to another Context");
    }

    #[inline]
    pub(super) fn has_any(&self, name: OpName) -> bool {
        !self.for_name(name).is_empty()
    }

    #[inline]
    fn for_name(&self, name: OpName) -> &[usize] {
        &self.by_name[name.raw(&self.context).index().min(self.by_name.len() - 1)]
    }

    /// Tries the patterns for `op` until one changes something, and returns its name.
    #[inline]
    pub(super) fn apply(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Option<&'static str> {
        let before = rewriter.revision();
        self.for_name(op.name(rewriter)).iter().map(|&index| &self.patterns[index]).find_map(
            |pattern| {
                rewriter.focus(op);
                (pattern.apply)(op, rewriter);
                (rewriter.revision() != before).then_some(pattern.name)
            },
        )
    }

    /// Like [`apply`](Self::apply), with the incremental patterns.
    pub(super) fn apply_incremental(
        &self,
        op: Op,
        change: Change,
        rewriter: &mut Rewriter<'_>,
    ) -> Option<&'static str> {
        if !change.is_current(rewriter) {
            return None;
        }
        let before = rewriter.revision();
        self.incremental.iter().find_map(|(name, apply)| {
            rewriter.focus(op);
            apply(op, change, rewriter);
            (rewriter.revision() != before).then_some(*name)
        })
    }
}

impl Change {
    /// Whether later edits have left the operand in existence, or the value unused.
    fn is_current(self, ir: &Ir) -> bool {
        match self {
            Self::Operand(at) => {
                at.owner().is_live(ir) && at.number() < at.owner().num_operands(ir)
            }
            Self::Unused(value) => value.is_live(ir) && value.use_empty(ir),
        }
    }
}

/// Lists the names of the patterns.
impl fmt::Debug for PatternSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.patterns.iter().map(|pattern| pattern.name)).finish()
    }
}

fn name_of<T: FromOp, F>() -> &'static str {
    T::NAME.filter(|_| type_name::<F>().ends_with("{{closure}}")).unwrap_or(type_name::<F>())
}

#[derive(Clone)]
struct Supplier(fn(&mut PatternSet));

type Apply = dyn Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync;

type ApplyIncremental = dyn Fn(Op, Change, &mut Rewriter<'_>) -> Option<()> + Send + Sync;

struct Pattern {
    name: &'static str,
    benefit: u32,
    apply: Box<Apply>,
}
