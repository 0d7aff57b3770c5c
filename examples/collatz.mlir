// Counts the steps that the Collatz sequence takes from %start down to one.
func.func @collatz(%start: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %end, %count = scf.while (%n = %start, %steps = %zero) : (i64, i64) -> (i64, i64) {
    %goes_on = arith.cmpi ugt, %n, %one : i64
    scf.condition(%goes_on) %n, %steps : i64, i64
  } do {
  ^body(%n: i64, %steps: i64):
    %is_odd = arith.trunci %n : i64 to i1
    %next = scf.if %is_odd -> i64 {
      %tripled = arith.muli %n, %three : i64
      %up = arith.addi %tripled, %one : i64
      scf.yield %up : i64
    } else {
      %down = arith.shrui %n, %one : i64
      scf.yield %down : i64
    }
    %more = arith.addi %steps, %one : i64
    scf.yield %next, %more : i64, i64
  }
  return %count : i64
}
