//! What the manager verifies after a nested pipeline, and what it remembers between runs.

use std::cell::Cell;

use ixir::context::{Attribute, Context, Type};
use ixir::diagnostic::Diagnostic;
use ixir::ir::{Ir, Op};
use ixir::pass::{Analyses, Pass, PassManager};
use ixir::verify::Verify;

use super::{parse, symbol};

thread_local!(static CHECKS: Cell<usize> = const { Cell::new(0) });

ixir::define_op! { pub(crate) struct Counted = "demo.counted" { format: "attr-dict", } }

impl Verify for Counted {
    fn verify(self, _: &Ir) -> Result<(), Diagnostic> {
        CHECKS.set(CHECKS.get() + 1);
        Ok(())
    }
}

struct Edit {
    stays_inside: bool,
    edit: fn(&mut Ir, Op),
}

impl Pass for Edit {
    fn name(&self) -> &str {
        "edit"
    }

    fn stays_inside(&self) -> bool {
        self.stays_inside
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        (self.edit)(ir, op);
        Ok(())
    }
}

fn on_functions(stays_inside: bool, edit: fn(&mut Ir, Op)) -> PassManager<'static> {
    let mut manager = PassManager::new("builtin.module");
    manager.nest("func.func").add(Edit { stays_inside, edit });
    manager
}

fn touch(ir: &mut Ir, op: Op) {
    ir.set_attribute(op, "touched", Attribute::unit(ir));
}

#[test]
fn a_function_is_verified_once_after_a_pass_that_stays_inside() {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Counted>();
    let ctx = Context::new(registry);
    for (stays_inside, checks) in [(true, 1), (false, 2)] {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse("func.func @f() { demo.counted  return }").unwrap();
        CHECKS.set(0);
        on_functions(stays_inside, touch).run(&mut ir, module).unwrap();
        assert_eq!(CHECKS.get(), checks);
    }
}

#[test]
fn calls_are_checked_even_after_a_pass_that_stays_inside() {
    let (mut ir, module) = parse(
        "func.func @f(%c: i1) { scf.if %c { func.call @g() : () -> () } return }
        func.func @g() { return }",
    );
    let mut manager = on_functions(true, |ir, op| {
        if symbol(op, ir).as_deref() == Some("g") {
            ir.set_property(op, "sym_name", Attribute::string(ir, "h"));
        }
    });
    let error = manager.run(&mut ir, module).unwrap_err();
    assert!(error.message().starts_with("'func.call' op"), "{error}");
}

#[test]
fn a_pass_without_the_promise_cannot_break_a_sibling_unnoticed() {
    let (mut ir, module) = parse("func.func @f() { return } func.func @g() { return }");
    let mut manager = on_functions(false, |ir, op| {
        if let Some(exit) = op.prev(ir).and_then(|sibling| sibling.walk(ir).next()) {
            ir.erase_op(exit);
        }
    });
    let error = manager.run(&mut ir, module).unwrap_err();
    assert!(error.message().contains("empty block"), "{error}");
}

#[test]
fn a_manager_does_not_remember_a_refused_op_as_valid() {
    // It has its declared shape, and only its hook refuses it.
    let source = "func.func @f(%x: i8) {
      %0 = arith.extsi %x : i8 to i16
      %1 = arith.extsi %x : i8 to i16
      return
    }";
    let (ir, module) = parse(source);
    let mut manager = on_functions(true, |ir, op| {
        let second = op.walk(ir).nth(1).unwrap();
        ir.set_type(second.result(ir, 0), Type::integer(ir, 4));
    });
    for _ in 0..2 {
        let error = manager.run(&mut ir.clone(), module).unwrap_err();
        assert!(error.message().contains("must be wider"), "{error}");
    }
}
