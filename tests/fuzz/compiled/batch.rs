//! Many generated programs in one module, since linking is what takes the time.

use std::fmt::Write;

use ixir::context::Context;
use ixir::ir::Ir;

use super::super::choices::Choices;
use super::super::passes::{self, Function, Generator, Observer, Ty};
use crate::interpreter::{Outcome, Scalar, Stop};

/// A module whose function `@run` calls one of the [`Run`]s, by its place in `runs`.
pub(super) struct Batch {
    pub(super) source: String,
    pub(super) runs: Vec<Run>,
}

/// A function without parameters, which calls a generated one and observes its results.
pub(super) struct Run {
    pub(super) name: String,
    /// What the interpreter observes.
    pub(super) expected: Outcome,
    /// The text of its program.
    pub(super) program: String,
}

impl Batch {
    pub(super) fn new(ctx: &Context, scripts: &[Vec<u8>]) -> Self {
        let declarations = String::from_iter(observed_types().map(declare_observer));
        let mut batch = Self { source: declarations.clone(), runs: Vec::new() };
        for (number, script) in scripts.iter().enumerate() {
            let mut choices = Choices(script);
            let salt = choices.below(256);
            let (text, functions) = Generator::program(choices, Observer::Call);
            if !passes::fits_interpreter(&functions) {
                continue;
            }
            let lines = text.lines().filter(|line| !line.starts_with("func.func private @observe"));
            let mut text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
            for run in 0..RUNS {
                text += &caller(run, &functions[0], &passes::arguments(&functions[0], salt, run));
            }
            // The interpreter would add the contents of a public global to what it observes.
            let program = text
                .replace("memref.global @g0", "memref.global \"private\" @g0")
                .replace("@f", &format!("@p{number}_f"))
                .replace("@g", &format!("@p{number}_g"));

            let mut ir = Ir::new(ctx);
            let module = ir.parse(format!("{declarations}{program}")).unwrap();
            for run in 0..RUNS {
                let name = format!("p{number}_f0_run{run}");
                let expected = passes::call(&ir, module, &name, &[], passes::FUEL);
                if matches!(expected, Ok(_) | Err(Stop::AssertionFailed)) {
                    batch.runs.push(Run { name, expected, program: program.clone() });
                }
            }
            batch.source += &program;
        }
        batch.source += &dispatcher(&batch.runs);
        batch
    }
}

/// How many times each program is run, with other arguments.
const RUNS: usize = 8;

/// A module that defines the functions by which programs observe values.
pub(super) fn observers() -> String {
    let mut text =
        "func.func private @report_integer(i64)\nfunc.func private @report_float(f64)\n".to_owned();
    for ty in observed_types() {
        let (report, wide) = match ty {
            Ty::Float(_) => ("report_float", "f64"),
            _ => ("report_integer", "i64"),
        };
        let widened = match ty {
            Ty::Int(64) | Ty::Float(64) => "bitcast",
            Ty::Index => "index_cast",
            Ty::Float(_) => "extf",
            _ => "extui",
        };
        write!(
            text,
            "func.func @observe_{ty}(%value: {ty}) -> {ty} {{
               %wide = arith.{widened} %value : {ty} to {wide}
               func.call @{report}(%wide) : ({wide}) -> ()
               return %value : {ty}
             }}\n"
        )
        .unwrap();
    }
    text
}

fn observed_types() -> impl Iterator<Item = Ty> {
    (1..=64).map(Ty::Int).chain([Ty::Index, Ty::Float(32), Ty::Float(64)])
}

fn declare_observer(ty: Ty) -> String {
    format!("func.func private @observe_{ty}({ty}) -> {ty}\n")
}

/// A function that calls `@f0` with constants, and observes its results.
fn caller(run: usize, callee: &Function, arguments: &[Scalar]) -> String {
    let mut text = format!("func.func @f0_run{run}() {{\n");
    for (place, (argument, ty)) in arguments.iter().zip(&callee.parameters).enumerate() {
        let literal = match *argument {
            Scalar::Int(bits) if *ty == Ty::Index => bits.cast_signed().to_string(),
            Scalar::Int(bits) => (bits & u64::MAX >> (64 - ty.width().unwrap())).to_string(),
            Scalar::Float(value) => format!("0x{:08X}", (value as f32).to_bits()),
            _ => unreachable!("an argument is a number"),
        };
        writeln!(text, "%a{place} = arith.constant {literal} : {ty}").unwrap();
    }
    let names = Vec::from_iter((0..arguments.len()).map(|place| format!("%a{place}"))).join(", ");
    let count = callee.results.len();
    writeln!(text, "%r:{count} = func.call @f0({names}) : {}", callee.ty()).unwrap();
    for (place, ty) in callee.results.iter().enumerate() {
        writeln!(text, "func.call @observe_{ty}(%r#{place}) : ({ty}) -> {ty}").unwrap();
    }
    text + "return\n}\n"
}

fn dispatcher(runs: &[Run]) -> String {
    let case = |(number, run): (usize, &Run)| {
        format!("case {number} {{ func.call @{}() : () -> ()\nscf.yield %yes : i32 }}\n", run.name)
    };
    format!(
        "func.func @run(%number: index) -> i32 {{
           %no = arith.constant 0 : i32
           %yes = arith.constant 1 : i32
           %found = scf.index_switch %number -> i32 {} default {{ scf.yield %no : i32 }}
           return %found : i32
         }}",
        String::from_iter(runs.iter().enumerate().map(case))
    )
}
