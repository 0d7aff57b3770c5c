#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = false, emissionKind = Full>
#scope = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "next", file = #file, line = 3, subprogramFlags = Definition>
!node = !llvm.struct<"node", (i32, ptr)>

llvm.mlir.global internal constant @text("hi\00") {alignment = 1 : i64}
llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32
llvm.func @next(%node: !llvm.ptr) -> i32 {
  %field = llvm.getelementptr inbounds %node[0, 1] : (!llvm.ptr) -> !llvm.ptr, !node
  %next = llvm.load %field {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
  %value = llvm.load volatile %next : !llvm.ptr -> i32
  %sum = llvm.add %value, %value overflow<nsw> : i32
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %count = llvm.call @printf(%text, %sum) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.return %count : i32
} loc(fused<#scope>["a.c":3:1])
