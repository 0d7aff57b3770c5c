//! Whether the text that a format gives one op would be misread.

use std::iter::successors;

use crate::context::names::is_bare_id;
use crate::context::{Attribute, AttributeKind};
use crate::definition::format::{Element, Form, Format, Hazard, Start};
use crate::definition::{Arity, Notation};
use crate::ir::Op;
use crate::text::OpPrinter;
use crate::text::print::dialect_data::has_body;

impl Format {
    /// Whether `op`, which has its declared shape, runs into the hazard.
    pub(super) fn runs_into(&self, hazard: Hazard, op: Op, p: &OpPrinter<'_>) -> bool {
        let kind_at = |place| self.attribute_at(place, op, p).map(|value| value.kind(p.ir()));
        match hazard {
            Hazard::Lookahead { absent, first, next } => {
                self.is_taken_for(self.program.steps[first].element, next, op, p)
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
                may_take_type
                    && !self.is_stripped(property, op, p)
                    && self.is_followed_by(property, next, op, p)
            }
            Hazard::Location { group, property } => {
                matches!(kind_at(property), Some(AttributeKind::Location(_)))
                    && self.has_text(group, op, p)
            }
            Hazard::ResultNumber { operands, property } => {
                // The last four are printed as aliases.
                let starts_with_hash = matches!(
                    kind_at(property),
                    Some(
                        AttributeKind::Dialect { .. }
                            | AttributeKind::Opaque { .. }
                            | AttributeKind::AffineMap(_)
                            | AttributeKind::IntegerSet(_)
                            | AttributeKind::Location(_)
                            | AttributeKind::Distinct(_)
                    )
                );
                starts_with_hash
                    && !self.is_stripped(property, op, p)
                    && self.runs_into(Hazard::Adjacent { first: operands, next: property }, op, p)
            }
            Hazard::Adjacent { first, next } => {
                self.has_text(first, op, p) && self.is_followed_by(first, next, op, p)
            }
            Hazard::Empty(place) => {
                !self.has_text(place, op, p) && self.path(op, p).any(|step| step == place)
            }
        }
    }

    /// Whether a parser that looks for `wanted` may accept the text of the step at `place`.
    fn is_taken_for(&self, wanted: Element, place: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        let (ir, element) = (p.ir(), self.program.steps[place].element);
        let wanted = Start::sought(wanted, &self.def, &self.program);
        let (Some(wanted), Some(found)) = (wanted, self.start(element)) else {
            return false;
        };
        if let Element::Types(side) = element {
            let first = self.types(op, ir, side).next();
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
        let mut after = self.path(op, p).skip_while(|&step| step != place).skip(1);
        let is_written = |&step: &usize| {
            self.start(self.program.steps[step].element).is_some() && self.has_text(step, op, p)
        };
        after.find(is_written) == Some(next)
    }

    /// The steps that the printer takes.
    fn path(&self, op: Op, p: &OpPrinter<'_>) -> impl Iterator<Item = usize> {
        let steps = &self.program.steps;
        let step_after = move |&place: &usize| {
            Some(match steps.get(place)?.element {
                Element::Optional { condition, otherwise } if !self.holds(condition, op, p) => {
                    otherwise
                }
                Element::Jump(target) => target,
                _ => place + 1,
            })
        };
        successors(Some(0), step_after).take_while(|&step| step < steps.len())
    }

    /// Whether the element or the optional group at `place` writes anything, if the printer gets there.
    fn has_text(&self, place: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        let step = self.program.steps[place];
        let is_present = || self.any_present(self.program.variables(step.variables), op, p);
        match step.element {
            Element::Optional { condition, .. } => self.holds(condition, op, p),
            Element::Repeat(_) => false,
            Element::Regions(index) if self.def.regions[index].arity == Arity::Single => true,
            Element::AllRegions => op.num_regions(p.ir()) != 0,
            Element::AllOperands => op.num_operands(p.ir()) != 0,
            Element::Types(side) => self.types(op, p.ir(), side).next().is_some(),
            Element::Property(index, _) => self.property(op, p, index).is_some(),
            Element::AttrDict
            | Element::AttrDictWithKeyword
            | Element::PropDict
            | Element::Directive(_) => is_present(),
            element => !element.is_list() || is_present(),
        }
    }

    /// Whether the property at `place` is printed as the body of a dialect's attribute.
    fn is_stripped(&self, place: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        let Element::Property(index, form @ Form::Own) = self.program.steps[place].element else {
            return false;
        };
        let Notation::Stripped(name) = form.notation(&self.def, index) else { return false };
        self.property(op, p, index).is_some_and(|value| has_body(value.into(), name, p.ir()))
    }

    /// The value of the property at `place`, if that step is a property and the op has it.
    fn attribute_at(&self, place: usize, op: Op, p: &OpPrinter<'_>) -> Option<Attribute> {
        let Element::Property(index, _) = self.program.steps[place].element else { return None };
        self.property(op, p, index)
    }

    pub(super) fn start(&self, element: Element) -> Option<Start<'_>> {
        Start::of(element, &self.def, &self.program)
    }
}
