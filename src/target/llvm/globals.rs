//! The lines that declare or define a symbol: a variable, an alias, an ifunc or a function.

use super::function_attributes::{write_calling_convention, write_passthrough};
use super::text::Text;
use super::types::{close_parameters, write_address_space};
use super::writer::{Writer, check_attributes, write_alignment};
use crate::context::Identifier;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{
    Alias, ComdatRef, Func, Global, IFunc, Linkage, UnnamedAddr, Visibility,
};
use crate::ir::{Ir, Region};
use crate::target::Unsupported;
use crate::target::constant::{Evaluated, Kind};
use crate::target::declarations::{dictionary_at, is_declaration};
use crate::target::rules::require;

impl<'a> Writer<'a> {
    /// Writes a variable, up to its metadata.
    pub(super) fn global(&mut self, global: Global, out: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let ir = self.ir;
        check_initializer(ir, global.initializer(ir))?;
        let value = Evaluated::of_global(ir, global)?;
        self.global_with(global, value, out).map_err(|reason| reason.at(*global, ir))
    }

    fn global_with(
        &mut self,
        global: Global,
        value: Option<Evaluated<'a>>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let (ir, is_defined) = (self.ir, value.is_some());
        check_attributes(*global, ir, &[])?;
        if global.linkage(ir) == Linkage::Common {
            let is_plain = !global.is_constant(ir) && global.comdat(ir).is_none();
            require(is_plain, "a 'common' global can be neither constant nor in a comdat")?;
            let is_zero = value.as_ref().is_none_or(|initial| initial.value.is_zero(ir));
            require(is_zero, "all bits of a 'common' global must be zero")?;
        }
        write_defined_name(ir, global.sym_name(ir), out)?;
        out.flag(global.linkage(ir) == Linkage::External && !is_defined, "external");
        let linkage = (global.linkage(ir), global.dso_local(ir), global.visibility(ir));
        write_linkage(linkage, is_defined, out)?;
        out.flag(global.is_thread_local(ir), "thread_local");
        write_unnamed_addr(global.unnamed_addr(ir), out);
        write_address_space(global.address_space(ir) as u32, out)?;
        out.flag(global.externally_initialized(ir), "externally_initialized");
        out.word(if global.is_constant(ir) { "constant " } else { "global " });
        match value {
            Some(value) => self.typed_constant(&value, out)?,
            None => self.types.write(global.global_type(ir), out)?,
        }
        write_string_clause(", section ", global.section(ir), ir, out);
        write_comdat(", comdat(", global.comdat(ir), is_defined, ir, out)?;
        write_alignment(", align ", global.alignment(ir), out)
    }

    /// Writes what follows a variable's metadata.
    pub(super) fn global_attributes(
        &self,
        global: Global,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        write_passthrough(&global.target_specific_attrs(self.ir).unwrap_or_default(), self.ir, out)
    }

    pub(super) fn alias(&mut self, alias: Alias, out: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let ir = self.ir;
        let block = alias.initializer(ir).entry_block(ir).expect("an alias has an initializer");
        check_initializer(ir, alias.initializer(ir))?;
        let aliasee = Evaluated::of_initializer(ir, block)?;
        self.alias_of(alias, &aliasee, out).map_err(|reason| reason.at(*alias, ir))
    }

    fn alias_of(
        &mut self,
        alias: Alias,
        aliasee: &Evaluated<'a>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        check_attributes(*alias, ir, &[])?;
        write_defined_name(ir, alias.sym_name(ir), out)?;
        write_linkage((alias.linkage(ir), alias.dso_local(ir), alias.visibility(ir)), true, out)?;
        out.flag(alias.is_thread_local(ir), "thread_local");
        write_unnamed_addr(alias.unnamed_addr(ir), out);
        out.word("alias ");
        self.types.write(alias.alias_type(ir), out)?;
        out.text(", ");
        match aliasee.value.kind {
            Kind::Address(symbol) => {
                let is_defined = !is_declaration(ir, self.symbols.resolve(symbol)?.0);
                require(is_defined, "an alias cannot be for a declaration")?;
                self.typed_constant(aliasee, out)
            }
            Kind::Expression(_) => self.constant(aliasee, out),
            _ => Err(Unsupported::new("an alias must be for an address in a function or a global")),
        }
    }

    pub(super) fn ifunc(&mut self, ifunc: IFunc, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ir = self.ir;
        check_attributes(*ifunc, ir, &[])?;
        write_defined_name(ir, ifunc.sym_name(ir), out)?;
        write_linkage((ifunc.linkage(ir), ifunc.dso_local(ir), ifunc.visibility(ir)), true, out)?;
        write_unnamed_addr(Some(ifunc.unnamed_addr(ir)), out);
        out.word("ifunc ");
        self.types.write(ifunc.function_type(ir), out)?;
        out.text(", ");
        self.symbols.write_address(ifunc.resolver(ir), out)
    }

    /// Writes what follows `define` or `declare`. The parameters of a definition are numbered from 0.
    /// One that `has_constrained` intrinsics gets `strictfp`, without which LLVM moves them past calls.
    pub(super) fn signature(
        &mut self,
        function: Func,
        has_constrained: bool,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        let ir = self.ir;
        let (ty, is_defined) = (function.function_type(ir), function.entry_block(ir).is_some());
        let is_intrinsic = function.sym_name(ir).as_bytes(ir).starts_with(b"llvm.");
        require(!(is_intrinsic && is_defined), "names that start with 'llvm.' are for intrinsics")?;
        require(function.linkage(ir) != Linkage::Appending, "only a global can be 'appending'")?;
        // The lowering has acted on these.
        check_attributes(*function, ir, &["llvm.emit_c_interface", "llvm.bareptr"])?;
        let linkage = (function.linkage(ir), function.dso_local(ir), function.visibility(ir));
        write_linkage(linkage, is_defined, out)?;
        write_calling_convention(function.calling_convention(ir), out);
        self.parameter_attributes(dictionary_at(ir, function.res_attrs(ir), 0), out)?;
        out.text(" ");
        self.types.write(ty.result(ir), out)?;
        out.text(" ");
        out.name(b'@', function.sym_name(ir).as_bytes(ir))?;
        out.text("(");
        let attributes = function.arg_attrs(ir);
        out.list(ty.input_types(ir).enumerate(), |out, (number, input)| {
            self.types.write(input, out)?;
            self.parameter_attributes(dictionary_at(ir, attributes, number), out)?;
            if is_defined {
                out.word("%");
                out.decimal(number);
            }
            Ok(())
        })?;
        close_parameters(ir, ty, out);
        write_unnamed_addr(function.unnamed_addr(ir), out);
        self.function_attributes(*function, out)?;
        out.flag(has_constrained && !function.has_passthrough(ir, "strictfp"), "strictfp");
        write_string_clause(" section ", function.section(ir), ir, out);
        write_comdat(" comdat(", function.comdat(ir), is_defined, ir, out)?;
        write_alignment(" align ", function.alignment(ir), out)?;
        write_string_clause(" gc ", function.garbage_collector(ir), ir, out);
        match function.personality(ir) {
            Some(_) if !is_defined => Err(Unsupported::new("a declaration has no personality")),
            Some(personality) => {
                out.word("personality ");
                self.symbols.write_address(personality, out)
            }
            None => Ok(()),
        }
    }
}

fn check_initializer(ir: &Ir, initializer: Region) -> Result<(), Diagnostic> {
    for op in initializer.ops(ir) {
        check_attributes(op, ir, &[]).map_err(|reason| reason.at(op, ir))?;
    }
    Ok(())
}

/// Writes `@name =`.
fn write_defined_name(ir: &Ir, name: Identifier, out: &mut Vec<u8>) -> Result<(), Unsupported> {
    out.name(b'@', name.as_bytes(ir))?;
    out.word("=");
    Ok(())
}

fn write_linkage(
    (linkage, dso_local, visibility): (Linkage, bool, Visibility),
    is_defined: bool,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
    if is_local && visibility != Visibility::Default {
        return Err(Unsupported::new("a private or internal symbol has no visibility"));
    }
    if is_defined && linkage == Linkage::ExternWeak {
        return Err(Unsupported::new("only a declaration can be 'extern_weak'"));
    }
    out.flag(linkage != Linkage::External, linkage.keyword());
    out.flag(dso_local && !is_local, "dso_local");
    out.flag(visibility != Visibility::Default, visibility.keyword());
    Ok(())
}

fn write_unnamed_addr(kind: Option<UnnamedAddr>, out: &mut Vec<u8>) {
    let kind = kind.unwrap_or(UnnamedAddr::None);
    out.flag(kind != UnnamedAddr::None, kind.keyword());
}

fn write_string_clause(prefix: &str, value: Option<Identifier>, ir: &Ir, out: &mut Vec<u8>) {
    if let Some(value) = value {
        out.text(prefix);
        out.string(value.as_bytes(ir));
    }
}

fn write_comdat(
    prefix: &str,
    comdat: Option<ComdatRef>,
    is_defined: bool,
    ir: &Ir,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    let Some(selector) = comdat.and_then(|path| path.as_symbol_ref(ir)?.last()) else {
        return Ok(());
    };
    if !is_defined {
        return Err(Unsupported::new("a declaration cannot be in a comdat"));
    }
    out.text(prefix);
    out.name(b'$', selector.as_bytes(ir))?;
    out.text(")");
    Ok(())
}
