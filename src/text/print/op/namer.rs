//! Giving values and blocks their names.
//!
//! The names are the same as MLIR's. A region's own values are numbered before any nested in it,
//! and regions are taken from a stack, so the last comes first. In custom form, sibling regions
//! reuse their numbers and names, unless the options ask for unique ones.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::numbering::{Label, NAMELESS, NameTables, Names, Numbering, SetRow};
use super::suggestions::{LocationNames, append_sanitized, is_argument_name};
use super::{PrintOptions, matches_declaration};
use crate::context::InterfaceTable;
use crate::definition::{InterfaceCaster, OpInfo, ShapeCache};
use crate::ir::{Ir, Op, Region, ScopedTable, SplitBlock, Stamped, Value, ValueKind};
use crate::text::AnyNameValues;
use crate::text::chars::suffix_id_len;

/// Names everything in `root`, and the regions of the ops in `split` on its threads.
pub(super) fn name_all<'a>(
    ir: &'a Ir,
    root: Op,
    options: PrintOptions,
    split: Option<&SplitBlock>,
) -> Numbering<'a> {
    let mut namer = Namer::new(ir, options, Numbering::empty(ir, options).tables);
    if options.names_from_locations {
        namer.name_op::<true>(root);
    } else {
        namer.name_op::<false>(root);
    }
    // A worker cannot tell at which suffix the regions before its own have stopped.
    let suffixes_go_on =
        options.unique_ssa_ids || (options.generic && options.names_from_locations);
    let split = split.filter(|_| !suffixes_go_on);
    // A root without results has a number only for the comments on users, and its regions reuse
    // it.
    let start = if root.num_results(ir) == 0 { Counters::default() } else { namer.next };
    namer.name_regions(root.regions(ir), start, |namer, region, nested| {
        if let Some(split) = split.filter(|split| region.entry_block(ir) == Some(split.block)) {
            namer.name_in_parallel(nested, split.threads);
            nested.clear();
        }
    });
    Numbering { ir, options, tables: namer.tables }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    pub(super) value: u32,
    pub(super) argument: u32,
    /// The next suffix for a suggested name that is taken.
    conflict: u32,
}

pub(super) struct Namer<'a, Labels, Numbers> {
    pub(super) ir: &'a Ir,
    pub(super) options: PrintOptions,
    pub(super) tables: NameTables<Labels, Numbers>,
    hooks: InterfaceCaster<'a, AnyNameValues>,
    infos: InterfaceTable<'a, OpInfo>,
    shapes: ShapeCache,
    pub(super) next: Counters,
    suggestions: Names,
    location_names: LocationNames,
    /// The labels that a hook has given to the current region's arguments, and to each result of
    /// the current op.
    argument_labels: HashMap<Value, Label>,
    result_labels: Vec<Label>,
    /// The suggested names in scope, as indices into `NameTables::named`.
    pub(super) taken: ScopedTable<usize>,
    pub(super) hasher: RandomState,
}

impl<'a, Labels: SetRow<Label>, Numbers: SetRow<u32>> Namer<'a, Labels, Numbers> {
    pub(super) fn new(
        ir: &'a Ir,
        options: PrintOptions,
        tables: NameTables<Labels, Numbers>,
    ) -> Self {
        Self {
            ir,
            options,
            tables,
            hooks: InterfaceCaster::new(ir),
            infos: ir.interface_table(),
            shapes: ShapeCache::default(),
            next: Counters::default(),
            suggestions: Names::default(),
            location_names: LocationNames::default(),
            argument_labels: HashMap::new(),
            result_labels: Vec::new(),
            taken: ScopedTable::new(),
            hasher: RandomState::default(),
        }
    }

    /// Names sibling regions and all that is nested in them. After each region, `take_nested` may
    /// name those directly in it, and remove them from their list.
    pub(super) fn name_regions(
        &mut self,
        regions: impl Iterator<Item = Region>,
        start: Counters,
        take_nested: impl Fn(&mut Self, Region, &mut Vec<Region>),
    ) {
        let mut stack: Vec<_> = regions.map(|region| (region, start, self.taken.len())).collect();
        let mut nested = Vec::new();
        while let Some((region, counters, taken)) = stack.pop() {
            if !self.options.numbers_are_unique() {
                self.next = counters;
            }
            self.taken.truncate(taken);
            if self.options.names_from_locations {
                self.name_region::<true>(region, &mut nested);
            } else {
                self.name_region::<false>(region, &mut nested);
            }
            if !self.options.numbers_are_unique() {
                // The order of siblings does not affect the names, and forward is faster.
                nested.reverse();
            }
            take_nested(self, region, &mut nested);
            stack.extend(nested.drain(..).map(|region| (region, self.next, self.taken.len())));
        }
    }

    /// Names what is directly in a region, and lists the regions of its ops.
    fn name_region<const FROM_LOCATIONS: bool>(
        &mut self,
        region: Region,
        nested: &mut Vec<Region>,
    ) {
        let ir = self.ir;
        if let Some(hook) = self.hook(region.parent_op(ir)) {
            hook.name_arguments(ir, region, &mut self.suggestions);
            self.take_suggestions(|this, value, name| {
                if value.defining_op(ir).is_none() && value.parent_region(ir) == Some(region) {
                    let label = this.suggested_label::<FROM_LOCATIONS>(value, name);
                    this.argument_labels.insert(value, label);
                }
            });
        }
        for (block, number) in region.blocks(ir).zip(0..) {
            self.tables.blocks.set_row(block.index(), number);
            for argument in block.arguments(ir) {
                let is_suggested = !self.argument_labels.is_empty();
                let label =
                    if is_suggested && let Some(own) = self.argument_labels.remove(&argument) {
                        own
                    } else if FROM_LOCATIONS {
                        self.argument_label_from_location(argument, number == 0)
                    } else if number == 0 {
                        Label(Label::ARGUMENT + take_next(&mut self.next.argument))
                    } else {
                        Label(take_next(&mut self.next.value))
                    };
                self.tables.values.set_row(argument.index(), label);
            }
            for op in block.ops(ir) {
                self.name_op::<FROM_LOCATIONS>(op);
                if op.num_regions(ir) != 0 {
                    nested.extend(op.regions(ir));
                }
            }
        }
    }

    #[inline(always)]
    fn name_op<const FROM_LOCATIONS: bool>(&mut self, op: Op) {
        let ir = self.ir;
        let mut results = op.results(ir);
        let Some(first) = results.next() else {
            if self.options.value_users {
                self.tables.ops.set_row(op.index(), take_next(&mut self.next.value));
            }
            return;
        };
        let hook = self.hook(op);
        if let Some(hook) = hook {
            hook.name_results(ir, &mut self.suggestions);
            self.result_labels.clear();
            self.result_labels.resize(results.len() + 1, NAMELESS);
            self.take_suggestions(|this, value, name| match value.kind(ir) {
                ValueKind::Result { op: own, number } if own == op => {
                    this.result_labels[number] =
                        this.suggested_label::<FROM_LOCATIONS>(value, name);
                }
                _ => {}
            });
        }
        if FROM_LOCATIONS {
            if hook.is_none() {
                self.result_labels.clear();
                self.result_labels.push(NAMELESS);
            }
            if self.result_labels[0] == NAMELESS {
                self.result_labels[0] = self.suggested_label::<true>(first, b"");
            }
        }
        let suggested =
            if FROM_LOCATIONS || hook.is_some() { &self.result_labels[..] } else { &[] };
        let own_label = |number| suggested.get(number).copied().filter(|&own| own != NAMELESS);
        let tables = &mut self.tables;
        let mut label = own_label(0).unwrap_or_else(|| Label(take_next(&mut self.next.value)));
        tables.values.set_row(first.index(), label);
        // A result without a name of its own joins the group before it.
        let (mut head, mut member) = (first, 0);
        for (result, number) in results.zip(1..) {
            if let Some(own) = own_label(number) {
                tables.values.set_row(result.index(), own);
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
        let ir = self.ir;
        self.hooks.cast(op, ir).filter(|_| {
            !self.options.generic
                && matches_declaration(op, self.infos.get(op.name(ir)), ir, &mut self.shapes)
        })
    }

    fn take_suggestions(&mut self, take: impl Fn(&mut Self, Value, &[u8])) {
        let mut suggestions = std::mem::take(&mut self.suggestions);
        for (value, range) in suggestions.given.drain(..) {
            if value.is_live(self.ir) {
                take(self, value, suggestions.text[range].as_bytes());
            }
        }
        suggestions.text.clear();
        self.suggestions = suggestions;
    }

    /// A label from the name in the value's location, if those count and it has one, or else from
    /// `suggestion`.
    #[inline(always)]
    fn suggested_label<const FROM_LOCATIONS: bool>(
        &mut self,
        value: Value,
        suggestion: &[u8],
    ) -> Label {
        let ir = self.ir;
        if FROM_LOCATIONS && let Some(name) = self.location_names.find(ir, value.loc(ir)) {
            return self.unique_label(name.as_bytes(ir));
        }
        self.unique_label(suggestion)
    }

    /// A location may have a name like `arg0`, so here the default names are only suggestions too.
    fn argument_label_from_location(&mut self, argument: Value, is_in_entry: bool) -> Label {
        let default = if is_in_entry {
            format!("arg{}", take_next(&mut self.next.argument))
        } else {
            String::new()
        };
        self.suggested_label::<true>(argument, default.as_bytes())
    }

    fn unique_label(&mut self, suggestion: &[u8]) -> Label {
        let NameTables { named, text, .. } = &mut self.tables;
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
            let is_reserved = is_argument_name(name) && !self.options.names_from_locations;
            if !is_reserved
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

#[inline]
fn take_next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}
