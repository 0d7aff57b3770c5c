//! The pass `convert-to-llvm`, and its options.

use std::fmt;
use std::str::FromStr;

use super::super::rollback_option::RollbackOption;
use super::{LowerToLlvm, OWN_DIALECTS, Result, lower_dialects};
use crate::context::Context;
use crate::ir::{Ir, Op};
use crate::pass::{Analyses, Options, Pass};

/// `convert-to-llvm`: the pass that calls [`lower_nested`](super::lower_nested). On a module, it
/// shares the functions among the pass manager's [threads](crate::pass::PassManager::threads).
#[doc(alias = "ConvertToLLVMPass")]
#[derive(Clone, Debug, Default)]
pub struct ToLlvm {
    rollback: RollbackOption,
    dynamic: NotDynamic,
    /// Empty for all.
    dialects: Vec<String>,
}

/// The option `dynamic`, which can only be false.
#[derive(Clone, Copy, Debug, Default)]
struct NotDynamic;

impl ToLlvm {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the option `filter-dialects`: only the ops of these dialects are lowered, and casts connect
    /// them with the others. The pass fails if one is not registered, or has no patterns.
    #[must_use]
    pub fn with_dialects(self, dialects: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { dialects: dialects.into_iter().map(Into::into).collect(), ..self }
    }
}

impl Pass for ToLlvm {
    fn name(&self) -> &str {
        "convert-to-llvm"
    }

    fn title(&self) -> &str {
        "ConvertToLLVMPass"
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        self.rollback.declare(options);
        options.add("dynamic", "Must be false", &mut self.dynamic);
        options.add_list("filter-dialects", "The only dialects to lower", &mut self.dialects);
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(self.clone()))
    }

    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result {
        for name in &self.dialects {
            let problem = if !ir.has_dialect(name) {
                "is not registered"
            } else if OWN_DIALECTS.contains(&&**name)
                || ir.dialect_interface::<LowerToLlvm>(name).is_some()
            {
                continue;
            } else {
                "has no lowering to the llvm dialect"
            };
            return Err(op.error(ir, format_args!("the dialect '{name}' {problem}")));
        }
        lower_dialects(ir, op, &self.dialects, analyses.threads())
    }
}

impl FromStr for NotDynamic {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        if text == "false" {
            return Ok(Self);
        }
        Err("no attribute of an op configures this lowering, and the data layout always applies")
    }
}

impl fmt::Display for NotDynamic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("false")
    }
}
