//! The module: its symbols in program order, between what they need before and after them.

use hashbrown::HashSet;

use super::function::FunctionWriter;
use super::header::{ASSEMBLY, DATA_LAYOUT, TRIPLE, write_header};
use super::metadata::{Attachments, Nodes};
use super::symbols::Symbols;
use super::text::Text;
use super::types::write_address_space;
use super::writer::{Writer, check_attributes};
use crate::context::{Attribute, Identifier};
use crate::definition::Symbol;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::Module;
use crate::dialects::llvm::{
    Alias, Comdat, ComdatSelector, Func, Global, GlobalCtors, GlobalDtors, IFunc, PointerType,
};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::constant::Constant;
use crate::target::rules::check_is_known;

const MODULE_ATTRIBUTES: [&str; 6] =
    [DATA_LAYOUT, TRIPLE, ASSEMBLY, "llvm.ident", "llvm.commandline", "llvm.dependent_libraries"];

/// The text of a module that holds only ops of the llvm dialect.
pub(super) fn write_module(ir: &Ir, module: Module) -> Result<Vec<u8>, Diagnostic> {
    let at_module = |reason: Unsupported| reason.at(*module, ir);
    let (mut head, mut out) = (Vec::new(), Vec::new());
    check_attributes(*module, ir, &MODULE_ATTRIBUTES).map_err(at_module)?;
    let program_space = write_header(*module, ir, &mut head).map_err(at_module)?;
    let symbols = Symbols::new(ir, module.block(ir), program_space);
    let mut parts = ModuleWriter {
        writer: Writer::new(ir, &symbols),
        functions: FunctionWriter::new(ir),
        attachments: Attachments::new(ir),
        nodes: Nodes::new(ir),
        comdats: HashSet::new(),
        constructors: None,
        destructors: None,
    };
    let mut text = Vec::new();
    for op in module.block(ir).ops(ir) {
        text.clear();
        parts.write(op, &mut text)?;
        parts.nodes.append(&text, &mut parts.attachments, &mut out)?;
    }
    let lists =
        [("llvm.global_ctors", parts.constructors), ("llvm.global_dtors", parts.destructors)];
    for (name, list) in lists {
        list.map_or(Ok(()), |list| list.write(name, &symbols, &mut out)).map_err(at_module)?;
    }
    parts.nodes.finish(*module, &mut out, |out, name| {
        symbols.write_address(Symbol::new(ir, name.as_bytes(ir)), out)
    })?;
    // LLVM's parser needs the fields of a struct before its uses.
    parts.writer.types.write_definitions(&mut head);
    out.splice(..0, head);
    Ok(out)
}

struct ModuleWriter<'a> {
    writer: Writer<'a>,
    functions: FunctionWriter,
    attachments: Attachments<'a>,
    nodes: Nodes<'a>,
    comdats: HashSet<Identifier>,
    constructors: Option<FunctionList>,
    destructors: Option<FunctionList>,
}

impl ModuleWriter<'_> {
    /// Writes the lines of an op that is directly in the module, if it has any of its own.
    fn write(&mut self, op: Op, out: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let ir = self.writer.ir;
        let located = |reason: Unsupported| reason.at(op, ir);
        if let Some(function) = op.cast::<Func>(ir) {
            self.functions.write(function, &mut self.writer, &mut self.attachments, out)?;
        } else if let Some(global) = op.cast::<Global>(ir) {
            self.writer.global(global, out)?;
            self.attachments.global(global, out);
            self.writer.global_attributes(global, out).map_err(located)?;
        } else if let Some(alias) = op.cast::<Alias>(ir) {
            self.writer.alias(alias, out)?;
        } else if let Some(ifunc) = op.cast::<IFunc>(ir) {
            self.writer.ifunc(ifunc, out).map_err(located)?;
        } else {
            self.take_other(op).map_err(located)?;
            let members = op.cast::<Comdat>(ir).into_iter().flat_map(|all| all.body(ir).ops(ir));
            for member in members {
                self.write_selector(member, out).map_err(|reason| reason.at(member, ir))?;
            }
            return Ok(());
        }
        out.text("\n");
        Ok(())
    }

    /// Takes an op that has no line of its own. Most of those add to one of the module's lists.
    fn take_other(&mut self, op: Op) -> Result<(), Unsupported> {
        let ir = self.writer.ir;
        if op.is::<Module>(ir) {
            return Err(Unsupported::new("modules of LLVM IR do not nest"));
        }
        check_is_known(op, ir)?;
        check_attributes(op, ir, &[])?;
        if let Some(list) = op.cast::<GlobalCtors>(ir) {
            let entries = (list.priorities(ir), list.functions(ir), list.data(ir));
            self.constructors.get_or_insert_default().extend(entries, &mut self.writer)
        } else if let Some(list) = op.cast::<GlobalDtors>(ir) {
            let entries = (list.priorities(ir), list.functions(ir), list.data(ir));
            self.destructors.get_or_insert_default().extend(entries, &mut self.writer)
        } else if op.is::<Comdat>(ir) || self.nodes.module_op(op) {
            Ok(())
        } else if Constant::of_op(ir, op)?.is_some() {
            // A constant is written where it is used, and no function can use this one.
            Ok(())
        } else {
            Err(Unsupported::new("it must be in a function or an initializer"))
        }
    }

    fn write_selector(&mut self, op: Op, out: &mut Vec<u8>) -> Result<(), Unsupported> {
        let ir = self.writer.ir;
        let selector = op.cast::<ComdatSelector>(ir);
        let selector = selector.ok_or_else(|| Unsupported::new("a comdat holds only selectors"))?;
        check_attributes(op, ir, &[])?;
        if !self.comdats.insert(selector.sym_name(ir)) {
            return Err(Unsupported::new("another comdat has a selector of this name"));
        }
        out.name(b'$', selector.sym_name(ir).as_bytes(ir))?;
        out.text(" = comdat ");
        out.text(selector.kind(ir).keyword());
        out.text("\n");
        Ok(())
    }
}

/// The constructors or the destructors, which all ops of the kind add to one array.
#[derive(Default)]
struct FunctionList {
    count: usize,
    entries: Vec<u8>,
}

impl FunctionList {
    fn extend(
        &mut self,
        (priorities, functions, data): (Vec<i32>, Vec<Symbol>, Vec<Attribute>),
        writer: &mut Writer<'_>,
    ) -> Result<(), Unsupported> {
        let (ir, out) = (writer.ir, &mut self.entries);
        for ((priority, function), datum) in priorities.into_iter().zip(functions).zip(data) {
            out.text(if self.count == 0 { "" } else { ", " });
            self.count += 1;
            write_entry_type(writer.symbols, out)?;
            out.text(" { i32 ");
            out.decimal(priority);
            out.text(", ");
            writer.symbols.write_address(function, out)?;
            out.text(", ");
            let datum = Constant::of_attribute(ir, datum, *PointerType::get(ir, 0))?;
            writer.typed_constant(&datum.into(), out)?;
            out.text(" }");
        }
        Ok(())
    }

    fn write(
        self,
        name: &str,
        symbols: &Symbols<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Unsupported> {
        if symbols.contains(name) {
            return Err(Unsupported::new(format_args!("it both defines '@{name}' and adds to it")));
        }
        out.name(b'@', name.as_bytes())?;
        out.text(" = appending global [");
        out.decimal(self.count);
        out.text(" x ");
        write_entry_type(symbols, out)?;
        if self.count == 0 {
            out.text("] zeroinitializer\n");
        } else {
            out.text("] [");
            out.extend_from_slice(&self.entries);
            out.text("]\n");
        }
        Ok(())
    }
}

fn write_entry_type(symbols: &Symbols<'_>, out: &mut Vec<u8>) -> Result<(), Unsupported> {
    out.text("{ i32, ptr");
    write_address_space(symbols.program_space, out)?;
    out.text(", ptr }");
    Ok(())
}
