//! The checks that the dialects' tests share, beside those in [`crate::program`].

use ixir::ir::{Ir, Op};
use ixir::text::ParseOptions;

use crate::program::{self, check_invalid, check_reprint, check_unreadable, core, parse};

/// A function whose arguments are named for their types, with `body` from its second line on.
pub(super) fn in_function(body: &str) -> String {
    format!(
        "func.func @f(%b: i1, %i: i32, %n: index, %f: f32, %vb: vector<2xi1>, %vi: vector<2xi32>, \
         %vf: vector<2xf32>, %t: tensor<?xi32>, %m: memref<2xi32>) {{\n{body}\nreturn\n}}"
    )
}

/// `source` is valid, and each of its forms reads back as the same program. Its custom form has
/// `custom` in it and its generic form `generic`, apart from indentation and the names of values.
#[track_caller]
pub(super) fn check_forms(source: &str, custom: &str, generic: &str) {
    let (ir, module) = parse(&core(), source);
    module.verify(&ir).unwrap();
    let printed = [module.display(&ir).to_string(), program::generic(&ir, module)];
    for (text, wanted) in printed.iter().zip([custom, generic]) {
        assert!(outline(text).contains(&outline(wanted)), "no `{wanted}` in\n{text}");
    }
    check_reprint(&ir, module);
}

/// [`check_forms`] for ops in a function that are written just as they print.
#[track_caller]
pub(super) fn check_op(custom: &str, generic: &str) {
    check_forms(&in_function(custom), custom, generic);
}

/// The parser or the verifier refuses `source`, with `message` in its error.
#[track_caller]
pub(super) fn check_refused(source: &str, message: &str) {
    let ctx = core();
    match Ir::new(&ctx).parse_with(source, ParseOptions::new().allow_unregistered_dialects()) {
        Ok(_) => check_invalid(&ctx, source, message),
        Err(_) => check_unreadable(&ctx, source, message),
    }
}

/// The valid `op` prints as `expected`, apart from indentation and the names of values.
#[track_caller]
pub(super) fn check_built(op: Op, ir: &Ir, expected: &str) {
    op.verify(ir).unwrap();
    assert_eq!(outline(&op.display(ir).to_string()), outline(expected));
}

/// Declares one test for each rule: its name, a source that breaks it, and part of the error.
macro_rules! rules {
    ($wrap:path; $($name:ident: $source:expr => $message:literal,)*) => {$(
        #[test]
        fn $name() {
            super::check::check_refused(&$wrap($source), $message);
        }
    )*};
}
pub(super) use rules;

fn outline(text: &str) -> String {
    let noise = regex_lite::Regex::new(r"(%)[\w#-]+(:\d)?|//.*").unwrap();
    noise.replace_all(text, "$1").split_whitespace().collect::<Vec<_>>().join(" ")
}
