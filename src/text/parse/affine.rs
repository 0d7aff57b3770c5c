//! Affine maps and integer sets. Open parentheses are kept on a stack, so nothing here recurses.

use std::mem;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::cursor::excerpt;
use super::{Parser, Position, Result};
use crate::context::limits::MAX_AFFINE_OPERATIONS;
use crate::context::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};

/// Operations on larger operands than this seldom repeat, and are slow to look up.
const MAX_SHARED_OPERATIONS: u32 = 1;

impl<'a> Parser<'a> {
    /// `(d0)[s0] -> (d0 + s0)`: what stands inside `affine_map<>`.
    #[doc(alias = "parseAffineMap")]
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let (at, mut names, mut results) =
            (self.position(), Names::default(), SmallVec::<[_; 4]>::new());
        self.affine_names(&mut names)?;
        self.expect("->")?;
        self.delimited_list("(", ")", |p| {
            p.affine_expr(&names).map(|result| results.push(result))
        })?;
        AffineMap::new(names.dims, names.symbols(), results)
            .map_err(|error| self.error_at(at, error))
    }

    /// `(d0)[s0] : (d0 >= s0)`: what stands inside `affine_set<>`.
    #[doc(alias = "parseIntegerSet")]
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let (at, mut names, mut constraints) = (self.position(), Names::default(), Vec::new());
        self.affine_names(&mut names)?;
        self.expect(":")?;
        self.delimited_list("(", ")", |p| {
            p.affine_constraint(&names).map(|one| constraints.push(one))
        })?;
        IntegerSet::new(names.dims, names.symbols(), constraints)
            .map_err(|error| self.error_at(at, error))
    }

    /// Reads the declarations into `names`, which is empty.
    fn affine_names(&mut self, names: &mut Names<'a>) -> Result<()> {
        self.delimited_list("(", ")", |p| p.affine_name(names))?;
        names.dims = names.count;
        if self.at("[") { self.delimited_list("[", "]", |p| p.affine_name(names)) } else { Ok(()) }
    }

    fn affine_name(&mut self, names: &mut Names<'a>) -> Result<()> {
        let (at, name) = (self.position(), self.word().ok_or_else(|| self.expected("a name"))?);
        if names.position(name).is_some() {
            return Err(self.error_at(at, format_args!("'{}' is declared twice", excerpt(name))));
        }
        names.push(name);
        Ok(())
    }

    fn affine_constraint(&mut self, names: &Names<'_>) -> Result<AffineConstraint> {
        let (mut lhs, at, relation) = (self.affine_expr(names)?, self.position(), self.peek());
        if !((self.eat(">") || self.eat("<") || self.eat("=")) && self.eat("=")) {
            return Err(self.error_at(at, "expected '>=', '<=' or '=='"));
        }
        let mut rhs = self.affine_expr(names)?;
        if relation == b'<' {
            mem::swap(&mut lhs, &mut rhs);
        }
        let negated = self.negated(at, &rhs)?;
        let difference = self.affine_binary(at, AffineOp::Add, &lhs, &negated)?;
        Ok(if relation == b'=' {
            AffineConstraint::Zero(difference)
        } else {
            AffineConstraint::NonNegative(difference)
        })
    }

    fn affine_expr(&mut self, names: &Names<'_>) -> Result<AffineExpr> {
        let (mut group, mut enclosing) = (Group::default(), Vec::new());
        loop {
            while self.eat("-") {
                group.negations += 1;
            }
            if self.at("(") {
                let limit = MAX_AFFINE_OPERATIONS;
                if enclosing.len() == limit as usize {
                    return Err(self.error(format_args!(
                        "parentheses nest deeper than the limit of {limit} levels"
                    )));
                }
                self.advance(1);
                enclosing.push(mem::take(&mut group));
                continue;
            }
            let mut operand = self.affine_leaf(names, &mut group)?;
            while let Some(whole) = self.affine_operator(&mut group, operand)? {
                let Some(outer) = enclosing.pop() else { return Ok(whole) };
                self.expect(")")?;
                (group, operand) = (outer, whole);
            }
        }
    }

    #[inline(always)]
    fn affine_leaf(&mut self, names: &Names<'_>, group: &mut Group) -> Result<AffineExpr> {
        let at = self.position();
        if let Some(name) = self.word() {
            return names.expr(name).ok_or_else(|| {
                let name = excerpt(name);
                self.error_at(at, format_args!("'{name}' is not a declared dimension or symbol"))
            });
        }
        if !self.peek().is_ascii_digit() {
            return Err(self.expected("an affine expression"));
        }
        let mut value: i128 = self.integer_as()?;
        // `i64::MIN` fits only together with its sign, so one minus is applied here.
        if group.negations > 0 {
            (value, group.negations) = (-value, group.negations - 1);
        }
        let value = value
            .try_into()
            .map_err(|_| self.error_at(at, "this constant does not fit in 64 signed bits"))?;
        Ok(AffineExpr::constant(value))
    }

    /// Gives `group` its next operand, and consumes the operator after that. If there is none, the
    /// group is complete and its value is returned.
    fn affine_operator(
        &mut self,
        group: &mut Group,
        mut value: AffineExpr,
    ) -> Result<Option<AffineExpr>> {
        let at = self.position();
        for _ in 0..mem::take(&mut group.negations) {
            value = self.negated(at, &value)?;
        }
        let lhs = self.apply_pending(&mut group.product, value)?;
        let op = match self.peek() {
            b'*' if self.eat("*") => Some(AffineOp::Mul),
            b'f' if self.eat_keyword(AffineOp::FloorDiv.spelling()) => Some(AffineOp::FloorDiv),
            b'c' if self.eat_keyword(AffineOp::CeilDiv.spelling()) => Some(AffineOp::CeilDiv),
            b'm' if self.eat_keyword(AffineOp::Mod.spelling()) => Some(AffineOp::Mod),
            _ => None,
        };
        if let Some(op) = op {
            group.product = Some(Pending { lhs, op, at, subtracts: false });
            return Ok(None);
        }
        let lhs = self.apply_pending(&mut group.sum, lhs)?;
        let subtracts = self.eat("-");
        if !subtracts && !self.eat("+") {
            return Ok(Some(lhs));
        }
        group.sum = Some(Pending { lhs, op: AffineOp::Add, at, subtracts });
        Ok(None)
    }

    /// Applies the `pending` operation, if there is one, with `rhs` as its right side.
    #[inline(always)]
    fn apply_pending(
        &mut self,
        pending: &mut Option<Pending>,
        rhs: AffineExpr,
    ) -> Result<AffineExpr> {
        let Some(Pending { lhs, op, at, subtracts }) = pending.take() else { return Ok(rhs) };
        let rhs = match rhs.as_constant() {
            _ if !subtracts => rhs,
            // MLIR prints adding `i64::MIN` as subtracting it.
            Some(i64::MIN) => rhs,
            _ => self.negated(at, &rhs)?,
        };
        self.affine_binary(at, op, &lhs, &rhs)
    }

    fn negated(&mut self, at: Position, expr: &AffineExpr) -> Result<AffineExpr> {
        self.affine_binary(at, AffineOp::Mul, expr, &AffineExpr::constant(-1))
    }

    fn affine_binary(
        &mut self,
        at: Position,
        op: AffineOp,
        lhs: &AffineExpr,
        rhs: &AffineExpr,
    ) -> Result<AffineExpr> {
        let build = |p: &Self| AffineExpr::binary(op, lhs, rhs).map_err(|why| p.error_at(at, why));
        if lhs.operations() + rhs.operations() > MAX_SHARED_OPERATIONS {
            return build(self);
        }
        let key = match self.known_terms.get(|| Some((op, lhs.clone(), rhs.clone()))) {
            Ok((_, term)) => return Ok(term),
            Err(key) => key,
        };
        let term = build(self)?;
        if let Some(key) = key {
            self.known_terms.insert(key, term.clone());
        }
        Ok(term)
    }
}

/// The names of the dimensions and then the symbols that a map or set declares. The limit on the
/// length of a text keeps their number within 32 bits.
#[derive(Default)]
struct Names<'a> {
    /// The first names, which are searched linearly. Nearly all maps have too few to be worth
    /// hashing.
    first: [&'a [u8]; 8],
    others: HashMap<&'a [u8], u32>,
    count: u32,
    dims: u32,
}

impl<'a> Names<'a> {
    fn symbols(&self) -> u32 {
        self.count - self.dims
    }

    fn expr(&self, name: &[u8]) -> Option<AffineExpr> {
        let position = self.position(name)?;
        Some(position.checked_sub(self.dims).map_or(AffineExpr::dim(position), AffineExpr::symbol))
    }

    #[inline]
    fn position(&self, name: &[u8]) -> Option<u32> {
        let mut first = self.first.iter().take(self.count as usize);
        match first.position(|known| known.last() == name.last() && *known == name) {
            Some(position) => Some(position as u32),
            None => self.others.get(name).copied(),
        }
    }

    fn push(&mut self, name: &'a [u8]) {
        match self.first.get_mut(self.count as usize) {
            Some(place) => *place = name,
            None => _ = self.others.insert(name, self.count),
        }
        self.count += 1;
    }
}

/// The state of operator-precedence parsing within one pair of parentheses: the operators that wait
/// for their next operand, from the loosest binding to the tightest.
#[derive(Default)]
struct Group {
    sum: Option<Pending>,
    product: Option<Pending>,
    negations: usize,
}

/// An operation that lacks its right side.
struct Pending {
    lhs: AffineExpr,
    op: AffineOp,
    at: Position,
    subtracts: bool,
}
