//! Finding and replacing the symbol references inside types and attributes.
//!
//! Both pass over whatever holds no reference, and enter a shared value only once.

use hashbrown::{HashMap, HashSet};

use super::location::Stored;
use super::nested::Nested;
use super::{Attribute, Context, Interned, InvalidValue, Location, LocationKind, Type};

macro_rules! symbol_methods {
    ($($handle:ident),+) => {$(
        impl $handle {
            /// Whether there is a symbol reference anywhere in it, unknown bodies included.
            #[inline]
            #[track_caller]
            pub fn has_symbol_refs(self, ctx: &Context) -> bool {
                Interned::from(self).summary(ctx).has_symbols
            }

            /// Visits the symbol references in it, in the order of printing. One that occurs
            /// several times is visited at least once. Linear in the parts that hold any.
            #[track_caller]
            pub fn for_each_symbol_ref(self, ctx: &Context, mut visit: impl FnMut(Attribute)) {
                if self.has_symbol_refs(ctx) {
                    visit_refs(ctx, self.into(), &mut HashSet::new(), &mut visit);
                }
            }

            /// A copy in which each symbol reference is what `replace` answers for it, unless
            /// that breaks a rule or limit. Linear in the parts that hold any.
            #[track_caller]
            pub fn replace_symbol_refs(
                mut self,
                ctx: &Context,
                mut replace: impl FnMut(Attribute) -> Attribute,
            ) -> Result<Self, InvalidValue> {
                let mut replacer = Replacer { ctx, replace: &mut replace, done: HashMap::new() };
                replacer.replace_in(&mut self)?;
                Ok(self)
            }
        }
    )+};
}
symbol_methods!(Type, Attribute);

fn as_symbol_ref(ctx: &Context, value: Interned) -> Option<Attribute> {
    match value {
        Interned::Attribute(attribute) => attribute.as_symbol_ref(ctx).map(|_| attribute),
        _ => None,
    }
}

fn visit_refs(
    ctx: &Context,
    value: Interned,
    entered: &mut HashSet<Interned>,
    visit: &mut dyn FnMut(Attribute),
) {
    if let Some(reference) = as_symbol_ref(ctx, value) {
        return visit(reference);
    }
    value.for_each_child(ctx, &mut |child| {
        // References are not remembered, so that a flat dictionary allocates nothing.
        if child.summary(ctx).has_symbols
            && (as_symbol_ref(ctx, child).is_some() || entered.insert(child))
        {
            visit_refs(ctx, child, entered, visit);
        }
    });
}

struct Replacer<'a> {
    ctx: &'a Context,
    replace: &'a mut dyn FnMut(Attribute) -> Attribute,
    done: HashMap<Interned, Interned>,
}

impl Replacer<'_> {
    fn replace_in(&mut self, holder: &mut dyn Nested) -> Result<(), InvalidValue> {
        let mut outcome = Ok(());
        holder.replace(&mut |child| {
            if outcome.is_err() || !child.summary(self.ctx).has_symbols {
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
        if let Some(reference) = as_symbol_ref(self.ctx, old) {
            return Ok((self.replace)(reference).into());
        }
        if let Some(&new) = self.done.get(&old) {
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
