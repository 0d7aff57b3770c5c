//! The options of the standard passes and the lowerings.

use super::{as_mlir, check_fails, opt, outputs};

fn count(text: &str, word: &str) -> usize {
    text.matches(word).count()
}

/// It takes three rewrites to leave one sum.
const SUMS: &str = "func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %a = arith.addi %x, %c1 : i32
  %b = arith.addi %a, %c1 : i32
  %c = arith.addi %b, %c1 : i32
  %d = arith.addi %c, %c0 : i32
  return %d : i32
}";

#[test]
fn canonicalize_stops_at_its_limits() {
    for (options, sums) in [
        ("max-iterations=0", 4),
        ("max-iterations=1", 1),
        ("max-iterations=2 test-convergence", 1),
        ("max-iterations=-1 max-num-rewrites=-1", 1),
        ("max-num-rewrites=0", 4),
        ("max-num-rewrites=1 max-iterations=1", 3),
        ("max-num-rewrites=1", 1),
    ] {
        let (text, _) = as_mlir(&[&format!("--canonicalize={options}")], SUMS);
        assert_eq!(count(&text, "addi"), sums, "{options}");
    }
    let unfinished = "--canonicalize=max-iterations=1 test-convergence";
    check_fails(&mut opt(&[unfinished]), SUMS, "no fixed point");
    check_fails(&mut opt(&["--canonicalize=max-iterations=-2"]), SUMS, "or -1 for no limit");
}

#[test]
fn a_limit_on_rewrites_also_limits_the_rounds() {
    let step = |number| format!("%s{} = arith.addi %s{number}, %zero : i8\n", number + 1);
    let steps: String = (0..25).map(step).collect();
    let source = format!(
        "func.func @f(%s0: i8) -> i8 {{ %zero = arith.constant 0 : i8 {steps} return %s25 : i8 }}"
    );
    let sums = |options| count(&outputs(&mut opt(&[options]), &source).0, "addi");
    assert_eq!(sums("--canonicalize=max-num-rewrites=2"), 5);
    assert_eq!(sums("--canonicalize=max-num-rewrites=2 max-iterations=-1"), 0);
}

#[test]
fn canonicalize_can_start_at_the_last_op() {
    assert_eq!(count(&as_mlir(&["--canonicalize=top-down=false"], SUMS).0, "addi"), 1);
    let first_step = "--canonicalize=top-down=false max-iterations=1 max-num-rewrites=1";
    let (text, _) = outputs(&mut opt(&[first_step]), SUMS);
    assert_eq!((count(&text, "addi"), count(&text, ", %c1_i32")), (3, 3), "{text}");
}

#[test]
fn disabled_region_simplification_keeps_arguments_but_not_unreachable_blocks() {
    let source = r#"func.func @f(%x: i8) {
        cf.br ^loop(%x : i8)
    ^loop(%unused: i8):
        "u.effect"() : () -> ()
        cf.br ^loop(%x : i8)
    ^unreachable:
        return
    }"#;
    let (text, _) = as_mlir(&["--canonicalize=region-simplify=disabled"], source);
    assert_eq!((count(&text, "^bb1(%"), count(&text, "return")), (3, 0));
    assert_eq!(count(&as_mlir(&["--canonicalize"], source).0, "^bb1(%"), 0);
}

#[test]
fn patterns_can_be_chosen_by_name_while_folds_still_apply() {
    for (options, sums) in [
        ("disable-patterns=add", 3),
        ("disable-patterns={integer::add,xor}", 3),
        ("disable-patterns=xor", 1),
        ("enable-patterns=xor", 3),
        ("enable-patterns=xor,add", 1),
        ("enable-patterns=add disable-patterns=add", 3),
    ] {
        let (text, _) = outputs(&mut opt(&[&format!("--canonicalize={options}")]), SUMS);
        assert_eq!(count(&text, "addi"), sums, "{options}");
    }
    check_fails(
        &mut opt(&["--canonicalize=disable-patterns=dd"]),
        SUMS,
        "no pattern 'dd'; try one of add,",
    );
}

/// The callee has three ops, and the caller two.
const CALL: &str = "func.func private @square(%x: i8) -> i8 {
  %a = arith.muli %x, %x : i8
  %b = arith.muli %x, %x : i8
  return %a : i8
}
func.func @f(%x: i8) -> i8 {
  %a = call @square(%x) : (i8) -> i8
  return %a : i8
}";

#[test]
fn the_inliners_options_choose_calls_and_pipelines() {
    for (options, calls, products) in [
        ("default-pipeline= inlining-threshold=0", 1, 2),
        ("default-pipeline= inlining-threshold=149", 1, 2),
        ("default-pipeline= inlining-threshold=150", 0, 2),
        ("max-iterations=0", 0, 1),
        (
            "default-pipeline= op-pipelines=func.func(canonicalize{top-down=false max-iterations=1},cse)",
            0,
            1,
        ),
        ("op-pipelines={builtin.module(cse),func.func(symbol-privatize)}", 0, 2),
        ("op-pipelines=builtin.module(cse)", 0, 1),
    ] {
        let (text, _) = as_mlir(&[&format!("--inline={options}")], CALL);
        assert_eq!((count(&text, "call"), count(&text, "muli")), (calls, products), "{options}");
    }
    check_fails(&mut opt(&["--inline=op-pipelines=func.func(nope)"]), CALL, "no pass 'nope'");
}

#[test]
fn region_branches_can_keep_their_dead_values() {
    let source = "func.func @f(%x: i8, %c: i1) -> i8 {
        %r:2 = scf.if %c -> (i8, i8) { scf.yield %x, %x : i8, i8 } else { scf.yield %x, %x : i8, i8 }
        %dead = arith.addi %r#1, %x : i8
        return %r#0 : i8
    }";
    for (flag, pairs) in [("--remove-dead-values=canonicalize=0", 1), ("--remove-dead-values", 0)] {
        let (text, _) = outputs(&mut opt(&[flag]), source);
        assert_eq!((count(&text, "%0:2 = scf.if"), count(&text, "addi")), (pairs, 0));
    }
}

#[cfg(feature = "llvm")]
#[test]
fn the_lowering_to_llvm_can_be_limited_to_some_dialects() {
    let source = "func.func @f(%x: i32, %i: index) -> i32 {
        %a = arith.muli %x, %x : i32
        %j = index.casts %x : i32 to index
        cf.br ^next
    ^next:
        return %a : i32
    }";
    for (options, expected) in [
        ("filter-dialects=arith", "llvm.mul"),
        ("filter-dialects=func,cf", "llvm.func llvm.br llvm.return"),
        ("filter-dialects=index dynamic=false allow-pattern-rollback=0", "llvm.sext"),
    ] {
        let (text, _) = as_mlir(&[&format!("--convert-to-llvm={options}")], source);
        let lowered = text.split_whitespace().filter(|word| word.starts_with("llvm."));
        assert_eq!(Vec::from_iter(lowered).join(" "), expected);
    }
    for (options, error) in [
        ("filter-dialects=scf", "'scf' has no lowering"),
        ("filter-dialects=nope", "'nope' is not registered"),
        ("dynamic=1", "'dynamic' of 'convert-to-llvm' cannot be '1'"),
    ] {
        check_fails(&mut opt(&[&format!("--convert-to-llvm={options}")]), source, error);
    }
}

#[test]
fn a_pipeline_as_mlir_prints_it_can_be_read() {
    let pipeline = "-p=builtin.module(\
        canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true},\
        inline{default-pipeline=cse,canonicalize inlining-threshold=4294967295 max-iterations=4 \
               op-pipelines={func.func(cse,canonicalize{  max-iterations=1 top-down=false})}},\
        mem2reg{region-simplify=true},remove-dead-values{canonicalize=true},\
        convert-scf-to-cf{allow-pattern-rollback=true},symbol-privatize{exclude={f,g}})";
    let (text, _) = as_mlir(&[pipeline], CALL);
    assert!(text.contains("func.func @f") && !text.contains("@square"), "{text}");
}
