//! The casts that state their rounding mode, and whether they may raise a floating-point exception.
//! They are not pure: they may read the processor's rounding mode, and set its status flags.

use super::{BASE, one, operand};
use crate::definition::{AsAttribute, AttributePredicate};
use crate::dialects::llvm::intrinsics::shapes::{Argument, Shape};
use crate::dialects::llvm::ops::constraints::Compatible;
use crate::dialects::llvm::{FPExceptionBehavior, RoundingMode};

table! {
    ROUNDED: "experimental.constrained.uitofp", "experimental.constrained.sitofp";
    ROUNDED: "experimental.constrained.fptrunc";
    EXACT: "experimental.constrained.fpext";
}

const INPUT: Argument = operand::<Compatible>("input");
const ROUNDING: Argument =
    Argument::Metadata("roundingmode", AttributePredicate::of::<RoundingMode>, |ctx, mode| {
        Some(format!("round.{}", RoundingMode::from_attribute(ctx, mode)?.keyword()))
    });
const EXCEPTIONS: Argument = Argument::Metadata(
    "fpExceptionBehavior",
    AttributePredicate::of::<FPExceptionBehavior>,
    |ctx, mode| {
        Some(format!("fpexcept.{}", FPExceptionBehavior::from_attribute(ctx, mode)?.keyword()))
    },
);

const EXACT: Shape = Shape {
    arguments: &[INPUT, EXCEPTIONS],
    returns: one::<Compatible>(),
    overloaded_results: &[0],
    format: Some("$input $fpExceptionBehavior attr-dict `:` type($input) `to` type($result)"),
    ..BASE
};
const ROUNDED: Shape = Shape {
    arguments: &[INPUT, ROUNDING, EXCEPTIONS],
    format: Some(
        "$input $roundingmode $fpExceptionBehavior attr-dict `:` type($input) `to` type($result)",
    ),
    ..EXACT
};
