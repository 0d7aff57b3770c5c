//! Programs for `mem2reg` and `sroa`, and for the analyses of control flow.

use ixir::analysis::{DominanceFrontiers, Liveness, Loops};

use crate::passes::run;
use crate::support::{counted, function, lines, list, load, named, parse, store};

fn slots(n: usize) -> String {
    lines(n, |i| format!("%m{i} = memref.alloca() : memref<i32>"))
}

fn set(slot: usize, value: &str) -> String {
    format!("memref.store %{value}, %m{slot}[] : memref<i32>\n")
}

/// Loads a slot as `%l0`, `%l1` and so on, and uses that.
fn get(slot: usize) -> String {
    format!("%l{slot} = memref.load %m{slot}[] : memref<i32>\n") + &store(&format!("l{slot}"))
}

/// Each slot is written on entry and in one `if`, and read at the end. Each `if` may also return.
pub(crate) fn mem2reg_slots_across_all_blocks(n: usize) {
    let step = |i| {
        format!(
            "cf.cond_br %c, ^then{i}, ^join{i}
             ^then{i}: {} cf.cond_br %c, ^join{i}, ^exit
             ^join{i}:",
            set(i, "x")
        )
    };
    let start = slots(n) + &lines(n, |i| set(i, "zero"));
    let body = start + &lines(n, step) + &lines(n, get) + "cf.br ^exit  ^exit:";
    run("mem2reg", &function(&body), "memref.alloca", 0);
}

/// Each case is a loop that carries a slot of its own, so the switch passes a value to each.
pub(crate) fn mem2reg_wide_switch(n: usize) {
    let cases = list(n, |i| format!("{i}: ^case{i}"));
    let case = |i| format!("^case{i}: {}{}cf.cond_br %c, ^case{i}, ^exit", get(i), set(i, "x"));
    let switch = format!("cf.switch %x : i32, [default: ^exit, {cases}]\n");
    run(
        "mem2reg",
        &function(&(slots(n) + &switch + &lines(n, case) + "^exit:")),
        "memref.alloca",
        0,
    );
}

/// All slots are allocated on entry, and each is used only at one depth of a nest.
pub(crate) fn mem2reg_slot_at_each_depth(n: usize) {
    let level =
        |i| format!("scf.if %c {{ {} scf.if %c {{ {} }} {}", set(i, "zero"), set(i, "x"), get(i));
    run("mem2reg", &function(&(slots(n) + &lines(n, level) + &"}".repeat(n))), "memref.alloca", 0);
}

/// Each slot gets the value of the one that is allocated after it.
pub(crate) fn mem2reg_chain_of_copies(n: usize) {
    let copy = |i| get(n - i) + &set(n - i - 1, &format!("l{}", n - i));
    run("mem2reg", &function(&(slots(n + 1) + &set(n, "x") + &lines(n, copy))), "memref.alloca", 0);
}

pub(crate) fn sroa_many_buffers(n: usize) {
    let buffer = |i| {
        format!(
            "%m{i} = memref.alloca() : memref<4xi32>
             memref.store %x, %m{i}[%i0] : memref<4xi32>
             memref.store %x, %m{i}[%i1] : memref<4xi32>"
        )
    };
    let indices = lines(2, |i| format!("%i{i} = arith.constant {i} : index"));
    run("sroa", &function(&(indices + &lines(n, buffer))), "memref.alloca", 2 * n);
}

/// Loops that test at their ends. Each uses a value from the one around it.
fn nested_loops(n: usize) -> String {
    let name = |i: usize| format!("v{i}");
    let header = |i| format!("cf.br ^h{i}  ^h{i}: {}{}", store(&name(i)), load(&name(i + 1)));
    let latch = |i| format!("cf.cond_br %c, ^h{}, ^after{i}  ^after{i}:", n - 1 - i);
    function(&(load("v0") + &lines(n, header) + &lines(n, latch)))
}

pub(crate) fn liveness_in_nested_loops(n: usize) {
    let (ir, module) = parse(&nested_loops(n));
    let function = named(&ir, module, "func.func")[0];
    let innermost = function.region(&ir, 0).blocks(&ir).nth(n).unwrap();
    let liveness = counted(|| Liveness::new(&ir, function));
    assert_eq!(liveness.live_in(innermost).count(), n + 1);
}

pub(crate) fn frontiers_of_nested_loops(n: usize) {
    let (ir, module) = parse(&nested_loops(n));
    let function = named(&ir, module, "func.func")[0];
    let innermost = function.region(&ir, 0).blocks(&ir).nth(n).unwrap();
    counted(|| {
        assert_eq!(Loops::new(&ir, function).iter().len(), n);
        assert_eq!(DominanceFrontiers::new(&ir, function).iterated([innermost]).len(), n);
    });
}
