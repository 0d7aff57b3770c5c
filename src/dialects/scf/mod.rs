//! Structured control flow: loops and conditionals whose bodies are regions.
//!
//! Beside `build`, which leaves regions empty, each op with regions has a `create` that makes the
//! blocks and their arguments. It adds the terminators that have nothing to pass on, so a body is
//! filled from its start:
//!
//! ```
//! # use ixir::dialects::scf::{For, Yield};
//! # use ixir::ir::{Build, Builder, InsertPoint, Value};
//! /// A loop that swaps two values on each trip.
//! fn swaps(b: &mut Builder<'_>, [from, to, step]: [Value; 3], pair: [Value; 2]) -> For {
//!     let swaps = For::create(b, from, to, step, &pair);
//!     let swapped: Vec<_> = swaps.iter_args(b).rev().collect();
//!     b.with_insert_point(InsertPoint::Start(swaps.block(b)), |b| Yield::build(b, &swapped));
//!     swaps
//! }
//! ```
//!
//! Accessors that look into a region panic unless it is as the verifier demands.

mod conditionals;
mod flow;
mod forall;
mod loops;
mod mapping;
mod parallel;
mod patterns;
mod syntax;

pub use conditionals::{ExecuteRegion, If, IndexSwitch};
pub use forall::{AnyParallelCombining, Bound, Forall, InParallel, ParallelCombining};
pub use loops::{Condition, For, While};
pub use mapping::{DeviceMapping, MappingRole};
pub use parallel::{Parallel, Reduce, ReduceReturn};

use crate::context::{Registry, Type};
use crate::define_op;
use crate::definition::TypedOp;
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Region, Value};

/// Adds the dialect, and cf and arith, whose ops its patterns create.
pub fn register(registry: &mut Registry) {
    super::cf::register(registry);
    registry.add_op::<Condition>();
    registry.add_op::<ExecuteRegion>();
    registry.add_op::<For>();
    registry.add_op::<Forall>();
    registry.add_op::<If>();
    registry.add_op::<InParallel>();
    registry.add_op::<IndexSwitch>();
    registry.add_op::<Parallel>();
    registry.add_op::<Reduce>();
    registry.add_op::<ReduceReturn>();
    registry.add_op::<While>();
    registry.add_op::<Yield>();
}

define_op! {
    /// Leaves a region, and passes values to the op's results or to the loop's next trip.
    pub struct Yield = "scf.yield" {
        operands: [values: Variadic],
        traits: [Pure, Terminator],
        parents: ["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
        format: "attr-dict ($values^ `:` type($values))?",
    }
}

fn types_of(values: &[Value], ir: &Ir) -> Vec<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}

#[track_caller]
fn block_of(region: Region, ir: &Ir) -> Block {
    region.entry_block(ir).expect("the region has no block")
}

/// Gives `region` a block, which ends in a `yield` if there are no `yielded` types.
fn add_body(b: &mut impl Build, region: Region, arguments: &[Type], yielded: &[Type]) {
    let block = b.create_block(BlockPoint::End(region), arguments);
    if yielded.is_empty() {
        b.with_insert_point(InsertPoint::End(block), |b| Yield::build(b, &[]));
    }
}

#[track_caller]
fn end_of<T: TypedOp>(block: Block, ir: &Ir) -> T {
    match block.last_op(ir).and_then(|last| last.cast(ir)) {
        Some(terminator) => terminator,
        None => panic!("the block does not end with '{}'", T::DEF.name),
    }
}
