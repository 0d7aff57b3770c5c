//! Which passes run on which ops, and in what order.
//!
//! In a pipeline for a named op, every pass can run on that op. Pipelines nest no deeper than
//! [`MAX_PIPELINE_DEPTH`], so code may recurse over them.

use std::{fmt, mem};

use super::{OptionInfo, Options, Pass};
use crate::context::limits::MAX_PIPELINE_DEPTH;
use crate::context::{Context, OpName};
use crate::definition::Trait;

/// A list of passes to run on ops of one name, and of nested pipelines to run on their children.
///
/// It displays as text that [`PassRegistry::parse`](super::PassRegistry::parse) reads. With
/// `{:#}`, each step has a line of its own.
#[doc(alias = "OpPassManager")]
pub struct Pipeline<'a> {
    anchor: Box<str>,
    depth: usize,
    pub(super) steps: Vec<Step<'a>>,
}

pub(super) enum Step<'a> {
    Pass(Box<dyn Pass + 'a>, Vec<OptionInfo>),
    /// Pipelines for different ops, which share one visit of the nested ops.
    Nested(Vec<Pipeline<'a>>),
}

impl<'a> Pipeline<'a> {
    /// The anchor that stands for every op that is isolated from above and that all passes of the
    /// pipeline can run on.
    pub const ANY: &'static str = "any";

    /// An empty pipeline for ops named `anchor`, or for [`ANY`](Self::ANY).
    pub fn new(anchor: &str) -> Self {
        Self { anchor: anchor.into(), depth: 1, steps: Vec::new() }
    }

    /// The name of the ops that it runs on.
    #[doc(alias = "getOpAnchorName")]
    pub fn anchor(&self) -> &str {
        &self.anchor
    }

    /// The number of passes and nested pipelines that are directly in this one.
    #[doc(alias = "size")]
    pub fn len(&self) -> usize {
        let len = |step: &Step<'_>| if let Step::Nested(group) = step { group.len() } else { 1 };
        self.steps.iter().map(len).sum()
    }

    /// Whether it has no passes and no nested pipelines.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Appends a pass. If it [requires](Pass::anchor) another op, it goes into a
    /// [nested](Self::nest) pipeline for that op.
    ///
    /// # Panics
    /// If that would nest pipelines deeper than [`MAX_PIPELINE_DEPTH`].
    #[doc(alias = "addPass")]
    #[track_caller]
    pub fn add(&mut self, pass: impl Pass + 'a) -> &mut Self {
        self.add_boxed(Box::new(pass));
        self
    }

    /// Appends a pipeline for the ops named `anchor` that are directly in this one's op.
    ///
    /// As in MLIR, adjacent pipelines with the same anchor are merged, so that an op goes through
    /// all their passes while it is in the processor's cache.
    ///
    /// Unless `anchor` is [`ANY`](Self::ANY) or a registered op that is isolated from above,
    /// [running](super::PassManager::run) the pipeline is an error.
    ///
    /// # Panics
    /// If pipelines would nest deeper than [`MAX_PIPELINE_DEPTH`].
    #[track_caller]
    pub fn nest(&mut self, anchor: &str) -> &mut Pipeline<'a> {
        assert!(self.can_nest(), "pipelines nest more than {MAX_PIPELINE_DEPTH} deep");
        let joins = matches!(self.steps.last(), Some(Step::Nested(group))
            if anchor != Self::ANY && !group.iter().any(Self::is_any));
        if !joins {
            self.steps.push(Step::Nested(Vec::new()));
        }
        let Some(Step::Nested(group)) = self.steps.last_mut() else {
            unreachable!("the last step is a group")
        };
        let index = group.iter().position(|other| other.anchor() == anchor).unwrap_or_else(|| {
            group.push(Self { depth: self.depth + 1, ..Self::new(anchor) });
            group.len() - 1
        });
        &mut group[index]
    }

    #[track_caller]
    pub(super) fn add_boxed(&mut self, mut pass: Box<dyn Pass + 'a>) {
        let pipeline = match pass.anchor() {
            Some(anchor) if !self.accepts(anchor) => self.nest(anchor),
            _ => self,
        };
        let options = Options::of(&mut *pass).describe();
        pipeline.steps.push(Step::Pass(pass, options));
    }

    pub(super) fn can_nest(&self) -> bool {
        self.depth < MAX_PIPELINE_DEPTH
    }

    /// Whether the pipeline's anchor matches ops of this name.
    pub(super) fn accepts(&self, name: &str) -> bool {
        self.is_any() || self.anchor() == name
    }

    /// The first pass that cannot run on ops of this name.
    pub(super) fn first_unsuitable_pass(&self, name: &str) -> Option<&dyn Pass> {
        self.steps.iter().find_map(|step| match step {
            Step::Pass(pass, _) if pass.anchor().is_some_and(|own| own != name) => {
                Some(&**pass as _)
            }
            _ => None,
        })
    }

    pub(super) fn is_any(&self) -> bool {
        self.anchor() == Self::ANY
    }

    /// Fails if this pipeline, or one nested in it, could not run on any op of `ctx`.
    pub(super) fn check_anchors(&self, ctx: &Context) -> Result<(), String> {
        check_anchor(ctx, self.anchor())?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Pass(pass, _) => self.check_pass(ctx, &**pass),
            Step::Nested(group) => group.iter().try_for_each(|nested| nested.check_anchors(ctx)),
        })
    }

    /// In a pipeline for any op, all passes that require an op must require the same one.
    fn check_pass(&self, ctx: &Context, pass: &dyn Pass) -> Result<(), String> {
        let Some(anchor) = pass.anchor().filter(|_| self.is_any()) else { return Ok(()) };
        check_anchor(ctx, anchor)?;
        let Some(other) = self.first_unsuitable_pass(anchor) else { return Ok(()) };
        Err(format!(
            "no op suits both '{}', a pass for '{anchor}', and '{}', a pass for '{}'",
            pass.name(),
            other.name(),
            other.anchor().unwrap_or_default()
        ))
    }
}

/// Fails if passes can never run on ops named `anchor`.
pub(super) fn check_anchor(ctx: &Context, anchor: &str) -> Result<(), String> {
    if anchor == Pipeline::ANY {
        return Ok(());
    }
    let reason = match (OpName::registered(ctx, anchor), anchor.split_once('.')) {
        (Some(name), _) if name.traits(ctx).contains(Trait::IsolatedFromAbove) => return Ok(()),
        (Some(_), _) => "it is not isolated from above".to_owned(),
        (None, Some((dialect, _))) if ctx.has_dialect(dialect) => {
            format!("the dialect '{dialect}' has no such op")
        }
        (None, Some(_)) => {
            "its dialect is not registered, so it is not known to be isolated from above".to_owned()
        }
        (None, None) => "an op's name starts with its dialect, as in 'func.func'".to_owned(),
    };
    Err(format!("passes cannot run on '{anchor}': {reason}"))
}

impl fmt::Display for Pipeline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return self.write_lines(f, 0);
        }
        write!(f, "{}({})", self.anchor, Joined(&self.steps, ","))
    }
}

impl Pipeline<'_> {
    fn write_lines(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        writeln!(f, "{:indent$}{}(", "", self.anchor)?;
        let (inner, mut separator) = (indent + 2, "");
        for step in &self.steps {
            let Step::Nested(group) = step else {
                write!(f, "{}{:inner$}{step}", mem::replace(&mut separator, ",\n"), "")?;
                continue;
            };
            for nested in group {
                f.write_str(mem::replace(&mut separator, ",\n"))?;
                nested.write_lines(f, inner)?;
            }
        }
        write!(f, "\n{:indent$})", "")
    }
}

impl fmt::Debug for Pipeline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass(pass, options) if options.is_empty() => f.write_str(pass.name()),
            Self::Pass(pass, options) => write!(f, "{}{{{}}}", pass.name(), Joined(options, " ")),
            Self::Nested(group) => Joined(group, ",").fmt(f),
        }
    }
}

/// Displays items with a separator between them.
pub(super) struct Joined<'a, T>(pub(super) &'a [T], pub(super) &'a str);

impl<T: fmt::Display> fmt::Display for Joined<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items = self.0.iter().enumerate();
        items.try_for_each(|(index, item)| {
            write!(f, "{}{item}", if index == 0 { "" } else { self.1 })
        })
    }
}
