//! Choosing, naming and defining aliases, as MLIR does.
//!
//! Some builtin kinds always get an alias. A value that an unknown body named through an alias
//! keeps one too, for use in such bodies only, since we cannot know that its text may stand there.
//! No alias takes a name that stands unresolved in such a body, since it would capture that text.
//! Definitions are ordered by depth, so each comes after those that it uses.

use hashbrown::{HashMap, HashSet};

use super::Printer;
use super::attributes::TypeSuffix;
use crate::context::{
    Attribute, AttributeKind, Context, Interned, Location, LocationKind, Opaque, Piece, Type,
    TypeKind,
};
use crate::text::chars::suffix_id_len;

/// Finds the values that get aliases. It must be shown them in the order in which MLIR visits them.
pub(crate) struct AliasCollector<'a> {
    ctx: &'a Context,
    nodes: HashMap<Key, Node>,
    /// The values that get an alias, each with its name, in the order of their first visit.
    found: Vec<(Key, &'a [u8])>,
    /// The values that were looked through for unknown bodies.
    searched: HashSet<Interned>,
    /// Holds the names that unknown bodies mention without referring to anything.
    names: UniqueNames,
}

impl<'a> AliasCollector<'a> {
    pub(crate) fn new(ctx: &'a Context) -> Self {
        let names = UniqueNames::default();
        Self { ctx, nodes: HashMap::new(), found: Vec::new(), searched: HashSet::new(), names }
    }

    #[inline]
    pub(crate) fn ty(&mut self, ty: Type) {
        self.value(ty.into(), false);
    }

    #[inline]
    pub(crate) fn attribute(&mut self, attribute: Attribute) {
        self.value(attribute.into(), false);
    }

    /// Visits only the unknown dialects' values in `attribute`, whose aliases must be kept.
    pub(crate) fn unknown_bodies_in(&mut self, attribute: Attribute) {
        self.unknown_bodies(attribute.into());
    }

    fn unknown_bodies(&mut self, value: Interned) {
        let ctx = self.ctx;
        if opaque_of(ctx, value).is_some() {
            self.value(value, false);
        } else if value.needs_print_state(ctx) && self.searched.insert(value) {
            value.for_each_child(ctx, &mut |child| self.unknown_bodies(child));
        }
    }

    /// An alias is defined after the ops if every use of it is `deferrable`.
    pub(crate) fn location(&mut self, location: Location, deferrable: bool) {
        self.value(location.into(), deferrable);
    }

    /// Answers the depth of the value: zero if no alias is involved in printing it.
    #[inline]
    fn value(&mut self, value: Interned, deferrable: bool) -> u32 {
        if value.needs_print_state(self.ctx) { self.stateful_value(value, deferrable) } else { 0 }
    }

    fn stateful_value(&mut self, value: Interned, deferrable: bool) -> u32 {
        let value = unwrapped(self.ctx, value);
        let name = builtin_name(self.ctx, value).map(str::as_bytes);
        self.visit(Key::Value(value), name, deferrable, |this| this.children(value, deferrable))
    }

    /// Enters a node on its first visit, and once more if it turns out not to be deferrable.
    fn visit(
        &mut self,
        key: Key,
        name: Option<&'a [u8]>,
        deferrable: bool,
        children: impl FnOnce(&mut Self) -> u32,
    ) -> u32 {
        let known = self.nodes.get(&key).copied();
        if let Some(node) = known.filter(|node| deferrable || !node.deferrable) {
            return node.depth;
        }
        let below = children(self);
        let depth = if below > 0 { below + 1 } else { name.is_some().into() };
        self.nodes.insert(key, Node { depth, deferrable });
        if known.is_none() {
            self.found.extend(name.map(|name| (key, name)));
        }
        depth
    }

    fn children(&mut self, value: Interned, deferrable: bool) -> u32 {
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
        value.for_each_child(ctx, &mut |child| depth = depth.max(self.value(child, deferrable)));
        let Some(opaque) = opaque_of(ctx, value) else { return depth };
        opaque.unresolved_aliases().for_each(|name| self.names.reserve(name));
        for (name, child) in opaque.body().iter().filter_map(Piece::as_alias) {
            if builtin_name(ctx, unwrapped(ctx, child)).is_none() {
                let (key, name) = (Key::Kept(child), Some(name.as_bytes(ctx)));
                depth = depth
                    .max(self.visit(key, name, deferrable, |this| this.value(child, deferrable)));
            }
        }
        depth
    }

    pub(super) fn finish(mut self) -> Aliases {
        let mut found: Vec<_> = self
            .found
            .iter()
            .map(|&(key, name)| {
                let (node, mut name) = (self.nodes[&key], [&[key.sigil()], name].concat());
                if let Key::Kept(_) = key {
                    if !can_be_kept(&name[1..]) {
                        name.splice(1.., *b"alias");
                    }
                    name = self.names.claim(&name);
                }
                (node, key, name)
            })
            .collect();
        // Types come first, as '!' is below '#'. A kept alias is placed by the name that it gets,
        // and so stays there when it is read back.
        found.sort_by(|a, b| (a.0.depth, &a.2).cmp(&(b.0.depth, &b.2)));

        let mut aliases = Aliases::default();
        let mut counts = HashMap::<Vec<u8>, usize>::new();
        for (node, key, mut name) in found {
            if let Key::Value(_) = key {
                let (stem, count) = (name.len(), counts.entry_ref(&name[..]).or_default());
                loop {
                    if *count > 0 {
                        name.splice(stem.., itoa::Buffer::new().format(*count).bytes());
                    }
                    *count += 1;
                    if !self.names.is_taken(&name) {
                        break;
                    }
                }
            }
            aliases.names.insert(key, name);
            if node.deferrable { &mut aliases.trailing } else { &mut aliases.leading }.push(key);
        }
        aliases
    }
}

impl Printer<'_> {
    /// The definitions that go before the ops, each on a line of its own.
    pub(crate) fn leading_aliases(&mut self) {
        std::mem::take(&mut self.aliases.leading).into_iter().for_each(|key| self.define(key));
    }

    /// The definitions that go after the ops, each on a line of its own.
    pub(crate) fn trailing_aliases(&mut self) {
        std::mem::take(&mut self.aliases.trailing).into_iter().for_each(|key| self.define(key));
    }

    /// Prints the alias of `value`, if it has one.
    #[inline]
    pub(super) fn alias(&mut self, value: Interned) -> bool {
        !self.aliases.names.is_empty()
            && value.needs_print_state(self.ctx)
            && self.alias_name(Key::Value(unwrapped(self.ctx, value)))
    }

    /// Prints the alias that `value` has in unknown bodies, if it has one.
    pub(super) fn kept_alias(&mut self, value: Interned) -> bool {
        self.alias_name(Key::Kept(value))
    }

    pub(super) fn value_in_full(&mut self, value: Interned) {
        match value {
            Interned::Type(ty) => self.type_in_full(ty),
            Interned::Attribute(attribute) => self.attribute_in_full(attribute, TypeSuffix::Always),
            Interned::Location(location) => self.location_in_full(location),
        }
    }

    fn alias_name(&mut self, key: Key) -> bool {
        self.aliases.names.get(&key).map(|name| self.out.extend_from_slice(name)).is_some()
    }

    fn define(&mut self, key: Key) {
        self.alias_name(key);
        self.text(" = ");
        self.value_in_full(key.value());
        self.text("\n");
    }
}

#[derive(Default)]
pub(super) struct Aliases {
    /// Each name includes its `#` or `!`.
    names: HashMap<Key, Vec<u8>>,
    leading: Vec<Key>,
    trailing: Vec<Key>,
}

/// Hands out names, adding `_1`, `_2` and so on to those that are taken.
#[derive(Default)]
pub(super) struct UniqueNames {
    /// For each name that is taken, the last suffix tried on it.
    taken: HashMap<Vec<u8>, usize>,
}

impl UniqueNames {
    pub(super) fn claim(&mut self, wanted: &[u8]) -> Vec<u8> {
        let mut name = wanted.to_vec();
        while self.is_taken(&name) {
            let suffix = self.taken.entry_ref(wanted).or_default();
            *suffix += 1;
            name = [wanted, format!("_{suffix}").as_bytes()].concat();
        }
        self.taken.insert(name.clone(), 0);
        name
    }

    fn reserve(&mut self, name: &[u8]) {
        self.taken.entry_ref(name).or_default();
    }

    fn is_taken(&self, name: &[u8]) -> bool {
        self.taken.contains_key(name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Value(Interned),
    /// The alias that a value has in unknown bodies.
    Kept(Interned),
}

impl Key {
    fn value(self) -> Interned {
        let (Self::Value(value) | Self::Kept(value)) = self;
        value
    }

    fn sigil(self) -> u8 {
        if matches!(self.value(), Interned::Type(_)) { b'!' } else { b'#' }
    }
}

#[derive(Clone, Copy)]
struct Node {
    depth: u32,
    deferrable: bool,
}

/// Every name that [`builtin_name`] can answer.
const BUILTIN_NAMES: [&str; 5] = ["distinct", "loc", "map", "set", "tuple"];

/// The name of the aliases of this kind of value, if it always gets one.
fn builtin_name(ctx: &Context, value: Interned) -> Option<&'static str> {
    match value {
        Interned::Location(_) => Some("loc"),
        Interned::Type(ty) => ty.kind(ctx).is_long_tuple().then_some("tuple"),
        Interned::Attribute(attribute) => match attribute.kind(ctx) {
            AttributeKind::AffineMap(_) => Some("map"),
            AttributeKind::IntegerSet(_) => Some("set"),
            AttributeKind::Distinct(distinct) if !distinct.referenced().is_unit(ctx) => {
                Some("distinct")
            }
            _ => None,
        },
    }
}

/// Whether `name` is a valid alias that no builtin one could collide with.
fn can_be_kept(name: &[u8]) -> bool {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let stem = &name[..name.len() - digits];
    !stem.is_empty()
        && suffix_id_len(name) == name.len()
        && !name.contains(&b'.')
        && !BUILTIN_NAMES.iter().any(|builtin| builtin.as_bytes() == stem)
}

/// A location and the attribute that holds it share one alias.
fn unwrapped(ctx: &Context, value: Interned) -> Interned {
    match value {
        Interned::Attribute(attribute) => attribute.as_location(ctx).map_or(value, Interned::from),
        _ => value,
    }
}

fn opaque_of(ctx: &Context, value: Interned) -> Option<&Opaque> {
    match value {
        Interned::Type(ty) => match ty.kind(ctx) {
            TypeKind::Opaque(opaque) => Some(opaque),
            _ => None,
        },
        Interned::Attribute(attribute) => match attribute.kind(ctx) {
            AttributeKind::Opaque { opaque, .. } => Some(opaque),
            _ => None,
        },
        Interned::Location(_) => None,
    }
}
