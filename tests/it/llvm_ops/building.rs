//! The builders that infer types and fill in properties.

use ixir::context::Int;
use ixir::dialects::builtin::Module;
use ixir::dialects::cf::Case;
use ixir::dialects::llvm::*;
use ixir::ir::{BlockPoint, Build, Builder, InsertPoint, Ir};
use ixir::prelude::Type;

use super::{check_contains, context, in_function, valid};
use crate::program::find;

#[test]
fn a_program_is_built_from_values() {
    let mut ir = Ir::new(&context());
    let b = &mut Builder::new(&mut ir);
    let (i32, ptr) = (Type::integer(b, 32), *PointerType::get(b, 0));
    let pair = *StructType::literal(b, &[i32, ptr]).unwrap();
    let module = Module::build(b);
    module.fill_body(b, |b| {
        let text = Global::string(b, "text", b"%d");
        let printf = Func::create(b, "printf", FunctionType::new(b, i32, vec![ptr], true).unwrap());
        printf.set_calling_convention(b, CConv::Cold);
        let ty = FunctionType::new(b, i32, vec![pair], false).unwrap();
        let main = Func::create(b, "main", ty);
        main.fill_body(b, |b, arguments| {
            let one = Constant::int(b, i32, 1).result(b);
            let slot = Alloca::create(b, pair, one).result(b);
            GetElementPtr::create(b, slot, pair, &[one.into(), 1.into()]);
            let callee = ExtractValue::create(b, arguments[0], &[1]).result(b);
            let format = AddressOf::create(b, text).result(b);
            Call::create(b, printf, &[format, one]);
            let result = Call::indirect(b, callee, ty, arguments).result(b).unwrap();
            let exit = b.create_block(BlockPoint::End(main.body(b)), &[i32]);
            let case = Case { value: Int::from_i64(32, -7), target: exit, arguments: vec![one] };
            Switch::create(b, result, exit, &[result], &[case]);
            b.set_insert_point(InsertPoint::End(exit));
            Return::build(b, Some(exit.argument(b, 0)))
        });
    });
    module.verify(&ir).unwrap();
    check_contains(
        &ir,
        *module,
        r#"llvm.mlir.global private constant @text("%d") {addr_space = 0 : i32}
           llvm.func coldcc @printf(!llvm.ptr, ...) -> i32
           llvm.func @main(%a: !llvm.struct<(i32, ptr)>) -> i32 {
             %0 = llvm.mlir.constant(1 : i32) : i32
             %1 = llvm.alloca %0 x !llvm.struct<(i32, ptr)> : (i32) -> !llvm.ptr
             %2 = llvm.getelementptr %1[%0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, ptr)>
             %3 = llvm.extractvalue %a[1] : !llvm.struct<(i32, ptr)>
             %4 = llvm.mlir.addressof @text : !llvm.ptr
             %5 = llvm.call coldcc @printf(%4, %0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
             %6 = llvm.call %3(%a) : !llvm.ptr, (!llvm.struct<(i32, ptr)>) -> i32
             llvm.switch %6 : i32, ^exit(%6 : i32) [
               -7: ^exit(%0 : i32)
             ]"#,
    );
}

#[test]
fn a_vector_of_indices_gives_a_vector_of_addresses() {
    let (mut ir, module) = valid(&in_function(""));
    let end = find(&ir, module, "llvm.return");
    let arguments: Vec<_> = end.parent_block(&ir).unwrap().arguments(&ir).collect();
    let b = &mut Builder::at(&mut ir, InsertPoint::Before(end));
    let op = GetElementPtr::create(b, arguments[5], Type::integer(b, 8), &[arguments[6].into()]);
    assert!(op.indices(&ir).eq([GepIndex::Dynamic(arguments[6])]));
    check_contains(&ir, *op, "-> vector<2x!llvm.ptr>, i8");
}

#[test]
fn operand_bundles_are_read_apart_from_the_arguments() {
    let (ir, module) = valid(&in_function(
        r#"llvm.call %p(%i) ["a"(), "b"(%c, %n : i8, i64)] : !llvm.ptr, (i32) -> ()"#,
    ));
    let call = find(&ir, module, "llvm.call").cast::<Call>(&ir).unwrap();
    let bundles = OperandBundle::all_of(*call, &ir);
    let shapes: Vec<_> =
        bundles.iter().map(|bundle| (bundle.tag.as_bytes(&ir), bundle.operands.len())).collect();
    assert_eq!(shapes, [(&b"a"[..], 0), (&b"b"[..], 2)]);
    assert!(call.arguments(&ir).eq([call.operand(&ir, 1)]));
    assert_eq!(bundles[1].operands[0], call.operand(&ir, 2));
}

#[test]
fn passthrough_is_searched_by_name() {
    let (ir, module) =
        valid(r#"llvm.func @f() attributes {passthrough = ["cold", ["key", "hot"]]}"#);
    let function = find(&ir, module, "llvm.func").cast::<Func>(&ir).unwrap();
    let found = ["cold", "key", "hot"].map(|name| function.has_passthrough(&ir, name));
    assert_eq!(found, [true, true, false]);
}
