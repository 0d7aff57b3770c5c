//! Edits that are rolled back if they turn out not to work.
//!
//! An attempt runs in a transaction, with a [`Recorder`] in place of the listener. If it succeeds,
//! the IR is rewound and its writes are [replayed](crate::ir::Replay), and each notification is
//! delivered in the state in which it was recorded. So a listener needs no special case: it can
//! read an op that is about to be erased, even if the same attempt created that op.

use std::ops::{Range, RangeInclusive};

use super::Rewriter;
use crate::ir::{Block, Ir, Op, Region, Replay, Timeline, Use, Value};
use crate::rewrite::Listener;

/// What the closure of [`Rewriter::attempt`] returns: `Some`, `Ok` and `true` keep its edits.
pub trait Outcome {
    /// Whether the edits are to be kept.
    fn is_success(&self) -> bool;
}

/// Attempts.
impl Rewriter<'_> {
    /// Calls `edit`, and keeps its edits only if it returns `Some`, `Ok` or `true`. Use it in a
    /// pattern that cannot tell whether it applies until it has built something.
    ///
    /// If `edit` fails or panics, the IR, the insertion point and the location are as they were
    /// before, the listener is notified of nothing, and the drivers count no change. Handles to
    /// what it erased are valid again, and handles to what it created are stale.
    ///
    /// If it succeeds, the listener is notified before `attempt` returns. It gets the same calls,
    /// and sees the same IR in each, as if the edits had been made directly. If the listener
    /// panics, the edits are rolled back.
    ///
    /// Attempts nest, and work inside a [transaction](Ir::transaction). An attempt costs as much as
    /// a transaction, and then replays its edits for the listener or for the attempt around it. So
    /// make the cheap checks of a pattern first. A rewriter that makes no attempt pays nothing.
    ///
    /// ```
    /// use ixir::dialects::arith::{ExtSI, TruncI};
    /// use ixir::prelude::*;
    /// use ixir::rewrite::apply_once;
    ///
    /// /// Replaces `trunci(op(extsi x, extsi y))` by `op(x, y)`.
    /// fn narrow(trunc: TruncI, rw: &mut Rewriter<'_>) -> Option<()> {
    ///     let (wide, ty) = (trunc.operand(rw, 0), trunc.result_types(rw).next()?);
    ///     let op = wide.defining_op(rw).filter(|_| wide.has_one_use(rw))?;
    ///     let can_narrow = matches!(op.name(rw).as_str(rw), "arith.andi" | "arith.ori");
    ///     can_narrow.then_some(())?;
    ///     rw.attempt(|rw| {
    ///         for number in 0..op.num_operands(rw) {
    ///             // If this gives up at the second operand, the first is restored.
    ///             let source = op.operand(rw, number).defined_by::<ExtSI>(rw)?.operand(rw, 0);
    ///             (source.ty(rw) == ty).then(|| rw.set_operand(op, number, source))?;
    ///         }
    ///         rw.set_type(wide, ty);
    ///         rw.replace_op(*trunc, &[wide]);
    ///         Some(())
    ///     })
    /// }
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("func.func @f(%x: i8, %y: i32) -> (i8, i8) {
    ///     %wide = arith.extsi %x : i8 to i32
    ///     %and = arith.andi %wide, %wide : i32
    ///     %or = arith.ori %wide, %y : i32
    ///     %0 = arith.trunci %and : i32 to i8
    ///     %1 = arith.trunci %or : i32 to i8
    ///     return %0, %1 : i8, i8
    /// }")?;
    /// let mut patterns = PatternSet::new(&ir);
    /// apply_once(&mut Rewriter::new(&mut ir), module, patterns.add(narrow));
    /// let text = module.display(&ir).to_string();
    /// assert!(text.contains("andi %arg0, %arg0 : i8") && text.contains("ori %0, %arg1 : i32"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn attempt<R: Outcome>(&mut self, edit: impl FnOnce(&mut Rewriter<'_>) -> R) -> R {
        // Dropping the transaction rolls back, both on failure and on a panic.
        let mut transaction = self.ir.transaction();
        let before = transaction.revision();
        let mut recorder = self.listener.is_some().then(|| Recorder::new(&transaction));
        let mut inner = Rewriter {
            ir: &mut transaction,
            listener: recorder.as_mut().map(|recorder| recorder as &mut dyn Listener),
            point: self.point,
            saved_points: self.saved_points.clone(),
            location: self.location,
            edits_at_start: self.edits_at_start,
        };
        let outcome = edit(&mut inner);
        let Rewriter { point, saved_points, location, .. } = inner;
        if outcome.is_success() {
            if let (Some(recorder), Some(listener)) = (recorder, &mut self.listener) {
                recorder.replay(&mut transaction, &mut **listener);
            }
            transaction.commit();
            (self.point, self.saved_points, self.location) = (point, saved_points, location);
        } else if transaction.revision() == before {
            // There is nothing to undo, and a rollback would make caches look outdated.
            transaction.commit();
        }
        outcome
    }
}

impl<T> Outcome for Option<T> {
    fn is_success(&self) -> bool {
        self.is_some()
    }
}

impl<T, E> Outcome for Result<T, E> {
    fn is_success(&self) -> bool {
        self.is_ok()
    }
}

impl Outcome for bool {
    fn is_success(&self) -> bool {
        *self
    }
}

/// A listener that stores its notifications for later.
struct Recorder {
    timeline: Timeline,
    /// Each notification, after the number of its state in the timeline.
    events: Vec<(usize, Event)>,
    /// The values of all [`Event::OpReplaced`].
    replacements: Vec<Value>,
}

impl Recorder {
    fn new(ir: &Ir) -> Self {
        Self { timeline: Timeline::new(ir), events: Vec::new(), replacements: Vec::new() }
    }

    fn record(&mut self, ir: &Ir, event: Event) {
        self.events.push((self.timeline.record(ir), event));
    }

    fn replay(self, ir: &mut Ir, listener: &mut dyn Listener) {
        let mut replay = Replay::new(ir, self.timeline);
        for (state, event) in self.events {
            event.deliver(replay.seek(state), &self.replacements, listener);
        }
    }
}

/// Declares a case of `Event` for each method of [`Listener`], and the code that records and
/// delivers it. `op_replaced` is written out, since it borrows a slice.
macro_rules! events {
    ($($case:ident: $method:ident($($argument:ident: $ty:ty),+),)+) => {
        enum Event {
            $($case($($ty),+),)+
            OpReplaced(Op, Range<usize>),
        }

        impl Event {
            fn deliver(self, ir: &Ir, replacements: &[Value], listener: &mut dyn Listener) {
                match self {
                    $(Self::$case($($argument),+) => listener.$method(ir, $($argument),+),)+
                    Self::OpReplaced(op, range) => listener.op_replaced(ir, op, &replacements[range]),
                }
            }
        }

        #[deny(clippy::missing_trait_methods, reason = "a default would lose the notification")]
        impl Listener for Recorder {
            $(fn $method(&mut self, ir: &Ir, $($argument: $ty),+) {
                self.record(ir, Event::$case($($argument),+));
            })+

            fn op_replaced(&mut self, ir: &Ir, op: Op, values: &[Value]) {
                let start = self.replacements.len();
                self.replacements.extend(values);
                self.record(ir, Event::OpReplaced(op, start..self.replacements.len()));
            }
        }
    };
}

events! {
    OpCreated: op_created(op: Op),
    OpMoved: op_moved(op: Op, from: Option<Block>),
    OpsMoved: ops_moved(ops: RangeInclusive<Op>, from: Option<Block>),
    OpModified: op_modified(op: Op),
    OperandReplaced: operand_replaced(at: Use),
    LocationChanged: location_changed(op: Op),
    TypeChanged: type_changed(value: Value),
    OpErased: op_erased(op: Op),
    UseRemoved: use_removed(value: Value),
    EdgeRemoved: edge_removed(block: Block),
    BlockInserted: block_inserted(block: Block),
    BlockMoved: block_moved(block: Block, from: Option<Region>),
    BlockModified: block_modified(block: Block),
    BlockErased: block_erased(block: Block),
}
