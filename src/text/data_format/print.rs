//! Printing a type or attribute by its format.
//!
//! MLIR leaves out every parameter that has its default, even where its parser needs the value.
//! Here such a value is printed.

use super::{Element, Program, Step};
use crate::context::{Attribute, Context};
use crate::definition::Notation;
use crate::text::Printer;

impl Program {
    pub(super) fn print(&self, values: &[Attribute], p: &mut Printer<'_>) {
        self.write_steps(&self.steps, values, p);
    }

    fn write_steps(&self, steps: &[Step], values: &[Attribute], p: &mut Printer<'_>) {
        for Step { element, spaced } in steps {
            if self.has_text(element, values, p.context()) {
                p.text(if *spaced { " " } else { "" });
                self.write(element, values, p);
            }
        }
    }

    fn has_text(&self, element: &Element, values: &[Attribute], ctx: &Context) -> bool {
        match element {
            &Element::Parameter { index, .. } => self.is_written(index, values, ctx),
            Element::Params => (0..values.len()).any(|index| self.is_written(index, values, ctx)),
            Element::Struct { entries, .. } => {
                entries.iter().any(|&(index, _)| !self.is_default(index, values, ctx))
            }
            _ => true,
        }
    }

    fn write(&self, element: &Element, values: &[Attribute], p: &mut Printer<'_>) {
        let ctx = p.context();
        match element {
            Element::Punctuation(text) | Element::Space(text) => p.text(text),
            Element::Keyword(text) => p.text(text),
            &Element::Parameter { index, is_qualified } => {
                write_value(self.notation(index), values[index], is_qualified, p);
            }
            Element::Params => {
                let last = (0..values.len()).rfind(|&index| !self.is_default(index, values, ctx));
                let shown =
                    (0..=last.unwrap_or(0)).filter(|&index| self.is_written(index, values, ctx));
                p.comma_list(shown, |p, index| {
                    write_value(self.notation(index), values[index], false, p)
                });
            }
            Element::Struct { entries, .. } => {
                let shown =
                    entries.iter().filter(|&&(index, _)| !self.is_default(index, values, ctx));
                p.comma_list(shown, |p, (index, entry)| {
                    p.text(self.name(*index));
                    p.text(" = ");
                    self.write(entry, values, p);
                });
            }
            Element::Custom { directive, arguments } => {
                (directive.print)(
                    &Vec::from_iter(arguments.iter().map(|&(index, _)| values[index])),
                    p,
                );
            }
            Element::Optional { branches, anchored, anchors } => {
                let is_absent = anchors.iter().all(|&index| self.is_default(index, values, ctx));
                self.write_steps(&branches[anchored ^ usize::from(is_absent)], values, p);
            }
        }
    }

    fn is_default(&self, index: usize, values: &[Attribute], ctx: &Context) -> bool {
        (self.default)(ctx, index) == Some(values[index])
    }

    /// Whether the value has any text. An absent one has none, nor has an empty list.
    fn is_written(&self, index: usize, values: &[Attribute], ctx: &Context) -> bool {
        let value = values[index];
        match self.notation(index) {
            _ if value.is_unit(ctx) => !self.is_default(index, values, ctx),
            Notation::Items { open: "", .. } => {
                value.as_array(ctx).is_none_or(|items| !items.is_empty())
            }
            _ => true,
        }
    }
}

fn write_value(notation: &Notation, value: Attribute, is_qualified: bool, p: &mut Printer<'_>) {
    match notation {
        Notation::Items { open, item, close } if is_qualified => {
            p.text(open);
            let items = value.as_array(p.context()).unwrap_or_default();
            p.comma_list(items, |p, &value| write_value(item, value, true, p));
            p.text(close);
        }
        Notation::Body(_) | Notation::Stripped(_) | Notation::StrippedType(_) if is_qualified => {
            p.attribute(value);
        }
        _ => _ = p.spelled(notation, value),
    }
}
