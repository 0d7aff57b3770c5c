//! Each kind of user that a dialect can describe.

use ixir::ir::Op;
use ixir::pass::{Analyses, Mem2Reg, Pass, Sroa};

use super::{check, check_unchanged, function, read, run, try_run};
use crate::program::find;

#[test]
fn a_load_of_another_type_of_the_same_size_becomes_a_cast() {
    check(
        "mem2reg",
        "%p = toy.alloca f32  %f = arith.sitofp %x : i32 to f32  toy.store %f, %p : f32
         %v = toy.load %p : i32  use(%v)",
        "%f = arith.sitofp %x : i32 to f32  %v = arith.bitcast %f : f32 to i32  use(%v)",
    );
}

#[test]
fn a_user_that_does_not_fit_keeps_the_slot() {
    for user in [
        "%v = toy.load %p {volatile} : index",
        "%v = toy.load %p : i32",
        "toy.store %x, %p : i32",
        "toy.store %p, %p : index",
        "toy.store %p, %i : index",
        "%q = toy.cast %p  toy.store %q, %p : index",
        "%q = toy.cast %p  %n = arith.constant 8 : index  toy.copy %p to %q, %n",
        "%q = toy.cast %p  \"u.escape\"(%q) : (index) -> ()",
        "toy.copy %i to %p, %i",
    ] {
        check_unchanged(
            "mem2reg",
            &format!("%p = toy.alloca index  toy.store %i, %p : index  {user}"),
        );
    }
}

#[test]
fn aliases_and_markers_go_with_the_slot() {
    check(
        "mem2reg",
        "%p = toy.alloca i32  %q = toy.cast %p  %r = toy.cast %q  toy.lifetime %r
         toy.store %x, %q : i32  %v = toy.load %r : i32  toy.lifetime %p  use(%v)",
        "use(%x)",
    );
}

#[test]
fn debug_records_describe_each_store_and_merge() {
    check(
        "mem2reg",
        "%p = toy.alloca i32  toy.declare %p  toy.store %x, %p : i32
         cf.br ^loop
         ^loop: %v = toy.load %p : i32  use(%v)  scf.if %c { toy.store %y, %p : i32 }
         cf.cond_br %c, ^loop, ^exit
         ^exit:",
        "toy.describe %x : i32
         cf.br ^loop(%x : i32)
         ^loop(%v: i32): toy.describe %v : i32  use(%v)
         %w = scf.if %c -> i32 { toy.describe %y : i32  scf.yield %y : i32 } else { scf.yield %v : i32 }
         toy.describe %w : i32
         cf.cond_br %c, ^loop(%w : i32), ^exit
         ^exit:",
    );
}

#[test]
fn copies_are_promoted_at_both_ends() {
    check(
        "mem2reg",
        "%n = arith.constant 4 : index  %p = toy.alloca i32  %q = toy.alloca i32  %r = toy.alloca i32
         toy.copy %i to %p, %n  toy.copy %p to %q, %n  toy.copy %q to %q, %n  toy.copy %q to %r, %n
         toy.copy %r to %i, %n",
        "%n = arith.constant 4 : index  %v = toy.load %i : i32  toy.store %v, %i : i32",
    );
}

#[test]
fn a_later_round_passes_values_through_an_op_that_was_created_anew() {
    check(
        "mem2reg",
        "%n = arith.constant 4 : index  %p = toy.alloca i32  %q = toy.alloca i32
         toy.store %x, %p : i32  toy.store %y, %q : i32
         scf.if %c { toy.copy %p to %q, %n  toy.store %y, %p : i32 }
         %v = toy.load %p : i32  %w = toy.load %q : i32  use(%v)  use(%w)",
        "%n = arith.constant 4 : index
         %v, %w = scf.if %c -> (i32, i32) { scf.yield %y, %x : i32, i32 } else { scf.yield %x, %y : i32, i32 }
         use(%v)  use(%w)",
    );
}

#[test]
fn a_slot_is_tried_again_once_a_user_s_operand_is_constant() {
    check(
        "mem2reg",
        "%p = toy.alloca i32  %size = toy.alloca index  %n = arith.constant 4 : index
         toy.store %n, %size : index  %m = toy.load %size : index
         toy.store %x, %p : i32  toy.copy %p to %i, %m",
        "%n = arith.constant 4 : index  toy.store %x, %i : i32",
    );
}

#[test]
fn a_long_chain_of_addresses_is_promoted_from_its_end() {
    let link = |i| format!("%p{} = toy.alloca index  toy.store %p{i}, %p{0} : index\n", i + 1);
    let chain = String::from_iter((0..20_000).map(link));
    check("mem2reg", &format!("%p0 = toy.alloca i32  toy.lifetime %p0  {chain}"), "");
}

#[test]
fn hooks_get_the_layout_of_their_own_module() {
    let body = function("%p = toy.alloca f32  %v = toy.load %p : i32");
    let text =
        format!("module attributes {{dlti.dl_spec = #u.spec}} {{ {body} }} module {{ {body} }}");
    for passes in ["mem2reg", "builtin.module(func.func(mem2reg))"] {
        let (ir, module) = run(passes, &text);
        let has_slot = |op: Op| op.display(&ir).to_string().contains("toy.alloca");
        assert!(module.region(&ir, 0).ops(&ir).map(has_slot).eq([true, false]));
    }
}

#[test]
fn a_slot_in_a_graph_region_stays() {
    let slot = "%p = toy.alloca i32  %v = toy.load %p : i32  toy.store %v, %p : i32";
    check_unchanged("mem2reg", &format!("\"u.graph\"() ({{ {slot} }}) : () -> ()"));
    let (ir, module) = run("mem2reg", slot);
    assert_eq!(module.walk(&ir).count(), 4);
}

#[test]
fn a_detached_user_keeps_the_slot() {
    for (pass, body, user) in [
        (
            &mut Mem2Reg::new() as &mut dyn Pass,
            "%p = toy.alloca i32  %v = toy.load %p : i32",
            "toy.load",
        ),
        (&mut Sroa::new(), "%p = toy.alloca tuple<i32>  %q = toy.field %p[0]", "toy.field"),
        (
            &mut Mem2Reg::new(),
            "%p = toy.alloca i32  cf.br ^a  ^a: %v = toy.load %p : i32  toy.store %x, %p : i32  cf.br ^a  ^b:",
            "cf.br",
        ),
    ] {
        let (mut ir, module) = read(&function(body));
        let before = module.display(&ir).to_string();
        let clone = ir.clone_op(find(&ir, module, user));
        pass.run(&mut ir, module, &mut Analyses::new()).unwrap();
        ir.erase_op(clone);
        assert_eq!(module.display(&ir).to_string(), before);
    }
}

#[test]
fn a_faulty_hook_or_a_use_before_its_definition_is_a_located_error() {
    for (body, message) in [
        (
            "%p = toy.alloca i32  toy.faulty %p",
            "'toy.faulty' op has a 'promote' hook that gives no",
        ),
        (
            "%p = toy.alloca i32  toy.store %v, %p : i32  %v = toy.load %p : i32  use(%v)",
            "'toy.load' op is still used",
        ),
    ] {
        let (mut ir, module) = read(&function(body));
        let error = try_run(&mut ir, module, "mem2reg").unwrap_err().to_string();
        assert!(error.contains(message) && error.contains(":2:"), "{error}");
    }
}

#[test]
fn a_user_that_the_allocation_does_not_dominate_keeps_the_slot() {
    for body in [
        "%v = toy.load %p : i32  %p = toy.alloca i32",
        "cf.cond_br %c, ^a, ^b  ^a: %p = toy.alloca i32  cf.br ^b  ^b: %v = toy.load %p : i32",
    ] {
        let (mut ir, module) = read(&function(body));
        try_run(&mut ir, module, "mem2reg").unwrap();
        assert!(module.display(&ir).to_string().contains("toy.load"));
    }
}

#[test]
fn an_aggregate_is_split_down_to_the_parts_that_are_used() {
    let body = "%p = toy.alloca tuple<i8, tuple<f32, i32>, i32>  %c0 = toy.cast %p  toy.lifetime %c0  toy.declare %p
        %last = toy.field %p[2]  %inner = toy.field %p[1]  %a = toy.field %inner[1]  %b = toy.field %inner[1]
        toy.store %x, %a : i32  toy.store %y, %last : i32  %v = toy.load %b : i32  use(%v)";
    check(
        "sroa",
        body,
        "%a = toy.alloca i32  %last = toy.alloca i32
         toy.store %x, %a : i32  toy.store %y, %last : i32  %v = toy.load %a : i32  use(%v)",
    );
    check("sroa,mem2reg", body, "use(%x)");
}

#[test]
fn a_pointer_that_may_reach_another_part_keeps_the_aggregate() {
    for user in [
        "%v = toy.load %q : i64",
        "toy.store %q, %i : index",
        "%r = toy.field %q[3]",
        "\"u.escape\"(%q) : (index) -> ()",
        "%r = toy.cast %p  %v = toy.load %r : tuple<i32, i32>",
    ] {
        check_unchanged(
            "sroa",
            &format!("%p = toy.alloca tuple<i32, i32>  %q = toy.field %p[0]  {user}"),
        );
    }
}
