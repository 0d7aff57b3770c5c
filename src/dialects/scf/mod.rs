//! The scf dialect, for structured control flow: loops and conditionals whose bodies are regions.
//!
//! Each region has a `fill_…` method, and its closure always builds the terminator, even one that
//! passes nothing on. The [parent module](super#building-ops) has the rules, and shows an [`If`].
//!
//! ```
//! use ixir::context::{Context, Type};
//! use ixir::dialects::arith::{AddI, CmpI, Constant, IntPredicate};
//! use ixir::dialects::func::{Func, Return};
//! use ixir::dialects::scf::{Condition, For, While, Yield};
//! use ixir::ir::{Build, Builder, Ir, Value};
//!
//! /// `sum = 0; for i in 0..n { sum += i }`
//! fn sum_below(b: &mut impl Build, n: Value) -> Value {
//!     let [zero, one] = [0, 1].map(|value| Constant::index(b, value).result(b));
//!     let op = For::create(b, zero, n, one, &[zero]);
//!     op.fill_body(b, |b, i, carried| {
//!         let sum = AddI::build(b, carried[0], i).result(b);
//!         Yield::build(b, &[sum])
//!     });
//!     op.result(b, 0)
//! }
//!
//! /// `x = 1; while x < n { x += x }`
//! fn power_of_two_from(b: &mut impl Build, n: Value) -> Value {
//!     let one = Constant::index(b, 1).result(b);
//!     let op = While::create(b, &[one]);
//!     op.fill_before(b, |b, carried| {
//!         let is_less = CmpI::build(b, carried[0], n, IntPredicate::Slt).result(b);
//!         Condition::build(b, is_less, carried)
//!     });
//!     op.fill_after(b, |b, carried| {
//!         let twice = AddI::build(b, carried[0], carried[0]).result(b);
//!         Yield::build(b, &[twice])
//!     });
//!     op.result(b, 0)
//! }
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let b = &mut Builder::new(&mut ir);
//! let index = Type::index(b);
//! let func = Func::create(b, "f", &[index], &[index, index]);
//! func.fill_body(b, |b, arguments| {
//!     let results = [sum_below(b, arguments[0]), power_of_two_from(b, arguments[0])];
//!     Return::build(b, &results)
//! });
//!
//! func.verify(&ir)?;
//! let text = func.display(&ir).to_string();
//! assert!(text.contains("scf.for %arg1 = %c0 to %arg0 step %c1 iter_args(%arg2 = %c0)"));
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

mod conditionals;
mod edges;
mod flow;
mod forall;
mod inline;
mod loops;
mod mapping;
mod parallel;
mod patterns;
mod syntax;

pub use conditionals::{ExecuteRegion, If, IndexSwitch};
pub use forall::{AnyParallelCombining, Forall, InParallel, ParallelCombining};
pub use loops::{Condition, For, While};
pub use mapping::{DeviceMapping, MappingRole};
pub use parallel::{Parallel, Reduce, ReduceReturn};

use crate::context::{Registry, Type};
use crate::convert::{Conversion, convert_types_only};
use crate::define_op;
pub use crate::definition::Bound;
use crate::definition::TypedOp;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Ir, Region, Value};
use crate::rewrite::Inlining;

/// Adds the dialect, and cf, arith and ub, whose ops its patterns create.
pub fn register(registry: &mut Registry) {
    super::cf::register(registry);
    super::ub::register(registry);
    registry.attach_to_dialect("scf", Inlining(&inline::Policy));
    crate::add_ops!(registry: Condition, ExecuteRegion, For, Forall, If, InParallel, IndexSwitch);
    crate::add_ops!(registry: Parallel, Reduce, ReduceReturn, While, Yield);
}

/// Makes the sequential ops legal if their types are, and adds the patterns that convert those types.
#[doc(alias = "populateSCFStructuralTypeConversionsAndLegality")]
pub fn add_structural_conversion(conversion: &mut Conversion) {
    macro_rules! add {
        ($($op:ident),*) => {$(
            conversion.target().legal_if_types_are($op::DEF.name);
            conversion.add(convert_types_only::<$op>);
        )*};
    }
    add!(Condition, ExecuteRegion, For, If, IndexSwitch, While, Yield);
}

define_op! {
    /// Ends a region, and passes values to the op's results or to the loop's next iteration.
    pub struct Yield = "scf.yield" {
        operands: [values: Variadic],
        traits: [Pure, Terminator],
        parents: ["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
        format: "attr-dict ($values^ `:` type($values))?",
    }
}

type Result<T = ()> = std::result::Result<T, Diagnostic>;

fn types_of(values: &[Value], ir: &Ir) -> Vec<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}

#[track_caller]
fn entry_block_of(region: Region, ir: &Ir) -> Block {
    region.entry_block(ir).expect("the region has no block")
}

#[track_caller]
fn terminator_of<T: TypedOp>(block: Block, ir: &Ir) -> T {
    match block.last_op(ir).and_then(|last| last.cast(ir)) {
        Some(terminator) => terminator,
        None => panic!("the block does not end with '{}'", T::DEF.name),
    }
}
