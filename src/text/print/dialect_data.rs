//! The types and attributes of registered dialects.

use super::Printer;
use super::attributes::TypeSuffix;
use crate::context::{DialectValue, Interned, Sort};
use crate::definition::{DataDefinition, interned, sort_of};
use crate::text::data_syntax::SyntaxHook;

impl Printer<'_> {
    /// A value without its name, as in the `<nsw>` of `overflow<nsw>`, and for a typed attribute
    /// its `: type`.
    #[doc(alias = "printStrippedAttrOrType")]
    pub fn data_body<D: DataDefinition>(&mut self, data: D) {
        let handle = interned(*data);
        let value = handle.as_dialect_value(self.ctx).expect("a wrapper holds a dialect's value");
        self.dialect_body(sort_of::<D>(), value, handle);
        if let Interned::Attribute(attribute) = handle
            && let Some(ty) = attribute.ty(self.ctx)
        {
            self.text(" : ");
            self.ty(ty);
        }
    }

    pub(super) fn dialect_value(&mut self, sort: Sort, value: &DialectValue, handle: Interned) {
        self.text(sort.sigil());
        self.text(value.name(self.ctx));
        self.dialect_body(sort, value, handle);
    }

    fn dialect_body(&mut self, sort: Sort, value: &DialectValue, handle: Interned) {
        self.text("<");
        let start = self.out.len();
        match value.definition(self.ctx, sort).and_then(SyntaxHook::of) {
            Some(hook) => (hook.print)(self, handle),
            None => self.comma_list(value.parameters(), |p, &parameter| {
                p.attribute_with(parameter, TypeSuffix::UnlessDefault);
            }),
        }
        if self.out.len() > start { self.text(">") } else { self.out.truncate(start - 1) }
    }
}
