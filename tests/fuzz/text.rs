//! Any bytes give a diagnostic or an IR, and an IR survives printing, importing and the passes.

// The path is spelled out since the fuzz target includes this file by its own.
#[path = "counterparts.rs"]
mod counterparts;

use ixir::analysis::Equivalence;
use ixir::context::Context;
use ixir::diagnostic::{Diagnostic, Renderer};
use ixir::ir::{Ir, Mapping, Op};
use ixir::text::{ParseOptions, PrintOptions};

use super::transforms;

/// Checks `source`, and returns whether it is a valid program.
pub(crate) fn run(source: &[u8]) -> bool {
    let ctx = Context::new(ixir::dialects::all());
    let parsed = parse(&ctx, source);
    check_without_templates(&ctx, source, &parsed);
    #[cfg(feature = "parallel")]
    super::text_threads::compare(&ctx, source, ixir::threads::Threads::Always);
    let (mut ir, module) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => {
            check_rendering(&ctx, source, &error);
            return false;
        }
    };
    check_reprint(&ir, module);
    check_import(&ir, module);
    if let Err(error) = module.verify(&ir) {
        check_rendering(&ctx, source, &error);
        return false;
    }
    for error in transforms::run_all(&mut ir, module, source.len()) {
        check_rendering(&ctx, source, &error);
    }
    true
}

type Parsed = Result<(Ir, Op), Diagnostic>;

fn parse(ctx: &Context, source: &[u8]) -> Parsed {
    let mut ir = Ir::new(ctx);
    let options = ParseOptions::new().file_name("input").allow_unregistered_dialects();
    let module = ir.parse_with(source, options);
    ir.check_integrity().unwrap();
    assert_eq!(ir.num_ops(), module.as_ref().map_or(0, |module| module.walk(&ir).count()));
    Ok((ir, module?))
}

fn print(ir: &Ir, module: Op, options: PrintOptions) -> Vec<u8> {
    let mut text = Vec::new();
    module.display(ir).with_options(options).write_to(&mut text).unwrap();
    text
}

fn check_rendering(ctx: &Context, source: &[u8], error: &Diagnostic) {
    let mut renderer = Renderer::new();
    renderer.add_source("input", source);
    let text = renderer.display(ctx, error).to_string();
    assert!(text.contains("error: "), "{text}");
    assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{text:?}");
}

/// The parser remembers no line that ends in a comment, so with comments it takes the long way.
fn check_without_templates(ctx: &Context, source: &[u8], parsed: &Parsed) {
    const COMMENT: &str = " //~";
    let lines: Vec<_> = source.split(|&byte| byte == b'\n').collect();
    let commented = parse(ctx, &lines.join(format!("{COMMENT}\n").as_bytes()));
    match (parsed, &commented) {
        (Ok((a, module_a)), Ok((b, module_b))) => {
            let options = PrintOptions::new().generic().debug_info();
            let expected = print(b, *module_b, options);
            // In the body of an unknown type or attribute, it is text like any other.
            if !contains(&expected, COMMENT) {
                assert_same_text(&print(a, *module_a, options), &expected);
            }
        }
        (Err(_), Err(_)) => {}
        // UTF-16 is known by the zeros among the first bytes, which a comment moves.
        (Err(error), _) if error.message().contains("the zero bytes of UTF-16") => {}
        (Err(error), _) | (_, Err(error)) => panic!("comments decide whether it fails: {error}"),
    }
}

fn check_reprint(ir: &Ir, module: Op) {
    let (custom, generic) = (PrintOptions::new(), PrintOptions::new().generic());
    let (plain, located) = (Equivalence::new(), Equivalence::new().locations());
    for (options, reference, equivalence) in [
        (custom, generic, plain),
        (generic, generic, plain),
        // Custom syntax has no place for the locations of implied terminators and arguments.
        (custom.debug_info(), generic, plain),
        (generic.debug_info(), generic.debug_info(), located),
    ] {
        let text = print(ir, module, options);
        let shown = String::from_utf8_lossy(&text);
        let (mut other, copy) =
            parse(ir.context(), &text).unwrap_or_else(|error| panic!("{error} in\n{shown}"));
        counterparts::adopt((ir, module), (&mut other, copy), equivalence == located);
        assert_same_text(&print(&other, copy, reference), &print(ir, module, reference));
        let holds = equivalence.holds_with((ir, module), (&other, copy), |_| false);
        assert!(holds, "the IR is not equivalent to its text:\n{shown}");
    }
}

/// A copy on a fresh context prints the same, and a copy of that on the first context is equivalent.
fn check_import(ir: &Ir, module: Op) {
    let mut other = Ir::new(&Context::new(ixir::dialects::all()));
    let copy = other.import_op(ir, module, &mut Mapping::default());
    other.check_integrity().unwrap();
    let options = PrintOptions::new().debug_info();
    assert_same_text(&print(&other, copy, options), &print(ir, module, options));

    let mut back = Ir::new(ir);
    let copy = back.import_op(&other, copy, &mut Mapping::default());
    assert!(Equivalence::new().locations().holds_with((ir, module), (&back, copy), |_| false));
}

#[track_caller]
fn assert_same_text(actual: &[u8], expected: &[u8]) {
    let show = String::from_utf8_lossy;
    assert!(actual == expected, "expected\n{}\nbut it is\n{}", show(expected), show(actual));
}

fn contains(text: &[u8], word: &str) -> bool {
    text.windows(word.len()).any(|window| window == word.as_bytes())
}

#[test]
fn counterparts_are_told_from_values_that_differ() {
    let ctx = &Context::default();
    let correspond = |a: &str, b: &str| {
        let blobs = r#"{-# dialect_resources: {builtin: {x: "0x0100000001", y: "0x0100000001",
            z: "0x0100000002"}} #-}"#;
        let read = |value| {
            parse(ctx, format!("\"u.a\"() {{a = [{value}]}} : () -> () {blobs}").as_bytes())
        };
        let ((ir, module), (mut other, copy)) = (read(a).unwrap(), read(b).unwrap());
        counterparts::adopt((&ir, module), (&mut other, copy), false);
        Equivalence::new().holds_with((&ir, module), (&other, copy), |_| false)
    };
    for (template, original, same, different) in [
        ("distinct[0]<>, distinct[$]<>", "1", "2", "0"),
        ("#u<dense_resource<x>>, dense_resource<$> : tensor<i8>", "y", "y", "x"),
        ("dense_resource<$> : tensor<i8>", "x", "y", "z"),
        ("affine_map<(i, j, k) -> ($)>", "i + (j + k)", "i + j + k", "i + j - k"),
        ("affine_set<(i, j) : ($)>", "i >= j", "i - j >= 0", "i == j"),
        ("sparse<$> : tensor<4xi8>", "[1], [2]", "1, 2", "2, 2"),
        ("sparse<$> : tensor<4xi8>", "[0, 1], [2, 3]", "[[0], [1]], [2, 3]", "[0, 1], [2, 4]"),
    ] {
        let [original, same, different] =
            [original, same, different].map(|part| template.replace('$', part));
        assert!(correspond(&original, &same), "{same}");
        assert!(!correspond(&original, &different), "{different}");
        assert!(!correspond(&different, &original), "{different}");
    }
}
