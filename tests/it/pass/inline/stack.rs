//! Inlining does not make the stack grow.

use super::{check, check_unchanged};

const USES_SLOT: &str = "
    func.func private @g(%x: index) {
      %m = memref.alloca() : memref<index>
      memref.store %x, %m[] : memref<index>
      return
    }";

const USES_BUFFER: &str = "
    func.func private @g(%x: index) {
      %m = memref.alloca(%x) : memref<?xindex>
      memref.store %x, %m[%x] : memref<?xindex>
      return
    }";

const CALL: &str = "func.call @g(%x) : (index) -> ()";
const SLOT: &str = "%m = memref.alloca() : memref<index>";
const STORE: &str = "memref.store %x, %m[] : memref<index>";

/// Each kind of sequential loop, with `$` for its body.
const LOOPS: [&str; 3] = [
    "scf.for %i = %x to %x step %x { scf.if %c { $ } }",
    "scf.while : () -> () { $ scf.condition(%c) } do { scf.yield }",
    "cf.br ^loop  ^loop: $ cf.cond_br %c, ^loop, ^exit  ^exit:",
];

fn caller(body: &str) -> String {
    format!("func.func @f(%x: index, %c: i1) {{ {body} return }}")
}

#[test]
fn a_slot_leaves_each_sequential_loop() {
    for shape in LOOPS {
        let hoisted = caller(&format!("{SLOT} {}", shape.replace('$', STORE)));
        check(&(caller(&shape.replace('$', CALL)) + USES_SLOT), &hoisted);
    }
}

#[test]
fn a_slot_takes_the_constants_of_its_size_along() {
    let callee = "func.func private @g(%x: index) {
        %n = arith.constant 4 : index
        %m = memref.alloca(%n) : memref<?xindex>
        return
    }";
    let constant = |name| format!("%{name} = arith.constant 4 : index");
    let slot = format!("{} %m = memref.alloca(%copy) : memref<?xindex>", constant("copy"));
    let hoisted = caller(&format!("{slot} {}", LOOPS[0].replace('$', &constant("n"))));
    check(&(caller(&LOOPS[0].replace('$', CALL)) + callee), &hoisted);
}

#[test]
fn the_iterations_of_a_parallel_loop_do_not_share_a_slot() {
    let parallel =
        |body: &str| caller(&format!("scf.parallel (%j) = (%x) to (%x) step (%x) {{ {body} }}"));
    check(
        &(parallel(&LOOPS[0].replace('$', CALL)) + USES_SLOT),
        &parallel(&format!("{SLOT} {}", LOOPS[0].replace('$', STORE))),
    );
}

#[test]
fn an_allocation_that_cannot_be_hoisted_is_inlined_only_where_it_runs_once() {
    let in_own_loop =
        format!("func.func private @g(%x: index) {{ cf.br ^l  ^l: {SLOT} cf.br ^l }}");
    for shape in LOOPS {
        check_unchanged(&(caller(&shape.replace('$', CALL)) + USES_BUFFER));
        check_unchanged(&(caller(&shape.replace('$', CALL)) + &in_own_loop));
    }
    let parallel = format!("scf.parallel (%j) = (%x) to (%x) step (%x) {{ {CALL} }}");
    check_unchanged(&(caller(&parallel) + USES_BUFFER));
    let buffer =
        "%m = memref.alloca(%x) : memref<?xindex>  memref.store %x, %m[%x] : memref<?xindex>";
    check(&(caller(CALL) + USES_BUFFER), &caller(buffer));
}

#[test]
fn the_slots_of_the_caller_stay_in_its_entry_block() {
    let callee = "func.func private @g(%x: index) { cf.br ^exit  ^exit: return }";
    check(
        &(caller(&format!("{CALL} {SLOT} {STORE}")) + callee),
        &caller(&format!("{SLOT} cf.br ^exit  ^exit: cf.br ^after  ^after: {STORE}")),
    );
}
