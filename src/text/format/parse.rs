//! Parsing by a format.

use std::ops::Range;

use smallvec::SmallVec;

use crate::context::{Attribute, DataKind, Interned, Type};
use crate::definition::format::{Condition, Element, Format, Typed};
use crate::definition::{Arity, Part};
use crate::diagnostic::Diagnostic;
use crate::text::{OpParser, OperandName, Parsed};

pub(super) type Result<T> = std::result::Result<T, Diagnostic>;

/// The operands, types and properties read so far, which a format may have in any order.
#[derive(Default)]
pub(in crate::text) struct Gathered {
    pub(super) names: Vec<OperandName>,
    pub(super) types: Vec<Type>,
    /// For each group of operands and then of results, its ranges of `names` and of `types`.
    pub(super) groups: Vec<[Range<usize>; 2]>,
    pub(super) properties: Vec<Option<Attribute>>,
    /// The lists for all operands or results that only the segment sizes can divide among the groups.
    pub(super) undivided: Vec<(Typed, Column, Range<usize>)>,
    /// The group of each successor and region, if the format arranges them.
    pub(super) successors: Vec<usize>,
    pub(super) regions: Vec<usize>,
    /// The steps that start the clauses which have been read.
    clauses: Vec<usize>,
}

/// Which of a group's two ranges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Names,
    Types,
}

impl Gathered {
    /// Records that the clause at this step is next in the text.
    fn start_clause(&mut self, clause: usize, p: &mut OpParser<'_>) -> Result<()> {
        if self.clauses.contains(&clause) {
            return Err(p.error("this clause appears twice"));
        }
        self.clauses.push(clause);
        Ok(())
    }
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
        gathered.undivided.clear();
        gathered.successors.clear();
        gathered.regions.clear();
        gathered.clauses.clear();
        self.parse_from(0, gathered, p)
    }

    pub(super) fn parse_from(
        &self,
        mut next: usize,
        mut gathered: Box<Gathered>,
        p: &mut OpParser<'_>,
    ) -> Result<Parsed> {
        let def = &*self.def;
        while let Some(step) = self.program.steps.get(next) {
            next += 1;
            match step.element {
                Element::Punctuation(text) => p.expect(text)?,
                Element::Keyword(index) => p.expect_keyword(&self.program.words[index])?,
                Element::Space | Element::Newline => {}
                Element::Operands(index) => {
                    gathered.groups[index][0] =
                        operands(def.operands[index].group.arity, &mut gathered, p)?;
                }
                Element::Types(Typed::Group(part)) => {
                    gathered.groups[self.group_index(part)][1] =
                        types(part.arity(def), &mut gathered, p)?;
                }
                Element::FunctionType(inputs, results) => {
                    self.function_type([inputs, results], &mut gathered, p)?
                }
                Element::Property(index, form) => {
                    gathered.properties[index] = Some(p.spelled(form.notation(def, index))?)
                }
                Element::Flag(index) => {
                    gathered.properties[index] = Some(Attribute::unit(p.context()))
                }
                Element::Successors(index) => {
                    members(
                        p,
                        def.successors[index].arity,
                        OpParser::at_successor,
                        OpParser::successor,
                    )?;
                    if self.arranges_successors {
                        gathered.successors.resize(p.num_successors(), index);
                    }
                }
                Element::Regions(index)
                    if def.regions[index].arity == Arity::Single || p.at("{") =>
                {
                    return region(def.regions[index].arity, index, next, gathered, p);
                }
                Element::AllRegions if p.at("{") => {
                    return region(Arity::Variadic, 0, next, gathered, p);
                }
                Element::Regions(_) | Element::AllRegions => {}
                Element::AttrDict => p.attr_dict()?,
                Element::AttrDictWithKeyword => p.attr_dict_with_keyword()?,
                Element::Optional { otherwise, .. } if !self.has_group(next - 1, p) => {
                    next = otherwise
                }
                Element::Optional { condition: Condition::Clause(_), .. } => {
                    gathered.start_clause(next - 1, p)?
                }
                Element::Optional { .. } => {}
                Element::Jump(target) => next = target,
                Element::Repeat(first) => {
                    let mut clauses = self.program.clauses(first, next - 1);
                    if let Some(clause) = clauses.find(|&clause| self.has_group(clause, p)) {
                        gathered.start_clause(clause, p)?;
                        next = clause + 1;
                    }
                }
                Element::Directive(index) => {
                    let (call, start) = (&self.program.calls[index], p.position());
                    p.gathered = Some(gathered);
                    let parsed = call.parse(p)?;
                    if !parsed.is_done() {
                        return Ok(after_regions_of_directive(parsed, next, p));
                    }
                    gathered = p.take_gathered();
                    if p.position() == start {
                        next = call.if_absent.unwrap_or(next);
                    }
                }
                _ => self.parse_rare(&step.element, &mut gathered, p)?,
            }
        }
        self.finish(&mut gathered, p)?;
        p.gathered = Some(gathered);
        p.done()
    }

    /// The elements that few formats have. They are kept out of the loop, so that it stays small.
    #[inline(never)]
    fn parse_rare(
        &self,
        element: &Element,
        gathered: &mut Gathered,
        p: &mut OpParser<'_>,
    ) -> Result<()> {
        let at = p.position();
        match *element {
            Element::AllOperands => {
                let names = operands(Arity::Variadic, gathered, p)?;
                if !self.divide(Typed::Operands, Column::Names, names, gathered, p) {
                    return Err(p.error_at(at, "this is the wrong number of operands"));
                }
            }
            Element::Types(side) => {
                let types = types(Arity::Variadic, gathered, p)?;
                if !self.divide(side, Column::Types, types, gathered, p) {
                    return Err(p.error_at(at, "this is the wrong number of types"));
                }
            }
            Element::TypeBody(part) => {
                let Interned::Type(ty) = p.stripped(DataKind::Type, self.stripped_name(part))?
                else {
                    unreachable!("a type was asked for");
                };
                gathered.types.push(ty);
                gathered.groups[self.group_index(part)][1] =
                    gathered.types.len() - 1..gathered.types.len();
            }
            Element::OperandLists { operands: index, sizes } => {
                let start = gathered.names.len();
                let lengths = lists(p, |p| operands(Arity::Variadic, gathered, p))?;
                gathered.groups[index][0] = start..gathered.names.len();
                gathered.properties[sizes] = Some(p.int_array(32, &lengths, at)?);
            }
            Element::TypeLists { operands, .. } => {
                let start = gathered.types.len();
                lists(p, |p| types(Arity::Variadic, gathered, p))?;
                gathered.groups[operands][1] = start..gathered.types.len();
            }
            Element::IndexList(index) => self.program.index_lists[index].parse(gathered, p)?,
            Element::AllSuccessors => {
                members(p, Arity::Variadic, OpParser::at_successor, OpParser::successor)?
            }
            Element::PropDict => p.prop_dict()?,
            _ => unreachable!("the loop reads the other elements"),
        }
        Ok(())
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
            let start = gathered.types.len();
            gathered.types.extend(types);
            if !self.divide(side, Column::Types, start..gathered.types.len(), gathered, p) {
                let problem = "the function type has the wrong number of inputs or results";
                return Err(p.error_at(at, problem));
            }
        }
        Ok(())
    }

    /// The name of the dialect type that a `TypeBody` leaves out.
    pub(super) fn stripped_name(&self, part: Part) -> &str {
        let name = part.value(&self.def).and_then(|value| value.constraint.stripped.as_deref());
        name.expect("only such a type is written as its body")
    }
}

#[inline(always)]
fn operands(arity: Arity, gathered: &mut Gathered, p: &mut OpParser<'_>) -> Result<Range<usize>> {
    let (start, names) = (gathered.names.len(), &mut gathered.names);
    members(
        p,
        arity,
        OpParser::at_operand,
        #[inline(always)]
        |p| p.operand().map(|name| names.push(name)),
    )?;
    Ok(start..names.len())
}

#[inline(always)]
fn types(arity: Arity, gathered: &mut Gathered, p: &mut OpParser<'_>) -> Result<Range<usize>> {
    let (start, types) = (gathered.types.len(), &mut gathered.types);
    members(p, arity, |p| p.at_type(), |p| p.ty().map(|ty| types.push(ty)))?;
    Ok(start..types.len())
}

/// Reads any number of lists in parentheses, and returns their lengths.
fn lists<'a>(
    p: &mut OpParser<'a>,
    mut list: impl FnMut(&mut OpParser<'a>) -> Result<Range<usize>>,
) -> Result<SmallVec<[i64; 8]>> {
    let mut lengths = SmallVec::new();
    members(
        p,
        Arity::Variadic,
        |p| p.at("("),
        |p| {
            p.expect("(")?;
            lengths.push(list(p)?.len() as i64);
            p.expect(")")
        },
    )?;
    Ok(lengths)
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

/// Asks the driver to read a region of the group at `index`. Then it reads any more of that group, and
/// resumes the format at step `next`.
fn region(
    arity: Arity,
    index: usize,
    next: usize,
    mut gathered: Box<Gathered>,
    p: &OpParser<'_>,
) -> Result<Parsed> {
    gathered.regions.push(index);
    p.region(Vec::new(), move |p| {
        if arity == Arity::Variadic && p.eat(",") {
            return region(arity, index, next, gathered, p);
        }
        p.own_format().parse_from(next, gathered, p)
    })
}

/// Sets aside what has been gathered while the driver reads a region that a directive has asked for.
/// Once the directive is done, the format is resumed at step `next`.
fn after_regions_of_directive(parsed: Parsed, next: usize, p: &mut OpParser<'_>) -> Parsed {
    let gathered = p.take_gathered();
    parsed.around_resume(move |p, resume| {
        p.gathered = Some(gathered);
        let parsed = resume(p)?;
        if !parsed.is_done() {
            return Ok(after_regions_of_directive(parsed, next, p));
        }
        p.own_format().parse_from(next, p.take_gathered(), p)
    })
}
