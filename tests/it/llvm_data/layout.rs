use ixir::analysis::DataLayout;
use ixir::context::Type;
use ixir::dialects::llvm::StructType;
use ixir::ir::Ir;

use super::context;

fn module(entries: &str) -> String {
    format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{}}")
}

/// The size, the ABI alignment and the preferred alignment.
fn layout_of(entries: &str, ty: &str) -> Option<[u64; 3]> {
    let mut ir = Ir::new(&context());
    let module = ir.parse(module(entries)).unwrap();
    module.verify(&ir).unwrap();
    let layout = DataLayout::at(&ir, module).of(&ir, Type::parse(&ir, ty).unwrap())?;
    Some([layout.size(), layout.abi_alignment, layout.preferred_alignment])
}

#[test]
fn aggregates_are_laid_out_as_in_llvm() {
    let entries = "f80 = dense<128> : vector<2xi64>";
    for (ty, expected) in [
        ("!llvm.struct<()>", Some([0, 1, 1])),
        ("!llvm.struct<(i8, ptr, i8)>", Some([24, 8, 8])),
        ("!llvm.struct<packed (i8, ptr, i8)>", Some([10, 1, 1])),
        ("!llvm.struct<(f80, i8)>", Some([32, 16, 16])),
        ("!llvm.array<3 x i24>", Some([12, 4, 4])),
        ("vector<2x!llvm.ptr>", Some([16, 16, 16])),
        ("!llvm.ppc_fp128", Some([16, 16, 16])),
        ("!llvm.array<2305843009213693952 x i8>", None),
        (r#"!llvm.struct<"s", opaque>"#, None),
        (r#"!llvm.struct<"s", (struct<"s">)>"#, None),
        ("!llvm.func<void ()>", None),
    ] {
        assert_eq!(layout_of(entries, ty), expected, "{ty}");
    }
    let ctx = &context();
    let ty = Type::parse(ctx, "!llvm.struct<(i8, i24, i8, i16)>")
        .unwrap()
        .cast::<StructType>(ctx)
        .unwrap();
    assert_eq!(ty.field_offsets(ctx, &DataLayout::new()), Some([0, 4, 8, 10].into()));
    assert_eq!(ty.packed(ctx).field_offsets(ctx, &DataLayout::new()), Some([0, 1, 5, 6].into()));
}

#[test]
fn entries_set_the_layouts_of_pointers_and_structs() {
    let entries = "!llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>,
        !llvm.ptr<1> = dense<[128, 64, 64, 48]> : vector<4xi64>,
        !llvm.struct<()> = dense<[16, 64]> : vector<2xi64>";
    assert_eq!(layout_of(entries, "!llvm.ptr<1>"), Some([16, 8, 8]));
    assert_eq!(layout_of(entries, "!llvm.ptr<2>"), Some([4, 4, 8]));
    assert_eq!(layout_of(entries, "!llvm.struct<(i8, i8)>"), Some([2, 2, 8]));

    let mut ir = Ir::new(&context());
    let module = ir.parse(module(entries)).unwrap();
    let width = |ty| DataLayout::at(&ir, module).index_width(&ir, Type::parse(&ir, ty).unwrap());
    assert_eq!([width("!llvm.ptr"), width("!llvm.ptr<1>")], [Some(32), Some(48)]);
}

#[test]
fn a_module_with_a_malformed_layout_is_invalid() {
    for (text, reason) in [
        ("module attributes {dlti.dl_spec = 1} {}".into(), "needs to be a '#dlti.dl_spec'"),
        ("module attributes {dlti.spec = 1} {}".into(), "none of this name"),
        (module(r#""dlti.endianness" = "middle""#), r#""big" or "little""#),
        (module(r#""dlti.colour" = 1"#), "is unknown"),
        (module(r#"index = "wide""#), "needs to be an integer"),
        (module("i8 = dense<8> : vector<2xi32>"), "1 to 2 dense 'i64'"),
        (module("f32 = dense<[64, 32]> : vector<2xi64>"), "below its ABI alignment"),
        (module("!llvm.ptr = dense<64> : vector<2xi64>"), "3 to 4 dense 'i64'"),
        (module("!llvm.struct<(i8)> = dense<8> : vector<2xi64>"), "stands for all structs"),
        (module("!llvm.void = 1"), "cannot be set"),
    ] {
        let mut ir = Ir::new(&context());
        let error = ir.parse(&text).unwrap().verify(&ir).unwrap_err();
        assert!(error.message().contains(reason), "{text}: {error}");
    }
}

#[test]
fn llvm_s_own_string_sets_the_layout_and_overrides_the_spec() {
    let spec = "dlti.dl_spec = #dlti.dl_spec<i128 = dense<256> : vector<2xi64>, index = 16>";
    for (string, ty, expected) in [
        ("", "i64", Some([8, 4, 8])),
        (
            "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128",
            "!llvm.struct<(i8, i64)>",
            Some([16, 8, 8]),
        ),
        ("p270:32:32", "!llvm.ptr<270>", Some([4, 4, 4])),
        ("p:32:32:64:16", "!llvm.ptr<1>", Some([4, 4, 8])),
        ("f64:32:64-f80:32", "!llvm.struct<(f80, f64)>", Some([20, 4, 4])),
        ("v128:64:128", "vector<4xf32>", Some([16, 8, 16])),
        ("a:0:32", "!llvm.struct<(i8)>", Some([1, 1, 4])),
        ("", "!llvm.array<2 x vector<8xi1>>", Some([2, 1, 1])),
        ("i64:64", "i128", Some([16, 8, 8])),
        ("", "index", Some([2, 2, 2])),
        ("i64", "i8", None),
        ("p:64", "i8", None),
        ("i0:8", "i8", None),
        ("x", "i8", None),
        ("e--i8:8", "i8", None),
    ] {
        let mut ir = Ir::new(&context());
        let module = ir
            .parse(format!(r#"module attributes {{{spec}, llvm.data_layout = "{string}"}} {{}}"#))
            .unwrap();
        let layout = DataLayout::at(&ir, module).of(&ir, Type::parse(&ir, ty).unwrap());
        let found = layout.map(|own| [own.size(), own.abi_alignment, own.preferred_alignment]);
        assert_eq!(found, expected, "{ty} under {string}");
    }
}

#[test]
fn without_a_stated_layout_integers_in_aggregates_are_aligned_as_on_64_bit_targets() {
    let ctx = &context();
    let ty = Type::parse(ctx, "!llvm.struct<(i32, i64, i32, i64, i8, i128, i8, i200)>").unwrap();
    let offsets = ty.cast::<StructType>(ctx).unwrap().field_offsets(ctx, &DataLayout::new());
    assert_eq!(*offsets.unwrap(), [0, 8, 16, 24, 32, 48, 64, 80]);
}
