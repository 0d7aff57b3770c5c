//! Loops over the methods that edit or print.

use ixir::context::{Attribute, Context};
use ixir::definition::AnyBranch;
use ixir::dialects::scf::{For, Yield};
use ixir::ir::{Build, Builder, InsertPoint, Ir, Mapping, Op, Value};
use ixir::rewrite::{GreedyDriver, Listener, PatternSet, Rewriter, Strictness};

use crate::support::{
    call_ring, counted, function, lines, list, load, named, parse, shared_list, store,
};

pub(crate) fn split_from_the_front(n: usize) {
    let (mut ir, module) = parse(&function(&store("x").repeat(n)));
    let ops = named(&ir, module, "u.store");
    counted(|| ops.iter().for_each(|&op| _ = ir.split_block(InsertPoint::Before(op))));
    assert!(ops.iter().all(|op| op.prev(&ir).is_none()));
}

pub(crate) fn display_each_function(n: usize) {
    let (ir, module) = parse(&call_ring(n));
    let functions = named(&ir, module, "func.func");
    let texts = counted(|| Vec::from_iter(functions.iter().map(|op| op.display(&ir).to_string())));
    assert!(texts.iter().all(|text| text.contains("arith.ori")));
}

pub(crate) fn import_each_function(n: usize) {
    let (source, module) = parse(&shared_list(n));
    let functions = named(&source, module, "func.func");
    let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    let import = |&op| _ = ir.import_op(&source, op, &mut Mapping::default());
    counted(|| functions.iter().for_each(import));
    assert_eq!(ir.num_ops() + 1, source.num_ops());
}

pub(crate) fn add_attributes(n: usize) {
    let (mut ir, module) = parse("");
    let (keys, unit) = (Vec::from_iter((0..n).map(|i| format!("u.a{i}"))), Attribute::unit(&ir));
    counted(|| keys.iter().for_each(|key| ir.set_attribute(module, key, unit)));
    assert_eq!(module.attributes(&ir).as_dictionary(&ir).map(<[_]>::len), Some(n));
}

/// A switch with `n` cases that pass nothing, and its flag.
fn wide_switch(n: usize) -> (Ir, AnyBranch, Value) {
    let cases = list(n, |i| format!("{i}: ^b{i}"));
    let blocks = lines(n, |i| format!("^b{i}: return"));
    let body = format!("cf.switch %x : i32, [default: ^end, {cases}]\n{blocks}^end:");
    let (ir, module) = parse(&function(&body));
    let switch: AnyBranch = named(&ir, module, "cf.switch")[0].cast(&ir).unwrap();
    let flag = switch.operand(&ir, 0);
    (ir, switch, flag)
}

pub(crate) fn append_to_each_case(n: usize) {
    let (mut ir, switch, flag) = wide_switch(n);
    counted(|| (1..=n).for_each(|case| switch.append_successor_operands(&mut ir, case, &[flag])));
    assert_eq!(switch.num_operands(&ir), n + 1);
}

pub(crate) fn edit_large_dictionaries_in_transactions(n: usize) {
    let attributes = list(40, |i| format!("a{i}"));
    let (mut ir, module) = parse(&lines(n, |_| format!(r#""u.op"() {{{attributes}}} : () -> ()"#)));
    let (ops, unit) = (named(&ir, module, "u.op"), Attribute::unit(&ir));
    counted(|| {
        for &op in &ops {
            let mut transaction = ir.transaction();
            transaction.set_attribute(op, "new", unit);
            transaction.commit();
        }
    });
    assert!(ops.len() == n && ops.iter().all(|op| op.attribute(&ir, "new") == Some(unit)));
}

/// Each case passes a value already, so appending to one shifts the operands of the later ones.
pub(crate) fn extend_all_cases(n: usize) {
    let cases = list(n, |i| format!("{i}: ^b{i}(%x : i32)"));
    let blocks = lines(n, |i| format!("^b{i}(%a{i}: i32): return"));
    let body = format!("cf.switch %x : i32, [default: ^end, {cases}]\n{blocks}^end:");
    let (mut ir, module) = parse(&function(&body));
    let switch = named(&ir, module, "cf.switch")[0];
    let (flag, mut rw) = (switch.operand(&ir, 0), Rewriter::new(&mut ir));
    counted(|| rw.edit_successor_operands(switch, |_, _, values| values.push(flag)));
    assert_eq!(switch.num_operands(&ir), 2 * n + 2);
}

/// One attempt fails and one succeeds on each op, under the greedy driver.
pub(crate) fn attempt_on_each_op(n: usize) {
    let (mut ir, module) = parse(&function(&store("x").repeat(n)));
    let (name, mut patterns) = (named(&ir, module, "u.store")[0].name(&ir), PatternSet::new(&ir));
    for succeeds in [false, true] {
        patterns.add(move |op: Op, rw| {
            (op.name(rw) == name).then_some(())?;
            rw.attempt(|rw| {
                rw.erase_op(op);
                succeeds.then_some(())
            })
        });
    }
    counted(|| GreedyDriver::new(patterns).run(&mut ir, module)).unwrap();
    assert!(named(&ir, module, "u.store").is_empty());
}

/// With a listener, an attempt keeps the state before each of its edits.
struct IgnoreAll;

impl Listener for IgnoreAll {}

/// Counts one attempt that calls `edit` with each number below `n`.
fn in_one_attempt(ir: &mut Ir, n: usize, mut edit: impl FnMut(&mut Rewriter<'_>, usize)) {
    let mut listener = IgnoreAll;
    let mut rw = Rewriter::new(ir).with_listener(&mut listener);
    counted(|| {
        rw.attempt(|rw| {
            (0..n).for_each(|i| edit(rw, i));
            true
        })
    });
}

pub(crate) fn add_attributes_in_one_attempt(n: usize) {
    let (mut ir, module) = parse("");
    let unit = Attribute::unit(&ir);
    in_one_attempt(&mut ir, n, |rw, i| rw.set_attribute(module, &format!("u.a{i}"), unit));
    assert_eq!(module.attributes(&ir).as_dictionary(&ir).map(<[_]>::len), Some(n));
}

pub(crate) fn append_to_each_case_in_one_attempt(n: usize) {
    let (mut ir, switch, flag) = wide_switch(n);
    in_one_attempt(&mut ir, n, |rw, i| rw.set_successor_operands(*switch, 1 + i, &[flag]));
    assert_eq!(switch.num_operands(&ir), n + 1);
}

/// Builds a nest from the inside out: each new loop takes in the one before.
pub(crate) fn wrap_in_loops(n: usize) {
    let (mut ir, module) = parse(&function(&store("x")));
    let mut nest = named(&ir, module, "u.store")[0];
    let x = nest.operand(&ir, 0);
    counted(|| {
        let b = &mut Builder::new(&mut ir);
        for _ in 0..n {
            let outer =
                b.with_insert_point(InsertPoint::After(nest), |b| For::create(b, x, x, x, &[]));
            let end = outer.fill_body(b, |b, _, _| Yield::build(b, &[]));
            b.move_op(nest, InsertPoint::Before(*end));
            nest = *outer;
        }
        module.verify(b).unwrap();
    });
    assert_eq!(named(&ir, nest, "scf.for").len(), n);
}

pub(crate) fn rewrite_each_op_alone(n: usize) {
    let fold = |i| format!("%w{i} = arith.ori %v{i}, %v{i} : i32\n");
    let body = lines(n, |i| load(&format!("v{i}")) + &fold(i) + &store(&format!("w{i}")));
    let (mut ir, module) = parse(&function(&body));
    let ops = named(&ir, module, "arith.ori");
    let mut driver = GreedyDriver::new(PatternSet::canonical(&ir));
    counted(|| {
        for op in ops {
            driver.run_on_ops(&mut ir, &[op], Strictness::AnyOp).unwrap();
        }
    });
    assert!(named(&ir, module, "arith.ori").is_empty());
}
