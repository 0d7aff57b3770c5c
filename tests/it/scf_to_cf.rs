//! The lowering of scf to branches.

use ixir::dialects::func::Func;
use ixir::ir::{Ir, Op, Walk};
use ixir::lower::scf_to_cf;
use ixir::rewrite::{PatternSet, Rewriter, apply_once_in_order};

use crate::interpreter::{self, Scalar};
use crate::program::{core, find, parse};

/// A function of `%n` that returns the `index` called `%r`.
fn function(body: &str) -> String {
    format!(
        "func.func @f(%n: index) -> index {{
           %0 = arith.constant 0 : index  %1 = arith.constant 1 : index  %3 = arith.constant 3 : index
           {body}
           return %r : index
         }}"
    )
}

#[track_caller]
fn lower(source: &str) -> (Ir, Op) {
    let (mut ir, module) = parse(&core(), source);
    module.verify(&ir).unwrap();
    scf_to_cf::lower_nested(&mut Rewriter::new(&mut ir), module).unwrap();
    module.verify(&ir).unwrap();
    assert!(module.walk(&ir).all(|op| op.name(&ir).dialect(&ir) != "scf"));
    (ir, module)
}

/// For each input, the lowered function gives this result and then these observed values.
#[track_caller]
fn check_runs(body: &str, runs: &[(u64, &[u64])]) {
    let (ir, module) = lower(&function(body));
    let function = find(&ir, module, "func.func").cast::<Func>(&ir).unwrap();
    for &(input, expected) in runs {
        let expected = Vec::from_iter(expected.iter().copied().map(Scalar::Int));
        assert_eq!(interpreter::call(&ir, function, &[Scalar::Int(input)], 10_000), Ok(expected));
    }
}

/// The lowering fails on the second line of `source`, and changes nothing.
#[track_caller]
fn check_refused(source: &str, message: &str) {
    let (mut ir, module) = parse(&core(), source);
    let before = ir.revision();
    let error = scf_to_cf::lower_nested(&mut Rewriter::new(&mut ir), module).unwrap_err();
    assert!(error.message().contains(message) && error.to_string().contains(":2:"), "{error}");
    assert!(ir.revision() == before);
}

#[test]
fn conditionals_take_the_right_branch() {
    check_runs(
        r#"%small = arith.cmpi ult, %n, %3 : index
           scf.if %small { "test.observe"(%n) : (index) -> index }
           %r = scf.if %small -> index { scf.yield %1 : index } else {
             %inner = scf.execute_region -> index no_inline {
               %is_three = arith.cmpi eq, %n, %3 : index
               cf.cond_br %is_three, ^a, ^b
             ^a: scf.yield %0 : index
             ^b: scf.yield %n : index
             }
             scf.yield %inner : index
           }"#,
        &[(2, &[1, 2]), (3, &[0]), (9, &[9])],
    );
}

#[test]
fn a_switch_compares_all_64_bits() {
    check_runs(
        "%r = scf.index_switch %n -> index
         case 5 { scf.yield %1 : index }
         case 0x300000005 { scf.yield %3 : index }
         case -1 { scf.yield %n : index }
         default { scf.yield %0 : index }",
        &[(5, &[1]), (0x3_0000_0005, &[3]), (0x7_0000_0005, &[0]), (u64::MAX, &[u64::MAX])],
    );
}

#[test]
fn a_counted_loop_keeps_its_signedness() {
    let sum = |sign| {
        format!(
            "%r = scf.for {sign} %i = %n to %3 step %1 iter_args(%count = %0) -> index {{
               %next = arith.addi %count, %1 : index
               scf.yield %next : index
             }}"
        )
    };
    check_runs(&sum(""), &[(0, &[3]), (3, &[0]), (u64::MAX, &[4])]);
    check_runs(&sum("unsigned"), &[(0, &[3]), (u64::MAX, &[0])]);
}

#[test]
fn a_while_loop_has_a_body_only_if_it_needs_one() {
    let repeat = |body| {
        format!(
            "%r, %s = scf.while (%a = %1, %b = %0) : (index, index) -> (index, index) {{
               %twice = arith.addi %a, %a : index
               %continues = arith.cmpi ult, %twice, %n : index
               scf.condition(%continues) %twice, %b : index, index
             }} do {{
             ^bb0(%a: index, %b: index):
               {body} : index, index
             }}"
        )
    };
    let (forwards, adds) = ("scf.yield %a, %b", "%c = arith.addi %a, %1 : index  scf.yield %c, %b");
    check_runs(&repeat(forwards), &[(0, &[2]), (9, &[16])]);
    check_runs(&repeat(adds), &[(0, &[2]), (9, &[14])]);
    let blocks = |body| {
        let (ir, module) = lower(&function(&repeat(body)));
        find(&ir, module, "func.func").region(&ir, 0).blocks(&ir).count()
    };
    assert_eq!([forwards, "scf.yield %b, %a", adds].map(blocks), [3, 4, 4]);
}

#[test]
fn a_parallel_loop_reduces_over_all_dimensions() {
    check_runs(
        r#"%r, %most = scf.parallel (%i, %j) = (%0, %1) to (%n, %3) step (%1, %1) init (%3, %0) -> (index, index) {
             %product = arith.muli %i, %j : index
             scf.reduce(%product, %product : index, index) {
             ^bb0(%a: index, %b: index):
               %sum = arith.addi %a, %b : index
               scf.reduce.return %sum : index
             }, {
             ^bb0(%a: index, %b: index):
               %is_more = arith.cmpi ugt, %a, %b : index
               %max = scf.if %is_more -> index { scf.yield %a : index } else { scf.yield %b : index }
               scf.reduce.return %max : index
             }
           }
           "test.observe"(%most) : (index) -> index"#,
        &[(0, &[3, 0]), (4, &[21, 6])],
    );
}

#[test]
fn a_forall_visits_its_grid_in_order() {
    check_runs(
        r#"scf.forall (%i, %j) = (0, 5) to (%n, 9) step (1, 2) {
             "test.observe"(%i, %j) : (index, index) -> (index, index)
           }
           scf.forall () in () { "test.observe"(%3) : (index) -> index }
           %r = arith.addi %n, %0 : index"#,
        &[(0, &[0, 3]), (2, &[2, 0, 5, 0, 7, 1, 5, 1, 7, 3])],
    );
}

#[test]
fn attributes_of_dialects_move_to_the_branches() {
    let (ir, module) = lower(
        "func.func @f(%n: index, %c: i1) {
           scf.for %i = %n to %n step %n {} {hint = #llvm.loop_annotation<mustProgress = true>, plain}
           scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {} {u.parallel}
           scf.if %c { scf.yield {u.exit} } {u.likely}
           return
         }",
    );
    for back_edge in ["hint", "u.parallel"].map(|name| find(&ir, module, name)) {
        assert_eq!(back_edge.successor(&ir, 0).next(&ir), back_edge.parent_block(&ir));
    }
    let names = ["u.likely", "u.exit"].map(|name| find(&ir, module, name).name(&ir).as_str(&ir));
    assert_eq!(names, ["cf.cond_br", "cf.br"]);
    assert!(module.walk(&ir).all(|op| op.attribute(&ir, "plain").is_none()));
}

#[test]
fn what_cannot_be_lowered_is_an_error_at_its_op() {
    check_refused("%c = arith.constant true\nscf.if %c {}", "only one block");
    for (body, message) in [
        (r#""u.wrap"() ({ scf.if %c {} "u.end"() : () -> () }) : () -> ()"#, "unknown op's"),
        ("scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {}", "shared outputs"),
        (
            r#"scf.forall (%i) in (4) { scf.forall.in_parallel { "u.op"() : () -> () } }"#,
            "its terminator",
        ),
        (r#"scf.execute_region { "u.end"() : () -> () }"#, "unknown terminator"),
    ] {
        check_refused(
            &format!("func.func @f(%c: i1, %t: tensor<4xf32>) {{\n{body}\nreturn }}"),
            message,
        );
    }
}

#[test]
fn a_malformed_op_is_an_error() {
    for (body, message) in [
        (r#""scf.if"() ({ scf.yield }, {}) : () -> ()"#, "operand"),
        (r#""scf.if"(%c) ({ ^bb0: }, {}) : (i1) -> ()"#, "empty"),
        (
            r#""scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()"#,
            "induction variable",
        ),
        ("%r = scf.while : () -> i1 { scf.condition(%c) } do { scf.yield }", "results"),
        ("%r = scf.while : () -> i1 { scf.condition(%c) %r : i1 } do { scf.yield }", "own result"),
        (
            "scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 { scf.reduce(%c : i1) { scf.reduce.return %c : i1 } }",
            "two arguments",
        ),
    ] {
        check_refused(&format!("func.func @f(%c: i1, %n: index) {{\n{body}\nreturn }}"), message);
    }
}

#[test]
fn unreachable_blocks_and_unknown_ops_with_branches_are_lowered() {
    lower(
        r#"func.func @f(%c: i1, %n: index) {
             "u.wrap"() ({ cf.br ^next  ^next: scf.if %c {} "u.end"() : () -> () }) : () -> ()
             return
           ^dead:
             %r = scf.for %i = %n to %n step %n iter_args(%a = %r) -> i1 { scf.yield %a : i1 }
             return
           }"#,
    );
}

#[test]
fn the_patterns_give_the_same_result() {
    let source = function(
        "%r = scf.for %i = %0 to %n step %1 iter_args(%a = %0) -> index {
           %b = scf.index_switch %i -> index case 1 { scf.yield %i : index } default { scf.yield %a : index }
           scf.yield %b : index
         }",
    );
    let (mut ir, module) = parse(&core(), &source);
    let mut patterns = PatternSet::new(&ir);
    scf_to_cf::add_patterns(&mut patterns);
    apply_once_in_order(&mut Rewriter::new(&mut ir), Walk::ops(module).pre_order(), &patterns);
    let (other, expected) = lower(&source);
    assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
}

ixir::define_op! {
    struct Scope = "t.scope" { regions: [body], terminator: "t.end", }
    struct End = "t.end" { traits: [Terminator], }
}

#[test]
fn no_region_of_one_block_is_split() {
    let mut registry = ixir::dialects::registry();
    ixir::add_ops!(registry: Scope, End);
    let (mut ir, module) = parse(
        &ixir::context::Context::new(registry),
        r#"func.func @f(%c: i1, %n: index) {
             "t.scope"() ({ scf.if %c {} {in_scope} "t.end"() : () -> () }) : () -> ()
             scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {
               scf.if %c {} {in_loop}
               scf.reduce(%c : i1) { ^bb0(%a: i1, %b: i1): scf.if %a {} {in_reduce} scf.reduce.return %b : i1 }
             }
             return
           }"#,
    );
    for op in ["in_scope", "in_loop", "in_reduce"].map(|name| find(&ir, module, name)) {
        let error = scf_to_cf::lower_op(&mut Rewriter::new(&mut ir), op).unwrap_err();
        assert!(error.message().contains("only one block"), "{error}");
    }
}

#[test]
fn a_deep_nest_needs_no_stack() {
    let depth = 20_000;
    let nest = "scf.if %c {".repeat(depth) + &"}".repeat(depth);
    let (ir, module) = lower(&format!("func.func @f(%c: i1) {{ {nest} return }}"));
    assert_eq!(find(&ir, module, "func.func").region(&ir, 0).blocks(&ir).count(), 2 * depth + 1);
}

#[cfg(feature = "llvm")]
#[test]
fn the_stack_slots_of_a_loop_move_to_the_entry_block() {
    let ctx = ixir::context::Context::new(ixir::dialects::all());
    let body = "%four = arith.constant 4 : index  %m = memref.alloca(%four) : memref<?xindex>
                memref.store %n, %m[%0] : memref<?xindex>";
    for header in [
        "scf.for %j = %0 to %n step %1",
        "scf.parallel (%j) = (%0) to (%n) step (%1)",
        "scf.forall (%j) in (%n)",
        "scf.forall () in ()",
    ] {
        let nest = format!("scf.for %i = %0 to %n step %1 {{ {header} {{ {body} }} }}");
        let (mut ir, module) = parse(&ctx, &function(&(nest + "%r = arith.constant 0 : index")));
        scf_to_cf::lower_nested(&mut Rewriter::new(&mut ir), module).unwrap();
        module.verify(&ir).unwrap();
        let block = find(&ir, module, "memref.alloca").parent_block(&ir).unwrap();
        assert!(block.is_entry(&ir), "{header}");
    }
}
