//! The workloads. They use the public API alone.

use std::hint::black_box;
use std::time::Instant;

use ixir::context::{Context, Location, OpName, Type};
use ixir::dialects::arith::AddI;
use ixir::dialects::builtin::Module;
use ixir::ir::{Block, Build, Builder, InsertPoint, Ir, Mapping, NewOp, Op, Use, Value, Walk};
use ixir::pass::{Canonicalizer, Cse, Dce, Pass, PassManager};
use ixir::text::{ParseOptions, PrintOptions};

use crate::steps::{
    Random, age, all_values, leaf_ops, mix, replace_with_copy, uses_digest, walk_digest,
};

pub(crate) type Workload = fn(&mut Input) -> Sample;

pub(crate) const WORKLOADS: &[(&str, Workload)] = &[
    ("memory", memory),
    ("parse", parse),
    ("print", print),
    ("verify", verify),
    ("build", build),
    ("build_typed", build_typed),
    ("walk", |input| time_walk(input.parse(), &input.ir)),
    ("walk_aged", |input| time_walk(input.aged(), &input.ir)),
    ("uses", |input| time_uses(input.parse(), &input.ir)),
    ("uses_aged", |input| time_uses(input.aged(), &input.ir)),
    ("defs", defs),
    ("rauw", rauw),
    ("shuffle", shuffle),
    ("replace", replace),
    ("clone", clone),
    ("erase", erase),
    ("cse", |input| time_pass(input, Cse::new())),
    ("canonicalize", |input| time_pass(input, Canonicalizer::new())),
    ("context", context),
    // These have no twin in MLIR.
    ("editing_walk", editing_walk),
    ("rollback", rollback),
    ("snapshot", snapshot),
    ("import", import),
    ("compact", compact),
    ("round_trip", round_trip),
    ("jit", jit),
    ("jit_fresh", jit_fresh),
];

pub(crate) fn named(name: &str) -> Workload {
    WORKLOADS.iter().find(|(known, _)| *known == name).expect("no such workload").1
}

pub(crate) struct Input {
    text: Vec<u8>,
    ir: Ir,
    /// What the cost is divided by.
    pub(crate) ops: usize,
}

pub(crate) struct Sample {
    pub(crate) cost: f64,
    pub(crate) checksum: u64,
}

impl Input {
    pub(crate) fn new(text: Vec<u8>) -> Self {
        Self { text, ir: Ir::new(&Context::new(ixir::dialects::registry())), ops: 0 }
    }

    fn parse(&mut self) -> Op {
        let options = ParseOptions::new().allow_unregistered_dialects();
        let root = self.ir.parse_with(&self.text, options).expect("the input does not parse");
        self.ops = self.ir.num_ops();
        root
    }

    fn aged(&mut self) -> Op {
        let root = self.parse();
        age(root, &mut self.ir);
        root
    }
}

/// What the work returns, and the nanoseconds that it takes. Instructions are counted inside this
/// function, which is found by its name.
#[inline(never)]
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_nanos() as f64)
}

/// The fastest of five runs, for workloads that only read.
fn fastest(digest: impl Fn() -> u64) -> Sample {
    let runs = (0..5).map(|_| timed(black_box(&digest)));
    let (checksum, cost) = runs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are five");
    Sample { cost, checksum }
}

fn status_bytes(key: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("memory is measured on Linux");
    let line = status.lines().find_map(|line| line.strip_prefix(key)).expect("no such key");
    1024.0 * line.trim_end_matches("kB").trim().parse::<f64>().expect("not a number")
}

fn time_walk(root: Op, ir: &Ir) -> Sample {
    fastest(|| walk_digest(root, ir))
}

fn time_uses(root: Op, ir: &Ir) -> Sample {
    let values = all_values(root, ir);
    fastest(|| uses_digest(&values, ir))
}

/// The checksum is the number of ops left.
fn time_pass(input: &mut Input, pass: impl Pass + 'static) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let mut manager = PassManager::new("builtin.module");
    manager.skip_verification();
    manager.nest("func.func").add(pass);
    let (outcome, cost) = timed(|| manager.run(ir, root));
    outcome.expect("the pass failed");
    Sample { cost, checksum: root.walk(ir).count() as u64 }
}

/// Takes small functions through one manager, with verification.
fn jit(input: &mut Input) -> Sample {
    let mut manager = nine_passes();
    time_small_functions(input, |ir, module| manager.run(ir, module).is_ok())
}

/// As [`jit`], with a new manager for each function.
fn jit_fresh(input: &mut Input) -> Sample {
    time_small_functions(input, |ir, module| nine_passes().run(ir, module).is_ok())
}

fn nine_passes() -> PassManager<'static> {
    let mut manager = PassManager::new("builtin.module");
    for _ in 0..3 {
        manager.nest("func.func").add(Cse::new()).add(Canonicalizer::new()).add(Dce::new());
    }
    manager
}

/// Compiles 100 functions of 36 ops, each in an `Ir` of its own. The cost is per function, and the
/// checksum is the number of ops left.
fn time_small_functions(input: &mut Input, mut run: impl FnMut(&mut Ir, Op) -> bool) -> Sample {
    input.ops = 100;
    let parse = |_| {
        let mut ir = Ir::new(&input.ir);
        let module = ir.parse(include_str!("../common/small_function.mlir"));
        (ir, module.expect("the function does not parse"))
    };
    let mut units: Vec<(Ir, Op)> = (0..input.ops).map(parse).collect();
    let (has_passed, cost) = timed(|| units.iter_mut().all(|(ir, module)| run(ir, *module)));
    assert!(has_passed, "a pass failed");
    Sample { cost, checksum: units.iter().map(|(ir, _)| ir.num_ops() as u64).sum() }
}

fn memory(input: &mut Input) -> Sample {
    let before = status_bytes("VmRSS:");
    let count = input.parse().walk(&input.ir).count();
    Sample { cost: status_bytes("VmHWM:") - before, checksum: count as u64 }
}

fn parse(input: &mut Input) -> Sample {
    let (root, cost) = timed(|| input.parse());
    Sample { cost, checksum: walk_digest(root, &input.ir) }
}

fn print(input: &mut Input) -> Sample {
    let (root, mut text) = (input.parse(), Vec::new());
    let (written, cost) = timed(|| root.display(&input.ir).write_to(&mut text));
    written.expect("a vector takes any text");
    Sample {
        cost,
        checksum: text.trim_ascii_end().iter().fold(0, |digest, &byte| mix(digest, byte.into())),
    }
}

/// Reads, verifies and prints with locations, as `ixir-opt` does. The checksum is the number of ops.
fn round_trip(input: &mut Input) -> Sample {
    let (written, cost) = timed(|| {
        let (root, ir) = (input.parse(), &input.ir);
        root.verify(ir).expect("the input does not verify");
        root.display(ir).with_options(PrintOptions::new().debug_info()).write_to(std::io::sink())
    });
    written.expect("a sink takes any text");
    Sample { cost, checksum: input.ops as u64 }
}

/// The checksum is 1 if the input verifies, and no longer does with an operand dropped.
fn verify(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let (is_valid, cost) = timed(|| root.verify(ir).is_ok());
    let last = leaf_ops(root, ir).into_iter().rfind(|op| op.num_operands(ir) != 0);
    ir.drop_use(Use::<Value>::new(last.expect("no op has operands"), 0));
    Sample { cost, checksum: (is_valid && root.verify(ir).is_err()).into() }
}

/// Erases unused ops on the way, last first.
fn editing_walk(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let (_, cost) = timed(|| {
        ir.walk(Walk::ops(root).reverse(), |ir, op| {
            if op.num_results(ir) == 1 && op.result(ir, 0).use_empty(ir) {
                ir.erase_op(op);
            }
        })
    });
    Sample { cost, checksum: walk_digest(root, ir) }
}

fn defs(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &input.ir);
    fastest(|| {
        root.walk(ir).flat_map(|op| op.operands(ir)).fold(0, |digest, operand| {
            mix(digest, operand.defining_op(ir).map_or(0, |def| 1 + def.num_operands(ir)))
        })
    })
}

/// Moves each value's uses to the value before it; the first's go to a spare.
fn rauw(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let values = all_values(root, ir);
    let body = root.cast::<Module>(ir).expect("a file is a module").block(ir);
    let mut spare = ir.add_argument(body, Type::none(ir), root.loc(ir));
    let ((), cost) = timed(|| {
        for &value in &values {
            ir.replace_all_uses_with(value, spare);
            spare = value;
        }
    });
    Sample { cost, checksum: uses_digest(&values, ir) }
}

/// Rotates each use-list of two or more uses by one place.
fn shuffle(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let (values, mut indices) = (all_values(root, ir), Vec::new());
    let ((), cost) = timed(|| {
        for &value in &values {
            let count = value.num_uses(ir);
            if count >= 2 {
                indices.clear();
                indices.extend(1..count);
                indices.push(0);
                ir.shuffle_use_list(value, &indices).expect("a rotation is a permutation");
            }
        }
    });
    Sample { cost, checksum: uses_digest(&values, ir) }
}

fn replace(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let ops = leaf_ops(root, ir);
    let ((), cost) = timed(|| ops.iter().for_each(|&op| replace_with_copy(op, ir)));
    Sample { cost, checksum: uses_digest(&all_values(root, ir), ir) }
}

fn clone(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let (copy, cost) = timed(|| ir.clone_op(root));
    let counts = all_values(copy, ir).into_iter().map(|value| value.num_uses(ir));
    Sample { cost, checksum: counts.fold(walk_digest(copy, ir), mix) }
}

fn erase(input: &mut Input) -> Sample {
    let root = input.parse();
    let ((), cost) = timed(|| input.ir.erase_op(root));
    Sample { cost, checksum: (input.ops - input.ir.num_ops()) as u64 }
}

/// Appends binary ops to one block, with nothing reserved ahead.
fn build(input: &mut Input) -> Sample {
    let (location, ty) = (Location::unknown(&input.ir), Type::integer(&input.ir, 32));
    let name = OpName::new(&input.ir, "bench.add");
    time_building(input, |builder, block, operands| {
        let results = [ty];
        let new = NewOp::new(name).loc(location).operands(&operands).results(&results);
        builder.create_op_at(InsertPoint::End(block), new).result(builder, 0)
    })
}

/// As `build`, the way a front end does it: through the builder, with an op that infers its type.
fn build_typed(input: &mut Input) -> Sample {
    time_building(input, |builder, _, [lhs, rhs]| AddI::build(builder, lhs, rhs).result(builder))
}

fn time_building(
    input: &mut Input,
    add: impl Fn(&mut Builder<'_>, Block, [Value; 2]) -> Value,
) -> Sample {
    input.ops = 1_000_000;
    let builder = &mut Builder::new(&mut input.ir);
    let module = Module::build(builder);
    module.fill_body(builder, |_| ());
    let (block, ty, location) = (module.block(builder), Type::integer(builder, 32), builder.loc());
    builder.set_insert_point(InsertPoint::End(block));
    let (mut recent, mut random) = ([builder.add_argument(block, ty, location); 64], Random(1));
    let ((), cost) = timed(|| {
        for i in 0..input.ops {
            recent[i % 64] = add(builder, block, [recent[(i + 63) % 64], recent[random.below(64)]]);
        }
    });
    Sample { cost, checksum: uses_digest(&all_values(*module, builder), builder) }
}

/// The fastest of five creations of a context. The checksum counts the dialects that it knows.
fn context(input: &mut Input) -> Sample {
    input.ops = 1;
    let runs = (0..5).map(|_| timed(|| Context::new(ixir::dialects::registry())));
    let (ctx, cost) = runs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are five");
    let names = ["builtin.module", "func.func", "arith.addi", "cf.br", "scf.if", "ub.poison"];
    let known = names.iter().filter(|name| OpName::new(&ctx, name).is_registered(&ctx));
    Sample { cost, checksum: known.count() as u64 }
}

/// Makes the edits of `replace` in a transaction, and rolls them back.
fn rollback(input: &mut Input) -> Sample {
    let (root, ir) = (input.parse(), &mut input.ir);
    let ops = leaf_ops(root, ir);
    let ((), cost) = timed(|| {
        let mut attempt = ir.transaction();
        ops.iter().for_each(|&op| replace_with_copy(op, &mut attempt));
        attempt.roll_back();
    });
    Sample { cost, checksum: uses_digest(&all_values(root, ir), ir) }
}

fn snapshot(input: &mut Input) -> Sample {
    let root = input.parse();
    let (copy, cost) = timed(|| input.ir.clone());
    Sample { cost, checksum: uses_digest(&all_values(root, &copy), &copy) }
}

fn import(input: &mut Input) -> Sample {
    let (root, mut ir, mut mapping) = (input.parse(), Ir::new(&input.ir), Mapping::default());
    let (copy, cost) = timed(|| ir.import_op(&input.ir, root, &mut mapping));
    Sample { cost, checksum: uses_digest(&all_values(copy, &ir), &ir) }
}

fn compact(input: &mut Input) -> Sample {
    let (root, ir) = (input.aged(), &mut input.ir);
    let (moved, cost) = timed(|| ir.compact());
    Sample { cost, checksum: uses_digest(&all_values(moved.ops[root], ir), ir) }
}
