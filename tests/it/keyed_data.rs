//! What a large dialect needs for its types and attributes: keyed parameters, aliases, and leaving
//! some unknown.

use ixir::context::{
    Attribute, AttributeKind, Context, Identifier, Opaque, OpenData, Piece, Registry, Type,
    TypeKind,
};
use ixir::definition::{AttributePredicate, DataDescription};
use ixir::ir::Ir;
use ixir::text::ParseOptions;

ixir::define_keyed_data! {
    struct Node: Attribute = "tree.node" {
        parameters: [
            weight: i64,
            children: Vec<Node> = Vec::new(),
            note: Option<Attribute> = None,
            max_depth as "maxDepth": u32 = 8,
        ],
        alias: "node",
    }

    struct Handle: Type = "tree.handle" {
        parameters: [name: Option<Identifier> = None],
        alias: "handle",
    }
}

fn registry() -> Registry {
    let mut registry = ixir::dialects::registry();
    registry.add_data::<Node>();
    registry.add_data::<Handle>();
    registry.attach_to_dialect("tree", OpenData);
    registry
}

fn reprint(ctx: &Context, text: &str) -> String {
    Attribute::parse(ctx, text)
        .map_or_else(|error| error.message().into(), |value| value.display(ctx).to_string())
}

fn reprint_file(text: &str) -> String {
    let mut ir = Ir::new(&Context::new(registry()));
    let module = ir.parse_with(text, ParseOptions::new().allow_unregistered_dialects()).unwrap();
    module.display(&ir).to_string()
}

#[test]
fn keys_are_read_in_any_order_and_defaults_are_left_out() {
    let ctx = &Context::new(registry());
    for (text, printed) in [
        ("#tree.node<maxDepth = 8, weight = -1>", "#tree.node<weight = -1>"),
        (
            "#tree.node<children = <weight = 1>, #tree.node<weight = 2>, note = [], weight = 0>",
            "#tree.node<weight = 0, children = <weight = 1>, <weight = 2>, note = []>",
        ),
        ("!tree.handle", "!tree.handle<>"),
        ("#tree.node<>", "the parameter 'weight' is missing"),
        ("#tree.node<weight = 1, weight = 1>", "the parameter 'weight' appears twice"),
        ("#tree.node<max_depth = 1>", "'tree.node' has no parameter 'max_depth'"),
        ("#tree.node<weight = 1, note = unit>", "the parameter 'note' cannot be 'unit'"),
    ] {
        assert_eq!(reprint(ctx, text), printed);
    }
    assert!(reprint(ctx, "#tree.node<weight = 1, maxDepth = -1>").contains("'maxDepth'"));
    assert!(Node::new(ctx, 0, Vec::new(), Some(Attribute::unit(ctx)), 0).is_err());
}

#[test]
fn a_description_made_at_run_time_can_have_keys() {
    let mut registry = Registry::new();
    let size = || AttributePredicate::of::<u32>();
    let tile =
        DataDescription::new::<Attribute>("d.tile").parameter("x", size()).parameter("y", size());
    registry.add_data_description(tile).unwrap();
    registry.attach_keyed_syntax::<Attribute>("d.tile", |ctx, index| {
        (index == 1).then(|| Attribute::from_i64(ctx, Type::integer(ctx, 64), 1))
    });
    assert_eq!(reprint(&Context::new(registry), "#d.tile<y = 1, x = 1>"), "#d.tile<x = 1>");
}

#[test]
fn aliases_are_defined_before_their_uses_and_serve_unknown_bodies_too() {
    let text = r#"
        #leaf = #tree.node<weight = 1>
        #node1 = [7]
        "u.op"() {a = #tree.node<weight = 2, children = #leaf, #leaf>, b = #u.pair<#leaf, #node1>,
                  c = #tree.node<weight = 3, note = !tree.handle<name = "h">>} : () -> ()"#;
    let printed = r#"!handle = !tree.handle<name = "h">
#alias = [7]
#node = #tree.node<weight = 1>
#node1 = #tree.node<weight = 2, children = #node, #node>
#node2 = #tree.node<weight = 3, note = !handle>
module {
  "u.op"() {a = #node1, b = #u.pair<#node, #alias>, c = #node2} : () -> ()
}
"#;
    assert_eq!(reprint_file(text), printed);
    assert_eq!(reprint_file(printed), printed);
}

#[test]
fn values_that_are_shared_through_aliases_are_never_expanded() {
    let levels: String = (1..=100)
        .map(|n| format!("#n{n} = #tree.node<weight = 0, children = #n{0}, #n{0}>\n", n - 1))
        .collect();
    for user in [
        r#""u.op"() {a = #n100} : () -> ()"#,
        r#""u.op"() <{a = #n100}> : () -> ()"#,
        "func.func @f(%x: i1 {u.a = #n100}) { return }",
    ] {
        let printed = reprint_file(&format!("#n0 = #tree.node<weight = 0>\n{levels}{user}"));
        assert_eq!(printed.matches("#tree.node").count(), 101);
        assert_eq!(reprint_file(&printed), printed);
    }

    let ctx = &Context::new(registry());
    let double = |children: Vec<Node>, _| vec![Node::new(ctx, 0, children, None, 8).unwrap(); 2];
    let text = (0..100).fold(Vec::new(), double)[0].display(ctx).to_string();
    assert_eq!(text, "#node <<too large to print without aliases>>");
}

#[test]
#[should_panic = "\"loc\" cannot be the name of the aliases of 'tree.node'"]
fn an_alias_cannot_have_a_builtin_name() {
    registry().attach_alias::<Attribute>("tree.node", "loc");
}

#[test]
fn an_open_dialect_keeps_only_what_it_does_not_declare_as_text() {
    let ctx = &Context::new(registry());
    for text in ["#tree.leaf<a  b>", "#tree<leaf 1>", "#tree.handle", "!tree.node<?>"] {
        assert_eq!(reprint(ctx, text), text);
    }
    assert_eq!(reprint(ctx, "#tree<node<weight = 0x1>>"), "#tree.node<weight = 1>");
    assert!(reprint(ctx, "#arith.leaf").contains("unknown to its dialect"));

    let opaque = || Opaque::new("tree", [Piece::Text(b"node<>".into())]);
    assert!(Attribute::new(ctx, AttributeKind::Opaque { opaque: opaque(), ty: None }).is_err());
    assert!(Type::new(ctx, TypeKind::Opaque(opaque())).is_ok());
}
