//! Folds of comparisons and selections.

use std::cmp::Ordering;

use super::elementwise::{budget, dense, evaluate};
use super::{int_like, pair, producer};
use crate::context::{Attribute, Float, Int};
use crate::definition::AsAttribute;
use crate::dialects::arith::*;
use crate::dialects::ub::is_poison;
use crate::ir::{Ir, Value};
use crate::rewrite::{Fold, Folded};

impl Fold for CmpI {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let [lhs, rhs] = pair(*self, ir);
        if lhs == rhs {
            return bool_constant(ir, self.result(ir), self.predicate(ir).accepts(Ordering::Equal));
        }
        match (constants[0], constants[1]) {
            (None, None) => None,
            (None, Some(right)) => tested_bool(self, ir, &right.uniform_int(ir)?).map(Folded::from),
            (Some(_), None) => {
                let swapped = self.predicate(ir).swapped().into_attribute(ir);
                let properties = self.properties(ir).map(|all| all.with(ir, "predicate", swapped));
                Some(Folded::InPlace { operands: [rhs, lhs][..].into(), properties })
            }
            (Some(_), Some(_)) => {
                let predicate = self.predicate(ir);
                evaluate(*self, ir, constants, |[a, b]| Some(bit(predicate.holds(a, b))))
            }
        }
    }
}

impl Fold for CmpF {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let mut floats = constants.iter().filter_map(|&constant| constant?.uniform_float(ir));
        if floats.any(Float::is_nan) {
            return bool_constant(ir, self.result(ir), self.predicate(ir).accepts(None));
        }
        let predicate = constants[0].and(constants[1]).map(|_| self.predicate(ir))?;
        evaluate(*self, ir, constants, |[a, b]: &[Float; 2]| {
            Some(bit(predicate.accepts(a.compare(*b))))
        })
    }
}

impl Fold for Select {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (condition, yes, no) = (self.condition(ir), self.true_value(ir), self.false_value(ir));
        let is_poison = |index: usize| constants[index].is_some_and(|value| is_poison(value, ir));
        let as_bool = |index: usize| constants[index]?.as_bool(ir);
        let value = match constants[0].and_then(|condition| condition.uniform_int(ir)) {
            _ if yes == no => yes,
            Some(condition) if condition.is_zero() => no,
            Some(_) => yes,
            None if is_poison(1) => no,
            None if is_poison(2) => yes,
            None if as_bool(1) == Some(true) && as_bool(2) == Some(false) => condition,
            None if constants[0].is_some() => {
                return select_elements(ir, constants).map(Folded::from);
            }
            None => chosen_by_equality(ir, condition, yes, no)?,
        };
        Some(value.into())
    }
}

impl IntPredicate {
    /// Whether the predicate holds for two integers.
    ///
    /// # Panics
    /// If their widths differ.
    #[doc(alias = "applyCmpPredicate")]
    #[track_caller]
    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        let is_unsigned = matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge);
        self.accepts(if is_unsigned { lhs.ucmp(rhs) } else { lhs.scmp(rhs) })
    }

    /// Whether the predicate holds for operands that compare as `order`. The caller compares them
    /// as signed or unsigned, according to the predicate.
    pub(in crate::dialects) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

impl FloatPredicate {
    /// Whether the predicate holds for operands that compare as `order`, where `None` is unordered.
    pub(in super::super) fn accepts(self, order: Option<Ordering>) -> bool {
        use FloatPredicate::*;
        let Some(order) = order else {
            return matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True);
        };
        match self {
            False | Uno => false,
            True | Ord => true,
            Oeq | Ueq => order.is_eq(),
            One | Une => order.is_ne(),
            Olt | Ult => order.is_lt(),
            Ole | Ule => order.is_le(),
            Ogt | Ugt => order.is_gt(),
            Oge | Uge => order.is_ge(),
        }
    }
}

/// The `i1` value that the comparison equals, as `x` does for `x != false` or `extui(x) != 0`.
fn tested_bool(op: CmpI, ir: &Ir, right: &Int) -> Option<Value> {
    let lhs = op.lhs(ir);
    let (tested, predicate) = match right.width() {
        1 => (lhs, if right.is_zero() { IntPredicate::Ne } else { IntPredicate::Eq }),
        _ if right.is_zero() => {
            let source = producer::<ExtUI>(lhs, ir).map(|extension| extension.input(ir));
            let source = source.or_else(|| Some(producer::<ExtSI>(lhs, ir)?.input(ir)))?;
            (source, IntPredicate::Ne)
        }
        _ => return None,
    };
    (tested.ty(ir) == op.result(ir).ty(ir) && op.predicate(ir) == predicate).then_some(tested)
}

/// `a == b ? a : b` is `b`, and `a != b ? a : b` is `a`.
fn chosen_by_equality(ir: &Ir, condition: Value, yes: Value, no: Value) -> Option<Value> {
    let comparison = producer::<CmpI>(condition, ir)?;
    let compared = pair(*comparison, ir);
    match (compared == [yes, no] || compared == [no, yes]).then(|| comparison.predicate(ir))? {
        IntPredicate::Eq => Some(no),
        IntPredicate::Ne => Some(yes),
        _ => None,
    }
}

/// Selects by element. The elements may be of any number type, so it copies their bytes.
fn select_elements(ir: &Ir, constants: &[Option<Attribute>]) -> Option<Attribute> {
    let elements = |index: usize| constants[index]?.as_dense_elements(ir);
    let (conditions, yes, no) = (elements(0)?.values(), elements(1)?, elements(2)?);
    if yes.is_empty() {
        return dense(ir, yes.ty(), Vec::new());
    }
    let size = yes.values().bytes_at(0)?.len() * conditions.len();
    if size > budget(&[conditions, yes.values(), no.values()]) {
        return None;
    }
    let mut bytes = Vec::with_capacity(size);
    for (index, condition) in conditions.ints().enumerate() {
        let side = if condition.is_zero() { no } else { yes };
        bytes.extend_from_slice(side.values().bytes_at(if side.is_splat() { 0 } else { index })?);
    }
    dense(ir, yes.ty(), bytes)
}

fn bool_constant(ir: &Ir, result: Value, holds: bool) -> Option<Folded> {
    int_like(ir, result.ty(ir), holds.into()).map(Folded::from)
}

fn bit(holds: bool) -> Int {
    Int::from_u64(1, holds.into())
}
