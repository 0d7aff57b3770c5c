//! Format strings. Each is compiled into a flat program and checked against its op, at registration
//! or on first use. The parser and the printer interpret the program.

mod ambiguity;
mod compile;
mod program;
mod start;
mod validate;

use std::sync::{Arc, OnceLock};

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
        let mut attached = Attached { text: format.into(), compiled: OnceLock::new() };
        if !self.has_lazy_formats {
            attached.compiled = attached.compile(self.info_mut(op))?.into();
        } else if cfg!(debug_assertions) {
            attached.compile(self.info_mut(op))?;
        }
        self.attach(op, Arc::new(attached));
        Ok(())
    }

    /// Calls `register`, and compiles each format that it attaches only when an op first needs it.
    /// That takes over half off the time to register a dialect, which a short run of a tool notices.
    ///
    /// With debug assertions, each format is still checked at once. Without them, a bad one is a
    /// panic when its op is first read or printed.
    pub fn with_lazy_formats(&mut self, register: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.has_lazy_formats, true);
        register(self);
        self.has_lazy_formats = before;
    }
}

/// The format string of an op, as the registry holds it.
struct Attached {
    text: Box<str>,
    compiled: OnceLock<Format>,
}

impl Attached {
    fn compile(&self, info: &OpInfo) -> Result<Format, DefinitionError> {
        Format::new(info, &self.text).map_err(|problem| {
            DefinitionError::new(format_args!(
                "bad format string for '{}': {problem}",
                info.def.name
            ))
        })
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
        let attached = name.interface::<Arc<Attached>>(ctx)?;
        let compile = || {
            let info = name.interface(ctx).expect("only a registered op has a format");
            or_panic(attached.compile(info))
        };
        Some(attached.compiled.get_or_init(compile))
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
