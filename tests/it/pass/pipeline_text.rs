//! Pipelines and options as text.

use ixir::context::Context;
use ixir::context::limits::MAX_PIPELINE_DEPTH;
use ixir::define_op;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::pass::{Analyses, Options, Pass, PassRegistry};

define_op! {
    struct M = "t.m" { traits: [IsolatedFromAbove], }
    struct F = "t.f" { traits: [IsolatedFromAbove], }
    struct G = "t.g" { traits: [IsolatedFromAbove], }
    struct Accented = "t.é" { traits: [IsolatedFromAbove], }
}

fn context() -> Context {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<M>();
    registry.add_op::<F>();
    registry.add_op::<G>();
    registry.add_op::<Accented>();
    Context::new(registry)
}

#[derive(Default)]
struct Tune {
    n: u8,
    on: bool,
    s: String,
}

impl Pass for Tune {
    fn name(&self) -> &str {
        "tune"
    }

    fn anchor(&self) -> Option<&str> {
        Some("t.f")
    }

    fn options<'a>(&'a mut self, options: &mut Options<'a>) {
        options.add("n", "A number", &mut self.n);
        options.add("on", "A switch", &mut self.on);
        options.add("s", "A string", &mut self.s);
    }

    fn run(&mut self, _: &mut Ir, _: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        Ok(())
    }
}

fn read(text: &str) -> Result<String, String> {
    let mut registry = PassRegistry::standard();
    registry.add("Has options", Tune::default);
    let pipeline = registry.parse(&context(), text);
    pipeline.map(|pipeline| pipeline.to_string()).map_err(|error| error.to_string())
}

#[track_caller]
fn check(text: &str, printed: &str) {
    assert_eq!(read(text).as_deref(), Ok(printed));
    assert_eq!(read(printed).as_deref(), Ok(printed));
}

#[track_caller]
fn check_error(text: &str, place: &str, message: &str) {
    let error = read(text).unwrap_err();
    assert!(error.starts_with(&format!("<pipeline>:{place}: error: ")), "{error}");
    assert!(error.contains(message), "{error}");
}

#[test]
fn a_pipeline_prints_back() {
    check(" t.m (\n t.f ( symbol-dce {} ) , any() ) ", "t.m(t.f(symbol-dce),any())");
    check(
        "t.m(t.f(symbol-dce),t.g(),t.f(strip-debuginfo))",
        "t.m(t.f(symbol-dce,strip-debuginfo),t.g())",
    );
}

#[test]
fn options_take_words_quotes_and_braces() {
    check("t.f(tune)", r#"t.f(tune{n=0 on=false s=""})"#);
    check("t.f(tune{on s=a,(é) n=1})", "t.f(tune{n=1 on=true s=a,(é)})");
    check("t.f(tune{on=1 s={a {b}}})", r#"t.f(tune{n=0 on=true s="a {b}"})"#);
    check(r#"t.f(tune{s='"}'''})"#, r#"t.f(tune{n=0 on=false s="""}'"})"#);
}

#[test]
fn errors_point_at_the_fault() {
    check_error("", "1:1", "expected an op name");
    check_error("symbol-dce", "1:1", "starts with the op that it runs on");
    check_error("t.m(\n  nope)", "2:3", "there is no pass 'nope'; try one of ");
    check_error("t.m(symbol-dce,)", "1:16", "expected the name of a pass");
    check_error("t.m(symbol-dce", "1:15", "expected ',' or ')'");
    check_error("t.m())", "1:6", "expected the end");
    check_error("t.m(tune)", "1:5", "write 't.f(tune)'");
    check_error("t.f(tune{x=1})", "1:10", "'tune' has no option 'x'; try one of n, on, s");
    check_error("t.f(tune{n=256})", "1:12", "the option 'n' of 'tune' cannot be '256'");
    check_error("t.f(tune{n})", "1:10", "needs a value");
    check_error("t.f(tune{s='})", "1:12", "never closed");
    check_error("t.f(tune{on", "1:12", "expected '}'");
}

#[test]
fn a_pipeline_is_for_an_op_that_passes_can_run_on() {
    check_error("t.m(func.fun(cse))", "1:5", "on 'func.fun': the dialect 'func' has no such op");
    check_error("any(t.f(scf.for()))", "1:9", "on 'scf.for': it is not isolated from above");
    check_error("bultin.module(cse)", "1:1", "its dialect is not registered");
    check_error("t.m(cse())", "1:5", "an op's name starts with its dialect");
}

#[test]
fn every_beginning_of_a_pipeline_is_an_error() {
    let text = r#"t.é(t.f(tune{s="é""" s={é{}} s='' on n=1},symbol-dce), any())"#;
    assert!(read(text).is_ok());
    text.char_indices().for_each(|(end, _)| assert!(read(&text[..end]).is_err()));
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| "t.m(".repeat(depth) + &")".repeat(depth);
    check(&nested(MAX_PIPELINE_DEPTH), &nested(MAX_PIPELINE_DEPTH));
    check_error(&nested(100_000), "1:513", "the limit of 128");
}

#[test]
#[should_panic(expected = "a pass named 'tune' is already registered")]
fn a_name_is_registered_once() {
    PassRegistry::new().add("", Tune::default).add("", Tune::default);
}

#[test]
fn lists_and_brackets_in_options_are_printed_so_that_they_read_back() {
    let (registry, ctx) = (PassRegistry::standard(), super::context());
    let reprint = |text: &str| registry.parse(&ctx, text).unwrap().to_string();
    for (given, printed) in [
        ("", ""),
        ("exclude=a,b", "exclude={a,b}"),
        ("exclude={ a, ,b }", "exclude={a,b}"),
        ("exclude=a(b, c{d=1 e}),f", "exclude={a(b, c{d=1 e}),f}"),
        (r#"exclude={'a,b',"c""}",it's}"#, r#"exclude={"a,b","c""}",it's}"#),
        ("exclude=a(", r#"exclude={"a("}"#),
    ] {
        let [given, printed] =
            [given, printed].map(|text| format!("any(symbol-privatize{{{text}}})"));
        assert_eq!([reprint(&given), reprint(&printed)], [&*printed; 2]);
    }
}
