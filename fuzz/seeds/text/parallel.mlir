func.func @f(%n: index, %x: f32, %t: tensor<4xf32>) -> (f32, tensor<4xf32>) {
  %one = arith.constant 1 : index
  %0 = scf.parallel (%i, %j) = (%one, %n) to (%n, %n) step (%one, %one) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  scf.forall (%i, %j) in (%n, 4) {
    "u.use"(%i, %j) : (index, index) -> ()
  } {mapping = [#u.x, #u.y]}
  %1 = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      "u.insert"(%t, %o) : (tensor<4xf32>, tensor<4xf32>) -> ()
    }
  }
  return %0, %1 : f32, tensor<4xf32>
}
