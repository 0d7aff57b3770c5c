//! Editing the lists of operands, successors and block arguments.

use std::ops::{Bound, Range, RangeBounds};

use smallvec::SmallVec;

use crate::context::{Location, RawLocation, RawType, Type};
use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Arguments, UseKind};
use crate::ir::{Block, EditError, Ir, Op, Usable, Use, Value};

/// Operands, successors and block arguments. These edits know nothing of an op's declaration, and
/// so leave its `operandSegmentSizes` as they are.
///
/// Setting one entry takes constant time, and so does appending one, amortised. Other edits are
/// linear in the list. The uses that stay keep their places in their use-lists. A number or range
/// that is out of bounds panics.
impl Ir {
    /// Sets one operand, which becomes the first use of `value`.
    #[inline]
    #[track_caller]
    pub fn set_operand(&mut self, op: Op, number: usize, value: Value) {
        self.set_use(Use::new(op, number), value);
    }

    /// Replaces all operands.
    #[track_caller]
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.splice_uses(op, .., values);
    }

    /// Inserts operands before the one numbered `number`, or at the end if that is their count.
    #[track_caller]
    pub fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]) {
        self.splice_uses(op, number..number, values);
    }

    /// Removes consecutive operands.
    #[doc(alias = "eraseOperands", alias = "eraseOperand")]
    #[track_caller]
    pub fn remove_operands(&mut self, op: Op, numbers: impl RangeBounds<usize>) {
        self.splice_uses::<Value>(op, numbers, &[]);
    }

    /// Removes the operands whose numbers `remove` accepts.
    #[track_caller]
    pub fn remove_operands_if(&mut self, op: Op, remove: impl FnMut(usize) -> bool) {
        self.remove_uses_if::<Value>(op, remove);
    }

    /// Sets one successor.
    #[inline]
    #[track_caller]
    pub fn set_successor(&mut self, op: Op, number: usize, block: Block) {
        self.set_use(Use::new(op, number), block);
    }

    /// Replaces all successors.
    #[track_caller]
    pub fn set_successors(&mut self, op: Op, blocks: &[Block]) {
        self.splice_uses(op, .., blocks);
    }

    /// Inserts successors before the one numbered `number`, or at the end if that is their count.
    #[track_caller]
    pub fn insert_successors(&mut self, op: Op, number: usize, blocks: &[Block]) {
        self.splice_uses(op, number..number, blocks);
    }

    /// Removes consecutive successors.
    #[track_caller]
    pub fn remove_successors(&mut self, op: Op, numbers: impl RangeBounds<usize>) {
        self.splice_uses::<Block>(op, numbers, &[]);
    }

    /// Removes the successors whose numbers `remove` accepts.
    #[track_caller]
    pub fn remove_successors_if(&mut self, op: Op, remove: impl FnMut(usize) -> bool) {
        self.remove_uses_if::<Block>(op, remove);
    }

    /// Appends an argument to a block.
    #[track_caller]
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let number = block.num_arguments(self);
        self.insert_arguments(block, number, &[(ty, location)]);
        block.argument(self, number)
    }

    /// Inserts arguments before the one numbered `number`, or at the end if that is their count.
    #[track_caller]
    pub fn insert_arguments(
        &mut self,
        block: Block,
        number: usize,
        arguments: &[(Type, Location)],
    ) {
        let number = checked_range(number..number, block.row(self).arguments.len, "argument").start;
        let arguments = self.raw_arguments(arguments.iter().copied());
        edit!(self, |tables, j| tables.insert_arguments(
            j,
            block.index,
            number,
            arguments.into_iter()
        ));
    }

    /// Erases consecutive arguments.
    ///
    /// # Panics
    /// If one of them still has uses.
    #[doc(alias = "eraseArguments", alias = "eraseArgument")]
    #[track_caller]
    pub fn remove_arguments(&mut self, block: Block, numbers: impl RangeBounds<usize>) {
        let numbers = checked_range(numbers, block.row(self).arguments.len, "argument");
        or_panic(self.check_arguments_unused(block, numbers.clone()));
        edit!(self, |tables, j| tables.splice::<Arguments>(j, block.index, numbers, 0));
    }

    /// Erases the arguments whose numbers `remove` accepts.
    ///
    /// # Panics
    /// If one of them still has uses.
    #[track_caller]
    pub fn remove_arguments_if(&mut self, block: Block, remove: impl FnMut(usize) -> bool) {
        or_panic(self.try_remove_arguments_if(block, remove));
    }

    /// Like [`remove_arguments_if`](Self::remove_arguments_if).
    ///
    /// # Errors
    /// If one of them still has uses.
    #[track_caller]
    pub fn try_remove_arguments_if(
        &mut self,
        block: Block,
        remove: impl FnMut(usize) -> bool,
    ) -> Result<(), EditError> {
        let flags: Flags = (0..block.num_arguments(self)).map(remove).collect();
        self.check_arguments_unused(
            block,
            (0..).zip(&flags).filter_map(|(n, &flag)| flag.then_some(n)),
        )?;
        edit!(self, |tables, j| tables.remove_flagged::<Arguments>(j, block.index, &flags));
        Ok(())
    }

    #[track_caller]
    pub(super) fn raw_arguments(
        &self,
        arguments: impl Iterator<Item = (Type, Location)>,
    ) -> SmallVec<[(RawType, RawLocation); 4]> {
        let mut raw = SmallVec::new();
        for (ty, location) in arguments {
            raw.push((
                self.with_blobs_held(ty).raw(self),
                self.with_blobs_held(location).raw(self),
            ));
        }
        raw
    }

    fn check_arguments_unused(
        &self,
        block: Block,
        mut numbers: impl Iterator<Item = u32>,
    ) -> Result<(), EditError> {
        let user =
            numbers.find_map(|n| self.tables.user_of_value(block.argument(self, n as usize).index));
        user.map_or(Ok(()), |user| Err(EditError::still_used(self, user)))
    }

    #[track_caller]
    fn splice_uses<T: Usable>(&mut self, op: Op, numbers: impl RangeBounds<usize>, targets: &[T]) {
        let numbers =
            checked_range(numbers, T::Kind::run(&self.tables, op.check(self)).len, T::Kind::NOUN);
        for target in targets {
            target.check(self);
        }
        let targets = targets.iter().map(|target| target.id());
        edit!(self, |tables, j| tables.splice_uses::<T::Kind>(j, op.index, numbers, targets));
    }

    #[track_caller]
    fn remove_uses_if<T: Usable>(&mut self, op: Op, remove: impl FnMut(usize) -> bool) {
        let len = T::Kind::run(&self.tables, op.check(self)).len as usize;
        let flags: Flags = (0..len).map(remove).collect();
        edit!(self, |tables, j| tables.remove_flagged::<T::Kind>(j, op.index, &flags));
    }
}

/// The results of a caller's predicate. They are collected before the edit starts, so that a panic
/// in the predicate leaves the IR unchanged.
type Flags = SmallVec<[bool; 16]>;

#[track_caller]
fn checked_range(numbers: impl RangeBounds<usize>, len: u32, noun: &str) -> Range<u32> {
    let start = match numbers.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match numbers.end_bound() {
        Bound::Included(end) => end.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len as usize,
    };
    assert!(
        start <= end && end <= len as usize,
        "{noun}s {start}..{end} are out of range: there are {len}"
    );
    start as u32..end as u32
}
