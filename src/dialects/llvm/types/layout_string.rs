//! Reads `llvm.data_layout`, a module's data layout in LLVM's own notation.

use super::{PointerType, StructType};
use crate::analysis::LayoutKey;
use crate::context::{
    Attribute, AttributeKind, Context, DenseElements, Dim, FloatFormat, Identifier, Type,
};
use crate::dialects::builtin::Module;
use crate::dialects::dlti::{DataLayoutEntry, DataLayoutSpec};
use crate::ir::Ir;

/// What LLVM assumes where the string says nothing.
const DEFAULTS: &str = "e-p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128";

/// The layout spec that a module's `llvm.data_layout` stands for, if it has that attribute.
///
/// The string is what LLVM will use, so it overrides `dlti.dl_spec` in all but the width of `index`
/// and the named entries that it does not set. A string that cannot be read is returned as it is, which
/// makes the layout unknown.
pub(super) fn module_layout(ir: &Ir, module: Module) -> Option<Attribute> {
    let string = module.attribute(ir, "llvm.data_layout")?;
    let spec =
        string.as_str(ir).and_then(|text| read(ir, text, module.attribute(ir, "dlti.dl_spec")));
    Some(spec.map_or(string, |spec| *spec))
}

fn read(ctx: &Context, text: &str, stated: Option<Attribute>) -> Option<DataLayoutSpec> {
    if !ctx.has_dialect("dlti") {
        return None;
    }
    let mut entries = Vec::new();
    if let Some(stated) = stated {
        let all = stated.cast::<DataLayoutSpec>(ctx)?.entries(ctx).into_iter();
        entries.extend(all.map(|entry| (entry.key(ctx), entry.value(ctx))));
        entries.retain(|&(key, _)| !matches!(key, LayoutKey::Type(ty) if !ty.is_index(ctx)));
    }
    for item in DEFAULTS.split('-').chain(text.split_terminator('-')) {
        read_item(ctx, item, &mut entries)?;
    }
    // The last entry for a key holds.
    let mut keys = hashbrown::HashSet::new();
    let entries = entries.into_iter().rev().filter(|&(key, _)| keys.insert(key));
    let entries = entries.map(|(key, value)| DataLayoutEntry::new(ctx, key, value).ok());
    DataLayoutSpec::new(ctx, entries.collect::<Option<_>>()?).ok()
}

/// Adds the entries for an item such as `i64:32:64`. `None` if it is malformed.
fn read_item(ctx: &Context, item: &str, entries: &mut Vec<(LayoutKey, Attribute)>) -> Option<()> {
    let (letter, rest) = item.split_at_checked(1)?;
    match letter {
        "e" | "E" => {
            let order = Attribute::string(ctx, if letter == "e" { "little" } else { "big" });
            entries.push((LayoutKey::Name(Identifier::new(ctx, "dlti.endianness")), order));
            return Some(());
        }
        "p" | "i" | "f" | "v" | "a" => {}
        // These have no bearing on the sizes of types.
        "m" | "n" | "A" | "F" | "G" | "P" | "S" => return Some(()),
        _ => return None,
    }
    let (subject, numbers) = rest.split_once(':')?;
    let mut numbers: Vec<u32> =
        numbers.split(':').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let subject: u32 = if subject.is_empty() { 0 } else { subject.parse().ok()? };
    // A pointer has its size before its alignments.
    let abi = usize::from(letter == "p");
    if letter == "a" {
        numbers.iter_mut().for_each(|alignment| *alignment = (*alignment).max(8));
    }
    if numbers.len() == abi + 1 {
        numbers.push(numbers[abi]);
    }
    if !(abi + 2..=2 * abi + 2).contains(&numbers.len()) {
        return None;
    }
    let types = match (letter, subject) {
        ("p", ..0x100_0000) => vec![*PointerType::get(ctx, subject)],
        ("i", 1..0x80_0000) => vec![Type::integer(ctx, subject)],
        ("v", 8..) => vec![vector(ctx, (subject / 8).into(), 8)],
        ("a", _) => vec![*StructType::literal(ctx, &[]).ok()?],
        ("f", _) => {
            use FloatFormat::{BF16, F16, F32, F64, F80, F128};
            let formats = [F16, BF16, F32, F64, F80, F128].into_iter();
            formats
                .filter(|format| format.width() == subject)
                .map(|format| Type::float(ctx, format))
                .collect()
        }
        _ => return None,
    };
    let bytes = numbers.iter().flat_map(|&number| u64::from(number).to_le_bytes()).collect();
    let value =
        DenseElements::from_bytes(ctx, vector(ctx, numbers.len() as u64, 64), bytes).ok()?;
    let value = Attribute::new(ctx, AttributeKind::DenseElements(value)).ok()?;
    entries.extend(types.into_iter().map(|ty| (LayoutKey::Type(ty), value)));
    Some(())
}

fn vector(ctx: &Context, length: u64, width: u32) -> Type {
    Type::vector(ctx, &[Dim::Fixed(length)], Type::integer(ctx, width))
}
