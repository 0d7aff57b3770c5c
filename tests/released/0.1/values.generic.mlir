!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
!word = i32
#distinct = distinct[0]<"x">
#distinct1 = distinct[1]<"x">
#loc6 = loc("a.c":1:2)
#loc12 = loc("x")
#map = affine_map<(d0) -> (d0 * 2)>
#map1 = affine_map<() -> ()>
#map2 = affine_map<(d0, d1)[s0] -> (d0 - d1 * 2 + s0, d0 floordiv 3, (d0 + 1) ceildiv s0, (-d1) mod 4)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
#width = 8 : i8
"builtin.module"() ({
  "u.types"() {floats = [bf16, f16, tf32, f32, f64, f80, f128, f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FN, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU], lists = [tuple<>, tuple<i1, tuple<f32>>, () -> (), (i1, i8) -> ((i1) -> i1), !tuple], scalars = [none, index, i0, i1, si8, ui128, complex<f32>], shaped = [vector<f32>, vector<2x[4]xi8>, tensor<?x0xf32, "encoding">, tensor<*xi8>, memref<*xf32, 3>, memref<2x?xf32, strided<[?, -1], offset: ?>, #u.space>, memref<4x!u.t, #map>]} : () -> () loc(#loc1)
  "u.scalars"() {distinct = [#distinct, #distinct, #distinct1, distinct[2]<>], flag, floats = [-0.000000e+00, 1.000000e-01 : f32, 0.30000000000000004, 1.000000e+300, 0x7FC00001 : f32, 0xFC00 : f16, 1.000000e-01 : f80, 1.000000e-01 : f128, 5.000000e-01 : f4E2M1FN, 3.000000e+00 : bf16], integers = [-1 : i8, 255 : ui8, -128 : si8, 7 : index, 170141183460469231731687303715884105727 : i128, 5], nested = {a = [unit, {}], b = @f::@"g h"}, "odd key" = true, strings = ["", "caf\C3\A9 \00\FF\0A\22\\", "typed" : i32]} : () -> () loc(#loc2)
  "u.elements"() {arrays = [array<i8>, array<i1: true, false>, array<i64: -1, 2>, array<f32: 1.500000e+00, 0x7F800000>], dense = [dense<> : tensor<0xi8>, dense<1> : tensor<i8>, dense<[[1, 2], [3, 4]]> : tensor<2x2xindex>, dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>, dense<[(true,false), (false,true)]> : tensor<2xcomplex<i1>>, dense<["a", "b"]> : tensor<2x!u.string>], hexadecimal = [dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F6061626364"> : tensor<101xi8>, dense<"0x49922449922449922449922409"> : tensor<101xi1>, dense<"0x0506070001020305060700010203050607000102030506070001020305060700010203050607000102030506070001020305060700010203050607000102030506070001020305060700010203050607000102030506070001020305060700010203050607"> : tensor<101xi3>], resources = [dense_resource<weights> : tensor<2xi32>, dense_resource<"no data"> : tensor<2xi32>], sparse = [sparse<> : tensor<2xi8>, sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>, sparse<1, "s"> : tensor<2x!u.string>, sparse<[[]], 4> : tensor<i8>]} : () -> () loc(#loc3)
  "u.affine"() {maps = [#map1, #map2], set = #set} : () -> () loc(#loc4)
  "u.locations"() {at = #loc6} : () -> () loc(#loc5)
  "u.locations"() : () -> () loc(#loc17)
  %0:2 = "u.unknown"() <{mode = #u<"text" [a -> b]>}> ({
  ^bb0(%arg0: !u.box<!word, #width> loc("x")):
    "u.jump"(%arg0)[^bb1, ^bb1] {to = #u.at<@f, #distinct> : i8} : (!u.box<!word, #width>) -> () loc(#loc13)
  ^bb1:  // 2 preds: ^bb0, ^bb0
    "u.end"(%0#1) <[1, 2]> : (f32) -> () loc(#loc14)
  }, {
  }) : () -> (!u<a<b> <c>>, f32) loc(#loc11)
}) : () -> () loc(#loc)
#loc = loc("values.mlir":0:0)
#loc1 = loc("values.mlir":4:1)
#loc2 = loc("values.mlir":10:1)
#loc3 = loc("values.mlir":18:1)
#loc4 = loc("values.mlir":25:1)
#loc5 = loc(unknown)
#loc7 = loc("a.c":3:4 to 5:6)
#loc8 = loc("name")
#loc9 = loc("a.c":7:8 to :9)
#loc10 = loc("b.c":10:0)
#loc11 = loc("values.mlir":31:11)
#loc13 = loc("values.mlir":33:3)
#loc14 = loc("values.mlir":35:3)
#loc15 = loc("f"(#loc7))
#loc16 = loc(fused<#distinct>[#loc8, #loc9, #loc10])
#loc17 = loc(callsite(#loc15 at #loc16))

{-#
  dialect_resources: {
    builtin: {
      weights: "0x080000000100000002000000"
    },
    u: {
      table: "0x01000000AB"
    }
  },
  external_resources: {
    tool: {
      enabled: true,
      note: "kept"
    }
  }
#-}

