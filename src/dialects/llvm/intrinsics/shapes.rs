//! What the table says of an intrinsic, and how that becomes a registered op.

use crate::context::{Attribute, Context, Registry};
use crate::definition::{
    Arity, AsAttribute, AttributePredicate, DefinitionError, OpDescription, PropertyDescription,
    Trait, TypePredicate, ValueDescription,
};
use crate::dialects::func::Dictionaries;
use crate::dialects::func::signature::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use crate::dialects::llvm::ops::constraints::Compatible;
use crate::dialects::llvm::{AccessGroup, AliasScope, FastMath, TBAATag};

/// The key of the property that goes with an [`Argument::Aligned`].
pub(super) const ALIGNMENT: &str = "alignment";

/// What some intrinsics have in common: all but their names.
pub(super) struct Shape {
    /// In LLVM's order.
    pub(super) arguments: &'static [Argument],
    pub(super) returns: Returns,
    /// The numbers of the results and of the arguments whose types are part of LLVM's name.
    pub(super) overloaded_results: &'static [usize],
    pub(super) overloaded_arguments: &'static [usize],
    pub(super) traits: &'static [Trait],
    pub(super) extras: Extras,
    /// Without a format, the op has only the generic form.
    pub(super) format: Option<&'static str>,
    /// Attaches any further hooks to the op with the given name.
    pub(super) attach_hooks: fn(&mut Registry, &str),
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    /// An operand's name and types.
    Operand(&'static str, fn() -> TypePredicate),
    /// The same for an address, whose alignment is a property.
    Aligned(&'static str, fn() -> TypePredicate),
    /// The same for a last operand that may be left out. Poison of the result's type is then passed.
    OperandOrPoison(&'static str, Arity, fn() -> TypePredicate),
    /// A property's key and values.
    Immediate(&'static str, fn() -> AttributePredicate),
    /// The same, and the string of metadata that is passed for a value.
    Metadata(&'static str, fn() -> AttributePredicate, fn(&Context, Attribute) -> Option<String>),
}

#[derive(Clone, Copy)]
pub(super) enum Returns {
    Nothing,
    One(fn() -> TypePredicate),
    /// A value of the type of the first operand.
    LikeFirstOperand,
    /// Two values in one struct.
    Pair,
}

/// The optional properties that an intrinsic has.
#[derive(Clone, Copy)]
pub(super) enum Extras {
    None,
    FastMath,
    Nontemporal,
    ArgumentAttributes,
    /// Those of a memory access, and attributes for the arguments.
    Access,
}

impl Shape {
    pub(super) fn register(
        &self,
        registry: &mut Registry,
        name: &'static str,
    ) -> Result<(), DefinitionError> {
        registry.add_op_description(self.describe(name))?;
        if let Some(format) = self.format {
            registry.attach_format_to(name, format)?;
        }
        (self.attach_hooks)(registry, name);
        Ok(())
    }

    /// The required properties come first, in the order of their arguments.
    fn describe(&self, name: &'static str) -> OpDescription {
        let value = |name, types| ValueDescription::new(name, Arity::Single).constraint(types);
        let mut op = OpDescription::new(name).traits(self.traits).traits(&[Trait::LocalVerify]);
        for argument in self.arguments {
            op = match *argument {
                Argument::Operand(name, types) => op.operand(value(name, types())),
                Argument::Aligned(name, types) => op
                    .operand(value(name, types()))
                    .property(PropertyDescription::new(ALIGNMENT, AttributePredicate::of::<i32>())),
                Argument::OperandOrPoison(name, arity, types) => {
                    op.operand(ValueDescription::new(name, arity).constraint(types()))
                }
                Argument::Immediate(key, values) | Argument::Metadata(key, values, _) => {
                    op.property(PropertyDescription::new(key, values()))
                }
            };
        }
        let any_result = || value("result", TypePredicate::of::<Compatible>());
        op.results.extend(match self.returns {
            Returns::Nothing => None,
            Returns::One(types) => Some(value("result", types())),
            Returns::LikeFirstOperand => {
                Some(any_result().same_type_as(op.operands[0].group.name.clone()))
            }
            Returns::Pair => Some(any_result()),
        });
        let argument_attributes = |op: OpDescription| {
            let list = optional::<Dictionaries>;
            op.property(list(ARGUMENT_ATTRIBUTES)).property(list(RESULT_ATTRIBUTES))
        };
        match self.extras {
            Extras::None => op,
            Extras::FastMath => op.property(
                optional::<FastMath>("fastmathFlags")
                    .default(|ctx| FastMath::NONE.into_attribute(ctx)),
            ),
            Extras::Nontemporal => op.property(optional::<()>("nontemporal")),
            Extras::ArgumentAttributes => argument_attributes(op),
            Extras::Access => argument_attributes(
                op.property(optional::<Vec<AccessGroup>>("access_groups"))
                    .property(optional::<Vec<AliasScope>>("alias_scopes"))
                    .property(optional::<Vec<AliasScope>>("noalias_scopes"))
                    .property(optional::<Vec<TBAATag>>("tbaa")),
            ),
        }
    }
}

fn optional<P: AsAttribute + 'static>(key: &'static str) -> PropertyDescription {
    PropertyDescription::new(key, AttributePredicate::of::<P>()).optional()
}
