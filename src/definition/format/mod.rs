//! Format strings. Each is compiled into a flat program and checked against its op, at registration
//! or on first use. The parser and the printer interpret the program.

mod ambiguity;
mod compile;
mod directive;
mod program;
mod start;
pub(crate) mod tokens;
mod validate;
mod variables;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use self::ambiguity::Ambiguities;
pub(crate) use self::ambiguity::Hazard;
use self::compile::Origin;
pub use self::directive::ArgumentKind;
pub(crate) use self::directive::{Directive, Directives};
pub(crate) use self::program::{
    Argument, Call, Condition, Element, Form, IndexList, Program, Space, Typed, Variable,
};
pub(crate) use self::start::Start;
use super::{DefinitionError, OpDescription, OpInfo, Plan, TypedOp};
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
        let mut attached = Attached::new(format.to_owned().into(), Origin::Own);
        if !self.has_lazy_formats || cfg!(debug_assertions) {
            let compiled =
                attached.compile(self.info(op), self.shared_hooks.get()).map_err(|problem| {
                    DefinitionError::new(format_args!("bad format string for '{op}': {problem}"))
                })?;
            attached.compiled = Ok(Arc::new(compiled)).into();
        }
        self.attach(op, attached);
        Ok(())
    }

    /// Gives the op `op` a format that comes from elsewhere, such as a TableGen file, in place of any
    /// earlier one. It is compiled when it is first needed. If that fails, the op is
    /// [generic only](Self::attach_generic_only), with the error as the reason.
    ///
    /// It is not refused for being ambiguous. The ops whose text would be misread, by this parser or
    /// by MLIR's, are printed in generic form.
    ///
    /// # Panics
    /// If there is no such op.
    #[track_caller]
    pub fn attach_format_lazily(&mut self, op: &str, format: impl Into<Cow<'static, str>>) {
        self.attach(op, Attached::new(format.into(), Origin::Foreign));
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
        self.attach(op, Attached { compiled, ..Attached::new("".into(), Origin::Foreign) });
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
#[derive(Clone)]
struct Attached {
    text: Name,
    origin: Origin,
    compiled: OnceLock<Result<Arc<Format>, Name>>,
}

impl Attached {
    fn new(text: Name, origin: Origin) -> Self {
        Self { text, origin, compiled: OnceLock::new() }
    }

    fn compile(&self, info: &OpInfo, directives: Option<&Directives>) -> Result<Format, String> {
        let def = info.def.clone();
        let directives = directives.map_or(&[][..], |all| all.for_op(&def.name));
        let program = compile::compile(info, &self.text, directives, self.origin)?;
        validate::check_variables(&def, &program)?;
        validate::check_groups(&def, &program)?;
        let (plan, asks_for_results) = validate::plan_types(info, &program)?;
        let [attr_dict_keys, prop_dict_keys] = validate::dictionary_keys(info, &program);
        let [arranges_successors, arranges_regions] = validate::needs_arranging(&program);
        let Ambiguities { mut hazards, trailing_groups, mistake } = ambiguity::find(&def, &program);
        match (self.origin, mistake) {
            (Origin::Own, Some(mistake)) => return Err(mistake),
            (Origin::Own, None) => {}
            (Origin::Foreign, _) => hazards.extend(ambiguity::empty_type_lists(&def, &program)),
        }
        Ok(Format {
            def,
            program,
            plan,
            asks_for_results,
            attr_dict_keys,
            prop_dict_keys,
            arranges_successors,
            arranges_regions,
            hazards,
            trailing_groups,
        })
    }
}

/// A format string, compiled and checked against its op.
pub(crate) struct Format {
    pub(crate) def: Arc<OpDescription>,
    pub(crate) program: Program,
    pub(crate) plan: Plan,
    /// Whether the op's hook gives the types of the results.
    pub(crate) asks_for_results: bool,
    /// The keys of the properties that have no other place than each of the dictionaries.
    pub(crate) attr_dict_keys: Vec<Name>,
    pub(crate) prop_dict_keys: Vec<Name>,
    /// Whether the parser notes the group of each successor and region, to put them in order at the end.
    pub(crate) arranges_successors: bool,
    pub(crate) arranges_regions: bool,
    /// The ways in which the text of an op could be misread, for the printer to check.
    pub(crate) hazards: Vec<Hazard>,
    /// The steps that start an optional group for which the parser must not take the next op's name.
    pub(crate) trailing_groups: Vec<usize>,
}

impl Format {
    /// The format that is attached to an op, or the reason why the op has only the generic form.
    pub(crate) fn of(name: OpName, ctx: &Context) -> Option<Result<&Self, &str>> {
        let attached = name.interface::<Attached>(ctx)?;
        let compile = || {
            let info = name.interface(ctx).expect("only a registered op has a format");
            attached.compile(info, ctx.shared_hooks().get()).map(Arc::new).map_err(Name::from)
        };
        Some(attached.compiled.get_or_init(compile).as_deref().map_err(|reason| &**reason))
    }
}
