//! A conversion: its target, types and patterns.

use std::fmt;

use super::run::{self, Mode};
use super::{Converter, Operands, Target, TypeConverter};
use crate::context::{Context, OpName};
use crate::diagnostic::Diagnostic;
use crate::ir::{FromOp, Ir, Op};

/// A [`Target`], a [`TypeConverter`] and patterns, for one context. The [module](super) has an example.
pub struct Conversion {
    pub(super) context: Context,
    pub(super) target: Target,
    pub(super) types: TypeConverter,
    pub(super) patterns: Vec<Pattern>,
    pub(super) explains: bool,
}

pub(super) struct Pattern {
    /// `None` if it is for an interface or for any op.
    pub(super) root: Option<OpName>,
    pub(super) name: &'static str,
    pub(super) apply: Box<Apply>,
}

/// Gives `None` for an op that the pattern is not for.
type Apply = dyn Fn(Op, &Operands, &mut Converter<'_>) -> Option<Option<()>> + Send + Sync;

impl Conversion {
    /// A conversion without patterns.
    pub fn new(ctx: &Context, target: Target, types: TypeConverter) -> Self {
        Self { context: ctx.clone(), target, types, patterns: Vec::new(), explains: false }
    }

    /// The context whose ops it converts.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Its target, to say more.
    pub fn target(&mut self) -> &mut Target {
        &mut self.target
    }

    /// Its type converter, to add rules.
    pub fn types(&mut self) -> &mut TypeConverter {
        &mut self.types
    }

    /// Adds a pattern for a typed op, an interface or any op. It replaces or changes its op and answers
    /// `Some`, or changes nothing and answers `None`. The pattern that was added last is tried first.
    #[doc(alias = "OpConversionPattern")]
    pub fn add<T, F>(&mut self, pattern: F) -> &mut Self
    where
        T: FromOp,
        F: Fn(T, &Operands, &mut Converter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        let apply = move |op: Op, operands: &Operands, cx: &mut Converter<'_>| {
            Some(pattern(op.cast(cx)?, operands, cx))
        };
        self.push(T::NAME, std::any::type_name::<F>(), Box::new(apply))
    }

    /// Adds a pattern that always applies: `build` creates the op that
    /// [replaces](Converter::replace_op_with) the matched one.
    pub fn add_replacement<T, N, F>(&mut self, build: F) -> &mut Self
    where
        T: FromOp + Into<Op> + Copy,
        N: Into<Op>,
        F: Fn(T, &Operands, &mut Converter<'_>) -> N + Send + Sync + 'static,
    {
        self.add(move |old: T, operands, cx| {
            let new = build(old, operands, cx);
            cx.replace_op_with(old.into(), new);
            Some(())
        })
    }

    /// Like [`add`](Self::add), for the op with this name, which need not be registered.
    pub fn add_for<F>(&mut self, op: &str, pattern: F) -> &mut Self
    where
        F: Fn(Op, &Operands, &mut Converter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        let apply =
            move |op, operands: &Operands, cx: &mut Converter<'_>| Some(pattern(op, operands, cx));
        self.push(Some(op), std::any::type_name::<F>(), Box::new(apply))
    }

    /// Makes the error for an op that stays illegal say why each of its patterns declined.
    pub fn explain(&mut self) -> &mut Self {
        self.explains = true;
        self
    }

    /// Converts `root` and all that is nested in it, which must be valid, until every op is legal. A
    /// pattern for `root` itself must change it in place if it is in no block. Linear in the ops.
    ///
    /// # Errors
    /// For the first op that stays illegal or of which the target says nothing. All other ops have
    /// then been converted, and casts connect them with it. Also if the target names an op that its
    /// dialect lacks, if patterns keep creating illegal ops, or if one edits and then declines.
    ///
    /// # Panics
    /// If the IR has another context.
    #[doc(alias = "applyFullConversion")]
    #[track_caller]
    pub fn apply_full(&self, ir: &mut Ir, root: Op) -> Result<(), Diagnostic> {
        self.apply(ir, &[root], Mode::Full)
    }

    /// Like [`apply_full`](Self::apply_full), but an op of which the target says nothing may stay.
    #[doc(alias = "applyPartialConversion")]
    #[track_caller]
    pub fn apply_partial(&self, ir: &mut Ir, root: Op) -> Result<(), Diagnostic> {
        self.apply(ir, &[root], Mode::Partial)
    }

    /// Like [`apply_partial`](Self::apply_partial), for several ops in one run. None of them may be
    /// nested in another.
    #[track_caller]
    pub fn apply_partial_to_all(&self, ir: &mut Ir, roots: &[Op]) -> Result<(), Diagnostic> {
        self.apply(ir, roots, Mode::Partial)
    }

    fn push(&mut self, root: Option<&str>, name: &'static str, apply: Box<Apply>) -> &mut Self {
        let root = root.map(|root| OpName::new(&self.context, root));
        self.patterns.push(Pattern { root, name, apply });
        self
    }

    #[track_caller]
    fn apply(&self, ir: &mut Ir, roots: &[Op], mode: Mode) -> Result<(), Diagnostic> {
        assert!(*ir.context() == self.context, "the conversion belongs to another Context");
        let Some(root) = roots.first() else { return Ok(()) };
        if let Some(name) = self.target.misspelt_name(ir) {
            return Err(root
                .error(ir, format_args!("the target names '{name}', which is no op"))
                .located(ir));
        }
        run::convert(self, ir, roots, mode).map_err(|error| error.located(ir))
    }
}

impl fmt::Debug for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.patterns.iter().map(|pattern| pattern.name)).finish()
    }
}
