//! Passes that run without a manager keep what a detached op uses, and still do their work.

use ixir::pass::{Analyses, Canonicalizer, Dce, Pass};

use crate::program::{core, find, parse};

/// Detaches the op marked `detach` from a function with this body, and runs each pass.
#[track_caller]
fn check(body: &str) {
    let source = format!(
        "func.func @f(%c: i1, %x: i8) {{
          %false = arith.constant false
          %zero = arith.constant 0 : i8
          %dead = arith.divui %x, %x : i8
          {body}
          return
        }}"
    );
    let passes: [fn() -> Box<dyn Pass>; 2] =
        [|| Box::new(Dce::new()), || Box::new(Canonicalizer::new())];
    for (pass, root) in
        passes.iter().flat_map(|pass| [(pass, "builtin.module"), (pass, "func.func")])
    {
        let (mut ir, module) = parse(&core(), &source);
        module.verify(&ir).unwrap();
        let (dead, root) = (find(&ir, module, "arith.divui"), find(&ir, module, root));
        let marked = find(&ir, module, "detach");
        let detached = ir.clone_op(marked);
        if marked.num_successors(&ir) == 0 {
            ir.erase_op(marked);
        }
        let operands = Vec::from_iter(detached.operands(&ir));
        let successors = Vec::from_iter(detached.successors(&ir));

        pass().run(&mut ir, root, &mut Analyses::new()).unwrap();
        assert!(detached.is_live(&ir) && !detached.has_dropped_uses(&ir));
        assert!(detached.operands(&ir).eq(operands) && detached.successors(&ir).eq(successors));
        assert!(!dead.is_live(&ir));
        ir.check_integrity().unwrap();
        module.verify(&ir).unwrap();
    }
}

const USER: &str = "%unused = arith.muli %v, %v {detach} : i8";

#[test]
fn an_op_that_nothing_else_needs_stays() {
    check(&format!("%a = arith.muli %x, %x : i8  %v = arith.subi %a, %x : i8  {USER}"));
    check(&format!("%v = arith.addi %x, %zero : i8  {USER}"));
    check(&format!("%v = arith.constant 0 : i8  {USER}"));
}

#[test]
fn the_regions_around_it_stay() {
    check(&format!("scf.if %c {{ scf.if %c {{ %v = arith.muli %x, %x : i8  {USER} }} }}"));
    let never = format!(r#"scf.if %false {{ %v = "u.def"() : () -> i8  {USER} }}"#);
    check(&never);
    check(&format!("scf.for %v = %zero to %zero step %x : i8 {{ {USER} }}"));
}

#[test]
fn a_block_argument_in_a_dead_cycle_stays() {
    check(&format!(
        "cf.br ^loop(%x : i8)
        ^loop(%v: i8): {USER}
        %next = arith.muli %v, %x : i8
        cf.cond_br %c, ^loop(%next : i8), ^end
        ^end:"
    ));
}

#[test]
fn an_unreachable_block_stays() {
    let block = format!(r#"^never: %v = "u.def"() : () -> i8  {USER}  cf.br ^end  ^end:"#);
    check(&format!("cf.br ^end  {block}"));
    check(&format!("cf.cond_br %false, ^never, ^end  {block}"));
    check("cf.br ^end  ^never(%v: i8): cf.br ^never(%x : i8) {detach}  ^end:");
}
