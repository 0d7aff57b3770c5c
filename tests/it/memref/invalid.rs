//! One broken rule at a time.

use ixir::ir::Ir;
use ixir::text::ParseOptions;

use super::context;
use crate::program::{check_invalid, check_unreadable};

/// Each line is an op that breaks a rule, and after `=>` a part of its error.
#[track_caller]
fn check(table: &str) {
    for line in table.trim().lines() {
        let (op, message) = line.split_once(" => ").unwrap();
        check_refused(
            &format!(
                "!m = memref<4x8xf32>
                 !v = memref<?xf32>
                 memref.global @g : memref<2xi8>
                 func.func @f(%n: index, %x: f32, %m: !m, %v: !v, %u: memref<*xf32>, %b: memref<?xi8>) {{
                   {op}
                   return
                 }}"
            ),
            message,
        );
    }
}

#[track_caller]
fn check_refused(text: &str, message: &str) {
    let ctx = context();
    match Ir::new(&ctx).parse_with(text, ParseOptions::new().allow_unregistered_dialects()) {
        Ok(_) => check_invalid(&ctx, text, message),
        Err(_) => check_unreadable(&ctx, text, message),
    }
}

#[test]
fn allocations() {
    check(
        r#"
        memref.alloc() : !v => a size for each '?' of its result's shape: expected 1, found 0
        memref.alloca(%n) : !m => expected 0, found 1
        memref.alloc() : memref<2xi8, strided<[?], offset: ?>> => each symbol of its layout: expected 2
        memref.alloc() {alignment = 3} : !m => power of two
        memref.alloc() {alignment = -9223372036854775808} : !m => power of two
        memref.alloc() : memref<*xf32> => a ranked memref
        memref.realloc %m : !m to !m => a memref of rank 1
        memref.realloc %v : !v to !v => a size for each '?'
        memref.realloc %v : !v to memref<2xi8> => the same element type
        memref.realloc %v : !v to memref<2xf32, 1> => the same memory space
        memref.realloc %v : !v to memref<2xf32, strided<[2]>> => the identity layout
        memref.alloca_scope -> i8 { memref.alloca_scope.return %x : f32 } => 'f32'
        "memref.alloca_scope"() ({}) : () -> () => needs a block"#,
    );
    check_refused("memref.alloca() : memref<i8>", "must be inside a function");
}

#[test]
fn accesses() {
    check(
        r#"
        memref.load %m[%n] : !m => an index for each dimension: expected 2, found 1
        memref.store %x, %v[] : !v => expected 1, found 0
        "memref.store"(%n, %v, %n) : (index, !v, index) -> () => 'value'
        memref.copy %m, %v : !m to !v => the same shape
        memref.copy %b, %v : memref<?xi8> to !v => the same element type
        memref.prefetch %v[], read, locality<1>, data : !v => an index for each dimension
        memref.prefetch %v[%n], read, locality<4>, data : !v => from 0 to 3
        memref.prefetch %v[%n], fetch, locality<1>, data : !v => read, write
        memref.atomic_rmw addi %x, %v[%n] : (f32, !v) -> f32 => cannot apply 'addi' to 'f32'
        memref.atomic_rmw addf %x, %v[] : (f32, !v) -> f32 => an index for each dimension
        "memref.generic_atomic_rmw"(%v, %n) ({}) : (!v, index) -> f32 => needs a block
        memref.generic_atomic_rmw %v[] : !v { ^b(%a: f32): memref.atomic_yield %a : f32 } => an index
        memref.generic_atomic_rmw %v[%n] : !v { ^b(%a: i8): memref.atomic_yield %x : f32 } => arguments
        memref.generic_atomic_rmw %v[%n] : !v { ^b(%a: f32): memref.atomic_yield %n : index } => results
        memref.generic_atomic_rmw %v[%n] : !v { ^b(%a: f32): ub.unreachable } => to end with
        memref.generic_atomic_rmw %v[%n] : !v { ^b(%a: f32): "u.a"() : () -> () memref.atomic_yield %a : f32 } => effects
        memref.dma_start %v[], %v[%n], %n, %v[%n] : !v, !v, !v => an index for each dimension
        "memref.dma_start"(%v, %n, %v, %n, %n, %v, %n, %n) : (!v, index, !v, index, index, !v, index, index) -> () => two strides or none
        memref.dma_wait %m[%n], %n : !m => an index for each dimension"#,
    );
}

#[test]
fn casts_and_queries() {
    check(
        r#"
        memref.cast %m : !m to memref<4x9xf32> => cannot cast
        memref.cast %m : !m to !v => cannot cast
        memref.cast %m : !m to memref<4x8xf32, strided<[?, 2]>> => cannot cast
        memref.cast %m : !m to memref<4x8xf32, strided<[?, ?], offset: 1>> => cannot cast
        memref.cast %m : !m to memref<*xf32, 1> => cannot cast
        memref.cast %u : memref<*xf32> to memref<*xf32> => cannot cast
        memref.memory_space_cast %v : !v to memref<4xf32, 1> => cannot cast
        memref.assume_alignment %m, 12 : !m => power of two
        memref.assume_alignment %m, -2147483648 : !m => power of two
        "memref.distinct_objects"() : () -> () => at least one
        "memref.distinct_objects"(%m) : (!m) -> !v => its operands
        memref.extract_strided_metadata %v : !v -> memref<f32>, index, index => expected 2 results, found 1
        memref.extract_strided_metadata %v : !v -> !v, index, index, index => 'base_buffer'"#,
    );
}

#[test]
fn views() {
    check(
        r#"
        memref.subview %m[0] [1] [1] : !m to !v => wrong number of offsets: expected 2, found 1
        memref.subview %v[-1] [1] [1] : !v to !v => negative offset or size
        memref.subview %v[-9223372036854775808] [1] [1] : !v to !v => an operand for each of its dynamic offsets
        memref.subview %m[1, 0] [2, 8] [1, 1] : !m to memref<2x8xf32> => 'memref<2x8xf32, strided<[8, 1], offset: 8>>'
        memref.subview %m[0, 0] [2, 8] [1, 1] : !m to memref<8xf32> => dimensions of size 1
        memref.subview %m[0, 0] [4, 1] [1, 1] : !m to memref<4xf32> => dimensions of size 1
        memref.subview %m[4, 0] [%n, 8] [1, 1] : !m to memref<?x8xf32, strided<[8, 1], offset: 32>> => out of bounds in dimension 0
        memref.subview %m[0, 0] [1, 3] [1, 9223372036854775807] : !m to memref<3xf32, strided<[9223372036854775807]>> => out of bounds in dimension 1
        memref.subview %v[0] [%n] [1] : !v to memref<?xf32, 1> => the same memory space
        memref.reinterpret_cast %m to offset: [0, 0], sizes: [1], strides: [1] : !m to !v => wrong number of offsets
        memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : !m to memref<4xf32> => 'memref<?xf32, strided<[1]>>'
        memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : !m to memref<4xf32> => offset: 1
        memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : !m to memref<4xi8> => the same element type
        memref.view %v[%n][] : !v to !m => a memref of 'i8'
        memref.view %b[%n][] : memref<?xi8> to !v => a size for each '?'
        memref.view %b[%n][] : memref<?xi8> to memref<2xf32, strided<[2]>> => the identity layout
        memref.transpose %m (i, j) -> (i, i) : !m to !m => permutes its dimensions
        memref.transpose %m (i) -> (i) : !m to !m => its source's rank
        memref.transpose %m (i, j) -> (j, i) : !m to memref<8x4xf32> => strided<[1, 8]>"#,
    );
}

#[test]
fn reshapes() {
    check(
        r#"
        memref.reshape %m(%b) : (!m, memref<?xi8>) -> !v => the static length 1
        memref.reshape %m(%v) : (!m, !v) -> memref<*xf32> => integers or indices
        memref.collapse_shape %m [[1, 0]] : !m into memref<32xf32> => consecutive
        memref.collapse_shape %m [[0, 1], []] : !m into memref<32x1xf32> => none of them empty
        memref.collapse_shape %m [[0, 1, 2]] : !m into memref<32xf32> => its groups
        memref.collapse_shape %m [[0, 1]] : !m into !v => its groups
        memref.collapse_shape %m [] : !m into memref<f32> => its groups
        memref.collapse_shape %m [[0, 1]] : !m into memref<32xi8> => 'memref<32xf32>'
        %t = memref.transpose %m (i, j) -> (j, i) : !m to memref<8x4xf32, strided<[1, 8]>> memref.collapse_shape %t [[0, 1]] : memref<8x4xf32, strided<[1, 8]>> into memref<32xf32> => not contiguous
        memref.expand_shape %v [[0, 1]] output_shape [2, 2] : !v into memref<2x2xf32> => its groups
        memref.expand_shape %v [[0, 1]] output_shape [%n] : !v into memref<?x2xf32> => wrong number of sizes
        memref.expand_shape %v [[0, 1]] output_shape [%n, 3] : !v into memref<?x2xf32> => size 1 of its output shape
        memref.expand_shape %m [[0, 1], [2]] output_shape [4611686018427387905, 4, 8] : !m into memref<4611686018427387905x4x8xf32> => its groups"#,
    );
}

#[test]
fn globals() {
    check(
        "memref.get_global @h : memref<2xi8> => which is not defined
         memref.get_global @f : memref<2xi8> => not a 'memref.global'
         memref.get_global @g : memref<3xi8> => another type
         memref.get_global @g : memref<?xi8> => static shape",
    );
    check_refused("memref.global @g : memref<?xi8>", "static shape");
    check_refused("memref.global @g : memref<i8> = unit", "elements or 'uninitialized'");
    let global = |value| {
        format!(
            r#""memref.global"() <{{sym_name = "g", type = memref<2xi8>, initial_value = {value}}}> : () -> ()"#
        )
    };
    check_refused(&global("1"), "elements or 'unit'");
    check_refused(&global("dense<1> : tensor<3xi8>"), "cannot initialize");
}
