//! Diagnostics are rendered safely, reach the right handler, and are checked against expectations.

use std::thread;

use ixir::context::{Attribute, Context, Location};
use ixir::diagnostic::{Diagnostic, Expectations, Handlers, LineIndex, Renderer};

#[track_caller]
fn check_excerpt(source: impl AsRef<[u8]>, (line, column): (u32, u32), expected: &str) {
    let ctx = Context::default();
    let mut renderer = Renderer::new();
    renderer.add_source("f", source.as_ref());
    let error = Diagnostic::error(Location::file(&ctx, "f", line, column), "bad");
    assert_eq!(
        renderer.display(&ctx, &error).to_string(),
        format!("f:{line}:{column}: error: bad\n{expected}")
    );
}

#[track_caller]
fn check_rendering(ctx: &Context, location: Location, expected: &str) {
    assert_eq!(
        Renderer::new().display(ctx, &Diagnostic::warning(location, "odd")).to_string(),
        expected
    );
}

/// `emitted` lists errors by line, 0 standing for no place.
#[track_caller]
fn check_mismatches(source: &str, emitted: &[(u32, &str)], expected: &[&str]) {
    let ctx = Context::default();
    let at =
        |line| if line == 0 { Location::unknown(&ctx) } else { Location::file(&ctx, "f", line, 1) };
    let emitted: Vec<_> =
        emitted.iter().map(|&(line, message)| Diagnostic::error(at(line), message)).collect();
    let errors = match Expectations::parse(&ctx, "f", source, 1) {
        Ok(expectations) => expectations.mismatches(&ctx, &emitted),
        Err(error) => vec![error],
    };
    assert_eq!(errors.iter().map(Diagnostic::to_string).collect::<Vec<_>>(), expected);
}

#[test]
fn the_caret_stands_under_its_character() {
    check_excerpt("a\r\nbcd\r\n", (2, 2), "bcd\n ^\n");
    check_excerpt("a\tb", (1, 3), "a       b\n        ^\n");
    check_excerpt("é漢x", (1, 6), "é漢x\n   ^\n");
    check_excerpt("é漢x", (1, 4), "é漢x\n ^\n");
}

#[test]
fn a_place_outside_the_source_is_harmless() {
    check_excerpt("ab", (1, u32::MAX), "ab\n  ^\n");
    check_excerpt("ab", (1, 0), "ab\n^\n");
    check_excerpt("ab", (0, 0), "");
    check_excerpt("ab", (2, 1), "");
}

#[test]
fn a_long_line_is_cut_between_characters() {
    let (long, shown) = ("漢".repeat(50_000), |count| "漢".repeat(count));
    let expected = format!("...{}x{}...\n{:57}^\n", shown(27), shown(26), "");
    check_excerpt(format!("{long}x{long}"), (1, 150_001), &expected);
}

#[test]
fn control_characters_are_escaped_everywhere() {
    check_excerpt(b"\x1b\xff\xc2\x9bx", (1, 5), "\\u{1b}\\xff\\u{9b}x\n                ^\n");
    let ctx = Context::default();
    let error = Diagnostic::error(Location::file(&ctx, "\x07", 1, 1), "a\r\nb\x1b").located(&ctx);
    let expected = "\\u{7}:1:1: error: a\\r\n  b\\u{1b}";
    assert_eq!(error.to_string(), expected);
    assert_eq!(Renderer::new().display(&ctx, &error).to_string(), format!("{expected}\n"));
}

#[test]
fn a_file_name_is_escaped_alike_with_and_without_a_renderer() {
    let ctx = Context::default();
    let error = Diagnostic::error(Location::file(&ctx, b"\xe2\x80\xae\xff", 1, 1), "a");
    let expected = r"\u{202e}\xff:1:1: error: a";
    assert_eq!(Renderer::new().display(&ctx, &error).to_string(), format!("{expected}\n"));
    assert_eq!(error.located(&ctx).to_string(), expected);
}

#[test]
fn offsets_become_lines_and_columns() {
    let ctx = Context::default();
    let lines = LineIndex::new(&ctx, "f", "\u{feff}a\r\n\né\n");
    for (offset, line, column) in
        [(0, 1, 1), (3, 1, 1), (5, 1, 3), (6, 2, 1), (9, 3, 3), (10, 4, 1)]
    {
        assert_eq!(lines.location(offset), Location::file(&ctx, "f", line, column));
        assert_eq!(lines.range(offset..offset), lines.location(offset));
    }
}

#[test]
#[should_panic(expected = "offset 3 is past the end of 2 bytes")]
fn an_offset_past_the_source_is_misuse() {
    LineIndex::new(&Context::default(), "f", "ab").location(3);
}

#[test]
fn a_range_is_underlined_on_its_first_line() {
    let ctx = Context::default();
    let long = "x".repeat(500);
    for (source, bytes, expected) in [
        ("a漢b c", 1..5, " ^~~"),
        ("a\tb", 0..2, "^~~~~~~~"),
        ("abc\r\nd", 1..6, " ^~"),
        (&long, 0..500, &format!("{:~<160}", '^')),
    ] {
        let error = Diagnostic::error(LineIndex::new(&ctx, "f", source).range(bytes), "bad");
        let mut renderer = Renderer::new();
        renderer.add_source("f", source);
        assert_eq!(renderer.display(&ctx, &error).to_string().lines().last(), Some(expected));
    }
    for (range, expected) in [("1:3 to :1", "abc\n  ^\n"), ("1:1 to 0:3", "abc\n^\n")] {
        let backwards = Attribute::parse(&ctx, format!("loc(\"f\":{range})")).unwrap();
        let error = Diagnostic::error(backwards.as_location(&ctx).unwrap(), "bad");
        let mut renderer = Renderer::new();
        renderer.add_source("f", "abc");
        assert!(renderer.display(&ctx, &error).to_string().ends_with(expected), "{range}");
    }
}

#[test]
fn nested_locations_are_followed() {
    let ctx = &Context::default();
    let at = |line| Location::file(ctx, "f", line, 1);
    let callee = Location::name(ctx, "x", Location::fused(ctx, &[at(1), at(2)]));
    let expected =
        "f:1:1: warning: odd\nf:2:1: note: also comes from here\nf:3:1: note: called from here\n";
    check_rendering(ctx, Location::call_site(ctx, callee, at(3)), expected);
    check_rendering(ctx, Location::name(ctx, "x", Location::unknown(ctx)), "\"x\": warning: odd\n");
    check_rendering(ctx, Location::unknown(ctx), "warning: odd\n");

    let deep = (1..500).rfold(at(500), |caller, line| Location::call_site(ctx, at(line), caller));
    let callers: String =
        (2..=11).map(|line| format!("f:{line}:1: note: called from here\n")).collect();
    check_rendering(
        ctx,
        deep,
        &format!("f:1:1: warning: odd\n{callers}note: further places are left out\n"),
    );
}

#[test]
fn colour_marks_each_severity() {
    let ctx = Context::default();
    let error =
        Diagnostic::error(Location::unknown(&ctx), "a").note_at(Location::unknown(&ctx), "b");
    assert_eq!(
        Renderer::new().colored().display(&ctx, &error).to_string(),
        "\x1b[1;31merror\x1b[0m: \x1b[1ma\x1b[0m\n\x1b[1;36mnote\x1b[0m: \x1b[1mb\x1b[0m\n",
    );
}

#[test]
fn the_newest_handler_in_scope_is_asked_first() {
    let ctx = Context::default();
    let remark = |message| Diagnostic::remark(Location::unknown(&ctx), message);
    let mut handlers = Handlers::new();
    let outer = handlers.collect();
    let inner = handlers.collect();
    let filter =
        handlers.push(|_, diagnostic| (diagnostic.message() != "noise").then_some(diagnostic));
    handlers.emit(&ctx, remark("noise"));
    thread::scope(|scope| _ = scope.spawn(|| handlers.emit(&ctx, remark("first"))));
    assert_eq!(inner.take(), [remark("first")]);
    drop(inner);
    handlers.emit(&ctx, remark("second"));
    drop(filter);
    handlers.emit(&ctx, remark("noise"));
    assert_eq!(outer.take(), [remark("second"), remark("noise")]);
}

#[test]
fn expectations_name_their_lines() {
    let source = "// expected-error @below {{a}}\r
        // expected-error@+1{{b}}
        op // expected-errors are prose
        // expected-error @-1 {{c}}
        // expected-error @above {{d}}
        // expected-error @unknown {{e}}
        op // expected-error-re {{f({{[0-9]+}})}}";
    let emitted = [(3, "a"), (3, "a"), (3, "-b-"), (3, "c"), (3, "d"), (0, "e"), (7, "f(12)")];
    check_mismatches(source, &emitted, &[]);
}

#[test]
fn every_mismatch_is_reported() {
    let missing = "f:1:4: error: the expected error \"a\" never came";
    check_mismatches(
        "// expected-error {{a}}",
        &[(2, "a")],
        &["f:2:1: error: unexpected error: a", missing],
    );
    check_mismatches(
        "// expected-error {{a}}\n// expected-error @-1 {{a}}",
        &[(1, "a"), (1, "a")],
        &[],
    );
    check_mismatches(
        "// expected-remark {{a}}",
        &[(1, "a")],
        &[
            "f:1:1: error: unexpected error: a\nf:1:4: note: this expects the severity 'remark'",
            "f:1:4: error: the expected remark \"a\" never came",
        ],
    );
}

#[test]
fn notes_are_checked_in_a_later_part_of_a_file() {
    let ctx = Context::default();
    let at = |file| Location::file(&ctx, file, 40, 1);
    let source = "// expected-error {{a}}\n// expected-note @-1 {{b}}";
    let expectations = Expectations::parse(&ctx, "f", source, 40).unwrap();
    let error = Diagnostic::error(at("f"), "a").note_at(at("f"), "b").note_at(at("g"), "b");
    assert_eq!(
        format!("{:?}", expectations.mismatches(&ctx, &[error])),
        "[g:40:1: error: unexpected note: b]"
    );
}

#[test]
fn a_broken_expectation_is_an_error() {
    for target in ["@above", "@below", "@-1", "@+99999999999999999999"] {
        let error = "f:1:1: error: this expectation names a line that does not exist";
        check_mismatches(&format!("expected-error {target} {{{{a}}}}"), &[], &[error]);
    }
    check_mismatches(
        "expected-error-re {{a{{b}}",
        &[],
        &["f:1:1: error: bad regular expression: '{{' is never closed"],
    );
}
