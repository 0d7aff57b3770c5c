//! Decoding entries. Each is decoded when it is first asked for, and its value is kept.
//!
//! An entry that refers to another recurses, up to the limit on nesting.

mod attributes;
mod entry;
mod locations;
mod properties;
mod table;
mod text;
mod types;

use hashbrown::{HashMap, HashSet};

pub use entry::EntryReader;

use super::dialect::{SharedEncoding, encoding_of};
use super::layout::Layouts;
use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::{DecodeError, Result};
use crate::bytecode::shared::{InputDialect, InputTables};
use crate::context::limits::{MAX_EXPANDED_ITEMS, MAX_NESTING};
use crate::context::{Attribute, AttributeKind, Context, DataKind, Interned, Resource, Type};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};
use locations::FileNames;
use table::{Form, Table};

/// How much deeper entries may nest than their values do: a file position refers to a string, and a
/// float to its type. Interning enforces the exact limit.
const EXTRA_DEPTH: usize = 3;

/// The types, attributes, locations and properties of a file.
pub(in crate::bytecode) struct DataReader<'a> {
    pub(in crate::bytecode) tables: InputTables<'a>,
    /// An item for each of the dialects in `tables`.
    dialects: Vec<Dialect>,
    /// The indices of those that have an encoding. Of several with one name, only the first is here.
    encoded_dialects: Vec<usize>,
    attributes: Table<'a>,
    types: Table<'a>,
    /// The section of properties, and where the size of each of its entries is.
    properties: (Decoder<'a>, Vec<usize>),
    layouts: Layouts,
    file_names: FileNames,
    /// The resources that text may name. They are created when text first names one.
    named_resources: Option<HashMap<Vec<u8>, Resource>>,
    /// How many entries are being decoded.
    depth: usize,
    /// How much more may be copied out of shared entries. A short file could otherwise
    /// ask for a quadratic amount.
    items_left: usize,
    item_limit: usize,
}

struct Dialect {
    encoding: Option<SharedEncoding>,
    /// The version in the file. It is empty if there is none, or if the dialect is not registered.
    version: Vec<u64>,
}

impl<'a> DataReader<'a> {
    /// Finds the entries and checks the dialects' versions. Linear in the number of entries.
    pub(in crate::bytecode) fn new(
        ctx: &Context,
        tables: InputTables<'a>,
        mut offsets: Decoder<'a>,
        mut entries: Decoder<'a>,
        properties: Decoder<'a>,
    ) -> Result<Self> {
        let dialects = tables.dialects.iter().map(|dialect| Dialect::new(ctx, dialect));
        let dialects: Vec<_> = dialects.collect::<Result<_>>()?;
        let mut names = HashSet::new();
        let is_first =
            |&at: &usize| dialects[at].encoding.is_some() && names.insert(tables.dialects[at].name);
        let encoded_dialects = (0..dialects.len()).filter(is_first).collect();
        let is_builtin =
            Vec::from_iter(tables.dialects.iter().map(|dialect| dialect.name == "builtin"));
        let item_limit = MAX_EXPANDED_ITEMS.max(tables.file_len);

        let (num_attributes, num_types) = (offsets.count()?, offsets.count()?);
        let attributes =
            Table::new("attribute", num_attributes, &mut offsets, &mut entries, &is_builtin)?;
        let types = Table::new("type", num_types, &mut offsets, &mut entries, &is_builtin)?;
        offsets.finish("the sizes of the attributes and types")?;
        Ok(Self {
            layouts: Layouts::new(tables.version),
            tables,
            dialects,
            encoded_dialects,
            attributes,
            types,
            properties: properties::find_entries(properties)?,
            file_names: FileNames::default(),
            named_resources: None,
            depth: 0,
            items_left: item_limit,
            item_limit,
        })
    }

    /// The type with an index that was read at the offset `at`.
    #[inline]
    pub(in crate::bytecode) fn ty(&mut self, ctx: &Context, index: u64, at: usize) -> Result<Type> {
        if let Some(Interned::Type(ty)) = self.types.decoded(index) {
            return Ok(ty);
        }
        let value = self.decode(ctx, DataKind::Type, index, at)?;
        Ok(value.try_into().expect("the table of types has only types"))
    }

    /// Whether a dialect in the file has an older version than the one that is registered.
    pub(in crate::bytecode) fn needs_upgrade(&self) -> bool {
        self.outdated().next().is_some()
    }

    /// Runs the upgrades of those dialects.
    pub(in crate::bytecode) fn upgrade(
        &self,
        ir: &mut Ir,
        module: Op,
    ) -> std::result::Result<(), Diagnostic> {
        self.outdated().try_for_each(|(encoding, from)| encoding.upgrade(ir, module, from))
    }

    fn outdated(&self) -> impl Iterator<Item = (&SharedEncoding, &[u64])> {
        self.encoded_dialects.iter().filter_map(|&index| {
            let Dialect { encoding, version } = &self.dialects[index];
            let encoding = encoding.as_ref()?;
            (version[..] < *encoding.version()).then_some((encoding, &version[..]))
        })
    }

    fn attribute(&mut self, ctx: &Context, index: u64, at: usize) -> Result<Attribute> {
        match self.attribute_or_location(ctx, index, at)? {
            Interned::Attribute(attribute) => Ok(attribute),
            Interned::Location(location) => Attribute::new(ctx, AttributeKind::Location(location))
                .map_err(|reason| DecodeError::new(at, reason)),
            Interned::Type(_) => unreachable!("the table of attributes has no types"),
        }
    }

    /// An entry of the table of attributes. A location is not wrapped in an attribute.
    #[inline]
    fn attribute_or_location(&mut self, ctx: &Context, index: u64, at: usize) -> Result<Interned> {
        match self.attributes.decoded(index) {
            Some(value) => Ok(value),
            None => self.decode(ctx, DataKind::Attribute, index, at),
        }
    }

    /// Decodes an entry that has no value yet. Every recursion passes through here.
    fn decode(&mut self, ctx: &Context, kind: DataKind, index: u64, at: usize) -> Result<Interned> {
        if self.depth > MAX_NESTING + EXTRA_DEPTH {
            return Err(too_deep(at));
        }
        let (bytes, form) = self.table(kind).open(index, at)?;
        self.depth += 1;
        let value = match form {
            Form::Text => self.text(ctx, kind, index, bytes),
            Form::Builtin => EntryReader::new(ctx, self, bytes, None).builtin(kind),
            Form::Dialect(dialect) => {
                EntryReader::new(ctx, self, bytes, Some(dialect)).of_dialect(kind)
            }
        };
        self.depth -= 1;
        self.table(kind).close(index, value.as_ref().ok().copied());
        value
    }

    fn table(&mut self, kind: DataKind) -> &mut Table<'a> {
        match kind {
            DataKind::Type => &mut self.types,
            DataKind::Attribute => &mut self.attributes,
        }
    }

    /// Counts `items` that are about to be copied against `items_left`.
    #[inline]
    fn count_expanded_items(&mut self, at: usize, items: usize) -> Result<()> {
        self.items_left = self.items_left.checked_sub(items).ok_or_else(|| self.too_many(at))?;
        Ok(())
    }

    #[cold]
    fn too_many(&self, at: usize) -> DecodeError {
        let (what, limit) = ("shared attributes expand to more", self.item_limit);
        let problem = format_args!("{what} than the limit of {limit} for a file of this size");
        DecodeError::new(at, problem)
    }
}

impl Dialect {
    fn new(ctx: &Context, input: &InputDialect<'_>) -> Result<Self> {
        let (name, mut version) = (input.name, Vec::new());
        let encoding = encoding_of(ctx, name).cloned();
        if let Some(mut bytes) = input.version.filter(|_| ctx.has_dialect(name)) {
            let at = bytes.offset();
            while !bytes.is_empty() {
                version.push(bytes.varint()?);
            }
            let known = encoding.as_ref().map_or(&[][..], |encoding| encoding.version());
            if version[..] > *known {
                let found = &version[..version.len().min(8)];
                return Err(DecodeError::new(
                    at,
                    format_args!(
                        "the dialect '{name}' has the version {found:?}, which is newer than {known:?}"
                    ),
                ));
            }
        }
        Ok(Self { encoding, version })
    }
}

#[cold]
fn too_deep(at: usize) -> DecodeError {
    let what = "types, attributes and locations";
    DecodeError::new(at, format_args!("{what} nest deeper than the limit of {MAX_NESTING} levels"))
}
