//! Dominance and post-dominance, against their definitions and across regions and edits.

use ixir::analysis::{Dominance, DominatorTree, PostDominance};
use ixir::context::{Context, OpName};
use ixir::ir::{Block, BlockPoint, InsertPoint, Ir, NewOp, Region};
use quickcheck::{Gen, QuickCheck};

use crate::flow::generate::{Graph, reach};
use crate::program::{core, find, parse};

#[track_caller]
fn check_tree(tree: &DominatorTree, blocks: &[Block], graph: &Graph, roots: &[usize]) {
    let nodes = || 0..graph.len();
    let reachable = reach(graph, roots, None);
    let without: Vec<_> = nodes().map(|node| reach(graph, roots, Some(node))).collect();
    let dominates = |a: usize, b: usize| !without[a][b];
    // The dominators of a node form a chain, so the nearest is the one with the most of its own.
    let nearest = |candidates: &mut dyn Iterator<Item = usize>| {
        candidates.max_by_key(|&b| nodes().filter(|&a| dominates(a, b)).count()).map(|n| blocks[n])
    };
    for b in nodes() {
        assert_eq!(tree.is_reachable(blocks[b]), reachable[b]);
        let parent = nearest(&mut nodes().filter(|&a| reachable[b] && a != b && dominates(a, b)));
        assert_eq!(tree.immediate_dominator(blocks[b]), parent, "of {b} in {graph:?}");
        for a in nodes() {
            assert_eq!(
                tree.dominates(blocks[a], blocks[b]),
                dominates(a, b),
                "{a}, {b} in {graph:?}"
            );
            let is_common =
                |&n: &usize| reachable[a] && reachable[b] && dominates(n, a) && dominates(n, b);
            assert_eq!(
                tree.common_dominator(blocks[a], blocks[b]),
                nearest(&mut nodes().filter(is_common))
            );
        }
    }
}

#[track_caller]
fn check_region(ir: &Ir, region: Region, caches: &mut (Dominance, PostDominance)) {
    let blocks: Vec<_> = region.blocks(ir).collect();
    let node = |block| blocks.iter().position(|&other| other == block).unwrap();
    let forward: Graph = blocks
        .iter()
        .map(|block| block.ops(ir).flat_map(|op| op.successors(ir)).map(node).collect())
        .collect();
    let backward: Graph =
        blocks.iter().map(|block| block.predecessors(ir).map(node).collect()).collect();
    check_tree(caches.0.tree(ir, region), &blocks, &forward, &[0]);
    let mut exits: Vec<_> = (0..blocks.len()).filter(|&node| forward[node].is_empty()).collect();
    while let Some(last) = reach(&backward, &exits, None).iter().rposition(|seen| !seen) {
        exits.push(last);
    }
    check_tree(caches.1.tree(ir, region), &blocks, &backward, &exits);
}

#[test]
fn random_graphs_match_the_definition_through_edits_and_rollbacks() {
    fn property(size: u8, edges: Vec<(u8, u8)>, edits: Vec<(u8, u8)>) {
        let mut ir = Ir::new(&Context::default());
        let new = NewOp::new(OpName::new(&ir, "a.op"));
        let root = ir.create_op(new.regions(1));
        let (region, location) = (root.region(&ir, 0), root.loc(&ir));
        let mut add = |_| {
            let block = ir.create_block_at(BlockPoint::End(region), &[], location);
            (block, ir.create_op_at(InsertPoint::End(block), new))
        };
        let nodes: Vec<_> = (0..=size % 12).map(&mut add).collect();
        let pick = |number: u8| nodes[usize::from(number) % nodes.len()];
        for (from, to) in edges {
            ir.insert_successors(pick(from).1, 0, &[pick(to).0]);
        }
        let mut caches = Default::default();
        check_region(&ir, region, &mut caches);
        let mut trial = ir.transaction();
        for (from, to) in edits.into_iter().take(3) {
            match to % 3 {
                0 => trial.set_successors(pick(from).1, &[pick(to / 3).0]),
                1 => trial.move_block(pick(from).0, BlockPoint::Start(region)),
                _ => _ = trial.create_op_at(InsertPoint::End(pick(from).0), new),
            }
            check_region(&trial, region, &mut caches);
        }
        trial.roll_back();
        check_region(&ir, region, &mut caches);
    }
    let mut runner = QuickCheck::new().rng(Gen::from_size_and_seed(28, 1)).tests(300);
    runner.quickcheck(property as fn(_, _, _));
}

const NESTED: &str = r#"
    func.func @f(%c: i1) {
      %first = "a.first"() : () -> i1
      %if = scf.if %c -> i1 {
        %then = "a.then"() : () -> i1
        scf.yield %c : i1
      } else {
        "a.graph"() ({
          %early = "a.early"() : () -> i1
          %late = "a.late"() : () -> i1
        }) : () -> ()
        scf.yield %c : i1
      }
      cf.cond_br %c, ^side, ^join
    ^side:
      %side = "a.side"() : () -> i1
      cf.br ^join
    ^join:
      %join = "a.join"() : () -> i1
      return
    }"#;

#[test]
fn ops_and_values_relate_across_regions() {
    let (ir, module) = parse(&core(), NESTED);
    let (mut forward, mut backward) = (Dominance::new(), PostDominance::new());
    // Whether the first op properly dominates the second, its value does, and it post-dominates.
    for (a, b, expected) in [
        ("a.first", "a.late", [true, true, false]),
        ("a.first", "a.first", [false, false, false]),
        ("scf.if", "a.then", [true, false, true]),
        ("scf.if", "a.first", [false, false, true]),
        ("a.then", "a.early", [false, false, false]),
        ("a.then", "a.join", [false, false, false]),
        ("a.late", "a.early", [true, true, true]),
        ("a.late", "a.late", [true, true, true]),
        ("a.first", "a.join", [true, true, false]),
        ("a.side", "a.join", [false, false, false]),
        ("a.side", "a.first", [false, false, false]),
        ("a.join", "a.late", [false, false, true]),
    ] {
        let (x, y) = (find(&ir, module, a), find(&ir, module, b));
        let actual = [
            forward.properly_dominates(&ir, x, y),
            forward.value_dominates(&ir, x.result(&ir, 0), y),
            backward.properly_post_dominates(&ir, x, y),
        ];
        assert_eq!(actual, expected, "{a} and {b}");
        assert!(forward.dominates(&ir, x, x) && backward.post_dominates(&ir, x, x));
    }
    let [side, join] =
        ["a.side", "a.join"].map(|name| find(&ir, module, name).parent_block(&ir).unwrap());
    assert!(backward.block_post_dominates(&ir, join, side));
    assert!(!backward.block_post_dominates(&ir, side, join));
    let argument = find(&ir, module, "scf.if").operand(&ir, 0);
    assert!(forward.value_dominates(&ir, argument, find(&ir, module, "a.late")));
    assert!(!forward.value_dominates(&ir, argument, find(&ir, module, "func.func")));
}

#[test]
fn answers_follow_moves_and_rollbacks() {
    let (mut ir, module) = parse(&core(), NESTED);
    let [then, graph, late, first] =
        ["a.then", "a.graph", "a.late", "a.first"].map(|name| find(&ir, module, name));
    let mut dominance = Dominance::new();
    assert!(!dominance.dominates(&ir, then, late) && dominance.dominates(&ir, first, late));
    let mut trial = ir.transaction();
    trial.move_op(graph, InsertPoint::After(then));
    assert!(dominance.dominates(&trial, then, late));
    trial.move_op(graph, InsertPoint::Before(first));
    assert!(!dominance.dominates(&trial, first, late));
    trial.detach_op(graph);
    assert!(dominance.dominates(&trial, graph, late) && !dominance.dominates(&trial, module, late));
    trial.roll_back();
    assert!(!dominance.dominates(&ir, then, late) && dominance.dominates(&ir, first, late));
}

#[test]
fn every_pair_in_a_deep_nest_is_related_by_depth() {
    let level = r#""a.before"() : () -> () scf.execute_region {"#;
    let (ir, module) = parse(&core(), &(level.repeat(70) + &"}".repeat(70)));
    let ops = Vec::from_iter(module.walk(&ir).filter(|op| op.num_regions(&ir) == 0));
    let mut dominance = Dominance::new();
    for (i, &a) in ops.iter().enumerate().rev() {
        for (j, &b) in ops.iter().enumerate() {
            assert_eq!(dominance.dominates(&ir, a, b), i <= j, "levels {i} and {j}");
        }
    }
}
