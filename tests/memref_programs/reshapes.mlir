// Views of the same elements under another shape.

!any1 = memref<?xindex, strided<[?], offset: ?>>
!any2 = memref<?x?xindex, strided<[?, ?], offset: ?>>

memref.global "private" constant @shape : memref<3xi32> = dense<[3, 1, 2]>

// The arguments are the numbers that they are named for.
func.func @run(%0: index, %1: index, %2: index, %3: index, %4: index) {
  %24 = arith.constant 24 : index
  %flat = call @iota(%24) : (index) -> memref<?xindex>
  %odd = memref.subview %flat[%1] [6] [%2] : memref<?xindex> to memref<6xindex, strided<[?], offset: ?>>
  %line = memref.cast %odd : memref<6xindex, strided<[?], offset: ?>> to !any1
  %expanded = memref.expand_shape %line [[0, 1, 2]] output_shape [2, 1, %3]
    : !any1 into memref<2x1x?xindex, strided<[?, ?, ?], offset: ?>>
  %any1 = memref.cast %expanded : memref<2x1x?xindex, strided<[?, ?, ?], offset: ?>> to memref<*xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 1 | 2 1 3 | 6 6 2 | 1 3 5 7 9 11
  %collapsed = memref.collapse_shape %expanded [[0, 1, 2]] : memref<2x1x?xindex, strided<[?, ?, ?], offset: ?>> into !any1
  %any2 = memref.cast %collapsed : !any1 to memref<*xindex>
  call @show(%any2) : (memref<*xindex>) -> ()
  // prints: 1 | 6 | 2 | 1 3 5 7 9 11

  // The stride of a dimension that turns out to have size 1 does not count.
  %column = memref.reinterpret_cast %flat to offset: [%2], sizes: [%3, %1], strides: [%4, %1] : memref<?xindex> to !any2
  %joined = memref.collapse_shape %column [[0, 1]] : !any2 into !any1
  %any3 = memref.cast %joined : !any1 to memref<*xindex>
  call @show(%any3) : (memref<*xindex>) -> ()
  // prints: 2 | 3 | 4 | 2 6 10

  %one = memref.subview %flat[%3] [1] [1] : memref<?xindex> to memref<1xindex, strided<[1], offset: ?>>
  %scalar = memref.collapse_shape %one [] : memref<1xindex, strided<[1], offset: ?>> into memref<index, strided<[], offset: ?>>
  %units = memref.expand_shape %scalar [] output_shape [1, 1]
    : memref<index, strided<[], offset: ?>> into memref<1x1xindex, strided<[1, 1], offset: ?>>
  %any4 = memref.cast %units : memref<1x1xindex, strided<[1, 1], offset: ?>> to memref<*xindex>
  call @show(%any4) : (memref<*xindex>) -> ()
  // prints: 3 | 1 1 | 1 1 | 3
  %none = memref.alloc(%0) : memref<2x?x3xindex>
  %still_none = memref.collapse_shape %none [[0], [1, 2]] : memref<2x?x3xindex> into memref<2x?xindex>
  %any5 = memref.cast %still_none : memref<2x?xindex> to memref<*xindex>
  call @show(%any5) : (memref<*xindex>) -> ()
  // prints: 0 | 2 0 | 0 1 |
  memref.dealloc %none : memref<2x?x3xindex>

  %six = memref.reinterpret_cast %flat to offset: [0], sizes: [6], strides: [1] : memref<?xindex> to memref<6xindex>
  %shape = memref.get_global @shape : memref<3xi32>
  %ranked = memref.reshape %six(%shape) : (memref<6xindex>, memref<3xi32>) -> memref<?x1x?xindex>
  %any6 = memref.cast %ranked : memref<?x1x?xindex> to memref<*xindex>
  call @show(%any6) : (memref<*xindex>) -> ()
  // prints: 0 | 3 1 2 | 2 2 1 | 0 1 2 3 4 5
  %any_shape = memref.cast %shape : memref<3xi32> to memref<?xi32>
  %unranked = memref.reshape %six(%any_shape) : (memref<6xindex>, memref<?xi32>) -> memref<*xindex>
  call @show(%unranked) : (memref<*xindex>) -> ()
  // prints: 0 | 3 1 2 | 2 2 1 | 0 1 2 3 4 5
  memref.dealloc %flat : memref<?xindex>
  return
}
