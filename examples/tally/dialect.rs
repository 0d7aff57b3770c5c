//! The `tally` dialect: its type and ops. Their hooks are in `syntax`, `verify`, `flow` and
//! `simplify`.

use ixir::analysis::Visibility;
use ixir::context::{Identifier, InvalidValue};
use ixir::definition::{CallLike, Callable, I1, RegionBranch, Symbol};
use ixir::dialects::func::{Dictionaries, FunctionType};
use ixir::prelude::*;
use ixir::rewrite::{Canonicalize, Fold, Inlining, MaterializeConstant};
use ixir::text::Syntax;
use ixir::verify::{SymbolUser, Verify};

use crate::{Result, simplify};

pub(crate) fn register(registry: &mut Registry) {
    registry.add_data::<Decimal>();
    ixir::add_ops!(registry: Const, Add, Sub, Mul, Div, Rem, Cmp);
    ixir::add_ops!(registry: If, While, Yield, Func, Return, Call);
    registry.attach_to_dialect("tally", MaterializeConstant(simplify::materialize));
    registry.attach_to_dialect("tally", Inlining::ALLOWED);
}

ixir::define_data! {
    /// A number with `scale` digits after the point. It counts units of its last digit in 64 bits.
    pub(crate) struct Decimal: Type = "tally.dec" {
        parameters: [scale: u32],
        verify: check_scale,
    }
}

/// With at most 8 digits after the point, every scale has room for 90 billion before it.
fn check_scale(_: &Context, scale: u32) -> Result<(), InvalidValue> {
    if scale > 8 {
        return Err(InvalidValue::new(format_args!("{scale} digits after the point are over 8")));
    }
    Ok(())
}

impl Decimal {
    /// The type with this scale, or an error at the place that asks for it.
    pub(crate) fn at(ctx: &Context, scale: u32, loc: Location) -> Result<Self> {
        Self::new(ctx, scale).map_err(|problem| Diagnostic::error(loc, problem))
    }
}

/// The scale of a value that is known to be a [`Decimal`].
pub(crate) fn scale(value: Value, ir: &Ir) -> u32 {
    value.ty(ir).cast::<Decimal>(ir).expect("the value is a decimal").scale(ir)
}

ixir::define_op! {
    /// A constant, counted in units of the result's last digit.
    pub(crate) struct Const = "tally.const" {
        results: [result: Decimal],
        properties: [units: i64],
        traits: [Constant],
        format: "$units attr-dict `:` type($result)",
        hooks: [Fold],
    }

    /// The sum of two numbers of one scale.
    pub(crate) struct Add = "tally.add" {
        operands: [lhs: Decimal, rhs: Decimal],
        results: [sum],
        traits: [Pure, Commutative, SameOperandsAndResultType],
        format: "$lhs `,` $rhs attr-dict `:` type($sum)",
        hooks: [Fold],
    }

    /// Their difference.
    pub(crate) struct Sub = "tally.sub" {
        operands: [lhs: Decimal, rhs: Decimal],
        results: [difference],
        traits: [Pure, SameOperandsAndResultType],
        format: "$lhs `,` $rhs attr-dict `:` type($difference)",
        hooks: [Fold],
    }

    /// The exact product, whose scale is the sum of the operands'.
    pub(crate) struct Mul = "tally.mul" {
        operands: [lhs: Decimal, rhs: Decimal],
        results: [product: Decimal],
        traits: [Pure, Commutative],
        format: "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)",
        hooks: [Verify, Fold, Canonicalize],
    }

    /// The quotient, rounded towards zero. Its scale is the difference of the operands'.
    /// Dividing by zero is undefined, and so is a quotient that overflows.
    pub(crate) struct Div = "tally.div" {
        operands: [lhs: Decimal, rhs: Decimal],
        results: [quotient: Decimal],
        traits: [NoMemoryEffect],
        format: "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)",
        hooks: [Verify, Fold],
    }

    /// The remainder of dividing `lhs` by `rhs`.
    pub(crate) struct Rem = "tally.rem" {
        operands: [lhs: Decimal, rhs: Decimal],
        results: [remainder],
        traits: [NoMemoryEffect, SameOperandsAndResultType],
        format: "$lhs `,` $rhs attr-dict `:` type($remainder)",
        hooks: [Fold],
    }

    /// Compares two numbers of one scale.
    pub(crate) struct Cmp = "tally.cmp" {
        operands: [lhs: Decimal, rhs = lhs],
        results: [holds = I1::ty()],
        properties: [predicate: Predicate],
        traits: [Pure],
        format: "$lhs $predicate $rhs attr-dict `:` type($lhs)",
        hooks: [Fold],
    }

    /// Runs one of two regions, and returns what that region yields.
    pub(crate) struct If = "tally.if" {
        operands: [condition: I1],
        results: [results: Variadic<Decimal>],
        regions: [then, otherwise],
        traits: [RecursiveEffects, SingleBlock, NoRegionArguments],
        terminator: "tally.yield",
        format: "$condition (`->` type($results)^)? $then `else` $otherwise attr-dict",
        hooks: [Verify, RegionBranch, Canonicalize],
    }

    /// Runs `body` as long as the first value that `test` yields is true. The other values go to
    /// `body`, or become the results. `test` takes the `inits`, and later what `body` yields.
    pub(crate) struct While = "tally.while" {
        operands: [inits: Variadic<Decimal>],
        results: [results: Variadic<Decimal>],
        regions: [test, body],
        traits: [RecursiveEffects, SingleBlock],
        terminator: "tally.yield",
        hooks: [Syntax, Verify, RegionBranch],
    }

    /// Ends a region with its values.
    pub(crate) struct Yield = "tally.yield" {
        operands: [values: Variadic],
        traits: [Pure, Terminator],
        parents: ["tally.if", "tally.while"],
        format: "attr-dict ($values^ `:` type($values))?",
    }

    /// A function.
    pub(crate) struct Func = "tally.func" {
        properties: [
            sym_name: Identifier,
            function_type: FunctionType,
            sym_visibility / set_sym_visibility: Optional<Visibility>,
            arg_attrs: Optional<Dictionaries>,
            res_attrs: Optional<Dictionaries>,
        ],
        regions: [body],
        traits: [IsolatedFromAbove, Symbol, SingleBlock, AutomaticAllocationScope],
        terminator: "tally.return",
        hooks: [Syntax, Verify, Callable],
    }

    /// Ends a function with its result.
    pub(crate) struct Return = "tally.return" {
        operands: [values: Variadic<Decimal>],
        traits: [Pure, Terminator, ReturnLike],
        parents: ["tally.func"],
        format: "attr-dict ($values^ `:` type($values))?",
    }

    /// Calls a function. Functions have no effects, so `cse` merges equal calls.
    pub(crate) struct Call = "tally.call" {
        operands: [arguments: Variadic<Decimal>],
        results: [result: Decimal],
        properties: [callee: Symbol],
        traits: [NoMemoryEffect],
        format: "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $result)",
        hooks: [SymbolUser, CallLike],
    }
}

ixir::define_enum! {
    /// The comparison that a [`Cmp`] makes.
    pub(crate) enum Predicate: i32 {
        Eq = 0 as "eq",
        Ne = 1 as "ne",
        Lt = 2 as "lt",
        Le = 3 as "le",
        Gt = 4 as "gt",
        Ge = 5 as "ge",
    }
}
