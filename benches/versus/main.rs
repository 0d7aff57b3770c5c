//! Our side of the comparison with MLIR: `versus FILE WORKLOAD` prints a cost, a tab and a checksum.
//!
//! The cost is in nanoseconds per op of the file, but per context for `context`, per function for
//! `jit` and `jit_fresh`, and in bytes for `memory`. Each workload does and times exactly what
//! its twin in `benches/mlir/mlir_peer.cpp` does, which equal checksums confirm.
//!
//! `versus --write-unrepeated FOLDER` writes the inputs on which the whole tools are compared.

#[path = "../common/steps.rs"]
mod steps;
#[path = "../common/unrepeated.rs"]
mod unrepeated;
mod workloads;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use workloads::{Input, WORKLOADS};

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [file, name] = &arguments[..] else {
        let names: Vec<_> = WORKLOADS.iter().map(|(name, _)| *name).collect();
        eprintln!("usage: versus FILE WORKLOAD, with one of: {}", names.join(" "));
        // A plain `cargo bench` gives no arguments, and should go on to the other benchmarks.
        return ExitCode::from(u8::from(!arguments.is_empty()));
    };
    if file == "--write-unrepeated" {
        write_unrepeated(name.as_ref());
        return ExitCode::SUCCESS;
    }
    let run = workloads::named(name);
    let mut input = Input::new(fs::read(file).expect("cannot read the file"));
    let sample = run(&mut input);
    println!("{:.2}\t{}", sample.cost / input.ops as f64, sample.checksum);
    ExitCode::SUCCESS
}

fn write_unrepeated(folder: &Path) {
    const SCALE: usize = 30;
    fs::create_dir_all(folder).expect("cannot create the folder");
    for (kind, generate) in unrepeated::KINDS {
        fs::write(folder.join(format!("{kind}.mlir")), generate(SCALE)).expect("cannot write");
    }
}
