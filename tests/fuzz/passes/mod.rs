//! The standard passes, in any order, keep a program valid and keep what it computes.

mod arith;
mod calls;
mod control;
mod loops;
mod memory;
mod program;
#[cfg(feature = "parallel")]
mod threads;

use ixir::context::Context;
use ixir::dialects::func::Func;
use ixir::ir::{Ir, Mapping, Op};
use ixir::text::ParseOptions;

use super::choices::Choices;
use super::transforms::{self, PASSES};
use crate::interpreter::{self, Outcome, Scalar, Stop};
pub(crate) use calls::Function;
pub(crate) use program::{Generator, Observer, Ty};

pub(crate) const FUEL: usize = 600;

/// The fuel after the passes, which may hoist every constant of a function into each call of it.
const AMPLE_FUEL: usize = 100 * FUEL;

/// A run of a public function of the original program.
struct Run {
    function: String,
    arguments: Vec<Scalar>,
    outcome: Outcome,
}

/// Checks the program that `script` stands for, and returns how many of its runs gave results.
pub(crate) fn run(script: &[u8]) -> usize {
    thread_local! {
        static CONTEXT: Context = Context::new(ixir::dialects::all());
        static OTHER_CONTEXT: Context = Context::new(ixir::dialects::all());
    }
    let mut choices = Choices(script);
    let order = [(); 6].map(|()| choices.among(PASSES).unwrap());
    let salt = choices.below(256);
    let observer = if choices.one_in(4) { Observer::UnknownOp } else { Observer::Call };
    let (source, functions) = Generator::program(choices, observer);
    let mut ir = CONTEXT.with(Ir::new);
    let parsed = ir.parse_with(&source, ParseOptions::new().allow_unregistered_dialects());
    let module = parsed.and_then(|module| module.verify(&ir).map(|()| module));
    let module = module.unwrap_or_else(|error| panic!("{error} in\n{source}"));

    #[cfg(feature = "parallel")]
    threads::compare(&ir, module, &order, salt);

    let mut runs = original_runs(&ir, module, &functions, salt);
    let num_results = runs.iter().filter(|run| run.outcome.is_ok()).count();
    let transform = |ir: &mut Ir, pass: &str| {
        let outcome = transforms::run(ir, module, pass);
        outcome
            .unwrap_or_else(|error| panic!("{error} in\n{}\nfrom\n{source}", module.display(ir)));
    };
    for pass in order.into_iter().chain(["canonicalize"]) {
        transform(&mut ir, pass);
        if pass.starts_with("symbol-privatize") {
            runs.retain(|run| run.function == "f0");
        }
        for Run { function, arguments, outcome } in &runs {
            let after = call(&ir, module, function, arguments, AMPLE_FUEL);
            assert!(
                interpreter::refines(outcome, &after),
                "@{function}{arguments:?} of\n{source}\ngives {outcome:?}, but after '{pass}' of \
                 {order:?},\n{}\ngives {after:?}",
                module.display(&ir)
            );
        }
    }
    let once = module.display(&ir).to_string();
    transform(&mut ir, "canonicalize");
    let twice = module.display(&ir).to_string();
    assert!(
        once == twice,
        "after {order:?},\n{source}\nis canonicalized to\n{once}\nand then\n{twice}"
    );
    ir.check_integrity().unwrap();

    let mut moved = OTHER_CONTEXT.with(Ir::new);
    let copy = moved.import_op(&ir, module, &mut Mapping::default());
    assert_eq!(copy.display(&moved).to_string(), twice, "after an import into another context");

    if observer == Observer::Call {
        let exported = ixir::target::llvm::export(&mut ir, module);
        exported.unwrap_or_else(|error| panic!("{error} when this is exported:\n{twice}"));
        module.verify(&ir).unwrap_or_else(|error| panic!("{error} when this is lowered:\n{twice}"));
    }
    num_results
}

/// The runs that the passes have to preserve. One that is undefined or cut short allows any other.
fn original_runs(ir: &Ir, module: Op, functions: &[Function], salt: usize) -> Vec<Run> {
    if !fits_interpreter(functions) {
        return Vec::new();
    }
    let mut runs = Vec::new();
    for (number, function) in functions.iter().enumerate().filter(|(_, each)| each.is_public) {
        for run in 0..if number == 0 { 8 } else { 2 } {
            let arguments = arguments(function, salt, run);
            let function = format!("f{number}");
            let outcome = call(ir, module, &function, &arguments, FUEL);
            if matches!(outcome, Ok(_) | Err(Stop::AssertionFailed)) {
                runs.push(Run { function, arguments, outcome });
            }
        }
    }
    runs
}

/// Whether a program has no type that is too wide for the interpreter. Otherwise even a run that
/// avoids such a type is of no use, since a pass may hoist a constant into its path.
pub(crate) fn fits_interpreter(functions: &[Function]) -> bool {
    functions[0].parameters.iter().all(|ty| ty.width() <= Some(64))
}

/// The arguments for one of the runs of a function.
pub(crate) fn arguments(function: &Function, salt: usize, run: usize) -> Vec<Scalar> {
    let parameters = function.parameters.iter().enumerate();
    parameters.map(|(place, &ty)| argument(ty, salt + run * (2 * place + 1))).collect()
}

pub(crate) fn call(ir: &Ir, module: Op, name: &str, arguments: &[Scalar], fuel: usize) -> Outcome {
    let mut functions = module.region(ir, 0).ops(ir).filter_map(|op| op.cast::<Func>(ir));
    let function = functions.find(|each| each.sym_name(ir).as_bytes(ir) == name.as_bytes());
    interpreter::call(ir, function.expect("a public function is gone"), arguments, fuel)
}

fn argument(ty: Ty, number: usize) -> Scalar {
    match ty.width() {
        // Eight runs with an odd stride try each value of three bits, and half of those of four.
        Some(width @ ..=4) => Scalar::Int(number as u64 % (1 << width)),
        Some(width) => Scalar::Int(arith::notable_integer(width.min(64), number) as u64),
        None => Scalar::Float(arith::FLOATS[number % arith::FLOATS.len()].into()),
    }
}
