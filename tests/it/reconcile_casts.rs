//! `reconcile-unrealized-casts`.

use ixir::lower::reconcile_casts::reconcile_nested;
use ixir::rewrite::Rewriter;

use crate::program::{core, parse};

#[track_caller]
fn check(before: &str, after: &str) {
    let read = |text: &str| {
        let text = text.replace("CAST", "builtin.unrealized_conversion_cast");
        parse(&core(), &format!("%a, %b = \"u.def\"() : () -> (i8, i1)\n{text}"))
    };
    let ((mut ir, module), (other, expected)) = (read(before), read(after));
    reconcile_nested(&mut Rewriter::new(&mut ir), module);
    module.verify(&ir).unwrap();
    assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
}

#[test]
fn a_chain_that_returns_to_earlier_types_is_bypassed() {
    check(
        r#"%0 = CAST %a, %b : i8, i1 to f32
           %1 = CAST %0 : f32 to f64
           %2 = CAST %1 : f64 to f32
           %3:2 = CAST %2 : f32 to i8, i1
           %4 = CAST %a : i8 to i8
           "u.use"(%2, %3#1, %3#0, %4) : (f32, i1, i8, i8) -> ()"#,
        r#"%0 = CAST %a, %b : i8, i1 to f32
           "u.use"(%0, %b, %a, %a) : (f32, i1, i8, i8) -> ()"#,
    );
}

#[test]
fn casts_that_do_not_cancel_stay() {
    let text = r#"%0:2 = CAST %a : i8 to f32, f32
                  %1 = CAST %0#1, %0#0 : f32, f32 to i8
                  %2 = CAST %0#0, %0#1 : f32, f32 to f64
                  %3 = CAST %0#0, %0#1 : f32, f32 to i16
                  "u.use"(%1, %2, %3) : (i8, f64, i16) -> ()"#;
    check(text, text);
}

#[test]
fn a_cycle_of_casts_is_erased_unless_it_is_used() {
    let cycle = "%0 = CAST %1 : i8 to f32  %1 = CAST %0 : f32 to i8";
    check(cycle, "");
    let used = format!(r#"{cycle} "u.use"(%1) : (i8) -> ()"#);
    check(&used, &used);
}
