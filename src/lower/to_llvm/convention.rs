//! How values are passed to a function and returned from it. The [module](super#functions) has the rules.

use smallvec::{SmallVec, smallvec};

use super::build::{extract_value, index_constant, insert_value, poison};
use super::memref::{self, ALIGNED, ALLOCATED};
use crate::context::{Context, Dim, Type, TypeKind};
use crate::convert::{Converter, Operands, TypeList};
use crate::dialects::llvm::{FunctionType, StructType, VoidType};
use crate::dialects::memref::MemRefType;
use crate::ir::{Ir, Op, Value};

/// The values that stand for one.
pub(super) type Values = SmallVec<[Value; 2]>;

/// What a function takes and returns for a memref.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Convention {
    /// It takes the fields of the descriptor, and returns the descriptor.
    Descriptors,
    /// One pointer. All else must follow from the memref's type.
    BarePointers,
}

impl Convention {
    /// That of a function, before or after it is lowered.
    pub(super) fn of(function: Op, ir: &Ir) -> Self {
        match function.attribute(ir, "llvm.bareptr") {
            Some(_) => Self::BarePointers,
            None => Self::Descriptors,
        }
    }

    /// What a builtin function type becomes. The other methods expect types for which this succeeds.
    pub(super) fn function_type(
        self,
        cx: &mut Converter<'_>,
        ty: Type,
        is_variadic: bool,
    ) -> Option<FunctionType> {
        let ctx = &cx.context().clone();
        let (inputs, results) = ty.as_function(ctx)?;
        let mut arguments = Vec::new();
        for &input in inputs {
            arguments.extend(self.argument_types(cx, input)?);
        }
        let result = self.result_type(cx, results)?;
        FunctionType::new(ctx, result, arguments, is_variadic).ok()
    }

    pub(super) fn argument_types(self, cx: &mut Converter<'_>, ty: Type) -> Option<TypeList> {
        match descriptor_type(cx, ty) {
            Some(descriptor) if self == Self::Descriptors => {
                Some(memref::field_types(cx, descriptor))
            }
            _ => self.returned_types(cx, ty),
        }
    }

    /// Void, the only result, or a struct of all.
    pub(super) fn result_type(self, cx: &mut Converter<'_>, results: &[Type]) -> Option<Type> {
        let mut types = TypeList::new();
        for &result in results {
            types.extend(self.returned_types(cx, result)?);
        }
        match types[..] {
            [] => Some(*VoidType::get(cx)),
            [only] => Some(only),
            _ => StructType::literal(cx, &types).ok().map(|ty| *ty),
        }
    }

    /// Appends the arguments for the converted `values` of something that had the type `ty`.
    pub(super) fn pass(
        self,
        cx: &mut Converter<'_>,
        ty: Type,
        values: &[Value],
        out: &mut Vec<Value>,
    ) {
        match (descriptor_type(cx, ty), self) {
            (None, _) => out.extend(values),
            (Some(_), Self::Descriptors) => memref::unpack(cx, values[0], out),
            (Some(_), Self::BarePointers) => out.push(extract_value(cx, values[0], &[ALIGNED])),
        }
    }

    /// Undoes [`pass`](Self::pass), in the callee.
    pub(super) fn receive(self, cx: &mut Converter<'_>, ty: Type, arguments: &[Value]) -> Values {
        let Some(descriptor) = descriptor_type(cx, ty) else { return arguments.into() };
        if self == Self::Descriptors {
            return smallvec![memref::pack(cx, descriptor, arguments)];
        }
        let numbers = static_fields(cx, ty).expect("the function's type has been checked");
        let mut fields = vec![arguments[0]; 2];
        fields.extend(numbers.into_iter().map(|number| index_constant(cx, number)));
        smallvec![memref::pack(cx, descriptor, &fields)]
    }

    /// What the lowered function returns, as a value of the type `result`, in place of the operands
    /// of `op`. It declines if `malloc` is needed and cannot be declared.
    pub(super) fn pack_results(
        self,
        cx: &mut Converter<'_>,
        (op, operands): (Op, &Operands),
        result: Type,
    ) -> Option<Value> {
        let mut values = Values::new();
        for number in 0..op.num_operands(cx) {
            let (ty, own) = (op.operand(cx, number).ty(cx), operands.get(number));
            match (descriptor_type(cx, ty), self) {
                // The caller may have to free it.
                (Some(_), Self::BarePointers) => {
                    values.push(extract_value(cx, own[0], &[ALLOCATED]))
                }
                (Some(_), _) if is_unranked(cx, ty) => {
                    values.push(memref::copy_to_heap(cx, op, ty, own[0])?);
                }
                _ => values.extend_from_slice(own),
            }
        }
        if let [only] = values[..] {
            return Some(only);
        }
        let empty = poison(cx, result);
        Some((0..).zip(values).fold(empty, |all, (at, value)| insert_value(cx, all, value, &[at])))
    }

    /// Undoes [`pack_results`](Self::pack_results): gives the values for each result of the call `op`,
    /// whose replacement is `call`.
    pub(super) fn unpack_results(
        self,
        cx: &mut Converter<'_>,
        op: Op,
        call: Op,
    ) -> Option<SmallVec<[Values; 1]>> {
        let types: TypeList = op.result_types(cx).collect();
        let counts = types.iter().map(|&ty| Some(cx.types().convert(ty)?.len()));
        let counts: SmallVec<[usize; 2]> = counts.collect::<Option<_>>()?;
        let values: Values = match counts.iter().sum::<usize>() as i64 {
            0 | 1 => call.results(cx).collect(),
            total => (0..total).map(|at| extract_value(cx, call.result(cx, 0), &[at])).collect(),
        };
        let mut rest = &values[..];
        let unpack = |(ty, count)| {
            let own = rest.split_off(..count)?;
            match (descriptor_type(cx, ty), self) {
                (Some(_), Self::BarePointers) => Some(self.receive(cx, ty, own)),
                (Some(_), _) if is_unranked(cx, ty) => {
                    Some(smallvec![memref::copy_to_stack(cx, op, ty, own[0])?])
                }
                _ => Some(own.into()),
            }
        };
        types.into_iter().zip(counts).map(unpack).collect()
    }

    fn returned_types(self, cx: &mut Converter<'_>, ty: Type) -> Option<TypeList> {
        match descriptor_type(cx, ty) {
            Some(descriptor) if self == Self::BarePointers => {
                static_fields(cx, ty)?;
                Some(smallvec![memref::field_types(cx, descriptor)[0]])
            }
            _ => cx.types().convert(ty),
        }
    }
}

/// The type of the descriptor, if `ty` is a memref that becomes one.
pub(super) fn descriptor_type(cx: &mut Converter<'_>, ty: Type) -> Option<Type> {
    if !matches!(ty.kind(cx), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. }) {
        return None;
    }
    cx.types().convert_one(ty).filter(|new| new.cast::<StructType>(cx).is_some())
}

pub(super) fn is_unranked(ctx: &Context, ty: Type) -> bool {
    matches!(ty.kind(ctx), TypeKind::UnrankedMemRef { .. })
}

/// The offset, sizes and strides, if the memref's type states them all.
fn static_fields(ctx: &Context, ty: Type) -> Option<Vec<i64>> {
    let memref = MemRefType::from_type(ctx, ty)?;
    let layout = memref.strided_layout(ctx)?;
    let sizes = memref.shape(ctx).iter().map(|&dim| Dim::size(dim)?.try_into().ok());
    [layout.offset].into_iter().chain(sizes).chain(layout.strides.iter().copied()).collect()
}
