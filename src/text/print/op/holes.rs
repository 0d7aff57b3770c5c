//! Holes: the parts of an op that the driver prints after the op's hook has returned. They are its
//! regions, and those types, attributes and locations after a region that cannot be printed ahead
//! of it.

use super::{OpPrinter, RegionStyle};
use crate::context::{Attribute, Interned, Location, Type};
use crate::ir::Region;
use crate::text::print::aliases::Visit;
use crate::text::print::bulk::SHORTEST_POSTPONED;

/// What is printed later than the text around it.
#[derive(Clone, Copy)]
pub(super) enum Hole {
    Region(Region, RegionStyle),
    Type(Type),
    TypeBody(Type),
    Attribute(Attribute),
    AttributeBody(Attribute),
    Untyped(Attribute),
    ArgumentLocation(Location),
}

impl OpPrinter<'_> {
    /// Returns true if the caller must not print `value` itself.
    ///
    /// After a region, a value becomes a hole if its text depends on what was printed before it, or
    /// may have postponed data. In the alias pass this returns true for every value, since no text
    /// is needed.
    #[inline]
    pub(super) fn defer(&mut self, value: Interned, hole: Hole) -> bool {
        if self.collector.is_none() && self.holes.is_empty() {
            return false;
        }
        let must_wait =
            value.needs_print_state(self.ir) || value.may_hold_bytes(self.ir, SHORTEST_POSTPONED);
        if must_wait {
            self.fill_or_queue(hole);
        }
        must_wait || self.collector.is_some()
    }

    /// Prints the hole's content at once, unless the op has an earlier hole that must come first.
    pub(super) fn fill_or_queue(&mut self, hole: Hole) {
        if self.holes.is_empty() {
            self.fill(hole);
        } else {
            self.holes.push((self.printer.out.len(), hole));
        }
    }

    pub(super) fn fill(&mut self, hole: Hole) {
        match (hole, &mut self.collector) {
            (Hole::Type(ty) | Hole::TypeBody(ty), Some(visits)) => {
                visits.add(Visit::Value(ty.into()))
            }
            (Hole::Type(ty), None) => self.printer.ty(ty),
            (Hole::TypeBody(ty), None) => self.printer.stripped(ty.into()),
            (
                Hole::Attribute(attribute)
                | Hole::AttributeBody(attribute)
                | Hole::Untyped(attribute),
                Some(visits),
            ) => visits.add(Visit::Value(attribute.into())),
            (Hole::Attribute(attribute), None) => self.printer.attribute(attribute),
            (Hole::AttributeBody(attribute), None) => self.printer.stripped(attribute.into()),
            (Hole::Untyped(attribute), None) => self.printer.attribute_without_type(attribute),
            (Hole::ArgumentLocation(location), Some(visits)) => {
                visits.add(Visit::ArgumentLocation(location))
            }
            (Hole::ArgumentLocation(location), None) => self.printer.location_in_full(location),
            (Hole::Region(..), _) => unreachable!("the driver prints regions"),
        }
    }
}
