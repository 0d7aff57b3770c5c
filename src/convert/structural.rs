//! Converting the types of an op that stays what it is.

use smallvec::SmallVec;

use super::operands::span;
use super::{Converter, Operands};
use crate::context::{Attribute, Type};
use crate::definition::{
    Arity, OPERAND_SEGMENTS, OpInfo, RESULT_SEGMENTS, Trait, ValueDescription,
};
use crate::ir::{Ir, Op, Value};

/// A pattern that converts the types of an op's operands, results and block arguments, and updates
/// its segment sizes. That suits an op that only passes values on, such as a loop, a call or a return.
///
/// It declines if a type cannot be converted, or if a group cannot take its new size, as when a
/// single value would become none or several.
#[doc(alias = "populateSCFStructuralTypeConversions", alias = "convertOpResultTypes")]
pub fn convert_types_only<T: Into<Op>>(
    op: T,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    convert_op(op.into(), operands, cx)
}

fn convert_op(op: Op, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let (mut types, mut result_ends) =
        (SmallVec::<[Type; 4]>::new(), SmallVec::<[usize; 4]>::new());
    for number in 0..op.num_results(cx) {
        let ty = op.result(cx, number).ty(cx);
        types.extend(
            cx.types().convert(ty).or_else(|| cx.decline("a result's type cannot be converted"))?,
        );
        result_ends.push(types.len());
    }
    for number in 0..op.num_regions(cx) {
        if let Some(entry) = op.region(cx, number).entry_block(cx) {
            cx.signature(entry).or_else(|| cx.decline("an argument's type cannot be converted"))?;
        }
    }
    let properties = resized_properties(op, &operands.ends, &result_ends, cx);
    let properties =
        properties.or_else(|| cx.decline("a group of values cannot take its new size"))?;

    for number in 0..op.num_regions(cx) {
        cx.convert_region(op.region(cx, number))?;
    }
    let has_same_results =
        is_one_to_one(&result_ends) && op.result_types(cx).eq(types.iter().copied());
    let new = if has_same_results { op } else { cx.rewriter().recreate_with_results(op, &types) };
    cx.rewriter().set_operands(new, operands.all());
    cx.rewriter().set_properties(new, properties);
    if new != op {
        let results: SmallVec<[Value; 4]> = new.results(cx).collect();
        let lists =
            (0..result_ends.len()).map(|number| &results[span(&result_ends, number..number + 1)]);
        cx.replace_op_with_many(op, &lists.collect::<SmallVec<[_; 4]>>());
    }
    Some(())
}

/// The op's properties once its operands and results have become lists that have these ends. `None`
/// if a group cannot take its new size.
fn resized_properties(
    op: Op,
    operand_ends: &[usize],
    result_ends: &[usize],
    ir: &Ir,
) -> Option<Option<Attribute>> {
    let mut properties = op.properties(ir);
    let Some(OpInfo { def, divided, .. }) = op.name(ir).interface(ir) else {
        // Nothing is known of its groups, so each value must stay one.
        return (is_one_to_one(operand_ends) && is_one_to_one(result_ends)).then_some(properties);
    };
    let operand_sizes =
        (0..def.operands.len()).map(|i| span(operand_ends, def.operand_range(op, ir, i)).len());
    let result_sizes =
        (0..def.results.len()).map(|i| span(result_ends, def.result_range(op, ir, i)).len());
    let has = |one| def.traits.contains(one);
    let lists = [
        (
            OPERAND_SEGMENTS,
            checked_sizes(&def.operands, operand_sizes, has(Trait::SameVariadicOperandSize))?,
        ),
        (
            RESULT_SEGMENTS,
            checked_sizes(&def.results, result_sizes, has(Trait::SameVariadicResultSize))?,
        ),
    ];
    for (key, sizes) in lists {
        if let Some(old) = properties.filter(|all| all.get(ir, key).is_some()) {
            properties = Some(old.with(ir, key, Attribute::i32_array(ir, &sizes)));
        }
    }
    for &(group, sizes) in divided {
        let (key, old) = (&*def.properties[sizes].key, properties?);
        let mut start = def.operand_range(op, ir, group).start;
        let mut lengths = SmallVec::<[i32; 4]>::new();
        for length in old.get(ir, key)?.as_i32_array(ir)? {
            let end = start + length as usize;
            lengths.push(span(operand_ends, start..end).len().try_into().ok()?);
            start = end;
        }
        properties = Some(old.with(ir, key, Attribute::i32_array(ir, &lengths)));
    }
    Some(properties)
}

/// The sizes, if the groups can have them. `must_match` says that those which vary need one size.
fn checked_sizes(
    groups: &[ValueDescription],
    sizes: impl Iterator<Item = usize>,
    must_match: bool,
) -> Option<SmallVec<[i32; 4]>> {
    let mut shared = None;
    let checked = |(value, size): (&ValueDescription, usize)| {
        let fits = match value.group.arity {
            Arity::Single => size == 1,
            Arity::Optional if size > 1 => false,
            _ => !must_match || *shared.get_or_insert(size) == size,
        };
        if fits { i32::try_from(size).ok() } else { None }
    };
    groups.iter().zip(sizes).map(checked).collect()
}

fn is_one_to_one(ends: &[usize]) -> bool {
    ends.iter().copied().eq(1..=ends.len())
}
