#m = affine_map<(d0, d1)[s0] -> (d0 * 2 + s0, d1 floordiv 3 - d0 mod 4)>
#s = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 ceildiv 2 == 0)>
"u.a"() {a = [#m, #s, unit, -1 : si7, 0xFF : ui80, 1.5e-3 : bf16, 0x7FC00000 : f32]} : () -> ()
"u.b"() {"a b" = "\00\n\"" : i1, r = @a::@"b c", o = #u<"x" [#m]>, l = array<i1: true>} : () -> ()
