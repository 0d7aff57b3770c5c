//! Giving values and blocks their names.
//!
//! The names are the same as MLIR's. A region's own values are numbered before any nested in it,
//! and regions are taken from a stack, so the last comes first. In custom form, sibling regions
//! reuse their numbers and names.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::numbering::{Label, NAMELESS, NameTables, Names, Numbering};
use super::{PrintOptions, matches_declaration};
use crate::context::InterfaceTable;
use crate::definition::{InterfaceCaster, OpInfo, ShapeCache};
use crate::ir::{Ir, Op, Region, ScopedTable, Stamped, Value};
use crate::text::AnyNameValues;
use crate::text::chars::suffix_id_len;

/// Names everything in `root`.
pub(super) fn name_all(ir: &Ir, root: Op, options: PrintOptions) -> Numbering<'_> {
    let mut namer = Namer::new(ir, options);
    namer.name_all(root);
    namer.numbering
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    /// The next suffix for a suggested name that is taken.
    conflict: u32,
}

struct Namer<'a> {
    numbering: Numbering<'a>,
    hooks: InterfaceCaster<'a, AnyNameValues>,
    infos: InterfaceTable<'a, OpInfo>,
    shapes: ShapeCache,
    next: Counters,
    suggestions: Names,
    /// The suggested names in scope, as indices into `NameTables::named`.
    taken: ScopedTable<usize>,
    hasher: RandomState,
}

impl<'a> Namer<'a> {
    fn new(ir: &'a Ir, options: PrintOptions) -> Self {
        Self {
            numbering: Numbering::empty(ir, options),
            hooks: InterfaceCaster::new(ir),
            infos: ir.interface_table(),
            shapes: ShapeCache::default(),
            next: Counters::default(),
            suggestions: Names::default(),
            taken: ScopedTable::new(),
            hasher: RandomState::default(),
        }
    }

    fn name_all(&mut self, root: Op) {
        let ir = self.numbering.ir;
        self.name_op(root);
        // A root without results has a number only for the comments on users, and its regions reuse
        // it.
        let start = if root.num_results(ir) == 0 { Counters::default() } else { self.next };
        let mut stack: Vec<_> =
            root.regions(ir).map(|region| (region, start, self.taken.len())).collect();
        let mut nested = Vec::new();
        while let Some((region, counters, taken)) = stack.pop() {
            if !self.numbering.options.generic {
                self.next = counters;
            }
            self.taken.truncate(taken);
            self.name_region(region, &mut nested);
            if !self.numbering.options.generic {
                // In custom form the order of siblings does not affect the names, and forward is
                // faster.
                nested.reverse();
            }
            stack.extend(nested.drain(..).map(|region| (region, self.next, self.taken.len())));
        }
    }

    /// Names what is directly in a region, and lists the regions of its ops.
    fn name_region(&mut self, region: Region, nested: &mut Vec<Region>) {
        let ir = self.numbering.ir;
        if let Some(hook) = self.hook(region.parent_op(ir)) {
            hook.name_arguments(ir, region, &mut self.suggestions);
            self.take_suggestions(|value| {
                value.defining_op(ir).is_none() && value.parent_region(ir) == Some(region)
            });
        }
        for (block, number) in region.blocks(ir).zip(0..) {
            self.numbering.tables.blocks.set(block.index(), number);
            for argument in block.arguments(ir) {
                if self.numbering.tables.values.get(argument.index()) == NAMELESS {
                    let label = if number == 0 {
                        Label::ARGUMENT + take_next(&mut self.next.argument)
                    } else {
                        take_next(&mut self.next.value)
                    };
                    self.numbering.tables.values.set(argument.index(), Label(label));
                }
            }
            for op in block.ops(ir) {
                self.name_op(op);
                if op.num_regions(ir) != 0 {
                    nested.extend(op.regions(ir));
                }
            }
        }
    }

    #[inline(always)]
    fn name_op(&mut self, op: Op) {
        let ir = self.numbering.ir;
        let mut results = op.results(ir);
        let Some(first) = results.next() else {
            if self.numbering.options.value_users {
                self.numbering.tables.ops.set(op.index(), take_next(&mut self.next.value));
            }
            return;
        };
        let hook = self.hook(op);
        let is_suggested = hook.is_some();
        if let Some(hook) = hook {
            hook.name_results(ir, &mut self.suggestions);
            self.take_suggestions(|value| value.defining_op(ir) == Some(op));
        }
        let tables = &mut self.numbering.tables;
        let mut label = if is_suggested { tables.values.get(first.index()) } else { NAMELESS };
        if label == NAMELESS {
            label = Label(take_next(&mut self.next.value));
            tables.values.set(first.index(), label);
        }
        // A result without a name of its own joins the group before it.
        let (mut head, mut member) = (first, 0);
        for result in results {
            let own = tables.values.get(result.index());
            if own != NAMELESS {
                (head, label, member) = (result, own, 0);
                continue;
            }
            if member == 0 {
                tables.set_member(head, label, 0);
            }
            member += 1;
            tables.set_member(result, label, member);
        }
    }

    #[inline(always)]
    fn hook(&mut self, op: Op) -> Option<AnyNameValues> {
        let ir = self.numbering.ir;
        self.hooks.cast(op, ir).filter(|_| {
            !self.numbering.options.generic
                && matches_declaration(op, self.infos.get(op.name(ir)), ir, &mut self.shapes)
        })
    }

    fn take_suggestions(&mut self, is_own: impl Fn(Value) -> bool) {
        let mut suggestions = std::mem::take(&mut self.suggestions);
        for (value, range) in suggestions.given.drain(..) {
            if value.is_live(self.numbering.ir) && is_own(value) {
                let label = self.unique_label(suggestions.text[range].as_bytes());
                self.numbering.tables.values.set(value.index(), label);
            }
        }
        suggestions.text.clear();
        self.suggestions = suggestions;
    }

    fn unique_label(&mut self, suggestion: &[u8]) -> Label {
        let NameTables { named, text, .. } = &mut self.numbering.tables;
        let Some(first) = suggestion.first() else { return Label(take_next(&mut self.next.value)) };
        let start = text.len();
        text.push(b'%');
        if !first.is_ascii_digit() && suffix_id_len(suggestion) == suggestion.len() {
            text.extend_from_slice(suggestion);
        } else {
            append_sanitized(text, suggestion);
        }
        let stem = text.len();
        let hash = loop {
            let name = &text[start..];
            let hash = self.hasher.hash_one(name);
            if !is_argument_name(name)
                && self.taken.find(hash, |&index| text[named[index].clone()] == *name).is_none()
            {
                break hash;
            }
            text.truncate(stem);
            text.push(b'_');
            text.extend_from_slice(
                itoa::Buffer::new().format(take_next(&mut self.next.conflict)).as_bytes(),
            );
        };
        self.taken.push(hash, named.len());
        named.push(start..text.len());
        Label(Label::NAMED + named.len() as u32 - 1)
    }
}

/// Whether `name` is like `%arg0`, which is reserved for the arguments of entry blocks.
fn is_argument_name(name: &[u8]) -> bool {
    name.strip_prefix(b"%arg")
        .is_some_and(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

/// Appends a suggested name, with the bytes that a name cannot contain replaced.
fn append_sanitized(text: &mut Vec<u8>, suggestion: &[u8]) {
    for (place, &byte) in suggestion.iter().enumerate() {
        let is_allowed = suffix_id_len(&[byte]) == 1;
        if byte == b' ' || (place == 0 && (byte.is_ascii_digit() || !is_allowed)) {
            text.push(b'_');
        }
        if is_allowed {
            text.push(byte);
        } else if byte != b' ' {
            text.extend(format!("{byte:X}").bytes());
        }
    }
}

#[inline]
fn take_next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}
