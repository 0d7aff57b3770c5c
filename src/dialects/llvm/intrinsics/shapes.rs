//! What the table says of an intrinsic, and how that becomes a registered op.

use crate::context::Registry;
use crate::definition::{
    Arity, AsAttribute, AttributePredicate, DefinitionError, Effect, EffectKind, EffectResource,
    OpDescription, PropertyDescription, Trait, TypeConstraint, TypePredicate, ValueDescription,
};
use crate::dialects::func::Dictionaries;
use crate::dialects::func::signature::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use crate::dialects::llvm::ops::constraints::Compatible;
use crate::dialects::llvm::ops::memory::ANY_ACCESS;
use crate::dialects::llvm::{AccessGroup, AliasScope, FastMath, PointerType, StructType, TBAATag};
use crate::text::OpParser;

/// What some intrinsics have in common: all but their names.
pub(super) struct Shape {
    /// In LLVM's order.
    pub(super) arguments: &'static [Argument],
    pub(super) returns: Returns,
    /// The numbers of the results and of the arguments whose types are part of LLVM's name.
    pub(super) overloaded_results: &'static [usize],
    pub(super) overloaded_arguments: &'static [usize],
    pub(super) traits: &'static [Trait],
    pub(super) metadata: Metadata,
    /// Without a format, the op has only the generic form.
    pub(super) format: Option<&'static str>,
    /// Attaches any further hooks to the op with the given name.
    pub(super) attach_hooks: fn(&mut Registry, &str),
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    /// An operand's name and types.
    Operand(&'static str, fn() -> TypePredicate),
    /// A property's key and values.
    Immediate(&'static str, fn() -> AttributePredicate),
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
pub(super) enum Metadata {
    None,
    FastMath,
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

    /// The immediate arguments are the first properties.
    fn describe(&self, name: &'static str) -> OpDescription {
        let value = |name, types| ValueDescription::new(name, Arity::Single).constraint(types);
        let mut op = OpDescription::new(name).traits(self.traits).traits(&[Trait::LocalVerify]);
        for argument in self.arguments {
            op = match *argument {
                Argument::Operand(name, types) => op.operand(value(name, types())),
                Argument::Immediate(key, values) => {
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
        match self.metadata {
            Metadata::None => op,
            Metadata::FastMath => op.property(
                optional::<FastMath>("fastmathFlags")
                    .default(|ctx| FastMath::NONE.into_attribute(ctx)),
            ),
            Metadata::Access => op
                .property(optional::<Vec<AccessGroup>>("access_groups"))
                .property(optional::<Vec<AliasScope>>("alias_scopes"))
                .property(optional::<Vec<AliasScope>>("noalias_scopes"))
                .property(optional::<Vec<TBAATag>>("tbaa"))
                .property(optional::<Dictionaries>(ARGUMENT_ATTRIBUTES))
                .property(optional::<Dictionaries>(RESULT_ATTRIBUTES)),
        }
    }
}

fn optional<P: AsAttribute + 'static>(key: &'static str) -> PropertyDescription {
    PropertyDescription::new(key, AttributePredicate::of::<P>()).optional()
}

/// A copy reads its second operand and writes its first, which a fill only writes.
pub(super) fn attach_memory_effects(registry: &mut Registry, name: &str) {
    registry.attach_effects(name, |op, ir| {
        let pointers = op.operands(ir).filter(|operand| PointerType::accepts(operand.ty(ir), ir));
        let own = [EffectKind::Write, EffectKind::Read].into_iter().zip(pointers);
        let own = own.map(|(kind, pointer)| Effect { kind, on: Some(pointer) });
        let is_volatile =
            op.property(ir, "isVolatile").and_then(|flag| flag.as_bool(ir)) != Some(false);
        let others = if is_volatile { &ANY_ACCESS[..] } else { &[] };
        own.chain(others.iter().copied()).map(|effect| (EffectResource::Memory, effect)).collect()
    });
}

/// The result is a struct of two values like the operand.
pub(super) fn attach_pair_check(registry: &mut Registry, name: &str) {
    registry.attach_verifier(name, |op, ir| {
        let (input, pair) =
            (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir).cast::<StructType>(ir));
        if !pair.is_some_and(|pair| pair.fields(ir).eq([input; 2])) {
            return Err(
                op.op_error(ir, "needs a struct of two values like its operand as its result")
            );
        }
        Ok(())
    });
}

/// The op is written as its properties alone, as in `<{failureKind = 1 : i8}>`.
pub(super) fn attach_properties_syntax(registry: &mut Registry, name: &str) {
    let parse = |p: &mut OpParser<'_>| {
        if p.eat("<") {
            p.attr_dict()?;
            p.expect(">")?;
        }
        p.attr_dict()?;
        p.done()
    };
    registry.attach_syntax(name, parse, |op, p| {
        let ir = p.ir();
        let properties = op.properties(ir)?;
        p.text(" <");
        p.attribute(properties);
        p.text(">");
        let keys: Vec<_> = properties
            .as_dictionary(ir)?
            .iter()
            .filter_map(|entry| entry.name.as_str(ir))
            .collect();
        p.attr_dict(&keys);
        Some(())
    });
}
