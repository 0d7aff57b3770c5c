//! Registering an op, and the checks on its description.

use std::any::TypeId;
use std::sync::Arc;

use hashbrown::HashSet;

use super::error::require;
use super::support::Prototype;
use super::{
    AnyConditionallySpeculatable, AnyMemoryEffects, Arity, AttributePredicate, DefinitionError,
    GroupDescription, Notation, OPERAND_SEGMENTS, OpDef, OpDescription, OpInfo, RESULT_SEGMENTS,
    Trait, TypedOp,
};
use crate::context::{Context, DataKind, Int, Name, NamedAttribute, OpName, Registry, or_panic};
use crate::ir::{Ir, Op};

/// Gives an op default values for some of its attributes.
#[doc(alias = "populateDefaultAttrs")]
pub trait DefaultAttributes: TypedOp {
    /// The defaults, which the op's builder and the parser fill in.
    fn default_attributes(ctx: &Context) -> Vec<NamedAttribute>;

    /// Registers the hook. Listing it under `hooks` does that.
    ///
    /// # Panics
    /// If the op is not registered.
    #[track_caller]
    fn attach(registry: &mut Registry) {
        registry.attach_default_attributes(Self::DEF.name, Self::default_attributes);
    }
}

/// Lets a dialect have ops that it does not register. [`Registry::attach_to_dialect`] registers it.
/// [`OpenData`](crate::context::OpenData) does the same for types and attributes.
#[doc(alias = "allowUnknownOperations")]
#[derive(Clone, Copy, Debug)]
pub struct OpenDialect;

impl Registry {
    /// Registers an op with its hooks, unless it is registered already.
    ///
    /// # Panics
    /// If its name lacks a dialect or belongs to another op, or if its declaration or its
    /// [format string](crate::text#format-strings) is inconsistent.
    #[doc(alias = "addOperations")]
    #[track_caller]
    pub fn add_op<T: TypedOp>(&mut self) {
        if self.register_wrapper(T::DEF, TypeId::of::<T>()) {
            T::attach_hooks(self);
            self.assert_hooks_suit_traits(T::DEF.name);
        }
    }

    /// Registers an op without its hooks. Returns false if it was registered already.
    #[track_caller]
    fn register_wrapper(&mut self, def: &'static OpDef, wrapper: TypeId) -> bool {
        if self.has_wrapper(wrapper) {
            return false;
        }
        or_panic(self.register(def.into(), Some(wrapper)));
        self.attach(def.name, def);
        true
    }

    #[track_caller]
    fn assert_hooks_suit_traits(&mut self, name: &str) {
        if self.attached::<Prototype<AnyMemoryEffects>>(name).is_some() {
            self.assert_may_have_effects(name);
        }
        if self.attached::<Prototype<AnyConditionallySpeculatable>>(name).is_some() {
            self.assert_not_pure(name);
        }
    }

    /// Registers an op that has no typed wrapper, and its dialect. The methods whose names start with
    /// `attach` then give it syntax and behaviour.
    ///
    /// # Errors
    /// If its name lacks a dialect or is taken, if the description is inconsistent, or if a property
    /// holds a dialect attribute that is not registered yet.
    #[doc(alias = "registerDynamicOp")]
    pub fn add_op_description(&mut self, op: OpDescription) -> Result<(), DefinitionError> {
        for property in &op.properties {
            if let Notation::Body(attribute) = &property.constraint.notation {
                require!(
                    self.data.get(DataKind::Attribute, attribute).is_some(),
                    "'{}' has a property of '#{attribute}', which is not registered",
                    op.name
                );
            }
        }
        self.register(op, None)
    }

    /// Gives a registered op the [`DefaultAttributes`] that a closure makes.
    ///
    /// # Panics
    /// If no op is registered as `op`.
    #[track_caller]
    pub fn attach_default_attributes(
        &mut self,
        op: &str,
        defaults: impl Fn(&Context) -> Vec<NamedAttribute> + Send + Sync + 'static,
    ) {
        self.info_mut(op).default_attributes = Some(Arc::new(defaults));
    }

    #[track_caller]
    pub(super) fn info(&self, op: &str) -> &OpInfo {
        self.attached(op).expect("every registered op has it")
    }

    #[track_caller]
    pub(super) fn info_mut(&mut self, op: &str) -> &mut OpInfo {
        self.slot(op).as_mut().expect("every registered op has it")
    }

    #[track_caller]
    pub(super) fn assert_may_have_effects(&mut self, op: &str) {
        assert!(
            !self.info_mut(op).def.traits.contains(Trait::NoMemoryEffect),
            "'{op}' has the hook 'MemoryEffects', and a trait that says that it has no effect"
        );
    }

    /// A `Pure` op is speculated without a call to its hook.
    #[track_caller]
    pub(super) fn assert_not_pure(&mut self, op: &str) {
        assert!(
            !self.info_mut(op).def.traits.contains(Trait::Pure),
            "'{op}' has the hook 'ConditionallySpeculatable', so it needs 'NoMemoryEffect' in place of 'Pure'"
        );
    }

    fn register(
        &mut self,
        op: OpDescription,
        wrapper: Option<TypeId>,
    ) -> Result<(), DefinitionError> {
        let name = op.name.clone();
        check_has_dialect(&name)?;
        require!(OpName::is_well_formed(&name), "the name {name:?} has a zero byte");
        if let Some(terminator) = &op.terminator {
            require!(
                OpName::is_well_formed(terminator),
                "the terminator of '{name}' cannot have the name {terminator:?}"
            );
        }
        require!(!self.has_op(&name), "two ops are registered as '{name}'");
        check_groups(&op)?;
        check_names(&op)?;
        let info = OpInfo::new(op)?;
        self.declare_op(name.clone(), wrapper, info.def.traits.0);
        self.attach(&name, info);
        Ok(())
    }
}

impl OpName {
    /// What ops of this name look like, if it is registered.
    #[track_caller]
    pub fn description(self, ctx: &Context) -> Option<&OpDescription> {
        self.interface::<OpInfo>(ctx).map(|info| &*info.def)
    }

    /// Whether the name's dialect is registered, lacks this op and is not an [`OpenDialect`]. A name
    /// without a dot is in no dialect.
    pub(crate) fn is_refused_by_dialect(self, ctx: &Context) -> bool {
        let dialect = self.dialect(ctx);
        !self.is_registered(ctx)
            && self.as_str(ctx).contains('.')
            && ctx.has_dialect(dialect)
            && ctx.dialect_interface::<OpenDialect>(dialect).is_none()
    }

    /// Whether the generic form can have `text` as the name of an op.
    pub(crate) fn is_well_formed(text: &str) -> bool {
        !text.is_empty() && !text.contains('\0')
    }
}

impl Op {
    /// The [`TypedOp::DEF`] of the op's wrapper, if it has one. Every registered op has a
    /// [description](OpName::description).
    #[track_caller]
    pub fn def(self, ir: &Ir) -> Option<&'static OpDef> {
        self.name(ir).interface(ir).copied()
    }
}

pub(super) fn check_has_dialect(name: &str) -> Result<(), DefinitionError> {
    require!(
        name.find('.').is_some_and(|len| len != 0),
        "the name '{name}' does not start with its dialect and a dot"
    );
    Ok(())
}

/// Checks that the groups can be told apart, and suit the traits.
fn check_groups(op: &OpDescription) -> Result<(), DefinitionError> {
    let OpDescription { name, traits, .. } = op;
    let varying = |groups: &[GroupDescription]| {
        groups.iter().filter(|group| group.arity != Arity::Single).count()
    };
    require!(
        varying(&op.regions) <= 1 && varying(&op.successors) <= 1,
        "'{name}' has several groups of regions or successors that vary in size"
    );
    let has_one_result = matches!(&op.results[..], [only] if only.group.arity == Arity::Single);
    require!(
        !traits.contains(Trait::Constant) || (has_one_result && op.operands.is_empty()),
        "'{name}' is a constant, and so needs one result and no operands"
    );
    require!(
        !traits.contains(Trait::AutomaticAllocationScope) || !op.regions.is_empty(),
        "'{name}' is an allocation scope, and so needs a region"
    );
    Ok(())
}

/// Checks that each name and each key of a property stands for one thing.
fn check_names(op: &OpDescription) -> Result<(), DefinitionError> {
    let values = op.operands.iter().chain(&op.results).map(|value| &value.group);
    let groups = values.chain(&op.successors).chain(&op.regions).map(|group| &*group.name);
    if let Some(name) = repeated(groups.chain(op.properties.iter().map(|property| &*property.name)))
    {
        return Err(DefinitionError::new(format_args!("'{}' declares '{name}' twice", op.name)));
    }
    let keys = op.properties.iter().map(|property| &*property.key);
    require!(!keys.clone().any(str::is_empty), "'{}' has a property without a key", op.name);
    let operand_segments = op.has_operand_segments().then_some(OPERAND_SEGMENTS);
    let result_segments = op.has_result_segments().then_some(RESULT_SEGMENTS);
    if let Some(key) = repeated(keys.chain(operand_segments).chain(result_segments)) {
        let problem = format_args!("'{}' stores two properties under '{key}'", op.name);
        return Err(DefinitionError::new(problem));
    }
    op.properties
        .iter()
        .try_for_each(|property| check_notation(&property.name, &property.constraint))
}

/// Checks that the values of the property or parameter `name` can be written and read back.
pub(super) fn check_notation(name: &str, of: &AttributePredicate) -> Result<(), DefinitionError> {
    match of.notation {
        Notation::Keyword(width, ref cases) | Notation::Flags { width, ref cases, .. } => {
            check_cases(name, width, cases)
        }
        Notation::List(width) => {
            require!(width == 32 || width == 64, "'{name}' is a list of neither 'i32' nor 'i64'");
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Checks that each case of an enum fits its integer and has a keyword of its own.
fn check_cases(name: &str, width: u32, cases: &[(Name, i64)]) -> Result<(), DefinitionError> {
    let fits = |value| Int::from_i64(width, value).to_i64() == Some(value);
    require!(
        (1..=64).contains(&width) && cases.iter().all(|case| fits(case.1)),
        "the cases of '{name}' do not fit a signed integer of {width} bits, at most 64"
    );
    match repeated(cases.iter().map(|case| &*case.0)) {
        Some(word) => Err(DefinitionError::new(format_args!("'{name}' has two cases '{word}'"))),
        None => Ok(()),
    }
}

/// The first name that occurs a second time.
pub(super) fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = HashSet::with_capacity(names.size_hint().0);
    names.find(|&name| !seen.insert(name))
}
