//! The native half of `ixir.passmanager` and `ixir.rewrite`.
//!
//! The library's passes assume valid IR, so each call here verifies first. No Python code runs
//! inside one: passes and patterns in Python take their turns between these calls. A pipeline
//! cannot go from one thread to another, so Python keeps its text.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use ixir::definition::Trait;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op, Walk};
use ixir::pass::{self, PassManager, PassRegistry, PrintIr, Statistics, Timing};
use ixir::rewrite::{GreedyDriver, PatternSet};
use ixir::text::PrintOptions;
use pyo3::prelude::*;

use crate::arguments::OptionalContext;
use crate::classes::Operation;
use crate::errors::value_error;
use crate::failure::mlir_error;
use crate::state::{Context, Held};
use crate::verification::verify;
use crate::{handlers, output, scope, stack};

static PASSES: LazyLock<PassRegistry> = LazyLock::new(|| {
    let mut passes = PassRegistry::standard();
    ixir::lower::register(&mut passes);
    passes
});

/// Checks a pipeline, and returns its context and its text with all options spelled out.
#[pyfunction(name = "_parse_pipeline")]
pub(crate) fn parse_pipeline<'py>(
    py: Python<'py>,
    text: &str,
    context: OptionalContext<'py>,
) -> PyResult<(Bound<'py, Context>, String)> {
    let context = scope::context(py, context)?;
    let interner = &context.get().interner;
    let parsed = stack::with_room(|| PASSES.parse(interner, text).map(|steps| steps.to_string()));
    Ok((context, parsed.map_err(value_error)?))
}

/// The summary of each pass, by name.
#[pyfunction(name = "_registered_passes")]
pub(crate) fn registered_passes() -> Vec<(&'static str, &'static str)> {
    PASSES.iter().map(|pass| (pass.name(), pass.summary())).collect()
}

/// One run of a `PassManager`: its settings, and what it has gathered for its reports.
#[pyclass(name = "_PipelineRun", module = "ixir.ir")]
pub(crate) struct PipelineRun {
    verifies: bool,
    printing: Option<Printing>,
    timing: Option<Timing>,
    statistics: Option<Statistics>,
    dumps: Vec<u8>,
}

/// The arguments of `PassManager.enable_ir_printing`.
#[derive(FromPyObject)]
struct Printing {
    before_all: bool,
    after_all: bool,
    module_scope: bool,
    after_change: bool,
    after_failure: bool,
    large_elements_limit: Option<u64>,
    large_resource_limit: Option<u64>,
    debug_info: bool,
    generic: bool,
}

#[pymethods]
impl PipelineRun {
    #[new]
    fn new(verifies: bool, printing: Option<Printing>, times: bool, counts: bool) -> Self {
        let (timing, statistics) = (times.then(Timing::new), counts.then(Statistics::new));
        Self { verifies, printing, timing, statistics, dumps: Vec::new() }
    }

    /// Verifies an op, and runs a pipeline on it.
    fn run(
        &mut self,
        text: &str,
        context: &Bound<'_, Context>,
        operation: &Operation,
    ) -> PyResult<()> {
        Context::check_same(context, &operation.0.context, "operation")?;
        let failure = "Failure while executing pass pipeline";
        transform(context.py(), &operation.0, failure, |ir, op| self.run_passes(text, ir, op))
    }

    /// Adds the time of a pass in Python to the report.
    fn add_time(&mut self, name: &str, nanoseconds: u64) {
        if let Some(timing) = &mut self.timing {
            timing.add(name, Duration::from_nanos(nanoseconds));
        }
    }

    /// The IR that was printed since the last call.
    fn take_dumps(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.dumps)).into_owned()
    }

    /// The reports of statistics and times, of which the first is by pass if `as_list` is set.
    fn reports(&self, as_list: bool) -> String {
        let statistics = self.statistics.iter().map(|statistics| match as_list {
            true => statistics.display_as_list().to_string(),
            false => statistics.to_string(),
        });
        stack::with_room(|| statistics.chain(self.timing.iter().map(Timing::to_string)).collect())
    }
}

impl PipelineRun {
    fn run_passes(&mut self, text: &str, ir: &mut Ir, op: Op) -> Result<(), Diagnostic> {
        let dumps = RefCell::new(&mut self.dumps);
        let mut manager = PassManager::from(PASSES.parse(ir, text)?);
        if !self.verifies {
            // Only a manager that verifies refuses an op whose contents are used from outside.
            let mut check = PassManager::new(manager.anchor());
            check.add(pass::from_fn("check", |_, _, _| Ok(())));
            check.run(ir, op)?;
            manager.skip_verification();
        }
        for printer in self.printing.iter().flat_map(Printing::printers) {
            manager.instrument(printer.with_writer(SharedBuffer(&dumps)));
        }
        if let Some(statistics) = &mut self.statistics {
            manager.instrument(statistics);
        }
        if let Some(timing) = &mut self.timing {
            manager.instrument(timing);
        }
        manager.run(ir, op)
    }
}

impl Printing {
    fn printers(&self) -> impl Iterator<Item = PrintIr> {
        let after = match (self.after_failure, self.after_all) {
            (true, _) => Some(PrintIr::after_failure()),
            (false, after_all) => after_all.then(PrintIr::after_all),
        };
        self.before_all.then(PrintIr::before_all).into_iter().chain(after).map(|mut printer| {
            if self.after_change {
                printer = printer.only_changes();
            }
            if self.module_scope {
                printer = printer.module_scope();
            }
            printer.with_options(self.options())
        })
    }

    fn options(&self) -> PrintOptions {
        let printing = output::Printing {
            large_elements_limit: self.large_elements_limit,
            large_resource_limit: self.large_resource_limit,
            enable_debug_info: self.debug_info,
            print_generic_op_form: self.generic,
            ..output::Printing::default()
        };
        printing.options()
    }
}

/// Keeps the output of several printers in order.
struct SharedBuffer<'a, 'b>(&'a RefCell<&'b mut Vec<u8>>);

impl Write for SharedBuffer<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Verifies an op, then folds the ops in it and erases dead ones. Returns whether any changed.
#[pyfunction(name = "_fold_greedily")]
pub(crate) fn fold_greedily(py: Python<'_>, operation: &Operation) -> PyResult<bool> {
    // Folds read the ops that define operands, so those must be among the ones that are verified.
    if !operation.0.read(py, |op, ir| op.has_trait(ir, Trait::IsolatedFromAbove))? {
        return Err(value_error("patterns are applied in an op that is isolated from above"));
    }
    transform(py, &operation.0, "Failure while applying patterns", |ir, op| {
        GreedyDriver::new(PatternSet::new(ir)).run(ir, op)
    })
}

/// The ops nested in `operation` that have one of these names, in post-order.
#[pyfunction(name = "_nested_ops")]
pub(crate) fn nested_ops(
    py: Python<'_>,
    operation: &Operation,
    names: Vec<String>,
) -> PyResult<Vec<Operation>> {
    let names: foldhash::HashSet<&str> = names.iter().map(String::as_str).collect();
    let ops = operation.0.map_all(py, |root, ir| {
        let matches = |&op: &Op| op != root && names.contains(op.name(ir).as_str(ir));
        Walk::ops(root).iter(ir).filter(matches).collect()
    });
    Ok(ops?.into_iter().map(Operation).collect())
}

/// Verifies `root`, lends the IR to `work` with the GIL released, and delivers its diagnostics.
fn transform<R: Send>(
    py: Python<'_>,
    root: &Held<Op>,
    failure: &str,
    work: impl FnOnce(&mut Ir, Op) -> Result<R, Diagnostic> + Send,
) -> PyResult<R> {
    let (mut state, op) = root.lock(py)?;
    state.sweep();
    let emitted = state.edit().handlers_mut().collect();
    let outcome = verify(&mut state, op)
        .and_then(|()| state.long_call(|state| state.run_passes(|ir| work(ir, op))));
    drop(state);
    let context = root.context.bind(py);
    emitted.take().iter().try_for_each(|diagnostic| handlers::emit(context, diagnostic))?;
    outcome.map_err(|error| mlir_error(context, failure, error))
}
