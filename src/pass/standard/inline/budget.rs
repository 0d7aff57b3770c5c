//! The limits on what one run of the inliner may copy and move.

/// A smaller program gets the budget of one with this many ops.
const MIN_PROGRAM_SIZE: usize = 1000;

/// How many times over the program may be moved again, after each function's first move.
const MOVES_PER_OP: usize = 16;

/// The ops that an inlined body makes unnecessary: the call and the return.
const CALL_SIZE: usize = 2;

/// Numbers of ops: what is left to spend, or what one inlining costs. Nothing is refunded when the
/// program shrinks, so the budget bounds the time as well as the size.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    added: usize,
    moved: usize,
}

impl Budget {
    /// The budget for a program of `size` ops that may grow by `percent`.
    pub(super) fn new(size: usize, percent: usize) -> Self {
        let size = size.max(MIN_PROGRAM_SIZE);
        let added = size.saturating_mul(percent) / 100;
        Self { added, moved: size.saturating_add(added).saturating_mul(MOVES_PER_OP) }
    }

    /// The cost of copying a body of `size` ops.
    pub(super) fn for_copy(size: usize) -> Self {
        Self { added: size.saturating_sub(CALL_SIZE), moved: 0 }
    }

    /// The cost of moving a body of `size` ops that may hold other bodies.
    pub(super) fn for_move(size: usize) -> Self {
        Self { added: 0, moved: size }
    }

    /// What is left after paying `cost`, if it is covered.
    pub(super) fn after(self, cost: Self) -> Option<Self> {
        let added = self.added.checked_sub(cost.added)?;
        Some(Self { added, moved: self.moved.checked_sub(cost.moved)? })
    }
}

/// The size of a caller after a body of `callee_size` ops has replaced one of its calls.
pub(super) fn size_after_inlining(caller_size: usize, callee_size: usize) -> usize {
    (caller_size + callee_size).saturating_sub(CALL_SIZE)
}
