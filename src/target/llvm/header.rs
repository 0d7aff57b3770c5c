//! The lines at the top of a module: its data layout, its triple and its assembly.

use super::text::Text;
use crate::analysis::LayoutKey;
use crate::context::{Attribute, Identifier, Int, Type};
use crate::definition::{AsAttribute, I32Array};
use crate::dialects::dlti::{DataLayoutSpec, FunctionPointerAlignment};
use crate::dialects::llvm::{PointerType, StructType};
use crate::ir::{Ir, Op};
use crate::target::Unsupported;

pub(super) const DATA_LAYOUT: &str = "llvm.data_layout";
pub(super) const TRIPLE: &str = "llvm.target_triple";
pub(super) const ASSEMBLY: &str = "llvm.module_asm";

/// Writes the lines, and returns the address space of functions.
pub(super) fn write_header(module: Op, ir: &Ir, out: &mut Vec<u8>) -> Result<u32, Unsupported> {
    let layout = match attribute::<Identifier>(module, ir, DATA_LAYOUT)? {
        Some(layout) => layout.as_bytes(ir).to_vec(),
        None => match attribute(module, ir, "dlti.dl_spec")? {
            Some(spec) => layout_string(spec, ir)?.into_bytes(),
            None => Vec::new(),
        },
    };
    let mut line = |start: &str, string: &[u8]| {
        out.text(start);
        out.string(string);
        out.text("\n");
    };
    if !layout.is_empty() {
        line("target datalayout = ", &layout);
    }
    if let Some(triple) = attribute::<Identifier>(module, ir, TRIPLE)? {
        line("target triple = ", triple.as_bytes(ir));
    }
    for assembly in attribute::<Vec<Identifier>>(module, ir, ASSEMBLY)?.unwrap_or_default() {
        line("module asm ", assembly.as_bytes(ir));
    }
    let program_space = |part: &[u8]| str::from_utf8(part.strip_prefix(b"P")?).ok()?.parse().ok();
    Ok(layout.rsplit(|&byte| byte == b'-').find_map(program_space).unwrap_or(0))
}

fn attribute<T: AsAttribute>(module: Op, ir: &Ir, key: &str) -> Result<Option<T>, Unsupported> {
    let read = |value| {
        T::from_attribute(ir, value)
            .ok_or_else(|| Unsupported::new(format_args!("'{key}' must be {}", T::SUMMARY)))
    };
    module.attribute(ir, key).map(read).transpose()
}

/// The named entries come first, and then those of types.
fn layout_string(spec: DataLayoutSpec, ir: &Ir) -> Result<String, Unsupported> {
    let mut entries = spec.entries(ir);
    entries.sort_by_key(|entry| matches!(entry.key(ir), LayoutKey::Type(_)));
    let mut parts = Vec::new();
    for entry in entries {
        let part = match entry.key(ir) {
            LayoutKey::Name(name) => named_part(name, entry.value(ir), ir),
            LayoutKey::Type(ty) => type_part(ty, entry.value(ir), ir),
        };
        let part = part.ok_or_else(|| {
            Unsupported::new(format_args!("LLVM's data layout has no '{}'", entry.brief(ir)))
        })?;
        if !part.is_empty() {
            parts.push(part);
        }
    }
    Ok(parts.join("-"))
}

/// The part is empty if it would state LLVM's default.
fn named_part(name: Identifier, value: Attribute, ir: &Ir) -> Option<String> {
    let unless_zero = |letter| match value.as_int(ir)?.to_u64()? {
        0 => Some(String::new()),
        number => Some(format!("{letter}{number}")),
    };
    match name.as_str(ir)?.strip_prefix("dlti.")? {
        "endianness" if value.as_str(ir)? == "big" => Some("E".into()),
        "endianness" => Some("e".into()),
        "mangling_mode" => Some(format!("m:{}", value.as_str(ir).filter(|mode| mode.len() == 1)?)),
        "program_memory_space" => unless_zero('P'),
        "global_memory_space" => unless_zero('G'),
        "alloca_memory_space" => unless_zero('A'),
        "default_memory_space" => value.as_int(ir)?.is_zero().then(String::new),
        "stack_alignment" => unless_zero('S'),
        "legal_int_widths" => {
            let widths = with_colons(I32Array::from_attribute(ir, value)?.values(ir));
            Some(if widths.is_empty() { widths } else { format!("n{widths}") })
        }
        "function_pointer_alignment" => {
            let pointers = value.cast::<FunctionPointerAlignment>(ir)?;
            let kind = if pointers.is_function_dependent(ir) { 'n' } else { 'i' };
            let bits = pointers.alignment(ir);
            Some(if bits == 0 { String::new() } else { format!("F{kind}{bits}") })
        }
        _ => None,
    }
}

fn type_part(ty: Type, value: Attribute, ir: &Ir) -> Option<String> {
    if ty.is_index(ir) {
        // The lowering has replaced the type.
        return Some(String::new());
    }
    let elements = value.as_dense_elements(ir)?;
    let number = |index| elements.int(index).as_ref().and_then(Int::to_u64);
    let mut numbers = (0..elements.len().min(4)).map(number).collect::<Option<Vec<_>>>()?;
    if let Some(pointer) = ty.cast::<PointerType>(ir) {
        // An index is as wide as the pointer unless the entry says otherwise.
        numbers.resize(4, *numbers.first()?);
        return Some(format!("p{}:{}", pointer.address_space(ir), with_colons(numbers)));
    }
    numbers.dedup();
    let alignments = with_colons(numbers);
    if let Some(width) = ty.int_width(ir) {
        Some(format!("i{width}:{alignments}"))
    } else if let Some(format) = ty.float_format(ir) {
        Some(format!("f{}:{alignments}", format.width()))
    } else {
        ty.cast::<StructType>(ir).map(|_| format!("a:{alignments}"))
    }
}

fn with_colons(numbers: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(":")
}
