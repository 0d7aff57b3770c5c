//! The locations of inlined ops.

use ixir::context::limits::MAX_NESTING;
use ixir::context::{Context, Location, LocationKind};

use super::{chain, plain, run, square_and_call};
use crate::program::find;

/// The lines of the frames of a location, innermost first.
fn frames(location: Location, ctx: &Context) -> Vec<u32> {
    match location.kind(ctx) {
        LocationKind::CallSite { callee, caller } => {
            [frames(callee, ctx), frames(caller, ctx)].concat()
        }
        _ => vec![location.position(ctx).unwrap().line],
    }
}

#[test]
fn ops_and_block_arguments_say_where_they_were_called() {
    let (ir, module) = run(
        plain(),
        "func.func private @g(%x: i1) {
           cf.br ^next(%x : i1)
         ^next(%y: i1):
           cf.assert %y, \"\"
           return
         }
         func.func @f(%x: i1) { call @g(%x) : (i1) -> ()  return }",
    );
    let assert = find(&ir, module, "cf.assert");
    assert_eq!(frames(assert.loc(&ir), &ir), [4, 7]);
    assert_eq!(frames(assert.operand(&ir, 0).loc(&ir), &ir), [3, 7]);
    assert_eq!(frames(assert.next(&ir).unwrap().loc(&ir), &ir), [5, 7]);
}

#[test]
fn a_long_chain_keeps_the_innermost_and_outermost_frames() {
    let moved = chain(600, square_and_call);
    let copied = chain(100, square_and_call).replace("private", "");
    for text in [moved, copied] {
        let (ir, module) = run(plain().with_max_growth(1000), &text);
        let main = module.region(&ir, 0).ops(&ir).next().unwrap();
        let products = main.walk(&ir).filter(|op| op.num_results(&ir) == 1);
        let stacks = Vec::from_iter(products.map(|op| frames(op.loc(&ir), &ir)));
        assert!(stacks.len() > 100);
        assert_eq!(stacks[2], [16, 12, 7, 2]);
        for (level, stack) in (0..).zip(stacks) {
            assert_eq!((stack[0], stack[stack.len() - 1]), (6 + 5 * level, 2));
            assert!(stack.len() <= 32);
        }
    }
}

#[test]
fn a_location_at_the_nesting_limit_gives_way_to_that_of_the_call() {
    let names = (0..MAX_NESTING).map(|i| format!("#l{} = loc(\"n\"(#l{i}))\n", i + 1));
    let aliases = format!("#l0 = loc(\"a\":1:1)\n{}", String::from_iter(names));
    let ctx = crate::program::core();
    let program = |depth: usize| {
        let aliases = Vec::from_iter(aliases.lines().take(depth + 1)).join("\n");
        format!(
            "{aliases}
             func.func private @g(%c: i1) {{ cf.assert %c, \"\" loc(#l{depth})  return }}
             func.func @f(%c: i1) {{ call @g(%c) : (i1) -> () loc(\"call\":7:1)  return }}"
        )
    };
    let is_readable = |text: &String| ixir::ir::Ir::new(&ctx).parse(text).is_ok();
    let deepest = (0..=MAX_NESTING).rev().map(program).find(is_readable).unwrap();
    let (ir, module) = run(plain(), &deepest);
    assert_eq!(find(&ir, module, "cf.assert").loc(&ir), Location::file(&ir, "call", 7, 1));
}
