//! The spellings in `docs/from-mlir.md`, by its sections. Those of use-lists and of the orders of
//! walks have their own tests, in `uses` and `walks`.

use ixir::context::{Attribute, Location, OpName, Type};
use ixir::definition::Trait;
use ixir::dialects::arith::{AddI, MulI};
use ixir::ir::{
    Block, BlockPoint, Build, Builder, InsertPoint, Ir, Mapping, NewOp, Op, Stage, Use, Value, Walk,
};
use ixir::rewrite::Rewriter;
use ixir::text::{Numbering, PrintOptions};

use super::{check_shape, names};
use crate::program::{core, find, parse};

/// An op named `t.f`, and the addition in its entry block.
fn sample() -> (Ir, Op, AddI) {
    let text = r#""t.f"() ({
        ^entry(%x: i8, %y: i8):
          %sum = arith.addi %x, %y : i8
          "t.br"(%sum)[^exit] : (i8) -> ()
        ^exit:
          "t.end"() : () -> ()
        }) : () -> ()"#;
    let (ir, module) = parse(&core(), text);
    let add = Walk::<AddI>::of(module).iter(&ir).next().unwrap();
    let root = find(&ir, module, "t.f");
    (ir, root, add)
}

fn blocks(ir: &Ir, root: Op) -> [Block; 2] {
    Vec::from_iter(root.region(ir, 0).blocks(ir)).try_into().unwrap()
}

#[test]
fn values_and_operands() {
    let (ref mut ir, root, add) = sample();
    let (x, sum) = (add.lhs(ir), add.result(ir));
    assert_eq!((sum.defined_by::<AddI>(ir), x.defined_by::<AddI>(ir)), (Some(add), None));
    assert_eq!(sum.display(ir).to_string(), add.display(ir).to_string());
    let options = PrintOptions::new().generic();
    assert!(sum.display(ir).with_options(options).to_string().contains("\"arith.addi\""));
    let numbering = Numbering::new(ir, root, PrintOptions::new());
    assert_eq!(x.display_as_operand(ir).with_numbering(&numbering).to_string(), "%arg0");

    let at = Use::<Value>::new(*add, 0);
    assert_eq!((add.operand_uses(ir).next(), at.get(ir)), (Some(at), Some(x)));
}

#[test]
fn typed_ops() {
    let (ref mut ir, _, add) = sample();
    assert_eq!(Op::from(add).cast::<AddI>(ir), Some(add));
    assert!(!add.is::<MulI>(ir) && !add.use_empty(ir));
    assert_eq!(add.op_error(ir, "is odd").message(), "'arith.addi' op is odd");
    for diagnostic in [add.error(ir, "odd"), add.warning(ir, "odd"), add.remark(ir, "odd")] {
        assert_eq!((diagnostic.location(), diagnostic.message()), (add.loc(ir), "odd"));
    }
    let stage = Walk::<Stage<AddI>>::of(add).iter(ir).next().unwrap();
    assert!(stage.is_before_all_regions() && stage.is_after_all_regions());
}

#[test]
fn operations() {
    let (ref mut ir, root, add) = sample();
    let (op, unit) = (*add, Attribute::unit(ir));
    assert!(op.has_trait(ir, Trait::Commutative));
    assert_eq!((op.parent_op(ir), op.parent_of_type::<Op>(ir)), (Some(root), Some(root)));
    ir.set_property(root, "p", unit);
    ir.set_attribute(root, "a", unit);
    assert_eq!(["p", "a"].map(|name| root.property(ir, name)), [Some(unit), None]);
    assert_eq!(["p", "a"].map(|name| root.attribute(ir, name)), [None, Some(unit)]);

    let copy = ir.clone_op(op);
    ir.move_op(copy, InsertPoint::Before(op));
    ir.replace_all_op_uses_with(op, copy.results(ir));
    ir.erase_op(op);
    check_shape(ir, root, "t.f{arith.addi t.br | t.end}");
    assert_eq!(names(ir, copy.users(ir)), "t.br");
}

#[test]
fn blocks_and_regions() {
    let (ref mut ir, root, _) = sample();
    let (region, [entry, exit]) = (root.region(ir, 0), blocks(ir, root));
    assert_eq!((region.entry_block(ir), region.single_block(ir)), (Some(entry), None));
    assert!(entry.successors(ir).eq([exit]) && exit.predecessors(ir).eq([entry]));

    let other = ir.clone_op_without_regions(root);
    let target = other.region(ir, 0);
    ir.clone_region(region, BlockPoint::End(target), &mut Mapping::default());
    check_shape(ir, other, "t.f{arith.addi t.br | t.end}");
    ir.clear_region(target);
    ir.splice_blocks(entry..=exit, BlockPoint::End(target));
    check_shape(ir, other, "t.f{arith.addi t.br | t.end}");
    check_shape(ir, root, "t.f{}");
}

#[test]
fn builders() {
    let (ref mut ir, root, add) = sample();
    let (x, sum, here) = (add.lhs(ir), add.result(ir), Location::file(ir, "here", 1, 1));
    let point = InsertPoint::after_value(ir, sum);
    let b = &mut Builder::at(ir, point);
    b.set_loc(here);
    let product = MulI::build(b, x, sum);
    b.set_insert_point(InsertPoint::after_value(b, x));
    let block = b.create_block(BlockPoint::End(root.region(b, 0)), &[Type::index(b)]);
    b.create(NewOp::new(OpName::new(b, "t.first")).operands(&[x]));
    check_shape(b, root, "t.f{t.first arith.addi arith.muli t.br | t.end | }");
    assert_eq!([product.loc(b), block.argument(b, 0).loc(b)], [here; 2]);
}

#[test]
fn rewriters() {
    let (ref mut ir, root, add) = sample();
    let ([entry, exit], x, y) = (blocks(ir, root), add.lhs(ir), add.rhs(ir));
    let other = ir.clone_op(root);
    let rw = &mut Rewriter::new(ir);
    rw.set_insert_point(InsertPoint::Before(*add));
    let (new, branch) = (MulI::build(rw, x, x), entry.last_op(rw).unwrap());
    rw.replace_op_with(*add, new);
    rw.set_operand(*new, 1, y);
    assert!(branch.operands(rw).eq(new.results(rw)) && new.operands(rw).eq([x, y]));
    rw.replace_op(*new, &[y]);
    rw.erase_op(branch);
    rw.merge_block(exit, InsertPoint::End(entry), &[]);
    rw.inline_region(other.region(rw, 0), BlockPoint::Before(entry));
    check_shape(rw, root, "t.f{arith.addi t.br | t.end | t.end}");
}
