//! What index tables make possible: transactions, snapshots, imports, compaction and threads.

mod blobs;
mod compaction;
mod other_contexts;
mod snapshots;
mod threads;
mod transactions;

use ixir::context::Context;
use ixir::ir::{Ir, Op, Use, Value};
use ixir::pass::{PassManager, PassRegistry};
use ixir::text::PrintOptions;

use crate::program::{core, parse};

/// Every pass of [`optimize`] finds something to do in it.
const PROGRAM: &str = "
    func.func private @unused() { return }
    func.func @f(%x: i32, %c: i1) -> i32 {
      %true = arith.constant true
      %zero = arith.constant 0 : i32
      %a = arith.addi %x, %zero {first} : i32
      %b = arith.muli %a, %x : i32
      %d = arith.muli %a, %x : i32
      %e = scf.if %true -> i32 { scf.yield %b : i32 } else { scf.yield %a : i32 }
      cf.cond_br %c, ^left, ^right
    ^left:
      cf.br ^join(%e : i32)
    ^right:
      cf.br ^join(%a : i32)
    ^join(%r: i32):
      %s = arith.subi %r, %d {last} : i32
      return %s : i32
    }";

fn start() -> (Ir, Op) {
    start_on(&core())
}

/// The program, with its use-lists in an order that neither parsing nor cloning gives.
fn start_on(ctx: &Context) -> (Ir, Op) {
    let (mut ir, module) = parse(ctx, PROGRAM);
    for value in values(&ir, module) {
        let count = value.num_uses(&ir);
        let rotation = Vec::from_iter((1..=count).map(|place| place % count));
        ir.shuffle_use_list(value, &rotation).unwrap();
    }
    (ir, module)
}

fn optimize(ir: &mut Ir, module: Op) {
    let text = "builtin.module(func.func(canonicalize,cse),symbol-dce)";
    let pipeline = PassRegistry::standard().parse(ir, text).unwrap();
    PassManager::from(pipeline).run(ir, module).unwrap();
}

fn values(ir: &Ir, root: Op) -> Vec<Value> {
    let defined_in = |op: Op| {
        let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
        blocks.flat_map(|block| block.arguments(ir)).chain(op.results(ir))
    };
    root.walk(ir).flat_map(defined_in).collect()
}

/// The text, with locations and the order of use-lists, after an integrity check.
#[track_caller]
fn text(ir: &Ir, op: Op) -> String {
    ir.check_integrity().unwrap();
    op.display(ir).with_options(PrintOptions::new().debug_info().value_users()).to_string()
}

/// The handles of all ops and values, and of their uses in order.
fn handles(ir: &Ir, root: Op) -> (Vec<Op>, Vec<(Value, Vec<Use>)>) {
    let uses = values(ir, root).into_iter().map(|value| (value, value.uses(ir).collect()));
    (root.walk(ir).collect(), uses.collect())
}
