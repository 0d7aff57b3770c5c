//! The lowering to the llvm dialect, where it adds symbols or reads those of other functions.

use ixir::threads::Threads;

use super::{check, outcome, repeat};
use crate::fuzz::pools::POOLS;

fn asserting(number: usize, message: &str) -> String {
    format!("func.func @f{number}(%c: i1) {{\n  cf.assert %c, \"{message}\"\n  return\n}}")
}

#[test]
fn equal_messages_of_assertions_share_a_global() {
    let text = outcome(&repeat(20, |i| asserting(i, ["no", "never", "not"][i / 2 % 3])));
    assert!(text.contains("@assert_msg_2 = ") && !text.contains("@assert_msg_3"), "{text}");
}

#[test]
fn each_module_numbers_its_own_messages() {
    let module = |i| format!("module @m{i} {{\n{}\n}}", asserting(i, &format!("in {i}")));
    let source = repeat(6, module);
    let lower = |threads| {
        let ctx = ixir::context::Context::new(ixir::dialects::all());
        let (mut ir, module) = crate::program::parse(&ctx, &source);
        ixir::lower::to_llvm::lower_remaining_on(&mut ir, module, threads).unwrap();
        module.display(&ir).to_string()
    };
    let alone = lower(Threads::One);
    assert_eq!(alone.matches("constant @assert_msg_0(").count(), 6, "{alone}");
    for pool in &*POOLS {
        assert_eq!(pool.install(|| lower(Threads::Always)), alone);
    }
}

#[test]
fn runtime_functions_and_wrappers_are_declared_once_and_in_order() {
    let function = |i| {
        let attributes = if i % 7 == 5 { "attributes {llvm.emit_c_interface}" } else { "" };
        let free = if i > 8 { "memref.dealloc %new : memref<?xf32>" } else { "" };
        format!(
            "func.func @f{i}(%m: memref<?xf32>, %n: index) {attributes} {{
  %new = memref.alloc(%n) : memref<?xf32>
  %g = memref.get_global @table : memref<2xi8>
  call @f{}(%new, %n) : (memref<?xf32>, index) -> ()
  {free}
  return
}}",
            i * 3 % 20
        )
    };
    let others =
        "memref.global @table : memref<2xi8> = dense<1>\nfunc.func private @free(!llvm.ptr)";
    let source = format!("{}{others}", repeat(20, function));
    check(&source, &["declare ptr @malloc", "define void @_mlir_ciface_f19", "declare void @free"]);
}
