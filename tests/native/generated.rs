//! Generated programs compute what the interpreter does, as they do when they are exported.

#![allow(dead_code, reason = "the fuzz targets use the rest of these modules")]

#[path = "../fuzz/choices.rs"]
mod choices;
#[path = "../fuzz/compiled/mod.rs"]
mod compiled;
#[path = "../fuzz/passes/mod.rs"]
mod passes;
#[path = "../fuzz/pools.rs"]
mod pools;
#[path = "../fuzz/scripts.rs"]
mod scripts;
#[path = "../fuzz/transforms.rs"]
mod transforms;

use std::fs;
use std::path::{Path, PathBuf};

use ixir::ir::{Ir, Op};
use ixir::target::native::{self, OptLevel, Options, Target};

fn write_object(ir: &mut Ir, module: Op, path: &Path, level: OptLevel) -> PathBuf {
    let object = native::object(ir, module, &Target::host(level).unwrap(), Options::new());
    let path = path.with_extension("o");
    fs::write(&path, object.unwrap()).unwrap();
    path
}

#[test]
fn without_optimisation() {
    let emit = |ir: &mut Ir, module, path: &Path| write_object(ir, module, path, OptLevel::None);
    compiled::check(&compiled::Target { linker: &["cc"], emit });
}

#[test]
fn optimised_for_speed() {
    let emit = |ir: &mut Ir, module, path: &Path| write_object(ir, module, path, OptLevel::Speed);
    compiled::check(&compiled::Target { linker: &["cc"], emit });
}
