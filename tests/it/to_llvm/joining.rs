//! A dialect from outside the library joins the lowering.

use ixir::context::TypeKind;
use ixir::convert::{Conversion, TypeList};
use ixir::dialects::llvm::{Call, FunctionType};
use ixir::dialects::scf;
use ixir::lower::to_llvm::{self, LowerToLlvm, declare_function, index_type};
use ixir::prelude::*;

use super::{check_pieces, lower};
use crate::program::parse;

/// A tuple becomes its members, and `u.hash` calls a function of the runtime with them. `u.if`
/// becomes `scf.if`.
fn add_patterns(conversion: &mut Conversion) {
    conversion.target().illegal("u");
    conversion.types().add_many(|ty, types| match ty.kind(types) {
        TypeKind::Tuple(members) => types.convert_all(members.to_vec()).map(TypeList::from_vec),
        _ => None,
    });
    conversion.add_for("u.hash", |op, operands, cx| {
        let (index, inputs) =
            (index_type(cx), operands.all().iter().map(|own| own.ty(cx)).collect());
        let ty = FunctionType::new(cx, index, inputs, false).ok()?;
        let hash = declare_function(cx, op, "hash", ty)?;
        let call = Call::direct(cx, hash, ty, operands.all());
        cx.replace_op_with(op, call);
        Some(())
    });
    conversion.add_for("u.if", |op, operands, cx| {
        let new = scf::If::build(cx, operands.single(0), &[]);
        let body = op.region(cx, 0).entry_block(cx)?;
        new.fill_then(cx, |cx| {
            let end = scf::Yield::build(cx, &[]);
            cx.rewriter().merge_block(body, InsertPoint::Before(*end), &[]);
        });
        cx.replace_op(op, &[]);
        Some(())
    });
}

fn lower_with_dialect(text: &str) -> Result<String, Diagnostic> {
    let mut registry = ixir::dialects::all();
    registry.attach_to_dialect("u", LowerToLlvm(add_patterns));
    registry.attach_to_dialect("u", ixir::definition::OpenDialect);
    let (mut ir, module) =
        parse(&Context::new(registry), &text.replace("PAIR", "tuple<index, i1>"));
    to_llvm::lower_remaining(&mut ir, module)?;
    module.verify(&ir)?;
    Ok(module.display(&ir).to_string())
}

#[test]
fn its_types_pass_through_calls_and_branches_and_its_function_is_declared_once() {
    let printed = lower_with_dialect(
        r#"func.func @f(%p: PAIR) -> (PAIR, index) {
             %q, %n = call @f(%p) : (PAIR) -> (PAIR, index)
             cf.br ^next(%q : PAIR)
           ^next(%r: PAIR):
             %0 = "u.hash"(%r) : (PAIR) -> index
             %1 = "u.hash"(%p) : (PAIR) -> index
             return %r, %0 : PAIR, index
           }"#,
    );
    check_pieces(
        &printed.unwrap(),
        &[
            "module {\n  llvm.func @hash(i64, i1) -> i64\n  llvm.func @f(%arg0: i64, %arg1: i1)",
            "-> !llvm.struct<(i64, i1, i64)>",
            "llvm.br ^bb1(%1, %2 : i64, i1)",
            "llvm.call @hash(%4, %5)",
            "llvm.call @hash(%arg0, %arg1)",
        ],
    );
}

#[test]
fn its_ops_may_hold_and_become_structured_control_flow() {
    let printed = lower_with_dialect(
        r#"func.func @f(%c: i1, %n: index) {
             "u.if"(%c) ({ scf.for %i = %n to %n step %n { func.call @f(%c, %i) : (i1, index) -> () } }) : (i1) -> ()
             return
           }"#,
    )
    .unwrap();
    check_pieces(&printed, &["llvm.cond_br %arg0", "llvm.icmp", "llvm.call @f(%arg0, %0)"]);
    assert!(!printed.contains("cast") && !printed.contains("cf."), "{printed}");
}

#[test]
fn an_op_that_it_makes_illegal_must_be_lowered() {
    let error = lower_with_dialect(r#""u.other"() : () -> ()"#).unwrap_err().to_string();
    assert!(error.contains("'u.other' op cannot be converted"), "{error}");
}

#[test]
fn a_module_that_is_lowered_is_not_edited_again() {
    let (mut ir, module) = lower("func.func @f() { return }");
    let before = ir.revision();
    to_llvm::lower_remaining(&mut ir, module).unwrap();
    assert_eq!(ir.revision(), before);
}
