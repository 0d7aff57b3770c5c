//! Which edits an analysis outlasts.

use std::cell::Cell;

use ixir::analysis::SymbolTable;
use ixir::context::{Attribute, Identifier, Location, Type};
use ixir::ir::{BlockPoint, InsertPoint, Ir, Op, Value};
use ixir::pass::{Analyses, Analysis};
use ixir::text::PrintOptions;

use crate::program::{core, parse};

thread_local!(static COMPUTED: Cell<usize> = const { Cell::new(0) });

/// All that can be seen of an op.
struct Text<const IS_LOCAL: bool = true>(String);

impl<const IS_LOCAL: bool> Analysis for Text<IS_LOCAL> {
    const IS_LOCAL: bool = IS_LOCAL;

    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        COMPUTED.set(COMPUTED.get() + 1);
        Self(text(ir, op))
    }
}

fn text(ir: &Ir, op: Op) -> String {
    let options = PrintOptions::new().debug_info().value_users().local_scope();
    op.display(ir).with_options(options).to_string()
}

fn is_cached<A: Analysis>(analyses: &mut Analyses, ir: &Ir, op: Op) -> bool {
    let before = COMPUTED.get();
    analyses.get::<A>(ir, op);
    COMPUTED.get() == before
}

fn start() -> (Ir, Op, [Op; 2]) {
    let body = "(%x: i32, %y: i32) -> i32 {
        %a = arith.addi %x, %x : i32
        %b = arith.muli %a, %x : i32
        %c = arith.subi %x, %y : i32
        cf.br ^next
    ^next:
        return %b : i32
    }";
    let (ir, module) = parse(&core(), &format!("func.func @f{body} func.func @g{body}"));
    let functions = Vec::from_iter(module.region(&ir, 0).ops(&ir));
    (ir, module, functions.try_into().unwrap())
}

#[test]
fn every_kind_of_edit_outdates_its_function_and_the_module_but_no_other_function() {
    fn result(ir: &Ir, op: Op) -> Value {
        op.result(ir, 0)
    }
    let edits: [fn(&mut Ir, &[Op]); 14] = [
        |ir, ops| ir.set_attribute(ops[1], "a", Attribute::unit(ir)),
        |ir, ops| ir.set_op_loc(ops[1], Location::unknown(ir)),
        |ir, ops| ir.set_type(result(ir, ops[2]), Type::index(ir)),
        |ir, ops| ir.set_type(ops[2].operand(ir, 1), Type::index(ir)),
        |ir, ops| ir.set_value_loc(ops[2].operand(ir, 1), Location::unknown(ir)),
        |ir, ops| ir.replace_all_uses_with(result(ir, ops[0]), ops[0].operand(ir, 0)),
        |ir, ops| ir.shuffle_use_list(ops[0].operand(ir, 0), &[3, 2, 1, 0]).unwrap(),
        |ir, ops| ir.remove_operands(ops[2], 1..),
        |ir, ops| ir.erase_op(ops[2]),
        |ir, ops| ir.move_op(ops[2], InsertPoint::Before(ops[1])),
        |ir, ops| _ = ir.split_block(InsertPoint::Before(ops[0])),
        |ir, ops| ir.set_successor(ops[3], 0, ops[3].parent_block(ir).unwrap()),
        |ir, ops| {
            _ = ir.add_argument(ops[4].parent_block(ir).unwrap(), Type::index(ir), ops[4].loc(ir))
        },
        |ir, ops| {
            let block = ops[4].parent_block(ir).unwrap();
            ir.move_block(block, BlockPoint::Start(block.parent_region(ir).unwrap()));
        },
    ];
    for (edit, in_transaction) in edits.into_iter().flat_map(|edit| [(edit, false), (edit, true)]) {
        let ((mut ir, module, [f, g]), mut analyses) = (start(), Analyses::new());
        let before = [module, f, g].map(|op| analyses.get::<Text>(&ir, op).0.clone());
        let checkpoint = in_transaction.then(|| ir.checkpoint());
        let ops = Vec::from_iter(f.walk(&ir));
        edit(&mut ir, &ops);
        assert!(is_cached::<Text>(&mut analyses, &ir, g));
        assert_ne!(analyses.get::<Text>(&ir, f).0, before[1]);
        assert_eq!(analyses.get::<Text>(&ir, module).0, text(&ir, module));
        if let Some(checkpoint) = checkpoint {
            ir.roll_back(checkpoint);
            assert!(is_cached::<Text>(&mut analyses, &ir, g));
            assert_eq!([module, f, g].map(|op| analyses.get::<Text>(&ir, op).0.clone()), before);
        }
        ir.check_integrity().unwrap();
    }
}

#[test]
fn an_analysis_that_reads_further_is_outdated_from_further_away() {
    struct OfModule(String);
    impl Analysis for OfModule {
        fn compute(ir: &Ir, op: Op, analyses: &mut Analyses) -> Self {
            Self(analyses.get::<Text>(ir, op.parent_op(ir).unwrap()).0.clone())
        }
    }
    let ((mut ir, module, [f, g]), mut analyses) = (start(), Analyses::new());
    analyses.get::<OfModule>(&ir, g);
    analyses.get::<Text<false>>(&ir, g);
    ir.set_attribute(f, "a", Attribute::unit(&ir));
    assert!(!is_cached::<Text<false>>(&mut analyses, &ir, g));
    assert_eq!(analyses.get::<OfModule>(&ir, g).0, text(&ir, module));
}

#[test]
fn the_symbol_table_follows_edits_without_being_made_anew() {
    struct Counted(SymbolTable);
    impl Analysis for Counted {
        fn compute(ir: &Ir, op: Op, analyses: &mut Analyses) -> Self {
            COMPUTED.set(COMPUTED.get() + 1);
            Self(SymbolTable::compute(ir, op, analyses))
        }

        fn update(&mut self, ir: &Ir, op: Op, children: &[Op]) -> bool {
            self.0.update(ir, op, children)
        }
    }
    let ((mut ir, module, [f, g]), mut analyses) = (start(), Analyses::new());
    let mut lookup = |ir: &Ir, name: &str| {
        analyses.get::<Counted>(ir, module).0.lookup(ir, Identifier::new(ir, name))
    };
    assert_eq!(lookup(&ir, "f"), Some(f));
    let copy = ir.clone_op(f);
    ir.set_property(copy, "sym_name", Attribute::string(&ir, "h"));
    ir.insert_op(copy, InsertPoint::Before(f));
    assert_eq!(lookup(&ir, "h"), Some(copy));
    ir.set_property(g, "sym_name", Attribute::string(&ir, "k"));
    ir.erase_op(f);
    assert_eq!([lookup(&ir, "f"), lookup(&ir, "g"), lookup(&ir, "k")], [None, None, Some(g)]);
    let checkpoint = ir.checkpoint();
    ir.erase_op(g);
    assert_eq!(lookup(&ir, "k"), None);
    ir.roll_back(checkpoint);
    assert_eq!((lookup(&ir, "k"), COMPUTED.get()), (Some(g), 1));

    ir.set_property(g, "sym_name", Attribute::string(&ir, "h"));
    assert_eq!(lookup(&ir, "h"), Some(copy));
    ir.erase_op(copy);
    assert_eq!(lookup(&ir, "h"), Some(g));
}

#[test]
fn a_cache_that_nobody_asks_holds_no_memory_in_the_ir() {
    let ((mut ir, module, [f, _]), mut analyses) = (start(), Analyses::new());
    analyses.get::<Text>(&ir, module);
    let churn = |ir: &mut Ir| {
        for _ in 0..5000 {
            let copy = ir.clone_op(f);
            ir.erase_op(copy);
        }
        ir.memory_usage().total()
    };
    assert_eq!(churn(&mut ir), churn(&mut ir));
    ir.set_attribute(f, "a", Attribute::unit(&ir));
    assert_eq!(analyses.get::<Text>(&ir, module).0, text(&ir, module));
}

#[test]
fn large_edits_end_the_recording_as_soon_as_many_small_ones() {
    let ((mut ir, module, [f, _]), mut analyses) = (start(), Analyses::new());
    let large = ir.clone_op(module);
    for _ in 0..1000 {
        let copy = ir.clone_op(f);
        ir.insert_op(copy, InsertPoint::End(large.region(&ir, 0).entry_block(&ir).unwrap()));
    }
    let before = ir.memory_usage().total();
    analyses.get::<Text>(&ir, f);
    for _ in 0..30 {
        let copy = ir.clone_op(large);
        ir.erase_op(copy);
    }
    assert!(ir.memory_usage().total() < 8 * before);
}

#[test]
fn an_analysis_is_not_updated_after_a_block_has_joined_its_op() {
    struct Stubborn;
    impl Analysis for Stubborn {
        fn compute(_: &Ir, _: Op, _: &mut Analyses) -> Self {
            COMPUTED.set(COMPUTED.get() + 1);
            Self
        }

        fn update(&mut self, _: &Ir, _: Op, _: &[Op]) -> bool {
            true
        }
    }
    let ((mut ir, _, functions), mut analyses) = (start(), Analyses::new());
    let [f, g] = functions.map(|op| op.region(&ir, 0));
    analyses.get::<Stubborn>(&ir, functions[0]);
    ir.move_block(g.last_block(&ir).unwrap(), BlockPoint::After(f.entry_block(&ir).unwrap()));
    assert!(!is_cached::<Stubborn>(&mut analyses, &ir, functions[0]));
}
