//! Making the parts of an op from what a format has read.

use std::ops::Range;

use smallvec::SmallVec;

use super::parse::{Column, Gathered, Result};
use crate::context::{Attribute, NamedAttribute, Type};
use crate::definition::format::{Format, Typed};
use crate::definition::{
    Arity, AsAttribute, GroupDescription, I32Array, Inference, Members, OPERAND_SEGMENTS, Part,
    PartialOp, RESULT_SEGMENTS,
};
use crate::text::OpParser;

impl Format {
    /// Infers the types that the format leaves out, and adds all that was gathered to the op.
    #[inline]
    pub(super) fn finish(&self, gathered: &mut Gathered, p: &mut OpParser<'_>) -> Result<()> {
        let (ctx, info) = (p.context(), p.own_info());
        if !gathered.undivided.is_empty() {
            self.divide_by_segments(gathered, p)?;
        }
        for inference in &self.plan.inferences {
            self.infer(inference, gathered, p)?;
        }
        for [names, types] in &gathered.groups[..self.def.operands.len()] {
            p.add_operands(&gathered.names[names.clone()], &gathered.types[types.clone()])?;
        }
        for &(operands, sizes) in &info.divided {
            if gathered.groups[operands][0].is_empty() && self.written(sizes, gathered, p).is_none()
            {
                gathered.properties[sizes] = Some(Attribute::i32_array(ctx, &[]));
            }
        }
        for (index, value) in gathered.properties.iter().enumerate() {
            if let &Some(value) = value {
                p.add_named_property(NamedAttribute { name: info.keys(ctx)[index], value });
            }
        }
        if self.asks_for_results {
            self.ask_for_results(gathered, p)?;
        }
        for [_, types] in &gathered.groups[self.def.operands.len()..] {
            p.add_results(&gathered.types[types.clone()]);
        }
        if self.arranges_successors || self.arranges_regions {
            self.arrange(gathered, p)?;
        }
        if self.program.calls.is_empty() { Ok(()) } else { self.check_sizes(gathered, p) }
    }

    #[inline]
    fn infer(
        &self,
        inference: &Inference,
        gathered: &mut Gathered,
        p: &OpParser<'_>,
    ) -> Result<()> {
        let (ctx, def, target) = (p.context(), &*self.def, self.group_index(inference.target));
        let property_type;
        let source = match inference.source() {
            None => &[][..],
            Some(Part::Property(index)) => {
                let value = self.written(index, gathered, p).or(p.own_info().defaults(ctx)[index]);
                property_type = value.and_then(|value| value.ty(ctx));
                property_type.as_slice()
            }
            Some(part) => &gathered.types[gathered.groups[self.group_index(part)][1].clone()],
        };
        let start = gathered.types.len();
        match inference.for_format(def, ctx, source, gathered.groups[target][0].len()) {
            Some(Members::Alike(ty, count)) => gathered.types.resize(start + count, ty),
            Some(Members::Listed(types)) => gathered.types.extend(types),
            None => {
                let name = inference.target.name(def);
                return Err(p.op_error(format_args!(
                    "has nothing suitable to take the type of '{name}' from"
                )));
            }
        }
        gathered.groups[target][1] = start..gathered.types.len();
        Ok(())
    }

    /// The value that the text gives a property, in its own place or in a dictionary.
    #[inline]
    fn written(&self, index: usize, gathered: &Gathered, p: &OpParser<'_>) -> Option<Attribute> {
        let in_dictionary =
            || p.written_attributes()?.get(p.context(), &*self.def.properties[index].key);
        gathered.properties[index].or_else(in_dictionary)
    }

    fn ask_for_results(&self, gathered: &mut Gathered, p: &OpParser<'_>) -> Result<()> {
        let infer = p.own_info().infer_results.as_deref().expect("the format has found the hook");
        let groups = gathered.groups[..self.def.operands.len()].iter();
        let operand_types: SmallVec<[Type; 8]> =
            groups.flat_map(|[_, types]| &gathered.types[types.clone()]).copied().collect();
        let op = PartialOp { operand_types: &operand_types, properties: p.properties_so_far()? };
        let start = gathered.types.len();
        let is_inferred = infer(p.context(), &op).is_some_and(|types| {
            gathered.types.extend(types);
            self.divide(Typed::Results, Column::Types, start..gathered.types.len(), gathered, p)
        });
        if is_inferred {
            Ok(())
        } else {
            Err(p.op_error("has results whose types cannot be inferred"))
        }
    }

    /// Divides a list among the groups of `side`, or leaves that until the segment sizes have been
    /// read. Returns false if the list has the wrong length.
    #[inline]
    pub(super) fn divide(
        &self,
        side: Typed,
        column: Column,
        list: Range<usize>,
        gathered: &mut Gathered,
        p: &OpParser<'_>,
    ) -> bool {
        let is_single = |part: &Part| part.arity(&self.def) == Arity::Single;
        let singles = side.parts(&self.def).filter(is_single).count();
        let mut share = list.len().saturating_sub(singles);
        if let varying @ 2.. = side.parts(&self.def).len() - singles {
            let info = p.own_info();
            let has_segments = if side == Typed::Operands {
                info.has_operand_segments
            } else {
                info.has_result_segments
            };
            if has_segments {
                gathered.undivided.push((side, column, list));
                return true;
            }
            share /= varying;
        }
        let sizes = side.parts(&self.def).map(|part| if is_single(&part) { 1 } else { share });
        self.assign(side, column, list, sizes, gathered)
    }

    /// Gives each group of `side` as much of a list as `sizes` says. Returns whether that is all of it.
    #[inline(always)]
    fn assign(
        &self,
        side: Typed,
        column: Column,
        list: Range<usize>,
        sizes: impl Iterator<Item = usize>,
        gathered: &mut Gathered,
    ) -> bool {
        let mut end = list.start;
        for (part, size) in side.parts(&self.def).zip(sizes) {
            gathered.groups[self.group_index(part)][column as usize] = end..end + size;
            end += size;
        }
        end == list.end
    }

    #[cold]
    fn divide_by_segments(&self, gathered: &mut Gathered, p: &OpParser<'_>) -> Result<()> {
        // The types of the operands are divided as their names are, so those go first.
        gathered.undivided.sort_by_key(|&(_, column, _)| std::cmp::Reverse(column));
        while let Some((side, column, list)) = gathered.undivided.pop() {
            let (ctx, num_groups) = (p.context(), side.parts(&self.def).len());
            let key = if side == Typed::Operands { OPERAND_SEGMENTS } else { RESULT_SEGMENTS };
            let is_for_named = (side, column) == (Typed::Operands, Column::Types);
            let sizes: Option<SmallVec<[usize; 8]>> = if is_for_named {
                Some(gathered.groups[..num_groups].iter().map(|[names, _]| names.len()).collect())
            } else {
                let written = p.written_attributes().and_then(|all| all.get(ctx, key));
                let written = written.and_then(|sizes| I32Array::from_attribute(ctx, sizes));
                written
                    .and_then(|sizes| sizes.values(ctx).map(|size| size.try_into().ok()).collect())
            };
            let (sizes, count) = (sizes.filter(|sizes| sizes.len() == num_groups), list.len());
            if !sizes
                .is_some_and(|sizes| self.assign(side, column, list, sizes.into_iter(), gathered))
            {
                return Err(if is_for_named {
                    p.op_error(format_args!("needs a type for each operand, but is given {count}"))
                } else {
                    p.op_error(format_args!(
                        "needs '{key}', with {num_groups} sizes that add up to {count}"
                    ))
                });
            }
        }
        Ok(())
    }

    /// Puts the successors and regions in their declared order. A single region that the text lacks
    /// is added without blocks.
    fn arrange(&self, gathered: &mut Gathered, p: &mut OpParser<'_>) -> Result<()> {
        let mut is_complete = true;
        if self.arranges_successors {
            is_complete &= p.sort_successors(&gathered.successors);
        }
        if self.arranges_regions {
            for (index, group) in self.def.regions.iter().enumerate() {
                if group.arity == Arity::Single && !gathered.regions.contains(&index) {
                    gathered.regions.push(index);
                    p.add_empty_region();
                }
            }
            is_complete &= p.sort_regions(&gathered.regions);
        }
        if is_complete {
            return Ok(());
        }
        Err(p
            .op_error("has a directive that reads a successor or region for none of its arguments"))
    }

    /// Checks that directives have given no group a size that would shift the members of the others.
    fn check_sizes(&self, gathered: &Gathered, p: &OpParser<'_>) -> Result<()> {
        let def = &*self.def;
        let check = |group: &GroupDescription, size: usize| match (group.arity, size) {
            (Arity::Single, 1) | (Arity::Optional, 0 | 1) | (Arity::Variadic, _) => Ok(()),
            _ => Err(p.op_error(format_args!("cannot have {size} members in '{}'", group.name))),
        };
        for (value, [_, types]) in def.operands.iter().chain(&def.results).zip(&gathered.groups) {
            check(&value.group, types.len())?;
        }
        let arranged = [
            (self.arranges_successors, &def.successors, &gathered.successors),
            (self.arranges_regions, &def.regions, &gathered.regions),
        ];
        for (_, groups, members) in arranged.into_iter().filter(|kind| kind.0) {
            for (index, group) in groups.iter().enumerate() {
                check(group, members.iter().filter(|&&own| own == index).count())?;
            }
        }
        Ok(())
    }

    /// The index of a group of operands or results in [`Gathered::groups`].
    #[inline]
    pub(super) fn group_index(&self, part: Part) -> usize {
        match part {
            Part::Result(index) => self.def.operands.len() + index,
            Part::Operand(index) | Part::Property(index) => index,
        }
    }
}
