"u.graph"() <{kind = #u.kind<fast>}> ({
^entry(%in: !u.wire<8>):
  %a = "u.gate"(%b, %in, %a) {map = affine_map<(i)[s] -> (i + s)>} : (!u.wire<8>, !u.wire<8>, !u.wire<8>) -> !u.wire<8>
  "u.nested"(%b) ({
    "u.probe"(%b, %a) : (!u.wire<8>, !u.wire<8>) -> ()
  }, {
  }) : (!u.wire<8>) -> ()
  %b = "u.gate"(%a) {sizes = array<i64: 1, -2>, target = @outer::@inner} : (!u.wire<8>) -> !u.wire<8>
  "plain"(%b) : (!u.wire<8>) -> ()
}) : () -> ()
