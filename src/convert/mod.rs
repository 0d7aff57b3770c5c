//! Dialect conversion: rewriting ops, and changing the types of values, until a target accepts all.
//!
//! A [`Conversion`] has three parts. Its [`Target`] says which ops are legal. Its [`TypeConverter`]
//! maps each type to any number of types. Its patterns each replace one op, and get that op's
//! operands with their types already converted.
//!
//! ```
//! use ixir::convert::{Conversion, Converter, Operands, Target, TypeConverter};
//! use ixir::dialects::arith::{AddF, AddI};
//! use ixir::prelude::*;
//!
//! /// Treats `f32` as a fixed-point number.
//! fn add(op: AddF, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
//!     let sum = AddI::build(cx, operands.single(0), operands.single(1));
//!     cx.replace_op_with(*op, sum);
//!     Some(())
//! }
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let (float, fixed) = (Type::parse(&ir, "f32")?, Type::integer(&ir, 32));
//! let mut types = TypeConverter::new();
//! types.add(move |ty, _| (ty == float).then_some(fixed));
//!
//! let mut conversion = Conversion::new(&ir, Target::new(), types);
//! conversion.target().legal("builtin").legal("arith").illegal("arith.addf");
//! conversion.add(add);
//! ixir::dialects::func::add_structural_conversion(&mut conversion);
//!
//! let module = ir.parse("func.func @f(%x: f32) -> f32 {
//!     %0 = arith.addf %x, %x : f32
//!     return %0 : f32
//! }")?;
//! conversion.apply_full(&mut ir, module)?;
//! assert!(module.display(&ir).to_string().contains("arith.addi %arg0, %arg0 : i32"));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # How it runs
//!
//! It visits each op once, in pre-order, unreachable blocks and graph regions included. An op that a
//! pattern creates is visited straight after. Nothing is rolled back: for all or nothing, open a
//! [transaction](crate::ir::Ir::transaction) around it.
//!
//! An op whose results change their types stays in place until the end, and a side table has the new
//! values. So a pattern can still read the original type and producer of each operand of its op. At
//! the end, a cast is left only where a converted and an unconverted op meet.
//!
//! Branches need no pattern to follow a change of types. When one is not legal, the blocks that it
//! leads to get converted arguments, and every [`Branch`](crate::definition::Branch) to them gets
//! converted operands.

mod blocks;
mod conversion;
mod converter;
mod operands;
mod replacements;
mod run;
mod structural;
mod target;
mod types;

pub use conversion::Conversion;
pub use converter::Converter;
pub use operands::Operands;
pub use structural::convert_types_only;
pub use target::Target;
pub use types::{TypeConverter, TypeList, Types};
