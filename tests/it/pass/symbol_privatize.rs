//! Which symbols `symbol-privatize` makes private.

use ixir::analysis::Visibility;
use ixir::pass::{PassManager, PassRegistry, Pipeline, SymbolPrivatize};

use super::{context, parse, symbol};

fn visible_after(pipeline: Pipeline<'_>) -> String {
    let (mut ir, module) = parse(
        r#"func.func @a() { return }
           func.func nested @b() { return }
           func.func @"c,d"() { return }
           module @m { func.func @inner() { return } }
           "u.symbol"() {sym_name = "unknown"} : () -> ()"#,
    );
    PassManager::from(pipeline).run(&mut ir, module).unwrap();
    let visible =
        module.walk(&ir).filter(|op| op.symbol_visibility(&ir) != Some(Visibility::Private));
    Vec::from_iter(visible.filter_map(|op| symbol(op, &ir))).join(" ")
}

#[test]
fn the_known_symbols_directly_in_the_op_become_private_unless_excluded() {
    for (options, visible) in [("", "inner unknown"), ("exclude=b,m,none", "b inner m unknown")] {
        let text = format!("builtin.module(symbol-privatize{{{options}}})");
        assert_eq!(
            visible_after(PassRegistry::standard().parse(&context(), &text).unwrap()),
            visible
        );
    }
    let mut pipeline = Pipeline::new("builtin.module");
    pipeline.add(SymbolPrivatize::new().excluding("c,d"));
    assert_eq!(visible_after(pipeline), "c,d inner unknown");
}
