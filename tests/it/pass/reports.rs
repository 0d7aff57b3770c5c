//! The passes that write a report.

use ixir::diagnostic::Diagnostic;
use ixir::pass::{Analyses, Pass, PrintOpStats, ViewOpGraph};

use super::parse;

fn run(mut pass: impl Pass, text: &str) -> Result<(), Diagnostic> {
    let (mut ir, module) = parse(text);
    pass.run(&mut ir, module, &mut Analyses::new())
}

fn stats(pass: PrintOpStats, text: &str) -> String {
    let mut out = Vec::new();
    run(pass.with_writer(&mut out), text).unwrap();
    String::from_utf8(out).unwrap()
}

fn graph(text: &str) -> String {
    let mut out = Vec::new();
    run(ViewOpGraph::new().with_writer(&mut out), text).unwrap();
    String::from_utf8(out).unwrap()
}

fn ops(names: &[&str]) -> String {
    names.iter().map(|name| format!("\"{name}\"() : () -> ()\n")).collect()
}

#[test]
fn counts_line_up_at_the_dialects_dot() {
    let expected = "Operations encountered:
-----------------------
        a.b.c    , 2
  builtin.module , 1
          plain  , 1
";
    assert_eq!(stats(PrintOpStats::new(), &ops(&["plain", "a.b.c", "a.b.c"])), expected);
}

#[test]
fn names_stay_text_in_counts() {
    let text = ops(&[r#"u.\"\1Bé"#]);
    let expected = "{\n  \"builtin.module\" : 1,\n  \"u.\\\"\\u001b\\u00e9\" : 1\n}\n";
    assert_eq!(stats(PrintOpStats::new().json(), &text), expected);
    assert!(stats(PrintOpStats::new(), &text).contains(r#"u."\u{1b}é"#));
    let long = stats(PrintOpStats::new(), &ops(&[&"u".repeat(100_000), "u.a", "u.b"]));
    assert!(long.len() < 101_000);
}

#[test]
fn a_report_that_cannot_be_written_is_an_error() {
    let error = run(PrintOpStats::new().with_writer(&mut [0; 4][..]), "").unwrap_err();
    assert!(error.message().starts_with("cannot write the report: "), "{error}");
}

#[test]
fn the_graph_has_an_edge_for_each_use_and_branch() {
    let graph = graph(
        "func.func @f(%a: i32) {
          %b = arith.addi %a, %a : i32
          cf.br ^next(%b : i32)
        ^next(%c: i32):
          return
        }",
    );
    let counts =
        [("-> op", ":in"), (":out0:s", ":in1"), ("-> block", "penwidth"), ("cluster_", "_block")]
            .map(|(a, b)| {
                graph.lines().filter(|line| line.contains(a) && line.contains(b)).count()
            });
    assert_eq!(counts, [3, 1, 1, 3], "{graph}");
    assert!(graph.contains(">%arg0: i32<") && graph.contains(">^bb1<"), "{graph}");
}

#[test]
fn names_and_strings_stay_text_in_the_graph() {
    let graph = graph(r#""u.<i>&\\N\1B"() {"</td>\FF" = "\"]"} : () -> ()"#);
    assert!(graph.contains(r"<b>u.&#60;i&#62;&#38;\\N\\u{1b} </b>"), "{graph}");
    assert!(graph.contains(r"&#60;/td&#62;\\xff = &#34;\\22&#93;&#34;"), "{graph}");
}

#[test]
fn the_graph_is_linear_in_the_ops() {
    let long = graph(&format!(r#""u.a"() {{s = "{}"}} : () -> ()"#, "é".repeat(10_000)));
    assert!(long.contains('…') && long.len() < 2_000, "{long}");
    let deep = graph(&("module {".repeat(10_000) + &"}".repeat(10_000)));
    assert!(deep.len() < 10_000 * 1_000);
    assert_eq!(deep.matches('{').count(), deep.matches('}').count());
}
