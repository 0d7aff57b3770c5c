//! Affine expressions, maps and integer sets, as plain values that need no context.

mod expr;
mod map;
mod simplify;

use std::{error, fmt};

use super::limits::MAX_AFFINE_OPERATIONS;
pub use expr::{AffineExpr, AffineExprKind, AffineOp};
pub use map::{AffineConstraint, AffineMap, IntegerSet};

/// Why an affine expression, map or set could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AffineError {
    /// Both factors of a product, or the right side of a division or modulus, use a dimension.
    NotAffine(AffineOp),
    /// The expression would have more than [`MAX_AFFINE_OPERATIONS`].
    TooLarge,
    /// The dimension at this position is used but not declared.
    UndeclaredDim(u32),
    /// The symbol at this position is used but not declared.
    UndeclaredSymbol(u32),
}

impl fmt::Display for AffineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AffineError::NotAffine(AffineOp::Mul) => {
                f.write_str("this product is not affine: both factors use a dimension")
            }
            AffineError::NotAffine(op) => {
                write!(f, "this '{}' is not affine: its right side uses a dimension", op.spelling())
            }
            AffineError::TooLarge => {
                write!(
                    f,
                    "this affine expression is over the limit of {MAX_AFFINE_OPERATIONS} operations"
                )
            }
            AffineError::UndeclaredDim(position) => {
                write!(f, "dimension d{position} is not declared")
            }
            AffineError::UndeclaredSymbol(position) => {
                write!(f, "symbol s{position} is not declared")
            }
        }
    }
}

impl error::Error for AffineError {}
