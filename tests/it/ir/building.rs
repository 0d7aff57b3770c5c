//! The arguments of a call may read the builder that the call edits through.

use ixir::dialects::arith::{AddI, Constant};
use ixir::dialects::func::{Func, Return};
use ixir::prelude::*;

use crate::program::{check_reprint, core, find, parse};

const EMPTY: &str = "func.func @f(%x: i8) -> i8 { return %x : i8 }";

#[test]
fn a_front_end_that_owns_its_builder_reads_itself_in_the_arguments() {
    struct FrontEnd<'a> {
        b: Builder<'a>,
        entry: Block,
    }

    impl FrontEnd<'_> {
        fn parameter(&self) -> Value {
            self.entry.argument(&self.b, 0)
        }

        fn increment(&mut self) {
            let one = self.b.make(Constant::int, (self.parameter().ty(&self.b), 1));
            let sum = self.b.make(AddI::build, (self.parameter(), one.result(&self.b)));
            self.b.erase_op(self.entry.last_op(&self.b).unwrap());
            self.b.set_insert_point(InsertPoint::After(*sum));
            self.b.make(Return::build, (&[sum.result(&self.b)],));
        }
    }

    let (mut ir, module) = parse(&core(), EMPTY);
    let exit = find(&ir, module, "func.return");
    let b = ir.builder_at(InsertPoint::Start(exit.parent_block(&ir).unwrap()));
    FrontEnd { entry: exit.parent_block(&b).unwrap(), b }.increment();
    module.verify(&ir).unwrap();
    assert!(module.display(&ir).to_string().contains("%0 = arith.addi %arg0, %c1_i8"));
}

#[test]
fn a_reference_to_a_builder_is_read_in_the_arguments_of_builds_and_edits() {
    let mut ir = Ir::new(&core());
    let b = &mut Builder::new(&mut ir);
    let function = b.make(Func::create, ("f", &[Type::index(b)], &[]));
    let block = b.create_block(BlockPoint::End(function.body(b)), &[Type::index(b)]);
    let extra = b.add_argument(block, Type::index(b), b.loc());
    b.set_insert_point(InsertPoint::End(block));
    let sum = AddI::build(b, block.argument(b, 0), extra);
    b.replace_all_uses_with(extra, sum.lhs(b));
    b.remove_arguments(block, block.num_arguments(b) - 1..);
    b.set_attribute(*sum, "seen", Attribute::unit(b));
    Return::build(b, &[]);
    function.verify(&ir).unwrap();
    assert!(function.display(&ir).to_string().contains("addi %arg0, %arg0 {seen}"));
}

#[test]
fn a_transaction_and_a_rewriter_are_read_in_the_same_way() {
    let (mut ir, module) = parse(&core(), EMPTY);
    let mut transaction = ir.transaction();
    transaction.set_attribute(module, "u.seen", Attribute::unit(&transaction));
    let mut rw = Rewriter::new(&mut transaction);
    let exit = find(&rw, module, "func.return");
    rw.set_insert_point(InsertPoint::Before(exit));
    let seven = rw.make(Constant::int, (exit.operand(&rw, 0).ty(&rw), 7));
    rw.set_operand(exit, 0, seven.result(&rw));
    transaction.commit();
    check_reprint(&ir, module);
    assert!(module.display(&ir).to_string().contains("return %c7_i8"));
}
