//! Locations, and the references to location aliases that a file defines only at its end.

use smallvec::SmallVec;

use super::scope::Name;
use super::{Parser, Result};
use crate::context::{FilePosition, Interned, Location, LocationKind};

/// The `loc(...)` after an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    Known(Location),
    Deferred(DeferredLocation),
}

/// An alias that was not defined yet, for [`Parser::resolve_location`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeferredLocation(Name);

impl Parser<'_> {
    /// `loc(...)`.
    pub fn location(&mut self) -> Result<Location> {
        self.expect_keyword("loc")?;
        self.parenthesized_location()
    }

    /// `loc(...)`, if it is next.
    #[inline]
    pub(crate) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.eat_keyword("loc") { self.known_or_deferred_location().map(Some) } else { Ok(None) }
    }

    /// Looks up a location alias. For a trailing location, this is done once the whole file has
    /// been read.
    pub(crate) fn resolve_location(
        &mut self,
        DeferredLocation(name): DeferredLocation,
    ) -> Result<Location> {
        let value =
            self.alias_value(name).ok_or_else(|| self.alias_error(name, "is not defined"))?;
        self.aliased_location(name, value)
    }

    /// The `value` of the alias `name`, which must be a location.
    #[inline]
    fn aliased_location(&self, name: Name, value: Interned) -> Result<Location> {
        match value.unwrapped(self.ctx) {
            Interned::Location(location) => Ok(location),
            _ => Err(self.alias_error(name, "is not a location")),
        }
    }

    pub(super) fn parenthesized_location(&mut self) -> Result<Location> {
        self.expect("(")?;
        let location = self.bare_location()?;
        self.expect(")")?;
        Ok(location)
    }

    fn known_or_deferred_location(&mut self) -> Result<TrailingLocation> {
        self.expect("(")?;
        let location = match self.peek_alias(b'#') {
            Some(name) => {
                self.advance(name.len as usize);
                match self.alias_value(name) {
                    Some(value) => TrailingLocation::Known(self.aliased_location(name, value)?),
                    None => TrailingLocation::Deferred(DeferredLocation(name)),
                }
            }
            None => TrailingLocation::Known(self.bare_location()?),
        };
        self.expect(")")?;
        Ok(location)
    }

    fn bare_location(&mut self) -> Result<Location> {
        self.nested(match self.peek() {
            b'#' => Self::location_alias,
            b'"' => Self::file_or_name_location,
            _ if self.at_keyword("callsite") => Self::call_site,
            _ if self.at_keyword("fused") => Self::fused,
            _ => Self::unknown_location,
        })
    }

    fn unknown_location(&mut self) -> Result<Location> {
        if !self.eat_keyword("unknown") {
            return Err(self.expected("a location"));
        }
        Ok(Location::unknown(self.ctx))
    }

    fn location_alias(&mut self) -> Result<Location> {
        let Some(name) = self.peek_alias(b'#') else { return Err(self.expected("a location")) };
        self.advance(name.len as usize);
        self.resolve_location(DeferredLocation(name))
    }

    fn file_or_name_location(&mut self) -> Result<Location> {
        let (at, text) = (self.position(), self.string()?);
        let kind = if self.eat(":") {
            self.place_in_file(&text)?
        } else {
            let child = if self.at("(") {
                self.parenthesized_location()?
            } else {
                Location::unknown(self.ctx)
            };
            LocationKind::Name { name: self.identifier(at, &text)?, child }
        };
        self.checked(at, Location::new(self.ctx, kind))
    }

    /// `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
    fn place_in_file<'f>(&mut self, file: &'f [u8]) -> Result<LocationKind<'f>> {
        let mut start = FilePosition { file, line: self.integer_as()?, column: 0 };
        if !self.eat(":") {
            return Ok(LocationKind::File(start));
        }
        start.column = self.integer_as()?;
        if !self.eat_keyword("to") {
            return Ok(LocationKind::File(start));
        }
        let end_line = if self.at(":") { start.line } else { self.integer_as()? };
        self.expect(":")?;
        Ok(LocationKind::FileRange { start, end_line, end_column: self.integer_as()? })
    }

    fn call_site(&mut self) -> Result<Location> {
        let at = self.position();
        self.expect_keyword("callsite")?;
        self.expect("(")?;
        let callee = self.bare_location()?;
        self.expect_keyword("at")?;
        let caller = self.bare_location()?;
        self.expect(")")?;
        self.checked(at, Location::new(self.ctx, LocationKind::CallSite { callee, caller }))
    }

    fn fused(&mut self) -> Result<Location> {
        let (at, mut metadata, mut parts) = (self.position(), None, SmallVec::<[_; 8]>::new());
        self.expect_keyword("fused")?;
        if self.eat("<") {
            metadata = Some(self.attribute()?);
            self.expect(">")?;
        }
        self.delimited_list("[", "]", |p| p.bare_location().map(|part| parts.push(part)))?;
        self.count_expanded_items(at, Location::parts_copied(self.ctx, &parts, metadata))?;
        self.checked(
            at,
            Location::new(self.ctx, LocationKind::Fused { locations: &parts, metadata }),
        )
    }
}
