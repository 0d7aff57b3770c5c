//! Rebuilding types, attributes and locations with some of their parts replaced.

use hashbrown::HashMap;

use super::location::Stored;
use super::nested::Nested;
use super::{Attribute, Context, Interned, InvalidValue, Location, LocationKind, Type};

/// Rebuilds values from the outside in, and each shared part only once.
pub(crate) struct Replacer<'a, F> {
    ctx: &'a Context,
    decide: F,
    done: HashMap<Interned, Interned>,
}

impl<'a, F: FnMut(Interned) -> Option<Interned>> Replacer<'a, F> {
    /// `decide` answers what stands for a value, which is of the same sort, or `None` to have the
    /// value's parts replaced.
    pub(crate) fn new(ctx: &'a Context, decide: F) -> Self {
        Self { ctx, decide, done: HashMap::new() }
    }

    /// Fails if a rebuilt value would break a rule or limit.
    pub(crate) fn replace_in(&mut self, holder: &mut impl Nested) -> Result<(), InvalidValue> {
        let mut outcome = Ok(());
        holder.replace(&mut |child| {
            if outcome.is_err() {
                return child;
            }
            self.replaced(child).unwrap_or_else(|error| {
                outcome = Err(error);
                child
            })
        });
        outcome
    }

    fn replaced(&mut self, old: Interned) -> Result<Interned, InvalidValue> {
        if let Some(new) = self.done.get(&old).copied().or_else(|| (self.decide)(old)) {
            return Ok(new);
        }
        let new = match old {
            Interned::Type(ty) => self.rebuilt(ty.kind(self.ctx), Type::new),
            Interned::Attribute(attribute) => {
                self.rebuilt(attribute.kind(self.ctx), Attribute::new)
            }
            Interned::Location(location) => match location.stored(self.ctx) {
                Some(entry) => self.rebuilt(&entry.kind, rebuild_location),
                None => Ok(old),
            },
        }?;
        self.done.insert(old, new);
        Ok(new)
    }

    fn rebuilt<K: Nested + Clone, H: Into<Interned>>(
        &mut self,
        kind: &K,
        intern: fn(&Context, K) -> Result<H, InvalidValue>,
    ) -> Result<Interned, InvalidValue> {
        let mut kind = kind.clone();
        self.replace_in(&mut kind)?;
        intern(self.ctx, kind).map(H::into)
    }
}

/// The parts of a fused location may have become equal, so it is simplified afresh.
fn rebuild_location(ctx: &Context, stored: Stored) -> Result<Location, InvalidValue> {
    match stored {
        Stored::Fused { ref locations, metadata } => {
            Location::new(ctx, LocationKind::Fused { locations, metadata })
        }
        other => Location::intern(ctx, other),
    }
}
