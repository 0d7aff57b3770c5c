//! A naive model of the IR, and a driver that makes the same edits to the model and to an [`Ir`].
//!
//! Any bytes are a valid script, so property tests and fuzzers share [`run`]. The model follows
//! the documentation and uses none of the library's reads, except to learn new handles.

mod adopt;
mod compare;
mod copies;
mod data;
mod input;
mod lists;
mod refusal;
mod scopes;
mod state;
mod structure;
mod uses;
mod walk;

use std::collections::BTreeMap;

use ixir::context::Context;
use ixir::ir::{Checkpoint, Ir, Mapping};

use input::{Input, Known};
use refusal::Refusal;
use state::{Model, Node};

/// How often each action and each notable situation came up.
pub(crate) type Coverage = BTreeMap<&'static str, usize>;

/// Runs `script`, with transactions nested at most `max_transactions` deep, and adds to `coverage`.
///
/// # Panics
/// As soon as the `Ir` differs from the model or fails its integrity check.
pub(crate) fn run(script: &[u8], max_transactions: usize, coverage: &mut Coverage) {
    let mut ir = Ir::new(&Context::default());
    let mut driver = Driver {
        input: Input::new(script),
        model: Model::default(),
        known: Known::with_foreign_handles(&ir),
        other_context: Context::default(),
        mapping: Mapping::default(),
        snapshot: None,
        refusals: Vec::new(),
        focus: None,
        open: Vec::new(),
        ended: vec![Ir::new(&ir).checkpoint()],
        max_transactions,
        steps: 0,
        coverage,
    };
    while !driver.input.is_empty() {
        driver.step(&mut ir);
    }
}

struct Driver<'a> {
    input: Input<'a>,
    model: Model,
    known: Known,
    other_context: Context,
    /// Shared by successive copies, so that it gathers stand-ins, stale ones too.
    mapping: Mapping,
    /// The last snapshot, and the model as it was then.
    snapshot: Option<(Ir, Model)>,
    /// Why the action that is being put together has to be refused.
    refusals: Vec<Refusal>,
    /// What was created or visited last. Actions favour its surroundings.
    focus: Option<Node>,
    /// For each open transaction, its checkpoint if it has one and the walks in progress then.
    open: Vec<(Option<Checkpoint>, usize)>,
    ended: Vec<Checkpoint>,
    max_transactions: usize,
    steps: usize,
    coverage: &'a mut Coverage,
}

/// An action gives `None` if it was refused or found nothing to work on.
type Action = fn(&mut Driver<'_>, &mut Ir) -> Option<()>;

macro_rules! actions {
    ($($weight:literal $name:ident $(<$kind:ident>)?),* $(,)?) => {
        &[$((
            $weight,
            concat!(stringify!($name) $(, " ", stringify!($kind))?),
            |driver, ir| driver.$name$(::<ixir::ir::$kind>)?(ir),
        )),*]
    };
}

/// The weight, name and code of each action. The weights add up to less than a byte's range.
const ACTIONS: &[(usize, &str, Action)] = actions![
    22 create_op, 22 create_block, 12 nest, 4 build, 14 place_op, 8 splice_ops, 1 detach_op, 10 erase_op,
    8 place_block, 5 splice_blocks, 1 detach_block, 4 erase_block, 3 clear_region,
    5 split_block, 6 merge_block, 5 clone_op, 2 clone_op_without_regions, 4 clone_region,
    10 edit_list<Value>, 8 edit_list<Block>, 5 add_branches, 7 edit_uses<Value>, 5 edit_uses<Block>,
    4 edit_op_uses, 4 insert_arguments, 4 remove_arguments, 7 set_data,
    14 editing_walk, 12 transaction, 2 end_out_of_turn,
    3 snapshot, 1 restore_snapshot, 5 import_op, 2 compact,
];

impl Driver<'_> {
    /// Takes one action and compares everything.
    fn step(&mut self, ir: &mut Ir) {
        let mut choice = self.input.below(ACTIONS.iter().map(|action| action.0).sum());
        let mut actions = ACTIONS.iter();
        let (name, action) = loop {
            let &(weight, name, action) = actions.next().unwrap();
            match choice.checked_sub(weight) {
                Some(rest) => choice = rest,
                None => break (name, action),
            }
        };
        self.refusals.clear();
        let done = action(self, ir).is_some();
        self.count(name, done);
        self.steps += 1;
        self.compare(ir, name);
    }

    /// Enters a situation in the coverage even if it does not hold, so that a gap shows as 0.
    fn count(&mut self, situation: &'static str, holds: bool) {
        *self.coverage.entry(situation).or_default() += usize::from(holds);
    }
}
