//! The rules that the verifier applies to every op, also to IR that only the API can make.

use ixir::context::{Attribute, Location, OpName};
use ixir::ir::{BlockPoint, InsertPoint, Ir, NewOp, Op};

use crate::program::{self, check_error, core, find, parse};

#[track_caller]
fn check_invalid(text: &str, expected: &str) {
    let (ir, module) = parse(&core(), text);
    check_error(&ir, module, expected);
}

#[track_caller]
fn check_valid(text: &str) {
    let (ir, module) = parse(&core(), text);
    module.verify(&ir).unwrap();
}

/// Checks the error once `edit` has broken a valid program. It gets a way to find ops.
#[track_caller]
fn check_edit(edit: impl FnOnce(&mut Ir, &dyn Fn(&Ir, &str) -> Op), expected: &str) {
    let text = r#"
        %top = "a.top"() : () -> i1
        func.func @f(%flag: i1) {
          %x = arith.constant {def} true
          scf.if %flag { %y = "a.inner"(%x) : (i1) -> i1 } else { "a.other"(%x) : (i1) -> () }
          cf.br ^next(%x : i1)
        ^next(%z: i1):
          "a.last"(%z) ({}) : (i1) -> ()
          return
        }"#;
    let (mut ir, module) = parse(&core(), text);
    module.verify(&ir).unwrap();
    edit(&mut ir, &|ir, name| find(ir, module, name));
    check_error(&ir, module, expected);
}

#[test]
fn ops_have_their_declared_shape_and_types() {
    let check = |op: &str, expected| {
        check_invalid(&format!("func.func @f(%a: i32, %f: f32) {{ {op} return }}"), expected);
    };
    check(r#""arith.andi"(%a) : (i32) -> i32"#, "needs 2 operands, but has 1");
    check(r#""arith.andi"(%a, %a) : (i32, i32) -> ()"#, "needs 1 result, but has 0");
    check(r#""arith.andi"(%a, %a) ({}) : (i32, i32) -> i32"#, "needs 0 regions");
    check(r#""arith.andi"(%f, %f) : (f32, f32) -> f32"#, "but it is 'f32'");
    check(r#""arith.andi"(%a, %a) : (i32, i32) -> i64"#, "'i64'");
    check(r#""arith.andi"(%a, %a) <{odd}> : (i32, i32) -> i32"#, "has no property 'odd'");
    check(r#""arith.cmpi"(%a, %a) : (i32, i32) -> i1"#, "needs the property 'predicate'");
    check(
        r#""arith.cmpi"(%a, %a) <{predicate = 99}> : (i32, i32) -> i1"#,
        "needs 'predicate' to be",
    );
}

#[test]
fn blocks_end_with_their_only_terminator() {
    check_invalid("func.func @f() { ^b: }", "empty block");
    check_invalid("func.func @f() { arith.constant 0 }", "is not a terminator");
    check_invalid("func.func @f() { return return }", "must end its block");
    check_invalid(
        r#""a.op"() ({ ^a: arith.constant 0 ^b: "a.end"() : () -> () }) : () -> ()"#,
        "is not a terminator",
    );
    check_valid(r#"func.func @f() { "a.end"() : () -> () }"#);
    check_valid(r#""a.op"() ({ arith.constant 0 }, { ^empty: }, {}) : () -> ()"#);
}

#[test]
fn successors_get_their_arguments() {
    check_invalid("func.func @f() { ^entry: cf.br ^entry }", "target of a branch");
    check_invalid("func.func @f() { cf.br ^b ^b(%x: i1): return }", "passes 0 operands");
    check_invalid("func.func @f(%a: i8) { cf.br ^b(%a : i8) ^b(%x: i1): return }", "passes 'i8'");
    check_invalid(
        r#"func.func @f() { "a.br"()[^b] : () -> () return ^b: return }"#,
        "has successors",
    );
    check_valid(r#"func.func @f() { "a.br"()[^b] : () -> () ^b(%x: i1): return }"#);
}

#[test]
fn definitions_dominate_their_uses() {
    let (def, use_) = (r#"%x = "a.def"() : () -> i1"#, r#""a.use"(%x) : (i1) -> ()"#);
    let fault = "is not dominated";
    check_invalid(&format!("func.func @f() {{ {use_} {def} return }}"), fault);
    check_invalid(r#"func.func @f() { %x = "a.loop"(%x) : (i1) -> i1 return }"#, fault);
    check_invalid(
        &format!(r#"func.func @f() {{ %x = "a.op"() ({{ {use_} }}) : () -> i1 return }}"#),
        fault,
    );
    let diamond = format!("cf.cond_br %c, ^a, ^b ^a: {def} cf.br ^b ^b: {use_} return");
    check_invalid(&format!("func.func @f(%c: i1) {{ {diamond} }}"), fault);
    check_invalid(
        &format!("func.func @f() {{ cf.br ^b ^dead: {def} cf.br ^b ^b: {use_} return }}"),
        fault,
    );
    check_valid(&format!("func.func @f() {{ cf.br ^b ^a: {use_} return ^b: {def} cf.br ^a }}"));
}

#[test]
fn graph_regions_and_unreachable_blocks_have_no_order() {
    let backward = r#""a.use"(%x) : (i1) -> () %x = "a.def"(%x) : (i1) -> i1"#;
    check_valid(backward);
    check_valid(&format!(r#""a.op"() ({{ {backward} }}) : () -> ()"#));
    check_valid(&format!("func.func @f() {{ return ^dead: {backward} return }}"));
    check_invalid(
        &format!(r#""a.op"() ({{ {backward} ^b: "a.end"() : () -> () }}) : () -> ()"#),
        "is not dominated",
    );
}

#[test]
fn symbols_are_unique_and_references_resolve() {
    check_invalid("func.func private @f() func.func private @f()", "defined twice");
    check_invalid("func.func @f() { call @g() : () -> () return }", "g");
    check_invalid("func.func @f() { func.func private @g() return }", "inside a symbol table");
    check_invalid(r#"module @m attributes {sym_visibility = "odd"} {}"#, "'sym_visibility'");
    check_invalid(
        "func.func private @g() module { func.func @f() { call @g() : () -> () return } }",
        "g",
    );
    check_valid("func.func private @f() module { func.func private @f() }");
    check_valid(
        r#""a.op"() ({ func.func @f() { call @elsewhere() : () -> () return } }) : () -> ()"#,
    );
}

#[test]
fn dropped_uses_are_errors() {
    check_edit(|ir, op| ir.drop_all_op_uses(op(ir, "def")), "operand #0 was dropped");
    check_edit(
        |ir, op| ir.drop_all_uses(op(ir, "scf.if").operand(ir, 0)),
        "operand #0 was dropped",
    );
    check_edit(
        |ir, op| ir.drop_all_uses(op(ir, "cf.br").successor(ir, 0)),
        "successor #0 was dropped",
    );
}

#[test]
fn operands_must_be_in_scope() {
    let redirect = |user: &'static str, definition: &'static str, expected| {
        check_edit(
            |ir, op| ir.set_operand(op(ir, user), 0, op(ir, definition).result(ir, 0)),
            expected,
        );
    };
    redirect("a.inner", "a.top", "isolated from above");
    redirect("a.other", "a.inner", "not defined in a region around it");
    redirect("a.last", "a.inner", "not defined in a region around it");
    redirect("scf.if", "a.inner", "not defined in a region around it");
    check_edit(|ir, op| ir.detach_op(op(ir, "def")), "result of a detached op");
    check_edit(
        |ir, op| {
            let (block, ty) = (ir.create_block(), op(ir, "def").result(ir, 0).ty(ir));
            let argument = ir.add_argument(block, ty, Location::unknown(ir));
            ir.set_operand(op(ir, "a.last"), 0, argument);
        },
        "not defined in a region around it",
    );
}

#[test]
fn edits_can_break_the_structure() {
    let elsewhere = "successor #0 is not in the op's region";
    check_edit(|ir, op| ir.detach_block(op(ir, "cf.br").successor(ir, 0)), elsewhere);
    check_edit(
        |ir, op| {
            let end = BlockPoint::End(op(ir, "a.last").region(ir, 0));
            let inner = ir.create_block_at(end, &[], Location::unknown(ir));
            ir.set_successor(op(ir, "cf.br"), 0, inner);
        },
        elsewhere,
    );
    check_edit(|ir, op| ir.set_successors(op(ir, "cf.br"), &[]), "needs 1 successor");
    check_edit(|ir, op| ir.set_properties(op(ir, "func.func"), None), "needs the property");
    check_edit(
        |ir, op| ir.set_properties(op(ir, "def"), Some(Attribute::unit(ir))),
        "needs a dictionary",
    );
    check_edit(
        |ir, op| ir.set_attribute(op(ir, "def"), "value", Attribute::unit(ir)),
        "among its attributes",
    );
    check_edit(
        |ir, op| ir.clear_region(op(ir, "builtin.module").region(ir, 0)),
        "needs one region with one block",
    );
}

#[test]
fn a_nested_op_is_verified_in_its_surroundings() {
    let text = r#"func.func @f(%c: i1) {
        scf.if %c { "a.use"(%c) : (i1) -> () } {fine}
        scf.if %c { "a.use"(%late) : (i1) -> () } {early}
        %late = "a.def"() : () -> i1
        return
    }"#;
    let (mut ir, module) = parse(&core(), text);
    find(&ir, module, "fine").verify(&ir).unwrap();
    check_error(&ir, find(&ir, module, "early"), "is not dominated");
    let return_ = find(&ir, module, "func.return");
    ir.set_properties(find(&ir, module, "func.func"), None);
    check_error(&ir, return_, "needs the property");
    ir.detach_op(return_);
    check_error(&ir, return_, "directly inside 'func.func'");
}

#[test]
fn an_error_has_its_place_and_a_note() {
    let text =
        "func.func @f() {\n  \"a.use\"(%x) : (i1) -> ()\n  %x = arith.constant true\n  return\n}";
    let (ir, module) = parse(&core(), text);
    let error = module.verify(&ir).unwrap_err().to_string();
    assert!(error.starts_with("<text>:2:3: error: 'a.use'"), "{error}");
    assert!(error.contains("<text>:3:8: note: "), "{error}");
}

#[test]
fn deep_nesting_takes_no_stack() {
    let (mut ir, module) = parse(&core(), r#"%x = "a.def"() : () -> i1"#);
    let definition = find(&ir, module, "a.def");
    let (operands, name) = ([definition.result(&ir, 0)], OpName::new(&ir, "a.nest"));
    let mut block = definition.parent_block(&ir).unwrap();
    for _ in 0..50_000 {
        let op = ir
            .create_op_at(InsertPoint::End(block), NewOp::new(name).operands(&operands).regions(1));
        block = ir.create_block_at(BlockPoint::End(op.region(&ir, 0)), &[], op.loc(&ir));
    }
    module.verify(&ir).unwrap();
    ir.drop_use(block.parent_op(&ir).unwrap().operand_uses(&ir).next().unwrap());
    assert!(module.verify(&ir).unwrap_err().message().contains("was dropped"));
}

#[test]
fn invalid_ops_print_what_they_are() {
    program::check_invalid(&core(), "func.func @f() -> i1 { return }", "func.return");
    program::check_invalid(
        &core(),
        r#""builtin.module"() ({ ^a: ^b: }) : () -> ()"#,
        "several blocks",
    );
}

#[test]
fn a_branch_is_checked_even_if_one_like_it_has_passed() {
    let function = |second: &str, last_arguments: &str| {
        format!(
            r#"func.func @f(%c: i1, %x: i8) {{
                 cf.cond_br %c, ^a(%x : i8), ^b
               ^a(%y: i8):
                 cf.br ^b
               ^b:
                 {second}
               ^last{last_arguments}:
                 return
               }}"#
        )
    };
    let like_the_first = "cf.cond_br %c, ^last(%x : i8), ^b";
    check_valid(&function(like_the_first, "(%z: i8)"));
    check_invalid(&function(like_the_first, "(%z: i16)"), "passes 'i8' to successor #0");
    check_invalid(&function(like_the_first, ""), "passes 1 operands to successor #0");
    check_invalid(&function("cf.cond_br %c, ^a(%x : i8), ^last", "(%z: i8)"), "successor #1");
    check_invalid(&function("cf.br ^last", "(%z: i8)"), "passes 0 operands to successor #0");
    check_invalid(&function("cf.br ^last  return", ""), "must end its block");
    check_invalid(&function(r#""cf.br"()[^last, ^b] : () -> ()"#, ""), "needs 1 successor");
}

#[test]
fn a_terminator_is_checked_even_if_one_like_it_has_passed() {
    let function =
        |rest: &str| format!("func.func @f(%c: i1) {{ scf.if %c {{ scf.yield }}  {rest} }}");
    check_valid(&function("scf.if %c { scf.yield }  return"));
    check_invalid(&function("scf.if %c { scf.yield  scf.yield }  return"), "must end its block");
    check_invalid(&function("scf.yield"), "must be directly inside");
}
