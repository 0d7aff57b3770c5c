//! Rebuilding types, attributes and locations with some of the values nested in them replaced.

use std::fmt;
use std::mem::discriminant;

use hashbrown::HashMap;

use super::error::require;
use super::location::InternedLocation;
use super::nested::Nested;
use super::{
    Attribute, AttributeKind, Context, Identifier, Interned, InvalidValue, Location, LocationKind,
    Type,
};

/// Replaces the types, attributes and locations that are nested in others.
///
/// Its function is called on each value from the outside in. It returns the value's replacement,
/// which is not looked into, or `None` to have the value rebuilt from its replaced children. So to
/// keep a value with all that is in it, return the value itself.
///
/// It reaches the same values as a [`Walker`](super::Walker), and remembers its results: the
/// function is called once for each distinct value, over all calls of [`replace`](Self::replace).
/// To change the types throughout an op, use
/// [`Rewriter::replace_types`](crate::rewrite::Rewriter::replace_types).
///
/// ```
/// use ixir::context::{Context, Interned, Replacer, Type};
///
/// let ctx = &Context::default();
/// let (index, word) = (Type::index(ctx), Type::integer(ctx, 64));
/// let mut replacer = Replacer::new(ctx, |value| (value == index.into()).then_some(word.into()));
///
/// let lowered = replacer.replace(Type::function(ctx, &[index, index], &[]))?;
/// assert_eq!(lowered.display(ctx).to_string(), "(i64, i64) -> ()");
/// # Ok::<(), ixir::context::InvalidValue>(())
/// ```
///
/// It borrows its context. To edit an [`Ir`](crate::ir::Ir) while it is in use, give it a clone of
/// that `Ir`'s context, which is cheap.
#[doc(alias = "AttrTypeReplacer")]
pub struct Replacer<'a, F> {
    ctx: &'a Context,
    replacement_for: F,
    results: HashMap<Interned, Interned>,
}

impl<'a, F: FnMut(Interned) -> Option<Interned>> Replacer<'a, F> {
    /// A replacer with this function, which must replace a type by a type, an attribute by an
    /// attribute and a location by a location.
    pub fn new(ctx: &'a Context, replacement_for: F) -> Self {
        Self { ctx, replacement_for, results: HashMap::new() }
    }

    /// The result for a [`Type`], [`Attribute`], [`Location`] or [`Interned`]. Linear in the distinct
    /// values in it that the replacer has not seen, and in their direct children.
    ///
    /// # Errors
    /// If a rebuilt value would be invalid or pass a [limit](super::limits). Numbers are not
    /// converted: to give a constant another width or element type, replace the whole attribute.
    ///
    /// # Panics
    /// If the function returns, say, an attribute for a type, or a value of another context.
    #[doc(alias = "replaceElementsIn")]
    #[track_caller]
    pub fn replace<T>(&mut self, value: T) -> Result<T, InvalidValue>
    where
        T: Into<Interned> + TryFrom<Interned>,
    {
        let new = self.result_for(value.into())?;
        Ok(T::try_from(new).unwrap_or_else(|_| unreachable!("'result_for' checks the variant")))
    }

    #[track_caller]
    fn result_for(&mut self, old: Interned) -> Result<Interned, InvalidValue> {
        if let Some(&new) = self.results.get(&old) {
            return Ok(new);
        }
        let new = match (self.replacement_for)(old) {
            Some(new) => {
                let is_same_variant = discriminant(&new) == discriminant(&old);
                assert!(is_same_variant, "cannot replace {} by {}", old.noun(), new.noun());
                // This panics for a value of another context.
                new.summary(self.ctx);
                new
            }
            None => self.rebuild(old)?,
        };
        self.results.insert(old, new);
        Ok(new)
    }

    fn rebuild(&mut self, old: Interned) -> Result<Interned, InvalidValue> {
        let ctx = self.ctx;
        Ok(match old {
            Interned::Type(ty) => match self.with_new_children(ty.kind(ctx))? {
                Some(kind) => Type::new(ctx, kind)?.into(),
                None => old,
            },
            Interned::Attribute(attribute) => match self.with_new_children(attribute.kind(ctx))? {
                Some(kind) => rebuild_attribute(ctx, attribute, kind)?.into(),
                None => old,
            },
            Interned::Location(location) => {
                let Some(entry) = location.stored(ctx) else { return Ok(old) };
                match self.with_new_children(&entry.kind)? {
                    Some(kind) => rebuild_location(ctx, kind)?.into(),
                    None => old,
                }
            }
        })
    }

    /// A copy of `kind` with its children replaced, or `None` if they all stay. So the data of a
    /// large constant is copied only if its type changes.
    fn with_new_children<K: Nested + Clone>(
        &mut self,
        kind: &K,
    ) -> Result<Option<K>, InvalidValue> {
        let mut has_changed = Ok(false);
        kind.visit(&mut |child| {
            if let Ok(so_far) = has_changed {
                has_changed = self.result_for(child).map(|new| so_far || new != child);
            }
        });
        if !has_changed? {
            return Ok(None);
        }
        let mut kind = kind.clone();
        kind.replace(&mut |child| self.results[&child]);
        Ok(Some(kind))
    }
}

impl<F> fmt::Debug for Replacer<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replacer").field("results", &self.results.len()).finish_non_exhaustive()
    }
}

/// Interns `new`, after the checks that the constructors of its fields would have made.
fn rebuild_attribute(
    ctx: &Context,
    old: Attribute,
    new: AttributeKind,
) -> Result<Attribute, InvalidValue> {
    const NOT_CONVERTED: &str =
        "dense data cannot get another element type or count: replace the whole attribute";
    match (old.kind(ctx), &new) {
        (_, AttributeKind::Dictionary(entries)) => {
            entries.iter().try_for_each(|entry| check_name(ctx, entry.name))?;
        }
        (_, AttributeKind::SymbolRef(path)) => {
            path.iter().try_for_each(|&name| check_name(ctx, name))?;
        }
        (AttributeKind::DenseArray(old), AttributeKind::DenseArray(new)) => {
            require!(old.element_type() == new.element_type(), "{NOT_CONVERTED}");
        }
        (AttributeKind::DenseElements(old), AttributeKind::DenseElements(new)) => {
            let layout = |ty: Type| (ty.element_type(ctx), ty.element_count(ctx));
            require!(layout(old.ty()) == layout(new.ty()), "{NOT_CONVERTED}");
        }
        _ => {}
    }
    Attribute::new(ctx, new)
}

fn rebuild_location(ctx: &Context, new: InternedLocation) -> Result<Location, InvalidValue> {
    // The parts of a fused location may have become equal, so it is simplified again.
    if let Some((locations, metadata)) = new.as_fused() {
        return Location::new(ctx, LocationKind::Fused { locations, metadata });
    }
    if let InternedLocation::Name { name, .. } = new {
        check_name(ctx, name)?;
    }
    Location::intern(ctx, new)
}

/// A name is a child attribute, so it may have been replaced by any attribute.
fn check_name(ctx: &Context, name: Identifier) -> Result<(), InvalidValue> {
    let is_name = Attribute::from(name).as_identifier(ctx).is_some();
    require!(is_name, "a name can be replaced only by a string without a type");
    Ok(())
}
