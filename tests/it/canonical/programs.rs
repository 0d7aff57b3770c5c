//! Whole programs: calls, conversion casts, cycles, the order of constants and control flow.

use ixir::dialects::func::Func;
use ixir::rewrite::{GreedyDriver, PatternSet};

use super::{canonicalize, parse};
use crate::interpreter::{self, Outcome, Scalar, Stop};

fn canonical_text(source: &str) -> String {
    let (ir, module) = canonicalize(source);
    module.display(&ir).to_string()
}

#[track_caller]
fn check(source: &str, expected: &str) {
    let (ir, module) = parse(expected);
    assert_eq!(canonical_text(source), module.display(&ir).to_string());
}

/// The first function gives these outcomes for these arguments, before and after.
#[track_caller]
fn check_runs(source: &str, cases: &[(u64, Result<u64, Stop>)]) {
    for &(argument, expected) in cases {
        let [before, after]: [Outcome; 2] =
            [parse(source), canonicalize(source)].map(|(ir, module)| {
                let function = module.walk(&ir).find_map(|op| op.cast::<Func>(&ir)).unwrap();
                interpreter::call(&ir, function, &[Scalar::Int(argument)], 1000)
            });
        assert_eq!(before, expected.map(|result| vec![Scalar::Int(result)]), "on {argument}");
        assert!(interpreter::refines(&before, &after), "{argument} now gives {after:?}");
    }
}

#[test]
fn a_call_of_a_constant_becomes_direct() {
    check(
        "func.func @f(%x: i8) -> i8 {
           %f = func.constant @f : (i8) -> i8
           %r = func.call_indirect %f(%x) {arg_attrs = [{u.a}]} : (i8) -> i8
           return %r : i8
         }",
        "func.func @f(%x: i8) -> i8 {
           %r = func.call @f(%x) {arg_attrs = [{u.a}]} : (i8) -> i8
           return %r : i8
         }",
    );
}

#[test]
fn conversion_casts_cancel_only_whole_and_in_order() {
    check(
        "func.func @f(%x: i8, %y: i9) -> (i8, i8, i9, i8) {
           %same = builtin.unrealized_conversion_cast %x : i8 to i8
           %p:2 = builtin.unrealized_conversion_cast %x, %y : i8, i9 to f32, f32
           %back:2 = builtin.unrealized_conversion_cast %p#0, %p#1 : f32, f32 to i8, i9
           %swapped:2 = builtin.unrealized_conversion_cast %p#1, %p#0 : f32, f32 to i8, i9
           return %same, %back#0, %back#1, %swapped#0 : i8, i8, i9, i8
         }",
        "func.func @f(%x: i8, %y: i9) -> (i8, i8, i9, i8) {
           %p:2 = builtin.unrealized_conversion_cast %x, %y : i8, i9 to f32, f32
           %swapped:2 = builtin.unrealized_conversion_cast %p#1, %p#0 : f32, f32 to i8, i9
           return %x, %x, %y, %swapped#0 : i8, i8, i9, i8
         }",
    );
}

#[test]
fn an_unknown_attribute_is_not_taken_for_poison() {
    let source = "func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
                    %c = arith.constant #u.elements : tensor<2xi8>
                    %r = arith.addi %x, %c : tensor<2xi8>
                    return %r : tensor<2xi8>
                  }";
    check(source, source);
}

#[test]
fn constants_keep_their_order() {
    let source = include_str!("../../reports/constant-order.mlir");
    check(source, source);
    check(&canonical_text(source), source);
}

#[test]
fn cycles_in_a_graph_region_reach_a_fixed_point() {
    let links = [
        "arith.addi IN, %one : i1",
        "arith.subi %one, IN : i1",
        "arith.xori IN, %one : i1",
        "arith.muli IN, IN : i1",
        "arith.bitcast IN : i1 to i1",
        "arith.cmpi eq, %one, IN : i1",
        "arith.select IN, %one, %zero : i1",
        "arith.select IN, %zero, %one : i1",
        "arith.select %c, IN, %one : i1",
        "builtin.unrealized_conversion_cast IN : i1 to i1",
    ];
    let check_cycle = |ops: &[(&str, &str, &str)], ty: &str| {
        let ops =
            ops.iter().map(|(name, op, input)| format!("{name} = {}\n", op.replace("IN", input)));
        let ops: String = ops.collect();
        let text = canonical_text(&format!(
            "%one = arith.constant true  %zero = arith.constant false  %three = arith.constant 3 : i8
             %c = \"u.source\"() : () -> i1
             {ops} \"u.sink\"(%tail) : ({ty}) -> ()"
        ));
        assert!(text.contains("u.sink"), "{text}");
    };
    for (a, b) in links.iter().flat_map(|a| links.map(|b| (*a, b))) {
        check_cycle(&[("%tail", a, "%x"), ("%x", a, "%y"), ("%y", b, "%x")], "i1");
        check_cycle(&[("%x", a, "%z"), ("%y", b, "%x"), ("%z", b, "%y"), ("%tail", a, "%z")], "i1");
    }
    let (add, narrow) = ("arith.addi IN, %three : i8", "arith.trunci IN : i16 to i8");
    check_cycle(
        &[("%tail", add, "%x"), ("%x", add, "%y"), ("%y", add, "%z"), ("%z", add, "%x")],
        "i8",
    );
    let (widen, last) = ("arith.extsi IN : i8 to i16", "arith.trunci IN : i8 to i4");
    check_cycle(&[("%tail", last, "%x"), ("%x", narrow, "%y"), ("%y", widen, "%x")], "i4");
}

#[test]
fn branches_and_calls_compute_the_same() {
    check_runs(
        r#"func.func @factorial(%n: i8) -> i8 {
             %one = arith.constant 1 : i8
             %self = func.constant @factorial : (i8) -> i8
             cf.switch %n : i8, [default: ^recur, 0: ^done(%one : i8), 100: ^never, 101: ^check]
           ^recur:
             %less = arith.subi %n, %one : i8
             %rest = func.call_indirect %self(%less) : (i8) -> i8
             %product = arith.muli %n, %rest : i8
             cf.br ^done(%product : i8)
           ^check:
             %small = arith.cmpi ult, %n, %one : i8
             cf.assert %small, "too large"
             cf.cond_br %small, ^done(%n : i8), ^never
           ^never:
             ub.unreachable
           ^done(%result: i8):
             return %result : i8
           }"#,
        &[
            (0, Ok(1)),
            (5, Ok(120)),
            (6, Ok(208)),
            (100, Err(Stop::Undefined)),
            (101, Err(Stop::AssertionFailed)),
        ],
    );
}

#[test]
fn loops_compute_the_same() {
    check_runs(
        "func.func @sum_and_halve(%n: i8) -> i8 {
           %zero = arith.constant 0 : i8
           %one = arith.constant 1 : i8
           %sum = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i8 : i8 {
             %next = arith.addi %sum, %i : i8
             scf.yield %next : i8
           }
           %odd = scf.while (%x = %sum) : (i8) -> i8 {
             %low = arith.andi %x, %one : i8
             %even = arith.cmpi eq, %zero, %low : i8
             scf.condition(%even) %x : i8
           } do {
           ^halve(%x: i8):
             %half = arith.shrui %x, %one : i8
             scf.yield %half : i8
           }
           %is_one = arith.cmpi eq, %odd, %one : i8
           %result = scf.if %is_one -> i8 { scf.yield %n : i8 } else { scf.yield %odd : i8 }
           return %result : i8
         }",
        &[(2, Ok(2)), (5, Ok(5)), (8, Ok(7)), (0, Err(Stop::OutOfFuel))],
    );
}

#[test]
fn ops_on_tensors_that_are_only_compatible_stay_generic_and_unchanged() {
    let source = r#"
        func.func @f(%a: tensor<4xi32>, %b: tensor<?xi32>) {
          %one = arith.constant dense<1> : tensor<4xi32>
          %0 = "arith.addi"(%one, %b) : (tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>
          %1 = arith.subi %0, %one : tensor<4xi32>
          %2 = arith.addi %a, %one : tensor<4xi32>
          %3 = "arith.subi"(%b, %2) : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
          "u.use"(%1, %3) : (tensor<4xi32>, tensor<?xi32>) -> ()
          return
        }"#;
    check(source, source);
    assert!(canonical_text(source).contains(r#""arith.addi"(%cst, %arg1)"#));
}

#[test]
fn folds_leave_long_runs_of_bits_packed() {
    const COUNT: usize = 1 << 15;
    let ty = format!("tensor<{COUNT}xi1>");
    let bits =
        |byte: &str| format!("arith.constant dense<\"0x{}\"> : {ty}", byte.repeat(COUNT / 8));
    let (mut ir, module) = parse(&format!(
        "func.func @f() -> {ty} {{
            %a = {}
            %b = {}
            %c = arith.xori %a, %b : {ty}
            %d = arith.select %a, %b, %c : {ty}, {ty}
            return %d : {ty}
        }}",
        bits("0F"),
        bits("35")
    ));
    let before = ir.context().memory_usage().attributes;
    GreedyDriver::new(PatternSet::canonical(&ir)).run(&mut ir, module).unwrap();
    assert!(ir.context().memory_usage().attributes - before < COUNT);
    let text = module.display(&ir).to_string();
    assert!(text.contains(&bits("35")) && !text.contains("arith.select"));
}
