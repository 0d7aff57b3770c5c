//! The files in `tests/bytecode`, which every version must read.
//!
//! `NAME.WRITER.mlirbc` was made from `NAME.mlir` in that directory, with the flags
//! `--allow-unregistered-dialect --emit-bytecode`. The writer `mlir22-v5` was asked for version 5.

use std::fs;
use std::path::Path;

use ixir::context::Context;
use ixir::text::ParseOptions;

use super::*;

#[test]
fn stored_files_read_as_their_text() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bytecode");
    let mut count = 0;
    for entry in fs::read_dir(&directory).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let [program, writer, "mlirbc"] = Vec::from_iter(name.split('.'))[..] else { continue };
        let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
        if program.starts_with("llvm") && !ir.has_dialect("llvm") {
            continue;
        }
        let source = format!("{program}.mlir");
        let parse_options = ParseOptions::new().file_name(&source).allow_unregistered_dialects();
        let expected = ir.parse_with(fs::read(directory.join(&source)).unwrap(), parse_options);
        let file = fs::read(directory.join(&name)).unwrap();
        let producer = match writer.strip_prefix("ixir-") {
            Some(release) => format!("ixir {}.", release.replace('_', ".")),
            None => "MLIR22.".to_owned(),
        };
        // The producer follows the magic number and the version.
        assert!(file[5..].starts_with(producer.as_bytes()), "{name} is not from {producer}");
        let module = ir.read_bytecode_with(file, options());
        let module = module.unwrap_or_else(|error| panic!("{name}: {error}"));
        module.verify(&ir).unwrap();
        assert_eq!(print(&ir, module), print(&ir, expected.unwrap()), "{name}");
        count += 1;
    }
    assert!(count >= 6, "only {count} files were found");
}
