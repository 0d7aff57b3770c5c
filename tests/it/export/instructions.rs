//! The instructions that neither call nor branch.

use super::{check, check_body};

#[test]
fn arithmetic_keeps_its_flags() {
    check_body(
        r#"%0 = llvm.add %i, %i overflow<nsw, nuw> : i32
           %1 = llvm.add %i, %0 : i32
           %2 = llvm.sdiv exact %0, %1 : i32
           %3 = llvm.or disjoint %v, %v : vector<2xi32>
           %4 = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
           %5 = llvm.fneg %4 : f32
           %6 = llvm.icmp "ule" %i, %2 : i32
           %7 = llvm.fcmp "_true" %x, %5 {fastmathFlags = #llvm.fastmath<nsz>} : f32
           %8 = llvm.zext nneg %i : i32 to i64
           %9 = llvm.trunc %n overflow<nuw> : i64 to i8"#,
        "%8 = add nuw nsw i32 %1, %1
         %9 = add i32 %1, %8
         %10 = sdiv exact i32 %8, %9
         %11 = or disjoint <2 x i32> %5, %5
         %12 = fmul nnan contract float %3, %3
         %13 = fneg float %12
         %14 = icmp ule i32 %1, %10
         %15 = fcmp nsz true float %3, %13
         %16 = zext nneg i32 %1 to i64
         %17 = trunc nuw i64 %2 to i8",
    );
}

#[test]
fn only_a_selection_of_floats_has_fast_math_flags() {
    check_body(
        "%0 = llvm.select %b, %x, %x {fastmathFlags = #llvm.fastmath<nnan>} : i1, f32
         %1 = llvm.select %b, %i, %i {fastmathFlags = #llvm.fastmath<nnan>} : i1, i32",
        "%8 = select nnan i1 %0, float %3, float %3
         %9 = select i1 %0, i32 %1, i32 %1",
    );
}

#[test]
fn a_cast_within_one_address_space_is_a_bitcast() {
    check_body(
        "%0 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
         %1 = llvm.addrspacecast %0 : !llvm.ptr<1> to !llvm.ptr<1>",
        "%8 = addrspacecast ptr %4 to ptr addrspace(1)
         %9 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)",
    );
}

#[test]
fn parts_of_aggregates_and_vectors() {
    check_body(
        "%0 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
         %1 = llvm.insertvalue %i, %s[0] : !llvm.struct<(i32, array<2 x f32>)>
         %2 = llvm.insertelement %i, %v[%n : i64] : vector<2xi32>
         %3 = llvm.shufflevector %v, %2 [3, -1, 0] : vector<2xi32>",
        "%8 = extractvalue { i32, [2 x float] } %6, 1, 0
         %9 = insertvalue { i32, [2 x float] } %6, i32 %1, 0
         %10 = insertelement <2 x i32> %5, i32 %1, i64 %2
         %11 = shufflevector <2 x i32> %5, <2 x i32> %10, <3 x i32> <i32 3, i32 poison, i32 0>",
    );
}

#[test]
fn memory_and_atomics() {
    check_body(
        r#"%0 = llvm.alloca %n x i32 {alignment = 16} : (i64) -> !llvm.ptr<5>
           %1 = llvm.getelementptr inbounds|nuw %p[%n, 1, %i] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i8>)>
           %2 = llvm.load volatile %1 atomic syncscope("a\"b") acquire {alignment = 4} : !llvm.ptr -> i32
           llvm.store %2, %0 : i32, !llvm.ptr<5>
           %3 = llvm.atomicrmw _xor %p, %i monotonic : !llvm.ptr, i32
           %4 = llvm.cmpxchg weak %p, %i, %3 acq_rel monotonic {alignment = 8} : !llvm.ptr, i32
           llvm.fence seq_cst
           %5 = llvm.va_arg %p : (!llvm.ptr) -> f64"#,
        r#"%8 = alloca i32, i64 %2, align 16, addrspace(5)
           %9 = getelementptr inbounds nuw { i8, [4 x i8] }, ptr %4, i64 %2, i32 1, i32 %1
           %10 = load atomic volatile i32, ptr %9 syncscope("a\22b") acquire, align 4
           store i32 %10, ptr addrspace(5) %8
           %11 = atomicrmw xor ptr %4, i32 %1 monotonic
           %12 = cmpxchg weak ptr %4, i32 %1, i32 %11 acq_rel monotonic, align 8
           fence seq_cst
           %13 = va_arg ptr %4, double"#,
    );
}

#[test]
fn other_dialects_are_lowered_first() {
    check(
        "func.func @at_least_zero(%x: index, %c: i1) -> index {
           %zero = arith.constant 0 : index
           %r = scf.if %c -> index { scf.yield %x : index } else { scf.yield %zero : index }
           return %r : index
         }",
        "%6 = phi i64 [ %0, %3 ], [ 0, %4 ]",
    );
}
