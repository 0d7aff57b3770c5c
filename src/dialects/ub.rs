//! The ub dialect: poison values and unreachable code.

use crate::context::{Attribute, Context, InvalidValue, Registry, Type};
use crate::definition::{AnyType, AsAttribute};
use crate::ir::{Ir, Op};
use crate::rewrite::{Fold, Folded, Inlining, MaterializeConstant, Rewriter};
use crate::{define_data, define_op};

/// Adds the dialect.
pub fn register(registry: &mut Registry) {
    registry.add_data::<FullPoison>();
    registry.attach_to_dialect("ub", MaterializeConstant(materialize));
    registry.attach_to_dialect("ub", Inlining::ALLOWED);
    crate::add_ops!(registry: Poison, Unreachable);
}

define_op! {
    /// A poison value: deferred undefined behaviour, which spreads to the values computed from it.
    pub struct Poison = "ub.poison" {
        results: [result: AnyType],
        properties: [value / set_value: PoisonKind = PoisonKind::Full],
        traits: [Constant],
        format: "attr-dict (`<` $value^ `>`)? `:` type($result)",
        hooks: [Fold],
    }

    /// A terminator that control flow never reaches.
    pub struct Unreachable = "ub.unreachable" {
        traits: [Terminator],
        format: "attr-dict",
    }
}

/// How much of a value is poison.
#[doc(alias = "PoisonAttr", alias = "PoisonAttrInterface")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PoisonKind {
    /// All of it. As an [attribute](AsAttribute), this is `#ub.poison`.
    Full,
    /// The part that this attribute of an unknown dialect describes.
    Other(Attribute),
}

impl AsAttribute for PoisonKind {
    const SUMMARY: &'static str = "a kind of poison";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        match attribute.cast::<FullPoison>(ctx) {
            Some(_) => Some(Self::Full),
            None => attribute.may_lack_interfaces(ctx).then_some(Self::Other(attribute)),
        }
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        match self {
            Self::Full => FullPoison::new(ctx).map(|poison| *poison),
            Self::Other(attribute) => Ok(attribute),
        }
    }
}

impl Fold for Poison {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value(ir).into_attribute(ir).into())
    }
}

/// Whether a constant, such as an operand's value in a [`Fold`] hook, is entirely poison.
#[inline]
pub fn is_poison(constant: Attribute, ctx: &Context) -> bool {
    constant.cast::<FullPoison>(ctx).is_some()
}

/// Builds a [`Poison`] if `value` [is poison](is_poison). A dialect whose folds pass poison on calls
/// this from its [`MaterializeConstant`].
pub fn materialize(rw: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Op> {
    is_poison(value, rw).then(|| *Poison::build(rw, ty))
}

define_data! {
    struct FullPoison: Attribute = "ub.poison" {}
}
