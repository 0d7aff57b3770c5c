// Copies between layouts, and with ranks that are not known.

!rows = memref<2x2x2xindex, strided<[12, 2, 1], offset: 1>>
!any = memref<?x?x?xindex, strided<[?, ?, ?], offset: ?>>

// The arguments are the numbers that they are named for.
func.func @run(%0: index, %1: index, %2: index, %3: index, %4: index) {
  %24 = arith.constant 24 : index
  %flat = call @iota(%24) : (index) -> memref<?xindex>
  %rows = memref.reinterpret_cast %flat to offset: [1], sizes: [2, 2, 2], strides: [12, 2, 1] : memref<?xindex> to !rows
  %dense = memref.alloca(%2) : memref<2x?x2xindex>
  memref.copy %rows, %dense : !rows to memref<2x?x2xindex>
  %any1 = memref.cast %dense : memref<2x?x2xindex> to memref<*xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 2 | 4 2 1 | 1 2 3 4 13 14 15 16
  %fixed = memref.alloca() : memref<2x2x2xindex>
  memref.copy %dense, %fixed : memref<2x?x2xindex> to memref<2x2x2xindex>
  %any2 = memref.cast %fixed : memref<2x2x2xindex> to memref<*xindex>
  call @show(%any2) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 2 | 4 2 1 | 1 2 3 4 13 14 15 16

  %scattered = memref.reinterpret_cast %flat to offset: [%3], sizes: [%2, %2, %2], strides: [%1, %4, %2] : memref<?xindex> to !any
  memref.copy %scattered, %dense : !any to memref<2x?x2xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 2 | 4 2 1 | 3 5 7 9 4 6 8 10
  memref.copy %rows, %any1 : !rows to memref<*xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 2 | 4 2 1 | 1 2 3 4 13 14 15 16
  %unranked = memref.cast %scattered : !any to memref<*xindex>
  memref.copy %any2, %unranked : memref<*xindex> to memref<*xindex>
  call @show(%unranked) : (memref<*xindex>) -> ()
  // prints: 3 | 2 2 2 | 1 4 2 | 1 2 3 4 13 14 15 16

  %empty = memref.subview %scattered[0, 0, 0] [%2, %0, %2] [1, 1, 1] : !any to !any
  %also_empty = memref.subview %scattered[0, 1, 0] [%2, %0, %2] [1, 1, 1] : !any to !any
  memref.copy %empty, %also_empty : !any to !any
  %from = memref.cast %empty : !any to memref<*xindex>
  %to = memref.cast %also_empty : !any to memref<*xindex>
  memref.copy %from, %to : memref<*xindex> to memref<*xindex>
  call @show(%unranked) : (memref<*xindex>) -> ()
  // prints: 3 | 2 2 2 | 1 4 2 | 1 2 3 4 13 14 15 16

  %last = memref.subview %flat[23] [1] [1] : memref<?xindex> to memref<index, strided<[], offset: 23>>
  %any_last = memref.cast %last : memref<index, strided<[], offset: 23>> to memref<*xindex>
  %scalar = memref.alloca() : memref<index>
  %any_scalar = memref.cast %scalar : memref<index> to memref<*xindex>
  memref.copy %any_last, %any_scalar : memref<*xindex> to memref<*xindex>
  call @show(%any_scalar) : (memref<*xindex>) -> ()
  // prints: 0 | | | 23
  memref.dealloc %flat : memref<?xindex>
  return
}
