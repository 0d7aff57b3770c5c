//! Loading only some functions.

use ixir::bytecode::LazyModule;
use ixir::context::Location;
use ixir::ir::BlockPoint;

use super::*;

const PROGRAM: &str = r#"
    func.func private @declared()
    func.func @first(%a: i1) -> tensor<4xi8> {
      scf.if %a { "u.inner"() ({ "u.deep"() : () -> () }) : () -> () }
      %table = arith.constant dense_resource<table> : tensor<4xi8>
      return %table : tensor<4xi8>
    }
    module @nested {
      func.func @second() -> tensor<4xi8> {
        %table = arith.constant dense_resource<table> : tensor<4xi8>
        return %table : tensor<4xi8>
      }
    }
    "u.func"() ({ ^entry(%a: i1): "u.body"(%a) : (i1) -> () }, {}, { "u.last"() : () -> () }) : () -> ()
    {-# dialect_resources: {builtin: {table: "0x0100000001020304"}} #-}"#;

fn open(file: &[u8]) -> (Ir, LazyModule<'_>, [Op; 3]) {
    let mut ir = Ir::new(&core());
    let lazy = LazyModule::open(&mut ir, file, options()).unwrap();
    let functions = Vec::from_iter(lazy.unloaded()).try_into().unwrap();
    (ir, lazy, functions)
}

#[test]
fn functions_are_listed_and_loaded_in_any_order() {
    let file = encode(PROGRAM);
    let (mut ir, mut lazy, functions @ [first, second, unknown]) = open(&file);
    let names = functions.map(|op| op.symbol_name(&ir).map(|name| name.display(&ir).to_string()));
    assert_eq!(names, [Some("first".into()), Some("second".into()), None]);
    assert_eq!(ir.num_ops(), 6);

    lazy.load(&mut ir, unknown).unwrap();
    assert!(lazy.unloaded().eq([first, second]) && !lazy.is_unloaded(unknown));
    assert_eq!(ir.num_ops(), 8);
    for op in [second, first, second, lazy.module()] {
        lazy.load(&mut ir, op).unwrap();
    }
    let (whole, module) = read(&file).unwrap();
    assert_eq!(print(&ir, lazy.module()), print(&whole, module));
    assert_eq!((ir.num_ops(), lazy.unloaded().count()), (whole.num_ops(), 0));
}

#[test]
fn a_blob_is_copied_when_first_used_and_outlives_that_function() {
    let file = encode(PROGRAM);
    let (mut ir, mut lazy, [first, second, _]) = open(&file);
    assert_eq!(ir.memory_usage().resources, 0);
    let mut transaction = ir.transaction();
    lazy.load(&mut transaction, first).unwrap();
    assert_ne!(transaction.memory_usage().resources, 0);
    transaction.roll_back();

    lazy.load(&mut ir, second).unwrap();
    assert!(print(&ir, lazy.module()).contains("table: \"0x0100000001020304\""));
}

#[test]
fn a_fault_in_a_body_is_found_only_when_that_is_loaded() {
    let mut file = encode(PROGRAM);
    let name = find(&file, b"deep\0");
    file[name] = 0xFF;
    let (mut ir, mut lazy, [first, second, _]) = open(&file);
    lazy.load(&mut ir, second).unwrap();
    let ops = ir.num_ops();
    let error = lazy.load(&mut ir, first).unwrap_err().to_string();
    assert!(error.starts_with("in.bc:0:0: error: ") && error.contains("UTF-8"), "{error}");
    assert!(lazy.is_unloaded(first) && ir.num_ops() == ops);
    ir.check_integrity().unwrap();
}

#[test]
#[should_panic = "has been given blocks"]
fn a_function_that_has_been_given_a_body_cannot_be_loaded() {
    let file = encode(PROGRAM);
    let (mut ir, mut lazy, [first, ..]) = open(&file);
    ir.create_block_at(BlockPoint::End(first.region(&ir, 0)), &[], Location::unknown(&ir));
    _ = lazy.load(&mut ir, first);
}
