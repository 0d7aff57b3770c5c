//! Several threads on one context.

use std::sync::Barrier;
use std::thread;

use ixir::context::Context;

use super::{PROGRAM, optimize, start, text};
use crate::program::{core, parse};

/// That this compiles shows that an `Ir` and a `Context` are `Send` and `Sync`.
#[test]
fn an_ir_and_its_context_can_be_shared_with_a_thread_or_given_to_it() {
    let (ir, module) = start();
    let (ctx, expected) = (ir.context().clone(), text(&ir, module));
    let shared = thread::scope(|scope| scope.spawn(|| (text(&ir, module), ctx.clone())).join());
    let given = thread::spawn(move || (text(&ir, module), ctx)).join().unwrap();
    assert!(shared.unwrap() == given);
    assert_eq!(given.0, expected);
}

#[test]
fn two_threads_on_one_context_print_what_one_prints() {
    // The threads race to intern the same types and attributes.
    let programs =
        Vec::from_iter((2..100).map(|width| PROGRAM.replace("i32", &format!("i{width}"))));
    let compile = |ctx: &Context, program: &String| {
        let (mut ir, module) = parse(ctx, program);
        optimize(&mut ir, module);
        text(&ir, module)
    };
    let alone = core();
    let expected = Vec::from_iter(programs.iter().map(|program| compile(&alone, program)));

    let (shared, barrier) = (core(), Barrier::new(2));
    let work = || {
        barrier.wait();
        Vec::from_iter(programs.iter().map(|program| compile(&shared, program)))
    };
    thread::scope(|scope| {
        for worker in [scope.spawn(work), scope.spawn(work)] {
            assert_eq!(worker.join().unwrap(), expected);
        }
    });
}
