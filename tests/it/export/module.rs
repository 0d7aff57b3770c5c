//! Types, symbols and the other parts of a module.

use ixir::dialects::builtin::Module;
use ixir::dialects::llvm::{Global, Linkage, StructType};
use ixir::prelude::*;

use super::{check, context};

#[test]
fn named_structs_are_defined_before_their_uses() {
    check(
        r#"llvm.func @f(!llvm.struct<"a b", packed (i8, struct<"inner", ()>)>, vector<[4]xf16>,
                        !llvm.target<"t", i32, 1>)
           llvm.mlir.global external @g() : !llvm.struct<"1", opaque>"#,
        r#"%"1" = type opaque
           %"a b" = type <{ i8, %inner }>
           %inner = type {  }
           declare void @f(%"a b", <vscale x 4 x half>, target("t", i32, 1))
           @g = external global %"1""#,
    );
}

#[test]
fn structs_that_share_a_name_get_different_ones() {
    let mut ir = Ir::new(&context());
    let b = &mut Builder::new(&mut ir);
    let module = Module::build(b);
    module.fill_body(b, |b| {
        for (name, width) in [("a", 8), ("b", 16), ("c", 8)] {
            let ty = StructType::named(b, "s", &[Type::integer(b, width)]).unwrap();
            Global::create(b, name, *ty, Linkage::External, None);
        }
    });
    let text = ixir::target::llvm::export(&mut ir, *module).unwrap();
    let expected = "%s = type { i8 }\n%s.1 = type { i16 }\n\
                    @a = external global %s\n@b = external global %s.1\n@c = external global %s\n";
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn a_name_cannot_end_its_quotes() {
    check(r#"llvm.func @"f\"()\n;é"()"#, r#"declare void @"f\22()\0A;\C3\A9"()"#);
    check(r#"llvm.func @"7"()"#, r#"declare void @"7"()"#);
}

#[test]
fn a_variable_without_a_value_follows_its_linkage() {
    check(
        r#"llvm.mlir.global extern_weak @a() : i8
           llvm.mlir.global internal @b() : i8
           llvm.mlir.global common @c() : i8
           llvm.mlir.global weak protected thread_local local_unnamed_addr constant @d(1 : i8)
             {addr_space = 1 : i32, dso_local, section = "s", alignment = 2, target_specific_attrs = [["k", "v"]]} : i8"#,
        r#"@a = extern_weak global i8
           @b = internal global i8 undef
           @c = common global i8 zeroinitializer
           @d = weak dso_local protected thread_local local_unnamed_addr addrspace(1) constant i8 1, section "s", align 2 "k"="v""#,
    );
}

#[test]
fn aliases_and_ifuncs() {
    check(
        "llvm.mlir.alias private @a : i8 {
           %0 = llvm.mlir.addressof @resolve : !llvm.ptr
           llvm.return %0 : !llvm.ptr
         }
         llvm.mlir.alias external @b : i8 {
           %0 = llvm.mlir.addressof @a : !llvm.ptr
           %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, i8
           llvm.return %1 : !llvm.ptr
         }
         llvm.mlir.ifunc weak @c : !llvm.func<void ()>, !llvm.ptr @resolve
         llvm.func @resolve() -> !llvm.ptr { llvm.unreachable }",
        "@a = private alias i8, ptr @resolve
         @b = alias i8, getelementptr (i8, ptr @a, i32 1)
         @c = weak ifunc void (), ptr @resolve",
    );
}

#[test]
fn the_lists_of_constructors_are_joined() {
    check(
        "llvm.func @f() { llvm.return }
         llvm.mlir.global_ctors ctors = [@f], priorities = [1 : i32], data = [#llvm.zero]
         llvm.mlir.global_dtors dtors = [], priorities = [], data = []
         llvm.mlir.global_ctors ctors = [@f], priorities = [2 : i32], data = [@f]",
        "@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [\
           { i32, ptr, ptr } { i32 1, ptr @f, ptr null }, { i32, ptr, ptr } { i32 2, ptr @f, ptr @f }]
         @llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer",
    );
}

#[test]
fn the_data_layout_is_the_string_or_else_the_spec() {
    let spec = r#"dlti.dl_spec = #dlti.dl_spec<
        i64 = dense<[32, 64]> : vector<2xi64>, f80 = dense<128> : vector<2xi64>, index = 32 : i32,
        !llvm.ptr<1> = dense<[64, 32, 64]> : vector<3xi64>, "dlti.endianness" = "big",
        "dlti.legal_int_widths" = array<i32: 8, 16>, "dlti.alloca_memory_space" = 0 : ui32>"#;
    check(
        &format!("module attributes {{{spec}}} {{}}"),
        r#"target datalayout = "E-n8:16-i64:32:64-f80:128-p1:64:32:64:64""#,
    );
    let others =
        r#"llvm.data_layout = "e", llvm.target_triple = "avr", llvm.module_asm = ["a\"", "b"]"#;
    check(
        &format!("module attributes {{{spec}, {others}}} {{}}"),
        r#"target datalayout = "e"
           target triple = "avr"
           module asm "a\22"
           module asm "b""#,
    );
}

#[test]
fn functions_are_in_the_address_space_that_the_layout_gives() {
    check(
        r#"module attributes {llvm.data_layout = "e-P1"} {
             llvm.func @f(%p: !llvm.ptr) {
               %0 = llvm.mlir.addressof @f : !llvm.ptr<1>
               llvm.call %p(%0) : !llvm.ptr, (!llvm.ptr<1>) -> ()
               llvm.call @f(%p) : (!llvm.ptr) -> ()
               llvm.return
             }
           }"#,
        "call addrspace(0) void %0(ptr addrspace(1) @f)
         call void @f(ptr %0)",
    );
}

#[test]
fn a_function_with_bare_pointers_is_exported() {
    check(
        "func.func @f(%m: memref<4xf32>) attributes {llvm.bareptr} { return }",
        "define void @f(ptr %0) {",
    );
}

#[test]
fn a_buffer_is_aligned_as_its_accesses_assume() {
    let text = super::exported(
        "memref.global @g : memref<2xvector<4xf32>> = uninitialized {alignment = 4}
         func.func @f() -> memref<vector<[16]xf32>> {
           %low = memref.alloca() {alignment = 4} : memref<2xvector<8xf32>>
           %high = memref.alloca() {alignment = 64} : memref<2xf32>
           %heap = memref.alloc() : memref<vector<[16]xf32>>
           return %heap : memref<vector<[16]xf32>>
         }",
    );
    for part in ["undef, align 16\n", "<8 x float>, i64 2, align 32\n", "float, i64 2, align 64\n"]
    {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
    assert!(
        text.lines().any(|line| line.contains("= and i64") && line.ends_with(", 63")),
        "{text}"
    );
}
