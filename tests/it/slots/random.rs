//! Random functions do the same after `mem2reg`, on every path that is tried.

use std::collections::{HashMap, HashSet};

use ixir::analysis::Dominance;
use ixir::definition::AnyBranch;
use ixir::ir::{Block, Ir, Op, Value, ValueKind, Walk};

use super::try_run;
use crate::flow::generate::{Generator, Scope};
use crate::flow::parse_function;
use crate::flow::walker::walk;

/// Every load is observed, so each one needs its value.
fn leaf(generator: &mut Generator, scope: &mut Scope) {
    let name = generator.name();
    if scope.others.len() < 2 || generator.random.below(12) == 0 {
        generator.line(format!("{name} = memref.alloca() : memref<i32>"));
        return scope.others.push(name);
    }
    let (slot, value) =
        (generator.random.among(&scope.others), generator.random.among(&scope.values));
    match generator.random.below(5) {
        0 => return generator.line(format!("memref.store {value}, {slot}[] : memref<i32>")),
        1 | 2 => {
            generator.line(format!("{name} = \"u.fresh\"() : () -> i32"));
            generator.line(format!("memref.store {name}, {slot}[] : memref<i32>"));
        }
        _ => {
            generator.line(format!("{name} = memref.load {slot}[] : memref<i32>"));
            generator.line(format!("\"u.observe\"({name}, {value}) : (i32, i32) -> ()"));
        }
    }
    scope.values.push(name);
}

/// What is observed on one path. Poison is 0.
fn observe(ir: &Ir, function: Op, path: u64) -> Vec<usize> {
    let (mut memory, mut observed, mut last) = (Vec::new(), Vec::new(), 2);
    walk(ir, function, path, &[0, 0, 1, 2], |op, operands| {
        match op.name(ir).as_str(ir) {
            "memref.alloca" => {
                memory.push(0);
                return vec![memory.len() - 1];
            }
            "memref.load" => return vec![memory[operands[0]]],
            "memref.store" => memory[operands[1]] = operands[0],
            "u.observe" => observed.extend(operands),
            "u.fresh" => last += 1,
            "ub.poison" => return vec![0],
            other => panic!("'{other}' is unexpected"),
        }
        vec![last]
    });
    observed
}

/// The values that an op other than a branch uses, and those that are passed to them.
fn needed_values(ir: &Ir, function: Op, old_counts: &HashMap<Block, usize>) -> HashSet<Value> {
    let users = function.walk(ir).filter(|op| !op.is::<AnyBranch>(ir));
    let mut pending: Vec<Value> = users.flat_map(|op| op.operands(ir)).collect();
    pending.extend(old_counts.iter().flat_map(|(block, &count)| block.arguments(ir).take(count)));
    let mut needed = HashSet::new();
    while let Some(value) = pending.pop() {
        if let (true, ValueKind::Argument { block, number }) =
            (needed.insert(value), value.kind(ir))
        {
            for edge in block.uses(ir) {
                let branch = edge.owner().cast::<AnyBranch>(ir).unwrap();
                let first = branch.operands_of_successor(ir, edge.number()).unwrap().start;
                pending.push(branch.operand(ir, first + number));
            }
        }
    }
    needed
}

#[test]
fn all_slots_are_promoted_without_dead_arguments_and_the_same_is_observed() {
    let (mut num_added, mut num_observed) = (0, 0);
    for seed in 0..400 {
        let text = Generator::new(seed, "i32", leaf).function();
        let (mut ir, function) = parse_function(&text);
        let observe_all = |ir: &Ir| Vec::from_iter((0..8).map(|path| observe(ir, function, path)));
        let before = observe_all(&ir);
        let blocks = Walk::blocks(function).iter(&ir).filter(|block| !block.is_entry(&ir));
        let old_counts: HashMap<_, _> =
            blocks.map(|block| (block, block.num_arguments(&ir))).collect();

        let module = function.parent_op(&ir).unwrap();
        try_run(&mut ir, module, "mem2reg").unwrap_or_else(|error| panic!("{error} in {text}"));
        let ir = &ir;
        assert_eq!(observe_all(ir), before, "{text}\nbecame {}", function.display(ir));
        num_observed += before.concat().len();

        let mut dominance = Dominance::new();
        let mut is_reachable = |op: Op| {
            let mut around = op.ancestors(ir).take_while(|&op| op != function);
            around.all(|op| {
                dominance
                    .tree(ir, op.parent_region(ir).unwrap())
                    .is_reachable(op.parent_block(ir).unwrap())
            })
        };
        for op in function.walk(ir).filter(|op| op.name(ir).as_str(ir) == "memref.alloca") {
            assert!(op.use_empty(ir) || !is_reachable(op), "{text}");
        }
        let needed = needed_values(ir, function, &old_counts);
        for (block, &count) in &old_counts {
            num_added += block.num_arguments(ir) - count;
            let is_dead = block.arguments(ir).any(|argument| !needed.contains(&argument));
            assert!(!is_dead, "{text}\nbecame {}", function.display(ir));
        }
    }
    assert!(num_added > 200 && num_observed > 10_000, "{num_added}, {num_observed}");
}
