!t = tuple<i1, complex<f8E4M3FN>, (index) -> none>
%0:3 = "u.a"() : () -> (!t, vector<2x[4]xf80>, tensor<?x0xui8, #u.e>)
%1:2 = "u.b"() : () -> (memref<2x?xf32, strided<[?, 1], offset: 4>, 1>, memref<*xtf32, "s">)
%2:2 = "u.c"() : () -> (memref<4xi8, affine_map<(d0) -> (d0 + 1)>>, !u.t<!t, (a) -> {b}>)
