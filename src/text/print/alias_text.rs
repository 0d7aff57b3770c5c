//! Printing the names and the definitions of aliases.

use std::io;

use super::Printer;
use super::alias_names::{Aliases, Builtin, NO_NODE, Node, NodeKind};
use super::attributes::TypeSuffix;
use super::parallel::print_in_parallel;
use crate::context::{Interned, Location};
use crate::threads::Threads;

/// Fewer definitions than this do not pay for threads.
const MIN_PARALLEL_DEFINITIONS: usize = 3000;

/// A longer list of definitions is given to threads in parts of several.
const MAX_PARTS: usize = 4096;

impl Printer<'_> {
    /// Prints the definitions of these nodes, each on a line of its own.
    pub(super) fn define_aliases(
        &mut self,
        nodes: &[u32],
        threads: Threads,
        sink: &mut dyn io::Write,
    ) -> io::Result<()> {
        let define_all = |own: &mut Self, mut rest: &[u32], sink: &mut dyn io::Write| {
            while !rest.is_empty() {
                rest = own.define_until_full(rest);
                own.flush_if_full(sink)?;
            }
            Ok(())
        };
        let (ctx, threads) = (self.ctx, threads.for_work(nodes.len(), MIN_PARALLEL_DEFINITIONS));
        if !threads.is_parallel() {
            return define_all(self, nodes, sink);
        }
        let part_len = nodes.len() / MAX_PARTS + 1;
        print_in_parallel(
            self,
            (threads, nodes.chunks(part_len).map(<[_]>::len)),
            sink,
            || Self::new(ctx),
            |worker, parts| {
                let end = nodes.len().min(parts.end * part_len);
                worker.define_until_full(&nodes[parts.start * part_len..end])
            },
            define_all,
        )
    }

    /// Prints the alias of `value`, if it has one.
    #[inline(always)]
    pub(super) fn alias(&mut self, value: Interned) -> bool {
        let Some(aliases) = self.aliases else { return false };
        let index = aliases.indices.get(self.ctx, value.unwrapped(self.ctx));
        index.is_some_and(|index| self.alias_name(aliases, index))
    }

    /// As [`location`](Self::location), for the location of the op with the index `op`.
    pub(super) fn op_location(&mut self, op: u32, location: Location) {
        match self.aliases.map(|aliases| (aliases, aliases.op_locations.get(op))) {
            None | Some((_, NO_NODE)) => self.location(location),
            Some((aliases, index)) => {
                self.text("loc(");
                self.alias_name(aliases, index);
                self.text(")");
            }
        }
    }

    /// Prints the alias that `value` has in unknown bodies, if it has one.
    pub(super) fn kept_alias(&mut self, value: Interned) -> bool {
        let Some(aliases) = self.aliases else { return false };
        let index = aliases.kept_indices.get(self.ctx, value);
        index.is_some_and(|index| self.alias_name(aliases, index))
    }

    pub(super) fn value_in_full(&mut self, value: Interned) {
        match value {
            Interned::Type(ty) => self.type_in_full(ty),
            Interned::Attribute(attribute) => self.attribute_in_full(attribute, TypeSuffix::Always),
            Interned::Location(location) => self.location_in_full(location),
        }
    }

    /// Prints the name of a node, if it has one.
    fn alias_name(&mut self, aliases: &Aliases, index: u32) -> bool {
        let Node { kind, number, .. } = aliases.nodes[index as usize];
        match kind {
            NodeKind::Plain => return false,
            NodeKind::Kept => self.out.extend_from_slice(&aliases.kept_names[number as usize]),
            NodeKind::Dialect(stem) => {
                self.out.extend_from_slice(aliases.stems[usize::from(stem)].as_bytes());
                if number != 0 {
                    self.decimal(number);
                }
            }
            NodeKind::Builtin(kind) if number == 0 => self.text(kind.stem()),
            // Nearly every op has one of these, so it is worth a prefix of known length.
            NodeKind::Builtin(Builtin::Location) => {
                self.short_number(Builtin::Location.stem(), number)
            }
            NodeKind::Builtin(kind) => {
                self.text(kind.stem());
                self.decimal(number);
            }
        }
        true
    }

    /// Returns the nodes that are left to define.
    fn define_until_full<'n>(&mut self, mut nodes: &'n [u32]) -> &'n [u32] {
        let aliases = self.aliases.expect("there are nodes");
        while let [index, ref rest @ ..] = *nodes
            && !self.is_full()
        {
            self.alias_name(aliases, index);
            self.text(" = ");
            self.value_in_full(aliases.nodes[index as usize].value);
            self.text("\n");
            nodes = rest;
        }
        nodes
    }
}
