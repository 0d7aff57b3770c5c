//! The properties of a function or a call that loses arguments and results.

use super::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, TYPE};
use crate::context::{Attribute, Context};
use crate::definition::AsAttribute;
use crate::dialects::func::FunctionType;
use crate::ir::{Ir, Op};

/// A function's properties without the arguments and results that have these numbers, in rising
/// order, for its [`Callable`](crate::definition::Callable) hook. `None` if it has no function type.
pub fn properties_without(
    op: Op,
    ir: &Ir,
    arguments: &[usize],
    results: &[usize],
) -> Option<Attribute> {
    let old = FunctionType::from_attribute(ir, op.property(ir, TYPE)?)?;
    let (inputs, outputs) = (without(old.inputs(ir), arguments), without(old.results(ir), results));
    let new = FunctionType::new(ir, &inputs, &outputs).into_attribute(ir);
    Some(attributes_without(ir, op.properties(ir)?.with(ir, TYPE, new), arguments, results))
}

/// The `properties` of a function or a call, without the entries of `arg_attrs` and `res_attrs` that
/// have these numbers, in rising order. A list that is left with no attributes is removed.
pub fn attributes_without(
    ctx: &Context,
    mut properties: Attribute,
    arguments: &[usize],
    results: &[usize],
) -> Attribute {
    for (key, removed) in [(ARGUMENT_ATTRIBUTES, arguments), (RESULT_ATTRIBUTES, results)] {
        if !removed.is_empty()
            && let Some(all) = properties.get(ctx, key).and_then(|all| all.as_array(ctx))
        {
            let kept = without(all, removed);
            properties = if kept.iter().all(|&item| item == Attribute::empty_dictionary(ctx)) {
                properties.without(ctx, key)
            } else {
                properties.with(ctx, key, Attribute::array(ctx, &kept))
            };
        }
    }
    properties
}

fn without<T: Copy>(items: &[T], removed: &[usize]) -> Vec<T> {
    let kept = (0..items.len()).filter(|number| removed.binary_search(number).is_err());
    kept.map(|number| items[number]).collect()
}
