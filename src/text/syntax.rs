//! The hooks through which a dialect gives its ops custom syntax and its values names.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Names, OpParser, OpPrinter, Parsed};
use crate::context::{Context, OpName, Registry};
use crate::define_interface;
use crate::definition::format::Format;
use crate::definition::{ByClosure, DefinitionError, Trait, TypedOp, closure};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, Region};

/// Hand-written custom syntax, for what a format string cannot say.
///
/// Both directions start after the op's name and end before its location. Whatever `print` writes,
/// `parse` must read back as the same op. `print` may be called more than once for an op, since a
/// first pass over a file looks for aliases. For a frequent op, see [`Trait::LocalSyntax`].
///
/// ```
/// use ixir::context::Context;
/// use ixir::definition::AnyType;
/// use ixir::diagnostic::Diagnostic;
/// use ixir::ir::Ir;
/// use ixir::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
///
/// ixir::define_op! {
///     /// Runs its body with another name for a value.
///     pub struct With = "demo.with" {
///         operands: [input: AnyType],
///         regions: [body],
///         traits: [SingleBlock, NoTerminator],
///         hooks: [Syntax],
///     }
/// }
///
/// impl Syntax for With {
///     fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
///         let (name, ty) = p.argument()?;
///         p.expect("=")?;
///         let input = p.operand()?;
///         p.add_operand(input, ty);
///         p.region(vec![(name, ty)], |p| {
///             p.attr_dict()?;
///             p.done()
///         })
///     }
///
///     fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
///         let ir = p.ir();
///         let (input, entry) = (self.input(ir), self.body(ir).entry_block(ir)?);
///         if !entry.argument_types(ir).eq([input.ty(ir)]) {
///             return None;
///         }
///         p.text(" ");
///         p.argument(entry.argument(ir, 0), None);
///         p.text(" = ");
///         p.value(input);
///         p.text(" ");
///         p.region(self.body(ir), RegionStyle::new().hide_arguments());
///         p.attr_dict(&[]);
///         Some(())
///     }
/// }
///
/// let mut registry = ixir::dialects::registry();
/// registry.add_op::<With>();
/// let mut ir = Ir::new(&Context::new(registry));
/// let module = ir.parse("%yes = arith.constant true  demo.with %x: i1 = %yes {} {note}")?;
/// assert!(module.display(&ir).to_string().contains("demo.with %arg0: i1 = %true {\n  } {note}"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "hasCustomAssemblyFormat")]
pub trait Syntax: TypedOp {
    /// Reads the op's parts into `parser`. It ends with [`OpParser::done`], or with
    /// [`OpParser::region`] to have a region read and be resumed after it.
    fn parse(parser: &mut OpParser<'_>) -> Result<Parsed, Diagnostic>;

    /// Writes the op, which has its declared shape but may be invalid in any other way. On `None`,
    /// what was written is discarded for the generic form.
    fn print(self, printer: &mut OpPrinter<'_>) -> Option<()>;

    /// Registers the hook. Listing it under `hooks` does that.
    ///
    /// # Panics
    /// If the op is not registered.
    #[track_caller]
    fn attach(registry: &mut Registry) {
        <Self as Syntax>::attach_to(registry, Self::DEF.name);
    }

    /// Registers a [model](crate::define_model)'s hook for the op that is registered as `op`.
    ///
    /// # Panics
    /// If there is no such op.
    #[track_caller]
    fn attach_to(registry: &mut Registry, op: &str) {
        let print = |op, printer: &mut OpPrinter<'_>| Self::wrap(op).print(printer);
        registry.attach(op, OwnSyntax(DialectSyntax { parse: Self::parse, print }));
    }
}

/// The syntax of a dialect's ops that have none of their own, as in [`Syntax`].
/// [`Registry::attach_to_dialect`] registers it.
///
/// In an [`OpenDialect`](crate::definition::OpenDialect) it also gets the ops that are not
/// registered, which have no declared shape.
#[derive(Clone, Copy, Debug)]
pub struct DialectSyntax {
    /// Reads the op that [`OpParser::name`] names.
    pub parse: fn(&mut OpParser<'_>) -> Result<Parsed, Diagnostic>,
    /// Writes an op, or returns `None` for the generic form.
    pub print: fn(Op, &mut OpPrinter<'_>) -> Option<()>,
}

/// Lets custom syntax directly inside this op leave out a dialect's prefix.
#[doc(alias = "getDefaultDialect")]
pub trait DefaultDialect: TypedOp {
    /// The dialect. Only the prefix of a name without further dots is left out.
    const DIALECT: &'static str;

    /// Registers the hook. Listing it under `hooks` does that.
    ///
    /// # Panics
    /// If the op is not registered.
    #[track_caller]
    fn attach(registry: &mut Registry) {
        registry.attach_default_dialect(Self::DEF.name, Self::DIALECT);
    }
}

define_interface! {
    /// Suggests names for an op's values in custom syntax. The op has its declared shape.
    #[doc(alias = "OpAsmOpInterface")]
    pub trait NameValues as AnyNameValues {
        /// Names some of the results. Each name starts a group, which the unnamed results after it
        /// join, as in `%name:2`.
        #[doc(alias = "getAsmResultNames")]
        fn name_results(self, _ir: &Ir, _names: &mut Names) {}

        /// Names some arguments of the blocks of one of the regions.
        #[doc(alias = "getAsmBlockArgumentNames")]
        fn name_arguments(self, _ir: &Ir, _region: Region, _names: &mut Names) {}
    }
}

/// Each of these gives a registered op a hook, in place of any that it had, and panics if no op is
/// registered as `op`.
impl Registry {
    /// Gives an op a [`Syntax`], which takes precedence over its format string.
    #[track_caller]
    pub fn attach_syntax(
        &mut self,
        op: &str,
        parse: impl Fn(&mut OpParser<'_>) -> Result<Parsed, Diagnostic> + Send + Sync + 'static,
        print: impl Fn(Op, &mut OpPrinter<'_>) -> Option<()> + Send + Sync + 'static,
    ) {
        self.attach_closure::<Parse>(op, Arc::new(parse));
        self.attach_closure::<Print>(op, Arc::new(print));
        <ByClosure as Syntax>::attach_to(self, op);
    }

    /// Gives an op [`NameValues::name_results`].
    #[track_caller]
    pub fn attach_result_names(
        &mut self,
        op: &str,
        name_results: impl Fn(Op, &Ir, &mut Names) + Send + Sync + 'static,
    ) {
        self.attach_closure::<NameResults>(op, Arc::new(name_results));
        <ByClosure as NameValues>::attach_to(self, op);
    }

    /// Gives an op a [`DefaultDialect`].
    #[track_caller]
    pub fn attach_default_dialect(&mut self, op: &str, dialect: impl Into<Cow<'static, str>>) {
        let prefix = Prefix(dialect.into());
        self.attach(op, prefix.clone());
        self.attach_to_dialect(prefix.0.clone(), prefix);
    }
}

impl OpName {
    /// Checks that ops of this name have custom syntax. It compiles a format that was attached lazily.
    ///
    /// # Errors
    /// The reason why they have only the generic form, which does not name the op.
    pub fn check_syntax(self, ctx: &Context) -> Result<(), DefinitionError> {
        if SyntaxRef::of(self, ctx).is_some() {
            return Ok(());
        }
        let reason = Format::of(self, ctx).and_then(Result::err);
        Err(DefinitionError::new(reason.unwrap_or("it declares no syntax")))
    }
}

type Parse = dyn Fn(&mut OpParser<'_>) -> Result<Parsed, Diagnostic> + Send + Sync;
type Print = dyn Fn(Op, &mut OpPrinter<'_>) -> Option<()> + Send + Sync;
type NameResults = dyn Fn(Op, &Ir, &mut Names) + Send + Sync;

impl Syntax for ByClosure {
    fn parse(parser: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        closure::<Parse>(parser.name(), parser.context())(parser)
    }

    fn print(self, printer: &mut OpPrinter<'_>) -> Option<()> {
        closure::<Print>(self.name(printer.ir()), printer.context())(*self, printer)
    }
}

impl NameValues for ByClosure {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        closure::<NameResults>(self.name(ir), ir)(*self, ir, names);
    }
}

/// One op's [`Syntax`] hook, as the registry stores it.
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
        own.or_else(|| Format::of(name, ctx)?.ok().map(Self::Format))
            .or_else(|| ctx.dialect_interface(name.dialect(ctx)).map(Self::Hooks))
    }

    /// Whether the text of an op with this name depends on nothing around it, and so can be cached.
    #[inline]
    pub(super) fn is_local(self, name: OpName, ctx: &Context) -> bool {
        matches!(self, Self::Format(format) if format.program.calls.is_empty())
            || name.traits(ctx).contains(Trait::LocalSyntax)
    }
}

/// An op's default dialect. It is also stored under that dialect, for [`can_be_default`].
#[derive(Clone)]
struct Prefix(Cow<'static, str>);

/// The dialect whose prefix is left out at the top level.
pub(super) const TOP_LEVEL_DIALECT: &str = "builtin";

/// The dialect whose prefix is left out inside the custom syntax of an op, or "" for none.
pub(super) fn default_dialect(name: OpName, ctx: &Context) -> &str {
    name.interface::<Prefix>(ctx).map_or("", |prefix| &prefix.0)
}

/// Whether there is any place where the prefix of `dialect` is left out.
pub(super) fn can_be_default(dialect: &str, ctx: &Context) -> bool {
    dialect == TOP_LEVEL_DIALECT || ctx.dialect_interface::<Prefix>(dialect).is_some()
}
