func.func @f(%c: i1, %x: i32) -> i32 {
  %k = arith.constant 2 : i32
  cf.assert %c, "holds"
  cf.cond_br %c weights([1, 3]), ^a(%x : i32), ^b
^a(%y: i32):
  cf.switch %y : i32, [
    default: ^b,
    -1: ^a(%k : i32),
    2: ^d(%x : i32),
    3: ^e
  ]
^b:
  cf.br ^d(%k : i32)
^c:
  cf.br ^d(%x : i32)
^d(%z: i32):
  return %z : i32
^e:
  ub.unreachable
}
