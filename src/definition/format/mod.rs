//! Format strings. Each is compiled into a flat program and checked against its op, at registration
//! or on first use. The parser and the printer interpret the program.

mod ambiguity;
mod compile;
mod program;
mod start;
pub(crate) mod tokens;
mod validate;

use std::borrow::Cow;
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
        let mut attached = Attached::new(format.to_owned().into());
        if !self.has_lazy_formats || cfg!(debug_assertions) {
            let compiled = Format::new(self.info_mut(op), format).map_err(|problem| {
                DefinitionError::new(format_args!("bad format string for '{op}': {problem}"))
            })?;
            attached.compiled = Ok(compiled).into();
        }
        self.attach(op, Arc::new(attached));
        Ok(())
    }

    /// Gives the op `op` a format that comes from elsewhere, such as a TableGen file, in place of any
    /// earlier one. It is compiled when it is first needed. If that fails, the op is
    /// [generic only](Self::attach_generic_only), with the error as the reason.
    ///
    /// # Panics
    /// If there is no such op.
    #[track_caller]
    pub fn attach_format_lazily(&mut self, op: &str, format: impl Into<Cow<'static, str>>) {
        self.attach(op, Arc::new(Attached::new(format.into())));
    }

    /// Records why the op `op` has only the generic form, in place of any format. The parser gives
    /// the `reason` when it meets the op's custom form, and so does [`OpName::check_syntax`]. A
    /// [`Syntax`](crate::text::Syntax) hook still takes precedence.
    ///
    /// # Panics
    /// If there is no such op.
    #[track_caller]
    pub fn attach_generic_only(&mut self, op: &str, reason: impl Into<Cow<'static, str>>) {
        let compiled = Err(reason.into()).into();
        self.attach(op, Arc::new(Attached { compiled, ..Attached::new("".into()) }));
    }

    /// Calls `register`, and compiles each format that it attaches only when an op first needs it.
    /// That takes over half off the time to register a dialect, which a short run of a tool notices.
    ///
    /// With debug assertions, each format is still checked at once. Without them, a bad one leaves
    /// its op with only the generic form.
    pub fn with_lazy_formats(&mut self, register: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.has_lazy_formats, true);
        register(self);
        self.has_lazy_formats = before;
    }
}

/// The format string of an op, as the registry holds it.
struct Attached {
    text: Name,
    compiled: OnceLock<Result<Format, Name>>,
}

impl Attached {
    fn new(text: Name) -> Self {
        Self { text, compiled: OnceLock::new() }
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
    /// The format that is attached to an op, or the reason why the op has only the generic form.
    pub(crate) fn of(name: OpName, ctx: &Context) -> Option<Result<&Self, &str>> {
        let attached = name.interface::<Arc<Attached>>(ctx)?;
        let compile = || {
            let info = name.interface(ctx).expect("only a registered op has a format");
            Self::new(info, &attached.text).map_err(Name::from)
        };
        Some(attached.compiled.get_or_init(compile).as_ref().map_err(|reason| &**reason))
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
