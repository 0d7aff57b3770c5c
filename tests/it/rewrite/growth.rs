//! The work of the drivers grows with the size of a program, and not with its square.
//!
//! Work is what a listener is told, and the size of each op that patterns are tried on.

use std::iter::successors;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ixir::dialects::cf::{Br, CondBr};
use ixir::dialects::scf::If;
use ixir::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Op, Walk};
use ixir::rewrite::{GreedyDriver, Listener, PatternSet, Rewriter, apply_once_in_order};

use super::each;
use crate::program::{core, parse};

const EFFECT: &str = "\"u.effect\"() : () -> ()";
const LOOP: &str = "scf.for %i = %zero to %v0 step %one";

struct Events(usize);

impl Listener for Events {
    fn op_created(&mut self, _: &Ir, _: Op) {
        self.0 += 1;
    }

    /// A move costs the ops that move, or all the others in both blocks if those are fewer.
    fn ops_moved(&mut self, ir: &Ir, ops: RangeInclusive<Op>, from: Option<Block>) {
        let (first, last) = ops.into_inner();
        let moved =
            1 + successors(Some(first), |op| op.next(ir)).take_while(|&op| op != last).count();
        let blocks = [from, first.parent_block(ir)].into_iter().flatten();
        self.0 += moved.min(blocks.flat_map(|block| block.ops(ir)).count() - moved);
    }

    fn op_modified(&mut self, _: &Ir, _: Op) {
        self.0 += 1;
    }

    fn block_inserted(&mut self, _: &Ir, _: Block) {
        self.0 += 1;
    }
}

#[track_caller]
fn check_linear(work: impl Fn(usize) -> usize) {
    let (small, large) = (work(100), work(400));
    assert!(large < 5 * small, "four times the size takes {large} steps, against {small}");
}

/// Canonicalizing `program(n)` takes linear work, and leaves `left` ops called `name`.
#[track_caller]
fn check_program(name: &str, left: usize, program: impl Fn(usize) -> String) {
    check_linear(|n| {
        let (mut ir, module) = parse(&core(), &program(n));
        module.verify(&ir).unwrap();
        let (mut patterns, visited) = (PatternSet::canonical(&ir), Arc::new(AtomicUsize::new(0)));
        let counter = Arc::clone(&visited);
        patterns.add_named("count", 2, move |op: Op, rw| {
            let nested = op.cast::<If>(rw).map_or(0, |op| op.then_block(rw).ops(rw).count());
            let size = 1 + op.num_operands(rw) + op.num_results(rw) + nested;
            counter.fetch_add(size, Ordering::Relaxed);
            None
        });
        let mut events = Events(0);
        GreedyDriver::new(patterns).run_with(&mut ir, module, &mut events).unwrap();
        module.verify(&ir).unwrap();
        assert_eq!(module.walk(&ir).filter(|op| op.name(&ir).as_str(&ir) == name).count(), left);
        events.0 + visited.load(Ordering::Relaxed)
    });
}

#[track_caller]
fn check(name: &str, left: usize, body: impl Fn(usize) -> String) {
    check_program(name, left, |n| function(&body(n)));
}

fn function(body: &str) -> String {
    format!(
        "func.func @f(%c: i1, %v0: i32) {{
          %false = arith.constant false
          %true = arith.constant true
          %zero = arith.constant 0 : i32
          %one = arith.constant 1 : i32
          {body}
          return
        }}"
    )
}

fn lines(n: usize, line: impl Fn(usize) -> String) -> String {
    each(n, "\n", line)
}

fn names(n: usize, prefix: &str) -> String {
    each(n, ", ", |i| format!("%{prefix}{i}"))
}

fn types(n: usize) -> String {
    vec!["i32"; n].join(", ")
}

fn read(name: &str, ty: &str) -> String {
    format!("%{name} = \"u.read\"() : () -> {ty}")
}

fn write(name: &str) -> String {
    format!("\"u.write\"(%{name}) : (i32) -> ()")
}

/// A loop that carries `%a0`, `%a1` and so on, which all start as `init`, to `%r`.
fn wide_loop(n: usize, init: &str, body: &str, yielded: &str) -> String {
    let (inits, types) = (each(n, ", ", |i| format!("%a{i} = {init}")), types(n));
    format!(
        "%r:{n} = {LOOP} iter_args({inits}) -> ({types}) : i32 {{
          {body}
          scf.yield {yielded} : {types}
        }}\n"
    )
}

#[test]
fn loops_in_a_row_that_turn_out_invariant() {
    check("arith.addi", 0, |n| {
        lines(n, |i| {
            format!(
                "%v{} = {LOOP} iter_args(%a = %v{i}) -> i32 : i32 {{
                  {}  %next = arith.addi %a, %zero : i32  scf.yield %next : i32
                }}",
                i + 1,
                write("a")
            )
        })
    });
}

#[test]
fn a_wide_op_whose_operands_fold_one_by_one() {
    check("arith.muli", 0, |n| {
        let frozen = lines(n, |i| format!("%b{i} = arith.addi %a{i}, %zero : i32"));
        let scaled = lines(n, |i| format!("%s{i} = arith.muli %r#{i}, %v0 : i32"));
        wide_loop(n, "%one", &frozen, &names(n, "b"))
            + &format!("{scaled} \"u.use\"({}) : ({}) -> ()", names(n, "s"), types(n))
    });
}

#[test]
fn ifs_that_become_neighbours_one_by_one() {
    let guard = |i| format!("%g{i} = arith.andi %c, %true : i1\n");
    check("scf.if", 1, |n| lines(n, |i| guard(i) + &format!("scf.if %g{i} {{ {EFFECT} }}")));
    check("scf.if", 1, |n| {
        let branches =
            format!("{{ {} scf.yield %x : i32 }} else {{ scf.yield %v0 : i32 }}", read("x", "i32"));
        lines(n, |i| guard(i) + &format!("%r{i} = scf.if %g{i} -> i32 {branches}"))
            + &lines(n, |i| write(&format!("r{i}")))
    });
}

#[test]
fn loops_with_many_edges_that_are_cut_off_one_by_one() {
    check("cf.switch", 0, |n| {
        let feature = |i| {
            let (cases, next) = (each(17, ", ", |k| format!("{k}: ^loop{i}")), i + 1);
            format!(
                "^b{i}(%on{i}: i1): cf.cond_br %on{i}, ^loop{i}, ^b{next}(%false : i1)
                ^loop{i}: {}
                cf.switch %t{i} : i32, [default: ^b{next}(%true : i1), {cases}]",
                read(&format!("t{i}"), "i32")
            )
        };
        format!("cf.br ^b0(%false : i1)\n{}\n^b{n}(%on: i1):", lines(n, feature))
    });
}

#[test]
fn blocks_in_reverse_order() {
    check("cf.br", 0, |n| {
        let link = |i| {
            format!("^b{}(%a{i}: i32): {} cf.br ^b{i}(%a{i} : i32)", i + 1, write(&format!("a{i}")))
        };
        format!("cf.br ^b{n}(%v0 : i32)\n{}\n^b0(%r: i32):", lines(n, link))
    });
}

#[test]
fn a_graph_in_reverse_order() {
    check_program("arith.addi", 0, |n| {
        let link =
            |i| format!("%v{i} = arith.addi %v{}, %zero : i32 {}", i + 1, write(&format!("v{i}")));
        format!(
            "%zero = arith.constant 0 : i32\n{}\n{}",
            lines(n, link),
            read(&format!("v{n}"), "i32")
        )
    });
}

#[test]
fn a_chain_that_folds_after_the_sweep() {
    check("arith.addi", 0, |n| {
        let link =
            |i| format!("%v{} = arith.addi %v{i}, %r : i32 {}", i + 1, write(&format!("v{i}")));
        wide_loop(1, "%zero", "%b = arith.addi %a0, %zero : i32", "%b") + &lines(n, link)
    });
}

#[test]
fn regions_with_several_blocks_that_are_inlined_in_a_row() {
    check("scf.execute_region", 0, |n| {
        let blocks = format!(
            "{} cf.cond_br %t, ^a, ^b  ^a: {EFFECT} cf.br ^b  ^b: scf.yield",
            read("t", "i1")
        );
        format!("scf.execute_region {{ scf.execute_region {{ {blocks} }} scf.yield }}\n").repeat(n)
    });
}

#[test]
fn regions_with_several_blocks_that_turn_out_straight() {
    check("cf.br", 0, |n| {
        let blocks = format!("cf.cond_br %true, ^a, ^b  ^a: {EFFECT} cf.br ^b  ^b: scf.yield");
        format!("scf.execute_region {{ {blocks} }}\n").repeat(n)
    });
}

#[test]
fn carried_values_that_become_constant_one_by_one() {
    let stages = |n| lines(n, |i| format!("%b{i} = arith.muli %a{i}, %v0 : i32"));
    check("arith.muli", 0, |n| {
        wide_loop(n + 1, "%zero", &stages(n), &format!("%zero, {}", names(n, "b")))
            + &write(&format!("r#{n}"))
    });
    check("arith.muli", 0, |n| {
        let (inits, types) = (each(n, ", ", |i| format!("%x{i} = %zero")), types(n));
        format!(
            "%r:{n} = scf.while ({inits}) : ({types}) -> ({types}) {{
              {}  scf.condition(%t) {} : {types}
            }} do {{
            ^body({}): {}  scf.yield %zero, {} : {types}
            }}
            {}",
            read("t", "i1"),
            names(n, "x"),
            each(n, ", ", |i| format!("%a{i}: i32")),
            stages(n - 1),
            names(n - 1, "b"),
            write(&format!("r#{}", n - 1)),
        )
    });
}

#[test]
fn carried_values_that_become_equal_one_by_one() {
    check("arith.maxsi", 0, |n| {
        let stages =
            lines(n, |i| format!("%b{i} = arith.maxsi %a{}, %a{} : i32", 2 * i, 2 * i + 1));
        let yielded = format!("%i, %i, {}", each(n, ", ", |i| format!("%b{i}, %a{}", 2 * i)));
        wide_loop(2 * n + 2, "%v0", &stages, &yielded) + &write(&format!("r#{}", 2 * n))
    });
}

#[test]
fn carried_values_that_become_unused_one_by_one() {
    check("arith.muli", 0, |n| {
        let stage = |i| {
            format!(
                "{} %b{i} = scf.if %t{i} -> i32 {{
                  {EFFECT}  %m = arith.muli %a{i}, %i : i32  scf.yield %m : i32
                }} else {{ scf.yield %i : i32 }}",
                read(&format!("t{i}"), "i1")
            )
        };
        wide_loop(n + 1, "%v0", &lines(n, stage), &format!("%i, {}", names(n, "b")))
    });
}

#[test]
fn block_arguments_that_become_unused_one_by_one() {
    check("cf.switch", 0, |n| {
        let state = |i| {
            let next = format!("^b{}", i + 1);
            let cases = each(17, ", ", |k| format!("{k}: {next}(%one : i32)"));
            format!(
                "^b{i}(%a{i}: i32): {EFFECT} cf.switch %a{i} : i32, [default: {next}(%zero : i32), {cases}]"
            )
        };
        format!("cf.br ^b0(%v0 : i32)\n{}\n^b{n}(%last: i32):", lines(n, state))
    });
}

#[test]
fn branches_that_become_empty_from_the_inside_out() {
    check("cf.cond_br", 0, |n| {
        let test = |i| {
            format!(
                "^b{i}: %k{i} = arith.constant {i} : i32
                %t{i} = arith.cmpi slt, %v0, %k{i} : i32
                cf.cond_br %t{i}, ^b{}, ^end",
                i + 1
            )
        };
        format!("cf.br ^b0\n{}\n^b{n}: cf.br ^end\n^end:", lines(n, test))
    });
}

/// Lowers an `if` that has no `else`.
fn lower_if(op: If, rw: &mut Rewriter<'_>) -> Option<()> {
    let (before, first) = (op.parent_block(rw)?, op.then_block(rw));
    let exit = op.then_region(rw).last_block(rw)?.last_op(rw)?;
    let after = rw.split_block(InsertPoint::Before(*op));
    rw.with_insert_point(InsertPoint::Before(exit), |rw| Br::build(rw, &[], after));
    rw.erase_op(exit);
    rw.inline_region(op.then_region(rw), BlockPoint::Before(after));
    rw.set_insert_point(InsertPoint::End(before));
    CondBr::build(rw, op.condition(rw), &[], &[], first, after);
    rw.erase_op(*op);
    Some(())
}

#[test]
fn ifs_are_lowered_in_pre_order_whether_in_a_row_or_nested() {
    check_linear(|n| {
        let open = format!("scf.if %c {{ {EFFECT}\n");
        let body = format!("{open} }}").repeat(n) + &open.repeat(n) + &"}".repeat(n);
        let (mut ir, module) = parse(&core(), &function(&body));
        let (mut patterns, mut events) = (PatternSet::new(&ir), Events(0));
        patterns.add(lower_if);
        let rw = &mut Rewriter::new(&mut ir).with_listener(&mut events);
        assert!(apply_once_in_order(rw, Walk::ops(module).pre_order(), &patterns));
        module.verify(&ir).unwrap();
        assert_eq!(Walk::<CondBr>::of(module).iter(&ir).count(), 2 * n);
        events.0
    });
}

#[test]
fn a_chain_of_redundant_arguments_with_folds_between_them() {
    let join = |i| {
        format!(
            "%o{i} = arith.ori %v{i}, %v0 : i32
             cf.cond_br %c, ^side{i}, ^join{i}(%o{i} : i32)
             ^side{i}: {EFFECT} cf.br ^join{i}(%v0 : i32)
             ^join{i}(%v{next}: i32): \"u.use\"(%v{next}) : (i32) -> ()",
            next = i + 1
        )
    };
    check("arith.ori", 0, |n| each(n, "\n", join));
}
