//! Making an op from Python arguments, which `Operation.create` and the dialects' builders share.

use ixir::context::{self as core, NamedAttribute, OpName};
use ixir::definition::{OPERAND_SEGMENTS, RESULT_SEGMENTS};
use ixir::ir::{self, Ir, NewOp, Op};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use smallvec::SmallVec;

use crate::arguments::Few;
use crate::classes::{Block, InsertionPoint, Location, Operation, Type, Value};
use crate::errors::value_error;
use crate::groups::Groups;
use crate::lists::OpResultList;
use crate::state::{Held, Locked};
use crate::{scope, stack};

/// Keeps a mistyped number from exhausting memory.
const MAX_REGIONS: i64 = 1 << 16;

/// The arguments for a new op, gathered before its context is locked.
#[derive(Default)]
pub(crate) struct Request<'py> {
    /// Whether the result types are inferred, and `results` is ignored.
    pub(crate) infers: bool,
    pub(crate) results: Few<Bound<'py, Type>>,
    pub(crate) operands: Few<Bound<'py, Value>>,
    pub(crate) successors: Few<Bound<'py, Block>>,
    /// The properties and attributes.
    pub(crate) entries: Vec<NamedAttribute>,
    pub(crate) regions: i64,
    /// The size of each group of operands, or nothing if they were not given in groups.
    pub(crate) operand_sizes: Few<i32>,
    /// Likewise for the results.
    pub(crate) result_sizes: Few<i32>,
}

impl<'py> Request<'py> {
    /// Adds a group of one operand: a value, or an op with one result.
    pub(crate) fn add_operand(&mut self, operand: &Bound<'py, PyAny>) -> PyResult<()> {
        self.operands.push(one_value(operand)?);
        self.operand_sizes.push(1);
        Ok(())
    }

    /// Adds a group of operands: `None`, a value, an op's results, or a list of values or of lists.
    pub(crate) fn add_operands(&mut self, group: &Bound<'py, PyAny>) -> PyResult<()> {
        let before = self.operands.len();
        if let Ok(op) = group.cast::<Operation>() {
            return self.add_operands(&op.get().results(op.py())?.into_bound_py_any(op.py())?);
        } else if let Ok(value) = group.cast::<Value>() {
            self.operands.push(value.clone());
        } else if !group.is_none() {
            for item in group.try_iter()? {
                let item = item?;
                if item.is_instance_of::<Value>() || item.is_instance_of::<Operation>() {
                    self.operands.push(one_value(&item)?);
                    continue;
                }
                for nested in item.try_iter()? {
                    self.operands.push(one_value(&nested?)?);
                }
            }
        }
        self.operand_sizes.push((self.operands.len() - before) as i32);
        Ok(())
    }

    /// Adds a group of results: `None`, a type, or a list of types.
    pub(crate) fn add_results(&mut self, group: &Bound<'py, PyAny>) -> PyResult<()> {
        self.result_sizes.push(extend(&mut self.results, group)? as i32);
        Ok(())
    }

    /// Adds a block, or a list of them.
    pub(crate) fn add_successors(&mut self, group: &Bound<'py, PyAny>) -> PyResult<()> {
        extend(&mut self.successors, group).map(drop)
    }

    /// Makes the op, and inserts it where the argument `ip` says.
    pub(crate) fn create(
        &mut self,
        name: &str,
        loc: &Bound<'py, Location>,
        ip: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Held<Op>> {
        if name.is_empty() || name.contains('\0') {
            return Err(value_error("an op's name must not be empty or have a zero byte"));
        }
        if !(0..=MAX_REGIONS).contains(&self.regions) {
            return Err(value_error(format_args!("an op can have 0 to {MAX_REGIONS} regions")));
        }
        let context = loc.get().0.context.bind(loc.py());
        let ip = insertion_point(loc.py(), ip)?;

        let mut state = Locked::new(context)?;
        let (mut operands, mut successors, mut results) = (Few::new(), Few::new(), Few::new());
        for value in &self.operands {
            operands.push(value.get().0.get(&state)?);
        }
        for block in &self.successors {
            successors.push(block.get().0.get(&state)?);
        }
        let point = ip.as_ref().map(|ip| ip.get().get(&state)).transpose()?;
        let name = OpName::new(&state, name);
        self.add_segment_sizes(&state, name);
        let (properties, attributes) =
            name.split_properties(&state, &self.entries).map_err(value_error)?;
        if self.infers {
            results.extend(infer_results(&state, name, &operands, properties)?);
        } else {
            for ty in &self.results {
                results.push(ty.get().0.get(context)?);
            }
        }
        let new = NewOp::new(name)
            .loc(loc.get().0.value)
            .results(&results)
            .operands(&operands)
            .successors(&successors)
            .regions(self.regions as usize)
            .properties(properties)
            .attributes(attributes);
        let op = match point {
            Some(point) => state.edit().create_op_at(point, new),
            None => state.edit().create_op(new),
        };
        Ok(Held::new(&mut state, op))
    }

    fn add_segment_sizes(&mut self, ctx: &core::Context, name: OpName) {
        let Some(def) = name.description(ctx) else { return };
        for (groups, key, sizes) in [
            (Groups::operands(def), OPERAND_SEGMENTS, &self.operand_sizes),
            (Groups::results(def), RESULT_SEGMENTS, &self.result_sizes),
        ] {
            if sizes.len() > 1 && groups.has_segment_sizes() {
                let sizes = core::Attribute::i32_array(ctx, sizes);
                self.entries.push(NamedAttribute::new(ctx, key, sizes));
            }
        }
    }
}

/// The result types of an op that would have these operands and properties.
pub(crate) fn infer_results(
    ir: &Ir,
    name: OpName,
    operands: &[ir::Value],
    properties: Option<core::Attribute>,
) -> PyResult<SmallVec<[core::Type; 2]>> {
    let infer = || {
        let def = name.description(ir)?;
        let types: Few<_> = operands.iter().map(|value| value.ty(ir)).collect();
        let sizes = properties.and_then(|all| all.get(ir, OPERAND_SEGMENTS));
        let ranges = Groups::operands(def).ranges(ir, types.len(), sizes)?;
        let groups: Few<_> = ranges.into_iter().map(|range| &types[range]).collect();
        name.infer_result_types(ir, &groups, properties)
    };
    stack::with_room(infer).ok_or_else(|| {
        let name = name.as_str(ir);
        value_error(format_args!("the result types of '{name}' cannot be inferred: pass `results`"))
    })
}

/// The meaning of an `ip` argument.
pub(crate) fn insertion_point<'py>(
    py: Python<'py>,
    ip: Option<Bound<'py, PyAny>>,
) -> PyResult<Option<Bound<'py, InsertionPoint>>> {
    Ok(match ip {
        None => scope::point(py),
        Some(ip) if ip.is(PyBool::new(py, false)) => None,
        Some(ip) => Some(ip.cast_into()?),
    })
}

/// A value, or the only result of an op or in a list of results.
pub(crate) fn one_value<'py>(operand: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Value>> {
    let py = operand.py();
    let owner = match operand.cast::<Value>() {
        Ok(value) => return Ok(value.clone()),
        Err(error) => match (operand.cast::<Operation>(), operand.cast::<OpResultList>()) {
            (Ok(op), _) => &op.get().0,
            (_, Ok(results)) => &results.get().0,
            _ => return Err(error.into()),
        },
    };
    Ok(crate::value::only_result(py, owner)?.into_bound_py_any(py)?.cast_into()?)
}

/// Appends the members of `group`, which is `None`, a `T` or a list of them. Returns their number.
fn extend<'py, T: pyo3::PyTypeInfo>(
    all: &mut Few<Bound<'py, T>>,
    group: &Bound<'py, PyAny>,
) -> PyResult<usize> {
    let before = all.len();
    if let Ok(one) = group.cast::<T>() {
        all.push(one.clone());
    } else if !group.is_none() {
        all.extend(crate::arguments::items::<T>(Some(group))?);
    }
    Ok(all.len() - before)
}
