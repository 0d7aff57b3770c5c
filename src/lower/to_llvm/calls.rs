//! Lowering calls, and the addresses of functions.

use smallvec::SmallVec;

use super::build::pointer_type;
use super::convention::{Convention, descriptor_type, is_unranked};
use super::function::{lower_signature_attributes, lowered_function};
use super::memref::Free;
use super::prototypes::{Key, Prototype, entries_of};
use super::symbols::resolve;
use crate::context::{Attribute, NamedAttribute};
use crate::convert::{Conversion, Converter, Operands, TypeList};
use crate::definition::{AsAttribute, OPERAND_SEGMENTS};
use crate::dialects::func::{Call, CallIndirect, Constant, Func};
use crate::dialects::llvm::{self, FunctionType};
use crate::ir::{Build, Op, Value};

pub(super) fn add_patterns(conversion: &mut Conversion) {
    conversion.add(direct_call).add(indirect_call).add(function_address);
}

fn direct_call(op: Call, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let callee = resolve(cx, *op, op.callee(cx))?;
    let convention = Convention::of(callee, cx);
    let key = Key::Reference(op.name(cx), op.properties(cx), op.attributes(cx), callee);
    let prototype = Prototype::cached(cx, key, |cx| {
        let properties = lowered_properties(callee, cx)?;
        let ty = FunctionType::from_attribute(cx, properties.get(cx, "function_type")?)?;
        lowered_call(*op, 0, (ty, properties.get(cx, "CConv")), convention, cx)
    })?;
    replace_call((*op, operands), prototype, convention, cx)
}

fn indirect_call(op: CallIndirect, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let convention = Convention::Descriptors;
    let prototype = Prototype::cached(cx, Key::replacing(*op, cx), |cx| {
        let ty = convention.function_type(cx, op.callee(cx).ty(cx), false);
        let ty = ty.or_else(|| cx.decline("its callee's type cannot be converted"))?;
        lowered_call(*op, 1, (ty, None), convention, cx)
    })?;
    replace_call((*op, operands), prototype, convention, cx)
}

fn function_address(op: Constant, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let function = resolve(cx, *op, op.value(cx))?;
    let key = Key::Reference(op.name(cx), op.properties(cx), op.attributes(cx), function);
    let prototype = Prototype::cached(cx, key, |cx| {
        lowered_properties(function, cx)?;
        let ctx = &cx.context().clone();
        let (inputs, results) = op.result(cx).ty(cx).as_function(ctx)?;
        let has_memref = inputs.iter().chain(results).any(|&ty| descriptor_type(cx, ty).is_some());
        if has_memref && Convention::of(function, cx) == Convention::BarePointers {
            return cx.decline(
                "its function takes bare pointers, but a call through it would pass descriptors",
            );
        }
        let name = NamedAttribute::new(cx, "global_name", op.value(cx).into_attribute(cx));
        let entries = [&[name], entries_of(cx, op.attributes(cx))].concat();
        Prototype::new(cx, "llvm.mlir.addressof", &entries, Some(pointer_type(cx)))
    })?;
    let address = prototype.value(cx, &[]);
    cx.replace_op(*op, &[address]);
    Some(())
}

/// The properties that a function has as an `llvm.func`, whether or not it is one yet.
fn lowered_properties(function: Op, cx: &mut Converter<'_>) -> Option<Attribute> {
    match function.cast::<Func>(cx) {
        Some(function) => lowered_function(function, cx)?.properties,
        None if function.is::<llvm::Func>(cx) => function.properties(cx),
        None => cx.decline("its function is not lowered to 'llvm.func'"),
    }
}

/// The `llvm.call` of a function with this type and LLVM calling convention. The arguments of `op`
/// start at the operand `first`.
fn lowered_call(
    op: Op,
    first: usize,
    (ty, calling_convention): (FunctionType, Option<Attribute>),
    convention: Convention,
    cx: &mut Converter<'_>,
) -> Option<Prototype> {
    let own = [op.properties(cx), Some(op.attributes(cx))].map(|all| entries_of(cx, all));
    let mut entries = own.concat();
    let inputs: TypeList = op.operand_types(cx).skip(first).collect();
    let results: TypeList = op.result_types(cx).collect();
    lower_signature_attributes(cx, convention, (&inputs, &results), &mut entries)?;

    let count = i32::try_from(first + ty.input_types(cx).len()).ok()?;
    let added = [
        (OPERAND_SEGMENTS, Some(Attribute::i32_array(cx, &[count, 0]))),
        ("op_bundle_sizes", Some(Attribute::i32_array(cx, &[]))),
        ("var_callee_type", ty.is_variadic(cx).then(|| ty.into_attribute(cx))),
        ("CConv", calling_convention),
    ];
    entries.extend(added.iter().filter_map(|&(key, own)| Some(NamedAttribute::new(cx, key, own?))));
    Prototype::new(cx, "llvm.call", &entries, ty.non_void_result(cx))
}

/// The buffer for the arguments of each call.
#[derive(Default)]
struct Arguments {
    buffer: Vec<Value>,
}

fn replace_call(
    (op, operands): (Op, &Operands),
    prototype: Prototype,
    convention: Convention,
    cx: &mut Converter<'_>,
) -> Option<()> {
    // Unpacking an unranked result calls `free`, and by then it is too late to decline.
    if op.result_types(cx).any(|ty| is_unranked(cx, ty)) {
        Free::declare(cx, op)?;
    }
    let mut arguments = std::mem::take(&mut cx.state::<Arguments>().0.buffer);
    arguments.clear();
    for number in 0..op.num_operands(cx) {
        convention.pass(cx, op.operand(cx, number).ty(cx), operands.get(number), &mut arguments);
    }
    let call = cx.create(prototype.new_op().operands(&arguments));
    cx.state::<Arguments>().0.buffer = arguments;
    let results = convention.unpack_results(cx, op, call)?;
    let lists: SmallVec<[&[Value]; 2]> = results.iter().map(|values| &values[..]).collect();
    cx.replace_op_with_many(op, &lists);
    Some(())
}
