func.func @f(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.muli %a, %y : i32
  %c = arith.muli %x, %y : i32
  %d = arith.addi %b, %c : i32
  %e = arith.shli %d, %two : i32
  return %e : i32
}
