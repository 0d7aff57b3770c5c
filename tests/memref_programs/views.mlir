// Views that change the offset and the strides.

!any = memref<?x?xindex, strided<[?, ?], offset: ?>>

// The arguments are the numbers that they are named for.
func.func @run(%0: index, %1: index, %2: index, %3: index, %4: index) {
  %24 = arith.constant 24 : index
  %flat = call @iota(%24) : (index) -> memref<?xindex>
  %grid = memref.reinterpret_cast %flat to offset: [0], sizes: [4, 6], strides: [6, 1] : memref<?xindex> to memref<4x6xindex>
  %static = memref.subview %grid[1, 1] [2, 3] [2, 2] : memref<4x6xindex> to memref<2x3xindex, strided<[12, 2], offset: 7>>
  %any1 = memref.cast %static : memref<2x3xindex, strided<[12, 2], offset: 7>> to memref<*xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 7 | 2 3 | 12 2 | 7 9 11 19 21 23
  %dynamic = memref.subview %grid[%1, %2] [%3, %2] [%1, %3] : memref<4x6xindex> to !any
  %any2 = memref.cast %dynamic : !any to memref<*xindex>
  call @show(%any2) : (memref<*xindex>) -> ()
  // prints: 8 | 3 2 | 6 3 | 8 11 14 17 20 23
  %column = memref.subview %dynamic[%1, 1] [2, 1] [1, 1] : !any to memref<2xindex, strided<[?], offset: ?>>
  %any3 = memref.cast %column : memref<2xindex, strided<[?], offset: ?>> to memref<*xindex>
  call @show(%any3) : (memref<*xindex>) -> ()
  // prints: 17 | 2 | 6 | 17 23
  %element = memref.subview %dynamic[2, %1] [1, 1] [1, 1] : !any to memref<index, strided<[], offset: ?>>
  %any4 = memref.cast %element : memref<index, strided<[], offset: ?>> to memref<*xindex>
  call @show(%any4) : (memref<*xindex>) -> ()
  // prints: 23 | | | 23
  %empty = memref.subview %dynamic[%1, %0] [%0, %2] [%1, %1] : !any to !any
  %any5 = memref.cast %empty : !any to memref<*xindex>
  call @show(%any5) : (memref<*xindex>) -> ()
  // prints: 14 | 0 2 | 6 3 |
  %backwards = memref.subview %flat[5] [3] [-2] : memref<?xindex> to memref<3xindex, strided<[-2], offset: 5>>
  %any6 = memref.cast %backwards : memref<3xindex, strided<[-2], offset: 5>> to memref<*xindex>
  call @show(%any6) : (memref<*xindex>) -> ()
  // prints: 5 | 3 | -2 | 5 3 1

  %cube = memref.reinterpret_cast %any1 to offset: [%1], sizes: [%2, 1, %3], strides: [%4, 9, %1]
    : memref<*xindex> to memref<?x1x?xindex, strided<[?, 9, ?], offset: ?>>
  %turned = memref.transpose %cube (i, j, k) -> (k, i, j)
    : memref<?x1x?xindex, strided<[?, 9, ?], offset: ?>> to memref<?x?x1xindex, strided<[?, ?, 9], offset: ?>>
  %any7 = memref.cast %turned : memref<?x?x1xindex, strided<[?, ?, 9], offset: ?>> to memref<*xindex>
  call @show(%any7) : (memref<*xindex>) -> ()
  // prints: 1 | 3 2 1 | 1 4 9 | 1 5 2 6 3 7
  %first = memref.dim %turned, %0 : memref<?x?x1xindex, strided<[?, ?, 9], offset: ?>>
  %last = memref.dim %turned, %2 : memref<?x?x1xindex, strided<[?, ?, 9], offset: ?>>
  %middle = memref.dim %any7, %1 : memref<*xindex>
  call @put(%first) : (index) -> ()
  call @put(%middle) : (index) -> ()
  call @put(%last) : (index) -> ()
  call @end_line() : () -> ()
  // prints: 3 2 1

  %bytes = memref.alloc() : memref<48xi8>
  %words = memref.view %bytes[%0][] : memref<48xi8> to memref<6xindex>
  %six = memref.subview %flat[0] [6] [1] : memref<?xindex> to memref<6xindex, strided<[1]>>
  memref.copy %six, %words : memref<6xindex, strided<[1]>> to memref<6xindex>
  %16 = arith.muli %4, %4 : index
  %shifted = memref.view %bytes[%16][%2] : memref<48xi8> to memref<2x?xindex>
  %any8 = memref.cast %shifted : memref<2x?xindex> to memref<*xindex>
  call @show(%any8) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 | 2 1 | 2 3 4 5
  memref.dealloc %bytes : memref<48xi8>
  memref.dealloc %any1 : memref<*xindex>
  return
}
