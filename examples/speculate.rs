//! Speculation: try two rewrites of each multiplication by a constant, keep the cheaper result and
//! roll the other back.
//!
//! Neither rewrite needs to predict what the passes after it will do with its result. They run too,
//! inside the transaction, and the cost is read off the result.

use ixir::dialects::arith::{AddI, Constant, MulI, ShLI, SubI};
use ixir::pass::{Canonicalizer, Cse};
use ixir::prelude::*;

const PROGRAM: &str = "
    func.func @times_15(%x: i32) -> i32 {
      %factor = arith.constant 15 : i32
      %product = arith.muli %x, %factor : i32
      return %product : i32
    }
    func.func @times_10(%x: i32) -> i32 {
      %factor = arith.constant 10 : i32
      %product = arith.muli %x, %factor : i32
      return %product : i32
    }";

/// Computes a value times a positive factor without multiplying.
type Expansion = fn(&mut Rewriter<'_>, Value, i64) -> Value;

fn main() -> Result<(), Diagnostic> {
    let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    let module = ir.parse(PROGRAM)?;
    let products: Vec<MulI> = module.walk(&ir).filter_map(|op| op.cast(&ir)).collect();
    for product in products {
        let Some(factor) = constant(&ir, product.rhs(&ir)) else { continue };

        let mut attempt = ir.transaction();
        let adding = expand(&mut attempt, product, factor, by_adding)?;
        attempt.roll_back();

        // The attempt erased `product`, and the rollback has made the same handle valid again.
        let mut attempt = ir.transaction();
        let subtracting = expand(&mut attempt, product, factor, by_subtracting)?;
        if subtracting < adding {
            attempt.commit();
        } else {
            attempt.roll_back();
            expand(&mut ir, product, factor, by_adding)?;
        }
        println!("// x * {factor}: {adding} ops by adding, {subtracting} by subtracting");
    }
    module.verify(&ir)?;
    print!("{}", module.display(&ir));
    Ok(())
}

/// Replaces `product`, cleans up its function, and returns how many ops compute something there.
fn expand(ir: &mut Ir, product: MulI, factor: i64, how: Expansion) -> Result<usize, Diagnostic> {
    let (function, x) = (product.parent_op(ir).expect("it is in a function"), product.lhs(ir));
    let mut rw = Rewriter::new(ir);
    rw.set_insert_point(InsertPoint::Before(*product));
    let result = how(&mut rw, x, factor);
    rw.replace_op(*product, &[result]);

    let mut passes = PassManager::new("func.func");
    passes.add(Canonicalizer::new()).add(Cse::new());
    passes.run(ir, function)?;
    let computes = |op: &Op| op.num_results(ir) > 0 && !op.is::<Constant>(ir);
    Ok(function.walk(ir).filter(computes).count())
}

/// `10x = 0 + (x << 1) + (x << 3)`
fn by_adding(rw: &mut Rewriter<'_>, x: Value, factor: i64) -> Value {
    let ty = x.ty(rw);
    let zero = Constant::int(rw, ty, 0).result(rw);
    (0..63).filter(|bit| factor >> bit & 1 == 1).fold(zero, |sum, bit| {
        let term = shifted(rw, x, bit);
        AddI::build(rw, sum, term).result(rw)
    })
}

/// `15x = (x << 4) - x`
fn by_subtracting(rw: &mut Rewriter<'_>, x: Value, factor: i64) -> Value {
    let bits = i64::from(factor.ilog2() + 1);
    let (too_much, excess) = (shifted(rw, x, bits), by_adding(rw, x, (1 << bits) - factor));
    SubI::build(rw, too_much, excess).result(rw)
}

fn shifted(rw: &mut Rewriter<'_>, x: Value, bits: i64) -> Value {
    let ty = x.ty(rw);
    let amount = Constant::int(rw, ty, bits).result(rw);
    ShLI::build(rw, x, amount).result(rw)
}

/// The value of a constant that is positive, and small enough for both expansions in an `i32`.
fn constant(ir: &Ir, value: Value) -> Option<i64> {
    value.constant(ir)?.as_i64(ir).filter(|factor| (1..1 << 30).contains(factor))
}
