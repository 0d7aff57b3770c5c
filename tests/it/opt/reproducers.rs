//! Writing a file that repeats a failed run, and running it.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::context::Context;
use ixir::ir::Ir;
use ixir::pass::{self, PassManager, Reproducer};
use ixir::text::{ParseOptions, PrintOptions};

use super::{as_mlir, check_fails, opt, outputs};

const SOURCE: &str =
    "func.func @f() {\n  %a = arith.constant dense<[1, 2]> : tensor<2xi8>\n  return\n}\n";

/// What MLIR writes too.
const REPRODUCER: &str = r#"module {
  func.func @f() {
    %cst = arith.constant dense<[1, 2]> : tensor<2xi8>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse,symbol-dce))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
"#;

#[test]
fn a_failure_leaves_the_whole_input_and_the_pipeline_in_a_file() {
    let dir = tempfile::tempdir().unwrap();
    let run = |flags: &[&str]| {
        let mut command = opt(flags);
        command.arg("--mlir-pass-pipeline-crash-reproducer=r.mlir").current_dir(&dir);
        command
    };
    let path = dir.path().join("r.mlir");
    outputs(&mut run(&["--cse"]), SOURCE);
    assert!(!path.exists());

    let flags = [
        "-p=builtin.module(func.func(cse,symbol-dce))",
        "--mlir-disable-threading",
        "--mlir-elide-elementsattrs-if-larger=1",
        "--mlir-print-local-scope",
    ];
    for (flags, source) in
        [(&flags[..], SOURCE), (&flags, REPRODUCER), (&["--run-reproducer"], REPRODUCER)]
    {
        check_fails(
            &mut run(flags),
            source,
            "(in the pass 'symbol-dce') (the reproducer is in 'r.mlir')",
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), REPRODUCER);
        fs::remove_file(&path).unwrap();
    }
    fs::create_dir(&path).unwrap();
    check_fails(&mut run(&flags), SOURCE, "(cannot write the reproducer 'r.mlir': ");
}

#[test]
fn the_stored_pipeline_runs_on_request_before_other_flags() {
    let source = REPRODUCER.replace(",symbol-dce", "");
    assert_eq!(as_mlir(&[], &source).0, format!("{source}\n"));
    assert_eq!(
        as_mlir(&["--run-reproducer"], &source).0,
        "module {\n  func.func @f() {\n    return\n  }\n}\n\n"
    );
    let pipeline = |flag, source| {
        let (_, dump) = as_mlir(&["--run-reproducer", "--dump-pass-pipeline", flag], source);
        dump.split_whitespace().skip(5).collect::<String>()
    };
    assert_eq!(pipeline("--symbol-dce", &source), "builtin.module(func.func(cse),symbol-dce)");
    assert_eq!(pipeline("-p=builtin.module(cse)", &source), "builtin.module(cse)");
    assert_eq!(pipeline("--cse", SOURCE), "builtin.module(cse)");
}

#[test]
fn a_bad_reproducer_is_an_error() {
    for (old, new, error) in [
        ("verify_each", "other", "cannot have this 'other'"),
        ("each: true", "each: \"yes\"", "cannot have this 'verify_each'"),
        ("cse,", "nope,", "pipeline is invalid: <pipeline>:1:26: error: there is no pass 'nope'"),
    ] {
        check_fails(&mut opt(&["--run-reproducer"]), REPRODUCER.replace(old, new), error);
    }
}

#[test]
fn a_panic_on_a_nested_op_leaves_a_reproducer_for_that_op() {
    let (dir, mut ir) =
        (tempfile::tempdir().unwrap(), Ir::new(&Context::new(ixir::dialects::registry())));
    let module = ir.parse(SOURCE).unwrap();
    let function = module.region(&ir, 0).ops(&ir).next().unwrap();
    let path = dir.path().join("r.mlir");
    let mut manager = PassManager::new("func.func");
    manager.skip_verification().write_reproducer_on_failure(&path, PrintOptions::new());
    manager.add(pass::Cse::new()).add(pass::from_fn("crash", |_, _, _| panic!("on purpose")));
    let panic = catch_unwind(AssertUnwindSafe(|| manager.run(&mut ir, function))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"on purpose"));

    let copy =
        ir.parse_with(fs::read(path).unwrap(), ParseOptions::new().no_implicit_module()).unwrap();
    let reproducer = Reproducer::take(&mut ir, copy).unwrap();
    assert_eq!(reproducer.pipeline.as_deref(), Some("func.func(cse,crash)"));
    assert_eq!(reproducer.verify_each, Some(false));
    assert_eq!(copy.display(&ir).to_string(), SOURCE.replace("%a", "%cst"));
}
