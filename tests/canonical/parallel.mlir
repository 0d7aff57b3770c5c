func.func @a_dimension_without_trips_removes_the_loop(%x: i32, %n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r = scf.parallel (%i, %j) = (%k0, %n) to (%n, %n) step (%k1, %k1) init (%x) -> i32 {
    %v = "u.def"() : () -> i32
    scf.reduce(%v : i32) {
    ^bb0(%p: i32, %q: i32):
      %s = arith.subi %p, %q : i32
      scf.reduce.return %s : i32
    }
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @a_dimension_without_trips_removes_the_loop(%arg0: i32, %arg1: index) {
  "u.use"(%arg0) : (i32) -> ()
  return
}

// -----

func.func @a_dimension_with_one_trip_goes(%n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%k0, %k0) to (%k1, %n) step (%k1, %k1) {
    "u.use"(%i, %j) : (index, index) -> ()
  }
  return
}
// becomes
func.func @a_dimension_with_one_trip_goes(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
    "u.use"(%c0, %arg1) : (index, index) -> ()
    scf.reduce 
  }
  return
}

// -----

func.func @one_trip_in_all_inlines_the_reduction(%x: i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%k0) to (%k1) step (%k1) init (%x) -> i32 {
    %v = "u.def"() : () -> i32
    scf.reduce(%v : i32) {
    ^bb0(%p: i32, %q: i32):
      %s = arith.subi %p, %q : i32
      scf.reduce.return %s : i32
    }
  }
  "u.use"(%r) : (i32) -> ()
  return
}
// becomes
func.func @one_trip_in_all_inlines_the_reduction(%arg0: i32) {
  %0 = "u.def"() : () -> i32
  %1 = arith.subi %arg0, %0 : i32
  "u.use"(%1) : (i32) -> ()
  return
}

// -----

func.func @a_nest_merges_up_to_a_dependent_bound(%n: index) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.parallel (%i) = (%k0) to (%n) step (%k1) {
    scf.parallel (%j) = (%k1) to (%n) step (%k1) {
      scf.parallel (%l) = (%k0) to (%i) step (%k1) {
        "u.use"(%i, %j, %l) : (index, index, index) -> ()
      }
    }
  }
  return
}
// becomes
func.func @a_nest_merges_up_to_a_dependent_bound(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg1, %arg2) = (%c0, %c1) to (%arg0, %arg0) step (%c1, %c1) {
    scf.parallel (%arg3) = (%c0) to (%arg1) step (%c1) {
      "u.use"(%arg1, %arg2, %arg3) : (index, index, index) -> ()
      scf.reduce 
    }
    scf.reduce 
  }
  return
}

// -----

func.func @forall_bounds_become_static(%n: index) {
  %k = arith.constant 8 : index
  scf.forall (%i, %j) in (%k, %n) {
    "u.use"(%i, %j) : (index, index) -> ()
  } {tag}
  return
}
// becomes
func.func @forall_bounds_become_static(%arg0: index) {
  scf.forall (%arg1, %arg2) in (8, %arg0) {
    "u.use"(%arg1, %arg2) : (index, index) -> ()
  } {tag}
  return
}

// -----

func.func @forall_without_trips_goes(%n: index) {
  scf.forall (%i, %j) in (%n, 0) {
    "u.a"() : () -> ()
  }
  return
}
// becomes
func.func @forall_without_trips_goes(%arg0: index) {
  return
}

// -----

func.func @forall_drops_dimensions_with_one_trip(%n: index) {
  scf.forall (%i, %j) = (3, 0) to (4, %n) step (1, 1) {
    "u.use"(%i, %j) : (index, index) -> ()
  }
  scf.forall (%i) in (1) {
    "u.use"(%i) : (index) -> ()
  }
  return
}
// becomes
func.func @forall_drops_dimensions_with_one_trip(%arg0: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  scf.forall (%arg1) in (%arg0) {
    "u.use"(%c3, %arg1) : (index, index) -> ()
  }
  "u.use"(%c0) : (index) -> ()
  return
}

// -----

func.func @forall_keeps_mapped_dimensions() {
  scf.forall (%i) in (1) {
    "u.use"(%i) : (index) -> ()
  } {mapping = [#u.thread]}
  return
}
// becomes
func.func @forall_keeps_mapped_dimensions() {
  %c0 = arith.constant 0 : index
  scf.forall (%arg0) in (1) {
    "u.use"(%c0) : (index) -> ()
  } {mapping = [#u.thread]}
  return
}

// -----

func.func @forall_shares_only_outputs_that_may_be_written(%n: index) {
  %o = "u.def"() : () -> tensor<4xi8>
  %r:2 = scf.forall (%i) in (%n) shared_outs(%a = %o, %b = %o) -> (tensor<4xi8>, tensor<4xi8>) {
    "u.use"(%a) : (tensor<4xi8>) -> ()
    scf.forall.in_parallel {
      "u.insert"(%b) : (tensor<4xi8>) -> ()
    }
  }
  "u.use"(%r#0, %r#1) : (tensor<4xi8>, tensor<4xi8>) -> ()
  return
}
// becomes
func.func @forall_shares_only_outputs_that_may_be_written(%arg0: index) {
  %0 = "u.def"() : () -> tensor<4xi8>
  %1 = scf.forall (%arg1) in (%arg0) shared_outs(%arg2 = %0) -> (tensor<4xi8>) {
    "u.use"(%0) : (tensor<4xi8>) -> ()
    scf.forall.in_parallel {
      "u.insert"(%arg2) : (tensor<4xi8>) -> ()
    }
  }
  "u.use"(%0, %1) : (tensor<4xi8>, tensor<4xi8>) -> ()
  return
}
