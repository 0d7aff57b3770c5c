//! What the ops on numbers and vectors share.
//!
//! A vector of several dimensions becomes nested arrays of *rows*, which are LLVM's vectors. An op on
//! it becomes one op for each row. A scalar, or a vector of fewer dimensions, is its own only row.

use smallvec::SmallVec;

use super::build::{extract_value, insert_value, int_constant, poison};
use super::prototypes::{Key, Prototype, entries_of};
use crate::context::{Context, Dim, NamedAttribute, OpName, Type, TypeKind};
use crate::convert::{Conversion, Converter, Operands};
use crate::definition::AsAttribute;
use crate::dialects::llvm::{self, ArrayType};
use crate::dialects::{arith, index};
use crate::ir::{Ir, Op, Value};

/// Into how many rows or lanes one op may be split.
const MAX_PARTS: u64 = 1 << 16;

/// Lowers each op on the left to the one on the right, which has the same operands.
pub(super) fn add_one_to_one(conversion: &mut Conversion, table: &[(&str, &'static str)]) {
    for &(old, new) in table {
        add_with_property(conversion, old, new, None);
    }
}

/// Lowers `old` to `new`, which has the same operands and perhaps one more property.
pub(super) fn add_with_property(
    conversion: &mut Conversion,
    old: &str,
    new: &'static str,
    property: Option<NamedAttribute>,
) {
    conversion.add_for(old, move |op, operands, cx| one_to_one(op, operands, cx, new, property));
}

pub(super) fn one_to_one(
    op: Op,
    operands: &Operands,
    cx: &mut Converter<'_>,
    name: &str,
    property: Option<NamedAttribute>,
) -> Option<()> {
    let prototype = Prototype::cached(cx, Key::replacing(op, cx), |cx| {
        let row = if op.is::<arith::Select>(cx) { bits_row(op, cx) } else { number_row(op, cx) }?;
        let new = OpName::new(cx, name);
        let properties = entries_of(cx, op.properties(cx)).iter();
        let entries: Vec<_> = properties
            .map(|&old| lowered_property(cx, old))
            .filter(|entry| new.has_property(cx, entry.name))
            .chain(property)
            .chain(entries_of(cx, op.attributes(cx)).iter().copied())
            .collect();
        Prototype::new(cx, name, &entries, Some(row))
    })?;
    replace_rows(op, operands, cx, |cx, row| [prototype.value(cx, row)])
}

/// The type of a row of the op's first result. It declines unless the op's operands and results are
/// numbers, or vectors of numbers, with which LLVM can compute.
pub(super) fn number_row(op: Op, cx: &mut Converter<'_>) -> Option<Type> {
    let is_number = |ty: Type| match *ty.kind(cx) {
        TypeKind::Vector { element, .. } => is_llvm_number(cx, element),
        _ => is_llvm_number(cx, ty),
    };
    if !op.operand_types(cx).chain(op.result_types(cx)).all(is_number) {
        return cx.decline("LLVM cannot compute with one of its types");
    }
    bits_row(op, cx)
}

/// As [`number_row`], for an op that only moves bits, so that its types need only be converted.
pub(super) fn bits_row(op: Op, cx: &mut Converter<'_>) -> Option<Type> {
    let mut result = None;
    for number in 0..op.num_results(cx) {
        let ty = op.result(cx, number).ty(cx);
        let new = cx.types().convert_one(ty);
        result.get_or_insert(new.or_else(|| cx.decline("a result does not become one value"))?);
    }
    for number in 0..op.num_operands(cx) {
        let ty = op.operand(cx, number).ty(cx);
        cx.types()
            .convert_one(ty)
            .or_else(|| cx.decline("an operand does not become one value"))?;
    }
    let outer = outer_sizes(op, cx);
    if outer.iter().fold(1, |rows: u64, &size| rows.saturating_mul(size)) > MAX_PARTS {
        return cx.decline("its vectors have too many rows");
    }
    outer.iter().try_fold(result?, |ty, _| Some(ty.cast::<ArrayType>(cx)?.element(cx)))
}

/// Replaces an op for which [`bits_row`] has succeeded. `build` gets a row of each operand, and gives
/// one of each result. It always gives `Some`, for a pattern to return.
#[inline]
pub(super) fn replace_rows<const N: usize>(
    op: Op,
    operands: &Operands,
    cx: &mut Converter<'_>,
    mut build: impl FnMut(&mut Converter<'_>, &[Value]) -> [Value; N],
) -> Option<()> {
    let has_rows = op.operand(cx, 0).ty(cx).shape(cx).is_some_and(|shape| shape.len() > 1);
    let results = if has_rows {
        unroll(op, operands.all(), cx, &mut build)
    } else {
        build(cx, operands.all())
    };
    cx.replace_op(op, &results);
    Some(())
}

/// The lanes of a row, for an op that LLVM has only for scalars.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    row: Type,
    /// `None` for a scalar.
    count: Option<u64>,
}

impl Lanes {
    /// It declines if their number is not known, or is too great.
    pub(super) fn of(row: Type, cx: &mut Converter<'_>) -> Option<Self> {
        match row.shape(cx) {
            None => Some(Self { row, count: None }),
            Some(&[Dim::Fixed(count @ ..=MAX_PARTS)]) => Some(Self { row, count: Some(count) }),
            Some(_) => cx.decline("its vectors cannot be split into scalars"),
        }
    }

    /// The row of what `build` gives for each lane of the `operands`.
    pub(super) fn map(
        self,
        cx: &mut Converter<'_>,
        operands: &[Value],
        mut build: impl FnMut(&mut Converter<'_>, &[Value]) -> Value,
    ) -> Value {
        let Some(count) = self.count else { return build(cx, operands) };
        (0..count as i64).fold(poison(cx, self.row), |row, lane| {
            let lane = int_constant(cx, Type::integer(cx, 32), lane);
            let extract = |&vector| llvm::ExtractElement::build(cx, vector, lane).result(cx);
            let scalars: SmallVec<[Value; 2]> = operands.iter().map(extract).collect();
            let result = build(cx, &scalars);
            llvm::InsertElement::build(cx, row, result, lane).result(cx)
        })
    }
}

/// The fast-math flags of an op of arith or math.
pub(super) fn fast_math(op: Op, ir: &Ir) -> llvm::FastMath {
    let flags = op.property(ir, "fastmath").and_then(|own| AsAttribute::from_attribute(ir, own));
    flags.map_or(llvm::FastMath::NONE, lowered_fast_math)
}

fn unroll<const N: usize>(
    op: Op,
    operands: &[Value],
    cx: &mut Converter<'_>,
    build: &mut dyn FnMut(&mut Converter<'_>, &[Value]) -> [Value; N],
) -> [Value; N] {
    let mut results = std::array::from_fn(|number| {
        let ty = op.result(cx, number).ty(cx);
        let ty = cx.types().convert_one(ty).expect("the result's type has been checked");
        poison(cx, ty)
    });
    let sizes = outer_sizes(op, cx);
    let mut position = vec![0; sizes.len()];
    for mut rest in 0..sizes.iter().product() {
        for (index, &size) in position.iter_mut().zip(&sizes).rev() {
            (*index, rest) = ((rest % size) as i64, rest / size);
        }
        let extract = |&operand| extract_value(cx, operand, &position);
        let rows: SmallVec<[Value; 3]> = operands.iter().map(extract).collect();
        for (result, row) in results.iter_mut().zip(build(cx, &rows)) {
            *result = insert_value(cx, *result, row, &position);
        }
    }
    results
}

/// All sizes but the last, if the op's first operand is a vector.
fn outer_sizes(op: Op, ir: &Ir) -> SmallVec<[u64; 2]> {
    let shape = op.operand(ir, 0).ty(ir).shape(ir).unwrap_or_default();
    shape[..shape.len().saturating_sub(1)].iter().filter_map(|dim| dim.size()).collect()
}

fn is_llvm_number(ctx: &Context, ty: Type) -> bool {
    ty.constant_width(ctx).is_some() || llvm::is_compatible_float(ctx, ty)
}

/// A property of arith, index or math as the llvm dialect stores it. They number predicates alike.
fn lowered_property(ctx: &Context, old: NamedAttribute) -> NamedAttribute {
    let (key, value) = if let Some(flags) = arith::FastMath::from_attribute(ctx, old.value) {
        ("fastmathFlags", lowered_fast_math(flags).into_attribute(ctx))
    } else if let Some(flags) = arith::Overflow::from_attribute(ctx, old.value) {
        let flags = llvm::Overflow::from_bits(flags.bits()).expect("both have the same bits");
        ("overflowFlags", flags.into_attribute(ctx))
    } else if let Some(predicate) = index::Predicate::from_attribute(ctx, old.value) {
        ("predicate", predicate.0.into_attribute(ctx))
    } else {
        return old;
    };
    NamedAttribute::new(ctx, key, value)
}

fn lowered_fast_math(flags: arith::FastMath) -> llvm::FastMath {
    use {arith::FastMath as Old, llvm::FastMath as New};
    let pairs = [
        (Old::REASSOC, New::REASSOC),
        (Old::NNAN, New::NNAN),
        (Old::NINF, New::NINF),
        (Old::NSZ, New::NSZ),
        (Old::ARCP, New::ARCP),
        (Old::CONTRACT, New::CONTRACT),
        (Old::AFN, New::AFN),
    ];
    let set = pairs.into_iter().filter(|&(old, _)| flags.contains(old));
    set.fold(New::NONE, |all, (_, new)| all | new)
}
