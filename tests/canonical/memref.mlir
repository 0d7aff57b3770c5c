func.func @constant_sizes_move_into_the_type(%n: index, %bytes: memref<?xi8>) {
  %four = arith.constant 4 : index
  %a = memref.alloc(%four, %n) {alignment = 8, u.a} : memref<?x?xf32>
  %b = memref.alloca(%four) : memref<?xf32>
  %c = memref.view %bytes[%n][%four] : memref<?xi8> to memref<?xf32>
  "u.use"(%a, %b, %c) : (memref<?x?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// becomes
func.func @constant_sizes_move_into_the_type(%arg0: index, %arg1: memref<?xi8>) {
  %alloc = memref.alloc(%arg0) {alignment = 8 : i64, u.a} : memref<4x?xf32>
  %cast = memref.cast %alloc : memref<4x?xf32> to memref<?x?xf32>
  %alloca = memref.alloca() : memref<4xf32>
  %cast_0 = memref.cast %alloca : memref<4xf32> to memref<?xf32>
  %view = memref.view %arg1[%arg0][] : memref<?xi8> to memref<4xf32>
  %cast_1 = memref.cast %view : memref<4xf32> to memref<?xf32>
  "u.use"(%cast, %cast_0, %cast_1) : (memref<?x?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @a_negative_size_stays_dynamic(%arg0: memref<?xi8>, %arg1: index) {
  %c-1 = arith.constant -1 : index
  %alloc = memref.alloc(%c-1) : memref<?xf32>
  %view = memref.view %arg0[%arg1][%c-1] : memref<?xi8> to memref<?xf32>
  %reinterpret_cast = memref.reinterpret_cast %alloc to offset: [0], sizes: [%c-1], strides: [1] : memref<?xf32> to memref<?xf32>
  "u.use"(%view, %reinterpret_cast) : (memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @a_buffer_that_is_never_read_is_erased(%x: f32, %out: memref<memref<f32>>) {
  %dead = memref.alloc() : memref<f32>
  memref.store %x, %dead[] : memref<f32>
  memref.dealloc %dead : memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %out[] : memref<memref<f32>>
  return
}
// becomes
func.func @a_buffer_that_is_never_read_is_erased(%arg0: f32, %arg1: memref<memref<f32>>) {
  %alloc = memref.alloc() : memref<f32>
  memref.store %alloc, %arg1[] : memref<memref<f32>>
  return
}

// -----

func.func @accesses_look_through_casts_of_ranked_memrefs(%m: memref<4xf32>, %u: memref<*xf32>, %i: index, %out: memref<memref<?xf32>>) {
  %a = memref.cast %m : memref<4xf32> to memref<?xf32>
  %b = memref.cast %u : memref<*xf32> to memref<?xf32>
  %x = memref.load %a[%i] : memref<?xf32>
  memref.store %x, %b[%i] : memref<?xf32>
  memref.store %a, %out[] : memref<memref<?xf32>>
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  memref.dma_start %a[%i], %a[%i], %i, %a[%i] : memref<?xf32>, memref<?xf32>, memref<?xf32>
  return
}
// becomes
func.func @accesses_look_through_casts_of_ranked_memrefs(%arg0: memref<4xf32>, %arg1: memref<*xf32>, %arg2: index, %arg3: memref<memref<?xf32>>) {
  %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
  %cast_0 = memref.cast %arg1 : memref<*xf32> to memref<?xf32>
  %0 = memref.load %arg0[%arg2] : memref<4xf32>
  memref.store %0, %cast_0[%arg2] : memref<?xf32>
  memref.store %cast, %arg3[] : memref<memref<?xf32>>
  memref.copy %arg0, %cast_0 : memref<4xf32> to memref<?xf32>
  memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg0[%arg2] : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @casts_that_contradict_each_other_stay(%arg0: memref<4xf32>, %arg1: memref<8xf32>) -> memref<8xf32> {
  %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
  %cast_0 = memref.cast %cast : memref<?xf32> to memref<8xf32>
  memref.copy %cast, %arg1 : memref<?xf32> to memref<8xf32>
  return %cast_0 : memref<8xf32>
}

// -----

func.func @chains_of_casts_are_merged(%m: memref<4xf32>) -> memref<4xf32> {
  %a = memref.cast %m : memref<4xf32> to memref<*xf32>
  %b = memref.cast %a : memref<*xf32> to memref<4xf32>
  %c = memref.memory_space_cast %b : memref<4xf32> to memref<4xf32, 1>
  %d = memref.memory_space_cast %c : memref<4xf32, 1> to memref<4xf32>
  %e = memref.assume_alignment %d, 8 : memref<4xf32>
  %f = memref.assume_alignment %e, 8 : memref<4xf32>
  return %f : memref<4xf32>
}
// becomes
func.func @chains_of_casts_are_merged(%arg0: memref<4xf32>) -> memref<4xf32> {
  %assume_align = memref.assume_alignment %arg0, 8 : memref<4xf32>
  return %assume_align : memref<4xf32>
}

// -----

func.func @a_copy_of_nothing_or_to_itself_is_erased(%m: memref<?xf32>, %empty: memref<0xf32>) {
  memref.copy %m, %m : memref<?xf32> to memref<?xf32>
  memref.copy %m, %empty : memref<?xf32> to memref<0xf32>
  return
}
// becomes
func.func @a_copy_of_nothing_or_to_itself_is_erased(%arg0: memref<?xf32>, %arg1: memref<0xf32>) {
  return
}

// -----

func.func @sizes_come_from_types_and_operands(%m: memref<4x?x?xf32>, %a: index, %b: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %new = memref.alloc(%a, %b) : memref<?x?xf32>
  %part = memref.subview %m[0, 0, 0] [1, %b, %a] [1, 1, 1] : memref<4x?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  %0 = memref.dim %m, %zero : memref<4x?x?xf32>
  %1 = memref.dim %new, %one : memref<?x?xf32>
  %2 = memref.dim %part, %one : memref<?x?xf32, strided<[?, 1]>>
  %3 = memref.dim %m, %nine : memref<4x?x?xf32>
  %4 = memref.rank %m : memref<4x?x?xf32>
  "u.use"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  return
}
// becomes
func.func @sizes_come_from_types_and_operands(%arg0: memref<4x?x?xf32>, %arg1: index, %arg2: index) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %dim = memref.dim %arg0, %c9 : memref<4x?x?xf32>
  "u.use"(%c4, %arg2, %arg1, %dim, %c3) : (index, index, index, index, index) -> ()
  return
}

// -----

func.func @the_size_of_a_reshape_is_loaded_before_the_shape_changes(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %d = memref.dim %r, %i : memref<*xf32>
  return %d : index
}
// becomes
func.func @the_size_of_a_reshape_is_loaded_before_the_shape_changes(%arg0: memref<*xf32>, %arg1: memref<?xi32>, %arg2: index, %arg3: i32) -> index {
  %0 = memref.load %arg1[%arg2] : memref<?xi32>
  %1 = arith.index_cast %0 : i32 to index
  memref.store %arg3, %arg1[%arg2] : memref<?xi32>
  return %1 : index
}

// -----

func.func @the_size_of_a_reshape_is_not_loaded_outside_its_guard(%arg0: memref<*xf32>, %arg1: memref<?xindex>, %arg2: index, %arg3: i1) {
  %reshape = memref.reshape %arg0(%arg1) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  scf.if %arg3 {
    %dim = memref.dim %reshape, %arg2 : memref<*xf32>
    "u.use"(%dim) : (index) -> ()
  }
  return
}

// -----

func.func @a_subview_becomes_static_and_keeps_its_rank(%m: memref<4x8xf32>, %i: index) -> f32 {
  %two = arith.constant 2 : index
  %any = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
  %row = memref.subview %any[%two, 0] [1, %two] [1, %two] {u.a} : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %x = memref.load %row[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %x : f32
}
// becomes
func.func @a_subview_becomes_static_and_keeps_its_rank(%arg0: memref<4x8xf32>, %arg1: index) -> f32 {
  %subview = memref.subview %arg0[2, 0] [1, 2] [1, 2] {u.a} : memref<4x8xf32> to memref<2xf32, strided<[2], offset: 16>>
  %0 = memref.load %subview[%arg1] : memref<2xf32, strided<[2], offset: 16>>
  return %0 : f32
}

// -----

func.func @a_subview_out_of_bounds_stays_dynamic(%arg0: memref<4xf32>) -> memref<?xf32, strided<[1]>> {
  %c5 = arith.constant 5 : index
  %subview = memref.subview %arg0[0] [%c5] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
  return %subview : memref<?xf32, strided<[1]>>
}

// -----

func.func @views_of_everything_are_removed(%m: memref<4xi8>) -> memref<4xi8> {
  %zero = arith.constant 0 : index
  %a = memref.view %m[%zero][] : memref<4xi8> to memref<4xi8>
  %b = memref.subview %a[0] [4] [1] : memref<4xi8> to memref<4xi8>
  %c = memref.reinterpret_cast %b to offset: [0], sizes: [4], strides: [1] : memref<4xi8> to memref<4xi8>
  %d = memref.transpose %c (i) -> (i) : memref<4xi8> to memref<4xi8>
  return %d : memref<4xi8>
}
// becomes
func.func @views_of_everything_are_removed(%arg0: memref<4xi8>) -> memref<4xi8> {
  return %arg0 : memref<4xi8>
}

// -----

func.func @a_reinterpretation_with_other_strides_stays(%arg0: memref<4xi8, strided<[?]>>, %arg1: index) -> memref<4xi8, strided<[?]>> {
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [%arg1] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
  return %reinterpret_cast : memref<4xi8, strided<[?]>>
}

// -----

func.func @a_memref_is_put_together_again(%m: memref<?x2xf32>) -> (memref<?x?xf32>, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x2xf32> -> memref<f32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, 1] : memref<f32> to memref<?x?xf32>
  return %r, %strides#0 : memref<?x?xf32>, index
}
// becomes
func.func @a_memref_is_put_together_again(%arg0: memref<?x2xf32>) -> (memref<?x?xf32>, index) {
  %c2 = arith.constant 2 : index
  %cast = memref.cast %arg0 : memref<?x2xf32> to memref<?x?xf32>
  return %cast, %c2 : memref<?x?xf32>, index
}

// -----

func.func @reshapes_are_merged(%m: memref<?x4x6xf32>, %flat: memref<?xf32>, %n: index) {
  %a = memref.collapse_shape %m [[0], [1, 2]] : memref<?x4x6xf32> into memref<?x24xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<?x24xf32> into memref<?xf32>
  %c = memref.expand_shape %a [[0], [1, 2, 3]] output_shape [%n, 2, 2, 6] : memref<?x24xf32> into memref<?x2x2x6xf32>
  %d = memref.expand_shape %flat [[0, 1, 2]] output_shape [%n, 3, 5] : memref<?xf32> into memref<?x3x5xf32>
  %e = memref.collapse_shape %d [[0, 1], [2]] : memref<?x3x5xf32> into memref<?x5xf32>
  "u.use"(%b, %c, %e) : (memref<?xf32>, memref<?x2x2x6xf32>, memref<?x5xf32>) -> ()
  return
}
// becomes
func.func @reshapes_are_merged(%arg0: memref<?x4x6xf32>, %arg1: memref<?xf32>, %arg2: index) {
  %c3 = arith.constant 3 : index
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<?x4x6xf32> into memref<?xf32>
  %expand_shape = memref.expand_shape %arg0 [[0], [1, 2], [3]] output_shape [%arg2, 2, 2, 6] : memref<?x4x6xf32> into memref<?x2x2x6xf32>
  %0 = arith.muli %arg2, %c3 : index
  %expand_shape_0 = memref.expand_shape %arg1 [[0, 1]] output_shape [%0, 5] : memref<?xf32> into memref<?x5xf32>
  "u.use"(%collapse_shape, %expand_shape, %expand_shape_0) : (memref<?xf32>, memref<?x2x2x6xf32>, memref<?x5xf32>) -> ()
  return
}

// -----

func.func @two_dynamic_sizes_may_be_divided_anew(%arg0: memref<?x?xf32>, %arg1: index) -> memref<?x?xf32> {
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %expand_shape = memref.expand_shape %collapse_shape [[0, 1]] output_shape [%arg1, %arg1] : memref<?xf32> into memref<?x?xf32>
  return %expand_shape : memref<?x?xf32>
}

// -----

func.func @a_scope_is_inlined_unless_it_frees_something_early(%m: memref<f32>) {
  %x = memref.alloca_scope -> f32 {
    %y = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %y : f32
  }
  memref.alloca_scope {
    "u.may_allocate"(%x) : (f32) -> ()
  }
  memref.alloca_scope {
    %a = memref.alloca() : memref<f32>
    "u.use"(%a) : (memref<f32>) -> ()
  }
  return
}
// becomes
func.func @a_scope_is_inlined_unless_it_frees_something_early(%arg0: memref<f32>) {
  %0 = memref.load %arg0[] : memref<f32>
  memref.alloca_scope  {
    "u.may_allocate"(%0) : (f32) -> ()
  }
  %alloca = memref.alloca() : memref<f32>
  "u.use"(%alloca) : (memref<f32>) -> ()
  return
}

// -----

func.func @only_a_static_alloca_leaves_its_guard(%c: i1, %n: index) {
  scf.if %c {
    memref.alloca_scope {
      %a = memref.alloca() : memref<4xf32>
      %b = memref.alloca(%n) : memref<?xf32>
      "u.use"(%a, %b) : (memref<4xf32>, memref<?xf32>) -> ()
    }
  }
  return
}
// becomes
func.func @only_a_static_alloca_leaves_its_guard(%arg0: i1, %arg1: index) {
  %alloca = memref.alloca() : memref<4xf32>
  scf.if %arg0 {
    memref.alloca_scope  {
      %alloca_0 = memref.alloca(%arg1) : memref<?xf32>
      "u.use"(%alloca, %alloca_0) : (memref<4xf32>, memref<?xf32>) -> ()
    }
  }
  return
}

// -----

func.func @a_scope_that_ends_a_loop_stays_for_a_dynamic_alloca(%from: index, %to: index, %n: index, %m: memref<f32>) {
  scf.for %i = %from to %to step %n {
    memref.alloca_scope {
      %a = memref.alloca(%n) : memref<?xf32>
      "u.use"(%a) : (memref<?xf32>) -> ()
    }
  }
  scf.for %i = %from to %to step %n {
    memref.alloca_scope {
      %a = memref.alloca() : memref<f32>
      memref.copy %a, %m : memref<f32> to memref<f32>
    }
  }
  return
}
// becomes
func.func @a_scope_that_ends_a_loop_stays_for_a_dynamic_alloca(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<f32>) {
  scf.for %arg4 = %arg0 to %arg1 step %arg2 {
    memref.alloca_scope  {
      %alloca = memref.alloca(%arg2) : memref<?xf32>
      "u.use"(%alloca) : (memref<?xf32>) -> ()
    }
  }
  scf.for %arg4 = %arg0 to %arg1 step %arg2 {
    %alloca = memref.alloca() : memref<f32>
    memref.copy %alloca, %arg3 : memref<f32> to memref<f32>
  }
  return
}

// -----

func.func @a_scope_stays_for_a_cast_to_an_unknown_rank(%arg0: memref<f32>, %arg1: memref<memref<*xf32>>) {
  memref.alloca_scope {
    %cast = memref.cast %arg0 : memref<f32> to memref<*xf32>
    memref.store %cast, %arg1[] : memref<memref<*xf32>>
  }
  "u.after"() : () -> ()
  return
}

// -----

func.func @no_alloca_leaves_an_unknown_op() {
  "u.region"() ({
    memref.alloca_scope {
      %alloca = memref.alloca() : memref<f32>
      "u.use"(%alloca) : (memref<f32>) -> ()
    }
    "u.end"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @a_reshape_that_is_undone_leaves_a_cast(%m: memref<?xf32, strided<[1]>>, %n: index) -> memref<?xf32> {
  %a = memref.expand_shape %m [[0, 1]] output_shape [1, %n] : memref<?xf32, strided<[1]>> into memref<1x?xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<1x?xf32> into memref<?xf32>
  return %b : memref<?xf32>
}
// becomes
func.func @a_reshape_that_is_undone_leaves_a_cast(%arg0: memref<?xf32, strided<[1]>>, %arg1: index) -> memref<?xf32> {
  %cast = memref.cast %arg0 : memref<?xf32, strided<[1]>> to memref<?xf32>
  return %cast : memref<?xf32>
}
