//! The inputs that have shown faults, reduced.

use crate::program::{core, parse};

#[test]
fn a_repeated_line_sees_an_alias_that_was_defined_in_between() {
    for (line, definition) in [
        (r#""u.a"() {a = #u<#late>} : () -> ()"#, "#late = 1 : i8"),
        (r#""u.a"() : () -> !u<!late>"#, "!late = i8"),
    ] {
        let source = format!("{line}\n{line}\n{definition}\n{line}\n\"u.end\"() : () -> ()");
        assert!(super::text::run(source.as_bytes()));
        let (ir, module) = parse(&core(), &source);
        let printed = module.display(&ir).to_string();
        assert!(printed.starts_with(definition), "{printed}");
    }
}

#[test]
fn a_later_region_cannot_define_what_an_earlier_one_uses() {
    let source =
        r#""u.a"() ({ "u.use"(%x) : (i1) -> () }, { %x = "u.def"() : () -> i1 }) : () -> ()"#;
    let options = ixir::text::ParseOptions::new().allow_unregistered_dialects();
    let error = ixir::ir::Ir::new(&core()).parse_with(source, options).unwrap_err();
    assert_eq!(
        error.to_string(),
        "<text>:1:20: error: '%x' is used outside the region that defines it"
    );
}
