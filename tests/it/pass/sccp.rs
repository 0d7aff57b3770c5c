//! What `sccp` finds constant.

use ixir::definition::{AnyType, CallLike, Callee};
use ixir::pass::{Analyses, Pass, PassManager, Sccp};
use ixir::prelude::*;

use super::parse;
use crate::program::{self, find};

fn run(text: &str) -> (Ir, Op) {
    let (mut ir, module) = parse(text);
    let mut manager = PassManager::new("builtin.module");
    manager.add(Sccp::new());
    manager.run(&mut ir, module).unwrap();
    ir.check_integrity().unwrap();
    (ir, module)
}

/// Checks what the unknown op `u.use` has as its operands afterwards: a constant, or `?`.
#[track_caller]
fn check_file(text: &str, expected: &str) {
    let (ir, module) = run(text);
    let describe =
        |value: Value| value.constant(&ir).map_or("?".into(), |c| c.display(&ir).to_string());
    let found = Vec::from_iter(find(&ir, module, "u.use").operands(&ir).map(describe));
    assert_eq!(found.join(", "), expected, "{}", module.display(&ir));
}

fn function(body: &str) -> String {
    format!(
        "func.func @f(%c: i1, %x: i8) {{
            %zero = arith.constant 0 : i8
            %one = arith.constant 1 : i8
            {body}
            return
        }}"
    )
}

#[track_caller]
fn check(body: &str, expected: &str) {
    check_file(&function(body), expected);
}

#[test]
fn a_constant_that_only_a_dead_path_would_change_is_found() {
    let body = r#"
        cf.br ^head(%one, %zero : i8, i8)
    ^head(%p: i8, %count: i8):
        %is_one = arith.cmpi eq, %p, %one : i8
        %next = arith.addi %count, %p : i8
        cf.cond_br %is_one, ^latch(%p : i8), ^latch(%x : i8)
    ^latch(%q: i8):
        cf.cond_br %c, ^head(%q, %next : i8, i8), ^exit
    ^exit:
        "u.use"(%q, %is_one, %count) : (i8, i1, i8) -> ()"#;
    check(body, "1 : i8, true, ?");
}

#[test]
fn constants_choose_among_regions() {
    let body = r#"
        %index = arith.index_cast %one : i8 to index
        %chosen = scf.index_switch %index -> i8 case 1 { scf.yield %zero : i8 } default { scf.yield %x : i8 }
        %skipped = scf.for %i = %one to %chosen step %one iter_args(%p = %one) -> i8 : i8 { scf.yield %x : i8 }
        %either = scf.if %c -> i8 { scf.yield %one : i8 } else { scf.yield %zero : i8 }
        %once = scf.while (%p = %one) : (i8) -> i8 {
            %again = arith.cmpi eq, %p, %zero : i8
            scf.condition(%again) %p : i8
        } do {
        ^body(%q: i8):
            scf.yield %x : i8
        }
        "u.use"(%chosen, %skipped, %either, %once) : (i8, i8, i8, i8) -> ()"#;
    check(body, "0 : i8, 1 : i8, ?, 1 : i8");
}

#[test]
fn an_inner_loop_is_decided_again_when_its_bound_turns_out_to_vary() {
    let body = r#"
        cf.br ^head(%one : i8)
    ^head(%bound: i8):
        %r = scf.for %i = %zero to %bound step %one iter_args(%p = %zero) -> i8 : i8 {
            %next = arith.addi %p, %one : i8
            scf.yield %next : i8
        }
        cf.cond_br %c, ^head(%x : i8), ^exit
    ^exit:
        "u.use"(%r) : (i8) -> ()"#;
    check(body, "?");
}

#[test]
fn constants_go_into_hidden_functions_and_out_of_all() {
    let callees = "
        func.func private @hidden(%p: i8) -> i8 { return %p : i8 }
        func.func private @taken(%p: i8) -> i8 { return %p : i8 }
        func.func @public(%p: i8) -> (i8, i8) { %two = arith.constant 2 : i8  return %p, %two : i8, i8 }";
    let body = r#"
        %address = constant @taken : (i8) -> i8
        %p = call @hidden(%one) : (i8) -> i8
        %q = call @taken(%one) : (i8) -> i8
        %r:2 = call @public(%one) : (i8) -> (i8, i8)
        "u.use"(%p, %q, %r#0, %r#1) : (i8, i8, i8, i8) -> ()"#;
    check_file(&(function(body) + callees), "1 : i8, ?, ?, 2 : i8");
}

#[test]
fn the_name_of_a_function_is_not_carried_into_another_symbol_table() {
    ixir::define_op! {
        struct FarCall = "demo.far_call" {
            operands: [argument: AnyType],
            properties: [callee: Attribute],
        }
    }

    impl CallLike for FarCall {
        fn call_target(self, ir: &Ir) -> Callee {
            Callee::Symbol(self.callee(ir))
        }

        fn call_operands(self, _: &Ir) -> std::ops::Range<usize> {
            0..1
        }
    }

    let text = r#"
        module @inner { func.func nested @g(%p: () -> ()) { "u.use"(%p) : (() -> ()) -> ()  return } }
        func.func @f() {
            %f = constant @f : () -> ()
            "demo.far_call"(%f) <{callee = @inner::@g}> : (() -> ()) -> ()
            return
        }"#;
    let mut registry = ixir::dialects::registry();
    registry.add_op::<FarCall>();
    let (mut ir, module) = program::parse(&Context::new(registry), text);
    Sccp::new().run(&mut ir, module, &mut Analyses::new()).unwrap();
    module.verify(&ir).unwrap();
    assert_eq!(find(&ir, module, "u.use").operand(&ir, 0).defining_op(&ir), None);
}

#[test]
fn a_fold_in_place_leaves_no_trace_of_a_guess() {
    let body = r#"
        cf.br ^head(%one : i8)
    ^head(%i: i8):
        %more = arith.cmpi slt, %i, %x : i8
        %next = arith.addi %i, %one : i8
        cf.cond_br %more, ^head(%next : i8), ^exit
    ^exit:"#;
    let (ir, module) = run(&function(body));
    assert!(module.display(&ir).to_string().contains("arith.cmpi slt, %0, %arg1"));
}

#[test]
fn a_fold_to_a_value_that_is_no_operand_follows_that_value() {
    let body = |next| {
        format!(
            r#"cf.br ^head(%one : i8)
        ^head(%a: i8):
            %sum = arith.addi %a, %x : i8
            %same = arith.subi %sum, %x : i8
            "u.use"(%same) : (i8) -> ()
            cf.cond_br %c, ^head({next} : i8), ^exit
        ^exit:"#
        )
    };
    check(&body("%one"), "1 : i8");
    check(&body("%zero"), "?");
}

#[test]
fn poison_spreads_but_replaces_no_other_value() {
    let body = r#"
        %poison = ub.poison : i8
        %sum = arith.addi %poison, %one : i8
        %either = scf.if %c -> i8 { scf.yield %poison : i8 } else { scf.yield %one : i8 }
        "u.use"(%sum, %either) : (i8, i8) -> ()"#;
    check(body, "#ub.poison, ?");
    let (ir, module) = run(&function(body));
    assert_eq!(module.display(&ir).to_string().matches("ub.poison").count(), 1);
}

#[test]
fn an_op_with_mixed_types_is_not_folded() {
    let body = r#"
        %zeros = arith.constant dense<0> : tensor<4xi8>
        %any = "u.any"() : () -> tensor<?xi8>
        %product = "arith.muli"(%any, %zeros) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
        "u.use"(%product) : (tensor<?xi8>) -> ()"#;
    check(body, "?");
}

#[test]
fn a_cycle_in_a_graph_region_is_not_taken_for_code_that_never_runs() {
    let text = r#"
        %c = "u.c"() : () -> i1
        %one = arith.constant 1 : i8
        %cycle = arith.addi %cycle, %one : i8
        %either = scf.if %c -> i8 { scf.yield %cycle : i8 } else { scf.yield %one : i8 }
        "u.use"(%either) : (i8) -> ()"#;
    check_file(text, "?");
}

#[test]
fn constants_are_merged_at_the_start_of_what_may_be_isolated() {
    let (ir, module) = run(&function(
        r#"scf.if %c {
            %two = arith.addi %one, %one : i8
            %again = arith.constant 2 : i8
            %marked = arith.constant {u.mark} 2 : i8
            "u.use"(%two, %again, %marked) : (i8, i8, i8) -> ()
        }
        "u.scope"() ({ %two = arith.addi %one, %one : i8  "u.use"(%two) : (i8) -> () }) : () -> ()"#,
    ));
    let expected = r#"module {
  func.func @f(%arg0: i1, %arg1: i8) {
    %c2_i8 = arith.constant 2 : i8
    %c1_i8 = arith.constant 1 : i8
    %c0_i8 = arith.constant 0 : i8
    scf.if %arg0 {
      %c2_i8_0 = arith.constant {u.mark} 2 : i8
      "u.use"(%c2_i8, %c2_i8, %c2_i8_0) : (i8, i8, i8) -> ()
    }
    "u.scope"() ({
      %c2_i8_0 = arith.constant 2 : i8
      "u.use"(%c2_i8_0) : (i8) -> ()
    }) : () -> ()
    return
  }
}"#;
    assert_eq!(module.display(&ir).to_string().trim_end(), expected);
}

#[test]
fn an_op_stays_if_a_detached_op_uses_a_value_in_it() {
    let body = "%r = scf.execute_region -> i8 {
        %p = arith.muli %x, %x : i8
        %q = arith.addi %p, %p : i8
        scf.yield %one : i8
    }";
    let (mut ir, module) = parse(&function(body));
    let detached = ir.clone_op(find(&ir, module, "arith.addi"));
    Sccp::new().run(&mut ir, module, &mut Analyses::new()).unwrap();
    assert_eq!(detached.operand(&ir, 0).defining_op(&ir), Some(find(&ir, module, "arith.muli")));
}

#[test]
fn a_deep_nest_needs_no_stack() {
    let depth = 20_000;
    let innermost = r#"%two = arith.addi %one, %one : i8  "u.use"(%two) : (i8) -> ()"#;
    check(&("scf.if %c {".repeat(depth) + innermost + &"}".repeat(depth)), "2 : i8");
}
