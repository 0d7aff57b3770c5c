//! A plain interpreter of func, arith, cf, ub and sequential scf ops on scalars: the oracle for
//! transformations.
//!
//! It tracks poison and undefined behaviour, uses only the public API, and computes with the host's
//! numbers, so it shares nothing with the folds. `index` has 64 bits. Programs must verify.

mod arithmetic;

use std::collections::HashMap;

use ixir::dialects::func::{self, Func};
use ixir::dialects::{cf, scf};
use ixir::ir::{Block, Ir, Op, Region, Value};

pub(crate) use arithmetic::evaluate;
use arithmetic::{signed, width, wrap};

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

/// Runs a function for at most `fuel` ops. Its results are followed by the operands of each
/// `test.observe` that ran: an unknown op whose results are its operands.
pub(crate) fn call(ir: &Ir, function: Func, arguments: &[Scalar], fuel: usize) -> Outcome {
    let mut machine =
        Machine { ir, values: HashMap::new(), callers: Vec::new(), observed: Vec::new() };
    let mut op = machine.enter_region(function.body(ir), arguments)?;
    for _ in 0..fuel {
        let operands = machine.read(op.operands(ir));
        if op.is::<func::Return>(ir) && machine.callers.is_empty() {
            return Ok([operands, machine.observed].concat());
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
        (&Scalar::Function(_), &Scalar::Function(_)) => true,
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
    /// Each call under way, with the values of the function that made it.
    callers: Vec<(Op, HashMap<Value, Scalar>)>,
    observed: Vec<Scalar>,
}

/// The op to run next.
type Next = Result<Op, Stop>;

impl Machine<'_> {
    fn step(&mut self, op: Op, operands: &[Scalar]) -> Next {
        let ir = self.ir;
        let parent = || op.parent_op(ir).expect("the op is in a function");
        match op.name(ir).as_str(ir) {
            "func.constant" => self.finish(op, &[Scalar::Function(referenced(op, ir, "value")?)]),
            "func.call" => self.invoke(op, referenced(op, ir, "callee")?, operands),
            "func.call_indirect" => match operands[0] {
                Scalar::Function(callee) => self.invoke(op, callee, &operands[1..]),
                _ => Err(Stop::Undefined),
            },
            "func.return" => {
                let (call, values) = self.callers.pop().expect("the outermost one ends the run");
                self.values = values;
                self.finish(call, operands)
            }
            "test.observe" => {
                self.observed.extend(operands);
                self.finish(op, operands)
            }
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
            _ => self.finish(op, &evaluate(op, ir, operands)?),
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
        self.callers.push((call, std::mem::take(&mut self.values)));
        self.enter_region(callee.body(self.ir), arguments)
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

/// The function that a property of `op` names, among those beside the one that `op` is in.
fn referenced(op: Op, ir: &Ir, property: &str) -> Result<Func, Stop> {
    let is_it = |function: &Func| {
        let name = ixir::context::Attribute::symbol_ref(ir, function.sym_name(ir).as_bytes(ir));
        op.property(ir, property) == Some(name)
    };
    let block = op.parent_of_type::<Func>(ir).and_then(|caller| caller.parent_block(ir));
    let mut functions = block.into_iter().flat_map(|block| block.ops(ir));
    functions.find_map(|op| op.cast(ir).filter(is_it)).ok_or(Stop::Unsupported)
}
