//! Casts, accessors, builders and properties.

use ixir::context::{Identifier, Type};
use ixir::definition::{I64Array, Symbol, Trait, TypedOp};
use ixir::ir::{BlockPoint, Build, InsertPoint, Op, Step, Walk};

use super::{Add, End, Invoke, Jump, Load, Order, Split, Try, check_built, function, toy};
use crate::program::{check_invalid, find, generic, parse};

#[test]
fn a_wrapper_is_its_op() {
    check_built(&toy(), |b, [_, index, _]| {
        let add = Add::build(b, index, index);
        let op: Op = add.into();
        assert_eq!((op.cast(b), op.cast::<Load>(b)), (Some(add), None));
        assert_eq!((add.sum(b).defined_by(b), add.lhs(b).defined_by::<Add>(b)), (Some(add), None));
        assert_eq!((add.name(b), add.loc(b)), (Add::op_name(b), b.loc()));
        assert_eq!(add.display(b).to_string(), "%0 = toy.add %arg1, %arg1 : index");
        assert!(add.has_trait(b, Trait::Commutative) && !add.has_trait(b, Trait::Terminator));
        assert!(add.use_empty(b) && add.properties(b).is_none() && add.walk(b).eq([op]));
        b.erase_op(*add);
        assert!(!add.is_live(b));
    });
    assert_eq!(size_of::<Option<Add>>(), size_of::<Op>());
}

#[test]
fn groups_that_vary_are_told_apart_by_segment_sizes() {
    check_built(&toy(), |b, [buffer, index, flag]| {
        let load = Load::build(b, buffer, &[index, index], Some(flag));
        assert!(load.indices(b).eq([index; 2]) && load.mask(b) == Some(flag));
        assert!(generic(b, *load).contains("operandSegmentSizes = array<i32: 1, 2, 1>"));
        let bare = Load::build(b, buffer, &[], None);
        assert_eq!((bare.buffer(b), bare.indices(b).len(), bare.mask(b)), (buffer, 0, None));

        let (sizes, bit) = (I64Array::new(b, &[3]), flag.ty(b));
        let split = Split::build(b, &[index], sizes, &[bit, bit], Some(bit));
        assert_eq!((split.count(b), split.tail(b)), (split.result(b, 2), Some(split.result(b, 3))));
        assert!(generic(b, *split).contains("resultSegmentSizes = array<i32: 2, 1, 1>"));
    });
}

#[test]
fn wrong_segment_sizes_are_errors() {
    let check = |properties, expected| {
        let op = format!("\"toy.load\"(%arg0, %arg1) {properties} : (memref<4xf32>, index) -> f32");
        check_invalid(&toy(), &function(&op), expected);
    };
    check("", "needs 'operandSegmentSizes'");
    check("<{operandSegmentSizes = array<i32: 1, 1>}>", "of 3 sizes");
    check("<{operandSegmentSizes = array<i32: 1, -1, 2>}>", "cannot have -1 operands");
    check("<{operandSegmentSizes = array<i32: 1, 2, 0>}>", "adds up to 3");
    check("<{operandSegmentSizes = array<i32: 1, 0, 1>}>", "needs 'mask' to be 'i1'");
}

#[test]
fn result_types_are_inferred() {
    check_built(&toy(), |b, [buffer, _, flag]| {
        assert_eq!(Add::build(b, flag, flag).sum(b).ty(b), flag.ty(b));
        assert_eq!(
            Some(Load::build(b, buffer, &[], None).value(b).ty(b)),
            buffer.ty(b).element_type(b)
        );
        let sizes = I64Array::new(b, &[]);
        assert_eq!(Split::build(b, &[], sizes, &[], None).count(b).ty(b), Type::index(b));
    });
    let wrong =
        "\"toy.load\"(%arg0) {operandSegmentSizes = array<i32: 1, 0, 0>} : (memref<4xf32>) -> i8";
    check_invalid(&toy(), &function(wrong), "needs 'value' to be 'f32'");
}

#[test]
#[should_panic = "cannot infer the type of 'value' in 'toy.load'"]
fn building_from_an_unsuitable_operand_names_the_result() {
    check_built(&toy(), |b, [_, index, _]| _ = Load::build(b, index, &[], None));
}

#[test]
fn regions_and_successors_come_in_groups() {
    check_built(&toy(), |b, _| {
        let try_ = Try::build(b, 2);
        assert!(try_.handlers(b).eq(try_.regions(b).skip(1)) && try_.body(b) == try_.region(b, 0));
        for number in 0..3 {
            let region = try_.region(b, number);
            let block = b.create_block(BlockPoint::End(region), &[]);
            b.with_insert_point(InsertPoint::End(block), End::build);
        }
        let rest = b.split_block(InsertPoint::After(*try_));
        let entry = try_.parent_block(b).unwrap();
        let jump =
            b.with_insert_point(InsertPoint::End(entry), |b| Jump::build(b, rest, &[rest; 2]));
        assert!(jump.first(b) == rest && jump.others(b).eq([rest; 2]));
    });
}

#[test]
fn properties_have_defaults_and_setters() {
    check_built(&toy(), |b, [buffer, ..]| {
        let (load, name) = (Load::build(b, buffer, &[], None), Identifier::new(b, "x"));
        let defaults = load.properties(b);
        assert_eq!((load.order(b), load.label(b), load.volatile(b)), (Order::Relaxed, None, false));
        load.set_order(b, Order::Strict);
        load.set_label(b, Some(name));
        load.set_volatile(b, true);
        assert_eq!(
            (load.order(b), load.label(b), load.volatile(b)),
            (Order::Strict, Some(name), true)
        );
        let shown = "<{name = \"x\", operandSegmentSizes = array<i32: 1, 0, 0>, order = 1 : i32, volatile}>";
        assert!(generic(b, *load).contains(shown));
        load.set_order(b, Order::Relaxed);
        load.set_label(b, None);
        load.set_volatile(b, false);
        assert_eq!(load.properties(b), defaults);
    });
}

#[test]
fn the_parser_fills_in_the_same_defaults_as_the_builder() {
    let (built, block) = check_built(&toy(), |b, _| {
        let callee = Symbol::new(b, "f");
        Invoke::build(b, &[], callee, &[]);
    });
    let expected = block.first_op(&built).unwrap().properties(&built);
    for text in [
        "toy.invoke @f() once : () -> ()",
        "\"toy.invoke\"() <{callee = @f}> : () -> ()",
        "\"toy.invoke\"() {callee = @f} : () -> ()",
    ] {
        let (ir, module) = parse(built.context(), text);
        assert_eq!(find(&ir, module, "toy.invoke").properties(&ir), expected, "{text}");
        assert!(generic(&ir, module).contains("<{callee = @f, retries = 0 : i64}>"));
    }
}

#[test]
fn walks_filter_by_type() {
    let text =
        "toy.try { toy.add %arg1, %arg1 : index } catch { toy.try {} } toy.add %arg2, %arg2 : i1";
    let (mut ir, module) = parse(&toy(), &function(text));
    let handlers =
        |walk: Walk<Try>| Vec::from_iter(walk.iter(&ir).map(|op| op.handlers(&ir).len()));
    assert_eq!(handlers(Walk::of(module)), [0, 1]);
    assert_eq!(handlers(Walk::of(module).pre_order()), [1, 0]);
    let stages = Walk::<ixir::ir::Stage<Try>>::of(module).iter(&ir);
    let stages = stages.map(|stage| (stage.op().handlers(&ir).len(), stage.regions_done()));
    assert_eq!(Vec::from_iter(stages), [(1, 0), (1, 1), (0, 0), (0, 1), (1, 2)]);
    ir.walk(Walk::of(module), |ir, add: Add| -> Step {
        ir.erase_op(*add);
        Step::Advance
    });
    assert!(!module.display(&ir).to_string().contains("toy.add"));
}
