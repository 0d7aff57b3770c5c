// Computes x * x + 4 * 4, through two calls that the README's first command optimises away.
func.func private @square(%x: i64) -> i64 {
  %product = arith.muli %x, %x : i64
  return %product : i64
}

func.func @sum_of_squares(%x: i64) -> i64 {
  %four = arith.constant 4 : i64
  %a = call @square(%x) : (i64) -> i64
  %b = call @square(%four) : (i64) -> i64
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}
