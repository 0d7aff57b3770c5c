//! Removing the symbols that nothing refers to.

use crate::analysis::{SymbolLiveness, Visibility};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SparseSet, Walk};
use crate::pass::{Analyses, Pass, Statistic};
use crate::rewrite::Inlining;

/// `symbol-dce`: erases the symbols that cannot be reached from outside its op, in linear time.
///
/// Its op must be a symbol table. References count wherever they appear in properties, attributes
/// and types, unknown ones included. An unknown op is never erased as a symbol, and neither is an
/// op directly in one. A symbol stays if something outside it, such as a detached op, uses a value
/// nested in it.
///
/// A dialect decides for its private and public symbols with
/// [`is_discardable`](crate::rewrite::InlinePolicy::is_discardable), as llvm does by their linkage.
///
/// A list of references that many ops share is read once for each symbol table that they are in.
#[derive(Clone, Copy, Debug, Default)]
pub struct SymbolDce {
    num_erased: usize,
}

impl SymbolDce {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Pass for SymbolDce {
    fn name(&self) -> &str {
        "symbol-dce"
    }

    fn title(&self) -> &str {
        "SymbolDCE"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![Statistic { name: "num-dce'd", summary: "Symbols erased", value: self.num_erased }]
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.num_erased = 0;
        if !op.has_trait(ir, Trait::SymbolTable) {
            return Err(op.op_error(ir, "is not a symbol table"));
        }
        for symbol in find_dead_symbols(ir, op).dead() {
            // It may have been erased with a symbol around it.
            if symbol.is_live(ir) {
                ir.erase_op(symbol);
                self.num_erased += 1;
            }
        }
        Ok(())
    }
}

fn find_dead_symbols(ir: &Ir, root: Op) -> SymbolLiveness {
    // The ops whose symbols can be named from outside the root. Even if the root is private, its
    // siblings can refer into it.
    let mut exposed = SparseSet::default();
    if root.parent_op(ir).is_some() && root.symbol_name(ir).is_some() {
        exposed.insert(root);
    }
    let mut num_ops = 1;
    let mut liveness = SymbolLiveness::new(ir, root, |op| {
        num_ops += 1;
        let is_exposed =
            !exposed.is_empty() && op.parent_op(ir).is_some_and(|parent| exposed.contains(&parent));
        if is_exposed && exposes_contents(op, ir) {
            exposed.insert(op);
        }
        op.has_trait(ir, Trait::Symbol) && is_removable(op, is_exposed, ir)
    });
    if num_ops != ir.num_ops() {
        keep_symbols_with_outside_users(ir, root, &mut liveness);
    }
    liveness
}

/// Keeps each outermost dead symbol whose values or blocks are used outside it, and all in it.
fn keep_symbols_with_outside_users(ir: &Ir, root: Op, liveness: &mut SymbolLiveness) {
    let mut ops = Walk::ops(root).pre_order().iter(ir);
    while let Some(op) = ops.next() {
        if liveness.is_dead(op) {
            if op.outside_user(ir).is_some() {
                op.walk(ir).for_each(|nested| liveness.keep(nested));
            }
            ops.skip_nested();
        }
    }
}

/// Whether a symbol can be erased if nothing in the root refers to it. `is_exposed` says whether
/// its symbol table can be named from outside the root.
fn is_removable(op: Op, is_exposed: bool, ir: &Ir) -> bool {
    let is_discardable = || Some(Inlining::of(ir, op.name(ir))?.0.is_discardable(ir, op));
    op.symbol_name(ir).is_some()
        && op.parent_op(ir).is_some_and(|parent| parent.has_trait(ir, Trait::SymbolTable))
        && op.use_empty(ir)
        && match op.symbol_visibility(ir) {
            Some(Visibility::Private) => is_discardable().unwrap_or(true),
            Some(Visibility::Nested) => !is_exposed,
            Some(Visibility::Public) | None => !is_exposed && is_discardable().unwrap_or(false),
        }
}

/// Whether a reference from outside the symbol table around `op` can name a symbol inside `op`.
fn exposes_contents(op: Op, ir: &Ir) -> bool {
    op.symbol_name(ir).is_some() && op.symbol_visibility(ir) != Some(Visibility::Private)
}
