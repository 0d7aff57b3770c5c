use ixir::context::{Attribute, Type};
use ixir::dialects::llvm::{self, ArrayType, FunctionType, StructType};

use super::{check_printed, check_refused, context};

#[test]
fn types_are_printed_as_they_were_read() {
    for text in [
        "!llvm.ptr",
        "!llvm.ptr<4294967295>",
        "!llvm.array<18446744073709551615 x array<0 x ptr<1>>>",
        "!llvm.struct<()>",
        "!llvm.struct<packed (i8, vector<2x!llvm.ptr>, x86_amx, !llvm.ppc_fp128)>",
        r#"!llvm.struct<"a\0A", (struct<"", opaque>)>"#,
        "!llvm.func<void (...)>",
        "!llvm.func<token (label, metadata, ...)>",
        r#"!llvm.target<"image", !llvm.void, i8, 0, 1>"#,
        "!llvm.array<2 x !llvm.future<a b>>",
    ] {
        check_printed(text, text);
    }
    check_printed("!llvm.func<!llvm.ptr<0> (ppc_fp128)>", "!llvm.func<ptr (!llvm.ppc_fp128)>");
}

#[test]
fn invalid_types_are_refused() {
    for (text, reason) in [
        ("!llvm.ptr<>", "expected an integer"),
        ("!llvm.array<2 x void>", "'!llvm.void' cannot be a part"),
        ("!llvm.array<2 x pointer>", "expected a type"),
        ("!llvm.struct<(func<i8 ()>)>", "cannot be a part"),
        ("!llvm.struct<opaque>", "expected '('"),
        ("!llvm.func<label ()>", "cannot be a result"),
        ("!llvm.func<i8 (void)>", "cannot be an argument"),
        ("!llvm.func<i8 (..., i8)>", "no argument can follow"),
        (r#"!llvm.target<"a", 1, i8>"#, "expected an integer"),
        (r#"!llvm.struct<"a">"#, "only inside itself"),
        (r#"!llvm.struct<"a", (struct<"a", ()>)>"#, "has the same name"),
        (r#"[!llvm.struct<"a", (i8)>, !llvm.struct<"a", (i16)>]"#, "had other fields"),
        (r#"[!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>]"#, "had other fields"),
        (r#"[!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>]"#, "had other fields"),
        // The parser has seen the text of the second type inside the first.
        (r#"[!llvm.struct<"a", (!llvm.struct<"a">)>, !llvm.struct<"a">]"#, "only inside itself"),
    ] {
        check_refused(text, reason);
    }
}

#[test]
fn two_texts_may_give_one_name_different_fields() {
    let ctx = &context();
    for width in [8, 16] {
        let parsed = Type::parse(ctx, format!(r#"!llvm.struct<"s", (i{width})>"#)).unwrap();
        assert_eq!(parsed, *StructType::named(ctx, "s", &[Type::integer(ctx, width)]).unwrap());
    }
}

#[test]
fn a_field_of_a_recursive_struct_stands_by_itself() {
    let ctx = &context();
    let a = r#"!llvm.struct<"a", (array<1 x struct<"b", (struct<"a">, struct<"b">)>>)>"#;
    let b = r#"!llvm.struct<"b", (struct<"a", (array<1 x struct<"b">>)>, struct<"b">)>"#;
    check_printed(&format!("[{a}, {b}]"), &format!("[{a}, {b}]"));

    let [a, b] =
        [a, b].map(|text| Type::parse(ctx, text).unwrap().cast::<StructType>(ctx).unwrap());
    assert_eq!(a.field(ctx, 0), Some(*ArrayType::new(ctx, *b, 1).unwrap()));
    assert_eq!(b.fields(ctx).collect::<Vec<_>>(), [*a, *b]);
    assert_eq!(StructType::named(ctx, "b", &[*a, *StructType::reference(ctx, "b")]), Ok(b));
    assert_eq!(a.field(ctx, 1), None);
}

#[test]
fn a_type_is_compatible_if_all_its_parts_are() {
    let ctx = &context();
    let is_compatible = |text| llvm::is_compatible_type(ctx, Type::parse(ctx, text).unwrap());
    for text in ["i7", "f80", "vector<[2]x!llvm.ptr>", "!llvm.func<void (struct<(bf16)>)>"] {
        assert!(is_compatible(text), "{text}");
    }
    for text in [
        "index",
        "si8",
        "tf32",
        "vector<2x2xi8>",
        "!llvm.func<index ()>",
        "!llvm.array<1 x struct<(ui8)>>",
    ] {
        assert!(!is_compatible(text), "{text}");
    }
    assert_eq!(llvm::primitive_bits(ctx, Type::parse(ctx, "vector<3xi7>").unwrap()), Some(21));
}

#[test]
fn a_function_type_gives_its_parts() {
    let ctx = &context();
    let ty = Attribute::parse(ctx, "!llvm.func<void (i1, ...)>").unwrap().as_type(ctx).unwrap();
    let function = ty.cast::<FunctionType>(ctx).unwrap();
    assert_eq!(function.input_types(ctx).collect::<Vec<_>>(), [Type::integer(ctx, 1)]);
    assert_eq!((function.non_void_result(ctx), function.is_variadic(ctx)), (None, true));
}
