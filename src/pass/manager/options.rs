//! The options of a pass. One declaration is used for parsing, printing and help.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Pass;

/// Collects the options that [`Pass::options`] declares.
///
/// ```
/// use ixir::diagnostic::Diagnostic;
/// use ixir::ir::{Ir, Op};
/// use ixir::pass::{Analyses, Options, Pass, PassRegistry};
///
/// struct Unroll {
///     factor: u32,
/// }
///
/// impl Pass for Unroll {
///     fn name(&self) -> &str {
///         "unroll"
///     }
///
///     fn options<'a>(&'a mut self, options: &mut Options<'a>) {
///         options.add("factor", "How many copies of the body to make", &mut self.factor);
///     }
///
///     fn run(&mut self, _: &mut Ir, _: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
///         Ok(())
///     }
/// }
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// let mut passes = PassRegistry::standard();
/// passes.add("Unroll loops", || Unroll { factor: 2 });
/// let pipeline = passes.parse(&ctx, "func.func(unroll, cse, unroll{factor=8})")?;
/// assert_eq!(pipeline.to_string(), "func.func(unroll{factor=2},cse,unroll{factor=8})");
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
pub struct Options<'a>(Vec<Declared<'a>>);

/// An option, as help texts show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The option's name, which comes before the `=`.
    pub key: &'static str,
    /// A one-line description.
    pub summary: &'static str,
    /// Its value, as text.
    pub value: String,
}

impl<'a> Options<'a> {
    /// Declares that `key=value` sets `field`. A key by itself stands for `key=true`.
    pub fn add<T>(&mut self, key: &'static str, summary: &'static str, field: &'a mut T)
    where
        T: FromStr<Err: Display> + Display,
    {
        self.0.push(Declared { key, summary, field });
    }

    pub(super) fn of(pass: &'a mut dyn Pass) -> Self {
        let mut options = Self(Vec::new());
        pass.options(&mut options);
        options
    }

    pub(super) fn field(&mut self, key: &str) -> Option<&mut (dyn Field + 'a)> {
        self.0.iter_mut().find(|option| option.key == key).map(|option| &mut *option.field)
    }

    pub(super) fn describe(&self) -> Vec<OptionInfo> {
        let describe = |option: &Declared<'_>| OptionInfo {
            key: option.key,
            summary: option.summary,
            value: option.field.to_string(),
        };
        self.0.iter().map(describe).collect()
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe().fmt(f)
    }
}

/// Displays `key=value`, with quotes where the parser needs them.
impl Display for OptionInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, value, .. } = self;
        if !value.is_empty() && !value.contains(|c: char| c.is_whitespace() || "{}'\"".contains(c))
        {
            write!(f, "{key}={value}")
        } else {
            write!(f, "{key}=\"{}\"", value.replace('"', "\"\""))
        }
    }
}

struct Declared<'a> {
    key: &'static str,
    summary: &'static str,
    field: &'a mut dyn Field,
}

pub(super) trait Field: Display {
    fn set(&mut self, text: &str) -> Result<(), String>;
}

impl<T: FromStr<Err: Display> + Display> Field for T {
    fn set(&mut self, text: &str) -> Result<(), String> {
        // MLIR also spells booleans as digits, and with capitals.
        let boolean = match text {
            "1" | "True" | "TRUE" => Some("true"),
            "0" | "False" | "FALSE" => Some("false"),
            _ => None,
        };
        *self = text.parse().or_else(|error: T::Err| {
            boolean.and_then(|text| text.parse().ok()).ok_or_else(|| error.to_string())
        })?;
        Ok(())
    }
}
