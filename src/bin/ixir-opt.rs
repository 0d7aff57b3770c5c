//! Reads, checks, transforms and prints MLIR text in all of ixir's dialects.

fn main() -> std::process::ExitCode {
    ixir::opt::main(ixir::dialects::all())
}
