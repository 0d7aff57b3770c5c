//! The attachments that are tuples of constants. They need no number, and are written in place.

use super::{write_strings, write_tuple};
use crate::context::Attribute;
use crate::definition::{AsAttribute, I32Array};
use crate::dialects::llvm::{Dereferenceable, Func, MMRATag};
use crate::ir::Ir;
use crate::target::Unsupported;
use crate::target::llvm::text::Text;
use crate::target::llvm::types::Types;

/// Writes what OpenCL's attributes say of a kernel.
pub(super) fn write_kernel_hints(
    ir: &Ir,
    function: Func,
    types: &mut Types<'_>,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    if let Some(hint) = function.vec_type_hint(ir) {
        out.text(" !vec_type_hint !{");
        types.write(hint.hint(ir), out)?;
        out.text(if hint.is_signed(ir) { " undef, i32 1}" } else { " undef, i32 0}" });
    }
    let sizes = [
        (" !work_group_size_hint ", function.work_group_size_hint(ir)),
        (" !reqd_work_group_size ", function.reqd_work_group_size(ir)),
    ];
    for (key, sizes) in sizes {
        let Some(sizes) = sizes else { continue };
        out.text(key);
        write_tuple(out, sizes.values(ir), |out, size| {
            out.text("i32 ");
            out.decimal(size);
        });
    }
    if let Some(size) = function.intel_reqd_sub_group_size(ir) {
        out.text(" !intel_reqd_sub_group_size !{i32 ");
        out.decimal(size);
        out.text("}");
    }
    Ok(())
}

pub(super) fn write_weights(ir: &Ir, weights: Attribute, out: &mut Vec<u8>) {
    let weights = I32Array::from_attribute(ir, weights).expect("the op is valid").values(ir);
    if weights.len() == 0 {
        return;
    }
    out.text(", !prof !{!\"branch_weights\"");
    for weight in weights {
        out.text(", i32 ");
        out.decimal(weight);
    }
    out.text("}");
}

pub(super) fn write_dereferenceable(ir: &Ir, value: Attribute, out: &mut Vec<u8>) {
    let value = value.cast::<Dereferenceable>(ir).expect("the op is valid");
    out.text(if value.may_be_null(ir) {
        ", !dereferenceable_or_null"
    } else {
        ", !dereferenceable"
    });
    out.text(" !{i64 ");
    out.decimal(value.bytes(ir));
    out.text("}");
}

/// Writes the attribute `llvm.mmra`, which relaxes the memory model.
pub(super) fn write_relaxations(
    ir: &Ir,
    tags: Attribute,
    out: &mut Vec<u8>,
) -> Result<(), Unsupported> {
    let several = || Vec::<MMRATag>::from_attribute(ir, tags);
    let Some(tags) = tags.cast(ir).map(|only| vec![only]).or_else(several) else {
        return Err(Unsupported::new("'llvm.mmra' needs to be a tag or an array of tags"));
    };
    let write_tag = |out: &mut Vec<u8>, tag: MMRATag| {
        write_strings(out, ir, &[tag.prefix(ir), tag.suffix(ir)]);
    };
    if !tags.is_empty() {
        out.text(", !mmra ");
    }
    match tags[..] {
        [] => {}
        [only] => write_tag(out, only),
        _ => write_tuple(out, tags, write_tag),
    }
    Ok(())
}
