//! The symbol references of many ops, with each type or attribute that they share read only once.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::SymbolScope;
use crate::context::{Attribute, Interned};
use crate::ir::{Ir, Op};

/// The types and attributes that hold references, each with edges to what is directly in it.
///
/// A list of n symbols on each of n ops makes n² uses, but only 2n edges.
#[derive(Default)]
pub(crate) struct ReferenceGraph {
    /// The edges of each holder. A holder comes after those that it contains.
    holders: Vec<Edges>,
    /// The place in `holders` of a value, in the [namespace](SymbolScope::namespace) where it is.
    places: HashMap<(Option<Op>, Interned), usize>,
}

pub(crate) type Edges = SmallVec<[Edge; 2]>;

#[derive(Clone, Copy)]
pub(crate) enum Edge {
    /// One of the names of `reference` leads to `symbol`.
    Symbol { reference: Attribute, symbol: Op },
    /// The place of a holder.
    Holder(usize),
}

/// Reading a dictionary of up to this size again is quicker than looking it up.
const SMALL_DICTIONARY: usize = 8;

impl ReferenceGraph {
    pub(crate) fn holders(&self) -> &[Edges] {
        &self.holders
    }

    /// Appends to `edges` what `user` itself refers to.
    #[inline]
    pub(crate) fn add_user(
        &mut self,
        ir: &Ir,
        scope: &mut SymbolScope<'_>,
        user: Op,
        edges: &mut Edges,
    ) {
        user.for_each_reference_holder(ir, |holder| {
            if let Interned::Attribute(all) = holder
                && let Some(entries) = all.as_dictionary(ir)
                && entries.len() <= SMALL_DICTIONARY
            {
                entries.iter().for_each(|entry| self.add(ir, scope, entry.value.into(), edges));
            } else {
                self.add(ir, scope, holder, edges);
            }
        });
    }

    fn add(&mut self, ir: &Ir, scope: &mut SymbolScope<'_>, value: Interned, edges: &mut Edges) {
        if !may_hold_references(ir, value) {
            return;
        }
        if let Some(reference) = as_reference(ir, value) {
            let symbols = scope.path(reference).into_iter();
            return edges.extend(symbols.map(|symbol| Edge::Symbol { reference, symbol }));
        }
        let key = (scope.namespace(), value);
        let place = self.places.get(&key).copied().unwrap_or_else(|| {
            let mut inner = Edges::new();
            value.for_each_child(ir, &mut |child| self.add(ir, scope, child, &mut inner));
            self.places.insert(key, self.holders.len());
            self.holders.push(inner);
            self.holders.len() - 1
        });
        edges.push(Edge::Holder(place));
    }
}

pub(super) fn may_hold_references(ir: &Ir, value: Interned) -> bool {
    match value {
        Interned::Type(ty) => ty.has_symbol_refs(ir),
        Interned::Attribute(attribute) => attribute.has_symbol_refs(ir),
        Interned::Location(_) => true,
    }
}

pub(super) fn as_reference(ir: &Ir, value: Interned) -> Option<Attribute> {
    match value {
        Interned::Attribute(attribute) if attribute.as_symbol_ref(ir).is_some() => Some(attribute),
        _ => None,
    }
}
