//! Attributes and initializers as constants.

use std::fmt::Write;

use super::{check, exported};

#[track_caller]
fn check_value(value: &str, ty: &str, expected: &str) {
    check(&format!("llvm.mlir.global @c({value}) : {ty}"), &format!("@c = global {expected}"));
}

/// A global whose initializer gives `%r`. `%g` is the address of another.
fn initialized(body: &str, ty: &str) -> String {
    format!(
        "llvm.mlir.global external @g() : !llvm.array<4 x i32>
         llvm.mlir.global @c() : {ty} {{
           %g = llvm.mlir.addressof @g : !llvm.ptr
           {body}
           llvm.return %r : {ty}
         }}"
    )
}

#[track_caller]
fn check_initializer(body: &str, ty: &str, expected: &str) {
    check(&initialized(body, ty), &format!("@c = global {expected}"));
}

#[test]
fn integers_take_the_width_of_their_type() {
    check_value("-1 : i8", "i32", "i32 -1");
    check_value("255 : ui8", "i32", "i32 255");
    check_value("true", "i8", "i8 1");
    check_value("257 : index", "i8", "i8 1");
    check_value("-1 : i1", "i1", "i1 true");
    check_value("0x10000000000000000 : i128", "i128", "i128 18446744073709551616");
}

#[test]
fn floats_keep_their_bits() {
    check_value("0.1 : f32", "f32", "float 0x3FB99999A0000000");
    check_value("0x00000001 : f32", "f32", "float 0x36A0000000000000");
    check_value("0xFF800001 : f32", "f32", "float 0xFFF0000020000000");
    check_value("-0.0 : f64", "f64", "double 0x8000000000000000");
    check_value("1.0 : f16", "f16", "half 0xH3C00");
    check_value("1.0 : bf16", "bf16", "bfloat 0xR3F80");
    check_value("1.0 : f80", "f80", "x86_fp80 0xK3FFF8000000000000000");
    check_value("1.0 : f128", "f128", "fp128 0xL00000000000000003FFF000000000000");
    check_value("1.0 : f8E5M2", "i8", "i8 60");
}

#[test]
fn elements_fill_arrays_and_vectors_in_order() {
    check_value(
        "dense<[1, 2, 3, 4]> : tensor<4xi8>",
        "!llvm.array<2 x vector<2xi16>>",
        "[2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 4>]",
    );
    check_value("dense<7> : tensor<2xi8>", "!llvm.array<2 x i8>", "[2 x i8] [i8 7, i8 7]");
    check_value("dense<7> : vector<4xi8>", "vector<4xi8>", "<4 x i8> splat (i8 7)");
    check_value(
        "dense<(1, 2)> : tensor<2xcomplex<i8>>",
        "!llvm.array<2 x struct<(i8, i8)>>",
        "[2 x { i8, i8 }] [{ i8, i8 } { i8 1, i8 2 }, { i8, i8 } { i8 1, i8 2 }]",
    );
    check_value(
        "sparse<[[1, 0]], [5]> : tensor<2x2xi8>",
        "!llvm.array<2 x array<2 x i8>>",
        "[2 x [2 x i8]] [[2 x i8] zeroinitializer, [2 x i8] [i8 5, i8 zeroinitializer]]",
    );
    check(
        r#"llvm.mlir.global @c(dense_resource<r> : tensor<2xi16>) : !llvm.array<2 x i16>
           {-# dialect_resources: { builtin: { r: "0x020000000100FFFF" } } #-}"#,
        "@c = global [2 x i16] [i16 1, i16 -1]",
    );
}

#[test]
fn zeros_are_not_spelled_out() {
    check_value(
        "dense<0.0> : tensor<1000000000000xf32>",
        "!llvm.array<1000000000000 x f32>",
        "[1000000000000 x float] zeroinitializer",
    );
    check_value("[]", "!llvm.array<0 x i8>", "[0 x i8] zeroinitializer");
}

#[test]
fn strings_and_lists() {
    check_value(r#""a\"\\\00\FF""#, "!llvm.array<5 x i8>", r#"[5 x i8] c"a\22\5C\00\FF""#);
    check_value(
        "[1 : i8, #llvm.undef, @c]",
        "!llvm.struct<packed (i8, f32, ptr)>",
        "<{ i8, float, ptr }> <{ i8 1, float undef, ptr @c }>",
    );
}

#[test]
fn an_aggregate_that_is_used_twice_is_not_changed_by_either_use() {
    check_initializer(
        "%none = llvm.mlir.zero : !llvm.array<2 x ptr>
         %first = llvm.insertvalue %g, %none[0] : !llvm.array<2 x ptr>
         %both = llvm.insertvalue %g, %first[1] : !llvm.array<2 x ptr>
         %0 = llvm.mlir.poison : !llvm.array<2 x array<2 x ptr>>
         %1 = llvm.insertvalue %both, %0[0] : !llvm.array<2 x array<2 x ptr>>
         %2 = llvm.insertvalue %first, %1[1] : !llvm.array<2 x array<2 x ptr>>
         %null = llvm.extractvalue %2[1, 1] : !llvm.array<2 x array<2 x ptr>>
         %r = llvm.insertvalue %null, %2[0, 0] : !llvm.array<2 x array<2 x ptr>>",
        "!llvm.array<2 x array<2 x ptr>>",
        "[2 x [2 x ptr]] [[2 x ptr] [ptr null, ptr @g], [2 x ptr] [ptr @g, ptr null]]",
    );
}

#[test]
fn arithmetic_on_addresses_is_left_to_the_linker() {
    check_initializer(
        "%two = llvm.mlir.constant(2 : i64) : i64
         %four = llvm.mul %two, %two : i64
         %0 = llvm.getelementptr inbounds %g[0, %two] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<4 x i32>
         %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
         %r = llvm.sub %1, %four : i64",
        "i64",
        "i64 sub (i64 ptrtoint (ptr getelementptr inbounds ([4 x i32], ptr @g, i32 0, i64 2) to i64), i64 4)",
    );
}

#[test]
fn arithmetic_on_numbers_is_computed() {
    let numbers = "%i = llvm.mlir.constant(-7 : i8) : i8  %two = llvm.mlir.constant(2 : i8) : i8
                   %zero = llvm.mlir.zero : i8  %x = llvm.mlir.constant(-2.5 : f32) : f32
                   %v = llvm.mlir.constant(dense<[4, 5]> : vector<2xi8>) : vector<2xi8>";
    for (ops, ty, expected) in [
        ("%r = llvm.sdiv %i, %two : i8", "i8", "i8 -3"),
        ("%r = llvm.udiv %i, %zero : i8", "i8", "i8 poison"),
        ("%r = llvm.lshr %i, %two : i8", "i8", "i8 62"),
        ("%r = llvm.shl %two, %i : i8", "i8", "i8 poison"),
        ("%r = llvm.zext %i : i8 to i16", "i16", "i16 249"),
        ("%r = llvm.sitofp %i : i8 to f64", "f64", "double 0xC01C000000000000"),
        ("%r = llvm.fptosi %x : f32 to i8", "i8", "i8 -2"),
        ("%0 = llvm.fmul %x, %x : f32  %r = llvm.bitcast %0 : f32 to i32", "i32", "i32 1086849024"),
        (r#"%r = llvm.fcmp "ult" %x, %x : f32"#, "i1", "i1 false"),
        (
            r#"%0 = llvm.icmp "ult" %i, %two : i8  %r = llvm.select %0, %i, %two : i1, i8"#,
            "i8",
            "i8 2",
        ),
        ("%r = llvm.extractelement %v[%two : i8] : vector<2xi8>", "i8", "i8 poison"),
        (
            "%0 = llvm.insertelement %i, %v[%zero : i8] : vector<2xi8>
             %r = llvm.shufflevector %v, %0 [2, -1, 1] : vector<2xi8>",
            "vector<3xi8>",
            "<3 x i8> <i8 -7, i8 poison, i8 5>",
        ),
    ] {
        check_initializer(&format!("{numbers}\n{ops}"), ty, expected);
    }
}

#[test]
fn a_long_initializer_needs_no_stack_and_no_copies() {
    const LENGTH: usize = 20_000;
    let ty = format!("!llvm.array<{LENGTH} x ptr>");
    let mut body = format!("%a0 = llvm.mlir.undef : {ty}\n%p0 = llvm.mlir.zero : !llvm.ptr\n");
    for (last, next) in (0..LENGTH - 1).zip(1..) {
        let step = "(!llvm.ptr) -> !llvm.ptr, i8";
        writeln!(body, "%p{next} = llvm.getelementptr %p{last}[1] : {step}").unwrap();
        writeln!(body, "%a{next} = llvm.insertvalue %g, %a{last}[{next}] : {ty}").unwrap();
    }
    write!(body, "%r = llvm.insertvalue %p{0}, %a{0}[0] : {ty}", LENGTH - 1).unwrap();
    let text = exported(&initialized(&body, &ty));
    assert_eq!(text.matches("getelementptr").count(), LENGTH - 1);
    assert_eq!(text.matches("ptr @g").count(), LENGTH - 1);
}
