//! What tells the linker about a function, a global or an alias: its syntax, and comdats.

use super::syntax::{cases_of, eat_case, print_keyword, set};
use crate::analysis::{SYMBOL_NAME, SymbolScope};
use crate::context::{Attribute, Identifier};
use crate::define_op;
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{ComdatKind, ComdatRef, Linkage, UnnamedAddr, Visibility};
use crate::dialects::symbol_use::resolve_as;
use crate::ir::{Ir, Op};
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::Verify;

define_op! {
    /// A symbol table of [`ComdatSelector`]s.
    pub struct Comdat = "llvm.comdat" {
        properties: [sym_name / set_sym_name: Identifier],
        regions: [body],
        traits: [NoTerminator, NoRegionArguments, SymbolTable, Symbol],
    }

    /// A group of definitions of which the linker keeps one copy, and how it chooses that.
    pub struct ComdatSelector = "llvm.comdat_selector" {
        properties: [sym_name / set_sym_name: Identifier, kind as "comdat" / set_kind: ComdatKind],
        traits: [Symbol],
    }
}

impl Verify for Comdat {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        match self.body(ir).ops(ir).find(|op| !op.is::<ComdatSelector>(ir)) {
            Some(op) => {
                Err(op.op_error(ir, "cannot be in 'llvm.comdat', which holds only selectors"))
            }
            None => Ok(()),
        }
    }
}

impl Syntax for Comdat {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_symbol_name(p)?;
        p.region(Vec::new(), |p| {
            p.attr_dict()?;
            p.done()
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        print_symbol_name(p, self.sym_name(p.ir()));
        p.text(" ");
        p.region(self.body(p.ir()), RegionStyle::new());
        p.attr_dict(&[SYMBOL_NAME]);
        Some(())
    }
}

impl Syntax for ComdatSelector {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_symbol_name(p)?;
        let kind = eat_case(p, cases_of::<ComdatKind>())
            .ok_or_else(|| p.expected("a kind of comdat, such as 'any'"))?;
        set(p, COMDAT, kind)?;
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        print_symbol_name(p, self.sym_name(p.ir()));
        print_keyword(p, self.kind(p.ir()).keyword());
        p.attr_dict(&[SYMBOL_NAME, COMDAT]);
        Some(())
    }
}

pub(super) const LINKAGE: &str = "linkage";
pub(super) const VISIBILITY: &str = "visibility_";
pub(super) const UNNAMED_ADDR: &str = "unnamed_addr";
pub(super) const COMDAT: &str = "comdat";

/// Reads a linkage and a visibility, either of which may be left out.
pub(super) fn parse_linkage(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    let linkage = eat_case(p, Linkage::CASES);
    set(p, LINKAGE, linkage.unwrap_or(Linkage::External))?;
    eat_case(p, cases_of::<Visibility>())
        .map_or(Ok(()), |visibility| set(p, VISIBILITY, visibility))
}

pub(super) fn parse_unnamed_addr(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    let significance = eat_case(p, cases_of::<UnnamedAddr>());
    set(p, UNNAMED_ADDR, significance.unwrap_or(UnnamedAddr::None as i64))
}

pub(super) fn print_unnamed_addr(p: &mut OpPrinter<'_>, significance: Option<UnnamedAddr>) {
    print_keyword(p, significance.map_or("", UnnamedAddr::keyword));
}

pub(super) fn parse_symbol_name(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    let name = Attribute::string(p.context(), p.symbol_name()?);
    p.add_property(SYMBOL_NAME, name);
    Ok(())
}

pub(super) fn print_symbol_name(p: &mut OpPrinter<'_>, name: Identifier) {
    p.text(" ");
    p.symbol_name(name.as_bytes(p.ir()));
}

/// Reads `comdat(@comdats::@any)`, if it is next.
pub(super) fn parse_comdat(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    if !p.eat_keyword(COMDAT) {
        return Ok(());
    }
    p.expect("(")?;
    let selector = p.attribute()?;
    p.add_property(COMDAT, selector);
    p.expect(")")
}

pub(super) fn print_comdat(p: &mut OpPrinter<'_>, selector: Option<ComdatRef>) {
    if let Some(selector) = selector {
        p.text(" comdat(");
        p.attribute(*selector);
        p.text(")");
    }
}

pub(super) fn check_comdat(
    user: Op,
    ir: &Ir,
    symbols: &mut SymbolScope<'_>,
    selector: Option<ComdatRef>,
) -> Result<(), Diagnostic> {
    let Some(selector) = selector else { return Ok(()) };
    let as_selector = |op: Op| op.cast::<ComdatSelector>(ir);
    resolve_as(user, ir, symbols, *selector, "an 'llvm.comdat_selector'", as_selector).map(drop)
}

/// Checks that `op` is directly in what may be a module.
pub(super) fn check_is_in_module(op: Op, ir: &Ir) -> Result<(), Diagnostic> {
    let is_module = |parent: Op| {
        parent.might_have_trait(ir, Trait::SymbolTable)
            && parent.might_have_trait(ir, Trait::IsolatedFromAbove)
    };
    if !op.parent_op(ir).is_none_or(is_module) {
        return Err(op.op_error(ir, "must be directly inside a module"));
    }
    Ok(())
}
