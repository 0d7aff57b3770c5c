//! Comparisons.

use crate::context::{Attribute, Context, InvalidValue, Registry};
use crate::definition::{AsAttribute, I1, Index, Spelling};
use crate::diagnostic::Diagnostic;
use crate::dialects::arith::IntPredicate;
use crate::ir::{Build, Value};
use crate::rewrite::{Canonicalize, Fold};
use crate::text::{DataSyntax, Parser, Printer};
use crate::{define_data, define_op};

define_op! {
    /// Compares two values of the type `index`.
    pub struct Cmp = "index.cmp" {
        operands: [lhs: Index, rhs: Index],
        results: [result = I1::ty()],
        properties: [predicate as "pred" / set_predicate: Predicate],
        traits: [Pure, LocalFold],
        format: "$predicate `(` $lhs `,` $rhs `)` attr-dict",
        hooks: [Fold, Canonicalize],
    }
}

impl Cmp {
    /// Builds the op from one of arith's predicates.
    #[track_caller]
    pub fn create(
        builder: &mut impl Build,
        lhs: Value,
        rhs: Value,
        predicate: IntPredicate,
    ) -> Self {
        Self::build(builder, lhs, rhs, Predicate(predicate))
    }
}

/// The predicate of a [`Cmp`]. It has arith's cases, but as an [attribute](AsAttribute) it is
/// `#index<cmp_predicate ...>`.
#[doc(alias = "IndexCmpPredicate")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predicate(pub IntPredicate);

impl AsAttribute for Predicate {
    const SUMMARY: &'static str = "an '#index<cmp_predicate ...>'";
    const SPELLING: Spelling = StoredPredicate::SPELLING;

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.cast::<StoredPredicate>(ctx).map(|stored| Self(stored.predicate(ctx)))
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        StoredPredicate::new(ctx, self.0).map(|stored| *stored)
    }
}

define_data! {
    struct StoredPredicate: Attribute = "index.cmp_predicate" {
        parameters: [predicate: IntPredicate],
    }
}

impl DataSyntax for StoredPredicate {
    const NAME_IN_BRACKETS: bool = true;

    fn parse(parser: &mut Parser<'_>) -> Result<(IntPredicate,), Diagnostic> {
        use IntPredicate::*;
        let cases = [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge];
        Ok((parser.one_of(&cases.map(|case| (case.keyword(), case)))?,))
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(self.predicate(printer.context()).keyword());
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.add_data_with_syntax::<StoredPredicate>();
    registry.add_op::<Cmp>();
}
