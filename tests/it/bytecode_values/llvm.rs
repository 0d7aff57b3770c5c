//! The llvm dialect's encodings.

use super::*;

/// Each attribute that has a native encoding, with every parameter set, and with few.
const NATIVE: &str = r#"
    #file = #llvm.di_file<"a.c" in "/src">
    #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file,
        producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = Apple>
    #int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
    #expression = #llvm.di_expression<[DW_OP_LLVM_fragment(8, 16), DW_OP_deref]>
    #pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", baseType = #int, sizeInBits = 64,
        alignInBits = 8, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #int>
    #range = #llvm.di_subrange<count = 1, lowerBound = 2, upperBound = 3, stride = #expression>
    #array = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_array_type, name = "s", file = #file,
        line = 1, scope = #unit, baseType = #int, flags = Vector, sizeInBits = 2, alignInBits = 3,
        dataLocation = #expression, rank = <[DW_OP_lit0]>, allocated = <[DW_OP_dup]>, associated = <>,
        elements = #range, #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>>
    #signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #pointer, #array>
    #space = #llvm.di_namespace<name = "n", scope = #unit, exportSymbols = true>
    #import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, file = #file,
        line = 4, name = "i", elements = #int>
    #function = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #space,
        name = "f", linkageName = "_f", file = #file, line = 5, scopeLine = 6, subprogramFlags = Definition,
        type = #signature, retainedNodes = #import>
    #block = #llvm.di_lexical_block<scope = #function, file = #file, line = 7, column = 8>
    #part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 9>
    #global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "_g", file = #file, line = 10,
        type = #int, isLocalToUnit = true, alignInBits = 16>
    #start = loc(fused<#block>["a.c":1:1])
    "u.op"() {all = [
        #llvm.di_local_variable<scope = #part, name = "v", file = #file, line = 11, arg = 2, alignInBits = 8,
            type = #int, flags = Artificial>,
        #llvm.di_label<scope = #block, name = "l", file = #file, line = 12>,
        #llvm.di_global_variable_expression<var = #global, expr = #expression>,
        #llvm.loop_annotation<disableNonforced = false, unroll = <disable = true>, licm = <disable = false>,
            mustProgress = true, startLoc = #start, parallelAccesses = #llvm.access_group<id = distinct[4]<>>>,
        #llvm.di_basic_type<name = "">, #llvm.di_derived_type<name = "">, #llvm.di_subprogram<annotations = #int>,
        #llvm.di_label<scope = #file>, #llvm.di_local_variable<scope = #file>
    ]} : () -> ()
    llvm.func @f(%a: i64, %p: !llvm.ptr) {
        %0 = llvm.add %a, %a overflow<nsw> : i64
        %1 = llvm.sub %a, %a overflow<nuw> : i64
        %2 = llvm.mul %a, %a : i64
        %3 = llvm.shl %a, %a overflow<nsw, nuw> : i64
        %4 = llvm.trunc %a overflow<nsw> : i64 to i8
        %5 = llvm.getelementptr inbounds %p[%a] : (!llvm.ptr, i64) -> !llvm.ptr, i8
        llvm.return
    }"#;

#[test]
fn debug_information_and_flags_are_stored_natively() {
    let file = check_round_trip(NATIVE);
    for text in ["#llvm.di_", "loop_annotation", "overflowFlags", "noWrapFlags"] {
        assert!(!contains(&file, text), "{text}");
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_reads_debug_information_and_flags() {
    check_with_mlir(NATIVE);
}

#[test]
fn a_parameter_that_the_native_encoding_lacks_is_kept() {
    check_round_trip(&NATIVE.replace("Apple>", "Apple, splitDebugFilename = \"a.dwo\">"));
}

#[test]
fn alias_scopes_still_share_their_domain() {
    let scope =
        |id| format!("#llvm.alias_scope<id = distinct[{id}]<>, domain = <id = distinct[0]<>>>");
    check_round_trip(&holding(&format!("[{}, {}]", scope(1), scope(2))));
}

#[test]
fn flags_that_are_too_wide_are_an_error() {
    let (attributes, properties) = (vec![varints([15])], Some(varints([1 << 32])));
    let file = File { op: Some(("llvm.add", true)), attributes, properties, ..File::default() };
    file.check_error("in the properties of 'llvm.add': 4294967296 does not fit in 32 bits");
}
