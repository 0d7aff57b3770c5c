//! Parsing by a format.

use std::ops::Range;

use smallvec::SmallVec;

use crate::context::{Attribute, NamedAttribute, Type};
use crate::definition::format::{Element, Format, Hazard, Typed};
use crate::definition::{Arity, Bound, Notation, OpInfo, Part};
use crate::diagnostic::Diagnostic;
use crate::text::{OpParser, OperandName, Parsed};

type Result<T> = std::result::Result<T, Diagnostic>;

/// The operands, types and properties read so far, which a format may have in any order.
#[derive(Default)]
pub(in crate::text) struct Gathered {
    names: Vec<OperandName>,
    types: Vec<Type>,
    /// For each group of operands and then of results, its ranges of `names` and of `types`.
    groups: Vec<[Range<usize>; 2]>,
    properties: Vec<Option<Attribute>>,
}

impl Format {
    #[inline]
    pub(in crate::text) fn parse(&self, p: &mut OpParser<'_>) -> Result<Parsed> {
        let mut gathered = p.gathered.take().unwrap_or_default();
        gathered.names.clear();
        gathered.types.clear();
        gathered.groups.clear();
        gathered.groups.resize(self.def.operands.len() + self.def.results.len(), [0..0, 0..0]);
        gathered.properties.clear();
        gathered.properties.resize(self.def.properties.len(), None);
        self.parse_from(0, gathered, p)
    }

    fn parse_from(
        &self,
        mut next: usize,
        mut gathered: Box<Gathered>,
        p: &mut OpParser<'_>,
    ) -> Result<Parsed> {
        while let Some(step) = self.steps.get(next) {
            next += 1;
            match step.element {
                Element::Punctuation(text) => p.expect(text)?,
                Element::Keyword(index) => p.expect_keyword(&self.keywords[index])?,
                Element::Space | Element::Newline => {}
                Element::Operands(index) => {
                    let start = gathered.names.len();
                    members(p, self.def.operands[index].group.arity, OpParser::at_operand, |p| {
                        p.operand().map(|name| gathered.names.push(name))
                    })?;
                    gathered.groups[index][0] = start..gathered.names.len();
                }
                Element::Types(part) => {
                    let start = gathered.types.len();
                    members(
                        p,
                        part.arity(&self.def),
                        |p| p.at_type(),
                        |p| p.ty().map(|ty| gathered.types.push(ty)),
                    )?;
                    gathered.groups[self.group_index(part)][1] = start..gathered.types.len();
                }
                Element::FunctionType(inputs, results) => {
                    self.function_type([inputs, results], &mut gathered, p)?
                }
                Element::IndexList { operands, numbers } => {
                    let start = gathered.names.len();
                    gathered.properties[numbers] = Some(index_list(&mut gathered.names, p)?);
                    gathered.groups[operands][0] = start..gathered.names.len();
                }
                Element::Property(index) => {
                    gathered.properties[index] =
                        Some(p.spelled(&self.def.properties[index].constraint.notation)?)
                }
                Element::Successors(index) => members(
                    p,
                    self.def.successors[index].arity,
                    OpParser::at_successor,
                    OpParser::successor,
                )?,
                Element::Regions(index) => {
                    if self.def.regions[index].arity == Arity::Single || p.at("{") {
                        return region(self.def.regions[index].arity, next, gathered, p);
                    }
                }
                Element::AttrDict => p.attr_dict()?,
                Element::AttrDictWithKeyword => p.attr_dict_with_keyword()?,
                Element::Optional { otherwise, .. } if !self.has_group(next - 1, p) => {
                    for step in &self.steps[next..otherwise] {
                        if let Element::Regions(index) = step.element
                            && self.def.regions[index].arity == Arity::Single
                        {
                            p.add_empty_region();
                        }
                    }
                    next = otherwise;
                }
                Element::Optional { .. } => {}
                Element::Jump(target) => next = target,
            }
        }
        self.finish(&mut gathered, p)?;
        p.gathered = Some(gathered);
        p.done()
    }

    /// Whether the text goes on with the optional group that starts at step `start`.
    #[inline]
    fn has_group(&self, start: usize, p: &mut OpParser<'_>) -> bool {
        if !self.is_next(start + 1, p) {
            return false;
        }
        let is_own_location =
            |hazard: &Hazard| matches!(*hazard, Hazard::Location { group, .. } if group == start);
        let is_location = self.hazards.iter().any(is_own_location) && p.at_keyword("loc");
        let is_next_op = self.trailing_groups.contains(&start) && p.at_next_op();
        !is_location && !is_next_op
    }

    /// Whether the text goes on with what the step at `index` reads.
    #[inline]
    fn is_next(&self, index: usize, p: &mut OpParser<'_>) -> bool {
        match self.steps[index].element {
            Element::Punctuation(text) => p.at(text),
            Element::Keyword(index) => p.at_keyword(&self.keywords[index]),
            Element::Operands(_) => p.at_operand(),
            Element::Successors(_) => p.at_successor(),
            Element::Regions(_) => p.at("{"),
            Element::Types(_) => p.at_type(),
            Element::Property(index) => match &self.def.properties[index].constraint.notation {
                // A string may also be the name of the next op.
                Notation::Keyword(_, cases) if p.at("\"") => {
                    p.would_parse(|p| p.one_of(cases).map(drop))
                }
                notation => p.at_spelled(notation),
            },
            _ => self.is_next(index + 1, p),
        }
    }

    /// Reads a function type, and divides its inputs and results among the groups of each side.
    fn function_type(
        &self,
        sides: [Typed; 2],
        gathered: &mut Gathered,
        p: &mut OpParser<'_>,
    ) -> Result<()> {
        let (at, ty) = (p.position(), p.ty()?);
        let lists = ty
            .as_function(p.context())
            .ok_or_else(|| p.error_at(at, "expected a function type"))?;
        for (side, types) in sides.into_iter().zip(<[_; 2]>::from(lists)) {
            let is_single = |part: &Part| part.arity(&self.def) == Arity::Single;
            let spare = types.len().saturating_sub(side.parts(&self.def).filter(is_single).count());
            let mut end = gathered.types.len();
            gathered.types.extend(types);
            for part in side.parts(&self.def) {
                let start = end;
                end += if is_single(&part) { 1 } else { spare };
                gathered.groups[self.group_index(part)][1] = start..end;
            }
            if end != gathered.types.len() {
                let problem = "the function type has the wrong number of inputs or results";
                return Err(p.error_at(at, problem));
            }
        }
        Ok(())
    }

    /// Infers the types that the format leaves out, and adds all that was gathered to the op.
    #[inline]
    fn finish(&self, gathered: &mut Gathered, p: &mut OpParser<'_>) -> Result<()> {
        let (ctx, def) = (p.context(), &*self.def);
        let info: &OpInfo = p.info().expect("only a registered op has a format");
        for inference in &self.inferences {
            let property_type;
            let source = match inference.source() {
                None => &[][..],
                Some(Part::Property(index)) => {
                    let written = || p.written_attributes()?.get(ctx, &*def.properties[index].key);
                    let value =
                        gathered.properties[index].or_else(written).or(info.defaults(ctx)[index]);
                    property_type = value.and_then(|value| value.ty(ctx));
                    property_type.as_slice()
                }
                Some(part) => &gathered.types[gathered.groups[self.group_index(part)][1].clone()],
            };
            let ty = match inference.apply(ctx, source) {
                Some(crate::definition::Inferred::Each(ty)) => Some(ty),
                _ => None,
            };
            let name = || inference.target.name(def);
            let ty = ty.ok_or_else(|| {
                p.op_error(format_args!(
                    "has nothing suitable to take the type of '{}' from",
                    name()
                ))
            })?;
            let [names, types] = &mut gathered.groups[self.group_index(inference.target)];
            let count = if matches!(inference.target, Part::Result(_)) { 1 } else { names.len() };
            *types = gathered.types.len()..gathered.types.len() + count;
            gathered.types.resize(types.end, ty);
        }
        let (operands, results) = gathered.groups.split_at(def.operands.len());
        for [names, types] in operands {
            p.add_operands(&gathered.names[names.clone()], &gathered.types[types.clone()])?;
        }
        for [_, types] in results {
            p.add_results(&gathered.types[types.clone()]);
        }
        for (index, value) in gathered.properties.iter().enumerate() {
            if let &Some(value) = value {
                p.add_named_property(NamedAttribute { name: info.keys(ctx)[index], value });
            }
        }
        Ok(())
    }

    /// The index of a group of operands or results in [`Gathered::groups`].
    #[inline]
    fn group_index(&self, part: Part) -> usize {
        match part {
            Part::Result(index) => self.def.operands.len() + index,
            Part::Operand(index) | Part::Property(index) => index,
        }
    }
}

/// Reads as many members of a group as its arity allows.
#[inline(always)]
fn members<'a>(
    p: &mut OpParser<'a>,
    arity: Arity,
    is_next: impl FnOnce(&mut OpParser<'a>) -> bool,
    mut member: impl FnMut(&mut OpParser<'a>) -> Result<()>,
) -> Result<()> {
    if arity == Arity::Single || is_next(p) {
        while member(p).map(|()| arity == Arity::Variadic && p.eat(","))? {}
    }
    Ok(())
}

/// Asks the driver to read a region. Then it reads any more of the same group, and resumes the format
/// at step `next`.
fn region(arity: Arity, next: usize, gathered: Box<Gathered>, p: &OpParser<'_>) -> Result<Parsed> {
    p.region(Vec::new(), move |p| {
        if arity == Arity::Variadic && p.eat(",") {
            return region(arity, next, gathered, p);
        }
        p.format().expect("the op began with a format").parse_from(next, gathered, p)
    })
}

/// Reads `[1, %a]`. Appends the operands to `names`, and returns the array of numbers.
fn index_list(names: &mut Vec<OperandName>, p: &mut OpParser<'_>) -> Result<Attribute> {
    let (at, mut numbers) = (p.position(), SmallVec::<[i64; 8]>::new());
    p.delimited_list("[", "]", |p| {
        if p.at("%") {
            names.push(p.operand()?);
            numbers.push(Bound::DYNAMIC);
        } else {
            numbers.push(p.integer()?);
        }
        Ok(())
    })?;
    p.int_array(64, &numbers, at)
}
