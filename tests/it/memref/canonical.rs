//! Folds and patterns. Each function in `tests/canonical/memref.mlir` shows one rule.

use super::{canonicalize, context};
use crate::program::parse;

#[test]
fn each_function_becomes_what_follows_it() {
    let ctx = context();
    for case in include_str!("../../canonical/memref.mlir").split("// -----") {
        let (source, expected) = case.split_once("// becomes").unwrap_or((case, case));
        let [(mut ir, module), (other, expected)] =
            [source, expected].map(|text| parse(&ctx, text));
        canonicalize(&mut ir, module);
        assert_eq!(module.display(&ir).to_string(), expected.display(&other).to_string());
    }
}

#[test]
fn rewriting_ends_on_cycles_in_a_graph_region() {
    let (mut ir, module) = parse(
        &context(),
        r#"!t = memref<?x?xf32, strided<[?, ?], offset: ?>>
           %a = memref.cast %b : memref<?xf32> to memref<4xf32>
           %b = memref.cast %a : memref<4xf32> to memref<?xf32>
           memref.dealloc %a : memref<4xf32>
           %s = memref.transpose %s (i, j) -> (j, i) : !t to !t
           %t = memref.transpose %s (i, j) -> (j, i) : !t to !t
           %r = memref.reinterpret_cast %q to offset: [0], sizes: [2], strides: [1] : memref<3xf32> to memref<2xf32>
           %q = memref.reinterpret_cast %r to offset: [0], sizes: [3], strides: [1] : memref<2xf32> to memref<3xf32>
           %w = memref.subview %w[0] [4] [1] : memref<4xf32> to memref<4xf32>
           "u.use"(%t, %q, %w) : (!t, memref<3xf32>, memref<4xf32>) -> ()"#,
    );
    canonicalize(&mut ir, module);
    assert!(module.display(&ir).to_string().contains("memref.dealloc"));
}
