//! Strided layouts, and arithmetic on numbers that may be known only at run time.
//!
//! Such a number is an `Option<i64>`, with `None` for `?`. A result that overflows is unknown too.

use smallvec::{SmallVec, smallvec};

use crate::context::{
    AffineExpr, AffineExprKind, AffineOp, Attribute, AttributeKind, Context, Dim,
};
use crate::definition::Bound;

/// Where a memref's elements are: the one at `[i, j]` is `offset + i * strides[0] + j * strides[1]`
/// elements after the pointer. `None` stands for a number that the type does not fix, or that does
/// not fit an `i64`.
#[doc(alias = "StridedLayoutAttr")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StridedLayout {
    /// The position of the first element.
    pub offset: Option<i64>,
    /// The step along each dimension.
    pub strides: SmallVec<[Option<i64>; 4]>,
}

impl StridedLayout {
    /// The identity layout of a shape. As in MLIR, the strides outside an empty dimension are unknown.
    pub fn row_major(shape: &[Dim]) -> Self {
        let mut strides = smallvec![None; shape.len()];
        let mut inner_elements = Some(1);
        for (stride, &dim) in strides.iter_mut().zip(shape).rev() {
            *stride = inner_elements;
            inner_elements = mul(inner_elements, size_of_dim(dim).filter(|&size| size != 0));
        }
        Self { offset: Some(0), strides }
    }

    /// What a `strided<...>` attribute says, or an affine map that is one linear function of its
    /// dimensions.
    #[track_caller]
    pub fn from_attribute(ctx: &Context, layout: Attribute) -> Option<Self> {
        match layout.kind(ctx) {
            AttributeKind::Strided { strides, offset } => {
                let strides = strides.iter().map(|stride| stride.and_then(known)).collect();
                Some(Self { offset: offset.and_then(known), strides })
            }
            AttributeKind::AffineMap(map) => {
                let [address] = map.results() else { return None };
                let strides = smallvec![Some(0); map.num_dims() as usize];
                let mut layout = Self { offset: Some(0), strides };
                layout.add_terms(address, Some(1))?;
                Some(layout)
            }
            _ => None,
        }
    }

    /// Interns `strided<[...], offset: ...>`.
    #[track_caller]
    pub fn to_attribute(&self, ctx: &Context) -> Attribute {
        let kind = AttributeKind::Strided { strides: self.strides[..].into(), offset: self.offset };
        Attribute::new(ctx, kind).expect("the layout is past the limit on an attribute's size")
    }

    /// The offset, and then the strides.
    pub(super) fn numbers(&self) -> impl Iterator<Item = Option<i64>> {
        [self.offset].into_iter().chain(self.strides.iter().copied())
    }

    /// Adds `factor * expr` to the address, unless it divides. The recursion is bounded by the limit
    /// on an expression's size.
    fn add_terms(&mut self, expr: &AffineExpr, factor: Option<i64>) -> Option<()> {
        match expr.kind() {
            AffineExprKind::Dim(dim) => {
                let stride = &mut self.strides[dim as usize];
                *stride = add(*stride, factor);
            }
            AffineExprKind::Symbol(_) | AffineExprKind::Constant(_) => {
                self.offset = add(self.offset, mul(expr.as_constant(), factor));
            }
            AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
                self.add_terms(lhs, factor)?;
                self.add_terms(rhs, factor)?;
            }
            AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) => {
                let (term, scale) = if rhs.is_symbolic() { (lhs, rhs) } else { (rhs, lhs) };
                self.add_terms(term, mul(factor, scale.as_constant()))?;
            }
            AffineExprKind::Binary(..) => return None,
        }
        Some(())
    }
}

/// `i64::MIN` is reserved for `?`, in MLIR's layouts as in lists of bounds.
fn known(number: i64) -> Option<i64> {
    (number != Bound::DYNAMIC).then_some(number)
}

pub(super) fn add(lhs: Option<i64>, rhs: Option<i64>) -> Option<i64> {
    known(lhs?.checked_add(rhs?)?)
}

/// Zero times an unknown number is zero.
pub(super) fn mul(lhs: Option<i64>, rhs: Option<i64>) -> Option<i64> {
    if lhs == Some(0) || rhs == Some(0) { Some(0) } else { known(lhs?.checked_mul(rhs?)?) }
}

pub(super) fn size_of_dim(dim: Dim) -> Option<i64> {
    dim.size()?.try_into().ok()
}

/// The dimension of a size, which is not negative.
pub(super) fn dim_of_size(size: Bound) -> Option<Dim> {
    match size {
        Bound::Static(size) => size.try_into().ok().map(Dim::Fixed),
        Bound::Dynamic(_) => Some(Dim::Dynamic),
    }
}

/// Whether two numbers can be equal at run time.
pub(super) fn may_be_equal(lhs: Option<i64>, rhs: Option<i64>) -> bool {
    lhs.is_none() || rhs.is_none() || lhs == rhs
}

/// Whether two shapes can be equal at run time.
pub(super) fn are_compatible(lhs: &[Dim], rhs: &[Dim]) -> bool {
    lhs.len() == rhs.len()
        && lhs.iter().zip(rhs).all(|(&lhs, &rhs)| may_be_equal(size_of_dim(lhs), size_of_dim(rhs)))
}
