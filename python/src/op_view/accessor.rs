//! The descriptors behind a view's named operands, results, successors, regions and properties.

use std::ops::Range;

use ixir::definition::{Arity, OPERAND_SEGMENTS, RESULT_SEGMENTS};
use ixir::ir::{Ir, Op};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;

use crate::classes::{Attribute, Block, Operation, Region};
use crate::errors::value_error;
use crate::groups::Groups;
use crate::op_attributes::{self, OpAttributeMap};
use crate::state::{Handle, Held};
use crate::value::AnyValue;

/// A named part of an op. Only a property can be assigned to or deleted.
#[pyclass(frozen, name = "_Accessor", module = "ixir.ir")]
pub(crate) struct Accessor(Part);

enum Part {
    /// The group at this index in the op's description.
    Group(Kind, usize),
    Property(Presence, String),
}

#[derive(Clone, Copy)]
enum Kind {
    Operand,
    Result,
    Successor,
    Region,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Required,
    /// It reads as `None` if it is absent.
    Optional,
    /// It reads as whether it is there.
    Flag,
}

#[pymethods]
impl Accessor {
    #[new]
    fn new(kind: &str, index_or_key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(match kind {
            "operand" => Part::Group(Kind::Operand, index_or_key.extract()?),
            "result" => Part::Group(Kind::Result, index_or_key.extract()?),
            "successor" => Part::Group(Kind::Successor, index_or_key.extract()?),
            "region" => Part::Group(Kind::Region, index_or_key.extract()?),
            "required" => Part::Property(Presence::Required, index_or_key.extract()?),
            "optional" => Part::Property(Presence::Optional, index_or_key.extract()?),
            "flag" => Part::Property(Presence::Flag, index_or_key.extract()?),
            _ => return Err(value_error(format_args!("'{kind}' is not a part of an op"))),
        }))
    }

    fn __get__(
        slf: &Bound<'_, Self>,
        view: &Bound<'_, PyAny>,
        _class: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Py<PyAny>> {
        let py = slf.py();
        if view.is_none() {
            return slf.into_py_any(py);
        }
        let op = &view.cast::<Operation>()?.get().0;
        match slf.get().0 {
            Part::Group(kind, index) => {
                let at = (op, kind, index);
                match kind {
                    Kind::Operand => group(py, at, Op::operand, AnyValue),
                    Kind::Result => group(py, at, Op::result, AnyValue),
                    Kind::Successor => group(py, at, Op::successor, Block),
                    Kind::Region => group(py, at, Op::region, Region),
                }
            }
            Part::Property(presence, ref key) => {
                match (op.read(py, |op, ir| op_attributes::get(op, ir, key))?, presence) {
                    (found, Presence::Flag) => found.is_some().into_py_any(py),
                    (Some(found), _) => Attribute::wrap(op.context.bind(py), found),
                    (None, Presence::Optional) => Ok(py.None()),
                    (None, Presence::Required) => Err(op_attributes::missing(key)),
                }
            }
        }
    }

    fn __set__(&self, view: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = view.py();
        let Part::Property(presence, key) = &self.0 else {
            return Err(PyAttributeError::new_err(
                "only an op's properties can be changed by name",
            ));
        };
        let op = &view.cast::<Operation>()?.get().0;
        let is_present = match presence {
            Presence::Flag => value.is_truthy()?,
            _ => !value.is_none(),
        };
        let attributes = Bound::new(py, OpAttributeMap(op.try_clone(py)?))?.into_any();
        match (is_present, presence) {
            (true, Presence::Flag) => {
                let context = op.context.bind(py);
                let unit = ixir::context::Attribute::unit(&context.get().interner);
                attributes.set_item(key, Attribute::wrap(context, unit)?)
            }
            (true, _) => attributes.set_item(key, value),
            (false, Presence::Required) => Err(value_error(format_args!("'{key}' is required"))),
            (false, _) if attributes.contains(key)? => attributes.del_item(key),
            (false, _) => Ok(()),
        }
    }

    fn __delete__(&self, view: &Bound<'_, PyAny>) -> PyResult<()> {
        self.__set__(view, view.py().None().bind(view.py()))
    }
}

/// A group's member, `None` for an absent one, or a list of the members if it is variadic.
fn group<'py, T: Handle, W: IntoPyObject<'py>>(
    py: Python<'py>,
    (op, kind, index): (&Held<Op>, Kind, usize),
    member: fn(Op, &Ir, usize) -> T,
    wrap: fn(Held<T>) -> W,
) -> PyResult<Py<PyAny>> {
    let (mut state, op) = op.lock(py)?;
    let (arity, numbers) = locate(op, &state, kind, index).ok_or_else(|| {
        let name = op.name(&state).as_str(&state);
        value_error(format_args!("this '{name}' does not have its declared shape"))
    })?;
    let mut members = numbers.map(|number| {
        let member = member(op, &state, number);
        wrap(Held::new(&mut state, member))
    });
    if arity == Arity::Variadic {
        let members: Vec<_> = members.collect();
        drop(state);
        return members.into_py_any(py);
    }
    let first = members.next();
    drop(state);
    first.into_py_any(py)
}

fn locate(op: Op, ir: &Ir, kind: Kind, index: usize) -> Option<(Arity, Range<usize>)> {
    let def = op.name(ir).description(ir)?;
    let (groups, total, key) = match kind {
        Kind::Operand => (Groups::operands(def), op.num_operands(ir), Some(OPERAND_SEGMENTS)),
        Kind::Result => (Groups::results(def), op.num_results(ir), Some(RESULT_SEGMENTS)),
        Kind::Successor => (Groups::new(&def.successors), op.num_successors(ir), None),
        Kind::Region => (Groups::new(&def.regions), op.num_regions(ir), None),
    };
    // In most ops each group has one member, so nothing needs to be divided.
    if groups.arities.len() == total && groups.num_single() == total {
        return (index < total).then_some((Arity::Single, index..index + 1));
    }
    let key = key.filter(|_| groups.has_segment_sizes());
    let sizes = key.and_then(|key| op_attributes::get(op, ir, key));
    let numbers = groups.ranges(ir, total, sizes)?.get(index)?.clone();
    Some((groups.arities[index], numbers))
}
