//! The lowering of memrefs to the llvm dialect.

use std::fs;
use std::path::Path;
use std::process::Command;

use ixir::context::Context;
use ixir::convert::{Converter, Operands};
use ixir::definition::Bound;
use ixir::dialects::llvm;
use ixir::ir::{Ir, Op};
use ixir::lower::to_llvm::{
    self, DescriptorFields, RankedDescriptor, UnrankedDescriptor, bound_value,
};

use crate::program::parse;

const PROGRAMS: [&str; 6] = ["views", "reshapes", "copies", "buffers", "atomics", "beyond_mlir"];

fn program(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/memref_programs");
    let read = |name| fs::read_to_string(folder.join(format!("{name}.mlir"))).unwrap();
    read(name) + &read("prelude")
}

#[track_caller]
fn read(source: &str) -> (Ir, Op) {
    let (ir, module) = parse(&Context::new(ixir::dialects::all()), source);
    module.verify(&ir).unwrap();
    (ir, module)
}

#[track_caller]
fn lower(source: &str) -> (Ir, Op) {
    let (mut ir, module) = read(source);
    to_llvm::lower_remaining(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    assert!(to_llvm::is_lowered(&ir, module), "{}", module.display(&ir));
    (ir, module)
}

/// The lowered text has each of the `expected` parts.
#[track_caller]
fn check_has(source: &str, expected: &[&str]) {
    let (ir, module) = lower(source);
    let text = module.display(&ir).to_string();
    for part in expected {
        assert!(text.contains(part), "no '{part}' in {text}");
    }
}

/// The ops that the lowered function has besides those that build descriptors and constants.
#[track_caller]
fn check_work(source: &str, expected: &[&str]) {
    let (ir, module) = lower(source);
    let names = module.walk(&ir).filter_map(|op| op.name(&ir).as_str(&ir).strip_prefix("llvm."));
    let is_work = |name: &&str| {
        !name.starts_with("mlir.") && !["func", "insertvalue", "return"].contains(name)
    };
    assert_eq!(Vec::from_iter(names.filter(is_work)), expected, "{}", module.display(&ir));
}

/// The op `name` stays for this `reason`, in valid IR.
#[track_caller]
fn check_stays(source: &str, name: &str, reason: &str) {
    let (mut ir, module) = read(source);
    let mut conversion = to_llvm::conversion(&ir, module).unwrap();
    conversion.explain().target().illegal(name);
    let error = conversion.apply_partial(&mut ir, module).unwrap_err().to_string();
    assert!(error.contains(name) && error.contains(reason), "{error}");
    module.verify(&ir).unwrap();
}

#[test]
#[ignore = "needs clang-22"]
fn programs_print_what_their_comments_say() {
    for name in PROGRAMS {
        let source = program(name);
        let (mut ir, module) = read(&source);
        let executable = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("memref-{name}"));
        let file = executable.with_extension("ll");
        fs::write(&file, ixir::target::llvm::export(&mut ir, module).unwrap()).unwrap();
        let expected = source.lines().filter_map(|line| line.trim().strip_prefix("// prints: "));
        for level in ["-O0", "-O2"] {
            let mut clang = Command::new("clang-22");
            clang.args([level, "-w"]).arg(&file).args(["-lm", "-o"]).arg(&executable);
            assert!(clang.status().unwrap().success());
            let output = Command::new(&executable).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(output.status.success(), "{name} {level}");
            assert!(printed.lines().map(str::trim).eq(expected.clone()), "{name}:\n{printed}");
        }
    }
}

#[test]
fn programs_need_only_the_c_library() {
    for name in PROGRAMS {
        let (ir, module) = lower(&program(name));
        let functions = module.walk(&ir).filter_map(|op| op.cast::<llvm::Func>(&ir));
        let declared = functions.filter(|function| function.entry_block(&ir).is_none());
        for function in declared {
            let name = function.sym_name(&ir).as_str(&ir).unwrap();
            assert!(["malloc", "free", "printf", "putchar"].contains(&name), "{name}");
        }
    }
}

#[test]
fn descriptors_follow_the_width_of_index() {
    for name in ["views", "reshapes", "copies", "buffers"] {
        let source = program(name);
        let (aliases, ops): (Vec<_>, Vec<_>) =
            source.lines().partition(|line| line.starts_with('!'));
        let (aliases, ops) = (aliases.join("\n"), ops.join("\n"));
        check_has(
            &format!(
                "{aliases} module attributes {{dlti.dl_spec = #dlti.dl_spec<index = 32>}} {{ {ops} }}"
            ),
            &["@malloc(i32)", "(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)"],
        );
    }
}

#[test]
fn static_numbers_and_known_fields_cost_no_ops() {
    check_work(
        "func.func @f(%m: memref<8x8xf32>, %i: index) -> f32 {
           %c1 = arith.constant 1 : index
           %row = memref.subview %m[2, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: 16>>
           %pairs = memref.expand_shape %row [[0, 1]] output_shape [4, 2]
             : memref<8xf32, strided<[1], offset: 16>> into memref<4x2xf32, strided<[2, 1], offset: 16>>
           %x = memref.load %pairs[%c1, %i] : memref<4x2xf32, strided<[2, 1], offset: 16>>
           return %x : f32
         }",
        &["add", "getelementptr", "getelementptr", "load"],
    );
}

#[test]
fn a_contiguous_copy_has_no_loop() {
    check_work(
        "func.func @f(%a: memref<?x4xf32>, %b: memref<?x4xf32, strided<[4, 1]>>) {
           memref.copy %a, %b : memref<?x4xf32> to memref<?x4xf32, strided<[4, 1]>>
           return
         }",
        &["mul", "getelementptr", "ptrtoint", "intr.memmove"],
    );
}

#[test]
fn a_buffer_with_gaps_has_room_for_its_last_element() {
    check_has(
        "func.func @f() -> memref<2x3xf32, strided<[100, 7], offset: 5>> {
           %m = memref.alloca() : memref<2x3xf32, strided<[100, 7], offset: 5>>
           return %m : memref<2x3xf32, strided<[100, 7], offset: 5>>
         }",
        &["llvm.mlir.constant(120 : i64)"],
    );
}

#[test]
fn accesses_keep_their_hints() {
    check_has(
        "func.func @f(%m: memref<4xf32>, %i: index) {
           %x = memref.load %m[%i] {alignment = 8, nontemporal = true} : memref<4xf32>
           memref.store %x, %m[%i] {alignment = 16, nontemporal = true} : memref<4xf32>
           memref.prefetch %m[%i], write, locality<2>, instr : memref<4xf32>
           return
         }",
        &[
            "{alignment = 8 : i64, nontemporal} : !llvm.ptr -> f32",
            "{alignment = 16 : i64, nontemporal} : f32, !llvm.ptr",
            "cache = 0 : i32, hint = 2 : i32, rw = 1 : i32",
        ],
    );
}

#[test]
fn globals_become_arrays() {
    check_has(
        r#"memref.global "private" @declared : memref<2x3xf32>
           memref.global "private" constant @far : memref<ui8, 3> = dense<200> {alignment = 4}
           memref.global @pair : memref<complex<f32>> = dense<(1.0, 2.0)>"#,
        &[
            "external @declared() {addr_space = 0 : i32} : !llvm.array<2 x array<3 x f32>>",
            "private constant @far(-56 : i8) {addr_space = 3 : i32, alignment = 4 : i64} : i8",
            "external @pair([1.000000e+00 : f32, 2.000000e+00 : f32])",
        ],
    );
}

#[test]
fn what_cannot_be_lowered_stays_with_a_reason() {
    check_stays(
        "func.func @f(%a: memref<4xf32, strided<[2]>>, %b: memref<4xf32>, %c: i1) {
           scf.if %c { memref.copy %a, %b : memref<4xf32, strided<[2]>> to memref<4xf32> }
           return
         }",
        "memref.copy",
        "may have only one block",
    );
    check_stays(
        "func.func @f(%m: memref<i3>, %x: i3) {
           %old = memref.atomic_rmw addi %x, %m[] : (i3, memref<i3>) -> i3
           return
         }",
        "memref.atomic_rmw",
        "atomically",
    );
    check_stays(
        "func.func @f(%m: memref<f8E5M2>, %x: f8E5M2) {
           %old = memref.atomic_rmw addf %x, %m[] : (f8E5M2, memref<f8E5M2>) -> f8E5M2
           return
         }",
        "memref.atomic_rmw",
        "cannot compute",
    );
    check_stays(
        "func.func private @free(i32)
         func.func @f(%m: memref<2xf32>) {
           %new = memref.realloc %m : memref<2xf32> to memref<4xf32>
           return
         }",
        "memref.realloc",
        "'@free'",
    );
    check_stays(
        r#"func.func @f() {
           %m = memref.alloc() : memref<8xf32, affine_map<(i) -> (i floordiv 2)>>
           "test.use"(%m) : (memref<8xf32, affine_map<(i) -> (i floordiv 2)>>) -> ()
           return
         }"#,
        "memref.alloc",
        "no descriptor",
    );
}

#[test]
fn an_unused_buffer_needs_no_descriptor() {
    check_work(
        "func.func @f() {
           %m = memref.alloc() : memref<8xf32, affine_map<(i) -> (i floordiv 2)>>
           return
         }",
        &[],
    );
}

#[test]
fn a_pattern_reads_and_builds_descriptors() {
    /// The first dimension of an unranked memref, as one of rank 1.
    fn first_dim(op: Op, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
        let (from, to) = (op.operand(cx, 0).ty(cx), op.result(cx, 0).ty(cx));
        let source = UnrankedDescriptor::unpack(cx, from, operands.single(0))?;
        let (allocated, aligned) = (source.allocated_pointer(cx), source.aligned_pointer(cx));
        let size = Bound::Dynamic(source.size(cx, Bound::Static(0)));
        let fields = DescriptorFields::row_major(cx, allocated, aligned, &[size]);
        let result = RankedDescriptor::create(cx, to, &fields);
        assert_eq!((result.size(cx, 0), result.aligned_pointer(cx)), (size, aligned));
        let stride = result.stride(cx, 0);
        let stride = bound_value(cx, stride);
        cx.replace_op(op, &[result.value(), stride]);
        Some(())
    }

    let (mut ir, module) = read(
        r#"func.func @f(%m: memref<*xf32>) -> (memref<?xf32>, index) {
             %line, %stride = "test.first_dim"(%m) : (memref<*xf32>) -> (memref<?xf32>, index)
             return %line, %stride : memref<?xf32>, index
           }"#,
    );
    let mut conversion = to_llvm::conversion(&ir, module).unwrap();
    conversion.add_for("test.first_dim", first_dim).apply_full(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    assert!(to_llvm::is_lowered(&ir, module));
}
