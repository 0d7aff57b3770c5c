//! The checks on the attributes of a function's arguments and result, such as `llvm.noundef`.

use super::constraints::is_pointer;
use crate::context::{Context, NamedAttribute, Type};
use crate::diagnostic::Diagnostic;
use crate::dialects::func::signature::AttributedTypes;
use crate::dialects::llvm::ConstantRange;
use crate::ir::{Ir, Op};

/// The value that an attribute has.
#[derive(Clone, Copy)]
enum Holds {
    Unit,
    Type,
    Integer,
    Range,
}

/// The types of the arguments that can have an attribute.
#[derive(Clone, Copy)]
enum AppliesTo {
    Any,
    Pointer,
    Integer,
}

/// Checks the attributes that LLVM knows, of a function whose dictionaries match its types.
pub(super) fn check_parameter_attributes(
    function: Op,
    ir: &Ir,
    types: AttributedTypes<'_>,
) -> Result<(), Diagnostic> {
    let lists = [
        (types.inputs, types.input_attributes, false),
        (types.results, types.result_attributes, true),
    ];
    for (types, dictionaries, is_result) in lists {
        let dictionaries = dictionaries.and_then(|all| all.as_array(ir)).unwrap_or_default();
        for (&ty, dictionary) in types.iter().zip(dictionaries) {
            for &entry in dictionary.as_dictionary(ir).unwrap_or_default() {
                if let Some(problem) = problem(ir, entry, ty, is_result) {
                    return Err(function.op_error(
                        ir,
                        format_args!("has '{}', which {problem}", entry.name.display(ir)),
                    ));
                }
            }
        }
    }
    Ok(())
}

fn problem(
    ctx: &Context,
    NamedAttribute { name, value }: NamedAttribute,
    ty: Type,
    is_result: bool,
) -> Option<&'static str> {
    let (holds, applies_to, suits_results) = rule(name.as_bytes(ctx).strip_prefix(b"llvm.")?)?;
    if is_result && !suits_results {
        return Some("is only for arguments");
    }
    match holds {
        Holds::Unit if !value.is_unit(ctx) => return Some("takes no value"),
        Holds::Type if value.as_type(ctx).is_none() => return Some("needs a type"),
        Holds::Integer if value.as_int(ctx).is_none() => return Some("needs an integer"),
        Holds::Range if value.cast::<ConstantRange>(ctx).is_none() => {
            return Some("needs an '#llvm.constant_range'");
        }
        _ => {}
    }
    match applies_to {
        AppliesTo::Pointer if !is_pointer(ctx, ty) => Some("is only for pointers"),
        AppliesTo::Integer if ty.int_width(ctx).is_none() => Some("is only for integers"),
        _ => None,
    }
}

/// What an attribute holds, what it applies to, and whether a result can have it.
fn rule(name: &[u8]) -> Option<(Holds, AppliesTo, bool)> {
    Some(match name {
        b"noundef" | b"inreg" => (Holds::Unit, AppliesTo::Any, true),
        b"returned" => (Holds::Unit, AppliesTo::Any, false),
        b"noalias" | b"nonnull" => (Holds::Unit, AppliesTo::Pointer, true),
        b"readonly" | b"readnone" | b"writeonly" | b"nest" | b"nocapture" | b"nofree"
        | b"allocptr" => (Holds::Unit, AppliesTo::Pointer, false),
        b"signext" | b"zeroext" => (Holds::Unit, AppliesTo::Integer, true),
        b"allocalign" => (Holds::Unit, AppliesTo::Integer, false),
        b"sret" | b"byval" | b"byref" | b"inalloca" | b"preallocated" => {
            (Holds::Type, AppliesTo::Pointer, false)
        }
        b"elementtype" => (Holds::Type, AppliesTo::Pointer, true),
        b"align" | b"dereferenceable" | b"dereferenceable_or_null" => {
            (Holds::Integer, AppliesTo::Pointer, true)
        }
        b"alignstack" => (Holds::Integer, AppliesTo::Any, false),
        b"range" => (Holds::Range, AppliesTo::Any, true),
        _ => return None,
    })
}
