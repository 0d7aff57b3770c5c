//! Constants.

use crate::context::{Attribute, Context, InvalidValue, Type};
use crate::define_op;
use crate::definition::{AsAttribute, I1, Index};
use crate::diagnostic::Diagnostic;
use crate::ir::{Build, Ir, Op};
use crate::rewrite::{Fold, Folded, Rewriter};
use crate::text::{NameValues, Names, OpParser, OpPrinter, Parsed, Syntax};

define_op! {
    /// An `index`.
    pub struct Constant = "index.constant" {
        results: [result = Index::ty()],
        properties: [value: IndexValue],
        traits: [Constant],
        hooks: [Syntax, NameValues, Fold],
    }

    /// An `i1`, to which a comparison folds.
    pub struct BoolConstant = "index.bool.constant" {
        results: [result = I1::ty()],
        properties: [value: bool],
        traits: [Constant],
        format: "attr-dict $value",
        hooks: [NameValues, Fold],
    }
}

/// A number that as an [attribute](AsAttribute) has the type `index`.
#[doc(alias = "IndexAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IndexValue(pub i64);

impl AsAttribute for IndexValue {
    const SUMMARY: &'static str = "an 'index'";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        let value = attribute.as_int(ctx)?.to_i64()?;
        attribute.ty(ctx)?.is_index(ctx).then_some(Self(value))
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        Ok(Attribute::from_i64(ctx, Type::index(ctx), self.0))
    }
}

impl Constant {
    /// Builds the op from a number.
    #[track_caller]
    pub fn create(builder: &mut impl Build, value: i64) -> Self {
        Self::build(builder, IndexValue(value))
    }
}

impl Syntax for Constant {
    fn parse(p: &mut OpParser<'_>) -> Result<Parsed, Diagnostic> {
        let index = Type::index(p.context());
        p.attr_dict()?;
        let value = p.attribute_of_type(index)?;
        p.add_property("value", value);
        p.add_results(&[index]);
        p.done()
    }

    fn print(self, p: &mut OpPrinter<'_>) -> Option<()> {
        p.attr_dict(&["value"]);
        p.text(" ");
        p.integer(self.value(p.ir()).0);
        Some(())
    }
}

impl NameValues for Constant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.result(ir), format_args!("idx{}", self.value(ir).0));
    }
}

impl NameValues for BoolConstant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.result(ir), self.value(ir));
    }
}

impl Fold for Constant {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        self.property(ir, "value").map(Folded::from)
    }
}

impl Fold for BoolConstant {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        self.property(ir, "value").map(Folded::from)
    }
}

/// The dialect has no constants of other integer types, so a cast to one stays.
pub(super) fn materialize(rw: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Op> {
    if value.ty(rw) != Some(ty) {
        return None;
    }
    match IndexValue::from_attribute(rw, value) {
        Some(number) => Some(*Constant::build(rw, number)),
        None => value.as_bool(rw).map(|holds| *BoolConstant::build(rw, holds)),
    }
}
