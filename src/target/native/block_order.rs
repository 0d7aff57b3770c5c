//! The order of blocks in optimised code.
//!
//! Cranelift ignores the order of our blocks. It lays them out in a reverse post-order in which the
//! *second* target of a `brif` comes next, and then moves cold blocks to the end. Its register allocator
//! takes the blocks between the ends of a backward branch for a loop. So we give the second place to
//! the target that is likely or stays in the loop, and invert the condition to match.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use hashbrown::HashSet;

use super::function::Translator;
use super::{Result, cl};
use crate::analysis::Loops;
use crate::dialects::llvm::{Call, CondBr, Func, ICmp, ICmpPredicate, Unreachable};
use crate::ir::{Block, Ir, Value};
use crate::target::constant::{Constant, Kind};
use crate::target::rules::opcode;

/// A target is unlikely if the other one's weight is this many times its own.
const UNLIKELY_RATIO: u64 = 16;

/// How many ops are looked through to find what a condition tests.
const MAX_CONDITION_DEPTH: usize = 8;

/// How many ops at the start of a block are searched for a call.
const MAX_OPS_BEFORE_CALL: usize = 12;

/// What is known of an optimised function's control flow.
pub(super) struct BlockOrder {
    loops: Loops,
    /// The blocks that the entry reaches without an unlikely branch, as far as they have been seen.
    warm: HashSet<Block>,
}

/// A condition without the casts, negations and hints that front ends wrap it in.
struct Test {
    value: Value,
    /// Whether the condition holds if `value` is zero.
    is_negated: bool,
    expected: Option<bool>,
}

impl BlockOrder {
    pub(super) fn new(ir: &Ir, function: Func, entry: Block) -> Self {
        Self { loops: Loops::new(ir, *function), warm: [entry].into() }
    }
}

impl Translator<'_> {
    /// Marks `block` as cold if only unlikely branches lead to it. Blocks come in reverse post-order.
    pub(super) fn place(&mut self, block: Block) {
        let ir = self.ir;
        let last = block.last_op(ir).expect("a block has a terminator");
        let Some(order) = &mut self.order else { return };
        if !order.warm.contains(&block) {
            let block = self.block(block);
            return self.func.layout.set_cold(block);
        }
        match last.cast::<CondBr>(ir).and_then(|op| Some((op, likely_outcome(op, ir)?))) {
            Some((op, true)) => _ = order.warm.insert(op.true_target(ir)),
            Some((op, false)) => _ = order.warm.insert(op.false_target(ir)),
            None => order.warm.extend(block.successors(ir)),
        }
    }

    /// The condition for the `brif` of `op`, and whether its targets must be swapped.
    pub(super) fn orient(&mut self, op: CondBr) -> Result<(cl::Value, bool)> {
        let ir = self.ir;
        let Some(order) = &self.order else { return Ok((self.scalar(op.condition(ir))?, false)) };
        let around = op.parent_block(ir).and_then(|block| order.loops.innermost(block));
        let leaves = |target| around.is_some_and(|around| !around.contains(target));
        let is_true_next = match (leaves(op.true_target(ir)), leaves(op.false_target(ir))) {
            (true, false) => false,
            (false, true) => true,
            _ => likely_outcome(op, ir).unwrap_or_else(|| {
                !calls_soon(op.true_target(ir), ir) || calls_soon(op.false_target(ir), ir)
            }),
        };
        let test = Test::of(op.condition(ir), ir);
        let value = self.scalar(test.value)?;
        if is_true_next == test.is_negated {
            return Ok((value, test.is_negated));
        }
        let inverse = match self.definition(value) {
            Some(cl::InstructionData::IntCompare { args: [a, b], cond, .. }) => {
                self.ins().icmp(cond.complement(), a, b)
            }
            // Not every target has its complement.
            Some(cl::InstructionData::FloatCompare { .. }) => return Ok((value, test.is_negated)),
            _ => self.ins().icmp_imm_u(IntCC::Equal, value, 0),
        };
        Ok((inverse, !test.is_negated))
    }
}

impl Test {
    fn of(condition: Value, ir: &Ir) -> Self {
        let mut test = Self { value: condition, is_negated: false, expected: None };
        for _ in 0..MAX_CONDITION_DEPTH {
            let Some(op) = test.value.defining_op(ir) else { break };
            let is_zero = || is_zero(op.operand(ir, 1), ir);
            match opcode(op, ir) {
                "zext" | "sext" => {}
                "xor" if test.value.ty(ir).int_width(ir) == Some(1) && is_zero() == Some(false) => {
                    test.is_negated ^= true;
                }
                "icmp" if is_zero() == Some(true) => {
                    match op.cast::<ICmp>(ir).map(|op| op.predicate(ir)) {
                        Some(ICmpPredicate::Ne) => {}
                        Some(ICmpPredicate::Eq) => test.is_negated ^= true,
                        _ => break,
                    }
                }
                "intr.expect" => {
                    test.expected = is_zero().map(|is_zero| is_zero == test.is_negated)
                }
                _ => break,
            }
            test.value = op.operand(ir, 0);
        }
        test
    }
}

/// Of two targets, one that starts with a call is the less likely (Ball and Larus, 1993).
fn calls_soon(block: Block, ir: &Ir) -> bool {
    block.ops(ir).take(MAX_OPS_BEFORE_CALL).any(|op| op.is::<Call>(ir))
}

/// `None` if `value` is not an integer constant.
fn is_zero(value: Value, ir: &Ir) -> Option<bool> {
    match Constant::of_op(ir, value.defining_op(ir)?).ok()??.kind {
        Kind::Zero => Some(true),
        Kind::Int(number) => Some(number.is_zero()),
        _ => None,
    }
}

fn likely_outcome(op: CondBr, ir: &Ir) -> Option<bool> {
    if let Some(weights) = op.weights(ir) {
        let mut weights = weights.values(ir).map(|weight| u64::from(weight as u32));
        let (if_true, if_false) = (weights.next()?, weights.next()?);
        let is_lopsided = if_true.max(if_false) > UNLIKELY_RATIO * if_true.min(if_false);
        return is_lopsided.then_some(if_true > if_false);
    }
    let is_fatal = |block: Block| block.last_op(ir).is_some_and(|last| last.is::<Unreachable>(ir));
    match (is_fatal(op.true_target(ir)), is_fatal(op.false_target(ir))) {
        (true, false) => Some(false),
        (false, true) => Some(true),
        _ => Test::of(op.condition(ir), ir).expected,
    }
}
