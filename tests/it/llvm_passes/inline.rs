//! `inline`.

use super::{DEBUG_INFO, check_lacks, check_order, run};

const SLOT: &str = "%one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.call @keep(%slot) : (!llvm.ptr) -> ()";
const CALL: &str = "llvm.call @callee(%p, %n) : (!llvm.ptr, i32) -> ()";

/// An internal function with `body`, and a caller of it in a loop. `u.argument`, `u.callee` and
/// `u.caller` mark where attributes can go.
fn program(body: &str) -> String {
    format!(
        "llvm.func @keep(!llvm.ptr)
         llvm.func @setjmp(!llvm.ptr) attributes {{passthrough = [\"returns_twice\"]}}
         llvm.func internal @callee(%p: !llvm.ptr {{u.argument}}, %n: i32) attributes {{u.callee}} {{
           {body}
           llvm.return
         }}
         llvm.func @caller(%p: !llvm.ptr, %n: i32, %again: i1) attributes {{u.caller}} {{
           llvm.br ^loop
         ^loop:
           {CALL}
           llvm.cond_br %again, ^loop, ^done
         ^done:
           llvm.return
         }}"
    )
}

#[track_caller]
fn inlined(text: &str) -> String {
    let result = run("inline", text);
    check_lacks(&result, "@callee");
    result
}

#[test]
fn a_call_stays_if_the_body_would_mean_something_else_there() {
    let plain = program("");
    inlined(&plain);
    let features = |all| format!("target_features = #llvm.target_features<[{all}]>");
    let with_avx = plain.replace("u.callee", &features(r#""+avx""#));
    inlined(&with_avx.replace("u.caller", &features(r#""+sse", "+avx""#)));
    let widths = |caller: u32, callee: u32| {
        let width = |bits| format!(r#"passthrough = [["min-legal-vector-width", "{bits}"]]"#);
        plain.replace("u.caller", &width(caller)).replace("u.callee", &width(callee))
    };
    inlined(&widths(512, 128));
    inlined(&plain.replace("u.callee", r#"passthrough = ["mustprogress"]"#));
    for text in [
        with_avx,
        widths(128, 512),
        plain.replace("u.caller", r#"passthrough = ["mustprogress"]"#),
        plain.replace("u.caller", r#"passthrough = ["sanitize_address"]"#),
        plain.replace("u.callee", r#"passthrough = ["sspreq"]"#),
        plain.replace("internal", "weak"),
        plain.replace("internal", "linkonce"),
        plain.replace("u.callee", "no_inline"),
        plain.replace("u.callee", "personality = @keep"),
        plain.replace("u.callee", r#"passthrough = ["naked"]"#),
        plain.replace("u.callee", "arm_streaming"),
        plain.replace("u.caller", "no_nans_fp_math = true"),
        plain.replace("u.caller", "no_inline, optimize_none"),
        plain.replace("u.argument", "llvm.inalloca = i32"),
        plain.replace("%n) :", "%n) {no_inline} :"),
        plain.replace("%n) :", r#"%n) ["deopt"()] :"#),
        plain
            .replace("%n: i32) a", "%n: i32, ...) a")
            .replace("%n) :", "%n) vararg(!llvm.func<void (ptr, i32, ...)>) :"),
        program("llvm.call @setjmp(%p) : (!llvm.ptr) -> ()"),
        program("llvm.call musttail @keep(%p) : (!llvm.ptr) -> ()"),
        program("llvm.blocktag <id = 1>"),
        program(r#"llvm.call_intrinsic "llvm.localescape"(%p) : (!llvm.ptr) -> ()"#),
    ] {
        check_order(&run("inline", &text), &["llvm.call @callee"]);
    }
}

#[test]
fn always_inline_overrides_the_size_limit() {
    let text = program(SLOT).replace("internal ", "");
    let inline = |text: &str| run("inline{max-callee-size=1}", text);
    check_order(&inline(&text), &["llvm.call @callee"]);
    check_lacks(&inline(&text.replace("u.callee", "always_inline")), "llvm.call @callee");
}

#[test]
fn allocations_do_not_pile_up_in_a_loop() {
    let steps = ["llvm.alloca", "^bb1:", "lifetime.start", "call @keep", "lifetime.end", "cond_br"];
    check_order(&inlined(&program(SLOT)), &steps);
    let dynamic = program(&SLOT.replace("%one x", "%n x"));
    let steps = ["^bb1:", "stacksave", "llvm.alloca", "call @keep", "stackrestore", "cond_br"];
    check_order(&inlined(&dynamic), &steps);
}

#[test]
fn each_run_of_a_parallel_loop_keeps_its_own_slot() {
    let text = program(SLOT).replace(CALL, "")
        + &format!(
            "func.func @parallel(%p: !llvm.ptr, %n: i32, %i: index, %end: index) {{
               scf.parallel (%j) = (%i) to (%end) step (%i) {{ {CALL} }}
               return
             }}"
        );
    check_order(&inlined(&text), &["scf.parallel", "llvm.alloca"]);
}

#[test]
fn an_argument_by_value_is_copied_unless_nothing_is_written() {
    let text = program("llvm.call @keep(%p) : (!llvm.ptr) -> ()");
    let by_value = |ty| text.replace("u.argument", &format!("llvm.byval = {ty}"));
    let effects = |other| {
        format!(
            "memory_effects = #llvm.memory_effects<other = {other}, argMem = read, inaccessibleMem = none, \
             errnoMem = none, targetMem0 = none, targetMem1 = none>"
        )
    };
    let copied = ["%2 = llvm.alloca", "^bb1:", r#"memcpy"(%2, %arg0,"#, "call @keep(%2)"];
    check_order(&inlined(&by_value("i8")), &["llvm.alloca", "^bb1:", "memcpy"]);
    check_order(&inlined(&by_value("i8").replace("u.callee", &effects("write"))), &["memcpy"]);
    check_order(
        &inlined(&by_value("i8").replace("u.callee", &effects("read"))),
        &["call @keep(%arg0)"],
    );
    // The original is not known to be aligned.
    check_order(&inlined(&by_value("i32").replace("u.callee", &effects("read"))), &copied);

    let padded = by_value("!llvm.struct<(i32, i64)>");
    check_order(&inlined(&padded), &["llvm.getelementptr", "llvm.ptrtoint", "memcpy"]);
    for (layout, size) in [("i64:64", "(16 :"), ("e", "(12 :")] {
        let module =
            format!("module attributes {{llvm.data_layout = \"{layout}\"}} {{ {padded} }}");
        check_order(&inlined(&module), &[size, "memcpy"]);
    }
}

#[test]
fn a_tail_call_may_now_see_its_function_s_stack() {
    check_lacks(&inlined(&program("llvm.call tail @keep(%p) : (!llvm.ptr) -> ()")), "tail");
}

#[test]
fn each_copy_has_its_own_alias_scopes_and_joins_the_groups_of_its_call() {
    let attributes = "#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
        #scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
        #group = #llvm.access_group<id = distinct[2]<>>\n";
    let body = "llvm.intr.experimental.noalias.scope.decl #scope
                llvm.store %n, %p {alias_scopes = [#scope]} : i32, !llvm.ptr
                llvm.store %n, %p {noalias_scopes = [#scope]} : i32, !llvm.ptr";
    let grouped = CALL.replace(") :", ") {access_groups = [#group]} :");
    let text = attributes.to_owned() + &program(body).replace(CALL, &format!("{CALL}\n{grouped}"));
    let steps = [
        "scope.decl #alias_scope ",
        "{alias_scopes = [#alias_scope]}",
        "{noalias_scopes = [#alias_scope]}",
        "scope.decl #alias_scope1 ",
        "{access_groups = [#access_group], alias_scopes = [#alias_scope1]}",
        "{access_groups = [#access_group], noalias_scopes = [#alias_scope1]}",
    ];
    let result = inlined(&text);
    check_order(&result, &steps);
    check_order(&result, &["#alias_scope_domain1 ="]);
}

#[test]
fn debug_locations_lead_to_the_caller() {
    let text = format!(
        r#"{DEBUG_INFO}
        llvm.func internal @callee(%again: i1) {{
          llvm.br ^loop
        ^loop:
          llvm.cond_br %again, ^loop, ^done {{loop_annotation = #llvm.loop_annotation<startLoc = loc(fused<#callee>["a.c":2:1])>}}
        ^done:
          llvm.return
        }}
        llvm.func @caller(%again: i1) {{
          llvm.call @callee(%again) : (i1) -> () loc(fused<#caller>["a.c":9:1])
          llvm.return
        }} loc(fused<#caller>["a.c":8:1])"#
    );
    check_order(
        &inlined(&text),
        &[
            "callsite(#loc2 at #loc3)",
            "#loc5 = loc(fused<#di_subprogram>[#loc4])",
            "startLoc = #loc5",
        ],
    );
    check_lacks(&inlined(&text.replace(r#"loc(fused<#caller>["a.c":8:1])"#, "")), "startLoc");
    let unlocated = text.replace(r#"fused<#caller>["a.c":9:1]"#, "unknown");
    check_order(&run("inline", &unlocated), &["llvm.call @callee"]);
}

#[test]
fn a_callee_that_never_returns_ends_only_its_own_path() {
    let text = "llvm.func internal @callee() -> i64 { llvm.intr.trap  llvm.unreachable }
        func.func @f(%fails: i1, %x: i64) -> i64 {
          cf.cond_br %fails, ^fail, ^fine
        ^fail:
          %y = llvm.call @callee() : () -> i64
          return %y : i64
        ^fine:
          return %x : i64
        }";
    check_order(&inlined(text), &["llvm.intr.trap llvm.unreachable", "return %arg1"]);
}

#[test]
fn a_function_of_func_stays_if_it_is_weak_or_copies_an_argument() {
    let plain = "
        func.func private @callee(%p: !llvm.ptr {u.argument}) attributes {u.callee} { return }
        func.func @caller(%p: !llvm.ptr) { call @callee(%p) : (!llvm.ptr) -> ()  return }";
    inlined(&plain.replace("u.callee", "llvm.linkage = #llvm.linkage<internal>"));
    for text in [
        plain.replace("u.callee", "llvm.linkage = #llvm.linkage<weak>"),
        plain.replace("u.argument", "llvm.byval = i32"),
    ] {
        check_order(&run("inline", &text), &["call @callee"]);
    }
}
