//! How much of each loaded dialect could be taken from its definition.

use std::collections::BTreeMap;
use std::fmt;

use crate::context::{Context, OpName};

/// What a loaded dialect has and lacks, from [`report`]. It displays as `--show-dialects` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DialectReport {
    /// The dialect's name.
    pub name: String,
    /// How many ops the loaded files define for it.
    pub num_ops: usize,
    /// The ops that have only the generic form here, though their definition has another. The most
    /// frequent reason is first.
    pub generic_ops: Vec<Shortfall>,
    /// How many types and attributes the loaded files define for it.
    pub num_data: usize,
    /// The types and attributes that are kept as uninterpreted text, each named with its `!` or `#`.
    pub opaque_data: Vec<Shortfall>,
}

/// Some ops, types or attributes that lack their syntax for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// What stops them, such as "its parser is written in C++".
    pub reason: String,
    /// Their full names, sorted.
    pub names: Vec<String>,
}

/// A report on each dialect that [`load`](super::load) has registered, in the order of their names.
///
/// It takes account of the syntax and directives that were added after loading. It compiles all the
/// formats of those dialects, and so takes about as long as loading them.
pub fn report(ctx: &Context) -> Vec<DialectReport> {
    ctx.dialect_interfaces::<LoadedDialect>().map(|dialect| dialect.report(ctx)).collect()
}

impl DialectReport {
    /// How many ops are read and printed as MLIR does. That includes those whose definition has no
    /// custom syntax.
    pub fn num_ops_with_syntax(&self) -> usize {
        self.num_ops - count(&self.generic_ops)
    }
}

impl fmt::Display for DialectReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, num_ops, num_data, .. } = self;
        write!(f, "{name}: {} of {num_ops} ops", self.num_ops_with_syntax())?;
        if *num_data != 0 {
            let with_syntax = num_data - count(&self.opaque_data);
            write!(f, " and {with_syntax} of {num_data} types and attributes")?;
        }
        f.write_str(" have their syntax")?;
        for Shortfall { reason, names } in self.generic_ops.iter().chain(&self.opaque_data) {
            write!(f, "\n  {reason} ({}): {}", names.len(), names.join(", "))?;
        }
        Ok(())
    }
}

/// What the registry stores under a dialect that was loaded.
#[derive(Clone)]
pub(super) struct LoadedDialect {
    pub(super) name: String,
    pub(super) ops: BTreeMap<String, OpStatus>,
    /// Each type and attribute, with the reason if it is opaque.
    data: BTreeMap<String, Option<String>>,
}

#[derive(Clone)]
pub(super) enum OpStatus {
    /// Its definition has only the generic form.
    Generic,
    /// Its definition has custom syntax, which it may lack here.
    Custom,
    /// It is not registered, for this reason.
    Unknown(String),
}

impl LoadedDialect {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ops: BTreeMap::new(), data: BTreeMap::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ops.is_empty() && self.data.is_empty()
    }

    pub(super) fn add_data(&mut self, data: Vec<(String, Option<String>)>) {
        for (name, reason) in data {
            self.data.entry(name).or_insert(reason);
        }
    }

    fn report(&self, ctx: &Context) -> DialectReport {
        let why_generic = |name: &str, status: &OpStatus| match status {
            OpStatus::Generic => None,
            OpStatus::Custom => Some(OpName::new(ctx, name).check_syntax(ctx).err()?.to_string()),
            OpStatus::Unknown(reason) => Some(format!("it is kept as an unknown op, as {reason}")),
        };
        let ops = self.ops.iter().map(|(name, status)| (name, why_generic(name, status)));
        DialectReport {
            name: self.name.clone(),
            num_ops: self.ops.len(),
            generic_ops: by_reason(ops),
            num_data: self.data.len(),
            opaque_data: by_reason(self.data.iter().map(|(name, reason)| (name, reason.clone()))),
        }
    }
}

fn by_reason<'a>(items: impl Iterator<Item = (&'a String, Option<String>)>) -> Vec<Shortfall> {
    let mut names = BTreeMap::<String, Vec<String>>::new();
    for (name, reason) in items {
        if let Some(reason) = reason {
            names.entry(reason).or_default().push(name.clone());
        }
    }
    let mut all =
        Vec::from_iter(names.into_iter().map(|(reason, names)| Shortfall { reason, names }));
    all.sort_by_key(|shortfall| std::cmp::Reverse(shortfall.names.len()));
    all
}

fn count(shortfalls: &[Shortfall]) -> usize {
    shortfalls.iter().map(|shortfall| shortfall.names.len()).sum()
}
