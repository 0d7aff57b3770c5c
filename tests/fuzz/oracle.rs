//! The interpreter that judges transformations can tell a wrong one.

use ixir::context::Context;

use crate::interpreter::{Outcome, Scalar, Stop, call, refines};
use crate::program::{find, parse};

/// Runs the body of a function to `i32`, in which `%bits` are those of a NaN.
fn run(body: &str) -> Outcome {
    let source = format!(
        "func.func @f(%nan: f32) -> i32 {{
           %zero = arith.constant 0 : i32
           %bits = arith.bitcast %nan : f32 to i32
           {body}
         }}
         memref.global \"private\" constant @table : memref<2xi32> = dense<[5, 7]>
         func.func private @leak() -> memref<i32> {{
           %m = memref.alloca() : memref<i32>
           return %m : memref<i32>
         }}"
    );
    let (ir, module) = parse(&Context::new(ixir::dialects::all()), &source);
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

#[test]
fn memory_holds_what_was_stored_and_misuse_of_it_is_undefined() {
    let start = "%one = arith.constant 1 : index
        %two = arith.constant 2 : index
        %t = memref.get_global @table : memref<2xi32>
        %seven = memref.load %t[%one] : memref<2xi32>
        %m = memref.alloc(%two) : memref<?xi32>";
    let (store, free) =
        ("memref.store %seven, %m[%one] : memref<?xi32>", "memref.dealloc %m : memref<?xi32>");
    let dangling = "%d = call @leak() : () -> memref<i32>  memref.store %zero, %d[] : memref<i32>";
    for (middle, expected) in [
        (store, Ok(vec![Scalar::Int(7)])),
        ("", Ok(vec![Scalar::Poison])),
        (free, Err(Stop::Undefined)),
        ("memref.store %zero, %m[%two] : memref<?xi32>", Err(Stop::Undefined)),
        ("memref.store %zero, %t[%one] : memref<2xi32>", Err(Stop::Undefined)),
        (dangling, Err(Stop::Undefined)),
    ] {
        let end = "%r = memref.load %m[%one] : memref<?xi32>  return %r : i32";
        assert_eq!(run(&format!("{start} {middle} {end}")), expected, "{middle}");
    }
}
