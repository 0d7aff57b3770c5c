%p:2 = "u.pair"() : () -> (i8, i8)
%q:2 = "u.pair"() : () -> (i8, i8) loc("a":1:2)
%0 = arith.subi %p#0, %q#1 : i8
%1 = arith.subi %q#0, %p#1 : i8
%2 = arith.subi %q#1, %p#1 : i8
%3 = ub.poison : i8
%4 = ub.poison : i8
"u.say"(%0) {s = "%a ^b"} : (i8) -> ()
"u.say"(%1) {s = "%c ^d"} : (i8) -> ()
"u.say"(%2) {d = distinct[0]<>} : (i8) -> ()
"u.say"(%3) {d = distinct[0]<>} : (i8) -> ()
"u.graph"() ({
  "u.jump"(%4)[^a, ^b] : (i8) -> ()
^a:
  "u.jump"(%later)[^b, ^a] : (i8) -> ()
^b:
  "u.jump"(%4)[^b, ^b] : (i8) -> ()
}) : () -> ()
%later = "arith.addi"(%0, %1) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8
%5 = "arith.addi"(%1, %1) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8
%6 = "arith.addi"(%1, %5) <{overflowFlags = #arith.overflow<nuw>}> : (i8, i8) -> i8
