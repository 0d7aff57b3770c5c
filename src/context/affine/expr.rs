//! Affine expressions: immutable trees with shared subtrees.
//!
//! A tree's size is limited, counting a shared subtree each time it occurs. That bounds both the
//! depth of any recursion over it and the cost of any one operation on it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_integer::gcd;

use super::{AffineError, simplify};
use crate::context::limits::MAX_AFFINE_OPERATIONS;

/// An integer expression over numbered dimensions and symbols. Cloning one takes constant time;
/// comparing and hashing are linear in its size.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

/// The outermost form of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AffineExprKind<'a> {
    /// The dimension at a position.
    Dim(u32),
    /// The symbol at a position.
    Symbol(u32),
    /// An integer.
    Constant(i64),
    /// An operation, with its left and right sides.
    Binary(AffineOp, &'a AffineExpr, &'a AffineExpr),
}

/// An operation in an [`AffineExpr`]. To negate is to multiply by -1, and to subtract is to add the
/// negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// Addition.
    Add,
    /// Multiplication.
    Mul,
    /// Division, rounded down.
    FloorDiv,
    /// Division, rounded up.
    CeilDiv,
    /// The remainder of [`FloorDiv`](AffineOp::FloorDiv).
    Mod,
}

impl AffineOp {
    /// The operator in the text format.
    #[inline]
    pub fn spelling(self) -> &'static str {
        match self {
            AffineOp::Add => "+",
            AffineOp::Mul => "*",
            AffineOp::FloorDiv => "floordiv",
            AffineOp::CeilDiv => "ceildiv",
            AffineOp::Mod => "mod",
        }
    }
}

impl AffineExpr {
    /// The dimension at `position`.
    #[doc(alias = "getAffineDimExpr")]
    pub const fn dim(position: u32) -> AffineExpr {
        AffineExpr(Repr::Dim(position))
    }

    /// The symbol at `position`.
    #[doc(alias = "getAffineSymbolExpr")]
    pub const fn symbol(position: u32) -> AffineExpr {
        AffineExpr(Repr::Symbol(position))
    }

    /// The integer `value`.
    #[doc(alias = "getAffineConstantExpr")]
    pub const fn constant(value: i64) -> AffineExpr {
        AffineExpr(Repr::Constant(value))
    }

    /// `lhs op rhs`, simplified as MLIR does it: constants are folded and moved to the right, like
    /// terms that meet are merged, and exact divisions are carried out. At worst linear in the
    /// operands' size. Fails if the result would not be affine, or would be too large.
    #[doc(alias = "getAffineBinaryOpExpr")]
    pub fn binary(
        op: AffineOp,
        lhs: &AffineExpr,
        rhs: &AffineExpr,
    ) -> Result<AffineExpr, AffineError> {
        let affine =
            op == AffineOp::Add || rhs.is_symbolic() || (op == AffineOp::Mul && lhs.is_symbolic());
        if !affine {
            return Err(AffineError::NotAffine(op));
        }
        let expr = simplify::build(op, lhs, rhs);
        if expr.operations() > MAX_AFFINE_OPERATIONS {
            Err(AffineError::TooLarge)
        } else {
            Ok(expr)
        }
    }

    /// The outermost form.
    pub fn kind(&self) -> AffineExprKind<'_> {
        match &self.0 {
            Repr::Dim(position) => AffineExprKind::Dim(*position),
            Repr::Symbol(position) => AffineExprKind::Symbol(*position),
            Repr::Constant(value) => AffineExprKind::Constant(*value),
            Repr::Binary(node) => AffineExprKind::Binary(node.op, &node.lhs, &node.rhs),
        }
    }

    /// The value, if this is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let Repr::Constant(value) = self.0 { Some(value) } else { None }
    }

    /// Whether no dimension is used.
    #[doc(alias = "isSymbolicOrConstant")]
    pub fn is_symbolic(&self) -> bool {
        self.last_dim().is_none()
    }

    /// A number that divides every value of the expression: the greatest that follows from its
    /// structure.
    #[doc(alias = "getLargestKnownDivisor")]
    pub fn known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Dim(_) | Repr::Symbol(_) => 1,
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(node) => node.known_divisor,
        }
    }

    /// The two sides, if the outermost operation is `op`.
    pub(crate) fn sides(&self, op: AffineOp) -> Option<(&AffineExpr, &AffineExpr)> {
        match &self.0 {
            Repr::Binary(node) if node.op == op => Some((&node.lhs, &node.rhs)),
            _ => None,
        }
    }

    /// The two sides, if the outermost operation is `op` and its right side a constant.
    pub(crate) fn with_constant(&self, op: AffineOp) -> Option<(&AffineExpr, i64)> {
        let (lhs, rhs) = self.sides(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// `lhs op rhs`, without simplification.
    pub(super) fn node(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> AffineExpr {
        let (left, right) = (lhs.known_divisor(), rhs.known_divisor());
        let known_divisor = match op {
            AffineOp::Add | AffineOp::Mod if left == 1 || right == 1 => 1,
            AffineOp::Add | AffineOp::Mod => gcd(left, right),
            AffineOp::Mul => left.checked_mul(right).unwrap_or(left.max(right)),
            _ if rhs.as_constant().is_some() && left.checked_rem(right) == Some(0) => left / right,
            _ => 1,
        };
        AffineExpr(Repr::Binary(Arc::new(Node {
            operations: 1 + lhs.operations() + rhs.operations(),
            last_dim: lhs.last_dim().max(rhs.last_dim()),
            last_symbol: lhs.last_symbol().max(rhs.last_symbol()),
            known_divisor,
            op,
            rhs: rhs.clone(),
            lhs: lhs.clone(),
        })))
    }

    /// The highest position of a dimension that is used.
    pub(super) fn last_dim(&self) -> Option<u32> {
        match &self.0 {
            Repr::Dim(position) => Some(*position),
            Repr::Binary(node) => node.last_dim,
            _ => None,
        }
    }

    /// The highest position of a symbol that is used.
    pub(super) fn last_symbol(&self) -> Option<u32> {
        match &self.0 {
            Repr::Symbol(position) => Some(*position),
            Repr::Binary(node) => node.last_symbol,
            _ => None,
        }
    }

    pub(crate) fn operations(&self) -> u32 {
        if let Repr::Binary(node) = &self.0 { node.operations } else { 0 }
    }
}

impl fmt::Debug for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            AffineExprKind::Dim(position) => write!(f, "d{position}"),
            AffineExprKind::Symbol(position) => write!(f, "s{position}"),
            AffineExprKind::Constant(value) => write!(f, "{value}"),
            AffineExprKind::Binary(op, lhs, rhs) => {
                write!(f, "({lhs:?} {} {rhs:?})", op.spelling())
            }
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(Arc<Node>),
}

/// The cached fields come first, so that most unequal trees differ before their children are
/// compared.
#[derive(PartialEq, Eq)]
struct Node {
    operations: u32,
    last_dim: Option<u32>,
    last_symbol: Option<u32>,
    known_divisor: u64,
    op: AffineOp,
    rhs: AffineExpr,
    lhs: AffineExpr,
}

/// The cached fields are derived from these.
impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.op, &self.lhs, &self.rhs).hash(state);
    }
}
