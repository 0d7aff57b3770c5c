//! The entries that are text, and notes.

use super::super::codes::NOTE;
use super::DataWriter;
use crate::bytecode::encoder::Encoder;
use crate::context::limits::MAX_EXPANDED_SIZE;
use crate::context::{AttributeKind, Interned, Resource, Walker};

impl DataWriter<'_> {
    /// The key of a resource in the file. No other has the same, and text refers to it by that.
    pub(in crate::bytecode) fn resource_key(&mut self, resource: Resource) -> Vec<u8> {
        self.printer.resource_name(resource).to_vec()
    }

    pub(super) fn add_text(&mut self, dialect: u64, value: Interned) -> u64 {
        if !value.can_be_inlined(self.ctx) {
            self.error.get_or_insert_with(|| {
                format!(
                    "a value of the dialect '{}' can be stored only as text, and without aliases \
                     that is past the limit of {MAX_EXPANDED_SIZE} on its size",
                    self.tables.dialects[dialect as usize]
                )
            });
            return 0;
        }
        let mut text = self.spare_buffers.pop().unwrap_or_default();
        self.printer.fragment(value, &mut text.buffer);
        let note = self.references_in_text(value);
        let index = self.table_of(value).add(dialect, false, |out| out.bytes(&text.buffer), &[0]);
        if !note.is_empty() {
            self.table_of(value).add(dialect, false, |out| write_note(out, &note), &[]);
        }
        self.recycle(text);
        index
    }

    /// Adds the resources and the distinct attributes in a value that has been printed. Returns the id
    /// and the index of each of the latter.
    fn references_in_text(&mut self, value: Interned) -> Vec<u64> {
        let (ctx, mut note) = (self.ctx, Vec::new());
        if !value.needs_print_state(ctx) {
            return note;
        }
        value.for_each_resource(ctx, |resource| _ = self.tables.resource(resource));
        for part in Walker::new(ctx).walk(value) {
            if let Interned::Attribute(attribute) = part
                && let AttributeKind::Distinct(_) = attribute.kind(ctx)
                && let Some(id) = self.printer.distinct_id(attribute)
            {
                note.extend([id as u64, self.attribute(attribute)]);
            }
        }
        note
    }
}

pub(super) fn write_note(out: &mut Encoder, numbers: &[u64]) {
    out.bytes(NOTE);
    numbers.iter().for_each(|&number| out.varint(number));
}
