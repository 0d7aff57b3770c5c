//! Finds the case of a switch, by a binary search that ends in jump tables and short runs of tests.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;

use super::cl;
use super::function::Translator;

/// Up to this many cases are tested one by one.
const MAX_TESTS: usize = 3;

/// A table has at most this many entries for each case.
const MAX_SPARSENESS: u128 = 8;

/// A signed value, and a block without parameters.
type Case = (i128, cl::Block);

impl Translator<'_> {
    /// Ends the current block with a branch to the first case that equals `flag`.
    pub(super) fn search(&mut self, flag: cl::Value, mut cases: Vec<Case>, default: cl::Block) {
        cases.sort_by_key(|&(value, _)| value);
        cases.dedup_by_key(|&mut (value, _)| value);
        let mut pending = vec![(self.current_block(), &cases[..])];
        while let Some((block, cases)) = pending.pop() {
            self.switch_to(block);
            if cases.len() <= MAX_TESTS {
                self.test_each(flag, cases, default);
            } else if span(cases) < MAX_SPARSENESS * cases.len() as u128 {
                self.jump_through_table(flag, cases, default);
            } else {
                let (lower, upper) = cases.split_at(cases.len() / 2);
                let (if_lower, if_upper) = (self.new_block(), self.new_block());
                let is_lower = self.compare_with(IntCC::SignedLessThan, flag, upper[0].0);
                self.ins().brif(is_lower, if_lower, &[], if_upper, &[]);
                pending.extend([(if_upper, upper), (if_lower, lower)]);
            }
        }
    }

    fn test_each(&mut self, flag: cl::Value, cases: &[Case], default: cl::Block) {
        for &(value, target) in cases {
            let (is_equal, next) = (self.compare_with(IntCC::Equal, flag, value), self.new_block());
            self.ins().brif(is_equal, target, &[], next, &[]);
            self.switch_to(next);
        }
        self.ins().jump(default, &[]);
    }

    fn jump_through_table(&mut self, flag: cl::Value, cases: &[Case], default: cl::Block) {
        let (ty, lowest, mut index) = (self.type_of(flag), cases[0].0, flag);
        if lowest != 0 {
            let lowest = self.int(ty, lowest as u128);
            index = self.ins().isub(flag, lowest);
        }
        // `br_table` checks the bounds itself, but sees only 32 bits.
        if ty.bits() > 32 {
            let is_beyond =
                self.compare_with(IntCC::UnsignedGreaterThan, index, span(cases) as i128);
            let within = self.new_block();
            self.ins().brif(is_beyond, default, &[], within, &[]);
            self.switch_to(within);
        }
        let index = self.resize(index, I32, false);
        let mut targets = vec![default; span(cases) as usize + 1];
        for &(value, target) in cases {
            targets[value.abs_diff(lowest) as usize] = target;
        }
        let mut call = |target| self.func.dfg.block_call(target, &[]);
        let (default, entries) = (call(default), Vec::from_iter(targets.into_iter().map(call)));
        let table = self.func.create_jump_table(cl::JumpTableData::new(default, &entries));
        self.ins().br_table(index, table);
    }

    fn compare_with(&mut self, condition: IntCC, value: cl::Value, constant: i128) -> cl::Value {
        let constant = self.int(self.type_of(value), constant as u128);
        self.ins().icmp(condition, value, constant)
    }
}

/// The distance from the first of some sorted cases to the last.
fn span(cases: &[Case]) -> u128 {
    cases[cases.len() - 1].0.abs_diff(cases[0].0)
}
