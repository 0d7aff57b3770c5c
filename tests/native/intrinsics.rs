//! The intrinsics on memory, hints, vectors, and what is refused. Those on numbers are in `arithmetic`.

use std::fmt::Write;

use crate::run::{check, refusal};

#[test]
fn copies_and_fills_of_each_length_touch_exactly_their_bytes() {
    let (mut mlir, mut c) = (String::new(), String::new());
    for length in [0, 1, 2, 3, 4, 7, 8, 9, 16, 31, 64, 65, 100] {
        let flag = format!("isVolatile = {}", length % 3 == 0);
        let (copy, fill) = ("(!llvm.ptr, !llvm.ptr", "(!llvm.ptr, i8");
        let ops = [
            (
                "memcpy",
                128,
                format!(r#""llvm.intr.memcpy"(%to, %from, %n) <{{{flag}}}> : {copy}, i32)"#),
            ),
            (
                "memmove",
                3,
                format!(r#""llvm.intr.memmove"(%to, %from, %n) <{{{flag}}}> : {copy}, i32)"#),
            ),
            (
                "memmove",
                -3,
                format!(
                    r#"llvm.call_intrinsic "llvm.memmove.p0.p0.i32"(%to, %from, %n, %no) : {copy}, i32, i1)"#
                ),
            ),
            (
                "memcpy",
                128,
                format!(
                    r#""llvm.intr.memcpy.inline"(%to, %from) <{{{flag}, len = {length}}}> : {copy})"#
                ),
            ),
            (
                "memset",
                1,
                format!(r#""llvm.intr.memset"(%to, %byte, %n) <{{{flag}}}> : {fill}, i32)"#),
            ),
            (
                "memset",
                1,
                format!(
                    r#""llvm.intr.memset.inline"(%to, %byte) <{{{flag}, len = {length}}}> : {fill})"#
                ),
            ),
        ];
        for (number, (function, distance, op)) in ops.into_iter().enumerate() {
            let name = format!("f{length}_{number}");
            writeln!(
                mlir,
                "llvm.func @{name}(%to: !llvm.ptr, %from: !llvm.ptr) {{
                    %n = llvm.mlir.constant({length} : i32) : i32
                    %no = llvm.mlir.constant(false) : i1
                    %byte = llvm.load %from : !llvm.ptr -> i8
                    {op} -> ()
                    llvm.return
                }}"
            )
            .unwrap();
            let source = if function == "memset" {
                "b[4 + 1]".into()
            } else {
                format!("b + 4 + {distance}")
            };
            writeln!(
                c,
                r#"void {name}(void *, void *); reset(); {name}(a + 4, a + 4 + {distance});
                {function}(b + 4, {source}, {length}); if (memcmp(a, b, 256)) puts("{name}");"#
            )
            .unwrap();
        }
    }
    let c = format!(
        r#"#include <stdio.h>
        #include <string.h>
        unsigned char a[256], b[256];
        void reset(void) {{ for (int i = 0; i < 256; i++) a[i] = b[i] = 255 - i; }}
        int main(void) {{ {c} puts("done"); }}"#
    );
    check(&mlir, &c, "done\n");
}

#[test]
fn round_does_not_depend_on_the_rounding_mode() {
    let mlir = "llvm.func @ours(%x: f64) -> f64 {
          %rounded = llvm.intr.round(%x) : (f64) -> f64
          llvm.return %rounded : f64
        }";
    let c = r#"#include <fenv.h>
        #include <stdio.h>
        double ours(double);
        int main(void) {
            int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
            double inputs[] = {0.5, -2.5, -0.3, 0.49999999999999994, 0x1p52 + 1};
            for (int mode = 0; mode < 4; mode++) {
                fesetround(modes[mode]);
                for (int n = 0; n < 5; n++) printf("%.0f ", ours(inputs[n]));
            }
        }"#;
    check(mlir, c, &"1 -3 -0 0 4503599627370497 ".repeat(4));
}

#[test]
fn hints_change_nothing_and_a_trap_stops_the_program() {
    let mlir = r#"
        llvm.func @hinted(%p: !llvm.ptr, %x: i64) -> i64 {
            %yes = llvm.mlir.constant(true) : i1
            %no = llvm.mlir.constant(false) : i1
            %four = llvm.mlir.constant(4 : i32) : i32
            %mask = llvm.mlir.constant(-8 : i64) : i64
            llvm.intr.assume %yes : i1
            llvm.call_intrinsic "llvm.sideeffect"() : () -> ()
            "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
            %token = llvm.intr.invariant.start 8, %p : !llvm.ptr
            %same = llvm.intr.launder.invariant.group %p : !llvm.ptr
            %table = llvm.intr.ptrmask %same, %mask : (!llvm.ptr, i64) -> !llvm.ptr
            %entry = llvm.call_intrinsic "llvm.load.relative.i32"(%table, %four) : (!llvm.ptr, i32) -> !llvm.ptr
            %loaded = llvm.load %entry : !llvm.ptr -> i64
            llvm.intr.invariant.end %token, 8, %p : !llvm.ptr
            %likely = llvm.intr.expect %x, %mask : i64
            %most = llvm.call_intrinsic "llvm.objectsize.i64.p0"(%p, %no, %yes, %no) : (!llvm.ptr, i1, i1, i1) -> i64
            %least = llvm.call_intrinsic "llvm.objectsize.i64.p0"(%p, %yes, %yes, %no) : (!llvm.ptr, i1, i1, i1) -> i64
            %is_known = "llvm.intr.is.constant"(%x) : (i64) -> i1
            %size = llvm.select %is_known, %least, %most : i1, i64
            %0 = llvm.add %loaded, %likely : i64
            %1 = llvm.add %0, %size : i64
            %2 = llvm.add %1, %least : i64
            llvm.return %2 : i64
        }
        llvm.func @stop(%x: i32) -> i32 {
            llvm.intr.trap
            llvm.return %x : i32
        }"#;
    let c = r#"
        #include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        long hinted(void *, long);
        int stop(int);
        void stopped(int signal) { puts("stopped"); exit(0); }
        int main(void) {
            struct { long value; int distances[2]; } table = {500, {0, -8}};
            printf("%ld\n", hinted((char *)table.distances + 3, 31));
            signal(SIGILL, stopped);
            return stop(0);
        }"#;
    check(mlir, c, "530\nstopped\n");
}

#[test]
fn a_function_finds_its_frame_and_where_it_returns_to() {
    let mlir = r#"
        llvm.func @agrees() -> i32 {
            %level = llvm.mlir.constant(0 : i32) : i32
            %frame = llvm.call_intrinsic "llvm.frameaddress.p0"(%level) : (i32) -> !llvm.ptr
            %caller = llvm.call_intrinsic "llvm.returnaddress"(%level) : (i32) -> !llvm.ptr
            %slot = llvm.getelementptr %frame[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
            %saved = llvm.load %slot : !llvm.ptr -> !llvm.ptr
            %same = llvm.icmp "eq" %saved, %caller : !llvm.ptr
            %r = llvm.zext %same : i1 to i32
            llvm.return %r : i32
        }"#;
    let c = "#include <stdio.h>\nint agrees(void); int main(void) { printf(\"%d\", agrees()); }";
    check(mlir, c, "1");
}

#[test]
fn lanes_are_moved_mapped_and_reduced() {
    let mlir = r#"
        !ints = vector<4xi32>
        llvm.func @ints(%p: !llvm.ptr, %i: i8) -> i32 {
            %one = llvm.mlir.constant(1 : i64) : i64
            %v = llvm.load %p {alignment = 4} : !llvm.ptr -> !ints
            %size = "llvm.intr.abs"(%v) <{is_int_min_poison = false}> : (!ints) -> !ints
            %picked = llvm.extractelement %v[%i : i8] : !ints
            %0 = llvm.insertelement %picked, %size[%one : i64] : !ints
            %mixed = llvm.shufflevector %v, %0 [7, 5, -1, 0] : !ints
            %sum = "llvm.intr.vector.reduce.add"(%size) : (!ints) -> i32
            %1 = llvm.insertelement %sum, %mixed[%i : i8] : !ints
            llvm.store %1, %p {alignment = 4} : !ints, !llvm.ptr
            %pair = "llvm.intr.uadd.with.overflow"(%v, %v) : (!ints, !ints) -> !llvm.struct<(!ints, vector<4xi1>)>
            %carries = llvm.extractvalue %pair[1] : !llvm.struct<(!ints, vector<4xi1>)>
            %bits = llvm.bitcast %carries : vector<4xi1> to i4
            %r = llvm.zext %bits : i4 to i32
            llvm.return %r : i32
        }
        llvm.func @floats(%p: !llvm.ptr, %start: f32, %n: i32) -> f32 {
            %v = llvm.load %p {alignment = 4} : !llvm.ptr -> vector<2xf32>
            %powers = llvm.intr.powi(%v, %n) : (vector<2xf32>, i32) -> vector<2xf32>
            %r = llvm.call_intrinsic "llvm.vector.reduce.fadd.v2f32"(%start, %powers) : (f32, vector<2xf32>) -> f32
            llvm.return %r : f32
        }"#;
    let c = r#"
        #include <stdio.h>
        int ints(int *, char);
        float floats(float *, float, int);
        int main(void) {
            int v[] = {1, 20, -300, -4000}, carries = ints(v, 2);
            printf("%d %d %d %d %d %g\n", v[0], v[1], v[2], v[3], carries, floats((float[]){2, 3}, .5, 3));
        }"#;
    check(mlir, c, "4000 -300 4321 1 12 35.5\n");
}

#[test]
fn what_has_no_code_or_the_wrong_types_is_refused() {
    let cases = [
        (r#"llvm.call_intrinsic "llvm.x86.rdtsc"() : () -> i64"#, "no code for 'llvm.x86.rdtsc'"),
        (r#"llvm.call_intrinsic "llvm.sqrt.f32"(%i) : (i32) -> i32"#, "not those of 'llvm.sqrt'"),
        (r#"llvm.call_intrinsic "llvm.smax"(%i) : (i32) -> i32"#, "not those of 'llvm.smax'"),
        (
            r#"llvm.call_intrinsic "llvm.is.fpclass"(%b, %i) : (bf16, i32) -> i1"#,
            "is not a constant",
        ),
        (
            r#""llvm.intr.smul.with.overflow"(%i, %i) : (i32, i32) -> i32"#,
            "its types are not those",
        ),
        ("llvm.intr.bswap(%c) : (i8) -> i8", "not those of 'llvm.bswap'"),
        ("llvm.intr.fma(%b, %b, %b) : (bf16, bf16, bf16) -> bf16", "'bf16'"),
        ("llvm.fpext %b : bf16 to f128", "no arithmetic on 'f128'"),
        ("llvm.shufflevector %v, %v [4] : vector<2xi8>", "a lane that is not there"),
        ("llvm.load %p atomic acquire {alignment = 16} : !llvm.ptr -> i128", "at most 64 bits"),
        (
            "llvm.atomicrmw add %p, %i seq_cst {alignment = 2} : !llvm.ptr, i32",
            "aligned to its size",
        ),
    ];
    for (op, reason) in cases {
        let message = refusal(&format!(
            "llvm.func @f(%p: !llvm.ptr, %i: i32, %c: i8) {{
                %b = llvm.load %p : !llvm.ptr -> bf16
                %v = llvm.load %p : !llvm.ptr -> vector<2xi8>
                %r = {op}
                llvm.return
            }}"
        ));
        assert!(message.contains(reason), "{op}: {message}");
    }
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn the_intrinsics_of_lists_stacks_and_annotations_can_be_called_by_name() {
    let mlir = r#"llvm.func @first_extra(%count: i32, ...) -> i32 {
      %mark = llvm.call_intrinsic "llvm.stacksave.p0"() : () -> !llvm.ptr
      %list = llvm.alloca %count x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
      %copy = llvm.alloca %count x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
      llvm.call_intrinsic "llvm.va_start.p0"(%list) : (!llvm.ptr) -> ()
      llvm.call_intrinsic "llvm.va_copy.p0"(%copy, %list) : (!llvm.ptr, !llvm.ptr) -> ()
      %null = llvm.mlir.zero : !llvm.ptr
      "llvm.intr.var.annotation"(%copy, %null, %null, %count, %null) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
      %same = "llvm.intr.ptr.annotation"(%copy, %null, %null, %count, %null) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
      %first = llvm.va_arg %same : (!llvm.ptr) -> i32
      %result = llvm.call_intrinsic "llvm.annotation.i32.p0"(%first, %null, %null, %count) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
      llvm.call_intrinsic "llvm.va_end.p0"(%list) : (!llvm.ptr) -> ()
      llvm.call_intrinsic "llvm.stackrestore.p0"(%mark) : (!llvm.ptr) -> ()
      llvm.return %result : i32
    }"#;
    let c = r#"#include <stdio.h>
    int first_extra(int, ...);
    int main(void) { printf("%d", first_extra(1, 42)); }"#;
    check(mlir, c, "42");
}
