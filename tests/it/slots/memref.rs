//! What becomes of stack buffers.

use super::{function, run};

/// Expands `slot %m`, `set %m %v` and `get %v %m`, which are about a `memref<i32>`.
fn expand(body: &str) -> String {
    let (mut words, mut text) = (body.split_whitespace(), String::new());
    while let Some(word) = words.next() {
        let mut next = || words.next().unwrap();
        text += &match word {
            "slot" => format!("{} = memref.alloca() : memref<i32>\n", next()),
            "set" => format!("memref.store {1}, {0}[] : memref<i32>\n", next(), next()),
            "get" => format!("{} = memref.load {}[] : memref<i32>\n", next(), next()),
            _ => format!("{word} "),
        };
    }
    text
}

#[track_caller]
fn check(body: &str, expected: &str) {
    super::check("mem2reg", &expand(body), &expand(expected));
}

#[track_caller]
fn check_unchanged(body: &str) {
    check(body, body);
}

#[test]
fn a_buffer_of_one_element_is_a_slot() {
    check(
        "%m = memref.alloca() : memref<1x1xi32>  memref.store %x, %m[%i, %i] : memref<1x1xi32>
         %v = memref.load %m[%i, %i] : memref<1x1xi32>  use(%v)",
        "use(%x)",
    );
    check_unchanged(
        "%m = memref.alloca(%i) : memref<?xi32>  %v = memref.load %m[%i] : memref<?xi32>",
    );
    check_unchanged("%m = memref.alloc() : memref<i32>  get %v %m");
}

#[test]
fn a_load_before_any_store_or_in_unreachable_code_is_poison() {
    check("slot %m  get %v %m  use(%v)", "%v = ub.poison : i32  use(%v)");
    check(
        "slot %m  set %m %x  return  ^dead: set %m %y  get %v %m  use(%v)",
        "%v = ub.poison : i32  return  ^dead: use(%v)",
    );
    check_unchanged("return  ^dead: slot %m  get %v %m");
}

#[test]
fn a_slot_in_a_loop_starts_anew_in_each_iteration() {
    check(
        "cf.br ^a  ^a: slot %m  get %v %m  use(%v)  set %m %x  cf.cond_br %c, ^a, ^b  ^b:",
        "cf.br ^a  ^a: %v = ub.poison : i32  use(%v)  cf.cond_br %c, ^a, ^b  ^b:",
    );
}

#[test]
fn an_unknown_branch_matters_only_where_it_would_have_to_pass_a_value() {
    let start = "slot %m  set %m %x  \"u.either\"()[^a, ^b] : () -> ()  ^a: set %m %y";
    check(
        &format!("{start}  get %v %m  use(%v)  cf.br ^b  ^b:"),
        "\"u.either\"()[^a, ^b] : () -> ()  ^a: use(%y)  cf.br ^b  ^b:",
    );
    check_unchanged(&format!("{start}  cf.br ^b  ^b: get %v %m"));
}

#[test]
fn every_case_of_a_switch_passes_the_slots_in_their_order() {
    check(
        "slot %m  slot %n  set %n %y  set %m %x
         cf.switch %x : i32, [default: ^b(%y : i32), 1: ^a, 2: ^b(%x : i32)]
         ^a: set %m %y  set %n %x  cf.br ^b(%x : i32)
         ^b(%z: i32): get %w %n  get %v %m  use(%v)  use(%w)",
        "cf.switch %x : i32, [default: ^b(%y, %x, %y : i32, i32, i32), 1: ^a, 2: ^b(%x, %x, %y : i32, i32, i32)]
         ^a: cf.br ^b(%x, %y, %x : i32, i32, i32)
         ^b(%z: i32, %v: i32, %w: i32): use(%v)  use(%w)",
    );
}

#[test]
fn a_loop_carries_only_the_slots_that_need_it() {
    check(
        "slot %sum  slot %read  slot %temporary  set %sum %x  set %read %y
         scf.for %k = %i to %i step %i {
           get %a %sum  get %b %read  set %temporary %b  get %t %temporary
           %s = arith.addi %a, %t : i32  set %sum %s
         }
         get %v %sum  use(%v)",
        "%v = scf.for %k = %i to %i step %i iter_args(%a = %x) -> i32 {
           %s = arith.addi %a, %y : i32  scf.yield %s : i32
         }
         use(%v)",
    );
}

#[test]
fn each_direction_of_a_while_loop_has_its_own_values() {
    check(
        "slot %m  scf.while : () -> () { set %m %x  scf.condition(%c) } do { get %v %m  use(%v)  scf.yield }",
        "%r = scf.while : () -> i32 { scf.condition(%c) %x : i32 } do { ^b(%v: i32): use(%v)  scf.yield }",
    );
    check(
        "slot %m  set %m %x
         scf.while : () -> () { get %v %m  use(%v)  scf.condition(%c) } do { set %m %y  scf.yield }",
        "scf.while (%v = %x) : (i32) -> () { use(%v)  scf.condition(%c) } do { scf.yield %y : i32 }",
    );
}

#[test]
fn a_value_leaves_an_allocation_scope_as_its_result() {
    check(
        "slot %m  memref.alloca_scope { set %m %x }  get %v %m  use(%v)",
        "%v = memref.alloca_scope -> (i32) { memref.alloca_scope.return %x : i32 }  use(%v)",
    );
}

#[test]
fn a_parallel_loop_may_read_a_slot_but_cannot_carry_it() {
    let parallel = |body| format!("scf.parallel (%k) = (%i) to (%i) step (%i) {{ {body} }}");
    check(&format!("slot %m  set %m %x  {}", parallel("get %v %m  use(%v)")), &parallel("use(%x)"));
    check_unchanged(&format!("slot %m  {}  get %v %m", parallel("set %m %x")));
}

#[test]
fn an_unknown_region_is_a_barrier_that_may_have_slots_of_its_own() {
    let unknown = |body| {
        format!("\"u.later\"() ({{ cf.br ^a  ^a: {body} \"u.end\"() : () -> () }}) : () -> ()")
    };
    check_unchanged(&format!("slot %m  set %m %x  {}", unknown("get %v %m")));
    check(
        &format!(
            "slot %m  set %m %x  {}  get %v %m  use(%v)",
            unknown("slot %n  set %n %y  get %w %n  use(%w)")
        ),
        &format!("{}  use(%x)", unknown("use(%y)")),
    );
}

#[test]
fn a_slot_whose_address_is_in_another_slot_follows_that() {
    check(
        "slot %m  %p = memref.alloca() : memref<memref<i32>>  memref.store %m, %p[] : memref<memref<i32>>
         %n = memref.load %p[] : memref<memref<i32>>  set %n %x  get %v %m  use(%v)",
        "use(%x)",
    );
}

#[test]
fn a_value_passes_through_a_deep_nest() {
    let depth = 100_000;
    let body = format!(
        "slot %m {} set %m %x {} get %v %m  use(%v)",
        "scf.if %c { ".repeat(depth),
        "} ".repeat(depth)
    );
    let (ir, module) = run("sroa,mem2reg", &function(&expand(&body)));
    assert_eq!(module.walk(&ir).filter(|op| op.num_results(&ir) == 1).count(), depth + 1);
}

#[test]
fn a_small_buffer_with_constant_indices_is_split() {
    let constants = "%0 = arith.constant 0 : index  %1 = arith.constant 1 : index";
    super::check(
        "sroa",
        &format!(
            "{constants}  %m = memref.alloca() : memref<2x8xi32, 3>
             memref.store %x, %m[%1, %0] : memref<2x8xi32, 3>
             %v = memref.load %m[%0, %1] {{nontemporal = true}} : memref<2x8xi32, 3>
             %w = memref.load %m[%1, %0] : memref<2x8xi32, 3>"
        ),
        &format!(
            "{constants}  %a = memref.alloca() : memref<i32, 3>  %b = memref.alloca() : memref<i32, 3>
             memref.store %x, %b[] : memref<i32, 3>
             %v = memref.load %a[] {{nontemporal = true}} : memref<i32, 3>
             %w = memref.load %b[] : memref<i32, 3>"
        ),
    );
    for (ty, indices) in [
        ("17xi32", "%0"),
        ("2xi32", "%i"),
        ("1x2xi32", "%1, %0"),
        ("2xi32, affine_map<(d0) -> (0)>", "%1"),
    ] {
        let buffer = format!(
            "%m = memref.alloca() : memref<{ty}>  %v = memref.load %m[{indices}] : memref<{ty}>"
        );
        super::check_unchanged("sroa", &format!("{constants}  {buffer}"));
    }
}
