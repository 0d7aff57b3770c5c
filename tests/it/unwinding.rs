//! A panic in a user's code leaves the `Ir` intact and the context usable.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::context::{Attribute, Context};
use ixir::define_op;
use ixir::definition::AnyType;
use ixir::diagnostic::Diagnostic;
use ixir::dialects::arith::{AddI, SubI};
use ixir::ir::{Ir, Op, Step, Walk};
use ixir::pass::{self, Canonicalizer, PassManager};
use ixir::rewrite::{Fold, Folded, GreedyDriver, PatternSet, Rewriter};
use ixir::text::{OpParser, OpPrinter, Parsed, Syntax};
use ixir::verify::Verify;

use crate::program::{check_reprint, find, generic, parse};

const MESSAGE: &str = "the user's code gives up";

define_op! {
    struct Faulty = "user.faulty" {
        results: [result: AnyType],
        hooks: [Syntax, Verify, Fold],
    }
}

impl Syntax for Faulty {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        p.region(Vec::new(), |_| give_up())
    }

    fn print(self, _: &mut OpPrinter<'_>) -> Option<()> {
        give_up()
    }
}

impl Verify for Faulty {
    fn verify(self, _: &Ir) -> Result<(), Diagnostic> {
        give_up()
    }
}

impl Fold for Faulty {
    fn fold(self, _: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        give_up()
    }
}

fn give_up() -> ! {
    std::panic::panic_any(MESSAGE)
}

/// Runs `action`, which must give up, on a module with a faulty op, and goes on with that module.
#[track_caller]
fn check<T>(action: impl FnOnce(&mut Ir, Op) -> T) {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Faulty>();
    let source = r#"%f = "user.faulty"() : () -> i8
        "u.use"(%f) : (i8) -> ()
        func.func @f(%x: i8) -> i8 { %0 = arith.addi %x, %x : i8  return %0 : i8 }"#;
    let (mut ir, module) = parse(&Context::new(registry), source);
    let payload = catch_unwind(AssertUnwindSafe(|| _ = action(&mut ir, module))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&MESSAGE));
    ir.check_integrity().unwrap();
    assert!(ir.can_compact(), "a walk or a transaction is still open");
    assert_eq!(ir.num_ops(), module.walk(&ir).count(), "{}", generic(&ir, module));

    for name in ["u.use", "user.faulty"] {
        ir.erase_op(find(&ir, module, name));
    }
    let mut passes = PassManager::new("builtin.module");
    passes.add(Canonicalizer::new());
    passes.run(&mut ir, module).unwrap();
    check_reprint(&ir, module);
}

#[test]
fn in_a_syntax_hook() {
    check(|ir, _| ir.parse("func.func @g() { user.faulty { cf.br ^a(%later : i8) ^a: } }"));
    check(|ir, module| module.display(ir).to_string());
}

#[test]
fn in_a_verify_hook() {
    check(|ir, module| module.verify(ir));
}

#[test]
fn in_a_fold() {
    check(|ir, module| GreedyDriver::new(PatternSet::new(ir)).run(ir, module));
}

#[test]
fn in_a_pattern_that_has_begun_to_rewrite() {
    check(|ir, module| {
        let mut patterns = PatternSet::new(ir);
        patterns.add(|op: AddI, rw: &mut Rewriter<'_>| {
            SubI::build(rw, op.lhs(rw), op.rhs(rw));
            give_up()
        });
        let function = find(ir, module, "func.func");
        GreedyDriver::new(patterns).run(ir, function)
    });
}

#[test]
fn in_a_pass_with_an_open_transaction() {
    check(|ir, module| {
        let mut passes = PassManager::new("builtin.module");
        passes.skip_verification().nest("func.func").add(pass::from_fn("faulty", |ir, op, _| {
            let mut transaction = ir.transaction();
            transaction.detach_op(op);
            give_up()
        }));
        passes.run(ir, module)
    });
}

#[test]
fn in_the_callback_of_a_nested_walk() {
    check(|ir, module| {
        ir.walk(Walk::ops(module), |ir, _| -> Step {
            _ = ir.walk(Walk::blocks(module), |_, _| -> Step { give_up() });
            Step::Advance
        })
    });
}
