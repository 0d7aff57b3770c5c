//! The traits that dialects declare, each with the set of op names that have it.

use std::any::TypeId;

use hashbrown::HashMap;

use super::by_type::{AnyMap, ByType};
use super::registry::Name;
use super::{Context, ContextId, OpName};

/// A trait that a dialect has registered in one context. Testing an op for it with
/// [`has_trait`](crate::ir::Op::has_trait) is a test of one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DialectTrait {
    index: u32,
    context: ContextId,
}

impl DialectTrait {
    /// The trait that is registered as `name`, if there is one.
    pub fn registered(ctx: &Context, name: &str) -> Option<Self> {
        let index = *ctx.shared.registry.traits.by_name.get(name)?;
        Some(Self { index, context: ctx.id })
    }

    /// The name under which it is registered.
    #[track_caller]
    pub fn name(self, ctx: &Context) -> &str {
        &self.entry(ctx).name
    }

    #[inline]
    pub(crate) fn of_marker(ctx: &Context, marker: TypeId) -> Option<Self> {
        let index = *ctx.shared.registry.traits.by_marker.get(&marker)?;
        Some(Self { index, context: ctx.id })
    }

    #[inline]
    #[track_caller]
    pub(crate) fn includes(self, ctx: &Context, op: OpName) -> bool {
        let index = op.raw(ctx).index();
        self.entry(ctx).ops.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    #[inline]
    #[track_caller]
    fn entry(self, ctx: &Context) -> &RegisteredTrait {
        assert!(self.context == ctx.id, "the trait belongs to another Context");
        &ctx.shared.registry.traits.traits[self.index as usize]
    }
}

#[derive(Clone, Default)]
pub(crate) struct TraitTable {
    traits: Vec<RegisteredTrait>,
    by_name: HashMap<Name, u32>,
    /// The traits from `define_trait!`, by the unit struct that stands for each.
    by_marker: ByType<u32>,
}

#[derive(Clone)]
pub(crate) struct RegisteredTrait {
    name: Name,
    /// A bit for each op name.
    ops: Vec<u64>,
    /// Holds its check, if it has one, whose type only the layers above know.
    pub(crate) hooks: AnyMap,
}

impl TraitTable {
    pub(crate) fn has_marker(&self, marker: TypeId) -> bool {
        self.by_marker.contains_key(&marker)
    }

    /// Adds a trait, unless its name is taken.
    pub(crate) fn declare(
        &mut self,
        name: Name,
        marker: Option<TypeId>,
    ) -> Option<&mut RegisteredTrait> {
        let index = u32::try_from(self.traits.len()).expect("too many registered traits");
        self.by_name.try_insert(name.clone(), index).ok()?;
        self.by_marker.extend(marker.map(|marker| (marker, index)));
        self.traits.push(RegisteredTrait { name, ops: Vec::new(), hooks: AnyMap::default() });
        self.traits.last_mut()
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut RegisteredTrait> {
        Some(&mut self.traits[*self.by_name.get(name)? as usize])
    }
}

impl RegisteredTrait {
    /// Gives the trait to the op name at `index`. Returns false if it had it already.
    pub(crate) fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (index / 64, 1 << (index % 64));
        self.ops.resize(self.ops.len().max(word + 1), 0);
        let is_new = self.ops[word] & bit == 0;
        self.ops[word] |= bit;
        is_new
    }
}
