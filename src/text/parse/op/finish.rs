//! Creating an op from the parts that have been read.

use super::{LocationOwner, OpParser, OperandName, PendingOp, Result};
use crate::context::{Attribute, Location, NamedAttribute, OpName, Type};
use crate::definition::{Arity, OpInfo, Trait};
use crate::ir::{BlockPoint, InsertPoint, NewOp, Op};
use crate::text::parse::{Position, TrailingLocation};

impl OpParser<'_> {
    /// Interns the properties of an op that has been read up to its location, as one dictionary.
    pub(super) fn gather_properties(&mut self) -> Result<()> {
        if let Some(info) = self.op.kind.info {
            self.complete_properties(info)?;
        } else if !self.op.properties.is_empty() {
            let all = Attribute::try_dictionary(self.parser.ctx, &mut self.op.properties);
            self.op.all_properties = Some(self.checked(self.op.position, all)?);
        }
        Ok(())
    }

    pub(super) fn resolve_operands(&mut self) -> Result<()> {
        self.reserve_op(self.op.operands.len())?;
        for index in 0..self.op.operands.len() {
            let (operand, ty) = self.op.operands[index];
            self.push_operand(operand, ty)?;
        }
        Ok(())
    }

    /// Looks up the op's next operand.
    #[inline(always)]
    pub(super) fn push_operand(&mut self, operand: OperandName, ty: Type) -> Result<()> {
        self.resolve(operand, ty).map(|value| self.operands.push(value))
    }

    /// Counts the op against the limits, before anything is created for it or its `operands`.
    #[inline(always)]
    pub(super) fn reserve_op(&mut self, operands: usize) -> Result<()> {
        self.parser.count_expanded_items(self.op.position, self.op.results.len())?;
        let PendingOp { results, successors, regions, .. } = &self.op;
        self.reserve_rows(operands.max(results.len()).max(successors.len() + regions.len() + 1))
    }

    /// Reads the op's trailing location, creates the op, and binds the names of its results.
    pub(super) fn create_op(&mut self) -> Result<()> {
        let trailing = if self.peek() == b'l' { self.parser.trailing_location()? } else { None };
        let location = match trailing {
            Some(TrailingLocation::Known(location)) => location,
            _ => self.location_at(self.op.position),
        };

        let parts = &self.op;
        let new = NewOp::new(parts.kind.name)
            .loc(location)
            .operands(&self.operands)
            .results(&parts.results);
        let new = new.successors(&parts.successors).regions(parts.regions.len());
        let op = self.ir.create_op_at(
            InsertPoint::End(self.block),
            new.properties(parts.all_properties).attributes(parts.attributes),
        );
        if let Some(TrailingLocation::Deferred(alias)) = trailing {
            self.deferred.push((LocationOwner::Op(op), alias));
        }
        if !self.op.blocks.is_empty() {
            self.fill_regions(op);
        }
        self.name_results(op)?;
        self.op.clear();
        self.operands.clear();
        Ok(())
    }

    pub(super) fn required_attr_dict(&mut self) -> Result<()> {
        let (at, dictionary) = (self.position(), self.dictionary()?);
        self.add_written_attributes(dictionary, at)
    }

    #[inline]
    pub(super) fn add_written_attributes(
        &mut self,
        mut dictionary: Attribute,
        at: Position,
    ) -> Result<()> {
        let ctx = self.parser.ctx;
        if let Some(earlier) = self.op.attributes {
            let mut entries = [earlier, dictionary]
                .map(|all| all.as_dictionary(ctx).unwrap_or_default())
                .concat();
            dictionary = self.checked(at, Attribute::try_dictionary(ctx, &mut entries))?;
        }
        self.op.attributes = Some(dictionary);
        Ok(())
    }

    /// Gathers a registered op's properties from wherever they were written, and adds the defaults.
    #[inline]
    fn complete_properties(&mut self, info: &OpInfo) -> Result<()> {
        let ctx = self.parser.ctx;
        if !self.op.is_generic {
            let (operands, results) =
                (self.op.operand_groups.iter().copied(), self.op.result_groups.iter().copied());
            info.push_segments(ctx, &mut self.op.properties, operands, results);
        }
        if let Some(all) = self.op.all_properties {
            let entries = all
                .as_dictionary(ctx)
                .ok_or_else(|| self.op_error("needs a dictionary as its properties"))?;
            if self.op.attributes.is_none() && info.is_complete(ctx, entries) {
                self.op.attributes = info.attributes(ctx, None);
                return Ok(());
            }
            self.op.properties.extend(entries);
        }
        if let Some(attributes) = self.op.attributes {
            self.take_properties_from(attributes, info)?;
        }
        self.op.all_properties =
            self.checked(self.op.position, info.properties(ctx, &self.op.properties))?;
        self.op.attributes = info.attributes(ctx, self.op.attributes);
        Ok(())
    }

    /// Moves the entries of `attributes` that the op declares as properties to its properties.
    fn take_properties_from(&mut self, attributes: Attribute, info: &OpInfo) -> Result<()> {
        let ctx = self.parser.ctx;
        let entries = attributes.as_dictionary(ctx).unwrap_or_default();
        let is_property = |entry: &&NamedAttribute| info.is_property(ctx, entry.name);
        for entry in entries.iter().filter(is_property) {
            match self.op.properties.iter().find(|known| known.name == entry.name) {
                None => self.op.properties.push(*entry),
                Some(known) if known == entry => {}
                Some(_) => {
                    let key = entry.name.display(ctx);
                    return Err(
                        self.op_error(format_args!("is given two values for its property '{key}'"))
                    );
                }
            }
        }
        if entries.iter().any(|entry| is_property(&entry)) {
            self.op.attributes = Some(Attribute::dictionary(
                ctx,
                entries.iter().filter(|entry| !is_property(entry)).copied(),
            ));
        }
        Ok(())
    }

    fn fill_regions(&mut self, op: Op) {
        let mut blocks = self.op.blocks.drain(..);
        for (region, &count) in op.regions(self.ir).zip(&self.op.regions) {
            blocks
                .by_ref()
                .take(count)
                .for_each(|block| self.ir.insert_block(block, BlockPoint::End(region)));
        }
    }

    #[inline]
    fn name_results(&mut self, op: Op) -> Result<()> {
        if let (&[(name, 1)], 1) = (&self.op.result_names[..], self.op.results.len()) {
            return self.define(name, op.results(self.ir).next().expect("it was given one"), 1);
        }
        let named: u64 = self.op.result_names.iter().map(|&(_, count)| u64::from(count)).sum();
        let results = self.op.results.len();
        if named != 0 && named != results as u64 {
            return Err(self
                .op_error(format_args!("is given names for {named} results, but has {results}")));
        }
        let mut first = 0;
        for index in 0..self.op.result_names.len() {
            let (name, count) = self.op.result_names[index];
            self.define(name, op.result(self.ir, first), count)?;
            first += count as usize;
        }
        Ok(())
    }

    /// Gives the op whose region has just ended its declared terminator, unless there is one.
    pub(super) fn ensure_terminator(&mut self, terminator: &str, location: Location) {
        let (ctx, block) =
            (self.parser.ctx, *self.op.blocks.last().expect("the region has been given a block"));
        if block.last_op(self.ir).is_some_and(|last| last.has_trait(self.ir, Trait::Terminator)) {
            return;
        }
        let name = OpName::new(ctx, terminator);
        let info = name.interface::<OpInfo>(ctx);
        let groups = info.map_or(&[][..], |info| &info.def.regions);
        let regions = groups.iter().filter(|group| group.arity == Arity::Single).count();
        let properties = info.and_then(|info| info.properties(ctx, &[]).ok()?);
        let new = NewOp::new(name).loc(location).regions(regions).properties(properties);
        let op = self.ir.create_op_at(InsertPoint::End(block), new);
        for region in op.regions(self.ir) {
            self.ir.create_block_at(BlockPoint::End(region), &[], location);
        }
    }
}
