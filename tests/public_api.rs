//! The dialects, the lowerings, the targets, the standard passes and the TableGen loader use the
//! library's public API alone.
//!
//! This crate compiles their source a second time. Its root re-exports the library, so a path such
//! as `crate::ir::Op` still resolves, but only to what any other crate can reach. Using a private
//! item in those folders is a compile error here.

use std::fs;
use std::path::PathBuf;

pub use ixir::*;

#[path = "../src/dialects/mod.rs"]
pub mod dialects;
#[path = "../src/lower/mod.rs"]
pub mod lower;
#[path = "../src/pass/standard/mod.rs"]
pub mod standard;
#[cfg(feature = "tablegen")]
#[path = "../src/tablegen/mod.rs"]
pub mod tablegen;
#[cfg(feature = "llvm")]
#[path = "../src/target/mod.rs"]
pub mod target;

const PROGRAM: &str = "
    func.func private @unused()
    func.func @f(%x: i32, %c: i1) -> i32 {
        %zero = arith.constant 0 : i32
        %a = arith.muli %x, %x : i32
        %b = arith.muli %x, %x : i32
        %sum = arith.addi %b, %zero : i32
        %r = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %sum : i32 }
        cf.br ^exit
    ^exit:
        return %r : i32
    }";

fn optimize(registry: context::Registry, mut manager: pass::PassManager<'_>) -> String {
    let mut ir = ir::Ir::new(&context::Context::new(registry));
    let module = ir.parse(PROGRAM).unwrap();
    manager.run(&mut ir, module).unwrap();
    module.display(&ir).to_string()
}

#[test]
fn the_copies_outside_the_library_give_its_results() {
    let mut copies = pass::PassManager::new("builtin.module");
    copies.add(standard::Cse::new()).add(standard::Canonicalizer::new());
    copies.add(standard::Dce::new()).add(standard::SymbolDce::new());
    let mut originals = pass::PassManager::new("builtin.module");
    originals.add(pass::Cse::new()).add(pass::Canonicalizer::new());
    originals.add(pass::Dce::new()).add(pass::SymbolDce::new());

    let text = optimize(dialects::registry(), copies);
    assert_eq!(text, optimize(ixir::dialects::registry(), originals));
    assert_eq!((text.matches("arith.").count(), text.matches("func.func").count()), (1, 1));
}

/// The items that the library's macros expand to have to be `pub`, so the compiler allows them.
#[test]
fn the_source_names_nothing_that_is_public_only_for_macros() {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let mut paths = Vec::from(
        ["src/dialects", "src/lower", "src/pass/standard", "src/tablegen", "src/target"]
            .map(|path| root.join(path)),
    );
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        for hidden in ["::hooks", "hooks::", "::support", "support::", "::__", " __"] {
            assert!(!source.contains(hidden), "{} has '{hidden}'", path.display());
        }
    }
}
