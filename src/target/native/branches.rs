//! The terminators that choose a block, except for the search that a switch needs.
//!
//! Cranelift gives no block an address. So `llvm.blockaddress` is a small number, and
//! `llvm.indirectbr` is a switch on it.

use std::mem;

use cranelift_codegen::ir::InstBuilder;
use smallvec::SmallVec;

use super::function::Translator;
use super::integers::as_signed;
use super::values::unsigned_bits;
use super::{Result, cl};
use crate::dialects::llvm::{BlockAddressAttr, BlockTag, Br, CondBr, IndirectBr, Switch};
use crate::ir::{Block, Ir, Value};

pub(super) const UNREACHABLE: cl::TrapCode = cl::TrapCode::unwrap_user(1);

type Arguments = SmallVec<[cl::BlockArg; 8]>;

/// The number that stands for the address of a block.
pub(super) fn block_address(ir: &Ir, address: BlockAddressAttr) -> u64 {
    tag_address(address.tag(ir).id(ir))
}

/// No address is null.
fn tag_address(tag: u32) -> u64 {
    u64::from(tag) + 1
}

impl Translator<'_> {
    pub(super) fn branch(&mut self, op: Br) -> Result {
        self.jump_to(op.target(self.ir), op.arguments(self.ir))
    }

    pub(super) fn conditional_branch(&mut self, op: CondBr) -> Result {
        let ir = self.ir;
        let (condition, is_swapped) = self.orient(op)?;
        let mut first = self.destination(op.true_target(ir), op.true_arguments(ir))?;
        let mut second = self.destination(op.false_target(ir), op.false_arguments(ir))?;
        if is_swapped {
            mem::swap(&mut first, &mut second);
        }
        self.ins().brif(condition, first.0, &first.1, second.0, &second.1);
        Ok(())
    }

    pub(super) fn switch(&mut self, op: Switch) -> Result {
        let ir = self.ir;
        let width = self.types.scalar(op.flag(ir).ty(ir))?.bits();
        let flag = self.scalar(op.flag(ir))?;
        let flag = self.sign_extend(flag, width);
        let default = self.edge(op.default_target(ir), op.default_arguments(ir))?;
        let mut cases = Vec::new();
        for case in op.cases(ir) {
            let target = self.edge(case.target, case.arguments.into_iter())?;
            cases.push((as_signed(unsigned_bits(&case.value), width), target));
        }
        self.search(flag, cases, default);
        Ok(())
    }

    pub(super) fn indirect_branch(&mut self, op: IndirectBr) -> Result {
        let ir = self.ir;
        let (address, mut arguments) = (self.scalar(op.address(ir))?, op.arguments(ir));
        let mut cases = Vec::new();
        for target in op.targets(ir) {
            let edge = self.edge(target, arguments.by_ref().take(target.arguments(ir).len()))?;
            let tags = target.ops(ir).filter_map(|op| op.cast::<BlockTag>(ir));
            cases.extend(tags.map(|tag| (tag_address(tag.tag(ir).id(ir)).into(), edge)));
        }
        let nowhere = self.new_block();
        self.search(address, cases, nowhere);
        self.switch_to(nowhere);
        self.unreachable();
        Ok(())
    }

    pub(super) fn unreachable(&mut self) {
        self.ins().trap(UNREACHABLE);
    }

    /// A block without parameters that leads to `target` with these arguments.
    fn edge(
        &mut self,
        target: Block,
        arguments: impl ExactSizeIterator<Item = Value>,
    ) -> Result<cl::Block> {
        if arguments.len() == 0 {
            return Ok(self.block(target));
        }
        let (source, edge) = (self.current_block(), self.new_block());
        self.switch_to(edge);
        self.jump_to(target, arguments)?;
        self.switch_to(source);
        Ok(edge)
    }

    fn jump_to(&mut self, target: Block, arguments: impl Iterator<Item = Value>) -> Result {
        let (target, arguments) = self.destination(target, arguments)?;
        self.ins().jump(target, &arguments);
        Ok(())
    }

    fn destination(
        &mut self,
        target: Block,
        values: impl Iterator<Item = Value>,
    ) -> Result<(cl::Block, Arguments)> {
        let mut arguments = Arguments::new();
        for value in values {
            arguments.extend(self.scalars(value)?.into_iter().map(cl::BlockArg::Value));
        }
        Ok((self.block(target), arguments))
    }
}
