//! Writing a property or parameter as its [`Spelling`](crate::definition::Spelling) says.

use super::dialect_data::has_body;
use super::{OpPrinter, Printer};
use crate::context::{Attribute, Name, Type};
use crate::definition::Notation;
use crate::text::data_syntax::shown_flags;

/// It is a macro because an `OpPrinter` prints attributes in its own way.
macro_rules! spelled {
    ($printer:ident, $body:ident) => {
        impl $printer<'_> {
            /// The answer is `None` if the notation cannot show the value.
            pub(in crate::text) fn spelled(
                &mut self,
                notation: &Notation,
                value: Attribute,
            ) -> Option<()> {
                let ctx = self.context();
                match notation {
                    Notation::Attribute | Notation::String => self.attribute(value),
                    Notation::Integer(_) => self.integer(value.as_int(ctx)?.to_i64()?),
                    Notation::Unsigned(_) => {
                        self.text(itoa::Buffer::new().format(value.as_int(ctx)?.to_u64()?))
                    }
                    Notation::Float(_) => self.attribute_without_type(value),
                    Notation::Keyword(_, cases) => {
                        let value = value.as_int(ctx)?.to_i64()?;
                        self.keyword_or_string(
                            cases.iter().find(|case| case.1 == value)?.0.as_bytes(),
                        );
                    }
                    Notation::Flags { separator, cases, is_bare, .. } => {
                        let names = flag_names(cases, value.as_int(ctx)?.to_i64()?)?;
                        if !is_bare {
                            self.keyword_or_string(names.join(separator).as_bytes());
                            return Some(());
                        }
                        for (index, name) in names.into_iter().enumerate() {
                            self.text(if index == 0 { "" } else { separator });
                            self.keyword_or_string(name.as_bytes());
                        }
                    }
                    Notation::List(_) => {
                        let values = value.as_dense_array(ctx)?.values().ints();
                        self.text("[");
                        self.comma_list(values.filter_map(|int| int.to_i64()), Self::integer);
                        self.text("]");
                    }
                    Notation::Items { open, item, close } => {
                        let items = value.as_array(ctx)?;
                        let mut is_shown = !(open.is_empty() && items.is_empty());
                        self.text(open);
                        self.comma_list(items, |p, &value| {
                            is_shown &= p.spelled(item, value).is_some()
                        });
                        self.text(close);
                        return is_shown.then_some(());
                    }
                    Notation::Body(_) => self.$body(value.into()),
                    Notation::Presence => {}
                    Notation::SymbolName => {
                        self.symbol_name(value.as_identifier(ctx)?.as_bytes(ctx))
                    }
                    Notation::OfType(make) => {
                        let (own, implied) = (value.ty(ctx), make(ctx));
                        let is_string = value.as_identifier(ctx).is_some();
                        if own
                            .or(is_string.then(|| Type::none(ctx)))
                            .is_some_and(|ty| ty != implied)
                        {
                            return None;
                        }
                        self.attribute_without_type(value);
                    }
                    Notation::Elements(element) => {
                        let array = value.as_dense_array(ctx)?;
                        if array.element_type() != element(ctx) {
                            return None;
                        }
                        self.text("[");
                        self.array_elements(array);
                        self.text("]");
                    }
                    Notation::Stripped(name) if has_body(value.into(), name, ctx) => {
                        self.$body(value.into())
                    }
                    // The parser takes whatever does not start with a `#` for a body.
                    Notation::Stripped(_) if !value.kind(ctx).is_of_dialect() => return None,
                    Notation::Stripped(_) => self.attribute(value),
                    Notation::StrippedType(name) => match value.as_type(ctx)? {
                        ty if has_body(ty.into(), name, ctx) => self.$body(ty.into()),
                        ty => self.ty(ty),
                    },
                    Notation::Named(keyword, inner) => {
                        self.text(keyword);
                        self.text("<");
                        self.spelled(inner, value)?;
                        self.text(">");
                    }
                    Notation::Optional(item) => match *value.as_array(ctx)? {
                        [] => self.text("none"),
                        [value] => self.spelled(item, value)?,
                        _ => return None,
                    },
                }
                Some(())
            }
        }
    };
}
spelled!(Printer, stripped);
spelled!(OpPrinter, body);

/// The names that together stand for `flags`, if there are such.
fn flag_names(cases: &[(Name, i64)], flags: i64) -> Option<Vec<&str>> {
    let shown = shown_flags(cases.iter().map(|(name, bits)| (&**name, *bits)), flags);
    let (names, bits): (Vec<_>, Vec<i64>) = shown.unzip();
    (bits.into_iter().reduce(|all, bits| all | bits) == Some(flags)).then_some(names)
}
