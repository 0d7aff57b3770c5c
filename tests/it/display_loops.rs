//! Displaying the parts of an IR one by one numbers it once, and never with outdated names.

use std::cell::Cell;

use ixir::context::Context;
use ixir::definition::I32;
use ixir::ir::{Ir, Op, Walk};
use ixir::text::{NameValues, Names, Numbering, PrintOptions};

use crate::program::{core, find, parse};

thread_local! {
    static TIMES_NAMED: Cell<usize> = const { Cell::new(0) };
}

ixir::define_op! {
    struct Counted = "count.op" {
        results: [value: I32],
        format: "attr-dict `:` type($value)",
        hooks: [NameValues],
    }
}

impl NameValues for Counted {
    fn name_results(self, _: &Ir, _: &mut Names) {
        TIMES_NAMED.set(TIMES_NAMED.get() + 1);
    }
}

const FUNCTIONS: usize = 20;

fn program() -> (Ir, Op) {
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Counted>();
    let function = |n| format!("func.func @f{n}(%a: i8) {{ %b = count.op : i32  return }}\n");
    let functions: String = (0..FUNCTIONS).map(function).collect();
    parse(&Context::new(registry), &format!("%top = arith.constant 1.0 : f32\n{functions}"))
}

#[test]
fn a_loop_over_functions_ops_blocks_and_values_names_each_value_once() {
    for options in [PrintOptions::new(), PrintOptions::new().local_scope()] {
        let (ir, module) = program();
        TIMES_NAMED.set(0);
        for op in module.walk(&ir).filter(|&op| op != module) {
            let values = op.results(&ir).map(|value| value.display_as_operand(&ir));
            let blocks = op.parent_block(&ir).map(|block| block.display_as_operand(&ir));
            for item in values.chain(blocks).chain([op.display(&ir)]) {
                assert!(!item.with_options(options).to_string().contains("<<"));
            }
        }
        // With a local scope, a value is named for its ops, its function and the module.
        let scopes = if options == PrintOptions::new() { 1 } else { 3 };
        assert_eq!(TIMES_NAMED.get(), scopes * FUNCTIONS);
    }
}

#[test]
fn a_kept_numbering_gives_the_text_of_a_new_one() {
    let (mut ir, module) = program();
    let detached = ir.clone_op(find(&ir, module, "func.func"));
    let new = PrintOptions::new();
    let all = [new, new.generic(), new.local_scope(), new.value_users()];
    for op in Walk::ops(module).iter(&ir).chain(detached.walk(&ir)) {
        for options in all {
            let numbering = Numbering::new(&ir, op, options);
            let expected = op.display(&ir).with_numbering(&numbering).to_string();
            assert_eq!(op.display(&ir).with_options(options).to_string(), expected);
        }
    }
}

#[test]
fn edits_rollbacks_snapshots_and_compaction_outdate_a_numbering() {
    let (mut ir, module) = parse(&core(), r#"%0 = "u.a"() : () -> i8  %1 = "u.b"() : () -> i8"#);
    let (a, b) = (find(&ir, module, "u.a"), find(&ir, module, "u.b"));
    let name = |ir: &Ir, op: Op| op.result(ir, 0).display_as_operand(ir).to_string();
    let snapshot = ir.clone();
    assert_eq!(name(&ir, b), "%1");
    {
        let mut transaction = ir.transaction();
        transaction.erase_op(a);
        assert_eq!(name(&transaction, b), "%0");
        transaction.roll_back();
    }
    assert_eq!(name(&ir, b), "%1");
    ir.erase_op(a);
    assert_eq!([name(&ir, b), name(&snapshot, b)], ["%0", "%1"]);
    let mut compacted = ir.clone();
    assert_eq!(name(&compacted, b), "%0");
    let module = compacted.compact().ops[module];
    assert_eq!(name(&compacted, find(&compacted, module, "u.b")), "%0");
    ir.clone_from(&snapshot);
    assert_eq!(name(&ir, b), "%1");
}
