//! The entry point of an executable: a C `main` that calls Tally's, and prints the result.

use ixir::context::Identifier;
use ixir::definition::Symbol;
use ixir::dialects::func;
use ixir::prelude::*;

use crate::Result;
use crate::ast::Function;

/// Adds it to a module that has been lowered to the func dialect.
pub(crate) fn add(ir: &mut Ir, module: Op, functions: &[Function<'_>]) -> Result<()> {
    let main = functions.iter().find(|function| function.name.text == "main");
    let main = main.expect("the parser requires it");
    if let Some((parameter, _)) = main.parameters.first() {
        return Err(Diagnostic::error(parameter.loc, "an executable's 'main' takes no parameters"));
    }
    prefix_names(ir, module);

    let entry = ir.parse(entry_point(main.returns.scale(ir)))?;
    let body = module.region(ir, 0).entry_block(ir).expect("a module has a block");
    for op in Vec::from_iter(entry.region(ir, 0).ops(ir)) {
        ir.move_op(op, InsertPoint::End(body));
    }
    ir.erase_op(entry);
    Ok(())
}

/// Renames `@f` to `@tally.f`, so that no name is one of the C library's.
fn prefix_names(ir: &mut Ir, module: Op) {
    let prefixed = |name: Identifier, ctx: &Context| [b"tally.", name.as_bytes(ctx)].concat();
    for op in Vec::from_iter(module.walk(ir)) {
        if let Some(function) = op.cast::<func::Func>(ir) {
            function.set_sym_name(ir, Identifier::new(ir, prefixed(function.sym_name(ir), ir)));
        } else if let Some(call) = op.cast::<func::Call>(ir) {
            call.set_callee(ir, Symbol::new(ir, prefixed(call.callee(ir).name(ir), ir)));
        }
    }
}

/// Fixed code is easier to read as text than as calls of a builder.
fn entry_point(scale: u32) -> String {
    let fraction = if scale == 0 { String::new() } else { format!(".%0{scale}llu") };
    let one = 10_u64.pow(scale);
    format!(
        r#"llvm.func @printf(!llvm.ptr, ...) -> i32
        llvm.mlir.global private constant @signed("-%llu{fraction}\0A\00")

        func.func @main() -> i32 {{
          %units = call @tally.main() : () -> i64
          %zero = arith.constant 0 : i64
          %is_negative = arith.cmpi slt, %units, %zero : i64
          %signed = llvm.mlir.addressof @signed : !llvm.ptr
          %unsigned = llvm.getelementptr %signed[1] : (!llvm.ptr) -> !llvm.ptr, i8
          %format = llvm.select %is_negative, %signed, %unsigned : i1, !llvm.ptr

          %magnitude = math.absi %units : i64
          %one = arith.constant {one} : i64
          %whole = arith.divui %magnitude, %one : i64
          %fraction = arith.remui %magnitude, %one : i64
          llvm.call @printf(%format, %whole, %fraction) vararg(!llvm.func<i32 (ptr, ...)>)
            : (!llvm.ptr, i64, i64) -> i32
          %success = arith.constant 0 : i32
          return %success : i32
        }}"#
    )
}
