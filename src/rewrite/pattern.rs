//! Sets of patterns, sorted by op name and benefit as they are added.

use std::any::type_name;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Rewriter;
use super::candidates::{Candidates, Pattern, PatternInfo};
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
    table: Arc<Table>,
}

/// The patterns of a set. It has no reference to its context, so that the context can cache one
/// without forming a cycle.
#[derive(Clone)]
struct Table {
    names: Vec<&'static str>,
    /// The patterns for each registered op name, and those for all other names.
    by_name: Vec<Candidates>,
    for_others: Candidates,
    incremental: Vec<(&'static str, Arc<ApplyIncremental>)>,
    stays_inside: bool,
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
    /// Whether the patterns edit only what is nested in the nearest op around theirs that is isolated
    /// from above. If all ops promise that, the pass manager has less to verify after `canonicalize`.
    const STAYS_INSIDE: bool = false;

    /// Adds the op's patterns. It is called once for each context, which then holds them. So a
    /// pattern must not capture a clone of the context, or the context would never be freed.
    #[doc(alias = "getCanonicalizationPatterns")]
    fn add_patterns(patterns: &mut PatternSet);

    /// Registers the hook. Listing it under `hooks` does that.
    fn attach(registry: &mut Registry) {
        CanonicalHook::attach(
            registry,
            Self::DEF.name,
            Arc::new(Self::add_patterns),
            Self::STAYS_INSIDE,
        );
    }
}

impl Registry {
    /// Gives an op a [`Canonicalize`] hook, in place of any that it had. The closure can add
    /// patterns for it with [`PatternSet::add_for`].
    ///
    /// # Panics
    /// If no op is registered as `op`.
    #[track_caller]
    pub fn attach_patterns(
        &mut self,
        op: &str,
        add_patterns: impl Fn(&mut PatternSet) + Send + Sync + 'static,
    ) {
        CanonicalHook::attach(self, op, Arc::new(add_patterns), false);
    }
}

impl PatternSet {
    /// An empty set. Making one, and adding a pattern for an interface or for any op, is linear in
    /// the registered op names.
    pub fn new(ctx: &Context) -> Self {
        let table = Table {
            names: Vec::new(),
            by_name: ctx.registered_ops().map(|name| Candidates::new(ctx, name)).collect(),
            for_others: Candidates::default(),
            incremental: Vec::new(),
            stays_inside: true,
        };
        Self { context: ctx.clone(), table: Arc::new(table) }
    }

    /// The [`Canonicalize`] patterns of all registered ops. They are collected once for each context,
    /// and shared until a pattern is added.
    pub fn canonical(ctx: &Context) -> Self {
        let table = ctx.interface_table::<CanonicalHook>();
        let hooks = || ctx.registered_ops().filter_map(|name| table.get(name));
        let Some(first) = hooks().next() else { return Self::new(ctx) };
        let table = first.canonical.get_or_init(|| {
            let mut patterns = Self::new(ctx);
            hooks().for_each(|hook| (hook.add_patterns)(&mut patterns));
            patterns.edit().stays_inside = hooks().all(|hook| hook.stays_inside);
            patterns.table
        });
        Self { context: ctx.clone(), table: Arc::clone(table) }
    }

    /// Whether all patterns are canonical ones that [stay inside](Canonicalize::STAYS_INSIDE).
    pub fn stays_inside(&self) -> bool {
        self.table.stays_inside
    }

    /// Whether any pattern, other than an incremental one, may be tried on ops of this name.
    pub fn has_patterns_for(&self, name: OpName) -> bool {
        !self.for_name(name).is_empty()
    }

    /// The context whose ops the patterns are for.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Adds a pattern with benefit 1. Error messages refer to it by the name of its function, or
    /// for a closure by the name of its op.
    pub fn add<T, F>(&mut self, pattern: F) -> &mut Self
    where
        T: FromOp,
        F: Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        self.add_named(name_of::<T, F>(), 1, pattern)
    }

    /// Adds a pattern that always applies: `build` creates the op that
    /// [replaces](Rewriter::replace_op_with) the matched one. Most patterns of a lowering have this
    /// form.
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

    /// Adds a pattern with a name and a benefit. A pattern for a typed op that is not registered in
    /// the context can never match, and is ignored.
    pub fn add_named<T: FromOp>(
        &mut self,
        name: &'static str,
        benefit: u32,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_with(PatternInfo::new(name).benefit(benefit), pattern)
    }

    /// Like [`add_named`](Self::add_named), but the pattern can also make the promises of
    /// [`PatternInfo`].
    pub fn add_with<T: FromOp>(
        &mut self,
        info: PatternInfo,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let apply =
            move |op: Op, rewriter: &mut Rewriter<'_>| pattern(op.cast(rewriter)?, rewriter);
        let pattern = Pattern::new(&self.context, info, Arc::new(apply));
        self.insert(T::NAME, pattern)
    }

    /// Like [`add_with`](Self::add_with), for the op that is registered as `op`, which need have no
    /// typed wrapper.
    pub fn add_for(
        &mut self,
        op: &str,
        info: PatternInfo,
        pattern: impl Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let pattern = Pattern::new(&self.context, info, Arc::new(pattern));
        self.insert(Some(op), pattern)
    }

    /// Adds a pattern that looks at one changed part of a wide op with regions, such as one of a
    /// loop's thousand carried values, in constant time.
    ///
    /// If each rewrite of such an op enables the next, ordinary patterns rescan the whole op for
    /// each, which is quadratic. The [greedy driver](super::GreedyDriver) tries incremental
    /// patterns first, and the ordinary ones when the chain has ended. This is only an
    /// optimisation: the driver does not report every change, and reports none for a small op, so
    /// an ordinary pattern must be able to make the same rewrite.
    pub fn add_incremental<T, F>(&mut self, pattern: F) -> &mut Self
    where
        T: FromOp,
        F: Fn(T, Change, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        let apply = Arc::new(move |op: Op, change, rewriter: &mut Rewriter<'_>| {
            pattern(op.cast(rewriter)?, change, rewriter)
        });
        self.edit().incremental.push((name_of::<T, F>(), apply));
        self
    }

    /// The names of the patterns, other than the incremental ones, in the order of their addition.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.table.names.iter().copied()
    }

    /// Keeps only the patterns whose [name](Self::names) `keep` accepts. It drops all incremental
    /// ones, which could make the rewrites of the others. Linear in the patterns and the op names.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) -> &mut Self {
        let Table { names, by_name, for_others, incremental, .. } = Arc::make_mut(&mut self.table);
        names.retain(|name| keep(name));
        by_name.iter_mut().chain([for_others]).for_each(|all| all.retain(&keep));
        incremental.clear();
        self
    }

    fn insert(&mut self, root: Option<&str>, pattern: Pattern) -> &mut Self {
        let index = match root.map(|name| OpName::registered(&self.context, name)) {
            None => None,
            Some(Some(name)) => Some(name.raw(&self.context).index()),
            Some(None) => return self,
        };
        let Table { names, by_name, for_others, .. } = self.edit();
        names.push(pattern.name());
        match index {
            Some(index) => by_name[index].insert(pattern),
            None => {
                by_name.iter_mut().chain([for_others]).for_each(|all| all.insert(pattern.clone()))
            }
        }
        self
    }

    /// The table, for adding a pattern. The new pattern is not known to stay inside its isolated
    /// op.
    fn edit(&mut self) -> &mut Table {
        let table = Arc::make_mut(&mut self.table);
        table.stays_inside = false;
        table
    }

    #[track_caller]
    pub(super) fn check_context(&self, ctx: &Context) {
        assert!(*ctx == self.context, "the patterns belong to another Context");
    }

    #[inline(always)]
    pub(super) fn for_name(&self, name: OpName) -> &Candidates {
        let by_name = &self.table.by_name;
        by_name.get(name.raw(&self.context).index()).unwrap_or(&self.table.for_others)
    }

    /// Like [`Candidates::apply`], with the incremental patterns.
    pub(super) fn apply_incremental(
        &self,
        op: Op,
        change: Change,
        rewriter: &mut Rewriter<'_>,
    ) -> Option<&'static str> {
        if !change.is_current(rewriter) {
            return None;
        }
        let before = rewriter.num_kept_edits();
        self.table.incremental.iter().find_map(|(name, apply)| {
            rewriter.prepare_for(op);
            apply(op, change, rewriter);
            (rewriter.num_kept_edits() != before).then_some(*name)
        })
    }
}

impl Change {
    /// Whether the operand still exists, or the value is still unused.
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
        f.debug_list().entries(&self.table.names).finish()
    }
}

fn name_of<T: FromOp, F>() -> &'static str {
    T::NAME.filter(|_| type_name::<F>().ends_with("{{closure}}")).unwrap_or(type_name::<F>())
}

/// An op's [`Canonicalize`] hook.
#[derive(Clone)]
struct CanonicalHook {
    add_patterns: Arc<AddPatterns>,
    stays_inside: bool,
    /// The canonical patterns of all ops. Only the context's first hook caches them.
    canonical: OnceLock<Arc<Table>>,
}

impl CanonicalHook {
    #[track_caller]
    fn attach(
        registry: &mut Registry,
        op: &str,
        add_patterns: Arc<AddPatterns>,
        stays_inside: bool,
    ) {
        registry.attach(op, Self { add_patterns, stays_inside, canonical: OnceLock::new() });
    }
}

type AddPatterns = dyn Fn(&mut PatternSet) + Send + Sync;

type ApplyIncremental = dyn Fn(Op, Change, &mut Rewriter<'_>) -> Option<()> + Send + Sync;
