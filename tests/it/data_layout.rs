//! The sizes and alignments of builtin types and of a dialect's, with and without a spec.

use ixir::analysis::{DataLayout, LayoutKey, LayoutSpec, SizedType, TypeLayout};
use ixir::context::{Attribute, Context, Type};
use ixir::define_data;
use ixir::ir::{Ir, Op};

use crate::program::{find, parse};

define_data! {
    struct Spec: Attribute = "toy.spec" { parameters: [keys: Vec<Attribute>, values: Vec<Attribute>], }
    struct Pointer: Type = "toy.ptr" { parameters: [space: u32], }
    struct Pair: Type = "toy.pair" { parameters: [first: Type, second: Type], }
    struct Endless: Type = "toy.endless" {}
}

impl LayoutSpec for Spec {
    fn layout_entries(self, ctx: &Context) -> Vec<(LayoutKey, Attribute)> {
        let key = |key: Attribute| match key.as_type(ctx) {
            Some(ty) => LayoutKey::Type(ty),
            None => LayoutKey::Name(key.as_identifier(ctx).unwrap()),
        };
        self.keys(ctx).into_iter().map(key).zip(self.values(ctx)).collect()
    }
}

impl SizedType for Pointer {
    fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout> {
        let bits = u64::from(SizedType::index_width(self, ctx, layout)?);
        Some(TypeLayout::new(bits, bits / 8))
    }

    fn index_width(self, ctx: &Context, layout: &DataLayout) -> Option<u32> {
        let entry = layout.type_entries().find(|&(key, _)| key == *self);
        entry.map_or(64, |(_, bits)| bits.as_i64(ctx).unwrap()).try_into().ok()
    }
}

impl SizedType for Pair {
    fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout> {
        let (first, second) = (layout.of(ctx, self.first(ctx))?, layout.of(ctx, self.second(ctx))?);
        let size = first.stride().next_multiple_of(second.abi_alignment) + second.stride();
        Some(TypeLayout::new(8 * size, first.abi_alignment.max(second.abi_alignment)))
    }
}

impl SizedType for Endless {
    fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout> {
        layout.of(ctx, *self)
    }
}

fn read(text: &str) -> (Ir, Op) {
    let mut registry = ixir::dialects::registry();
    registry.add_data::<Spec>();
    registry.add_data::<Pointer>();
    registry.add_data::<Pair>();
    registry.add_data::<Endless>();
    parse(&Context::new(registry), text)
}

/// Each case has a type, and its bits, ABI alignment and preferred alignment.
#[track_caller]
fn check(ir: &Ir, layout: &DataLayout, cases: &[(&str, Option<[u64; 3]>)]) {
    for &(ty, expected) in cases {
        let found = layout.of(ir, Type::parse(ir, ty).unwrap());
        assert_eq!(
            found.map(|it| [it.bits, it.abi_alignment, it.preferred_alignment]),
            expected,
            "{ty}"
        );
    }
}

#[test]
fn builtin_types_have_defaults() {
    let (ir, module) = read("module {}");
    let layout = DataLayout::at(&ir, module);
    let cases = [
        ("i0", Some([0, 1, 1])),
        ("i1", Some([1, 1, 1])),
        ("si24", Some([24, 4, 4])),
        ("i42", Some([42, 8, 8])),
        ("i64", Some([64, 4, 8])),
        ("i128", Some([128, 4, 16])),
        ("index", Some([64, 4, 8])),
        ("bf16", Some([16, 2, 2])),
        ("f80", Some([80, 16, 16])),
        ("complex<f32>", Some([64, 4, 4])),
        ("complex<i1>", Some([9, 1, 1])),
        ("vector<f32>", Some([32, 4, 4])),
        ("vector<8xi1>", Some([64, 8, 8])),
        ("vector<3x3xf32>", Some([384, 64, 64])),
        ("vector<1073741824x1073741824xi32>", None),
        ("tensor<4xf32>", None),
        ("!toy.pair<i8, !toy.ptr<0>>", Some([128, 8, 8])),
        ("!toy.pair<i8, none>", None),
        ("!toy.endless", None),
    ];
    check(&ir, &layout, &cases);
    let of = |ty| layout.of(&ir, Type::parse(&ir, ty).unwrap()).unwrap();
    assert!(of("vector<[4]xf32>").is_scalable && !of("vector<4xf32>").is_scalable);
    assert_eq!((of("f80").size(), of("f80").stride()), (10, 16));
    assert_eq!(layout.is_big_endian(&ir), Some(false));
}

const NESTED: &str = r#"
    module attributes {dlti.dl_spec = #toy.spec<
      [index, i16, i64, f80, f16, !toy.ptr<1>, "dlti.endianness"],
      [32, dense<[16, 32]> : vector<2xi64>, dense<64> : vector<2xi64>, dense<32> : vector<1xi64>, 3, 16, "big"]>} {
      "u.outer"() : () -> ()
      module attributes {dlti.dl_spec = #toy.spec<[index], [16]>} { "u.inner"() : () -> () }
      module attributes {dlti.dl_spec = #other.spec<1>} { "u.unknown"() : () -> () }
    }"#;

#[test]
fn entries_replace_the_defaults() {
    let (ir, module) = read(NESTED);
    let layout = DataLayout::at(&ir, find(&ir, module, "u.outer"));
    let cases = [
        ("i8", Some([8, 2, 4])),
        ("ui16", Some([16, 2, 4])),
        ("i17", Some([17, 8, 8])),
        ("i128", Some([128, 8, 8])),
        ("index", Some([32, 8, 8])),
        ("f80", Some([80, 4, 4])),
        ("f32", Some([32, 4, 4])),
        ("f16", None),
        ("!toy.ptr<1>", Some([16, 2, 2])),
    ];
    check(&ir, &layout, &cases);
    let width = |ty| layout.index_width(&ir, Type::parse(&ir, ty).unwrap());
    assert_eq!(["index", "!toy.ptr<0>", "i8"].map(width), [Some(32), Some(64), None]);
}

#[test]
fn an_inner_spec_adds_to_the_outer_unless_it_is_unknown() {
    let (ir, module) = read(NESTED);
    let mut layout = DataLayout::new();
    for (name, bits, is_big_endian) in [
        ("u.inner", Some(16), Some(true)),
        ("u.unknown", None, None),
        ("u.outer", Some(32), Some(true)),
    ] {
        layout.move_to(&ir, find(&ir, module, name));
        assert_eq!(layout.of(&ir, Type::index(&ir)).map(|index| index.bits), bits);
        assert_eq!(layout.is_big_endian(&ir), is_big_endian);
    }
}
