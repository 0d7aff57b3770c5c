//! The edges between a function's blocks, turned around for the phis of their targets.
//!
//! A phi tells its edges apart by the block that they come from. So where a terminator passes
//! arguments to one block twice, each further edge takes a detour through a new, empty block.

use super::names::{Name, Names};
use crate::definition::AnyBranch;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::IndirectBr;
use crate::ir::{Block, Ir, Op, Region, ScratchMap};
use crate::target::Unsupported;

#[derive(Default)]
pub(super) struct Edges {
    /// The label that is written for each successor of each terminator, in program order.
    pub(super) labels: Vec<Name>,
    /// The edges that pass arguments, in the order of their targets.
    pub(super) incoming: Vec<Edge>,
    /// The label of each detour, and that of the block where it leads.
    pub(super) detours: Vec<(Name, Name)>,
    /// The first edge to each block from the latest terminator that leads there.
    latest: ScratchMap<Block, Edge>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) source: Name,
    pub(super) target: Name,
    pub(super) terminator: Op,
    /// The operand of the terminator that goes to the target's first argument.
    pub(super) first_operand: usize,
}

impl Edges {
    /// Finds the edges of `body`, whose blocks have their `names`.
    pub(super) fn find(
        &mut self,
        ir: &Ir,
        body: Region,
        names: &mut Names,
    ) -> Result<(), Diagnostic> {
        self.labels.clear();
        self.incoming.clear();
        self.detours.clear();
        self.latest.clear();
        for block in body.blocks(ir) {
            let terminator = block.last_op(ir).expect("a block ends with a terminator");
            self.add(ir, names.of_block(block), terminator, names)?;
        }
        self.incoming.sort_by_key(|edge| edge.target);
        Ok(())
    }

    fn add(
        &mut self,
        ir: &Ir,
        source: Name,
        terminator: Op,
        names: &mut Names,
    ) -> Result<(), Diagnostic> {
        let mut operands = None;
        for (number, block) in terminator.successors(ir).enumerate() {
            let (target, count) = (names.of_block(block), block.num_arguments(ir));
            if count == 0 {
                self.labels.push(target);
                continue;
            }
            let operands = operands.get_or_insert_with(|| {
                terminator.cast::<AnyBranch>(ir).expect("it is a branch").successor_operands(ir)
            });
            let mut edge =
                Edge { source, target, terminator, first_operand: operands[number].start };
            let mut label = target;
            match self.latest.get(block).filter(|earlier| earlier.terminator == terminator) {
                None => _ = self.latest.insert(block, edge),
                // It jumps to the address of the block itself.
                Some(earlier) if terminator.is::<IndirectBr>(ir) => {
                    let passed = |edge: Edge| {
                        (0..count)
                            .map(move |index| terminator.operand(ir, edge.first_operand + index))
                    };
                    if !passed(earlier).eq(passed(edge)) {
                        let reason = Unsupported::new("it passes different values to one block");
                        return Err(reason.at(terminator, ir));
                    }
                }
                Some(_) => {
                    label = names.new_label();
                    edge.source = label;
                    self.detours.push((label, target));
                }
            }
            self.labels.push(label);
            self.incoming.push(edge);
        }
        Ok(())
    }
}
