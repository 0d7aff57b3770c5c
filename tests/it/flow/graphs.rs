//! Children in the dominator tree, frontiers and loops, against their definitions.

use std::collections::BTreeSet;

use ixir::analysis::{DominanceFrontiers, DominatorTree, GraphDominators, Loop, Loops};
use ixir::ir::{Block, Ir, Op};

use super::generate::{Graph, Random, reach};
use super::parse_function;

type Nodes = BTreeSet<usize>;

/// A function with a block for each node of a graph, and the naive answers for it.
struct Case {
    graph: Graph,
    /// For each node, the reachable nodes that it dominates.
    dominated: Vec<Nodes>,
    ir: Ir,
    function: Op,
    blocks: Vec<Block>,
}

fn function_of(graph: &Graph) -> (Ir, Op) {
    let block = |(node, targets): (usize, &Vec<usize>)| {
        let targets = Vec::from_iter(targets.iter().map(|to| format!("^b{to}"))).join(", ");
        let list = if targets.is_empty() { targets } else { format!("[{targets}]") };
        format!("^b{node}: \"u.jump\"(){list} : () -> ()\n")
    };
    let blocks: String = graph.iter().enumerate().map(block).collect();
    parse_function(&format!(
        "\"func.func\"() <{{sym_name = \"f\", function_type = () -> ()}}> ({{ {blocks} }}) : () -> ()"
    ))
}

fn cases() -> impl Iterator<Item = Case> {
    (0..400).map(|seed| {
        let graph = Random::new(seed).graph(14);
        let reachable = reach(&graph, &[0], None);
        let dominated_by = |node| {
            let without = reach(&graph, &[0], Some(node));
            (0..graph.len()).filter(|&other| reachable[other] && !without[other]).collect()
        };
        let dominated = (0..graph.len()).map(dominated_by).collect();
        let (ir, function) = function_of(&graph);
        let blocks = function.region(&ir, 0).blocks(&ir).collect();
        Case { graph, dominated, ir, function, blocks }
    })
}

impl Case {
    /// Panics if a block is repeated.
    fn nodes(&self, blocks: impl IntoIterator<Item = Block>) -> Nodes {
        let mut nodes = Nodes::new();
        for block in blocks {
            assert!(nodes.insert(self.blocks.iter().position(|&other| other == block).unwrap()));
        }
        nodes
    }

    fn frontier(&self, node: usize) -> Nodes {
        let targets = self.dominated[node].iter().flat_map(|&source| self.graph[source].clone());
        targets.filter(|to| *to == node || !self.dominated[node].contains(to)).collect()
    }

    fn latches(&self, header: usize) -> Nodes {
        self.dominated[header]
            .iter()
            .copied()
            .filter(|&n| self.graph[n].contains(&header))
            .collect()
    }

    /// The loop of `header`, which is empty if it has no latch.
    fn natural_loop(&self, header: usize) -> Nodes {
        let latches = self.latches(header);
        let is_inside = |&node: &usize| {
            let reached = reach(&self.graph, &[node], Some(header));
            latches.iter().any(|&latch| node == header || reached[latch])
        };
        self.dominated[0].iter().copied().filter(is_inside).collect()
    }
}

#[test]
fn children_are_the_blocks_with_that_immediate_dominator() {
    for Case { ir, function, blocks, .. } in cases() {
        let region = function.region(&ir, 0);
        for tree in [DominatorTree::new(&ir, region), DominatorTree::post(&ir, region)] {
            for &block in &blocks {
                let is_child = |other: &&Block| tree.immediate_dominator(**other) == Some(block);
                assert_eq!(tree.children(block).count(), blocks.iter().filter(is_child).count());
                assert!(
                    blocks.iter().filter(is_child).all(|&a| tree.children(block).any(|b| a == b))
                );
            }
        }
    }
}

#[test]
fn frontiers_and_their_closures_match_the_definition() {
    let random = &mut Random::new(0);
    for case in cases() {
        let mut frontiers = DominanceFrontiers::new(&case.ir, case.function);
        for (node, &block) in case.blocks.iter().enumerate() {
            let given = [node, random.below(case.blocks.len())];
            let mut closure = Nodes::new();
            for _ in &case.blocks {
                closure = closure.iter().chain(&given).flat_map(|&at| case.frontier(at)).collect();
            }
            let found = frontiers.iterated(given.map(|node| case.blocks[node]));
            assert_eq!(case.nodes(found), closure, "of {given:?} in {:?}", case.graph);
            assert_eq!(case.nodes(frontiers.of(block)), case.frontier(node), "{:?}", case.graph);
        }
    }
}

#[test]
fn the_entry_of_a_graph_can_be_in_a_frontier() {
    let mut dominators = GraphDominators::new();
    dominators.compute(3, [(0, 1), (1, 0), (2, 1)].into_iter());
    assert_eq!([0, 1, 2].map(|node| dominators.frontier(node)), [vec![0], vec![0], vec![]]);
    assert_eq!([0, 1, 2].map(|node| dominators.immediate_dominator(node)), [None, Some(0), None]);
}

fn check_loop(case: &Case, loops: &Loops, found: Loop<'_>) {
    let header = case.nodes([found.header()]).pop_first().unwrap();
    let nodes = case.natural_loop(header);
    assert_eq!(case.nodes(found.blocks().to_vec()), nodes, "of {header} in {:?}", case.graph);
    assert_eq!(case.nodes(case.blocks.iter().copied().filter(|&at| found.contains(at))), nodes);

    let around = || loops.iter().filter(|other| other.contains(found.header()));
    assert_eq!(found.depth(), around().count());
    let outer = around().filter(|&other| other != found);
    assert_eq!(found.parent(), outer.min_by_key(|other| other.blocks().len()));
    assert!(found.children().eq(loops.iter().filter(|other| other.parent() == Some(found))));

    let latches: Nodes = found.latches(&case.ir).flat_map(|latch| case.nodes([latch])).collect();
    assert_eq!(latches, case.latches(header));
    let edges = nodes.iter().flat_map(|&from| case.graph[from].iter().map(move |&to| (from, to)));
    let exits = edges.filter(|(_, to)| !nodes.contains(to));
    let exits: Vec<_> = exits.map(|(from, to)| (case.blocks[from], case.blocks[to])).collect();
    assert_eq!(found.exits(&case.ir).count(), exits.len());
    assert!(found.exits(&case.ir).all(|edge| exits.contains(&edge)));
}

#[test]
fn loops_match_the_definition_in_reducible_and_irreducible_graphs() {
    let (mut num_irreducible, mut max_depth) = (0, 0);
    for case in cases() {
        let loops = Loops::new(&case.ir, case.function);
        let headers = (0..case.blocks.len()).filter(|&node| !case.latches(node).is_empty());
        assert_eq!(case.nodes(loops.iter().map(Loop::header)), headers.collect());
        loops.iter().for_each(|found| check_loop(&case, &loops, found));
        for &block in &case.blocks {
            let around = loops.iter().filter(|other| other.contains(block));
            assert_eq!(loops.innermost(block), around.min_by_key(|other| other.blocks().len()));
        }
        let mut forward = case.graph.clone();
        for (node, targets) in forward.iter_mut().enumerate() {
            targets.retain(|&to| !case.dominated[to].contains(&node));
        }
        let has_cycle = case.dominated[0].iter().any(|&n| reach(&forward, &forward[n], None)[n]);
        assert_eq!(loops.is_reducible(), !has_cycle, "{:?}", case.graph);
        num_irreducible += usize::from(has_cycle);
        max_depth = loops.iter().map(Loop::depth).fold(max_depth, usize::max);
    }
    assert!(num_irreducible >= 20 && max_depth >= 3, "{num_irreducible}, {max_depth}");
}

#[test]
fn nested_regions_are_covered_unless_they_are_isolated() {
    let (ir, function) =
        parse_function("func.func @f() { scf.execute_region { cf.br ^a  ^a: cf.br ^a }  return }");
    let module = function.parent_op(&ir).unwrap();
    assert_eq!([module, function].map(|op| Loops::new(&ir, op).iter().len()), [0, 1]);
}

#[test]
fn loops_may_nest_deeply() {
    // The headers, and then the latches from the innermost outwards. All frontiers together are
    // quadratic.
    let depth = 20_000;
    let mut graph: Graph = (0..=depth).map(|node| vec![node + 1]).collect();
    graph.extend((0..depth).map(|level| vec![depth - level, depth + level + 2]));
    graph.push(Vec::new());
    let (ir, function) = function_of(&graph);
    let innermost = function.region(&ir, 0).blocks(&ir).nth(depth).unwrap();
    assert_eq!(Loops::new(&ir, function).innermost(innermost).unwrap().depth(), depth);
    assert_eq!(DominanceFrontiers::new(&ir, function).iterated([innermost]).len(), depth);
}
