//! Any bytes give a diagnostic or an IR, and an IR survives printing and the passes.

use ixir::analysis::Equivalence;
use ixir::context::Context;
use ixir::diagnostic::{Diagnostic, Renderer};
use ixir::ir::{Ir, Op};
use ixir::pass::{Canonicalizer, Cse, PassManager};
use ixir::text::{ParseOptions, PrintOptions};

/// Checks `source`, and returns whether it is a valid program.
pub(crate) fn run(source: &[u8]) -> bool {
    let ctx = Context::new(ixir::dialects::registry());
    let parsed = parse(&ctx, source);
    check_without_templates(&ctx, source, &parsed);
    let (mut ir, module) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => {
            check_rendering(&ctx, source, &error);
            return false;
        }
    };
    check_reprint(&ir, module);
    if let Err(error) = module.verify(&ir) {
        check_rendering(&ctx, source, &error);
        return false;
    }
    let mut passes = PassManager::new("builtin.module");
    passes.add(Canonicalizer::new()).add(Cse::new());
    passes.run(&mut ir, module).unwrap_or_else(|error| panic!("{error}"));
    ir.check_integrity().unwrap();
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
        let (other, copy) =
            parse(ir.context(), &text).unwrap_or_else(|error| panic!("{error} in\n{shown}"));
        let form = |ir, module| match contains(&text, "affine_") {
            true => without_affine_bodies(&print(ir, module, reference.local_scope())),
            false => print(ir, module, reference),
        };
        assert_same_text(&form(&other, copy), &form(ir, module));
        if is_exact(&text) {
            let holds = equivalence.holds_with((ir, module), (&other, copy), |_| false);
            assert!(holds, "the IR is not equivalent to its text:\n{shown}");
        }
    }
}

/// Whether reading `text` has to give the very same types and attributes. Each parse makes its own
/// distinct attributes and resources. As in MLIR, the text shows neither how an affine sum is
/// bracketed nor the shape of a lone sparse index.
fn is_exact(text: &[u8]) -> bool {
    !["distinct", "dense_resource", "affine_", "sparse"].iter().any(|word| contains(text, word))
}

/// Without its brackets, an affine sum may simplify further each time that it is read, as in MLIR.
/// The tests of affine expressions check that it keeps its value.
fn without_affine_bodies(text: &[u8]) -> Vec<u8> {
    let text = text.escape_ascii().to_string();
    let mut parts = text.split("affine_");
    let start = parts.next().into_iter();
    let rest = parts.map(|part| match part.split_once(")>") {
        // The inputs and the number of results stay.
        Some((body, after)) => {
            format!("{:?} {} {after}", body.split(['-', ':']).next(), body.matches(',').count())
        }
        None => part.to_owned(),
    });
    start.map(str::to_owned).chain(rest).collect::<String>().into_bytes()
}

#[track_caller]
fn assert_same_text(actual: &[u8], expected: &[u8]) {
    let show = String::from_utf8_lossy;
    assert!(actual == expected, "expected\n{}\nbut it is\n{}", show(expected), show(actual));
}

fn contains(text: &[u8], word: &str) -> bool {
    text.windows(word.len()).any(|window| window == word.as_bytes())
}
