//! The analyses through the cache.

use ixir::analysis::{
    Alias, AliasAnalysis, DataLayout, DominanceFrontiers, FlowGraph, Liveness, Loops,
};
use ixir::context::Type;
use ixir::pass::Analyses;

use super::parse_function;

#[test]
fn the_analyses_follow_an_edit() {
    let (mut ir, function) = parse_function(
        r#"func.func @f(%x: i8, %y: i8) {
             cf.br ^again(%x : i8)
           ^again(%z: i8):
             cf.br ^again(%x : i8)
           ^exit(%w: i8):
             return
           }"#,
    );
    let blocks: Vec<_> = function.region(&ir, 0).blocks(&ir).collect();
    let [x, y] = [0, 1].map(|number| blocks[0].argument(&ir, number));
    let (z, analyses) = (blocks[1].argument(&ir, 0), &mut Analyses::new());
    for is_loop in [true, false] {
        assert_eq!(analyses.get::<Loops>(&ir, function).innermost(blocks[1]).is_some(), is_loop);
        let frontier = analyses.get::<DominanceFrontiers>(&ir, function).of(blocks[1]);
        assert_eq!(frontier.contains(&blocks[1]), is_loop);
        assert_eq!(analyses.get::<Liveness>(&ir, function).is_live_out(x, blocks[1]), is_loop);
        let graph = analyses.get::<FlowGraph>(&ir, function);
        assert_eq!(
            graph.predecessors(graph.nodes_of(blocks[2]).unwrap().start).count() == 0,
            is_loop
        );
        assert_eq!(
            analyses.get::<AliasAnalysis>(&ir, function).alias(&ir, x, z) == Alias::Must,
            is_loop
        );
        let layout = analyses.get::<DataLayout>(&ir, function);
        assert_eq!(layout.of(&ir, Type::index(&ir)).is_some(), is_loop);

        ir.set_successor(blocks[1].last_op(&ir).unwrap(), 0, blocks[2]);
        ir.set_operand(blocks[0].last_op(&ir).unwrap(), 0, y);
        let unreadable = ixir::context::Attribute::unit(&ir);
        ir.set_attribute(function.parent_op(&ir).unwrap(), "dlti.dl_spec", unreadable);
    }
}
