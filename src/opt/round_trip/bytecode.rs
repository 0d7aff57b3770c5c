//! The round trip through bytecode.
//!
//! Bytecode has no aliases, so one in the body of an unknown type or attribute comes back written out.
//! That is no failure. So if the texts differ, they are compared again with all bodies written out.

use super::{FILE_NAME, compare, generic_text};
use crate::analysis::ReplacementPlan;
use crate::bytecode::ReadOptions;
use crate::context::{
    Attribute, AttributeKind, Context, Interned, InvalidValue, Opaque, Piece, Replacer, Type,
    TypeKind,
};
use crate::ir::{Ir, Op};
use crate::text::Printer;

/// `original` is the generic text of `root`.
pub(super) fn through_bytecode(ir: &Ir, root: Op, original: &[u8]) -> Result<(), String> {
    let options = ReadOptions::new().file_name(FILE_NAME);
    let options = options.allow_unregistered_dialects().no_implicit_module();
    let file = root.to_bytecode(ir).map_err(|error| error.to_string())?.to_vec();
    let mut copy = Ir::new(ir.context());
    let copied = copy.read_bytecode_with(file, options).map_err(|error| error.to_string())?;
    if generic_text(&copy, copied) == original {
        return Ok(());
    }
    let old = text_with_plain_bodies(ir.clone(), root).map_err(|error| error.to_string())?;
    let new = text_with_plain_bodies(copy, copied).map_err(|error| error.to_string())?;
    compare(&old, &new)
}

/// The generic text, once the body of each unknown type and attribute is plain text.
fn text_with_plain_bodies(mut ir: Ir, root: Op) -> Result<Vec<u8>, InvalidValue> {
    let ctx = &ir.context().clone();
    let mut printer = Printer::new(ctx);
    let mut replacer = Replacer::new(ctx, |value| with_plain_body(ctx, value, &mut printer));
    let mut plan = ReplacementPlan::default();
    for op in Vec::from_iter(root.walk(&ir)) {
        plan.add(&ir, op, &mut replacer)?;
        ir.set_op_loc(op, replacer.replace(op.loc(&ir))?);
        for argument in Vec::from_iter(op.defined_values(&ir).skip(op.num_results(&ir))) {
            ir.set_value_loc(argument, replacer.replace(argument.loc(&ir))?);
        }
    }
    plan.apply(&mut ir);
    Ok(generic_text(&ir, root))
}

/// If `value` is unknown, one of its dialect whose body is the whole text of `value`.
fn with_plain_body(ctx: &Context, value: Interned, printer: &mut Printer<'_>) -> Option<Interned> {
    let (dialect, mut text) = (value.as_opaque(ctx)?.dialect(), Vec::new());
    printer.fragment(value, &mut text);
    let opaque = Opaque::new(dialect, [Piece::Text(text)]);
    Some(match value {
        Interned::Type(_) => Type::new(ctx, TypeKind::Opaque(opaque)).ok()?.into(),
        _ => Attribute::new(ctx, AttributeKind::Opaque { opaque, ty: None }).ok()?.into(),
    })
}
