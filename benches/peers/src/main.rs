//! ixir beside pliron and Cranelift's IR, on one block of a million additions:
//!
//! ```sh
//! cargo run --release --manifest-path benches/peers/Cargo.toml
//! ```
//!
//! All three get the same program, reserve nothing ahead and use their public API. Each run has a
//! process of its own, so that it starts on a fresh heap. The checksums have to agree. They are
//! sums, so that the order of uses plays no part.

mod cranelift;
mod ixir;
mod pliron;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

const OPS: usize = 1_000_000;
const ROUNDS: usize = 5;
const WORKLOADS: [&str; 4] = ["build", "walk", "uses", "replace"];

/// Runs as many of the workloads as the IR can, in order.
type Side = fn() -> Vec<Sample>;

const SIDES: [(&str, Side); 3] =
    [("ixir", ixir::run), ("pliron", pliron::run), ("Cranelift", cranelift::run)];

struct Sample {
    /// In nanoseconds per op.
    cost: f64,
    checksum: usize,
}

fn main() {
    if let Some(name) = std::env::args().nth(1) {
        let (_, run) = SIDES.iter().find(|side| side.0 == name).expect("no such IR");
        run().iter().for_each(|sample| println!("{} {}", sample.cost, sample.checksum));
        return;
    }
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| SIDES.map(|(name, _)| spawn(name))));
    println!("| ns per op | {} |\n|---|--:|--:|--:|", SIDES.map(|side| side.0).join(" | "));
    for (row, workload) in WORKLOADS.iter().enumerate() {
        let cells = SIDES.iter().enumerate().map(|(side, (name, _))| {
            let samples = rounds.iter().filter_map(|round| round[side].get(row));
            let costs = samples.map(|sample| {
                assert_eq!(sample.checksum, rounds[0][0][row].checksum, "{workload} in {name}");
                sample.cost
            });
            costs.reduce(f64::min).map_or("no use-lists".into(), |cost| format!("{cost:.1}"))
        });
        println!("| {workload} | {} |", Vec::from_iter(cells).join(" | "));
    }
}

fn spawn(side: &str) -> Vec<Sample> {
    let program = std::env::current_exe().expect("cannot find this program");
    let output = Command::new(program).arg(side).output().expect("cannot run this program");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let sample = |line: &str| {
        let (cost, checksum) = line.split_once(' ')?;
        Some(Sample { cost: cost.parse().ok()?, checksum: checksum.parse().ok()? })
    };
    let lines = String::from_utf8_lossy(&output.stdout);
    lines.lines().map(|line| sample(line).expect("not a cost and a checksum")).collect()
}

/// Has `append` add each op, which uses the last result and one of the 64 before it.
fn build<V: Copy>(argument: V, mut append: impl FnMut([V; 2]) -> V) -> f64 {
    let (mut recent, mut state) = ([argument; 64], 1u64);
    timed(|| {
        for i in 0..OPS {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            recent[i % 64] = append([recent[(i + 63) % 64], recent[(state >> 33) as usize % 64]]);
        }
    })
}

/// The fastest of five runs of something that only reads.
fn read(sum: impl Fn() -> usize) -> Sample {
    let mut checksum = 0;
    let costs = (0..5).map(|_| timed(|| checksum = black_box(black_box(&sum)())));
    Sample { cost: costs.fold(f64::INFINITY, f64::min), checksum }
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64 / OPS as f64
}
