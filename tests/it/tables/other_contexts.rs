//! Imports from an `Ir` on another context.

use ixir::context::limits::MAX_NESTING;
use ixir::context::{
    Attribute, AttributeKind, Blob, InvalidValue, Location, OpName, Registry, Resource, Type,
};
use ixir::define_data;
use ixir::diagnostic::Diagnostic;
use ixir::ir::{EditErrorKind, Mapping, NewOp};

use super::*;
use crate::program::find;

define_data! {
    struct Pointer: Type = "toy.ptr" { parameters: [pointee: Type, space: u32], }

    struct NearPointer: Type = "toy.ptr" {
        parameters: [pointee: Type, space: u32],
        verify: |_, _, space| match space {
            0 => Ok(()),
            _ => Err(InvalidValue::new("there is one space")),
        },
    }

    struct Literal: Attribute = "toy.literal" { parameters: [value: Attribute], typed: ty, }
}

/// The core dialects, and what `add` registers.
fn toy(add: impl FnOnce(&mut Registry)) -> Context {
    let mut registry = ixir::dialects::registry();
    add(&mut registry);
    Context::new(registry)
}

/// An `Ir` whose context gives other indices than a fresh one to all that it interns.
fn used_ir(ctx: &Context) -> Ir {
    parse(ctx, r#"%0 = "other.op"() {key = 77 : i77} : () -> tuple<i9> loc("n"("other":1:1))"#).0
}

fn import(ir: &mut Ir, source: &Ir, op: Op) -> Op {
    ir.import_op(source, op, &mut Mapping::default())
}

/// Checks that the copy prints as the original did, once the original's context is gone.
#[track_caller]
fn check_moves((source, module): (Ir, Op), target: &Context) -> (Ir, Op) {
    let (expected, mut ir) = (text(&source, module), used_ir(target));
    let copy = import(&mut ir, &source, module);
    drop(source);
    assert_eq!(text(&ir, copy), expected);
    (ir, copy)
}

#[track_caller]
fn check_refused(source: &Context, program: &str, target: &Context, reason: &str) {
    let ((source, module), mut ir) = (parse(source, program), used_ir(target));
    let (revision, mut mapping) = (ir.revision(), Mapping::default());
    let error = ir.try_import_op(&source, module, &mut mapping).unwrap_err();
    assert_eq!((error.kind(), ir.revision()), (EditErrorKind::NotInContext, revision));
    assert!(mapping.ops.is_empty() && mapping.values.is_empty());
    assert!(error.to_string().contains(reason), "{error}");
}

#[test]
fn a_moved_program_keeps_the_order_of_its_uses_and_optimizes_as_before() {
    let (mut ir, copy) = check_moves(start(), &core());
    let (mut source, module) = start();
    optimize(&mut ir, copy);
    optimize(&mut source, module);
    assert_eq!(text(&ir, copy), text(&source, module));
}

#[test]
fn every_file_of_the_tests_prints_the_same_after_a_move() {
    let mut moved = 0;
    for folder in ["fuzz/seeds/text", "tests/reports", "tests/canonical"] {
        for entry in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let file = std::fs::read(entry.unwrap().path()).unwrap();
            let options = ixir::text::ParseOptions::new().allow_unregistered_dialects();
            let mut source = Ir::new(&core());
            if let Ok(module) = source.parse_with(file, options) {
                check_moves((source, module), &core());
                moved += 1;
            }
        }
    }
    assert!(moved > 20, "only {moved} files could be parsed");
}

#[test]
fn ops_types_and_attributes_are_matched_by_name() {
    let source = toy(|registry| {
        registry.add_data::<Pointer>();
        registry.add_data::<Literal>();
    });
    let mut reordered = Registry::new();
    reordered.add_data::<Literal>();
    reordered.add_data::<Pointer>();
    ixir::dialects::arith::register(&mut reordered);
    reordered.add_op::<ixir::dialects::builtin::Module>();
    let program = r#"
        %0:2 = "u.a"() <#toy.literal<[@f]> : !toy.ptr<i3, 1>> : () -> (i3, !toy.ptr<f16, 2>)
        %1 = arith.addi %0#0, %0#0 : i3"#;
    let (ir, copy) = check_moves(parse(&source, program), &Context::new(reordered));
    assert!(find(&ir, copy, "arith.addi").is::<ixir::dialects::arith::AddI>(&ir));
}

#[test]
fn an_op_that_only_the_target_registers_gets_its_definition() {
    let mut source = Ir::new(&Context::default());
    let (op, mut ir) =
        (source.create_op(NewOp::new(OpName::new(&source, "func.return"))), Ir::new(&core()));
    assert!(import(&mut ir, &source, op).is::<ixir::dialects::func::Return>(&ir));
}

#[test]
fn what_the_target_cannot_hold_is_refused_before_anything_changes() {
    let pointers = toy(|registry| registry.add_data::<Pointer>());
    let far = r#""u.a"() ({ ^entry(%p: tuple<!toy.ptr<i3, 1>>): "u.b"() : () -> () }) : () -> ()"#;
    check_refused(&core(), "", &Context::default(), "the op 'builtin.module' is not registered");
    check_refused(&pointers, far, &core(), "'!toy.ptr' is not registered");
    let near = toy(|registry| registry.add_data::<NearPointer>());
    check_refused(&pointers, far, &near, "there is one space");
    check_refused(&core(), far, &pointers, "the dialect 'toy' is registered there");
}

#[test]
fn a_mapping_joins_imports_and_replaces_what_cannot_be_translated() {
    let program = r#"
        %outer = "u.outer"() : () -> i5
        "u.inner"() ({ ^entry(%p: !toy.ptr<i3, 1>): "u.use"(%outer, %p) : (i5, !toy.ptr<i3, 1>) -> () }) : () -> ()"#;
    let (source, module) = parse(&toy(|registry| registry.add_data::<Pointer>()), program);
    let [outer, inner, user] =
        ["u.outer", "u.inner", "u.use"].map(|name| find(&source, module, name));
    let (mut ir, mut mapping) = (used_ir(&core()), Mapping::default());
    let value = ir.import_op(&source, outer, &mut mapping).result(&ir, 0);
    mapping.values.insert(user.operand(&source, 1), value);
    ir.import_op(&source, inner, &mut mapping);
    assert!(mapping.ops[&user].operands(&ir).eq([value, value]));
    assert_eq!(value.ty(&ir), Type::integer(&ir, 5));
}

#[test]
fn distinct_attributes_and_resources_keep_their_identity_through_any_imports() {
    let op = |name, id| {
        format!(
            r#""u.{name}"() {{v = distinct[{id}]<>, w = dense_resource<r{id}> : tensor<i8>}} : () -> ()"#
        )
    };
    let program = [op("a", 0), op("b", 0), op("c", 1)].join("\n");
    let (source, module) = parse(&core(), &program);
    let [a, b, c] = ["u.a", "u.b", "u.c"].map(|name| find(&source, module, name));

    // The target has values of its own with the same text, and `b` comes by way of a third context.
    let ((mut ir, own), mut third) = (parse(&core(), &program), Ir::new(&core()));
    let b = import(&mut third, &source, b);
    let [a_copy, b_copy, c_copy] =
        [(&source, a), (&third, b), (&source, c)].map(|(from, op)| import(&mut ir, from, op));
    let mut back = Ir::new(&source);
    let a_back = import(&mut back, &ir, a_copy);
    for key in ["v", "w"] {
        let value = |op: Op| op.attribute(&ir, key).unwrap();
        assert_eq!(value(a_copy), value(b_copy));
        assert_ne!(value(a_copy), value(c_copy));
        assert_ne!(value(a_copy), value(find(&ir, own, "u.a")));
        assert_eq!(a_back.attribute(&back, key), a.attribute(&source, key));
    }
}

#[test]
fn a_blob_is_shared_and_freed_with_its_last_user_in_either_context() {
    let (mut source, target) = (Ir::new(&core()), core());
    let resource = Resource::new(&source, "weights");
    let ty = Type::tensor(&source, &[], Type::integer(&source, 8));
    let value = Attribute::new(&source, AttributeKind::DenseResource { ty, resource }).unwrap();
    let op = source.create_op(NewOp::new(OpName::new(&source, "u.op")));
    source.set_attribute(op, "v", value);

    let mut ir = Ir::new(&target);
    let copy = import(&mut ir, &source, op);
    resource.set_blob(&source, Blob::new(1, vec![7; 100_000]).unwrap()).unwrap();
    let address = resource.blob(&source).unwrap().bytes().as_ptr();
    drop(source);

    let AttributeKind::DenseResource { resource, .. } = copy.attribute(&ir, "v").unwrap().kind(&ir)
    else {
        panic!("it is a resource");
    };
    assert_eq!(resource.blob(&ir).unwrap().bytes().as_ptr(), address);
    assert!(target.memory_usage().resources > 100_000);
    drop(ir);
    assert!(target.memory_usage().resources < 1000);
}

#[test]
fn dictionaries_that_are_being_edited_carry_over() {
    let (mut source, module) = parse(&core(), r#""u.a"() : () -> ()  "u.b"() ({}) : () -> ()"#);
    for op in ["u.a", "u.b"].map(|name| find(&source, module, name)) {
        for number in 0..100 {
            let value = Attribute::i64_array(&source, &[number]);
            source.set_attribute(op, &format!("a{number}"), value);
            source.set_property(op, &format!("p{number}"), value);
        }
    }
    let (mut ir, copy) = check_moves((source, module), &core());
    let op = find(&ir, copy, "u.b");
    assert_eq!(ir.remove_property(op, "p7"), Some(Attribute::i64_array(&ir, &[7])));
    assert_eq!(op.property(&ir, "p8"), Some(Attribute::i64_array(&ir, &[8])));
}

#[test]
fn a_position_is_packed_or_not_as_the_target_needs() {
    let crowded = core();
    (0..=u16::MAX).for_each(|number| _ = Location::file(&crowded, number.to_string(), 1, 1));
    for (from, to) in [(&crowded, &core()), (&core(), &crowded)] {
        let (ir, copy) = check_moves(parse(from, r#""u.a"() : () -> () loc("late":2:3)"#), to);
        assert_eq!(find(&ir, copy, "u.a").loc(&ir), Location::file(to, "late", 2, 3));
    }
}

#[test]
fn a_value_at_the_nesting_limit_carries_over() {
    let levels = MAX_NESTING - 1;
    let value = format!("{}unit{}", "[".repeat(levels), "]".repeat(levels));
    check_moves(parse(&core(), &format!(r#""u.a"() <{value}> : () -> ()"#)), &core());
}

#[test]
fn an_import_can_be_rolled_back() {
    let ((source, module), (mut ir, own)) = (start(), start());
    let (before, mut attempt) = (text(&ir, own), ir.transaction());
    let copy = import(&mut attempt, &source, module);
    assert_eq!(text(&attempt, copy), before);
    attempt.roll_back();
    assert_eq!((text(&ir, own), ir.num_ops()), (before, source.num_ops()));
}

#[test]
fn a_worker_on_another_thread_and_context_reports_to_the_handlers_of_its_parent() {
    let mut parent = Ir::new(&core());
    let collector = parent.handlers_mut().collect();
    let work = || {
        let mut worker = Ir::new(&core());
        *worker.handlers_mut() = parent.handlers().clone();
        worker.emit(Diagnostic::warning(Location::file(&worker, "a.toy", 1, 2), "unused"));
    };
    std::thread::scope(|scope| scope.spawn(work).join().unwrap());
    assert_eq!(collector.take()[0].to_string(), "a.toy:1:2: warning: unused");
}
