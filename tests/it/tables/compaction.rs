//! Compaction, and the accounts of memory.

use ixir::context::{Attribute, Context, ContextMemoryUsage, Location, OpName, Type};
use ixir::ir::{Ir, MemoryUsage, Op, Walk};

use super::{handles, optimize, start, text};
use crate::program::{core, parse};

#[test]
fn compaction_changes_nothing_but_the_handles() {
    let (mut ir, module) = start();
    let (before, (ops, values)) = (text(&ir, module), handles(&ir, module));
    let moved = ir.compact();
    assert_eq!(text(&ir, moved.ops[module]), before);
    let (new_ops, new_values) = handles(&ir, moved.ops[module]);
    assert!(ops.iter().map(|&op| moved.ops[op]).eq(new_ops));
    assert!(values.iter().map(|old| moved.values[old.0]).eq(new_values.iter().map(|new| new.0)));
    assert!(ops.iter().all(|op| !op.is_live(&ir)));
    assert!(values.iter().all(|(value, _)| !value.is_live(&ir)));
}

#[test]
#[should_panic(expected = "stale handle")]
fn a_handle_from_before_a_compaction_is_caught() {
    let (mut ir, module) = start();
    ir.compact();
    module.name(&ir);
}

#[test]
fn compaction_lays_ops_out_in_program_order() {
    let (mut ir, module) = start();
    optimize(&mut ir, module);
    // The low half of a handle is its row.
    let rows = |ir: &Ir, root: Op| {
        Vec::from_iter(Walk::ops(root).pre_order().iter(ir).map(|op| op.to_bits() as u32))
    };
    assert!(!rows(&ir, module).is_sorted());
    let module = ir.compact().ops[module];
    assert!(rows(&ir, module).into_iter().eq(0..ir.num_ops() as u32));
}

#[test]
fn compaction_gives_back_the_memory_of_all_that_was_erased() {
    let (mut ir, module) = start();
    let module = ir.compact().ops[module];
    let small = ir.memory_usage();
    let mut attempt = ir.transaction();
    let copies = Vec::from_iter((0..100).map(|_| attempt.clone_op(module)));
    copies.into_iter().for_each(|copy| attempt.erase_op(copy));
    attempt.commit();
    let tables = |m: MemoryUsage| [m.ops, m.values, m.successors, m.blocks, m.regions];
    let mut sizes = tables(ir.memory_usage()).into_iter().zip(tables(small));
    assert!(sizes.all(|(large, small)| large > 10 * small));
    ir.compact();
    assert_eq!(ir.memory_usage(), small);
}

#[test]
fn a_context_accounts_for_each_kind_of_thing_once() {
    type Field = fn(ContextMemoryUsage) -> usize;
    #[track_caller]
    fn check(field: Field, least: usize, intern: impl Fn(&Context)) {
        let ctx = core();
        let before = ctx.memory_usage();
        intern(&ctx);
        let after = ctx.memory_usage();
        assert!(field(after) >= field(before) + least, "from {before:?} to {after:?}");
        assert!(after.total() >= before.total() + least);
        intern(&ctx);
        assert_eq!(ctx.memory_usage(), after);
    }
    let long = "a".repeat(10_000);
    check(|m| m.types, 4000, |ctx| (1000..2000).for_each(|width| _ = Type::integer(ctx, width)));
    check(|m| m.attributes, 10_000, |ctx| _ = Attribute::string(ctx, &long));
    check(|m| m.attributes, 8000, |ctx| _ = Attribute::i64_array(ctx, &Vec::from_iter(0..1000)));
    check(|m| m.names, 10_000, |ctx| _ = Location::file(ctx, &long, 1, 1));
    check(|m| m.names, 10_000, |ctx| _ = OpName::new(ctx, &format!("t.{long}")));
    let named =
        String::from_iter((0..1000).map(|n| format!("\"t.a\"() : () -> () loc(\"{n}\")\n")));
    check(|m| m.locations, 4000, |ctx| _ = parse(ctx, &named));
}

#[test]
fn a_context_accounts_for_the_blobs_of_resources() {
    let (ctx, blob) = (core(), "00".repeat(1000));
    let user = "module attributes {t.a = dense_resource<r> : tensor<1000xi8>} {}";
    let resources = format!(r#"dialect_resources: {{ builtin: {{ r: "0x01000000{blob}" }} }}"#);
    let _user = parse(&ctx, &format!("{user} {{-# {resources} #-}}"));
    assert!((1000..2000).contains(&ctx.memory_usage().resources));
}
