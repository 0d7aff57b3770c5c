//! The `.eh_frame` section of an ELF object, with which debuggers, profilers and the exceptions of
//! other languages walk through our frames.
//!
//! `cranelift-object` writes it only for the functions that it compiles itself, on one thread.

use cranelift_codegen::gimli::write::{
    Address, CommonInformationEntry, EhFrame, EndianVec, FrameTable, RelocateWriter, Relocation,
    RelocationTarget,
};
use cranelift_codegen::gimli::{DW_EH_PE_pcrel, DW_EH_PE_sdata4, DwEhPe, LittleEndian};
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::isa::unwind::systemv::UnwindInfo;
use cranelift_module::FuncId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::write::{self, StandardSection};
use cranelift_object::object::{BinaryFormat, RelocationEncoding, RelocationFlags, RelocationKind};

/// How to unwind each function.
#[derive(Clone, Debug)]
pub(super) struct Frames {
    /// What all functions share, if the target has it.
    common: Option<CommonInformationEntry>,
    functions: Vec<(FuncId, UnwindInfo)>,
}

impl Frames {
    pub(super) fn new(isa: &dyn TargetIsa) -> Self {
        Self { common: isa.create_systemv_cie(), functions: Vec::new() }
    }

    pub(super) fn add(&mut self, function: FuncId, info: Option<UnwindInfo>) {
        self.functions.extend(info.map(|info| (function, info)));
    }

    /// Adds the section, if the object is of ELF and there are any functions.
    pub(super) fn write(&self, product: &mut ObjectProduct) {
        let functions = &self.functions;
        let is_wanted = product.object.format() == BinaryFormat::Elf && !functions.is_empty();
        let Some(mut common) = self.common.clone().filter(|_| is_wanted) else { return };
        common.fde_address_encoding = DwEhPe(DW_EH_PE_pcrel.0 | DW_EH_PE_sdata4.0);
        let mut table = FrameTable::default();
        let common = table.add_cie(common);
        for (symbol, (_, info)) in functions.iter().enumerate() {
            table.add_fde(common, info.to_fde(Address::Symbol { symbol, addend: 0 }));
        }
        let mut frames =
            EhFrame(Section { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
        table.write_eh_frame(&mut frames).expect("DWARF can describe Cranelift's frames");

        let section = product.object.section_id(StandardSection::EhFrame);
        let start = product.object.append_section_data(section, frames.0.bytes.slice(), 8);
        for relocation in frames.0.relocations {
            let RelocationTarget::Symbol(number) = relocation.target else { continue };
            // The entry is for this copy of the function, even if the linker prefers another.
            let function = product.function_symbol(functions[number].0);
            let (symbol, offset) = product
                .object
                .symbol_section_and_offset(function)
                .expect("the function is defined");
            let flags = RelocationFlags::Generic {
                kind: RelocationKind::Relative,
                encoding: RelocationEncoding::Generic,
                size: 32,
            };
            let relocation = write::Relocation {
                offset: start + relocation.offset as u64,
                symbol,
                addend: offset as i64,
                flags,
            };
            product
                .object
                .add_relocation(section, relocation)
                .expect("ELF has relative relocations");
        }
    }
}

struct Section {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<Relocation>,
}

impl RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}
