// Intrinsics that have properties, as in optimised C and C++.
#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>>

llvm.func @f(%p: !llvm.ptr, %ps: vector<4x!llvm.ptr>, %m: vector<4xi1>, %n: i64, %x: f32) {
  llvm.intr.experimental.noalias.scope.decl #scope
  %v = llvm.load %p {alias_scopes = [#scope]} : !llvm.ptr -> vector<4xf32>
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  %1 = llvm.intr.masked.gather %ps, %m, %v {alignment = 8 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %0, %p, %m {alignment = 16 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  "llvm.intr.masked.compressstore"(%1, %p, %m) <{arg_attrs = [{}, {llvm.align = 4 : i32}, {}]}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  %2 = "llvm.intr.vector.reduce.fadd"(%x, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
  %3 = llvm.intr.vector.extract %v[2] : vector<2xf32> from vector<4xf32>
  %4 = llvm.intr.matrix.column.major.load %p, <stride = %n> {columns = 3 : i32, isVolatile = true, rows = 2 : i32} : vector<6xf32> from !llvm.ptr stride i64
  %5 = llvm.intr.experimental.constrained.fptrunc %x upward strict : f32 to f16
  llvm.return
}
