//! `sroa`.

use super::{DEBUG_INFO, check_lacks, check_order, run, use_x, with_slot, write_range};

const PAIR: &str = "!llvm.struct<(i32, array<2 x i32>)>";

fn address(name: &str, indices: &str, ty: &str) -> String {
    format!("{name} = llvm.getelementptr %slot[{indices}] : (!llvm.ptr) -> !llvm.ptr, {ty}\n")
}

#[test]
fn parts_are_found_by_index_and_by_offset() {
    let body = address("%a", "0, 1, 1", PAIR)
        + &address("%b", "8", "i8")
        + "llvm.store %int, %a : i32, !llvm.ptr
           llvm.store %one, %slot : i32, !llvm.ptr
           %x = llvm.load %b : !llvm.ptr -> i32"
        + &use_x("i32");
    let result = run("sroa,mem2reg", &with_slot(PAIR, &body));
    check_order(&result, &[r#""u.use"(%arg2)"#]);
    check_lacks(&result, "llvm.alloca");
}

#[test]
fn an_aggregate_stays_whole_if_an_access_may_leave_its_part() {
    let load = |ty| format!("%x = llvm.load %a : !llvm.ptr -> {ty}");
    let dynamic = format!(
        "%a = llvm.getelementptr %slot[0, 1, %int] : (!llvm.ptr, i32) -> !llvm.ptr, {PAIR}\n"
    );
    let back = "%b = llvm.getelementptr %a[-1] : (!llvm.ptr) -> !llvm.ptr, i32";
    for body in [
        address("%a", "0, 0", PAIR) + &load("i64"),
        address("%a", "0, 1, 2", PAIR) + &load("i32"),
        address("%a", "1, 0", PAIR) + &load("i32"),
        address("%a", "2", "i8") + &load("i32"),
        address("%a", "0, 1", PAIR) + back,
        address("%a", "0, 0", PAIR) + "llvm.store %a, %p : !llvm.ptr, !llvm.ptr",
        address("%a", "0, 0", PAIR) + "%x = llvm.load volatile %a : !llvm.ptr -> i32",
        address("%a", "0, 0", PAIR) + &write_range("%a", "%byte", 5),
        dynamic + &load("i32"),
        write_range("%slot", "%p", 8),
    ] {
        check_order(&run("sroa", &with_slot(PAIR, &body)), &[&format!("x {PAIR}")]);
    }
}

#[test]
fn the_fields_of_a_very_wide_struct_are_found_by_index_and_by_offset() {
    let ty = format!("!llvm.struct<({})>", ["i32"; 300].join(", "));
    let split = |address: String| {
        run("sroa", &with_slot(&ty, &(address + "llvm.store %int, %a : i32, !llvm.ptr")))
    };
    check_lacks(&split(address("%a", "0, 299", &ty)), "llvm.struct");
    check_lacks(&split(address("%a", "8", "i8")), "llvm.struct");
}

#[test]
fn accesses_assume_only_the_alignment_that_their_part_has() {
    let ty = "!llvm.struct<(array<32 x i8>, i32)>";
    let body = address("%a", "0, 0, 16", ty)
        + &address("%b", "0, 1", ty)
        + "llvm.store %long, %slot : i64, !llvm.ptr
           %x = llvm.load %a {alignment = 16 : i64} : !llvm.ptr -> vector<4xf32>
           llvm.store %int, %b {alignment = 16 : i64} : i32, !llvm.ptr";
    let result = run("sroa", &with_slot(ty, &body));
    check_order(&result, &["[0, 16]", "{alignment = 1 :", "{alignment = 1 :", "{alignment = 4 :"]);
}

#[test]
fn fills_and_copies_are_split_with_the_aggregate() {
    let ty = "!llvm.struct<(i16, i16)>";
    let body = write_range("%slot", "%byte", 3) + &write_range("%p", "%slot", 4);
    let steps = [
        "memset",
        "len = 2",
        "memset",
        "len = 1",
        "%arg0[0, 0]",
        "memcpy",
        "%arg0[0, 1]",
        "memcpy",
    ];
    check_order(&run("sroa", &with_slot(ty, &body)), &steps);
}

#[test]
fn padding_is_not_lost_from_a_copy() {
    let ty = "!llvm.struct<(i8, i32)>";
    let copy_in = write_range("%slot", "%p", 8);
    check_lacks(&run("sroa", &with_slot(ty, &copy_in)), "llvm.alloca");
    let through = copy_in + &write_range("%p", "%slot", 8);
    check_order(
        &run("sroa,mem2reg", &with_slot(ty, &through)),
        &["llvm.alloca", "len = 8", "len = 8"],
    );
}

#[test]
fn the_parts_keep_their_fragments_of_a_variable() {
    let described = |bits: u32, ty: &str, indices: &str, passes: &str| {
        let source = format!("#llvm.di_composite_type<sizeInBits = {bits}>");
        let typedef = format!("#llvm.di_derived_type<tag = DW_TAG_typedef, baseType = {source}>");
        let variable = format!("#llvm.di_local_variable<scope = #callee, type = {typedef}>");
        let body = format!("llvm.intr.dbg.declare {variable} = %slot : !llvm.ptr\n")
            + &address("%a", indices, ty)
            + "llvm.store %int, %a : i32, !llvm.ptr";
        run(passes, &(DEBUG_INFO.to_owned() + &with_slot(ty, &body)))
    };
    let last = described(96, PAIR, "0, 1, 1", "sroa,mem2reg");
    check_order(&last, &["dbg.value", "[DW_OP_LLVM_fragment(64, 32)]> = %arg2"]);

    let beyond_the_variable = described(32, PAIR, "0, 1, 1", "sroa");
    check_lacks(&beyond_the_variable, "dbg.declare");

    let all = described(32, "!llvm.struct<(i32)>", "0, 0", "sroa");
    check_order(&all, &["x i32", "dbg.declare"]);
    check_lacks(&all, "fragment");
}
