//! The inputs that have shown faults, reduced.

use ixir::context::Context;
use ixir::ir::Ir;
use ixir::rewrite::{GreedyDriver, PatternSet};

use crate::interpreter::{Scalar, call, refines};
use crate::program::{core, find, parse};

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
        assert!(printed.starts_with(&definition.replace("late", "late_1")), "{printed}");
    }
}

#[test]
fn no_alias_takes_a_name_that_an_unknown_body_mentions() {
    let map = "affine_map<(d0) -> (d0)>";
    let tuple = format!("tuple<{}>", ["i1"; 17].join(", "));
    for (attributes, first_line) in [
        (format!("a = #u<#map, #map1>, b = {map}"), format!("#map2 = {map}")),
        (format!("a = [{map}, [!u.t<#map>]]"), format!("#map1 = {map}")),
        (format!("a = #u<!tuple>, b = {tuple}"), format!("!tuple1 = {tuple}")),
        (r#"a = #u.x<#loc>, b = loc("f":1:1)"#.into(), r#"#loc1 = loc("f":1:1)"#.into()),
        // None of these would read as an alias.
        (
            format!(r##"a = #u<"\"#map", !map, #map.x, #map<>>, b = {map}"##),
            format!("#map = {map}"),
        ),
    ] {
        for source in [format!("{{{attributes}}}"), format!("<{{{attributes}}}>")] {
            let source = format!(r#""u.a"() {source} : () -> ()"#);
            assert!(super::text::run(source.as_bytes()));
        }
        let (ir, module) = parse(&core(), &format!(r#""u.a"() {{{attributes}}} : () -> ()"#));
        assert_eq!(module.display(&ir).to_string().lines().next(), Some(&*first_line));
    }
}

#[test]
fn a_later_region_cannot_define_what_an_earlier_one_uses() {
    let source =
        r#""u.a"() ({ "u.use"(%x) : (i1) -> () }, { %x = "u.def"() : () -> i1 }) : () -> ()"#;
    let options = ixir::text::ParseOptions::new().allow_unregistered_dialects();
    let error = Ir::new(&core()).parse_with(source, options).unwrap_err();
    assert_eq!(
        error.to_string(),
        "<text>:1:20: error: '%x' is used outside the region that defines it"
    );
}

#[test]
fn an_affine_sum_may_simplify_further_when_it_is_read_again() {
    let source = r#""u.a"() {a = affine_map<(i, j) -> (j - i + (i - j + 1) + j - 1)>} : () -> ()"#;
    assert!(super::text::run(source.as_bytes()));
}

#[test]
fn an_op_without_operands_leaves_the_next_ops_results_alone() {
    let function = |body| format!("func.func @f(%a: i1) -> i1 {{\n{body}\n}}");
    let misplaced = function(r#"return "u.a"() : () -> (i1, i1) return "u.b"() : () -> i1"#);
    assert!(!super::text::run(misplaced.as_bytes()));

    // The same line goes on with an operand the second time.
    let body = "func.return\n%b, %c:2 = \"u.a\"() : () -> (i1, i1, i1)\nfunc.return\n%a : i1";
    let options = ixir::text::ParseOptions::new().allow_unregistered_dialects();
    let mut ir = Ir::new(&core());
    let module = ir.parse_with(function(body), options).unwrap();
    let operands: Vec<_> = module.walk(&ir).map(|op| op.num_operands(&ir)).take(3).collect();
    assert_eq!(operands, [0, 0, 1]);
}

#[test]
fn a_line_in_an_unknown_body_ends_without_its_carriage_returns() {
    let source = "module attributes {u.a = #u<a\r\r\nb\rc>} {}";
    assert!(super::text::run(source.as_bytes()));
    let (ir, module) = parse(&core(), source);
    assert!(module.display(&ir).to_string().contains("#u<a\nb\rc>"));
}

#[test]
fn a_body_that_goes_on_after_its_first_brackets_keeps_the_outer_ones() {
    for (body, expected) in [
        ("a<b> <c>", "#u<a<b> <c>>"),
        ("a<b>->", "#u<a<b>->>"),
        (r#"a<">", <c>>"#, r#"#u.a<">", <c>>"#),
    ] {
        let source = format!("module attributes {{u.a = #u<{body}>}} {{}}");
        assert!(super::text::run(source.as_bytes()));
        let (ir, module) = parse(&core(), &source);
        assert!(module.display(&ir).to_string().contains(expected));
    }
}

#[test]
fn aliases_that_are_renamed_keep_their_order_when_they_are_read_back() {
    let source = "#a = #u<#a, #a1, distinct[0]<>>\n#a1 = #u<distinct[1]<>>
        module attributes {u.x = #u<#a, #a1>} {}";
    assert!(super::text::run(source.as_bytes()));
}

#[test]
fn poison_may_become_a_nan_whose_bits_are_read() {
    let source = "func.func @f(%c: i1, %x: f32) -> i32 {
        %poison = ub.poison : f32
        %y = arith.select %c, %poison, %x : f32
        %bits = arith.bitcast %y : f32 to i32
        return %bits : i32
    }";
    let (mut ir, module) = parse(&core(), source);
    let function = find(&ir, module, "func.func").cast(&ir).unwrap();
    let run = |ir: &Ir| call(ir, function, &[Scalar::Int(1), Scalar::Float(f64::NAN)], 10);
    let before = run(&ir);
    GreedyDriver::new(PatternSet::canonical(&ir)).run(&mut ir, module).unwrap();
    assert_eq!(run(&ir), Ok(vec![Scalar::Unspecified]));
    assert!(refines(&before, &run(&ir)));
}

#[test]
fn an_allocation_of_an_invalid_size_is_not_inlined_into_the_entry_block() {
    for size in ["ub.poison", "arith.constant -1"] {
        let source = format!(
            "func.func private @callee() {{
               %size = {size} : index
               %buffer = memref.alloca(%size) : memref<?xi8>
               return
             }}
             func.func @f(%c: i1) {{
               cf.cond_br %c, ^call, ^exit
             ^call:
               call @callee() : () -> ()
               cf.br ^exit
             ^exit:
               return
             }}"
        );
        let (mut ir, module) = parse(&Context::new(ixir::dialects::all()), &source);
        super::transforms::run(&mut ir, module, "inline{default-pipeline=''}").unwrap();
        assert_eq!(super::passes::call(&ir, module, "f", &[Scalar::Int(0)], 10), Ok(Vec::new()));
    }
}

#[test]
fn a_switch_whose_region_has_an_argument_stays_valid_under_every_pass() {
    for selector in ["arith.constant 2 : index", "\"u.any\"() : () -> index"] {
        let source = format!(
            r#"func.func @f0() {{
                 %selector = {selector}
                 "scf.index_switch"(%selector) <{{cases = array<i64: 2>}}> ({{
                   scf.yield
                 }}, {{
                 ^bb0(%unset: i32):
                   "u.use"(%unset) : (i32) -> ()
                   scf.yield
                 }}) : (index) -> ()
                 return
               }}"#
        );
        let (mut ir, module) = parse(&Context::new(ixir::dialects::all()), &source);
        let errors = super::transforms::run_all(&mut ir, module, 0);
        assert!(errors[0].to_string().contains("one of its regions has arguments"), "{errors:?}");
        module.verify(&ir).unwrap();
    }
}

#[test]
fn a_parallel_loop_with_mismatched_operands_is_not_rewritten() {
    for (operands, sizes, types) in [
        ("%n, %n, %n, %n", "1, 1, 1, 1", "index, index, index, index"),
        ("%n, %n, %n, %n, %x", "2, 1, 1, 1", "index, index, index, index, f32"),
    ] {
        let source = format!(
            r#"func.func @f0(%n: index, %x: f32) -> f32 {{
                 %sum = "scf.parallel"({operands}) <{{operandSegmentSizes = array<i32: {sizes}>}}> ({{
                 ^bb0(%i: index):
                   scf.reduce(%x : f32) {{
                   ^bb0(%a: f32, %b: f32):
                     scf.reduce.return %a : f32
                   }}
                 }}) : ({types}) -> f32
                 return %sum : f32
               }}"#
        );
        let (mut ir, module) = parse(&core(), &source);
        let before = module.display(&ir).to_string();
        super::transforms::run(&mut ir, module, "canonicalize").unwrap();
        assert_eq!(module.display(&ir).to_string(), before);
    }
}

#[test]
fn an_attribute_named_like_a_property_of_the_replacement_is_left_out() {
    for (pass, body, replacement) in [
        (
            "canonicalize",
            "%f = constant @g : (i8) -> i8
             %r = call_indirect %f(%x) {callee, u.kept} : (i8) -> i8",
            "func.call",
        ),
        (
            "canonicalize",
            "%r, %high = arith.mulsi_extended %x, %x {overflowFlags, u.kept} : i8",
            "arith.muli",
        ),
        (
            "convert-scf-to-cf",
            "scf.if %c {} {branch_weights = #llvm.other, u.kept}
             %r = arith.addi %x, %x : i8",
            "cf.cond_br",
        ),
    ] {
        let source = format!(
            "func.func private @g(i8) -> i8
             func.func @f0(%c: i1, %x: i8) -> i8 {{ {body}\n return %r : i8 }}"
        );
        let (mut ir, module) = parse(&core(), &source);
        super::transforms::run(&mut ir, module, pass).unwrap();
        let attributes = find(&ir, module, replacement).attributes(&ir);
        assert_eq!(attributes.display(&ir).to_string(), "{u.kept}");
    }
}

#[test]
fn a_blank_line_in_utf_16_is_refused_though_zeros_are_white_space() {
    assert!(!super::text::run(b"\n\0\n\0"));
    assert!(super::text::run(b"  \n\0\n\0"));
}
