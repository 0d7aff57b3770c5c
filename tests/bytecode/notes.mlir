// What ixir keeps beside the entries of a file, and MLIR would lose.
%0 = "affine.apply"() <{map = affine_map<() -> (1)>}> {id = distinct[0]<>} : () -> index
"u.op"() {first = #u.a<distinct[0]<>>, second = #u.b<distinct[1]<>, distinct[0]<>>} : () -> ()
