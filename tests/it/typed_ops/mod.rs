//! A dialect as a user would write it, with the public API alone.

mod effects;
mod formats;
mod hooks;
mod interfaces;
mod local_syntax;
mod wrappers;

use ixir::context::{Context, Identifier, Registry, Type};
use ixir::definition::{I1, I64Array, Index, IntegerLike, Symbol};
use ixir::ir::{Block, Builder, InsertPoint, Ir, Value};
use ixir::{define_constraint, define_enum, define_op};

use crate::program::{find, parse};

define_enum! {
    enum Order: i32 {
        Relaxed = 0 as "relaxed",
        Strict = 1 as "strict",
    }
}

define_constraint! {
    struct Buffer = "a memref", |ty, ctx| ty.element_type(ctx).is_some() && ty.scalar(ctx) == ty;
}

fn element(ctx: &Context, ty: Type) -> Option<Type> {
    ty.element_type(ctx)
}

define_op! {
    struct Add = "toy.add" {
        operands: [lhs: IntegerLike, rhs: IntegerLike],
        results: [sum],
        traits: [Pure, Commutative, SameOperandsAndResultType],
        format: "$lhs `,` $rhs attr-dict `:` type($sum)",
    }

    struct Load = "toy.load" {
        operands: [buffer: Buffer, indices: Variadic<Index>, mask: Optional<I1>],
        results: [value = element(buffer)],
        properties: [
            order / set_order: Order = Order::Relaxed,
            label as "name" / set_label: Optional<Identifier>,
            volatile / set_volatile: Flag,
        ],
        format: "(`volatile` $volatile^)? $buffer `[` $indices `]` (`if` $mask^)? (`order` $order^)?
                 (`as` $label^)? attr-dict `:` type($buffer)",
    }

    struct Split = "toy.split" {
        operands: [inputs: Variadic],
        results: [heads: Variadic, count = Type::index(), tail: Optional],
        properties: [sizes: I64Array],
        format: "$sizes `(` $inputs `)` attr-dict `:` functional-type($inputs, $heads) (`tail` type($tail)^)?",
    }

    struct Invoke = "toy.invoke" {
        operands: [arguments: Variadic],
        results: [outputs: Variadic],
        properties: [callee: Symbol, retries: i64 = 0],
        format: "$callee `(` $arguments `)` (`retry` $retries^):(`once`)? attr-dict `:`
                 functional-type(operands, results)",
    }

    struct Jump = "toy.jump" {
        successors: [first, others: Variadic],
        traits: [Terminator],
        format: "$first (`or` $others^)? ` ` `[` `` `end` `]` attr-dict",
    }

    struct Try = "toy.try" {
        regions: [body, handlers: Variadic],
        terminator: "toy.end",
        format: "attr-dict-with-keyword $body (`\\n` `` `catch` $handlers^)?",
    }

    struct End = "toy.end" {
        traits: [Terminator],
        parents: ["toy.try"],
        format: "attr-dict",
    }
}

fn registry() -> Registry {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Add>();
    registry.add_op::<Load>();
    registry.add_op::<Split>();
    registry.add_op::<Invoke>();
    registry.add_op::<Jump>();
    registry.add_op::<Try>();
    registry.add_op::<End>();
    registry
}

fn toy() -> Context {
    Context::new(registry())
}

/// Puts `body` in a function that has a buffer, an index and a flag to hand.
fn function(body: &str) -> String {
    format!("func.func @f(%arg0: memref<4xf32>, %arg1: index, %arg2: i1) {{\n{body}\nreturn\n}}")
}

/// Has `fill` build in that function with its arguments, and checks that the outcome is valid.
#[track_caller]
fn check_built(ctx: &Context, fill: impl FnOnce(&mut Builder<'_>, [Value; 3])) -> (Ir, Block) {
    let (mut ir, module) = parse(ctx, &function(""));
    let block = find(&ir, module, "func.return").parent_block(&ir).unwrap();
    let arguments = [0, 1, 2].map(|number| block.argument(&ir, number));
    fill(&mut Builder::at(&mut ir, InsertPoint::Start(block)), arguments);
    module.verify(&ir).unwrap();
    crate::program::check_reprint(&ir, module);
    (ir, block)
}
