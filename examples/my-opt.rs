//! A tool like `ixir-opt` that also knows a dialect of its own.

use ixir::definition::IntegerLike;

ixir::define_op! {
    /// Saturating addition.
    pub struct AddSat = "demo.add_sat" {
        operands: [lhs: IntegerLike, rhs: IntegerLike],
        results: [sum],
        traits: [Pure, Commutative, SameOperandsAndResultType],
        format: "$lhs `,` $rhs attr-dict `:` type($sum)",
    }
}

fn main() -> std::process::ExitCode {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<AddSat>();
    ixir::opt::main(registry)
}
