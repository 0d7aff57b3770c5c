//! Passes by name, for pipelines that are given as text.

use std::collections::BTreeMap;
use std::fmt;

use super::parse::Parser;
use super::{OptionInfo, Options, Pass, Pipeline};
use crate::context::Context;
use crate::diagnostic::Diagnostic;

/// The passes that a textual pipeline can name. [`Options`] has an example.
#[derive(Debug, Default)]
pub struct PassRegistry {
    passes: BTreeMap<String, PassInfo>,
}

/// A registered pass.
pub struct PassInfo {
    name: String,
    summary: &'static str,
    options: Vec<OptionInfo>,
    pub(super) factory: Factory,
}

type Factory = Box<dyn Fn() -> Box<dyn Pass> + Send + Sync>;

impl PassRegistry {
    /// The file name in the locations of errors in pipelines and options.
    pub const FILE_NAME: &'static str = "<pipeline>";

    /// A registry without passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Registers the pass that `factory` makes, under its [name](Pass::name).
    ///
    /// # Panics
    /// If the name is taken, or is not an ASCII letter followed by letters, digits, `-` and `_`.
    #[doc(alias = "registerPass")]
    #[track_caller]
    pub fn add<P: Pass + 'static>(
        &mut self,
        summary: &'static str,
        factory: impl Fn() -> P + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_boxed(summary, Box::new(move || Box::new(factory())))
    }

    #[track_caller]
    fn add_boxed(&mut self, summary: &'static str, factory: Factory) -> &mut Self {
        let mut sample = factory();
        let name = sample.name().to_owned();
        assert!(
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)),
            "{name:?} cannot be the name of a pass in a pipeline or flag"
        );
        assert!(self.get(&name).is_none(), "a pass named '{name}' is already registered");
        let options = Options::of(&mut *sample).describe();
        self.passes.insert(name.clone(), PassInfo { name, summary, options, factory });
        self
    }

    /// The pass of this name.
    pub fn get(&self, name: &str) -> Option<&PassInfo> {
        self.passes.get(name)
    }

    /// All passes, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &PassInfo> {
        self.passes.values()
    }

    /// Reads a pipeline such as `builtin.module(func.func(cse,canonicalize{a=1 b="x y"}))`.
    ///
    /// # Errors
    /// The first error in the text, at its line and column in [`FILE_NAME`](Self::FILE_NAME).
    #[doc(alias = "parsePassPipeline")]
    pub fn parse<'a>(&self, ctx: &Context, text: &str) -> Result<Pipeline<'a>, Diagnostic> {
        Parser::new(ctx, text).parse_pipeline(self)
    }
}

impl PassInfo {
    /// The pass's [name](Pass::name).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A one-line description.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its options, with their defaults.
    pub fn options(&self) -> &[OptionInfo] {
        &self.options
    }

    /// Makes the pass, with `options` such as `a=1 b="x y"`.
    ///
    /// # Errors
    /// As [`PassRegistry::parse`].
    pub fn create(&self, ctx: &Context, options: &str) -> Result<Box<dyn Pass>, Diagnostic> {
        let mut pass = (self.factory)();
        Parser::new(ctx, options).parse_options(&mut *pass)?;
        Ok(pass)
    }
}

impl fmt::Debug for PassInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PassInfo").field("name", &self.name).finish_non_exhaustive()
    }
}
