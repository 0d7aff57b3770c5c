//! Printing by a format.

use std::ops::Range;

use smallvec::SmallVec;

use crate::context::names::continues_bare_id;
use crate::context::{Attribute, Context, DataKind, Type, TypeKind};
use crate::definition::format::{Condition, Element, Form, Format, Space, Typed, Variable};
use crate::definition::{
    Arity, AsAttribute, I32Array, Inference, Members, Notation, Part, PartialOp,
};
use crate::ir::{Ir, Op};
use crate::text::data_syntax::SyntaxHook;
use crate::text::print::dialect_data::has_body;
use crate::text::{OpPrinter, RegionStyle};

impl Format {
    /// Prints an op that has its declared shape. Returns `None`, for the generic form, if the text
    /// would leave out part of the op or would be misread.
    pub(in crate::text) fn print<'a>(&'a self, op: Op, p: &mut OpPrinter<'a>) -> Option<()> {
        if self.hazards.iter().any(|&hazard| self.runs_into(hazard, op, p))
            || self.plan.unverified.iter().any(|inference| !self.infers_own_types(inference, op, p))
            || (self.asks_for_results && !gets_own_results(op, p))
        {
            return None;
        }
        let (def, ir, mut next) = (&*self.def, p.ir(), 0);
        while let Some(step) = self.program.steps.get(next) {
            next += 1;
            if step.space == Space::Yes || (step.space != Space::No && needs_space(step.space, p)) {
                p.text(" ");
            }
            match step.element {
                Element::Punctuation(text) => p.text(text),
                Element::Keyword(index) => p.text(&self.program.words[index]),
                Element::Space | Element::Flag(_) | Element::Repeat(_) => {}
                Element::Newline => p.newline(0),
                Element::Operands(index) => {
                    p.values(def.operand_range(op, ir, index).map(|n| op.operand(ir, n)))
                }
                Element::Types(Typed::Group(part)) => p.types(part.types(def, op, ir)),
                Element::FunctionType(inputs, results) => {
                    p.function_type(self.types(op, ir, inputs), self.types(op, ir, results))
                }
                Element::Property(index, form) => {
                    let value = self.property(op, p, index)?;
                    match form.notation(def, index) {
                        _ if form.is_printed_in_full(def, index) => p.attribute(value),
                        // The parser could not tell from a body without brackets that it is there.
                        Notation::Body(name)
                            if form == Form::Sought && lacks_brackets(name, ir) =>
                        {
                            p.attribute(value)
                        }
                        notation => p.spelled(notation, value)?,
                    }
                }
                Element::Successors(index) => successors(op, def.successor_range(op, ir, index), p),
                Element::Regions(index) => regions(op, def.region_range(op, ir, index), p),
                Element::AttrDict => p.listed_attr_dict(" {", &self.attr_dict_keys),
                Element::AttrDictWithKeyword => {
                    p.listed_attr_dict(" attributes {", &self.attr_dict_keys)
                }
                Element::Optional { condition, .. } if self.holds(condition, op, p) => {}
                Element::Optional { condition, otherwise } => {
                    let skipped = self.program.variables_of(next..otherwise);
                    let is_known_absent = matches!(condition, Condition::Any(anchor) | Condition::Clause(anchor)
                        if self.program.variables(anchor).len() == skipped.len());
                    if !is_known_absent && self.any_present(skipped, op, p) {
                        return None;
                    }
                    next = otherwise;
                }
                Element::Jump(target) => {
                    if self.any_present(self.program.variables_of(next..target), op, p) {
                        return None;
                    }
                    next = target;
                }
                _ => self.print_rare(&step.element, op, p)?,
            }
        }
        Some(())
    }

    /// The elements that few formats have. They are kept out of the loop, so that it stays small.
    #[inline(never)]
    fn print_rare<'a>(&'a self, element: &Element, op: Op, p: &mut OpPrinter<'a>) -> Option<()> {
        let ir = p.ir();
        match *element {
            Element::AllOperands => p.values(op.operands(ir)),
            Element::AllSuccessors => successors(op, 0..op.num_successors(ir), p),
            Element::AllRegions => regions(op, 0..op.num_regions(ir), p),
            Element::Types(side) => p.types(self.types(op, ir, side)),
            Element::TypeBody(part) => {
                let ty = part.types(&self.def, op, ir).next()?;
                match ty.kind(ir) {
                    _ if has_body(ty.into(), self.stripped_name(part), ir) => p.body(ty.into()),
                    TypeKind::Dialect(_) | TypeKind::Opaque(_) => p.ty(ty),
                    // The parser takes whatever does not start with a `!` for a body.
                    _ => return None,
                }
            }
            Element::OperandLists { operands, sizes } | Element::TypeLists { operands, sizes } => {
                let mut numbers = self.def.operand_range(op, ir, operands);
                let sizes = I32Array::from_attribute(ir, self.stored(op, p, sizes)?)?;
                p.comma_list(sizes.values(ir), |p, size| {
                    let list = numbers.by_ref().take(size as usize).map(|n| op.operand(ir, n));
                    p.text("(");
                    match element {
                        Element::OperandLists { .. } => p.values(list),
                        _ => p.types(list.map(|value| value.ty(ir))),
                    }
                    p.text(")");
                });
            }
            Element::IndexList(index) => self.program.index_lists[index].print(self, op, p)?,
            Element::Directive(index) => {
                p.in_directive = Some((self, op));
                let printed = self.program.calls[index].print(p);
                p.in_directive = None;
                printed?
            }
            Element::PropDict => p.prop_dict(&self.prop_dict_keys),
            _ => unreachable!("the loop prints the other elements"),
        }
        Some(())
    }

    /// Whether the parser would give the target of `inference` the types that it has.
    fn infers_own_types(&self, inference: &Inference, op: Op, p: &OpPrinter<'_>) -> bool {
        let (def, ir) = (&*self.def, p.ir());
        let types_of = |part: Part| {
            let mut types = SmallVec::<[Type; 4]>::new();
            match part {
                Part::Property(index) => {
                    types.extend(self.property(op, p, index).and_then(|value| value.ty(ir)))
                }
                _ => part.types(def, op, ir).for_each(|ty| types.push(ty)),
            }
            types
        };
        let (source, own) =
            (inference.source().map(types_of).unwrap_or_default(), types_of(inference.target));
        match inference.for_format(def, ir, &source, own.len()) {
            Some(Members::Alike(ty, count)) => {
                own.len() == count && own.iter().all(|&own| own == ty)
            }
            Some(Members::Listed(types)) => own[..] == types[..],
            None => false,
        }
    }

    /// Whether an optional group with this condition is printed.
    #[inline]
    pub(super) fn holds(&self, condition: Condition, op: Op, p: &OpPrinter<'_>) -> bool {
        match condition {
            Condition::Any(span) | Condition::Clause(span) => {
                self.any_present(self.program.variables(span), op, p)
            }
            Condition::NoneOf(span) => !self.any_present(self.program.variables(span), op, p),
            Condition::Always => true,
        }
    }

    #[inline]
    pub(super) fn any_present(&self, variables: &[Variable], op: Op, p: &OpPrinter<'_>) -> bool {
        variables.iter().any(|&variable| self.is_present(variable, op, p))
    }

    /// Whether the op would be another without the text of the variable.
    #[inline]
    fn is_present(&self, variable: Variable, op: Op, p: &OpPrinter<'_>) -> bool {
        let (def, ir) = (&*self.def, p.ir());
        match variable {
            Variable::Property(index) => {
                let default = || p.info().and_then(|info| info.defaults(ir)[index]);
                self.stored(op, p, index).is_some_and(|value| Some(value) != default())
            }
            Variable::Operands(index) | Variable::Types(Part::Operand(index)) => {
                !def.operand_range(op, ir, index).is_empty() || self.has_lists(index, op, p)
            }
            Variable::Types(part) => part.types(def, op, ir).next().is_some(),
            Variable::Successors(index) => !def.successor_range(op, ir, index).is_empty(),
            Variable::Regions(index) => {
                let mut numbers = def.region_range(op, ir, index);
                let varies = def.regions[index].arity != Arity::Single;
                numbers.any(|n| varies || !op.region(ir, n).is_empty(ir))
            }
            Variable::AttrDict => op.has_attributes(ir) || p.has_listed(&self.attr_dict_keys),
            Variable::PropDict => p.has_listed(&self.prop_dict_keys),
        }
    }

    /// Whether a group of operands is divided into one list or more, which may all be empty.
    #[inline]
    fn has_lists(&self, operands: usize, op: Op, p: &OpPrinter<'_>) -> bool {
        let Some(sizes) = p.info().and_then(|info| info.list_sizes(operands)) else { return false };
        let sizes = self.stored(op, p, sizes).and_then(|sizes| sizes.as_dense_array(p.ir()));
        sizes.is_some_and(|sizes| !sizes.values().is_empty())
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
    pub(super) fn types(&self, op: Op, ir: &Ir, side: Typed) -> impl Iterator<Item = Type> {
        side.parts(&self.def).flat_map(move |part| part.types(&self.def, op, ir))
    }
}

#[cold]
fn needs_space(space: Space, p: &OpPrinter<'_>) -> bool {
    let text = p.unflushed();
    let word_len = text.iter().rev().take_while(|&&byte| continues_bare_id(byte)).count();
    match (space, text.split_at(text.len() - word_len)) {
        // Digits after a `#` are the number of a result.
        (Space::AfterDialectName, ([.., b'#' | b'!'], [first, ..])) => !first.is_ascii_digit(),
        (Space::AfterWord, (_, word)) => !word.is_empty(),
        _ => false,
    }
}

/// Whether the op's hook infers the types that its results have.
fn gets_own_results(op: Op, p: &OpPrinter<'_>) -> bool {
    let ir = p.ir();
    let operand_types: SmallVec<[Type; 8]> = op.operand_types(ir).collect();
    let partial = PartialOp { operand_types: &operand_types, properties: op.properties(ir) };
    let inferred = p.info().and_then(|info| info.infer_results.as_ref()?(ir, &partial));
    inferred.is_some_and(|types| op.result_types(ir).eq(types))
}

#[inline]
fn successors(op: Op, numbers: Range<usize>, p: &mut OpPrinter<'_>) {
    p.comma_list(numbers, |p, n| p.successor(op.successor(p.ir(), n)));
}

fn regions(op: Op, numbers: Range<usize>, p: &mut OpPrinter<'_>) {
    let style = RegionStyle::new().hide_implicit_terminator();
    p.comma_list(numbers, |p, n| p.region(op.region(p.ir(), n), style));
}

/// Whether the body of the dialect attribute `name` is written without angle brackets.
fn lacks_brackets(name: &str, ctx: &Context) -> bool {
    let hook = ctx.registered_data(DataKind::Attribute, name).and_then(SyntaxHook::of);
    hook.is_some_and(|hook| hook.name_in_brackets)
}
