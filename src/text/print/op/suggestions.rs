//! Suggested names of values: finding one in a location, and spelling one.

use hashbrown::HashMap;

use crate::context::{Context, Identifier, Location, LocationKind};
use crate::text::chars::suffix_id_len;

/// Remembers the answers for call sites and fused locations, whose parts are often shared.
#[derive(Default)]
pub(super) struct LocationNames(HashMap<Location, Option<Identifier>>);

impl LocationNames {
    /// The first name in `location`. That of a callee comes before that of its caller.
    pub(super) fn find(&mut self, ctx: &Context, location: Location) -> Option<Identifier> {
        let parts = match location.kind(ctx) {
            LocationKind::Name { name, .. } => return Some(name),
            LocationKind::CallSite { callee, caller } => &[callee, caller][..],
            LocationKind::Fused { locations, .. } => locations,
            LocationKind::Unknown | LocationKind::File(_) | LocationKind::FileRange { .. } => {
                return None;
            }
        };
        if let Some(&known) = self.0.get(&location) {
            return known;
        }
        let name = parts.iter().find_map(|&part| self.find(ctx, part));
        self.0.insert(location, name);
        name
    }
}

/// Whether `name` is like `%arg0`, which is reserved for the arguments of entry blocks.
#[inline]
pub(super) fn is_argument_name(name: &[u8]) -> bool {
    name.strip_prefix(b"%arg")
        .is_some_and(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

/// Appends a suggested name, with the bytes that a name cannot contain replaced.
pub(super) fn append_sanitized(text: &mut Vec<u8>, suggestion: &[u8]) {
    for (place, &byte) in suggestion.iter().enumerate() {
        let is_allowed = suffix_id_len(&[byte]) == 1;
        if byte == b' ' || (place == 0 && (byte.is_ascii_digit() || !is_allowed)) {
            text.push(b'_');
        }
        if is_allowed {
            text.push(byte);
        } else if byte != b' ' {
            text.extend(format!("{byte:X}").bytes());
        }
    }
}
