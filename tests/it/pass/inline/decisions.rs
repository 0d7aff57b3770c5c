//! Which calls the pass inlines, and which functions it erases.

use std::cell::RefCell;
use std::rc::Rc;

use ixir::pass::{Inliner, PassManager, PassRegistry};

use super::{chain, check_result, check_unchanged, count, plain, run, square_and_call};
use crate::program::{core, find, parse};

#[test]
fn no_inline_is_respected_on_calls_and_on_functions() {
    check_unchanged(
        "func.func private @a() { return }
         func.func private @b() attributes {no_inline} { return }
         func.func @f() { call @a() {no_inline} : () -> ()  call @b() : () -> ()  return }",
    );
}

#[test]
fn a_call_that_becomes_direct_is_inlined_and_its_callee_erased() {
    let text = "
        func.func private @apply(%f: (i8) -> i8, %x: i8) -> i8 {
          %y = call_indirect %f(%x) : (i8) -> i8
          return %y : i8
        }
        func.func @f() -> i8 {
          %f = constant @square : (i8) -> i8
          %three = arith.constant 3 : i8
          %y = call @apply(%f, %three) : ((i8) -> i8, i8) -> i8
          return %y : i8
        }
        func.func private @square(%x: i8) -> i8 { %y = arith.muli %x, %x : i8  return %y : i8 }";
    let nine = "func.func @f() -> i8 { %y = arith.constant 9 : i8  return %y : i8 }";
    check_result(run(Inliner::new(), text), nine);
    assert_eq!(count(&run(Inliner::new().with_max_iterations(1), text), "func.call"), 1);
}

#[test]
fn a_function_that_something_else_refers_to_is_copied_and_kept() {
    let result = run(
        plain(),
        r#"func.func private @g(%c: i1) { cf.assert %c, ""  return }
           func.func @f(%c: i1) { call @g(%c) : (i1) -> ()  return }
           "u.table"() {entry = #u.ref<@g>} : () -> ()"#,
    );
    assert_eq!((count(&result, "cf.assert"), count(&result, "func.call")), (2, 0));
}

#[test]
fn the_last_use_moves_the_body() {
    let (mut ir, module) = parse(&core(), &chain(0, square_and_call));
    let original = find(&ir, module, "arith.muli");
    let mut passes = PassManager::new("builtin.module");
    passes.add(plain().with_max_callee_size(0).with_max_growth(0));
    passes.run(&mut ir, module).unwrap();
    assert_eq!(original.parent_op(&ir), Some(find(&ir, module, "func.func")));
    assert_eq!(ir.num_ops(), 4);
}

#[test]
fn recursion_ends_even_without_a_limit_on_size_or_growth() {
    let result = run(
        plain().with_cost_model(|_, _| true).with_max_growth(usize::MAX),
        "func.func private @self() { call @self() : () -> ()  call @self() : () -> ()  return }
         func.func private @a() { call @b() : () -> ()  call @b() : () -> ()  return }
         func.func private @b() { call @a() : () -> ()  call @a() : () -> ()  return }
         func.func private @dead() { call @dead() : () -> ()  return }
         func.func @f() { call @self() : () -> ()  call @a() : () -> ()  return }",
    );
    // Only `@b` is inlined, which leaves `@a` with four calls of itself.
    assert_eq!((count(&result, "func.func"), count(&result, "func.call")), (3, 8));
}

#[test]
fn growth_stays_within_the_budget_whatever_the_cost_model_says() {
    let doubling = chain(500, |next| {
        format!("%w = call {next}(%x) : (i32) -> i32\n%y = call {next}(%w) : (i32) -> i32")
    });
    let before = parse(&core(), &doubling).0.num_ops();
    for percent in [0, 80, 300] {
        let inliner = Inliner::new().with_cost_model(|_, _| true).with_max_growth(percent);
        let after = run(inliner, &doubling).0.num_ops();
        assert!(after <= before + before * percent / 100, "{before} ops have become {after}");
        assert!(percent == 0 || after > before, "nothing was copied");
    }
}

#[test]
fn a_chain_becomes_one_function_with_each_body_moved_once() {
    let sizes = Rc::new(RefCell::new(Vec::new()));
    let seen = sizes.clone();
    let inliner = Inliner::new().with_cost_model(move |_, candidate| {
        seen.borrow_mut().push((candidate.caller_size, candidate.callee_size));
        candidate.is_last_use && candidate.num_calls == 1
    });
    let result = run(inliner, &chain(1000, square_and_call));
    assert_eq!((count(&result, "func.func"), count(&result, "arith.muli")), (1, 1001));
    let expected = (0..1000).map(|i| (2 + i, 3)).chain([(1002, 2)]);
    assert!(sizes.borrow().iter().copied().eq(expected));
}

#[test]
fn a_result_that_is_handed_back_along_a_chain_reaches_all_its_users() {
    let text = chain(100, |next| {
        format!("%y = call {next}(%x) : (i32) -> i32\n%unused = arith.addi %y, %y : i32")
    });
    let (ir, module) = run(plain(), &text);
    assert_eq!(find(&ir, module, "arith.muli").uses(&ir).count(), 201);
}

#[test]
fn a_function_that_its_only_caller_leaves_still_has_its_own_calls_inlined() {
    let inliner = plain().with_cost_model(|ir, candidate| {
        candidate.caller.symbol_name(ir).is_some_and(|name| name.as_bytes(ir) != b"main")
    });
    let result = run(inliner, &chain(5, square_and_call));
    assert_eq!((count(&result, "func.func"), count(&result, "func.call")), (2, 1));
}

#[test]
fn the_pipeline_is_an_option_and_a_bad_one_is_an_error() {
    let text = "func.func @f(%x: i8) -> i8 { %y = arith.ori %x, %x : i8  return %y : i8 }";
    let ops_after = |pipeline: &str| {
        let (mut ir, module) = parse(&core(), text);
        let mut passes = PassManager::from(PassRegistry::standard().parse(&ir, pipeline).unwrap());
        passes.run(&mut ir, module).map(|()| ir.num_ops()).map_err(|error| error.to_string())
    };
    assert_eq!(ops_after("any(inline)"), Ok(3));
    assert_eq!(ops_after("any(inline{default-pipeline=''})"), Ok(4));
    assert_eq!(ops_after("any(inline{default-pipeline=cse,canonicalize})"), Ok(3));
    assert!(ops_after("any(inline{default-pipeline=nil})").unwrap_err().contains("no pass 'nil'"));
    assert!(ops_after("any(func.func(inline))").unwrap_err().contains("is not a symbol table"));
}
