//! Folds and constants, in a dialect of the user's.

use ixir::context::{Attribute, Context, OpName, Type};
use ixir::define_op;
use ixir::definition::AnyType;
use ixir::ir::{Build, InsertPoint, Ir, Op};
use ixir::rewrite::{Fold, Folded, MaterializeConstant, Rewriter};

use super::{check_canonical, check_text};
use crate::program::{core, find, parse};

define_op! {
    struct Literal = "toy.literal" {
        results: [result: AnyType],
        properties: [value: Attribute],
        traits: [Constant],
        format: "$value attr-dict `->` type($result)",
        hooks: [Fold],
    }

    struct Max = "toy.max" {
        operands: [lhs, rhs],
        results: [result],
        traits: [Pure, Commutative, SameOperandsAndResultType],
        format: "$lhs `,` $rhs attr-dict `:` type($result)",
        hooks: [Fold],
    }

    /// Gives its operand and a zero.
    struct Pad = "toy.pad" {
        operands: [value],
        results: [same = value, zero: AnyType],
        traits: [Pure],
        format: "$value attr-dict `:` type($value) `,` type($zero)",
        hooks: [Fold],
    }

    /// Gives two zeros.
    struct Zeros = "toy.zeros" {
        results: [first: AnyType, second: AnyType],
        traits: [Pure],
        format: "attr-dict `:` type($first) `,` type($second)",
        hooks: [Fold],
    }

    /// Ignores its constant operands.
    struct Watch = "toy.watch" {
        operands: [values: Variadic],
        format: "$values attr-dict `:` type($values)",
        hooks: [Fold],
    }
}

impl Fold for Literal {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl Fold for Max {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        if self.lhs(ir) == self.rhs(ir) {
            return Some(self.lhs(ir).into());
        }
        let (lhs, rhs) = (constants[0]?, constants[1]?);
        Some(if lhs.as_int(ir)?.scmp(rhs.as_int(ir)?).is_lt() { rhs } else { lhs }.into())
    }
}

impl Fold for Pad {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let zero = Attribute::from_i64(ir, self.zero(ir).ty(ir), 0);
        Some(Folded::Many([self.value(ir).into(), zero.into()].into()))
    }
}

impl Fold for Zeros {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let zeros = self.result_types(ir).map(|ty| Attribute::from_i64(ir, ty, 0).into());
        Some(Folded::Many(zeros.collect()))
    }
}

impl Fold for Watch {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let varying = self.values(ir).zip(constants).filter(|(_, constant)| constant.is_none());
        let operands = varying.map(|(value, _)| value).collect();
        Some(Folded::InPlace { operands, properties: self.properties(ir) })
    }
}

/// The dialect has no constants of type `index`.
fn materialize(rw: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Op> {
    (!ty.is_index(rw)).then(|| *Literal::build(rw, value, ty))
}

fn toy() -> Context {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Literal>();
    registry.add_op::<Max>();
    registry.add_op::<Pad>();
    registry.add_op::<Watch>();
    registry.add_op::<Zeros>();
    registry.attach_to_dialect("toy", MaterializeConstant(materialize));
    Context::new(registry)
}

fn function(body: &str) -> String {
    format!("func.func @f(%arg0: i64, %arg1: i1) {{\n{body}\nreturn\n}}")
}

#[track_caller]
fn check(body: &str, expected: &str) {
    check_canonical(&toy(), &function(body), &function(expected));
}

#[test]
fn an_op_folds_to_a_value() {
    check("%0 = toy.max %arg0, %arg0 : i64  toy.watch %0 : i64", "toy.watch %arg0 : i64");
}

#[test]
fn an_op_folds_to_a_constant_of_its_own_dialect() {
    check(
        r#"%0 = arith.constant 3 : i64  %1 = toy.literal 2 -> i64
        %2 = toy.max %0, %1 : i64  "u.use"(%2) : (i64) -> ()"#,
        r#"%0 = toy.literal 3 : i64 -> i64  "u.use"(%0) : (i64) -> ()"#,
    );
}

#[test]
fn each_result_folds_its_own_way() {
    check(
        r#"%0:2 = toy.pad %arg0 : i64, i8  "u.use"(%0#0, %0#1) : (i64, i8) -> ()"#,
        r#"%0 = toy.literal 0 : i8 -> i8  "u.use"(%arg0, %0) : (i64, i8) -> ()"#,
    );
}

#[test]
fn a_fold_whose_constant_cannot_be_made_is_dropped() {
    let body = r#"%0:2 = toy.pad %arg0 : i64, index  toy.watch %0#1 : index"#;
    check(body, body);
}

#[test]
fn an_op_folds_in_place_until_that_changes_nothing() {
    check("%0 = toy.literal 2 -> i64  toy.watch %0, %arg0 : i64, i64", "toy.watch %arg0 : i64");
}

#[test]
fn a_commutative_op_takes_its_constant_last() {
    check(
        "%0 = toy.literal 2 -> i64  %1 = toy.max %0, %arg0 : i64  toy.watch %1 : i64",
        "%0 = toy.literal 2 : i64 -> i64  %1 = toy.max %arg0, %0 : i64  toy.watch %1 : i64",
    );
}

#[test]
fn equal_constants_of_one_dialect_are_pooled_at_the_start() {
    check(
        r#"scf.if %arg1 { %0 = toy.literal 2 -> i64  "u.use"(%0) : (i64) -> () }
        %1 = toy.literal 2 -> i64  %2 = arith.constant 2 : i64  "u.use"(%1, %2) : (i64, i64) -> ()"#,
        r#"%c2_i64 = arith.constant 2 : i64  %0 = toy.literal 2 : i64 -> i64
        scf.if %arg1 { "u.use"(%0) : (i64) -> () }  "u.use"(%0, %c2_i64) : (i64, i64) -> ()"#,
    );
}

#[test]
fn constants_stay_inside_an_unknown_op() {
    let body = r#"%0 = toy.literal 2 : i64 -> i64  "u.use"(%0) ({
        %1 = toy.literal 2 : i64 -> i64  "u.use"(%1) : (i64) -> () }) : (i64) -> ()"#;
    check(body, body);
}

#[test]
fn the_rewriter_folds_one_op_and_puts_its_constant_in_its_place() {
    let body = r#""u.first"() : () -> ()  %0:2 = toy.pad %arg0 : i64, i8  toy.watch %0#1 : i8"#;
    let (mut ir, module) = parse(&toy(), &function(body));
    let pad = find(&ir, module, "toy.pad");
    assert!(Rewriter::new(&mut ir).fold(pad));
    let folded = r#""u.first"() : () -> ()  %0 = toy.literal 0 : i8 -> i8  toy.watch %0 : i8"#;
    check_text(&ir, module, &function(folded));
}

#[test]
fn a_fold_that_fails_at_its_second_constant_leaves_nothing_behind() {
    let body =
        r#"%first:2 = toy.zeros : i32, index  "u.use"(%first#0, %first#1) : (i32, index) -> ()"#;
    check(body, &body.replace("%first", "%0"));
}

#[test]
fn a_float_constant_is_matched_alone_or_as_a_splat() {
    let source = "%a = arith.constant 1.5 : f32
        %b = arith.constant dense<1.5> : vector<2xf32>
        %c = arith.constant dense<[1.5, 2.0]> : vector<2xf32>";
    let (ir, module) = crate::program::parse(&crate::program::core(), source);
    let values = module.walk(&ir).flat_map(|op| op.results(&ir));
    let matched = values.map(|value| value.constant_float(&ir).map(|float| float.to_f64()));
    assert!(matched.eq([Some(1.5), Some(1.5), None]));
}

#[test]
fn a_constant_is_materialized_only_by_a_dialect_that_has_one_for_it() {
    let (mut ir, module) = parse(&core(), r#""u.op"() : () -> ()"#);
    let (unknown, byte) = (find(&ir, module, "u.op"), Type::integer(&ir, 8));
    let (add, two) = (OpName::new(&ir, "arith.addi"), Attribute::from_i64(&ir, byte, 2));
    let mut rw = Rewriter::new(&mut ir);
    rw.set_insert_point(InsertPoint::Before(unknown));
    assert_eq!(rw.materialize_constant(unknown.name(&rw), two, byte), None);
    assert_eq!(rw.materialize_constant(add, Attribute::unit(&rw), byte), None);
    assert!(!rw.has_changed());
    let constant = rw.materialize_constant(add, two, byte).unwrap();
    assert_eq!(constant.result(&ir, 0).constant(&ir), Some(two));
    assert_eq!(constant.next(&ir), Some(unknown));
}
