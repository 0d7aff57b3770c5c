//! The intrinsics and their shapes, in a table for each family.

/// Each line has a shape and the intrinsics that have it. After `as` comes LLVM's name, if it is not
/// the op's.
macro_rules! table {
    ($($shape:ident: $($name:literal $(as $llvm_name:literal)?),+;)*) => {
        pub(super) static TABLE: &[super::Entry] = &[$($(super::Entry {
            op_name: concat!("llvm.intr.", $name),
            llvm_name: [$(concat!("llvm.", $llvm_name),)? concat!("llvm.", $name)][0],
            shape: &$shape,
        },)+)*];
    };
}

mod constrained;
mod coroutines;
mod hints;
mod memory;
mod numbers;
mod predicated;
mod vectors;

use super::Entry;
use super::shapes::{Argument, Extras, Returns, Shape};
use crate::context::Type;
use crate::define_constraint;
use crate::definition::Trait::{Pure, SameOperandsAndResultType};
use crate::definition::{AsAttribute, AttributePredicate, TypeConstraint, TypePredicate};
use crate::dialects::llvm::ops::constraints::{
    Bools, Compatible, Floats, Integers, Pointers, Vector,
};
use crate::dialects::llvm::{PointerType, is_compatible_float};

pub(super) static TABLES: [&[Entry]; 7] = [
    numbers::TABLE,
    memory::TABLE,
    hints::TABLE,
    vectors::TABLE,
    predicated::TABLE,
    constrained::TABLE,
    coroutines::TABLE,
];

/// What the other shapes start from: it may have any effect, and is overloaded on its first argument.
const BASE: Shape = Shape {
    arguments: &[],
    returns: Returns::Nothing,
    overloaded_results: &[],
    overloaded_arguments: &[0],
    traits: &[],
    extras: Extras::None,
    format: None,
    attach_hooks: |_, _| {},
};
const PURE: Shape = Shape { returns: one::<Compatible>(), traits: &[Pure], ..BASE };
const SAME_TYPES: Shape = Shape { traits: &[Pure, SameOperandsAndResultType], ..PURE };

const UNARY: Option<&str> = Some("`(` $a `)` attr-dict `:` functional-type(operands, results)");
const OPERANDS: Option<&str> = Some("operands attr-dict `:` functional-type(operands, results)");
const RESULT_ALONE: Option<&str> = Some("attr-dict `:` type($result)");

const POINTER: Argument = operand::<PointerType>("pointer");
const MASK: Argument = operand::<Mask>("mask");
const VOLATILE: Argument = immediate::<bool>("isVolatile");

define_constraint! {
    struct Byte = "'i8'", only |ctx| Type::integer(ctx, 8);
    struct ScalarFloat = "a float of LLVM", |ty, ctx| is_compatible_float(ctx, ty);
    struct Mask = "a vector of 'i1'", |ty, ctx| Vector::accepts(ty, ctx) && Bools::accepts(ty, ctx);
    struct IntegerVector = "a vector of signless integers", |ty, ctx| Vector::accepts(ty, ctx) && Integers::accepts(ty, ctx);
    struct FloatVector = "a vector of floats of LLVM", |ty, ctx| Vector::accepts(ty, ctx) && Floats::accepts(ty, ctx);
    struct PointerVector = "a vector of pointers", |ty, ctx| Vector::accepts(ty, ctx) && Pointers::accepts(ty, ctx);
}

const fn operand<C: TypeConstraint + 'static>(name: &'static str) -> Argument {
    Argument::Operand(name, TypePredicate::of::<C>)
}

const fn immediate<P: AsAttribute + 'static>(key: &'static str) -> Argument {
    Argument::Immediate(key, AttributePredicate::of::<P>)
}

const fn one<C: TypeConstraint + 'static>() -> Returns {
    Returns::One(TypePredicate::of::<C>)
}
