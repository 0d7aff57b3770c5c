//! Format strings for types and attributes. One is compiled into a tree when it is attached, and the
//! parser and the printer interpret that.

mod compile;
mod parse;
mod print;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use super::data_syntax::{Brackets, SyntaxHook};
use super::{Parser, Printer};
use crate::context::{Attribute, Context, Name, Registry};
use crate::definition::{
    AsAttribute, DataDescription, DataHandle, DefinitionError, kind_of_handle,
};
use crate::diagnostic::Diagnostic;

/// The syntax of a type or attribute after its name, in the language of MLIR's `assemblyFormat`.
///
/// | Element | Stands for |
/// |---|---|
/// | `` `keyword` ``, `` `<` `` | That token. ` `` ` suppresses a space, and `` ` ` `` prints one |
/// | `$name` | A parameter in its [`Spelling`](crate::definition::Spelling) |
/// | `qualified($name)` | The same, but a dialect's value keeps its name |
/// | `params` | All parameters, with commas between them. Defaults at the end are left out |
/// | `struct($a, $b)`, `struct(params)` | `a = 1, b = 2`, in any order. Defaults are left out |
/// | `custom<Name>($a, ref($b))` | What a [directive](Registry::add_data_directive) reads and writes |
/// | `(... $a^ ...)?`, `(...):(...)?` | A group that is printed unless `a` has its default, and its alternative |
///
/// Each parameter occurs once, and one in an optional group needs a default. The default `unit`
/// stands for no value, and is never written. Unless the format is within angle brackets, a value is
/// written as `!dialect<name ...>`.
///
/// ```
/// use ixir::context::{Context, Registry, Type};
/// use ixir::text::DataFormat;
///
/// ixir::define_data! {
///     /// A pointer into an address space.
///     pub struct Pointer: Type = "toy.ptr" {
///         parameters: [pointee: Type, space: u32],
///         format: DataFormat::new("`<` $pointee (`in` $space^)? `>`").default("space", 0_u32),
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_data::<Pointer>();
/// let ctx = &Context::new(registry);
///
/// assert_eq!(Type::parse(ctx, "!toy.ptr<i8 in 3>")?.cast::<Pointer>(ctx).unwrap().space(ctx), 3);
/// assert_eq!(Type::parse(ctx, "!toy.ptr<i8 in 0>")?.display(ctx).to_string(), "!toy.ptr<i8>");
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "assemblyFormat")]
#[derive(Clone)]
#[must_use]
pub struct DataFormat {
    text: Cow<'static, str>,
    defaults: Vec<(Name, MakeDefault)>,
}

type MakeDefault = Arc<dyn Fn(&Context) -> Attribute + Send + Sync>;

impl DataFormat {
    /// A format in which no parameter has a default yet.
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), defaults: Vec::new() }
    }

    /// Lets the text leave out a parameter, which then has this value.
    #[doc(alias = "DefaultValuedParameter")]
    pub fn default<P: AsAttribute + Clone + Send + Sync + 'static>(
        self,
        parameter: impl Into<Cow<'static, str>>,
        value: P,
    ) -> Self {
        self.default_with(parameter, move |ctx| value.clone().into_attribute(ctx))
    }

    /// Like [`default`](Self::default), for a value that needs the context.
    #[doc(alias = "OptionalParameter")]
    pub fn default_with(
        mut self,
        parameter: impl Into<Cow<'static, str>>,
        make: impl Fn(&Context) -> Attribute + Send + Sync + 'static,
    ) -> Self {
        self.defaults.push((parameter.into(), Arc::new(make)));
        self
    }
}

impl From<&'static str> for DataFormat {
    fn from(text: &'static str) -> Self {
        Self::new(text)
    }
}

impl fmt::Debug for DataFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DataFormat").field(&self.text).finish()
    }
}

impl Registry {
    /// Gives the [`Type`](crate::context::Type) or [`Attribute`], as `H` says, that is registered as
    /// `name` the syntax of a format. The `format` key of [`define_data!`](crate::define_data) does that.
    ///
    /// # Errors
    /// If the format is malformed, does not cover the parameters, or needs a directive that has not
    /// been added.
    ///
    /// # Panics
    /// If there is no such definition.
    #[track_caller]
    pub fn attach_data_format<H: DataHandle>(
        &mut self,
        name: &str,
        format: impl Into<DataFormat>,
    ) -> Result<(), DefinitionError> {
        let kind = kind_of_handle::<H>();
        let description = DataDescription::of(self.data.get_mut(kind, name)).clone();
        let hook = compile::compile(description, format.into(), self.data.fallbacks.get())?;
        self.data.hooks_mut(kind, name).insert(hook);
        Ok(())
    }

    /// Registers a type or attribute together with its format, or else changes nothing.
    ///
    /// # Errors
    /// Those of [`add_data_description`](Self::add_data_description) and
    /// [`attach_data_format`](Self::attach_data_format).
    pub fn add_data_with_format(
        &mut self,
        data: DataDescription,
        format: impl Into<DataFormat>,
    ) -> Result<(), DefinitionError> {
        let (kind, name) = (data.kind, data.name.clone());
        let hook = compile::compile(data.clone().into(), format.into(), self.data.fallbacks.get())?;
        self.add_data_description(data)?;
        self.data.hooks_mut(kind, &name).insert(hook);
        Ok(())
    }

    /// Supplies `custom<name>(...)` to the formats of `dialect`'s types and attributes that are
    /// attached or loaded afterwards.
    ///
    /// `parse` gets the values of the `ref` arguments, and returns one for each other argument. If the
    /// directive starts an optional group, it returns none for a group that is absent. `print` gets
    /// all arguments.
    pub fn add_data_directive(
        &mut self,
        dialect: &str,
        name: &str,
        parse: impl Fn(&mut Parser<'_>, &[Attribute]) -> Result<Vec<Attribute>, Diagnostic>
        + Send
        + Sync
        + 'static,
        print: impl Fn(&[Attribute], &mut Printer<'_>) + Send + Sync + 'static,
    ) {
        let directive = Arc::new(Directive { parse: Box::new(parse), print: Box::new(print) });
        let directives = self.data.fallbacks.get_or_default::<Directives>();
        directives.0.insert(format!("{dialect}.{name}"), directive);
    }
}

/// The directives of all dialects, each under the name of its dialect, a dot and its own.
#[derive(Clone, Default)]
struct Directives(HashMap<String, Arc<Directive>>);

struct Directive {
    parse: Box<ParseDirective>,
    print: Box<PrintDirective>,
}

type ParseDirective =
    dyn Fn(&mut Parser<'_>, &[Attribute]) -> Result<Vec<Attribute>, Diagnostic> + Send + Sync;
type PrintDirective = dyn Fn(&[Attribute], &mut Printer<'_>) + Send + Sync;

/// A compiled format.
struct Program {
    description: Arc<DataDescription>,
    /// The default of the parameter with an index, if it has one.
    default: Box<DefaultOf>,
    steps: Vec<Step>,
}

type DefaultOf = dyn Fn(&Context, usize) -> Option<Attribute> + Send + Sync;

struct Step {
    element: Element,
    /// Whether a space is printed first, if the element prints anything.
    spaced: bool,
}

/// A number in an element is the index of a parameter.
enum Element {
    Punctuation(&'static str),
    Keyword(Box<str>),
    /// Printed, and ignored by the parser.
    Space(&'static str),
    Parameter {
        index: usize,
        is_qualified: bool,
    },
    /// All parameters in order.
    Params,
    /// Each entry is a parameter or a directive that reads one. Unless it `is_greedy`, it leaves a
    /// comma after its last entry to the next element.
    Struct {
        entries: Vec<(usize, Self)>,
        is_greedy: bool,
    },
    /// Each argument is marked if it is a `ref`.
    Custom {
        directive: Arc<Directive>,
        arguments: Vec<(usize, bool)>,
    },
    /// The parser takes the first branch if its first element is next. The printer takes the branch
    /// `anchored` unless all `anchors` have their defaults.
    Optional {
        branches: [Vec<Step>; 2],
        anchored: usize,
        anchors: Vec<usize>,
    },
}

impl Program {
    fn into_hook(self, brackets: Brackets) -> SyntaxHook {
        let reader = Arc::new(self);
        let writer = reader.clone();
        let hook =
            SyntaxHook::new(move |p| reader.parse(p), move |values, p| writer.print(values, p));
        SyntaxHook { brackets, ..hook }
    }
}

/// The syntax `<struct(params)>`, whose brackets may be missing if it is empty.
pub(super) fn keyed_syntax(
    description: Arc<DataDescription>,
    default: Box<DefaultOf>,
) -> SyntaxHook {
    let entry = |index| (index, Element::Parameter { index, is_qualified: false });
    let entries = (0..description.parameters.len()).map(entry).collect();
    let steps = vec![Step { element: Element::Struct { entries, is_greedy: true }, spaced: false }];
    Program { description, default, steps }.into_hook(Brackets::Always)
}
