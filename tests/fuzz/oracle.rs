//! The interpreter that judges transformations can tell a wrong one.

use crate::interpreter::{Outcome, Scalar, call, refines};
use crate::program::{core, find, parse};

/// Runs the body of a function to `i32`, in which `%bits` are those of a NaN.
fn run(body: &str) -> Outcome {
    let source = format!(
        "func.func @f(%nan: f32) -> i32 {{
           %zero = arith.constant 0 : i32
           %bits = arith.bitcast %nan : f32 to i32
           {body}
         }}"
    );
    let (ir, module) = parse(&core(), &source);
    let function = find(&ir, module, "func.func").cast(&ir).unwrap();
    call(&ir, function, &[Scalar::Float(f64::NAN)], 100)
}

#[test]
fn a_program_with_one_answer_may_not_become_endless_or_ambiguous() {
    let definite = run("return %zero : i32");
    assert_eq!(definite, Ok(vec![Scalar::Int(0)]));
    for body in [
        "cf.br ^again  ^again: cf.br ^again",
        "return %bits : i32",
        "%sum = arith.addi %bits, %zero : i32  return %sum : i32",
        "%quotient = arith.divui %zero, %bits : i32  return %zero : i32",
        "cf.switch %bits : i32, [default: ^end]  ^end: return %zero : i32",
    ] {
        assert!(!refines(&definite, &run(body)), "{body}");
        assert!(refines(&run(body), &definite), "{body}");
    }
}

#[test]
fn a_counter_that_wraps_is_below_its_bound_again() {
    let trips = run("%from = arith.constant 2 : i3
        %to = arith.constant 3 : i3
        %one = arith.constant 1 : i32
        %trips = scf.for %i = %from to %to step %to iter_args(%n = %zero) -> i32 : i3 {
          %more = arith.addi %n, %one : i32
          scf.yield %more : i32
        }
        return %trips : i32");
    // The counter is 2, -3 and 0, and then 3.
    assert_eq!(trips, Ok(vec![Scalar::Int(3)]));
}
