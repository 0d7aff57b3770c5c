//! The constructor of a view class, and the builder function beside it.

use ixir::context::{NamedAttribute, OpName};
use ixir::ir::Op;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use smallvec::{SmallVec, smallvec};

use crate::arguments::{Few, identifier, items};
use crate::classes::Attribute;
use crate::errors::value_error;
use crate::lists::OpResultList;
use crate::new_op::Request;
use crate::state::Held;
use crate::value::only_result;
use crate::view_classes::AnyOp;
use crate::{scope, stack};

/// Builds ops of one name. A call returns the op's result, its results if it has several, or the
/// op if it has none.
#[pyclass(frozen, dict, name = "_Builder", module = "ixir.ir")]
pub(crate) struct Builder {
    op_name: String,
    /// The groups of each kind are in the order of the op's description. `loc` and `ip` are last.
    parameters: Vec<Parameter>,
    /// The indices of the parameters that are required, and may be given by position.
    positional: Vec<usize>,
    /// The regions that every such op has.
    regions: i64,
}

struct Parameter {
    name: String,
    role: Role,
}

enum Role {
    Results,
    /// All result types, which are inferred if it is left out.
    AllResults,
    Operand,
    OptionalOperand,
    Operands,
    /// `convert(value, context)` turns any other value into an attribute, or into `None`.
    Attribute {
        key: String,
        convert: Py<PyAny>,
    },
    Successors,
    NumRegions,
    LocationOrPoint,
}

/// The name, the role, whether it is positional, and an attribute's key and conversion.
type Declared = (String, String, bool, Option<(String, Py<PyAny>)>);

type Arguments<'py> = SmallVec<[Option<Bound<'py, PyAny>>; 8]>;

#[pymethods]
impl Builder {
    #[new]
    fn new(op_name: String, parameters: Vec<Declared>, regions: i64) -> PyResult<Self> {
        let positional = (0..parameters.len()).filter(|&index| parameters[index].2).collect();
        let declare = |(name, role, _, attribute): Declared| {
            let role = match (role.as_str(), attribute) {
                ("results", None) => Role::Results,
                ("all results", None) => Role::AllResults,
                ("operand", None) => Role::Operand,
                ("optional operand", None) => Role::OptionalOperand,
                ("operands", None) => Role::Operands,
                ("attribute", Some((key, convert))) => Role::Attribute { key, convert },
                ("successors", None) => Role::Successors,
                ("regions", None) => Role::NumRegions,
                _ => return Err(value_error(format_args!("'{role}' is not a parameter's role"))),
            };
            Ok(Parameter { name, role })
        };
        let mut parameters = parameters.into_iter().map(declare).collect::<PyResult<Vec<_>>>()?;
        let common = |name: &str| Parameter { name: name.into(), role: Role::LocationOrPoint };
        parameters.extend([common("loc"), common("ip")]);
        Ok(Self { op_name, parameters, positional, regions })
    }

    #[pyo3(signature = (*args, **kwargs))]
    fn __call__(
        &self,
        args: &Bound<'_, PyTuple>,
        kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        let (py, op) = (args.py(), self.build(args, kwargs)?);
        match op.read(py, Op::num_results)? {
            0 => AnyOp(op).into_py_any(py),
            1 => only_result(py, &op)?.into_py_any(py),
            _ => OpResultList(op).into_py_any(py),
        }
    }

    /// Makes `help` and `inspect` take it for a function. Like a built-in one, it does not bind.
    fn __get__(
        slf: Py<Self>,
        _instance: &Bound<'_, PyAny>,
        _class: Option<&Bound<'_, PyAny>>,
    ) -> Py<Self> {
        slf
    }

    fn __repr__(&self) -> String {
        format!("<builder of {}>", self.op_name)
    }
}

impl Builder {
    pub(super) fn build<'py>(
        &self,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Held<Op>> {
        let py = args.py();
        let mut arguments = self.bind(args, kwargs)?;
        let mut pop = || arguments.pop().flatten().filter(|argument| !argument.is_none());
        let (ip, loc) = (pop(), pop());
        let loc = scope::location(py, loc.map(Bound::cast_into).transpose()?)?;
        let context = loc.get().0.context.bind(py);
        let interner = &context.get().interner;
        if OpName::registered(interner, &self.op_name).is_none() {
            return Err(value_error(format_args!("the context lacks the op '{}'", self.op_name)));
        }

        let mut request = Request { regions: self.regions, ..Request::default() };
        // The objects keep the attributes' resources alive until the op refers to them.
        let mut attributes = Few::new();
        for (parameter, argument) in self.parameters.iter().zip(arguments) {
            let mut argument = argument.unwrap_or_else(|| py.None().into_bound(py));
            match &parameter.role {
                Role::Results => request.add_results(&argument)?,
                Role::AllResults if argument.is_none() => request.infers = true,
                Role::AllResults => request.results = items(Some(&argument))?,
                Role::OptionalOperand if argument.is_none() => request.operand_sizes.push(0),
                Role::Operand | Role::OptionalOperand => request.add_operand(&argument)?,
                Role::Operands => request.add_operands(&argument)?,
                Role::Attribute { key, convert } => {
                    if !argument.is_none() && !argument.is_instance_of::<Attribute>() {
                        stack::check()?;
                        argument = convert.bind(py).call1((argument, context))?;
                    }
                    if !argument.is_none() {
                        let attribute = argument.cast_into::<Attribute>()?;
                        let value = attribute.get().0.get(context)?;
                        let name = identifier(interner, key)?;
                        request.entries.push(NamedAttribute { name, value });
                        attributes.push(attribute);
                    }
                }
                Role::Successors => request.add_successors(&argument)?,
                Role::NumRegions => {
                    request.regions = request.regions.saturating_add(argument.extract()?);
                }
                Role::LocationOrPoint => {}
            }
        }
        request.create(&self.op_name, &loc, ip)
    }

    /// The argument for each parameter, by Python's rules.
    fn bind<'py>(
        &self,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Arguments<'py>> {
        let refuse = |problem| PyTypeError::new_err(format!("'{}' {problem}", self.op_name));
        let (most, given) = (self.positional.len(), args.len());
        if given > most {
            return Err(refuse(format!("takes {most} positional arguments, not {given}")));
        }
        let mut arguments: Arguments<'_> = smallvec![None; self.parameters.len()];
        for (&index, argument) in self.positional.iter().zip(args) {
            arguments[index] = Some(argument);
        }
        for (name, argument) in kwargs.into_iter().flatten() {
            let name = name.cast::<PyString>()?.to_str()?;
            let index = self.parameters.iter().position(|parameter| parameter.name == name);
            let index = index.ok_or_else(|| refuse(format!("has no parameter '{name}'")))?;
            if arguments[index].replace(argument).is_some() {
                return Err(refuse(format!("got two arguments for '{name}'")));
            }
        }
        match self.positional[given..].iter().find(|&&index| arguments[index].is_none()) {
            Some(&index) => Err(refuse(format!("needs '{}'", self.parameters[index].name))),
            None => Ok(arguments),
        }
    }
}
