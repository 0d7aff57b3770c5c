#id = distinct[0]<[distinct[1]<>, 1]>
#sum = affine_map<(d0, d1)[s0] -> (d0 + (d1 + s0), d0 - (d1 - 3) floordiv 2, d1 mod s0)>
%0 = "u.a"() {a = #id, b = distinct[2]<>, c = #u.b<#id, dense_resource<one>>} : () -> memref<2x2xi8, #sum>
"u.b"(%0) {s = affine_set<(d0)[s0] : (d0 >= s0, d0 * 2 == 4)>} : (memref<2x2xi8, #sum>) -> () loc(fused<#id>["a":1:2])
"u.c"() {a = dense_resource<one> : tensor<2xi8>, b = dense_resource<two> : tensor<2xi8, #id>} : () -> ()
"u.d"() {a = sparse<[1], [5]> : tensor<2xi8>, b = sparse<[[1, 1], [1, 1]], [2, 3]> : tensor<2x2xi8>} : () -> ()
{-# dialect_resources: {builtin: {one: "0x010000000102", two: "0x010000000102"}} #-}
