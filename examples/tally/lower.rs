//! From the `tally` dialect to func, arith and scf. A decimal becomes the `i64` of its units.

use ixir::convert::{Conversion, Converter, Operands, Target, TypeConverter, convert_types_only};
use ixir::definition::I64;
use ixir::dialects::arith::{self, IntPredicate};
use ixir::dialects::memref::{Alloca, Load, MemRefType, Store};
use ixir::dialects::{func, scf};
use ixir::pass::{self, Canonicalizer, Cse, Pipeline};
use ixir::prelude::*;

use crate::dialect::{
    Add, Call, Cmp, Const, Decimal, Div, Func, If, Mul, Predicate, Rem, Return, Sub, While, Yield,
};

pub(crate) fn add_passes(pipeline: &mut Pipeline<'_>) {
    pipeline.add(pass::from_fn("tally-lower", |ir, module, _| lower(ir, module)));
    pipeline.nest("func.func").add(Canonicalizer::new()).add(Cse::new());
}

fn lower(ir: &mut Ir, module: Op) -> crate::Result<()> {
    let mut conversion = Conversion::new(ir, Target::new(), TypeConverter::new());
    conversion.target().illegal("tally").legal("builtin").legal("arith");
    conversion.types().add(|ty, types| ty.cast::<Decimal>(types).map(|_| I64::ty(types)));
    add_patterns(&mut conversion);
    func::add_structural_conversion(&mut conversion);
    scf::add_structural_conversion(&mut conversion);
    add_slot_conversion(&mut conversion);
    conversion.apply_full(ir, module)
}

fn add_patterns(conversion: &mut Conversion) {
    conversion
        .add_replacement(|op: Const, _, cx| arith::Constant::int(cx, I64::ty(cx), op.units(cx)))
        .add_replacement(|_: Add, new, cx| arith::AddI::build(cx, new.single(0), new.single(1)))
        .add_replacement(|_: Sub, new, cx| arith::SubI::build(cx, new.single(0), new.single(1)))
        .add_replacement(|_: Mul, new, cx| arith::MulI::build(cx, new.single(0), new.single(1)))
        .add_replacement(|_: Div, new, cx| arith::DivSI::build(cx, new.single(0), new.single(1)))
        .add_replacement(|_: Rem, new, cx| arith::RemSI::build(cx, new.single(0), new.single(1)))
        .add_replacement(|_: Return, new, cx| func::Return::build(cx, new.all()))
        .add_replacement(lower_cmp)
        .add_replacement(lower_if)
        .add_replacement(lower_while)
        .add_replacement(lower_yield)
        .add_replacement(lower_func)
        .add_replacement(lower_call);
}

/// Variables are still in stack slots if the program was not optimised.
fn add_slot_conversion(conversion: &mut Conversion) {
    conversion.target().legal_if_types_are("memref");
    conversion.types().add(|ty, types| {
        let element = MemRefType::from_type(types, ty)?.element_type(types);
        let element = types.convert_one(element)?;
        Some(Type::memref(types, &[], element))
    });
    conversion
        .add(convert_types_only::<Alloca>)
        .add(convert_types_only::<Load>)
        .add(convert_types_only::<Store>);
}

fn lower_cmp(op: Cmp, operands: &Operands, cx: &mut Converter<'_>) -> arith::CmpI {
    let predicate = match op.predicate(cx) {
        Predicate::Eq => IntPredicate::Eq,
        Predicate::Ne => IntPredicate::Ne,
        Predicate::Lt => IntPredicate::Slt,
        Predicate::Le => IntPredicate::Sle,
        Predicate::Gt => IntPredicate::Sgt,
        Predicate::Ge => IntPredicate::Sge,
    };
    arith::CmpI::build(cx, operands.single(0), operands.single(1), predicate)
}

fn lower_if(op: If, operands: &Operands, cx: &mut Converter<'_>) -> scf::If {
    let types = vec![I64::ty(cx); op.num_results(cx)];
    let new = scf::If::build(cx, operands.single(0), &types);
    cx.rewriter().move_regions(*op, *new);
    new
}

fn lower_while(op: While, operands: &Operands, cx: &mut Converter<'_>) -> scf::While {
    let types = vec![I64::ty(cx); op.num_results(cx)];
    let new = scf::While::build(cx, operands.all(), &types);
    cx.rewriter().move_regions(*op, *new);
    new
}

/// An op is lowered before those in its regions, so the owner is already of scf here.
fn lower_yield(op: Yield, operands: &Operands, cx: &mut Converter<'_>) -> Op {
    let values = operands.all();
    let region = op.parent_region(cx).expect("the op is nested in the module");
    match region.parent_op(cx).cast::<scf::While>(cx) {
        Some(owner) if owner.before(cx) == region => {
            *scf::Condition::build(cx, values[0], &values[1..])
        }
        _ => *scf::Yield::build(cx, values),
    }
}

fn lower_func(op: Func, _: &Operands, cx: &mut Converter<'_>) -> func::Func {
    let new = func::Func::build(cx, op.sym_name(cx), op.function_type(cx));
    new.set_sym_visibility(cx, op.sym_visibility(cx));
    cx.rewriter().move_regions(*op, *new);
    new
}

fn lower_call(op: Call, operands: &Operands, cx: &mut Converter<'_>) -> func::Call {
    func::Call::build(cx, operands.all(), op.callee(cx), &[I64::ty(cx)])
}
