module @core attributes {demo.note = "kept", demo.ids = [distinct[0]<1 : i8>, distinct[1]<1 : i8>, distinct[0]<1 : i8>]} {
  func.func private @declared(tensor<?x4xf32>, memref<2xi8, strided<[2], offset: ?>>) -> (i1, complex<f64>)
  func.func @branches(%c: i1, %x: i32 loc("x"("a.toy":1:2))) -> i32 {
    cf.cond_br %c, ^define, ^exit(%x : i32)
  ^use:
    %twice = arith.addi %late, %late overflow<nsw> : i32 loc(callsite("f" at "a.toy":3:4))
    cf.switch %twice : i32, [default: ^exit(%late : i32), 7: ^exit(%twice : i32)]
  ^define:
    %late = arith.muli %x, %x : i32 loc(fused<"pass">["a.toy":5:6 to :9, "b.toy":7:8])
    %less = arith.cmpi slt, %late, %x : i32 loc(unknown)
    cf.cond_br %less, ^use, ^exit(%late : i32)
  ^exit(%result: i32):
    return %result : i32
  }
  func.func @loops(%n: index, %start: f32) -> (f32, f32) {
    %one = arith.constant 1 : index
    %sums:2 = scf.for %i = %one to %n step %one iter_args(%a = %start, %b = %start) -> (f32, f32) {
      %next = arith.addf %a, %start fastmath<fast> : f32
      scf.yield %b, %next : f32, f32
    }
    return %sums#1, %sums#0 : f32, f32
  }
  func.func @constants() {
    %wide = arith.constant -170141183460469231731687303715884105727 : i128
    %bits = arith.constant dense<[true, false, true]> : vector<3xi1>
    %splat = arith.constant dense<0.5> : tensor<8x8xf16>
    %table = arith.constant dense_resource<table> : tensor<3xi16>
    return
  }
}

{-#
  dialect_resources: {builtin: {table: "0x100000000B0016002100"}},
  external_resources: {tool: {flag: true, name: "value", data: "0x04000000DEADBEEF"}}
#-}
