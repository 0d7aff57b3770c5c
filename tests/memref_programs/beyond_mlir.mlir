// What MLIR cannot lower: buffers with gaps, and a loop in a scope.

#map = affine_map<(i, j)[s] -> (i * (s * 2) - j + s)>

memref.global "private" constant @table : memref<2x2xindex> = dense<[[1, 2], [3, 4]]>

// The arguments are the numbers that they are named for.
func.func @run(%0: index, %1: index, %2: index, %3: index, %4: index) {
  %gaps = memref.alloc(%2)[%3, %4] : memref<?x2xindex, strided<[?, 2], offset: ?>>
  %table = memref.get_global @table : memref<2x2xindex>
  memref.copy %table, %gaps : memref<2x2xindex> to memref<?x2xindex, strided<[?, 2], offset: ?>>
  %any1 = memref.cast %gaps : memref<?x2xindex, strided<[?, 2], offset: ?>> to memref<*xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 3 | 2 2 | 4 2 | 1 2 3 4
  memref.dealloc %gaps : memref<?x2xindex, strided<[?, 2], offset: ?>>
  %mapped = memref.alloc()[%3] : memref<2x2xindex, #map>
  memref.copy %table, %mapped : memref<2x2xindex> to memref<2x2xindex, #map>
  %any2 = memref.cast %mapped : memref<2x2xindex, #map> to memref<*xindex>
  call @show(%any2) : (memref<*xindex>) -> ()
  // prints: 3 | 2 2 | 6 -1 | 1 2 3 4
  memref.dealloc %mapped : memref<2x2xindex, #map>

  %cell = memref.alloca() : memref<f64>
  %three = arith.constant 3.0 : f64
  memref.store %three, %cell[] : memref<f64>
  memref.alloca_scope {
    scf.for %i = %0 to %2 step %1 {
      %unused = memref.generic_atomic_rmw %cell[] : memref<f64> {
      ^update(%old: f64):
        %new = arith.mulf %old, %three : f64
        memref.atomic_yield %new : f64
      }
    }
  }
  %power = memref.load %cell[] : memref<f64>
  %whole = arith.fptosi %power : f64 to i64
  %result = arith.index_cast %whole : i64 to index
  call @put(%result) : (index) -> ()
  call @end_line() : () -> ()
  // prints: 27
  return
}
