//! The flags that run passes.

use ixir::context::Attribute;
use ixir::ir::{Ir, Op};

use super::{OP, check, check_fails, feed, large_module, opt};

const FUNCTIONS: &str = "func.func private @f()\nfunc.func private @g()\n";

#[track_caller]
fn report(arguments: &[&str], input: &str) -> String {
    let output = feed(&mut opt(arguments), input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn passes_run_in_the_order_given_each_with_its_options() {
    let flags =
        ["--print-op-stats=json", "-symbol-dce", "--print-op-stats", "--mlir-disable-threading"];
    let expected = "{\n  \"builtin.module\" : 1,\n  \"func.func\" : 2\n}
Operations encountered:\n-----------------------\n  builtin.module , 1\n";
    assert_eq!(report(&flags, FUNCTIONS), expected);
}

#[test]
fn stripping_leaves_no_location() {
    let flags = ["--strip-debuginfo", "--mlir-print-debuginfo", "--mlir-print-local-scope"];
    let expected = "module {
  func.func @f(%arg0: i1 loc(unknown)) {
    return loc(unknown)
  } loc(unknown)
} loc(unknown)\n";
    check(&mut opt(&flags), "func.func @f(%a: i1) { return }", expected);
}

#[test]
fn dumps_show_only_the_op_of_the_pass() {
    let pipeline = "--pass-pipeline=builtin.module(func.func(strip-debuginfo))";
    let dump = |(name, moment)| {
        format!(
            "// -----// IR Dump {moment} StripDebugInfo (strip-debuginfo) //----- //\nfunc.func private @{name}()\n\n"
        )
    };
    let expected = [("f", "Before"), ("f", "After"), ("g", "Before"), ("g", "After")].map(dump);
    let flags = [pipeline, "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"];
    assert_eq!(report(&flags, FUNCTIONS), expected.concat());
}

#[test]
fn timing_has_a_row_for_each_step() {
    let pipeline = "builtin.module(func.func(strip-debuginfo,strip-debuginfo),symbol-dce)";
    let report = report(&["--mlir-timing", "--pass-pipeline", pipeline], FUNCTIONS);
    let rows: Vec<_> = report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    let expected = "Parser,Verifier,'func.func' Pipeline,  StripDebugInfo,  StripDebugInfo,SymbolDCE,Output,Rest,Total";
    assert_eq!(rows.join(","), expected);
}

#[test]
fn a_bad_pipeline_is_shown_with_a_caret() {
    check_fails(&mut opt(&["--pass-pipeline=any(nope)"]), OP, "\nany(nope)\n    ^\n");
    check_fails(&mut opt(&["--print-op-stats=json x=\x1b"]), OP, "has no option 'x'");
    check_fails(&mut opt(&["--pass-pipeline=any()", "--symbol-dce"]), OP, "cannot be used with");
    for empty in ["--pass-pipeline=", "--pass-pipeline= "] {
        assert_eq!(check_fails(&mut opt(&[empty]), OP, "error: expected"), "");
    }
}

#[test]
fn a_failing_pass_prints_no_module_and_can_be_expected() {
    let pipeline = "--pass-pipeline=any(any(symbol-dce))";
    let dumping = &mut opt(&[pipeline, "--mlir-print-ir-after-all"]);
    assert_eq!(check_fails(dumping, FUNCTIONS, "After SymbolDCE Failed (symbol-dce)"), "");
    let expecting = format!("// expected-error @below {{{{not a symbol table}}}}\n{FUNCTIONS}");
    check(&mut opt(&[pipeline, "--verify-diagnostics"]), expecting, "");
}

/// Runs a tool that has a pass of its own, and returns whether it succeeded and what it reported.
fn run_own(name: &'static str, edit: fn(&mut Ir, Op), flags: &[&str]) -> (bool, String) {
    let mut setup = ixir::opt::Setup::from(ixir::dialects::registry());
    setup.passes.add("Edits", move || {
        ixir::pass::from_fn(name, move |ir, op, _| {
            edit(ir, op);
            Ok(())
        })
    });
    let (arguments, mut errors) = (["tool"].iter().chain(flags), Vec::new());
    let status = ixir::opt::run(setup, arguments, &b"module {}"[..], std::io::sink(), &mut errors);
    (status == std::process::ExitCode::SUCCESS, String::from_utf8(errors).unwrap())
}

#[test]
fn verification_after_a_pass_can_be_turned_off() {
    let spoil = |ir: &mut Ir, op| ir.set_attribute(op, "plain", Attribute::string(ir, ""));
    let (succeeded, report) = run_own("spoil", spoil, &["--spoil"]);
    assert!(!succeeded && report.contains("(after the pass 'spoil')"), "{report}");
    assert_eq!(run_own("spoil", spoil, &["--spoil", "--verify-each=false"]), (true, String::new()));
}

#[test]
fn a_users_pass_may_remark_or_erase_the_module() {
    let (succeeded, report) = run_own("say", |ir, op| ir.emit(op.remark(ir, "hello")), &["--say"]);
    assert!(succeeded && report.starts_with("<stdin>:1:1: remark: hello\nmodule {}"), "{report}");
    let (succeeded, report) =
        run_own("output", |ir, op| ir.erase_op(op), &["--pass-pipeline=any(output)"]);
    assert!(!succeeded && report.contains("a pass has erased the module"), "{report}");
}

#[test]
fn flags_become_a_nested_pipeline_where_the_result_is_the_same() {
    let flags = ["--sroa", "--sccp", "--canonicalize", "--cse", "--mlir-timing"];
    let nested = ["'any' Pipeline", "  SROA", "SCCP", "'any' Pipeline", "  Canonicalizer", "  CSE"];
    // Only a pass on the whole module erases the constant.
    let as_given = ["SROA", "SCCP", "Canonicalizer", "CSE", "Output", "Rest"];
    for (first, expected_rows) in [("", nested), ("%c = arith.constant 1 : i8\n", as_given)] {
        let source = large_module(first);
        let flat = "--pass-pipeline=builtin.module(sroa,sccp,canonicalize,cse)";
        let expected = super::feed(&mut opt(&[flat]), &source).stdout;
        for threading in [&[][..], &["--mlir-disable-threading"]] {
            let output = super::feed(opt(&flags).args(threading), &source);
            assert!(output.status.success() && output.stdout == expected);
            let report = String::from_utf8(output.stderr).unwrap();
            let rows = report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1));
            assert_eq!(Vec::from_iter(rows.skip(2).take(6)), expected_rows);
        }
    }
}
