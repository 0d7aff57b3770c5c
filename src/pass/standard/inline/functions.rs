//! What the inliner knows of each function, kept up to date as it edits them.
//!
//! A *function* is an isolated callable with a body that has only symbol tables around it, up to the
//! pass's op. The pass leaves alone the calls in an unknown op, a nested callable or a nested symbol
//! table. A body with any of those is never inlined, so their calls are counted once, at the start.

use std::ops::{Index, IndexMut};

use crate::analysis::{CallGraph, SymbolLiveness, SymbolTables, Visibility};
use crate::context::Attribute;
use crate::definition::{AnyCallLike, AnyCallable, Callee, InterfaceCaster, Trait};
use crate::ir::{Ir, Op, SparseMap, SparseSet, Walk};
use crate::rewrite::{CalleeSummary, InlineError, Inlining};

/// The functions, with callees before their callers. They are referred to by position.
pub(super) struct Functions {
    all: Vec<Function>,
    positions: SparseMap<Op, usize>,
    tables: SymbolTables,
}

pub(super) struct Function {
    pub(super) op: Op,
    pub(super) size: usize,
    /// Its direct calls of functions, in program order.
    pub(super) calls: Vec<Call>,
    /// How many direct calls of it there are. It may be too high, and is never too low.
    pub(super) num_calls: usize,
    /// Whether it can be erased once no call of it is left.
    pub(super) needs_a_call: bool,
    pub(super) is_loop_breaker: bool,
    /// Whether the inliner has been through its calls.
    pub(super) is_visited: bool,
    /// `None` until it is needed, and after an edit.
    pub(super) summary: Option<Result<CalleeSummary, InlineError>>,
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) op: Op,
    pub(super) callee: usize,
}

impl Function {
    /// Whether it can be erased with the only call of it.
    pub(super) fn has_one_use(&self) -> bool {
        self.needs_a_call && self.num_calls == 1
    }
}

impl Functions {
    pub(super) fn new(ir: &Ir, root: Op, graph: &CallGraph) -> Self {
        let found: SparseSet<Op> = find_functions(ir, root).into_iter().collect();
        let ops = graph.components().flatten().copied().filter(|op| found.contains(op));
        let ops: Vec<Op> = ops.collect();
        let positions: SparseMap<Op, usize> = ops.iter().copied().zip(0..).collect();
        let describe = |(position, op)| Function {
            op,
            size: 0,
            calls: Vec::new(),
            num_calls: 0,
            needs_a_call: !graph.has_other_uses(op) && is_discardable(op, root, ir),
            is_loop_breaker: graph.calls_to(op).any(|call| {
                let caller = call.caller.and_then(|caller| positions.get(&caller));
                caller.is_some_and(|&caller| caller <= position)
            }),
            is_visited: false,
            summary: None,
        };
        let all = ops.into_iter().enumerate().map(describe).collect();
        let mut functions = Self { all, positions, tables: SymbolTables::new() };
        (0..functions.len()).for_each(|position| functions.scan(ir, position));
        // The graph also has the calls that a scan does not look at.
        for function in &mut functions.all {
            function.num_calls = graph.calls_to(function.op).len();
        }
        functions
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// Reads the size and the calls of a function, and counts those calls. Its earlier calls must
    /// have been [uncounted](Self::uncount).
    pub(super) fn scan(&mut self, ir: &Ir, position: usize) {
        let function = self[position].op;
        let table = function.parent_op(ir).expect("a function is in a symbol table");
        let call_likes = InterfaceCaster::<AnyCallLike>::new(ir);
        let mut calls = Vec::new();
        let mut ops = Walk::ops(function).pre_order().iter(ir);
        ops.next();
        let mut size = 0;
        while let Some(op) = ops.next() {
            size += 1;
            if let Some(call) = call_likes.cast(op, ir)
                && let Callee::Symbol(reference) = call.call_target(ir)
                && let Some(callee) = self.resolve(ir, table, reference)
            {
                self[callee].num_calls += 1;
                self[callee].is_loop_breaker |= callee == position;
                calls.push(Call { op, callee });
            }
            if op.num_regions(ir) != 0
                && (op.might_have_trait(ir, Trait::SymbolTable) || op.is::<AnyCallable>(ir))
            {
                ops.skip_nested();
            }
        }
        let function = &mut self[position];
        (function.size, function.calls, function.summary) = (size, calls, None);
    }

    /// Counts the calls in a copy of a function's body, and appends their callees to `counted`.
    pub(super) fn count_copy(&mut self, position: usize, counted: &mut Vec<usize>) {
        let start = counted.len();
        counted.extend(self[position].calls.iter().map(|call| call.callee));
        counted[start..].iter().for_each(|&callee| self[callee].num_calls += 1);
    }

    /// Stops counting one call of each of `callees`.
    pub(super) fn uncount(&mut self, callees: &[usize]) {
        callees.iter().for_each(|&callee| self[callee].num_calls -= 1);
    }

    /// The function that `reference` means in the symbol table `scope`.
    fn resolve(&mut self, ir: &Ir, scope: Op, reference: Attribute) -> Option<usize> {
        self.positions.get(&self.tables.resolve(ir, scope, reference)?).copied()
    }
}

impl Index<usize> for Functions {
    type Output = Function;

    fn index(&self, position: usize) -> &Function {
        &self.all[position]
    }
}

impl IndexMut<usize> for Functions {
    fn index_mut(&mut self, position: usize) -> &mut Function {
        &mut self.all[position]
    }
}

/// The functions in `root`, in program order.
pub(super) fn find_functions(ir: &Ir, root: Op) -> Vec<Op> {
    let callables = InterfaceCaster::<AnyCallable>::new(ir);
    let mut functions = Vec::new();
    let mut ops = Walk::ops(root).pre_order().iter(ir);
    ops.next();
    while let Some(op) = ops.next() {
        let callable = callables.cast(op, ir);
        let is_table = op.has_trait(ir, Trait::SymbolTable);
        if callable.is_some_and(|callable| callable.callable_region(ir).is_some())
            && op.has_trait(ir, Trait::IsolatedFromAbove)
            && !is_table
        {
            functions.push(op);
        }
        if callable.is_some() || !is_table {
            ops.skip_nested();
        }
    }
    functions
}

/// Erases the discardable functions that nothing live refers to.
pub(super) fn erase_dead_functions(ir: &mut Ir, root: Op) {
    let mut candidates = find_functions(ir, root);
    candidates.retain(|&function| is_discardable(function, root, ir));
    if candidates.is_empty() {
        return;
    }
    // They are asked about in program order.
    let mut candidates = candidates.into_iter().peekable();
    let liveness = SymbolLiveness::new(ir, root, |op| candidates.next_if_eq(&op).is_some());
    liveness.dead().for_each(|function| ir.erase_op(function));
}

/// The number of ops nested in `op`.
pub(super) fn size_of(op: Op, ir: &Ir) -> usize {
    let mut size = 0;
    op.for_each_view(ir, |_| size += 1);
    size - 1
}

fn is_discardable(function: Op, root: Op, ir: &Ir) -> bool {
    let may_be_named_outside_root = root.parent_op(ir).is_some()
        && root.symbol_name(ir).is_some()
        && function.symbol_visibility(ir) != Some(Visibility::Private);
    let policy = Inlining::of(ir, function.name(ir));
    function.symbol_name(ir).is_some()
        && function.use_empty(ir)
        && !may_be_named_outside_root
        && policy.is_some_and(|Inlining(policy)| policy.is_discardable(ir, function))
}
