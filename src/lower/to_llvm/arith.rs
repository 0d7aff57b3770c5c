//! Lowering arith and index, except for the casts between floats.

use super::build::{
    Extension, bitcast, compare_ints, constant_attribute, index_constant, int_constant, resize_int,
    select, shaped_like,
};
use super::elementwise::{add_one_to_one, bits_row, number_row, replace_rows};
use super::index_type;
use super::prototypes::{Key, Prototype, entries_of};
use crate::context::limits::MAX_INTEGER_WIDTH;
use crate::context::{NamedAttribute, Type};
use crate::convert::{Conversion, Converter, Operands};
use crate::dialects::llvm::{self, ICmpPredicate};
use crate::dialects::{arith, index};
use crate::ir::{Op, Value};

const ONE_TO_ONE: &[(&str, &str)] = &[
    ("arith.addi", "llvm.add"),
    ("arith.subi", "llvm.sub"),
    ("arith.muli", "llvm.mul"),
    ("arith.divsi", "llvm.sdiv"),
    ("arith.divui", "llvm.udiv"),
    ("arith.remsi", "llvm.srem"),
    ("arith.remui", "llvm.urem"),
    ("arith.andi", "llvm.and"),
    ("arith.ori", "llvm.or"),
    ("arith.xori", "llvm.xor"),
    ("arith.shli", "llvm.shl"),
    ("arith.shrsi", "llvm.ashr"),
    ("arith.shrui", "llvm.lshr"),
    ("arith.maxsi", "llvm.intr.smax"),
    ("arith.maxui", "llvm.intr.umax"),
    ("arith.minsi", "llvm.intr.smin"),
    ("arith.minui", "llvm.intr.umin"),
    ("arith.negf", "llvm.fneg"),
    ("arith.addf", "llvm.fadd"),
    ("arith.subf", "llvm.fsub"),
    ("arith.mulf", "llvm.fmul"),
    ("arith.divf", "llvm.fdiv"),
    ("arith.remf", "llvm.frem"),
    ("arith.maximumf", "llvm.intr.maximum"),
    ("arith.minimumf", "llvm.intr.minimum"),
    ("arith.maxnumf", "llvm.intr.maxnum"),
    ("arith.minnumf", "llvm.intr.minnum"),
    ("arith.cmpi", "llvm.icmp"),
    ("arith.cmpf", "llvm.fcmp"),
    ("arith.select", "llvm.select"),
    ("arith.extsi", "llvm.sext"),
    ("arith.extui", "llvm.zext"),
    ("arith.trunci", "llvm.trunc"),
    ("arith.sitofp", "llvm.sitofp"),
    ("arith.uitofp", "llvm.uitofp"),
    ("arith.fptosi", "llvm.fptosi"),
    ("arith.fptoui", "llvm.fptoui"),
    ("index.add", "llvm.add"),
    ("index.sub", "llvm.sub"),
    ("index.mul", "llvm.mul"),
    ("index.divs", "llvm.sdiv"),
    ("index.divu", "llvm.udiv"),
    ("index.rems", "llvm.srem"),
    ("index.remu", "llvm.urem"),
    ("index.and", "llvm.and"),
    ("index.or", "llvm.or"),
    ("index.xor", "llvm.xor"),
    ("index.shl", "llvm.shl"),
    ("index.shrs", "llvm.ashr"),
    ("index.shru", "llvm.lshr"),
    ("index.maxs", "llvm.intr.smax"),
    ("index.maxu", "llvm.intr.umax"),
    ("index.mins", "llvm.intr.smin"),
    ("index.minu", "llvm.intr.umin"),
    ("index.cmp", "llvm.icmp"),
];

const DIVISIONS: [(&str, Division); 6] = [
    ("arith.ceildivui", Division::UnsignedUp),
    ("arith.ceildivsi", Division::SignedUp),
    ("arith.floordivsi", Division::SignedDown),
    ("index.ceildivu", Division::UnsignedUp),
    ("index.ceildivs", Division::SignedUp),
    ("index.floordivs", Division::SignedDown),
];

const INDEX_CASTS: [(&str, Extension); 4] = [
    ("arith.index_cast", Extension::Sign),
    ("arith.index_castui", Extension::Zero),
    ("index.casts", Extension::Sign),
    ("index.castu", Extension::Zero),
];

const WIDE_PRODUCTS: [(&str, Extension); 2] =
    [("arith.mulsi_extended", Extension::Sign), ("arith.mului_extended", Extension::Zero)];

/// How a division reads its operands, and which way it rounds.
#[derive(Clone, Copy)]
enum Division {
    UnsignedUp,
    SignedUp,
    SignedDown,
}

pub(super) fn add_patterns(conversion: &mut Conversion) {
    add_one_to_one(conversion, ONE_TO_ONE);
    for name in ["arith.constant", "index.constant", "index.bool.constant"] {
        conversion.add_for(name, constant);
    }
    for (name, division) in DIVISIONS {
        conversion.add_for(name, move |op, operands, cx| {
            number_row(op, cx)?;
            replace_rows(op, operands, cx, |cx, row| [divide(cx, row[0], row[1], division)])
        });
    }
    for (name, extension) in INDEX_CASTS {
        conversion.add_for(name, move |op, operands, cx| {
            let ty = number_row(op, cx)?;
            replace_rows(op, operands, cx, |cx, row| [resize_int(cx, row[0], ty, extension)])
        });
    }
    for (name, extension) in WIDE_PRODUCTS {
        conversion.add_for(name, move |op, operands, cx| wide_product(op, operands, cx, extension));
    }
    conversion.add(sum_and_carry).add(reinterpret).add(index_width);
}

fn constant(op: Op, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let prototype = Prototype::cached(cx, Key::replacing(op, cx), |cx| {
        let (old, value) = (op.result(cx, 0).ty(cx), op.property(cx, "value")?);
        let ty =
            cx.types().convert_one(old).filter(|&ty| ty.cast::<llvm::StructType>(cx).is_none());
        let Some((ty, value)) = ty.zip(constant_attribute(cx, value)) else {
            return cx.decline("LLVM has no such constant");
        };
        let value = NamedAttribute::new(cx, "value", value);
        let entries = [&[value], entries_of(cx, op.attributes(cx))].concat();
        Prototype::new(cx, "llvm.mlir.constant", &entries, Some(ty))
    })?;
    let new = prototype.value(cx, &[]);
    cx.replace_op(op, &[new]);
    Some(())
}

/// Rounds towards zero, and then corrects by one. No step overflows unless the result does.
fn divide(cx: &mut Converter<'_>, dividend: Value, divisor: Value, division: Division) -> Value {
    let ty = dividend.ty(cx);
    let quotient = match division {
        Division::UnsignedUp => llvm::UDiv::build(cx, dividend, divisor).result(cx),
        _ => llvm::SDiv::build(cx, dividend, divisor).result(cx),
    };
    let product = llvm::Mul::build(cx, quotient, divisor).result(cx);
    let mut needs_step = compare_ints(cx, product, ICmpPredicate::Ne, dividend);
    let (step, sign_test) = match division {
        Division::UnsignedUp => (1, None),
        Division::SignedUp => (1, Some(ICmpPredicate::Sge)),
        Division::SignedDown => (-1, Some(ICmpPredicate::Slt)),
    };
    if let Some(predicate) = sign_test {
        // This has the sign of the exact quotient.
        let signs = llvm::XOr::build(cx, dividend, divisor).result(cx);
        let zero = int_constant(cx, ty, 0);
        let was_rounded_wrongly = compare_ints(cx, signs, predicate, zero);
        needs_step = llvm::And::build(cx, needs_step, was_rounded_wrongly).result(cx);
    }
    let step = int_constant(cx, ty, step);
    let stepped = llvm::Add::build(cx, quotient, step).result(cx);
    select(cx, needs_step, stepped, quotient)
}

fn wide_product(
    op: Op,
    operands: &Operands,
    cx: &mut Converter<'_>,
    extension: Extension,
) -> Option<()> {
    let ty = number_row(op, cx)?;
    let width =
        ty.scalar(cx).int_width(cx).filter(|width| (1..=MAX_INTEGER_WIDTH / 2).contains(width));
    let width = width.or_else(|| cx.decline("no integer type is twice as wide"))?;
    let wide = shaped_like(cx, ty, Type::integer(cx, 2 * width));
    replace_rows(op, operands, cx, |cx, row| {
        let [lhs, rhs] = [row[0], row[1]].map(|factor| resize_int(cx, factor, wide, extension));
        let product = llvm::Mul::build(cx, lhs, rhs).result(cx);
        let shift = int_constant(cx, wide, width.into());
        let high = llvm::LShr::build(cx, product, shift).result(cx);
        [product, high].map(|half| resize_int(cx, half, ty, extension))
    })
}

fn sum_and_carry(
    op: arith::AddUIExtended,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    number_row(*op, cx)?;
    replace_rows(*op, operands, cx, |cx, row| {
        let sum = llvm::Add::build(cx, row[0], row[1]).result(cx);
        [sum, compare_ints(cx, sum, ICmpPredicate::Ult, row[0])]
    })
}

fn reinterpret(op: arith::Bitcast, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    // A descriptor does not tell its element type, so a cast between memrefs changes nothing.
    let ty = op.result(cx).ty(cx);
    if let &[input] = operands.all()
        && cx.types().convert_one(ty) == Some(input.ty(cx))
    {
        cx.replace_op(*op, &[input]);
        return Some(());
    }
    let ty = bits_row(*op, cx).filter(|&ty| llvm::primitive_bits(cx, ty).is_some())?;
    replace_rows(*op, operands, cx, |cx, row| [bitcast(cx, row[0], ty)])
}

fn index_width(op: index::SizeOf, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let width = index_type(cx).int_width(cx)?;
    let width = index_constant(cx, width.into());
    cx.replace_op(*op, &[width]);
    Some(())
}
