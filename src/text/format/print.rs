//! Printing by a format.

use crate::context::{Attribute, Context, DataKind, Type};
use crate::definition::format::{Anchor, Element, Format, Step, Typed};
use crate::definition::{Arity, AsAttribute, Bound, I64Array, Notation, Part};
use crate::ir::{Ir, Op, Value};
use crate::text::data_syntax::SyntaxHook;
use crate::text::{OpPrinter, RegionStyle};

impl Format {
    /// Prints an op that has its declared shape. Returns `None`, for the generic form, if the text
    /// would leave out part of the op or would be misread.
    pub(in crate::text) fn print(&self, op: Op, p: &mut OpPrinter<'_>) -> Option<()> {
        if self.hazards.iter().any(|&hazard| self.runs_into(hazard, op, p)) {
            return None;
        }
        let (def, ir, mut next) = (&*self.def, p.ir(), 0);
        while let Some(step) = self.steps.get(next) {
            next += 1;
            if step.spaced {
                p.text(" ");
            }
            match step.element {
                Element::Punctuation(text) => p.text(text),
                Element::Keyword(index) => p.text(&self.keywords[index]),
                Element::Space => {}
                Element::Newline => p.newline(0),
                Element::Operands(index) => {
                    p.values(def.operand_range(op, ir, index).map(|n| op.operand(ir, n)))
                }
                Element::Types(part) => p.types(part.types(def, op, ir)),
                Element::FunctionType(inputs, results) => {
                    p.function_type(self.types(op, ir, inputs), self.types(op, ir, results))
                }
                Element::IndexList { operands, numbers } => {
                    let operands = def.operand_range(op, ir, operands).map(|n| op.operand(ir, n));
                    index_list(self.property(op, p, numbers)?, operands, p)?
                }
                Element::Property(index) => {
                    let value = self.property(op, p, index)?;
                    match &def.properties[index].constraint.notation {
                        // The parser could not tell from a body without brackets that the group is there.
                        Notation::Body(name)
                            if self.starts_group(next - 1) && lacks_brackets(name, ir) =>
                        {
                            p.attribute(value)
                        }
                        notation => p.spelled(notation, value)?,
                    }
                }
                Element::Successors(index) => {
                    p.comma_list(def.successor_range(op, ir, index), |p, n| {
                        p.successor(op.successor(ir, n))
                    });
                }
                Element::Regions(index) => {
                    let style = RegionStyle::new().hide_implicit_terminator();
                    p.comma_list(def.region_range(op, ir, index), |p, n| {
                        p.region(op.region(ir, n), style)
                    });
                }
                Element::AttrDict => p.remaining_entries(" {", &self.shown),
                Element::AttrDictWithKeyword => p.remaining_entries(" attributes {", &self.shown),
                Element::Optional { anchor, .. } if self.is_present(op, p, anchor) => {}
                Element::Optional { anchor, otherwise } => {
                    let mut skipped = parts(&self.steps[next..otherwise]);
                    if skipped.any(|part| part != anchor && self.is_present(op, p, part)) {
                        return None;
                    }
                    next = otherwise;
                }
                Element::Jump(target) => {
                    if parts(&self.steps[next..target]).any(|part| self.is_present(op, p, part)) {
                        return None;
                    }
                    next = target;
                }
            }
        }
        Some(())
    }

    /// Whether the step at `place` is the first element of an optional group.
    fn starts_group(&self, place: usize) -> bool {
        let mut before = self.steps[..place].iter().rev().map(|step| step.element);
        let previous = before.find(|element| !matches!(element, Element::Space | Element::Newline));
        matches!(previous, Some(Element::Optional { .. }))
    }

    /// Whether an optional group with this anchor is printed.
    #[inline]
    pub(super) fn is_present(&self, op: Op, p: &OpPrinter<'_>, anchor: Anchor) -> bool {
        let (def, ir) = (&*self.def, p.ir());
        match anchor {
            Anchor::Part(Part::Property(index)) => {
                let default = || p.info().and_then(|info| info.defaults(ir)[index]);
                self.stored(op, p, index).is_some_and(|value| Some(value) != default())
            }
            Anchor::Part(part) => part.types(&self.def, op, ir).next().is_some(),
            Anchor::Successors(index) => !def.successor_range(op, ir, index).is_empty(),
            Anchor::Regions(index) => {
                let mut numbers = def.region_range(op, ir, index);
                let varies = def.regions[index].arity != Arity::Single;
                numbers.any(|n| varies || !op.region(ir, n).is_empty(ir))
            }
        }
    }

    #[inline]
    fn stored(&self, op: Op, p: &OpPrinter<'_>, index: usize) -> Option<Attribute> {
        let (ir, key) = (p.ir(), p.info()?.keys(p.ir())[index]);
        op.properties(ir)?
            .as_dictionary(ir)?
            .iter()
            .find(|entry| entry.name == key)
            .map(|entry| entry.value)
    }

    /// The op's value of a property, or else its default.
    pub(super) fn property(&self, op: Op, p: &OpPrinter<'_>, index: usize) -> Option<Attribute> {
        self.stored(op, p, index).or_else(|| p.info()?.defaults(p.ir())[index])
    }

    #[inline]
    fn types(&self, op: Op, ir: &Ir, side: Typed) -> impl Iterator<Item = Type> {
        side.parts(&self.def).flat_map(move |part| part.types(&self.def, op, ir))
    }
}

/// Whether the body of the dialect attribute `name` is written without angle brackets.
fn lacks_brackets(name: &str, ctx: &Context) -> bool {
    let hook = ctx.registered_data(DataKind::Attribute, name).and_then(SyntaxHook::of);
    hook.is_some_and(|hook| hook.name_in_brackets)
}

/// The parts of an op that `steps` print.
fn parts(steps: &[Step]) -> impl Iterator<Item = Anchor> {
    steps.iter().filter_map(|step| step.element.anchor())
}

fn index_list(
    numbers: Attribute,
    operands: impl ExactSizeIterator<Item = Value> + Clone,
    p: &mut OpPrinter<'_>,
) -> Option<()> {
    let ir = p.ir();
    let numbers = I64Array::from_attribute(ir, numbers)?;
    if Bound::count_dynamic(ir, numbers) != operands.len() {
        return None;
    }
    p.text("[");
    p.comma_list(Bound::join(ir, numbers, operands), OpPrinter::bound);
    p.text("]");
    Some(())
}

impl OpPrinter<'_> {
    /// A number, or the name of the operand that gives it.
    pub fn bound(&mut self, bound: Bound) {
        match bound {
            Bound::Static(number) => self.integer(number),
            Bound::Dynamic(value) => self.value(value),
        }
    }
}
