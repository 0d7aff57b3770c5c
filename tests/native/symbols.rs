//! Globals, linkage, aliases and constructors.

use ixir::prelude::*;
use ixir::target::native::cranelift_module::default_libcall_names;
use ixir::target::native::cranelift_object::{ObjectBuilder, ObjectModule};
use ixir::target::native::{self, OptLevel, Options, Target};

use crate::run::{check, object, refusal, try_object};

#[test]
fn initializers_become_bytes_and_relocations() {
    let mlir = r#"
        !record = !llvm.struct<(i8, f64, ptr, ptr, i64, i128, array<3 x i16>)>
        llvm.mlir.global private constant @text("abcdef\00")
        llvm.mlir.global @matrix(dense<[[1, 2], [3, -4]]> : tensor<2x2xi32>) {alignment = 256} : !llvm.array<2 x array<2 x i32>>
        llvm.mlir.global @mask(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
        llvm.func @puts(!llvm.ptr) -> i32
        llvm.mlir.global constant @record() : !record {
          %text = llvm.mlir.addressof @text : !llvm.ptr
          %inside = llvm.getelementptr %text[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<7 x i8>
          %start = llvm.ptrtoint %text : !llvm.ptr to i64
          %end = llvm.ptrtoint %inside : !llvm.ptr to i64
          %distance = llvm.sub %start, %end : i64
          %puts = llvm.mlir.addressof @puts : !llvm.ptr
          %byte = llvm.mlir.constant(-1 : i8) : i8
          %half = llvm.mlir.constant(0.5) : f64
          %wide = llvm.mlir.constant(0x70000000000000000 : i128) : i128
          %splat = llvm.mlir.constant(dense<9> : tensor<3xi16>) : !llvm.array<3 x i16>
          %0 = llvm.mlir.undef : !record
          %1 = llvm.insertvalue %byte, %0[0] : !record
          %2 = llvm.insertvalue %half, %1[1] : !record
          %3 = llvm.insertvalue %inside, %2[2] : !record
          %4 = llvm.insertvalue %puts, %3[3] : !record
          %5 = llvm.insertvalue %distance, %4[4] : !record
          %6 = llvm.insertvalue %wide, %5[5] : !record
          %7 = llvm.insertvalue %splat, %6[6] : !record
          llvm.return %7 : !record
        }"#;
    let c = r#"
        #include <stdio.h>
        extern int matrix[2][2];
        extern char mask;
        extern struct { signed char a; double b; char *c; int (*d)(char *); long e; __int128 f; short g[3]; } record;
        int main(void) {
            printf("%d %d %ld %d ", matrix[0][1], matrix[1][1], (long)matrix % 256, mask);
            printf("%d %g %ld %d %d ", record.a, record.b, record.e, (int)(record.f >> 64), record.g[2]);
            record.d(record.c);
        }"#;
    check(mlir, c, "2 -4 0 13 -1 0.5 -2 7 9 cdef\n");
}

#[test]
fn zeros_take_no_room_in_the_file() {
    let mlir = "llvm.mlir.global @a(#llvm.zero) : !llvm.array<1000000000000 x i8>
                llvm.mlir.global @b(dense<0.0> : tensor<100000x100000xf32>) : !llvm.array<100000 x array<100000 x f32>>";
    assert!(object(mlir, &Target::host(OptLevel::None).unwrap()).len() < 4096);
}

#[cfg(target_os = "linux")]
#[test]
fn the_linker_chooses_definitions_by_their_linkage() {
    let function = |header: &str, number: u32| {
        format!(
            "llvm.func {header}() -> i32 {{ %n = llvm.mlir.constant({number} : i32) : i32\n llvm.return %n : i32 }}\n"
        )
    };
    let mlir = function("weak @replaced", 1)
        + &function("linkonce_odr hidden @kept", 2)
        + &function("available_externally @elsewhere", 3)
        + &function("internal @own", 4)
        + "llvm.func extern_weak @missing()
           llvm.mlir.global extern_weak @absent() : i32
           llvm.mlir.global weak @variable(5 : i32) : i32
           llvm.mlir.global common @merged(0 : i32) : i32
           llvm.mlir.global internal @pair(dense<[6, 7]> : tensor<2xi32>) : !llvm.array<2 x i32>
           llvm.mlir.alias external @second : i32 {
             %pair = llvm.mlir.addressof @pair : !llvm.ptr
             %second = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, i32
             llvm.return %second : !llvm.ptr
           }
           llvm.mlir.alias weak @outer : !llvm.func<i32 ()> {
             %inner = llvm.mlir.addressof @inner : !llvm.ptr
             llvm.return %inner : !llvm.ptr
           }
           llvm.mlir.alias external @inner : !llvm.func<i32 ()> {
             %own = llvm.mlir.addressof @own : !llvm.ptr
             llvm.return %own : !llvm.ptr
           }
           llvm.func @show(i32, i32, i32, i32, !llvm.ptr, !llvm.ptr, !llvm.ptr)
           llvm.func @ours() {
             %a = llvm.call @replaced() : () -> i32
             %b = llvm.call @elsewhere() : () -> i32
             %c = llvm.call @own() : () -> i32
             %outer = llvm.mlir.addressof @outer : !llvm.ptr
             %d = llvm.call %outer() : !llvm.ptr, () -> i32
             %e = llvm.mlir.addressof @variable : !llvm.ptr
             %f = llvm.mlir.addressof @missing : !llvm.ptr
             %g = llvm.mlir.addressof @absent : !llvm.ptr
             llvm.call @show(%a, %b, %c, %d, %e, %f, %g) : (i32, i32, i32, i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
             llvm.return
           }";
    let c = r#"
        #include <stdio.h>
        int replaced(void) { return 10; }
        int elsewhere(void) { return 30; }
        int own(void) { return 40; }
        int outer(void) { return 80; }
        int variable = 50, merged = 60, kept(void), inner(void);
        extern int second;
        void ours(void);
        void show(int a, int b, int c, int d, int *e, long f, long g) { printf("%d %d %d %d %d %ld %ld ", a, b, c, d, *e, f, g); }
        int main(void) { ours(); printf("%d %d %d %d\n", kept(), inner(), second, merged); }"#;
    check(&mlir, c, "10 30 4 80 50 0 0 2 4 7 60\n");
}

#[cfg(target_os = "linux")]
#[test]
fn sections_and_thread_locals_reach_the_linker() {
    let mlir = r#"
        llvm.mlir.global internal @one(1 : i32) {section = "numbers"} : i32
        llvm.mlir.global internal @none(0 : i32) {section = "numbers"} : i32
        llvm.mlir.global appending @llvm.used() {section = "llvm.metadata"} : !llvm.array<1 x ptr> {
          %one = llvm.mlir.addressof @one : !llvm.ptr
          %empty = llvm.mlir.undef : !llvm.array<1 x ptr>
          %list = llvm.insertvalue %one, %empty[0] : !llvm.array<1 x ptr>
          llvm.return %list : !llvm.array<1 x ptr>
        }
        llvm.mlir.global internal thread_local @total(5 : i32) : i32
        llvm.mlir.global external thread_local @step() : i32
        llvm.func @advance() -> i32 {
          %total = llvm.mlir.addressof @total : !llvm.ptr
          %step = llvm.mlir.addressof @step : !llvm.ptr
          %a = llvm.load %total : !llvm.ptr -> i32
          %b = llvm.load %step : !llvm.ptr -> i32
          %sum = llvm.add %a, %b : i32
          llvm.store %sum, %total : i32, !llvm.ptr
          llvm.return %sum : i32
        }"#;
    let c = r#"
        #include <pthread.h>
        #include <stdio.h>
        extern int __start_numbers[], __stop_numbers[];
        _Thread_local int step = 1;
        int advance(void);
        void *other(void *unused) { printf("%d ", advance()); return 0; }
        int main(void) {
            pthread_t thread;
            step = 10;
            advance();
            pthread_create(&thread, 0, other, 0);
            pthread_join(thread, 0);
            printf("%d %d %d\n", advance(), (int)(__stop_numbers - __start_numbers), __start_numbers[0] + __start_numbers[1]);
        }"#;
    check(mlir, c, "6 25 2 1\n");
}

/// The functions `@a` to `@d` print their names.
fn constructors() -> String {
    let function = |name: char| {
        format!(
            "llvm.func internal @{name}() {{
               %name = llvm.mlir.constant({} : i32) : i32
               llvm.call @putchar(%name) : (i32) -> i32
               llvm.return
             }}\n",
            u32::from(name)
        )
    };
    let entries = "priorities = [65535 : i32, 300 : i32, 101 : i32, 300 : i32], \
                   data = [#llvm.zero, #llvm.zero, #llvm.zero, #llvm.zero]";
    format!(
        "llvm.func @putchar(i32) -> i32
         llvm.mlir.global_ctors ctors = [@d, @b, @a, @c], {entries}
         llvm.mlir.global_dtors dtors = [@d, @b, @a, @c], {entries}
         {}",
        ('a'..='d').map(function).collect::<String>()
    )
}

#[cfg(target_os = "linux")]
#[test]
fn constructors_and_destructors_run_by_priority() {
    let c = "
        int putchar(int);
        __attribute__((constructor(200), destructor(200))) void theirs(void) { putchar('-'); }
        int main(void) { putchar(' '); }";
    check(&constructors(), c, "a-bcd dcb-a");
}

#[test]
fn modules_that_share_a_target_keep_their_own_symbols_and_constructors() {
    let isa = Target::jit(OptLevel::None).unwrap().isa();
    let mut target =
        ObjectModule::new(ObjectBuilder::new(isa, "", default_libcall_names()).unwrap());
    let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
    let shared = "llvm.func linkonce @f() { llvm.return }\n llvm.mlir.global weak @g(1 : i8) : i8";
    let module = ir.parse(&(constructors() + shared)).unwrap();
    let [first, second] =
        [(); 2].map(|()| native::compile(&mut ir, module, &mut target, Options::new()).unwrap());
    let ids = |names: [&str; 4]| names.map(|name| second.function(name).unwrap());
    assert_eq!(second.constructors(), ids(["a", "b", "c", "d"]));
    assert_eq!(second.destructors(), ids(["d", "c", "b", "a"]));
    assert_ne!(first.function("a"), second.function("a"));
    assert_eq!((first.function("f"), first.data("g")), (second.function("f"), second.data("g")));
}

/// Calls `trunc` on x86-64, and `rint`, `malloc` and `free` everywhere.
const LIBRARY_CALLS: &str = "
    llvm.func @f(%x: f64, %size: i64) -> i64 {
      %memory = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
      %rounded = llvm.intr.round(%x) : (f64) -> f64
      llvm.store volatile %rounded, %memory : f64, !llvm.ptr
      %number = llvm.intr.lrint(%rounded) : (f64) -> i64
      llvm.return %number : i64
    }";

#[test]
fn an_internal_symbol_does_not_replace_a_function_of_the_c_library() {
    let own = "llvm.func internal @trunc() { llvm.unreachable }
        llvm.func internal @rint() { llvm.unreachable }
        llvm.func internal @malloc() { llvm.unreachable }
        llvm.mlir.global internal @free(0 : i64) : i64";
    let c = r#"#include <stdio.h>
        long f(double, long);
        int main(void) { printf("%ld", f(2.5, 1000)); }"#;
    check(&format!("{own}{LIBRARY_CALLS}"), c, "3");
}

#[test]
fn an_external_global_with_the_name_of_a_function_that_is_needed_is_refused() {
    let target = Target::new("x86_64-unknown-linux-gnu", OptLevel::None).unwrap();
    for name in ["trunc", "free"] {
        let mlir = format!("llvm.mlir.global @{name}(0 : i64) : i64 {LIBRARY_CALLS}");
        let error = try_object(&mlir, &target, Options::new()).unwrap_err();
        assert!(error.contains(":2:") && error.contains(&format!("library's '{name}'")), "{error}");
    }
}

#[test]
fn internal_symbols_have_their_names_in_the_file() {
    let mlir = "llvm.func internal @some_code() { llvm.return }
        llvm.mlir.global internal @some_data(1 : i8) : i8";
    for (triple, prefix) in [("x86_64-unknown-linux-gnu", ""), ("aarch64-apple-darwin", "_")] {
        let bytes = object(mlir, &Target::new(triple, OptLevel::None).unwrap());
        for name in ["some_code", "some_data"] {
            assert!(String::from_utf8_lossy(&bytes).contains(&format!("\0{prefix}{name}\0")));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_empty_global_adds_nothing_to_its_section() {
    let mlir = r#"
        llvm.mlir.global @first(1 : i32) {section = "numbers"} : i32
        llvm.mlir.global internal @empty(#llvm.zero) {section = "numbers"} : !llvm.array<0 x i32>
        llvm.mlir.global @second(2 : i32) {section = "numbers"} : i32"#;
    let c = r#"#include <stdio.h>
        extern int __start_numbers[], __stop_numbers[];
        int main(void) { for (int *at = __start_numbers; at < __stop_numbers; at++) printf("%d ", *at); }"#;
    check(mlir, c, "1 2 ");
}

#[test]
fn each_object_format_takes_thread_locals_and_constructors() {
    let mlir = constructors() + "llvm.mlir.global thread_local @zero(0 : i32) : i32";
    for (triple, section) in [
        ("aarch64-unknown-linux-gnu", ".init_array.00101"),
        ("aarch64-apple-darwin", "__mod_init_func"),
        ("x86_64-pc-windows-gnu", ".CRT$XCU"),
    ] {
        let bytes = object(&mlir, &Target::new(triple, OptLevel::None).unwrap());
        assert!(String::from_utf8_lossy(&bytes).contains(section), "{triple}");
    }
}

#[test]
fn what_a_linker_cannot_express_is_refused() {
    let narrow = "llvm.mlir.global @g() : i32 {
          %g = llvm.mlir.addressof @g : !llvm.ptr
          %low = llvm.ptrtoint %g : !llvm.ptr to i32
          llvm.return %low : i32
        }";
    let circle = "llvm.mlir.alias external @a : i32 {
          %a = llvm.mlir.addressof @a : !llvm.ptr
          llvm.return %a : !llvm.ptr
        }";
    let huge = "llvm.mlir.global @g(dense<1> : tensor<1000000000000xi8>) : !llvm.array<1000000000000 x i8>";
    let section = "llvm.func @f() attributes {section = \"boot\"} { llvm.return }";
    for (mlir, line, problem) in [
        (narrow, ":3:", "the whole address of a symbol"),
        (circle, ":1:", "an address in a definition"),
        (huge, ":1:", "2 GiB or more"),
        ("llvm.func @f() attributes {alignment = 48} { llvm.return }", ":1:", "power of two"),
        (section, ":1:", "in the text section"),
        ("llvm.mlir.global appending @g(\"a\")", ":1:", "'appending'"),
        ("module attributes {llvm.module_asm = [\"nop\"]} {}", ":1:", "'llvm.module_asm'"),
    ] {
        let error = refusal(mlir);
        assert!(error.contains(line) && error.contains(problem), "{error}");
    }
}
