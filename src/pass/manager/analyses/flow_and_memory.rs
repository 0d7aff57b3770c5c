//! Lets [`Analyses`] cache the library's analyses of control flow and memory.

use super::{Analyses, Analysis};
use crate::analysis::{AliasAnalysis, DataLayout, DominanceFrontiers, FlowGraph, Liveness, Loops};
use crate::ir::{Ir, Op};

impl Analysis for DominanceFrontiers {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }
}

impl Analysis for Loops {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }
}

impl Analysis for FlowGraph {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        let mut graph = Self::new();
        graph.build(ir, op);
        graph
    }
}

impl Analysis for Liveness {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }
}

/// It can be asked about any value, so it is not local. It computes nothing until it is asked.
impl Analysis for AliasAnalysis {
    const IS_LOCAL: bool = false;

    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

/// It reads the ops around its own, so it is not local.
impl Analysis for DataLayout {
    const IS_LOCAL: bool = false;

    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::at(ir, op)
    }
}
