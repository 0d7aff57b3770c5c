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
/// Both directions start after the op's name and end before its location. Whatever `print` writes,
/// `parse` must read back as the same op. `print` may be called more than once for an op, since a
/// first pass over a file looks for aliases.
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
        let print = |op, printer: &mut OpPrinter<'_>| Self::wrap(op).print(printer);
        registry.attach(Self::DEF.name, OwnSyntax(DialectSyntax { parse: Self::parse, print }));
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
    /// Writes an op, or answers `None` for the generic form.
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
        registry.attach(Self::DEF.name, Prefix(Self::DIALECT));
        registry.attach_to_dialect(Self::DIALECT, Prefix(Self::DIALECT));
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
