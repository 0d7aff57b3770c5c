//! Inserting and removing operands, with the segment sizes that divide them kept up to date.

use std::ops::Range;
use std::sync::Arc;

use super::Rewriter;
use super::successors::assert_live;
use crate::context::Attribute;
use crate::definition::{
    AnyBranch, Arity, OPERAND_SEGMENTS, OpDescription, OpInfo, shrink_segments,
};
use crate::ir::{Block, Ir, Op, Use, Value};

/// Lists of operands. Every operand that is kept stays in its group, and is passed to the same
/// successor as before.
///
/// Segment sizes that do not add up to the op's operands are left as they are. So to choose the
/// sizes yourself, set them first.
impl Rewriter<'_> {
    /// Inserts operands before the one numbered `number`, or at the end if that is their count.
    ///
    /// At the boundary between two successors' operands, they are added to the successor that gets
    /// fewer operands than it has arguments, or else to the first. To choose the successor, use
    /// [`AnyBranch::append_successor_operands`].
    ///
    /// # Panics
    /// If the op is not a branch, and several groups could take operands at `number`. To choose the
    /// group, call [`grow_segment`](crate::ir::Edit::grow_segment) first.
    #[track_caller]
    pub fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]) {
        let count = op.num_operands(self);
        assert!(number <= count, "operand {number} is out of range: there are {count}");
        assert_live(self, values);
        if values.is_empty() {
            return;
        }
        self.modify(op, |ir| {
            if let Some(def) = description_if_sizes_add_up(ir, op).cloned() {
                grow_group(ir, op, &def, number, values.len());
            }
            ir.insert_operands(op, number, values);
        });
    }

    /// Removes the operands whose numbers `remove` accepts.
    #[track_caller]
    pub fn remove_operands_if(&mut self, op: Op, mut remove: impl FnMut(usize) -> bool) {
        let mut removed = Vec::new();
        for number in 0..op.num_operands(self) {
            if remove(number) {
                removed.push(number);
            }
        }
        if !removed.is_empty() {
            self.remove_operands(op, &removed);
        }
    }

    /// Removes the operands with these numbers, which are in rising order.
    #[track_caller]
    pub(in crate::rewrite) fn remove_operands(&mut self, op: Op, removed: &[usize]) {
        self.notify_uses_removed(op, removed.iter().copied());
        self.modify(op, |ir| {
            if description_if_sizes_add_up(ir, op).is_some() {
                ir.set_properties(op, properties_without(ir, op, removed));
            }
            let mut removed = removed.iter().peekable();
            ir.remove_operands_if(op, |number| removed.next_if_eq(&&number).is_some());
        });
    }
}

/// The op's description, if it has one and has as many operands as its groups say.
fn description_if_sizes_add_up(ir: &Ir, op: Op) -> Option<&Arc<OpDescription>> {
    let OpInfo { def, has_operand_segments, .. } = op.name(ir).interface(ir)?;
    if !has_operand_segments {
        let singles = def.operands.iter().filter(|value| value.group.arity == Arity::Single);
        return (op.num_operands(ir) >= singles.count()).then_some(def);
    }
    let last = op.segment(ir, OPERAND_SEGMENTS, def.operands.len() - 1)?;
    (last.end == op.num_operands(ir)).then_some(def)
}

pub(super) fn properties_without(ir: &Ir, op: Op, removed: &[usize]) -> Option<Attribute> {
    match op.cast::<AnyBranch>(ir) {
        Some(branch) => branch.properties_without(ir, removed),
        None => Some(shrink_segments(ir, op.properties(ir)?, OPERAND_SEGMENTS, 0, removed)),
    }
}

/// Whether a group can take another operand. The earlier cases are preferred.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Room {
    Lacking,
    Open,
    Full,
}

/// Makes room in the segment sizes for `added` operands at `number`.
#[track_caller]
fn grow_group(ir: &mut Ir, op: Op, def: &OpDescription, number: usize, added: usize) {
    let touches = |numbers: &Range<usize>| numbers.start <= number && number <= numbers.end;
    let segments = (0..def.operands.len())
        .filter_map(|group| Some((group, op.segment(ir, OPERAND_SEGMENTS, group)?)))
        .filter(|(_, numbers)| touches(numbers));
    let room = |(group, numbers): &(usize, Range<usize>)| match def.operands[*group].group.arity {
        Arity::Single if numbers.is_empty() => Room::Lacking,
        Arity::Single | Arity::Optional if !numbers.is_empty() => Room::Full,
        _ => Room::Open,
    };
    // If all groups are full, one grows anyway, and the verifier will report that.
    let group = segments.clone().min_by_key(room);

    if let Some(branch) = op.cast::<AnyBranch>(ir) {
        let edges = branch.successor_operands(ir);
        let mut edges = edges.iter().enumerate().filter(|(_, numbers)| touches(numbers));
        let lacking = edges.clone().find(|&(successor, numbers)| {
            let target = Use::<Block>::new(op, successor).get(ir);
            target.is_some_and(|target| numbers.len() < target.num_arguments(ir))
        });
        let is_in_group = |(_, numbers): &(usize, &Range<usize>)| {
            group
                .as_ref()
                .is_none_or(|(_, all)| all.start <= numbers.start && numbers.end <= all.end)
        };
        if let Some((successor, _)) = lacking.or_else(|| edges.find(is_in_group)) {
            return branch.grow_successor(ir, successor, added);
        }
    }
    assert!(
        segments.clone().any(|group| room(&group) == Room::Lacking)
            || segments.filter(|group| room(group) == Room::Open).count() <= 1,
        "several groups of '{}' could take operand {number}: call 'grow_segment' first to name one",
        def.name
    );
    if let Some((group, _)) = group {
        ir.grow_segment(op, OPERAND_SEGMENTS, group, added);
    }
}
