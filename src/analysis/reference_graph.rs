//! The symbol references of many ops, with each type or attribute that they share read only once.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::SymbolScope;
use crate::context::{Attribute, Interned};
use crate::ir::{Ir, Op};

/// A graph of containers: the types and attributes that have symbol references inside. Each has
/// edges to the references and containers directly in it.
///
/// If n ops share a list of n symbols, there are n² uses but only 2n edges.
#[derive(Default)]
pub(super) struct ReferenceGraph {
    /// The edges of each container. A container comes after those that it contains.
    containers: Vec<Edges>,
    /// The index of each container. One value is a separate container in each
    /// [namespace](SymbolScope::namespace), since its references mean different symbols there.
    indices: HashMap<(Option<Op>, Interned), usize>,
}

pub(super) type Edges = SmallVec<[Edge; 2]>;

#[derive(Clone, Copy)]
pub(super) enum Edge {
    /// One of the names of `reference` leads to `symbol`.
    Symbol { reference: Attribute, symbol: Op },
    /// An index into [`ReferenceGraph::containers`].
    Container(usize),
}

/// Reading a dictionary of up to this size again is quicker than looking it up.
const SMALL_DICTIONARY: usize = 8;

/// More properties than a call op is likely to declare.
const CALL_DICTIONARY: usize = 64;

impl ReferenceGraph {
    pub(super) fn containers(&self) -> &[Edges] {
        &self.containers
    }

    /// Appends to `edges` what `user` itself refers to.
    #[inline]
    pub(super) fn add_user(
        &mut self,
        ir: &Ir,
        scope: &mut SymbolScope<'_>,
        user: Op,
        edges: &mut Edges,
    ) {
        self.add_opening(ir, scope, user, SMALL_DICTIONARY, edges);
    }

    /// Like [`add_user`](Self::add_user), but the callee gets an edge of its own even if the call
    /// has many other properties.
    pub(super) fn add_call(
        &mut self,
        ir: &Ir,
        scope: &mut SymbolScope<'_>,
        call: Op,
        edges: &mut Edges,
    ) {
        self.add_opening(ir, scope, call, CALL_DICTIONARY, edges);
    }

    /// The op's dictionaries of up to `max_entries` do not become containers.
    #[inline]
    fn add_opening(
        &mut self,
        ir: &Ir,
        scope: &mut SymbolScope<'_>,
        user: Op,
        max_entries: usize,
        edges: &mut Edges,
    ) {
        user.for_each_reference_container(ir, |container| {
            if let Interned::Attribute(all) = container
                && let Some(entries) = all.as_dictionary(ir)
                && entries.len() <= max_entries
            {
                entries.iter().for_each(|entry| self.add(ir, scope, entry.value.into(), edges));
            } else {
                self.add(ir, scope, container, edges);
            }
        });
    }

    fn add(&mut self, ir: &Ir, scope: &mut SymbolScope<'_>, value: Interned, edges: &mut Edges) {
        if !may_hold_references(ir, value) {
            return;
        }
        if let Some(reference) = value.as_reference(ir) {
            let symbols = scope.path(reference).into_iter();
            return edges.extend(symbols.map(|symbol| Edge::Symbol { reference, symbol }));
        }
        let key = (scope.namespace(), value);
        let index = self.indices.get(&key).copied().unwrap_or_else(|| {
            let mut inner = Edges::new();
            value.for_each_child(ir, &mut |child| self.add(ir, scope, child, &mut inner));
            self.indices.insert(key, self.containers.len());
            self.containers.push(inner);
            self.containers.len() - 1
        });
        edges.push(Edge::Container(index));
    }
}

pub(super) fn may_hold_references(ir: &Ir, value: Interned) -> bool {
    match value {
        Interned::Type(ty) => ty.has_symbol_refs(ir),
        Interned::Attribute(attribute) => attribute.has_symbol_refs(ir),
        Interned::Location(_) => true,
    }
}
