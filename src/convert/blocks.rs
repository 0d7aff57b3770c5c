//! Converting the arguments of blocks, and the operands that branches pass to them.

use smallvec::SmallVec;

use super::{Converter, TypeList};
use crate::definition::AnyBranch;
use crate::ir::{Block, Build, InsertPoint, Op, Region, SparseSet, Value};

/// Blocks.
impl Converter<'_> {
    /// Converts the arguments of a region's blocks, and returns `None`, with nothing changed, if a
    /// type of its entry block cannot be converted. Linear in the blocks and their arguments.
    ///
    /// Another block keeps its arguments if it has such a type, or if an op that is no
    /// [`Branch`](crate::definition::Branch) leads to it.
    #[doc(alias = "convertRegionTypes")]
    #[track_caller]
    pub fn convert_region(&mut self, region: Region) -> Option<()> {
        let Some(entry) = region.entry_block(self) else { return Some(()) };
        let signature = self.signature(entry)?;
        self.convert_arguments(entry, &signature);
        self.convert_inner_blocks(region);
        Some(())
    }

    /// Like [`convert_region`](Self::convert_region), but leaves the entry block to the caller.
    #[track_caller]
    pub fn convert_inner_blocks(&mut self, region: Region) {
        let mut next = region.entry_block(self).and_then(|entry| entry.next(self));
        while let Some(block) = next {
            self.convert_successor(block);
            next = block.next(self);
        }
    }

    /// Gives a block other arguments: for each that it has, those of the same place in `signature`.
    /// For each that changes, `combine` gets its number and its new arguments, with the insertion point
    /// at the start of the block, and gives the values that stand for the old one from now on.
    ///
    /// That suits a calling convention, which may pass one value as several. It does not change the
    /// branches to the block.
    ///
    /// # Panics
    /// Unless there is a list of types for each argument.
    #[doc(alias = "applySignatureConversion")]
    #[track_caller]
    pub fn replace_arguments<V: AsRef<[Value]>>(
        &mut self,
        block: Block,
        signature: &[TypeList],
        mut combine: impl FnMut(&mut Self, usize, &[Value]) -> V,
    ) {
        let count = block.num_arguments(self);
        assert!(
            signature.len() == count,
            "the block has {count} arguments, not {}",
            signature.len()
        );
        let is_same = |(ty, new): (_, &TypeList)| new[..] == [ty];
        let Some(first) = block.argument_types(self).zip(signature).position(|pair| !is_same(pair))
        else {
            return;
        };
        let location = self.loc();
        self.with_insert_point(InsertPoint::Start(block), |cx| {
            for (number, types) in signature.iter().enumerate().skip(first) {
                let old = block.argument(cx, number);
                let (ty, location) = (old.ty(cx), old.loc(cx));
                let add = |&ty| cx.rewriter.add_argument(block, ty, location);
                let arguments: SmallVec<[Value; 2]> = types.iter().map(add).collect();
                if is_same((ty, types)) {
                    cx.rewriter.replace_all_uses_with(old, arguments[0]);
                } else if !old.use_empty(cx) {
                    cx.set_loc(location);
                    let new = combine(cx, number, &arguments);
                    cx.replacements.stand_in(&mut cx.rewriter, old, new.as_ref());
                }
            }
        });
        self.set_loc(location);
        self.rewriter.remove_arguments_if(block, |number| (first..count).contains(&number));
    }

    /// Converts the arguments of the blocks that `op` leads to, and then what it passes to them.
    pub(super) fn convert_successors(&mut self, op: Op) {
        for number in 0..op.num_successors(self) {
            self.convert_successor(op.successor(self, number));
        }
        self.update_branch(op);
    }

    /// Converts what `op` passes to the blocks that have been converted since.
    pub(super) fn update_branch(&mut self, op: Op) {
        if op.num_operands(self) == 0 {
            return;
        }
        let Some(branch) = op.cast::<AnyBranch>(self) else { return };
        // The successors that get more or fewer values. Editing those shifts the other operands.
        let (mut updates, mut values) = (Vec::new(), std::mem::take(&mut self.passed));
        for (successor, numbers) in branch.successor_operands(self).iter().enumerate() {
            let passed = numbers.clone().map(|number| op.operand(self, number).ty(self));
            if passed.eq(op.successor(self, successor).argument_types(self)) {
                continue;
            }
            values.clear();
            let convert = |number| self.push_converted(op, op.operand(self, number), &mut values);
            if numbers.clone().try_for_each(convert).is_none() {
                continue;
            }
            if values.len() != numbers.len() {
                updates.push((successor, values.clone()));
                continue;
            }
            for (number, &value) in numbers.clone().zip(&values) {
                self.rewriter.set_operand(op, number, value);
            }
        }
        self.passed = values;
        let mut updates = updates.into_iter().peekable();
        if updates.peek().is_some() {
            self.rewriter.edit_successor_operands(op, |_, successor, values| {
                if let Some((_, new)) = updates.next_if(|update| update.0 == successor) {
                    *values = new;
                }
            });
        }
    }

    /// Updates the branches that were visited before their targets were converted.
    pub(super) fn update_all_branches(&mut self) {
        let (mut seen, mut branches) = (SparseSet::default(), Vec::new());
        for block in self.converted_blocks.iter().filter(|block| block.is_live(self)) {
            branches.extend(block.users(self).filter(|&branch| seen.insert(branch)));
        }
        branches.into_iter().for_each(|branch| self.update_branch(branch));
    }

    fn convert_successor(&mut self, block: Block) {
        let (ir, types) = (&*self.rewriter, &mut self.types);
        if self.refused_blocks.contains(&block)
            || block.argument_types(ir).all(|ty| types.is_legal(ty))
        {
            return;
        }
        let has_known_edges = block.users(ir).all(|user| user.is::<AnyBranch>(ir));
        match self.signature(block).filter(|_| has_known_edges) {
            Some(signature) => {
                self.convert_arguments(block, &signature);
                self.converted_blocks.push(block);
            }
            None => _ = self.refused_blocks.insert(block),
        }
    }

    /// What each argument's type becomes.
    pub(super) fn signature(&mut self, block: Block) -> Option<SmallVec<[TypeList; 4]>> {
        block.argument_types(&self.rewriter).map(|ty| self.types.convert(ty)).collect()
    }

    fn convert_arguments(&mut self, block: Block, signature: &[TypeList]) {
        self.replace_arguments(block, signature, |_, _, arguments| {
            SmallVec::<[_; 2]>::from(arguments)
        });
    }
}
