//! Folding: replacing an op by existing values or by constants, without a pattern.

use smallvec::SmallVec;

use super::Rewriter;
use super::closures::Materializer;
use crate::context::{Attribute, OpName, Type};
use crate::define_interface;
use crate::definition::Trait;
use crate::ir::{Build, Ir, Op, Value};

define_interface! {
    /// An op that can sometimes be simplified without creating any op but a constant. For that,
    /// its dialect needs a [`MaterializeConstant`].
    pub trait Fold as AnyFold {
        /// What the op folds to, or `None` if it does not fold. `constants` has the value of each
        /// operand that is constant. An op with [`Trait::Constant`] must always return its value.
        fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded>;
    }
}

/// The result of a [`Fold`] hook. A [`Value`] or an [`Attribute`] converts into it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Folded {
    /// The replacement for the op's only result.
    One(FoldResult),
    /// The replacement for each of the op's results.
    Many(SmallVec<[FoldResult; 2]>),
    /// The op stays, with other operands or properties.
    InPlace {
        /// All its operands.
        operands: SmallVec<[Value; 2]>,
        /// All its properties.
        properties: Option<Attribute>,
    },
}

/// What one result folds to. It has that result's type.
#[doc(alias = "OpFoldResult")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    /// An existing value.
    Value(Value),
    /// A constant, for the op's dialect to [materialize](MaterializeConstant).
    Constant(Attribute),
}

/// Builds the constant op for a value of a type, or nothing if the dialect has none for it. It
/// edits no other op.
/// [`Registry::attach_to_dialect`](crate::context::Registry::attach_to_dialect) registers it. In a
/// dialect without one, a fold to a constant is not carried out, and gives a warning.
#[doc(alias = "materializeConstant")]
#[derive(Clone, Copy, Debug)]
pub struct MaterializeConstant(pub fn(&mut Rewriter<'_>, Attribute, Type) -> Option<Op>);

/// Folding.
impl Rewriter<'_> {
    /// Folds an op, and returns whether that changed or replaced it. If it folds to constants,
    /// their ops are created just before it.
    ///
    /// # Panics
    /// If the op is detached and folds to a constant, or if its [`Fold`] hook returns the wrong
    /// number or types of results.
    #[doc(alias = "tryFold")]
    #[track_caller]
    pub fn fold(&mut self, op: Op) -> bool {
        let hook = op
            .cast::<AnyFold>(self)
            .filter(|_| !op.has_trait(self, Trait::Constant) && !op.has_mixed_types(self));
        let Some(hook) = hook else { return false };
        let constants: SmallVec<[_; 4]> =
            op.operands(self).map(|operand| operand.constant(self)).collect();
        let Some(folded) = hook.fold(self, &constants) else { return false };
        let (name, location) = (op.name(self), self.loc());
        let changed = self.restoring_point(|rewriter| {
            rewriter.prepare_for(op);
            rewriter.apply_fold(op, folded, |rewriter, value, ty| {
                rewriter.materialize_constant(name, value, ty)
            })
        });
        self.set_loc(location);
        changed
    }

    /// Creates a constant op at the insertion point, in the dialect of the op name `dialect_of`.
    /// That is how a pass that knows no dialect replaces an op's result by a constant.
    ///
    /// Returns `None` if the dialect has no [`MaterializeConstant`] hook, or no op for this value
    /// and type. It does not look for an equal constant that exists already.
    ///
    /// ```
    /// use ixir::prelude::*;
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("%c = arith.constant 1 : i8  %s = arith.addi %c, %c : i8")?;
    /// let (add, byte) = (module.walk(&ir).nth(1).unwrap(), Type::integer(&ir, 8));
    ///
    /// let rw = &mut Rewriter::new(&mut ir);
    /// rw.set_insert_point(InsertPoint::Before(add));
    /// let two = rw.materialize_constant(add.name(rw), Attribute::from_i64(rw, byte, 2), byte);
    /// rw.replace_op_with(add, two.unwrap());
    /// assert!(module.display(&ir).to_string().contains("arith.constant 2 : i8"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    ///
    /// # Panics
    /// If the hook creates an op and there is no insertion point.
    #[doc(alias = "materializeConstant")]
    #[track_caller]
    pub fn materialize_constant(
        &mut self,
        dialect_of: OpName,
        value: Attribute,
        ty: Type,
    ) -> Option<Op> {
        Materializer::of(dialect_of.dialect(self), self)?.build(self, value, ty)
    }

    /// Applies the result of a fold hook. Returns false if that would change nothing, or if a
    /// constant cannot be created.
    #[inline]
    pub(super) fn apply_fold(
        &mut self,
        op: Op,
        folded: Folded,
        mut constant: impl FnMut(&mut Self, Attribute, Type) -> Option<Op>,
    ) -> bool {
        let results = match &folded {
            Folded::One(result) => std::slice::from_ref(result),
            Folded::Many(results) => results,
            Folded::InPlace { operands, properties } => {
                let before = self.revision();
                self.set_operands(op, operands);
                self.set_properties(op, *properties);
                return self.revision() != before;
            }
        };
        assert!(
            results.len() == op.num_results(self),
            "'{}' folds to the wrong number of results",
            op.name(self).as_str(self)
        );
        if let &[result] = results {
            let new = self.folded_value(op, op.result(self, 0), result, &mut constant);
            return new.inspect(|&new| self.replace_op(op, &[new])).is_some();
        }
        let mut values = SmallVec::<[Value; 2]>::new();
        for (&result, old) in results.iter().zip(op.results(self)) {
            let Some(new) = self.folded_value(op, old, result, &mut constant) else {
                self.erase_unused_constants(&values);
                return false;
            };
            values.push(new);
        }
        self.replace_op(op, &values);
        true
    }

    /// The value that replaces `old`, a result of `op`. `None` if the fold has to be abandoned.
    #[inline(always)]
    fn folded_value(
        &mut self,
        op: Op,
        old: Value,
        result: FoldResult,
        constant: &mut impl FnMut(&mut Self, Attribute, Type) -> Option<Op>,
    ) -> Option<Value> {
        let ty = old.ty(self);
        let (new, hook) = match result {
            // In a graph region, an op can be its own operand.
            FoldResult::Value(value) if value.defining_op(self) == Some(op) => return None,
            FoldResult::Value(value) => (value, "Fold"),
            FoldResult::Constant(value) => {
                (constant(self, value, ty)?.result(self, 0), "MaterializeConstant")
            }
        };
        assert!(
            new.ty(self) == ty,
            "'{}' folds to a value of another type: {hook} gave '{}' for '{}'",
            op.name(self).as_str(self),
            new.ty(self).brief(self),
            ty.brief(self)
        );
        Some(new)
    }

    #[cold]
    fn erase_unused_constants(&mut self, values: &[Value]) {
        for value in values {
            if value.is_live(self) && value.use_empty(self) && value.constant(self).is_some() {
                value.defining_op(self).into_iter().for_each(|op| self.erase_op(op));
            }
        }
    }
}

impl Folded {
    /// Whether a result folds to a constant.
    #[inline]
    pub(super) fn has_constant(&self) -> bool {
        let is_constant = |result: &FoldResult| matches!(result, FoldResult::Constant(_));
        match self {
            Self::One(result) => is_constant(result),
            Self::Many(results) => results.iter().any(is_constant),
            Self::InPlace { .. } => false,
        }
    }
}

macro_rules! conversions {
    ($($source:ident as $case:ident),*) => {$(
        impl From<$source> for FoldResult {
            #[inline]
            fn from(result: $source) -> Self {
                Self::$case(result)
            }
        }

        impl From<$source> for Folded {
            #[inline]
            fn from(result: $source) -> Self {
                Self::One(result.into())
            }
        }
    )*};
}

conversions!(Value as Value, Attribute as Constant);
