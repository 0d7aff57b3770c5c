module {
  func.func @arith(%arg0: i32, %arg1: f32, %arg2: i1, %arg3: vector<2xi1>, %arg4: vector<2xf32>, %arg5: f8E8M0FNU) {
    %0 = arith.divui %arg0, %arg0 : i32
    %1 = arith.divsi %arg0, %arg0 : i32
    %2 = arith.shrui %arg0, %arg0 : i32
    %3 = arith.shrsi %arg0, %arg0 : i32
    %4 = arith.ceildivui %arg0, %arg0 : i32
    %5 = arith.ceildivsi %arg0, %arg0 : i32
    %6 = arith.floordivsi %arg0, %arg0 : i32
    %7 = arith.remui %arg0, %arg0 : i32
    %8 = arith.remsi %arg0, %arg0 : i32
    %9 = arith.andi %arg0, %arg0 : i32
    %10 = arith.ori %arg0, %arg0 : i32
    %11 = arith.xori %arg0, %arg0 : i32
    %12 = arith.maxsi %arg0, %arg0 : i32
    %13 = arith.maxui %arg0, %arg0 : i32
    %14 = arith.minsi %arg0, %arg0 : i32
    %15 = arith.minui %arg0, %arg0 : i32
    %16 = arith.addi %arg0, %arg0 : i32
    %17 = arith.subi %arg0, %arg0 : i32
    %18 = arith.muli %arg0, %arg0 : i32
    %19 = arith.shli %arg0, %arg0 : i32
    %20 = arith.addf %arg1, %arg1 : f32
    %21 = arith.subf %arg1, %arg1 : f32
    %22 = arith.mulf %arg1, %arg1 : f32
    %23 = arith.divf %arg1, %arg1 : f32
    %24 = arith.remf %arg1, %arg1 : f32
    %25 = arith.maximumf %arg1, %arg1 : f32
    %26 = arith.minimumf %arg1, %arg1 : f32
    %27 = arith.maxnumf %arg1, %arg1 : f32
    %28 = arith.minnumf %arg1, %arg1 : f32
    %29 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
    %30 = arith.divsi %arg0, %arg0 exact : i32
    %31 = arith.addf %arg1, %arg1 fastmath<nnan,contract> {u.note} : f32
    %32 = arith.negf %arg1 fastmath<fast> : f32
    %33 = arith.cmpi ult, %arg0, %arg0 : i32
    %34 = arith.cmpf une, %arg1, %arg1 fastmath<ninf> : f32
    %35 = arith.select %arg2, %arg0, %arg0 : i32
    %36 = arith.select %arg3, %arg4, %arg4 : vector<2xi1>, vector<2xf32>
    %37 = arith.extui %arg0 : i32 to i64
    %38 = arith.extsi %arg0 : i32 to i64
    %39 = arith.trunci %arg0 overflow<nsw> : i32 to i8
    %40 = arith.extf %arg1 fastmath<afn> : f32 to f64
    %41 = arith.truncf %arg1 toward_zero : f32 to f16
    %42 = arith.uitofp %arg0 : i32 to f32
    %43 = arith.sitofp %arg0 : i32 to f32
    %44 = arith.fptoui %arg1 : f32 to i32
    %45 = arith.fptosi %arg1 : f32 to i32
    %46 = arith.index_cast %arg0 : i32 to index
    %47 = arith.index_castui %arg0 : i32 to index
    %48 = arith.bitcast %arg0 : i32 to f32
    %49 = arith.scaling_extf %arg1, %arg5 : f32, f8E8M0FNU to f64
    %50 = arith.scaling_truncf %arg1, %arg5 upward : f32, f8E8M0FNU to f16
    %c-7_i32 = arith.constant -7 : i32
    %true = arith.constant true
    %c3 = arith.constant 3 : index
    %cst = arith.constant dense<1.500000e+00> : vector<2xf32>
    %51 = ub.poison : i32
    %52 = ub.poison<#u.kind> : i32
    %53 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to !u.pair
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
    %low_0, %high_1 = arith.mului_extended %low, %high : i32
    %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
    return
  }
  module @inner attributes {u.flag} {
    func.func nested @"a b"(i32 {u.arg}) -> (i32 {u.result = 1 : i64})
  }
  func.func private @calls(%arg0: i32 {u.arg}) -> i32 attributes {no_inline, u.to = @inner::@"a b"} {
    %f = constant @calls : (i32) -> i32
    %0 = call_indirect %f(%arg0) : (i32) -> i32
    %1 = call @calls(%0) {no_inline} : (i32) -> i32
    return %1 : i32
  }
  func.func @branches(%arg0: i1, %arg1: i32) {
    cf.assert %arg0, "no \22luck\22"
    cf.cond_br %arg0 weights([3, 5]), ^bb1(%arg1 : i32), ^bb2
  ^bb1(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
    cf.switch %0 : i32, [
      default: ^bb2,
      1: ^bb1(%arg1 : i32),
      4294967294: ^bb3
    ]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1(%arg1 : i32)
  ^bb3:  // pred: ^bb1
    ub.unreachable
  }
  func.func @regions(%arg0: i1, %arg1: index, %arg2: i32, %arg3: tensor<4xf32>) {
    scf.if %arg0 {
      "u.work"() : () -> ()
    }
    %0 = scf.if %arg0 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %arg2 : i32
    } {u.hint}
    %1 = scf.index_switch %arg1 -> i32 
    case 2 {
      scf.yield %arg2 : i32
    }
    default {
      scf.yield %0 : i32
    }
    %2 = scf.execute_region -> i32 no_inline {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      scf.yield %1 : i32
    }
    scf.for unsigned %arg4 = %arg2 to %arg2 step %arg2  : i32 {
    }
    %3 = scf.for %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg2) -> (i32) {
      scf.yield %arg5 : i32
    }
    %4 = scf.while (%arg4 = %arg2) : (i32) -> i32 {
      scf.condition(%arg0) %arg4 : i32
    } do {
    ^bb0(%arg4: i32):
      scf.yield %arg4 : i32
    } attributes {u.hint}
    %5 = scf.parallel (%arg4) = (%arg1) to (%arg1) step (%arg1) init (%arg2) -> i32 {
      scf.reduce(%arg2 : i32) {
      ^bb0(%arg5: i32, %arg6: i32):
        scf.reduce.return %arg5 : i32
      }
    }
    scf.forall (%arg4) = (1) to (%arg1) step (2) {
    } {mapping = [#u.thread<x>]}
    %6 = scf.forall (%arg4, %arg5) in (4, %arg1) shared_outs(%arg6 = %arg3) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}

