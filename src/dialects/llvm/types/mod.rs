//! The dialect's types. It also uses builtin integers, floats and vectors.

mod layout;
mod layout_string;
mod recursion;
mod structs;
mod syntax;

use hashbrown::HashSet;

pub use layout::layout_in_memory;
pub use structs::{StructKind, StructType};
pub use syntax::{parse_short_type, print_short_type};

use crate::context::{
    Attribute, Context, DialectValue, Dim, FloatFormat, Identifier, InvalidValue, Registry, Type,
    TypeKind,
};
use crate::define_data;
use crate::dialects::builtin::ModuleLayout;

define_data! {
    /// `!llvm.ptr`, or `!llvm.ptr<3>` in another address space.
    #[doc(alias = "LLVMPointerType")]
    pub struct PointerType: Type = "llvm.ptr" { parameters: [address_space: u32], }

    /// `!llvm.array<4 x i32>`.
    #[doc(alias = "LLVMArrayType")]
    pub struct ArrayType: Type = "llvm.array" {
        parameters: [element: Type, length: u64],
        verify: |ctx, element, _| check_element(ctx, element),
    }

    /// `!llvm.func<i32 (ptr, ...)>`. A function without a result gives [`VoidType`].
    #[doc(alias = "LLVMFunctionType")]
    pub struct FunctionType: Type = "llvm.func" {
        parameters: [result: Type, inputs: Vec<Type>, is_variadic: bool],
        verify: check_function,
    }

    /// `!llvm.target<"name", i32, 1>`: a type whose meaning only a target knows.
    #[doc(alias = "LLVMTargetExtType")]
    pub struct TargetExtType: Type = "llvm.target" {
        parameters: [name: Identifier, types: Vec<Type>, integers: Vec<u32>],
    }

    /// `!llvm.void`, the result type of a function that has no result.
    #[doc(alias = "LLVMVoidType")]
    pub struct VoidType: Type = "llvm.void" {}

    /// `!llvm.token`, a value that can be neither stored nor merged.
    #[doc(alias = "LLVMTokenType")]
    pub struct TokenType: Type = "llvm.token" {}

    /// `!llvm.label`, the type of a block.
    #[doc(alias = "LLVMLabelType")]
    pub struct LabelType: Type = "llvm.label" {}

    /// `!llvm.metadata`, the type of metadata as an argument of an intrinsic.
    #[doc(alias = "LLVMMetadataType")]
    pub struct MetadataType: Type = "llvm.metadata" {}

    /// `!llvm.x86_amx`, a tile register of x86.
    #[doc(alias = "LLVMX86AMXType")]
    pub struct X86AmxType: Type = "llvm.x86_amx" {}

    /// `!llvm.ppc_fp128`, PowerPC's float that is the sum of two `f64`s.
    #[doc(alias = "LLVMPPCFP128Type")]
    pub struct PpcFp128Type: Type = "llvm.ppc_fp128" {}
}

pub(super) fn register(registry: &mut Registry) {
    registry.attach_to_dialect("llvm", ModuleLayout(layout_string::module_layout));
    registry.add_data::<PointerType>();
    registry.add_data::<ArrayType>();
    registry.add_data::<StructType>();
    registry.add_data::<FunctionType>();
    registry.add_data::<TargetExtType>();
    registry.add_data::<VoidType>();
    registry.add_data::<TokenType>();
    registry.add_data::<LabelType>();
    registry.add_data::<MetadataType>();
    registry.add_data::<X86AmxType>();
    registry.add_data::<PpcFp128Type>();
}

impl PointerType {
    /// The pointer into an address space, of which 0 is the usual one. Each call looks the type up,
    /// so keep the result if you need it for many ops.
    ///
    /// # Panics
    /// If the dialect is not registered.
    #[track_caller]
    pub fn get(ctx: &Context, address_space: u32) -> Self {
        Self::new(ctx, address_space).expect("every address space is valid")
    }
}

impl VoidType {
    /// The type.
    ///
    /// # Panics
    /// If the dialect is not registered.
    #[track_caller]
    pub fn get(ctx: &Context) -> Self {
        Self::new(ctx).expect("it has nothing to check")
    }
}

impl FunctionType {
    /// As [`inputs`](Self::inputs), without allocating.
    #[track_caller]
    pub fn input_types(
        self,
        ctx: &Context,
    ) -> impl DoubleEndedIterator<Item = Type> + ExactSizeIterator + Clone {
        type_list(ctx, *self, 1).iter().map(|&input| stored_type(ctx, input))
    }

    /// The type of the result, unless that is [`VoidType`].
    #[track_caller]
    pub fn non_void_result(self, ctx: &Context) -> Option<Type> {
        Some(self.result(ctx)).filter(|result| result.cast::<VoidType>(ctx).is_none())
    }
}

/// Whether LLVM IR has this type: it is the dialect's, a signless integer, one of LLVM's floats or
/// a vector of one dimension, and so are all its parts. Linear in the distinct parts.
#[doc(alias = "isCompatibleType")]
pub fn is_compatible_type(ctx: &Context, ty: Type) -> bool {
    is_compatible(ctx, ty, &mut HashSet::new())
}

/// As [`is_compatible_type`], without looking at the parts.
#[doc(alias = "isCompatibleOuterType")]
pub fn is_compatible_outer_type(ctx: &Context, ty: Type) -> bool {
    match ty.kind(ctx) {
        TypeKind::Integer { .. } => ty.is_signless_integer(ctx),
        TypeKind::Float(_) => is_compatible_float(ctx, ty),
        TypeKind::Vector { shape, .. } => shape.len() == 1,
        // The ptr dialect's pointers are LLVM's too.
        _ => matches!(dialect_of(ctx, ty), Some("llvm" | "ptr")),
    }
}

fn dialect_of(ctx: &Context, ty: Type) -> Option<&str> {
    match ty.kind(ctx) {
        TypeKind::Dialect(value) => Some(value.dialect(ctx)),
        TypeKind::Opaque(opaque) => Some(opaque.dialect()),
        _ => None,
    }
}

/// Whether it is `bf16`, `f16`, `f32`, `f64`, `f80`, `f128` or [`PpcFp128Type`].
#[doc(alias = "isCompatibleFloatingPointType")]
pub fn is_compatible_float(ctx: &Context, ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    match ty.float_format(ctx) {
        Some(format) => matches!(format, BF16 | F16 | F32 | F64 | F80 | F128),
        None => ty.cast::<PpcFp128Type>(ctx).is_some(),
    }
}

/// Whether it is a vector of one dimension, of signless integers, LLVM's floats or pointers.
#[doc(alias = "isCompatibleVectorType")]
pub fn is_compatible_vector(ctx: &Context, ty: Type) -> bool {
    let TypeKind::Vector { ref shape, element } = *ty.kind(ctx) else { return false };
    let is_scalar = element.is_signless_integer(ctx)
        || is_compatible_float(ctx, element)
        || element.cast::<PointerType>(ctx).is_some()
        || dialect_of(ctx, element) == Some("ptr");
    shape.len() == 1 && is_scalar
}

/// The number of bits in an integer, a float or a vector of them, whatever the data layout. For a
/// scalable vector it is the least number.
#[doc(alias = "getPrimitiveTypeSizeInBits")]
pub fn primitive_bits(ctx: &Context, ty: Type) -> Option<u64> {
    match *ty.kind(ctx) {
        TypeKind::Integer { width, .. } => Some(width.into()),
        TypeKind::Float(format) => Some(format.width().into()),
        TypeKind::Vector { ref shape, element } => {
            let times = |bits: u64, dim: &Dim| bits.checked_mul(dim.size()?);
            shape.iter().try_fold(primitive_bits(ctx, element)?, times)
        }
        _ => ty.cast::<PpcFp128Type>(ctx).map(|_| 128),
    }
}

/// Whether it is a struct or an array.
pub(super) fn is_aggregate(ctx: &Context, ty: Type) -> bool {
    ty.cast::<StructType>(ctx).is_some() || ty.cast::<ArrayType>(ctx).is_some()
}

/// The type of a field of a struct or of an element of an array, if there is one at `number`.
pub(super) fn part_type(ctx: &Context, aggregate: Type, number: u64) -> Option<Type> {
    if let Some(fields) = aggregate.cast::<StructType>(ctx) {
        return fields.field(ctx, number.try_into().ok()?);
    }
    let array = aggregate.cast::<ArrayType>(ctx)?;
    (number < array.length(ctx)).then(|| array.element(ctx))
}

/// `entered` has the types with several parts that have been met, which need no second look.
fn is_compatible(ctx: &Context, ty: Type, entered: &mut HashSet<Type>) -> bool {
    if !is_compatible_outer_type(ctx, ty) {
        return false;
    }
    let list = if let TypeKind::Vector { element, .. } = *ty.kind(ctx) {
        return is_compatible(ctx, element, entered);
    } else if let Some(array) = ty.cast::<ArrayType>(ctx) {
        return is_compatible(ctx, array.element(ctx), entered);
    } else if let Some(function) = ty.cast::<FunctionType>(ctx) {
        if !is_compatible(ctx, function.result(ctx), entered) {
            return false;
        }
        type_list(ctx, ty, 1)
    } else if ty.cast::<StructType>(ctx).is_some() || ty.cast::<TargetExtType>(ctx).is_some() {
        type_list(ctx, ty, 1)
    } else {
        return true;
    };
    !entered.insert(ty)
        || list.iter().all(|&part| is_compatible(ctx, stored_type(ctx, part), entered))
}

/// The stored items of the parameter at `index`, which is a `Vec<Type>`.
#[track_caller]
fn type_list(ctx: &Context, ty: Type, index: usize) -> &[Attribute] {
    let value: &DialectValue = match ty.kind(ctx) {
        TypeKind::Dialect(value) => value,
        _ => unreachable!("it is one of the dialect's types"),
    };
    value.parameters()[index].as_array(ctx).expect("the parameter is a list")
}

fn stored_type(ctx: &Context, item: Attribute) -> Type {
    item.as_type(ctx).expect("the list holds types")
}

/// Whether `ty` is one of the dialect's types with these mnemonics.
fn is_any_of(ctx: &Context, ty: Type, mnemonics: &[&str]) -> bool {
    mnemonic(ctx, ty).is_some_and(|mnemonic| mnemonics.contains(&mnemonic))
}

fn mnemonic(ctx: &Context, ty: Type) -> Option<&str> {
    let TypeKind::Dialect(value) = ty.kind(ctx) else { return None };
    value.name(ctx).strip_prefix("llvm.")
}

fn refuse(ctx: &Context, ty: Type, mnemonics: &[&str], role: &str) -> Result<(), InvalidValue> {
    if is_any_of(ctx, ty, mnemonics) {
        return Err(InvalidValue::new(format_args!("'{}' cannot be {role}", ty.brief(ctx))));
    }
    Ok(())
}

fn check_element(ctx: &Context, ty: Type) -> Result<(), InvalidValue> {
    refuse(ctx, ty, &["void", "label", "metadata", "func", "token"], "a part of an aggregate")
}

fn check_function(
    ctx: &Context,
    result: Type,
    inputs: Vec<Type>,
    _: bool,
) -> Result<(), InvalidValue> {
    refuse(ctx, result, &["func", "label", "metadata"], "a result")?;
    inputs.into_iter().try_for_each(|input| refuse(ctx, input, &["func", "void"], "an argument"))
}
