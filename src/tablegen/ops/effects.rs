//! An op's memory effects, and whether it may run speculatively.
//!
//! Both are unknown unless TableGen states them in full. Wherever C++ could add to what it states,
//! the op may do anything.

use super::parts::Parts;
use super::traits::TraitList;
use crate::context::{Identifier, Registry};
use crate::definition::{
    Arity, Effect, EffectKind, EffectResource, OpDescription, Speculatability, Trait,
};
use crate::ir::{Ir, Op};
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

pub(super) struct Behaviour {
    /// The op's own effects, if they are known.
    effects: Option<Vec<DeclaredEffect>>,
    has_nested_effects: bool,
    speculatability: Speculatability,
}

struct DeclaredEffect {
    kind: EffectKind,
    /// The name of its C++ class, without the namespace.
    resource: String,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    Anything,
    /// Each member of the group with this index.
    Operands(usize),
    Results(usize),
}

impl Behaviour {
    /// An op that needs a parent which is not known here must stay where it is.
    pub(super) fn read<'r>(
        traits: &TraitList<'r>,
        parts: &Parts<'r>,
        knows_parents: bool,
    ) -> Result<Self> {
        let effects = read_effects(traits, parts)?;
        let has_nested_effects = effects.is_some() && traits.has("HasRecursiveMemoryEffects");
        let is_stated = knows_parents
            && traits.implements("ConditionallySpeculatable")
            && !traits.declares_methods_of("ConditionallySpeculatable")
            && !traits.declares_in_cpp("getSpeculatability");
        let speculatability = if is_stated && traits.has("RecursivelySpeculatableImplTrait") {
            Speculatability::IfNestedAre
        } else if is_stated && traits.has("AlwaysSpeculatableImplTrait") {
            Speculatability::Yes
        } else {
            Speculatability::No
        };
        Ok(Self { effects, has_nested_effects, speculatability })
    }

    /// Adds what traits can say. [`attach`](Self::attach) adds the rest.
    pub(super) fn add_traits(
        &self,
        mut op: OpDescription,
        traits: &TraitList<'_>,
    ) -> OpDescription {
        if self.has_nested_effects {
            op = op.traits(&[Trait::RecursiveEffects]);
        }
        if self.speculatability == Speculatability::IfNestedAre {
            op = op.traits(&[Trait::RecursivelySpeculatable]);
        }
        if !self.has_no_effect() {
            return op;
        }
        if self.speculatability != Speculatability::Yes {
            return op.traits(&[Trait::NoMemoryEffect]);
        }
        let is_constant = traits.has("ConstantLike")
            && op.operands.is_empty()
            && op.regions.is_empty()
            && matches!(&op.results[..], [only] if only.group.arity == Arity::Single);
        op.traits(&[if is_constant { Trait::Constant } else { Trait::Pure }])
    }

    pub(super) fn attach(self, op: &str, registry: &mut Registry) {
        if self.has_no_effect() {
            return;
        }
        if self.speculatability == Speculatability::Yes {
            registry.attach_speculatability(op, |_, _| Speculatability::Yes);
        }
        if let Some(declared) = self.effects {
            registry.attach_effects(op, move |op, ir| {
                let mut effects = Vec::new();
                declared.iter().for_each(|effect| effect.push_for(op, ir, &mut effects));
                effects
            });
        }
    }

    fn has_no_effect(&self) -> bool {
        self.effects.as_ref().is_some_and(Vec::is_empty)
    }
}

impl DeclaredEffect {
    /// `None` for an effect that is not one of the four on memory.
    fn read(record: Record<'_>, target: Target) -> Result<Option<Self>> {
        let kind = match record.text("effect")? {
            "::mlir::MemoryEffects::Allocate" => EffectKind::Allocate,
            "::mlir::MemoryEffects::Free" => EffectKind::Free,
            "::mlir::MemoryEffects::Read" => EffectKind::Read,
            "::mlir::MemoryEffects::Write" => EffectKind::Write,
            _ => return Ok(None),
        };
        // One class may be spelled with and without its namespace. Taking two resources for one is
        // safe, and taking one for two is not.
        let path = record.text("resource")?;
        let resource = path.rsplit_once("::").map_or(path, |(_, class)| class).to_owned();
        Ok(Some(Self { kind, resource, target }))
    }

    fn push_for(&self, op: Op, ir: &Ir, effects: &mut Vec<(EffectResource, Effect)>) {
        let resource = match &*self.resource {
            "DefaultResource" => EffectResource::Memory,
            "AutomaticAllocationScopeResource" => EffectResource::Stack,
            name => EffectResource::Named(Identifier::new(ir, name)),
        };
        let def = op.name(ir).description(ir).expect("only a registered op has effects");
        let mut push = |on| effects.push((resource, Effect { kind: self.kind, on }));
        match self.target {
            Target::Anything => push(None),
            Target::Operands(group) => {
                def.operand_range(op, ir, group).for_each(|n| push(Some(op.operand(ir, n))));
            }
            Target::Results(group) => {
                def.result_range(op, ir, group).for_each(|n| push(Some(op.result(ir, n))));
            }
        }
    }
}

fn read_effects<'r>(
    traits: &TraitList<'r>,
    parts: &Parts<'r>,
) -> Result<Option<Vec<DeclaredEffect>>> {
    // An op that is not known to be a symbol must still never be erased as unused.
    let is_other_symbol = traits.implements("SymbolOpInterface") && !traits.is_plain_symbol();
    if traits.implements("MemoryEffectOpInterface")
        || traits.declares_in_cpp("getEffects")
        || is_other_symbol
    {
        return Ok(None);
    }
    let mut declared = Vec::new();
    for &list in &traits.effect_lists {
        if !list.is("MemoryEffects") {
            return Ok(None);
        }
        declared.extend(list.records("effects")?.into_iter().map(|own| (own, Target::Anything)));
    }
    let operands = parts.operands.iter().zip((0..).map(Target::Operands));
    let results = parts.results.iter().zip((0..).map(Target::Results));
    let properties = parts.properties.iter().map(|part| (part, Target::Anything));
    for (part, target) in operands.chain(results).chain(properties) {
        // Without their segment sizes, the groups cannot be told apart.
        let target = if parts.are_in_attributes { Target::Anything } else { target };
        let effects = part.decorators.iter().filter(|decorator| decorator.is("SideEffect"));
        declared.extend(effects.map(|&effect| (effect, target)));
    }
    let says_nothing = declared.is_empty() && traits.effect_lists.is_empty();
    if says_nothing && !traits.has("HasRecursiveMemoryEffects") {
        return Ok(None);
    }
    declared.into_iter().map(|(record, target)| DeclaredEffect::read(record, target)).collect()
}
