//! Random edits in nested attempts, compared with making only the successful ones directly.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ixir::context::{Attribute, Location, OpName, Type};
use ixir::ir::{
    Block, BlockPoint, Build, InsertPoint, Ir, Mapping, NewOp, Op, Region, Use, Value, Walk,
};
use ixir::pass::{Analyses, Analysis};
use ixir::rewrite::{Listener, Rewriter};
use ixir::text::PrintOptions;
use quickcheck::Gen;

use crate::program::{core, parse};
use crate::rewrite::{below, each};

enum Step {
    /// The kind of edit, and numbers that choose what it applies to.
    Edit(usize, [usize; 3]),
    Attempt(Vec<Step>, Ending),
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Success,
    Failure,
    Panic,
}

fn script(random: &mut Gen, depth: usize) -> Vec<Step> {
    let step = |random: &mut Gen| {
        if depth != 0 && below(random, 3) == 0 {
            let endings = [Ending::Success, Ending::Success, Ending::Failure, Ending::Panic];
            Step::Attempt(script(random, depth - 1), *random.choose(&endings).unwrap())
        } else {
            Step::Edit(below(random, 17), [(); 3].map(|()| below(random, 1000)))
        }
    };
    (0..6).map(|_| step(random)).collect()
}

/// Makes one edit, unless the `Ir` would refuse it.
fn edit(rw: &mut Rewriter<'_>, root: Op, kind: usize, [x, y, z]: [usize; 3]) {
    let ops = Vec::from_iter(root.walk(rw).filter(|&op| op != root));
    let blocks = Vec::from_iter(Walk::blocks(root).iter(rw));
    let values = Vec::from_iter(ops.iter().flat_map(|op| op.results(rw)));
    let (op, block, value) =
        (ops[x % ops.len()], blocks[y % blocks.len()], values[z % values.len()]);
    let is_leaf = op.num_regions(rw) == 0 && value.defining_op(rw) != Some(op);
    let new = NewOp::new(OpName::new(rw, "u.new"));
    match kind {
        0 => _ = rw.create(new.operands(&vec![value; x % 40]).results(&[value.ty(rw)])),
        1 if is_leaf && op.use_empty(rw) => rw.erase_op(op),
        2 if is_leaf => rw.replace_op(op, &vec![value; op.num_results(rw)]),
        3 if is_leaf => rw.move_op(op, InsertPoint::Start(block)),
        4 => rw.set_operands(op, &vec![value; y % 5]),
        5 => rw.set_successors(op, &vec![block; z % 3]),
        6 => rw.set_type(value, Type::integer(rw, x as u32)),
        7 => rw.set_op_loc(op, Location::file(rw, "moved", y as u32, 1)),
        8 => rw.set_attribute(op, &format!("k{y}"), Attribute::unit(rw)),
        // The root has a dictionary that is large enough to be edited in place.
        9 => rw.set_attribute(root, &format!("u.k{y}"), Attribute::unit(rw)),
        10 => _ = rw.clone_op_with(op, &mut Mapping::default()),
        11 => _ = rw.split_block(InsertPoint::Before(op)),
        12 => _ = rw.add_argument(block, value.ty(rw), rw.loc()),
        13 => rw.move_block(block, BlockPoint::End(block.parent_region(rw).unwrap())),
        14 if block.use_empty(rw) && block.prev(rw).is_some() => {
            let end = InsertPoint::End(block.prev(rw).unwrap());
            rw.merge_block(block, end, &vec![value; block.num_arguments(rw)]);
        }
        15 => rw.set_insert_point(InsertPoint::After(op)),
        _ => _ = rw.create(new.results(&[value.ty(rw); 2])),
    }
}

/// All that can be seen of an op.
struct Text(String);

impl Analysis for Text {
    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        let options = PrintOptions::new().generic().debug_info().value_users().local_scope();
        Self(op.display(ir).with_options(options).to_string())
    }
}

struct Observer {
    root: Op,
    /// If there is one, the text is read through this cache, which follows the undo logs too.
    cache: Option<RefCell<Analyses>>,
}

impl Observer {
    fn text(&self, ir: &Ir) -> String {
        match &self.cache {
            Some(cache) => cache.borrow_mut().get::<Text>(ir, self.root).0.clone(),
            None => Text::compute(ir, self.root, &mut Analyses::new()).0,
        }
    }

    fn run(&self, rw: &mut Rewriter<'_>, steps: &[Step], uses_attempts: bool) {
        for step in steps {
            match *step {
                Step::Edit(kind, numbers) => edit(rw, self.root, kind, numbers),
                Step::Attempt(ref steps, ending) if uses_attempts => {
                    self.attempt(rw, steps, ending)
                }
                Step::Attempt(ref steps, Ending::Success) => self.run(rw, steps, false),
                Step::Attempt(..) => {}
            }
        }
    }

    fn attempt(&self, rw: &mut Rewriter<'_>, steps: &[Step], ending: Ending) {
        let before = self.text(rw);
        let edits = |rw: &mut Rewriter<'_>| {
            self.run(rw, steps, true);
            self.text(rw);
            if ending == Ending::Panic {
                resume_unwind(Box::new(ending));
            }
            ending == Ending::Success
        };
        match catch_unwind(AssertUnwindSafe(|| rw.attempt(edits))) {
            Ok(true) => {}
            Err(panic) if !panic.is::<Ending>() => resume_unwind(panic),
            _ => assert_eq!(self.text(rw), before),
        }
    }
}

/// Lists each notification with the whole IR at that time.
struct Log<'a>(&'a Observer, Vec<String>);

impl Log<'_> {
    fn add(&mut self, ir: &Ir, event: &str, subject: impl Position) {
        ir.check_integrity().unwrap();
        let (position, count) = (subject.position(ir, self.0.root), ir.num_ops());
        self.1.push(format!("{event} at {position} of {count} in {}", self.0.text(ir)));
    }
}

/// Handles differ between two runs, so the log has their places in a walk.
trait Position {
    fn position(self, ir: &Ir, root: Op) -> usize;
}

impl Position for Op {
    fn position(self, ir: &Ir, root: Op) -> usize {
        root.walk(ir).position(|op| op == self).unwrap()
    }
}

impl Position for Block {
    fn position(self, ir: &Ir, root: Op) -> usize {
        Walk::blocks(root).iter(ir).position(|block| block == self).unwrap()
    }
}

impl Position for Value {
    fn position(self, ir: &Ir, root: Op) -> usize {
        self.defining_op(ir).unwrap().position(ir, root)
    }
}

macro_rules! log {
    ($($event:ident($($argument:tt: $ty:ty),+) => $subject:expr,)+) => {
        impl Listener for Log<'_> {$(
            fn $event(&mut self, ir: &Ir, $($argument: $ty),+) {
                self.add(ir, stringify!($event), $subject);
            }
        )+}
    };
}

log! {
    op_created(op: Op) => op,
    ops_moved(ops: RangeInclusive<Op>, _: Option<Block>) => *ops.end(),
    op_modified(op: Op) => op,
    operand_replaced(at: Use) => at.owner(),
    location_changed(op: Op) => op,
    type_changed(value: Value) => value,
    op_replaced(op: Op, _: &[Value]) => op,
    op_erased(op: Op) => op,
    use_removed(value: Value) => value,
    edge_removed(block: Block) => block,
    block_inserted(block: Block) => block,
    block_moved(block: Block, _: Option<Region>) => block,
    block_modified(block: Block) => block,
    block_erased(block: Block) => block,
}

#[test]
fn a_listener_cannot_tell_successful_attempts_from_direct_edits() {
    let source = format!(
        r#"module attributes {{{}}} {{ "u.nest"() ({{ %x = "u.x"() : () -> i8 }}) : () -> () }}"#,
        each(40, ", ", |n| format!("u.a{n}")),
    );
    let (ctx, mut notifications) = (core(), 0);
    for seed in 0..60 {
        let steps = script(&mut Gen::from_size_and_seed(1, seed), 3);
        let [direct, attempted] = [false, true].map(|uses_attempts| {
            let (mut ir, root) = parse(&ctx, &source);
            // These nearly fill a page of the op table, so that attempts make it grow.
            (0..56).for_each(|_| _ = ir.create_op(NewOp::new(OpName::new(&ir, "u.filler"))));
            let cache = (uses_attempts && seed % 2 == 0).then(RefCell::default);
            let observer = Observer { root, cache };
            let (before, mut log) = (observer.text(&ir), Log(&observer, Vec::new()));
            let outer = (seed % 3 == 0).then(|| ir.checkpoint());

            let start = InsertPoint::Start(root.region(&ir, 0).entry_block(&ir).unwrap());
            let mut rw = Rewriter::new(&mut ir).with_listener(&mut log);
            rw.set_insert_point(start);
            observer.run(&mut rw, &steps, uses_attempts);
            log.add(&ir, "end", root);
            if let Some(outer) = outer {
                ir.roll_back(outer);
                ir.check_integrity().unwrap();
                assert_eq!(observer.text(&ir), before, "seed {seed}");
            }
            log.1
        });
        for (direct, attempted) in direct.iter().zip(&attempted) {
            assert_eq!(direct, attempted, "seed {seed}");
        }
        notifications += direct.len();
    }
    assert!(notifications > 1000, "only {notifications} notifications were compared");
}
