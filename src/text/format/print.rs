//! Printing by a format.

use crate::context::{Attribute, Type};
use crate::definition::format::{Anchor, Element, Format, Step, Typed};
use crate::definition::{Arity, AsAttribute, Bound, I64Array, Notation, Part};
use crate::ir::{Ir, Op, Value};
use crate::text::{OpPrinter, RegionStyle};

impl Format {
    /// `op` has its declared shape. The answer is `None` if the format would leave some of it out.
    pub(in crate::text) fn print(&self, op: Op, p: &mut OpPrinter<'_>) -> Option<()> {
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
                Element::Property(index) => property(
                    &def.properties[index].constraint.notation,
                    self.property(op, p, index)?,
                    p,
                )?,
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
                Element::AttrDict => {
                    let is_absent =
                        |&index: &usize| !self.is_present(op, p, Anchor::Regions(index));
                    if self.regions_before_dict.iter().any(is_absent)
                        && p.has_attr_dict(&self.shown)
                    {
                        return None;
                    }
                    p.remaining_entries(" {", &self.shown);
                }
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

    #[inline]
    fn is_present(&self, op: Op, p: &OpPrinter<'_>, anchor: Anchor) -> bool {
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

    fn property(&self, op: Op, p: &OpPrinter<'_>, index: usize) -> Option<Attribute> {
        self.stored(op, p, index).or_else(|| p.info()?.defaults(p.ir())[index])
    }

    #[inline]
    fn types(&self, op: Op, ir: &Ir, side: Typed) -> impl Iterator<Item = Type> {
        side.parts(&self.def).flat_map(move |part| part.types(&self.def, op, ir))
    }
}

/// The parts of an op that have their place among `steps`.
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

fn property(notation: &Notation, value: Attribute, p: &mut OpPrinter<'_>) -> Option<()> {
    let ir = p.ir();
    match notation {
        Notation::Attribute | Notation::String => p.attribute(value),
        Notation::Integer(_) => p.integer(value.as_int(ir)?.to_i64()?),
        Notation::Unsigned(_) => p.text(itoa::Buffer::new().format(value.as_int(ir)?.to_u64()?)),
        Notation::Float(_) => p.attribute_without_type(value),
        Notation::Keyword(_, cases) => {
            let value = value.as_int(ir)?.to_i64()?;
            p.keyword_or_string(cases.iter().find(|case| case.1 == value)?.0.as_bytes());
        }
        Notation::List(_) => {
            p.text("[");
            p.comma_list(
                value.as_dense_array(ir)?.values().ints().filter_map(|int| int.to_i64()),
                OpPrinter::integer,
            );
            p.text("]");
        }
        Notation::Body(_) => p.body(value.into()),
        Notation::Presence => {}
    }
    Some(())
}
