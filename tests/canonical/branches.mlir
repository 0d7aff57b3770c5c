func.func @a_true_assertion_goes() {
  %t = arith.constant true
  %f = arith.constant false
  cf.assert %t, "holds"
  cf.assert %f, "fails"
  return
}
// becomes
func.func @a_true_assertion_goes() {
  %false = arith.constant false
  cf.assert %false, "fails"
  return
}

// -----

func.func @a_block_merges_with_its_only_predecessor(%x: i32) {
  "u.a"() : () -> ()
  cf.br ^b(%x : i32)
^b(%v: i32):
  "u.use"(%v) : (i32) -> ()
  return
}
// becomes
func.func @a_block_merges_with_its_only_predecessor(%arg0: i32) {
  "u.a"() : () -> ()
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @empty_blocks_are_skipped(%x: i32, %y: i32) {
  "u.br"()[^l, ^m, ^e] : () -> ()
^l:
  "u.a"() : () -> ()
  cf.br ^p(%x, %y : i32, i32)
^m:
  "u.b"() : () -> ()
  cf.br ^p(%y, %x : i32, i32)
^p(%p: i32, %q: i32):
  cf.br ^s(%q : i32)
^e:
  "u.c"() : () -> ()
  cf.br ^s(%x : i32)
^s(%v: i32):
  "u.use"(%v) : (i32) -> ()
  return
}
// becomes
func.func @empty_blocks_are_skipped(%arg0: i32, %arg1: i32) {
  "u.br"()[^bb1, ^bb2, ^bb3] : () -> ()
^bb1:
  "u.a"() : () -> ()
  cf.br ^bb4(%arg1 : i32)
^bb2:
  "u.b"() : () -> ()
  cf.br ^bb4(%arg0 : i32)
^bb3:
  "u.c"() : () -> ()
  cf.br ^bb4(%arg0 : i32)
^bb4(%0: i32):
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @a_block_whose_argument_is_used_later_is_not_skipped(%c: i1, %d: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^p(%x : i32), ^m
^m:
  "u.a"() : () -> ()
  cf.br ^p(%y : i32)
^p(%p: i32):
  cf.br ^l
^l:
  "u.use"(%p) : (i32) -> ()
  cf.cond_br %d, ^l, ^e
^e:
  return
}
// becomes
func.func @a_block_whose_argument_is_used_later_is_not_skipped(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32) {
  cf.cond_br %arg0, ^bb2(%arg2 : i32), ^bb1
^bb1:
  "u.a"() : () -> ()
  cf.br ^bb2(%arg3 : i32)
^bb2(%0: i32):
  cf.br ^bb3
^bb3:
  "u.use"(%0) : (i32) -> ()
  cf.cond_br %arg1, ^bb3, ^bb4
^bb4:
  return
}

// -----

func.func @a_cycle_of_empty_blocks_stays_endless(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
^z:
  return
}
// becomes
func.func @a_cycle_of_empty_blocks_stays_endless(%arg0: i1) {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:
  cf.br ^bb2
^bb2:
  cf.br ^bb1
}

// -----

func.func @a_constant_condition_decides(%x: i32, %y: i32) {
  %f = arith.constant false
  cf.cond_br %f, ^a, ^b(%y : i32)
^a:
  "u.a"() : () -> ()
  cf.br ^b(%x : i32)
^b(%v: i32):
  "u.use"(%v) : (i32) -> ()
  return
}
// becomes
func.func @a_constant_condition_decides(%arg0: i32, %arg1: i32) {
  "u.use"(%arg1) : (i32) -> ()
  return
}

// -----

func.func @weights_survive_skipping(%c: i1) {
  cf.cond_br %c weights([1, 9]), ^a, ^b
^a:
  cf.br ^e
^b:
  "u.b"() : () -> ()
  cf.br ^e
^e:
  return
}
// becomes
func.func @weights_survive_skipping(%arg0: i1) {
  cf.cond_br %arg0 weights([1, 9]), ^bb2, ^bb1
^bb1:
  "u.b"() : () -> ()
  cf.br ^bb2
^bb2:
  return
}

// -----

func.func @equal_targets_select_their_arguments(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a(%x, %x : i32, i32), ^a(%x, %y : i32, i32)
^a(%p: i32, %q: i32):
  "u.use"(%p, %q) : (i32, i32) -> ()
  return
}
// becomes
func.func @equal_targets_select_their_arguments(%arg0: i1, %arg1: i32, %arg2: i32) {
  %0 = arith.select %arg0, %arg1, %arg2 : i32
  "u.use"(%arg1, %0) : (i32, i32) -> ()
  return
}

// -----

func.func @a_repeated_condition_is_known(%c: i1) {
  cf.cond_br %c, ^a, ^e
^a:
  "u.a"() : () -> ()
  cf.cond_br %c, ^b, ^e
^b:
  "u.b"() : () -> ()
  cf.br ^e
^e:
  return
}
// becomes
func.func @a_repeated_condition_is_known(%arg0: i1) {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:
  "u.a"() : () -> ()
  "u.b"() : () -> ()
  cf.br ^bb2
^bb2:
  return
}

// -----

func.func @the_condition_is_known_in_each_target(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  "u.use"(%c) : (i1) -> ()
  return
^b:
  "u.use"(%c) : (i1) -> ()
  return
}
// becomes
func.func @the_condition_is_known_in_each_target(%arg0: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:
  "u.use"(%true) : (i1) -> ()
  return
^bb2:
  "u.use"(%false) : (i1) -> ()
  return
}

// -----

func.func @an_unreachable_target_is_not_taken(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  ub.unreachable
^b:
  "u.b"() : () -> ()
  return
}
// becomes
func.func @an_unreachable_target_is_not_taken(%arg0: i1) {
  "u.b"() : () -> ()
  return
}

// -----

func.func @a_switch_without_cases_is_a_branch(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^a(%y : i32)]
^a(%v: i32):
  "u.use"(%v) : (i32) -> ()
  return
}
// becomes
func.func @a_switch_without_cases_is_a_branch(%arg0: i32, %arg1: i32) {
  "u.use"(%arg1) : (i32) -> ()
  return
}

// -----

func.func @a_constant_flag_decides() {
  %k = arith.constant -2 : i32
  cf.switch %k : i32, [default: ^a, 1: ^a, -2: ^b]
^a:
  "u.a"() : () -> ()
  return
^b:
  "u.b"() : () -> ()
  return
}
// becomes
func.func @a_constant_flag_decides() {
  "u.b"() : () -> ()
  return
}

// -----

func.func @cases_like_the_default_go(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^a(%x : i32), 1: ^a(%x : i32), 2: ^a(%y : i32)]
^a(%v: i32):
  "u.use"(%v) : (i32) -> ()
  return
}
// becomes
func.func @cases_like_the_default_go(%arg0: i32, %arg1: i32) {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg0 : i32),
    2: ^bb1(%arg1 : i32)
  ]
^bb1(%0: i32):
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @a_shadowed_case_does_not_come_to_life(%x: i32) {
  cf.switch %x : i32, [default: ^a, 1: ^a, 1: ^b]
^a:
  "u.a"() : () -> ()
  return
^b:
  "u.b"() : () -> ()
  return
}
// becomes
func.func @a_shadowed_case_does_not_come_to_life(%arg0: i32) {
  "u.a"() : () -> ()
  return
}

// -----

func.func @a_switch_skips_empty_blocks(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^a, 1: ^b]
^a:
  cf.br ^e(%x : i32)
^b:
  cf.br ^e(%y : i32)
^e(%v: i32):
  "u.use"(%v) : (i32) -> ()
  return
}
// becomes
func.func @a_switch_skips_empty_blocks(%arg0: i32, %arg1: i32) {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg0 : i32),
    1: ^bb1(%arg1 : i32)
  ]
^bb1(%0: i32):
  "u.use"(%0) : (i32) -> ()
  return
}

// -----

func.func @the_flag_is_known_after_a_case(%x: i32) {
  cf.switch %x : i32, [default: ^e, 7: ^a]
^a:
  "u.a"() : () -> ()
  cf.switch %x : i32, [default: ^e, 7: ^b]
^b:
  "u.b"() : () -> ()
  cf.br ^e
^e:
  return
}
// becomes
func.func @the_flag_is_known_after_a_case(%arg0: i32) {
  cf.switch %arg0 : i32, [
    default: ^bb2,
    7: ^bb1
  ]
^bb1:
  "u.a"() : () -> ()
  "u.b"() : () -> ()
  cf.br ^bb2
^bb2:
  return
}

// -----

func.func @values_are_excluded_after_the_default(%x: i32) {
  cf.switch %x : i32, [default: ^a, 7: ^e]
^a:
  "u.a"() : () -> ()
  cf.switch %x : i32, [default: ^e, 7: ^b, 8: ^b]
^b:
  "u.b"() : () -> ()
  cf.br ^e
^e:
  return
}
// becomes
func.func @values_are_excluded_after_the_default(%arg0: i32) {
  cf.switch %arg0 : i32, [
    default: ^bb1,
    7: ^bb3
  ]
^bb1:
  "u.a"() : () -> ()
  cf.switch %arg0 : i32, [
    default: ^bb3,
    8: ^bb2
  ]
^bb2:
  "u.b"() : () -> ()
  cf.br ^bb3
^bb3:
  return
}
