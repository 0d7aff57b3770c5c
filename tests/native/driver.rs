//! The public functions, the command line, and what they refuse.

use std::fs;
use std::process::{Command, Output};

use ixir::prelude::*;
use ixir::target::native::cranelift_module::default_libcall_names;
use ixir::target::native::cranelift_object::{ObjectBuilder, ObjectModule};
use ixir::target::native::{self, OptLevel, Options, Target};

use crate::run::{link_and_run, object, refusal, try_object};

const MAIN: &str = r#"#include <stdio.h>
long sum(long);
int main(void) { printf("%ld", sum(100)); }"#;

const SUM: &str = "func.func @sum(%n: index) -> index {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %squares = memref.alloca(%n) : memref<?xindex>
  scf.for %i = %0 to %n step %1 {
    %square = arith.muli %i, %i : index
    memref.store %square, %squares[%i] : memref<?xindex>
  }
  %sum = scf.for %i = %0 to %n step %1 iter_args(%so_far = %0) -> index {
    %square = memref.load %squares[%i] : memref<?xindex>
    %next = arith.addi %so_far, %square : index
    scf.yield %next : index
  }
  return %sum : index
}";

fn opt(arguments: &[&str], program: &str, threads: u32) -> Output {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, program).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ixir-opt"));
    command.env("RAYON_NUM_THREADS", threads.to_string());
    command.args(arguments).arg(input.path()).output().unwrap()
}

#[test]
fn the_callers_module_gets_the_lowered_program() {
    let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
    let module = ir.parse(format!("{SUM}\nllvm.mlir.global @count(1 : i32) : i32")).unwrap();
    let isa = Target::host(OptLevel::Speed).unwrap().isa();
    let mut file =
        ObjectModule::new(ObjectBuilder::new(isa, "sum", default_libcall_names()).unwrap());
    let compiled = native::compile(&mut ir, module, &mut file, Options::new()).unwrap();
    let product = file.finish();
    let name = |symbol| product.object.symbol(symbol).name().unwrap();
    assert!(name(product.function_symbol(compiled.function("sum").unwrap())).ends_with("sum"));
    assert!(name(product.data_symbol(compiled.data("count").unwrap())).ends_with("count"));
    assert_eq!(
        (compiled.function("count"), compiled.data("sum"), compiled.data("other")),
        (None, None, None)
    );
    assert_eq!(link_and_run(&product.emit().unwrap(), MAIN), "328350");
}

#[test]
fn the_tool_writes_an_object_file_and_times_its_steps() {
    let output = opt(&["--emit=object", "--opt-level=speed", "--mlir-timing"], SUM, 2);
    assert_eq!(link_and_run(&output.stdout, MAIN), "328350");
    assert_ne!(output.stdout, opt(&["--emit=object"], SUM, 2).stdout);
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(
        ["Lowering", "Translation", "Cranelift"].iter().all(|row| report.contains(row)),
        "{report}"
    );
}

#[test]
fn each_target_has_its_own_format() {
    let start = |triple| {
        opt(&["--emit=object", &format!("--target={triple}")], SUM, 1).stdout[..20].to_vec()
    };
    assert!(matches!(start("x86_64-linux-gnu")[..], [0x7F, b'E', .., 62, 0]));
    assert!(matches!(start("aarch64-linux-gnu")[..], [0x7F, b'E', .., 183, 0]));
    assert!(matches!(start("arm64-apple-darwin")[..], [0xCF, 0xFA, 0xED, 0xFE, 12, ..]));
    assert!(matches!(start("x86_64-pc-windows-msvc")[..], [0x64, 0x86, ..]));
}

#[test]
fn flags_that_make_no_sense_are_errors() {
    for (arguments, message) in [
        (&["--emit=object", "--target=nonsense"][..], "no code can be made for 'nonsense'"),
        (&["--emit=object", "--target=i686-unknown-linux-gnu"], "no code can be made"),
        (&["--emit=object", "--target=aarch64_be-unknown-linux-gnu"], "no code can be made"),
        (&["--emit=object", "--target=aarch64-pc-windows-msvc"], "no code can be made"),
        (&["--emit=object", "--split-input-file"], "cannot be split"),
        (&["--emit=llvm", "--opt-level=speed"], "need --emit=object"),
    ] {
        let Output { status, stdout, stderr } = opt(arguments, SUM, 1);
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(stderr.contains(message) && stdout.is_empty() && !status.success(), "{stderr}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_object_file_is_not_written_to_a_terminal() {
    let output = opt(&["--emit=object", "-o", "/dev/ptmx"], SUM, 1);
    assert!(String::from_utf8(output.stderr).unwrap().contains("not written to a terminal"));
}

#[test]
fn neither_the_bytes_nor_the_error_depend_on_the_threads() {
    let copies =
        String::from_iter((0..24).map(|n| SUM.replace("@sum", &format!("@sum{n}")) + "\n"));
    let alone = opt(&["--emit=object", "--mlir-disable-threading"], &copies, 4).stdout;
    assert!(alone.len() > 1000);
    let bad = |n| {
        format!(
            "llvm.func @bad{n}(%p: !llvm.ptr) {{ llvm.load %p : !llvm.ptr -> i{n}\nllvm.return }}\n"
        )
    };
    let refused = copies.clone() + &String::from_iter((200..220).map(bad));
    for threads in [1, 2, 7] {
        assert!(opt(&["--emit=object"], &copies, threads).stdout == alone);
        let error = String::from_utf8(opt(&["--emit=object"], &refused, threads).stderr).unwrap();
        assert!(error.contains("the type 'i200'"), "{error}");
    }
}

#[test]
fn a_module_for_another_machine_is_refused() {
    let target = Target::new("x86_64-unknown-linux-gnu", OptLevel::None).unwrap();
    let module = |attribute: &str| format!("module attributes {{{attribute}}} {{}}");
    for (attribute, message) in [
        (r#"llvm.target_triple = "aarch64-unknown-linux-gnu""#, "it is for \"aarch64"),
        (r#"llvm.target_triple = "x86_64-pc-windows-msvc""#, "it is for"),
        (r#"llvm.target_triple = "x86_64-unknown-linux-gnux32""#, "it is for"),
        (r#"llvm.data_layout = "E-i64:64""#, "the order of bytes"),
        (r#"llvm.data_layout = "e-p:32:32-i64:64""#, "in '!llvm.ptr'"),
        (r#"llvm.data_layout = "e""#, "in 'i64'"),
        (r#"llvm.data_layout = "?""#, "cannot be read"),
    ] {
        let error = try_object(&module(attribute), &target, Options::new()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    let stated = r#"llvm.target_triple = "x86_64-pc-linux-gnu", llvm.data_layout = "e-m:e-i64:64-i128:128-S128""#;
    assert_eq!(object(&module(stated), &target), object(&module(""), &target));
}

#[test]
fn clang_and_rustc_name_the_same_machines() {
    for (clang, rustc) in [
        ("x86_64-pc-windows-msvc19.33.0", "x86_64-pc-windows-msvc"),
        ("x86_64-unknown-freebsd14.0", "x86_64-unknown-freebsd"),
        ("amd64-unknown-openbsd7.4", "x86_64-unknown-openbsd"),
        ("aarch64-unknown-linux-android24", "aarch64-linux-android"),
        ("arm64-apple-macosx15.0.0", "aarch64-apple-darwin"),
        ("arm64-apple-ios17.0-simulator", "aarch64-apple-ios-sim"),
    ] {
        let stating = format!("module attributes {{llvm.target_triple = \"{clang}\"}} {{}}");
        for triple in [clang, rustc] {
            let target = Target::new(triple, OptLevel::None).unwrap();
            assert_eq!(object(&stating, &target), object("module {}", &target));
        }
    }
}

#[test]
fn a_block_with_too_many_scalars_is_refused() {
    let ty = "!llvm.array<1024 x i8>";
    let arguments = Vec::from_iter((0..64).map(|n| format!("%a{n}: {ty}"))).join(", ");
    let (values, types) = (["%x"; 64].join(", "), [ty; 64].join(", "));
    for mlir in [
        format!("llvm.func @f({arguments}) {{ llvm.return }}"),
        format!(
            "llvm.func @f(%x: {ty}) {{ llvm.br ^b({values} : {types}) ^b({arguments}): llvm.return }}"
        ),
    ] {
        let error = refusal(&mlir);
        assert!(error.contains(":1:1: error") && error.contains("over 65535 scalars"), "{error}");
    }
}

#[test]
fn what_has_no_code_is_an_error_at_its_op() {
    for (op, message) in [
        ("llvm.load %p : !llvm.ptr -> i129", "'i129' is not supported"),
        ("llvm.load %p : !llvm.ptr -> f80", "'f80' is not supported"),
        ("llvm.load %p : !llvm.ptr -> vector<[4]xi32>", "is not supported"),
        ("llvm.load %p : !llvm.ptr -> !llvm.array<1000000000000 x i8>", "over 1024 scalars"),
        ("llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<256>", "is not supported"),
        ("llvm.alloca %n x !llvm.array<1000000000 x i8> : (i32) -> !llvm.ptr", "over 1 GiB"),
        ("llvm.alloca %n x i8 {alignment = 3} : (i32) -> !llvm.ptr", "no alignment 3"),
        ("llvm.bitcast %n : i32 to f64", "differ in size"),
        ("llvm.trunc %n : i32 to i64", "the narrower"),
        ("llvm.inline_asm \"nop\", \"\" : () -> ()", "no assembler"),
        ("arith.constant dense<1> : tensor<2xi8>", "nothing has lowered it"),
    ] {
        let error = refusal(&format!(
            "llvm.func @f(%p: !llvm.ptr) {{\n%n = llvm.mlir.constant(2 : i32) : i32\n{op}\nllvm.return }}"
        ));
        assert!(error.contains(":3:1: error") && error.contains(message), "{error}");
    }
}
