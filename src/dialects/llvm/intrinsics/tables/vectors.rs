//! The intrinsics on whole vectors: reductions, parts, masked accesses and matrices.

use super::{
    BASE, FloatVector, IntegerVector, MASK, OPERANDS, POINTER, PURE, PointerVector, RESULT_ALONE,
    ScalarFloat, UNARY, VOLATILE, immediate, one, operand,
};
use crate::context::Registry;
use crate::definition::{Arity, TypePredicate};
use crate::dialects::llvm::PointerType;
use crate::dialects::llvm::intrinsics::shapes::{Argument, Extras, Returns, Shape};
use crate::dialects::llvm::ops::constraints::{Integer, Vector};

table! {
    VSCALE: "vscale";
    STEP_VECTOR: "stepvector";
    LANE_MASK: "get.active.lane.mask";

    REDUCE_INTEGERS: "vector.reduce.add", "vector.reduce.mul";
    REDUCE_INTEGERS: "vector.reduce.and", "vector.reduce.or", "vector.reduce.xor";
    REDUCE_INTEGERS: "vector.reduce.smax", "vector.reduce.smin", "vector.reduce.umax", "vector.reduce.umin";
    REDUCE_FLOATS: "vector.reduce.fmax", "vector.reduce.fmin", "vector.reduce.fmaximum", "vector.reduce.fminimum";
    REDUCE_FLOATS_FROM_START: "vector.reduce.fadd", "vector.reduce.fmul";

    INSERT: "vector.insert";
    EXTRACT: "vector.extract";
    INTERLEAVE: "vector.interleave2";
    DEINTERLEAVE: "vector.deinterleave2";

    MASKED_LOAD: "masked.load";
    MASKED_STORE: "masked.store";
    GATHER: "masked.gather";
    SCATTER: "masked.scatter";
    EXPANDING_LOAD: "masked.expandload";
    COMPRESSING_STORE: "masked.compressstore";

    MATRIX_LOAD: "matrix.column.major.load";
    MATRIX_STORE: "matrix.column.major.store";
    MATRIX_MULTIPLY: "matrix.multiply";
    MATRIX_TRANSPOSE: "matrix.transpose";
}

const A: Argument = operand::<Vector>("a");
const B: Argument = operand::<Vector>("b");

const VSCALE: Shape =
    Shape { overloaded_results: &[0], overloaded_arguments: &[], traits: &[], ..PURE };
const STEP_VECTOR: Shape =
    Shape { returns: one::<IntegerVector>(), traits: PURE.traits, format: RESULT_ALONE, ..VSCALE };
const LANE_MASK: Shape = Shape {
    arguments: &[operand::<Integer>("base"), operand::<Integer>("n")],
    overloaded_results: &[0],
    format: Some("$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($result)"),
    ..PURE
};

const REDUCE_INTEGERS: Shape =
    Shape { arguments: &[operand::<IntegerVector>("a")], attach_hooks: attach_lane_check, ..PURE };
const REDUCE_FLOATS: Shape = Shape {
    arguments: &[operand::<FloatVector>("a")],
    extras: Extras::FastMath,
    format: UNARY,
    ..REDUCE_INTEGERS
};
const REDUCE_FLOATS_FROM_START: Shape = Shape {
    arguments: &[operand::<ScalarFloat>("start"), operand::<FloatVector>("a")],
    overloaded_arguments: &[1],
    format: None,
    ..REDUCE_FLOATS
};

const INSERT: Shape = Shape {
    arguments: &[A, B, immediate::<i64>("pos")],
    returns: Returns::LikeFirstOperand,
    overloaded_arguments: &[0, 1],
    format: Some("$b `,` $a `[` $pos `]` attr-dict `:` type($b) `into` type($a)"),
    ..PURE
};
const EXTRACT: Shape = Shape {
    arguments: &[A, immediate::<i64>("pos")],
    returns: one::<Vector>(),
    overloaded_results: &[0],
    format: Some("$a `[` $pos `]` attr-dict `:` type($result) `from` type($a)"),
    ..PURE
};
const INTERLEAVE: Shape =
    Shape { arguments: &[A, B], overloaded_arguments: &[], format: None, ..EXTRACT };
const DEINTERLEAVE: Shape = Shape { arguments: &[A], returns: Returns::Pair, ..PURE };

const ADDRESS: Argument = Argument::Aligned("address", TypePredicate::of::<PointerType>);
const ADDRESSES: Argument = Argument::Aligned("address", TypePredicate::of::<PointerVector>);

const LOAD: Shape = Shape { returns: one::<Vector>(), overloaded_results: &[0], ..BASE };
const MASKED_LOAD: Shape = Shape {
    arguments: &[ADDRESS, MASK, fallback(Arity::Optional)],
    extras: Extras::Nontemporal,
    format: OPERANDS,
    ..LOAD
};
/// MLIR declares a list of fallbacks here, which shows in the op's signature in Python.
const GATHER: Shape = Shape {
    arguments: &[ADDRESSES, MASK, fallback(Arity::Variadic)],
    format: OPERANDS,
    attach_hooks: attach_fallback_check,
    ..LOAD
};
const MASKED_STORE: Shape = Shape {
    arguments: &[A, ADDRESS, MASK],
    overloaded_arguments: &[0, 1],
    format: Some(
        "$a `,` $address `,` $mask attr-dict `:` type($a) `,` type($mask) `into` type($address)",
    ),
    ..BASE
};
const SCATTER: Shape = Shape { arguments: &[A, ADDRESSES, MASK], ..MASKED_STORE };
const EXPANDING_LOAD: Shape = Shape {
    arguments: &[POINTER, MASK, operand::<Vector>("fallback")],
    overloaded_arguments: &[],
    extras: Extras::ArgumentAttributes,
    ..LOAD
};
const COMPRESSING_STORE: Shape =
    Shape { arguments: &[A, POINTER, MASK], extras: Extras::ArgumentAttributes, ..BASE };

const STRIDE: Argument = operand::<Integer>("stride");
const ROWS: Argument = immediate::<i32>("rows");
const COLUMNS: Argument = immediate::<i32>("columns");

const MATRIX_LOAD: Shape = Shape {
    arguments: &[POINTER, STRIDE, VOLATILE, ROWS, COLUMNS],
    overloaded_arguments: &[1],
    format: Some(
        "$pointer `,` `<` `stride` `=` $stride `>` attr-dict \
         `:` type($result) `from` type($pointer) `stride` type($stride)",
    ),
    ..LOAD
};
const MATRIX_STORE: Shape = Shape {
    arguments: &[A, POINTER, STRIDE, VOLATILE, ROWS, COLUMNS],
    overloaded_arguments: &[0, 2],
    format: Some(
        "$a `,` $pointer `,` `<` `stride` `=` $stride `>` attr-dict \
         `:` type($a) `to` type($pointer) `stride` type($stride)",
    ),
    ..BASE
};
const MATRIX_MULTIPLY: Shape = Shape {
    arguments: &[
        A,
        B,
        immediate::<i32>("lhs_rows"),
        immediate::<i32>("lhs_columns"),
        immediate::<i32>("rhs_columns"),
    ],
    overloaded_arguments: &[0, 1],
    format: OPERANDS,
    ..EXTRACT
};
const MATRIX_TRANSPOSE: Shape = Shape {
    arguments: &[A, ROWS, COLUMNS],
    overloaded_arguments: &[],
    format: Some("$a attr-dict `:` type($a) `into` type($result)"),
    ..EXTRACT
};

/// The operand that gives the lanes which a mask leaves out.
const fn fallback(arity: Arity) -> Argument {
    Argument::OperandOrPoison("fallback", arity, TypePredicate::of::<Vector>)
}

fn attach_fallback_check(registry: &mut Registry, name: &str) {
    registry.attach_verifier(name, |op, ir| {
        if op.num_operands(ir) > 3 {
            return Err(op.op_error(ir, "takes at most one vector after its mask"));
        }
        Ok(())
    });
}

/// The result of a reduction, and the value that it starts from, are like one lane of its vector.
fn attach_lane_check(registry: &mut Registry, name: &str) {
    registry.attach_verifier(name, |op, ir| {
        let result = op.result(ir, 0).ty(ir);
        if op.operand_types(ir).any(|operand| operand.scalar(ir) != result) {
            return Err(op.op_error(ir, "needs the type of its operands' lanes for its result"));
        }
        Ok(())
    });
}
