//! Dataflow analysis across blocks, regions and calls.
//!
//! A [`DataflowGraph`] records how control and values move inside one op. An analysis says what each
//! ordinary op does to a state, and a solver carries the states along the graph until none changes.
//!
//! | A state for each | Follows from | Implement | Run with | Such as |
//! |---|---|---|---|---|
//! | Value | Its definition | [`ForwardAnalysis`] | [`ForwardSolver`] | Constants, ranges |
//! | Value | Its uses | [`BackwardAnalysis`] | [`BackwardSolver`] | Dead values, demanded bits |
//! | Point between ops | What ran before, or runs after | [`DenseAnalysis`] | [`DenseSolver`] | Last stores, locks held |
//!
//! Whatever the graph cannot follow gets the analysis's `unknown` state, so the results also hold
//! for unknown ops and for callers outside the IR.
//!
//! This analysis finds the integers that are always even, through any loops, branches and calls:
//!
//! ```
//! use ixir::analysis::dataflow::{DataflowGraph, ForwardAnalysis, ForwardSolver, Lattice, Operands};
//! use ixir::dialects::arith::{AddI, MulI};
//! use ixir::prelude::*;
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! struct IsEven(bool);
//!
//! impl Lattice for IsEven {
//!     fn join(&mut self, other: &Self) -> bool {
//!         let changed = self.0 && !other.0;
//!         self.0 &= other.0;
//!         changed
//!     }
//! }
//!
//! struct Parity;
//!
//! impl ForwardAnalysis for Parity {
//!     type State = IsEven;
//!
//!     fn unknown(&mut self, ir: &Ir, value: Value) -> IsEven {
//!         let constant = value.constant_int(ir).and_then(|int| int.to_i64());
//!         IsEven(constant.is_some_and(|int| int % 2 == 0))
//!     }
//!
//!     fn transfer(&mut self, ir: &Ir, op: Op, operands: &mut Operands<IsEven>, results: &mut [IsEven]) {
//!         if op.is::<AddI>(ir) {
//!             results[0] = IsEven(operands[0].0 && operands[1].0);
//!         } else if op.is::<MulI>(ir) {
//!             results[0] = IsEven(operands[0].0 || operands[1].0);
//!         }
//!     }
//! }
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let module = ir.parse("func.func @f(%n: i32) -> i32 {
//!     %two = arith.constant 2 : i32
//!     %sum = scf.for %i = %two to %n step %n iter_args(%before = %two) -> i32 : i32 {
//!         %term = arith.muli %i, %two : i32
//!         %after = arith.addi %before, %term : i32
//!         scf.yield %after : i32
//!     }
//!     return %sum : i32
//! }")?;
//! let sum = Walk::<ixir::dialects::scf::For>::of(module).iter(&ir).next().unwrap().result(&ir, 0);
//!
//! let (graph, mut solver) = (DataflowGraph::new(&ir, module), ForwardSolver::new());
//! let states = solver.solve(&ir, &graph, &mut Parity);
//! assert_eq!(states.get(sum), Some(&IsEven(true)));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Dead code
//!
//! The forward solver is *conditional*: it takes only the edges that the
//! [constants](ForwardAnalysis::constant) it has found allow (Wegman and Zadeck, "Constant
//! Propagation with Conditional Branches"). [`ForwardSolver::prune`] records that in the graph,
//! usually with [`ConstantPropagation`](crate::rewrite::ConstantPropagation). The graph then tells
//! which blocks, edges and functions can run, and later analyses skip the others.

mod backward;
mod dense;
mod forward;
mod graph;
mod lists;
mod states;
mod worklist;

pub use backward::{BackwardAnalysis, BackwardSolver, Constraints};
pub use dense::{DenseAnalysis, DenseSolver, DenseStates};
pub use forward::{ForwardAnalysis, ForwardSolver, Operands};
pub use graph::{Callers, DataflowGraph};
pub use states::{Lattice, ValueStates};
pub use worklist::Direction;
