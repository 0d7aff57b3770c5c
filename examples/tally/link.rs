//! From a whole program to an executable, with no LLVM: Cranelift's code, and the system's linker.

use std::error::Error;
use std::fs;
use std::process::Command;

use ixir::prelude::*;
use ixir::target::native::{self, OptLevel, Options, Target};

pub(crate) fn executable(ir: &mut Ir, module: Op, path: &str) -> Result<(), Box<dyn Error>> {
    let target = Target::host(OptLevel::Speed)?;
    let object = native::object(ir, module, &target, Options::new())?;

    let folder = tempfile::tempdir()?;
    let object_path = folder.path().join("program.o");
    fs::write(&object_path, object)?;
    let status = Command::new("cc").arg(&object_path).arg("-o").arg(path).status();
    if !status.map_err(|error| format!("cannot run the linker 'cc': {error}"))?.success() {
        return Err("the linker has failed".into());
    }
    Ok(())
}
