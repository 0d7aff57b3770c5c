//! Format strings: each element in both directions, and each way to get one wrong.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::context::{Context, Registry};
use ixir::define_op;
use ixir::definition::{AnyType, I1, I64Array, Index, TypedOp};

use super::{Add, Invoke, Jump, Load, Split, Try, function, registry, toy};
use crate::program::{check_round_trip, check_unreadable};

/// Checks the panic with which `register` is refused.
#[track_caller]
fn check_refused(register: impl FnOnce(&mut Registry), expected: &str) {
    let panic = catch_unwind(AssertUnwindSafe(|| register(&mut registry()))).expect_err(expected);
    let message = panic.downcast::<String>().unwrap();
    assert!(message.contains(expected), "expected {expected:?} in {message:?}");
}

#[track_caller]
fn check_bad_format<T: TypedOp>(format: &'static str, expected: &str) {
    check_refused(|registry| registry.attach_format::<T>(format), expected);
}

#[test]
fn every_element_round_trips() {
    let body = r#"%0 = toy.add %arg1, %arg1 {note = 1 : i8} : index
        %1 = toy.load %arg0[] : memref<4xf32>
        %2 = toy.load volatile %arg0[%arg1, %0] if %arg2 order strict as "x" {note} : memref<4xf32>
        %3 = toy.split []() : () -> ()
        %4:4 = toy.split [1, -2](%arg1, %arg2) : (index, i1) -> (i8, i16) tail f32
        toy.invoke @f() once : () -> ()
        %5 = toy.invoke @f(%4#0) retry 3 : (i8) -> i1
        toy.try {
        }
        toy.try attributes {note} {
          toy.end {note}
        }
        catch {
        }, {
        ^bb0(%arg3: i1):
        }
        toy.jump ^bb1 [end]
      ^bb1:  // pred: ^bb0
        toy.jump ^bb2 or ^bb2, ^bb2 [end]
      ^bb2:  // 3 preds: ^bb1, ^bb1, ^bb1"#;
    check_round_trip(&toy(), &function(body));
}

define_op! {
    struct Window = "toy.window" {
        operands: [source: I1, dynamic: Variadic<Index>],
        properties: [sizes: I64Array, wraps: Optional<bool> = false],
        format: "$source custom<DynamicIndexList>($dynamic, $sizes) attr-dict",
    }
}

#[test]
fn an_index_list_mixes_numbers_and_operands() {
    let mut registry = registry();
    registry.add_op::<Window>();
    let ctx = Context::new(registry);
    let body = r#"toy.window %arg2 []
        toy.window %arg2 [-1, %arg1, 2, %arg1] {wraps = true}
        "toy.window"(%arg2, %arg1) <{sizes = array<i64: 1>}> : (i1, index) -> ()"#;
    check_round_trip(&ctx, &function(body));
    check_unreadable(&ctx, &function("toy.window %arg2 [x]"), "expected an integer");

    let check = |format, expected| {
        let register = |registry: &mut Registry| {
            registry.add_op::<Window>();
            registry.attach_format::<Window>(format);
        };
        check_refused(register, expected);
    };
    check("custom<DynamicIndexList>($source, $sizes)", "needs variadic operands");
    check("custom<DynamicIndexList>($dynamic, $wraps)", "'array<i64>' property");
    check("$source $dynamic custom<DynamicIndexList>($dynamic, $sizes) attr-dict", "exactly once");
    check("$source $sizes custom<DynamicIndexList>($dynamic, $sizes) attr-dict", "appears twice");
}

#[test]
fn text_that_departs_from_the_format_is_refused() {
    let check = |body, expected| check_unreadable(&toy(), &function(body), expected);
    check("toy.add %arg1 %arg1 : index", "expected ','");
    check("toy.load %arg0[] order lax : memref<4xf32>", "one of relaxed, strict");
    check("toy.load %arg1[] : index", "nothing suitable");
    check("toy.load %arg0[] order strict {order = 0 : i32} : memref<4xf32>", "two values");
    check("toy.invoke @f() : () -> ()", "'once'");
    check("toy.invoke @f(%arg1) once : () -> ()", "differ");
    check("toy.invoke @f() once : i1", "expected a function type");
}

define_op! {
    struct Pair = "toy.pair" {
        operands: [first: Optional, second: Optional],
        regions: [rest: Variadic],
        format: "(`of` $first^ `:` type($first) `and` $second `:` type($second))? $rest attr-dict",
    }

    struct Either = "toy.either" {
        operands: [left: Optional<I1>, right: Optional<I1>],
        properties: [weight: Optional<i64>],
        regions: [body],
        traits: [NoTerminator],
        format: "(`left` $left^):(`right` `(` $right `)`)? ($body^)? attr-dict",
    }

    struct Busy = "toy.busy" { operands: [input], results: [output], traits: [Constant], }

    struct Absent = "toy.absent" {}

    struct Impostor = "toy.add" {}

    struct Uneven = "toy.uneven" { regions: [some: Variadic, more: Optional], }

    struct Vague = "toy.vague" { operands: [inputs: Variadic], results: [output = inputs], }
}

ixir::define_data! {
    struct Token: Type = "toy.token" {}
}

define_op! {
    struct Wait = "toy.wait" {
        results: [ready = I1::ty(), done: Token],
        format: "attr-dict",
    }

    struct Mix = "toy.mix" {
        operands: [first, middle: Variadic, last: Token],
        results: [result: AnyType],
        format: "$first `[` $middle `]` $last attr-dict `:` functional-type(operands, results)",
    }

    struct Note = "toy.note" {
        operands: [values: Variadic<I1>],
        format: "attr-dict $values",
    }

    struct Bind = "toy.bind" {
        operands: [names: Variadic<I1>, value: I1],
        regions: [body],
        format: "$body $names `=` $value attr-dict",
    }

    struct Leave = "toy.leave" {
        successors: [targets: Variadic],
        traits: [Terminator],
        format: "attr-dict $targets",
    }
}

#[test]
fn what_is_absent_at_the_end_leaves_the_next_line_alone() {
    let mut registry = registry();
    ixir::add_ops!(registry: Bind, Leave);
    let body = "toy.bind {
        } %arg2 = %arg2
        toy.leave
      ^bb1:  // no predecessors
        toy.leave
      ^bb2(%0: i1):  // no predecessors
        toy.leave ^bb3
      ^bb3:  // pred: ^bb2";
    check_round_trip(&Context::new(registry), &function(body));
    let register = |registry: &mut Registry| {
        registry.add_op::<Note>();
        registry.attach_format::<Note>("attr-dict `\\n` $values");
    };
    check_refused(register, "cannot start a line");
}

#[test]
fn types_are_spread_over_groups_and_follow_from_constraints() {
    let mut registry = registry();
    registry.add_data::<Token>();
    ixir::add_ops!(registry: Wait, Mix, Note);
    let ctx = Context::new(registry);
    let body = "%0:2 = toy.wait
        %1 = toy.mix %arg1[] %0#1 : (index, !toy.token) -> i8
        toy.note
        %2 = toy.mix %1[%arg1, %0#0] %0#1 : (i8, index, i1, !toy.token) -> i8
        toy.note %arg2, %0#0";
    check_round_trip(&ctx, &function(body));
    check_unreadable(&ctx, &function("toy.mix %arg1[] %arg1 : (index) -> i8"), "wrong number");
    let body = "%0 = toy.mix %arg1[] %arg1 : (index, index) -> i8";
    let (ir, module) = crate::program::parse(&ctx, &function(body));
    assert!(module.verify(&ir).unwrap_err().message().contains("toy.token"));
}

#[test]
fn what_a_format_cannot_say_is_printed_generically() {
    let mut registry = registry();
    registry.add_op::<Pair>();
    registry.add_op::<Either>();
    let body = r#"toy.pair of %arg2 : i1 and %arg1 : index
        "toy.pair"(%arg2) <{operandSegmentSizes = array<i32: 0, 1>}> : (i1) -> ()
        "toy.pair"() <{operandSegmentSizes = array<i32: 0, 0>}> {note} : () -> ()
        "toy.try"() ({
        }) : () -> ()
        "toy.try"() ({
          toy.end
        }, {
        }) : () -> ()
        toy.either left %arg2
        toy.either right(%arg2) {
        ^bb0:
        } {weight = 1 : i64}
        "toy.either"(%arg2, %arg2) <{operandSegmentSizes = array<i32: 1, 1>}> ({
        }) : (i1, i1) -> ()
        "toy.either"() <{operandSegmentSizes = array<i32: 0, 0>, weight = 1 : i64}> ({
        }) : () -> ()"#;
    check_round_trip(&Context::new(registry), &function(body));
}

#[test]
fn malformed_formats_are_refused() {
    let check = check_bad_format::<Add>;
    check("$lhs $middle", "bad format string for 'toy.add': the op declares no 'middle'");
    check("$lhs `,", "lacks its closing");
    check("`a b`", "neither a keyword nor punctuation");
    check("$sum", "can only appear as 'type($sum)'");
    check("custom<X>($lhs)", "the directive 'custom<X>' is not registered");
    check("$lhs | $rhs", "only stand in an 'oilist'");
    check("oilist($lhs)", "must start with a keyword");
    check("oilist(`a` $lhs^)", "only stand in an optional group");
    check("qualified($lhs)", "only a property or a type");
    check("custom<X>(ref($lhs))", "has shown before");
    check("custom<X>(\"1)", "lacks its closing quote");
    check("ref($lhs)", "no directive 'ref'");
    check("$lhs %", "expected a literal, a variable or a directive");
    check("type($lhs", "expected ')'");
    check("$lhs)", "closes no group");
    check("$lhs^", "only stand in an optional group");
    check("(`a` $lhs)?", "needs an anchor");
    check("($lhs^ $rhs^)?", "two anchors");
    check("($lhs^):($rhs^)?", "two anchors");
    check("(attr-dict^)?", "can be an anchor");
    check("($lhs^)", "expected '?'");
    check_bad_format::<Invoke>("type($callee)", "neither an operand nor a result");
}

#[test]
fn formats_that_lose_or_confuse_something_are_refused() {
    let add = check_bad_format::<Add>;
    add("$lhs $rhs type($sum)", "exactly one 'attr-dict'");
    add("$lhs attr-dict type($sum)", "'$rhs' must appear exactly once");
    add("$lhs $rhs attr-dict", "cannot be inferred");
    add("$lhs $rhs attr-dict type($sum) type($sum)", "the type of '$sum' appears twice");
    add("($lhs^)? $rhs attr-dict type($sum)", "'$lhs' is required");
    let load = check_bad_format::<Load>;
    load("$buffer $indices $mask $order $order attr-dict type($buffer)", "'$order' appears twice");
    load("$buffer $indices ():($mask^)? attr-dict type($buffer)", "cannot be empty");
    load("$buffer (`a` operands^)? attr-dict type($buffer)", "exactly once");
    load("$buffer (($indices^)? $mask^)? attr-dict type($buffer)", "cannot start with another");
    load("$buffer $indices ($mask^ attr-dict)? type($buffer)", "cannot hold a dictionary");
    load("(`a` $indices^):($buffer)? $mask attr-dict type($buffer)", "'$buffer' is required");
    load("$buffer $indices (`a` $mask^):(attr-dict)? type($buffer)", "cannot hold a dictionary");
    check_bad_format::<Split>(
        "$inputs type($inputs) attr-dict type($heads)",
        "'$tail' cannot be inferred",
    );
    check_bad_format::<Jump>("(`to` successors^)? attr-dict", "cannot hold 'operands'");
}

#[test]
fn formats_whose_text_would_be_misread_are_refused() {
    let load = check_bad_format::<Load>;
    load("$buffer $indices `,` $mask attr-dict type($buffer)", "comma after the list '$indices'");
    load("$buffer $indices ` ` $mask attr-dict type($buffer)", "'%' is ambiguous");
    load("$buffer (`if` $indices^)? (`if` $mask^)? attr-dict type($buffer)", "'if' is ambiguous");
    check_bad_format::<Try>("attr-dict $body `or` $handlers", "use 'attr-dict-with-keyword'");
    check_bad_format::<Add>("$lhs attr-dict ` ` `{` $rhs `}` type($sum)", "before a '{'");
}

#[test]
fn inconsistent_declarations_are_refused() {
    check_refused(Registry::add_op::<Impostor>, "toy.add");
    check_refused(Registry::add_op::<Uneven>, "several groups of regions or successors");
    check_refused(Registry::add_op::<Vague>, "not a single value or a property");
    check_refused(Registry::add_op::<Busy>, "needs one result and no operands");
    check_bad_format::<Absent>("attr-dict", "no such op is registered");
}
