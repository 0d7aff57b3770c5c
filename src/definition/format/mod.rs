//! Format strings. At registration, each is compiled into a flat program and checked against its op.
//! The parser and the printer interpret the program.

mod ambiguity;
mod compile;
mod program;
mod start;
mod validate;

use std::sync::Arc;

use self::ambiguity::Ambiguities;
pub(crate) use self::ambiguity::Hazard;
use self::program::Program;
pub(crate) use self::program::{Anchor, Element, Step, Typed};
pub(crate) use self::start::Start;
use super::{DefinitionError, Inference, OpDescription, OpInfo, TypedOp};
use crate::context::{Context, Name, OpName, Registry, or_panic};

impl Registry {
    /// Gives an op the syntax that a [format string](crate::text#format-strings) describes, in
    /// place of any earlier format. The `format` key of [`define_op!`](crate::define_op) does that.
    ///
    /// # Panics
    /// If the op is not registered, or the format is malformed or does not cover the op.
    #[doc(alias = "assemblyFormat")]
    #[track_caller]
    pub fn attach_format<T: TypedOp>(&mut self, format: &str) {
        or_panic(self.attach_format_to(T::DEF.name, format));
    }

    /// Like [`attach_format`](Self::attach_format), for the op that is registered as `op`.
    ///
    /// # Errors
    /// If the format is malformed or does not cover the op.
    ///
    /// # Panics
    /// If there is no such op.
    #[track_caller]
    pub fn attach_format_to(&mut self, op: &str, format: &str) -> Result<(), DefinitionError> {
        let format = Format::new(self.info_mut(op), format).map_err(|problem| {
            DefinitionError::new(format_args!("bad format string for '{op}': {problem}"))
        })?;
        self.attach(op, Arc::new(format));
        Ok(())
    }
}

/// A format string, compiled and checked against its op.
pub(crate) struct Format {
    pub(crate) def: Arc<OpDescription>,
    pub(crate) steps: Vec<Step>,
    /// The text of each [`Element::Keyword`].
    pub(crate) keywords: Vec<Box<str>>,
    /// How to get the types that the format does not spell.
    pub(crate) inferences: Vec<Inference>,
    /// The keys of the properties that the format names, which `attr-dict` leaves out.
    pub(crate) shown: Vec<Name>,
    /// The ways in which the text of an op could be misread, for the printer to check.
    pub(crate) hazards: Vec<Hazard>,
    /// The steps that start an optional group for which the parser must not take the next op's name.
    pub(crate) trailing_groups: Vec<usize>,
}

impl Format {
    pub(crate) fn of(name: OpName, ctx: &Context) -> Option<&Self> {
        name.interface::<Arc<Self>>(ctx).map(Arc::as_ref)
    }

    fn new(info: &OpInfo, text: &str) -> Result<Self, String> {
        let def = info.def.clone();
        let program = compile::compile(&def, text)?;
        let elements: Vec<_> = program.steps.iter().map(|step| step.element).collect();
        validate::check_variables(&def, &elements)?;
        let shown = validate::shown_properties(&def, &elements)?;
        validate::check_groups(&def, &elements)?;
        let inferences = validate::plan_types(info, &elements)?;
        let Ambiguities { hazards, trailing_groups } = ambiguity::check(&def, &program)?;
        let Program { steps, keywords } = program;
        Ok(Self { def, steps, keywords, inferences, shown, hazards, trailing_groups })
    }
}
