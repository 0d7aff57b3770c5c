//! Which dialects a run knows: `--dialects` and `--load-dialect`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use super::arguments::option;
use crate::context::{Context, Registry};

pub(super) struct DialectFlags {
    /// `None` for all that the tool has.
    chosen: Option<Vec<String>>,
    definitions: Vec<PathBuf>,
}

impl DialectFlags {
    pub(super) fn declare() -> [Arg; 2] {
        let load = "Also know the dialects in this output of 'llvm-tblgen --dump-json'. Repeatable";
        [
            option("dialects", "Know only builtin and these dialects, as in 'func,arith'")
                .value_name("NAMES"),
            option("load-dialect", load)
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append),
        ]
    }

    pub(super) fn read(matches: &ArgMatches) -> Self {
        let names = |list: &String| {
            let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
            names.map(String::from).collect()
        };
        Self {
            chosen: matches.get_one("dialects").map(names),
            definitions: matches.get_many("load-dialect").into_iter().flatten().cloned().collect(),
        }
    }

    pub(super) fn loads_any(&self) -> bool {
        !self.definitions.is_empty()
    }

    /// Loads the definitions into `registry`. Returns the context for the run, unless that is one with
    /// just the dialects that the registry had.
    pub(super) fn context(&self, registry: &mut Registry) -> Result<Option<Context>, String> {
        if self.loads_any()
            && let Some(chosen) = &self.chosen
        {
            // A definition may take the place of a dialect that is left out.
            registry
                .retain_dialects(|own| own == "builtin" || chosen.iter().any(|name| name == own));
        }
        let mut loaded = Vec::new();
        for path in &self.definitions {
            let failure = |reason| format!("cannot load '{}': {reason}", path.display());
            loaded.extend(load(registry, path).map_err(failure)?);
        }
        let Some(chosen) = &self.chosen else {
            return Ok(self.loads_any().then(|| Context::new(registry.clone())));
        };
        let ctx = Context::with_dialects(registry.clone(), &[&chosen[..], &loaded].concat());
        ctx.map(Some).map_err(|error| error.to_string())
    }
}

#[cfg(feature = "tablegen")]
fn load(registry: &mut Registry, path: &Path) -> Result<Vec<String>, String> {
    let json = std::fs::read(path).map_err(|error| error.to_string())?;
    crate::tablegen::load(registry, json).map_err(|error| error.to_string())
}

#[cfg(not(feature = "tablegen"))]
fn load(_: &mut Registry, _: &Path) -> Result<Vec<String>, String> {
    Err("this needs a build with ixir's Cargo feature 'tablegen'".into())
}
