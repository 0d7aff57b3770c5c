//! Interning the types, attributes, locations and op names of one context in another.
//!
//! Ops and dialects' values are matched by name. Distinct attributes and resources have identities
//! that do not depend on the context, so each translates to the same value every time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::error::require;
use super::location::InternedLocation;
use super::nested::Nested;
use super::{
    AliasName, Attribute, AttributeKind, Context, ContextId, DataKind, DialectValue, FileName,
    Identifier, Interned, InvalidValue, Location, OpName, Opaque, Piece, Type, TypeKind,
};

/// Translates values from `source` to `target`, each only once.
pub(crate) struct Translator<'a> {
    source: &'a Context,
    target: &'a Context,
    known: Translations,
    /// The values that wait for their children to be translated.
    stack: Vec<Interned>,
}

impl<'a> Translator<'a> {
    pub(crate) fn new(source: &'a Context, target: &'a Context) -> Self {
        let known = target.shared.translations.take(source.id);
        Self { source, target, known, stack: Vec::new() }
    }

    /// The target's equal of a type, attribute or location of the source.
    pub(crate) fn translate<T>(&mut self, mut value: T) -> Result<T, InvalidValue>
    where
        T: Nested + Into<Interned> + Copy,
    {
        let translated = self.translate_with_children(value.into())?;
        value.replace(&mut |_| translated);
        Ok(value)
    }

    /// Fails for a registered op that the target lacks, which would lose its traits and hooks.
    pub(crate) fn op_name(&mut self, name: OpName) -> Result<OpName, InvalidValue> {
        if let Some(&translated) = self.known.op_names.get(&name) {
            return Ok(translated);
        }
        let text = name.as_str(self.source);
        require!(
            !name.is_registered(self.source) || OpName::registered(self.target, text).is_some(),
            "the op '{text}' is not registered there"
        );
        let translated = OpName::try_new(self.target, text)?;
        self.known.op_names.insert(name, translated);
        Ok(translated)
    }

    fn translate_with_children(&mut self, root: Interned) -> Result<Interned, InvalidValue> {
        if let Some(translated) = self.lookup(root) {
            return Ok(translated);
        }
        self.stack.clear();
        self.stack.push(root);
        while let Some(&value) = self.stack.last() {
            // A shared child is pushed once for each parent that is waiting for it.
            if self.known.values.contains_key(&value) {
                self.stack.pop();
                continue;
            }
            let waiting = self.stack.len();
            value.for_each_child(self.source, &mut |child| {
                if self.lookup(child).is_none() {
                    self.stack.push(child);
                }
            });
            if self.stack.len() == waiting {
                let translated = self.rebuild(value)?;
                self.known.values.insert(value, translated);
            }
        }
        Ok(self.known.values[&root])
    }

    /// The translation, if it is known or needs no table: nearly every op has a file position of
    /// its own, so those are not recorded.
    fn lookup(&mut self, value: Interned) -> Option<Interned> {
        if let Interned::Location(location) = value {
            if location.is_unknown() {
                return Some(Location::unknown(self.target).into());
            }
            if let Some((file, line, column)) = location.raw(self.source).packed_position() {
                return Some(Location::in_file(self.target, self.file(file), line, column).into());
            }
        }
        self.known.values.get(&value).copied()
    }

    /// Interns a value whose children have all been translated.
    fn rebuild(&mut self, value: Interned) -> Result<Interned, InvalidValue> {
        match value {
            Interned::Type(ty) => self.rebuild_type(ty).map(Interned::from),
            Interned::Attribute(attribute) => self.rebuild_attribute(attribute).map(Interned::from),
            Interned::Location(location) => self.rebuild_location(location).map(Interned::from),
        }
    }

    fn rebuild_type(&mut self, ty: Type) -> Result<Type, InvalidValue> {
        let mut kind = self.with_translated_children(ty.kind(self.source));
        match &mut kind {
            TypeKind::Dialect(value) => *value = self.dialect_value("!", value)?,
            TypeKind::Opaque(opaque) => *opaque = self.opaque(DataKind::Type, opaque)?,
            _ => {}
        }
        Type::new(self.target, kind)
    }

    fn rebuild_attribute(&mut self, attribute: Attribute) -> Result<Attribute, InvalidValue> {
        let mut kind = self.with_translated_children(attribute.kind(self.source));
        match &mut kind {
            AttributeKind::Dialect { value, .. } => *value = self.dialect_value("#", value)?,
            AttributeKind::Opaque { opaque, .. } => {
                *opaque = self.opaque(DataKind::Attribute, opaque)?
            }
            AttributeKind::DenseResource { resource, .. } => {
                *resource = resource.share(self.source, self.target);
            }
            _ => {}
        }
        Attribute::new(self.target, kind)
    }

    fn rebuild_location(&mut self, location: Location) -> Result<Location, InvalidValue> {
        let entry = location.stored(self.source).expect("other locations need no rebuilding");
        match self.with_translated_children(&entry.kind) {
            // Whether a position fits in a handle depends on the number that its file gets.
            InternedLocation::Range { file, start, end } => {
                Ok(Location::range_in_file(self.target, self.file(file), start, end))
            }
            other => Location::intern(self.target, other),
        }
    }

    fn with_translated_children<K: Nested + Clone>(&mut self, kind: &K) -> K {
        let mut kind = kind.clone();
        kind.replace(&mut |child| self.lookup(child).expect("children are translated first"));
        kind
    }

    /// The parameters of `value` have been translated already.
    fn dialect_value(
        &self,
        sigil: &str,
        value: &DialectValue,
    ) -> Result<DialectValue, InvalidValue> {
        let name = value.name(self.source);
        DialectValue::new(self.target, name, value.parameters().to_vec()).ok_or_else(|| {
            InvalidValue::new(format_args!("'{sigil}{name}' is not registered there"))
        })
    }

    /// Translates the resources and alias names in an unknown body, which are not its children.
    fn opaque(&self, kind: DataKind, opaque: &Opaque) -> Result<Opaque, InvalidValue> {
        let (source, target, dialect) = (self.source, self.target, opaque.dialect());
        require!(
            opaque.is_unknown_to(target, kind),
            "the dialect '{dialect}' is registered there, but the source has its types and \
             attributes only as text: print the op and parse it instead"
        );
        let renamed = |name: AliasName| AliasName(Identifier::new(target, name.0.as_bytes(source)));
        let pieces = opaque.body().iter().map(|piece| match *piece {
            Piece::Resource(resource) => Piece::Resource(resource.share(source, target)),
            Piece::AttributeAlias(name, value) => Piece::AttributeAlias(renamed(name), value),
            Piece::TypeAlias(name, ty) => Piece::TypeAlias(renamed(name), ty),
            Piece::Text(_) | Piece::Attribute(_) => piece.clone(),
        });
        Ok(Opaque::new(dialect, pieces))
    }

    fn file(&mut self, file: FileName) -> FileName {
        let intern = || FileName::new(self.target, file.as_bytes(self.source));
        *self.known.files.entry(file).or_insert_with(intern)
    }
}

impl Drop for Translator<'_> {
    fn drop(&mut self) {
        let known = std::mem::take(&mut self.known);
        *self.target.shared.translations.lock() = Some((self.source.id, known));
    }
}

/// What a context has translated from the last context that it imported from. A loop of imports
/// thus reads a large value that they share only once.
///
/// A [`Translator`] takes the tables out while it works, so no dialect's check runs under the lock.
#[derive(Default)]
pub(super) struct TranslationCache(Mutex<Option<(ContextId, Translations)>>);

impl TranslationCache {
    pub(super) fn bytes(&self) -> usize {
        let Some((_, known)) = &*self.lock() else { return 0 };
        let Translations { values, op_names, files } = known;
        values.allocation_size() + op_names.allocation_size() + files.allocation_size()
    }

    fn take(&self, source: ContextId) -> Translations {
        match self.lock().take() {
            Some((cached, known)) if cached == source => known,
            _ => Translations::default(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<(ContextId, Translations)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Translations {
    values: HashMap<Interned, Interned>,
    op_names: HashMap<OpName, OpName>,
    files: HashMap<FileName, FileName>,
}
