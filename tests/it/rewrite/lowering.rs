//! What a lowering is made of: new types, replacements, and regions that move or are inlined.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::dialects::arith::{AddI, SubI};
use ixir::prelude::*;
use ixir::rewrite::apply_once;

use crate::program::{core, find, generic, parse};

#[test]
fn types_are_replaced_wherever_they_are_named_but_not_in_constants() {
    let source = |ty| {
        format!(
            r#"!t = {ty}
            func.func @f(%x: {ty}, %y: tuple<{ty}, f32>) -> vector<2x{ty}> {{
              %r = "u.a"(%x) ({{ ^b(%z: {ty}): }}) {{a = [{{b = {ty}}}], c = 1 : i8, e = #u<!t>, d = dense<1> : vector<2xi8>}}
                : ({ty}) -> vector<2x{ty}>
              return %r : vector<2x{ty}>
            }}"#
        )
    };
    let (mut ir, module) = parse(&core(), &source("i8"));
    let widen = |ty: Type, ctx: &Context| Some(Type::integer(ctx, 2 * ty.int_width(ctx)?));
    Rewriter::new(&mut ir).replace_types(module, widen).unwrap();
    let (other, expected) = parse(&core(), &source("i16"));
    assert_eq!(generic(&ir, module), generic(&other, expected));
}

#[test]
fn a_type_that_does_not_fit_changes_nothing() {
    let (mut ir, module) = parse(&core(), "\"u.a\"() : () -> i8\n\"u.b\"() : () -> vector<2xi8>");
    let rw = &mut Rewriter::new(&mut ir);
    let error = rw.replace_types(module, |ty, ctx| ty.int_width(ctx).map(|_| Type::none(ctx)));
    let error = error.unwrap_err().to_string();
    assert!(error.starts_with("<text>:2:1: error: 'u.b' op cannot take the new types"), "{error}");
    assert!(!rw.has_changed());
}

#[test]
fn a_replacement_takes_the_place_and_location_of_its_op() {
    let source = "func.func @f(%x: i8) -> i8 { %y = arith.addi %x, %x : i8  return %y : i8 }";
    let (mut ir, module) = parse(&core(), source);
    let location = find(&ir, module, "arith.addi").loc(&ir);
    let mut patterns = PatternSet::new(&ir);
    patterns.add_replacement(|add: AddI, rw| SubI::build(rw, add.lhs(rw), add.rhs(rw)));
    assert!(apply_once(&mut Rewriter::new(&mut ir), module, &patterns));
    assert_eq!(find(&ir, module, "arith.subi").loc(&ir), location);
    let (other, expected) = parse(&core(), &source.replace("addi", "subi"));
    assert_eq!(generic(&ir, module), generic(&other, expected));
}

const NEST: &str = r#"%x = "u.x"() : () -> i8
    "u.old"() ({
    ^b(%a: i8):
      %b = "u.b"() ({}, {}) : () -> i8
      "u.end"(%b, %a) : (i8, i8) -> ()
    }, { ^empty: }) : () -> ()
    "u.new"() ({}, {}) : () -> ()
    module @m { func.func private @f() }"#;

#[test]
fn regions_move_by_number_and_a_block_is_inlined_without_its_terminator() {
    let (mut ir, module) = parse(&core(), NEST);
    let [x, old, b, new] = ["u.x", "u.old", "u.b", "u.new"].map(|name| find(&ir, module, name));
    let blocks = |op: Op, ir: &Ir| Vec::from_iter(op.regions(ir).map(|each| each.entry_block(ir)));
    let (before, rw) = (blocks(old, &ir), &mut Rewriter::new(&mut ir));
    rw.move_regions(old, new);
    assert_eq!((blocks(old, rw), &blocks(new, rw)), (vec![None, None], &before));

    let passed = rw.merge_without_terminator(
        before[0].unwrap(),
        InsertPoint::Before(new),
        &[x.result(rw, 0)],
    );
    assert_eq!(passed[..], [b.result(rw, 0), x.result(rw, 0)]);
    assert!(x.parent_block(rw).unwrap().ops(rw).take(4).eq([x, old, b, new]));
}

#[test]
fn misuse_is_refused_before_anything_moves() {
    let (mut ir, module) = parse(&core(), NEST);
    let [x, old, b] = ["u.x", "u.old", "u.b"].map(|name| find(&ir, module, name));
    let empty = old.region(&ir, 1).entry_block(&ir).unwrap();
    let symbols = find(&ir, module, "func.func").parent_block(&ir).unwrap();
    let rw = &mut Rewriter::new(&mut ir);
    let mut check = |edit: &dyn Fn(&mut Rewriter<'_>)| {
        assert!(catch_unwind(AssertUnwindSafe(|| edit(rw))).is_err());
        assert!(!rw.has_changed());
    };
    check(&|rw| rw.move_regions(old, x));
    check(&|rw| rw.move_regions(old, b));
    check(&|rw| drop(rw.merge_without_terminator(empty, InsertPoint::Before(old), &[])));
    check(&|rw| drop(rw.merge_without_terminator(symbols, InsertPoint::Before(old), &[])));
    check(&|rw| {
        // The second type is from another context.
        let mut answers = [Type::index(rw), Type::index(&core())].into_iter();
        drop(rw.replace_types(module, |_, _| answers.next()));
    });
}
