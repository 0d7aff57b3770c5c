//! Affine maps and integer sets. Each declares every dimension and symbol that its expressions use.

use super::{AffineError, AffineExpr, AffineExprKind};

/// A function from dimensions and symbols to a list of affine results, such as
/// `(d0)[s0] -> (d0 + s0, 1)`.
///
/// ```
/// use ixir::context::{AffineExpr, AffineMap, AffineOp};
///
/// let row = AffineExpr::binary(AffineOp::Mul, &AffineExpr::dim(0), &AffineExpr::symbol(0))?;
/// let offset = AffineExpr::binary(AffineOp::Add, &row, &AffineExpr::dim(1))?;
/// assert!(AffineMap::new(1, 1, [offset.clone()]).is_err());
/// assert_eq!(AffineMap::new(2, 1, [offset])?.results().len(), 1);
/// # Ok::<(), ixir::context::AffineError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    num_dims: u32,
    num_symbols: u32,
    results: Box<[AffineExpr]>,
}

impl AffineMap {
    /// The map with these `results`, unless one uses an undeclared dimension or symbol. Linear in
    /// their number.
    pub fn new(
        num_dims: u32,
        num_symbols: u32,
        results: impl IntoIterator<Item = AffineExpr>,
    ) -> Result<AffineMap, AffineError> {
        let results: Box<[_]> = results.into_iter().collect();
        results.iter().try_for_each(|result| check_declared(result, num_dims, num_symbols))?;
        Ok(AffineMap { num_dims, num_symbols, results })
    }

    /// The map that returns its dimensions in order. Linear in their number.
    #[doc(alias = "getMultiDimIdentityMap")]
    pub fn identity(num_dims: u32) -> AffineMap {
        AffineMap {
            num_dims,
            num_symbols: 0,
            results: (0..num_dims).map(AffineExpr::dim).collect(),
        }
    }

    /// The number of dimensions.
    pub fn num_dims(&self) -> u32 {
        self.num_dims
    }

    /// The number of symbols.
    pub fn num_symbols(&self) -> u32 {
        self.num_symbols
    }

    /// The results.
    pub fn results(&self) -> &[AffineExpr] {
        &self.results
    }

    /// Whether the results are the dimensions in order, whatever symbols there are. Linear in their
    /// number.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::kind).eq((0..self.num_dims).map(AffineExprKind::Dim))
    }

    pub(in crate::context) fn expanded_bytes(&self) -> usize {
        expanded_bytes(self.num_dims, self.num_symbols, self.results.iter())
    }
}

/// The points that meet a list of affine constraints, such as `(d0)[s0] : (d0 - s0 >= 0)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    num_dims: u32,
    num_symbols: u32,
    constraints: Box<[AffineConstraint]>,
}

impl IntegerSet {
    /// The set with these `constraints`, unless one uses an undeclared dimension or symbol. No
    /// constraints at all are stored as `0 == 0`. Linear in their number.
    pub fn new(
        num_dims: u32,
        num_symbols: u32,
        constraints: impl IntoIterator<Item = AffineConstraint>,
    ) -> Result<IntegerSet, AffineError> {
        let mut constraints: Vec<_> = constraints.into_iter().collect();
        constraints
            .iter()
            .try_for_each(|constraint| check_declared(constraint.expr(), num_dims, num_symbols))?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint::Zero(AffineExpr::constant(0)));
        }
        Ok(IntegerSet { num_dims, num_symbols, constraints: constraints.into() })
    }

    /// The number of dimensions.
    pub fn num_dims(&self) -> u32 {
        self.num_dims
    }

    /// The number of symbols.
    pub fn num_symbols(&self) -> u32 {
        self.num_symbols
    }

    /// The constraints, of which there is at least one.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.constraints
    }

    pub(in crate::context) fn expanded_bytes(&self) -> usize {
        expanded_bytes(
            self.num_dims,
            self.num_symbols,
            self.constraints.iter().map(AffineConstraint::expr),
        )
    }
}

/// One condition of an [`IntegerSet`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineConstraint {
    /// `expr == 0`.
    Zero(AffineExpr),
    /// `expr >= 0`.
    NonNegative(AffineExpr),
}

impl AffineConstraint {
    /// The expression that is compared with zero.
    pub fn expr(&self) -> &AffineExpr {
        let (AffineConstraint::Zero(expr) | AffineConstraint::NonNegative(expr)) = self;
        expr
    }
}

fn check_declared(expr: &AffineExpr, num_dims: u32, num_symbols: u32) -> Result<(), AffineError> {
    match (expr.last_dim(), expr.last_symbol()) {
        (Some(dim), _) if dim >= num_dims => Err(AffineError::UndeclaredDim(dim)),
        (_, Some(symbol)) if symbol >= num_symbols => Err(AffineError::UndeclaredSymbol(symbol)),
        _ => Ok(()),
    }
}

/// What a map or set counts for against the size limit: a word for each name, result and operation.
fn expanded_bytes<'a>(
    dims: u32,
    symbols: u32,
    exprs: impl Iterator<Item = &'a AffineExpr>,
) -> usize {
    let nodes: u64 = exprs.map(|expr| 1 + u64::from(expr.operations())).sum();
    usize::try_from(8 * (u64::from(dims) + u64::from(symbols) + nodes)).unwrap_or(usize::MAX)
}
