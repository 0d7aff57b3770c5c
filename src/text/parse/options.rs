//! The options of the parser, and the reading of a single type or attribute.

use super::{Parser, Result};
use crate::context::{Attribute, Context, Type};
use crate::threads::Threads;

/// How to parse.
///
/// ```
/// use ixir::context::Context;
/// use ixir::ir::Ir;
/// use ixir::text::ParseOptions;
///
/// let (mut ir, text) = (Ir::new(&Context::default()), r#""other.op"() : () -> ()"#);
/// let options = ParseOptions::new().file_name("a.mlir");
/// assert!(ir.parse_with(text, options).unwrap_err().to_string().starts_with("a.mlir:1:1: "));
/// assert!(ir.parse_with(text, options.allow_unregistered_dialects()).is_ok());
/// ```
#[doc(alias = "ParserConfig")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ParseOptions<'a> {
    pub(super) file_name: &'a [u8],
    /// The line and column at which reading starts.
    pub(super) start: (u32, u32),
    pub(super) allow_unregistered: bool,
    pub(super) implicit_module: bool,
    pub(super) threads: Threads,
}

impl<'a> ParseOptions<'a> {
    /// The defaults: the file is called `<text>`, and all its dialects must be registered.
    pub fn new() -> Self {
        Self {
            file_name: b"<text>",
            start: (1, 1),
            allow_unregistered: false,
            implicit_module: true,
            threads: Threads::One,
        }
    }

    /// Sets the file name for locations and diagnostics.
    pub fn file_name(self, name: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { file_name: name.as_ref(), ..self }
    }

    /// For text that is an excerpt of a file: its first line gets the number `line`, and parsing
    /// starts at `column` of that line. Both count from one.
    pub fn starting_at(self, line: u32, column: u32) -> Self {
        Self { start: (line, column), ..self }
    }

    /// Accepts the types, attributes and ops in generic form of dialects that are not registered.
    pub fn allow_unregistered_dialects(self) -> Self {
        Self { allow_unregistered: true, ..self }
    }

    /// Requires a file to have exactly one top-level op, of any name, and returns that op.
    pub fn no_implicit_module(self) -> Self {
        Self { implicit_module: false, ..self }
    }

    /// Shares the functions of a module among `threads`, if they are laid out as a printer would.
    /// The IR and any error are the same. A text with an error is read a second time, on one thread.
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }
}

impl Default for ParseOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

macro_rules! parse_methods {
    ($($handle:ident => $read:ident, $what:literal, $alias:literal;)+) => {$(
        impl $handle {
            #[doc = concat!("Reads ", $what, " that is the whole of `text`.")]
            /// Unregistered dialects are allowed. Linear in the text.
            ///
            /// # Errors
            /// On the first syntax error.
            #[doc(alias = $alias)]
            pub fn parse(ctx: &Context, text: impl AsRef<[u8]>) -> Result<Self> {
                Self::parse_with(ctx, text, ParseOptions::new().allow_unregistered_dialects())
            }

            /// Like [`parse`](Self::parse), but the options say which dialects are allowed.
            pub fn parse_with(
                ctx: &Context,
                text: impl AsRef<[u8]>,
                options: ParseOptions<'_>,
            ) -> Result<Self> {
                let mut parser = Parser::new(ctx, text.as_ref(), options);
                parser.check_length()?;
                let value = parser.$read()?;
                parser.finish().map(|_| value)
            }
        }
    )+};
}

parse_methods! {
    Type => ty, "a type", "parseType";
    Attribute => attribute, "an attribute", "parseAttribute";
}
