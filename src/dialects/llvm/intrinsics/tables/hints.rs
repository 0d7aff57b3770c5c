//! Hints for the optimiser, annotations, traps, and the numbers of exceptions' types.

use super::{BASE, Byte, POINTER, PURE, SAME_TYPES, immediate, one, operand};
use crate::definition::{AttributePredicate, I1, I32};
use crate::dialects::llvm::intrinsics::shapes::{Argument, Returns, Shape};
use crate::dialects::llvm::ops::constraints::{Compatible, Integer};
use crate::dialects::llvm::{IntegerAttr, PointerType};

table! {
    EXPECT: "expect";
    EXPECT_WITH_PROBABILITY: "expect.with.probability";
    IS_CONSTANT: "is.constant";
    SSA_COPY: "ssa.copy";
    TRAP: "trap", "debugtrap";
    UBSAN_TRAP: "ubsantrap";
    TYPE_ID: "eh.typeid.for";
    VARIABLE_ANNOTATION: "var.annotation";
    POINTER_ANNOTATION: "ptr.annotation";
    INTEGER_ANNOTATION: "annotation";
}

const EXPECT: Shape = Shape {
    arguments: &[operand::<Integer>("value"), operand::<Integer>("expected")],
    format: Some("$value `,` $expected attr-dict `:` type($value)"),
    ..SAME_TYPES
};
const EXPECT_WITH_PROBABILITY: Shape = Shape {
    arguments: &[
        operand::<Integer>("value"),
        operand::<Integer>("expected"),
        immediate::<f64>("prob"),
    ],
    format: Some("$value `,` $expected `,` $prob attr-dict `:` type($value)"),
    ..SAME_TYPES
};
const IS_CONSTANT: Shape =
    Shape { arguments: &[operand::<Compatible>("value")], returns: one::<I1>(), ..PURE };
const SSA_COPY: Shape = Shape {
    arguments: &[operand::<Compatible>("value")],
    format: Some("$value attr-dict `:` type($value)"),
    ..SAME_TYPES
};
const TRAP: Shape = Shape { overloaded_arguments: &[], format: Some("attr-dict"), ..BASE };
const UBSAN_TRAP: Shape = Shape {
    arguments: &[Argument::Immediate("failureKind", byte_constant)],
    format: Some("prop-dict attr-dict"),
    ..TRAP
};
const TYPE_ID: Shape = Shape {
    arguments: &[POINTER],
    traits: &[],
    format: Some("$pointer attr-dict `:` functional-type(operands, results)"),
    ..PURE
};

const TEXT: Argument = operand::<PointerType>("text");
const FILE: Argument = operand::<PointerType>("file");
const LINE: Argument = operand::<I32>("line");

const VARIABLE_ANNOTATION: Shape = Shape {
    arguments: &[POINTER, TEXT, FILE, LINE, operand::<PointerType>("arguments")],
    overloaded_arguments: &[0, 1],
    ..BASE
};
const POINTER_ANNOTATION: Shape =
    Shape { returns: Returns::LikeFirstOperand, ..VARIABLE_ANNOTATION };
const INTEGER_ANNOTATION: Shape =
    Shape { arguments: &[operand::<Integer>("value"), TEXT, FILE, LINE], ..POINTER_ANNOTATION };

fn byte_constant() -> AttributePredicate {
    AttributePredicate::of::<IntegerAttr>()
        .narrowed("an 'i8'", |value, ctx| value.ty(ctx) == Some(Byte::ty(ctx)))
}
