//! The checks on symbols, symbol tables and the ops that refer to them.

use std::iter;
use std::ops::Range;

use hashbrown::HashMap;

use super::{AnySymbolUser, CheckResult};
use crate::analysis::{SYMBOL_NAME, SymbolScope};
use crate::context::OpName;
use crate::definition::{InterfaceCaster, Trait, Traits};
use crate::ir::{Ir, Op, SplitBlock, Walk};
use crate::threads::Threads;

const SYMBOL_TRAITS: Traits = Traits::of(&[Trait::Symbol, Trait::SymbolTable]);

pub(super) struct SymbolChecks<'a> {
    ir: &'a Ir,
    users: InterfaceCaster<'a, AnySymbolUser>,
    /// The symbol users, and the scopes around them, to check once all ops are known to be valid. A
    /// scope without users is left out.
    deferred: Vec<Deferred>,
}

pub(super) enum Deferred {
    Enter(Op),
    User(Op),
    Leave,
    Shared(Box<SharedUsers>),
}

/// The users in a block whose ops were verified on several threads.
pub(super) struct SharedUsers {
    threads: Threads,
    /// The ops whose scopes are open in the block, innermost first.
    scopes: Vec<Op>,
    /// Each list leaves all the scopes that it enters.
    batches: Vec<Vec<Deferred>>,
}

impl SharedUsers {
    pub(super) fn new(ir: &Ir, root: Op, split: &SplitBlock) -> Self {
        let outer = |&op: &Op| op.parent_op(ir).filter(|_| op != root);
        let owners = iter::successors(split.block.parent_op(ir), outer);
        let scopes = owners.filter(|op| op.opens_symbol_scope(ir)).collect();
        Self { threads: split.threads, scopes, batches: Vec::new() }
    }

    pub(super) fn add_batch(&mut self, deferred: Vec<Deferred>) {
        if !deferred.is_empty() {
            self.batches.push(deferred);
        }
    }

    fn check(&self, ir: &Ir) -> CheckResult {
        let new_state = || {
            let mut scope = SymbolScope::empty(ir);
            self.scopes.iter().rev().for_each(|&op| scope.enter(op));
            Some(scope)
        };
        let check_batch = |state: &mut Option<_>, batch: Range<usize>| {
            // An error may leave scopes open, and the worker's later batches do not matter then.
            let Some(mut scope) = state.take() else { return Ok(()) };
            check_users(ir, &self.batches[batch.start], &mut scope).map(|()| *state = Some(scope))
        };
        let batches = self.threads.split(self.batches.iter().map(|_| 1), 1);
        batches.run(new_state, check_batch, |result| result).map(drop)
    }
}

impl<'a> SymbolChecks<'a> {
    pub(super) fn new(ir: &'a Ir) -> Self {
        Self { ir, users: InterfaceCaster::new(ir), deferred: Vec::new() }
    }

    /// Whether [`check`](Self::check) has anything to do for ops with the name of this one.
    pub(super) fn applies_to(&self, op: Op) -> bool {
        op.name(self.ir).traits(self.ir).intersects(SYMBOL_TRAITS)
            || self.users.cast(op, self.ir).is_some()
    }

    #[inline]
    pub(super) fn check(&mut self, op: Op, name: OpName, traits: Traits) -> CheckResult {
        if traits.intersects(SYMBOL_TRAITS) {
            check_symbol(op, self.ir)?;
            check_table(op, self.ir)?;
        }
        if self.users.cast_named(op, name).is_some() {
            self.deferred.push(Deferred::User(op));
        }
        Ok(())
    }

    /// Notes the users that are nested in `root`, whose ops are known to be valid.
    pub(super) fn add_users_in(&mut self, root: Op) {
        for stage in Walk::stages(root).iter(self.ir).filter(|stage| stage.op() != root) {
            let op = stage.op();
            if stage.is_before_all_regions() {
                if self.users.cast(op, self.ir).is_some() {
                    self.deferred.push(Deferred::User(op));
                }
                self.enter(op);
            }
            if stage.is_after_all_regions() {
                self.leave(op);
            }
        }
    }

    #[inline]
    pub(super) fn enter(&mut self, op: Op) {
        if op.opens_symbol_scope(self.ir) {
            self.deferred.push(Deferred::Enter(op));
        }
    }

    #[inline]
    pub(super) fn leave(&mut self, op: Op) {
        if op.opens_symbol_scope(self.ir)
            && self.deferred.pop_if(|item| matches!(item, Deferred::Enter(_))).is_none()
        {
            self.deferred.push(Deferred::Leave);
        }
    }

    pub(super) fn add_shared(&mut self, users: SharedUsers) {
        if !users.batches.is_empty() {
            self.deferred.push(Deferred::Shared(Box::new(users)));
        }
    }

    pub(super) fn into_deferred(self) -> Vec<Deferred> {
        self.deferred
    }

    /// Checks the users. As in MLIR, that is the job of the symbol table around them, so that the
    /// cost of verifying one function does not grow with its module.
    pub(super) fn finish(self) -> CheckResult {
        check_users(self.ir, &self.deferred, &mut SymbolScope::empty(self.ir))
    }
}

fn check_users(ir: &Ir, deferred: &[Deferred], scope: &mut SymbolScope<'_>) -> CheckResult {
    // Entering a scope reads all its symbols, which only users need.
    let has_users = deferred.iter().any(|item| matches!(item, Deferred::User(_)));
    let users = InterfaceCaster::<AnySymbolUser>::new(ir);
    for item in deferred {
        match *item {
            Deferred::Enter(_) | Deferred::Leave if !has_users => {}
            Deferred::Enter(op) => scope.enter(op),
            Deferred::Leave => scope.leave(),
            Deferred::User(op) => {
                users.cast(op, ir).map_or(Ok(()), |user| user.verify_symbol_uses(ir, scope))?;
            }
            Deferred::Shared(ref shared) => shared.check(ir)?,
        }
    }
    Ok(())
}

fn check_symbol(op: Op, ir: &Ir) -> CheckResult {
    if !op.has_trait(ir, Trait::Symbol) || op.stored(ir, SYMBOL_NAME).is_none() {
        return Ok(());
    }
    let problem = if op.symbol_name(ir).is_none() {
        "needs a string as its 'sym_name'"
    } else if op.symbol_visibility(ir).is_none() {
        "needs \"public\", \"private\" or \"nested\" as its 'sym_visibility'"
    } else if op
        .parent_op(ir)
        .is_some_and(|parent| !parent.might_have_trait(ir, Trait::SymbolTable))
    {
        "is a symbol, and so must be directly inside a symbol table"
    } else {
        return Ok(());
    };
    Err(op.op_error(ir, problem))
}

fn check_table(table: Op, ir: &Ir) -> CheckResult {
    let mut seen = HashMap::new();
    for op in table.symbol_block(ir).into_iter().flat_map(|block| block.ops(ir)) {
        if let Some(name) = op.symbol_name(ir)
            && let Some(first) = seen.insert(name, op)
        {
            let error =
                op.error(ir, format_args!("the symbol '{}' is defined twice", name.display(ir)));
            return Err(error.note_at(first.loc(ir), "the first definition is here"));
        }
    }
    Ok(())
}
