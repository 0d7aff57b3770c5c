//! A plain interpreter on scalars and buffers of them: the oracle for transformations. It runs func,
//! arith, cf, ub, index, the sequential scf ops, the exact math ops, and memref's allocations, globals,
//! loads and stores.
//!
//! It tracks poison and undefined behaviour, uses only the public API, and computes with the host's
//! numbers, so it shares nothing with the folds. `index` has 64 bits. Programs must verify.

mod arithmetic;
mod memory;

use std::collections::HashMap;

use ixir::dialects::func::{self, Func};
use ixir::dialects::{cf, scf};
use ixir::ir::{Block, Ir, Op, Region, Value};

pub(crate) use arithmetic::evaluate;
use arithmetic::{signed, width, wrap};
use memory::Memory;

/// A value at run time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scalar {
    Poison,
    /// One of several right answers, as the bits of a NaN are, or what is computed from one.
    Unspecified,
    /// The bits of an integer of up to 64 bits, extended with zeros.
    Int(u64),
    /// An `f64`, or an `f32` widened.
    Float(f64),
    Function(Func),
    /// A memref.
    Buffer(usize),
}

/// Why a program gave no results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Undefined,
    AssertionFailed,
    OutOfFuel,
    /// An op or type that is not modelled.
    Unsupported,
    /// What happens next depends on an [unspecified](Scalar::Unspecified) value.
    Ambiguous,
}

pub(crate) type Outcome = Result<Vec<Scalar>, Stop>;

/// Runs a function for at most `fuel` ops. Its results are followed by the values that were observed,
/// and then by the final contents of the public globals.
///
/// The unknown op `test.observe` observes its operands and returns them. So does a call of a
/// declaration that returns the types that it takes.
pub(crate) fn call(ir: &Ir, function: Func, arguments: &[Scalar], fuel: usize) -> Outcome {
    let (values, callers, memory, observed) = Default::default();
    let mut machine = Machine { ir, values, callers, memory, observed };
    let mut op = machine.enter_region(function.body(ir), arguments)?;
    for _ in 0..fuel {
        let operands = machine.read(op.operands(ir));
        if op.is::<func::Return>(ir) && machine.callers.is_empty() {
            let globals = machine.memory.public_cells(*function, ir)?;
            return Ok([operands, machine.observed, globals].concat());
        }
        op = machine.step(op, &operands)?;
    }
    Err(Stop::OutOfFuel)
}

/// Whether a program that gave `before` may be turned into one that gives `after`.
///
/// If the first run was cut short, it proves nothing. Otherwise the second must end too, so give it
/// fuel to spare: a right transformation may add ops to a path, as hoisting a constant does.
pub(crate) fn refines(before: &Outcome, after: &Outcome) -> bool {
    let agree = |pair| match pair {
        (&(Scalar::Poison | Scalar::Unspecified), _) => true,
        (&Scalar::Float(a), &Scalar::Float(b)) => {
            a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
        }
        // The two runs may be of different copies of the program.
        (Scalar::Function(_), Scalar::Function(_)) | (Scalar::Buffer(_), Scalar::Buffer(_)) => true,
        (a, b) => a == b,
    };
    match (before, after) {
        (Err(Stop::Undefined | Stop::OutOfFuel | Stop::Unsupported | Stop::Ambiguous), _) => true,
        (Ok(before), Ok(after)) => {
            before.len() == after.len() && before.iter().zip(after).all(agree)
        }
        _ => before == after,
    }
}

struct Machine<'a> {
    ir: &'a Ir,
    values: HashMap<Value, Scalar>,
    callers: Vec<Caller>,
    memory: Memory,
    observed: Vec<Scalar>,
}

/// A call under way, with the state of the function that made it.
struct Caller {
    call: Op,
    values: HashMap<Value, Scalar>,
    stack_height: usize,
}

/// The op to run next.
type Next = Result<Op, Stop>;

impl Machine<'_> {
    fn step(&mut self, op: Op, operands: &[Scalar]) -> Next {
        let ir = self.ir;
        let parent = || op.parent_op(ir).expect("the op is in a function");
        match op.name(ir).as_str(ir) {
            "func.constant" => self.finish(op, &[Scalar::Function(function(op, ir, "value")?)]),
            "func.call" => self.invoke(op, function(op, ir, "callee")?, operands),
            "func.call_indirect" => match operands[0] {
                Scalar::Function(callee) => self.invoke(op, callee, &operands[1..]),
                Scalar::Unspecified => Err(Stop::Ambiguous),
                _ => Err(Stop::Undefined),
            },
            "func.return" => {
                let caller = self.callers.pop().expect("the outermost one ends the run");
                self.values = caller.values;
                self.memory.unwind(caller.stack_height);
                self.finish(caller.call, operands)
            }
            "test.observe" => self.observe(op, operands),
            "ub.unreachable" => Err(Stop::Undefined),
            "cf.assert" if decide(operands[0])? == 0 => Err(Stop::AssertionFailed),
            "cf.assert" => self.finish(op, &[]),
            "cf.br" => self.enter(op.successor(ir, 0), operands),
            "cf.cond_br" => {
                let (yes, no) = operands[1..].split_at(op.successor(ir, 0).num_arguments(ir));
                match decide(operands[0])? {
                    0 => self.enter(op.successor(ir, 1), no),
                    _ => self.enter(op.successor(ir, 0), yes),
                }
            }
            "cf.switch" => {
                let switch = op.cast::<cf::Switch>(ir).ok_or(Stop::Unsupported)?;
                let flag = decide(operands[0])?;
                let (target, arguments) =
                    match switch.cases(ir).find(|case| case.value.to_u64() == Some(flag)) {
                        Some(case) => (case.target, case.arguments),
                        None => (switch.default_target(ir), switch.default_arguments(ir).collect()),
                    };
                self.enter(target, &self.read(arguments))
            }
            "scf.if" => match op.region(ir, usize::from(decide(operands[0])? == 0)) {
                region if region.is_empty(ir) => self.finish(op, &[]),
                region => self.enter_region(region, &[]),
            },
            "scf.index_switch" => {
                let switch = op.cast::<scf::IndexSwitch>(ir).ok_or(Stop::Unsupported)?;
                self.enter_region(switch.region_for(ir, decide(operands[0])?.cast_signed()), &[])
            }
            "scf.execute_region" | "scf.while" => self.enter_region(op.region(ir, 0), operands),
            "scf.condition" => match decide(operands[0])? {
                0 => self.finish(parent(), &operands[1..]),
                _ => self.enter_region(parent().region(ir, 1), &operands[1..]),
            },
            "scf.for" => self.iterate(op, operands[0], 0, &operands[3..]),
            "scf.yield" => match parent() {
                owner if owner.is::<scf::While>(ir) => {
                    self.enter_region(owner.region(ir, 0), operands)
                }
                owner => match owner.cast::<scf::For>(ir) {
                    Some(op) => self.iterate(*op, self.values[&op.induction_var(ir)], 1, operands),
                    None => self.finish(owner, operands),
                },
            },
            name => {
                let results = match name.strip_prefix("memref.") {
                    Some(name) => self.memory.run(name, op, ir, operands)?,
                    None => evaluate(op, ir, operands)?,
                };
                self.finish(op, &results)
            }
        }
    }

    /// Runs the iteration of an `scf.for` that is `steps` after `from`, or leaves the loop. The
    /// counter wraps, as it does once the loop is lowered.
    fn iterate(&mut self, op: Op, from: Scalar, steps: i128, carried: &[Scalar]) -> Next {
        let ir = self.ir;
        let op = op.cast::<scf::For>(ir).ok_or(Stop::Unsupported)?;
        let width = width(op.step(ir), ir)?;
        let number = |scalar| {
            let bits = decide(scalar)?;
            Ok(if op.is_unsigned(ir) { bits.into() } else { signed(bits, width) })
        };
        let step = number(self.values[&op.step(ir)])?;
        if step <= 0 {
            return Err(Stop::Undefined);
        }
        let counter = wrap(number(from)? + steps * step, width);
        if number(counter)? >= number(self.values[&op.upper_bound(ir)])? {
            return self.finish(*op, carried);
        }
        self.enter(op.block(ir), &[&[counter], carried].concat())
    }

    fn invoke(&mut self, call: Op, callee: Func, arguments: &[Scalar]) -> Next {
        let (ir, ty) = (self.ir, callee.function_type(self.ir));
        if callee.body(ir).is_empty(ir) && ty.inputs(ir) == ty.results(ir) {
            return self.observe(call, arguments);
        }
        let values = std::mem::take(&mut self.values);
        self.callers.push(Caller { call, values, stack_height: self.memory.stack_height() });
        self.enter_region(callee.body(ir), arguments)
    }

    fn observe(&mut self, op: Op, operands: &[Scalar]) -> Next {
        self.observed.extend(operands);
        self.finish(op, operands)
    }

    fn enter_region(&mut self, region: Region, arguments: &[Scalar]) -> Next {
        self.enter(region.entry_block(self.ir).ok_or(Stop::Unsupported)?, arguments)
    }

    fn enter(&mut self, block: Block, arguments: &[Scalar]) -> Next {
        self.values.extend(block.arguments(self.ir).zip(arguments.iter().copied()));
        block.first_op(self.ir).ok_or(Stop::Unsupported)
    }

    fn finish(&mut self, op: Op, results: &[Scalar]) -> Next {
        self.values.extend(op.results(self.ir).zip(results.iter().copied()));
        op.next(self.ir).ok_or(Stop::Unsupported)
    }

    fn read(&self, values: impl IntoIterator<Item = Value>) -> Vec<Scalar> {
        values.into_iter().map(|value| self.values[&value]).collect()
    }
}

/// An integer that control depends on.
fn decide(scalar: Scalar) -> Result<u64, Stop> {
    match scalar {
        Scalar::Int(bits) => Ok(bits),
        Scalar::Unspecified => Err(Stop::Ambiguous),
        _ => Err(Stop::Undefined),
    }
}

fn function(op: Op, ir: &Ir, property: &str) -> Result<Func, Stop> {
    referenced(op, ir, property)?.cast(ir).ok_or(Stop::Unsupported)
}

/// The symbol that a property of `op` names, among those beside the function that `op` is in.
fn referenced(op: Op, ir: &Ir, property: &str) -> Result<Op, Stop> {
    let Some(&[name]) = op.property(ir, property).and_then(|to| to.as_symbol_ref(ir)) else {
        return Err(Stop::Unsupported);
    };
    let block = op.parent_of_type::<Func>(ir).and_then(|caller| caller.parent_block(ir));
    let mut symbols = block.into_iter().flat_map(|block| block.ops(ir));
    symbols.find(|symbol| symbol.symbol_name(ir) == Some(name)).ok_or(Stop::Unsupported)
}
