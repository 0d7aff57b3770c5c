//! Signatures, calls and their attributes.

use super::{check, check_body};

#[test]
fn a_signature_has_all_its_attributes() {
    check(
        r#"llvm.comdat @all { llvm.comdat_selector @one any }
           llvm.func linkonce_odr hidden unnamed_addr fastcc @f(
               %p: !llvm.ptr {llvm.byval = i64, llvm.align = 8, llvm.nocapture, other.note},
               %i: i8 {llvm.range = #llvm.constant_range<i8, -1, 4>}
           ) -> (i8 {llvm.signext}) comdat(@all::@one) attributes {
               no_unwind, section = "s", alignment = 16, garbageCollector = "shadow-stack", target_cpu = "z",
               target_features = #llvm.target_features<["+a", "-b"]>,
               memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = read,
                                                     errnoMem = read, targetMem0 = read, targetMem1 = read>
           } { llvm.return %i : i8 }"#,
        concat!(
            "$one = comdat any\n",
            "define linkonce_odr hidden cc 8 signext i8 @f(",
            "ptr align 8 byval(i64) captures(none) %0, i8 range(i8 -1, 4) %1) unnamed_addr ",
            r#"memory(read, argmem: readwrite) nounwind "target-cpu"="z" "target-features"="+a,-b" "#,
            r#"section "s" comdat($one) align 16 gc "shadow-stack" {"#,
        ),
    );
}

#[test]
fn passthrough_gives_keywords_numbers_and_strings() {
    check(
        r#"llvm.func @f(i64, i64) -> !llvm.ptr attributes {passthrough = [
             "cold", "noreturn }", ["allocsize", "8589934591"], ["allockind", "9"], ["a", "b\n"]
           ]}"#,
        r#"declare ptr @f(i64, i64) cold "noreturn }" allocsize(1) allockind("alloc,uninitialized") "a"="b\0A""#,
    );
}

#[test]
fn a_call_without_abi_attributes_takes_those_of_its_callee() {
    check(
        "func.func private @g(!llvm.ptr {llvm.byval = i64, llvm.align = 32, llvm.noundef},
                              !llvm.ptr {llvm.align = 32}, i8 {llvm.signext}) -> (i8 {llvm.zeroext})
         func.func @f(%p: !llvm.ptr, %i: i8) {
           %0 = call @g(%p, %p, %i) : (!llvm.ptr, !llvm.ptr, i8) -> i8
           %1 = call @g(%p, %p, %i) {arg_attrs = [{llvm.align = 64, llvm.nonnull}, {}, {llvm.zeroext}]}
             : (!llvm.ptr, !llvm.ptr, i8) -> i8
           return
         }",
        "%3 = call zeroext i8 @g(ptr align 32 byval(i64) %0, ptr %0, i8 signext %1)
         %4 = call zeroext i8 @g(ptr nonnull align 32 byval(i64) %0, ptr %0, i8 zeroext %1)",
    );
}

#[test]
fn calls_are_direct_indirect_or_variadic() {
    check_body(
        r#"%0 = llvm.call tail @unary(%i) {no_unwind} : (i32 {llvm.noundef}) -> (i32 {llvm.zeroext})
           %1 = llvm.call @printf(%p, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f32) -> i32
           llvm.call %p(%i) ["a"(%n, %b : i64, i1), "b"()] : !llvm.ptr, (i32) -> ()
           %far = llvm.inttoptr %n : i64 to !llvm.ptr<2>
           llvm.call %p() : !llvm.ptr, () -> ()
           llvm.call %far() : !llvm.ptr<2>, () -> ()"#,
        r#"%8 = tail call zeroext i32 @unary(i32 noundef %1) nounwind
           %9 = call i32 (ptr, ...) @printf(ptr %4, float %3)
           call void %4(i32 %1) [ "a"(i64 %2, i1 %0), "b"() ]
           %10 = inttoptr i64 %2 to ptr addrspace(2)
           call void %4()
           call addrspace(2) void %10()"#,
    );
}

#[test]
fn the_name_of_an_intrinsic_follows_the_types_of_its_operands() {
    check_body(
        r#"%byte = llvm.mlir.constant(7 : i8) : i8
           "llvm.intr.memset"(%p, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
           "llvm.intr.memset"(%p, %byte, %i) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
           %0 = llvm.intr.smax(%v, %v) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
           %1 = llvm.intr.sqrt(%x) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32"#,
        "call void @llvm.memset.p0.i64(ptr %4, i8 7, i64 %2, i1 false)
         call void @llvm.memset.p0.i32(ptr %4, i8 7, i32 %1, i1 false)
         %8 = call <2 x i32> @llvm.smax.v2i32(<2 x i32> %5, <2 x i32> %5)
         %9 = call afn float @llvm.sqrt.f32(float %3)",
    );
}

#[test]
fn intrinsics_are_called_by_name() {
    check_body(
        r#"%0 = llvm.call_intrinsic "llvm.canonicalize"(%x) : (f32) -> f32
           llvm.call_intrinsic "llvm.fake.use"(%0) : (f32) -> ()
           llvm.intr.assume %b ["nonnull"(%p : !llvm.ptr)] : i1"#,
        r#"%8 = call float @llvm.canonicalize(float %3)
           call void (...) @llvm.fake.use(float %8)
           call void @llvm.assume(i1 %0)
           call void @llvm.assume(i1 true) [ "nonnull"(ptr %4) ]"#,
    );
}

#[test]
fn inline_assembly_is_escaped() {
    check_body(
        r#"%0 = llvm.inline_asm has_side_effects asm_dialect = intel operand_attrs = [{elementtype = i32}]
                  "mov $0, $1\n\"", "=r,*m" %p : (!llvm.ptr) -> i32"#,
        r#"%8 = call i32 asm sideeffect inteldialect "mov $0, $1\0A\22", "=r,*m"(ptr elementtype(i32) %4)"#,
    );
}

#[test]
fn vector_intrinsics_pass_alignments_and_poison_as_llvm_needs() {
    let types = "(!llvm.ptr, vector<2xi1>) -> vector<2xi32>";
    for (op, call) in [
        (
            &*format!(
                "llvm.intr.masked.load %p, %m {{alignment = 4 : i32, nontemporal}} : {types}"
            ),
            "%9 = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %4, <2 x i1> %8, <2 x i32> poison), !nontemporal !{i32 1}",
        ),
        (
            "llvm.intr.masked.store %v, %p, %m {alignment = 8 : i32} : vector<2xi32>, vector<2xi1> into !llvm.ptr",
            "call void @llvm.masked.store.v2i32.p0(<2 x i32> %5, ptr align 8 %4, <2 x i1> %8)",
        ),
        (
            r#""llvm.intr.vp.reduce.add"(%i, %v, %m, %i) : (i32, vector<2xi32>, vector<2xi1>, i32) -> i32"#,
            "%9 = call i32 @llvm.vp.reduce.add.v2i32(i32 %1, <2 x i32> %5, <2 x i1> %8, i32 %1)",
        ),
        (
            "llvm.intr.experimental.constrained.fpext %x maytrap : f32 to f64",
            r#"%9 = call double @llvm.experimental.constrained.fpext.f64.f32(float %3, metadata !"fpexcept.maytrap") strictfp"#,
        ),
    ] {
        check_body(&format!("%m = llvm.icmp \"eq\" %v, %v : vector<2xi32>\n{op}"), call);
    }
}

#[test]
fn a_function_with_strict_floating_point_has_strictfp_on_itself_and_its_calls() {
    check(
        r#"llvm.func @constrained(%x: f32) {
             llvm.call @plain() ["a"()] : () -> ()
             %0 = llvm.intr.experimental.constrained.fpext %x strict : f32 to f64
             llvm.return
           }
           llvm.func @plain() {
             llvm.call @plain() ["a"()] : () -> ()
             llvm.return
           }
           llvm.func @stated(%x: f32) attributes {passthrough = ["strictfp"]} {
             %0 = llvm.intr.rint(%x) : (f32) -> f32
             llvm.return
           }"#,
        r#"define void @constrained(float %0) strictfp {
           1:
             call void @plain() strictfp [ "a"() ]
             %2 = call double @llvm.experimental.constrained.fpext.f64.f32(float %0, metadata !"fpexcept.strict") strictfp
             ret void
           }
           define void @plain() {
           0:
             call void @plain() [ "a"() ]
             ret void
           }
           define void @stated(float %0) strictfp {
           1:
             %2 = call float @llvm.rint.f32(float %0) strictfp"#,
    );
}

#[test]
fn the_declaration_of_an_alias_scope_passes_a_list_of_it() {
    let scope = r#"#llvm.alias_scope<id = "s", domain = <id = "d">>"#;
    let text = super::exported(&super::in_function(&format!(
        "llvm.intr.experimental.noalias.scope.decl {scope}"
    )));
    assert!(text.contains("  call void @llvm.experimental.noalias.scope.decl(metadata !{!0})\n"));
    assert!(text.contains("!0 = !{!\"s\", !1}"), "{text}");
}

#[test]
fn a_direct_call_is_variadic_exactly_if_its_callee_is() {
    check_body(
        "llvm.invoke @printf(%p, %x) to ^ok unwind ^pad : (!llvm.ptr, f32) -> i32
       ^pad:
         %e = llvm.landingpad cleanup : i32
         llvm.return
       ^ok:",
        "%8 = invoke i32 (ptr, ...) @printf(ptr %4, float %3) to label %11 unwind label %9",
    );
    check_body(
        "llvm.call @unary(%i) vararg(!llvm.func<i32 (...)>) : (i32) -> i32",
        "%8 = call i32 @unary(i32 %1)",
    );
}

#[test]
fn the_text_of_a_call_is_linear_in_its_results() {
    let text = |count: usize| {
        let types = vec!["f32"; count].join(", ");
        let results = Vec::from_iter((0..count).map(|number| format!("%r#{number}"))).join(", ");
        super::exported(&format!(
            "func.func @f() -> ({types}) {{
               %r:{count} = call @f() : () -> ({types})
               return {results} : {types}
             }}"
        ))
    };
    let (small, large) = (text(300), text(900));
    assert!(small.contains("%1 = call %fields.300 @f()"), "{small}");
    assert!(large.len() < 4 * small.len());
}
