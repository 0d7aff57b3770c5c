//! The entries that are text.

use hashbrown::HashMap;

use super::{DataReader, EXTRA_DEPTH};
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::Result;
use crate::context::{Attribute, AttributeKind, Context, DataKind, Interned};
use crate::text::Fragment;

impl<'a> DataReader<'a> {
    pub(super) fn text(
        &mut self,
        ctx: &Context,
        kind: DataKind,
        index: u64,
        entry: Decoder<'a>,
    ) -> Result<Interned> {
        let Some(text) = entry.rest().strip_suffix(&[0]) else {
            return Err(entry.error("a text does not end with a zero byte"));
        };
        let note = self.table(kind).note_after(index);
        let distinct_ids = self.distinct_ids(ctx, note.unwrap_or_default())?;
        let resources = if memchr::memmem::find(text, b"dense_resource").is_some() {
            let all = self.tables.resources.iter().flatten();
            let all = all.map(|resource| (resource.name.to_vec(), resource.get(ctx)));
            self.named_resources.get_or_insert_with(|| all.collect())
        } else {
            &mut HashMap::new()
        };
        let fragment = Fragment {
            text,
            allow_unregistered: self.tables.allow_unregistered,
            depth: self.depth.saturating_sub(EXTRA_DEPTH),
            distinct_ids,
            resources,
        };
        let noun = if kind == DataKind::Type { "a type" } else { "an attribute" };
        let value = fragment.parse(ctx, kind).map_err(|error| {
            entry.error(format_args!("in the text of {noun}: {}", error.message()))
        })?;
        Ok(value.unwrapped(ctx))
    }

    /// The attributes that the ids in a text stand for, from its note.
    fn distinct_ids(
        &mut self,
        ctx: &Context,
        mut note: Decoder<'a>,
    ) -> Result<HashMap<u64, Attribute>> {
        let mut ids = HashMap::new();
        while !note.is_empty() {
            let (id, at, index) = (note.varint()?, note.offset(), note.varint()?);
            let attribute = self.attribute(ctx, index, at)?;
            if !matches!(attribute.kind(ctx), AttributeKind::Distinct(_)) {
                return Err(note.error("expected a distinct attribute"));
            }
            ids.insert(id, attribute);
        }
        Ok(ids)
    }
}
