//! A file whose tables have been found, ready for its ops to be read.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;

use super::ReadOptions;
use super::regions::{IrReader, Skipped};
use crate::bytecode::data::DataReader;
use crate::bytecode::decoder::Decoder;
use crate::bytecode::dialects::{self, InputName};
use crate::bytecode::error::{DecodeError, Result};
use crate::bytecode::resources::InputResources;
use crate::bytecode::sections::{Preamble, Section, Sections};
use crate::bytecode::shared::InputTables;
use crate::bytecode::strings::Strings;
use crate::context::{Attribute, Context, FileMetadata, Location, OpName, RawAttribute, RawOpName};
use crate::diagnostic::Diagnostic;
use crate::ir::{FileData, Ir, Op};
use crate::text::excerpt;

pub(super) struct File<'a> {
    origin: Origin<'a>,
    pub(super) data: DataReader<'a>,
    names: Vec<InputName>,
    /// By the indices of the name, properties and attributes. Most ops repeat an earlier entry.
    op_data: HashMap<Key, RawOpData>,
}

/// An op's name, properties and attributes.
type OpData = (OpName, Option<Attribute>, Option<Attribute>);

/// Keys and values take 12 bytes each, since the time of a lookup is mostly its cache miss.
type RawOpData = (RawOpName, Option<RawAttribute>, Option<RawAttribute>);

#[derive(PartialEq, Eq)]
struct Key([u32; 3]);

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.0.iter().fold(0, |all, &index| all << 32 | u128::from(index)));
    }
}

/// What errors say about the file as a whole.
#[derive(Clone, Copy)]
struct Origin<'a> {
    location: Location,
    preamble: Option<Preamble<'a>>,
}

/// What reading a file gives.
pub(super) struct Contents<'a> {
    pub(super) file: File<'a>,
    pub(super) module: Op,
    pub(super) skipped: Vec<Skipped<'a>>,
}

/// How much of a file to read at first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    All,
    WithoutBodies,
}

impl<'a> File<'a> {
    pub(super) fn read(
        ir: &mut Ir,
        bytes: &'a [u8],
        options: ReadOptions<'_>,
        extent: Extent,
    ) -> std::result::Result<Contents<'a>, Diagnostic> {
        ir.sweep_files_if_due();
        let location = Location::file(ir, options.file_name, 0, 0);
        let mut origin = Origin { location, preamble: None };
        let contents = Self::open(ir, bytes, options, &mut origin)
            .and_then(|(file, ops, metadata)| file.read_module(ir, ops, metadata, options, extent))
            .map_err(|error| origin.diagnostic(ir, &error))?;
        if let Err(error) = contents.file.data.upgrade(ir, contents.module) {
            if contents.module.is_live(ir) {
                ir.erase_op(contents.module);
            }
            return Err(error.located(ir));
        }
        Ok(contents)
    }

    /// Reads the regions of an op that were skipped.
    pub(super) fn read_skipped(
        &mut self,
        ir: &mut Ir,
        (op, section): Skipped<'a>,
    ) -> std::result::Result<(), Diagnostic> {
        let regions = op.num_regions(ir);
        let result = IrReader::new(ir, self, section, regions).read_regions_of(op);
        result.map_err(|error| self.origin.diagnostic(ir, &error))
    }

    #[inline]
    pub(super) fn num_names(&self) -> usize {
        self.names.len()
    }

    /// Looks up the indices of the op at the offset `at`. That of the name has been checked.
    #[inline(always)]
    pub(super) fn op_data(
        &mut self,
        ctx: &Context,
        name: usize,
        properties: Option<u64>,
        attributes: Option<u64>,
        at: usize,
    ) -> Result<OpData> {
        // No table is this long, so larger indices can share a key that is never stored.
        const OUT_OF_RANGE: u64 = 1 << 31;
        let bits = |index: Option<u64>| index.map_or(0, |index| index.min(OUT_OF_RANGE) as u32 + 1);
        let key = Key([name as u32, bits(properties), bits(attributes)]);
        let (name, properties, attributes) = match self.op_data.get(&key) {
            Some(&known) => known,
            None => {
                let new = self.new_op_data(ctx, name, properties, attributes, at)?;
                *self.op_data.entry(key).or_insert(new)
            }
        };
        let handle = |raw: Option<RawAttribute>| raw.map(|raw| raw.to_handle(ctx));
        Ok((name.to_handle(ctx), handle(properties), handle(attributes)))
    }

    #[inline(never)]
    fn new_op_data(
        &mut self,
        ctx: &Context,
        name: usize,
        properties: Option<u64>,
        attributes: Option<u64>,
        at: usize,
    ) -> Result<RawOpData> {
        let entry = &mut self.names[name];
        let name = entry.get(ctx, &self.data.tables, at)?;
        let (properties, attributes) =
            self.data.op_data(ctx, name, entry.was_registered, properties, attributes, at)?;
        let raw = |all: Option<Attribute>| all.map(|all| all.raw(ctx));
        Ok((name.raw(ctx), raw(properties), raw(attributes)))
    }

    /// Also returns the section of ops and the file's metadata.
    fn open(
        ctx: &Context,
        bytes: &'a [u8],
        ReadOptions { allow_unregistered, .. }: ReadOptions<'_>,
        origin: &mut Origin<'a>,
    ) -> Result<(Self, Decoder<'a>, FileMetadata)> {
        let mut input = Decoder::new(bytes);
        let version = origin.preamble.insert(Preamble::read(&mut input)?).version;
        let sections = Sections::read(input)?;
        let strings = Strings::new(sections.required(Section::Strings)?, bytes.len())?;
        let (dialects, names) = dialects::read(sections.required(Section::Dialects)?, &strings)?;
        let InputResources { numbered: resources, metadata } =
            InputResources::read(ctx, &sections, &strings, &dialects, allow_unregistered)?;
        let data = DataReader::new(
            ctx,
            InputTables {
                version,
                file_len: bytes.len(),
                strings,
                dialects,
                resources,
                allow_unregistered,
            },
            sections.required(Section::EntryOffsets)?,
            sections.required(Section::Entries)?,
            sections.required(Section::Properties)?,
        )?;
        let file = Self { origin: *origin, data, names, op_data: HashMap::new() };
        Ok((file, sections.required(Section::Ops)?, metadata))
    }

    fn read_module(
        mut self,
        ir: &mut Ir,
        ops: Decoder<'a>,
        metadata: FileMetadata,
        options: ReadOptions<'_>,
        extent: Extent,
    ) -> Result<Contents<'a>> {
        // An upgrade may have to change a function's callers and its body together.
        let skips_bodies = extent == Extent::WithoutBodies && !self.data.needs_upgrade();
        let location = self.origin.location;
        let dialect_versions = dialects::unregistered_versions(ir, &self.data.tables.dialects);
        let mut reader = IrReader::new(ir, &mut self, ops, 1);
        reader.skipped = skips_bodies.then(Vec::new);
        let block = reader.read_top_level()?;
        let (skipped, ir) = (reader.skipped.take().unwrap_or_default(), &mut *reader.ir);
        let module = ir.take_top_level(block, location, options.implicit_module);
        let module = module.map_err(|why| ops.error(why))?;
        ir.set_file_data(module, FileData { metadata, dialect_versions });
        drop(reader);
        Ok(Contents { file: self, module, skipped })
    }
}

impl Origin<'_> {
    #[cold]
    fn diagnostic(self, ctx: &Context, error: &DecodeError) -> Diagnostic {
        let message = format_args!("cannot read the bytecode {error}");
        let mut diagnostic = Diagnostic::error(self.location, message);
        if let Some(Preamble { version, producer }) = self.preamble {
            let producer = excerpt(producer);
            let note = format_args!("the file has version {version} and is from '{producer}'");
            diagnostic = diagnostic.note_at(self.location, note);
        }
        diagnostic.located(ctx)
    }
}
