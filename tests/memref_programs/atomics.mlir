// Each kind of atomic update.

func.func @put_int(%number: i32) {
  %wide = arith.index_cast %number : i32 to index
  call @put(%wide) : (index) -> ()
  return
}

func.func @put_twice(%number: f32) {
  %twice = arith.addf %number, %number : f32
  %whole = arith.fptosi %twice : f32 to i32
  call @put_int(%whole) : (i32) -> ()
  return
}

// The arguments are the numbers that they are named for.
func.func @run(%0: index, %1: index, %2: index, %3: index, %4: index) {
  %int = memref.alloca() : memref<2xi32>
  %float = memref.alloca() : memref<f32>
  %six = arith.constant 6 : i32
  %minus = arith.constant -3 : i32
  %half = arith.constant 0.5 : f32
  %eight = arith.constant 8.0 : f32
  memref.store %six, %int[%1] : memref<2xi32>
  memref.store %eight, %float[] : memref<f32>

  // Each update gives the outcome of the one before.
  %muli = memref.atomic_rmw muli %minus, %int[%1] : (i32, memref<2xi32>) -> i32
  %addi = memref.atomic_rmw addi %six, %int[%1] : (i32, memref<2xi32>) -> i32
  %maxs = memref.atomic_rmw maxs %six, %int[%1] : (i32, memref<2xi32>) -> i32
  %maxu = memref.atomic_rmw maxu %minus, %int[%1] : (i32, memref<2xi32>) -> i32
  %minu = memref.atomic_rmw minu %six, %int[%1] : (i32, memref<2xi32>) -> i32
  %mins = memref.atomic_rmw mins %minus, %int[%1] : (i32, memref<2xi32>) -> i32
  %andi = memref.atomic_rmw andi %six, %int[%1] : (i32, memref<2xi32>) -> i32
  %xori = memref.atomic_rmw xori %minus, %int[%1] : (i32, memref<2xi32>) -> i32
  %ori = memref.atomic_rmw ori %six, %int[%1] : (i32, memref<2xi32>) -> i32
  %assign = memref.atomic_rmw assign %six, %int[%1] : (i32, memref<2xi32>) -> i32
  %squared = memref.generic_atomic_rmw %int[%1] : memref<2xi32> {
  ^update(%old: i32):
    %new = arith.muli %old, %old : i32
    memref.atomic_yield %new : i32
  }
  %last = memref.load %int[%1] : memref<2xi32>
  call @put_int(%muli) : (i32) -> ()
  call @put_int(%addi) : (i32) -> ()
  call @put_int(%maxs) : (i32) -> ()
  call @put_int(%maxu) : (i32) -> ()
  call @put_int(%minu) : (i32) -> ()
  call @put_int(%mins) : (i32) -> ()
  call @put_int(%andi) : (i32) -> ()
  call @put_int(%xori) : (i32) -> ()
  call @put_int(%ori) : (i32) -> ()
  call @put_int(%assign) : (i32) -> ()
  call @put_int(%squared) : (i32) -> ()
  call @put_int(%last) : (i32) -> ()
  call @end_line() : () -> ()
  // prints: 6 -18 -12 6 -3 6 -3 4 -7 -1 6 36

  %mulf = memref.atomic_rmw mulf %eight, %float[] : (f32, memref<f32>) -> f32
  %addf = memref.atomic_rmw addf %half, %float[] : (f32, memref<f32>) -> f32
  %minnumf = memref.atomic_rmw minnumf %eight, %float[] : (f32, memref<f32>) -> f32
  %minimumf = memref.atomic_rmw minimumf %half, %float[] : (f32, memref<f32>) -> f32
  %maxnumf = memref.atomic_rmw maxnumf %eight, %float[] : (f32, memref<f32>) -> f32
  %maximumf = memref.atomic_rmw maximumf %half, %float[] : (f32, memref<f32>) -> f32
  %final = memref.load %float[] : memref<f32>
  call @put_twice(%mulf) : (f32) -> ()
  call @put_twice(%addf) : (f32) -> ()
  call @put_twice(%minnumf) : (f32) -> ()
  call @put_twice(%minimumf) : (f32) -> ()
  call @put_twice(%maxnumf) : (f32) -> ()
  call @put_twice(%maximumf) : (f32) -> ()
  call @put_twice(%final) : (f32) -> ()
  call @end_line() : () -> ()
  // prints: 16 128 129 16 1 16 16
  return
}
