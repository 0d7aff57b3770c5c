module @outer attributes {u.note} {
  func.func private @g(i8 {u.a}) -> (i8 {u.b = 1}) attributes {no_inline}
  func.func @f(%x: i8 {u.c}) -> i8 {
    %0 = call @g(%x) : (i8) -> i8
    %1 = call @g(%0) : (i8) -> i8
    %2 = call @f(%1) {arg_attrs = [{u.d}]} : (i8) -> i8
    %g = constant @g : (i8) -> i8
    %3 = call_indirect %g(%2) : (i8) -> i8
    %4:2 = builtin.unrealized_conversion_cast %3 : i8 to !u.t<@g>, f32
    return %3 : i8
  }
  module @inner {
    "u.use"() <{callee = @inner::@h}> : () -> ()
  }
}
