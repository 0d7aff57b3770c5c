//! Constants.

use std::fmt;

use crate::context::{Attribute, AttributeKind, Dim, Type};
use crate::define_op;
use crate::diagnostic::Diagnostic;
use crate::ir::{Build, Ir};
use crate::rewrite::Fold;
use crate::text::{NameValues, Names};
use crate::verify::Verify;

define_op! {
    /// An integer, a float, or the elements of a vector or tensor.
    pub struct Constant = "arith.constant" {
        results: [result = value],
        properties: [value: Attribute],
        traits: [Constant, LocalVerify],
        format: "attr-dict $value",
        hooks: [Verify, NameValues, Fold],
    }
}

impl Constant {
    /// Builds an integer of the type `ty`, as [`Attribute::from_i64`] makes it.
    ///
    /// # Panics
    /// If `ty` is not an integer type or `index`.
    #[doc(alias = "ConstantIntOp")]
    #[track_caller]
    pub fn int(builder: &mut impl Build, ty: Type, value: i64) -> Self {
        let value = Attribute::from_i64(builder, ty, value);
        Self::build(builder, value)
    }

    /// Builds an `index`.
    #[doc(alias = "ConstantIndexOp")]
    #[track_caller]
    pub fn index(builder: &mut impl Build, value: i64) -> Self {
        let ty = Type::index(builder);
        Self::int(builder, ty, value)
    }

    /// Builds an `i1`.
    #[track_caller]
    pub fn bool(builder: &mut impl Build, value: bool) -> Self {
        let value = Attribute::bool(builder, value);
        Self::build(builder, value)
    }

    /// Builds the float of the type `ty` that is nearest to `value`. For more digits than an `f64`
    /// has, pass an [`Attribute::float`] to [`build`](Self::build).
    ///
    /// # Panics
    /// As [`Attribute::from_f64`].
    #[doc(alias = "ConstantFloatOp")]
    #[track_caller]
    pub fn float(builder: &mut impl Build, ty: Type, value: f64) -> Self {
        let value = Attribute::from_f64(builder, ty, value);
        Self::build(builder, value)
    }
}

impl Verify for Constant {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let is_scalable = |ty: Type| {
            ty.shape(ir).unwrap_or_default().iter().any(|dim| matches!(dim, Dim::Scalable(_)))
        };
        let problem = match *self.value(ir).kind(ir) {
            AttributeKind::Int { ty, .. } if !ty.is_signless_integer(ir) && !ty.is_index(ir) => {
                "needs its integer to be signless"
            }
            AttributeKind::Int { .. } | AttributeKind::Float(_) => return Ok(()),
            AttributeKind::DenseElements(ref elements) if elements.is_splat() => return Ok(()),
            AttributeKind::DenseElements(_)
            | AttributeKind::DenseStrings { .. }
            | AttributeKind::DenseResource { .. }
            | AttributeKind::Sparse { .. } => match is_scalable(self.result(ir).ty(ir)) {
                true => "needs one value for all elements of a scalable vector",
                false => return Ok(()),
            },
            // A dialect's attribute of a shaped type may hold elements.
            AttributeKind::Dialect { ty: Some(ty), .. }
            | AttributeKind::Opaque { ty: Some(ty), .. }
                if ty.element_type(ir).is_some() =>
            {
                return Ok(());
            }
            _ => "needs an integer, a float or elements as its value",
        };
        Err(self.op_error(ir, problem))
    }
}

impl NameValues for Constant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        let result = self.result(ir);
        let Some(value) = self.value(ir).as_int(ir) else { return names.set(result, "cst") };
        match (result.ty(ir).int_width(ir), value.to_i64()) {
            (Some(1), _) => names.set(result, !value.is_zero()),
            (width, Some(value)) => names.set(result, integer_name(value, width)),
            (_, None) => {
                let mut digits = Vec::new();
                value.write_signed(&mut digits);
                names.set(result, format_args!("c{}_i{}", digits.escape_ascii(), value.width()));
            }
        }
    }
}

/// `c7_i32`, or without a width `c7`. Constants are many, and `itoa` is quicker than `format_args!`.
fn integer_name(value: i64, width: Option<u32>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_str("c")?;
        f.write_str(itoa::Buffer::new().format(value))?;
        let Some(width) = width else { return Ok(()) };
        f.write_str("_i")?;
        f.write_str(itoa::Buffer::new().format(width))
    })
}
