func.func @a_constant_condition_decides(%x: i32, %y: i32) {
  %f = arith.constant false
  scf.if %f {
    "u.c"() : () -> ()
  }
  %r = scf.if %f -> i32 {
    "u.a"() : () -> ()
    scf.yield %x : i32
  } else {
    "u.b"() : () -> ()
    scf.yield %y : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_constant_condition_decides(%arg0: i32, %arg1: i32) {
  "u.b"() : () -> ()
  "u.use"(%arg1) : (i32) -> ()
  return
}

// -----

func.func @a_negation_swaps_the_branches(%c: i1) {
  %t = arith.constant true
  %not = arith.xori %c, %t : i1
  scf.if %not {
    "u.a"() : () -> ()
  } else {
    "u.b"() : () -> ()
  }
  return
}
// becomes
func.func @a_negation_swaps_the_branches(%arg0: i1) {
  scf.if %arg0 {
    "u.b"() : () -> ()
  } else {
    "u.a"() : () -> ()
  }
  return
}

// -----

func.func @neighbours_on_one_condition_merge(%c: i1, %y: i32) {
  %r = scf.if %c -> i32 {
    %a = "u.def"() : () -> i32
    scf.yield %a : i32
  } else {
    scf.yield %y : i32
  }
  scf.if %c {
    "u.use"(%r) : (i32) -> ()
  } else {
    "u.use"(%r, %r) : (i32, i32) -> ()
  }
  scf.if %c {
    "u.c"() : () -> ()
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @neighbours_on_one_condition_merge(%arg0: i1, %arg1: i32) {
  %0 = scf.if %arg0 -> (i32) {
    %1 = "u.def"() : () -> i32
    "u.use"(%1) : (i32) -> ()
    "u.c"() : () -> ()
    scf.yield %1 : i32
  } else {
    "u.use"(%arg1, %arg1) : (i32, i32) -> ()
    scf.yield %arg1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @neighbours_on_opposite_conditions_merge(%c: i1) {
  %t = arith.constant true
  %not = arith.xori %c, %t : i1
  scf.if %c {
    "u.a"() : () -> ()
  }
  scf.if %not {
    "u.b"() : () -> ()
  }
  return
}
// becomes
func.func @neighbours_on_opposite_conditions_merge(%arg0: i1) {
  scf.if %arg0 {
    "u.a"() : () -> ()
  } else {
    "u.b"() : () -> ()
  }
  return
}

// -----

func.func @nested_conditions_merge(%c: i1, %d: i1, %x: i32, %y: i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %s = scf.if %d -> i32 {
      %a = "u.def"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %s, %x : i32, i32
  } else {
    scf.yield %y, %y : i32, i32
  }
  "u.use"(%r#0, %r#1) : (i32, i32) -> ()
  return
}
// becomes
func.func @nested_conditions_merge(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32) {
  %false = arith.constant false
  %0 = arith.select %arg0, %arg1, %false : i1
  %1 = arith.select %arg0, %arg2, %arg3 : i32
  %2 = scf.if %0 -> (i32) {
    %3 = "u.def"() : () -> i32
    scf.yield %3 : i32
  } else {
    scf.yield %arg3 : i32
  }
  "u.use"(%2, %1) : (i32, i32) -> ()
  return
}

// -----

func.func @nested_conditions_with_different_fallbacks_stay(%c: i1, %d: i1, %x: i32, %y: i32) {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 {
      %a = "u.def"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %y : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @nested_conditions_with_different_fallbacks_stay(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32) {
  %0 = scf.if %arg0 -> (i32) {
    %1 = scf.if %arg1 -> (i32) {
      %2 = "u.def"() : () -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %arg2 : i32
    }
    scf.yield %1 : i32
  } else {
    scf.yield %arg3 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @the_condition_is_known_in_each_branch(%c: i1) {
  scf.if %c {
    "u.use"(%c) : (i1) -> ()
  } else {
    "u.use"(%c) : (i1) -> ()
  }
  "u.use"(%c) : (i1) -> ()
  return
}
// becomes
func.func @the_condition_is_known_in_each_branch(%arg0: i1) {
  %true = arith.constant true
  %false = arith.constant false
  scf.if %arg0 {
    "u.use"(%true) : (i1) -> ()
  } else {
    "u.use"(%false) : (i1) -> ()
  }
  "u.use"(%arg0) : (i1) -> ()
  return
}

// -----

func.func @outer_values_are_selected(%c: i1, %x: i32, %y: i32) {
  %t = arith.constant true
  %f = arith.constant false
  %r:3 = scf.if %c -> (i32, i32, i1) {
    "u.a"() : () -> ()
    scf.yield %x, %x, %f : i32, i32, i1
  } else {
    scf.yield %y, %x, %t : i32, i32, i1
  }
  "u.use"(%r#0, %r#1) : (i32, i32) -> ()
  "u.use"(%r#2) : (i1) -> ()
  return
}
// becomes
func.func @outer_values_are_selected(%arg0: i1, %arg1: i32, %arg2: i32) {
  %true = arith.constant true
  %0 = arith.select %arg0, %arg1, %arg2 : i32
  %1 = arith.xori %arg0, %true : i1
  scf.if %arg0 {
    "u.a"() : () -> ()
  }
  "u.use"(%0, %arg1) : (i32, i32) -> ()
  "u.use"(%1) : (i1) -> ()
  return
}

// -----

func.func @unused_and_duplicate_results_go(%c: i1, %x: i32, %y: i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %a = "u.def"() : () -> i32
    scf.yield %a, %a, %a : i32, i32, i32
  } else {
    scf.yield %x, %y, %x : i32, i32, i32
  }
  "u.use"(%r#0, %r#2) : (i32, i32) -> ()
  return
}
// becomes
func.func @unused_and_duplicate_results_go(%arg0: i1, %arg1: i32, %arg2: i32) {
  %0 = scf.if %arg0 -> (i32) {
    %1 = "u.def"() : () -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %arg1 : i32
  }
  "u.use"(%0, %0) : (i32, i32) -> ()
  return
}

// -----

func.func @a_constant_selector_decides() {
  %k = arith.constant 5 : index
  scf.index_switch %k
  case 5 {
    "u.a"() : () -> ()
    scf.yield
  }
  default {
    "u.b"() : () -> ()
  }
  scf.index_switch %k
  case 4 {
    "u.a"() : () -> ()
    scf.yield
  }
  default {
    "u.c"() : () -> ()
  }
  return
}
// becomes
func.func @a_constant_selector_decides() {
  "u.a"() : () -> ()
  "u.c"() : () -> ()
  return
}

// -----

func.func @a_result_that_all_cases_agree_on_is_forwarded(%x: i32, %n: index) {
  %r = scf.index_switch %n -> i32
  case 5 {
    "u.a"() : () -> ()
    scf.yield %x : i32
  }
  default {
    scf.yield %x : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_result_that_all_cases_agree_on_is_forwarded(%arg0: i32, %arg1: index) {
  scf.index_switch %arg1 
  case 5 {
    "u.a"() : () -> ()
    scf.yield
  }
  default {
  }
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @a_single_block_is_inlined_unless_forbidden() {
  %r = scf.execute_region -> i32 {
    %a = "u.def"() : () -> i32
    scf.yield %a : i32
  }
  scf.execute_region no_inline {
    "u.use"(%r) : (i32) -> ()
    scf.yield
  }
  return
}
// becomes
func.func @a_single_block_is_inlined_unless_forbidden() {
  %0 = "u.def"() : () -> i32
  scf.execute_region no_inline {
    "u.use"(%0) : (i32) -> ()
    scf.yield
  }
  return
}

// -----

func.func @several_blocks_join_those_of_a_function(%c: i1, %x: i32, %y: i32) {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    "u.a"() : () -> ()
    scf.yield %x : i32
  ^b:
    "u.b"() : () -> ()
    scf.yield %y : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @several_blocks_join_those_of_a_function(%arg0: i1, %arg1: i32, %arg2: i32) {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:
  "u.a"() : () -> ()
  cf.br ^bb3(%arg1 : i32)
^bb2:
  "u.b"() : () -> ()
  cf.br ^bb3(%arg2 : i32)
^bb3(%0: i32):
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @several_blocks_stay_where_only_one_may_be(%c: i1, %d: i1) {
  scf.if %d {
    scf.execute_region {
      cf.cond_br %c, ^a, ^b
    ^a:
      "u.a"() : () -> ()
      scf.yield
    ^b:
      scf.yield
    }
  }
  return
}
// becomes
func.func @several_blocks_stay_where_only_one_may_be(%arg0: i1, %arg1: i1) {
  scf.if %arg1 {
    scf.execute_region {
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb1:
      "u.a"() : () -> ()
      scf.yield
    ^bb2:
      scf.yield
    }
  }
  return
}
