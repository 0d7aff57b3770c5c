//! Locations.
//!
//! Nearly every op has a file position of its own. Those are packed into their handles, and decoding
//! one again is cheaper than remembering it, so they bypass the table of decoded values.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::codes::attribute::*;
use super::{DataReader, EntryReader};
use crate::bytecode::error::{DecodeError, Result};
use crate::context::{Context, FileName, Interned, Location, LocationKind};

/// The interned names of files, by the index of their string attributes.
#[derive(Default)]
pub(super) struct FileNames {
    last: Option<(u64, FileName)>,
    all: HashMap<u64, FileName>,
}

impl FileNames {
    #[inline]
    fn get(&mut self, index: u64) -> Option<FileName> {
        if self.last.is_none_or(|(last, _)| last != index) {
            self.last = Some((index, *self.all.get(&index)?));
        }
        self.last.map(|(_, name)| name)
    }
}

impl DataReader<'_> {
    /// The location with an index that was read at the offset `at`.
    #[inline(always)]
    pub(in crate::bytecode) fn location(
        &mut self,
        ctx: &Context,
        index: u64,
        at: usize,
    ) -> Result<Location> {
        match self.position_in_known_file(ctx, index) {
            Some(position) => Ok(position),
            None => self.other_location(ctx, index, at),
        }
    }

    #[inline(never)]
    fn other_location(&mut self, ctx: &Context, index: u64, at: usize) -> Result<Location> {
        match self.attribute_or_location(ctx, index, at)? {
            Interned::Location(location) => Ok(location),
            _ => Err(not_a_location(index, at)),
        }
    }

    /// The location, if it is a valid position in a file that has occurred before.
    #[inline(always)]
    fn position_in_known_file(&mut self, ctx: &Context, index: u64) -> Option<Location> {
        let (mut bytes, end) = self.attributes.builtin_entry(index)?;
        if bytes.varint().ok()? != FILE_POSITION {
            return None;
        }
        let file = self.file_names.get(bytes.varint().ok()?)?;
        let line = bytes.varint().ok()?.try_into().ok()?;
        let column = bytes.varint().ok()?.try_into().ok()?;
        (bytes.offset() == end).then(|| Location::in_file(ctx, file, line, column))
    }
}

impl EntryReader<'_, '_> {
    /// Reads what follows `code`, if that is the code of a location.
    pub(super) fn builtin_location(&mut self, code: u64) -> Result<Option<Location>> {
        let kind = match code {
            UNKNOWN_LOCATION => LocationKind::Unknown,
            NAMED_LOCATION => LocationKind::Name { name: self.name()?, child: self.location()? },
            CALL_SITE => {
                LocationKind::CallSite { callee: self.location()?, caller: self.location()? }
            }
            FILE_POSITION | FILE_RANGE => return self.place_in_file(code).map(Some),
            FUSED | FUSED_WITH_METADATA => return self.fused(code).map(Some),
            _ => return Ok(None),
        };
        self.checked(Location::new(self.ctx, kind)).map(Some)
    }

    fn location(&mut self) -> Result<Location> {
        let (at, index) = (self.bytes.offset(), self.varint()?);
        self.data.location(self.ctx, index, at)
    }

    fn place_in_file(&mut self, code: u64) -> Result<Location> {
        let file = self.file_name()?;
        let count = if code == FILE_RANGE { self.varint()? } else { 2 };
        if count > 4 {
            return Err(self.error(format_args!("a range in a file cannot have {count} numbers")));
        }
        let mut numbers = [0; 4];
        for number in &mut numbers[..count as usize] {
            let value = self.varint()?.try_into();
            *number = value.map_err(|_| self.error("a line or column does not fit in 32 bits"))?;
        }
        let [line, column, third, fourth] = numbers;
        let end = match count {
            3 => (line, third),
            4 => (third, fourth),
            _ => (line, column),
        };
        Ok(Location::range_in_file(self.ctx, file, (line, column), end))
    }

    fn file_name(&mut self) -> Result<FileName> {
        let index = self.bytes.peek().varint()?;
        let name = self.name()?.as_bytes(self.ctx);
        let known = self.data.file_names.all.entry(index);
        Ok(*known.or_insert_with(|| FileName::new(self.ctx, name)))
    }

    fn fused(&mut self, code: u64) -> Result<Location> {
        let mut locations = SmallVec::<[_; 4]>::new();
        for _ in 0..self.bytes.count()? {
            locations.push(self.location()?);
        }
        let metadata = self.attribute_if(code == FUSED_WITH_METADATA)?;
        self.count_expanded_items(Location::parts_copied(self.ctx, &locations, metadata))?;
        let kind = LocationKind::Fused { locations: &locations, metadata };
        self.checked(Location::new(self.ctx, kind))
    }
}

#[cold]
fn not_a_location(index: u64, at: usize) -> DecodeError {
    DecodeError::new(at, format_args!("attribute number {index} is not a location"))
}
