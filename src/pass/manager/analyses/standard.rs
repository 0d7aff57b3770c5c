//! Lets [`Analyses`] cache the library's analyses.

use super::{Analyses, Analysis};
use crate::analysis::{
    AliasAnalysis, CallGraph, DataLayout, Dominance, DominanceFrontiers, FlowGraph, Liveness,
    Loops, PostDominance, SymbolTable,
};
use crate::ir::{Ir, Op};

/// It can be asked about any op, so it is not local. It computes nothing until it is asked.
impl Analysis for Dominance {
    const IS_LOCAL: bool = false;

    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

/// As for [`Dominance`].
impl Analysis for PostDominance {
    const IS_LOCAL: bool = false;

    fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
        Self::new()
    }
}

/// Panics as [`SymbolTable::new`] does.
impl Analysis for SymbolTable {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }

    fn update(&mut self, ir: &Ir, _: Op, children: &[Op]) -> bool {
        self.add_changed(ir, children)
    }
}

/// It resolves callees in the symbol tables around its op, so it is not local.
impl Analysis for CallGraph {
    const IS_LOCAL: bool = false;

    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        Self::new(ir, op)
    }
}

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
