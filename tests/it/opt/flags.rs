//! How flags are spelled, and what the print flags do.

use std::fs;

use ixir::diagnostic::Diagnostic;
use ixir::text::{DataSyntax, Parser, Printer};

use super::{OP, PRINTED, as_mlir, check, check_fails, feed, opt, outputs};

const GENERIC: &str = "\"builtin.module\"() ({\n  \"u.a\"() : () -> ()\n}) : () -> ()\n\n";

#[test]
fn a_flag_has_one_dash_or_two() {
    check(&mut opt(&["--mlir-print-op-generic"]), OP, GENERIC);
    check(&mut opt(&["-mlir-print-op-generic", "-", "--o", "-"]), OP, GENERIC);
}

#[test]
fn a_switch_takes_a_truth_value_and_the_last_one_counts() {
    for (value, expected) in
        [("false", PRINTED), ("0", PRINTED), ("FALSE", PRINTED), ("True", GENERIC), ("", GENERIC)]
    {
        let flag = format!("-mlir-print-op-generic={value}");
        check(&mut opt(&["-mlir-print-op-generic=1", &flag]), OP, expected);
    }
    check_fails(&mut opt(&["-mlir-print-op-generic=yes"]), OP, "use true or false");
}

#[test]
fn an_unknown_dialect_is_refused_with_the_name_of_the_flag() {
    check_fails(&mut opt(&["-allow-unregistered-dialect=0"]), OP, "--allow-unregistered-dialect");
}

#[test]
fn files_and_values_may_start_with_a_dash() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("-in.mlir"), OP).unwrap();
    fs::write(dir.path().join("-help"), OP).unwrap();
    check(opt(&["-in.mlir"]).current_dir(&dir), "", PRINTED);
    check(opt(&["--", "-help"]).current_dir(&dir), "", PRINTED);
    for (arguments, file) in [(&["-o", "-version"][..], "-version"), (&["-o=-x=y"], "-x=y")] {
        check(opt(arguments).current_dir(&dir), OP, "");
        assert_eq!(fs::read_to_string(dir.path().join(file)).unwrap(), PRINTED);
    }
}

#[test]
fn a_bad_command_line_has_exit_status_one() {
    check_fails(&mut opt(&["-split-input-fil"]), OP, "'--split-input-file'");
    check_fails(&mut opt(&["-oops"]), OP, "unexpected argument");
    check_fails(&mut opt(&["-o"]), OP, "a value is required");
    check_fails(&mut opt(&["a", "b\r\x1b[2J"]), OP, "unexpected argument");
}

#[test]
fn help_and_version_go_to_standard_output() {
    let version = concat!("ixir-opt ", env!("CARGO_PKG_VERSION"), "\n");
    check(&mut opt(&["-version"]), "", version);
    for flag in ["-h", "-help", "--help"] {
        let output = feed(&mut opt(&[flag]), "");
        assert!(output.status.success());
        let help = String::from_utf8(output.stdout).unwrap();
        assert!(
            help.contains("--verify-diagnostics") && help.contains("top-down=true: "),
            "{help}"
        );
    }
}

#[test]
fn each_print_flag_has_its_effect() {
    check(
        &mut opt(&["-mlir-print-debuginfo"]),
        OP,
        "module {\n  \"u.a\"() : () -> () loc(#loc1)\n} loc(#loc)\n\
         #loc = loc(\"<stdin>\":0:0)\n#loc1 = loc(\"<stdin>\":1:1)\n\n",
    );
    check(&mut opt(&["-mlir-print-local-scope"]), OP, "module {\n  \"u.a\"() : () -> ()\n}\n");
    check(
        &mut opt(&["-mlir-print-value-users"]),
        "%a = \"u.a\"() : () -> i1",
        "module {\n  %0 = \"u.a\"() : () -> i1 // unused\n}\n\n",
    );
}

#[test]
fn the_pipeline_has_a_short_flag() {
    let pipeline = "builtin.module(symbol-dce)";
    for flags in [&["-p", pipeline][..], &["--p", pipeline], &[&format!("-p={pipeline}")]] {
        assert_eq!(as_mlir(flags, "func.func private @f()").0, "module {\n}\n\n");
    }
}

#[test]
fn arguments_are_read_from_files() {
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(dir.path().join(name), text).unwrap();
        format!("@{}", dir.path().join(name).display())
    };
    let inner = write("inner", "\u{feff}-p 'builtin.module( symbol-dce )'\r\n");
    let outer = write("outer", &format!("'{inner}'\n\t--mlir-print-\"op\"\\-generic"));
    assert_eq!(as_mlir(&[&outer], &format!("{OP}func.func private @f()")).0, GENERIC);

    write("circle", "--cse @circle");
    check_fails(opt(&["@circle"]).current_dir(&dir), OP, "'circle' include themselves");
    check_fails(opt(&["@none"]).current_dir(&dir), OP, "cannot read '@none'");
}

#[test]
fn passes_and_dialects_are_listed() {
    let (passes, _) = outputs(&mut opt(&["--list-passes", "no such file"]), "");
    assert!(passes.starts_with(&format!("Passes:\n{:58}-   Fold", "  --canonicalize")), "{passes}");
    assert!(passes.contains(&format!("\n{:58}- ", "    --top-down")));
    assert!(passes.contains(&format!("\n{:58}- ", "    --region-simplify=<value>")));
    let flags = ["--show-dialects", "--dialects=scf,arith"];
    check(&mut opt(&flags), "?", "Available Dialects: arith,builtin,scf\n");
}

#[test]
fn without_an_implicit_module_the_only_op_is_the_root() {
    let flag = "--no-implicit-module";
    let function = "func.func @f() { %a = arith.constant 1 : i8  return }";
    for passes in ["--cse", "-p=func.func(cse)"] {
        assert_eq!(as_mlir(&[flag, passes], function).0, "func.func @f() {\n  return\n}\n\n");
    }
    assert_eq!(as_mlir(&[flag], OP).0, format!("{OP}\n"));
    check_fails(&mut opt(&[flag, "--cse"]), OP, "isolated from above");
    check_fails(&mut opt(&[flag, "-p=builtin.module(cse)"]), function, "cannot run a pipeline");
    check_fails(&mut opt(&[flag]), "", "one top-level op, found 0");
    check_fails(&mut opt(&[flag]), OP.repeat(2), "one top-level op, found 2");
}

#[test]
fn a_round_trip_keeps_data_whatever_the_output_elides() {
    let source = r#""u.a"() {a = dense<[1, 2]> : tensor<2xi8>, b = distinct[3]<>, c = dense_resource<r> : tensor<1xi8>} : () -> ()
        {-# dialect_resources: { builtin: { r: "0x0100000007" } } #-}"#;
    for other in ["--mlir-elide-elementsattrs-if-larger=1", "--no-implicit-module"] {
        assert_eq!(
            as_mlir(&["--verify-roundtrip", other], source),
            outputs(&mut opt(&[other]), source)
        );
    }
}

#[test]
fn a_round_trip_may_write_out_the_aliases_in_unknown_bodies() {
    let source = r#"#map = affine_map<(i) -> (i + 1)>
        #pair = [#map, distinct[0]<1>, @f]
        !inner = !u.t<#pair>
        "u.a"() ({
        ^entry(%a: !u.ptr<!inner> loc(fused<#u.at<#map>>["x"])):
          "u.b"() <{p = #u.p<#pair, (i1) -> i1> : !inner}> {m = #map, d = #pair} : () -> () loc(fused<#u.at<!inner>>["y"])
        }) : () -> ()"#;
    check(&mut opt(&["--verify-roundtrip"]), source, &outputs(&mut opt(&[]), source).0);
}

ixir::define_data! {
    struct Drifting: Attribute = "toy.drifting" { parameters: [value: i64], }
}

impl DataSyntax for Drifting {
    fn parse(parser: &mut Parser<'_>) -> Result<(i64,), Diagnostic> {
        Ok((parser.integer()? + 1,))
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.integer(self.value(printer.context()));
    }
}

#[test]
fn a_round_trip_shows_what_has_changed() {
    let mut registry = ixir::dialects::registry();
    registry.add_data::<Drifting>();
    let (source, mut errors) =
        (&b"module attributes {toy.a = #toy.drifting<1>} {}"[..], Vec::new());
    let status = ixir::opt::run(
        registry,
        ["tool", "--verify-roundtrip"],
        source,
        std::io::sink(),
        &mut errors,
    );
    let errors = String::from_utf8(errors).unwrap();
    assert_eq!(status, std::process::ExitCode::FAILURE);
    let (old, new) = errors.split_once(" comes back as ").unwrap();
    assert!(
        old.contains("through text fails")
            && old.contains("drifting<2>")
            && new.contains("drifting<3>"),
        "{errors}"
    );
}

#[cfg(feature = "bytecode")]
#[test]
fn bytecode_takes_part_in_round_trips_and_needs_no_module() {
    let flag = "--no-implicit-module";
    let bytes = feed(&mut opt(&[flag, "--emit-bytecode"]), OP).stdout;
    check(&mut opt(&[flag]), &bytes, &format!("{OP}\n"));
    check(&mut opt(&[]), &bytes, PRINTED);
    let has_result = "%a = \"u.a\"() : () -> i1";
    check_fails(&mut opt(&[flag, "--verify-roundtrip"]), has_result, "through bytecode fails");
}
