use ixir::context::{Attribute, Identifier};
use ixir::definition::AsAttribute;
use ixir::dialects::llvm::{
    DICompositeType, DIFlags, DINode, DIScope, DIType, DwarfTag, GepFlags, Linkage,
};
use ixir::ir::Ir;
use ixir::text::PrintOptions;

use super::{check_printed, check_refused, context};

#[test]
fn attributes_are_printed_as_they_were_read() {
    for text in [
        "#llvm.linkage<weak_odr>",
        "#llvm.cconv<cc_10>",
        r#"#llvm.framePointerKind<"non-leaf">"#,
        "#llvm<comdat largest>",
        "#llvm<dso_local_equivalent @f>",
        "#llvm.overflow<nsw, nuw>",
        "#llvm.zero",
        "#llvm.constant_range<i1, 0, -1>",
        "#llvm.constant_range<i128, 18446744073709551616, -5>",
        "#llvm.blockaddress<function = @f, tag = <id = 1>>",
        r#"#llvm.target<triple = "t", chip = "", features = <["+a", "-b"]>>"#,
        "#llvm.mlir.workgroup_attribution<4 : i64, f32>",
        r#"#llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<to = @f, count = 9>]>"#,
        r#"#llvm.mmra_tag<"a":"b">"#,
        r#"#llvm.tbaa_type_desc<id = "s", members = {<#llvm.tbaa_root, 0>, <#llvm.tbaa_root<id = "C">, 4>}>"#,
        "#llvm.loop_annotation<>",
        "#llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = false>",
        "#llvm.di_expression<>",
        "#llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(8, DW_ATE_signed), DW_OP_constu(18446744073709551615)]>",
        "#llvm.di_derived_type<tag = DW_TAG_pointer_type, dwarfAddressSpace = 0>",
        "#llvm.di_subprogram<retainedNodes = #llvm.di_null_type, annotations = #llvm.di_subrange<>>",
        r#"#dlti.target_system_spec<"cpu" = #dlti.target_device_spec<"cores" = 2 : i32>>"#,
        "#dlti.function_pointer_alignment<32, function_dependent = true>",
        "#dlti.dl_spec<>",
    ] {
        check_printed(text, text);
    }
}

#[test]
fn attributes_have_one_spelling() {
    for (text, printed) in [
        ("#llvm.fastmath<reassoc, none, nnan>", "#llvm.fastmath<nnan, reassoc>"),
        ("#llvm.tbaa_root<>", "#llvm.tbaa_root"),
        ("#llvm.di_composite_type<flags = Zero, line = 0>", "#llvm.di_composite_type<>"),
        (
            r#"#llvm.di_composite_type<flags = "Vector | Bit0|Protected">"#,
            r#"#llvm.di_composite_type<flags = "Public|Vector">"#,
        ),
        (
            "#llvm.di_composite_type<flags = SingleInheritance|VirtualInheritance>",
            r#"#llvm.di_composite_type<flags = "SingleInheritance|MultipleInheritance|VirtualInheritance">"#,
        ),
        (
            r#"#dlti.map<#dlti.dl_entry<i8, 1>, "a" = unit>"#,
            r#"#dlti.map<i8 = 1 : i64, "a" = unit>"#,
        ),
    ] {
        check_printed(text, printed);
    }
}

#[test]
fn invalid_attributes_are_refused() {
    for (text, reason) in [
        ("#llvm.linkage<strong>", "expected one of external"),
        ("#llvm.constant_range<f32, 0, 1>", "expected an integer type"),
        (r#"#llvm.target_features<["sse"]>"#, "start with '+' or '-'"),
        (r#"#llvm.mlir.module_flag<error, "k", [1]>"#, "an integer or a string"),
        (r#"#llvm.mlir.module_flag<error, "ProfileSummary", 1>"#, "#llvm.profile_summary"),
        ("#llvm.alias_scope<id = 1, domain = <id = 1>>", "a string or a distinct"),
        (r#"#llvm.loop_annotation<startLoc = loc("a")>"#, "a fused location"),
        ("#llvm.di_label<scope = #llvm.di_null_type>", "a scope of debug information"),
        ("#llvm.di_composite_type<flags = Big>", "there is no flag 'Big'"),
        ("#llvm.di_expression<[DW_TAG_member]>", "'DW_OP_' constant"),
        ("#dlti.dl_spec<i8 = 1, i8 = 2>", "the key i8 appears twice"),
        (r#"#dlti.map<"" = 1>"#, "cannot be empty"),
        ("#dlti.target_device_spec<i8 = 1>", "cannot be a type"),
        (r#"#dlti.target_system_spec<"a" = 1>"#, "#dlti.target_device_spec"),
    ] {
        check_refused(text, reason);
    }
}

#[test]
fn enums_and_flags_are_stored_as_in_mlir() {
    let ctx = &context();
    assert_eq!(
        Linkage::Internal.into_attribute(ctx).display(ctx).to_string(),
        "#llvm.linkage<internal>"
    );
    let flags = |text| GepFlags::from_attribute(ctx, Attribute::parse(ctx, text).unwrap());
    assert_eq!(flags("7 : i32"), Some(GepFlags::INBOUNDS | GepFlags::NUW));
    assert_eq!([flags("8 : i32"), flags("-1 : i32"), flags("7")], [None; 3]);
    assert_eq!(DwarfTag::from_code(0x13), DwarfTag::from_name("DW_TAG_structure_type"));
    assert_eq!(DwarfTag::from_code(0x13).map(DwarfTag::name), Some("DW_TAG_structure_type"));
}

const LIST: &str = r#"#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_file = #llvm.di_file<"list.c" in "/">
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64>
#di_derived_type1 = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #di_derived_type>
#di_composite_type1 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "list", file = #di_file, flags = Public, elements = #di_derived_type1>
module attributes {u.type = #di_composite_type1} {
} loc(#loc1)
#loc = loc("list.c":1:1)
#di_subprogram = #llvm.di_subprogram<scope = #di_file, name = "f", subprogramFlags = "LocalToUnit|Definition">
#loc1 = loc(fused<#di_subprogram>[#loc])
"#;

#[test]
fn debug_information_gets_aliases_in_the_order_of_mlir() {
    let mut ir = Ir::new(&context());
    let module = ir.parse(LIST).unwrap();
    let printed = module.display(&ir).with_options(PrintOptions::new().debug_info()).to_string();
    assert_eq!(printed, LIST);
}

#[test]
fn a_type_that_refers_to_itself_is_read_through_its_wrappers() {
    let mut ir = Ir::new(&context());
    let module = ir.parse(LIST).unwrap();
    let list = module.attribute(&ir, "u.type").unwrap().cast::<DICompositeType>(&ir).unwrap();
    assert_eq!(
        (list.name(&ir), list.flags(&ir)),
        (Some(Identifier::new(&ir, "list")), DIFlags::PUBLIC)
    );
    assert_eq!((list.scope(&ir), list.cast(&ir)), (None, Some(DIScope::from(list))));

    let [DINode::DerivedType(member)] = list.elements(&ir)[..] else { panic!("it has one member") };
    let Some(DIType::Derived(pointer)) = member.base_type(&ir) else { panic!("that is a pointer") };
    let Some(DIType::Composite(inner)) = pointer.base_type(&ir) else { panic!("to a struct") };
    assert_eq!((inner.is_rec_self(&ir), inner.rec_id(&ir)), (true, list.rec_id(&ir)));
}
