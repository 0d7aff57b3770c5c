//! Locations.

use std::ptr;

use super::Printer;
use crate::context::{FilePosition, Location, LocationKind};

impl<'a> Printer<'a> {
    /// `loc(...)`, around the location's alias if it has one.
    #[inline]
    pub fn location(&mut self, location: Location) {
        self.text("loc(");
        self.bare_location(location);
        self.text(")");
    }

    /// `loc(...)` with aliases only for the parts, as MLIR prints a block argument's location.
    pub(crate) fn location_in_full(&mut self, location: Location) {
        self.text("loc(");
        self.bare_location_in_full(location);
        self.text(")");
    }

    fn bare_location(&mut self, location: Location) {
        if !self.alias(location.into()) {
            self.bare_location_in_full(location);
        }
    }

    fn bare_location_in_full(&mut self, location: Location) {
        if self.is_past_limit() {
            return;
        }
        match location.kind(self.ctx) {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File(position) => self.file_position(position),
            LocationKind::FileRange { start, end_line, end_column } => {
                self.file_position(start);
                self.text(" to ");
                if end_line != start.line {
                    self.decimal(end_line);
                }
                self.text(":");
                self.decimal(end_column);
            }
            LocationKind::Name { name, child } => {
                self.string(name.as_bytes(self.ctx));
                if !child.is_unknown() {
                    self.text("(");
                    self.bare_location(child);
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(");
                self.bare_location(callee);
                self.text(" at ");
                self.bare_location(caller);
                self.text(")");
            }
            LocationKind::Fused { locations, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<");
                    self.attribute(metadata);
                    self.text(">");
                }
                self.text("[");
                self.comma_list(locations.iter().copied(), Self::bare_location);
                self.text("]");
            }
        }
    }

    fn file_position(&mut self, FilePosition { file, line, column }: FilePosition<'a>) {
        if ptr::eq(file, self.last_file.0) && !file.is_empty() {
            self.out.extend_from_slice(&self.last_file.1);
        } else {
            let start = self.out.len();
            self.string(file);
            self.last_file.0 = file;
            self.out[start..].clone_into(&mut self.last_file.1);
        }
        self.short_number(":", line);
        self.short_number(":", column);
    }
}
