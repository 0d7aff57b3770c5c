//! What the passes do with loaded ops, and what they must leave alone.

use ixir::definition::{EffectKind, EffectResource};
use ixir::pass::{Canonicalizer, Cse, Dce, LoopInvariantCodeMotion, Pass, SymbolDce};
use ixir::prelude::*;
use ixir::rewrite::{FoldResult, Folded};

use super::{OPS, function, ir_with, read, registry_with};

fn after(ir: &mut Ir, pass: impl Pass, text: &str) -> String {
    let module = ir.parse(text).unwrap();
    let mut manager = PassManager::new("builtin.module");
    manager.add(pass);
    manager.run(ir, module).unwrap();
    module.display(ir).to_string()
}

/// The unary ops for which `holds` is true.
fn those(holds: impl Fn(&str) -> bool) -> String {
    let all = "pure silent may_trap sometimes placed in_cpp lookalike send load new";
    Vec::from_iter(all.split(' ').filter(|name| holds(name))).join(" ")
}

#[test]
fn cse_merges_the_ops_that_at_most_read() {
    let is_merged = |name: &str| {
        let body = format!("%a = t.{name} %x\n%b = t.{name} %x\nt.segments[%a, %b]");
        let text = after(&mut ir_with(OPS), Cse::new(), &function("%x: i32", &body));
        text.contains("t.segments[%0, %0]")
    };
    assert_eq!(those(is_merged), "pure may_trap sometimes placed load");
}

#[test]
fn cse_merges_no_reads_across_what_may_write() {
    let separates = |name: &str| {
        let body =
            format!("%a = t.load %x\n%c = t.{name} %x\n%b = t.load %x\nt.segments[%a, %b, %c]");
        let text = after(&mut ir_with(OPS), Cse::new(), &function("%x: i32", &body));
        text.matches("t.load").count() == 2
    };
    assert_eq!(those(separates), "silent in_cpp lookalike send");
}

#[test]
fn dce_erases_the_unused_ops_that_nothing_observes() {
    let is_erased = |name: &str| {
        let text = function("%x: i32", &format!("%a = t.{name} %x"));
        !after(&mut ir_with(OPS), Dce::new(), &text).contains("= t.")
    };
    assert_eq!(those(is_erased), "pure may_trap sometimes placed load new");
}

#[test]
fn only_what_is_always_speculatable_leaves_a_loop() {
    let is_hoisted = |op: &str| {
        let body = format!("scf.for %i = %x to %x step %x : i32 {{ %a = {op}\n t.segments[%a] }}");
        let pass = LoopInvariantCodeMotion::new();
        let text = after(&mut ir_with(OPS), pass, &function("%x: i32", &body));
        text.find("= t.") < text.find("scf.for")
    };
    assert_eq!(those(|name| is_hoisted(&format!("t.{name} %x"))), "pure");
}

#[test]
fn an_op_with_recursive_effects_has_those_of_its_regions() {
    let is_erased = |holder: &str, inner: &str| {
        let text = function("%x: i32", &format!("t.{holder} {{ %a = t.{inner} %x }}"));
        !after(&mut ir_with(OPS), Dce::new(), &text).contains(holder)
    };
    assert!(is_erased("scope", "pure") && !is_erased("scope", "send"));
    assert!(!is_erased("nested_in_cpp", "pure") && !is_erased("ordered", "pure"));
}

#[test]
fn an_effect_has_its_value_and_its_resource() {
    let ir = &mut ir_with(OPS);
    let text = function("%x: i32", "%a = t.load %x\n%b = t.send %x");
    let ops = Vec::from_iter(read(ir, &text).unwrap().walk(ir));
    let (load, send) = (ops[0], ops[1]);
    let address = Some(load.operand(ir, 0));
    assert!(
        load.all_effects(ir, |_, effect| (effect.kind, effect.on) == (EffectKind::Read, address))
    );
    assert!(!load.is_effect_free(ir) && !send.is_effect_free(ir));
    assert!(send.all_effects_on(ir, EffectResource::Memory, |_, _| false));
}

#[test]
fn a_symbol_is_erased_only_as_one() {
    let text = r#"t.name @a  t.name @b {sym_visibility = "private"}"#;
    assert_eq!(after(&mut ir_with(OPS), Cse::new(), text).matches("t.name").count(), 2);
    assert_eq!(
        after(&mut ir_with(OPS), SymbolDce::new(), text).trim_end(),
        "module {\n  t.name @a\n}"
    );
}

#[test]
fn a_symbol_stays_if_cpp_decides_whether_it_can_go() {
    let text = r#"t.kept_name @a {sym_visibility = "private"}"#;
    assert!(after(&mut ir_with(OPS), SymbolDce::new(), text).contains(text));
}

#[test]
fn a_constant_has_a_value_once_the_user_gives_it_a_fold() {
    let text =
        function("", "%a = t.constant 2 : i32\n%b = arith.addi %a, %a : i32\nt.segments[%b]");
    assert!(after(&mut ir_with(OPS), Canonicalizer::new(), &text).contains("arith.addi"));

    let mut registry = registry_with(OPS);
    registry.attach_fold("t.constant", |op, ir, _| {
        Some(Folded::One(FoldResult::Constant(op.property(ir, "value")?)))
    });
    let ir = &mut Ir::new(&Context::new(registry));
    assert!(after(ir, Canonicalizer::new(), &text).contains("arith.constant 4 : i32"));
}
