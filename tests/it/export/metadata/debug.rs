//! Debug information.

use super::{attachment, expand, exported, lines_with, refusal};

/// Two subprograms, a block and a variable in each. It takes one line.
const SCOPES: &str = concat!(
    r#"#file = #llvm.di_file<"a.c" in "/"> "#,
    "#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full> ",
    r#"#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int"> "#,
    r#"#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", subprogramFlags = Definition> "#,
    r#"#g = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "g", subprogramFlags = Definition> "#,
    "#block = #llvm.di_lexical_block<scope = #f, line = 5> ",
    r#"#x = #llvm.di_local_variable<scope = #f, name = "x", arg = 1> "#,
    r#"#y = #llvm.di_local_variable<scope = #g, name = "y">"#,
);

/// A function of the subprogram `#f`, whose `ops` start on line 3.
fn in_f(ops: &str) -> String {
    format!("{SCOPES}\nllvm.func @f(%x: i32) {{\n{ops}\nllvm.return\n}} loc(fused<#f>[unknown])")
}

/// The position of an op at `location`, as `f:1:2`, and those of the calls that it was inlined at.
fn position(location: &str) -> String {
    let text = exported(&in_f(&format!("llvm.fence acquire loc({location})")));
    if !lines_with(&text, "fence")[0].contains("!dbg") {
        return "none".into();
    }
    let node = attachment(&text, "fence", "dbg", 9);
    let positions = node.split("!DILocation(").skip(1).map(|position| {
        let field =
            |key: &str| position.split(key).nth(1).unwrap().split([',', ')']).next().unwrap();
        let is_block = field("scope: ").contains("DILexicalBlock");
        let scope = if is_block { "block" } else { field("name: ").trim_matches('"') };
        format!("{scope}:{}:{}", field("line: "), field("column: "))
    });
    positions.collect::<Vec<_>>().join(" at ")
}

#[test]
fn a_location_gives_a_position_in_its_scope() {
    for (location, expected) in [
        ("unknown", "none"),
        ("fused<#block>[unknown]", "none"),
        (r#""a":1:2"#, "f:1:2"),
        (r#""a":1:2 to 3:4"#, "f:1:2"),
        (r#""a":1:65536"#, "f:1:0"),
        (r#""name"("a":1:2)"#, "f:1:2"),
        (r#"fused<"no scope">["a":1:2]"#, "f:1:2"),
        (r#"fused<#block>["a":1:2]"#, "block:1:2"),
    ] {
        assert_eq!(position(location), expected, "{location}");
    }
}

#[test]
fn call_sites_become_chains_of_inlined_calls() {
    for (location, expected) in [
        (r#"callsite(fused<#g>["a":1:1] at "a":2:2)"#, "g:1:1 at f:2:2"),
        (r#"callsite("a":1:1 at "a":2:2)"#, "f:2:2"),
        (r#"callsite(fused<#g>["a":1:1] at unknown)"#, "none"),
        (
            r#"callsite(callsite(fused<#g>["a":1:1] at fused<#g>["a":2:2]) at fused<#block>["a":3:3])"#,
            "g:1:1 at g:2:2 at block:3:3",
        ),
        (
            r#"callsite(fused<#g>["a":1:1] at callsite(fused<#g>["a":2:2] at "a":3:3))"#,
            "g:1:1 at g:2:2 at f:3:3",
        ),
        (r#"callsite(callsite(fused<#g>["a":1:1] at unknown) at "a":3:3)"#, "g:1:1 at f:3:3"),
    ] {
        assert_eq!(position(location), expected, "{location}");
    }
}

#[test]
fn fused_locations_keep_what_they_have_in_common() {
    let inlined =
        |callee: &str, call: &str| format!(r#"callsite(fused<#g>["a":{callee}] at "a":{call})"#);
    for (parts, expected) in [
        (r#""a":1:2, "a":1:3"#.into(), "f:1:0"),
        (r#""a":1:2, "a":2:2"#.into(), "f:0:0"),
        (r#""a":1:2, "name""#.into(), "none"),
        (r#"fused<#block>["a":1:2], "a":1:2"#.into(), "f:1:2"),
        (
            r#"fused<#llvm.di_lexical_block<scope = #f, file = #file>>["a":1:2], "a":1:2"#.into(),
            "f:0:0",
        ),
        (r#"fused<#block>["a":1:2], fused<#block>["a":1:3]"#.into(), "block:1:0"),
        (format!("{}, {}", inlined("1:1", "2:2"), inlined("1:1", "3:3")), "g:1:1 at f:0:0"),
        (format!(r#"{}, "a":2:2"#, inlined("1:1", "2:2")), "f:2:2"),
    ] {
        assert_eq!(position(&format!("fused[{parts}]")), expected, "{parts}");
    }
}

#[test]
fn a_call_that_llvm_may_inline_always_has_a_position() {
    let callees = "llvm.func @g() { llvm.return } loc(fused<#g>[unknown])\nllvm.func @other()";
    let calls = "llvm.call @g() : () -> () loc(fused<#f>[unknown])\nllvm.call @other() : () -> () loc(unknown)";
    let text = exported(&format!("{}\n{callees}", in_f(calls)));
    let position = attachment(&text, "call void @g", "dbg", 1);
    assert_eq!(position, "!DILocation(line: 0, column: 0, scope: !_)");
    assert_eq!(lines_with(&text, "call void @other"), ["call void @other()"]);
}

#[test]
fn records_name_their_variable_and_position() {
    let text = exported(&in_f(
        r#"llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_LLVM_fragment(0, 8)]> = %x : i32 loc("a":1:2)
        llvm.intr.dbg.label #llvm.di_label<scope = #block> loc("a":1:2)"#,
    ));
    let at = "!DILocation(line: 1, column: 2, scope: !_)";
    let value = expand(&text, lines_with(&text, "#dbg_value")[0].split_once(", ").unwrap().1, 1);
    let variable = r#"!DILocalVariable(scope: !_, name: "x", arg: 1)"#;
    assert_eq!(value, format!("{variable}, !DIExpression(DW_OP_LLVM_fragment, 0, 8), {at})"));
    let label = expand(&text, lines_with(&text, "#dbg_label")[0], 1);
    assert_eq!(
        label,
        format!(r#"#dbg_label(!DILabel(scope: !_, name: "", file: null, line: 0), {at})"#)
    );
}

#[test]
fn a_record_that_inlining_left_without_a_position_is_left_out() {
    for location in
        [r#"callsite(fused<#g>["a":1:1] at unknown)"#, r#"callsite(unknown at "a":1:1)"#]
    {
        let text = exported(&in_f(&format!("llvm.intr.dbg.value #y = %x : i32 loc({location})")));
        assert_eq!(lines_with(&text, "#dbg"), [""; 0]);
    }
}

/// A global of the type `ty`, on line 2.
fn global_of(ty: &str) -> String {
    let variable = format!(r#"<scope = #unit, name = "v", file = #file, line = 1, type = {ty}>"#);
    let expression = format!("#llvm.di_global_variable_expression<var = {variable}>");
    format!("{SCOPES}\nllvm.mlir.global @v() {{dbg_exprs = [{expression}]}} : i32")
}

#[test]
fn types_have_llvms_fields() {
    for (ty, node) in [
        (
            r#"basic_type<name = "a\"b", sizeInBits = 8, encoding = DW_ATE_signed>"#,
            r#"!DIBasicType(name: "a\22b", size: 8, encoding: DW_ATE_signed)"#,
        ),
        (
            "derived_type<tag = DW_TAG_pointer_type, dwarfAddressSpace = 0>",
            "!DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, dwarfAddressSpace: 0)",
        ),
        (
            "derived_type<tag = DW_TAG_variable>",
            "!DIDerivedType(tag: DW_TAG_variable, baseType: null, flags: DIFlagStaticMember)",
        ),
        (
            r#"composite_type<tag = DW_TAG_class_type, flags = "Public|SingleInheritance">"#,
            "distinct !DICompositeType(tag: DW_TAG_class_type, flags: DIFlagPublic | DIFlagSingleInheritance)",
        ),
        (
            "composite_type<tag = DW_TAG_array_type, baseType = #int, elements = #llvm.di_subrange<count = 3, lowerBound = 0>>",
            "!DICompositeType(tag: DW_TAG_array_type, baseType: !_, elements: !{!_})",
        ),
        (
            "subroutine_type<types = #llvm.di_null_type, #int>",
            "!DISubroutineType(types: !{null, !_})",
        ),
    ] {
        let text = exported(&global_of(&format!("#llvm.di_{ty}")));
        assert_eq!(attachment(&text, "!DIGlobalVariable(", "type:", 1), node);
    }
}

#[test]
fn a_compile_unit_lists_the_globals_in_its_scopes() {
    let program = global_of("#int");
    let nested = "scope = #llvm.di_namespace<scope = #block, exportSymbols = false>, name = \"v\"";
    for program in [program.replace("scope = #unit, name = \"v\"", nested), program] {
        let text = exported(&program);
        let expression = attachment(&text, "@v", "dbg", 1);
        assert_eq!(expression, "!DIGlobalVariableExpression(var: !_, expr: !DIExpression())");
        assert_eq!(
            attachment(&text, "!DICompileUnit", "globals:", 1),
            format!("!{{{expression}}}")
        );
        assert!(
            attachment(&text, "llvm.dbg.cu", "llvm.dbg.cu =", 1)
                .starts_with("!{distinct !DICompileUnit(")
        );
    }
}

#[test]
fn a_global_whose_scopes_lead_to_no_unit_is_listed_too() {
    let first = global_of("#int");
    let second = first.lines().last().unwrap().replace("@v", "@w");
    let second = second.replace("#unit", "#llvm.di_namespace<exportSymbols = false>");
    let text = exported(&format!("{first}\n{second}"));
    assert_eq!(attachment(&text, "!DICompileUnit", "globals:", 0), "!{!_, !_}");
}

#[test]
fn types_that_refer_to_each_other_are_one_node_each() {
    let record = |id: u32, member: &str| {
        format!(
            "#llvm.di_composite_type<recId = distinct[{id}]<>, tag = DW_TAG_structure_type, line = {id}, elements = #llvm.di_derived_type<tag = DW_TAG_member, baseType = {member}>>"
        )
    };
    let itself =
        |id: u32| format!("#llvm.di_composite_type<recId = distinct[{id}]<>, isRecSelf = true>");
    let (first, second) = (record(8, &record(9, &itself(8))), record(9, &record(8, &itself(9))));
    let text =
        exported(&global_of(&format!("#llvm.di_subroutine_type<types = {first}, {second}>")));
    assert_eq!(lines_with(&text, "!DICompositeType(").len(), 2);
    assert_eq!(
        attachment(&text, "!DIGlobalVariable(", "type:", 9).matches("baseType: !cycle").count(),
        2
    );
}

#[test]
fn a_subprogram_is_the_scope_of_the_variables_that_it_retains() {
    let itself = "#llvm.di_subprogram<recId = distinct[9]<>, isRecSelf = true>";
    let retaining = format!(
        r#"recId = distinct[9]<>, name = "f", subprogramFlags = Definition, retainedNodes = #llvm.di_local_variable<scope = {itself}>"#
    );
    let text =
        exported(&in_f("").replace(r#"name = "f", subprogramFlags = Definition"#, &retaining));
    assert!(
        attachment(&text, "@f", "dbg", 9)
            .contains("retainedNodes: !{!DILocalVariable(scope: !cycle)}")
    );
    assert_eq!(lines_with(&text, "!DISubprogram(").len(), 1);
}

#[test]
fn a_loop_starts_with_the_positions_of_its_ends() {
    let ends = r#"startLoc = loc(fused<#f>["a":1:2]), endLoc = loc(fused<#f>[callsite(fused<#g>["a":3:4] at "a":5:6)])"#;
    let text = exported(&in_f(&format!(
        "llvm.br ^end {{loop_annotation = #llvm.loop_annotation<{ends}>}}\n^end:"
    )));
    let start = "!DILocation(line: 1, column: 2, scope: !_)";
    let end = "!DILocation(line: 3, column: 4, scope: !_, inlinedAt: !_)";
    assert_eq!(
        attachment(&text, "br label", "llvm.loop", 2),
        format!("distinct !{{!cycle, {start}, {end}}}")
    );
}

#[test]
fn debug_information_that_llvm_would_reject_is_refused_where_it_is_used() {
    let with_line = |line: &str| format!("{}\n{line}", in_f(""));
    for (program, line, reason) in [
        (
            global_of("#llvm.di_derived_type<name = \"t\">"),
            2,
            "in the field 'tag' of a DIDerivedType, a value is needed",
        ),
        (
            global_of("#llvm.di_composite_type<tag = DW_TAG_union_type, alignInBits = 4294967296>"),
            2,
            "in the field 'align' of a DICompositeType, 4294967296 does not fit in 32 bits",
        ),
        (
            global_of(
                "#llvm.di_composite_type<tag = DW_TAG_array_type, elements = #llvm.di_subrange<count = 1.0>>",
            ),
            2,
            "in the field 'count' of a DISubrange, a 64-bit integer, a variable or an expression is needed",
        ),
        (
            global_of("#llvm.di_composite_type<recId = distinct[9]<>, isRecSelf = true>"),
            2,
            "in the field 'type' of a DIGlobalVariable, 'isRecSelf' stands outside the entry with that 'recId'",
        ),
        (
            in_f(r#"llvm.fence acquire loc(fused<#g>["a":30:1])"#),
            30,
            "its location is in another function's subprogram",
        ),
        (
            in_f("llvm.intr.dbg.value #y = %x : i32"),
            3,
            "it and its location are in different subprograms",
        ),
        (
            with_line(r#"llvm.func @copy() { llvm.return } loc(fused<#f>["a":30:1])"#),
            30,
            "another function has its subprogram",
        ),
        (
            with_line(r#"llvm.func @g() loc(fused<#g>["a":30:1])"#),
            30,
            "its subprogram needs the flag 'Definition' exactly if it has a body",
        ),
    ] {
        assert_eq!(refusal(&program), (line, reason.into()));
    }
}
