//! The section of dialects and op names.
//!
//! It lists the dialects, each with a flag and then a section if it has a version. The number of op
//! names follows, and the names in groups of one dialect. A name is stored without its dialect, and
//! with a flag that says whether the writer had the op registered.

use hashbrown::HashMap;

use super::data::encoding_of;
use super::decoder::Decoder;
use super::encoder::Encoder;
use super::error::{DecodeError, Result};
use super::sections::Section;
use super::shared::{InputDialect, InputTables, OutputTables};
use super::strings::Strings;
use crate::context::{Context, OpName};
use crate::ir::DialectVersions;

/// An op name of a file that is being read. It is interned only if an op that is read has it.
pub(super) struct InputName {
    dialect: usize,
    /// The string after the dialect and its dot.
    rest: usize,
    pub(super) was_registered: bool,
    interned: Option<OpName>,
}

/// The op names of a file that is being written, in the order of first use.
#[derive(Default)]
pub(super) struct OutputNames {
    /// The dialect, the string after it, and whether the op is registered.
    names: Vec<(u64, u64, bool)>,
    indices: HashMap<OpName, u64>,
}

pub(super) fn read<'a>(
    mut section: Decoder<'a>,
    strings: &Strings<'a>,
) -> Result<(Vec<InputDialect<'a>>, Vec<InputName>)> {
    let mut dialects = Vec::new();
    for _ in 0..section.count()? {
        let (name, has_version) = section.varint_with_flag()?;
        let name = strings.get(section.check_index(name, strings.len(), "string")?);
        strings.count_copy(name.len(), section.offset())?;
        let name =
            str::from_utf8(name).map_err(|_| section.error("a dialect's name is not UTF-8"))?;
        let version =
            if has_version { Some(Section::DialectVersion.read(&mut section)?) } else { None };
        dialects.push(InputDialect { name, version });
    }
    // The total is only a hint.
    section.varint()?;
    let mut names = Vec::new();
    while !section.is_empty() {
        let dialect = section.index(dialects.len(), "dialect")?;
        for _ in 0..section.count()? {
            let (rest, was_registered) = section.varint_with_flag()?;
            let rest = section.check_index(rest, strings.len(), "string")?;
            names.push(InputName { dialect, rest, was_registered, interned: None });
        }
    }
    Ok((dialects, names))
}

/// The versions of the dialects that `ctx` lacks. Only those dialects can decode them.
pub(super) fn unregistered_versions(ctx: &Context, all: &[InputDialect<'_>]) -> DialectVersions {
    let unregistered = all.iter().filter(|dialect| !ctx.has_dialect(dialect.name));
    let entry =
        |dialect: &InputDialect<'_>| Some((dialect.name.into(), dialect.version?.rest().to_vec()));
    unregistered.filter_map(entry).collect()
}

/// The version that is written for a registered dialect, if it has one.
fn registered_version(ctx: &Context, dialect: &str) -> Option<Vec<u8>> {
    let mut bytes = Encoder::default();
    encoding_of(ctx, dialect)?.version().iter().for_each(|&number| bytes.varint(number));
    Some(bytes.buffer).filter(|bytes| !bytes.is_empty())
}

impl InputName {
    /// `at` is the offset of an op that has the name.
    pub(super) fn get(
        &mut self,
        ctx: &Context,
        tables: &InputTables<'_>,
        at: usize,
    ) -> Result<OpName> {
        if let Some(name) = self.interned {
            return Ok(name);
        }
        let (dialect, rest) = (tables.dialects[self.dialect].name, tables.strings.get(self.rest));
        tables.strings.count_copy(dialect.len() + rest.len(), at)?;
        let dot = if rest.is_empty() { "" } else { "." };
        let text = [dialect.as_bytes(), dot.as_bytes(), rest].concat();
        let name = OpName::from_file(ctx, &text, tables.allow_unregistered);
        Ok(*self.interned.insert(name.map_err(|message| DecodeError::new(at, message))?))
    }
}

impl OutputNames {
    /// The index of `name`, which is added if it is new.
    pub(super) fn add(&mut self, ctx: &Context, tables: &mut OutputTables, name: OpName) -> u64 {
        *self.indices.entry(name).or_insert_with(|| {
            // An empty rest stands for a name without a dot, so a final dot stays with the dialect.
            let text = name.as_str(ctx);
            let parts = text.split_once('.').filter(|(_, rest)| !rest.is_empty());
            let (dialect, rest) = parts.unwrap_or((text, ""));
            let (dialect, rest) = (tables.dialect(dialect), tables.strings.add(rest.as_bytes()));
            self.names.push((dialect, rest, name.is_registered(ctx)));
            self.names.len() as u64 - 1
        })
    }

    /// The section. `kept` has the versions of the file that the ops were read from.
    pub(super) fn write(
        &self,
        ctx: &Context,
        tables: &mut OutputTables,
        kept: Option<&DialectVersions>,
    ) -> Vec<u8> {
        // Such a dialect may be in use even if no entry is its own, inside the text of another's.
        for name in kept.into_iter().flat_map(DialectVersions::keys) {
            tables.dialect(name);
        }
        let mut out = Encoder::default();
        out.usize(tables.dialects.len());
        for name in &tables.dialects {
            let version = kept.and_then(|all| all.get(name).cloned());
            let version = version.or_else(|| registered_version(ctx, name));
            out.varint_with_flag(tables.strings.add(name.as_bytes()), version.is_some());
            if let Some(version) = version {
                Section::DialectVersion.write(&mut out, &version);
            }
        }
        out.usize(self.names.len());
        for group in self.names.chunk_by(|a, b| a.0 == b.0) {
            out.varint(group[0].0);
            out.usize(group.len());
            for &(_, rest, is_registered) in group {
                out.varint_with_flag(rest, is_registered);
            }
        }
        out.buffer
    }
}
