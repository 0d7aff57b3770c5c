//! The metadata that is not debug information.

use super::{attachment, exported, lines_with, refusal};

/// Exports `ops` in a function that has the arguments `%p` and `%c`.
fn in_function(aliases: &str, ops: &str) -> String {
    format!("{aliases}\nllvm.func @f(%p: !llvm.ptr, %c: i1) {{\n{ops}\nllvm.return\n}}")
}

const TYPES: &str = r#"
    #char = #llvm.tbaa_type_desc<id = "char", members = {<#llvm.tbaa_root<id = "C">, 0>}>
    #pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#char, 1>}>
    #second = #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 1, constant = true>
    #odd = #llvm.tbaa_type_desc<id = "odd", members = {<#llvm.tbaa_root<>, 0>}>
    #any = #llvm.tbaa_tag<base_type = #odd, access_type = #odd, offset = 0>"#;

#[test]
fn a_tbaa_tag_leads_to_its_root() {
    let ops = "llvm.store %c, %p {tbaa = [#second]} : i1, !llvm.ptr
        %0 = llvm.load %p {tbaa = [#any]} : !llvm.ptr -> i8";
    let text = exported(&in_function(TYPES, ops));
    let char = r#"!{!"char", !{!"C"}, i64 0}"#;
    let pair = format!(r#"!{{!"pair", {char}, i64 0, {char}, i64 1}}"#);
    assert_eq!(attachment(&text, "store", "tbaa", 9), format!("!{{{pair}, {char}, i64 1, i64 1}}"));
    let odd = r#"!{!"odd", distinct !{!cycle}, i64 0}"#;
    assert_eq!(attachment(&text, "load", "tbaa", 9), format!("!{{{odd}, {odd}, i64 0}}"));
}

#[test]
fn several_tbaa_tags_are_refused() {
    let program = in_function(TYPES, "llvm.store %c, %p {tbaa = [#second, #any]} : i1, !llvm.ptr");
    assert_eq!(refusal(&program), (8, "an instruction can have only one TBAA tag".into()));
}

#[test]
fn scopes_and_groups_keep_their_identities() {
    let aliases = r#"
        #domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "call">
        #local = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
        #named = #llvm.alias_scope<id = "x", domain = <id = "all">, description = "y">
        #a = #llvm.access_group<id = distinct[2]<>>
        #b = #llvm.access_group<id = distinct[3]<>>"#;
    let ops = "llvm.store %c, %p {alias_scopes = [#local], noalias_scopes = [#named], access_groups = [#a]} : i1, !llvm.ptr
        %0 = llvm.load %p {alias_scopes = [], access_groups = [#a, #b]} : !llvm.ptr -> i8";
    let text = exported(&in_function(aliases, ops));
    let local = r#"!{distinct !{!cycle, distinct !{!cycle, !"call"}}}"#;
    assert_eq!(attachment(&text, "store", "alias.scope", 9), local);
    assert_eq!(attachment(&text, "store", "noalias", 9), r#"!{!{!"x", !{!"all"}, !"y"}}"#);
    assert_eq!(attachment(&text, "store", "llvm.access.group", 9), "distinct !{}");
    assert_eq!(attachment(&text, "load", "llvm.access.group", 9), "!{distinct !{}, distinct !{}}");
    assert_eq!(lines_with(&text, "= distinct !{}").len(), 2);
    assert_eq!(lines_with(&text, "!alias.scope").len(), 1);
}

#[test]
fn facts_about_one_instruction_are_written_in_place() {
    let ops = r#"
        %0 = llvm.load %p invariant invariant_group dereferenceable<bytes = 8, mayBeNull = true> {nontemporal} : !llvm.ptr -> !llvm.ptr
        llvm.fence acquire {llvm.mmra = #llvm.mmra_tag<"a":"\"">}
        llvm.store %c, %p {llvm.mmra = [#llvm.mmra_tag<"a":"b">, #llvm.mmra_tag<"c":"d">]} : i1, !llvm.ptr
        llvm.cond_br %c weights([3, 1]), ^next, ^next
    ^next:"#;
    let text = exported(&in_function("", ops));
    for (instruction, key, node) in [
        ("= load", "nontemporal", "!{i32 1}"),
        ("= load", "invariant.load", "!{}"),
        ("= load", "invariant.group", "!{}"),
        ("= load", "dereferenceable_or_null", "!{i64 8}"),
        ("fence", "mmra", r#"!{!"a", !"\22"}"#),
        ("store", "mmra", r#"!{!{!"a", !"b"}, !{!"c", !"d"}}"#),
        ("br i1", "prof", r#"!{!"branch_weights", i32 3, i32 1}"#),
    ] {
        assert_eq!(attachment(&text, instruction, key, 0), node);
    }
    let (line, reason) = refusal(&in_function("", "llvm.fence acquire {llvm.mmra = [1]}"));
    assert_eq!((line, &*reason), (3, "'llvm.mmra' needs to be a tag or an array of tags"));
}

fn looping(annotation: &str) -> String {
    let branch = format!("llvm.br ^end {{loop_annotation = #llvm.loop_annotation<{annotation}>}}");
    in_function("", &format!("{branch}\n^end:"))
}

#[test]
fn a_loop_lists_its_hints() {
    for (annotation, hints) in [
        ("mustProgress = false", ""),
        ("mustProgress = true", r#", !{!"llvm.loop.mustprogress"}"#),
        ("isVectorized = false", r#", !{!"llvm.loop.isvectorized", i32 0}"#),
        ("vectorize = <disable = true>", r#", !{!"llvm.loop.vectorize.enable", i1 false}"#),
        ("unroll = <disable = false>", r#", !{!"llvm.loop.unroll.enable"}"#),
        ("unrollAndJam = <disable = true>", r#", !{!"llvm.loop.unroll_and_jam.disable"}"#),
        ("interleave = <count = 4>", r#", !{!"llvm.loop.interleave.count", i32 4}"#),
        ("licm = <disable = true>", r#", !{!"llvm.licm.disable"}"#),
        (
            "distribute = <followupAll = <disableNonforced = true>>",
            r#", !{!"llvm.loop.distribute.followup_all", distinct !{!cycle, !{!"llvm.loop.disable_nonforced"}}}"#,
        ),
        (
            "parallelAccesses = <id = distinct[0]<>>",
            r#", !{!"llvm.loop.parallel_accesses", distinct !{}}"#,
        ),
    ] {
        let node = attachment(&exported(&looping(annotation)), "br label", "llvm.loop", 9);
        assert_eq!(node, format!("distinct !{{!cycle{hints}}}"));
    }
    let (line, reason) = refusal(&looping("peeled = <count = 4294967296>"));
    assert_eq!((line, &*reason), (3, "'4294967296 : i64' does not fit in 32 bits"));
}

#[test]
fn a_function_has_its_entry_count_and_kernel_hints() {
    let text = exported(
        "llvm.func @defined() attributes {function_entry_count = 7 : i64} { llvm.return }
        llvm.func @kernel() attributes {
            vec_type_hint = #llvm.vec_type_hint<hint = vector<2xi8>, is_signed = true>,
            reqd_work_group_size = array<i32: 1, 2, 3>, intel_reqd_sub_group_size = 8 : i32}",
    );
    assert_eq!(attachment(&text, "@defined", "prof", 0), r#"!{!"function_entry_count", i64 7}"#);
    assert_eq!(attachment(&text, "@kernel", "vec_type_hint", 0), "!{<2 x i8> undef, i32 1}");
    assert_eq!(attachment(&text, "@kernel", "reqd_work_group_size", 0), "!{i32 1, i32 2, i32 3}");
    assert_eq!(attachment(&text, "@kernel", "intel_reqd_sub_group_size", 0), "!{i32 8}");
    let declaration = "llvm.func @f() attributes {function_entry_count = 7 : i64}";
    assert_eq!(refusal(declaration), (1, "a declaration cannot have an entry count".into()));
}

const VERSION: &str = r#"!{i32 2, !"Debug Info Version", i32 3}"#;

fn named(text: &str, name: &str) -> String {
    attachment(text, name, &format!("{name} ="), 9)
}

#[test]
fn the_module_has_named_metadata() {
    let text = exported(
        r#"module attributes {llvm.ident = "toy\n", llvm.commandline = "toy -g",
            llvm.dependent_libraries = ["m", "z"], llvm.target_triple = "x86_64-pc-windows-msvc"} {
            llvm.linker_options ["-framework", "A"]
            llvm.linker_options ["-lb"]
        }"#,
    );
    assert_eq!(named(&text, "llvm.ident"), r#"!{!{!"toy\0A"}}"#);
    assert_eq!(named(&text, "llvm.commandline"), r#"!{!{!"toy -g"}}"#);
    assert_eq!(named(&text, "llvm.dependent-libraries"), r#"!{!{!"m"}, !{!"z"}}"#);
    assert_eq!(named(&text, "llvm.linker.options"), r#"!{!{!"-framework", !"A"}, !{!"-lb"}}"#);
    let flags = format!(r#"!{{{VERSION}, !{{i32 2, !"CodeView", i32 1}}}}"#);
    assert_eq!(named(&text, "llvm.module.flags"), flags);
    assert_eq!(
        refusal("module attributes {llvm.ident = 1} {}").1,
        "'llvm.ident' needs to be a string"
    );
}

fn flagged(flags: &[&str]) -> String {
    let flags: Vec<_> =
        flags.iter().map(|flag| format!("#llvm.mlir.module_flag<{flag}>")).collect();
    format!("llvm.func @f()\nllvm.module_flags [{}]", flags.join(", "))
}

#[test]
fn module_flags_hold_integers_strings_and_profiles() {
    for (flag, node) in [
        (r#"max, "on", true"#, r#"i32 7, !"on", i32 1"#),
        (r#"override, "abi", "lp64""#, r#"i32 4, !"abi", !"lp64""#),
        (
            r#"append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @gone, count = 9>]"#,
            r#"i32 5, !"CG Profile", distinct !{!{ptr @f, null, i64 9}}"#,
        ),
        (
            r#"error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1,
                max_count = 2, max_internal_count = 3, max_function_count = 4, num_counts = 5,
                num_functions = 6, partial_profile_ratio = 2.0 : f64,
                detailed_summary = <cut_off = 7, min_count = 8, num_counts = 9>>"#,
            concat!(
                r#"i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, "#,
                r#"!{!"TotalCount", i64 1}, !{!"MaxCount", i64 2}, !{!"MaxInternalCount", i64 3}, "#,
                r#"!{!"MaxFunctionCount", i64 4}, !{!"NumCounts", i64 5}, !{!"NumFunctions", i64 6}, "#,
                r#"!{!"PartialProfileRatio", double 0x4000000000000000}, "#,
                r#"!{!"DetailedSummary", !{!{i64 7, i64 8, i64 9}}}}"#,
            ),
        ),
    ] {
        let text = exported(&flagged(&[flag]));
        assert_eq!(named(&text, "llvm.module.flags"), format!("!{{!{{{node}}}, {VERSION}}}"));
    }
    let text = exported(&flagged(&[r#"warning, "Debug Info Version", 3"#]));
    assert_eq!(named(&text, "llvm.module.flags"), format!("!{{{VERSION}}}"));
}

#[test]
fn flags_that_llvm_would_reject_are_refused() {
    for (flags, reason) in [
        (&[r#"error, "a", 1"#, r#"error, "a", 2"#][..], "the module has two flags 'a'"),
        (&[r#"min, "a", -1"#], "the value of the flag 'a' does not suit 'min'"),
        (&[r#"append, "a", "b""#], "the value of the flag 'a' does not suit 'append'"),
    ] {
        assert_eq!(refusal(&flagged(flags)), (2, reason.into()));
    }
}
