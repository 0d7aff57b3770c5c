//! Programs for the patterns of memref.

use crate::passes::run;
use crate::support::{function, lines};

/// Scopes inside each other, none of which allocates or comes last in its block.
pub(crate) fn nested_scopes(n: usize) {
    let store = "memref.store %x, %m[] : memref<i32>";
    let body = format!(
        "%m = \"u.buffer\"() : () -> memref<i32> {} {}",
        lines(n, |_| format!("memref.alloca_scope {{ {store}")),
        lines(n, |_| format!("}} {store}")),
    );
    run("canonicalize", &function(&body), "memref.alloca_scope", 0);
}

/// A chain of ever smaller subviews, each of which is also reinterpreted.
pub(crate) fn reinterpret_each_subview(n: usize) {
    let link = |i| {
        let (from, to) = (format!("memref<{}xi8>", n + 2 - i), format!("memref<{}xi8>", n + 1 - i));
        format!(
            "%v{next} = memref.subview %v{i}[0] [{size}] [1] : {from} to {to}
             %r{i} = memref.reinterpret_cast %v{next} to offset: [0], sizes: [], strides: [] : {to} to memref<i8>
             \"u.use\"(%r{i}) : (memref<i8>) -> ()",
            next = i + 1,
            size = n + 1 - i,
        )
    };
    let body = format!("%v0 = memref.alloc() : memref<{}xi8>\n{}", n + 2, lines(n, link));
    run("canonicalize", &function(&body), "memref.reinterpret_cast", n);
}

/// A buffer that is never read once all of its loads have been erased.
pub(crate) fn unused_loads_between_stores(n: usize) {
    let pair = |_| "memref.load %m[] : memref<i32>  memref.store %x, %m[] : memref<i32>".to_owned();
    let body = format!("%m = memref.alloc() : memref<i32>\n{}", lines(n, pair));
    run("canonicalize", &function(&body), "memref.store", 0);
}
