#loc2 = loc("later_dialects.mlir":3:6)
#loc6 = loc("later_dialects.mlir":7:17)
"builtin.module"() ({
  "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<i32 (ptr)>, linkage = #llvm.linkage<internal>, sym_name = "load", unnamed_addr = 0 : i64, visibility_ = 0 : i64}> ({
  ^bb0(%arg1: !llvm.ptr loc("later_dialects.mlir":3:6)):
    %3 = "llvm.load"(%arg1) <{alignment = 4 : i64, ordering = 0 : i64}> : (!llvm.ptr) -> i32 loc(#loc3)
    "llvm.return"(%3) : (i32) -> () loc(#loc4)
  }) {u.file = #llvm.di_file<"a.c" in "/src">} : () -> () loc(#loc1)
  "func.func"() <{function_type = (memref<?xf32>) -> f32, sym_name = "root"}> ({
  ^bb0(%arg0: memref<?xf32> loc("later_dialects.mlir":7:17)):
    %0 = "index.constant"() <{value = 1 : index}> : () -> index loc(#loc7)
    %1 = "memref.load"(%arg0, %0) : (memref<?xf32>, index) -> f32 loc(#loc8)
    %2 = "math.sqrt"(%1) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32 loc(#loc9)
    "func.return"(%2) : (f32) -> () loc(#loc10)
  }) : () -> () loc(#loc5)
}) : () -> () loc(#loc)
#loc = loc("later_dialects.mlir":0:0)
#loc1 = loc("later_dialects.mlir":2:1)
#loc3 = loc("later_dialects.mlir":4:8)
#loc4 = loc("later_dialects.mlir":5:3)
#loc5 = loc("later_dialects.mlir":7:1)
#loc7 = loc("later_dialects.mlir":8:8)
#loc8 = loc("later_dialects.mlir":9:8)
#loc9 = loc("later_dialects.mlir":10:8)
#loc10 = loc("later_dialects.mlir":11:3)

