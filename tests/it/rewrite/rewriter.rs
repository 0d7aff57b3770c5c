//! Each edit of the rewriter: what it does, and what a listener is told of it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::context::{Attribute, Location, OpName, Type};
use ixir::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Mapping, NewOp, Op, Value};
use ixir::rewrite::{Listener, Rewriter};

use crate::program::{core, find, parse};

const SOURCE: &str = r#""u.root"() ({
      %a = "u.a"() : () -> i32
      %b = "u.b"() : () -> i32
      "u.user"(%a, %b) <{p = 1}> {k} : (i32, i32) -> ()
      "u.nest"() ({
      ^bb0(%x: i32):
        "u.inner"(%x) : (i32) -> ()
      }) : () -> ()
      "u.jump"()[^one] : () -> ()
    ^one:
      "u.one"() : () -> ()
    ^two:
      "u.two"() : () -> ()
    }) : () -> ()"#;

/// The parts of [`SOURCE`].
#[derive(Clone, Copy)]
struct Parts {
    root: Op,
    a: Op,
    b: Op,
    user: Op,
    nest: Op,
    jump: Op,
    va: Value,
    vb: Value,
    inner: Block,
    one: Block,
    two: Block,
}

#[derive(Default)]
struct Log(Vec<String>);

fn name(op: Op, ir: &Ir) -> &str {
    &op.name(ir).as_str(ir)[2..]
}

impl Listener for Log {
    fn op_created(&mut self, ir: &Ir, op: Op) {
        self.0.push(format!("created {}", name(op, ir)));
    }

    fn op_moved(&mut self, ir: &Ir, op: Op, from: Option<Block>) {
        let how = if from == op.parent_block(ir) { "moved" } else { "moved out" };
        self.0.push(format!("{how} {}", name(op, ir)));
    }

    fn op_modified(&mut self, ir: &Ir, op: Op) {
        self.0.push(format!("modified {}", name(op, ir)));
    }

    fn op_replaced(&mut self, ir: &Ir, op: Op, _: &[Value]) {
        self.0.push(format!("replaced {}", name(op, ir)));
    }

    fn op_erased(&mut self, ir: &Ir, op: Op) {
        self.0.push(format!("erased {}", name(op, ir)));
    }

    fn use_removed(&mut self, ir: &Ir, value: Value) {
        self.0.push(format!("released {}", value.defining_op(ir).map_or("x", |op| name(op, ir))));
    }

    fn block_inserted(&mut self, _: &Ir, _: Block) {
        self.0.push("block inserted".into());
    }

    fn block_modified(&mut self, _: &Ir, _: Block) {
        self.0.push("block modified".into());
    }

    fn block_erased(&mut self, _: &Ir, _: Block) {
        self.0.push("block erased".into());
    }
}

/// Makes an edit with the insertion point before `user`. Returns what was reported, and the ops that
/// are left, in order.
#[track_caller]
fn run(edit: impl FnOnce(&mut Rewriter<'_>, Parts)) -> (String, String) {
    let (mut ir, module) = parse(&core(), SOURCE);
    let [root, a, b, user, nest, jump, inner, one, two] =
        ["root", "a", "b", "user", "nest", "jump", "inner", "one", "two"]
            .map(|name| find(&ir, module, &format!("u.{name}")));
    let [inner, one, two] = [inner, one, two].map(|op| op.parent_block(&ir).unwrap());
    let (va, vb, mut log) = (a.result(&ir, 0), b.result(&ir, 0), Log::default());
    let mut rw = Rewriter::new(&mut ir).with_listener(&mut log);
    rw.set_insert_point(InsertPoint::Before(user));
    edit(&mut rw, Parts { root, a, b, user, nest, jump, va, vb, inner, one, two });
    let has_changed = rw.has_changed();
    assert_eq!(has_changed, !log.0.is_empty());
    ir.check_integrity().unwrap();
    let ops = root.walk(&ir).filter(|&op| op != root).map(|op| name(op, &ir));
    (log.0.join(", "), ops.collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn check_events(expected: &str, edit: impl FnOnce(&mut Rewriter<'_>, Parts)) {
    assert_eq!(run(edit).0, expected);
}

/// An op that is created after the edit leaves the ops in this order, nested ones first.
#[track_caller]
fn check_point(expected: &str, edit: impl FnOnce(&mut Rewriter<'_>, Parts)) {
    let (_, order) = run(|rw, parts| {
        edit(rw, parts);
        create(rw);
    });
    assert_eq!(order, expected);
}

fn create(rw: &mut Rewriter<'_>) -> Op {
    rw.create(NewOp::new(OpName::new(rw, "u.new")))
}

#[test]
fn creating_and_copying_are_reported() {
    check_events("created new", |rw, _| _ = create(rw));
    check_events("block inserted", |rw, p| _ = rw.create_block(BlockPoint::After(p.one), &[]));
    check_events("block inserted, created nest, created inner", |rw, p| {
        rw.clone_op_with(p.nest, &mut Mapping::default());
    });
    check_events("block inserted, created inner", |rw, p| {
        rw.clone_region(p.nest.region(rw, 0), BlockPoint::After(p.two), &mut Mapping::default());
    });
}

#[test]
fn replacing_is_reported() {
    let events = "replaced a, released a, modified user, erased a";
    check_events(events, |rw, p| rw.replace_op(p.a, &[p.vb]));
    check_events(events, |rw, p| rw.replace_op_with(p.a, p.b));
    check_events("released a, modified user", |rw, p| rw.replace_all_uses_with(p.va, p.vb));
    check_events("released a, modified user", |rw, p| {
        rw.replace_uses_with_if(p.va, p.vb, |_, at| at.number() == 0);
        assert!(p.user.operands(rw).eq([p.vb, p.vb]));
    });
    check_events("released a, modified user", |rw, p| rw.drop_all_uses(p.va));
}

#[test]
fn erasing_is_reported_from_the_inside_out() {
    check_events("erased user", |rw, p| rw.erase_op(p.user));
    check_events("erased inner, block erased, erased nest", |rw, p| rw.erase_op(p.nest));
    check_events("erased two, block erased", |rw, p| rw.erase_block(p.two));
    check_events("erased inner, block erased", |rw, p| rw.clear_region(p.nest.region(rw, 0)));
}

#[test]
fn an_erasure_that_is_refused_is_not_reported() {
    type Edit = fn(&mut Rewriter<'_>, Parts);
    let edits: [Edit; 6] = [
        |rw, p| rw.erase_op(p.b),
        |rw, p| rw.erase_op(p.nest),
        |rw, p| rw.replace_op(p.nest, &[]),
        |rw, p| rw.erase_block(p.one),
        |rw, p| rw.erase_block(p.inner),
        |rw, p| rw.clear_region(p.nest.region(rw, 0)),
    ];
    for edit in edits {
        check_events("released a, modified user", |rw, p| {
            rw.set_operand(p.user, 0, p.inner.argument(rw, 0));
            assert!(catch_unwind(AssertUnwindSafe(|| edit(rw, p))).is_err());
        });
    }
}

#[test]
fn uses_from_inside_do_not_hide_an_erasure() {
    check_events("modified a, released a, modified user, erased a", |rw, p| {
        rw.insert_operands(p.a, 0, &[p.va]);
        rw.set_operand(p.user, 0, p.vb);
        rw.erase_op(p.a);
    });
    check_events("modified nest, erased inner, block erased, erased nest", |rw, p| {
        rw.insert_operands(p.nest, 0, &[p.inner.argument(rw, 0)]);
        rw.erase_op(p.nest);
    });
}

#[test]
fn moving_is_reported() {
    check_events("moved a", |rw, p| rw.move_op(p.a, InsertPoint::After(p.b)));
    check_events("moved out a, moved out b", |rw, p| {
        rw.splice_ops(p.a..=p.b, InsertPoint::Start(p.one));
    });
    check_events("block inserted, moved out nest, moved out jump", |rw, p| {
        rw.split_block(InsertPoint::Before(p.nest));
    });
    check_events("released x, modified inner, moved out inner, block erased", |rw, p| {
        rw.merge_block(p.inner, InsertPoint::Before(p.nest), &[p.va]);
    });
    check_events("block inserted", |rw, p| rw.move_block(p.two, BlockPoint::Before(p.one)));
    check_events("block inserted", |rw, p| {
        rw.inline_region(p.nest.region(rw, 0), BlockPoint::End(p.root.region(rw, 0)));
    });
}

#[test]
fn changes_in_place_are_reported() {
    check_events("released a, modified user", |rw, p| rw.set_operand(p.user, 0, p.vb));
    check_events("released a, released b, modified user", |rw, p| rw.set_operands(p.user, &[]));
    check_events("released b, modified user", |rw, p| rw.remove_operands_if(p.user, |n| n == 1));
    check_events("modified user", |rw, p| rw.insert_operands(p.user, 1, &[p.va]));
    check_events("modified jump", |rw, p| rw.set_successor(p.jump, 0, p.two));
    check_events("modified jump", |rw, p| rw.set_successors(p.jump, &[p.one, p.two]));
    check_events("modified a", |rw, p| rw.set_type(p.va, Type::index(rw)));
    check_events("modified a", |rw, p| rw.set_op_loc(p.a, Location::unknown(rw)));
    check_events("modified user", |rw, p| rw.set_properties(p.user, None));
    check_events("modified user", |rw, p| rw.set_property(p.user, "p", Attribute::unit(rw)));
    check_events("modified user", |rw, p| rw.set_attribute(p.user, "j", Attribute::unit(rw)));
    check_events("modified user", |rw, p| rw.remove_attribute(p.user, "k"));
    check_events("block modified, block modified, block modified", |rw, p| {
        let argument = rw.add_argument(p.two, p.va.ty(rw), rw.loc());
        rw.set_type(argument, Type::index(rw));
        rw.remove_arguments_if(p.two, |_| true);
    });
}

#[test]
fn an_edit_that_changes_nothing_is_no_change() {
    check_events("", |rw, p| {
        rw.set_operand(p.user, 0, p.va);
        rw.set_operands(p.user, &[p.va, p.vb]);
        rw.insert_operands(p.user, 0, &[]);
        rw.remove_operands_if(p.user, |_| false);
        rw.set_successor(p.jump, 0, p.one);
        rw.set_successors(p.jump, &[p.one]);
        rw.set_type(p.va, p.va.ty(rw));
        rw.set_op_loc(p.a, p.a.loc(rw));
        rw.set_properties(p.user, p.user.properties(rw));
        rw.set_property(p.user, "p", p.user.property(rw, "p").unwrap());
        rw.set_attribute(p.user, "k", Attribute::unit(rw));
        rw.remove_attribute(p.user, "absent");
        rw.replace_all_uses_with(p.va, p.va);
        rw.replace_uses_with_if(p.va, p.vb, |_, _| false);
        rw.remove_arguments_if(p.inner, |_| false);
        rw.move_op(p.a, InsertPoint::Before(p.b));
        rw.splice_ops(p.a..=p.b, InsertPoint::Before(p.user));
        rw.move_block(p.one, BlockPoint::Before(p.two));
        assert!(!rw.fold(p.user));
    });
}

#[test]
fn the_insertion_point_stays_when_its_op_leaves() {
    check_point("a b new inner nest jump one two", |rw, p| rw.erase_op(p.user));
    check_point("a b new one two", |rw, p| {
        [p.user, p.nest, p.jump].into_iter().for_each(|op| rw.erase_op(op));
    });
    check_point("a b new inner nest jump user one two", |rw, p| {
        rw.move_op(p.user, InsertPoint::Start(p.one));
    });
    check_point("a new jump b user inner nest one two", |rw, p| {
        rw.splice_ops(p.b..=p.nest, InsertPoint::Start(p.one));
    });
}

#[test]
fn the_insertion_point_stays_when_its_op_is_moved_to_where_it_is() {
    check_point("a b new user inner nest jump one two", |rw, p| {
        rw.move_op(p.user, InsertPoint::Before(p.nest));
        rw.splice_ops(p.b..=p.nest, InsertPoint::Before(p.jump));
    });
}

#[test]
fn the_insertion_point_follows_a_block_that_is_merged() {
    check_point("new two a b user inner nest jump one", |rw, p| {
        rw.set_insert_point(InsertPoint::Start(p.two));
        rw.merge_block(p.two, InsertPoint::Before(p.a), &[]);
    });
    check_point("two new a b user inner nest jump one", |rw, p| {
        rw.set_insert_point(InsertPoint::End(p.two));
        rw.merge_block(p.two, InsertPoint::Before(p.a), &[]);
    });
}

#[test]
fn a_point_to_go_back_to_is_kept_up_too() {
    check_point("a b new inner nest jump one two", |rw, p| {
        rw.with_insert_point(InsertPoint::Start(p.one), |rw| rw.erase_op(p.user));
    });
    check_point("a b new inner nest jump user one two", |rw, p| {
        let point = InsertPoint::Start(p.one);
        rw.with_insert_point(point, |rw| rw.move_op(p.user, point));
    });
    check_point("two new a b user inner nest jump one", |rw, p| {
        rw.set_insert_point(InsertPoint::End(p.two));
        let point = InsertPoint::Before(p.a);
        rw.with_insert_point(point, |rw| rw.merge_block(p.two, point, &[]));
    });
}

#[test]
#[should_panic(expected = "a value that it defines")]
fn an_op_cannot_be_replaced_by_its_own_result() {
    run(|rw, p| rw.replace_op(p.a, &[p.va]));
}
