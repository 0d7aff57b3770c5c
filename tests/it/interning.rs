//! Making and reading types, attributes and locations through the API.

use ixir::context::{
    Attribute, AttributeKind, Blob, Context, DenseElements, Dim, FloatFormat, Int, Location,
    NamedAttribute, Opaque, Piece, Resource, Type, TypeKind,
};

fn parse(ctx: &Context, text: &str) -> Attribute {
    Attribute::parse(ctx, text).unwrap()
}

#[test]
fn constructors_agree_with_the_parser() {
    let ctx = &Context::default();
    let (i7, f32) = (Type::integer(ctx, 7), Type::float(ctx, FloatFormat::F32));
    let tensor = Type::tensor(ctx, &[Dim::Fixed(2), Dim::Dynamic], f32);
    let items = [
        Attribute::from_i64(ctx, i7, -3),
        Attribute::int(ctx, Type::integer(ctx, 1), Int::from_u64(1, 1)),
        Attribute::string(ctx, b"\xFF"),
        Attribute::i32_array(ctx, &[1, -1]),
        Attribute::from_type(ctx, Type::function(ctx, &[i7, tensor], &[])),
        Attribute::from_type(ctx, tensor.with_element_type(ctx, i7).unwrap()),
    ];
    let text =
        r#"[-3 : i7, true, "\FF", array<i32: 1, -1>, (i7, tensor<2x?xf32>) -> (), tensor<2x?xi7>]"#;
    assert_eq!(Attribute::array(ctx, &items), parse(ctx, text));
    assert_eq!(items[1].as_bool(ctx), Some(true));
    assert_eq!((items[2].as_bytes(ctx), items[2].as_str(ctx)), (Some(&b"\xFF"[..]), None));
}

#[test]
fn plain_numbers_go_in_and_out() {
    let ctx = &Context::default();
    for (text, value) in [
        ("255 : i8", Some(-1)),
        ("255 : ui8", Some(255)),
        ("-3 : index", Some(-3)),
        ("true", Some(-1)),
        ("9223372036854775808 : ui64", None),
        ("9223372036854775808 : i128", None),
        ("1.0", None),
    ] {
        assert_eq!(parse(ctx, text).as_i64(ctx), value, "{text}");
    }
    let tenth = Attribute::from_f64(ctx, Type::float(ctx, FloatFormat::F32), 0.1);
    assert_eq!([tenth, Attribute::float(ctx, 0.1f32.into())], [parse(ctx, "0.1 : f32"); 2]);
}

#[test]
fn threads_get_the_same_handles() {
    let ctx = &Context::default();
    let intern = || Vec::from_iter((0..2000).map(|n| Attribute::string(ctx, n.to_string())));
    let [a, b, c] =
        std::thread::scope(|s| [(); 3].map(|()| s.spawn(intern)).map(|t| t.join().unwrap()));
    assert!(a == b && b == c);
    assert!(a.iter().enumerate().all(|(n, string)| string.as_str(ctx) == Some(&n.to_string())));
}

#[test]
fn dictionaries_are_read_and_edited_by_key() {
    let ctx = &Context::default();
    for len in [1, 8, 9, 40] {
        let value = |n| Attribute::from_i64(ctx, Type::index(ctx), n);
        let entries = (0..len).rev().map(|n| NamedAttribute::new(ctx, format!("k{n}"), value(n)));
        let whole = Attribute::dictionary(ctx, entries);
        for n in 0..len {
            let key = &format!("k{n}");
            assert_eq!(whole.get(ctx, key), Some(value(n)));
            assert_eq!(whole.without(ctx, key).get(ctx, key), None);
            assert_eq!(whole.without(ctx, key).with(ctx, key, value(n)), whole);
            assert_eq!(whole.with(ctx, key, whole).get(ctx, key), Some(whole));
        }
    }
}

#[test]
fn a_splat_answers_for_every_element() {
    let ctx = &Context::default();
    let ty = Type::vector(ctx, &[Dim::Fixed(3)], Type::integer(ctx, 12));
    let elements = |values: [i64; 3]| {
        let numbers = values.map(|n| Attribute::from_i64(ctx, Type::integer(ctx, 12), n));
        DenseElements::from_attributes(ctx, ty, numbers).unwrap()
    };
    let (splat, list) = (elements([-5; 3]), elements([1, 2, -5]));
    assert!(splat.is_splat() && !list.is_splat());
    for dense in [splat, list] {
        assert_eq!((dense.int(2), dense.int(3)), (Some(Int::from_i64(12, -5)), None));
        assert_eq!(dense.float(0), None);
    }
    assert!(DenseElements::from_attributes(ctx, ty, [Attribute::bool(ctx, true)]).is_err());
}

#[test]
fn positions_are_canonical_whether_packed_or_not() {
    let ctx = &Context::default();
    let many_files = (0..66_000).map(|n| (format!("{n}.c"), 1, 1));
    let extremes = [(0, 0), (u32::MAX, 65_535), (1, 65_536)].map(|(l, c)| ("0.c".to_owned(), l, c));
    for (file, line, column) in many_files.chain(extremes) {
        let location = Location::file(ctx, &file, line, column);
        let at = location.position(ctx).unwrap();
        assert_eq!((at.file, at.line, at.column), (file.as_bytes(), line, column));
        assert_eq!(location, Location::file(ctx, &file, line, column));
    }
}

#[test]
fn symbols_are_seen_through_types_locations_and_unknown_bodies() {
    let ctx = &Context::default();
    let text =
        r#"{a = #u.r<@f, "@no">, b = !u.t<@m::@f>, c = tensor<i1, @f>, d = loc(fused<@f>["x"])}"#;
    let (old, new) = (Attribute::symbol_ref(ctx, "f"), Attribute::symbol_ref(ctx, "g h"));
    let mut found = Vec::new();
    parse(ctx, text).for_each_symbol_ref(ctx, |symbol| found.push(symbol));
    assert_eq!(found, [old, parse(ctx, "@m::@f"), old, old]);

    let renamed = parse(ctx, text).replace_symbol_refs(ctx, |s| if s == old { new } else { s });
    let expected = text.replace("<@f", "<@\"g h\"").replace(" @f", " @\"g h\"");
    assert_eq!(renamed, Ok(parse(ctx, &expected)));
    assert!(!parse(ctx, r#"#u.r<"@no">"#).has_symbol_refs(ctx));
}

#[test]
fn resources_of_one_name_stay_apart() {
    let ctx = &Context::default();
    let ty = Type::tensor(ctx, &[], Type::index(ctx));
    let (a, b) = (Resource::new(ctx, "w"), Resource::new(ctx, "w"));
    let uses = [a, b, a].map(|resource| {
        Attribute::new(ctx, AttributeKind::DenseResource { ty, resource }).unwrap()
    });
    let expected = ["w", "w_1", "w"].map(|name| format!("dense_resource<{name}> : tensor<index>"));
    assert_eq!(
        Attribute::array(ctx, &uses).display(ctx).to_string(),
        format!("[{}]", expected.join(", "))
    );

    let blob = Blob::new(8, vec![0; 8]).unwrap();
    assert!(a.set_blob(ctx, blob.clone()).is_ok() && a.set_blob(ctx, blob.clone()).is_err());
    assert_eq!((a.blob(ctx), b.blob(ctx)), (Some(&blob), None));
    assert!(Blob::new(3, vec![]).is_err());
}

#[test]
fn a_body_that_could_not_be_read_back_is_refused() {
    let ctx = &Context::default();
    for body in ["a>", "(]", "\"a\\\"", "a-", "<"] {
        let opaque = Opaque::new("u", [Piece::Text(body.into())]);
        assert!(Type::new(ctx, TypeKind::Opaque(opaque)).is_err(), "{body}");
    }
}

#[test]
#[should_panic(expected = "the type belongs to another Context")]
fn a_part_from_another_context_is_caught() {
    Type::tuple(&Context::default(), &[Type::index(&Context::default())]);
}

#[test]
#[should_panic(expected = "an integer of 8 bits needs an integer type of that width")]
fn a_named_constructor_panics_where_new_refuses() {
    let ctx = &Context::default();
    Attribute::int(ctx, Type::index(ctx), Int::from_i64(8, 1));
}
