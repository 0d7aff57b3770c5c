//! `mem2reg`.

use super::{DEBUG_INFO, check_lacks, check_order, run, use_x, with_slot, write_range};

#[track_caller]
fn promoted(text: &str) -> String {
    let result = run("mem2reg", text);
    check_lacks(&result, "llvm.alloca");
    result
}

#[test]
fn a_slot_is_promoted_through_casts_markers_and_atomic_accesses() {
    let body = r#"llvm.intr.lifetime.start %slot : !llvm.ptr
        %same = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i8
        %far = llvm.addrspacecast %same : !llvm.ptr to !llvm.ptr<1>
        llvm.store %int, %far atomic release {alignment = 4 : i64} : i32, !llvm.ptr<1>
        %fixed = llvm.intr.invariant.start 4, %slot : !llvm.ptr
        %clean = llvm.intr.launder.invariant.group %slot : !llvm.ptr
        %x = llvm.load %clean : !llvm.ptr -> i32
        llvm.intr.invariant.end %fixed, 4, %slot : !llvm.ptr
        llvm.intr.lifetime.end %slot : !llvm.ptr"#;
    let result = promoted(&with_slot("i32", &(body.to_owned() + &use_x("i32"))));
    check_order(&result, &[r#""u.use"(%arg2)"#]);
    check_lacks(&result, "llvm.intr");
}

#[test]
fn no_value_is_carried_into_a_new_lifetime() {
    let body = r#"llvm.br ^loop
      ^loop:
        llvm.intr.lifetime.start %slot : !llvm.ptr
        %c = "u.test"() : () -> i1
        llvm.cond_br %c, ^set, ^use
      ^set:
        llvm.store %int, %slot : i32, !llvm.ptr
        llvm.br ^use
      ^use:
        %x = llvm.load %slot : !llvm.ptr -> i32
        "u.use"(%x) : (i32) -> ()
        llvm.cond_br %c, ^loop, ^end
      ^end:
    "#;
    check_order(&promoted(&with_slot("i32", body)), &["^bb1:", "llvm.mlir.undef", "^bb3(%"]);
}

#[test]
fn a_slot_stays_if_an_access_cannot_be_one_on_values() {
    let padded = "!llvm.struct<(i8, i32)>";
    for (ty, body) in [
        ("i32", "%x = llvm.load volatile %slot : !llvm.ptr -> i32"),
        ("i32", "llvm.store volatile %int, %slot : i32, !llvm.ptr"),
        ("i32", "%x = llvm.load %slot : !llvm.ptr -> i64"),
        ("i32", "llvm.store %long, %slot : i64, !llvm.ptr"),
        ("i64", "llvm.store %slot, %p : !llvm.ptr, !llvm.ptr"),
        ("i64", "llvm.store %slot, %slot : !llvm.ptr, !llvm.ptr"),
        ("i64", "%x = llvm.load %slot : !llvm.ptr -> !llvm.ptr<1>"),
        ("i1", "llvm.store %byte, %slot : i8, !llvm.ptr"),
        ("vector<8xi1>", "%x = llvm.load %slot : !llvm.ptr -> i32"),
        ("i32", "%x = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i8"),
        ("i32", "%x = llvm.atomicrmw add %slot, %int monotonic : !llvm.ptr, i32"),
        ("i32", &write_range("%slot", "%byte", 2)),
        ("i32", &write_range("%slot", "%p", 8)),
        ("i32", &write_range("%slot", "%p", 4).replace("false", "true")),
        (padded, &write_range("%p", "%slot", 8)),
    ] {
        check_order(&run("mem2reg", &with_slot(ty, body)), &["llvm.alloca"]);
    }
}

#[test]
fn an_access_of_another_type_takes_the_first_bytes() {
    let body = "llvm.store %int, %slot : i32, !llvm.ptr
                llvm.store %byte, %slot : i8, !llvm.ptr
                %x = llvm.load %slot : !llvm.ptr -> f16";
    let function = with_slot("i32", &(body.to_owned() + &use_x("f16")));
    let in_layout =
        |layout| format!("module attributes {{llvm.data_layout = \"{layout}\"}} {{ {function} }}");

    let little = promoted(&in_layout("e"));
    let steps = [
        "freeze %arg1",
        "freeze %arg2",
        "zext",
        "(-256 :",
        "llvm.and",
        "llvm.or",
        "trunc",
        "i16 to f16",
    ];
    check_order(&little, &steps);
    check_lacks(&little, "llvm.lshr");

    let steps = ["(24 :", "llvm.shl", "(16777215 :", "llvm.or", "(16 :", "llvm.lshr", "trunc"];
    check_order(&promoted(&in_layout("E")), &steps);
    check_order(&run("mem2reg", &in_layout("?")), &["llvm.alloca"]);
}

#[test]
fn the_size_of_a_pointer_comes_from_the_layout() {
    let body = "llvm.store %p, %slot : !llvm.ptr, !llvm.ptr";
    let function = with_slot("i32", body);
    check_order(&run("mem2reg", &function), &["llvm.alloca"]);
    let narrow = format!("module attributes {{llvm.data_layout = \"p:32:32\"}} {{ {function} }}");
    check_order(&promoted(&narrow), &["llvm.ptrtoint %arg0 : !llvm.ptr to i32"]);
}

#[test]
fn a_fill_repeats_its_byte() {
    let body = write_range("%slot", "%byte", 4)
        + "%x = llvm.load %slot : !llvm.ptr -> f32"
        + &use_x("f32");
    let steps = ["zext %arg1", "(8 :", "llvm.or", "(16 :", "llvm.or", "i32 to f32"];
    check_order(&promoted(&with_slot("f32", &body)), &steps);

    let constant =
        "%b = llvm.mlir.constant(-127 : i8) : i8\n".to_owned() + &body.replace("%byte", "%b");
    check_order(
        &promoted(&with_slot("f32", &constant)),
        &[&format!("({} :", 0x8181_8181_u32 as i32)],
    );
}

#[test]
fn a_copy_becomes_an_access_that_assumes_no_more_alignment() {
    let aligned = "arg_attrs = [{llvm.align = 2 : i64}, {}], isVolatile";
    let body = write_range("%slot", "%p", 4)
        + &write_range("%p", "%slot", 4).replace("isVolatile", aligned);
    let steps = ["llvm.load %arg0 {alignment = 1 :", "llvm.store %1, %arg0 {alignment = 2 :"];
    check_order(&promoted(&with_slot("i32", &body)), &steps);
}

#[test]
fn a_declared_variable_gets_its_values_and_none_comes_before_a_landing_pad() {
    let text = format!(
        "{DEBUG_INFO}
         llvm.func @may_throw()
         llvm.func @f(%a: i32, %b: i32) -> i32 attributes {{personality = @may_throw}} {{
           %one = llvm.mlir.constant(1 : i32) : i32
           %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
           llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
           llvm.store %a, %slot : i32, !llvm.ptr
           llvm.invoke @may_throw() to ^next unwind ^pad : () -> ()
         ^next:
           llvm.store %b, %slot : i32, !llvm.ptr
           llvm.invoke @may_throw() to ^done unwind ^pad : () -> ()
         ^done:
           llvm.return %one : i32
         ^pad:
           %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
           %x = llvm.load %slot : !llvm.ptr -> i32
           llvm.return %x : i32
         }}"
    );
    let record = |value| format!("llvm.intr.dbg.value #di_local_variable = {value}");
    let result = promoted(&text);
    check_order(
        &result,
        &[&record("%arg0"), &record("%arg1"), "(%1: i32): %2 = llvm.landingpad", &record("%1")],
    );
    check_lacks(&result, "dbg.declare");

    let offset =
        text.replace("#variable = %", "#variable #llvm.di_expression<[DW_OP_plus_uconst(2)]> = %");
    check_lacks(&promoted(&offset), "llvm.intr.dbg");
}
