//! Which ops a conversion accepts.

use std::fmt;

use hashbrown::{HashMap, HashSet};

use super::Types;
use crate::context::{Context, OpName};
use crate::ir::{Ir, Op};

/// Says which ops are legal, and so are left as they are.
///
/// Each method takes the name of an op or of a dialect. What is said of an op counts before what is
/// said of its dialect, and a later call replaces an earlier one. An op of which nothing is said is
/// converted if a pattern applies, and otherwise fails only a full conversion.
#[doc(alias = "ConversionTarget")]
#[derive(Default)]
pub struct Target {
    rules: HashMap<Box<str>, Rule>,
    default: Option<Rule>,
    with_contents: HashSet<Box<str>>,
}

pub(super) enum Rule {
    Legal,
    Illegal,
    LegalIf(Box<dyn LegalityTest>),
}

pub(super) trait LegalityTest: Fn(Op, &Ir, &mut Types<'_>) -> bool + Send + Sync {}
impl<F: Fn(Op, &Ir, &mut Types<'_>) -> bool + Send + Sync> LegalityTest for F {}

impl Target {
    /// A target that says nothing of any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the ops legal.
    #[doc(alias = "addLegalOp", alias = "addLegalDialect")]
    pub fn legal(&mut self, name: &str) -> &mut Self {
        self.set(name, Rule::Legal)
    }

    /// Makes the ops illegal.
    #[doc(alias = "addIllegalOp", alias = "addIllegalDialect")]
    pub fn illegal(&mut self, name: &str) -> &mut Self {
        self.set(name, Rule::Illegal)
    }

    /// Makes the ops legal if they pass a test, and otherwise illegal.
    #[doc(alias = "addDynamicallyLegalOp", alias = "addDynamicallyLegalDialect")]
    pub fn legal_if(
        &mut self,
        name: &str,
        test: impl Fn(Op, &Ir, &mut Types<'_>) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.set(name, Rule::LegalIf(Box::new(test)))
    }

    /// Makes the ops legal if [their types are](Types::are_legal_in), and otherwise illegal.
    pub fn legal_if_types_are(&mut self, name: &str) -> &mut Self {
        self.legal_if(name, |op, ir, types| types.are_legal_in(op, ir))
    }

    /// Like [`legal_if`](Self::legal_if), for all ops of which nothing else is said.
    #[doc(alias = "markUnknownOpDynamicallyLegal")]
    pub fn otherwise_legal_if(
        &mut self,
        test: impl Fn(Op, &Ir, &mut Types<'_>) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.default = Some(Rule::LegalIf(Box::new(test)));
        self
    }

    /// Where one of these ops is legal from the start, leaves all that is nested in it alone too.
    #[doc(alias = "markOpRecursivelyLegal")]
    pub fn with_contents(&mut self, name: &str) -> &mut Self {
        self.with_contents.insert(name.into());
        self
    }

    /// Whether every op of this name is legal, whatever its types and attributes.
    pub fn is_always_legal(&self, ctx: &Context, name: OpName) -> bool {
        matches!(self.rule(name, ctx), Some(Rule::Legal))
    }

    pub(super) fn rule(&self, name: OpName, ctx: &Context) -> Option<&Rule> {
        let named = self.rules.get(name.as_str(ctx)).or_else(|| self.rules.get(name.dialect(ctx)));
        named.or(self.default.as_ref())
    }

    pub(super) fn includes_contents(&self, name: OpName, ctx: &Context) -> bool {
        [name.as_str(ctx), name.dialect(ctx)].iter().any(|own| self.with_contents.contains(*own))
    }

    /// The first name, in alphabetical order, of an op that its registered dialect lacks.
    pub(super) fn misspelt_name(&self, ctx: &Context) -> Option<&str> {
        let names = self.rules.keys().chain(&self.with_contents).map(|name| &**name);
        names.filter(|name| OpName::new(ctx, name).is_refused_by_dialect(ctx)).min()
    }

    fn set(&mut self, name: &str, rule: Rule) -> &mut Self {
        self.rules.insert(name.into(), rule);
        self
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").finish_non_exhaustive()
    }
}
