//! A tool like `ixir-opt` that also knows an op and a pass of its own.

use ixir::definition::IntegerLike;
use ixir::opt::Setup;
use ixir::pass;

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
    let mut setup = Setup::from(ixir::dialects::all());
    setup.dialects.add_op::<AddSat>();
    setup.passes.add("Point out each saturating addition", || {
        pass::from_fn("find-add-sat", |ir, root, _| {
            let found = root.walk(ir).filter(|op| op.is::<AddSat>(ir));
            found.for_each(|op| ir.emit(op.remark(ir, "this saturates")));
            Ok(())
        })
    });
    ixir::opt::main(setup)
}
