//! Layouts, the builders that infer types, and what the ops tell passes.

use ixir::context::{Context, Identifier, Type};
use ixir::definition::Bound;
use ixir::dialects::builtin::Module;
use ixir::dialects::func::{Func, Return};
use ixir::dialects::memref::*;
use ixir::ir::{Builder, Ir, Op, Value};

use super::context;
use crate::program::{find, parse};

fn ty(ctx: &Context, text: &str) -> Type {
    Type::parse(ctx, text).unwrap()
}

/// The type of the last result of the valid op that `build` makes from a `source` and an `index`.
#[track_caller]
fn inferred(source: &str, build: impl FnOnce(&mut Builder<'_>, Value, Value) -> Op) -> String {
    let mut ir = Ir::new(&context());
    let b = &mut Builder::new(&mut ir);
    let inputs = [ty(b, source), Type::index(b)];
    let func = Func::create(b, "f", &inputs, &[]);
    let op = func.fill_body(b, |b, arguments| {
        let op = build(b, arguments[0], arguments[1]);
        Return::build(b, &[]);
        op
    });
    func.verify(&ir).unwrap();
    op.result_types(&ir).last().map_or(String::new(), |ty| ty.display(&ir).to_string())
}

#[test]
fn a_layout_has_the_strides_that_it_fixes() {
    let ctx = &context();
    let check = |text, expected: Option<&str>| {
        let layout = MemRefType::from_type(ctx, ty(ctx, text)).unwrap().strided_layout(ctx);
        let shown = layout.map(|layout| layout.to_attribute(ctx).display(ctx).to_string());
        assert_eq!(shown.as_deref(), expected, "{text}");
    };
    check("memref<f32>", Some("strided<[]>"));
    check("memref<2x?x3x4xf32>", Some("strided<[?, 12, 4, 1]>"));
    check("memref<2x0x4xf32>", Some("strided<[?, 4, 1]>"));
    check("memref<2x4294967296x4294967296xf32>", Some("strided<[?, 4294967296, 1]>"));
    check(
        "memref<2x3xf32, affine_map<(i, j) -> (j * 2 + i + 7)>>",
        Some("strided<[1, 2], offset: 7>"),
    );
    check(
        "memref<2x3xf32, affine_map<(i, j)[s] -> ((i + 1) * s)>>",
        Some("strided<[?, 0], offset: ?>"),
    );
    check("memref<2x3xf32, affine_map<(i, j) -> (j, i)>>", None);
    check("memref<8xf32, affine_map<(i) -> (i floordiv 2)>>", None);
}

#[test]
fn views_infer_their_types() {
    let [zero, one, two] = [0, 1, 2].map(Bound::Static);
    assert_eq!(
        inferred("memref<4x8xi8, 3>", |b, m, n| *SubView::create(
            b,
            m,
            &[one, two],
            &[n.into(), two],
            &[two, n.into()]
        )),
        "memref<?x2xi8, strided<[16, ?], offset: 10>, 3>"
    );
    assert_eq!(
        inferred("memref<?x4xi8>", |b, m, _| *SubView::create(
            b,
            m,
            &[i64::MAX.into(), zero],
            &[one; 2],
            &[i64::MAX.into(), one]
        )),
        "memref<1x1xi8, strided<[?, 1], offset: ?>>"
    );
    assert_eq!(
        inferred("memref<*xi8, 3>", |b, m, n| *ReinterpretCast::create(
            b,
            m,
            n.into(),
            &[two],
            &[one]
        )),
        "memref<2xi8, strided<[1], offset: ?>, 3>"
    );
    assert_eq!(
        inferred("memref<2x3x4xi8>", |b, m, _| *Transpose::create(b, m, &[2, 0, 1])),
        "memref<4x2x3xi8, strided<[1, 12, 4]>>"
    );
    assert_eq!(
        inferred("memref<?xi8, strided<[3]>>", |b, m, n| {
            let groups = Reassociation::new(b, &[2]);
            *ExpandShape::create(b, m, groups, &[n.into(), two])
        }),
        "memref<?x2xi8, strided<[6, 3]>>"
    );
    assert_eq!(
        inferred("memref<2x3x1x4xi8, strided<[30, 10, 7, 1]>>", |b, m, _| {
            let groups = Reassociation::new(b, &[3, 1]);
            *CollapseShape::create(b, m, groups)
        }),
        "memref<6x4xi8, strided<[10, 1]>>"
    );
}

#[test]
fn other_ops_are_built_valid() {
    assert_eq!(inferred("memref<?xi8>", |b, m, _| *Dim::create(b, m, 0)), "index");
    assert_eq!(
        inferred("memref<?xi8>", |b, m, _| *DistinctObjects::create(b, &[m])),
        "memref<?xi8>"
    );
    assert_eq!(
        inferred("memref<?x2xi8>", |b, m, _| *ExtractStridedMetadata::create(b, m)),
        "index"
    );
    let atomic = inferred("memref<?xi8>", |b, m, n| {
        let op = GenericAtomicRmw::build(b, m, &[n]);
        op.fill_body(b, |b, old| AtomicYield::build(b, old));
        *op
    });
    assert_eq!(atomic, "i8");
    let scope = inferred("memref<i8>", |b, m, _| {
        let op = AllocaScope::build(b, &[m.ty(b)]);
        op.fill_body(b, |b| AllocaScopeReturn::build(b, &[m]));
        *op
    });
    assert_eq!(scope, "memref<i8>");
    inferred("memref<?xi8>", |b, memref, n| {
        let end = || IndexedMemRef { memref, indices: [n].into_iter().collect() };
        let parts = DmaOperands {
            source: end(),
            target: end(),
            num_elements: n,
            tag: end(),
            stride: Some([n, n]),
        };
        let op = DmaStart::create(b, &parts);
        assert_eq!(op.parts(b), parts);
        *op
    });
}

#[test]
fn a_reference_to_a_global_has_its_type() {
    let mut ir = Ir::new(&context());
    let b = &mut Builder::new(&mut ir);
    let (name, ty) = (Identifier::new(b, "g"), MemRefType::from_type(b, ty(b, "memref<2xi8>")));
    let module = Module::build(b);
    let reference = module.fill_body(b, |b| {
        let global = Global::build(b, name, ty.unwrap());
        GetGlobal::create(b, global)
    });
    module.verify(&ir).unwrap();
    assert!(reference.display(&ir).to_string().contains("get_global @g : memref<2xi8>"));
}

#[test]
#[should_panic(expected = "can drop only those of size 1")]
fn a_subview_cannot_drop_a_larger_dimension() {
    let [zero, one, two] = [0, 1, 2].map(Bound::Static);
    inferred("memref<4xi8>", |b, m, _| {
        *SubView::create_rank_reduced(b, m, &[zero], &[two], &[one], &[])
    });
}

#[test]
fn ops_state_their_effects() {
    let (ir, module) = parse(
        &context(),
        "func.func @f(%n: index, %x: i8, %u: memref<*xi8>, %s: memref<1xindex>) {
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %m = memref.alloc() : memref<4xi8>
           %a = memref.alloca() : memref<4xi8>
           %r = memref.realloc %m : memref<4xi8> to memref<8xi8>
           %l = memref.load %a[%n] : memref<4xi8>
           memref.store %x, %a[%n] : memref<4xi8>
           memref.prefetch %a[%n], read, locality<0>, data : memref<4xi8>
           memref.dma_wait %a[%n], %n : memref<4xi8>
           %old = memref.atomic_rmw addi %x, %a[%n] : (i8, memref<4xi8>) -> i8
           %flat = memref.reshape %u(%s) : (memref<*xi8>, memref<1xindex>) -> memref<?xi8>
           %d0 = memref.dim {known} %flat, %zero : memref<?xi8>
           %d1 = memref.dim {missing} %flat, %one : memref<?xi8>
           %d2 = memref.dim {unranked} %u, %zero : memref<*xi8>
           return
         }",
    );
    // Whether each is removable, free of effects, and speculatable.
    let facts = |name| {
        let op = find(&ir, module, name);
        [op.is_removable(&ir), op.is_effect_free(&ir), op.is_speculatable(&ir)]
    };
    for name in ["memref.alloc", "memref.alloca", "memref.load", "memref.reshape"] {
        assert_eq!(facts(name), [true, false, false], "{name}");
    }
    for name in [
        "memref.realloc",
        "memref.store",
        "memref.prefetch",
        "memref.dma_wait",
        "memref.atomic_rmw",
    ] {
        assert_eq!(facts(name), [false; 3], "{name}");
    }
    assert_eq!(facts("known"), [true; 3]);
    assert_eq!([facts("missing"), facts("unranked")], [[true, true, false]; 2]);
}
