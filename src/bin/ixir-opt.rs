//! Reads, checks, transforms and prints MLIR text in the core dialects.

fn main() -> std::process::ExitCode {
    ixir::opt::main(ixir::dialects::registry())
}
