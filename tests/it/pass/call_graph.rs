//! The call graph: its edges, its components, and the functions with unknown callers.

use ixir::analysis::CallGraph;
use ixir::ir::{Ir, Op};
use ixir::pass::Analyses;
use quickcheck::Gen;

use super::{parse, symbol};

/// Functions `@f0`, `@f1` and so on, each with calls of the listed ones.
fn functions(callees: &[Vec<usize>]) -> String {
    let function = |(number, callees): (usize, &Vec<usize>)| {
        let calls = callees.iter().map(|callee| format!("call @f{callee}() : () -> ()\n"));
        format!("func.func @f{number}() {{ {} return }}\n", String::from_iter(calls))
    };
    callees.iter().enumerate().map(function).collect()
}

fn names(ops: impl IntoIterator<Item = Op>, ir: &Ir) -> String {
    Vec::from_iter(ops.into_iter().filter_map(|op| symbol(op, ir))).join(" ")
}

#[test]
fn components_agree_with_reachability() {
    const NODES: [usize; 7] = [0, 1, 2, 3, 4, 5, 6];
    let mut random = Gen::from_size_and_seed(1, 1);
    for _ in 0..200 {
        let callees = NODES.map(|_| {
            let count = *random.choose(&[0, 1, 1, 2, 3]).unwrap();
            Vec::from_iter((0..count).map(|_| *random.choose(&NODES).unwrap()))
        });
        let mut reaches = NODES.map(|from| NODES.map(|to| callees[from].contains(&to)));
        for via in NODES {
            reaches = reaches.map(|row| NODES.map(|to| row[to] || (row[via] && reaches[via][to])));
        }

        let (ir, module) = parse(&functions(&callees));
        let graph = CallGraph::new(&ir, module);
        let ops = graph.callables();
        assert_eq!(graph.components().flatten().count(), NODES.len());
        for from in NODES {
            let component = graph.component_of(ops[from]);
            assert!(graph.components().nth(component).unwrap().contains(&ops[from]));
            assert_eq!(graph.is_recursive(ops[from]), reaches[from][from], "{callees:?}");
            let called = graph.calls_in(ops[from]).map(|call| call.callee);
            assert!(called.eq(callees[from].iter().map(|&to| Some(ops[to]))));
            let num_calls = callees.iter().flatten().filter(|&&to| to == from).count();
            assert_eq!(graph.calls_to(ops[from]).len(), num_calls);
            for to in NODES.into_iter().filter(|&to| to != from) {
                let other = graph.component_of(ops[to]);
                assert_eq!(component == other, reaches[from][to] && reaches[to][from]);
                assert!(!reaches[from][to] || other <= component, "{callees:?}");
            }
        }
    }
}

#[test]
fn a_long_cycle_needs_no_stack_and_is_listed_in_post_order() {
    const LENGTH: usize = 20_000;
    let (ir, module) = parse(&functions(&Vec::from_iter((1..=LENGTH).map(|i| vec![i % LENGTH]))));
    let graph = CallGraph::new(&ir, module);
    assert_eq!(graph.components().len(), 1);
    assert!(graph.components().flatten().eq(graph.callables().iter().rev()));
}

#[test]
fn every_reference_but_a_callee_is_another_use() {
    let (ir, module) = parse(
        r#"func.func private @called()
           func.func private @taken()
           func.func private @listed()
           func.func private @twice()
           func.func private @shadowed()
           func.func @main() {
             call @called() : () -> ()
             %f = constant @taken : () -> ()
             call_indirect %f() : () -> ()
             call @twice() {u.also = @twice, u.all = [[@listed]]} : () -> ()
             "u.scope"() ({ "u.symbol"() {sym_name = "shadowed"} : () -> () }) : () -> ()
             return
           }"#,
    );
    let graph = CallGraph::new(&ir, module);
    let escaping = graph.callables().iter().copied().filter(|&op| graph.has_other_uses(op));
    assert_eq!(names(escaping, &ir), "taken listed twice shadowed");
    let is_direct = graph.calls().iter().map(|call| call.callee.is_some());
    assert!(is_direct.eq([true, false, true]));
}

#[test]
fn a_name_means_the_function_of_the_nearest_table() {
    let (ir, module) = parse(
        "func.func private @f()
         module { func.func @f() { call @f() : () -> ()  return } }
         func.call @f() : () -> ()",
    );
    let graph = CallGraph::new(&ir, module);
    let &[outer, inner] = graph.callables() else { panic!() };
    let edges = graph.calls().iter().map(|call| (call.caller, call.callee));
    assert!(edges.eq([(Some(inner), Some(inner)), (None, Some(outer))]));
}

#[test]
fn the_cached_graph_follows_edits() {
    let (mut ir, module) = parse(&functions(&[vec![1], vec![0]]));
    let mut analyses = Analyses::new();
    let graph = analyses.get::<CallGraph>(&ir, module);
    assert_eq!(graph.components().len(), 1);
    ir.erase_op(graph.calls()[0].call);
    assert_eq!(analyses.get::<CallGraph>(&ir, module).components().len(), 2);
}
