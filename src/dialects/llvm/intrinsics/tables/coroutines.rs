//! The intrinsics from which LLVM splits a coroutine into functions.

use super::{BASE, OPERANDS, POINTER, RESULT_ALONE, one, operand};
use crate::define_constraint;
use crate::definition::{I1, I32};
use crate::dialects::llvm::intrinsics::shapes::{Argument, Returns, Shape};
use crate::dialects::llvm::ops::constraints::Compatible;
use crate::dialects::llvm::{PointerType, TokenType};

table! {
    ID: "coro.id";
    BEGIN_OR_FREE: "coro.begin", "coro.free";
    SIZE: "coro.size", "coro.align";
    SAVE: "coro.save";
    SUSPEND: "coro.suspend";
    END: "coro.end";
    RESUME: "coro.resume";
    PROMISE: "coro.promise";
}

define_constraint! {
    struct Token = "'!llvm.token'", only |ctx| *TokenType::new(ctx).expect("it has nothing to check");
}

const TOKEN: Argument = operand::<Token>("token");
const ALIGNMENT: Argument = operand::<I32>("alignment");

const SAVE: Shape = Shape {
    arguments: &[POINTER],
    returns: one::<Compatible>(),
    overloaded_arguments: &[],
    format: OPERANDS,
    ..BASE
};
const ID: Shape = Shape {
    arguments: &[
        ALIGNMENT,
        operand::<PointerType>("promise"),
        operand::<PointerType>("coroutine"),
        operand::<PointerType>("functions"),
    ],
    ..SAVE
};
const BEGIN_OR_FREE: Shape = Shape { arguments: &[TOKEN, POINTER], ..SAVE };
const SIZE: Shape =
    Shape { arguments: &[], overloaded_results: &[0], format: RESULT_ALONE, ..SAVE };
const SUSPEND: Shape = Shape {
    arguments: &[TOKEN, operand::<I1>("is_final")],
    format: Some("$token `,` $is_final attr-dict `:` type($result)"),
    ..SAVE
};
const END: Shape = Shape { arguments: &[POINTER, operand::<I1>("unwinds"), TOKEN], ..SAVE };
const RESUME: Shape = Shape {
    returns: Returns::Nothing,
    format: Some("$pointer attr-dict `:` type($pointer)"),
    ..SAVE
};
const PROMISE: Shape =
    Shape { arguments: &[POINTER, ALIGNMENT, operand::<I1>("is_from_promise")], ..SAVE };
