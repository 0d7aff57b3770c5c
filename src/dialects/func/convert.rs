//! Converting the types of functions and calls.

use super::{Call, CallIndirect, Constant, Dictionaries, Func, FunctionType, Return};
use crate::context::{Attribute, Type};
use crate::convert::{Conversion, Converter, Operands, convert_types_only};
use crate::definition::AsAttribute;
use crate::ir::Op;

/// Makes the dialect's ops legal if their types are, and adds the patterns that convert those types,
/// and a rule for function types. The attributes of an argument or a result go to each that it becomes.
#[doc(alias = "populateFunctionOpInterfaceTypeConversionPattern")]
pub fn add_structural_conversion(conversion: &mut Conversion) {
    conversion.target().legal_if_types_are("func");
    conversion.types().add_fallible(|ty, types| {
        let (inputs, results) = ty.as_function(types)?;
        let (inputs, results) = (inputs.to_vec(), results.to_vec());
        let lists = types.convert_all(inputs).zip(types.convert_all(results));
        Some(lists.map(|(inputs, results)| {
            [Type::function(types, &inputs, &results)].into_iter().collect()
        }))
    });
    conversion
        .add(convert_function)
        .add(convert_types_only::<Return>)
        .add(convert_types_only::<Constant>);
    conversion.add(|call: Call, operands: &Operands, cx: &mut Converter<'_>| {
        convert_call(*call, 0, operands, cx)
    });
    conversion.add(|call: CallIndirect, operands: &Operands, cx: &mut Converter<'_>| {
        convert_call(*call, 1, operands, cx)
    });
}

fn convert_function(function: Func, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let old = function.function_type(cx);
    let new =
        cx.types().convert_one(*old).or_else(|| cx.decline("its type cannot be converted"))?;
    let new = FunctionType::from_type(cx, new)?;
    cx.convert_region(function.body(cx))?;
    spread_attributes(*function, "arg_attrs", old.inputs(cx).to_vec(), cx);
    spread_attributes(*function, "res_attrs", old.results(cx).to_vec(), cx);
    function.set_function_type(cx, new);
    Some(())
}

/// The arguments are the operands from number `first` on.
fn convert_call(call: Op, first: usize, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let results = Vec::from_iter(call.result_types(cx));
    cx.types()
        .convert_all(results.clone())
        .or_else(|| cx.decline("a result cannot be converted"))?;
    spread_attributes(call, "arg_attrs", call.operand_types(cx).skip(first).collect(), cx);
    spread_attributes(call, "res_attrs", results, cx);
    convert_types_only(call, operands, cx)
}

/// Repeats each dictionary of the property `key` for each type that its type, in `types`, becomes.
fn spread_attributes(op: Op, key: &str, types: Vec<Type>, cx: &mut Converter<'_>) {
    let Some(old) = op.property(cx, key).and_then(|all| Dictionaries::from_attribute(cx, all))
    else {
        return;
    };
    let mut new = Vec::new();
    for (dictionary, ty) in old.as_slice(cx).to_vec().into_iter().zip(types) {
        new.extend(std::iter::repeat_n(
            dictionary,
            cx.types().convert(ty).map_or(1, |list| list.len()),
        ));
    }
    let new = Attribute::array(cx, &new);
    cx.rewriter().set_property(op, key, new);
}
