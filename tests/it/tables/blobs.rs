//! Blobs and file metadata live as long as they have a user, and no longer.

use ixir::context::{Attribute, AttributeKind, Blob, OpName, Resource, Type};
use ixir::ir::{Mapping, NewOp};
use ixir::text::ParseOptions;

use super::*;

const BLOB: usize = 10_000;

/// Parses a module whose one op refers to a blob in this way, with as much external metadata.
fn parse_into(ir: &mut Ir, reference: &str) -> Op {
    let data = format!("\"0x01000000{}\"", "AB".repeat(BLOB));
    let source = format!(
        "\"u.op\"() {reference}
        {{-# dialect_resources: {{ builtin: {{ w: {data} }} }},
             external_resources: {{ tool: {{ state: {data} }} }} #-}}"
    );
    ir.parse_with(source, ParseOptions::new().allow_unregistered_dialects()).unwrap()
}

const IN_ATTRIBUTE: &str = "{v = dense_resource<w> : tensor<10000xi8>} : () -> ()";

fn live_blobs(ctx: &Context) -> usize {
    ctx.memory_usage().resources / BLOB
}

fn value_in(ir: &Ir, module: Op) -> Attribute {
    module.walk(ir).find_map(|op| op.attribute(ir, "v")).unwrap()
}

#[test]
fn dropping_the_ir_frees_its_blobs() {
    let ctx = core();
    for _ in 0..20 {
        let mut ir = Ir::new(&ctx);
        let module = parse_into(&mut ir, IN_ATTRIBUTE);
        assert!(text(&ir, module).contains("ABAB"));
        assert_eq!((live_blobs(&ctx), ir.memory_usage().resources / BLOB), (1, 2));
    }
    assert_eq!(live_blobs(&ctx), 0);
}

#[test]
fn a_rollback_frees_what_came_after_its_checkpoint_and_keeps_the_rest() {
    let mut ir = Ir::new(&core());
    let kept = parse_into(&mut ir, IN_ATTRIBUTE);
    let before = (text(&ir, kept), ir.memory_usage().resources);
    for _ in 0..20 {
        let mut attempt = ir.transaction();
        attempt.erase_op(kept);
        parse_into(&mut attempt, IN_ATTRIBUTE);
    }
    assert_eq!(live_blobs(&ir), 1);
    assert_eq!((text(&ir, kept), ir.memory_usage().resources), before);
}

#[test]
fn erased_modules_are_freed_by_later_parses_and_by_compaction() {
    let in_type = ": () -> tensor<1xi8, dense_resource<w> : tensor<1xi8>>";
    let in_location = ": () -> () loc(fused<dense_resource<w> : tensor<1xi8>>[\"a\", \"b\"])";
    let in_unknown_body = "{v = #u.a<dense_resource<w>>} : () -> ()";
    for reference in [IN_ATTRIBUTE, in_type, in_location, in_unknown_body] {
        let mut ir = Ir::new(&core());
        let kept = parse_into(&mut ir, reference);
        let before = text(&ir, kept);
        for _ in 0..20 {
            let module = parse_into(&mut ir, reference);
            ir.erase_op(module);
            assert_eq!((live_blobs(&ir), ir.memory_usage().resources / BLOB), (2, 4));
        }
        let kept = ir.compact().ops[kept];
        assert_eq!((live_blobs(&ir), ir.memory_usage().resources / BLOB), (1, 2));
        assert_eq!(text(&ir, kept), before);
    }
}

#[test]
fn every_ir_that_was_given_a_blob_keeps_it() {
    let ways: [fn(&Ir, Op, &mut Ir) -> Op; 4] = [
        |source, module, ir| ir.import_op(source, module, &mut Mapping::default()),
        |source, module, ir| {
            ir.clone_from(source);
            module
        },
        |source, module, ir| {
            let attributes =
                Attribute::empty_dictionary(ir).with(ir, "v", value_in(source, module));
            ir.create_op(NewOp::new(OpName::new(ir, "u.op")).attributes(attributes))
        },
        |source, module, ir| {
            let op = ir.create_op(NewOp::new(OpName::new(ir, "u.op")));
            ir.set_attribute(op, "v", value_in(source, module));
            op
        },
    ];
    for give in ways {
        let ctx = core();
        let (mut source, mut ir) = (Ir::new(&ctx), Ir::new(&ctx));
        let module = parse_into(&mut source, IN_ATTRIBUTE);
        let op = give(&source, module, &mut ir);
        drop(source);
        let AttributeKind::DenseResource { resource, .. } = value_in(&ir, op).kind(&ir) else {
            panic!("it is a resource");
        };
        assert_eq!(resource.blob(&ir).unwrap().bytes(), [0xAB; BLOB]);
        drop(ir);
        assert_eq!(live_blobs(&ctx), 0);
    }
}

#[test]
fn a_resource_that_a_user_made_waits_for_its_first_op() {
    let mut ir = Ir::new(&core());
    let checkpoint = ir.checkpoint();
    let resource = Resource::new(&ir, "mine");
    resource.set_blob(&ir, Blob::new(1, vec![7; BLOB]).unwrap()).unwrap();
    ir.roll_back(checkpoint);
    ir.compact();
    assert_eq!(resource.blob(&ir).unwrap().bytes(), [7; BLOB]);
}

#[test]
#[should_panic = "stale resource: the blob of 'w' was freed"]
fn a_value_whose_blob_is_gone_is_refused() {
    let ctx = core();
    let mut source = Ir::new(&ctx);
    let module = parse_into(&mut source, IN_ATTRIBUTE);
    let (value, mut ir) = (value_in(&source, module), Ir::new(&ctx));
    let guard = value.keep_blobs(&ctx);
    drop(source);
    assert_eq!(live_blobs(&ctx), 1);
    drop(guard);
    let op = ir.create_op(NewOp::new(OpName::new(&ctx, "u.op")).results(&[Type::index(&ctx)]));
    ir.set_attribute(op, "v", value);
}

#[test]
fn erased_imports_are_freed_by_later_ones() {
    let ctx = core();
    let mut ir = Ir::new(&ctx);
    for _ in 0..20 {
        let mut source = Ir::new(&ctx);
        let module = parse_into(&mut source, IN_ATTRIBUTE);
        let copy = ir.import_op(&source, module, &mut Mapping::default());
        ir.erase_op(copy);
    }
    assert_eq!(live_blobs(&ctx), 1);
}
