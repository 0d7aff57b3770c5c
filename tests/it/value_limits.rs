//! The limits on types, attributes and locations: what is at one works, and past it is refused.

use ixir::context::limits::{
    MAX_CONSTANT_WIDTH, MAX_ELEMENT_WIDTH, MAX_EXPANDED_SIZE, MAX_INTEGER_WIDTH, MAX_NESTING,
};
use ixir::context::{
    AliasName, Attribute, AttributeKind, Context, Identifier, Location, Opaque, Piece, Type,
    TypeKind,
};

#[track_caller]
fn check(within: &str, past: &str, limit: impl ToString) {
    let ctx = Context::default();
    let value = Attribute::parse(&ctx, within).unwrap();
    assert!(value.display(&ctx).to_string() == within, "it does not print as it was read");
    let error = Attribute::parse(&ctx, past).unwrap_err();
    assert!(error.message().contains(&format!("limit of {}", limit.to_string())), "{error}");
}

fn nest(open: &str, core: &str, close: &str, levels: usize) -> String {
    [&open.repeat(levels), core, &close.repeat(levels)].concat()
}

#[test]
fn nesting_is_limited() {
    // Each shape, with how many levels one repetition takes and how many the rest does.
    for (open, core, close, step, rest) in [
        ("[", "unit", "]", 1, 0),
        ("{a = ", "{}", "}", 1, 0),
        ("tuple<", "i1", ">", 1, 1),
        ("(", "i1", ") -> ()", 1, 1),
        ("memref<", "i1", ">", 1, 1),
        ("tensor<i1, ", "unit", ">", 2, 0),
        ("loc(fused<", "unit", ">[unknown])", 2, 0),
    ] {
        let most = (MAX_NESTING - rest) / step;
        for past in [most + 1, 100_000] {
            check(&nest(open, core, close, most), &nest(open, core, close, past), MAX_NESTING);
        }
    }
    let names = |levels| format!("loc({})", nest("\"n\"(", "\"f\":1:1", ")", levels));
    check(&names(MAX_NESTING - 1), &names(100_000), MAX_NESTING);
    check("#u.a<distinct[0]<>>", &nest("#u.a<distinct[0]<", "", ">>", 100_000), MAX_NESTING);
}

#[test]
fn symbols_are_found_and_replaced_at_the_greatest_depth() {
    let ctx = &Context::default();
    let nested = |name| Attribute::parse(ctx, nest("[", name, "]", MAX_NESTING - 1)).unwrap();
    let mut found = Vec::new();
    nested("@a").for_each_symbol_ref(ctx, |symbol| found.push(symbol));
    assert_eq!(found, [Attribute::symbol_ref(ctx, "a")]);
    let renamed = nested("@a").replace_symbol_refs(ctx, |_| Attribute::symbol_ref(ctx, "b"));
    assert_eq!(renamed, Ok(nested("@b")));
    assert!(nested("@a").replace_symbol_refs(ctx, |old| Attribute::array(ctx, &[old])).is_err());
}

#[test]
fn brackets_that_are_not_values_nest_freely() {
    let ctx = Context::default();
    let dense = format!(
        "dense<{}> : tensor<{}i8>",
        nest("[", "1, 2", "]", 50_000),
        "1x".repeat(49_999) + "2x"
    );
    for text in [format!("#u.a{}", nest("<", "", ">", 50_000)), dense] {
        assert!(Attribute::parse(&ctx, &text).unwrap().display(&ctx).to_string() == text);
    }
}

#[test]
fn widths_are_limited() {
    let check_width = |text: fn(u32) -> String, most| check(&text(most), &text(most + 1), most);
    check_width(|width| format!("i{width}"), MAX_INTEGER_WIDTH);
    check_width(|width| format!("-1 : i{width}"), MAX_CONSTANT_WIDTH);
    check_width(|width| format!("dense<[1, -2]> : tensor<2xi{width}>"), MAX_ELEMENT_WIDTH);
    check_width(|width| format!("array<i{width}: 1>"), MAX_ELEMENT_WIDTH);
    check("i1", &format!("i{}", "9".repeat(100)), MAX_INTEGER_WIDTH);
}

#[test]
fn doubling_stops_at_the_expanded_size() {
    let ctx = Context::default();
    let double = |&ty: &Type| Type::new(&ctx, TypeKind::Tuple([ty, ty].into())).ok();
    let doublings = std::iter::successors(Some(Type::index(&ctx)), double).skip(1).take(64).count();
    assert_eq!(2 << doublings, MAX_EXPANDED_SIZE);
}

/// Following every path would take 2³⁴ steps.
#[test]
fn the_search_for_a_position_enters_a_shared_part_once() {
    let ctx = &Context::default();
    let nowhere =
        (0..23).fold(Location::unknown(ctx), |half, _| Location::call_site(ctx, half, half));
    for line in 0..1024 {
        let location = Location::call_site(ctx, nowhere, Location::file(ctx, "f", line, 1));
        assert_eq!(location.position(ctx).map(|position| position.line), Some(line));
    }
}

#[test]
fn a_huge_value_is_shown_in_brief() {
    let ctx = &Context::default();
    let double = |ty: Type, _| Type::new(ctx, TypeKind::Tuple([ty, ty].into())).unwrap();
    let huge = (0..25).fold(Type::index(ctx), double);
    assert_eq!(format!("{:.9}", huge.display(ctx)), "tuple<tup");
    let brief = huge.brief(ctx).to_string();
    assert!(brief.starts_with("tuple<") && brief.ends_with("...") && brief.len() < 500, "{brief}");
    assert_eq!(Type::index(ctx).brief(ctx).to_string(), "index");
}

#[test]
fn a_precision_gives_the_start_of_the_whole_text() {
    let ctx = &Context::default();
    for text in [
        format!("[#u.list<{}>]", "[a] ".repeat(500)),
        format!("[#u<{}>]", "[a] ".repeat(500)),
        format!("[tensor<{}i8>]", "1x".repeat(500)),
        format!("[{}@last]", "@a::".repeat(500)),
    ] {
        let value = Attribute::parse(ctx, &text).unwrap();
        for chars in [1, 5, 40] {
            assert_eq!(format!("{:.chars$}", value.display(ctx)), text[..chars]);
        }
    }
}

/// Debug information is such a graph of aliases.
#[test]
fn doubling_inside_unknown_bodies_is_never_expanded() {
    let ctx = &Context::default();
    let name = AliasName(Identifier::new(ctx, "half"));
    let mut value = Attribute::symbol_ref(ctx, "f");
    for _ in 0..64 {
        let (half, space) = (Piece::AttributeAlias(name, value), Piece::Text(b" ".into()));
        let opaque = Opaque::new("u", [half.clone(), space, half]);
        value = Attribute::new(ctx, AttributeKind::Opaque { opaque, ty: None }).unwrap();
    }
    let text = value.display(ctx).to_string();
    assert_eq!(text, "#u<#half #half> <<too large to print without aliases>>");
    assert!(Attribute::parse(ctx, text).is_err());
    let renamed = value.replace_symbol_refs(ctx, |_| Attribute::symbol_ref(ctx, "g")).unwrap();
    let mut found = Vec::new();
    renamed.for_each_symbol_ref(ctx, |symbol| found.push(symbol));
    assert_eq!(found, [Attribute::symbol_ref(ctx, "g"); 2]);
}
