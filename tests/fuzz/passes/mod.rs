//! The standard passes keep a program valid, and keep what it computes.

mod arith;
mod control;
mod loops;
mod program;

use ixir::context::Context;
use ixir::dialects::func::Func;
use ixir::ir::{Ir, Mapping, Op};
use ixir::pass::{Canonicalizer, Cse, Dce, PassManager, SymbolDce};
use ixir::rewrite::RegionSimplify;
use ixir::text::ParseOptions;

use super::choices::Choices;
use crate::interpreter::{self, Scalar, Stop};
use program::{Generator, Ty};

const FUEL: usize = 400;

/// The fuel after the passes, which may hoist every constant of a function into each call of it.
const AMPLE_FUEL: usize = 100 * FUEL;

/// Checks the program that `script` stands for, and returns how many of its runs gave results.
pub(crate) fn run(script: &[u8]) -> usize {
    thread_local! {
        static CONTEXT: Context = Context::new(ixir::dialects::registry());
        static OTHER_CONTEXT: Context = Context::new(ixir::dialects::registry());
    }
    let mut choices = Choices(script);
    let order = [(); 4].map(|()| choices.below(5));
    let salt = choices.below(256);
    let (source, parameters) = Generator::program(choices);
    let mut ir = CONTEXT.with(Ir::new);
    let parsed = ir.parse_with(&source, ParseOptions::new().allow_unregistered_dialects());
    let module = parsed.and_then(|module| module.verify(&ir).map(|()| module));
    let module = module.unwrap_or_else(|error| panic!("{error} in\n{source}"));

    let inputs: [Vec<Scalar>; 8] = std::array::from_fn(|run| {
        let parameters = parameters.iter().enumerate();
        parameters.map(|(number, &ty)| argument(ty, salt + run * (2 * number + 1))).collect()
    });
    // A constant too wide for the interpreter may be hoisted into its path.
    let can_run = parameters.iter().all(|ty| ty.width() <= Some(64));
    let call = |ir: &Ir, input: &[Scalar], fuel| {
        let main = module.region(ir, 0).ops(ir).find_map(|op| op.cast::<Func>(ir)).unwrap();
        interpreter::call(ir, main, input, fuel)
    };
    // A run that was undefined or cut short allows any other.
    let runs = inputs.iter().filter(|_| can_run).map(|input| (input, call(&ir, input, FUEL)));
    let original: Vec<_> =
        runs.filter(|(_, before)| matches!(before, Ok(_) | Err(Stop::AssertionFailed))).collect();
    for pass in order.into_iter().chain([0]) {
        transform(&mut ir, module, pass, &source);
        for (input, before) in &original {
            let after = call(&ir, input, AMPLE_FUEL);
            assert!(
                interpreter::refines(before, &after),
                "on {input:?}\n{source}\ngives {before:?}, but\n{}\ngives {after:?}",
                module.display(&ir)
            );
        }
    }
    let once = module.display(&ir).to_string();
    transform(&mut ir, module, 0, &source);
    let twice = module.display(&ir).to_string();
    assert!(once == twice, "canonicalizing\n{source}\ngives\n{once}\nand then\n{twice}");
    ir.check_integrity().unwrap();

    let mut moved = OTHER_CONTEXT.with(Ir::new);
    let copy = moved.import_op(&ir, module, &mut Mapping::default());
    assert_eq!(copy.display(&moved).to_string(), twice, "after an import into another context");
    original.iter().filter(|(_, before)| before.is_ok()).count()
}

/// Runs a pass, which for 0 is the canonicalizer, and verifies the result.
fn transform(ir: &mut Ir, module: Op, pass: usize, source: &str) {
    let mut passes = PassManager::new("builtin.module");
    match pass {
        1 => passes.add(Cse::new()),
        2 => passes.add(Dce::new()),
        3 => passes.add(SymbolDce::new()),
        4 => passes.add(Canonicalizer::new().with_region_simplify(RegionSimplify::Aggressive)),
        _ => passes.add(Canonicalizer::new()),
    };
    if let Err(error) = passes.run(ir, module) {
        panic!("{error} in\n{}\nfrom\n{source}", module.display(ir));
    }
}

fn argument(ty: Ty, number: usize) -> Scalar {
    match ty.width() {
        // Eight runs with an odd stride try each value of three bits, and half of those of four.
        Some(width @ ..=4) => Scalar::Int(number as u64 % (1 << width)),
        Some(width) => Scalar::Int(arith::notable_integer(width.min(64), number) as u64),
        None => Scalar::Float(arith::FLOATS[number % arith::FLOATS.len()].into()),
    }
}
