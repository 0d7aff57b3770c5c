module {
  func.func @arith(%arg0: i32, %arg1: f32, %arg2: i1, %arg3: vector<2xi1>, %arg4: vector<2xf32>, %arg5: f8E8M0FNU) {
    // %arg0 is used by %sum, %overflow, %low, %high, %58, %53, %52, %51, %48, %47, %44, %43, %42, %40, %38, %35, %34, %24, %23, %22, %21, %20, %19, %18, %17, %16, %15, %14, %13, %12, %11, %10, %9, %8, %7, %6, %5
    // %arg1 is used by %58, %55, %54, %50, %49, %46, %45, %39, %37, %36, %33, %32, %31, %30, %29, %28, %27, %26, %25
    // %arg2 is used by %40
    // %arg3 is used by %41
    // %arg4 is used by %41
    // %arg5 is used by %55, %54
    %5 = arith.divui %arg0, %arg0 : i32 // unused
    %6 = arith.divsi %arg0, %arg0 : i32 // unused
    %7 = arith.shrui %arg0, %arg0 : i32 // unused
    %8 = arith.shrsi %arg0, %arg0 : i32 // unused
    %9 = arith.ceildivui %arg0, %arg0 : i32 // unused
    %10 = arith.ceildivsi %arg0, %arg0 : i32 // unused
    %11 = arith.floordivsi %arg0, %arg0 : i32 // unused
    %12 = arith.remui %arg0, %arg0 : i32 // unused
    %13 = arith.remsi %arg0, %arg0 : i32 // unused
    %14 = arith.andi %arg0, %arg0 : i32 // unused
    %15 = arith.ori %arg0, %arg0 : i32 // unused
    %16 = arith.xori %arg0, %arg0 : i32 // unused
    %17 = arith.maxsi %arg0, %arg0 : i32 // unused
    %18 = arith.maxui %arg0, %arg0 : i32 // unused
    %19 = arith.minsi %arg0, %arg0 : i32 // unused
    %20 = arith.minui %arg0, %arg0 : i32 // unused
    %21 = arith.addi %arg0, %arg0 : i32 // unused
    %22 = arith.subi %arg0, %arg0 : i32 // unused
    %23 = arith.muli %arg0, %arg0 : i32 // unused
    %24 = arith.shli %arg0, %arg0 : i32 // unused
    %25 = arith.addf %arg1, %arg1 : f32 // unused
    %26 = arith.subf %arg1, %arg1 : f32 // unused
    %27 = arith.mulf %arg1, %arg1 : f32 // unused
    %28 = arith.divf %arg1, %arg1 : f32 // unused
    %29 = arith.remf %arg1, %arg1 : f32 // unused
    %30 = arith.maximumf %arg1, %arg1 : f32 // unused
    %31 = arith.minimumf %arg1, %arg1 : f32 // unused
    %32 = arith.maxnumf %arg1, %arg1 : f32 // unused
    %33 = arith.minnumf %arg1, %arg1 : f32 // unused
    %34 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32 // unused
    %35 = arith.divsi %arg0, %arg0 exact : i32 // unused
    %36 = arith.addf %arg1, %arg1 fastmath<nnan,contract> {u.note} : f32 // unused
    %37 = arith.negf %arg1 fastmath<fast> : f32 // unused
    %38 = arith.cmpi ult, %arg0, %arg0 : i32 // unused
    %39 = arith.cmpf une, %arg1, %arg1 fastmath<ninf> : f32 // unused
    %40 = arith.select %arg2, %arg0, %arg0 : i32 // unused
    %41 = arith.select %arg3, %arg4, %arg4 : vector<2xi1>, vector<2xf32> // unused
    %42 = arith.extui %arg0 : i32 to i64 // unused
    %43 = arith.extsi %arg0 : i32 to i64 // unused
    %44 = arith.trunci %arg0 overflow<nsw> : i32 to i8 // unused
    %45 = arith.extf %arg1 fastmath<afn> : f32 to f64 // unused
    %46 = arith.truncf %arg1 toward_zero : f32 to f16 // unused
    %47 = arith.uitofp %arg0 : i32 to f32 // unused
    %48 = arith.sitofp %arg0 : i32 to f32 // unused
    %49 = arith.fptoui %arg1 : f32 to i32 // unused
    %50 = arith.fptosi %arg1 : f32 to i32 // unused
    %51 = arith.index_cast %arg0 : i32 to index // unused
    %52 = arith.index_castui %arg0 : i32 to index // unused
    %53 = arith.bitcast %arg0 : i32 to f32 // unused
    %54 = arith.scaling_extf %arg1, %arg5 : f32, f8E8M0FNU to f64 // unused
    %55 = arith.scaling_truncf %arg1, %arg5 upward : f32, f8E8M0FNU to f16 // unused
    %c-7_i32 = arith.constant -7 : i32 // unused
    %true = arith.constant true // unused
    %c3 = arith.constant 3 : index // unused
    %cst = arith.constant dense<1.500000e+00> : vector<2xf32> // unused
    %56 = ub.poison : i32 // unused
    %57 = ub.poison<#u.kind> : i32 // unused
    %58 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to !u.pair // unused
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i32 // users: (%low_0, %high_1), (%low_0, %high_1)
    %low_0, %high_1 = arith.mului_extended %low, %high : i32 // unused
    %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1 // unused
    return
  }
  module @inner attributes {u.flag} {
    func.func nested @"a b"(i32 {u.arg}) -> (i32 {u.result = 1 : i64})
  }
  func.func private @calls(%arg0: i32 {u.arg}) -> i32 attributes {no_inline, u.to = @inner::@"a b"} {
    // %arg0 is used by %5
    %f = constant @calls : (i32) -> i32 // user: %5
    %5 = call_indirect %f(%arg0) : (i32) -> i32 // user: %6
    %6 = call @calls(%5) {no_inline} : (i32) -> i32 // user: %7
    return %6 : i32 // id: %7
  }
  func.func @branches(%arg0: i1, %arg1: i32) {
    // %arg0 is used by %6, %5
    // %arg1 is used by %9, %8, %6
    cf.assert %arg0, "no \22luck\22" // id: %5
    cf.cond_br %arg0 weights([3, 5]), ^bb1(%arg1 : i32), ^bb2 // id: %6
  ^bb1(%7: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
    // %7 is used by %8
    cf.switch %7 : i32, [
      default: ^bb2,
      1: ^bb1(%arg1 : i32),
      4294967294: ^bb3
    ] // id: %8
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1(%arg1 : i32) // id: %9
  ^bb3:  // pred: ^bb1
    ub.unreachable
  }
  func.func @regions(%arg0: i1, %arg1: index, %arg2: i32, %arg3: tensor<4xf32>) {
    // %arg0 is used by %16, %6, %5
    // %arg1 is used by %14, %13, %12, %10, %7
    // %arg2 is used by %12, %16, %11, %10, %9, %16, %16, %16
    // %arg3 is used by %14
    scf.if %arg0 {
      "u.work"() : () -> ()
    } // id: %5
    %6 = scf.if %arg0 -> (i32) {
      scf.yield %arg2 : i32 // id: %16
    } else {
      scf.yield %arg2 : i32 // id: %16
    } {u.hint} // user: %16
    %7 = scf.index_switch %arg1 -> i32 
    case 2 {
      scf.yield %arg2 : i32 // id: %16
    }
    default {
      scf.yield %6 : i32 // id: %16
    } // user: %17
    %8 = scf.execute_region -> i32 no_inline {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      scf.yield %7 : i32 // id: %17
    } // unused
    scf.for unsigned %arg4 = %arg2 to %arg2 step %arg2  : i32 {
      // %arg4 is unused
    } // id: %9
    %10 = scf.for %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg2) -> (i32) {
      // %arg4 is unused
      // %arg5 is used by %16
      scf.yield %arg5 : i32 // id: %16
    } // unused
    %11 = scf.while (%arg4 = %arg2) : (i32) -> i32 {
      // %arg4 is used by %16
      scf.condition(%arg0) %arg4 : i32 // id: %16
    } do {
    ^bb0(%arg4: i32):
      // %arg4 is used by %16
      scf.yield %arg4 : i32 // id: %16
    } attributes {u.hint} // unused
    %12 = scf.parallel (%arg4) = (%arg1) to (%arg1) step (%arg1) init (%arg2) -> i32 {
      // %arg4 is unused
      scf.reduce(%arg2 : i32) {
      ^bb0(%arg5: i32, %arg6: i32):
        // %arg5 is used by %17
        // %arg6 is unused
        scf.reduce.return %arg5 : i32 // id: %17
      } // id: %16
    } // unused
    scf.forall (%arg4) = (1) to (%arg1) step (2) {
      // %arg4 is unused
    } {mapping = [#u.thread<x>]} // id: %13
    %14 = scf.forall (%arg4, %arg5) in (4, %arg1) shared_outs(%arg6 = %arg3) -> (tensor<4xf32>) {
      // %arg4 is unused
      // %arg5 is unused
      // %arg6 is unused
      scf.forall.in_parallel {
      }
    } // unused
    return
  }
}

