"u.a"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>, b = dense<(1.0, 2.0)> : tensor<complex<f16>>} : () -> ()
"u.b"() {a = dense<"0x0102"> : vector<2xi8>, b = dense<["a", "b"]> : tensor<2x!u.s>} : () -> ()
"u.c"() {a = sparse<[[0, 1]], [2.5]> : tensor<2x2xf64>, b = array<f32: 1.0, -2.0>} : () -> ()
"u.d"() {a = dense_resource<blob> : tensor<1xi32>} : () -> ()
{-#
  dialect_resources: { builtin: { blob: "0x0400000001000000" } },
  external_resources: { tool: { flag: true, text: "a" } }
#-}
