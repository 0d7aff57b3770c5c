//! Parsing, verifying, lowering, printing and exporting on 1, 2 and 7 threads, against one thread.

mod batches;
mod lowering;
mod sharing;

use ixir::context::Context;
use ixir::ir::Ir;
use ixir::text::ParseOptions;
use ixir::threads::Threads;

use crate::fuzz::text_threads::compare;

/// The texts, and then the LLVM IR or the first error. They are the same on any number of threads.
#[track_caller]
fn outcome(source: &str) -> String {
    compare(&Context::new(ixir::dialects::all()), source.as_bytes(), Threads::Always)
}

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    let outcome = outcome(source);
    for part in expected {
        assert!(outcome.contains(part), "no {part:?} in\n{outcome}");
    }
}

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| item(number) + "\n").collect()
}

/// Functions of the llvm dialect, each of which takes six lines if its body takes one.
fn functions(count: usize, body: impl Fn(usize) -> String) -> String {
    repeat(count, |i| {
        let (body, callee) = (body(i), (i + 1) % count);
        format!(
            "llvm.func @f{i}(%x: i32) {{\n  %n = llvm.add %x, %x : i32\n  {body}
  llvm.call @f{callee}(%n) : (i32) -> ()\n  llvm.return\n}}"
        )
    })
}

/// `line` in the functions 7 and 15 of 20.
fn twice(line: impl Fn(usize) -> String) -> String {
    functions(20, |i| if i % 8 == 7 { line(i) } else { String::new() })
}

#[test]
fn names_are_given_as_on_one_thread() {
    let function = |i| {
        format!(
            "func.func @f{i}(%a: i32, %c: i1) -> i32 {{
  %one = arith.constant 1 : i32
  %r:2 = scf.if %c -> (i32, i32) {{
    %again = arith.constant 1 : i32
    scf.yield %again, %a : i32, i32
  }} else {{
    scf.yield %one, %one : i32, i32
  }}
  cf.br ^late
^exit(%b: i32):
  %sum = arith.addi %late, %late : i32
  return %sum : i32
^late:
  %late = arith.muli %r#0, %r#1 : i32
  cf.br ^exit(%late : i32)
}}"
        )
    };
    check(&repeat(9, function), &["%c1_i32_0 = ", "%0:2 = ", "%arg17: i1", "define i32 @f8"]);
    let outer = format!("%k = arith.constant 1 : i32\n{}", repeat(9, function));
    check(&format!("module {{\nmodule @inner {{\n{outer}}}\n}}"), &["%c1_i32_1 = "]);
}

#[test]
fn aliases_distinct_ids_and_resources_follow_the_order_of_the_text() {
    let function = |i: usize| {
        let (id, blob) = (90 - i / 2, i % 3);
        format!(
            r#""u.f"() ({{
^entry(%a: i32 loc(#l{i})):
  "u.op"() {{d = distinct[{id}]<>, m = affine_map<(d) -> (d + {id})>, k = #u<#kept>}} : () -> ()
  "u.op"() {{r = dense_resource<b{blob}> : tensor<i8>}} : () -> () loc(#l{blob})
}}) {{after = distinct[1{i}]<>}} : () -> () loc(fused<distinct[2{i}]<>>[#l0])"#
        )
    };
    let locations = repeat(12, |i| format!("#l{i} = loc(\"f\":{i}:1)"));
    let blobs = r#"b2: "0x0100000002", b1: "0x0100000001", b0: "0x0100000000""#;
    let source = format!(
        "#kept = [1]\n{locations}{}{{-# dialect_resources: {{builtin: {{{blobs}}}}} #-}}",
        repeat(12, function)
    );
    let in_order = "b0: \"0x0100000000\",\n      b1: \"0x0100000001\",\n      b2:";
    check(
        &source,
        &["#map5 = affine_map<(d0) -> (d0 + 85)>", "#u<#kept>", "distinct[29]", in_order],
    );
}

#[test]
fn locations_may_be_defined_after_their_uses() {
    let function = |i| {
        format!("func.func @f{i}(%a: i8 loc(#l{i})) {{\n  return loc(#r)\n}} loc(#l{})", 11 - i)
    };
    let locations = repeat(12, |i| format!("#l{i} = loc(\"f\":{i}:1)"));
    let source = format!("{}{locations}", repeat(12, function));
    check(
        &format!("{source}#r = loc(\"r\")"),
        &["@f9(%arg0: i8 loc(\"f\":9:1))", "} loc(\"f\":2:1)"],
    );
    check(&source, &[":2:14: error: the alias '#r' is not defined"]);
    let only_of_ops = source.replace("i8 loc(#l", "i8 loc(\"a\":1:");
    check(&format!("{only_of_ops}#r = loc(\"r\")"), &["} loc(\"f\":2:1)", "return loc(\"r\")"]);
}

#[test]
fn a_terminator_that_is_left_out_may_be_a_batch_by_itself() {
    let stores = repeat(5, |i| format!("\"u.op\"() {{a = {i}}} : () -> ()"));
    let source = format!("%c = arith.constant true\nscf.if %c {{\n{stores}}}");
    let (mut ir, module) = crate::program::parse(&crate::program::core(), &source);
    let root = crate::program::find(&ir, module, "scf.if");
    ir.detach_op(root);
    let text = root.display(&ir).threads(Threads::Always).to_string();
    assert_eq!(text, root.display(&ir).to_string());
    assert!(!text.contains("scf.yield"), "{text}");
}

#[test]
fn the_first_syntax_error_is_reported() {
    check(&twice(|_| "%y = llvm.add %x : i32".into()), &[":45:20: error: expected"]);
    check(&twice(|i| format!("%y = llvm.add %x, %u{i} : i32")), &["'%u7' is not defined"]);
    let fields = |i| format!("%y = llvm.mlir.undef : !llvm.struct<\"s\", (i{i})>");
    check(&twice(fields), &[":93:", "the struct 's' had other fields before"]);
    let ids = |i| format!("\"u.op\"() {{a = distinct[0]<{i}>}} : () -> ()");
    check(&twice(ids), &[":93:", "distinct[0] referred to another attribute"]);
}

#[test]
fn a_function_sees_what_is_defined_between_functions() {
    let half = |name: &str, body: &str| functions(6, |_| body.into()).replace("@f", name);
    let (first, second) = (half("@f", ""), half("@g", ""));
    let value = "%n = llvm.mlir.undef : i32\n";
    check(&format!("{first}{value}{second}"), &["'%n' is defined twice"]);
    let user = "\"u.op\"() {a = #u<#late>} : () -> ()";
    let (first, second) = (half("@f", user), half("@g", user));
    check(&format!("{first}#late = [7]\n{second}"), &["#u<#late>", "#u<[7]>"]);
}

#[test]
fn text_that_only_looks_like_the_start_of_an_op_is_not_taken_for_one() {
    let inside = repeat(9, |_| "\"u.fake\"() : () -> ()".into());
    let source = repeat(4, |_| format!("\"u.op\"() {{a = #u<[\n{inside}]>}} : () -> ()"));
    check(&source, &["5 ops"]);
    let nested = repeat(4, |_| format!("\"u.op\"() ({{\n{inside}}}) : () -> ()"));
    check(&nested, &["41 ops"]);
}

#[test]
fn the_first_invalid_op_is_reported_and_symbols_come_last() {
    let early = "%y = llvm.add %z, %z : i32  %z = llvm.add %x, %x : i32";
    check(&twice(|_| early.into()), &[":45:8: error: 'llvm.add' op operand #0 is not dominated"]);
    let missing = |i| format!("llvm.call @missing{i}() : () -> ()");
    check(&twice(missing), &[":45:3: error: 'llvm.call' op"]);
    let both = twice(|i| if i == 7 { missing(i) } else { early.into() });
    check(&both, &[":93:8: error: 'llvm.add' op"]);
}

#[test]
fn the_first_op_that_cannot_be_exported_is_reported() {
    check(&twice(|i| format!("\"u.op{i}\"() : () -> ()")), &[":45:3: error: 'u.op7'"]);
}

#[test]
fn metadata_and_the_lists_of_the_module_are_in_program_order() {
    let looping = |i| {
        let hint = format!("#llvm.loop_annotation<unroll = <count = {} : i32>>", i / 2 + 1);
        format!("llvm.br ^next {{loop_annotation = {hint}}}\n^next:")
    };
    let others = repeat(3, |i| {
        format!(
            "llvm.comdat @c{i} {{ llvm.comdat_selector @s{i} any }}
llvm.mlir.global_ctors ctors = [@g{i}], priorities = [{i} : i32], data = [#llvm.zero]
llvm.func @g{i}() {{ llvm.return }}"
        )
    });
    let source = format!("{others}{}", functions(10, looping));
    check(&source, &["$s2 = comdat any\n\ndefine void @g2", "[3 x { i32", "!llvm.loop !4"]);
}

#[test]
fn structs_without_a_name_of_their_own_are_numbered_in_program_order() {
    let slot = |i: usize| {
        let name = if i == 9 { String::new() } else { format!("s{i}") };
        format!("%p = llvm.alloca %x x !llvm.struct<\"{name}\", (i8)> : (i32) -> !llvm.ptr")
    };
    check(&functions(12, slot), &["%.9 = type { i8 }", "%s11 = type"]);
}

#[test]
fn a_module_that_is_large_enough_for_the_pool_gives_the_same() {
    let line = |i| format!("%v{i} = llvm.mlir.constant({i} : i64) : i64 // {:40}", "");
    let one_huge = functions(900, |i| repeat(if i == 450 { 7000 } else { 1 }, line));
    let ctx = Context::new(ixir::dialects::all());
    assert!(compare(&ctx, one_huge.as_bytes(), Threads::Pool).contains("define void @f899"));
}

#[test]
fn a_function_that_a_worker_gives_up_for_its_new_values_is_still_read() {
    let op = |function, i| format!("\"u.op\"() {{id = \"{function}.{i}\"}} : () -> ()");
    let source = functions(4, |function| repeat(function * 500, |i| op(function, i)));
    let reprint = |threads| {
        let mut ir = Ir::new(&Context::new(ixir::dialects::all()));
        let options = ParseOptions::new().allow_unregistered_dialects().threads(threads);
        let module = ir.parse_with(&source, options).unwrap();
        module.display(&ir).to_string()
    };
    let text = reprint(Threads::Always);
    assert_eq!(text.matches("u.op").count(), 3000);
    assert!(text == reprint(Threads::One));
}
