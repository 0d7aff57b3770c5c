module {
  "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<i32 (ptr)>, linkage = #llvm.linkage<internal>, sym_name = "load", unnamed_addr = 0 : i64, visibility_ = 0 : i64}> ({
  ^bb0(%arg0: !llvm.ptr):
    %0 = "llvm.load"(%arg0) <{alignment = 4 : i64, ordering = 0 : i64}> : (!llvm.ptr) -> i32
    "llvm.return"(%0) : (i32) -> ()
  }) {u.file = #llvm.di_file<"a.c" in "/src">} : () -> ()
  func.func @root(%arg0: memref<?xf32>) -> f32 {
    %0 = "index.constant"() <{value = 1 : index}> : () -> index
    %1 = "memref.load"(%arg0, %0) : (memref<?xf32>, index) -> f32
    %2 = "math.sqrt"(%1) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
    return %2 : f32
  }
}

