func.func @f(%n: index, %c: i1, %x: i32) -> i32 {
  %one = arith.constant 1 : index
  %0 = scf.for %i = %one to %n step %one iter_args(%s = %x) -> (i32) {
    %1 = scf.if %c -> (i32) {
      scf.yield %s : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %1 : i32
  }
  scf.for unsigned %j = %x to %0 step %x : i32 {
    scf.if %c {
      "u.use"(%j) : (i32) -> ()
    }
  }
  %2 = scf.while (%a = %0) : (i32) -> i32 {
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  %3 = scf.index_switch %n -> i32
  case 2 {
    scf.yield %2 : i32
  }
  default {
    scf.yield %x : i32
  }
  %4 = scf.execute_region -> i32 {
    cf.br ^end
  ^end:
    scf.yield %3 : i32
  }
  return %4 : i32
}
