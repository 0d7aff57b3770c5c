//! An index-based IR engine with MLIR's model and formats, in safe Rust. It takes a front end's
//! output through optimisation to LLVM IR or machine code, with no LLVM to link.
//!
//! A [`Context`](context::Context) holds the dialects and interns types, attributes and locations.
//! An [`Ir`](ir::Ir) owns ops, blocks, regions and values, and hands out `Copy` handles to them.
//! Reads are methods of the handles, and edits are methods of the `Ir`:
//!
//! ```
//! use ixir::dialects::arith::AddI;
//! use ixir::prelude::*;
//!
//! let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
//! let module = ir.parse(
//!     "func.func @f(%a: i32, %b: i32) -> i32 {
//!        %sum = arith.addi %a, %b : i32
//!        return %sum : i32
//!      }",
//! )?;
//! let add = module.walk(&ir).find_map(|op| op.cast::<AddI>(&ir)).unwrap();
//! let (a, b) = (add.lhs(&ir), add.rhs(&ir));
//!
//! ir.set_operand(*add, 1, a);
//! assert_eq!((a.num_uses(&ir), b.num_uses(&ir)), (2, 0));
//! module.verify(&ir)?;
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Make types, attributes and locations | [`context`] |
//! | Report errors at source positions | [`diagnostic`] |
//! | Build, walk, edit, copy and roll back IR | [`ir`] |
//! | Declare a dialect | [`definition`], [`define_op!`], [`define_data!`] |
//! | Parse, print, and give ops custom syntax | [`text`] |
//! | Read and write MLIR's bytecode | `bytecode`, with the default feature of that name |
//! | Ask about dominance, loops, liveness, aliases, symbols and equivalence | [`analysis`] |
//! | Check IR, and add checks | [`verify`] |
//! | Fold, and rewrite with patterns | [`rewrite`] |
//! | Lower ops and change types | [`convert`] |
//! | Run and write passes | [`pass`] |
//! | Use several cores | [`threads`] |
//! | Use func, arith, scf, memref and MLIR's other dialects | [`dialects`] |
//! | Load any other dialect from its TableGen definition | `tablegen`, with the default feature of that name |
//! | Lower to branches and to the llvm dialect | [`lower`] |
//! | Write LLVM IR | `target::llvm`, with the default feature `llvm` |
//! | Make machine code | `target::native`, with the feature `native` |
//! | Make a tool like `mlir-opt` | `opt`, with the default feature `cli` |
//!
//! Searching these pages for an MLIR name, such as `getDefiningOp`, finds its counterpart. The
//! manual, with a tutorial that builds a whole compiler, is in the package's `docs` directory.
//!
//! # Guarantees of the whole API
//!
//! - **Bad input is an error.** Malformed text and invalid IR give a
//!   [`Diagnostic`](diagnostic::Diagnostic).
//! - **Misuse is a panic** that names the cause, before anything has changed. Any method panics on
//!   a handle to something erased or from another `Ir`, and on a type, attribute or location from
//!   another `Context`. A method lists only its other panics.
//! - **A call takes constant or amortised logarithmic time**, plus time linear in the size of its
//!   arguments, unless it states another cost.
//! - **Nothing recurses over the IR**, so regions may nest to any depth.

pub mod analysis;
#[cfg(feature = "bytecode")]
pub mod bytecode;
pub mod context;
pub mod convert;
pub mod definition;
pub mod diagnostic;
pub mod dialects;
#[doc(hidden)]
pub mod hooks;
pub mod ir;
pub mod lower;
#[cfg(feature = "cli")]
pub mod opt;
pub mod pass;
pub mod rewrite;
#[cfg(feature = "tablegen")]
pub mod tablegen;
#[cfg(feature = "llvm")]
pub mod target;
pub mod text;
pub mod threads;
pub mod verify;

/// The names that nearly every file of a compiler needs: `use ixir::prelude::*`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        context::{Attribute, Context, Location, Registry, Type},
        diagnostic::Diagnostic,
        ir::{Block, BlockPoint, Build, Builder, InsertPoint, Ir, Op, Region, Step, Value, Walk},
        pass::PassManager,
        rewrite::{PatternSet, Rewriter},
    };
}

/// The manual's Rust snippets run as doctests. The tutorial's are excerpts of the example compiler,
/// whose tests compare them with its source.
#[cfg(doctest)]
#[cfg_attr(feature = "llvm", doc = include_str!("../README.md"))]
#[doc = include_str!("../docs/dialects.md")]
#[doc = include_str!("../docs/hosts.md")]
#[doc = include_str!("../docs/passes.md")]
#[cfg_attr(feature = "bytecode", doc = include_str!("../docs/bytecode.md"))]
#[cfg_attr(feature = "llvm", doc = include_str!("../docs/llvm.md"))]
#[cfg_attr(feature = "llvm", doc = include_str!("../docs/lowering.md"))]
#[cfg_attr(feature = "native", doc = include_str!("../docs/native.md"))]
#[cfg_attr(feature = "tablegen", doc = include_str!("../docs/tablegen.md"))]
#[doc = include_str!("../docs/threads.md")]
struct Manual;
