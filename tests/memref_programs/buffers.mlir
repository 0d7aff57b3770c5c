// Allocation, globals, and unranked memrefs that outlive their functions.

memref.global "private" constant @table : memref<2x2xindex> = dense<[[1, 2], [3, 4]]>
memref.global @scalar : memref<index> = dense<-7> {alignment = 64}
memref.global "private" @blank : memref<2x2xindex> = uninitialized

func.func @hide_rank(%m: memref<2x2xindex>) -> memref<*xindex> {
  %any = memref.cast %m : memref<2x2xindex> to memref<*xindex>
  return %any : memref<*xindex>
}

// The arguments are the numbers that they are named for.
func.func @run(%0: index, %1: index, %2: index, %3: index, %4: index) {
  %256 = arith.constant 256 : index
  %64 = arith.constant 64 : index
  %heap = memref.alloc(%3) {alignment = 256} : memref<?xi8>
  %stack = memref.alloca() {alignment = 256} : memref<3xi8>
  %vectors = memref.alloc() : memref<2xvector<16xf32>>
  %promised = memref.assume_alignment %heap, 256 : memref<?xi8>
  %apart:2 = memref.distinct_objects %promised, %stack : memref<?xi8>, memref<3xi8>
  memref.prefetch %heap[%256], read, locality<3>, data : memref<?xi8>
  %a = memref.extract_aligned_pointer_as_index %apart#0 : memref<?xi8> -> index
  %b = memref.extract_aligned_pointer_as_index %apart#1 : memref<3xi8> -> index
  %c = memref.extract_aligned_pointer_as_index %vectors : memref<2xvector<16xf32>> -> index
  %a_rest = arith.remui %a, %256 : index
  %b_rest = arith.remui %b, %256 : index
  %c_rest = arith.remui %c, %64 : index
  call @put(%a_rest) : (index) -> ()
  call @put(%b_rest) : (index) -> ()
  call @put(%c_rest) : (index) -> ()
  call @end_line() : () -> ()
  // prints: 0 0 0
  memref.dealloc %heap : memref<?xi8>
  memref.dealloc %vectors : memref<2xvector<16xf32>>

  %three = call @iota(%3) : (index) -> memref<?xindex>
  %grown = memref.realloc %three {alignment = 64} : memref<?xindex> to memref<4xindex>
  memref.store %256, %grown[%3] : memref<4xindex>
  %any1 = memref.cast %grown : memref<4xindex> to memref<*xindex>
  call @show(%any1) : (memref<*xindex>) -> ()
  // prints: 0 | 4 | 1 | 0 1 2 256
  %shrunk = memref.realloc %grown(%2) : memref<4xindex> to memref<?xindex>
  %any2 = memref.cast %shrunk : memref<?xindex> to memref<*xindex>
  call @show(%any2) : (memref<*xindex>) -> ()
  // prints: 0 | 2 | 1 | 0 1
  memref.dealloc %shrunk : memref<?xindex>

  %table = memref.get_global @table : memref<2x2xindex>
  %any3 = memref.cast %table : memref<2x2xindex> to memref<*xindex>
  call @show(%any3) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 | 2 1 | 1 2 3 4
  %scalar = memref.get_global @scalar : memref<index>
  %any4 = memref.cast %scalar : memref<index> to memref<*xindex>
  call @show(%any4) : (memref<*xindex>) -> ()
  // prints: 0 | | | -7
  %blank = memref.get_global @blank : memref<2x2xindex>
  memref.copy %table, %blank : memref<2x2xindex> to memref<2x2xindex>
  %returned = call @hide_rank(%blank) : (memref<2x2xindex>) -> memref<*xindex>
  %far = memref.memory_space_cast %returned : memref<*xindex> to memref<*xindex, 1>
  %near = memref.memory_space_cast %far : memref<*xindex, 1> to memref<*xindex>
  call @show(%near) : (memref<*xindex>) -> ()
  // prints: 0 | 2 2 | 2 1 | 1 2 3 4

  // Without the scope, this would need 256 MB of stack.
  %large = arith.constant 131072 : index
  %total = scf.for %i = %0 to %256 step %1 iter_args(%sum = %0) -> index {
    %next = memref.alloca_scope -> index {
      %slot = memref.alloca(%large) : memref<?xindex>
      memref.store %i, %slot[%i] : memref<?xindex>
      %loaded = memref.load %slot[%i] : memref<?xindex>
      %new = arith.addi %sum, %loaded : index
      memref.alloca_scope.return %new : index
    }
    scf.yield %next : index
  }
  call @put(%total) : (index) -> ()
  call @end_line() : () -> ()
  // prints: 32640
  return
}
