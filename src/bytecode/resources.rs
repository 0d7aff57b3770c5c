//! The two sections of resources.
//!
//! One holds the values, one after another. The other describes them in groups: the number of
//! groups that belong to tools, those groups, and then the groups of dialects. A group is its owner
//! and a list of keys, each with its value's size and kind. Attributes refer to the entries of the
//! dialects' groups by number.

use std::cell::OnceCell;

use super::decoder::Decoder;
use super::encoder::Encoder;
use super::error::{DecodeError, Result};
use super::sections::{Pieces, Section, Sections};
use super::shared::{InputDialect, OutputTables};
use super::strings::Strings;
use crate::context::{Blob, Context, FileMetadata, Resource, ResourceGroup, ResourceValue};
use crate::text::{excerpt, is_bare_identifier};

// The kinds of values.
const BLOB: u8 = 0;
const BOOL: u8 = 1;
const STRING: u8 = 2;

/// A resource of the builtin dialect in a file that is being read.
pub(super) struct InputResource<'a> {
    pub(super) name: &'a [u8],
    /// `None` if the file only declares it.
    blob: Option<BlobBytes<'a>>,
    /// The context keeps the blob alive for ops that are loaded later.
    created: OnceCell<(Resource, Context)>,
}

impl InputResource<'_> {
    /// The first call copies the blob out of the file.
    pub(super) fn get(&self, ctx: &Context) -> Resource {
        let (resource, _) = self.created.get_or_init(|| {
            let resource = Resource::from_file(ctx, self.name);
            if let Some(blob) = self.blob {
                resource.set_blob(ctx, blob.to_blob()).expect("the resource is new");
            }
            (resource, ctx.clone())
        });
        *resource
    }
}

/// A blob that is still in the file. Its alignment has been checked.
#[derive(Clone, Copy)]
struct BlobBytes<'a> {
    alignment: u32,
    bytes: &'a [u8],
}

impl<'a> BlobBytes<'a> {
    fn read(from: &mut Decoder<'a>) -> Result<Self> {
        let (alignment, len) = (from.varint()?, from.varint()?);
        // The alignment zero, which text allows for an empty blob, is written as one.
        if len == 0 && alignment <= 1 {
            return Ok(Self { alignment: 0, bytes: &[] });
        }
        from.align(alignment)?;
        let alignment = alignment.try_into().expect("the file is longer than its alignment");
        Ok(Self { alignment, bytes: from.bytes(len)? })
    }

    fn to_blob(self) -> Blob {
        Blob::new(self.alignment, self.bytes.to_vec()).expect("the alignment has been checked")
    }
}

/// The resources of a file that is being read.
#[derive(Default)]
pub(super) struct InputResources<'a> {
    /// What each number stands for. `None` if its dialect is not builtin.
    pub(super) numbered: Vec<Option<InputResource<'a>>>,
    pub(super) metadata: FileMetadata,
}

impl<'a> InputResources<'a> {
    pub(super) fn read(
        ctx: &Context,
        sections: &Sections<'a>,
        strings: &Strings<'a>,
        dialects: &[InputDialect<'a>],
        allow_unregistered: bool,
    ) -> Result<Self> {
        let mut all = Self::default();
        let is_absent = |section| sections.optional(section).is_none();
        if is_absent(Section::Resources) && is_absent(Section::ResourceOffsets) {
            return Ok(all);
        }
        let (index, values) =
            (sections.required(Section::ResourceOffsets)?, sections.required(Section::Resources)?);
        let mut reader = GroupReader { index, values, strings };
        for _ in 0..reader.index.count()? {
            let owner = strings.read(&mut reader.index)?;
            all.metadata.external_resources.push(reader.group(owner)?);
        }
        while !reader.index.is_empty() {
            let start = reader.index;
            let owner = dialects[reader.index.index(dialects.len(), "dialect")?].name;
            if owner == "builtin" {
                for _ in 0..reader.index.count()? {
                    all.numbered.push(Some(reader.builtin_resource()?));
                }
                continue;
            }
            let count = reader.index.peek().count()?;
            let (group, shown) = (reader.group(owner.as_bytes())?, excerpt(owner.as_bytes()));
            if ctx.has_dialect(owner) && count != 0 {
                return Err(start.error(format_args!("the dialect '{shown}' has no resources")));
            }
            ctx.check_dialect(owner, allow_unregistered).map_err(|message| start.error(message))?;
            all.numbered.extend((0..count).map(|_| None));
            all.metadata.dialect_resources.push(group);
        }
        Ok(all)
    }
}

struct GroupReader<'r, 'a> {
    index: Decoder<'a>,
    values: Decoder<'a>,
    strings: &'r Strings<'a>,
}

impl<'a> GroupReader<'_, 'a> {
    fn builtin_resource(&mut self) -> Result<InputResource<'a>> {
        let (name, kind, mut value) = self.entry()?;
        if kind != BLOB {
            return Err(value.error(format_args!("the resource '{}' is no blob", excerpt(name))));
        }
        let blob = if value.is_empty() { None } else { Some(BlobBytes::read(&mut value)?) };
        value.finish("a resource")?;
        Ok(InputResource { name, blob, created: OnceCell::new() })
    }

    /// A group that is kept as metadata.
    fn group(&mut self, owner: &[u8]) -> Result<ResourceGroup> {
        self.strings.count_copy(owner.len(), self.index.offset())?;
        if !is_bare_identifier(owner) {
            let message = format_args!("'{}' cannot name a group of resources", excerpt(owner));
            return Err(self.index.error(message));
        }
        let mut entries = Vec::new();
        for _ in 0..self.index.count()? {
            let (key, kind, mut value) = self.entry()?;
            if !value.is_empty() {
                entries.push((key.to_vec(), self.value(kind, &mut value)?));
                value.finish("a resource")?;
            }
        }
        Ok(ResourceGroup { owner: String::from_utf8_lossy(owner).into_owned(), entries })
    }

    /// The next key, and the kind and bytes of its value. A declaration has no bytes.
    fn entry(&mut self) -> Result<(&'a [u8], u8, Decoder<'a>)> {
        let key = self.strings.read(&mut self.index)?;
        self.strings.count_copy(key.len(), self.index.offset())?;
        let (len, kind) = (self.index.varint()?, self.index.byte()?);
        Ok((key, kind, self.values.split(len)?))
    }

    fn value(&self, kind: u8, from: &mut Decoder<'a>) -> Result<ResourceValue> {
        Ok(match kind {
            BLOB => ResourceValue::Blob(BlobBytes::read(from)?.to_blob()),
            BOOL => ResourceValue::Bool(from.byte()? != 0),
            STRING => {
                let string = self.strings.read(from)?;
                self.strings.count_copy(string.len(), from.offset())?;
                ResourceValue::String(string.to_vec())
            }
            _ => {
                let message = format_args!("no kind of resource has the number {kind}");
                return Err(DecodeError::new(self.index.offset() - 1, message));
            }
        })
    }
}

/// The two sections of a file that is being written. Blobs are borrowed.
pub(super) struct OutputResources<'a> {
    pub(super) index: Encoder,
    pub(super) values: Pieces<'a>,
    /// What the section of values needs, for its blobs to be aligned in the file.
    pub(super) alignment: u64,
}

impl<'a> OutputResources<'a> {
    /// Writes the resources in `tables`, each under its entry in `keys`, and `metadata`.
    pub(super) fn new(
        ctx: &'a Context,
        tables: &mut OutputTables,
        keys: &[Vec<u8>],
        metadata: Option<&'a FileMetadata>,
    ) -> Self {
        let mut out = Self { index: Encoder::default(), values: Pieces::default(), alignment: 1 };
        let (of_tools, of_dialects) = match metadata {
            Some(all) => (&all.external_resources[..], &all.dialect_resources[..]),
            None => Default::default(),
        };
        out.index.usize(of_tools.len());
        for group in of_tools {
            out.index.varint(tables.strings.add(group.owner.as_bytes()));
            out.group(tables, group);
        }
        // These come first among the dialects, so that their numbers start at zero.
        if !tables.resources.is_empty() {
            out.index.varint(tables.dialect("builtin"));
            out.index.usize(tables.resources.len());
            for (resource, key) in tables.resources.iter().zip(keys) {
                let start = out.values.len;
                if let Some(blob) = resource.blob(ctx) {
                    out.blob(blob);
                }
                out.describe(tables.strings.add(key), start, BLOB);
            }
        }
        for group in of_dialects.iter().filter(|group| !group.entries.is_empty()) {
            out.index.varint(tables.dialect(&group.owner));
            out.group(tables, group);
        }
        out
    }

    fn group(&mut self, tables: &mut OutputTables, group: &'a ResourceGroup) {
        self.index.usize(group.entries.len());
        for (key, value) in &group.entries {
            let start = self.values.len;
            let kind = match value {
                ResourceValue::Blob(blob) => {
                    self.blob(blob);
                    BLOB
                }
                ResourceValue::Bool(value) => {
                    self.values.push(vec![u8::from(*value)]);
                    BOOL
                }
                ResourceValue::String(string) => {
                    self.varints(&[tables.strings.add(string)]);
                    STRING
                }
            };
            self.describe(tables.strings.add(key), start, kind);
        }
    }

    fn blob(&mut self, blob: &'a Blob) {
        // MLIR refuses to read an alignment of zero.
        let alignment = u64::from(blob.alignment().max(1));
        self.alignment = self.alignment.max(alignment);
        self.varints(&[alignment, blob.bytes().len() as u64]);
        self.values.align(alignment);
        self.values.push(blob.bytes());
    }

    fn varints(&mut self, numbers: &[u64]) {
        let mut piece = Encoder::default();
        numbers.iter().for_each(|&number| piece.varint(number));
        self.values.push(piece.buffer);
    }

    /// Describes the value that has been written from `start` on.
    fn describe(&mut self, key: u64, start: u64, kind: u8) {
        self.index.varint(key);
        self.index.varint(self.values.len - start);
        self.index.byte(kind);
    }
}
