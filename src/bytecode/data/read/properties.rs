//! The properties and attributes of an op.

use smallvec::{SmallVec, smallvec};

use super::super::layout::{Field, Form};
use super::{DataReader, EntryReader};
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::{DecodeError, Result};
use crate::context::{Attribute, Context, NamedAttribute, OpName};
use crate::definition::OpInfo;
use crate::text::{advice_on_unknown_dialect, excerpt};

type Entries = SmallVec<[NamedAttribute; 16]>;

/// Copying this many entries out of a shared dictionary counts as one expanded item.
const ENTRIES_PER_ITEM: usize = 4;

/// The section, and the offset of each entry's size.
pub(super) fn find_entries(section: Decoder<'_>) -> Result<(Decoder<'_>, Vec<usize>)> {
    let (mut bytes, mut starts) = (section, Vec::new());
    let count = if bytes.is_empty() { 0 } else { bytes.count()? };
    for _ in 0..count {
        starts.push(bytes.offset());
        let size = bytes.varint()?;
        bytes.split(size)?;
    }
    bytes.finish("the properties").map(|()| (section, starts))
}

impl<'a> DataReader<'a> {
    /// The properties and the attributes of an op, from the indices that were read at the offset `at`.
    /// They are completed as the parser completes them. Linear in the properties that `name` declares.
    pub(in crate::bytecode) fn op_data(
        &mut self,
        ctx: &Context,
        name: OpName,
        was_registered: bool,
        properties: Option<u64>,
        attributes: Option<u64>,
        at: usize,
    ) -> Result<(Option<Attribute>, Option<Attribute>)> {
        let info = name.interface::<OpInfo>(ctx);
        let entry = properties.map(|index| self.properties_entry(index, at)).transpose()?;
        let mut own = Entries::new();
        let (whole, attributes) = match (entry, info) {
            (Some(entry), Some(info)) if was_registered => {
                self.declared_properties(ctx, name, info, entry, &mut own)?;
                (None, attributes)
            }
            (Some(_), None) if was_registered => return Err(unknown_properties(ctx, name, at)),
            (Some(mut entry), _) => {
                let index = entry.varint()?;
                entry.finish("the properties of an op")?;
                (Some(index), attributes)
            }
            (None, _) => match attributes.and_then(|index| self.attributes.note_after(index)) {
                Some(mut note) if !was_registered => (Some(note.varint()?), Some(note.varint()?)),
                _ => (None, attributes),
            },
        };
        let whole = whole.map(|index| self.attribute(ctx, index, at)).transpose()?;
        let mut attributes = attributes.map(|index| self.attribute(ctx, index, at)).transpose()?;
        if attributes.is_some_and(|all| all.as_dictionary(ctx).is_none()) {
            return Err(op_error(ctx, name, at, "needs a dictionary as its attributes"));
        }
        let Some(info) = info else { return Ok((whole, attributes)) };

        if let Some(whole) = whole {
            let problem = || op_error(ctx, name, at, "needs a dictionary as its properties");
            let entries = whole.as_dictionary(ctx).ok_or_else(problem)?;
            self.count_expanded_items(at, entries.len() / ENTRIES_PER_ITEM)?;
            own.extend_from_slice(entries);
        }
        if let Some(all) = &mut attributes {
            *all = self.take_properties_from(ctx, *all, info, &mut own, at)?;
        }
        let own = info.properties(ctx, &own).map_err(|reason| DecodeError::new(at, reason))?;
        let completed = info.attributes(ctx, attributes);
        if completed != attributes {
            let copied = attributes.and_then(|all| all.as_dictionary(ctx)).unwrap_or_default();
            self.count_expanded_items(at, copied.len() / ENTRIES_PER_ITEM)?;
        }
        Ok((own, completed))
    }

    fn properties_entry(&self, index: u64, at: usize) -> Result<Decoder<'a>> {
        let (section, starts) = &self.properties;
        let Some(&start) = usize::try_from(index).ok().and_then(|index| starts.get(index)) else {
            let count = starts.len();
            let problem =
                format_args!("there are no properties number {index}: the count is {count}");
            return Err(DecodeError::new(at, problem));
        };
        let mut bytes = section.starting_at(start);
        let size = bytes.varint()?;
        bytes.split(size)
    }

    fn declared_properties(
        &mut self,
        ctx: &Context,
        name: OpName,
        info: &OpInfo,
        entry: Decoder<'a>,
        own: &mut Entries,
    ) -> Result<()> {
        let layout = self.layouts.get(ctx, name, info);
        let mut dialects = self.encoded_dialects.iter().copied();
        let dialect = dialects.find(|&at| self.tables.dialects[at].name == name.dialect(ctx));
        let mut reader = EntryReader::new(ctx, self, entry, dialect);
        let mut read = || {
            for &Field { key, ref form, .. } in layout.iter() {
                let value = match *form {
                    Form::Required => Some(reader.attribute()?),
                    Form::Optional => reader.optional_attribute()?,
                    Form::Custom { ref encoding, .. } => encoding.read(&mut reader)?,
                    Form::Segments(groups) => Some(reader.segment_sizes(groups)?),
                };
                own.extend(value.map(|value| NamedAttribute { name: key, value }));
            }
            reader.bytes.finish("those that it declares")
        };
        read().map_err(|error: DecodeError| {
            error.inside(format_args!("the properties of '{}'", name.as_str(ctx)))
        })
    }

    /// Moves the entries of `attributes` that the op declares as properties to `own`. A writer that
    /// did not know the op may have left them there.
    fn take_properties_from(
        &mut self,
        ctx: &Context,
        attributes: Attribute,
        info: &OpInfo,
        own: &mut Entries,
        at: usize,
    ) -> Result<Attribute> {
        let (keys, entries) =
            (info.sorted_keys(ctx), attributes.as_dictionary(ctx).unwrap_or_default());
        // Many ops may share one large dictionary, so only a small one is read in full.
        let has_property = if entries.len() <= keys.len() {
            entries.iter().any(|entry| info.is_property(ctx, entry.name))
        } else {
            keys.iter().any(|(key, _)| attributes.get(ctx, key.as_bytes(ctx)).is_some())
        };
        if !has_property {
            return Ok(attributes);
        }
        self.count_expanded_items(at, entries.len() / ENTRIES_PER_ITEM)?;
        let (moved, others): (Entries, Entries) =
            entries.iter().copied().partition(|entry| info.is_property(ctx, entry.name));
        // Two different values of one property stay, and make the dictionary of properties fail.
        own.retain(|entry| !moved.contains(entry));
        own.extend(moved);
        Ok(Attribute::dictionary(ctx, others))
    }
}

impl EntryReader<'_, '_> {
    /// The sizes of `groups` groups: either the first few, or those that are not zero, each with its
    /// index in its low bits.
    fn segment_sizes(&mut self, groups: usize) -> Result<Attribute> {
        let mut sizes: SmallVec<[i32; 8]> = smallvec![0; groups];
        let (count, is_sparse) = self.bytes.varint_with_flag()?;
        let index_bits = if is_sparse && count > 0 { self.varint()? } else { 0 };
        if index_bits > 8 {
            return Err(self.error("the index of a segment has more than 8 bits"));
        }
        for position in 0..count {
            let bits = self.varint()?;
            let index = if is_sparse { bits & ((1 << index_bits) - 1) } else { position };
            let index = self.bytes.check_index(index, groups, "segment")?;
            let size = (bits >> index_bits).try_into();
            sizes[index] = size.map_err(|_| self.error("a segment is too large"))?;
        }
        Ok(Attribute::i32_array(self.ctx, &sizes))
    }
}

#[cold]
fn unknown_properties(ctx: &Context, name: OpName, at: usize) -> DecodeError {
    let advice = advice_on_unknown_dialect(name.dialect(ctx));
    let problem = format!(
        "is not registered, and its properties are in an encoding that only its definition \
         gives; {advice}"
    );
    op_error(ctx, name, at, &problem)
}

#[cold]
fn op_error(ctx: &Context, name: OpName, at: usize, problem: &str) -> DecodeError {
    DecodeError::new(at, format_args!("'{}' op {problem}", excerpt(name.as_str(ctx).as_bytes())))
}
