//! Loading dialects from their TableGen definitions.

use super::{check, check_fails, opt, outputs};

const PIX: &str = "--load-dialect=examples/tablegen/pix.json";

#[test]
fn the_manuals_example_is_optimised_and_reported_on_as_it_says() {
    let manual = include_str!("../../../docs/tablegen.md");
    let (program, _) = outputs(&mut opt(&[PIX, "--cse", "examples/tablegen/blend.mlir"]), "");
    assert_eq!(program.matches("pix.blend multiply %arg0, %arg1 : !pix.image<3>").count(), 1);
    assert_eq!(program.matches("pix.show %0").count(), 2);

    let (listing, _) = outputs(&mut opt(&[PIX, "--show-dialects"]), "");
    let (names, report) = listing.split_once('\n').unwrap();
    assert!(names.contains(",pix,") && report.starts_with("pix: 2 of 3 ops"), "{listing}");
    assert!(manual.contains(report), "{report}");

    let quoted = manual.split("```tablegen\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(include_str!("../../../examples/tablegen/pix.td").contains(quoted));
}

#[test]
fn each_repetition_of_the_flag_loads_a_file() {
    let flags = [PIX, "-load-dialect", "tests/tablegen/more_ops.json"];
    let program = "module {\n  t.later now\n  func.func private @f(!pix.image<1>)\n}\n\n";
    check(&mut opt(&flags), program, program);
}

#[test]
fn a_definition_takes_the_place_of_a_dialect_only_if_that_is_left_out() {
    let (ops, op) = ("--load-dialect=tests/tablegen/ops.json", r#""arith.extra"() : () -> ()"#);
    check_fails(&mut opt(&[ops]), op, "arith.extra");
    check(&mut opt(&[ops, "--dialects=func,t"]), op, &format!("module {{\n  {op}\n}}\n\n"));
    check_fails(&mut opt(&[ops, "--dialects=func"]), op.replace("-> ()", "-> i1"), "0 results");
    check_fails(&mut opt(&[ops, "--dialects=u"]), "", "there is no dialect 'u'");
}

#[test]
fn a_file_that_cannot_be_loaded_is_named() {
    let source = "--load-dialect=examples/tablegen/pix.td";
    let error =
        "cannot load 'examples/tablegen/pix.td': not the output of 'llvm-tblgen --dump-json'";
    check_fails(&mut opt(&[source]), "", error);
    check_fails(&mut opt(&["--load-dialect=absent.json"]), "", "cannot load 'absent.json': ");
}
