//! Lowering `func.func` and `func.return`.

use super::c_interface;
use super::convention::Convention;
use super::prototypes::{Prototype, entries_of};
use super::symbols::record_symbol;
use crate::context::{Attribute, NamedAttribute, Type};
use crate::convert::{Conversion, Converter, Operands, TypeList};
use crate::definition::AsAttribute;
use crate::dialects::func::{Func, Return};
use crate::dialects::llvm::{self, MemoryEffectsAttr, ModRefInfo};
use crate::ir::Build;

pub(super) const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
pub(super) const RESULT_ATTRIBUTES: &str = "res_attrs";

pub(super) fn add_patterns(conversion: &mut Conversion) {
    conversion.add(function).add(return_values);
}

/// The `llvm.func` that a function becomes. It declines, without an edit, if there is none.
pub(super) fn lowered_function(function: Func, cx: &mut Converter<'_>) -> Option<Prototype> {
    let ctx = &cx.context().clone();
    let (old, convention) = (function.function_type(cx), Convention::of(*function, cx));
    let is_variadic = function.attribute(cx, "func.varargs").and_then(|own| own.as_bool(ctx));
    let ty = convention.function_type(cx, *old, is_variadic == Some(true));
    let ty = ty.or_else(|| cx.decline("its type cannot be converted"))?;
    c_interface::check(function, ty, cx)?;

    let mut entries = Vec::new();
    for all in [function.properties(cx), Some(function.attributes(cx))] {
        for &entry in entries_of(ctx, all) {
            let renamed = |key, value| NamedAttribute::new(ctx, key, value);
            entries.push(match entry.name.as_bytes(ctx) {
                b"func.varargs" => continue,
                b"function_type" => renamed("function_type", ty.into_attribute(ctx)),
                b"llvm.linkage" => renamed("linkage", entry.value),
                b"llvm.readnone" => {
                    let no = ModRefInfo::None;
                    let effects = MemoryEffectsAttr::new(ctx, no, no, no, no, no, no).ok()?;
                    renamed("memory_effects", *effects)
                }
                _ => entry,
            });
        }
    }
    lower_signature_attributes(cx, convention, (old.inputs(ctx), old.results(ctx)), &mut entries)?;
    Prototype::new(cx, "llvm.func", &entries, None)
}

/// Updates the attributes of the arguments and results among the `entries` of a function or call.
///
/// As in MLIR, only a value that is still passed or returned as one keeps them.
pub(super) fn lower_signature_attributes(
    cx: &mut Converter<'_>,
    convention: Convention,
    (inputs, results): (&[Type], &[Type]),
    entries: &mut Vec<NamedAttribute>,
) -> Option<()> {
    let ctx = &cx.context().clone();
    for entry in std::mem::take(entries) {
        let old = entry.value.as_array(ctx).unwrap_or_default();
        let mut new = Vec::new();
        if entry.name.as_str(ctx) == Some(ARGUMENT_ATTRIBUTES) {
            for (&ty, &dictionary) in inputs.iter().zip(old) {
                match convention.argument_types(cx, ty)?.len() {
                    1 => new.push(lowered_dictionary(cx, dictionary)?),
                    count => new.resize(new.len() + count, Attribute::empty_dictionary(ctx)),
                }
            }
        } else if entry.name.as_str(ctx) == Some(RESULT_ATTRIBUTES) {
            if let (&[ty], &[dictionary]) = (results, old)
                && cx.types().convert_one(ty).is_some()
            {
                new.push(lowered_dictionary(cx, dictionary)?);
            }
        } else {
            entries.push(entry);
        }
        if new.iter().any(|&own| !entries_of(ctx, own).is_empty()) {
            entries.push(NamedAttribute { value: Attribute::array(ctx, &new), ..entry });
        }
    }
    Some(())
}

/// Converts the types that LLVM's attributes hold, as in `llvm.byval = index`.
pub(super) fn lowered_dictionary(cx: &mut Converter<'_>, old: Attribute) -> Option<Attribute> {
    let mut entries = entries_of(cx, old).to_vec();
    for entry in &mut entries {
        if let Some(ty) = entry.value.as_type(cx)
            && entry.name.as_bytes(cx).starts_with(b"llvm.")
        {
            let ty = cx.types().convert_one(ty);
            let ty = ty.or_else(|| cx.decline("the type in an attribute cannot be converted"))?;
            entry.value = Attribute::from_type(cx, ty);
        }
    }
    Some(Attribute::dictionary(cx, entries))
}

fn function(old: Func, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let prototype = lowered_function(old, cx)?;
    let (inputs, convention) =
        (old.function_type(cx).inputs(cx).to_vec(), Convention::of(*old, cx));
    let signature = inputs.iter().map(|&ty| convention.argument_types(cx, ty));
    let signature: Vec<TypeList> = signature.collect::<Option<_>>()?;

    let new: llvm::Func = cx.create(prototype.new_op().regions(1)).cast(cx)?;
    record_symbol(cx, *new);
    cx.rewriter().move_regions(*old, *new);
    if let Some(entry) = new.entry_block(cx) {
        cx.replace_arguments(entry, &signature, |cx, number, arguments| {
            convention.receive(cx, inputs[number], arguments)
        });
        cx.convert_inner_blocks(new.body(cx));
    }
    c_interface::add_wrapper(old, new, cx)?;
    cx.rewriter().erase_op(*old);
    Some(())
}

fn return_values(op: Return, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let function = op.parent_op(cx).and_then(|parent| parent.cast::<llvm::Func>(cx));
    let function = function.or_else(|| cx.decline("its function has not been lowered"))?;
    let value = match function.function_type(cx).non_void_result(cx) {
        Some(ty) => Some(Convention::of(*function, cx).pack_results(cx, (*op, operands), ty)?),
        None => None,
    };
    let new = llvm::Return::build(cx, value);
    cx.rewriter().copy_attributes(*op, *new);
    cx.rewriter().erase_op(*op);
    Some(())
}
