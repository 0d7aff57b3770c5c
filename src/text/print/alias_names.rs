//! Naming aliases and ordering their definitions, as MLIR does.
//!
//! An unknown body may contain a name such as `#map` that refers to no alias. No alias gets such a
//! name, since that text would become a reference when it is read back. Definitions are ordered by
//! depth, so each comes after those that it uses. The module `aliases` explains depth, and kept and
//! deferrable aliases.

use std::slice;
use std::sync::Arc;

use super::unique_names::UniqueNames;
use super::value_map::ValueMap;
use crate::context::{AttributeKind, Context, Interned, Registry};
use crate::definition::{DataHandle, kind_of_handle};
use crate::ir::RowMap;
use crate::text::chars::suffix_id_len;

pub(super) struct Aliases {
    pub(super) nodes: Vec<Node>,
    /// The index in `nodes` of each value, and of its kept alias.
    pub(super) indices: ValueMap,
    pub(super) kept_indices: ValueMap,
    /// For each op, the index in `nodes` of its location, which saves a lookup in `indices`.
    pub(super) op_locations: RowMap<u32>,
    /// The names of the kept aliases, each with its `#` or `!`.
    pub(super) kept_names: Vec<Vec<u8>>,
    /// The names of dialects' aliases, each with its sigil and without a number.
    pub(super) stems: Vec<Arc<str>>,
    /// The indices of the nodes that are defined before the ops, and after them.
    pub(super) leading: Vec<u32>,
    pub(super) trailing: Vec<u32>,
}

pub(super) const NO_NODE: u32 = u32::MAX;

impl Default for Aliases {
    fn default() -> Self {
        let (nodes, indices, kept_indices, kept_names, stems, leading, trailing) =
            Default::default();
        let op_locations = RowMap::new(0, NO_NODE);
        Self { nodes, indices, kept_indices, op_locations, kept_names, stems, leading, trailing }
    }
}

/// A value that has an alias, or may hold one that has.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) value: Interned,
    pub(super) kind: NodeKind,
    /// Zero if no alias is involved in printing it.
    pub(super) depth: u16,
    pub(super) deferrable: bool,
    /// The suffix of the alias, as in `#map1`. Zero is not printed. For a kept alias, the
    /// index of its name in `kept_names`.
    pub(super) number: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeKind {
    /// It has no alias of its own.
    Plain,
    Builtin(Builtin),
    /// Its dialect asks for an alias, whose name has this index in `stems`.
    Dialect(u16),
    /// The alias that a value has in unknown bodies.
    Kept,
}

/// The kinds of value that always get an alias.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Builtin {
    Distinct,
    Location,
    Map,
    Set,
    Tuple,
}

impl Builtin {
    pub(super) const ALL: [Self; 5] =
        [Self::Distinct, Self::Location, Self::Map, Self::Set, Self::Tuple];

    #[inline]
    pub(super) fn of(ctx: &Context, value: Interned) -> Option<Self> {
        match value {
            Interned::Location(_) => Some(Self::Location),
            Interned::Type(ty) => ty.kind(ctx).is_long_tuple().then_some(Self::Tuple),
            Interned::Attribute(attribute) => match attribute.kind(ctx) {
                AttributeKind::AffineMap(_) => Some(Self::Map),
                AttributeKind::IntegerSet(_) => Some(Self::Set),
                AttributeKind::Distinct(distinct) if !distinct.referenced().is_unit(ctx) => {
                    Some(Self::Distinct)
                }
                _ => None,
            },
        }
    }

    #[inline]
    pub(super) fn stem(self) -> &'static str {
        match self {
            Self::Distinct => "#distinct",
            Self::Location => "#loc",
            Self::Map => "#map",
            Self::Set => "#set",
            Self::Tuple => "!tuple",
        }
    }
}

impl Aliases {
    /// Names the nodes and orders their definitions. The lists are those of an
    /// [`AliasCollector`](super::AliasCollector).
    pub(super) fn name(
        &mut self,
        builtin: &[[Vec<u32>; Builtin::ALL.len()]],
        dialect: &[u32],
        kept: &[(u32, &[u8])],
        mut names: UniqueNames,
    ) {
        // Kept aliases never have the names of other aliases, so only the unresolved names can
        // collide with those.
        let may_collide = !names.is_empty();
        for &(index, name) in kept {
            let node = &mut self.nodes[index as usize];
            let sigil = if matches!(node.value, Interned::Type(_)) { b"!" } else { b"#" };
            let is_free = |stem: &Arc<str>| stem.as_bytes()[1..] != *without_number(name);
            let name = if can_be_kept(name) && self.stems.iter().all(is_free) {
                name
            } else {
                KEPT_FALLBACK.as_bytes()
            };
            node.number = self.kept_names.len() as u32;
            self.kept_names.push(names.claim(&[sigil, name].concat()));
        }

        // Types come first, as '!' sorts before '#'. A kept alias is sorted by its new name, so
        // that a round trip keeps the order.
        let mut groups: Vec<(usize, &[u8], &[u32])> = Vec::new();
        for (depth, kinds) in builtin.iter().enumerate() {
            let kinds = Builtin::ALL.iter().zip(kinds);
            groups
                .extend(kinds.map(|(kind, indices)| (depth, kind.stem().as_bytes(), &indices[..])));
        }
        for ((index, _), name) in kept.iter().zip(&self.kept_names) {
            groups.push((self.nodes[*index as usize].depth.into(), name, slice::from_ref(index)));
        }
        for index in dialect {
            let Node { kind: NodeKind::Dialect(stem), depth, .. } = self.nodes[*index as usize]
            else {
                unreachable!("the list has only nodes of this kind");
            };
            let stem = self.stems[usize::from(stem)].as_bytes();
            groups.push((depth.into(), stem, slice::from_ref(index)));
        }
        groups.sort_by_key(|&(depth, name, _)| (depth, name));

        let mut counts = vec![0; Builtin::ALL.len() + self.stems.len()];
        for &index in groups.into_iter().flat_map(|(_, _, indices)| indices) {
            let node = &mut self.nodes[index as usize];
            let series = match node.kind {
                NodeKind::Builtin(kind) => Some((kind as usize, kind.stem())),
                NodeKind::Dialect(stem) => {
                    Some((Builtin::ALL.len() + usize::from(stem), &*self.stems[usize::from(stem)]))
                }
                NodeKind::Plain | NodeKind::Kept => None,
            };
            if let Some((series, stem)) = series {
                let count = &mut counts[series];
                while may_collide && names.is_taken(numbered(stem, *count).as_bytes()) {
                    *count += 1;
                }
                node.number = *count;
                *count += 1;
            }
            if node.deferrable { &mut self.trailing } else { &mut self.leading }.push(index);
        }
    }
}

impl Registry {
    /// Has the printer define an alias for each value of the [`Type`](crate::context::Type) or
    /// [`Attribute`](crate::context::Attribute), as `H` says, that is registered as `name`. With the
    /// `alias` "file", they are `#file`, `#file1` and so on.
    ///
    /// Use it for values that are long and widely shared. They count as one towards the
    /// [size limit](crate::context::limits::MAX_EXPANDED_SIZE) of what holds them.
    ///
    /// # Panics
    /// If there is no such definition, or if `alias` is not an identifier, has a dot, ends in a
    /// digit or is builtin, as `loc` is.
    #[doc(alias = "getAlias", alias = "genMnemonicAlias")]
    #[track_caller]
    pub fn attach_alias<H: DataHandle>(&mut self, name: &str, alias: &str) {
        let (kind, bytes) = (kind_of_handle::<H>(), alias.as_bytes());
        let is_valid =
            can_be_kept(bytes) && without_number(bytes) == bytes && alias != KEPT_FALLBACK;
        assert!(is_valid, "{alias:?} cannot be the name of the aliases of '{name}'");
        self.data.get_mut(kind, name).alias = Some([kind.sigil(), alias].concat().into());
    }
}

/// The name of a kept alias whose own name cannot be used.
const KEPT_FALLBACK: &str = "alias";

fn numbered(stem: &str, number: u32) -> String {
    if number == 0 { stem.into() } else { format!("{stem}{number}") }
}

fn without_number(name: &[u8]) -> &[u8] {
    &name[..name.len() - name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count()]
}

/// Whether `name` is a valid alias that no builtin one could collide with.
fn can_be_kept(name: &[u8]) -> bool {
    let stem = without_number(name);
    !stem.is_empty()
        && suffix_id_len(name) == name.len()
        && !name.contains(&b'.')
        && !Builtin::ALL.iter().any(|builtin| builtin.stem().as_bytes()[1..] == *stem)
}
