//! The functions that `llvm.emit_c_interface` asks for, which C can call or define.
//!
//! `_mlir_ciface_f` takes a pointer to the descriptor for each memref. If `f` returns a struct, it
//! takes a pointer to that first, and returns nothing.

use super::build::{index_constant, pointer_type};
use super::convention::{Convention, descriptor_type};
use super::function::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, lowered_dictionary};
use super::prototypes::entries_of;
use super::symbols::{lookup, record_symbol, symbol_table_around};
use crate::context::{Attribute, Identifier, Type};
use crate::convert::Converter;
use crate::definition::AsAttribute;
use crate::dialects::func;
use crate::dialects::llvm::{self, FunctionType, Linkage, StructType, VoidType};
use crate::ir::{Ir, Op, Value};

const PREFIX: &[u8] = b"_mlir_ciface_";

/// Whether a symbol in `module` has a name that a wrapper might need.
pub(super) fn has_wrapper_names(ir: &Ir, module: Op) -> bool {
    let mut names = module.region(ir, 0).ops(ir).filter_map(|op| op.symbol_name(ir));
    names.any(|name| name.as_bytes(ir).starts_with(PREFIX))
}

/// Declines if the function, which gets the type `ty`, asks for a wrapper and cannot have one.
pub(super) fn check(function: func::Func, ty: FunctionType, cx: &mut Converter<'_>) -> Option<()> {
    let Some(name) = wrapper_name(function, cx) else { return Some(()) };
    if ty.is_variadic(cx) {
        return cx.decline("a variadic function cannot have a C interface");
    }
    let table = symbol_table_around(cx, *function)?;
    if lookup(cx, table, name).is_some() {
        return cx.decline("the name for its C interface is taken");
    }
    Some(())
}

/// If `old` asks for it, adds the wrapper for `new`, which replaces `old`. The wrapper of a definition
/// calls that. A declaration becomes a private definition that calls its wrapper.
pub(super) fn add_wrapper(old: func::Func, new: llvm::Func, cx: &mut Converter<'_>) -> Option<()> {
    let Some(name) = wrapper_name(old, cx) else { return Some(()) };
    let result = new.function_type(cx).result(cx);
    let stored_result = result.cast::<StructType>(cx).map(|ty| *ty);
    let inputs = old.function_type(cx).inputs(cx).to_vec();
    let wrapper = declare_wrapper(old, new, &name, stored_result.is_some(), cx)?;
    if new.entry_block(cx).is_some() {
        wrapper
            .fill_body(cx, |cx, arguments| call_from_c(cx, new, &inputs, stored_result, arguments))
    } else {
        new.set_linkage(cx, Linkage::Private);
        new.fill_body(cx, |cx, arguments| call_c(cx, wrapper, &inputs, stored_result, arguments))
    }
}

fn wrapper_name(function: func::Func, ir: &Ir) -> Option<Vec<u8>> {
    function.attribute(ir, "llvm.emit_c_interface")?;
    let is_needed = Convention::of(*function, ir) == Convention::Descriptors;
    is_needed.then(|| [PREFIX, function.sym_name(ir).as_bytes(ir)].concat())
}

fn declare_wrapper(
    old: func::Func,
    new: llvm::Func,
    name: &[u8],
    stores_result: bool,
    cx: &mut Converter<'_>,
) -> Option<llvm::Func> {
    let ctx = &cx.context().clone();
    let (pointer, empty) = (pointer_type(ctx), Attribute::empty_dictionary(ctx));
    let old_dictionaries = old.arg_attrs(cx).map(|all| all.as_slice(ctx)).unwrap_or_default();
    let mut parameters = Vec::from_iter(stores_result.then_some((pointer, empty)));
    for (number, &ty) in old.function_type(cx).inputs(ctx).iter().enumerate() {
        let dictionary = old_dictionaries.get(number).copied();
        if descriptor_type(cx, ty).is_some() {
            // What LLVM's attributes promise of the buffer need not hold for its descriptor.
            let mut entries = entries_of(ctx, dictionary).to_vec();
            entries.retain(|entry| !entry.name.as_bytes(ctx).starts_with(b"llvm."));
            parameters.push((pointer, Attribute::dictionary(ctx, entries)));
            continue;
        }
        let types = cx.types().convert(ty)?;
        let dictionary = dictionary.filter(|_| types.len() == 1);
        let dictionary = dictionary.and_then(|own| lowered_dictionary(cx, own)).unwrap_or(empty);
        parameters.extend(types.into_iter().map(|ty| (ty, dictionary)));
    }
    let (types, dictionaries): (Vec<_>, Vec<_>) = parameters.into_iter().unzip();
    let result =
        if stores_result { *VoidType::get(ctx) } else { new.function_type(cx).result(ctx) };
    let ty = FunctionType::new(ctx, result, types, false).ok()?;

    let mut properties = new
        .properties(cx)?
        .with(ctx, "sym_name", Identifier::new(ctx, name).into())
        .with(ctx, "function_type", ty.into_attribute(ctx))
        .with(ctx, "linkage", Linkage::External.into_attribute(ctx))
        .without(ctx, "memory_effects")
        .without(ctx, ARGUMENT_ATTRIBUTES);
    if dictionaries.iter().any(|&own| own != empty) {
        properties =
            properties.with(ctx, ARGUMENT_ATTRIBUTES, Attribute::array(ctx, &dictionaries));
    }
    if stores_result {
        properties = properties.without(ctx, RESULT_ATTRIBUTES);
    }
    let wrapper = llvm::Func::create(cx, "", ty);
    cx.rewriter().set_properties(*wrapper, Some(properties));
    cx.rewriter().copy_attributes(*new, *wrapper);
    record_symbol(cx, *wrapper);
    Some(wrapper)
}

/// Builds the body of a wrapper, which has these `arguments`. `inputs` are the types before lowering.
fn call_from_c(
    cx: &mut Converter<'_>,
    function: llvm::Func,
    inputs: &[Type],
    stored_result: Option<Type>,
    mut arguments: &[Value],
) -> Option<()> {
    let result_address = stored_result.and_then(|_| arguments.split_off_first());
    let mut passed = Vec::new();
    for &ty in inputs {
        let own = arguments.split_off(..cx.types().convert(ty)?.len())?;
        match descriptor_type(cx, ty) {
            Some(descriptor) => {
                let descriptor = llvm::Load::build(cx, own[0], descriptor).result(cx);
                Convention::Descriptors.pass(cx, ty, &[descriptor], &mut passed);
            }
            None => passed.extend(own),
        }
    }
    let mut result = llvm::Call::create(cx, function, &passed).result(cx);
    if let Some(&address) = result_address {
        llvm::Store::build(cx, result.take()?, address);
    }
    llvm::Return::build(cx, result);
    Some(())
}

/// Builds the body of a function that C defines as `wrapper`.
fn call_c(
    cx: &mut Converter<'_>,
    wrapper: llvm::Func,
    inputs: &[Type],
    stored_result: Option<Type>,
    mut arguments: &[Value],
) -> Option<()> {
    let result_address = stored_result.map(|ty| stack_slot(cx, ty));
    let mut passed = Vec::from_iter(result_address);
    for &ty in inputs {
        let own = arguments.split_off(..Convention::Descriptors.argument_types(cx, ty)?.len())?;
        match descriptor_type(cx, ty) {
            Some(descriptor) => {
                let value = Convention::Descriptors.receive(cx, ty, own)[0];
                let address = stack_slot(cx, descriptor);
                llvm::Store::build(cx, value, address);
                passed.push(address);
            }
            None => passed.extend(own),
        }
    }
    let mut result = llvm::Call::create(cx, wrapper, &passed).result(cx);
    if let Some((address, ty)) = result_address.zip(stored_result) {
        result = Some(llvm::Load::build(cx, address, ty).result(cx));
    }
    llvm::Return::build(cx, result);
    Some(())
}

fn stack_slot(cx: &mut Converter<'_>, ty: Type) -> Value {
    let one = index_constant(cx, 1);
    llvm::Alloca::create(cx, ty, one).result(cx)
}
