//! The syntax of registered dialects' types and attributes.
//!
//! A hook reads and writes only what is inside the angle brackets after the name. So a value ends
//! where any tool that lacks the dialect would take it to end.

use std::sync::Arc;

use super::{Parser, Printer};
use crate::context::{Attribute, Interned, RegisteredData, Registry};
use crate::definition::{
    DataDefinition, DataHandle, Parameters, cast_interned, kind_of, kind_of_handle,
};
use crate::diagnostic::Diagnostic;

/// Custom syntax for the inside of `!dialect.name<...>` or `#dialect.name<...>`.
/// [`Registry::add_data`] registers it with its type or attribute.
///
/// For tools that lack the dialect to read the text, its brackets must be balanced.
///
/// ```
/// use ixir::context::{Attribute, Context, Registry};
/// use ixir::diagnostic::Diagnostic;
/// use ixir::text::{DataSyntax, FlagSyntax, Parser, Printer};
///
/// ixir::define_data! {
///     /// What an access may do.
///     pub struct Access: Attribute = "toy.access" { parameters: [flags: u32], }
/// }
///
/// const FLAGS: FlagSyntax = FlagSyntax::new(", ", &[("none", 0), ("read", 1), ("write", 2)]);
///
/// impl DataSyntax for Access {
///     fn parse(parser: &mut Parser<'_>) -> Result<(u32,), Diagnostic> {
///         Ok((FLAGS.parse(parser)?,))
///     }
///
///     fn print(self, printer: &mut Printer<'_>) {
///         FLAGS.print(printer, self.flags(printer.context()));
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_data::<Access>();
/// let ctx = Context::new(registry);
/// let access = Attribute::parse(&ctx, "#toy.access<write, read>")?;
/// assert_eq!(access.display(&ctx).to_string(), "#toy.access<read, write>");
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait DataSyntax: DataDefinition {
    /// Whether the brackets go around the name too, as in `#index<cmp_predicate eq>`. That is how
    /// MLIR writes an `EnumAttr` by default. In an op's syntax such a value has no brackets at all,
    /// except that it is written in full where it starts an optional group of a format string.
    const NAME_IN_BRACKETS: bool = false;

    /// Whether the brackets are printed even if nothing is between them.
    const KEEPS_EMPTY_BRACKETS: bool = false;

    /// Reads the parameters, which the caller then checks and interns. If no `<` follows the
    /// name, it is called with a parser that is at the end of its input.
    fn parse(parser: &mut Parser<'_>) -> Result<Self::Parameters, Diagnostic>;

    /// Writes the parameters. If it writes nothing, the brackets are left out too, by default.
    fn print(self, printer: &mut Printer<'_>);
}

/// The names of a set of bit flags, as in `nsw, nuw`. See [`DataSyntax`] for an example.
///
/// Each method is linear in the names.
#[doc(alias = "BitEnumAttr")]
#[derive(Clone, Copy, Debug)]
pub struct FlagSyntax {
    separator: &'static str,
    names: &'static [(&'static str, u32)],
}

impl Registry {
    /// Like [`add_data`](Self::add_data), but compiles only if the definition has its own syntax.
    ///
    /// # Panics
    /// As `add_data` does.
    #[track_caller]
    pub fn add_data_with_syntax<D: DataSyntax>(&mut self) {
        self.add_data::<D>();
        let hook = SyntaxHook {
            parse: Arc::new(parse::<D>),
            print: Arc::new(print::<D>),
            name_in_brackets: D::NAME_IN_BRACKETS,
            brackets: if D::KEEPS_EMPTY_BRACKETS { Brackets::Always } else { Brackets::IfNotEmpty },
        };
        self.data.hooks_mut(kind_of::<D>(), D::NAME).insert(hook);
    }

    /// Gives the definition `name` closures that read and write its parameters, as the methods of
    /// [`DataSyntax`] do. `H` is [`Type`](crate::context::Type) or [`Attribute`].
    ///
    /// # Panics
    /// If there is no such definition.
    #[track_caller]
    pub fn attach_data_syntax<H: DataHandle>(
        &mut self,
        name: &str,
        parse: impl Fn(&mut Parser<'_>) -> Result<Vec<Attribute>, Diagnostic> + Send + Sync + 'static,
        print: impl Fn(&[Attribute], &mut Printer<'_>) + Send + Sync + 'static,
    ) {
        self.data.hooks_mut(kind_of_handle::<H>(), name).insert(SyntaxHook::new(parse, print));
    }
}

impl FlagSyntax {
    /// Names in the order of printing, so one for a group of bits goes before those of its members.
    /// Each is a bare identifier, and one should stand for no bits.
    ///
    /// # Panics
    /// Unless `separator` is a comma, with or without a space after it.
    #[track_caller]
    pub const fn new(separator: &'static str, names: &'static [(&'static str, u32)]) -> Self {
        assert!(matches!(separator.as_bytes(), b"," | b", "), "flags are separated by a comma");
        Self { separator, names }
    }

    /// Reads one name or more, and gives the union of their bits.
    pub fn parse(&self, parser: &mut Parser<'_>) -> Result<u32, Diagnostic> {
        let mut flags = 0;
        parser.comma_list(|parser| parser.one_of(self.names).map(|bits| flags |= bits))?;
        Ok(flags)
    }

    /// Reads one name, and gives its bits. It is for syntax with another separator.
    pub fn parse_name(&self, parser: &mut Parser<'_>) -> Result<u32, Diagnostic> {
        parser.one_of(self.names)
    }

    /// Writes the names of `flags`. Bits that have no name are left out, so a definition should
    /// refuse them: see [`Self::covers`].
    pub fn print(&self, printer: &mut Printer<'_>, flags: u32) {
        let mut separator = "";
        for name in self.names(flags) {
            printer.text(std::mem::replace(&mut separator, self.separator));
            printer.text(name);
        }
    }

    /// The names that [`Self::print`] writes.
    pub fn names(&self, flags: u32) -> impl Iterator<Item = &'static str> {
        self.shown(flags).map(|(name, _)| name)
    }

    /// Whether what [`Self::print`] writes is read back as `flags`.
    pub fn covers(&self, flags: u32) -> bool {
        self.shown(flags).map(|(_, bits)| bits).reduce(|all, bits| all | bits) == Some(flags.into())
    }

    fn shown(&self, flags: u32) -> impl Iterator<Item = (&'static str, i64)> {
        shown_flags(self.names.iter().map(|&(name, bits)| (name, bits.into())), flags.into())
    }
}

/// Those of `names` whose bits are set in `flags`, and have not been shown by an earlier one.
pub(super) fn shown_flags<'a>(
    names: impl Iterator<Item = (&'a str, i64)>,
    flags: i64,
) -> impl Iterator<Item = (&'a str, i64)> {
    let mut left = flags;
    names.filter(move |&(_, bits)| {
        let is_shown = bits & left == bits && (bits != 0 || flags == 0);
        if is_shown {
            left &= !bits;
        }
        is_shown
    })
}

/// A [`DataSyntax`] without its type, as the registry holds it.
#[derive(Clone)]
pub(super) struct SyntaxHook {
    pub(super) parse: Arc<Parse>,
    pub(super) print: Arc<Print>,
    pub(super) name_in_brackets: bool,
    pub(super) brackets: Brackets,
}

/// Where the angle brackets of a value come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brackets {
    /// They are put around the hook's text, if it has any.
    IfNotEmpty,
    Always,
    /// The hook reads and writes them itself, around all of its text.
    Own,
    /// The hook's text may be anything, so they may have to go around the name too.
    AroundName,
}

type Parse = dyn Fn(&mut Parser<'_>) -> Result<Vec<Attribute>, Diagnostic> + Send + Sync;
type Print = dyn Fn(&mut Printer<'_>, Interned) + Send + Sync;

impl SyntaxHook {
    pub(super) fn new(
        parse: impl Fn(&mut Parser<'_>) -> Result<Vec<Attribute>, Diagnostic> + Send + Sync + 'static,
        print: impl Fn(&[Attribute], &mut Printer<'_>) + Send + Sync + 'static,
    ) -> Self {
        let print = move |printer: &mut Printer<'_>, value: Interned| {
            let value = value.as_dialect_value(printer.context()).expect("only those have hooks");
            print(value.parameters(), printer);
        };
        let (parse, print) = (Arc::new(parse), Arc::new(print));
        Self { parse, print, name_in_brackets: false, brackets: Brackets::IfNotEmpty }
    }

    /// Whether the hook's text is all that follows the name.
    pub(super) fn is_whole_body(&self) -> bool {
        self.name_in_brackets || matches!(self.brackets, Brackets::Own | Brackets::AroundName)
    }

    pub(super) fn of(definition: &RegisteredData) -> Option<&Self> {
        definition.hooks.get()
    }
}

fn parse<D: DataSyntax>(parser: &mut Parser<'_>) -> Result<Vec<Attribute>, Diagnostic> {
    let (at, parameters) = (parser.position(), D::parse(parser)?);
    parser.checked(at, parameters.into_attributes(parser.context()))
}

fn print<D: DataSyntax>(printer: &mut Printer<'_>, value: Interned) {
    let wrapper = cast_interned::<D>(printer.context(), value);
    wrapper.expect("a hook is registered under its own definition").print(printer);
}
