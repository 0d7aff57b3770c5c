//! The `vp` intrinsics, which work on the first `length` lanes of vectors where a mask is set.

use super::{
    BASE, FloatVector, IntegerVector, MASK, POINTER, PURE, PointerVector, ScalarFloat, operand,
};
use crate::definition::{I32, Trait};
use crate::dialects::llvm::intrinsics::shapes::{Argument, Shape};
use crate::dialects::llvm::ops::constraints::{Integer, Vector};

table! {
    INTEGER_BINARY: "vp.add", "vp.sub", "vp.mul", "vp.smax", "vp.smin", "vp.umax", "vp.umin";
    INTEGER_BINARY: "vp.and", "vp.or", "vp.xor", "vp.shl", "vp.lshr", "vp.ashr";
    DIVISION: "vp.sdiv", "vp.udiv", "vp.srem", "vp.urem";
    FLOAT_UNARY: "vp.fneg";
    FLOAT_BINARY: "vp.fadd", "vp.fsub", "vp.fmul", "vp.fdiv", "vp.frem";
    FLOAT_TERNARY: "vp.fma", "vp.fmuladd";
    SELECT: "vp.select", "vp.merge";

    REDUCE_INTEGERS: "vp.reduce.add", "vp.reduce.mul", "vp.reduce.and", "vp.reduce.or", "vp.reduce.xor";
    REDUCE_INTEGERS: "vp.reduce.smax", "vp.reduce.smin", "vp.reduce.umax", "vp.reduce.umin";
    REDUCE_FLOATS: "vp.reduce.fadd", "vp.reduce.fmul", "vp.reduce.fmax", "vp.reduce.fmin";

    CAST_INTEGERS: "vp.trunc", "vp.zext", "vp.sext", "vp.uitofp", "vp.sitofp", "vp.inttoptr";
    CAST_FLOATS: "vp.fptrunc", "vp.fpext", "vp.fptoui", "vp.fptosi";
    CAST_POINTERS: "vp.ptrtoint";

    LOAD: "vp.load";
    STORE: "vp.store";
    STRIDED_LOAD: "experimental.vp.strided.load";
    STRIDED_STORE: "experimental.vp.strided.store";
}

const LENGTH: Argument = operand::<I32>("length");
const STRIDE: Argument = operand::<Integer>("stride");
const VECTOR: Argument = operand::<Vector>("a");
const INTEGERS: Argument = operand::<IntegerVector>("a");
const FLOATS: Argument = operand::<FloatVector>("a");
const MORE_FLOATS: Argument = operand::<FloatVector>("b");

const INTEGER_BINARY: Shape =
    Shape { arguments: &[INTEGERS, operand::<IntegerVector>("b"), MASK, LENGTH], ..PURE };
/// It may trap, and so must not be speculated.
const DIVISION: Shape = Shape { traits: &[Trait::NoMemoryEffect], ..INTEGER_BINARY };
const FLOAT_UNARY: Shape = Shape { arguments: &[FLOATS, MASK, LENGTH], ..PURE };
const FLOAT_BINARY: Shape = Shape { arguments: &[FLOATS, MORE_FLOATS, MASK, LENGTH], ..PURE };
const FLOAT_TERNARY: Shape =
    Shape { arguments: &[FLOATS, MORE_FLOATS, operand::<FloatVector>("c"), MASK, LENGTH], ..PURE };
const SELECT: Shape = Shape {
    arguments: &[MASK, VECTOR, operand::<Vector>("b"), LENGTH],
    overloaded_arguments: &[1],
    ..PURE
};

const REDUCE_INTEGERS: Shape =
    Shape { arguments: &[operand::<Integer>("start"), INTEGERS, MASK, LENGTH], ..SELECT };
const REDUCE_FLOATS: Shape =
    Shape { arguments: &[operand::<ScalarFloat>("start"), FLOATS, MASK, LENGTH], ..SELECT };

const CAST_FLOATS: Shape = Shape { overloaded_results: &[0], ..FLOAT_UNARY };
const CAST_INTEGERS: Shape = Shape { arguments: &[INTEGERS, MASK, LENGTH], ..CAST_FLOATS };
const CAST_POINTERS: Shape =
    Shape { arguments: &[operand::<PointerVector>("a"), MASK, LENGTH], ..CAST_FLOATS };

const LOAD: Shape =
    Shape { arguments: &[POINTER, MASK, LENGTH], overloaded_results: &[0], traits: &[], ..PURE };
const STORE: Shape =
    Shape { arguments: &[VECTOR, POINTER, MASK, LENGTH], overloaded_arguments: &[0, 1], ..BASE };
const STRIDED_LOAD: Shape =
    Shape { arguments: &[POINTER, STRIDE, MASK, LENGTH], overloaded_arguments: &[0, 1], ..LOAD };
const STRIDED_STORE: Shape = Shape {
    arguments: &[VECTOR, POINTER, STRIDE, MASK, LENGTH],
    overloaded_arguments: &[0, 1, 2],
    ..BASE
};
