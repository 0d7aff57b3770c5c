//! From the `tally` dialect to func, arith and scf. A decimal becomes the `i64` of its units.

use ixir::definition::I64;
use ixir::dialects::arith::{self, IntPredicate};
use ixir::dialects::{func, scf};
use ixir::pass::{self, Canonicalizer, Cse, Pipeline};
use ixir::prelude::*;
use ixir::rewrite::apply_once;

use crate::dialect::{
    Add, Call, Cmp, Const, Decimal, Div, Func, If, Mul, Predicate, Rem, Return, Sub, While, Yield,
};

pub(crate) fn add_passes(pipeline: &mut Pipeline<'_>) {
    pipeline.add(pass::from_fn("tally-lower", |ir, module, _| {
        let patterns = patterns(ir);
        let rw = &mut Rewriter::new(ir);
        rw.replace_types(module, |ty, ctx| ty.cast::<Decimal>(ctx).map(|_| I64::ty(ctx)))?;
        apply_once(rw, module, &patterns);
        Ok(())
    }));
    pipeline.nest("func.func").add(Canonicalizer::new()).add(Cse::new());
}

fn patterns(ctx: &Context) -> PatternSet {
    let mut patterns = PatternSet::new(ctx);
    patterns
        .add_replacement(|op: Const, rw| {
            arith::Constant::int(rw, op.result(rw).ty(rw), op.units(rw))
        })
        .add_replacement(|op: Add, rw| arith::AddI::build(rw, op.lhs(rw), op.rhs(rw)))
        .add_replacement(|op: Sub, rw| arith::SubI::build(rw, op.lhs(rw), op.rhs(rw)))
        .add_replacement(|op: Mul, rw| arith::MulI::build(rw, op.lhs(rw), op.rhs(rw)))
        .add_replacement(|op: Div, rw| arith::DivSI::build(rw, op.lhs(rw), op.rhs(rw)))
        .add_replacement(|op: Rem, rw| arith::RemSI::build(rw, op.lhs(rw), op.rhs(rw)))
        .add_replacement(lower_cmp)
        .add_replacement(lower_if)
        .add_replacement(lower_while)
        .add_replacement(lower_yield)
        .add_replacement(lower_func)
        .add_replacement(lower_return)
        .add_replacement(lower_call);
    patterns
}

fn lower_cmp(op: Cmp, rw: &mut Rewriter<'_>) -> arith::CmpI {
    let predicate = match op.predicate(rw) {
        Predicate::Eq => IntPredicate::Eq,
        Predicate::Ne => IntPredicate::Ne,
        Predicate::Lt => IntPredicate::Slt,
        Predicate::Le => IntPredicate::Sle,
        Predicate::Gt => IntPredicate::Sgt,
        Predicate::Ge => IntPredicate::Sge,
    };
    arith::CmpI::build(rw, op.lhs(rw), op.rhs(rw), predicate)
}

fn lower_if(op: If, rw: &mut Rewriter<'_>) -> scf::If {
    let types: Vec<_> = op.result_types(rw).collect();
    let new = scf::If::build(rw, op.condition(rw), &types);
    rw.move_regions(*op, *new);
    new
}

fn lower_while(op: While, rw: &mut Rewriter<'_>) -> scf::While {
    let inits: Vec<_> = op.inits(rw).collect();
    let types: Vec<_> = op.result_types(rw).collect();
    let new = scf::While::build(rw, &inits, &types);
    rw.move_regions(*op, *new);
    new
}

/// The ops in a region are lowered before its owner, so that is still a `tally` op here.
fn lower_yield(op: Yield, rw: &mut Rewriter<'_>) -> Op {
    let values: Vec<_> = op.values(rw).collect();
    let region = op.parent_region(rw).expect("the op is nested in the module");
    match region.parent_op(rw).cast::<While>(rw) {
        Some(owner) if owner.test(rw) == region => {
            *scf::Condition::build(rw, values[0], &values[1..])
        }
        _ => *scf::Yield::build(rw, &values),
    }
}

fn lower_func(op: Func, rw: &mut Rewriter<'_>) -> func::Func {
    let new = func::Func::build(rw, op.sym_name(rw), op.function_type(rw));
    new.set_sym_visibility(rw, op.sym_visibility(rw));
    rw.move_regions(*op, *new);
    new
}

fn lower_return(op: Return, rw: &mut Rewriter<'_>) -> func::Return {
    let values: Vec<_> = op.values(rw).collect();
    func::Return::build(rw, &values)
}

fn lower_call(op: Call, rw: &mut Rewriter<'_>) -> func::Call {
    let arguments: Vec<_> = op.arguments(rw).collect();
    func::Call::build(rw, &arguments, op.callee(rw), &[op.result(rw).ty(rw)])
}
