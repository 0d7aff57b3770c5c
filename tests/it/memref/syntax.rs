//! Each op's text, as MLIR prints it.

use super::context;
use crate::program::{check_round_trip, generic, parse};

#[test]
fn allocations_and_accesses_round_trip() {
    let text = "
    func.func @f(%arg0: index, %arg1: f32) {
      %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?xf32>
      %alloc_0 = memref.alloc()[%arg0] : memref<4xf32, strided<[1], offset: ?>, 1>
      %alloca = memref.alloca() : memref<1xi32>
      %0 = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
      %1 = memref.load %0[%arg0] {nontemporal = true} : memref<?xf32>
      memref.store %1, %0[%arg0] {alignment = 4 : i64} : memref<?xf32>
      memref.copy %0, %alloc_0 : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>, 1>
      memref.prefetch %0[%arg0], write, locality<3>, data : memref<?xf32>
      memref.prefetch %0[%arg0], read, locality<0>, instr {u.a} : memref<?xf32>
      %2 = memref.atomic_rmw maxnumf %arg1, %0[%arg0] : (f32, memref<?xf32>) -> f32
      %3 = memref.generic_atomic_rmw %0[%arg0] : memref<?xf32> {
      ^bb0(%arg2: f32):
        memref.atomic_yield %arg2 : f32
      } {u.a}
      memref.dma_start %0[%arg0], %alloc[%arg0], %arg0, %alloca[%arg0] : memref<?xf32>, memref<?xf32>, memref<1xi32>
      memref.dma_start %0[%arg0], %alloc[%arg0], %arg0, %alloca[%arg0], %arg0, %arg0 {u.a} : memref<?xf32>, memref<?xf32>, memref<1xi32>
      memref.dma_wait %alloca[%arg0], %arg0 : memref<1xi32>
      memref.alloca_scope  {
      }
      %4 = memref.alloca_scope  -> (f32) {
        memref.alloca_scope.return %arg1 : f32
      } {u.a}
      memref.dealloc %0 : memref<?xf32>
      return
    }";
    check_round_trip(&context(), text);
}

#[test]
fn views_and_queries_round_trip() {
    let text = "
    func.func @f(%arg0: index, %arg1: memref<4x8xf32>, %arg2: memref<?xi8>, %arg3: memref<1xi32>) {
      %cast = memref.cast %arg1 : memref<4x8xf32> to memref<*xf32>
      %memspacecast = memref.memory_space_cast %cast : memref<*xf32> to memref<*xf32, 3>
      %assume_align = memref.assume_alignment %arg1, 16 : memref<4x8xf32>
      %0:2 = memref.distinct_objects %arg1, %arg2 : memref<4x8xf32>, memref<?xi8>
      %subview = memref.subview %arg1[1, %arg0] [1, 4] [1, -2] : memref<4x8xf32> to memref<4xf32, strided<[-2], offset: ?>>
      %reinterpret_cast = memref.reinterpret_cast %cast to offset: [0], sizes: [%arg0, 2], strides: [2, 1] : memref<*xf32> to memref<?x2xf32>
      %view = memref.view %arg2[%arg0][%arg0] : memref<?xi8> to memref<?x2xf64>
      %transpose = memref.transpose %arg1 (d0, d1) -> (d1, d0) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
      %reshape = memref.reshape %arg1(%arg3) : (memref<4x8xf32>, memref<1xi32>) -> memref<?xf32>
      %expand_shape = memref.expand_shape %reshape [[0, 1]] output_shape [%arg0, 2] : memref<?xf32> into memref<?x2xf32>
      %collapse_shape = memref.collapse_shape %arg3 [] : memref<1xi32> into memref<i32>
      %dim = memref.dim %cast, %arg0 : memref<*xf32>
      %1 = memref.rank %cast : memref<*xf32>
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1 : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
      %base_buffer_0, %offset_1 = memref.extract_strided_metadata %collapse_shape : memref<i32> -> memref<i32>, index
      %intptr = memref.extract_aligned_pointer_as_index %arg1 : memref<4x8xf32> -> index
      return
    }";
    check_round_trip(&context(), text);
}

#[test]
fn globals_round_trip() {
    let text = r#"
    memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8 : i64}
    memref.global @scratch : memref<f32> = uninitialized
    memref.global @elsewhere : memref<2xmemref<?xi8>>
    %0 = memref.get_global @table : memref<2xi32>"#;
    check_round_trip(&context(), text);
}

#[test]
fn only_generic_form_shows_a_default_that_is_not_filled_in() {
    let load = |attributes| {
        let text =
            format!("%m = memref.alloc() : memref<i8> memref.load %m[] {attributes} : memref<i8>");
        let (ir, module) = parse(&context(), &text);
        [module.display(&ir).to_string(), generic(&ir, module)]
            .map(|text| text.contains("nontemporal"))
    };
    assert_eq!(load(""), [false, false]);
    assert_eq!(load("{alignment = 2}"), [false, false]);
    assert_eq!(load("{nontemporal = false}"), [false, true]);
    assert_eq!(load("{nontemporal = true}"), [true, true]);
}
