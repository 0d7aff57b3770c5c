//! The reports on a run of passes: the pipeline, dumps of the IR, statistics and timing.

use super::{as_mlir, check_fails, feed, large_module, opt, outputs};

/// `cse` changes the first function, and `symbol-dce` erases the second.
const SOURCE: &str = "func.func @f(%x: i8) -> (i8, i8) {
  %a = arith.addi %x, %x : i8
  %b = arith.addi %x, %x : i8
  %c = arith.muli %x, %x : i8
  return %a, %b : i8, i8
}
func.func private @g()";

const PIPELINE: &str = "-p=builtin.module(func.func(cse,canonicalize),symbol-dce)";

fn headers(report: &str) -> Vec<&str> {
    let lines = report.lines().filter_map(|line| line.strip_prefix("// -----// IR Dump "));
    lines.map(|line| line.trim_end_matches(" //----- //")).collect()
}

#[test]
fn the_pipeline_is_dumped_for_each_part() {
    let pipeline = "-p=builtin.module(func.func(cse,mem2reg),symbol-privatize{exclude=f,g})";
    let expected = "Pass Manager with 2 passes:\nbuiltin.module(
  func.func(\n    cse,\n    mem2reg{region-simplify=true}\n  ),
  symbol-privatize{exclude={f,g}}\n)\n\n";
    let flags = [pipeline, "--dump-pass-pipeline", "--split-input-file"];
    assert_eq!(as_mlir(&flags, &format!("{SOURCE}\n// -----\n{SOURCE}")).1, expected.repeat(2));
    let empty = "Pass Manager with 0 passes:\nbuiltin.module(\n\n)\n\n";
    assert_eq!(as_mlir(&["--dump-pass-pipeline"], SOURCE).1, empty);
}

#[test]
fn dumps_are_for_the_named_passes() {
    let flags = [
        PIPELINE,
        "--mlir-print-ir-before=symbol-dce,sccp",
        "--mlir-print-ir-after=cse",
        "--mlir-print-ir-after=symbol-dce",
    ];
    let expected = [
        "After CSE (cse)",
        "After CSE (cse)",
        "Before SymbolDCE (symbol-dce)",
        "After SymbolDCE (symbol-dce)",
    ];
    assert_eq!(headers(&as_mlir(&flags, SOURCE).1), expected);
    check_fails(&mut opt(&["--mlir-print-ir-after=cse,nope"]), "", "'nope', which is no pass");
}

#[test]
fn after_change_leaves_out_the_passes_that_changed_nothing() {
    let flag = "--mlir-print-ir-after-change";
    assert_eq!(as_mlir(&[PIPELINE, flag], SOURCE).1, "");
    let (_, report) = as_mlir(&[PIPELINE, flag, "--mlir-print-ir-after-all"], SOURCE);
    assert_eq!(headers(&report), ["After CSE (cse)", "After SymbolDCE (symbol-dce)"]);
    let twice = ["--strip-debuginfo", "--strip-debuginfo", flag, "--mlir-print-ir-after-all"];
    assert_eq!(
        headers(&outputs(&mut opt(&twice), SOURCE).1),
        ["After StripDebugInfo (strip-debuginfo)"]
    );
}

#[test]
fn after_failure_shows_only_the_pass_that_failed() {
    let flag = "--mlir-print-ir-after-failure";
    assert_eq!(as_mlir(&[PIPELINE, flag, "--mlir-print-ir-after-all"], SOURCE).1, "");
    let failing = "-p=builtin.module(func.func(cse,symbol-dce))";
    for other in [flag, "--mlir-print-ir-after=cse", "--mlir-print-ir-after-change"] {
        let report =
            String::from_utf8(feed(&mut opt(&[failing, flag, other]), SOURCE).stderr).unwrap();
        assert_eq!(headers(&report), ["After SymbolDCE Failed (symbol-dce)"]);
    }
}

#[test]
fn module_scope_shows_the_whole_module_and_names_the_op() {
    let flags = [PIPELINE, "--mlir-print-ir-after=cse,symbol-dce", "--mlir-print-ir-module-scope"];
    let (_, report) = as_mlir(&flags, SOURCE);
    let expected = [
        "After CSE (cse) ('func.func' operation: @f)",
        "After CSE (cse) ('func.func' operation: @g)",
        "After SymbolDCE (symbol-dce) ('builtin.module' operation)",
    ];
    assert_eq!(headers(&report), expected);
    assert_eq!(report.matches("//----- //\nmodule {\n  func.func @f").count(), 3);
}

/// A release build of MLIR counts nothing, and prints only this.
const HEADING: &str = "\
===-------------------------------------------------------------------------===
                         ... Pass statistics report ...
===-------------------------------------------------------------------------===
";

#[test]
fn statistics_follow_the_pipeline_or_are_merged() {
    let flag = "--mlir-pass-statistics";
    assert_eq!(as_mlir(&[flag], SOURCE).1, format!("{HEADING}\n"));
    let pipeline = "-p=builtin.module(func.func(cse,sccp,cse),symbol-dce)";
    let tree = "'func.func' Pipeline
  CSE
    (S) 1 num-cse'd - Ops replaced by an equivalent one
    (S) 1 num-dce'd - Unused ops erased
  SCCP
  CSE
    (S) 0 num-cse'd - Ops replaced by an equivalent one
    (S) 0 num-dce'd - Unused ops erased
SymbolDCE
  (S) 1 num-dce'd - Symbols erased\n\n";
    assert_eq!(outputs(&mut opt(&[pipeline, flag]), SOURCE).1, format!("{HEADING}{tree}"));
    let list = "  CSE
    (S) 1 num-cse'd - Ops replaced by an equivalent one
    (S) 1 num-dce'd - Unused ops erased
  SCCP
  SymbolDCE
    (S) 1 num-dce'd - Symbols erased\n\n";
    let flags = [pipeline, flag, "--mlir-pass-statistics-display=list"];
    assert_eq!(outputs(&mut opt(&flags), SOURCE).1, format!("{HEADING}{list}"));
}

#[cfg(feature = "llvm")]
#[test]
fn slots_are_counted() {
    let source = "func.func @f(%c: i1, %x: i8) -> i8 {
        %i = arith.constant 0 : index
        %m = memref.alloca() : memref<2xi8>
        memref.store %x, %m[%i] : memref<2xi8>
        cf.cond_br %c, ^a, ^b
    ^a: %y = arith.addi %x, %x : i8
        memref.store %y, %m[%i] : memref<2xi8>
        cf.br ^b
    ^b: %r = memref.load %m[%i] : memref<2xi8>
        return %r : i8
    }";
    let (_, report) = outputs(&mut opt(&["--sroa", "--mem2reg", "--mlir-pass-statistics"]), source);
    for name in ["destructured slots", "new block args", "promoted slots"] {
        assert!(report.contains(&format!("(S) 1 {name} - ")), "{report}");
    }
}

#[test]
fn reports_do_not_depend_on_threads() {
    let source = large_module("func.func private @unchanged()\n");
    let flags = [
        PIPELINE,
        "--mlir-pass-statistics",
        "--mlir-print-ir-after-all",
        "--mlir-print-ir-after-change",
    ];
    let alone = outputs(opt(&flags).arg("--mlir-disable-threading"), &source);
    assert_eq!(headers(&alone.1).len(), 201);
    assert!(alone.1.contains("(S) 11800 num-dce'd"));
    assert!(outputs(opt(&flags).env("RAYON_NUM_THREADS", "3"), &source) == alone);
}

/// The timing report, with `N` for each number and the spaces before it.
fn timing(flags: &[&str]) -> String {
    let pipeline = "-p=builtin.module(func.func(cse,sccp),cse)";
    let (_, report) = outputs(opt(&[pipeline, "--mlir-timing"]).args(flags), SOURCE);
    regex_lite::Regex::new(r" *\d+\.\d+").unwrap().replace_all(&report, "N").into_owned()
}

#[test]
fn timing_can_be_json() {
    let expected = r#"[
{T"Parser", "passes": [
{}]},
{T"Verifier", "passes": [
{}]},
{T"'func.func' Pipeline", "passes": [
  {T"CSE", "passes": [
  {}]},
  {T"SCCP", "passes": [
  {}]},
{}]},
{T"CSE", "passes": [
{}]},
{T"Output", "passes": [
{}]},
{T"Rest"},
{T"Total"}
]
"#;
    let times = r#""wall": {"duration":N, "percentage":N}, "name": "#;
    assert_eq!(timing(&["--mlir-output-format=json"]).replace(times, "T"), expected);
    let list =
        timing(&["--mlir-output-format=json", "--mlir-timing-display=list"]).replace(times, "T");
    assert!(list.starts_with("[\n{T\"root\"},\n") && list.contains("\n{T\"SCCP\"},\n"), "{list}");
}

#[test]
fn timing_can_be_a_list_with_one_row_for_each_name() {
    let report = timing(&["--mlir-timing-display=list"]);
    let mut rows = Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("N (N%)  ")));
    rows[1..7].sort_unstable();
    assert_eq!(
        rows.join(","),
        "root,'func.func' Pipeline,CSE,Output,Parser,SCCP,Verifier,Rest,Total"
    );
}
