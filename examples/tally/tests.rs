//! The compiler's tests. `.ci/tally` also compiles the programs to executables, and runs them.

#[path = "../../tests/interpreter/mod.rs"]
mod interpreter;

use std::fs;

use ixir::dialects::func::Func;
use ixir::prelude::*;
use ixir::text::PrintOptions;

use crate::{Stage, compile, context, lower};
use interpreter::{Outcome, Scalar};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The contents of the files in a directory of the package.
fn files(directory: &str) -> Vec<String> {
    let paths =
        fs::read_dir(format!("{ROOT}/{directory}")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn text_at(stage: Stage, source: &str) -> String {
    let mut ir = Ir::new(&context());
    let module = compile(&mut ir, "input", source, stage).unwrap();
    module.display(&ir).to_string()
}

/// Runs `main`, with the program lowered straight from `stage`.
fn run_from(stage: Stage, source: &str, arguments: &[Scalar]) -> Outcome {
    let mut ir = Ir::new(&context());
    let module = compile(&mut ir, "input", source, stage).unwrap();
    let mut passes = PassManager::new("builtin.module");
    lower::add_passes(&mut passes);
    passes.run(&mut ir, module).unwrap();
    let mut functions = module.walk(&ir).filter_map(|op| op.cast::<Func>(&ir));
    let main = functions.find(|function| function.sym_visibility(&ir).is_none()).unwrap();
    interpreter::call(&ir, main, arguments, 1_000_000)
}

/// Checks what `main` returns, when the program is lowered with and without optimizing it first.
#[track_caller]
fn check_answer(source: &str, answer: &str) {
    let units: i64 = answer.replace('.', "").parse().unwrap();
    for stage in [Stage::Generated, Stage::Optimized] {
        assert_eq!(run_from(stage, source, &[]), Ok(vec![Scalar::Int(units as u64)]), "{source}");
    }
}

#[track_caller]
fn check_error(source: &str, expected: &str) {
    let mut ir = Ir::new(&context());
    let error = compile(&mut ir, "input", source, Stage::Lowered).unwrap_err().located(&ir);
    assert!(error.to_string().contains(expected), "expected {expected:?} in {error:?}");
}

#[test]
fn the_programs_give_their_answers_however_they_are_saved() {
    let programs = files("examples/tally/programs");
    assert!(!programs.is_empty());
    for source in programs {
        let answer = source.lines().find_map(|line| line.strip_prefix("# Answer: ")).unwrap();
        check_answer(&source, answer);
        assert!(!text_at(Stage::Optimized, &source).contains("memref"), "a variable is in memory");
        let saved =
            format!("\u{feff}{}", source.trim_end().replace('\n', "\r\n").replace("    ", "\t"));
        assert_eq!(text_at(Stage::Lowered, &saved), text_at(Stage::Lowered, &source));
    }
}

#[test]
fn an_executable_keeps_its_names_apart_from_the_c_librarys() {
    let compiled = |source: &str| {
        let mut ir = Ir::new(&context());
        let module = compile(&mut ir, "input", source, Stage::Program);
        let text = module.and_then(|module| ixir::target::llvm::export(&mut ir, module));
        text.map_err(|error| error.located(&ir).to_string())
    };
    let recursive = "fn printf(n: int) -> int { if n > 0 { n = printf(n - 1); } return n; }";
    let text = compiled(&format!("{recursive} fn main() -> int {{ return printf(3); }}")).unwrap();
    for name in ["@main(", "@tally.main(", "@printf(", "@tally.printf("] {
        assert!(text.contains(name), "no {name} in {text}");
    }
    let error = compiled("fn main(n: int) -> int { return n; }").unwrap_err();
    assert!(error.contains("input:1:9") && error.contains("takes no parameters"), "{error}");
}

#[test]
fn arithmetic_keeps_its_digits() {
    for (expression, answer) in [
        ("0.1 + 0.20", "0.300"),
        ("1 - 2.5 - 3", "-4.500"),
        ("2 + 1.5 * 1.05", "3.575"),
        ("-1.00 / 0.3", "-3.330"),
        ("-7.5 % 2", "-1.500"),
        ("-2.79 as dec(1)", "-2.700"),
        ("(90000000000.0000 / 2.0000) as int", "45000000000.000"),
        ("(9223372036854775807 + 1) / 1000000000000000000", "-9.000"),
    ] {
        check_answer(&format!("fn main() -> dec(3) {{ return {expression}; }}"), answer);
    }
}

#[test]
fn each_comparison_picks_its_branch() {
    for (comparison, answer) in
        [("==", "010"), ("!=", "101"), ("<", "100"), ("<=", "110"), (">", "001"), (">=", "011")]
    {
        let source = format!(
            "fn f(x: int) -> int {{ let r = 0; if x {comparison} 0.0 {{ r = 1; }} return r; }}
             fn main() -> int {{ return 100 * f(-1) + 10 * f(0) + f(1); }}"
        );
        check_answer(&source, answer);
        assert!(!text_at(Stage::Optimized, &source).contains("tally.if"));
    }
}

#[test]
fn factors_are_gathered_and_equal_calls_merged() {
    let source = "fn f(x: int) -> int { return f(x); }
        fn main(x: int) -> dec(2) { return 1.5 * (f(x) * 1 + 0 + (f(x) + (x - x))) * 2.0; }";
    let expected = "\
  tally.func @main(%arg0: !tally.dec<0>) -> !tally.dec<2> {
    %0 = tally.const 300 : !tally.dec<2>
    %1 = tally.call @f(%arg0) : (!tally.dec<0>) -> !tally.dec<0>
    %2 = tally.add %1, %1 : !tally.dec<0>
    %3 = tally.mul %2, %0 : (!tally.dec<0>, !tally.dec<2>) -> !tally.dec<2>
";
    let text = text_at(Stage::Optimized, source);
    assert!(text.contains(expected), "{text}");
}

#[test]
fn optimizing_keeps_the_result_for_arguments_that_are_not_known() {
    let source = "fn f(x: int) -> dec(2) { return 1.5 * (x * 1 + 0) * 2.0 + (x - x); }
        fn main(x: int) -> dec(2) { let y = f(x); if 1 < 2 { y = y + f(x) / 7; } return y; }";
    for x in [0, 1, -13, 1 << 40, i64::MAX, i64::MIN] {
        let [before, after] = [Stage::Generated, Stage::Optimized]
            .map(|stage| run_from(stage, source, &[Scalar::Int(x as u64)]));
        assert!(
            before.is_ok() && interpreter::refines(&before, &after),
            "{x}: {before:?}, {after:?}"
        );
    }
}

#[test]
fn the_dialect_reads_what_it_prints() {
    for source in files("examples/tally/programs") {
        let (mut ir, text) = (Ir::new(&context()), text_at(Stage::Generated, &source));
        let module = ir.parse(&text).unwrap();
        let generic = module.display(&ir).with_options(PrintOptions::new().generic()).to_string();
        let copy = ir.parse(generic).unwrap();
        copy.verify(&ir).unwrap();
        assert_eq!(copy.display(&ir).to_string(), text);
        assert!(!text.contains('"'), "some op is in generic form: {text}");
    }
}

#[test]
fn the_verifier_refuses_what_the_front_end_would_not_build() {
    for (body, expected) in [
        ("%r = tally.mul %x, %x : (!d, !d) -> !d", "needs a product of scale 2"),
        ("%r = tally.div %x, %x : (!d, !d) -> !d", "needs a dividend of scale 2"),
        ("%r = tally.const 1 : i64", "tally.dec"),
        ("%r = tally.if %c -> !d { tally.yield %x : !d } else { ^b: }", "there are 0 and 1"),
        ("tally.while (%y = %x : !d) { tally.yield %y : !d } do {}", "and 'i1'"),
        ("%r = tally.call @g() : () -> !d", "does not name a 'tally.func'"),
        ("%r = tally.call @f(%x) : (!d) -> !d", "there are 1 and 2"),
    ] {
        let text = format!("!d = !tally.dec<1>\ntally.func @f(%x: !d, %c: i1) {{\n{body}\n}}");
        let mut ir = Ir::new(&context());
        let error = ir.parse(text).unwrap().verify(&ir).unwrap_err();
        assert!(error.message().contains(expected), "expected {expected:?} in {error:?}");
    }
}

#[test]
fn mistakes_are_reported_where_they_are() {
    let check = |body, expected| {
        check_error(&format!("fn main(x: int) -> int {{\n{body} return x; }}"), expected)
    };
    check("x = y;", "input:2:5: error: 'y' is not defined");
    check("x = g();", "input:2:5: error: 'g' is not defined");
    check("if x < 1 { let y = 1; } y = 2;", "input:2:25: error: 'y' is not defined");
    check("let x = 1;", "input:2:5: error: 'x' is defined twice\ninput:1:9: note: first here");
    check("x = main();", "input:2:5: error: the call has the wrong number of arguments");
    check("x = x * 0.5;", "input:2:7: error: this dec(1) would lose digits");
    check("x = 1 as dec(9);", "input:2:10: error: invalid '!tally.dec': 9 digits");
    check("x = 0.00001 / 0.00001;", "input:2:13: error: invalid '!tally.dec': 10 digits");
    check("x = 99999999999999999999;", "input:2:5: error: bad number: number too large");
    check("x = 1.2.3;", "input:2:5: error: bad number: invalid digit");
    check("while x { }", "input:2:9: error: expected a comparison");
    check("x = ;", "input:2:5: error: expected an expression");
    check_error("fn mian() -> int { return 0; }", "error: expected a function called 'main'");
    check_error("fn f() -> int { }", "input:1:17: error: expected 'return'");
}

#[test]
fn depth_is_bounded() {
    let check =
        |body: String, expected| check_error(&format!("fn main() -> int {{ {body}"), expected);
    check("if x < 1 {".repeat(100_000), "levels deep");
    check(format!("return {}", "(".repeat(100_000)), "levels deep");
    check(format!("return {}", "-".repeat(100_000)), "levels deep");
    check(format!("return 1{}", " + 1".repeat(100_000)), "split it");
    check(
        format!("return {}1{}", "(".repeat(99), (" + 1".repeat(99) + ")").repeat(99)),
        "split it",
    );

    let (open, close) = ("if x < 1 {".repeat(190), "}".repeat(190));
    let deepest = format!("let x = 0; {open} x = 1{}; {close} return x;", " + 1".repeat(199));
    check_answer(&format!("fn main() -> int {{ {deepest} }}"), "200");
}

#[test]
fn a_warning_points_into_the_function_that_was_inlined() {
    let source = "fn f(x: int) -> int {\n  return 1 / x;\n}\nfn main() -> int { return f(2 - 2) + 2 * f(0); }";
    let mut ir = Ir::new(&context());
    let warnings = ir.handlers_mut().collect();
    compile(&mut ir, "input", source, Stage::Lowered).unwrap();
    let shown =
        Vec::from_iter(warnings.take().into_iter().map(|each| each.located(&ir).to_string()));
    assert_eq!(shown, ["input:2:12: warning: this divides by zero, if it is reached"]);
}

#[test]
fn the_tutorial_quotes_this_compiler_and_its_output() {
    let programs = files("examples/tally/programs");
    let stages = [Stage::Generated, Stage::Optimized, Stage::Lowered];
    let outputs = programs.iter().flat_map(|source| stages.map(|stage| text_at(stage, source)));
    let unindented = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let known =
        [("mlir", outputs.collect()), ("tally", programs), ("rust", files("examples/tally"))];

    let tutorial = fs::read_to_string(format!("{ROOT}/docs/tutorial.md")).unwrap();
    for (language, texts) in known {
        let fence = format!("```{language}");
        let quotes = Vec::from_iter(
            tutorial.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap()),
        );
        assert!(!quotes.is_empty());
        for quote in quotes {
            let is_in = |text: &String| unindented(text).contains(&unindented(quote.trim()));
            assert!(
                texts.iter().any(is_in),
                "the tutorial has drifted from the {language}: {quote}"
            );
        }
    }
}
