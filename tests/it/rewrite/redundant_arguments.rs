//! Removing the block arguments that always receive the same value.

use ixir::definition::AnyBranch;
use ixir::ir::{Ir, Op, SparseMap, SparseSet, Value, ValueKind, Walk};
use ixir::pass::{PassManager, PassRegistry};
use ixir::rewrite::{GreedyDriver, PatternSet};
use quickcheck::Gen;

use super::{below, check_greedy, check_text, run_greedy};
use crate::program::{core, find, generic, parse};

fn function(body: &str) -> String {
    format!("func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {{ {body} }}")
}

#[track_caller]
fn check(body: &str, expected: &str) {
    check_greedy(PatternSet::new(&core()), &function(body), &function(expected));
}

const DIAMOND: &str = r#"cf.cond_br %arg0, ^bb1, ^bb2(%arg1, %arg1 : i8, i8)
    ^bb1: "u.effect"() : () -> () cf.br ^bb2(%arg1, %arg2 : i8, i8)
    ^bb2(%0: i8, %1: i8): %2 = arith.addi %0, %1 : i8 return %2 : i8"#;

#[test]
fn the_pass_removes_them_only_when_it_is_aggressive() {
    let removed = r#"cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i8)
        ^bb1: "u.effect"() : () -> () cf.br ^bb2(%arg2 : i8)
        ^bb2(%0: i8): %1 = arith.addi %arg1, %0 : i8 return %1 : i8"#;
    let run = |options: &str| {
        let (mut ir, module) = parse(&core(), &function(DIAMOND));
        let text = format!("builtin.module(canonicalize{options})");
        let pipeline = PassRegistry::standard().parse(&ir, &text)?;
        PassManager::from(pipeline).run(&mut ir, module).map(|()| (ir, module))
    };
    let levels = ["", "{region-simplify=normal}", "{region-simplify=aggressive}"];
    for (options, expected) in levels.into_iter().zip([DIAMOND, DIAMOND, removed]) {
        let (ir, module) = run(options).unwrap();
        check_text(&ir, module, &function(expected));
    }
    let error = run("{region-simplify=none}").unwrap_err();
    assert!(error.message().contains("'normal' or 'aggressive'"), "{error}");
}

#[test]
fn a_loop_that_passes_a_value_to_itself_does_not_need_it() {
    check(
        "cf.br ^a(%arg1 : i8)  ^a(%x: i8): cf.cond_br %arg0, ^a(%x : i8), ^b  ^b: return %x : i8",
        "cf.br ^bb1  ^bb1: cf.cond_br %arg0, ^bb1, ^bb2  ^bb2: return %arg1 : i8",
    );
}

#[test]
fn swapping_two_arguments_matters_only_if_they_start_with_different_values() {
    let swap = |second: &str| {
        format!(
            "cf.br ^bb1(%arg1, {second} : i8, i8)
             ^bb1(%0: i8, %1: i8): cf.cond_br %arg0, ^bb1(%1, %0 : i8, i8), ^bb2
             ^bb2: return %0 : i8"
        )
    };
    check(&swap("%arg2"), &swap("%arg2"));
    check(&swap("%arg1"), "cf.br ^bb1 ^bb1: cf.cond_br %arg0, ^bb1, ^bb2 ^bb2: return %arg1 : i8");
}

#[test]
fn an_unknown_terminator_may_pass_anything() {
    let body = r#"cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i8)
        ^bb1: "u.jump"(%arg1)[^bb2] : (i8) -> ()
        ^bb2(%0: i8): cf.br ^bb3(%0 : i8)
        ^bb3(%1: i8): return %1 : i8"#;
    let expected = r#"cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i8)
        ^bb1: "u.jump"(%arg1)[^bb2] : (i8) -> ()
        ^bb2(%0: i8): cf.br ^bb3
        ^bb3: return %0 : i8"#;
    check(body, expected);
}

#[test]
fn a_detached_branch_may_pass_another_value() {
    let (mut ir, module) = parse(&core(), &function(DIAMOND));
    let (before, branch) = (generic(&ir, module), find(&ir, module, "cf.br"));
    let copy = ir.clone_op(branch);
    ir.set_operand(copy, 0, branch.operand(&ir, 1));
    assert!(!GreedyDriver::new(PatternSet::new(&ir)).run(&mut ir, module).unwrap());
    assert_eq!(generic(&ir, module), before);
}

/// Blocks that each define a value and use their two arguments, and branch anywhere.
fn random_function(random: &mut Gen) -> String {
    const BLOCKS: usize = 6;
    let mut edge = |values: &[String]| {
        let [first, second] = [(); 2].map(|()| random.choose(values).unwrap().clone());
        format!("^b{}({first}, {second} : i8, i8)", below(random, BLOCKS))
    };
    let mut body = format!("cf.br {}", edge(&["%arg1".into()]));
    for n in 0..BLOCKS {
        let values =
            ["p", "p", "p", "p", "q", "q", "q", "q", "v"].map(|name| format!("%{name}{n}"));
        body += &format!(
            "\n^b{n}(%p{n}: i8, %q{n}: i8): %v{n} = \"u.step\"(%p{n}, %q{n}) : (i8, i8) -> i8
             cf.cond_br %arg0, {}, {}",
            edge(&values),
            edge(&values)
        );
    }
    function(&body)
}

/// Follows a random path. Returns, for each operand of each `u.step`, when its value was defined.
fn trace(ir: &Ir, module: Op, random: &mut Gen) -> Vec<usize> {
    let mut block = find(ir, module, "func.func").region(ir, 0).entry_block(ir).unwrap();
    let mut times = SparseMap::from_iter(block.arguments(ir).map(|argument| (argument, 0)));
    let mut trace = Vec::new();
    for time in 1..60 {
        if let Some(step) = block.first_op(ir).filter(|op| op.num_results(ir) == 1) {
            trace.extend(step.operands(ir).map(|operand| times[&operand]));
            times.insert(step.result(ir, 0), time);
        }
        let branch: AnyBranch = block.last_op(ir).unwrap().cast(ir).unwrap();
        let successor = below(random, branch.num_successors(ir));
        let numbers = branch.operands_of_successor(ir, successor).unwrap();
        let passed = Vec::from_iter(numbers.map(|number| times[&branch.operand(ir, number)]));
        block = branch.successor(ir, successor);
        times.extend(block.arguments(ir).zip(passed));
    }
    trace
}

/// The values that the branches pass to an argument, or `None` if it is not defined by branches.
fn incoming(ir: &Ir, value: Value) -> Option<Vec<Value>> {
    let ValueKind::Argument { block, number } = value.kind(ir) else { return None };
    let passed = block.uses(ir).map(|edge| {
        let branch: AnyBranch = edge.owner().cast(ir).unwrap();
        branch.operand(ir, branch.operands_of_successor(ir, edge.number()).unwrap().start + number)
    });
    (!block.is_entry(ir)).then(|| passed.collect())
}

/// Whether every value that reaches `argument` comes through `through`.
fn only_comes_through(ir: &Ir, argument: Value, through: Value) -> bool {
    let (mut seen, mut pending) = (SparseSet::from_iter([through]), vec![argument]);
    while let Some(value) = pending.pop() {
        if seen.insert(value) {
            let Some(sources) = incoming(ir, value) else { return false };
            pending.extend(sources);
        }
    }
    true
}

#[test]
fn random_graphs_compute_the_same_and_keep_no_redundant_argument() {
    let (ctx, mut kept, mut total) = (core(), 0, 0);
    for seed in 0..300 {
        let random = || Gen::from_size_and_seed(1, seed);
        let source = random_function(&mut random());
        let (original, original_module) = parse(&ctx, &source);
        let (ir, module) = run_greedy(PatternSet::new(&ctx), &source);
        let expected = trace(&original, original_module, &mut random());
        assert_eq!(trace(&ir, module, &mut random()), expected, "{source}");

        let blocks = Vec::from_iter(Walk::blocks(module).iter(&ir));
        let mut values = Vec::from_iter(blocks.iter().flat_map(|block| block.arguments(&ir)));
        values.extend(module.walk(&ir).flat_map(|op| op.results(&ir)));
        for &argument in values.iter().filter(|&&value| incoming(&ir, value).is_some()) {
            let mut others = values.iter().filter(|&&other| other != argument);
            assert!(!others.any(|&other| only_comes_through(&ir, argument, other)), "{source}");
            kept += 1;
        }
        total += 2 * (blocks.len() - 2);
    }
    assert!(total / 5 < kept && kept < total * 4 / 5, "{kept} of {total} arguments were kept");
}
