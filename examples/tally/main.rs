//! A compiler for Tally, a small language of exact decimal numbers. `docs/tutorial.md` goes
//! through it.
//!
//! ```sh
//! cargo run --example tally -- examples/tally/programs/interest.tally [generated|optimized|lowered]
//! ```

mod ast;
mod dialect;
mod flow;
mod generate;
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
}

fn context() -> Context {
    let mut registry = ixir::dialects::registry();
    ixir::dialects::memref::register(&mut registry);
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
    let (file, stage) = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [file, "generated"] => (file, Stage::Generated),
        [file, "optimized"] => (file, Stage::Optimized),
        [file, "lowered"] | [file] => (file, Stage::Lowered),
        _ => return Err("usage: tally FILE [generated|optimized|lowered]".into()),
    };
    let source = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;

    let mut ir = Ir::new(&context());
    let mut renderer = Renderer::for_stderr();
    renderer.add_source(file, source.clone());
    let _scope = ir.handlers_mut().render(renderer);
    match compile(&mut ir, file, &source, stage) {
        Ok(module) => module.display(&ir).write_to(io::stdout().lock())?,
        Err(error) => {
            ir.emit(error);
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
