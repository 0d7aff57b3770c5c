//! Printing the parts of a program, and IR that is broken or very deep.

use ixir::text::{Numbering, PrintOptions, Printed};

use super::{find, new_ir, parse, reprint, try_parse};

const PROGRAM: &str = r#"
%top = "u.top"() : () -> i1
module {
  "u.r"() ({
  ^entry(%a: i8):
    %p:2 = "u.pair"(%a) {m = affine_map<(i) -> (i)>} : (i8) -> (i1, i2)
    "u.br"(%p#1)[^exit] : (i2) -> ()
  ^exit:
    "u.end"() : () -> ()
  }) : () -> ()
}"#;

const PAIR: &str = r#"%1:2 = "u.pair"(%arg0) {m = affine_map<(d0) -> (d0)>} : (i8) -> (i1, i2)"#;

#[track_caller]
fn check_text(printed: Printed<'_>, expected: &str) {
    assert_eq!(printed.to_string(), expected);
}

#[test]
fn ops_and_values_print_with_the_names_that_they_have_in_the_file() {
    let (ir, module) = parse(PROGRAM);
    let pair = find(&ir, module, "u.pair");
    check_text(pair.display(&ir), PAIR);
    check_text(pair.result(&ir, 1).display(&ir), PAIR);
    check_text(pair.result(&ir, 1).display_as_operand(&ir), "%1#1");
    check_text(pair.operand(&ir, 0).display(&ir), "<block argument> of type 'i8' at index: 0");
    check_text(pair.operand(&ir, 0).display_as_operand(&ir), "%arg0");
}

#[test]
fn blocks_and_regions_print_alone() {
    let (ir, module) = parse(PROGRAM);
    let exit = find(&ir, module, "u.end").parent_block(&ir).unwrap();
    let exit_text = "^bb1:  // pred: ^bb0\n  \"u.end\"() : () -> ()\n";
    check_text(exit.display_as_operand(&ir), "^bb1");
    check_text(exit.display(&ir), exit_text);
    check_text(
        find(&ir, module, "u.r").region(&ir, 0).display(&ir),
        &format!(
            "{{\n^bb0(%arg0: i8):\n  {PAIR}\n  \"u.br\"(%1#1)[^bb1] : (i2) -> ()\n{exit_text}}}"
        ),
    );
}

#[test]
fn flags_apply_to_a_part() {
    let (ir, module) = parse(PROGRAM);
    let (pair, options) = (find(&ir, module, "u.pair"), PrintOptions::new());
    check_text(
        pair.display(&ir).with_options(options.debug_info()),
        &format!("{PAIR} loc(\"a\":6:12)"),
    );
    check_text(pair.display(&ir).with_options(options.local_scope()), &PAIR.replace("%1", "%0"));
}

#[test]
fn a_reused_numbering_prints_what_a_new_one_does() {
    let (ir, module) = parse(PROGRAM);
    for options in [PrintOptions::new(), PrintOptions::new().generic().value_users().debug_info()] {
        let numbering = Numbering::new(&ir, module, options);
        for op in module.walk(&ir) {
            let names = op.results(&ir).map(|value| value.display_as_operand(&ir));
            for printed in names.chain([op.display(&ir)]) {
                let expected = printed.with_options(options).to_string();
                check_text(printed.with_numbering(&numbering), &expected);
            }
        }
    }
}

#[test]
#[should_panic(expected = "another Ir")]
fn a_numbering_of_another_ir_is_refused() {
    let ((ir, module), (other, root)) = (parse(""), parse(""));
    _ = module.display(&ir).with_numbering(&Numbering::new(&other, root, PrintOptions::new()));
}

#[test]
fn dropped_and_foreign_operands_print_as_markers() {
    let (mut ir, module) = parse(PROGRAM);
    let (pair, branch) = (find(&ir, module, "u.pair"), find(&ir, module, "u.br"));
    ir.detach_op(pair);
    let text = branch.display(&ir).to_string();
    assert!(text.starts_with("\"u.br\"(<<") && text.ends_with(">>)[^bb1] : (i2) -> ()"), "{text}");
    ir.drop_all_op_uses(pair);
    ir.drop_all_uses(branch.successor(&ir, 0));
    let text = module.display(&ir).with_options(PrintOptions::new().value_users()).to_string();
    let line = text.lines().find(|line| line.contains("u.br")).unwrap();
    assert!(
        line.contains("\"u.br\"(<<") && line.contains(" : (<<") && !line.contains("^bb"),
        "{line}"
    );
}

#[test]
fn indentation_stops_growing_at_128_levels() {
    let text = reprint(&("module {".repeat(200) + &"}".repeat(200)), PrintOptions::new());
    let indents = text.lines().map(|line| line.len() - line.trim_start().len());
    assert!(indents.eq((0..200).chain((0..200).rev()).map(|level| 2 * level.min(128))));
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    const DEPTH: usize = 20_000;
    let work = || {
        for (open, close) in [("module {\n", "}\n"), ("\"u.r\"() ({\n", "}) : () -> ()\n")] {
            let text = reprint(&(open.repeat(DEPTH) + &close.repeat(DEPTH)), PrintOptions::new());
            assert_eq!(text.matches(open).count(), DEPTH);
            let mut ir = new_ir();
            assert!(try_parse(&mut ir, open.repeat(DEPTH)).is_err());
            assert_eq!(ir.num_ops(), 0);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
