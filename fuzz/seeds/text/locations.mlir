#a = loc("f":1:2 to 3:4)
"u.a"() ({
^bb0(%x: i1 loc("x"("f":5:6))):
  "u.b"() {l = loc(unknown)} : () -> () loc(callsite(#a at "g":7))
}) : () -> () loc(#b)
#b = loc(fused<"m">[#a, "h":1:1 to :9])
