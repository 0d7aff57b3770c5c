//! What `cse` merges and what `dce` erases.

use ixir::context::{Attribute, Context};
use ixir::define_op;
use ixir::definition::{AnyType, Effect, EffectKind, MemoryEffects};
use ixir::ir::Ir;
use ixir::pass::{Canonicalizer, Cse, Dce, Pass, PassManager, RemoveDeadValues};

use crate::program::parse;

define_op! {
    struct Load = "mem.load" {
        results: [value: AnyType],
        format: "attr-dict `:` type($value)",
        hooks: [MemoryEffects],
    }
}

impl MemoryEffects for Load {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect { kind: EffectKind::Read, on: None }]
    }
}

/// After the pass, the file verifies and has `expected` ops called `name`.
#[track_caller]
fn check_file(pass: impl Pass, source: &str, name: &str, expected: usize) {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Load>();
    let (mut ir, module) = parse(&Context::new(registry), source);
    module.verify(&ir).unwrap();
    let mut manager = PassManager::new("builtin.module");
    manager.add(pass);
    manager.run(&mut ir, module).unwrap();
    ir.check_integrity().unwrap();
    let count = module.walk(&ir).filter(|op| op.name(&ir).as_str(&ir) == name).count();
    assert_eq!(count, expected, "{}", module.display(&ir));
}

/// In `body`, `use(%v)` stands for an unknown op that uses `%v`.
#[track_caller]
fn check(pass: impl Pass, body: &str, name: &str, expected: usize) {
    let line = |line: &str| match line.trim().strip_prefix("use") {
        Some(operand) => format!("\"u.use\"{operand} : (i32) -> ()\n"),
        None => format!("{line}\n"),
    };
    let body: String = body.lines().map(line).collect();
    check_file(
        pass,
        &format!("func.func @f(%c: i1, %x: i32, %y: i32) {{\n{body}return\n}}"),
        name,
        expected,
    );
}

#[test]
fn cse_compares_floats_by_their_bits() {
    check_file(
        Cse::new(),
        include_str!("../../reports/cse-float-identity.mlir"),
        "arith.constant",
        4,
    );
}

#[test]
fn cse_lets_only_commutative_ops_swap_their_operands() {
    let both =
        |name| format!("%a = {name} %x, %y : i32\n%b = {name} %y, %x : i32\nuse(%a)\nuse(%b)");
    check(Cse::new(), &both("arith.addi"), "arith.addi", 1);
    check(Cse::new(), &both("arith.subi"), "arith.subi", 2);
}

#[test]
fn cse_tells_properties_and_attributes_apart() {
    for extra in ["overflow<nsw>", "{note}"] {
        let body = format!(
            "%a = arith.addi %x, %y : i32\n%b = arith.addi %x, %y {extra} : i32\nuse(%a)\nuse(%b)"
        );
        check(Cse::new(), &body, "arith.addi", 2);
    }
}

#[test]
fn cse_merges_only_into_an_op_that_dominates() {
    let add = |name| format!("%{name} = arith.addi %x, %y : i32\nuse(%{name})\n");
    let arms = format!(
        "cf.cond_br %c, ^l, ^r\n^l:\n{}cf.br ^j\n^r:\n{}cf.br ^j\n^j:\n{}",
        add("a"),
        add("b"),
        add("d")
    );
    check(Cse::new(), &arms, "arith.addi", 3);
    check(Cse::new(), &(add("e") + &arms), "arith.addi", 1);
    let nested = format!("scf.if %c {{\n{}}}\n", add("a"));
    check(Cse::new(), &(nested.clone() + &add("e")), "arith.addi", 2);
    check(Cse::new(), &(add("e") + &nested), "arith.addi", 1);
}

#[test]
fn cse_assumes_nothing_of_an_unknown_op() {
    let twice = "%a = \"u.get\"() : () -> i32\n%b = \"u.get\"() : () -> i32";
    check(Cse::new(), twice, "u.get", 2);
    let around = "%a = arith.constant 1 : i32\nuse(%a)\n\"u.wrap\"() ({\n%b = arith.constant 1 : i32\nuse(%b)\n}) : () -> ()";
    check(Cse::new(), around, "arith.constant", 2);
}

#[test]
fn cse_merges_reads_unless_something_may_write_between_them() {
    check(Cse::new(), "%a = mem.load : i32\n%b = mem.load : i32\nuse(%a)\nuse(%b)", "mem.load", 1);
    check(Cse::new(), "%a = mem.load : i32\nuse(%a)\n%b = mem.load : i32\nuse(%b)", "mem.load", 2);
}

#[test]
fn cse_compares_regions_at_any_depth() {
    let choice = |name, inner| {
        let select =
            |yes| format!("scf.if %c -> i32 {{\n{yes}\n}} else {{\nscf.yield %x : i32\n}}");
        let inner =
            format!("%i = {}\nscf.yield %i : i32", select(format!("scf.yield {inner} : i32")));
        format!("%{name} = {}\nuse(%{name})\n", select(inner))
    };
    check(Cse::new(), &(choice("a", "%y") + &choice("b", "%y")), "scf.if", 2);
    check(Cse::new(), &(choice("a", "%y") + &choice("b", "%x")), "scf.if", 4);
}

#[test]
fn cse_keeps_the_attributes_of_the_op_that_stays() {
    let source = "%a = arith.constant {n} 1 : i32\n%b = arith.constant {n} 1 : i32\n\"u.use\"(%a, %b) : (i32, i32) -> ()";
    let (mut ir, module) = parse(&crate::program::core(), source);
    Cse::new().run(&mut ir, module, &mut Default::default()).unwrap();
    let ops: Vec<_> = module.region(&ir, 0).ops(&ir).collect();
    assert!(ops[1].operands(&ir).eq([ops[0].result(&ir, 0); 2]));
    assert_eq!(ops[0].attribute(&ir, "n"), Some(Attribute::unit(&ir)));
}

#[test]
fn dce_erases_chains_and_reads_but_no_unknown_op() {
    let body = "%a = mem.load : i32\n%b = arith.addi %a, %a : i32\n%d = \"u.get\"() : () -> i32";
    check(Dce::new(), body, "mem.load", 0);
    check(Dce::new(), body, "u.get", 1);
}

#[test]
fn dce_erases_a_value_that_only_goes_round_a_loop() {
    let body = |end| {
        format!(
            "cf.br ^l(%x : i32)\n^l(%i: i32):\n%n = arith.addi %i, %y : i32\ncf.cond_br %c, ^l(%n : i32), ^e\n^e:\n{end}"
        )
    };
    check(Dce::new(), &body(""), "arith.addi", 0);
    check(Dce::new(), &body("use(%n)"), "arith.addi", 1);
}

#[test]
fn an_op_whose_branches_may_loop_forever_is_not_dead() {
    for (again, left) in [("^test", 1), ("^start", 1), ("^end", 0)] {
        let body = format!(
            "scf.if %c {{
               scf.execute_region {{
                 cf.br ^start
               ^start:
                 cf.br ^test
               ^test:
                 %less = arith.cmpi slt, %x, %y : i32
                 cf.cond_br %less, {again}, ^end
               ^end:
                 scf.yield
               }}
             }}"
        );
        check(Cse::new(), &body, "cf.cond_br", left);
        check(Dce::new(), &body, "cf.cond_br", left);
        check(Canonicalizer::new(), &body, "cf.cond_br", left);
        check(RemoveDeadValues::new(), &body, "cf.cond_br", left);
    }
}

#[test]
fn dce_erases_unreachable_blocks() {
    check(Dce::new(), "cf.br ^e\n^island:\nuse(%x)\ncf.br ^island\n^e:", "u.use", 0);
}

#[test]
fn cse_merges_the_equal_ones_among_nests_that_look_alike() {
    let nest = |name: &str, step: &str| {
        format!(
            "%{name} = scf.for %i = %x to %y step %y iter_args(%p = %x) -> i32 : i32 {{
               %in = scf.for %j = %x to %y step %y iter_args(%q = %p) -> i32 : i32 {{
                 %sum = arith.addi {step} : i32
                 scf.yield %sum : i32
               }}
               scf.yield %in : i32
             }}
             use(%{name})\n"
        )
    };
    let steps = ["%q, %x", "%q, %y", "%q, %i", "%q, %j", "%q, %p"];
    let swapped = ["%p, %q", "%j, %q", "%i, %q", "%y, %q", "%x, %q"];
    let nests = steps.iter().chain(&swapped).enumerate();
    let body: String = nests.map(|(number, step)| nest(&format!("n{number}"), step)).collect();
    check(Cse::new(), &body, "arith.addi", steps.len());
}

#[test]
fn cse_keeps_the_ops_around_a_value_that_a_detached_op_uses() {
    let nest = "scf.if %c { scf.if %c { %a = arith.addi %x, %x : i32 } }";
    let source = format!("func.func @f(%c: i1, %x: i32) {{ {nest} {nest} return }}");
    let (mut ir, module) = parse(&crate::program::core(), &source);
    let sum = crate::program::find(&ir, module, "arith.addi");
    let (user, used) = (ir.clone_op(sum), sum.result(&ir, 0));
    ir.set_operands(user, &[used, used]);
    Cse::new().run(&mut ir, module, &mut Default::default()).unwrap();
    let left: Vec<_> = module.walk(&ir).map(|op| op.name(&ir).as_str(&ir)).collect();
    let left: Vec<_> = left.into_iter().filter(|&name| name != "scf.yield").take(4).collect();
    assert_eq!(left, ["arith.addi", "scf.if", "scf.if", "func.return"]);
    assert_eq!(user.operand(&ir, 0).defining_op(&ir), Some(sum));
    ir.check_integrity().unwrap();
}

#[test]
fn cse_leaves_ops_that_use_their_own_results() {
    let source = r#"%x = "u.def"() : () -> i32
        %a = arith.addi %a, %x : i32
        %b = arith.addi %b, %x : i32
        "u.use"(%a, %b) : (i32, i32) -> ()"#;
    let (mut ir, module) = super::parse(source);
    let before = ir.revision();
    let mut manager = PassManager::new("builtin.module");
    manager.add(Cse::new());
    manager.run(&mut ir, module).unwrap();
    assert_eq!(ir.revision(), before);
}
