//! Locations, and the references to location aliases that a file defines only at its end.

use smallvec::SmallVec;

use super::aliases::AliasUse;
use super::{Parser, Result};
use crate::context::{FileName, Interned, Location, LocationKind};

/// The `loc(...)` after an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    Known(Location),
    Deferred(DeferredLocation),
}

/// An alias that was not defined yet, for [`Parser::resolve_location`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeferredLocation(AliasUse);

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
    fn aliased_location(&self, name: AliasUse, value: Interned) -> Result<Location> {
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
        let (at, rest) = (self.position(), self.rest());
        if let Some((quoted, file)) = self.last_file
            && rest.strip_prefix(quoted).is_some_and(|after| after.starts_with(b":"))
        {
            self.advance(quoted.len() + 1);
            return self.place_in_file(file);
        }
        let text = self.string()?;
        let quoted = &rest[..self.cursor.token_end - at.offset];
        if self.eat(":") {
            let file = FileName::new(self.ctx, &text);
            self.last_file = Some((quoted, file));
            return self.place_in_file(file);
        }
        let child =
            if self.at("(") { self.parenthesized_location()? } else { Location::unknown(self.ctx) };
        let kind = LocationKind::Name { name: self.identifier(at, &text)?, child };
        self.checked(at, Location::new(self.ctx, kind))
    }

    /// `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
    fn place_in_file(&mut self, file: FileName) -> Result<Location> {
        let line = self.integer_as()?;
        if !self.eat(":") {
            return Ok(Location::in_file(self.ctx, file, line, 0));
        }
        let column = self.integer_as()?;
        if !self.eat_keyword("to") {
            return Ok(Location::in_file(self.ctx, file, line, column));
        }
        let end_line = if self.at(":") { line } else { self.integer_as()? };
        self.expect(":")?;
        let end = (end_line, self.integer_as()?);
        Ok(Location::range_in_file(self.ctx, file, (line, column), end))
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
