//! The translation of one function into Cranelift's IR.
//!
//! Both are in SSA form with block arguments, so it takes one pass. Blocks are visited in reverse
//! post-order, which puts every definition before its uses and leaves out unreachable blocks.

use std::hash::Hash;

use cranelift_codegen::entity::packed_option::ReservedValue;
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::settings::OptLevel;
use hashbrown::HashMap;

use super::block_order::BlockOrder;
use super::dispatch::Opcode;
use super::helpers::UsedHelpers;
use super::memory::{Access, declare_alias_region};
use super::stack::Frame;
use super::symbols::Symbols;
use super::types::Types;
use super::values::{Scalars, Values};
use super::{Result, abi, cl};
use crate::context::{Attribute, OpName};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::Func;
use crate::ir::{Block, Ir, Op};
use crate::target::rules::require;

/// Each thread has one, and uses it for function after function.
pub(super) struct Translator<'a> {
    pub(super) ir: &'a Ir,
    pub(super) isa: &'a dyn TargetIsa,
    pub(super) symbols: &'a Symbols,
    pub(super) types: Types<'a>,
    pub(super) opcodes: HashMap<OpName, Opcode>,
    pub(super) accesses: HashMap<Option<Attribute>, Access>,
    pub(super) func: cl::Function,
    pub(super) abi: abi::FunctionState,
    pub(super) values: Values,
    pub(super) frame: Frame,
    pub(super) used_helpers: UsedHelpers,
    /// Only if Cranelift optimises.
    pub(super) order: Option<BlockOrder>,
    blocks: HashMap<Block, cl::Block>,
    current: cl::Block,
}

impl<'a> Translator<'a> {
    pub(super) fn new(
        ir: &'a Ir,
        module: Op,
        isa: &'a dyn TargetIsa,
        symbols: &'a Symbols,
    ) -> Self {
        Self {
            ir,
            isa,
            symbols,
            types: Types::new(ir, module),
            opcodes: HashMap::new(),
            accesses: HashMap::new(),
            func: cl::Function::new(),
            abi: abi::FunctionState::default(),
            values: Values::default(),
            frame: Frame::default(),
            used_helpers: UsedHelpers::default(),
            order: None,
            blocks: HashMap::new(),
            current: cl::Block::reserved_value(),
        }
    }

    /// Replaces `self.func` with the translation of `function`, which has a body.
    pub(super) fn translate(&mut self, function: Func) -> Result<(), Diagnostic> {
        let ir = self.ir;
        self.func.clear();
        declare_alias_region(&mut self.func);
        self.values.clear();
        reset(&mut self.blocks);
        self.frame = Frame::default();
        let entry = function.body(ir).blocks(ir).next().expect("the function has a body");
        self.order = self.is_optimising().then(|| BlockOrder::new(ir, function, entry));
        for block in self.post_order(entry).into_iter().rev() {
            self.switch_to(self.block(block));
            self.place(block);
            let entered =
                if block == entry { self.enter(function) } else { self.take_arguments(block) };
            entered.map_err(|reason| reason.at(*function, ir))?;
            self.frame.is_in_entry_block = block == entry;
            for op in block.ops(ir) {
                self.translate_op(op).map_err(|reason| reason.at(op, ir))?;
            }
        }
        self.finish_dynamic_stack();
        Ok(())
    }

    /// Gives each reachable block a counterpart.
    fn post_order(&mut self, entry: Block) -> Vec<Block> {
        let mut order = Vec::new();
        let mut path = vec![(entry, entry.successors(self.ir))];
        self.blocks.insert(entry, self.func.dfg.make_block());
        while let Some((block, successors)) = path.last_mut() {
            match successors.find(|successor| !self.blocks.contains_key(successor)) {
                Some(successor) => {
                    self.blocks.insert(successor, self.func.dfg.make_block());
                    path.push((successor, successor.successors(self.ir)));
                }
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order
    }

    fn take_arguments(&mut self, block: Block) -> Result {
        for argument in block.arguments(self.ir) {
            let parts = self.types.parts(argument.ty(self.ir))?;
            let scalars = self.add_parameters(parts.iter().map(|part| part.scalar.machine()))?;
            self.define(argument, &scalars);
        }
        Ok(())
    }

    /// Gives the current block more parameters.
    pub(super) fn add_parameters(
        &mut self,
        types: impl ExactSizeIterator<Item = cl::Type>,
    ) -> Result<Scalars> {
        let dfg = &mut self.func.dfg;
        // Cranelift numbers them in 16 bits, and checks that only in a debug build.
        let fits = dfg.num_block_params(self.current) + types.len() <= u16::MAX.into();
        require(fits, "the arguments of one of its blocks have over 65535 scalars")?;
        Ok(types.map(|ty| dfg.append_block_param(self.current, ty)).collect())
    }

    pub(super) fn is_optimising(&self) -> bool {
        self.isa.flags().opt_level() != OptLevel::None
    }

    /// The counterpart of a reachable block.
    pub(super) fn block(&self, block: Block) -> cl::Block {
        *self.blocks.get(&block).expect("the block is reachable")
    }

    pub(super) fn new_block(&mut self) -> cl::Block {
        self.func.dfg.make_block()
    }

    /// Makes `block` the one that instructions are added to. A new one goes to the function's end.
    pub(super) fn switch_to(&mut self, block: cl::Block) {
        if !self.func.layout.is_block_inserted(block) {
            self.func.layout.append_block(block);
        }
        self.current = block;
    }

    pub(super) fn current_block(&self) -> cl::Block {
        self.current
    }

    /// Builds one instruction at the end of the current block.
    pub(super) fn ins(&mut self) -> Append<'_> {
        Append { func: &mut self.func, block: self.current }
    }

    /// The instruction whose result `value` is.
    pub(super) fn definition(&self, value: cl::Value) -> Option<cl::InstructionData> {
        self.func.dfg.value_def(value).inst().map(|inst| self.func.dfg.insts[inst])
    }

    pub(super) fn type_of(&self, value: cl::Value) -> cl::Type {
        self.func.dfg.value_type(value)
    }
}

/// Empties a table for the next function. Such a table stays in the cache, while a `ScratchMap` would
/// grow with the module.
pub(super) fn reset<K: Eq + Hash, V>(table: &mut HashMap<K, V>) {
    table.clear();
    // Clearing is linear in the capacity, which one large function must not set for all later ones.
    table.shrink_to(2048);
}

/// An [`InstBuilder`](cl::InstBuilder) for the end of a block. Unlike Cranelift's cursor, it borrows
/// the function only for one instruction.
pub(super) struct Append<'f> {
    func: &'f mut cl::Function,
    block: cl::Block,
}

impl<'f> cl::InstBuilderBase<'f> for Append<'f> {
    fn data_flow_graph(&self) -> &cl::DataFlowGraph {
        &self.func.dfg
    }

    fn data_flow_graph_mut(&mut self) -> &mut cl::DataFlowGraph {
        &mut self.func.dfg
    }

    fn build(
        mut self,
        data: cl::InstructionData,
        ty: cl::Type,
    ) -> (cl::Inst, &'f mut cl::DataFlowGraph) {
        (self.build_aux_inst(data, ty), &mut self.func.dfg)
    }

    fn build_aux_inst(&mut self, data: cl::InstructionData, ty: cl::Type) -> cl::Inst {
        let inst = self.func.dfg.make_inst(data);
        self.func.dfg.make_inst_results(inst, ty);
        self.func.layout.append_inst(inst, self.block);
        inst
    }
}
