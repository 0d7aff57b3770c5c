//! Whether the text that a format gives one op would be misread.

use std::iter::successors;

use crate::context::names::is_bare_id;
use crate::context::{Attribute, AttributeKind};
use crate::definition::Arity;
use crate::definition::format::{Element, Format, Hazard, Start};
use crate::ir::Op;
use crate::text::OpPrinter;

impl Format {
    /// Whether `op`, which has its declared shape, runs into the hazard.
    pub(super) fn runs_into(&self, hazard: Hazard, op: Op, p: &OpPrinter<'_>) -> bool {
        let kind_at = |place| self.attribute_at(place, op, p).map(|value| value.kind(p.ir()));
        match hazard {
            Hazard::Lookahead { absent, first, next } => {
                self.is_taken_for(first, next, op, p)
                    && !self.has_text(absent, op, p)
                    && self.is_followed_by(absent, next, op, p)
            }
            Hazard::Colon { property, next } => {
                let may_take_type = matches!(
                    kind_at(property),
                    Some(
                        AttributeKind::String { ty: None, .. }
                            | AttributeKind::Dialect { ty: None, .. }
                            | AttributeKind::Opaque { ty: None, .. }
                    )
                );
                may_take_type && self.is_followed_by(property, next, op, p)
            }
            Hazard::Location { group, property } => {
                matches!(kind_at(property), Some(AttributeKind::Location(_)))
                    && self.has_text(group, op, p)
            }
        }
    }

    /// Whether a parser that looks for `wanted` may accept the text of the step at `place`.
    fn is_taken_for(&self, wanted: Element, place: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        let (ir, element) = (p.ir(), self.steps[place].element);
        let (Some(wanted), Some(found)) = (self.start(wanted), self.start(element)) else {
            return false;
        };
        if let Element::Types(part) = element {
            let first = part.types(&self.def, op, ir).next();
            return first.is_some_and(|ty| wanted.accepts(&ty.brief(ir).to_string()));
        }
        // The text of the other elements always starts in the same way.
        let Some(value) = self.attribute_at(place, op, p) else { return true };
        match (wanted, found) {
            // This is the common case, `attr-dict $value`, so it formats nothing.
            (Start::Token("{"), Start::Attribute) => value.as_dictionary(ir).is_some(),
            // Any attribute may be printed as an alias, which starts with a `#`.
            (Start::Body, _) => true,
            (_, Start::Attribute | Start::Token("\"")) => {
                wanted.accepts(&value.brief(ir).to_string())
            }
            (_, Start::Case(cases)) => {
                let number = value.as_int(ir).and_then(|int| int.to_i64());
                let case = cases.iter().find(|case| Some(case.1) == number);
                case.is_none_or(|(word, _)| !is_bare_id(word) || wanted.accepts(word))
            }
            _ => true,
        }
    }

    /// Whether the printer takes the step at `place`, and `next` is the first one after it to have text.
    fn is_followed_by(&self, place: usize, next: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        let step_after = |&place: &usize| {
            Some(match self.steps.get(place)?.element {
                Element::Optional { anchor, otherwise } if !self.is_present(op, p, anchor) => {
                    otherwise
                }
                Element::Jump(target) => target,
                _ => place + 1,
            })
        };
        let taken = successors(Some(0), step_after).take_while(|&step| step < self.steps.len());
        let mut after = taken.skip_while(|&step| step != place).skip(1);
        let is_written = |&step: &usize| {
            self.start(self.steps[step].element).is_some() && self.has_text(step, op, p)
        };
        after.find(is_written) == Some(next)
    }

    /// Whether the element or the optional group at `place` writes anything, if the printer gets there.
    fn has_text(&self, place: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        match self.steps[place].element {
            Element::Optional { anchor, .. } => self.is_present(op, p, anchor),
            Element::AttrDict | Element::AttrDictWithKeyword => p.has_attr_dict(&self.shown),
            Element::Regions(index) if self.def.regions[index].arity == Arity::Single => true,
            Element::Property(index) => self.property(op, p, index).is_some(),
            element => element.anchor().is_none_or(|part| self.is_present(op, p, part)),
        }
    }

    /// The value of the property at `place`, if that step is a property and the op has it.
    fn attribute_at(&self, place: usize, op: Op, p: &OpPrinter<'_>) -> Option<Attribute> {
        let Element::Property(index) = self.steps[place].element else { return None };
        self.property(op, p, index)
    }

    fn start(&self, element: Element) -> Option<Start<'_>> {
        Start::of(element, &self.def, &self.keywords)
    }
}
