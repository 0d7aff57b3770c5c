//! The options of a pass. One declaration is used for parsing, printing and help.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Pass;
use super::option_text::{quoted, unquoted, value_len};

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
    /// Its value, as text. It is empty for an option that is not set.
    pub value: String,
    form: Form,
}

/// How an option is written in a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Single,
    List,
    /// Not at all.
    Unset,
}

impl<'a> Options<'a> {
    /// Declares that `key=value` sets `field`. A key by itself stands for `key=true`.
    pub fn add<T>(&mut self, key: &'static str, summary: &'static str, field: &'a mut T)
    where
        T: FromStr<Err: Display> + Display,
    {
        self.0.push(Declared { key, summary, field: Box::new(Single(field)) });
    }

    /// Like [`add`](Self::add), for a `field` that is `None` unless the option is given.
    pub fn add_optional<T>(
        &mut self,
        key: &'static str,
        summary: &'static str,
        field: &'a mut Option<T>,
    ) where
        T: FromStr<Err: Display> + Display,
    {
        self.0.push(Declared { key, summary, field: Box::new(Optional(field)) });
    }

    /// Declares that `key=a,b` or `key={a,b}` sets `field`, which is empty unless the option is
    /// given. A comma in brackets or quotes is part of its item.
    #[doc(alias = "ListOption")]
    pub fn add_list(
        &mut self,
        key: &'static str,
        summary: &'static str,
        field: &'a mut Vec<String>,
    ) {
        self.0.push(Declared { key, summary, field: Box::new(List(field)) });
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
        let describe = |option: &Declared<'_>| {
            let (value, form) = option.field.get();
            OptionInfo { key: option.key, summary: option.summary, value, form }
        };
        self.0.iter().map(describe).collect()
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe().fmt(f)
    }
}

/// Displays `key=value`, with quotes where the parser needs them, or nothing if the option is not set.
impl Display for OptionInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, value, form, .. } = self;
        match form {
            Form::Single => write!(f, "{key}={}", quoted(value, "")),
            Form::List => write!(f, "{key}={{{value}}}"),
            Form::Unset => Ok(()),
        }
    }
}

struct Declared<'a> {
    key: &'static str,
    summary: &'static str,
    field: Box<dyn Field + 'a>,
}

pub(super) trait Field {
    fn get(&self) -> (String, Form);

    fn set(&mut self, text: &str) -> Result<(), String>;
}

struct Single<'a, T>(&'a mut T);

struct Optional<'a, T>(&'a mut Option<T>);

struct List<'a>(&'a mut Vec<String>);

impl<T: FromStr<Err: Display> + Display> Field for Single<'_, T> {
    fn get(&self) -> (String, Form) {
        (self.0.to_string(), Form::Single)
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        parse(text).map(|value| *self.0 = value)
    }
}

impl<T: FromStr<Err: Display> + Display> Field for Optional<'_, T> {
    fn get(&self) -> (String, Form) {
        match &self.0 {
            Some(value) => (value.to_string(), Form::Single),
            None => (String::new(), Form::Unset),
        }
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        parse(text).map(|value| *self.0 = Some(value))
    }
}

impl Field for List<'_> {
    fn get(&self) -> (String, Form) {
        let items = Vec::from_iter(self.0.iter().map(|item| quoted(item, ",")));
        (items.join(","), if items.is_empty() { Form::Unset } else { Form::List })
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        self.0.clear();
        let mut rest = text;
        while !rest.is_empty() {
            let (item, after) = rest.split_at(value_len(rest, |c| c == ','));
            if !item.trim().is_empty() {
                self.0.push(unquoted(item.trim()));
            }
            rest = after.strip_prefix(',').unwrap_or(after);
        }
        Ok(())
    }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    // MLIR also spells booleans as digits, and with capitals.
    let boolean = match text {
        "1" | "True" | "TRUE" => Some("true"),
        "0" | "False" | "FALSE" => Some("false"),
        _ => None,
    };
    text.parse().or_else(|error: T::Err| {
        boolean.and_then(|text| text.parse().ok()).ok_or_else(|| error.to_string())
    })
}
