//! A compiler for Tally, a small language of exact decimal numbers. `docs/tutorial.md` goes
//! through it.
//!
//! ```sh
//! cargo run --example tally -- examples/tally/programs/interest.tally [generated|optimized|lowered|llvm]
//! cargo run --features native --example tally -- examples/tally/programs/interest.tally -o interest
//! ```

mod ast;
mod dialect;
mod entry;
mod flow;
mod generate;
#[cfg(feature = "native")]
mod link;
mod lower;
mod optimize;
mod parse;
mod simplify;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod verify;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;
use std::{env, fs, io};

use ixir::diagnostic::Renderer;
use ixir::prelude::*;

type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How far to compile.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Generated,
    Optimized,
    Lowered,
    /// With an entry point, ready for a target.
    Program,
}

fn context() -> Context {
    let mut registry = ixir::dialects::all();
    dialect::register(&mut registry);
    Context::new(registry)
}

fn compile(ir: &mut Ir, file: &str, source: &str, stage: Stage) -> Result<Op> {
    let ctx = ir.context().clone();
    let functions = parse::program(&ctx, file, source)?;
    let module = generate::module(ir, &functions)?;
    module.verify(ir)?;

    let mut passes = PassManager::new("builtin.module");
    if stage >= Stage::Optimized {
        optimize::add_passes(&mut passes);
    }
    if stage >= Stage::Lowered {
        lower::add_passes(&mut passes);
    }
    passes.run(ir, module)?;
    if stage == Stage::Program {
        entry::add(ir, module, &functions)?;
    }
    Ok(module)
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
    let (file, stage) = match arguments[..] {
        [file, "generated"] => (file, Stage::Generated),
        [file, "optimized"] => (file, Stage::Optimized),
        [file, "lowered"] | [file] => (file, Stage::Lowered),
        [file, "llvm"] | [file, "-o", _] => (file, Stage::Program),
        _ => {
            return Err("usage: tally FILE [generated|optimized|lowered|llvm|-o EXECUTABLE]".into());
        }
    };
    let source = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;

    let mut ir = Ir::new(&context());
    let mut renderer = Renderer::for_stderr();
    renderer.add_source(file, source.clone());
    let _scope = ir.handlers_mut().render(renderer);
    let module = match compile(&mut ir, file, &source, stage) {
        Ok(module) => module,
        Err(error) => {
            ir.emit(error);
            return Ok(ExitCode::FAILURE);
        }
    };
    let mut out = io::stdout().lock();
    match arguments[1..] {
        ["llvm"] => out.write_all(ixir::target::llvm::export(&mut ir, module)?.as_bytes())?,
        #[cfg(feature = "native")]
        ["-o", path] => link::executable(&mut ir, module, path)?,
        #[cfg(not(feature = "native"))]
        ["-o", _] => return Err("an executable needs `--features native`".into()),
        _ => module.display(&ir).write_to(out)?,
    }
    Ok(ExitCode::SUCCESS)
}
