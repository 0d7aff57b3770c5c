//! Values and their uses.

use foldhash::HashSet;
use ixir::ir::{self, Ir, Op, Use, ValueKind};
use ixir::text::PrintOptions;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::items;
use crate::casters::cast_value;
use crate::classes::{Block, Location, Operation, Type, Value};
use crate::errors::value_error;
use crate::output::{self, AsmState};
use crate::stack;
use crate::state::{Context, Cursor, Held, Interned, Locked, Node};
use crate::subclass::{Object, instance, subclass};
use crate::view_classes::AnyOp;

/// A value that converts to an `OpResult` or a `BlockArgument`.
pub(crate) struct AnyValue(pub(crate) Held<ir::Value>);

impl<'py> IntoPyObject<'py> for AnyValue {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(cast_value(py, Value(self.0).into_specific(py)?)?.into_bound(py))
    }
}

pub(crate) fn only_result(py: Python<'_>, op: &Held<Op>) -> PyResult<AnyValue> {
    let result = op.map(py, |op, ir| match op.num_results(ir) {
        1 => Ok(op.result(ir, 0)),
        count => Err(value_error(format_args!(
            "'{}' has {count} results, not one",
            op.name(ir).as_str(ir)
        ))),
    });
    result.map(AnyValue)
}

impl Value {
    /// The object for this value, as an `OpResult` or a `BlockArgument`.
    pub(crate) fn into_specific(self, py: Python<'_>) -> Object {
        match self.0.node() {
            Node::Op(_) => instance!(py, self, OpResult),
            Node::Block(_) => instance!(py, self, BlockArgument),
        }
    }
}

#[pymethods]
impl Value {
    #[new]
    pub(crate) fn new(py: Python<'_>, value: &Self) -> PyResult<Self> {
        value.0.try_clone(py).map(Self)
    }

    /// The same value as an object of the most specific class, or of a registered caster's.
    fn maybe_downcast(&self, py: Python<'_>) -> PyResult<AnyValue> {
        self.0.try_clone(py).map(AnyValue)
    }

    /// The context that it belongs to.
    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    /// Whether it has not been erased.
    #[getter]
    fn is_live(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.is_live(py)
    }

    /// The op whose result it is, or the block whose argument.
    #[getter]
    fn owner(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        match self.0.node() {
            Node::Op(op) => AnyOp(self.0.map(py, |_, _| Ok(op))?).into_py_any(py),
            Node::Block(block) => Block(self.0.map(py, |_, _| Ok(block))?).into_py_any(py),
        }
    }

    /// Its type.
    #[getter]
    fn r#type(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        Type::wrap(self.0.context.bind(py), self.0.read(py, ir::Value::ty)?)
    }

    /// Where it comes from.
    #[getter]
    fn location(&self, py: Python<'_>) -> PyResult<Location> {
        Ok(Location(Interned::new(self.0.context.bind(py), self.0.read(py, ir::Value::loc)?)))
    }

    /// Changes its type, and nothing else.
    #[pyo3(name = "set_type")]
    fn change_type(&self, py: Python<'_>, r#type: &Type) -> PyResult<()> {
        let (mut state, value) = self.0.lock(py)?;
        let ty = r#type.0.get(state.context())?;
        state.edit().set_type(value, ty);
        Ok(())
    }

    /// Its name in the text, such as `%0`. The argument may also be an `AsmState`. The first call
    /// after an edit is linear in the IR around the value.
    #[pyo3(signature = (use_local_scope=None, use_name_loc_as_prefix=false, *, state=None))]
    fn get_name(
        &self,
        py: Python<'_>,
        use_local_scope: Option<&Bound<'_, PyAny>>,
        use_name_loc_as_prefix: bool,
        state: Option<&Bound<'_, AsmState>>,
    ) -> PyResult<String> {
        let is_local = match state.or(use_local_scope.and_then(|first| first.cast().ok())) {
            Some(state) => state.get().use_local_scope,
            None => use_local_scope.map_or(Ok(false), |flag| flag.extract())?,
        };
        let mut options = PrintOptions::new();
        if is_local {
            options = options.local_scope();
        }
        if use_name_loc_as_prefix {
            options = options.names_from_locations();
        }
        self.0.read(py, |value, ir| {
            stack::with_room(|| value.display_as_operand(ir).with_options(options).to_string())
        })
    }

    /// Writes the op that defines it, or what argument it is, to `sys.stderr`.
    fn dump(&self, py: Python<'_>) -> PyResult<()> {
        output::dump(py, self.text(py)?.as_bytes())
    }

    /// A lazy iterator over the uses, the newest first.
    ///
    /// The loop may edit the IR. It gets the uses that there were at the start, except those that
    /// no longer use this value by the time they are reached.
    #[getter]
    fn uses(&self, py: Python<'_>) -> PyResult<OpOperandIterator> {
        let (mut state, value) = self.0.lock(py)?;
        let first = value.first_use(&state);
        Ok(OpOperandIterator {
            value: Held::new(&mut state, value),
            cursor: Cursor::new(&mut state, first),
            pipelines: state.pipelines(),
        })
    }

    /// A list with the owner of each use, so an op appears once for each use that it makes.
    #[getter]
    fn users(&self, py: Python<'_>) -> PyResult<Vec<AnyOp>> {
        let users = self.0.map_all(py, |value, ir| value.users(ir).collect())?;
        Ok(users.into_iter().map(AnyOp).collect())
    }

    /// The number of uses. Linear in it.
    #[getter]
    fn num_uses(&self, py: Python<'_>) -> PyResult<usize> {
        self.0.read(py, ir::Value::num_uses)
    }

    /// Whether it has no uses.
    #[getter]
    fn use_empty(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.read(py, ir::Value::use_empty)
    }

    /// Whether it has exactly one use.
    #[getter]
    fn has_one_use(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.read(py, ir::Value::has_one_use)
    }

    /// Whether it has exactly `n` uses. Linear in `n` at most.
    fn has_n_uses(&self, py: Python<'_>, n: usize) -> PyResult<bool> {
        self.0.read(py, |value, ir| value.has_n_uses(ir, n))
    }

    /// Whether it has at least `n` uses. Linear in `n` at most.
    fn has_n_uses_or_more(&self, py: Python<'_>, n: usize) -> PyResult<bool> {
        self.0.read(py, |value, ir| value.has_n_uses_or_more(ir, n))
    }

    /// Makes every use of this value a use of `with_`.
    fn replace_all_uses_with(&self, py: Python<'_>, with_: &Self) -> PyResult<()> {
        let (mut state, old) = self.0.lock(py)?;
        let new = with_.0.get(&state)?;
        state.edit().replace_all_uses_with(old, new);
        Ok(())
    }

    /// Like `replace_all_uses_with`, but for the uses by `exceptions`: one op, or several.
    fn replace_all_uses_except(&self, with_: &Self, exceptions: &Bound<'_, PyAny>) -> PyResult<()> {
        let kept = match exceptions.cast::<Operation>() {
            Ok(op) => [op.clone()].into_iter().collect(),
            Err(_) => items::<Operation>(Some(exceptions))?,
        };
        let (mut state, old) = self.0.lock(exceptions.py())?;
        let new = with_.0.get(&state)?;
        let kept = kept.iter().map(|op| op.get().0.get(&state)).collect::<PyResult<Vec<_>>>()?;
        state.edit().replace_all_uses_except(old, new, kept);
        Ok(())
    }

    /// Makes the uses that `predicate` accepts uses of `with_`. It is called on every use first, so
    /// nothing changes if it raises.
    fn replace_uses_with_if(&self, with_: &Self, predicate: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = predicate.py();
        self.0.lock(py).and_then(|(state, _)| with_.0.get(&state))?;
        let (uses, mut accepted) = (self.uses(py)?, HashSet::default());
        while let Some(operand) = uses.__next__(py)? {
            let at = operand.at;
            stack::check()?;
            if predicate.call1((operand,))?.is_truthy()? {
                accepted.insert(at);
            }
        }
        let (mut state, old) = self.0.lock(py)?;
        let new = with_.0.get(&state)?;
        state.edit().replace_uses_with_if(old, new, |_, at| accepted.contains(&at));
        Ok(())
    }

    /// Reorders the uses, so that use `i` gets the place `indices[i]`.
    fn shuffle_use_list(&self, py: Python<'_>, indices: Vec<isize>) -> PyResult<()> {
        let indices: Vec<_> = indices.into_iter().map(isize::cast_unsigned).collect();
        let (mut state, value) = self.0.lock(py)?;
        state.edit().shuffle_use_list(value, &indices).map_err(value_error)
    }

    fn __str__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let text = slf.get().text(slf.py())?;
        Ok(format!("{}({})", slf.get_type().name()?, text.trim_end()))
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }
}

impl Value {
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        let (mut state, value) = self.0.lock(py)?;
        Ok(state.long_call(|state| value.display(state).to_string()))
    }
}

subclass! {
    /// A value that an op defines.
    OpResult: Value;

    /// Which of the op's results it is.
    #[getter]
    fn result_number(slf: &Bound<'_, Self>) -> PyResult<usize> {
        slf.as_super().get().0.read(slf.py(), number)
    }
}

subclass! {
    /// A value that a block takes.
    BlockArgument: Value;

    /// Which of the block's arguments it is.
    #[getter]
    fn arg_number(slf: &Bound<'_, Self>) -> PyResult<usize> {
        slf.as_super().get().0.read(slf.py(), number)
    }
}

fn number(value: ir::Value, ir: &Ir) -> usize {
    let (ValueKind::Result { number, .. } | ValueKind::Argument { number, .. }) = value.kind(ir);
    number
}

/// One use of a value: an op, and the number of one of its operands.
#[pyclass(frozen, eq, module = "ixir.ir")]
#[derive(PartialEq)]
pub(crate) struct OpOperand {
    owner: Held<Op>,
    at: Use,
}

#[pymethods]
impl OpOperand {
    /// The op that makes the use.
    #[getter]
    fn owner(&self, py: Python<'_>) -> PyResult<AnyOp> {
        self.owner.try_clone(py).map(AnyOp)
    }

    /// Which of its operands the use is.
    #[getter]
    fn operand_number(&self) -> usize {
        self.at.number()
    }

    fn __hash__(&self) -> u64 {
        self.owner.hash() ^ self.at.number() as u64
    }
}

/// The iterator of `Value.uses`.
#[pyclass(frozen, module = "ixir.ir")]
pub(crate) struct OpOperandIterator {
    value: Held<ir::Value>,
    cursor: Cursor<Use>,
    pipelines: u64,
}

#[pymethods]
impl OpOperandIterator {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<OpOperand>> {
        let mut state = Locked::new(self.value.context.bind(py))?;
        if state.pipelines() != self.pipelines {
            return Err(PyRuntimeError::new_err("passes ran during the iteration over uses"));
        }
        // An erased value has no uses left to skip.
        let Ok(value) = self.value.get(&state) else { return Ok(None) };
        let is_current = |at: &Use| at.owner().is_live(&state) && at.get(&state) == Some(value);
        let next = self.cursor.find(&state, is_current);
        Ok(next.map(|at| OpOperand { owner: Held::new(&mut state, at.owner()), at }))
    }
}
