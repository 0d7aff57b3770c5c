//! Symbols that stand for another address: aliases, and functions that the loader resolves.

use super::constraints::is_pointer;
use super::globals::{THREAD_LOCAL, can_be_global, initializer_type};
use super::linkage::{
    LINKAGE, UNNAMED_ADDR, VISIBILITY, parse_linkage, parse_symbol_name, parse_unnamed_addr,
    print_symbol_name, print_unnamed_addr,
};
use super::syntax::{colon_type, parse_flag_keyword, print_keyword, set};
use crate::analysis::{SYMBOL_NAME, SymbolScope};
use crate::context::{Attribute, Identifier, Type};
use crate::define_op;
use crate::definition::Symbol;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{AddressOf, Func, Linkage, PointerType, UnnamedAddr, Visibility};
use crate::dialects::symbol_use::{resolve_as, unsuitable};
use crate::ir::{Ir, Op, Value};
use crate::text::{OpParser, OpPrinter, Parsed, RegionStyle, Syntax};
use crate::verify::{SymbolUser, Verify};

define_op! {
    /// Another name for the address that its initializer returns.
    pub struct Alias = "llvm.mlir.alias" {
        properties: [
            sym_name / set_sym_name: Identifier,
            alias_type / set_alias_type: Type,
            linkage / set_linkage: Linkage,
            visibility as "visibility_" / set_visibility: Visibility = Visibility::Default,
            unnamed_addr / set_unnamed_addr: Optional<UnnamedAddr>,
            is_thread_local as "thread_local_" / set_thread_local: Flag,
            dso_local / set_dso_local: Flag,
        ],
        regions: [initializer],
        traits: [IsolatedFromAbove, Symbol],
        terminator: "llvm.return",
    }

    /// A function whose address `resolver` returns when the program is loaded.
    pub struct IFunc = "llvm.mlir.ifunc" {
        properties: [
            sym_name / set_sym_name: Identifier,
            function_type as "i_func_type" / set_function_type: Type,
            resolver / set_resolver: Symbol,
            resolver_type / set_resolver_type: Type,
            linkage / set_linkage: Linkage,
            visibility as "visibility_" / set_visibility: Visibility = Visibility::Default,
            unnamed_addr / set_unnamed_addr: UnnamedAddr = UnnamedAddr::None,
            dso_local / set_dso_local: Flag,
            address_space / set_address_space: i32 = 0,
        ],
        traits: [IsolatedFromAbove, Symbol],
    }
}

impl Alias {
    /// The address that a valid alias stands for: the value that its initializer returns.
    #[track_caller]
    pub fn aliasee(self, ir: &Ir) -> Value {
        let last = self.initializer(ir).ops(ir).next_back();
        last.expect("the alias has no initializer").operand(ir, 0)
    }
}

impl Verify for Alias {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if !can_be_global(ir, self.alias_type(ir)) {
            return Err(self.op_error(ir, "needs a type that a global of LLVM can have"));
        }
        check_linkage(*self, ir, self.linkage(ir))
    }

    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        match self.initializer(ir).entry_block(ir) {
            Some(block) if is_pointer(ir, initializer_type(*self, block, ir)?) => Ok(()),
            _ => Err(self.op_error(ir, "needs an initializer that returns a pointer")),
        }
    }
}

impl Verify for IFunc {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if self.address_space(ir) < 0 {
            Err(self.op_error(ir, "cannot have a negative 'address_space'"))
        } else if self.linkage(ir) == Linkage::AvailableExternally {
            Err(self.op_error(ir, "cannot have the linkage 'available_externally'"))
        } else {
            check_linkage(*self, ir, self.linkage(ir))
        }
    }
}

impl SymbolUser for IFunc {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolScope<'_>) -> Result<(), Diagnostic> {
        let reference = *self.resolver(ir);
        let Some(found) = resolve_function_or_alias(*self, ir, symbols, reference)? else {
            return Ok(());
        };
        let Some(resolver) = found.cast::<Func>(ir) else { return Ok(()) };
        let problem = if resolver.entry_block(ir).is_none()
            || resolver.linkage(ir) == Linkage::AvailableExternally
        {
            "is not defined in this module"
        } else if !is_pointer(ir, resolver.function_type(ir).result(ir)) {
            "does not return a pointer"
        } else if self.resolver_type(ir) != *PointerType::get(ir, self.address_space(ir) as u32) {
            "needs a pointer in the op's address space as its 'resolver_type'"
        } else {
            return Ok(());
        };
        Err(unsuitable(*self, ir, reference, found, problem))
    }
}

impl Syntax for Alias {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_linkage(p)?;
        parse_flag_keyword(p, "thread_local", THREAD_LOCAL);
        parse_unnamed_addr(p)?;
        parse_symbol_name(p)?;
        p.attr_dict()?;
        let ty = colon_type(p)?;
        set(p, "alias_type", ty)?;
        p.region_as_written(Vec::new(), |p| p.done())
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        print_keyword(p, self.linkage(ir).keyword());
        print_keyword(p, self.visibility(ir).keyword());
        print_keyword(p, if self.is_thread_local(ir) { "thread_local" } else { "" });
        print_unnamed_addr(p, self.unnamed_addr(ir));
        print_symbol_name(p, self.sym_name(ir));
        p.attr_dict(&[SYMBOL_NAME, "alias_type", LINKAGE, VISIBILITY, UNNAMED_ADDR, THREAD_LOCAL]);
        p.text(" : ");
        p.ty(self.alias_type(ir));
        p.text(" ");
        p.region(self.initializer(ir), RegionStyle::new());
        Some(())
    }
}

impl Syntax for IFunc {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        parse_linkage(p)?;
        parse_unnamed_addr(p)?;
        parse_symbol_name(p)?;
        let function_type = colon_type(p)?;
        p.expect(",")?;
        let (resolver_type, resolver) = (p.ty()?, p.attribute()?);
        set(p, "i_func_type", function_type)?;
        set(p, "resolver_type", resolver_type)?;
        p.add_property("resolver", resolver);
        p.attr_dict()?;
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        let ir = p.ir();
        print_keyword(p, self.linkage(ir).keyword());
        print_keyword(p, self.visibility(ir).keyword());
        print_keyword(p, self.unnamed_addr(ir).keyword());
        print_symbol_name(p, self.sym_name(ir));
        p.text(" : ");
        p.types([self.function_type(ir), self.resolver_type(ir)]);
        print_symbol_name(p, self.resolver(ir).name(ir));
        p.attr_dict(&[
            SYMBOL_NAME,
            "i_func_type",
            "resolver_type",
            "resolver",
            LINKAGE,
            VISIBILITY,
            UNNAMED_ADDR,
        ]);
        Some(())
    }
}

/// The function that `reference` names, directly or through aliases that return an [`AddressOf`].
/// It is the last alias if that returns anything else, and `None` if an unknown op is in the way.
pub(super) fn resolve_function_or_alias(
    user: Op,
    ir: &Ir,
    symbols: &mut SymbolScope<'_>,
    mut reference: Attribute,
) -> Result<Option<Op>, Diagnostic> {
    /// Ends a cycle of aliases, and bounds the work for each user.
    const LONGEST_CHAIN: usize = 16;

    let accept = |op: Op| (op.is::<Func>(ir) || op.is::<Alias>(ir)).then_some(op);
    let mut found = None;
    for _ in 0..LONGEST_CHAIN {
        found = resolve_as(user, ir, symbols, reference, "a function", accept)?;
        let aliasee = found.and_then(|op| op.cast::<Alias>(ir)).map(|alias| alias.aliasee(ir));
        let Some(address) = aliasee.and_then(|value| value.defined_by::<AddressOf>(ir)) else {
            break;
        };
        reference = *address.global(ir);
    }
    Ok(found)
}

/// An alias or an ifunc is a definition, and has no contents that the linker could merge.
fn check_linkage(op: Op, ir: &Ir, linkage: Linkage) -> Result<(), Diagnostic> {
    if matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak) {
        return Err(
            op.op_error(ir, format_args!("cannot have the linkage '{}'", linkage.keyword()))
        );
    }
    Ok(())
}
