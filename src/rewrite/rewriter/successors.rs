//! Replacing the operands that a branch passes to its successors.

use std::ops::Range;

use super::Rewriter;
use super::operands::properties_without;
use crate::definition::AnyBranch;
use crate::ir::{Ir, Op, Value};

/// The operands that a [branch](AnyBranch) passes. These edits keep its segment sizes up to date.
impl Rewriter<'_> {
    /// Replaces the values that a branch passes to one successor.
    ///
    /// Linear in the op's operands and successors. To change many successors of a wide op, such as
    /// all cases of a `cf.switch`, use [`edit_successor_operands`](Self::edit_successor_operands).
    ///
    /// # Panics
    /// If the op is not a branch, or has no such successor.
    #[doc(alias = "getSuccessorOperands", alias = "MutableOperandRange")]
    #[track_caller]
    pub fn set_successor_operands(&mut self, op: Op, successor: usize, values: &[Value]) {
        let branch = as_branch(self, op);
        let old = branch.operands_of_successor(self, successor);
        let old = old.expect("there is no such successor");
        assert_live(self, values);
        let (overwritten, appended) = values.split_at(values.len().min(old.len()));
        for (number, &value) in old.clone().zip(overwritten) {
            self.set_operand(op, number, value);
        }
        if values.len() < old.len() {
            let surplus = old.start + values.len()..old.end;
            self.remove_operands_if(op, |number| surplus.contains(&number));
        } else if !appended.is_empty() {
            self.modify(op, |ir| branch.append_successor_operands(ir, successor, appended));
        }
    }

    /// Changes the values that a branch passes to any number of its successors. `edit` is called
    /// for each successor, with its number and the values that it gets, before anything changes.
    ///
    /// It takes O(n log n) for an op with n operands and successors, where a loop over
    /// [`set_successor_operands`](Self::set_successor_operands) or
    /// [`append_successor_operands`](AnyBranch::append_successor_operands) can be quadratic. If
    /// anything changes, all passed operands move to the front of their use-lists.
    ///
    /// ```
    /// use ixir::dialects::cf::Switch;
    /// use ixir::prelude::*;
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("func.func @f(%x: i8) {
    ///     cf.switch %x : i8, [default: ^b, 1: ^a(%x : i8), 2: ^b, 3: ^a(%x : i8)]
    ///     ^a(%y: i8): return
    ///     ^b: return
    /// }")?;
    /// let switch = module.walk(&ir).find_map(|op| op.cast::<Switch>(&ir)).unwrap();
    /// let (flag, target) = (switch.flag(&ir), switch.default_target(&ir));
    ///
    /// let rw = &mut Rewriter::new(&mut ir);
    /// rw.add_argument(target, flag.ty(rw), rw.loc());
    /// rw.edit_successor_operands(*switch, |ir, successor, values| {
    ///     if switch.successor(ir, successor) == target {
    ///         values.push(flag);
    ///     }
    /// });
    /// module.verify(&ir)?;
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Panics
    /// If the op is not a branch.
    #[track_caller]
    pub fn edit_successor_operands(
        &mut self,
        op: Op,
        mut edit: impl FnMut(&Ir, usize, &mut Vec<Value>),
    ) {
        let branch = as_branch(self, op);
        let old_ranges = branch.successor_operands(self);
        // The new values of all successors, and which of them belong to each.
        let (mut new_values, mut new_ranges) = (Vec::new(), Vec::new());
        let (mut values, mut is_changed) = (Vec::new(), false);
        for (successor, numbers) in old_ranges.iter().enumerate() {
            let old = numbers.clone().map(|number| op.operand(self, number));
            values.extend(old.clone());
            edit(self, successor, &mut values);
            is_changed |= !old.eq(values.iter().copied());
            new_ranges.push((successor, new_values.len()..new_values.len() + values.len()));
            new_values.append(&mut values);
        }
        if is_changed {
            self.refill_successors(branch, &old_ranges, &new_values, new_ranges);
        }
    }

    /// Replaces the operands in `old_ranges`. `new_ranges` has each successor with its part of
    /// `new_values`.
    #[track_caller]
    fn refill_successors(
        &mut self,
        branch: AnyBranch,
        old_ranges: &[Range<usize>],
        new_values: &[Value],
        mut new_ranges: Vec<(usize, Range<usize>)>,
    ) {
        let op = *branch;
        assert_live(self, new_values);

        // Emptying all lists and refilling them from the left shifts no passed operand.
        new_ranges.retain(|(_, range)| !range.is_empty());
        new_ranges.sort_by_key(|&(successor, _)| old_ranges[successor].start);
        let mut removed = Vec::from_iter(old_ranges.iter().cloned().flatten());
        removed.sort_unstable();
        self.notify_uses_removed(op, removed.iter().copied());
        self.modify(op, |ir| {
            ir.set_properties(op, properties_without(ir, op, &removed));
            ir.remove_operands_if(op, |number| removed.binary_search(&number).is_ok());
            for (successor, range) in new_ranges {
                branch.append_successor_operands(ir, successor, &new_values[range]);
            }
        });
    }
}

#[track_caller]
fn as_branch(ir: &Ir, op: Op) -> AnyBranch {
    let Some(branch) = op.cast(ir) else {
        panic!("'{}' does not implement 'Branch'", op.name(ir).as_str(ir))
    };
    branch
}

#[track_caller]
pub(super) fn assert_live(ir: &Ir, values: &[Value]) {
    assert!(values.iter().all(|value| value.is_live(ir)), "stale handle among the values");
}
