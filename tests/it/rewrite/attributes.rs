//! An op that canonicalization rebuilds keeps its attributes, and ops merge only if theirs agree.

use ixir::rewrite::PatternSet;

use super::run_greedy;
use crate::program::core;

/// The canonical form of a function with this body has the attribute `u.hint` on the `expected` ops.
/// `@` stands for that attribute, and `!` for an op with effects.
#[track_caller]
fn check(body: &str, expected: &str) {
    let body = body.replace('@', "{u.hint}").replace('!', "\"u.effect\"() : () -> ()");
    let source = format!(
        "func.func @f(%c: i1, %d: i1, %x: i8, %n: index) {{
          %true = arith.constant true
          %one = arith.constant 1 : i8
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %self = func.constant @g : () -> ()
          {body}
          return
        }}
        func.func private @g()"
    );
    let (ir, module) = run_greedy(PatternSet::canonical(&core()), &source);
    let marked = module.walk(&ir).filter(|op| op.attribute(&ir, "u.hint").is_some());
    let names = Vec::from_iter(marked.map(|op| op.name(&ir).as_str(&ir)));
    assert_eq!(names.join(" "), expected, "{}", module.display(&ir));
}

#[test]
fn ifs_that_agree_merge_into_one_with_their_attributes() {
    check("scf.if %c { ! } @  scf.if %c { ! } @", "scf.if");
    check("scf.if %c { scf.if %d { ! } @ } @", "scf.if");
    let yielding = |name| {
        format!(
            r#"%{name} = scf.if %c -> i8 {{ %v = "u.def"() : () -> i8  scf.yield @ %v : i8 }}
              else {{ scf.yield %x : i8 }}"#
        )
    };
    let both = format!(r#"{} {} "u.use"(%a, %b) : (i8, i8) -> ()"#, yielding("a"), yielding("b"));
    check(&both, "scf.yield");
}

#[test]
fn ifs_that_disagree_stay_apart() {
    check("scf.if %c { ! } @  scf.if %c { ! }  scf.if %c { ! } @", "scf.if scf.if");
    check("scf.if %c { scf.if %d { ! } } @", "scf.if");
    check("scf.if %c { scf.if %d { ! } @ }", "scf.if");
    check("scf.if %c { ! }  scf.if %c { ! scf.yield @ }", "scf.yield");
    check("%e = arith.xori %c, %true : i1  scf.if %c { ! } @  scf.if %e { ! } @", "scf.if scf.if");
}

#[test]
fn parallel_loops_keep_their_attributes() {
    check(
        "scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) { ! } @",
        "scf.parallel",
    );
    let head = |counter| format!("scf.parallel (%{counter}) = (%c0) to (%n) step (%c1)");
    for (inner, outer) in [("@", "@"), ("@", ""), ("", "@")] {
        check(
            &format!("{} {{ {} {{ ! }} {inner} }} {outer}", head("i"), head("j")),
            "scf.parallel",
        );
    }
}

#[test]
fn branches_keep_their_attributes() {
    check("cf.cond_br %c, ^a, ^b @  ^a: cf.br ^e  ^b: ! cf.br ^e  ^e:", "cf.cond_br");
    let switch = "cf.switch %x : i8, [default: ^e, 0: ^e, 1: ^b] @  ^b: ! cf.br ^e  ^e:";
    check(switch, "cf.switch");
    check("cf.br ^loop  ^loop: ! cf.cond_br %true, ^loop, ^e @  ^e:", "cf.br");
    let exits = "cf.cond_br %c, ^a, ^b  ^a: ! scf.yield @  ^b: ! scf.yield";
    check(&format!("scf.execute_region {{ {exits} }}"), "cf.br");
}

#[test]
fn a_call_that_becomes_direct_keeps_its_attributes() {
    check("func.call_indirect %self() @ : () -> ()", "func.call");
}

#[test]
fn an_arith_op_passes_its_attributes_to_the_one_that_replaces_it() {
    let wide = "%w = arith.extsi %x : i8 to i16  %eight = arith.constant 8 : i16";
    for (ops, ty, expected) in [
        ("%a = arith.addi %x, %one : i8  %r = arith.addi %a, %one @ : i8", "i8", "addi"),
        ("%a = arith.cmpi eq, %x, %one : i8  %r = arith.xori %a, %true @ : i1", "i1", "cmpi"),
        ("%r, %high = arith.mului_extended %x, %x @ : i8", "i8", "muli"),
        ("%low, %r = arith.mulsi_extended %x, %one @ : i8", "i8", "extsi"),
        ("%zero = arith.constant 0 : i8  %r = arith.select %c, %one, %zero @ : i8", "i8", "extui"),
        ("%a = arith.shrsi %w, %eight @ : i16  %r = arith.trunci %a : i16 to i8", "i8", "shrui"),
        (
            "%a = arith.muli %w, %w : i16  %b = arith.shrui %a, %eight : i16
            %r = arith.trunci %b @ : i16 to i8",
            "i8",
            "mulsi_extended",
        ),
    ] {
        check(&format!("{wide} {ops} \"u.use\"(%r) : ({ty}) -> ()"), &format!("arith.{expected}"));
    }
}
