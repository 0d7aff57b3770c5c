//! The hooks through which a dialect gives its ops custom syntax and its values names.

use super::{Names, OpParser, OpPrinter, Parsed};
use crate::context::{Context, OpName, Registry};
use crate::define_interface;
use crate::definition::TypedOp;
use crate::definition::format::Format;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Region};

/// Hand-written custom syntax, for what a format string cannot say.
///
/// Both directions start after the op's name and end before its location.
pub trait Syntax: TypedOp {
    /// Reads the op's parts into `parser`. It ends with [`OpParser::done`], or with
    /// [`OpParser::region`] to have a region read and be resumed after it.
    fn parse(parser: &mut OpParser<'_>) -> Result<Parsed, Diagnostic>;

    /// Writes the op, which has its declared shape but may be invalid in any other way. On `None`,
    /// what was written is discarded for the generic form.
    fn print(self, printer: &mut OpPrinter<'_>) -> Option<()>;

    /// Registers the hook. Listing it under `hooks` does that.
    fn attach(registry: &mut Registry) {
        let print = |op, printer: &mut OpPrinter<'_>| Self::wrap(op).print(printer);
        registry.attach(Self::DEF.name, OwnSyntax(DialectSyntax { parse: Self::parse, print }));
    }
}

/// The syntax of a dialect's ops that have none of their own, as in [`Syntax`].
/// [`Registry::attach_to_dialect`] registers it.
#[derive(Clone, Copy, Debug)]
pub struct DialectSyntax {
    /// Reads the op that [`OpParser::name`] names.
    pub parse: fn(&mut OpParser<'_>) -> Result<Parsed, Diagnostic>,
    /// Writes an op, or answers `None` for the generic form.
    pub print: fn(Op, &mut OpPrinter<'_>) -> Option<()>,
}

/// Lets custom syntax directly inside this op leave out a dialect's prefix.
#[doc(alias = "getDefaultDialect")]
pub trait DefaultDialect: TypedOp {
    /// The dialect. Only the prefix of a name without further dots is left out.
    const DIALECT: &'static str;

    /// Registers the hook. Listing it under `hooks` does that.
    fn attach(registry: &mut Registry) {
        registry.attach(Self::DEF.name, Prefix(Self::DIALECT));
        registry.attach_to_dialect(Self::DIALECT, Prefix(Self::DIALECT));
    }
}

define_interface! {
    /// Suggests names for an op's values in custom syntax. The op has its declared shape.
    #[doc(alias = "OpAsmOpInterface")]
    pub trait NameValues as AnyNameValues {
        /// Names some of the results. Each name starts a group of them.
        #[doc(alias = "getAsmResultNames")]
        fn name_results(self, _ir: &Ir, _names: &mut Names) {}

        /// Names some arguments of the blocks of one of the regions.
        #[doc(alias = "getAsmBlockArgumentNames")]
        fn name_arguments(self, _ir: &Ir, _region: Region, _names: &mut Names) {}
    }
}

#[derive(Clone)]
struct OwnSyntax(DialectSyntax);

/// The syntax that applies to an op: its hook, or else its format, or else its dialect's hook.
#[derive(Clone, Copy)]
pub(super) enum SyntaxRef<'a> {
    Hooks(&'a DialectSyntax),
    Format(&'a Format),
}

impl<'a> SyntaxRef<'a> {
    pub(super) fn of(name: OpName, ctx: &'a Context) -> Option<Self> {
        let own = name.interface(ctx).map(|OwnSyntax(hooks)| Self::Hooks(hooks));
        own.or_else(|| Format::of(name, ctx).map(Self::Format))
            .or_else(|| ctx.dialect_interface(name.dialect(ctx)).map(Self::Hooks))
    }
}

#[derive(Clone)]
struct Prefix(&'static str);

/// The dialect whose prefix is left out at the top level.
pub(super) const TOP_LEVEL_DIALECT: &str = "builtin";

/// The dialect whose prefix is left out inside the custom syntax of an op, or "" for none.
pub(super) fn default_dialect(name: OpName, ctx: &Context) -> &'static str {
    name.interface::<Prefix>(ctx).map_or("", |prefix| prefix.0)
}

/// Whether there is any place where the prefix of `dialect` is left out.
pub(super) fn can_be_default(dialect: &str, ctx: &Context) -> bool {
    dialect == TOP_LEVEL_DIALECT || ctx.dialect_interface::<Prefix>(dialect).is_some()
}
