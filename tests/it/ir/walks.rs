//! Walks. Where MLIR has an order, the expectation is what `mlir-opt --test-ir-visitors` or
//! `--test-generic-ir-visitors` gives for the same IR.

use ixir::ir::{FromOp, Region, Stage, Step, Visit, Walk};

use super::*;

/// `e` branches to the blocks of `h` and `f`. They and the unreachable `g` branch to that of `i`.
fn sample() -> (Ir, Op) {
    let (mut ir, root, entry) = start();
    let a = ir.create_op_at(InsertPoint::End(entry), new(&ir, "a").regions(2));
    let [first, second] = [0, 1].map(|region| add_block(&mut ir, a, region, 0));
    let [left, dead, right, exit] = [(); 4].map(|()| add_block(&mut ir, root, 0, 0));
    for (block, name, successors) in [
        (first, "b", &[][..]),
        (second, "c", &[]),
        (second, "d", &[]),
        (entry, "e", &[right, left]),
        (left, "f", &[exit]),
        (dead, "g", &[exit]),
        (right, "h", &[exit]),
        (exit, "i", &[]),
    ] {
        ir.create_op_at(InsertPoint::End(block), new(&ir, name).successors(successors));
    }
    check_shape(&ir, root, "root{a{b}{c d} e | f | g | h | i}");
    (ir, root)
}

fn find(ir: &Ir, root: Op, name: &str) -> Op {
    root.walk(ir).find(|&op| names(ir, [op]) == name).unwrap()
}

/// A block or region goes by the name of its first op.
trait Label: Visit + Copy {
    fn label(self, ir: &Ir) -> String;
}

impl Label for Op {
    fn label(self, ir: &Ir) -> String {
        names(ir, [self])
    }
}

impl Label for Block {
    fn label(self, ir: &Ir) -> String {
        names(ir, self.first_op(ir))
    }
}

impl Label for Region {
    fn label(self, ir: &Ir) -> String {
        names(ir, self.ops(ir).next())
    }
}

impl Label for Stage {
    fn label(self, ir: &Ir) -> String {
        format!("{}{}", self.op().label(ir), self.regions_done())
    }
}

/// Checks the reading and the editing form of a walk, both skipping at the item labelled `skip`.
#[track_caller]
fn check<T: Label>(ir: &mut Ir, walk: Walk<T>, skip: Option<&str>, expected: &str) {
    let (mut items, mut seen) = (walk.iter(ir), Vec::new());
    while let Some(item) = items.next() {
        seen.push(item.label(ir));
        if skip == Some(&item.label(ir)) {
            items.skip_nested();
        }
    }
    assert_eq!(seen.join(" "), expected);
    seen.clear();
    ir.walk(walk, |ir, item| {
        seen.push(item.label(ir));
        if skip == Some(&item.label(ir)) { Step::<()>::Skip } else { Step::Advance }
    });
    assert_eq!(seen.join(" "), expected);
}

/// Checks what a pre-order walk of the sample visits if `edit` is made on reaching the op `at`.
#[track_caller]
fn check_edit(at: &str, edit: impl Fn(&mut Ir, &dyn Fn(&str) -> Op), expected: &str) {
    let (mut ir, root) = sample();
    let ops = Vec::from_iter(root.walk(&ir).map(|op| (op.label(&ir), op)));
    let mut seen = Vec::new();
    ir.walk(Walk::ops(root).pre_order(), |ir, op| {
        seen.push(op.label(ir));
        if seen.last().unwrap() == at {
            edit(ir, &|name| ops.iter().find(|op| op.0 == name).unwrap().1);
        }
    });
    ir.check_integrity().unwrap();
    assert_eq!(seen.join(" "), expected);
}

#[test]
fn ops_come_in_mlirs_orders() {
    let (ref mut ir, root) = sample();
    let walk = Walk::ops(root);
    check(ir, walk, None, "b c d a e f g h i root");
    check(ir, walk.pre_order(), None, "root a b c d e f g h i");
    check(ir, walk.reverse(), None, "i h g f e d c b a root");
    check(ir, walk.by_dominance(), None, "b c d a e h i f root");
    check(ir, walk.by_dominance().reverse(), None, "i h f e d c b a root");
}

#[test]
fn blocks_come_in_mlirs_orders() {
    let (ref mut ir, root) = sample();
    let walk = Walk::blocks(root);
    check(ir, walk, None, "b c a f g h i");
    check(ir, walk.pre_order(), None, "a b c f g h i");
    check(ir, walk.reverse(), None, "i h g f c b a");
    check(ir, walk.by_dominance(), None, "b c a h i f");
    check(ir, walk.by_dominance().reverse(), None, "i h f c b a");
}

#[test]
fn regions_come_in_mlirs_orders() {
    let (ref mut ir, root) = sample();
    let walk = Walk::regions(root);
    check(ir, walk, None, "b c a");
    check(ir, walk.pre_order(), None, "a b c");
    check(ir, walk.reverse(), None, "c b a");
    check(ir, walk.by_dominance(), None, "b c a");
    check(ir, walk.by_dominance().reverse(), None, "c b a");
}

#[test]
fn an_op_has_one_stage_more_than_regions() {
    let (ref mut ir, root) = sample();
    check(ir, Walk::stages(root), None, "root0 a0 b0 a1 c0 d0 a2 e0 f0 g0 h0 i0 root1");
}

#[test]
fn a_walk_starts_from_a_block_a_region_or_a_range() {
    let (ref mut ir, root) = sample();
    let [a, e] = ["a", "e"].map(|name| find(ir, root, name));
    let (block, region) = (a.parent_block(ir).unwrap(), a.region(ir, 1));
    check(ir, Walk::ops(block), None, "b c d a e");
    check(ir, Walk::blocks(block), None, "b c a");
    check(ir, Walk::ops(region), None, "c d");
    check(ir, Walk::stages(region), None, "c0 d0");
    check(ir, Walk::ops(a..=a).pre_order(), None, "a b c d");
    check(ir, Walk::ops(a..=e).reverse(), None, "e d c b a");
}

#[test]
fn a_skip_leaves_out_what_is_nested() {
    let (ref mut ir, root) = sample();
    check(ir, Walk::ops(root).pre_order(), Some("a"), "root a e f g h i");
    check(ir, Walk::ops(root), Some("a"), "b c d a e f g h i root");
    check(ir, Walk::blocks(root).pre_order(), Some("a"), "a f g h i");
    check(ir, Walk::regions(root).pre_order(), Some("a"), "a");
    check(ir, Walk::stages(root), Some("a1"), "root0 a0 b0 a1 e0 f0 g0 h0 i0 root1");
}

#[test]
fn an_interrupt_from_any_depth_ends_the_walk() {
    fn until_b<T: Label>(ir: &mut Ir, walk: Walk<T>) -> (Option<usize>, usize) {
        let mut visits = 0;
        let value = ir.walk(walk, |ir, item| {
            visits += 1;
            if item.label(ir) == "b" { Step::Interrupt(visits) } else { Step::Advance }
        });
        (value, visits)
    }
    let (ref mut ir, root) = sample();
    assert_eq!(until_b(ir, Walk::ops(root).pre_order()), (Some(3), 3));
    assert_eq!(until_b(ir, Walk::blocks(root).pre_order()), (Some(2), 2));
    assert_eq!(until_b(ir, Walk::regions(root)), (Some(1), 1));
}

#[test]
fn a_typed_walk_visits_only_its_kind() {
    struct Branch(Op);
    impl FromOp for Branch {
        fn from_op(op: Op, ir: &Ir) -> Option<Self> {
            (op.num_successors(ir) > 0).then_some(Self(op))
        }
    }
    let (ir, root) = sample();
    assert_eq!(names(&ir, Walk::<Branch>::of(root).iter(&ir).map(|branch| branch.0)), "e f g h");
}

#[test]
fn what_a_callback_erases_is_not_visited() {
    check_edit("a", |ir, op| ir.erase_op(op("a")), "root a e f g h i");
    check_edit("c", |ir, op| ir.erase_op(op("d")), "root a b c e f g h i");
    check_edit("b", |ir, op| ir.erase_op(op("a")), "root a b e f g h i");
    check_edit("c", |ir, op| ir.erase_op(op("root")), "root a b c");
}

#[test]
fn a_new_op_is_visited_only_if_it_lands_ahead() {
    let insert = |ir: &mut Ir, point| _ = ir.create_op_at(point, new(ir, "new"));
    let without = "root a b c d e f g h i";
    check_edit("c", |ir, op| insert(ir, InsertPoint::After(op("c"))), without);
    check_edit("c", |ir, op| insert(ir, InsertPoint::After(op("d"))), without);
    let with = "root a b c d e f new g h i";
    check_edit("c", |ir, op| insert(ir, InsertPoint::After(op("f"))), with);
}

#[test]
fn a_moved_ancestor_is_finished_first() {
    let detach = |ir: &mut Ir, op: &dyn Fn(&str) -> Op| ir.detach_op(op("a"));
    check_edit("b", detach, "root a b c d e f g h i");
}

#[test]
fn a_dominance_order_does_not_follow_a_block_into_a_new_region() {
    let (mut ir, _, block) = start();
    let (old, entry) = add_nest(&mut ir, block, "old");
    let exit = add_block(&mut ir, old, 0, 0);
    ir.create_op_at(InsertPoint::End(entry), new(&ir, "br").successors(&[exit]));
    ir.walk(Walk::blocks(old).by_dominance(), |ir, visited| {
        assert_eq!(visited, entry);
        ir.detach_block(exit);
        ir.erase_op(old);
        let (new, _) = add_nest(ir, block, "new");
        ir.insert_block(exit, BlockPoint::End(new.region(ir, 0)));
    });
    assert!(!old.is_live(&ir));
}

#[test]
fn the_first_error_ends_a_walk() {
    let (mut ir, root) = sample();
    for (wrong, expected) in [("d", (Err(3), 3)), ("none", (Ok(()), 10))] {
        let mut visits = 0;
        let outcome = ir.walk(Walk::ops(root), |ir, op| {
            visits += 1;
            if op.label(ir) == wrong { Err(visits) } else { Ok(()) }
        });
        assert_eq!((outcome, visits), expected);
    }
}

#[test]
fn a_copy_of_an_iterator_goes_on_by_itself() {
    let (ir, root) = sample();
    let mut ops = Walk::ops(root).by_dominance().iter(&ir);
    ops.nth(3);
    assert_eq!([names(&ir, ops.clone()), names(&ir, ops)], ["e h i f root"; 2]);
}
