//! Dialects whose definitions are known only in part.

use super::{Attribute, AttributeKind, Context, DialectValue, OpName, Type, TypeKind};

/// Says that a dialect's ops, types and attributes may have interfaces elsewhere that they lack here,
/// as those that are loaded from TableGen do. A check that needs an interface then accepts them, as it
/// does unknown ones. [`Registry::attach_to_dialect`](super::Registry::attach_to_dialect) registers it.
#[derive(Clone, Copy, Debug)]
pub struct PartialDialect;

impl OpName {
    /// Whether the op is unknown, or in a [`PartialDialect`].
    #[track_caller]
    pub fn may_lack_interfaces(self, ctx: &Context) -> bool {
        !self.is_registered(ctx) || is_partial(self.dialect(ctx), ctx)
    }
}

impl Type {
    /// Whether the type is opaque, or in a [`PartialDialect`].
    #[track_caller]
    pub fn may_lack_interfaces(self, ctx: &Context) -> bool {
        match self.kind(ctx) {
            TypeKind::Dialect(value) => is_partial(value.dialect(ctx), ctx),
            kind => matches!(kind, TypeKind::Opaque(_)),
        }
    }
}

impl Attribute {
    /// Whether the attribute is opaque, or in a [`PartialDialect`].
    #[track_caller]
    pub fn may_lack_interfaces(self, ctx: &Context) -> bool {
        match self.kind(ctx) {
            AttributeKind::Dialect { value, .. } => is_partial(value.dialect(ctx), ctx),
            kind => matches!(kind, AttributeKind::Opaque { .. }),
        }
    }
}

impl DialectValue {
    /// What stands before the first dot of its name.
    #[track_caller]
    pub fn dialect<'c>(&self, ctx: &'c Context) -> &'c str {
        self.name(ctx).split_once('.').expect("a registered name has a dialect").0
    }
}

fn is_partial(dialect: &str, ctx: &Context) -> bool {
    ctx.dialect_interface::<PartialDialect>(dialect).is_some()
}
