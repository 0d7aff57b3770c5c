//! Calls between our code and that of the C compiler, in both directions.

use ixir::target::native::{OptLevel, Options, Target};

use crate::run::{check, object, refusal, try_object};

/// A function that passes its arguments on to `theirs_NAME` and returns the result. C calls it, so
/// each value crosses the boundary both ways. `parameters` are types with their attributes.
fn relay(name: &str, parameters: &[&str], result: &str) -> String {
    let list = |each: &dyn Fn(usize, &str) -> String| {
        let items = parameters.iter().enumerate().map(|(number, text)| each(number, text));
        items.collect::<Vec<_>>().join(", ")
    };
    let named = list(&|number, text| format!("%a{number}: {text}"));
    let values = list(&|number, _| format!("%a{number}"));
    let types = list(&|_, text| text.split(" {").next().unwrap().into());
    let (arrow, assign, results, returned) = match result {
        "" => (String::new(), "", "()", String::new()),
        ty => (format!("-> {ty}"), "%r =", ty, format!("%r : {ty}")),
    };
    format!(
        "llvm.func @theirs_{name}({}) {arrow}
         llvm.func @{name}({named}) {arrow} {{
           {assign} llvm.call @theirs_{name}({values}) : ({types}) -> {results}
           llvm.return {returned}
         }}\n",
        parameters.join(", ")
    )
}

#[test]
fn scalars_fill_the_registers_and_then_the_stack() {
    let mut mixed = vec!["i8 {llvm.signext}", "i16 {llvm.zeroext}"];
    mixed.extend(["f64", "i32", "f32"].repeat(7));
    let c = r#"
        #include <stdio.h>
        #define THREE(n) double d##n, int i##n, float f##n
        #define MIXED signed char a, unsigned short b, THREE(0), THREE(1), THREE(2), THREE(3), THREE(4), THREE(5), THREE(6)
        float mixed(MIXED);
        float theirs_mixed(MIXED) {
            printf("%d %d %g %d %g %g %d %g %g %d %g\n", a, b, d0, i0, f0, d4, i4, f4, d6, i6, f6);
            return 0.5f;
        }
        __int128 wide(int, __int128, __int128, __int128);
        __int128 theirs_wide(int a, __int128 b, __int128 c, __int128 d) { return a + b + c + d; }
        int main(void) {
            printf("%g\n", mixed(-1, 65535, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21));
            __int128 one = 1, sum = wide(1, one << 64, (one << 68) + 0x10, (one << 72) + 0x100);
            printf("%lx %lx\n", (long)(sum >> 64), (long)sum);
        }"#;
    let mlir =
        relay("mixed", &mixed, "f32") + &relay("wide", &["i32", "i128", "i128", "i128"], "i128");
    check(&mlir, c, "-1 65535 1 2 3 13 14 15 19 20 21\n0.5\n111 111\n");
}

#[test]
fn odd_widths_are_extended_going_out_and_cut_coming_in() {
    let mlir = "
        llvm.func @show(i1 {llvm.signext}, i7 {llvm.signext}, i24 {llvm.zeroext}, i33 {llvm.signext})
        llvm.func @odd(%a: i1, %b: i7, %c: i24, %d: i33) -> (i7 {llvm.signext}) {
          llvm.call @show(%a, %b, %c, %d) : (i1, i7, i24, i33) -> ()
          llvm.return %b : i7
        }";
    let c = r#"
        #include <stdio.h>
        void show(int a, int b, int c, long d) { printf("%d %d %x %ld\n", a, b, c, d); }
        int odd(int, int, int, long);
        int main(void) { printf("%d\n", odd(0x13, 0x17e, 0x7f812345, 0x51ffffffff)); }"#;
    check(mlir, c, "-1 -2 812345 -1\n-2\n");
}

#[test]
fn aarch64_extends_narrow_results_too() {
    let mlir = "llvm.func @f(%x: i8) -> (i8 {llvm.signext}) { llvm.return %x : i8 }";
    let bytes = object(mlir, &Target::new("aarch64-unknown-linux-gnu", OptLevel::None).unwrap());
    let sxtb_w0_w0 = 0x1300_1c00_u32.to_le_bytes();
    assert!(bytes.windows(4).any(|word| word == sxtb_w0_w0));
}

#[test]
fn aarch64_passes_one_integer_lane_in_a_vector_register() {
    let target = Target::new("aarch64-unknown-linux-gnu", OptLevel::None).unwrap();
    let store_second = |ty: &str| {
        let mlir = format!(
            "llvm.func @f(%first: {ty}, %second: i64, %to: !llvm.ptr) {{
               llvm.store %second, %to : i64, !llvm.ptr
               llvm.return
             }}"
        );
        object(&mlir, &target)
    };
    assert_ne!(store_second("f64"), store_second("i64"));
    for ty in ["vector<1xi64>", "vector<1xi8>", "!llvm.array<1 x vector<1xi32>>"] {
        assert_eq!(store_second(ty), store_second("f64"), "{ty}");
    }
    assert_eq!(store_second("vector<1xi1>"), store_second("i64"));
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_convention_of_windows_can_be_asked_for() {
    let mlir = relay("f", &["i32", "f64", "i64", "f32", "i8 {llvm.signext}", "f64"], "f64")
        .replace("llvm.func", "llvm.func win64cc")
        .replace("llvm.call", "llvm.call win64cc");
    let c = r#"
        #include <stdio.h>
        #define F(name) __attribute__((ms_abi)) double name(int a, double b, long long c, float d, char e, double g)
        F(f);
        F(theirs_f) { return a + b + c + d + e + g; }
        int main(void) { printf("%g", f(1, 2, 4, 8, 16, 32)); }"#;
    check(&mlir, c, "63");
}

#[test]
fn a_call_may_have_another_type_than_its_callee() {
    let mlir = "
        llvm.func @difference()
        llvm.func @unused(f80) -> f80
        llvm.func @ours(%given: !llvm.ptr, %a: i32, %b: i32) -> i32 {
          %known = llvm.mlir.addressof @difference : !llvm.ptr
          %c = llvm.call %known(%a, %b) : !llvm.ptr, (i32, i32) -> i32
          %d = llvm.call %given(%c, %b) : !llvm.ptr, (i32, i32) -> i32
          llvm.return %d : i32
        }";
    let c = r#"
        #include <stdio.h>
        int difference(int a, int b) { return a - b; }
        int ours(void *, int, int);
        int main(void) { printf("%d\n", ours(difference, 10, 3)); }"#;
    check(mlir, c, "4\n");
}

#[test]
fn an_intrinsic_may_be_declared_and_called_like_a_function() {
    let mlir = "
        llvm.func @llvm.ctpop.i32(i32) -> i32
        llvm.func @ones(%x: i32) -> i32 {
          %ones = llvm.call @llvm.ctpop.i32(%x) : (i32) -> i32
          llvm.return %ones : i32
        }";
    check(
        mlir,
        "#include <stdio.h>\nint ones(int); int main(void) { printf(\"%d\", ones(0x71)); }",
        "4",
    );
}

#[test]
fn a_result_that_the_registers_cannot_hold_goes_through_memory() {
    let mlir = relay("value", &["i64"], "!llvm.array<9 x i64>")
        + &relay("pointer", &["!llvm.ptr {llvm.sret = !llvm.array<9 x i64>}", "i64"], "");
    let c = r#"
        #include <stdio.h>
        typedef struct { long at[9]; } Nine;
        Nine value(long), pointer(long);
        Nine theirs_value(long x) { return (Nine){{x, [8] = x + 1}}; }
        Nine theirs_pointer(long x) { return (Nine){{x, [8] = x + 2}}; }
        int main(void) { printf("%ld %ld %ld\n", value(1).at[0], value(2).at[8], pointer(3).at[8]); }"#;
    check(&mlir, c, "1 3 5\n");
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn small_structs_and_vectors_travel_in_registers() {
    let (pair, mixed) = ("!llvm.struct<(i64, i64)>", "!llvm.struct<(f64, i64)>");
    let mlir = relay("pair", &[pair, mixed], pair)
        + &relay("mixed", &[mixed], mixed)
        + &relay("floats", &["vector<2xf32>", "f32"], "!llvm.struct<(vector<2xf32>, f32)>")
        + &relay("shorts", &["vector<8xi16>"], "vector<8xi16>")
        + &relay("late", &["!llvm.array<5 x i64>", "i128", "i64"], "i64");
    let c = r#"
        #include <stdio.h>
        typedef struct { long a, b; } Pair;
        typedef struct { double a; long b; } Mixed;
        typedef struct { float a, b, c; } Floats;
        typedef short Shorts __attribute__((vector_size(16)));
        Pair pair(Pair, Mixed); Mixed mixed(Mixed); Floats floats(Floats); Shorts shorts(Shorts);
        long late(long, long, long, long, long, __int128, long);
        Pair theirs_pair(Pair p, Mixed m) { return (Pair){p.b + m.a, p.a + m.b}; }
        Mixed theirs_mixed(Mixed m) { return (Mixed){m.b, m.a}; }
        Floats theirs_floats(Floats f) { return (Floats){f.c, f.a, f.b}; }
        Shorts theirs_shorts(Shorts s) { return -s; }
        long theirs_late(long a, long b, long c, long d, long e, __int128 f, long g) { return e + (f >> 64) + g; }
        int main(void) {
            Pair p = pair((Pair){1, 2}, (Mixed){10, 20});
            Mixed m = mixed((Mixed){3, 4});
            Floats f = floats((Floats){5, 6, 7});
            Shorts s = shorts((Shorts){1, 2, 3, 4, 5, 6, 7, 8});
            printf("%ld %ld %g %ld %g %g %g %d %d ", p.a, p.b, m.a, m.b, f.a, f.b, f.c, s[1], s[7]);
            printf("%ld\n", late(0, 0, 0, 0, 1, (__int128)20 << 64, 300));
        }"#;
    check(&mlir, c, "12 21 4 3 7 5 6 -2 -8 321\n");
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn the_third_and_fourth_float_of_a_result_are_on_the_x87_stack() {
    let mlir = "
        !four = !llvm.struct<(f64, f64, f64, f32)>
        llvm.func @four() -> !four {
          %all = llvm.mlir.constant([1.0, 2.0, 3.0, 4.0 : f32]) : !four
          llvm.return %all : !four
        }
        llvm.func @store(%place: !llvm.ptr) {
          %all = llvm.call @four() : () -> !four
          llvm.store %all, %place : !four, !llvm.ptr
          llvm.return
        }";
    // C has this convention only for a complex `long double`.
    let c = r#"
        #include <stdio.h>
        _Complex long double four(void);
        void store(void *);
        int main(void) {
            struct { double a, b, c; float d; } all;
            for (int i = 0; i < 9; i++) store(&all);
            _Complex long double top = four();
            printf("%g %g %g %g %Lg %Lg\n", all.a, all.b, all.c, all.d, __real__ top, __imag__ top);
        }"#;
    check(mlir, c, "1 2 3 4 3 4\n");
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn byval_copies_any_size_to_any_alignment() {
    let byval = |size: u32, align: u32| {
        format!("!llvm.ptr {{llvm.byval = !llvm.array<{size} x i8>, llvm.align = {align} : i64}}")
    };
    let mlir = relay("odd", &[&byval(19, 1), "i32", &byval(101, 1), &byval(32, 16)], "i32")
        + &relay("aligned", &[&byval(19, 1), &byval(64, 64), "f64"], "f64")
        + "llvm.func @at_the_edge(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %x: i32) -> i32 {
             %r = llvm.call @odd(%a, %x, %b, %c) : (!llvm.ptr, i32, !llvm.ptr, !llvm.ptr) -> i32
             llvm.return %r : i32
           }";
    let c = r#"
        #include <stdio.h>
        #include <sys/mman.h>
        typedef struct { char at[19]; } Small;
        typedef struct { char at[101]; } Large;
        typedef struct { _Alignas(16) char at[32]; } By16;
        typedef struct { _Alignas(64) char at[64]; } By64;
        int odd(Small, int, Large, By16), at_the_edge(void *, void *, void *, int);
        double aligned(Small, By64, double);
        int theirs_odd(Small a, int x, Large b, By16 c) { return a.at[18] + x + b.at[95] + b.at[100] + c.at[31]; }
        double theirs_aligned(Small a, By64 b, double x) {
            long start = (long)__builtin_frame_address(0) + 16;
            return start % 64 * 1000 + a.at[18] + b.at[63] + x;
        }
        double deeper(int depth) {
            *(volatile char *)__builtin_alloca(16 * depth + 1) = 0;
            return aligned((Small){{[18] = 1}}, (By64){{[63] = 2}}, 0.5);
        }
        int main(void) {
            By16 c = {{[31] = 16}};
            printf("%d %g %g ", odd((Small){{[18] = 1}}, 2, (Large){{[95] = 4, [100] = 8}}, c), deeper(0), deeper(1));
            char *end = (char *)mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0) + 4096;
            mprotect(end, 4096, PROT_NONE);
            end[-1] = 3;
            printf("%d\n", at_the_edge(end - 19, end - 101, &c, 100));
        }"#;
    check(&mlir, c, "31 3.5 3.5 122\n");
}

#[cfg(all(target_arch = "x86_64", unix))]
#[test]
fn variadic_functions_are_called_and_defined() {
    let pairs = |text: &str| [text; 10].join(", ");
    let (values, types) = (pairs("%i, %x"), pairs("i32, f64"));
    let mlir = format!(
        "llvm.func @printf(!llvm.ptr, ...) -> i32
         llvm.func @vprintf(!llvm.ptr, !llvm.ptr) -> i32
         llvm.func @call(%print: !llvm.ptr, %one: !llvm.ptr, %ten: !llvm.ptr, %i: i32, %x: f64) {{
           llvm.call @printf(%one, %i, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, f64) -> i32
           llvm.call %print(%ten, {values}) vararg(!llvm.func<i32 (ptr, ...)>) : !llvm.ptr, (!llvm.ptr, {types}) -> i32
           llvm.return
         }}
         llvm.func @print(%named: !llvm.array<7 x i64>, %x: f64, %format: !llvm.ptr, ...) {{
           %one = llvm.mlir.constant(1 : i32) : i32
           %list = llvm.alloca %one x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
           %copy = llvm.alloca %one x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
           llvm.intr.vastart %list : !llvm.ptr
           llvm.intr.vacopy %list to %copy : !llvm.ptr, !llvm.ptr
           llvm.call @vprintf(%format, %list) : (!llvm.ptr, !llvm.ptr) -> i32
           llvm.call @vprintf(%format, %copy) : (!llvm.ptr, !llvm.ptr) -> i32
           llvm.intr.vaend %list : !llvm.ptr
           llvm.return
         }}
         llvm.func @dot(%count: i32, ...) -> f64 {{
           %one = llvm.mlir.constant(1 : i32) : i32
           %zero = llvm.mlir.zero : f64
           %list = llvm.alloca %one x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
           llvm.intr.vastart %list : !llvm.ptr
           llvm.br ^next(%count, %zero : i32, f64)
         ^next(%left: i32, %sum: f64):
           %i = llvm.va_arg %list : (!llvm.ptr) -> i32
           %x = llvm.va_arg %list : (!llvm.ptr) -> f64
           %y = llvm.sitofp %i : i32 to f64
           %product = llvm.fmul %x, %y : f64
           %more = llvm.fadd %sum, %product : f64
           %fewer = llvm.sub %left, %one : i32
           %is_last = llvm.icmp \"eq\" %left, %one : i32
           llvm.cond_br %is_last, ^done, ^next(%fewer, %more : i32, f64)
         ^done:
           llvm.return %more : f64
         }}"
    );
    let c = r#"
        #include <stdio.h>
        #define TEN(x) x x x x x x x x x x
        void call(void *, char *, char *, int, double), print(long, long, long, long, long, long, long, double, char *, ...);
        double dot(int, ...);
        int main(void) {
            call(printf, "%d %g\n", TEN("%d%g") "\n", 1, 2);
            print(0, 0, 0, 0, 0, 0, 0, 0, "%g %d %s\n", 1.5, 2, "three");
            printf("%g\n", dot(10, 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7, 7., 8, 8., 9, 9., 10, 10.));
        }"#;
    check(&mlir, c, "1 2\n12121212121212121212\n1.5 2 three\n1.5 2 three\n385\n");
}

/// The values of one path must outlast those of the other, which need as many spill slots.
#[test]
fn values_survive_a_second_return() {
    let each = |line: &dyn Fn(usize) -> String| (0..24).map(line).collect::<String>();
    let make = |name: &str| each(&|n| format!("%{name}{n} = llvm.call @next() : () -> i64\n"));
    let show = |name: &str| each(&|n| format!("llvm.call @show(%{name}{n}) : (i64) -> ()\n"));
    let mlir = format!(
        "llvm.func @_setjmp(!llvm.ptr) -> i32 attributes {{passthrough = [\"returns_twice\"]}}
         llvm.func @jump()
         llvm.func @next() -> i64
         llvm.func @show(i64)
         llvm.func @ours(%buffer: !llvm.ptr) {{
           {}
           %status = llvm.call @_setjmp(%buffer) : (!llvm.ptr) -> i32
           %is_back = llvm.trunc %status : i32 to i1
           llvm.cond_br %is_back, ^second, ^first
         ^first:
           {}{}
           llvm.call @jump() : () -> ()
           llvm.unreachable
         ^second:
           {}
           llvm.return
         }}",
        make("early"),
        make("late"),
        show("late"),
        show("early"),
    );
    let c = r#"
        #include <setjmp.h>
        #include <stdio.h>
        jmp_buf buffer;
        void ours(void *);
        void jump(void) { _longjmp(buffer, 1); }
        long next(void) { static long count; return count++; }
        void show(long x) { printf("%ld ", x); }
        int main(void) { ours(buffer); }"#;
    let expected: String = (24..48).chain(0..24).map(|number| format!("{number} ")).collect();
    check(&mlir, c, &expected);
}

#[cfg(target_os = "linux")]
#[test]
fn an_unwinder_walks_through_our_frames() {
    let c = r#"
        #include <stdio.h>
        #include <unwind.h>
        void middle(void);
        int main(void);
        _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *unused) {
            void *start = (void *)_Unwind_GetRegionStart(frame);
            if (start == middle || start == main) puts(start == main ? "main" : "middle");
            return _URC_NO_REASON;
        }
        void theirs_middle(void) { _Unwind_Backtrace(visit, 0); }
        int main(void) { middle(); }"#;
    check(&(relay("middle", &[], "") + "llvm.func @other() { llvm.return }"), c, "middle\nmain\n");
}

#[test]
fn what_no_convention_can_express_is_refused() {
    let tail = "llvm.func @f() {\n llvm.call musttail @f() : () -> ()\n llvm.return }";
    let nested = "llvm.func @f(%p: !llvm.ptr {llvm.nest}) { llvm.return }";
    for (mlir, line, problem) in [
        (tail, ":2:", "'musttail' is not supported"),
        (nested, ":1:", "the attribute 'llvm.nest' is not supported"),
        ("llvm.func preserve_allcc @f() { llvm.return }", ":1:", "convention 'preserve_allcc'"),
        ("llvm.func @f(%v: vector<5xi8>) { llvm.return }", ":1:", "passing a 'vector<5xi8>'"),
    ] {
        let error = refusal(mlir);
        assert!(error.contains(line) && error.contains(problem), "{error}");
    }
    for triple in ["aarch64-unknown-linux-gnu", "x86_64-pc-windows-msvc"] {
        let target = Target::new(triple, OptLevel::None).unwrap();
        for mlir in [
            "llvm.func @f(...) { llvm.return }",
            "llvm.func @f(%p: !llvm.ptr {llvm.byval = i64}) { llvm.return }",
        ] {
            let error = try_object(mlir, &target, Options::new()).unwrap_err();
            assert!(error.contains("outside x86-64 System V"), "{error}");
        }
    }
}
