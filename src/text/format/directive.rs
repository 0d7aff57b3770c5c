//! The `custom<Name>(...)` directives that users supply.

use std::borrow::Cow;
use std::sync::Arc;

use super::DirectiveArgument;
use super::parse::Result;
use crate::context::Registry;
use crate::definition::format::{Argument, ArgumentKind, Call, Directive, Directives};
use crate::text::{OpParser, OpPrinter, Parsed};

impl Registry {
    /// Lets the [format strings](crate::text#format-strings) of a dialect's ops use `custom<name>(...)`
    /// with arguments of these kinds. A name may be added for several lists of kinds. This does not
    /// register the dialect. It must come before the formats are attached, unless that is done
    /// [lazily](Self::attach_format_lazily).
    ///
    /// `parse` reads the text and sets the arguments, and ends with [`OpParser::done`] or
    /// [`DirectiveArgument::parse_region`]. If it starts an optional group, it reads nothing to say
    /// that the group is absent. `print` returns `None` for the generic form. Whatever it writes,
    /// `parse` must read back, and tell from the text before and after it.
    ///
    /// Ops with a directive go through the line caches only if they have
    /// [`LocalSyntax`](crate::definition::Trait::LocalSyntax).
    ///
    /// ```
    /// use ixir::prelude::*;
    /// use ixir::text::ArgumentKind;
    ///
    /// ixir::define_op! {
    ///     pub struct Convert = "demo.convert" {
    ///         operands: [input],
    ///         results: [output],
    ///         format: "$input attr-dict `:` custom<Change>(type($input), type($output))",
    ///     }
    /// }
    ///
    /// let mut registry = ixir::dialects::registry();
    /// // `i8 to i16`, or just `i8` if both are the same.
    /// registry.add_directive(
    ///     "demo",
    ///     "Change",
    ///     [ArgumentKind::Types, ArgumentKind::Types],
    ///     |p, [from, to]| {
    ///         let first = p.ty()?;
    ///         let second = if p.eat_keyword("to") { p.ty()? } else { first };
    ///         from.set_types(p, &[first])?;
    ///         to.set_types(p, &[second])?;
    ///         p.done()
    ///     },
    ///     |p, [from, to]| {
    ///         let (first, second) = (from.types(p).next()?, to.types(p).next()?);
    ///         p.ty(first);
    ///         if second != first {
    ///             p.text(" to ");
    ///             p.ty(second);
    ///         }
    ///         Some(())
    ///     },
    /// );
    /// registry.add_op::<Convert>();
    ///
    /// let mut ir = Ir::new(&Context::new(registry));
    /// let module = ir.parse("%x = arith.constant 1 : i8  %y = demo.convert %x : i8 to i8")?;
    /// assert!(module.display(&ir).to_string().contains("demo.convert %c1_i8 : i8\n"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    #[doc(alias = "custom")]
    pub fn add_directive<const N: usize>(
        &mut self,
        dialect: impl Into<Cow<'static, str>>,
        name: impl Into<Cow<'static, str>>,
        kinds: [ArgumentKind; N],
        parse: impl Fn(&mut OpParser<'_>, [DirectiveArgument; N]) -> Result<Parsed>
        + Send
        + Sync
        + 'static,
        print: impl Fn(&mut OpPrinter<'_>, [DirectiveArgument; N]) -> Option<()> + Send + Sync + 'static,
    ) {
        let handles =
            |arguments: &[Argument]| std::array::from_fn(|n| DirectiveArgument(arguments[n]));
        let hooks = Arc::new(Hooks {
            parse: Box::new(move |p, arguments| parse(p, handles(arguments))),
            print: Box::new(move |p, arguments| print(p, handles(arguments))),
        });
        let directive = Directive { name: name.into(), kinds: kinds.into(), hooks };
        self.shared_hooks.get_or_default::<Directives>().add(dialect.into(), directive);
    }
}

struct Hooks {
    parse: Box<Parse>,
    print: Box<Print>,
}

type Parse = dyn Fn(&mut OpParser<'_>, &[Argument]) -> Result<Parsed> + Send + Sync;
type Print = dyn Fn(&mut OpPrinter<'_>, &[Argument]) -> Option<()> + Send + Sync;

impl Call {
    pub(super) fn parse(&self, p: &mut OpParser<'_>) -> Result<Parsed> {
        (self.own_hooks().parse)(p, &self.arguments)
    }

    pub(super) fn print(&self, p: &mut OpPrinter<'_>) -> Option<()> {
        (self.own_hooks().print)(p, &self.arguments)
    }

    fn own_hooks(&self) -> &Hooks {
        self.hooks.downcast_ref().expect("only `add_directive` makes them")
    }
}
