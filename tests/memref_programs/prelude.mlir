// What each other file here is joined with. Its `prints:` comments are the lines of its output.

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @putchar(i32) -> i32
llvm.mlir.global private constant @format(" %ld\00")

func.func @put(%number: index) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %wide = arith.index_cast %number : index to i64
  llvm.call @printf(%format, %wide) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  return
}

func.func @end_line() {
  %newline = arith.constant 10 : i32
  llvm.call @putchar(%newline) : (i32) -> i32
  return
}

func.func @bar() {
  %space = arith.constant 32 : i32
  %bar = arith.constant 124 : i32
  llvm.call @putchar(%space) : (i32) -> i32
  llvm.call @putchar(%bar) : (i32) -> i32
  return
}

// A new buffer that holds 0, 1, 2 and so on.
func.func @iota(%length: index) -> memref<?xindex> {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %buffer = memref.alloc(%length) : memref<?xindex>
  scf.for %i = %0 to %length step %1 {
    memref.store %i, %buffer[%i] : memref<?xindex>
  }
  return %buffer : memref<?xindex>
}

// Prints `offset | sizes | strides | elements` of a memref of rank 3 or less.
func.func @show(%any: memref<*xindex>) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %rank = memref.rank %any : memref<*xindex>
  scf.index_switch %rank
  case 0 {
    %m = memref.cast %any : memref<*xindex> to memref<index, strided<[], offset: ?>>
    %base, %offset = memref.extract_strided_metadata %m
      : memref<index, strided<[], offset: ?>> -> memref<index>, index
    func.call @put(%offset) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @bar() : () -> ()
    func.call @bar() : () -> ()
    %element = memref.load %m[] : memref<index, strided<[], offset: ?>>
    func.call @put(%element) : (index) -> ()
    scf.yield
  }
  case 1 {
    %m = memref.cast %any : memref<*xindex> to memref<?xindex, strided<[?], offset: ?>>
    %base, %offset, %sizes:1, %strides:1 = memref.extract_strided_metadata %m
      : memref<?xindex, strided<[?], offset: ?>> -> memref<index>, index, index, index
    func.call @put(%offset) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @put(%sizes#0) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @put(%strides#0) : (index) -> ()
    func.call @bar() : () -> ()
    scf.for %i0 = %0 to %sizes#0 step %1 {
      %element = memref.load %m[%i0] : memref<?xindex, strided<[?], offset: ?>>
      func.call @put(%element) : (index) -> ()
    }
    scf.yield
  }
  case 2 {
    %m = memref.cast %any : memref<*xindex> to memref<?x?xindex, strided<[?, ?], offset: ?>>
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<?x?xindex, strided<[?, ?], offset: ?>> -> memref<index>, index, index, index, index, index
    func.call @put(%offset) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @put(%sizes#0) : (index) -> ()
    func.call @put(%sizes#1) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @put(%strides#0) : (index) -> ()
    func.call @put(%strides#1) : (index) -> ()
    func.call @bar() : () -> ()
    scf.for %i0 = %0 to %sizes#0 step %1 {
      scf.for %i1 = %0 to %sizes#1 step %1 {
        %element = memref.load %m[%i0, %i1] : memref<?x?xindex, strided<[?, ?], offset: ?>>
        func.call @put(%element) : (index) -> ()
      }
    }
    scf.yield
  }
  default {
    %m = memref.cast %any : memref<*xindex> to memref<?x?x?xindex, strided<[?, ?, ?], offset: ?>>
    %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %m
      : memref<?x?x?xindex, strided<[?, ?, ?], offset: ?>> -> memref<index>, index, index, index, index, index, index, index
    func.call @put(%offset) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @put(%sizes#0) : (index) -> ()
    func.call @put(%sizes#1) : (index) -> ()
    func.call @put(%sizes#2) : (index) -> ()
    func.call @bar() : () -> ()
    func.call @put(%strides#0) : (index) -> ()
    func.call @put(%strides#1) : (index) -> ()
    func.call @put(%strides#2) : (index) -> ()
    func.call @bar() : () -> ()
    scf.for %i0 = %0 to %sizes#0 step %1 {
      scf.for %i1 = %0 to %sizes#1 step %1 {
        scf.for %i2 = %0 to %sizes#2 step %1 {
          %element = memref.load %m[%i0, %i1, %i2] : memref<?x?x?xindex, strided<[?, ?, ?], offset: ?>>
          func.call @put(%element) : (index) -> ()
        }
      }
    }
    scf.yield
  }
  func.call @end_line() : () -> ()
  return
}

func.func @main() -> i32 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index
  %4 = arith.constant 4 : index
  call @run(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
