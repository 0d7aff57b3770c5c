//! Finding the values that get aliases, as MLIR does.
//!
//! Some builtin kinds always get an alias, and so do the values of a dialect that asks for one.
//! There are also *kept* aliases: if the body of an unknown type or attribute referred to a value by
//! an alias, it does so in the output too, since its dialect may not accept the value's own text
//! there. A kept alias is used only in such bodies.
//!
//! The *depth* of a value is the length of the longest chain of nested values from it down to one
//! with an alias. An alias is *deferrable* if only the locations of ops use it. It is then defined
//! after the ops.

use std::sync::Arc;

use hashbrown::HashSet;

use super::alias_names::{Aliases, Builtin, Node, NodeKind};
use super::unique_names::UniqueNames;
use crate::context::{
    Attribute, AttributeKind, Context, Interned, Location, LocationKind, Piece, RegisteredData,
};
use crate::definition::{DataDescription, Notation};

/// Finds the values that get aliases. It must be shown them in the order in which MLIR visits them.
pub(super) struct AliasCollector<'a> {
    ctx: &'a Context,
    /// The aliases that have been found. They get their names in `finish`.
    aliases: Aliases,
    /// For each depth and builtin kind, its nodes in the order of their first visit.
    builtin: Vec<[Vec<u32>; Builtin::ALL.len()]>,
    /// The nodes of the aliases that dialects ask for, in that order.
    dialect: Vec<u32>,
    /// The nodes of kept aliases in that order, each with the name that it had.
    kept: Vec<(u32, &'a [u8])>,
    /// The values that have already been searched for unknown bodies.
    searched: HashSet<Interned>,
    /// The names that unknown bodies mention without referring to anything.
    unresolved: UniqueNames,
}

/// Something that the ops show.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    Value(Interned),
    /// Only the values in an attribute that may be too large without their aliases: those of unknown
    /// dialects, and those whose dialects ask for one.
    UnknownBodies(Attribute),
    /// Its alias is defined before the ops.
    ArgumentLocation(Location),
    /// The location of the op with this index. Its alias is deferrable unless it has other uses.
    OpLocation(u32, Location),
}

impl<'a> AliasCollector<'a> {
    pub(super) fn new(ctx: &'a Context) -> Self {
        let (aliases, builtin, dialect, kept, searched, unresolved) = Default::default();
        Self { ctx, aliases, builtin, dialect, kept, searched, unresolved }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, visit: Visit) {
        match visit {
            Visit::Value(value) => _ = self.value(value, false),
            Visit::UnknownBodies(attribute) => self.unknown_bodies(attribute.into()),
            Visit::ArgumentLocation(location) => _ = self.stateful_value(location.into(), false),
            Visit::OpLocation(op, location) => self.op_location(op, location),
        }
    }

    fn unknown_bodies(&mut self, value: Interned) {
        let ctx = self.ctx;
        if value.as_opaque(ctx).is_some() || dialect_alias(ctx, value).is_some() {
            self.value(value, false);
        } else if value.needs_print_state(ctx) && self.searched.insert(value) {
            value.for_each_child(ctx, &mut |child| self.unknown_bodies(child));
        }
    }

    fn op_location(&mut self, op: u32, location: Location) {
        let index = self.visit(location.into(), true);
        self.aliases.op_locations.set(op, index);
    }

    /// Visits a value, and returns its depth: zero if no alias is involved in printing it.
    #[inline]
    fn value(&mut self, value: Interned, deferrable: bool) -> u16 {
        if value.needs_print_state(self.ctx) { self.stateful_value(value, deferrable) } else { 0 }
    }

    /// As [`Self::value`], for one that is known to involve an alias, a distinct id or a resource.
    fn stateful_value(&mut self, value: Interned, deferrable: bool) -> u16 {
        // A location and the attribute that holds it share one alias.
        let index = self.visit(value.unwrapped(self.ctx), deferrable);
        self.aliases.nodes[index as usize].depth
    }

    /// Returns the index of the value's node. Its children are visited the first time, and once
    /// more if it turns out not to be deferrable.
    #[inline(always)]
    fn visit(&mut self, value: Interned, deferrable: bool) -> u32 {
        if let Some(index) = self.aliases.indices.get(self.ctx, value) {
            self.revisit(index, deferrable, |this| this.children(value, false));
            return index;
        }
        let is_position =
            matches!(value, Interned::Location(at) if at.raw(self.ctx).interned_index().is_none());
        let child_depth = if is_position { 0 } else { self.children(value, deferrable) };
        let builtin = Builtin::of(self.ctx, value);
        let kind = builtin.map_or_else(|| self.dialect_kind(value), NodeKind::Builtin);
        let (index, depth) = self.add_node(value, kind, child_depth, deferrable);
        self.aliases.indices.insert(self.ctx, value, index);
        if let Some(builtin) = builtin {
            if self.builtin.len() <= depth.into() {
                self.builtin.resize_with(usize::from(depth) + 1, Default::default);
            }
            self.builtin[usize::from(depth)][builtin as usize].push(index);
        } else if kind != NodeKind::Plain {
            self.dialect.push(index);
        }
        index
    }

    /// The kind of node for a value that has no builtin alias.
    fn dialect_kind(&mut self, value: Interned) -> NodeKind {
        let Some(stem) = dialect_alias(self.ctx, value) else { return NodeKind::Plain };
        let stems = &mut self.aliases.stems;
        let index = stems.iter().position(|known| known == stem).unwrap_or_else(|| {
            stems.push(stem.clone());
            stems.len() - 1
        });
        NodeKind::Dialect(index.try_into().expect("too many definitions ask for aliases"))
    }

    /// As [`Self::stateful_value`], for the alias that `value` has in unknown bodies.
    fn kept_value(&mut self, value: Interned, name: &'a [u8], deferrable: bool) -> u16 {
        if let Some(index) = self.aliases.kept_indices.get(self.ctx, value) {
            return self.revisit(index, deferrable, |this| this.value(value, false));
        }
        let child_depth = self.value(value, deferrable);
        let (index, depth) = self.add_node(value, NodeKind::Kept, child_depth, deferrable);
        self.aliases.kept_indices.insert(self.ctx, value, index);
        self.kept.push((index, name));
        depth
    }

    /// Adds a node, and returns its index and depth. `child_depth` is the greatest depth of its
    /// children.
    #[inline]
    fn add_node(
        &mut self,
        value: Interned,
        kind: NodeKind,
        child_depth: u16,
        deferrable: bool,
    ) -> (u32, u16) {
        let depth = if child_depth > 0 || kind != NodeKind::Plain { child_depth + 1 } else { 0 };
        let index = u32::try_from(self.aliases.nodes.len()).expect("too many values need aliases");
        self.aliases.nodes.push(Node { value, kind, depth, deferrable, number: 0 });
        (index, depth)
    }

    /// Returns the depth of a known node. If it stops being deferrable, `enter` passes that on to
    /// its children.
    #[inline]
    fn revisit(
        &mut self,
        index: u32,
        deferrable: bool,
        enter: impl FnOnce(&mut Self) -> u16,
    ) -> u16 {
        let node = &mut self.aliases.nodes[index as usize];
        let depth = node.depth;
        if node.deferrable && !deferrable {
            node.deferrable = false;
            enter(self);
        }
        depth
    }

    fn children(&mut self, value: Interned, deferrable: bool) -> u16 {
        let ctx = self.ctx;
        match value {
            Interned::Location(location) => {
                if matches!(location.kind(ctx), LocationKind::Name { child, .. } if child.is_unknown())
                {
                    return 0;
                }
            }
            Interned::Attribute(attribute) => {
                if let AttributeKind::Sparse { ty, .. } = *attribute.kind(ctx) {
                    return self.value(ty.into(), deferrable);
                }
            }
            Interned::Type(_) => {}
        }
        let mut depth = 0;
        let mut visit = |child| depth = depth.max(self.value(child, deferrable));
        match value.definition(ctx) {
            Some(definition) => for_each_parameter(ctx, value, definition, &mut visit),
            None => value.for_each_child(ctx, &mut visit),
        }
        let Some(opaque) = value.as_opaque(ctx) else { return depth };
        opaque.unresolved_aliases().for_each(|name| self.unresolved.reserve(name));
        for (name, child) in opaque.body().iter().filter_map(Piece::as_alias) {
            if Builtin::of(ctx, child.unwrapped(ctx)).is_none()
                && dialect_alias(ctx, child).is_none()
            {
                depth = depth.max(self.kept_value(child, name.as_bytes(ctx), deferrable));
            }
        }
        depth
    }

    pub(super) fn finish(mut self) -> Aliases {
        self.aliases.name(&self.builtin, &self.dialect, &self.kept, self.unresolved);
        self.aliases
    }
}

/// The name, without a number, of the alias that the value's dialect asks for.
pub(super) fn dialect_alias(ctx: &Context, value: Interned) -> Option<&Arc<str>> {
    value.definition(ctx)?.alias.as_ref()
}

/// Visits the children of a dialect's value. An array that only stores a list of items adds no
/// depth, so the items are visited in its place.
fn for_each_parameter(
    ctx: &Context,
    value: Interned,
    definition: &RegisteredData,
    visit: &mut impl FnMut(Interned),
) {
    let mut declared = DataDescription::of(definition).parameters.iter();
    value.for_each_child(ctx, &mut |child| match declared.next() {
        Some((_, of)) if matches!(of.notation, Notation::Items { .. }) => {
            child.for_each_child(ctx, visit)
        }
        _ => visit(child),
    });
}
