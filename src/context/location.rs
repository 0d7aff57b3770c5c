//! Source locations.
//!
//! Nearly every op has a file, line and column of its own, so these are packed into the handle
//! and never hashed. A position is interned only if it does not fit, which keeps handles canonical.

use std::{fmt, slice};

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::error::or_panic;
use super::nested::{Entry, LocalSummary, Summary, nested};
use super::{
    Attribute, Context, ContextId, Escaped, Identifier, InvalidValue, hash_without_context,
};

/// Where something came from. Equal handles mean equal locations.
///
/// [`Location::new`] makes any location, and returns an error if it is invalid. The named
/// constructors panic where it would fail, which is only past the [`limits`](super::limits). A
/// front end that has byte offsets gets its locations from a
/// [`LineIndex`](crate::diagnostic::LineIndex).
///
/// ```
/// use ixir::context::{Context, Location};
///
/// let ctx = &Context::default();
/// let (body, call) = (Location::file(ctx, "a.toy", 2, 5), Location::file(ctx, "a.toy", 9, 1));
/// let inlined = Location::call_site(ctx, body, call);
/// assert_eq!(inlined.position(ctx).unwrap().to_string(), "a.toy:2:5");
/// assert_eq!(Location::fused(ctx, &[body, Location::unknown(ctx), body]), body);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    raw: RawLocation,
    context: ContextId,
}

/// The kind and parts of a [`Location`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationKind<'a> {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`.
    #[doc(alias = "FileLineColLoc")]
    File(FilePosition<'a>),
    /// `"file":1:2 to 3:4`. An empty range is interned as a [`Self::File`].
    FileRange {
        /// Where it starts.
        start: FilePosition<'a>,
        /// The line on which it ends.
        end_line: u32,
        /// The first column past its end.
        end_column: u32,
    },
    /// `"name"(child)`.
    Name {
        /// The name of a variable, a pass or the like.
        name: Identifier,
        /// What is named, which may be unknown.
        child: Location,
    },
    /// `callsite(callee at caller)`.
    CallSite {
        /// The location in the function that was called.
        callee: Location,
        /// The location of the call.
        caller: Location,
    },
    /// `fused<metadata>[a, b]`. Interning drops unknown and repeated parts, flattens parts fused
    /// with the same metadata, and reduces a lone part without metadata to itself.
    Fused {
        /// The parts.
        locations: &'a [Location],
        /// Why they were fused.
        metadata: Option<Attribute>,
    },
}

/// A position in a file. It displays as `file:line:column`, with control characters escaped, and
/// sorts in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FilePosition<'a> {
    /// The file's name.
    pub file: &'a [u8],
    /// Counted from one.
    pub line: u32,
    /// In bytes, counted from one.
    pub column: u32,
}

impl Location {
    /// Makes a location, or returns which limit it breaks.
    pub fn new(ctx: &Context, kind: LocationKind<'_>) -> Result<Self, InvalidValue> {
        let stored = match kind {
            LocationKind::Unknown => return Ok(Self::unknown(ctx)),
            LocationKind::File(at) => return Ok(Self::file(ctx, at.file, at.line, at.column)),
            LocationKind::FileRange { start, end_line, end_column } => {
                let (file, end) = (FileName::new(ctx, start.file), (end_line, end_column));
                return Ok(Self::range_in_file(ctx, file, (start.line, start.column), end));
            }
            LocationKind::Name { name, child } => InternedLocation::Name { name, child },
            LocationKind::CallSite { callee, caller } => {
                InternedLocation::CallSite { callee, caller }
            }
            LocationKind::Fused { locations: &[part], metadata: Some(metadata) }
                if part.parts_fused_with(ctx, Some(metadata)).is_none() =>
            {
                InternedLocation::Annotated { part, metadata }
            }
            LocationKind::Fused { locations, metadata } => {
                let mut locations = flatten(ctx, locations, metadata);
                if locations.is_empty() {
                    locations.push(Self::unknown(ctx));
                }
                match (&locations[..], metadata) {
                    (&[only], None) => return Ok(only),
                    (&[part], Some(metadata)) => InternedLocation::Annotated { part, metadata },
                    (parts, _) => InternedLocation::Fused { locations: parts.into(), metadata },
                }
            }
        };
        Self::intern(ctx, stored)
    }

    /// `unknown`.
    #[inline]
    pub fn unknown(ctx: &Context) -> Self {
        RawLocation::default().to_handle(ctx)
    }

    /// `"name":line:column`, both counted from one, and the column in bytes.
    pub fn file(ctx: &Context, name: impl AsRef<[u8]>, line: u32, column: u32) -> Self {
        Self::in_file(ctx, FileName::new(ctx, name.as_ref()), line, column)
    }

    /// `"name"(child)`.
    #[track_caller]
    pub fn name(ctx: &Context, name: impl AsRef<[u8]>, child: Location) -> Self {
        or_panic(Self::new(ctx, LocationKind::Name { name: Identifier::new(ctx, name), child }))
    }

    /// `callsite(callee at caller)`.
    #[track_caller]
    pub fn call_site(ctx: &Context, callee: Location, caller: Location) -> Self {
        or_panic(Self::new(ctx, LocationKind::CallSite { callee, caller }))
    }

    /// `fused[locations]`, simplified as [`LocationKind::Fused`] says. Linear in the parts,
    /// those of fused parts included, so fuse many locations in one call and not one by one.
    #[track_caller]
    pub fn fused(ctx: &Context, locations: &[Location]) -> Self {
        or_panic(Self::new(ctx, LocationKind::Fused { locations, metadata: None }))
    }

    /// The location's kind and parts.
    #[inline]
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> LocationKind<'_> {
        let at = |file: FileName, (line, column)| FilePosition {
            file: file.as_bytes(ctx),
            line,
            column,
        };
        let Some(entry) = self.stored(ctx) else {
            return match self.raw.packed_position() {
                Some((file, line, column)) => LocationKind::File(at(file, (line, column))),
                None => LocationKind::Unknown,
            };
        };
        match entry.kind {
            InternedLocation::Range { file, start, end } if start == end => {
                LocationKind::File(at(file, start))
            }
            InternedLocation::Range { file, start, end: (end_line, end_column) } => {
                LocationKind::FileRange { start: at(file, start), end_line, end_column }
            }
            InternedLocation::Name { name, child } => LocationKind::Name { name, child },
            InternedLocation::CallSite { callee, caller } => {
                LocationKind::CallSite { callee, caller }
            }
            InternedLocation::Fused { ref locations, metadata } => {
                LocationKind::Fused { locations, metadata }
            }
            InternedLocation::Annotated { ref part, metadata } => {
                LocationKind::Fused { locations: slice::from_ref(part), metadata: Some(metadata) }
            }
        }
    }

    /// Whether this is `unknown`.
    #[inline]
    pub fn is_unknown(self) -> bool {
        self.raw == RawLocation::default()
    }

    /// Whether it is `"file":line:column`. It is quicker than matching on its [kind](Self::kind).
    #[inline]
    #[track_caller]
    pub fn is_file(self, ctx: &Context) -> bool {
        match self.stored(ctx) {
            Some(_) => matches!(self.kind(ctx), LocationKind::File(_)),
            None => !self.is_unknown(),
        }
    }

    /// The first file position in the location. A callee comes before its caller.
    /// Linear in the distinct parts that it looks through.
    #[track_caller]
    pub fn position(self, ctx: &Context) -> Option<FilePosition<'_>> {
        first_position(ctx, self, &mut HashSet::new())
    }

    /// `file` must have been interned in `ctx`.
    #[inline]
    pub(crate) fn in_file(ctx: &Context, file: FileName, line: u32, column: u32) -> Self {
        match (u16::try_from(file.0 + 1), u16::try_from(column)) {
            (Ok(file), Ok(column)) => RawLocation { line, file, column }.to_handle(ctx),
            _ => Self::unpacked(ctx, file, (line, column)),
        }
    }

    /// `file` must have been interned in `ctx`. The ends are pairs of a line and a column.
    pub(crate) fn range_in_file(
        ctx: &Context,
        file: FileName,
        start: (u32, u32),
        end: (u32, u32),
    ) -> Self {
        if start == end {
            return Self::in_file(ctx, file, start.0, start.1);
        }
        or_panic(Self::intern(ctx, InternedLocation::Range { file, start, end }))
    }

    /// How many parts fusing `parts` would copy, out of those that are fused with the same metadata.
    pub(crate) fn parts_copied(
        ctx: &Context,
        parts: &[Self],
        metadata: Option<Attribute>,
    ) -> usize {
        let copied = |part: &Self| part.parts_fused_with(ctx, metadata).map_or(0, <[_]>::len);
        parts.iter().map(copied).fold(0, usize::saturating_add)
    }

    /// Its parts, if it is fused with this metadata.
    #[inline]
    fn parts_fused_with(self, ctx: &Context, metadata: Option<Attribute>) -> Option<&[Self]> {
        let (parts, own) = self.stored(ctx)?.kind.as_fused()?;
        (own == metadata).then_some(parts)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn raw(self, ctx: &Context) -> RawLocation {
        assert!(self.context == ctx.id, "the location belongs to another Context");
        self.raw
    }

    #[inline]
    #[track_caller]
    pub(super) fn stored(self, ctx: &Context) -> Option<&Entry<InternedLocation>> {
        self.raw(ctx).interned_index().map(|index| ctx.shared.locations.get(index))
    }

    #[cold]
    fn unpacked(ctx: &Context, file: FileName, start: (u32, u32)) -> Self {
        or_panic(Self::intern(ctx, InternedLocation::Range { file, start, end: start }))
    }

    pub(super) fn intern(ctx: &Context, kind: InternedLocation) -> Result<Self, InvalidValue> {
        let locations = &ctx.shared.locations;
        let hash = locations.hash(&kind);
        let index = match locations.find(hash, |entry| entry.kind == kind) {
            Some(index) => index,
            None => {
                let local = LocalSummary { needs_print_state: true, ..LocalSummary::default() };
                let summary = Summary::new(ctx, &kind, local)?;
                locations.insert(hash, Entry { kind, summary })
            }
        };
        Ok(RawLocation { line: index + 1, file: 0, column: 0 }.to_handle(ctx))
    }
}

hash_without_context!(Location);

impl fmt::Display for FilePosition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", Escaped(self.file), self.line, self.column)
    }
}

/// A [`Location`] without its context, as the IR's tables hold it. The default is `unknown`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RawLocation {
    /// If `file` is zero: zero for `unknown`, or one more than the index of an interned location.
    line: u32,
    /// One more than the index of the file's name.
    file: u16,
    column: u16,
}

const _: () = assert!(size_of::<RawLocation>() == 8 && align_of::<RawLocation>() == 4);

impl RawLocation {
    #[inline]
    pub(crate) fn to_handle(self, ctx: &Context) -> Location {
        Location { raw: self, context: ctx.id }
    }

    /// The index in the context's table of locations. `unknown` and packed positions have none.
    #[inline]
    pub(crate) fn interned_index(self) -> Option<u32> {
        if self.file == 0 { self.line.checked_sub(1) } else { None }
    }

    /// The file, line and column, if they are packed into the handle.
    #[inline]
    pub(crate) fn packed_position(self) -> Option<(FileName, u32, u32)> {
        let file = FileName(self.file.checked_sub(1)?.into());
        Some((file, self.line, self.column.into()))
    }

    /// A number that orders packed positions by file, line and column.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        u64::from(self.file) << 48 | u64::from(self.line) << 16 | u64::from(self.column)
    }
}

/// An interned file name. These are numbered separately from strings, to keep their indices small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileName(u32);

impl FileName {
    pub(crate) fn new(ctx: &Context, name: &[u8]) -> Self {
        Self(ctx.shared.files.intern(name))
    }

    pub(crate) fn as_bytes(self, ctx: &Context) -> &[u8] {
        ctx.shared.files.get(self.0)
    }
}

/// A location that does not fit in a handle.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum InternedLocation {
    Range {
        file: FileName,
        start: (u32, u32),
        end: (u32, u32),
    },
    Name {
        name: Identifier,
        child: Location,
    },
    CallSite {
        callee: Location,
        caller: Location,
    },
    Fused {
        locations: Box<[Location]>,
        metadata: Option<Attribute>,
    },
    /// One location fused with metadata, as debug information gives each op. It needs no allocation.
    Annotated {
        part: Location,
        metadata: Attribute,
    },
}

impl InternedLocation {
    /// The parts and the metadata, if it is fused.
    #[inline]
    pub(super) fn as_fused(&self) -> Option<(&[Location], Option<Attribute>)> {
        match self {
            Self::Fused { locations, metadata } => Some((locations, *metadata)),
            Self::Annotated { part, metadata } => Some((slice::from_ref(part), Some(*metadata))),
            _ => None,
        }
    }
}

nested!(InternedLocation {
    Self::Range { .. } => [],
    Self::Name { name, child } => [name, child],
    Self::CallSite { callee, caller } => [callee, caller],
    Self::Fused { locations, metadata } => [metadata, locations],
    Self::Annotated { part, metadata } => [metadata, part],
});

/// `searched` holds the parts found to have no position, so that a shared one is entered only once.
#[track_caller]
fn first_position<'c>(
    ctx: &'c Context,
    location: Location,
    searched: &mut HashSet<Location>,
) -> Option<FilePosition<'c>> {
    let parts: &[Location] = match location.kind(ctx) {
        LocationKind::Unknown => return None,
        LocationKind::File(start) | LocationKind::FileRange { start, .. } => return Some(start),
        _ if searched.contains(&location) => return None,
        LocationKind::Name { child, .. } => &[child],
        LocationKind::CallSite { callee, caller } => &[callee, caller],
        LocationKind::Fused { locations, .. } => locations,
    };
    let found = parts.iter().find_map(|&part| first_position(ctx, part, searched));
    if found.is_none() {
        searched.insert(location);
    }
    found
}

/// Up to this many parts of a fused location are searched for repeats without a hash table.
const FEW_PARTS: usize = 8;

fn flatten(
    ctx: &Context,
    locations: &[Location],
    metadata: Option<Attribute>,
) -> SmallVec<[Location; FEW_PARTS]> {
    let (mut parts, mut flattened) = (SmallVec::<[_; _]>::new(), HashSet::new());
    for &location in locations {
        match location.parts_fused_with(ctx, metadata) {
            Some(inner) if flattened.insert(location) => parts.extend_from_slice(inner),
            None if !location.is_unknown() => parts.push(location),
            _ => {}
        }
    }
    let is_repeat = |place: usize| parts[..place].contains(&parts[place]);
    if parts.len() > FEW_PARTS || (1..parts.len()).any(is_repeat) {
        let mut seen = HashSet::new();
        parts.retain(|part| seen.insert(*part));
    }
    parts
}
