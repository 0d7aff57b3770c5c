//! Pipelines and options as text.

use ixir::context::limits::MAX_PIPELINE_DEPTH;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::pass::{Analyses, Options, Pass, PassRegistry};

use super::context;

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
        Some("f")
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
    check(" m (\n f ( symbol-dce {} ) , any() ) ", "m(f(symbol-dce),any())");
    check("m(f(symbol-dce),g(),f(strip-debuginfo))", "m(f(symbol-dce,strip-debuginfo),g())");
}

#[test]
fn options_take_words_quotes_and_braces() {
    check("f(tune)", r#"f(tune{n=0 on=false s=""})"#);
    check("f(tune{on s=a,(é) n=1})", "f(tune{n=1 on=true s=a,(é)})");
    check("f(tune{on=1 s={a {b}}})", r#"f(tune{n=0 on=true s="a {b}"})"#);
    check(r#"f(tune{s='"}'''})"#, r#"f(tune{n=0 on=false s="""}'"})"#);
}

#[test]
fn errors_point_at_the_fault() {
    check_error("", "1:1", "expected an op name");
    check_error("symbol-dce", "1:1", "starts with the op that it runs on");
    check_error("m(\n  nope)", "2:3", "there is no pass 'nope'; try one of ");
    check_error("m(symbol-dce,)", "1:14", "expected the name of a pass");
    check_error("m(symbol-dce", "1:13", "expected ',' or ')'");
    check_error("m())", "1:4", "expected the end");
    check_error("m(tune)", "1:3", "write 'f(tune)'");
    check_error("f(tune{x=1})", "1:8", "'tune' has no option 'x'; try one of n, on, s");
    check_error("f(tune{n=256})", "1:10", "the option 'n' of 'tune' cannot be '256'");
    check_error("f(tune{n})", "1:8", "needs a value");
    check_error("f(tune{s='})", "1:10", "never closed");
    check_error("f(tune{on", "1:10", "expected '}'");
}

#[test]
fn every_beginning_of_a_pipeline_is_an_error() {
    let text = r#"é(f(tune{s="é""" s={é{}} s='' on n=1},symbol-dce), any())"#;
    assert!(read(text).is_ok());
    text.char_indices().for_each(|(end, _)| assert!(read(&text[..end]).is_err()));
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| "m(".repeat(depth) + &")".repeat(depth);
    check(&nested(MAX_PIPELINE_DEPTH), &nested(MAX_PIPELINE_DEPTH));
    check_error(&nested(100_000), "1:257", "the limit of 128");
}

#[test]
#[should_panic(expected = "a pass named 'tune' is already registered")]
fn a_name_is_registered_once() {
    PassRegistry::new().add("", Tune::default).add("", Tune::default);
}
