//! Visiting the earlier states of an `Ir` inside a transaction, without losing the later edits.
//!
//! This is how a rewriter notifies its listener after the fact, and still shows it the IR as it
//! was at each edit. A state is identified by the lengths of the columns and of their undo logs.
//! Going back undoes the writes as a rollback does, but keeps them in a redo log, and going forward
//! applies them again. So every handle is the same on the second way through.

use std::mem::{replace, swap};
use std::ops::Range;

use super::Ir;
use super::tables::{COLUMNS, Drafts, Mark};

/// A list of the states that an `Ir` has been in. They are numbered from 0.
///
/// One transaction must stay open from the first state until the [`Replay`] ends, and no rollback
/// may go back past a recorded state.
pub(crate) struct Timeline {
    /// The marks and counters of the last state.
    last_marks: [Mark; COLUMNS],
    last_counters: Counters,
    /// Step `n` leads from state `n` to state `n + 1`.
    steps: Vec<Step>,
    /// The number of each column that a step changes, with the column's mark.
    marks: Vec<(usize, Mark)>,
}

/// The difference between two consecutive states. It holds the marks and counters of the state that
/// is further from the current one, so swapping them with the `Ir`'s crosses it in either direction.
struct Step {
    /// Its entries in [`Timeline::marks`].
    marks: Range<usize>,
    counters: Counters,
}

/// The parts of a state that have no undo log.
struct Counters {
    drafts: Drafts,
    live_ops: u32,
    edits: u64,
    control_edits: u64,
}

/// Moves an `Ir` between the states of a [`Timeline`]. Dropping it returns to the latest.
pub(crate) struct Replay<'a> {
    ir: &'a mut Ir,
    timeline: Timeline,
    current: usize,
}

impl Timeline {
    /// A timeline whose state 0 is the current state of `ir`.
    pub(crate) fn new(ir: &Ir) -> Self {
        Self {
            last_marks: ir.tables.marks(),
            last_counters: Counters::of(ir),
            steps: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Adds the current state of `ir`, unless that is the last one already, and returns its number.
    pub(crate) fn record(&mut self, ir: &Ir) -> usize {
        if ir.edits != self.last_counters.edits {
            let start = self.marks.len();
            for (column, mark) in ir.tables.marks().into_iter().enumerate() {
                let before = replace(&mut self.last_marks[column], mark);
                if before != mark {
                    self.marks.push((column, before));
                }
            }
            let counters = replace(&mut self.last_counters, Counters::of(ir));
            self.steps.push(Step { marks: start..self.marks.len(), counters });
        }
        self.steps.len()
    }
}

impl<'a> Replay<'a> {
    pub(crate) fn new(ir: &'a mut Ir, mut timeline: Timeline) -> Self {
        let current = timeline.record(ir);
        Self { ir, timeline, current }
    }

    /// The `Ir` in the state with this number. Linear in the writes between that and the current one.
    pub(crate) fn seek(&mut self, state: usize) -> &Ir {
        while self.current > state {
            self.current -= 1;
            self.cross(self.current);
        }
        while self.current < state {
            self.cross(self.current);
            self.current += 1;
        }
        self.ir
    }

    fn cross(&mut self, step: usize) {
        let Step { marks, counters } = &mut self.timeline.steps[step];
        let columns = self.ir.tables.columns();
        for (column, mark) in &mut self.timeline.marks[marks.clone()] {
            let target = replace(mark, columns[*column].mark());
            columns[*column].seek(target);
        }
        counters.swap_with(self.ir);
    }
}

impl Drop for Replay<'_> {
    fn drop(&mut self) {
        self.seek(self.timeline.steps.len());
    }
}

impl Counters {
    fn of(ir: &Ir) -> Self {
        Self {
            drafts: ir.tables.drafts.clone(),
            live_ops: ir.tables.live_ops,
            edits: ir.edits,
            control_edits: ir.tables.control_edits,
        }
    }

    fn swap_with(&mut self, ir: &mut Ir) {
        swap(&mut self.drafts, &mut ir.tables.drafts);
        swap(&mut self.live_ops, &mut ir.tables.live_ops);
        swap(&mut self.edits, &mut ir.edits);
        swap(&mut self.control_edits, &mut ir.tables.control_edits);
    }
}
