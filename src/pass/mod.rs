//! Passes, and the manager that runs them.
//!
//! A [`Pipeline`] lists passes, and nests other pipelines by op name. A [`PassManager`] runs one,
//! and verifies the IR after each pass that changed it. A [`PassRegistry`] makes one from text.
//!
//! ```
//! use ixir::pass::{self, PassManager};
//!
//! let ctx = ixir::context::Context::new(ixir::dialects::registry());
//! let mut ir = ixir::ir::Ir::new(&ctx);
//! let module = ir.parse("module @a {} module @b {}")?;
//!
//! let mut manager = PassManager::new("builtin.module");
//! manager.nest("builtin.module").add(pass::from_fn("erase", |ir, op, _| {
//!     ir.erase_op(op);
//!     Ok(())
//! }));
//! manager.run(&mut ir, module)?;
//! assert_eq!(ir.num_ops(), 1);
//! # Ok::<(), ixir::diagnostic::Diagnostic>(())
//! ```

mod analyses;
mod canonicalize;
mod cse;
mod dce;
mod instrumentation;
mod manager;
mod op_graph;
mod op_hash;
mod op_stats;
mod options;
mod parse;
mod pipeline;
mod print_ir;
mod registry;
mod strip_debug_info;
mod symbol_dce;
mod timing;

pub use analyses::{Analyses, Analysis};
pub use canonicalize::Canonicalizer;
pub use cse::Cse;
pub use dce::Dce;
pub use instrumentation::{Instrumentation, Site};
pub use manager::PassManager;
pub use op_graph::ViewOpGraph;
pub use op_stats::PrintOpStats;
pub use options::{OptionInfo, Options};
pub use pipeline::Pipeline;
pub use print_ir::PrintIr;
pub use registry::{PassInfo, PassRegistry};
pub use strip_debug_info::StripDebugInfo;
pub use symbol_dce::SymbolDce;
pub use timing::Timing;

use std::io;

use crate::context::Location;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// A transformation or inspection of one op and all that is nested in it.
///
/// One object serves every op that its pipeline runs on, so it can keep its buffers.
pub trait Pass {
    /// What pipelines and the command line call it, such as `symbol-dce`.
    #[doc(alias = "getArgument")]
    fn name(&self) -> &str;

    /// What IR dumps and timing reports call it, such as `SymbolDCE`.
    #[doc(alias = "getName")]
    fn title(&self) -> &str {
        self.name()
    }

    /// The name of the only op that it can run on, if there is one.
    #[doc(alias = "getOpName")]
    fn anchor(&self) -> Option<&str> {
        None
    }

    /// Whether its latest run has edited nothing but the properties, attributes and location of its
    /// op, and what is nested in that. That promise spares verifying the op's siblings again.
    fn stays_inside(&self) -> bool {
        false
    }

    /// Declares the fields that `key=value` text can set.
    fn options<'a>(&'a mut self, _options: &mut Options<'a>) {}

    /// Does the work. `op` is isolated from above, and nothing outside it uses what is in it. The
    /// pass must keep that so: a detached clone that it leaves behind still uses its operands.
    ///
    /// It may edit anything, and may erase or move `op`, which then gets no further passes. What
    /// it does outside `op` is verified only once its pipeline has run on all of `op`'s siblings.
    ///
    /// # Errors
    /// An error stops the pipeline. The edits made so far stay.
    #[doc(alias = "runOnOperation")]
    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic>;
}

/// Makes a pass of a closure, which serves as its [`run`](Pass::run).
pub fn from_fn<F>(name: &'static str, run: F) -> FromFn<F>
where
    F: FnMut(&mut Ir, Op, &mut Analyses) -> Result<(), Diagnostic>,
{
    FromFn { name, run }
}

/// The pass that [`from_fn`] makes.
#[derive(Clone, Debug)]
pub struct FromFn<F> {
    name: &'static str,
    run: F,
}

impl<F> Pass for FromFn<F>
where
    F: FnMut(&mut Ir, Op, &mut Analyses) -> Result<(), Diagnostic>,
{
    fn name(&self) -> &str {
        self.name
    }

    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic> {
        (self.run)(ir, op, analyses)
    }
}

impl<P: Pass + ?Sized> Pass for Box<P> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn title(&self) -> &str {
        (**self).title()
    }

    fn anchor(&self) -> Option<&str> {
        (**self).anchor()
    }

    fn stays_inside(&self) -> bool {
        (**self).stays_inside()
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        (**self).options(options);
    }

    fn run(&mut self, ir: &mut Ir, op: Op, analyses: &mut Analyses) -> Result<(), Diagnostic> {
        (**self).run(ir, op, analyses)
    }
}

/// Writes a report through a buffer. A reader that has gone away is no reason to stop compiling.
fn write_report(
    ir: &Ir,
    out: &mut dyn io::Write,
    write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let mut out = io::BufWriter::new(out);
    match write(&mut out).and_then(|()| io::Write::flush(&mut out)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::error(
            Location::unknown(ir),
            format_args!("cannot write the report: {error}"),
        )),
        _ => Ok(()),
    }
}
