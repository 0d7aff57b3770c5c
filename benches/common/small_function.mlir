func.func @checksum(%seed: i32, %count: index, %limit: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %start = arith.addi %seed, %zero : i32
  %factor = arith.shli %one, %five : i32
  %sum:2 = scf.for %i = %c0 to %count step %c1 iter_args(%hash = %start, %idle = %zero) -> (i32, i32) {
    %n = arith.index_cast %i : index to i32
    %again = arith.index_cast %i : index to i32
    %scaled = arith.muli %factor, %hash : i32
    %mixed = arith.xori %scaled, %n : i32
    %step = arith.constant 1 : i32
    %next = arith.addi %again, %step : i32
    %after = arith.addi %next, %step : i32
    %over = arith.cmpi sgt, %mixed, %limit : i32
    %kept = scf.if %over -> (i32) {
      %less = arith.subi %mixed, %limit : i32
      %same = arith.xori %scaled, %n : i32
      %both = arith.andi %less, %same : i32
      scf.yield %both : i32
    } else {
      %more = arith.addi %mixed, %after : i32
      scf.yield %more : i32
    }
    scf.yield %kept, %idle : i32, i32
  }
  %total = arith.addi %sum#0, %sum#1 : i32
  %negative = arith.cmpi slt, %total, %zero : i32
  cf.cond_br %negative, ^flip, ^done(%total : i32)
^flip:
  %flipped = arith.subi %zero, %total : i32
  cf.br ^done(%flipped : i32)
^done(%result: i32):
  %wide = arith.extsi %result : i32 to i64
  %narrow = arith.trunci %wide : i64 to i32
  %odd = arith.ori %narrow, %one : i32
  %unused = arith.muli %odd, %odd : i32
  return %odd : i32
}
