//! Liveness, against a search from each use over single ops.

use std::collections::{HashMap, HashSet};

use ixir::analysis::Liveness;
use ixir::definition::{AnyRegionBranch, RegionEdges, RegionTarget};
use ixir::ir::{Block, Ir, Op, Value, Walk};

use super::generate::{Generator, Scope};
use super::parse_function;
use crate::program::find;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point {
    /// Before the block has its arguments.
    Entry(Block),
    Before(Op),
    /// The op has read its operands.
    Running(Op),
    /// The op has its results.
    After(Op),
}

/// The points that control can go to next.
fn next_points(ir: &Ir, point: Point) -> Vec<Point> {
    let entry = |region: ixir::ir::Region| Point::Entry(region.entry_block(ir).unwrap());
    let targets = |op: Op, edges: RegionEdges| {
        let target = |target| match target {
            RegionTarget::Region(region) => entry(region),
            RegionTarget::Exit => Point::After(op),
        };
        edges.iter().map(|edge| target(edge.target)).collect()
    };
    match point {
        Point::Entry(block) => vec![Point::Before(block.first_op(ir).unwrap())],
        Point::Before(op) => vec![Point::Running(op)],
        Point::Running(op) => match op.cast::<AnyRegionBranch>(ir) {
            Some(branch) => targets(op, branch.entry_edges(ir, &|_| None)),
            None => op.regions(ir).map(entry).chain([Point::After(op)]).collect(),
        },
        Point::After(op) => match (op.next(ir), op.parent_op(ir).unwrap()) {
            (Some(next), _) => vec![Point::Before(next)],
            _ if op.num_successors(ir) != 0 => op.successors(ir).map(Point::Entry).collect(),
            _ if op.name(ir).as_str(ir) == "func.return" => Vec::new(),
            (None, parent) => match parent.cast::<AnyRegionBranch>(ir) {
                Some(branch) => targets(parent, branch.exit_edges(ir, op, &|_| None).unwrap()),
                None => vec![Point::Running(parent)],
            },
        },
    }
}

fn live_points(ir: &Ir, value: Value, previous: &HashMap<Point, Vec<Point>>) -> HashSet<Point> {
    let definition = match value.defining_op(ir) {
        Some(op) => Point::After(op),
        None => Point::Before(value.parent_block(ir).unwrap().first_op(ir).unwrap()),
    };
    let (mut live, mut pending) =
        (HashSet::new(), Vec::from_iter(value.users(ir).map(Point::Before)));
    while let Some(point) = pending.pop() {
        if live.insert(point) && point != definition {
            pending.extend(previous.get(&point).into_iter().flatten());
        }
    }
    live
}

fn leaf(generator: &mut Generator, scope: &mut Scope) {
    let (name, operand) = (generator.name(), generator.random.among(&scope.values));
    generator.line(format!("{name} = \"u.op\"({operand}) : (i8) -> i8"));
    scope.values.push(name);
}

#[test]
fn random_functions_match_a_search_from_each_use() {
    let mut most_values = 0;
    for seed in 0..120 {
        let text = Generator::new(seed, "i8", leaf).with_unknown_regions().function();
        let (ir, function) = &parse_function(&text);
        let blocks: Vec<Block> = Walk::blocks(*function).iter(ir).collect();
        let ops: Vec<Op> = blocks.iter().flat_map(|block| block.ops(ir)).collect();
        let at_ops = ops
            .iter()
            .flat_map(|&op| [Point::Before, Point::Running, Point::After].map(|at| at(op)));
        let mut previous = HashMap::<_, Vec<_>>::new();
        for point in blocks.iter().copied().map(Point::Entry).chain(at_ops) {
            next_points(ir, point)
                .into_iter()
                .for_each(|to| previous.entry(to).or_default().push(point));
        }
        let arguments = blocks.iter().flat_map(|block| block.arguments(ir));
        let values: Vec<Value> =
            arguments.chain(ops.iter().flat_map(|op| op.results(ir))).collect();
        most_values = most_values.max(values.len());

        let liveness = Liveness::new(ir, *function);
        for &value in &values {
            let live = live_points(ir, value, &previous);
            for &block in &blocks {
                let end = Point::After(block.last_op(ir).unwrap());
                assert_eq!(
                    liveness.is_live_in(value, block),
                    live.contains(&Point::Entry(block)),
                    "{text}"
                );
                assert_eq!(liveness.is_live_out(value, block), live.contains(&end), "{text}");
            }
            for &op in &ops {
                assert_eq!(
                    liveness.is_dead_after(ir, value, op),
                    !live.contains(&Point::After(op)),
                    "{text}"
                );
            }
        }
        for &block in &blocks {
            let passing = |test: fn(&Liveness, Value, Block) -> bool| -> HashSet<Value> {
                values.iter().copied().filter(|&value| test(&liveness, value, block)).collect()
            };
            assert_eq!(HashSet::from_iter(liveness.live_in(block)), passing(Liveness::is_live_in));
            assert_eq!(
                HashSet::from_iter(liveness.live_out(block)),
                passing(Liveness::is_live_out)
            );
        }
    }
    assert!(most_values > 128, "only {most_values} values, which fit in too few words");
}

#[test]
fn a_value_that_a_loop_uses_is_live_in_all_of_it() {
    let (ir, function) = parse_function(
        r#"func.func @f(%n: index, %x: i8) {
             scf.for %i = %n to %n step %n { "u.use"(%x) : (i8) -> () }
             return
           }"#,
    );
    let (repeat, user) = (find(&ir, function, "scf.for"), find(&ir, function, "u.use"));
    let x = user.operand(&ir, 0);
    let liveness = Liveness::new(&ir, function);
    assert!(!liveness.is_dead_after(&ir, x, user) && liveness.is_dead_after(&ir, x, repeat));
    // For the loop alone, the value comes from outside.
    assert!(Liveness::new(&ir, repeat).live_in(user.parent_block(&ir).unwrap()).eq([x]));
}

#[test]
fn a_use_before_its_definition_does_not_leave_a_graph_region() {
    let (ir, user) = parse_function(
        r#"module {
             "u.use"(%x) : (i8) -> ()
             "u.regions"() ({ "u.end"() : () -> () }) : () -> ()
             %x = "u.define"() : () -> i8
           }"#,
    );
    let (module, block) = (user.parent_op(&ir).unwrap(), user.parent_block(&ir).unwrap());
    assert_eq!(Liveness::new(&ir, module).live_in(block).count(), 0);
}

#[test]
fn many_values_may_be_live_in_a_deep_nest() {
    let depth = 20_000;
    let lines = |line: &dyn Fn(usize) -> String| String::from_iter((0..depth).map(line));
    let (ir, function) = parse_function(&format!(
        "func.func @f(%n: index) {{ {} {} \"u.innermost\"() : () -> () {} return }}",
        lines(&|i| format!("%v{i} = \"u.define\"() : () -> i8\n")),
        lines(&|i| format!("scf.for %i{i} = %n to %n step %n {{ \"u.use\"(%v{i}) : (i8) -> ()\n")),
        "}\n".repeat(depth),
    ));
    let innermost = find(&ir, function, "u.innermost").parent_block(&ir).unwrap();
    assert_eq!(Liveness::new(&ir, function).live_out(innermost).count(), depth + 1);
}
