//! A JIT loop in flat memory: `cargo run --release --example jit -- 1000000`.
//!
//! Each request specializes a generic function for one constant, optimizes it and erases it again.
//! The `Ir` reuses the erased rows, but a `Context` keeps every name and constant that it has seen.
//! So whenever the context passes a limit, the host moves its generic function to a fresh one.

use std::error::Error;
use std::io::{self, Write};

use ixir::context::Identifier;
use ixir::dialects::arith::Constant;
use ixir::dialects::func::{Func, FunctionType};
use ixir::ir::Mapping;
use ixir::pass::{Canonicalizer, Cse};
use ixir::prelude::*;

const GENERIC: &str = "
    func.func @wrap(%index: i64, %size: i64) -> i64 {
      %zero = arith.constant 0 : i64
      %one = arith.constant 1 : i64
      %mask = arith.subi %size, %one : i64
      %low_bits = arith.andi %size, %mask : i64
      %is_power_of_two = arith.cmpi eq, %low_bits, %zero : i64
      %wrapped = scf.if %is_power_of_two -> i64 {
        %masked = arith.andi %index, %mask : i64
        scf.yield %masked : i64
      } else {
        %remainder = arith.remui %index, %size : i64
        scf.yield %remainder : i64
      }
      return %wrapped : i64
    }";

fn main() -> Result<(), Box<dyn Error>> {
    let requests = std::env::args().nth(1).map_or(Ok(100_000), |count| count.parse())?;
    let mut jit = Jit::new(1 << 20)?;
    for size in 1..=requests {
        jit.compile(size, &mut io::sink())?;
    }
    println!("compiled {requests} functions in {} contexts", jit.contexts_used);
    Ok(())
}

struct Jit {
    registry: Registry,
    ir: Ir,
    generic: Func,
    /// The size in bytes past which the context is replaced.
    context_limit: usize,
    contexts_used: usize,
}

impl Jit {
    fn new(context_limit: usize) -> Result<Self, Diagnostic> {
        let registry = ixir::dialects::registry();
        let mut ir = Ir::new(&Context::new(registry.clone()));
        let module = ir.parse(GENERIC)?;
        let generic = module.walk(&ir).find_map(|op| op.cast(&ir)).expect("it has a function");
        Ok(Self { registry, ir, generic, context_limit, contexts_used: 1 })
    }

    /// Writes the function for one `size` to `back_end`, where a real JIT would make machine code.
    fn compile(&mut self, size: i64, back_end: &mut impl Write) -> Result<(), Box<dyn Error>> {
        let ir = &mut self.ir;
        let function = specialize(ir, self.generic, size);
        let mut passes = PassManager::new("func.func");
        passes.add(Canonicalizer::new()).add(Cse::new());
        passes.run(ir, *function)?;
        function.display(ir).write_to(back_end)?;
        ir.erase_op(*function);

        if ir.context().memory_usage().total() > self.context_limit {
            self.move_to_fresh_context();
        }
        Ok(())
    }

    /// Handles, types and attributes do not carry over, so all that are kept must be renewed here.
    fn move_to_fresh_context(&mut self) {
        let mut fresh = Ir::new(&Context::new(self.registry.clone()));
        *fresh.handlers_mut() = self.ir.handlers().clone();
        let copy = fresh.import_op(&self.ir, *self.generic, &mut Mapping::default());
        self.generic = copy.cast(&fresh).expect("it is the copy of a function");
        // This drops the last reference to the old context.
        self.ir = fresh;
        self.contexts_used += 1;
    }
}

/// A detached copy of `generic` that has a constant in place of its second argument.
fn specialize(ir: &mut Ir, generic: Func, size: i64) -> Func {
    let function: Func = ir.clone_op(*generic).cast(ir).expect("it is the copy of a function");
    let entry = function.entry_block(ir).expect("it has a body");
    let i64 = Type::integer(ir, 64);
    let constant = Constant::int(&mut Builder::at(ir, InsertPoint::Start(entry)), i64, size);
    ir.replace_all_uses_with(entry.argument(ir, 1), constant.result(ir));
    ir.remove_arguments(entry, 1..);

    let name = Identifier::new(ir, format!("wrap_{size}"));
    let ty = FunctionType::new(ir, &[i64], &[i64]);
    function.set_sym_name(ir, name);
    function.set_function_type(ir, ty);
    function
}

#[test]
fn memory_stays_flat_and_moving_changes_no_output() {
    const LIMIT: usize = 16 << 10;
    let (mut moving, mut growing) = (Jit::new(LIMIT).unwrap(), Jit::new(usize::MAX).unwrap());
    let (mut output, mut expected) = (Vec::new(), Vec::new());
    for size in 1..=300 {
        moving.compile(size, &mut output).unwrap();
        growing.compile(size, &mut expected).unwrap();
        assert!(moving.ir.context().memory_usage().total() <= LIMIT);
        assert!(moving.ir.memory_usage().total() <= LIMIT);
    }
    assert!(growing.ir.context().memory_usage().total() > 5 * LIMIT);
    assert!((5..50).contains(&moving.contexts_used), "{}", moving.contexts_used);

    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.as_bytes(), expected);
    assert!(output.contains("arith.andi %arg0, %c255_i64"), "{output}");
    assert!(output.contains("arith.remui %arg0, %c300_i64") && !output.contains("scf.if"));
}
