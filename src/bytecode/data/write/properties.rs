//! The properties and attributes of an op.

use smallvec::SmallVec;

use super::super::layout::{Field, Form};
use super::text::write_note;
use super::{BUILTIN, DataWriter, EntryWriter};
use crate::context::{Attribute, Context, InvalidValue, OpName, PartialDialect};
use crate::definition::{AsAttribute, I32Array, OpInfo};
use crate::text::is_mlir_dialect;

impl DataWriter<'_> {
    /// The indices of an op's properties and of its attributes, or what keeps the op from being
    /// written. Linear in the properties that `name` declares.
    pub(in crate::bytecode) fn op_data(
        &mut self,
        name: OpName,
        properties: Option<Attribute>,
        attributes: Option<Attribute>,
    ) -> Result<(Option<u64>, Option<u64>), String> {
        let (ctx, empty) = (self.ctx, Attribute::empty_dictionary(self.ctx));
        let attributes = attributes.filter(|&all| all != empty);
        let properties = match (name.interface::<OpInfo>(ctx), properties) {
            (Some(info), None) if info.sorted_keys(ctx).is_empty() => None,
            (Some(info), Some(all)) if info.sorted_keys(ctx).is_empty() && all == empty => None,
            (Some(_), _) => Some(properties.unwrap_or(empty)),
            (None, Some(all))
                if is_known_to_mlir(ctx, name)
                    && let Some(index) =
                        self.merged_dictionary(all, attributes.unwrap_or(empty)) =>
            {
                return Ok((None, Some(index)));
            }
            (None, _) => properties,
        };
        let properties = properties.map(|all| self.properties_entry(name, all)).transpose()?;
        Ok((properties, attributes.map(|all| self.attribute(all))))
    }

    fn properties_entry(&mut self, name: OpName, properties: Attribute) -> Result<u64, String> {
        if let Some(&known) = self.property_indices.get(&(name, properties)) {
            return Ok(known);
        }
        let (ctx, mut writer) = (self.ctx, EntryWriter::new(self));
        match name.interface::<OpInfo>(ctx) {
            Some(info) => writer.declared_properties(name, info, properties)?,
            None => writer.attribute(properties),
        }
        let bytes = writer.bytes;
        self.properties.usize(bytes.len());
        self.properties.bytes(&bytes.buffer);
        self.recycle(bytes);
        let index = self.property_indices.len() as u64;
        self.property_indices.insert((name, properties), index);
        Ok(index)
    }

    /// Adds one dictionary with the entries of both, and a note that tells them apart. There is none
    /// if the properties are no dictionary, or share a key with the attributes.
    ///
    /// This is for an op that MLIR knows and we do not. MLIR would take any properties for the op's
    /// native encoding, but it does move declared properties out of the attributes.
    fn merged_dictionary(&mut self, properties: Attribute, attributes: Attribute) -> Option<u64> {
        let ctx = self.ctx;
        let mut entries = [properties.as_dictionary(ctx)?, attributes.as_dictionary(ctx)?].concat();
        entries.sort_unstable_by_key(|entry| entry.name.as_bytes(ctx));
        if entries.windows(2).any(|pair| pair[0].name == pair[1].name) {
            return None;
        }
        let note = [self.attribute(properties), self.attribute(attributes)];
        let mut writer = EntryWriter::new(self);
        writer.dictionary(&entries);
        let bytes = writer.bytes;
        let index = self.attributes.add(BUILTIN, true, |out| out.bytes(&bytes.buffer), &[]);
        self.attributes.add(BUILTIN, false, |out| write_note(out, &note), &[]);
        self.recycle(bytes);
        Some(index)
    }
}

impl EntryWriter<'_, '_> {
    fn declared_properties(
        &mut self,
        name: OpName,
        info: &OpInfo,
        properties: Attribute,
    ) -> Result<(), String> {
        let ctx = self.context();
        let entries = properties.as_dictionary(ctx).ok_or("its properties are no dictionary")?;
        // The entries and the declared keys are in the same order.
        let mut rest = entries.iter().peekable();
        let values: SmallVec<[_; 32]> = (info.sorted_keys(ctx).iter())
            .map(|&(key, _)| rest.next_if(|entry| entry.name == key).map(|entry| entry.value))
            .collect();
        if let Some(entry) = rest.next() {
            return Err(format!("it does not declare its property '{}'", entry.name.display(ctx)));
        }
        for Field { key, rank, form } in self.data.layouts.get(ctx, name, info).iter() {
            self.property(form, values[*rank]).map_err(|reason| {
                format!("its property '{}' cannot be stored: {reason}", key.display(ctx))
            })?;
        }
        Ok(())
    }

    fn property(&mut self, form: &Form, value: Option<Attribute>) -> Result<(), InvalidValue> {
        let required = || value.ok_or_else(|| InvalidValue::new("it is missing"));
        match *form {
            Form::Required => self.attribute(required()?),
            Form::Optional => self.optional_attribute(value),
            Form::Custom { ref encoding, default } => encoding.write(value.or(default), self)?,
            Form::Segments(groups) => self.segment_sizes(required()?, groups)?,
        }
        Ok(())
    }

    /// Writes every size. The format's sparse form would save a byte or two of an entry that many
    /// ops share.
    fn segment_sizes(&mut self, sizes: Attribute, groups: usize) -> Result<(), InvalidValue> {
        let ctx = self.context();
        let sizes = I32Array::from_attribute(ctx, sizes).map(|sizes| sizes.values(ctx));
        let sizes = sizes.filter(|all| all.len() == groups && all.clone().all(|size| size >= 0));
        let sizes = sizes.ok_or_else(|| {
            InvalidValue::new(format_args!("it is no 'array<i32>' of {groups} sizes"))
        })?;
        self.bytes.varint_with_flag(groups as u64, false);
        sizes.for_each(|size| self.varint(size as u64));
        Ok(())
    }
}

/// Whether a tool in C++ is likely to know an op that is not registered here.
fn is_known_to_mlir(ctx: &Context, name: OpName) -> bool {
    let dialect = name.dialect(ctx);
    if ctx.dialect_interface::<PartialDialect>(dialect).is_some() {
        return true;
    }
    // The llvm dialect accepts unknown ops, but has every op that MLIR knows.
    is_mlir_dialect(dialect) && !(dialect == "llvm" && ctx.has_dialect(dialect))
}
