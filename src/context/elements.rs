//! Dense arrays and dense elements, and the rules for sparse and string elements.
//!
//! Elements that are all equal are stored once.

use super::error::require;
use super::nested::nested;
use super::{
    Attribute, AttributeKind, Context, Dim, Float, Int, InvalidValue, Scalars, Type, TypeKind,
};

/// The contents of `array<i32: 1, 2>`.
#[doc(alias = "DenseArrayAttr")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray {
    element: Type,
    values: Scalars,
}

/// The contents of `dense<[1, 2]> : tensor<2xi32>`, in row-major order.
///
/// ```
/// use ixir::context::{Attribute, AttributeKind, Context, DenseElements, Dim, Type};
///
/// let ctx = &Context::default();
/// let ty = Type::tensor(ctx, &[Dim::Fixed(3)], Type::integer(ctx, 8));
/// let elements = DenseElements::from_bytes(ctx, ty, vec![7, 7, 7])?;
/// assert!(elements.is_splat());
/// assert_eq!(elements.int(2).and_then(|int| int.to_i64()), Some(7));
///
/// let constant = Attribute::new(ctx, AttributeKind::DenseElements(elements))?;
/// assert_eq!(constant.display(ctx).to_string(), "dense<7> : tensor<3xi8>");
/// # Ok::<(), ixir::context::InvalidValue>(())
/// ```
#[doc(alias = "DenseElementsAttr")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    len: u64,
    is_complex: bool,
    values: Scalars,
}

/// Constants that are the same in every element, as folds match them.
impl Attribute {
    /// The integer, if this is one or a splat of one.
    #[inline]
    #[track_caller]
    pub fn uniform_int(self, ctx: &Context) -> Option<Int> {
        self.as_int(ctx).cloned().or_else(|| {
            self.as_dense_elements(ctx).filter(|all| all.is_splat() && !all.is_complex())?.int(0)
        })
    }

    /// The float, if this is one or a splat of one.
    #[inline]
    #[track_caller]
    pub fn uniform_float(self, ctx: &Context) -> Option<Float> {
        self.as_float(ctx).or_else(|| {
            self.as_dense_elements(ctx).filter(|all| all.is_splat() && !all.is_complex())?.float(0)
        })
    }
}

impl DenseArray {
    /// An array of numbers laid out as in [`Scalars::as_bytes`]. `element` must be an integer or
    /// float type of one bit or of whole bytes.
    pub fn from_bytes(ctx: &Context, element: Type, bytes: Vec<u8>) -> Result<Self, InvalidValue> {
        let values = Scalars::new(ctx, element, bytes)?;
        require!(
            !element.is_index(ctx) && (values.width() == 1 || values.width().is_multiple_of(8)),
            "the elements of a dense array must have one bit or a fixed number of whole bytes"
        );
        Ok(Self { element, values })
    }

    /// The type of each number.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The numbers.
    pub fn values(&self) -> &Scalars {
        &self.values
    }
}

impl DenseElements {
    /// Elements laid out as in [`Scalars::as_bytes`]: all of them, or one for a splat.
    /// A complex element is its real part and then its imaginary part.
    #[doc(alias = "getFromRawBuffer")]
    pub fn from_bytes(ctx: &Context, ty: Type, bytes: Vec<u8>) -> Result<Self, InvalidValue> {
        let (scalar, _) = scalar_type(ctx, static_shape(ctx, ty)?.0);
        Self::from_scalars(ctx, ty, Scalars::new(ctx, scalar, bytes)?)
    }

    /// As [`from_bytes`](Self::from_bytes), for numbers that have the type of those in `ty`.
    pub(crate) fn from_scalars(
        ctx: &Context,
        ty: Type,
        mut values: Scalars,
    ) -> Result<Self, InvalidValue> {
        let (element, len) = static_shape(ctx, ty)?;
        let (_, is_complex) = scalar_type(ctx, element);
        let (given, each) = (values.len(), 1 + usize::from(is_complex));
        require!(
            given == each || given as u64 == len * each as u64,
            "the data is neither one element nor the {len} that the type has"
        );
        values.drop_repeats(each);
        Ok(Self { ty, len, is_complex, values })
    }

    /// The elements of a type of one-bit integers, from their data as a file has it.
    ///
    /// MLIR 22 packs eight elements into a byte, and writes a splat as one byte of equal bits. JAX and
    /// later versions of MLIR write a byte for each element. The length tells the two apart, but for
    /// `0x01` with two to eight elements, which is read as MLIR 22 reads it.
    pub fn from_bit_data(ctx: &Context, ty: Type, data: Vec<u8>) -> Result<Self, InvalidValue> {
        let (element, len) = static_shape(ctx, ty)?;
        require!(element.int_width(ctx) == Some(1), "the elements must be integers of one bit");
        if !matches!(data[..], [0 | 0xFF]) {
            if data.len() as u64 == len.div_ceil(8) {
                return Self::from_scalars(ctx, ty, Scalars::from_packed_bits(data, len as usize));
            }
            let is_splat_or_whole = data.len() == 1 || data.len() as u64 == len;
            require!(
                is_splat_or_whole && data.iter().all(|&byte| byte <= 1),
                "the data has neither a bit nor a byte of 0 or 1 for each element"
            );
        }
        Self::from_bytes(ctx, ty, data)
    }

    /// Elements from integer or float attributes of the element type, or of its parts if it is
    /// complex: all of them, or one element for a splat.
    pub fn from_attributes(
        ctx: &Context,
        ty: Type,
        numbers: impl IntoIterator<Item = Attribute>,
    ) -> Result<Self, InvalidValue> {
        let (scalar, _) = scalar_type(ctx, static_shape(ctx, ty)?.0);
        let stride = Scalars::stride_of(Scalars::width_of(ctx, scalar)?);
        let mut bytes = Vec::new();
        for number in numbers {
            let end = bytes.len() + stride;
            match (number.kind(ctx), number.ty(ctx) == Some(scalar)) {
                (AttributeKind::Int { value, .. }, true) => value.write_le_bytes(&mut bytes),
                (AttributeKind::Float(value), true) => bytes.extend(value.bits().to_le_bytes()),
                _ => {
                    return Err(InvalidValue::new(
                        "an element is not a number of the element type",
                    ));
                }
            }
            bytes.resize(end, 0);
        }
        Self::from_bytes(ctx, ty, bytes)
    }

    /// The vector, tensor or memref type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// How many elements the type has, however few are stored.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether the type has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether all elements are equal, so that only one is stored.
    pub fn is_splat(&self) -> bool {
        self.values.len() == 1 << u8::from(self.is_complex)
    }

    /// Whether each element is a pair of numbers.
    pub fn is_complex(&self) -> bool {
        self.is_complex
    }

    /// The stored numbers: those of one element for a splat, and two for each complex element.
    pub fn values(&self) -> &Scalars {
        &self.values
    }

    /// The element at a row-major `index`, if there is one and it is an integer. The parts of
    /// complex elements are in [`values`](Self::values).
    pub fn int(&self, index: u64) -> Option<Int> {
        self.values.int(self.place(index)?)
    }

    /// The element at a row-major `index`, if there is one and it is a float.
    pub fn float(&self, index: u64) -> Option<Float> {
        self.values.float(self.place(index)?)
    }

    fn place(&self, index: u64) -> Option<usize> {
        let place = if self.is_splat() { 0 } else { index as usize };
        (index < self.len && !self.is_complex).then_some(place)
    }
}

nested!(DenseArray { Self { element, .. } => [element], });
nested!(DenseElements { Self { ty, .. } => [ty], });

/// The element type and the number of elements of a statically shaped type.
pub(crate) fn static_shape(ctx: &Context, ty: Type) -> Result<(Type, u64), InvalidValue> {
    ty.element_type(ctx).zip(ty.element_count(ctx)).ok_or_else(|| {
        InvalidValue::new(
            "elements need a vector, tensor or memref type of static shape and under 2^63 elements",
        )
    })
}

/// The type of the numbers in an element, and whether it is a pair of them.
pub(crate) fn scalar_type(ctx: &Context, element: Type) -> (Type, bool) {
    match *element.kind(ctx) {
        TypeKind::Complex(part) => (part, true),
        _ => (element, false),
    }
}

/// Whether elements of this type are numbers. All others are strings.
pub(crate) fn is_numeric(ctx: &Context, element: Type) -> bool {
    use TypeKind::{Complex, Float, Index, Integer};
    matches!(element.kind(ctx), Index | Integer { .. } | Float(_) | Complex(_))
}

pub(super) fn check_strings(ctx: &Context, ty: Type, given: usize) -> Result<(), InvalidValue> {
    let (element, len) = static_shape(ctx, ty)?;
    require!(!is_numeric(ctx, element), "elements of a numeric type cannot be strings");
    require!(given == 1 || given as u64 == len, "there are {given} strings for {len} elements");
    Ok(())
}

pub(super) fn check_sparse(
    ctx: &Context,
    ty: Type,
    indices: Attribute,
    values: Attribute,
) -> Result<(), InvalidValue> {
    let (element, _) = static_shape(ctx, ty)?;
    let shape = ty.shape(ctx).unwrap_or_default();
    let values_type = match values.kind(ctx) {
        AttributeKind::DenseElements(_) | AttributeKind::DenseStrings { .. } => values.ty(ctx),
        _ => None,
    };
    let values_type = values_type.filter(|ty| ty.element_type(ctx) == Some(element));
    let Some(&[Dim::Fixed(count)]) = values_type.and_then(|ty| ty.shape(ctx)) else {
        return Err(InvalidValue::new("sparse values must be one dense list of the element type"));
    };
    let is_i64 =
        |indices: &&DenseElements| indices.ty.element_type(ctx) == Some(Type::integer(ctx, 64));
    let Some(indices) = indices.as_dense_elements(ctx).filter(is_i64) else {
        return Err(InvalidValue::new("sparse indices must be dense i64 elements"));
    };
    let (rows, rank) = (Dim::Fixed(count), Dim::Fixed(shape.len() as u64));
    let given = indices.ty.shape(ctx).unwrap_or_default();
    require!(
        given == [rows, rank] || (given == [rows] && shape.len() == 1),
        "sparse indices must give {} coordinates for each of the {count} values",
        shape.len()
    );
    let to_check =
        if indices.is_splat() { indices.len.min(shape.len() as u64) } else { indices.len };
    for (place, dim) in (0..to_check).zip(shape.iter().cycle()) {
        let coordinate = indices.int(place).and_then(|coordinate| coordinate.to_u64());
        let row = place / shape.len() as u64;
        require!(coordinate < dim.size(), "sparse index {row} lies outside the shape");
    }
    Ok(())
}
