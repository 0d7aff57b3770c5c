//! The classes for `none`, `index`, integer types and floating-point types.

use ixir::context::{self as core, FloatFormat, Signedness, TypeKind};
use pyo3::prelude::*;

use crate::arguments::OptionalContext;
use crate::classes::Type;
use crate::scope;
use crate::subclass::{Object, instance, kind, subclass};

/// A class for one type.
macro_rules! single_type {
    ($(#[$doc:meta])* $name:ident: $base:ident = $kind:expr) => {
        kind! {
            $(#[$doc])*
            $name: $base;

            /// The type.
            #[staticmethod]
            #[pyo3(signature = (context=None))]
            fn get(py: Python<'_>, context: OptionalContext<'_>) -> Object {
                Type::make(&scope::context(py, context)?, $kind)
            }
        }
    };
}

single_type!(
    /// `none`.
    NoneType: Type = TypeKind::None
);
single_type!(
    /// `index`.
    IndexType: Type = TypeKind::Index
);

macro_rules! float_types {
    ($($name:ident = $format:ident, $doc:literal;)*) => {
        $(single_type!(#[doc = $doc] $name: FloatType = TypeKind::Float(FloatFormat::$format));)*

        pub(super) fn float_instance(py: Python<'_>, base: Type, format: FloatFormat) -> Object {
            match format {
                $(FloatFormat::$format => instance!(py, base, FloatType, $name),)*
                _ => instance!(py, base, FloatType),
            }
        }
    };
}

float_types! {
    Float4E2M1FNType = F4E2M1FN, "`f4E2M1FN`.";
    Float6E2M3FNType = F6E2M3FN, "`f6E2M3FN`.";
    Float6E3M2FNType = F6E3M2FN, "`f6E3M2FN`.";
    Float8E3M4Type = F8E3M4, "`f8E3M4`.";
    Float8E4M3Type = F8E4M3, "`f8E4M3`.";
    Float8E4M3B11FNUZType = F8E4M3B11FNUZ, "`f8E4M3B11FNUZ`.";
    Float8E4M3FNType = F8E4M3FN, "`f8E4M3FN`.";
    Float8E4M3FNUZType = F8E4M3FNUZ, "`f8E4M3FNUZ`.";
    Float8E5M2Type = F8E5M2, "`f8E5M2`.";
    Float8E5M2FNUZType = F8E5M2FNUZ, "`f8E5M2FNUZ`.";
    Float8E8M0FNUType = F8E8M0FNU, "`f8E8M0FNU`.";
    BF16Type = BF16, "`bf16`.";
    F16Type = F16, "`f16`.";
    FloatTF32Type = TF32, "`tf32`.";
    F32Type = F32, "`f32`.";
    F64Type = F64, "`f64`.";
}

subclass! {
    /// A floating-point type.
    FloatType: Type, subclass;

    /// The number of bits.
    #[getter]
    fn width(slf: &Bound<'_, Self>) -> PyResult<u32> {
        slf.as_super().get().contents(core::Type::float_format).map(FloatFormat::width)
    }
}

kind! {
    /// An integer type.
    IntegerType: Type;

    /// A type such as `i32`.
    #[staticmethod]
    #[pyo3(signature = (width, context=None))]
    fn get_signless(py: Python<'_>, width: u32, context: OptionalContext<'_>) -> Object {
        Type::make(
            &scope::context(py, context)?,
            TypeKind::Integer { width, signedness: Signedness::Signless },
        )
    }

    /// A type such as `si32`.
    #[staticmethod]
    #[pyo3(signature = (width, context=None))]
    fn get_signed(py: Python<'_>, width: u32, context: OptionalContext<'_>) -> Object {
        Type::make(
            &scope::context(py, context)?,
            TypeKind::Integer { width, signedness: Signedness::Signed },
        )
    }

    /// A type such as `ui32`.
    #[staticmethod]
    #[pyo3(signature = (width, context=None))]
    fn get_unsigned(py: Python<'_>, width: u32, context: OptionalContext<'_>) -> Object {
        Type::make(
            &scope::context(py, context)?,
            TypeKind::Integer { width, signedness: Signedness::Unsigned },
        )
    }

    /// The number of bits.
    #[getter]
    fn width(slf: &Bound<'_, Self>) -> PyResult<u32> {
        slf.as_super().get().contents(core::Type::int_width)
    }

    /// Whether it is like `i32`.
    #[getter]
    fn is_signless(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(slf.as_super().get().contents(core::Type::signedness)? == Signedness::Signless)
    }

    /// Whether it is like `si32`.
    #[getter]
    fn is_signed(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(slf.as_super().get().contents(core::Type::signedness)? == Signedness::Signed)
    }

    /// Whether it is like `ui32`.
    #[getter]
    fn is_unsigned(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(slf.as_super().get().contents(core::Type::signedness)? == Signedness::Unsigned)
    }
}
