//! Reading and writing bytecode.

use ixir::bytecode::{LazyModule, ReadOptions};

use super::support::{call_ring, counted, lines, parse, store};

/// Each level is a section, whose length is known only at its end.
pub(crate) fn nested_sections(n: usize) {
    round_trip(&("\"u.a\"() ({\n".repeat(n) + &"}) : () -> ()\n".repeat(n)));
}

pub(crate) fn uses_before_definition(n: usize) {
    round_trip(&(lines(n, |_| store("late")) + "%late = \"u.load\"() : () -> i32"));
}

pub(crate) fn load_each_function(n: usize) {
    let (mut ir, module) = parse(&call_ring(n));
    let (file, ops) = (module.to_bytecode(&ir).unwrap().to_vec(), ir.num_ops());
    let mut lazy = LazyModule::open(&mut ir, &file, ReadOptions::new()).unwrap();
    let functions = Vec::from_iter(lazy.unloaded());
    counted(|| functions.iter().for_each(|&function| lazy.load(&mut ir, function).unwrap()));
    assert_eq!(ir.num_ops(), 2 * ops);
}

fn round_trip(text: &str) {
    let (mut ir, module) = parse(text);
    let (options, ops) = (ReadOptions::new().allow_unregistered_dialects(), ir.num_ops());
    counted(|| {
        let file = module.to_bytecode(&ir).unwrap().to_vec();
        ir.read_bytecode_with(file, options).unwrap()
    });
    assert_eq!(ir.num_ops(), 2 * ops);
}
