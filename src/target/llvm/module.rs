//! The module: its symbols in program order, between what they need before and after them.
//!
//! Workers write the symbols, in batches. The calling thread takes the batches in order, and does
//! what depends on that order: it numbers the metadata, and gathers the module's lists.

use hashbrown::HashSet;

use super::batch::{Batch, BatchWriter, Step};
use super::exported::{Exported, Section};
use super::header::{ASSEMBLY, DATA_LAYOUT, TRIPLE, write_header};
use super::metadata::Nodes;
use super::symbols::Symbols;
use super::text::Text;
use super::types::{Types, write_address_space};
use super::writer::{Writer, check_attributes};
use crate::context::{Attribute, Identifier};
use crate::definition::Symbol;
use crate::diagnostic::Diagnostic;
use crate::dialects::builtin::Module;
use crate::dialects::llvm::{Comdat, ComdatSelector, GlobalCtors, GlobalDtors, PointerType};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;
use crate::target::constant::Constant;
use crate::target::rules::check_is_known;
use crate::threads::Threads;

const MODULE_ATTRIBUTES: [&str; 6] =
    [DATA_LAYOUT, TRIPLE, ASSEMBLY, "llvm.ident", "llvm.commandline", "llvm.dependent_libraries"];

/// The text of a module that holds only ops of the llvm dialect.
pub(super) fn write_module(
    ir: &Ir,
    module: Module,
    threads: Threads,
) -> Result<Exported, Diagnostic> {
    let at_module = |reason: Unsupported| reason.at(*module, ir);
    let mut head = Vec::new();
    check_attributes(*module, ir, &MODULE_ATTRIBUTES).map_err(at_module)?;
    let program_space = write_header(*module, ir, &mut head).map_err(at_module)?;
    let symbols = Symbols::new(ir, module.block(ir), program_space);
    let mut parts = ModuleWriter {
        writer: Writer::new(ir, &symbols),
        nodes: Nodes::new(ir),
        comdats: HashSet::new(),
        constructors: None,
        destructors: None,
    };
    let (ops, mut sections) = (Vec::from_iter(module.block(ir).ops(ir)), Vec::new());
    let workers = threads.for_op(ir, *module).split_evenly(ops.len()).run(
        || BatchWriter::new(ir, &symbols),
        |worker, batch| worker.write(&ops[batch]),
        |batch| parts.complete(batch).map(|section| sections.push(section)),
    )?;
    let mut types = workers.into_iter().map(BatchWriter::into_types);
    let first = types.next().expect("there is a worker");
    // Structs that share a name are told apart by the order in which one thread meets them.
    let Some(types) = types.try_fold(first, Types::merge) else {
        return write_module(ir, module, Threads::One);
    };
    // LLVM's parser needs the fields of a struct before its uses.
    types.write_definitions(&mut head);
    sections.insert(0, head.into());

    let mut tail = Vec::new();
    let lists =
        [("llvm.global_ctors", parts.constructors), ("llvm.global_dtors", parts.destructors)];
    for (name, list) in lists {
        list.map_or(Ok(()), |list| list.write(name, &symbols, &mut tail)).map_err(at_module)?;
    }
    parts.nodes.finish(*module, &mut tail, |out, name| {
        symbols.write_address(Symbol::new(ir, name.as_bytes(ir)), out)
    })?;
    sections.push(tail.into());
    Ok(Exported { sections })
}

struct ModuleWriter<'a> {
    /// It writes only pointers, and so defines no struct.
    writer: Writer<'a>,
    nodes: Nodes<'a>,
    comdats: HashSet<Identifier>,
    constructors: Option<FunctionList>,
    destructors: Option<FunctionList>,
}

impl ModuleWriter<'_> {
    /// Does what a worker has left to do in the next batch.
    fn complete(&mut self, batch: Batch) -> Result<Section, Diagnostic> {
        let mut section = Section::from(batch.text);
        for step in batch.left_to_do {
            match step {
                Step::Fill(references) => self.nodes.fill(references, &mut section)?,
                Step::Write { op, offset } => self.write_other(op, section.insert_at(offset))?,
                Step::Fail(error) => return Err(error),
            }
        }
        Ok(section)
    }

    /// Writes the lines of an op that is not a symbol with an address, if it has any.
    fn write_other(&mut self, op: Op, out: &mut Vec<u8>) -> Result<(), Diagnostic> {
        let ir = self.writer.ir;
        self.take_other(op).map_err(|reason| reason.at(op, ir))?;
        let members = op.cast::<Comdat>(ir).into_iter().flat_map(|all| all.body(ir).ops(ir));
        for member in members {
            self.write_selector(member, out).map_err(|reason| reason.at(member, ir))?;
        }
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
