//! Loops over the queries of symbols and dominance.

use ixir::analysis::{Dominance, DominatorTree, SymbolScope, SymbolTable};
use ixir::context::{Identifier, Location};
use ixir::pass::{self, PassManager};

use crate::support::{call_ring, counted, function, lines, named, parse, shared_list, store};

/// A function pass that edits its function, and looks a symbol up in the module.
pub(crate) fn symbol_table_in_each_pass(n: usize) {
    let (mut ir, module) = parse(&call_ring(n));
    let mut manager = PassManager::new("builtin.module");
    manager.nest("func.func").add(pass::from_fn("edit", |ir, op, analyses| {
        let first = op.walk(ir).next().unwrap();
        ir.set_op_loc(first, Location::unknown(ir));
        let name = op.symbol_name(ir).unwrap();
        assert_eq!(analyses.get::<SymbolTable>(ir, module).lookup(ir, name), Some(op));
        Ok(())
    }));
    counted(|| manager.run(&mut ir, module)).unwrap();
}

pub(crate) fn lookup_after_each_rollback(n: usize) {
    let (mut ir, module) = parse(&call_ring(n));
    let (functions, mut table) = (named(&ir, module, "func.func"), SymbolTable::new(&ir, module));
    counted(|| {
        for &function in &functions {
            let mut trial = ir.transaction();
            trial.erase_op(function);
            trial.roll_back();
            assert_eq!(table.lookup(&ir, function.symbol_name(&ir).unwrap()), Some(function));
        }
    });
}

pub(crate) fn rename_in_shared_list(n: usize) {
    let (mut ir, module) = parse(&shared_list(n));
    let (symbol, name) = (named(&ir, module, "func.func")[0], Identifier::new(&ir, "new"));
    let mut table = SymbolTable::new(&ir, module);
    counted(|| {
        table.rename(&mut ir, symbol, name).unwrap();
        assert_eq!(table.uses(&ir, symbol).len(), n);
    });
}

pub(crate) fn rename_every_function(n: usize) {
    let (mut ir, module) = parse(&call_ring(n));
    let names = (0..n).map(|i| Identifier::new(&ir, format!("g{i}")));
    let renames = Vec::from_iter(named(&ir, module, "func.func").into_iter().zip(names));
    counted(|| SymbolTable::new(&ir, module).rename_all(&mut ir, &renames)).unwrap();
    module.verify(&ir).unwrap();
}

pub(crate) fn uses_in_each_function(n: usize) {
    let (ir, module) = parse(&call_ring(n));
    let (functions, mut uses) = (named(&ir, module, "func.func"), 0);
    counted(|| {
        let mut scope = SymbolScope::around(&ir, functions[0]);
        functions.iter().for_each(|&op| scope.for_each_use(op, |_, path| uses += path.len()));
    });
    assert_eq!(uses, n);
}

/// Each block of a long chain, with the block that the entry can skip it to.
pub(crate) fn common_dominators(n: usize) {
    let chain = lines(n, |i| format!("^b{i}: cf.br ^b{}", i + 1));
    let (ir, module) = parse(&function(&format!("cf.cond_br %c, ^b0, ^b{n}\n{chain}^b{n}:")));
    let body = named(&ir, module, "func.func")[0].region(&ir, 0);
    let (entry, last) = (body.entry_block(&ir), body.blocks(&ir).next_back().unwrap());
    counted(|| {
        let tree = DominatorTree::new(&ir, body);
        let mut chain = body.blocks(&ir).filter(|&block| block != last);
        assert!(chain.all(|block| tree.common_dominator(block, last) == entry));
    });
}

/// The module and the outermost op of a deep nest, with an op at each level.
pub(crate) fn dominance_in_deep_nest(n: usize) {
    let nest = (store("x") + "scf.if %c {\n").repeat(n) + &"}\n".repeat(n);
    let (ir, module) = parse(&function(&nest));
    let (ops, mut dominance) = (named(&ir, module, "u.store"), Dominance::new());
    counted(|| {
        for outer in [module, ops[0]] {
            assert!(ops.iter().all(|&op| dominance.dominates(&ir, outer, op)));
        }
    });
}
