//! The table of intrinsics.

use super::Entry;
use super::shapes::Argument::{self, Immediate, Operand};
use super::shapes::{
    Metadata, Returns, Shape, attach_memory_effects, attach_pair_check, attach_properties_syntax,
};
use crate::context::Type;
use crate::define_constraint;
use crate::definition::Trait::{Pure, SameOperandsAndResultType, SameTypeOperands};
use crate::definition::{AsAttribute, AttributePredicate, I1, TypeConstraint, TypePredicate};
use crate::dialects::llvm::ops::constraints::{Compatible, Floats, Integer, Integers, Pointers};
use crate::dialects::llvm::{IntegerAttr, PointerType, is_compatible_float};

/// Each line has a shape and the intrinsics that have it. After `as` comes LLVM's name, if it is not
/// the op's.
macro_rules! table {
    ($($shape:ident: $($name:literal $(as $llvm_name:literal)?),+;)*) => {
        &[$($(Entry {
            op_name: concat!("llvm.intr.", $name),
            llvm_name: [$(concat!("llvm.", $llvm_name),)? concat!("llvm.", $name)][0],
            shape: &$shape,
        },)+)*]
    };
}

pub(super) static TABLE: &[Entry] = table! {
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

    COPY: "memcpy", "memmove";
    COPY_INLINE: "memcpy.inline";
    FILL: "memset";
    FILL_INLINE: "memset.inline";
    PREFETCH: "prefetch";
    TAKES_POINTER: "lifetime.start", "lifetime.end", "stackrestore", "vastart" as "va_start", "vaend" as "va_end";
    VA_COPY: "vacopy" as "va_copy";
    STACK_SAVE: "stacksave";
    INVARIANT_START: "invariant.start";
    INVARIANT_END: "invariant.end";
    MAPS_POINTER: "launder.invariant.group", "strip.invariant.group";
    PTRMASK: "ptrmask";
    THREAD_LOCAL_ADDRESS: "threadlocal.address";

    EXPECT: "expect";
    EXPECT_WITH_PROBABILITY: "expect.with.probability";
    IS_CONSTANT: "is.constant";
    SSA_COPY: "ssa.copy";
    TRAP: "trap", "debugtrap";
    UBSAN_TRAP: "ubsantrap";
    TYPE_ID: "eh.typeid.for";

    VSCALE: "vscale";
    STEP_VECTOR: "stepvector";
    LANE_MASK: "get.active.lane.mask";
};

/// What the other shapes start from: it may have any effect, and is overloaded on its first argument.
const BASE: Shape = Shape {
    arguments: &[],
    returns: Returns::Nothing,
    overloaded_results: &[],
    overloaded_arguments: &[0],
    traits: &[],
    metadata: Metadata::None,
    format: None,
    attach_hooks: |_, _| {},
};
const PURE: Shape =
    Shape { returns: Returns::One(TypePredicate::of::<Compatible>), traits: &[Pure], ..BASE };
const SAME_TYPES: Shape = Shape { traits: &[Pure, SameOperandsAndResultType], ..PURE };

const UNARY: Option<&str> = Some("`(` $a `)` attr-dict `:` functional-type(operands, results)");
const BINARY: Option<&str> =
    Some("`(` $a `,` $b `)` attr-dict `:` functional-type(operands, results)");
const TERNARY: Option<&str> =
    Some("`(` $a `,` $b `,` $c `)` attr-dict `:` functional-type(operands, results)");

const FLOAT_UNARY: Shape = Shape {
    arguments: &[operand::<Floats>("a")],
    metadata: Metadata::FastMath,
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
    returns: Returns::One(TypePredicate::of::<Integers>),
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

const POINTER: Argument = operand::<PointerType>("pointer");
const SOURCE: Argument = operand::<PointerType>("source");
const VOLATILE: Argument = immediate::<bool>("isVolatile");

const COPY: Shape = Shape {
    arguments: &[POINTER, SOURCE, operand::<Integer>("len"), VOLATILE],
    overloaded_arguments: &[0, 1, 2],
    metadata: Metadata::Access,
    attach_hooks: attach_memory_effects,
    ..BASE
};
const COPY_INLINE: Shape =
    Shape { arguments: &[POINTER, SOURCE, immediate::<IntegerAttr>("len"), VOLATILE], ..COPY };
const FILL: Shape = Shape {
    arguments: &[POINTER, operand::<Byte>("value"), operand::<Integer>("len"), VOLATILE],
    overloaded_arguments: &[0, 2],
    ..COPY
};
const FILL_INLINE: Shape = Shape {
    arguments: &[POINTER, operand::<Byte>("value"), immediate::<IntegerAttr>("len"), VOLATILE],
    ..FILL
};
const PREFETCH: Shape = Shape {
    arguments: &[
        POINTER,
        immediate::<i32>("rw"),
        immediate::<i32>("hint"),
        immediate::<i32>("cache"),
    ],
    ..BASE
};
const TAKES_POINTER: Shape =
    Shape { arguments: &[POINTER], format: Some("$pointer attr-dict `:` type($pointer)"), ..BASE };
const MAPS_POINTER: Shape = Shape { returns: Returns::LikeFirstOperand, ..TAKES_POINTER };
const VA_COPY: Shape = Shape {
    arguments: &[POINTER, SOURCE],
    format: Some("$source `to` $pointer attr-dict `:` type($pointer) `,` type($source)"),
    ..BASE
};
const VSCALE: Shape =
    Shape { overloaded_results: &[0], overloaded_arguments: &[], traits: &[], ..PURE };
const STACK_SAVE: Shape = Shape { format: Some("attr-dict `:` type($result)"), ..VSCALE };
const INVARIANT_START: Shape = Shape {
    arguments: &[immediate::<i64>("size"), POINTER],
    returns: Returns::One(TypePredicate::of::<UsualPointer>),
    overloaded_arguments: &[1],
    format: Some("$size `,` $pointer attr-dict `:` type($pointer)"),
    ..BASE
};
const INVARIANT_END: Shape = Shape {
    arguments: &[operand::<UsualPointer>("start"), immediate::<i64>("size"), POINTER],
    overloaded_arguments: &[2],
    format: Some("$start `,` $size `,` $pointer attr-dict `:` type($pointer)"),
    ..BASE
};
const PTRMASK: Shape = Shape {
    arguments: &[operand::<Pointers>("pointer"), operand::<Integers>("mask")],
    returns: Returns::LikeFirstOperand,
    overloaded_arguments: &[0, 1],
    format: Some("$pointer `,` $mask attr-dict `:` functional-type(operands, results)"),
    ..PURE
};
const THREAD_LOCAL_ADDRESS: Shape = Shape { arguments: &[POINTER], ..PURE };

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
const IS_CONSTANT: Shape = Shape {
    arguments: &[operand::<Compatible>("value")],
    returns: Returns::One(TypePredicate::of::<I1>),
    ..PURE
};
const SSA_COPY: Shape = Shape {
    arguments: &[operand::<Compatible>("value")],
    format: Some("$value attr-dict `:` type($value)"),
    ..SAME_TYPES
};
const TRAP: Shape = Shape { overloaded_arguments: &[], format: Some("attr-dict"), ..BASE };
const UBSAN_TRAP: Shape = Shape {
    arguments: &[Immediate("failureKind", byte_constant)],
    format: None,
    attach_hooks: attach_properties_syntax,
    ..TRAP
};
const TYPE_ID: Shape = Shape {
    arguments: &[POINTER],
    traits: &[],
    format: Some("$pointer attr-dict `:` functional-type(operands, results)"),
    ..PURE
};

const STEP_VECTOR: Shape = Shape {
    returns: Returns::One(TypePredicate::of::<IntegerVector>),
    traits: &[Pure],
    ..STACK_SAVE
};
const LANE_MASK: Shape = Shape {
    arguments: &[operand::<Integer>("base"), operand::<Integer>("n")],
    overloaded_results: &[0],
    format: Some("$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($result)"),
    ..PURE
};

define_constraint! {
    struct Byte = "'i8'", only |ctx| Type::integer(ctx, 8);
    struct UsualPointer = "'!llvm.ptr'", only |ctx| *PointerType::get(ctx, 0);
    struct ScalarFloat = "a float of LLVM", |ty, ctx| is_compatible_float(ctx, ty);
    struct IntegerVector = "a vector of signless integers", |ty, ctx| Integers::accepts(ty, ctx) && !Integer::accepts(ty, ctx);
}

const fn operand<C: TypeConstraint + 'static>(name: &'static str) -> Argument {
    Operand(name, TypePredicate::of::<C>)
}

const fn immediate<P: AsAttribute + 'static>(key: &'static str) -> Argument {
    Immediate(key, AttributePredicate::of::<P>)
}

fn byte_constant() -> AttributePredicate {
    AttributePredicate::of::<IntegerAttr>()
        .narrowed("an 'i8'", |value, ctx| value.ty(ctx) == Some(Byte::ty(ctx)))
}
