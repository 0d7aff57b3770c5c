//! The types and attributes of registered dialects.

use super::Printer;
use super::aliases::dialect_alias;
use super::attributes::TypeSuffix;
use super::opaque::can_follow_dot;
use crate::context::{Context, DataKind, DialectValue, Interned, Opaque, Piece};
use crate::definition::{DataDefinition, interned};
use crate::text::data_syntax::{Brackets, SyntaxHook};

impl Printer<'_> {
    /// A value without its name, as in the `<nsw>` of `overflow<nsw>`, and for a typed attribute
    /// its `: type`. A value that has an alias is printed as that.
    #[doc(alias = "printStrippedAttrOrType")]
    pub fn data_body<D: DataDefinition>(&mut self, data: D) {
        self.stripped(interned(*data));
    }

    /// Prints a dialect's value without its name, and any other attribute in full.
    pub(super) fn stripped(&mut self, handle: Interned) {
        if self.alias(handle) || self.stand_in(handle) {
            return;
        }
        if let Some(opaque) = handle.as_opaque(self.ctx).filter(|opaque| is_bracketed(opaque)) {
            self.opaque_body(opaque, handle, opaque.mnemonic().len());
            return self.mark_if_too_large(handle);
        }
        match (handle, handle.as_dialect_value(self.ctx)) {
            (Interned::Attribute(attribute), Some(value)) => {
                self.body_or_name(DataKind::Attribute, value, handle);
                if let Some(ty) = attribute.ty(self.ctx) {
                    self.text(" : ");
                    self.ty(ty);
                }
            }
            (Interned::Attribute(attribute), None) => self.attribute(attribute),
            (_, Some(value)) => self.body_or_name(DataKind::Type, value, handle),
            (_, None) => unreachable!("a type has a body only as a dialect's"),
        }
    }

    /// Prints the name of a value that has no body, since the parser could not tell that it is there.
    fn body_or_name(&mut self, kind: DataKind, value: &DialectValue, handle: Interned) {
        let start = self.out.len();
        self.dialect_body(kind, value, handle);
        if self.out.len() == start {
            self.dialect_value(kind, value, handle);
        }
    }

    pub(super) fn dialect_value(&mut self, kind: DataKind, value: &DialectValue, handle: Interned) {
        if self.stand_in(handle) {
            return;
        }
        let name = value.name(self.ctx);
        let hook = value.definition(self.ctx, kind).and_then(SyntaxHook::of);
        self.text(kind.sigil());
        if let Some(hook) = hook.filter(|hook| hook.name_in_brackets)
            && let Some((dialect, mnemonic)) = name.split_once('.')
        {
            [dialect, "<", mnemonic, " "].into_iter().for_each(|text| self.text(text));
            (hook.print)(self, handle);
            return self.text(">");
        }
        let start = self.out.len();
        self.text(name);
        self.dialect_body(kind, value, handle);
        if hook.is_some_and(|hook| hook.brackets == Brackets::AroundName) {
            self.bracket_name_if_needed(start + name.find('.').expect("a name has a dialect"));
        }
    }

    /// Whether this printer has no aliases, and writing out the values that `handle` shares would take
    /// it past the size limit.
    fn is_too_large(&self, handle: Interned) -> bool {
        let writes_all_out = self.aliases.is_none() && self.length_limit == usize::MAX;
        writes_all_out && !handle.can_be_inlined(self.ctx)
    }

    /// Follows a value that was printed with parts left out by a mark that no parser accepts, so
    /// that it cannot be read back as another value.
    pub(super) fn mark_if_too_large(&mut self, handle: Interned) {
        if self.is_too_large(handle) {
            self.text(" <<too large to print without aliases>>");
        }
    }

    /// For a value that is too large, prints the name that its alias would start with.
    fn stand_in(&mut self, handle: Interned) -> bool {
        if self.is_too_large(handle)
            && let Some(stem) = dialect_alias(self.ctx, handle)
        {
            self.text(stem);
            self.mark_if_too_large(handle);
            return true;
        }
        false
    }

    fn dialect_body(&mut self, kind: DataKind, value: &DialectValue, handle: Interned) {
        let hook = value.definition(self.ctx, kind).and_then(SyntaxHook::of);
        if let Some(hook) = hook.filter(|hook| hook.is_whole_body()) {
            return (hook.print)(self, handle);
        }
        self.text("<");
        let start = self.out.len();
        match hook {
            Some(hook) => (hook.print)(self, handle),
            None => self.comma_list(value.parameters(), |p, &parameter| {
                p.attribute_with(parameter, TypeSuffix::UnlessDefault);
            }),
        }
        if self.out.len() > start || hook.is_some_and(|hook| hook.brackets == Brackets::Always) {
            self.text(">")
        } else {
            self.out.truncate(start - 1)
        }
    }
}

/// Whether `handle` is a value of the definition `name`, registered or not, that can be read back
/// without that name.
pub(in crate::text) fn has_body(handle: Interned, name: &str, ctx: &Context) -> bool {
    let has_type = matches!(handle, Interned::Attribute(attribute) if attribute.ty(ctx).is_some());
    match handle.as_dialect_value(ctx) {
        Some(value) => {
            let needs_type = || handle.definition(ctx).is_some_and(|data| data.needs_type);
            value.name(ctx) == name && (!has_type || needs_type())
        }
        None => handle.as_opaque(ctx).is_some_and(|opaque| {
            let is_named = name.split_once('.') == Some((opaque.dialect(), opaque.mnemonic()));
            is_named && !has_type && is_bracketed(opaque)
        }),
    }
}

/// Whether the body is a name and one `<...>` that touches it.
fn is_bracketed(opaque: &Opaque) -> bool {
    let texts = opaque.body().iter().filter_map(|piece| match piece {
        Piece::Text(text) => Some(&text[..]),
        _ => None,
    });
    let text = texts.collect::<Vec<_>>().concat();
    text.get(opaque.mnemonic().len()) == Some(&b'<') && can_follow_dot(&text)
}
