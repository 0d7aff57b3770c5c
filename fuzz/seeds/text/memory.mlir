memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>

func.func private @clamp(%x: i32, %unused: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %zero = arith.constant 0 : i32
  memref.store %x, %slot[] : memref<i32>
  %is_negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %is_negative, ^reset, ^done
^reset:
  memref.store %zero, %slot[] : memref<i32>
  cf.br ^done
^done:
  %y = memref.load %slot[] : memref<i32>
  return %y : i32
}

func.func @f0(%n: index, %x: i32, %c: i1) -> i32 {
  %zero = index.constant 0
  %one = index.constant 1
  %pair = memref.alloca() : memref<2xi32>
  %table = memref.get_global @table : memref<2xi32>
  memref.store %x, %pair[%zero] : memref<2xi32>
  scf.for %i = %zero to %n step %one {
    %old = memref.load %pair[%zero] : memref<2xi32>
    %bits = math.ctpop %x : i32
    %sum = arith.addi %old, %bits : i32
    %new = func.call @clamp(%sum, %c) : (i32, i1) -> i32
    scf.if %c {
      memref.store %new, %pair[%zero] : memref<2xi32>
    } else {
      %at = index.and %i, %one
      %entry = memref.load %table[%at] : memref<2xi32>
      memref.store %entry, %pair[%one] : memref<2xi32>
    }
  }
  %heap = memref.alloc(%n) : memref<?xi32>
  memref.dealloc %heap : memref<?xi32>
  %r = memref.load %pair[%zero] : memref<2xi32>
  %s = call @clamp(%r, %c) : (i32, i1) -> i32
  return %s : i32
}
