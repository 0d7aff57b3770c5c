//! What LLVM IR cannot express is an error at its op.

use super::{in_function, try_export};

/// Checks for an error with `message` on the line of `program` that has the comment `// here`.
#[track_caller]
fn check_refused(program: &str, message: &str) {
    let line = program.lines().position(|line| line.contains("// here")).unwrap_or(0) + 1;
    let error = try_export(program).1.expect_err(program).to_string();
    assert!(
        error.contains(message) && error.contains(&format!(":{line}:")),
        "{error} in\n{program}"
    );
}

#[test]
fn what_is_unknown_is_not_dropped() {
    for (op, message) in [
        (r#""llvm.intr.novel"() : () -> ()"#, "it is unknown"),
        (r#""other.op"() ({}) : () -> ()"#, "it is unknown"),
        ("%0 = llvm.mlir.poison : !llvm.novel", "no type '!llvm.novel'"),
        ("%0 = llvm.mlir.constant(#other.value) : i32", "is not a constant"),
        ("%0 = llvm.add %i, %i {llvm.novel} : i32", "no place for 'llvm.novel'"),
        ("%0 = llvm.call @unary(%i) : (i32 {llvm.novel}) -> i32", "parameter attribute 'novel'"),
    ] {
        // The first op must not make the exporter pass over a similar one.
        check_refused(&in_function(&format!("%a = llvm.add %i, %i : i32\n{op} // here")), message);
    }
    check_refused(r#""other.op"() : () -> ()"#, "it is unknown");
    check_refused("module attributes {llvm.novel} {}", "no place for 'llvm.novel'");
    check_refused("llvm.func @f()\nmodule {} // here", "do not nest");
    let spec = r#"module attributes {dlti.dl_spec = #dlti.dl_spec<"other.key" = 1>} {}"#;
    check_refused(spec, "data layout has no");
}

#[test]
fn an_op_without_a_position_is_found_by_its_function() {
    let program = r#"llvm.func @first()
                     llvm.func @second() { // here
                       "other.op"() : () -> () loc(unknown)
                       llvm.return
                     }"#;
    check_refused(program, "note: in '@second'");
}

#[test]
fn an_op_that_was_not_lowered_is_named_instead_of_the_cast_before_it() {
    let program = r#"func.func @f(%x: index) {
                       "other.use"(%x) : (index) -> () // here
                       return
                     }"#;
    check_refused(program, "'other.use' op cannot be exported");
}

#[test]
fn symbols_must_keep_the_rules_of_llvm() {
    for (program, message) in [
        (r#"llvm.func @"a\00"()"#, "zero byte"),
        ("llvm.func @llvm.mine() { llvm.return }", "are for intrinsics"),
        ("llvm.func appending @f() { llvm.return }", "only a global"),
        ("llvm.func @f(i8 {llvm.alignstack = 3})", "no parameter attribute"),
        (r#"llvm.func @f() attributes {passthrough = [["alignstack", "3"]]}"#, "no attribute"),
        (
            "llvm.func @f()
             llvm.mlir.alias external @a : i8 { // here
               %0 = llvm.mlir.addressof @f : !llvm.ptr
               llvm.return %0 : !llvm.ptr
             }",
            "for a declaration",
        ),
        ("llvm.func @f(i8388609)", "no type"),
        ("llvm.func @f(!llvm.ptr<16777216>)", "no address space"),
        (r#"llvm.func @f(!llvm.struct<"s", (array<1 x struct<"s">>)>)"#, "contain itself"),
        (r#"llvm.func @f() attributes {passthrough = [["cold", "1"]]}"#, "no attribute"),
        ("llvm.func @f() attributes {alignment = 3}", "no alignment 3"),
        (
            "llvm.func @f() attributes {personality = @none} { llvm.return }",
            "no function or global",
        ),
        ("llvm.func @f(%e: i32) { llvm.resume %e : i32 }", "has no personality"),
        ("llvm.mlir.global private hidden @g() : i8", "no visibility"),
        ("llvm.mlir.global common constant @g(0 : i8) : i8", "neither constant"),
        ("llvm.mlir.global common @g(-0.0 : f32) : f32", "must be zero"),
        ("llvm.mlir.global extern_weak @g(1 : i8) : i8", "only a declaration"),
        ("llvm.mlir.global @g(1.0 : f32) : f64", "is not a constant"),
        (
            "llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>",
            "is not a constant",
        ),
        (
            "llvm.mlir.global @g(dense<1> : tensor<9000000000xi8>) : !llvm.array<9000000000 x i8>",
            "bytes of text",
        ),
        (
            "llvm.comdat @a { llvm.comdat_selector @s any }
             llvm.comdat @b { llvm.comdat_selector @s any } // here",
            "another comdat",
        ),
        (
            "llvm.mlir.global @g() : i64 {
               %0 = llvm.mlir.addressof @g : !llvm.ptr
               %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
               %2 = llvm.mul %1, %1 : i64 // here
               llvm.return %2 : i64
             }",
            "a constant is needed",
        ),
    ] {
        check_refused(program, message);
    }
}

#[test]
fn instructions_must_keep_the_rules_of_llvm() {
    // Each has the result type of a faulty op below, and must not make the exporter pass over it.
    let similar = "%wide = llvm.bitcast %n : i64 to f64
        %slot = llvm.alloca %i x i8 : (i32) -> !llvm.ptr
        llvm.intr.lifetime.end %slot : !llvm.ptr";
    for (op, message) in [
        ("llvm.bitcast %i : i32 to f64", "differ in size"),
        ("llvm.trunc %i : i32 to i64", "the narrower"),
        ("llvm.fpext %x : f32 to f16", "the wider"),
        ("llvm.sitofp %v : vector<2xi32> to f32", "differ in shape"),
        ("llvm.shufflevector %v, %v [3, 4] : vector<2xi32>", "a lane that is not there"),
        (
            r#""llvm.shufflevector"(%v, %v) <{mask = array<i32: 0>}> : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>"#,
            "for each index",
        ),
        (
            "%m = llvm.mlir.zero : vector<2xi1>\nllvm.select %m, %i, %i : vector<2xi1>, i32",
            "differ in shape",
        ),
        (r#"llvm.alloca %i x !llvm.struct<"o", opaque> : (i32) -> !llvm.ptr"#, "has no size"),
        ("llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.void", "has no size"),
        ("llvm.intr.bswap(%b) : (i1) -> i1", "even number of bytes"),
        (r#""llvm.intr.abs"(%i) <{is_int_min_poison = true}> : (i32) -> i64"#, "operand's type"),
        (
            r#""llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i64, i1)>"#,
            "must be a pair",
        ),
        ("llvm.intr.lifetime.end %p : !llvm.ptr", "has a lifetime"),
        ("llvm.intr.vastart %p : !llvm.ptr", "not variadic"),
    ] {
        check_refused(&in_function(&format!("{similar}\n{op} // here")), message);
    }
}

#[test]
fn control_flow_must_keep_the_rules_of_llvm() {
    for (body, message) in [
        ("llvm.switch %i : i32, ^a [1: ^a, 1: ^a] // here\n^a:", "same value"),
        (
            "llvm.invoke @unary(%x) to ^ok unwind ^pad : (f32) -> i32 // here
           ^pad:
             %e = llvm.landingpad cleanup : i32
             llvm.return
           ^ok:",
            "do not suit its callee",
        ),
        (
            "%j = llvm.freeze %i : i32
             llvm.indirectbr %p : !llvm.ptr, [^a(%i : i32), ^a(%j : i32)] // here
           ^a(%k: i32):",
            "different values",
        ),
        (
            "llvm.blocktag <id = 0>
             %0 = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr // here",
            "not the entry block",
        ),
        ("llvm.br ^pad\n^pad: %e = llvm.landingpad cleanup : i32 // here", "that unwinds"),
        (
            "%r = llvm.invoke @unary(%i) to ^join unwind ^pad : (i32) -> i32 // here
           ^pad:
             %e = llvm.landingpad cleanup : i32
             llvm.br ^join
           ^join:
             llvm.store %r, %p : i32, !llvm.ptr",
            "may not have returned",
        ),
        (
            "llvm.invoke @none() to ^normal unwind ^pad : () -> () // here
           ^pad:
             %e = llvm.landingpad cleanup : i32
             llvm.unreachable
           ^normal:",
            "no function or global '@none'",
        ),
    ] {
        check_refused(&in_function(body), message);
    }
}
