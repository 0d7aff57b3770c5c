//! Writing a property or parameter as its [`Spelling`](crate::definition::Spelling) says.

use super::{OpPrinter, Printer};
use crate::context::Attribute;
use crate::definition::Notation;
use crate::text::FlagSyntax;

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
                    Notation::Flags(names) => {
                        let flags = value.as_i64(ctx)?.try_into().ok()?;
                        let syntax =
                            Some(FlagSyntax::with_bars(names)).filter(|all| all.covers(flags))?;
                        let names: Vec<_> = syntax.names(flags).collect();
                        self.keyword_or_string(names.join("|").as_bytes());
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
                }
                Some(())
            }
        }
    };
}
spelled!(Printer, stripped);
spelled!(OpPrinter, body);
