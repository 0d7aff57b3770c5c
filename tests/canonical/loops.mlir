func.func @no_trips(%x: i32) {
  %lb = arith.constant 5 : i8
  %ub = arith.constant -5 : i8
  %s = arith.constant 1 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @no_trips(%arg0: i32) {
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @one_trip(%x: i32) {
  %lb = arith.constant 5 : i8
  %ub = arith.constant 7 : i8
  %s = arith.constant 2 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @one_trip(%arg0: i32) {
  %c5_i8 = arith.constant 5 : i8
  %0 = "u.step"(%c5_i8, %arg0) : (i8, i32) -> i32
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @two_trips_stay(%x: i32) {
  %lb = arith.constant 5 : i8
  %ub = arith.constant 8 : i8
  %s = arith.constant 2 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @two_trips_stay(%arg0: i32) {
  %c5_i8 = arith.constant 5 : i8
  %c8_i8 = arith.constant 8 : i8
  %c2_i8 = arith.constant 2 : i8
  %0 = scf.for %arg1 = %c5_i8 to %c8_i8 step %c2_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
    %1 = "u.step"(%arg1, %arg2) : (i8, i32) -> i32
    scf.yield %1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @unsigned_bounds_compare_as_unsigned(%x: i32) {
  %lb = arith.constant -56 : i8
  %ub = arith.constant 100 : i8
  %s = arith.constant 1 : i8
  %r = scf.for unsigned %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @unsigned_bounds_compare_as_unsigned(%arg0: i32) {
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @an_unsigned_step_is_never_negative(%x: i32) {
  %lb = arith.constant 0 : i8
  %ub = arith.constant 100 : i8
  %s = arith.constant -56 : i8
  %r = scf.for unsigned %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @an_unsigned_step_is_never_negative(%arg0: i32) {
  %c0_i8 = arith.constant 0 : i8
  %0 = "u.step"(%c0_i8, %arg0) : (i8, i32) -> i32
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @a_range_wider_than_the_signed_maximum_has_trips(%x: i32) {
  %lb = arith.constant -128 : i8
  %ub = arith.constant 127 : i8
  %s = arith.constant 1 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_range_wider_than_the_signed_maximum_has_trips(%arg0: i32) {
  %c-128_i8 = arith.constant -128 : i8
  %c127_i8 = arith.constant 127 : i8
  %c1_i8 = arith.constant 1 : i8
  %0 = scf.for %arg1 = %c-128_i8 to %c127_i8 step %c1_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
    %1 = "u.step"(%arg1, %arg2) : (i8, i32) -> i32
    scf.yield %1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @a_counter_that_wraps_stays(%x: i32) {
  %lb = arith.constant 100 : i8
  %ub = arith.constant 127 : i8
  %s = arith.constant 100 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_counter_that_wraps_stays(%arg0: i32) {
  %c100_i8 = arith.constant 100 : i8
  %c127_i8 = arith.constant 127 : i8
  %0 = scf.for %arg1 = %c100_i8 to %c127_i8 step %c100_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
    %1 = "u.step"(%arg1, %arg2) : (i8, i32) -> i32
    scf.yield %1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @a_zero_step_stays(%x: i32) {
  %lb = arith.constant 0 : i8
  %ub = arith.constant 1 : i8
  %s = arith.constant 0 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_zero_step_stays(%arg0: i32) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %0 = scf.for %arg1 = %c0_i8 to %c1_i8 step %c0_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
    %1 = "u.step"(%arg1, %arg2) : (i8, i32) -> i32
    scf.yield %1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @a_negative_step_stays(%x: i32) {
  %lb = arith.constant 0 : i8
  %ub = arith.constant 1 : i8
  %s = arith.constant -1 : i8
  %r = scf.for %i = %lb to %ub step %s iter_args(%a = %x) -> i32 : i8 {
    %v = "u.step"(%i, %a) : (i8, i32) -> i32
    scf.yield %v : i32
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_negative_step_stays(%arg0: i32) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c-1_i8 = arith.constant -1 : i8
  %0 = scf.for %arg1 = %c0_i8 to %c1_i8 step %c-1_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
    %1 = "u.step"(%arg1, %arg2) : (i8, i32) -> i32
    scf.yield %1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @an_offset_that_cannot_wrap_counts(%x: i32) {
  %k = arith.constant 3 : i32
  %s = arith.constant 3 : i32
  %ub = arith.addi %x, %k overflow<nsw> : i32
  scf.for %i = %x to %ub step %s : i32 {
    "u.use"(%i) : (i32) -> ()
  }
  return
}
// becomes
func.func @an_offset_that_cannot_wrap_counts(%arg0: i32) {
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @an_offset_that_may_wrap_does_not(%x: i32) {
  %k = arith.constant 3 : i32
  %s = arith.constant 4 : i32
  %ub = arith.addi %x, %k : i32
  scf.for %i = %x to %ub step %s : i32 {
    "u.use"(%i) : (i32) -> ()
  }
  return
}
// becomes
func.func @an_offset_that_may_wrap_does_not(%arg0: i32) {
  %c3_i32 = arith.constant 3 : i32
  %c4_i32 = arith.constant 4 : i32
  %0 = arith.addi %arg0, %c3_i32 : i32
  scf.for %arg1 = %arg0 to %0 step %c4_i32  : i32 {
    "u.use"(%arg1) : (i32) -> ()
  }
  return
}

// -----

func.func @an_unsigned_offset_is_never_negative(%x: i32) {
  %k = arith.constant -16 : i32
  %s = arith.constant 4 : i32
  %ub = arith.addi %x, %k overflow<nuw> : i32
  scf.for unsigned %i = %x to %ub step %s : i32 {
    "u.use"(%i) : (i32) -> ()
  }
  return
}
// becomes
func.func @an_unsigned_offset_is_never_negative(%arg0: i32) {
  %c-16_i32 = arith.constant -16 : i32
  %c4_i32 = arith.constant 4 : i32
  %0 = arith.addi %arg0, %c-16_i32 overflow<nuw> : i32
  scf.for unsigned %arg1 = %arg0 to %0 step %c4_i32  : i32 {
    "u.use"(%arg1) : (i32) -> ()
  }
  return
}

// -----

func.func @an_idle_loop_that_runs_yields_its_outer_value(%x: i32, %y: i32, %n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k9 = arith.constant 9 : index
  %r = scf.for %i = %k0 to %k9 step %k1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  %s = scf.for %i = %k0 to %n step %k1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  "u.use"(%r, %s) : (i32, i32) -> ()
  return
}
// becomes
func.func @an_idle_loop_that_runs_yields_its_outer_value(%arg0: i32, %arg1: i32, %arg2: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    scf.yield %arg1 : i32
  }
  "u.use"(%arg1, %0) : (i32, i32) -> ()
  return
}

// -----

func.func @values_that_never_change_are_not_carried(%x: i32, %y: i32, %n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r:3 = scf.for %i = %k0 to %n step %k1 iter_args(%a = %x, %b = %x, %e = %y) -> (i32, i32, i32) {
    "u.use"(%a, %b, %e) : (i32, i32, i32) -> ()
    scf.yield %b, %a, %a : i32, i32, i32
  }
  "u.use"(%r#0, %r#1, %r#2) : (i32, i32, i32) -> ()
  return
}
// becomes
func.func @values_that_never_change_are_not_carried(%arg0: i32, %arg1: i32, %arg2: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg1) -> (i32) {
    "u.use"(%arg0, %arg0, %arg4) : (i32, i32, i32) -> ()
    scf.yield %arg0 : i32
  }
  "u.use"(%arg0, %arg0, %0) : (i32, i32, i32) -> ()
  return
}

// -----

func.func @duplicate_and_unused_values_are_not_carried(%x: i32, %y: i32, %n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r:4 = scf.for %i = %k0 to %n step %k1 iter_args(%a = %x, %b = %x, %e = %y, %g = %y) -> (i32, i32, i32, i32) {
    %v = "u.step"(%a, %b) : (i32, i32) -> i32
    %w = arith.muli %e, %e : i32
    scf.yield %v, %v, %v, %w : i32, i32, i32, i32
  }
  "u.use"(%r#1) : (i32) -> ()
  return
}
// becomes
func.func @duplicate_and_unused_values_are_not_carried(%arg0: i32, %arg1: i32, %arg2: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (i32) {
    %1 = "u.step"(%arg4, %arg4) : (i32, i32) -> i32
    scf.yield %1 : i32
  }
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @while_knows_its_condition() {
  %r = scf.while : () -> i1 {
    %go = "u.def"() : () -> i1
    scf.condition(%go) %go : i1
  } do {
  ^bb0(%a: i1):
    "u.use"(%a) : (i1) -> ()
    scf.yield
  }
  return
}
// becomes
func.func @while_knows_its_condition() {
  %true = arith.constant true
  scf.while : () -> () {
    %0 = "u.def"() : () -> i1
    scf.condition(%0)
  } do {
    "u.use"(%true) : (i1) -> ()
    scf.yield
  }
  return
}

// -----

func.func @while_knows_its_comparison(%x: i32) {
  %r = scf.while : () -> i32 {
    %v = "u.def"() : () -> i32
    %go = arith.cmpi slt, %v, %x : i32
    scf.condition(%go) %v : i32
  } do {
  ^bb0(%a: i32):
    %p = arith.cmpi slt, %a, %x : i32
    %q = arith.cmpi sge, %a, %x : i32
    %s = arith.cmpi slt, %x, %a : i32
    "u.use"(%p, %q, %s) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}
// becomes
func.func @while_knows_its_comparison(%arg0: i32) {
  %false = arith.constant false
  %true = arith.constant true
  %0 = scf.while : () -> i32 {
    %1 = "u.def"() : () -> i32
    %2 = arith.cmpi slt, %1, %arg0 : i32
    scf.condition(%2) %1 : i32
  } do {
  ^bb0(%arg1: i32):
    %1 = arith.cmpi slt, %arg0, %arg1 : i32
    "u.use"(%true, %false, %1) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// -----

func.func @while_forwards_its_arguments_in_order(%x: i32, %n: index) {
  %r:2 = scf.while (%a = %x, %b = %n) : (i32, index) -> (index, i32) {
    %go = "u.def"() : () -> i1
    scf.condition(%go) %b, %a : index, i32
  } do {
  ^bb0(%p: index, %q: i32):
    %v:2 = "u.step"(%p, %q) : (index, i32) -> (i32, index)
    scf.yield %v#0, %v#1 : i32, index
  }
  "u.use"(%r#1) : (i32) -> ()
  "u.use"(%r#0) : (index) -> ()
  return
}
// becomes
func.func @while_forwards_its_arguments_in_order(%arg0: i32, %arg1: index) {
  %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, index) -> (i32, index) {
    %1 = "u.def"() : () -> i1
    scf.condition(%1) %arg2, %arg3 : i32, index
  } do {
  ^bb0(%arg2: i32, %arg3: index):
    %1:2 = "u.step"(%arg3, %arg2) : (index, i32) -> (i32, index)
    scf.yield %1#0, %1#1 : i32, index
  }
  "u.use"(%0#0) : (i32) -> ()
  "u.use"(%0#1) : (index) -> ()
  return
}

// -----

func.func @while_drops_what_is_invariant_or_unused(%x: i32, %y: i32) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %v:2 = "u.test"(%a) : (i32) -> (i1, i32)
    scf.condition(%v#0) %a, %v#1 : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    scf.yield %p, %q : i32, i32
  }
  "u.use"(%r#0) : (i32) -> ()
  return
}
// becomes
func.func @while_drops_what_is_invariant_or_unused(%arg0: i32, %arg1: i32) {
  scf.while : () -> () {
    %0:2 = "u.test"(%arg0) : (i32) -> (i1, i32)
    scf.condition(%0#0)
  } do {
    scf.yield
  }
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @while_sinks_ops_guarded_by_its_condition(%y: i32) {
  %r = scf.while : () -> i32 {
    %v:2 = "u.test"() : () -> (i1, i32)
    %s = scf.if %v#0 -> i32 {
      %w = "u.step"(%v#1) : (i32) -> i32
      scf.yield %w : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%v#0) %s : i32
  } do {
  ^bb0(%a: i32):
    "u.use"(%a) : (i32) -> ()
    scf.yield
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @while_sinks_ops_guarded_by_its_condition(%arg0: i32) {
  %0 = scf.while : () -> i32 {
    %1:2 = "u.test"() : () -> (i1, i32)
    scf.condition(%1#0) %1#1 : i32
  } do {
  ^bb0(%arg1: i32):
    %1 = "u.step"(%arg1) : (i32) -> i32
    "u.use"(%1) : (i32) -> ()
    scf.yield
  }
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @while_sinks_a_result_that_is_passed_twice(%y: i32) {
  %r:2 = scf.while : () -> (i32, i32) {
    %go = "u.def"() : () -> i1
    %s = scf.if %go -> i32 {
      %w = "u.def"() : () -> i32
      scf.yield %w : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%go) %s, %s : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    "u.use"(%a, %b) : (i32, i32) -> ()
    scf.yield
  }
  return
}
// becomes
func.func @while_sinks_a_result_that_is_passed_twice(%arg0: i32) {
  scf.while : () -> () {
    %0 = "u.def"() : () -> i1
    scf.condition(%0)
  } do {
    %0 = "u.def"() : () -> i32
    "u.use"(%0, %0) : (i32, i32) -> ()
    scf.yield
  }
  return
}
