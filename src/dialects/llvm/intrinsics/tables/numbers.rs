//! Arithmetic on floats and integers, or on each lane of a vector of them.

use super::{PURE, SAME_TYPES, ScalarFloat, UNARY, immediate, one, operand};
use crate::context::Registry;
use crate::definition::Trait::{Pure, SameTypeOperands};
use crate::dialects::llvm::StructType;
use crate::dialects::llvm::intrinsics::shapes::{Extras, Returns, Shape};
use crate::dialects::llvm::ops::constraints::{Floats, Integer, Integers};

table! {
    FLOAT_UNARY: "fabs", "sqrt", "ceil", "floor", "trunc", "rint", "nearbyint", "round", "roundeven";
    FLOAT_UNARY: "exp", "exp2", "exp10", "log", "log2", "log10";
    FLOAT_UNARY: "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh";
    FLOAT_BINARY: "pow", "atan2", "copysign", "maxnum", "minnum", "maximum", "minimum";
    FLOAT_TERNARY: "fma", "fmuladd";
    FLOAT_AND_POWER: "powi", "ldexp";
    FLOAT_TO_INTEGER: "lround", "lrint", "llrint";
    SCALAR_FLOAT_TO_INTEGER: "llround";
    FREXP: "frexp";
    SINCOS: "sincos";
    IS_FPCLASS: "is.fpclass";

    INTEGER_UNARY: "bitreverse", "bswap", "ctpop";
    INTEGER_BINARY: "smax", "smin", "umax", "umin";
    INTEGER_BINARY: "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat";
    INTEGER_TERNARY: "fshl", "fshr";
    WITH_OVERFLOW: "sadd.with.overflow", "ssub.with.overflow", "smul.with.overflow";
    WITH_OVERFLOW: "uadd.with.overflow", "usub.with.overflow", "umul.with.overflow";
    COUNT_ZEROS: "ctlz", "cttz";
    ABS: "abs";
    THREE_WAY_COMPARE: "scmp", "ucmp";
}

const BINARY: Option<&str> =
    Some("`(` $a `,` $b `)` attr-dict `:` functional-type(operands, results)");
const TERNARY: Option<&str> =
    Some("`(` $a `,` $b `,` $c `)` attr-dict `:` functional-type(operands, results)");

const FLOAT_UNARY: Shape = Shape {
    arguments: &[operand::<Floats>("a")],
    extras: Extras::FastMath,
    format: UNARY,
    ..SAME_TYPES
};
const FLOAT_BINARY: Shape = Shape {
    arguments: &[operand::<Floats>("a"), operand::<Floats>("b")],
    format: BINARY,
    ..FLOAT_UNARY
};
const FLOAT_TERNARY: Shape = Shape {
    arguments: &[operand::<Floats>("a"), operand::<Floats>("b"), operand::<Floats>("c")],
    format: TERNARY,
    ..FLOAT_UNARY
};
const FLOAT_AND_POWER: Shape = Shape {
    arguments: &[operand::<Floats>("a"), operand::<Integer>("b")],
    overloaded_arguments: &[0, 1],
    traits: &[Pure],
    ..FLOAT_BINARY
};
const FLOAT_TO_INTEGER: Shape =
    Shape { arguments: &[operand::<Floats>("a")], overloaded_results: &[0], format: UNARY, ..PURE };
const SCALAR_FLOAT_TO_INTEGER: Shape =
    Shape { arguments: &[operand::<ScalarFloat>("a")], ..FLOAT_TO_INTEGER };
const FLOAT_TO_PAIR: Shape = Shape { returns: Returns::Pair, traits: &[Pure], ..FLOAT_UNARY };
const FREXP: Shape =
    Shape { overloaded_results: &[0, 1], overloaded_arguments: &[], ..FLOAT_TO_PAIR };
const SINCOS: Shape = Shape { attach_hooks: attach_pair_check, ..FLOAT_TO_PAIR };
const IS_FPCLASS: Shape =
    Shape { arguments: &[operand::<Floats>("a"), immediate::<i32>("bit")], ..PURE };

const INTEGER_UNARY: Shape =
    Shape { arguments: &[operand::<Integers>("a")], format: UNARY, ..SAME_TYPES };
const INTEGER_BINARY: Shape = Shape {
    arguments: &[operand::<Integers>("a"), operand::<Integers>("b")],
    format: BINARY,
    ..SAME_TYPES
};
const INTEGER_TERNARY: Shape = Shape {
    arguments: &[operand::<Integers>("a"), operand::<Integers>("b"), operand::<Integers>("c")],
    format: TERNARY,
    ..SAME_TYPES
};
const THREE_WAY_COMPARE: Shape = Shape {
    returns: one::<Integers>(),
    overloaded_results: &[0],
    traits: &[Pure, SameTypeOperands],
    ..INTEGER_BINARY
};
const WITH_OVERFLOW: Shape =
    Shape { returns: Returns::Pair, overloaded_arguments: &[], format: None, ..THREE_WAY_COMPARE };
const COUNT_ZEROS: Shape = Shape {
    arguments: &[operand::<Integers>("a"), immediate::<bool>("is_zero_poison")],
    ..SAME_TYPES
};
const ABS: Shape = Shape {
    arguments: &[operand::<Integers>("a"), immediate::<bool>("is_int_min_poison")],
    ..PURE
};

/// The result is a struct of two values like the operand.
fn attach_pair_check(registry: &mut Registry, name: &str) {
    registry.attach_verifier(name, |op, ir| {
        let (input, pair) =
            (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir).cast::<StructType>(ir));
        if !pair.is_some_and(|pair| pair.fields(ir).eq([input; 2])) {
            return Err(
                op.op_error(ir, "needs a struct of two values like its operand as its result")
            );
        }
        Ok(())
    });
}
