//! An op as text, bytecode, LLVM IR or a graph.

use ixir::ir::{Ir, Mapping, Op, Walk};
use ixir::pass::{Analyses, Pass, ViewOpGraph};
use ixir::text::PrintOptions;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};

use crate::classes::{Operation, Value};
use crate::errors::value_error;
use crate::failure::mlir_error;
use crate::stack;
use crate::state::Held;
use crate::verification::verify;

/// How to name values, for `Value.get_name` and `Operation.print`.
///
/// ixir keeps the names of an unchanged IR by itself, so this holds only the options, and the names
/// follow any edits.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct AsmState {
    pub(crate) use_local_scope: bool,
}

#[pymethods]
impl AsmState {
    #[new]
    #[pyo3(signature = (op, use_local_scope=false))]
    fn new(op: &Bound<'_, PyAny>, use_local_scope: bool) -> PyResult<Self> {
        match op.is_instance_of::<Operation>() || op.is_instance_of::<Value>() {
            true => Ok(Self { use_local_scope }),
            false => Err(PyTypeError::new_err("an AsmState is made from an op or a value")),
        }
    }
}

/// The printing options, under MLIR's names.
#[derive(Default)]
pub(crate) struct Printing {
    pub(crate) large_elements_limit: Option<u64>,
    pub(crate) large_resource_limit: Option<u64>,
    pub(crate) enable_debug_info: bool,
    pub(crate) pretty_debug_info: bool,
    pub(crate) print_generic_op_form: bool,
    pub(crate) use_local_scope: bool,
    pub(crate) use_name_loc_as_prefix: bool,
    pub(crate) assume_verified: bool,
    pub(crate) skip_regions: bool,
}

impl Printing {
    /// The op's text. Only an op that prints as a whole file ends in a line break.
    pub(crate) fn print(&self, py: Python<'_>, op: &Held<Op>) -> PyResult<Vec<u8>> {
        if self.enable_debug_info && self.pretty_debug_info {
            return Err(value_error("ixir prints locations only in the form that it can read"));
        }
        let options = self.options();
        let (mut state, op) = op.lock(py)?;
        let must_verify = !self.assume_verified && !self.print_generic_op_form;
        let mut text = Vec::new();
        state.long_call(|state| {
            let is_invalid = must_verify && op.verify(state).is_err();
            let options = if is_invalid { options.generic() } else { options };
            op.display(state).with_options(options).write_to(&mut text)
        })?;
        while text.pop_if(|last| *last == b'\n').is_some() {}
        if op.parent_block(&state).is_none() && !self.use_local_scope {
            text.push(b'\n');
        }
        Ok(text)
    }

    pub(crate) fn options(&self) -> PrintOptions {
        let mut options = PrintOptions::new()
            .elide_elements_above(self.large_elements_limit.unwrap_or(u64::MAX))
            .elide_resources_above(self.large_resource_limit.unwrap_or(u64::MAX));
        for (is_set, set) in [
            (self.enable_debug_info, PrintOptions::debug_info as fn(_) -> _),
            (self.print_generic_op_form, PrintOptions::generic),
            (self.use_local_scope, PrintOptions::local_scope),
            (self.use_name_loc_as_prefix, PrintOptions::names_from_locations),
            (self.skip_regions, PrintOptions::skip_regions),
        ] {
            if is_set {
                options = set(options);
            }
        }
        options
    }
}

/// `text` as `bytes`, or else as a `str`.
pub(crate) fn text_object<'py>(py: Python<'py>, text: &[u8], binary: bool) -> Bound<'py, PyAny> {
    if binary {
        return PyBytes::new(py, text).into_any();
    }
    let exact = PyString::from_bytes(py, text);
    exact.unwrap_or_else(|_| PyString::new(py, &String::from_utf8_lossy(text))).into_any()
}

/// The number of options of `get_asm` that `print` takes before `file`.
const LEADING_OPTIONS: usize = 8;

/// `Operation.print`, which has two forms.
pub(crate) fn print(
    op: &Bound<'_, Operation>,
    args: &Bound<'_, PyTuple>,
    kwargs: Option<&Bound<'_, PyDict>>,
) -> PyResult<()> {
    let py = op.py();
    let has_state = args.iter().next().is_some_and(|first| first.is_instance_of::<AsmState>())
        || kwargs.map_or(Ok(false), |kwargs| kwargs.contains("state"))?;
    let (form, args) = if has_state {
        (wrap_pyfunction!(print_with_state, py)?, (op,).into_pyobject(py)?.add(args)?)
    } else {
        let leading = args.get_slice(0, LEADING_OPTIONS);
        let rest = args.get_slice(LEADING_OPTIONS, args.len());
        (wrap_pyfunction!(print_with_options, py)?, (op, leading).into_pyobject(py)?.add(rest)?)
    };
    form.call(args.cast::<PyTuple>()?, kwargs).map(drop)
}

#[pyfunction(name = "print", signature = (op, state, file=None, binary=false))]
fn print_with_state<'py>(
    op: &Bound<'py, Operation>,
    state: &AsmState,
    file: Option<Bound<'py, PyAny>>,
    binary: bool,
) -> PyResult<()> {
    let printing = Printing { use_local_scope: state.use_local_scope, ..Printing::default() };
    write(file, text_object(op.py(), &printing.print(op.py(), &op.get().0)?, binary))
}

#[pyfunction(name = "print", signature = (
    op, leading, /, file=None, binary=false, skip_regions=false, **options
))]
fn print_with_options<'py>(
    op: &Bound<'py, Operation>,
    leading: &Bound<'py, PyTuple>,
    file: Option<Bound<'py, PyAny>>,
    binary: bool,
    skip_regions: bool,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<()> {
    let py = op.py();
    let options = options.unwrap_or_else(|| PyDict::new(py));
    options.set_item("skip_regions", skip_regions)?;
    let args = (op, binary).into_pyobject(py)?.add(leading)?;
    let get_asm = py.get_type::<Operation>().getattr("get_asm")?;
    write(file, get_asm.call(args.cast::<PyTuple>()?, Some(&options))?)
}

/// Writes to a file object, or else to `sys.stdout`.
pub(crate) fn write<'py>(file: Option<Bound<'py, PyAny>>, data: Bound<'py, PyAny>) -> PyResult<()> {
    let file = file.map_or_else(|| data.py().import("sys")?.getattr("stdout"), Ok)?;
    stack::check()?;
    file.call_method1("write", (data,)).map(drop)
}

/// Writes a line to `sys.stderr`.
pub(crate) fn dump(py: Python<'_>, text: &[u8]) -> PyResult<()> {
    let line = [text.trim_ascii_end(), b"\n"].concat();
    write(Some(py.import("sys")?.getattr("stderr")?), text_object(py, &line, false))
}

pub(crate) fn bytecode<'py>(py: Python<'py>, held: &Held<Op>) -> PyResult<Bound<'py, PyAny>> {
    let (mut state, op) = held.lock(py)?;
    let bytes = state.long_call(|state| op.to_bytecode(state).map(|file| file.to_vec()));
    drop(state);
    let refuse = |error| mlir_error(held.context.bind(py), "Unable to write bytecode", error);
    Ok(PyBytes::new(py, &bytes.map_err(refuse)?).into_any())
}

/// Exports a copy of the module, since exporting lowers it in place.
pub(crate) fn llvm_ir(py: Python<'_>, module: &Held<Op>) -> PyResult<String> {
    let (mut state, op) = module.lock(py)?;
    let text = verify(&mut state, op).and_then(|()| {
        state.long_call(|state| {
            let mut scratch = Ir::new(state.context());
            let copy = scratch.import_op(state, op, &mut Mapping::default());
            ixir::target::llvm::export(&mut scratch, copy)
        })
    });
    drop(state);
    text.map_err(|error| mlir_error(module.context.bind(py), "Unable to export LLVM IR", error))
}

/// The op in Graphviz's language.
pub(crate) fn graph(py: Python<'_>, held: &Held<Op>) -> PyResult<String> {
    let (mut state, op) = held.lock(py)?;
    let mut text = Vec::new();
    let drawn = state.long_call(|state| {
        ViewOpGraph::new().with_writer(&mut text).run(state.edit(), op, &mut Analyses::new())
    });
    drop(state);
    drawn.map_err(|error| mlir_error(held.context.bind(py), "Unable to draw the graph", error))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Graphviz takes many seconds for more ops, and the picture is too large to read.
const MAX_DRAWN_OPS: usize = 400;

/// The graph as SVG, if the op is live and small, and Graphviz is installed.
pub(crate) fn picture(py: Python<'_>, op: &Held<Op>) -> PyResult<Option<String>> {
    let is_small = |op, ir: &Ir| Walk::ops(op).pre_order().iter(ir).nth(MAX_DRAWN_OPS).is_none();
    if !op.is_live(py)? || !op.read(py, is_small)? {
        return Ok(None);
    }
    py.import("ixir._graphviz")?.call_method1("to_svg", (graph(py, op)?,))?.extract()
}
