//! Constants.

use super::constraints::{
    Aggregate, Compatible, is_confined_to_registers, is_scalable_vector, target_name,
};
use super::globals::is_byte_array;
use crate::context::{Attribute, AttributeKind, Context, DenseElements, FloatFormat, Type};
use crate::define_op;
use crate::definition::TypeConstraint;
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::{ArrayType, StructType, TokenType, UndefAttr, ZeroAttr};
use crate::ir::{Build, Ir};
use crate::verify::Verify;

define_op! {
    /// A number, a string, or a vector, array or struct of numbers.
    ///
    /// The attribute need not have the type of the result. An integer is truncated or extended to
    /// the result's width, and a float that LLVM lacks stands for its bits.
    pub struct Constant = "llvm.mlir.constant" {
        results: [result: Compatible],
        properties: [value / set_value: Attribute],
        traits: [Constant, LocalVerify],
        format: "`(` $value `)` attr-dict `:` type($result)",
    }

    /// The value of a type in which all bits are zero, such as the null pointer.
    pub struct Zero = "llvm.mlir.zero" {
        results: [result: Compatible],
        traits: [Constant, LocalVerify],
        format: "attr-dict `:` type($result)",
    }

    /// A value whose bits may be different at each use.
    pub struct Undef = "llvm.mlir.undef" {
        results: [result: Compatible],
        traits: [Constant],
        format: "attr-dict `:` type($result)",
    }

    /// Poison, which spreads to what is computed from it, and on which it is undefined to branch.
    pub struct Poison = "llvm.mlir.poison" {
        results: [result: Compatible],
        traits: [Constant],
        format: "attr-dict `:` type($result)",
    }

    /// The empty token.
    pub struct NoneToken = "llvm.mlir.none" {
        results: [result: TokenType],
        traits: [Pure],
        format: "attr-dict `:` type($result)",
    }
}

impl Constant {
    /// Builds a constant of the attribute's own type.
    ///
    /// # Panics
    /// If it has none.
    #[track_caller]
    pub fn create(builder: &mut impl Build, value: Attribute) -> Self {
        let ty = value.ty(builder).expect("the attribute has no type");
        Self::build(builder, value, ty)
    }

    /// Builds an integer, which is truncated or sign-extended to the width of `ty`.
    ///
    /// # Panics
    /// If `ty` is not an integer type.
    #[track_caller]
    pub fn int(builder: &mut impl Build, ty: Type, value: i64) -> Self {
        Self::build(builder, Attribute::from_i64(builder, ty, value), ty)
    }

    /// Builds the float of the type `ty` that is nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is not a builtin float type.
    #[track_caller]
    pub fn float(builder: &mut impl Build, ty: Type, value: f64) -> Self {
        Self::build(builder, Attribute::from_f64(builder, ty, value), ty)
    }
}

impl Verify for Constant {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let ty = self.result(ir).ty(ir);
        check_value(ir, self.value(ir), ty).map_err(|problem| {
            self.op_error(
                ir,
                format_args!("cannot make '{}' from its value: {problem}", ty.brief(ir)),
            )
        })
    }
}

impl Verify for Zero {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        if is_confined_to_registers(ir, self.result(ir).ty(ir)) {
            return Err(self.op_error(ir, "has a type of the target that has no zero"));
        }
        Ok(())
    }
}

type Checked = Result<(), &'static str>;

fn require(condition: bool, problem: &'static str) -> Checked {
    if condition { Ok(()) } else { Err(problem) }
}

fn check_value(ctx: &Context, value: Attribute, ty: Type) -> Checked {
    if let Some(fields) = ty.cast::<StructType>(ctx) {
        return check_fields(ctx, value, fields);
    }
    require(target_name(ctx, ty).is_none(), "a type of the target has no such constants")?;
    match *value.kind(ctx) {
        AttributeKind::String { ref bytes, .. } => {
            require(is_byte_array(ctx, ty, bytes.len()), "a string needs an array of as many 'i8'")
        }
        AttributeKind::Int { .. } => {
            require(ty.int_width(ctx).is_some(), "an integer needs an integer type")
        }
        AttributeKind::Float(float) => {
            check_float(ctx, float.format(), Flattened::of(ctx, ty).element)
        }
        AttributeKind::Array(ref items) => check_array(ctx, items, ty),
        _ if value.may_lack_interfaces(ctx) => Ok(()),
        _ => check_elements(ctx, value, ty),
    }
}

fn check_fields(ctx: &Context, value: Attribute, ty: StructType) -> Checked {
    let items = value.as_array(ctx).filter(|items| items.len() == ty.num_fields(ctx));
    let items = items.ok_or("a struct needs an array with one item for each field")?;
    let matches_field = |(item, field): (&Attribute, Type)| {
        (item.as_int(ctx).is_some() || item.as_float(ctx).is_some()) && item.ty(ctx) == Some(field)
    };
    require(
        items.iter().zip(ty.fields(ctx)).all(matches_field),
        "each item must be a number of its field's type",
    )
}

/// An array attribute is for arrays of structs, of any depth.
fn check_array(ctx: &Context, items: &[Attribute], ty: Type) -> Checked {
    let array = ty.cast::<ArrayType>(ctx).filter(|array| array.length(ctx) == items.len() as u64);
    let element = array.ok_or("an array needs an array type of the same length")?.element(ctx);
    require(Aggregate::accepts(element, ctx), "only an array of structs is written as an array")?;
    for &item in items {
        if item.cast::<ZeroAttr>(ctx).is_some() || item.cast::<UndefAttr>(ctx).is_some() {
            continue;
        }
        let parts = item
            .as_array(ctx)
            .ok_or("each item must be an array, '#llvm.zero' or '#llvm.undef'")?;
        match element.cast::<StructType>(ctx) {
            Some(fields) => require(
                parts.len() == fields.num_fields(ctx),
                "a struct needs one item for each field",
            )?,
            None => check_array(ctx, parts, element)?,
        }
    }
    Ok(())
}

fn check_elements(ctx: &Context, value: Attribute, ty: Type) -> Checked {
    let given = value.ty(ctx).filter(|given| given.shape(ctx).is_some());
    let given = given.ok_or("it must be a number, a string, an array or elements")?;
    let wanted = Flattened::of(ctx, ty);
    if wanted.is_scalable {
        return require(
            value.as_dense_elements(ctx).is_some_and(DenseElements::is_splat),
            "a scalable vector needs a splat",
        );
    }
    require(wanted.element != ty, "elements need a vector or an array")?;
    require(wanted.count == given.element_count(ctx), "the numbers of elements differ")?;
    let element = given.element_type(ctx).unwrap_or(given);
    match element.float_format(ctx) {
        Some(format) => check_float(ctx, format, wanted.element),
        None => require(
            element.int_width(ctx).is_none() || wanted.element.int_width(ctx).is_some(),
            "integers need an integer type",
        ),
    }
}

fn check_float(ctx: &Context, format: FloatFormat, ty: Type) -> Checked {
    require(ty.float_format(ctx).is_none_or(|own| own == format), "the float has another format")?;
    require(
        ty.int_width(ctx).is_none_or(|width| width == format.width()),
        "the float has another width",
    )
}

/// Nested arrays and vectors, seen as one list.
struct Flattened {
    element: Type,
    /// `None` if it overflows.
    count: Option<u64>,
    is_scalable: bool,
}

impl Flattened {
    fn of(ctx: &Context, mut element: Type) -> Self {
        let mut count = Some(1u64);
        let mut multiply =
            |length: Option<u64>| count = count.zip(length).and_then(|(a, b)| a.checked_mul(b));
        while let Some(array) = element.cast::<ArrayType>(ctx) {
            multiply(Some(array.length(ctx)));
            element = array.element(ctx);
        }
        let is_scalable = is_scalable_vector(ctx, element);
        if let Some(lane) = element.element_type(ctx) {
            multiply(element.element_count(ctx));
            element = lane;
        }
        Self { element, count, is_scalable }
    }
}
