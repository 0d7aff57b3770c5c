//! Finding and replacing the symbol references inside types and attributes.
//!
//! Both skip values that contain no reference, and visit a shared value only once.

use hashbrown::HashSet;

use super::{Attribute, Context, Interned, InvalidValue, Replacer, Type};

macro_rules! symbol_methods {
    ($($handle:ident),+) => {$(
        impl $handle {
            /// Whether there is a symbol reference anywhere in it, unknown bodies included.
            #[inline]
            #[track_caller]
            pub fn has_symbol_refs(self, ctx: &Context) -> bool {
                Interned::from(self).summary(ctx).has_symbols()
            }

            /// Visits the symbol references in it, in the order of printing. One that occurs
            /// several times is visited at least once. Linear in the parts that hold any.
            #[track_caller]
            pub fn for_each_symbol_ref(self, ctx: &Context, visit: impl FnMut(Attribute)) {
                Interned::from(self).for_each_symbol_ref(ctx, visit);
            }

            /// A copy in which each symbol reference is replaced by what `replace` returns for it,
            /// unless that breaks a rule or limit. Linear in the parts that hold any.
            #[track_caller]
            pub fn replace_symbol_refs(
                self,
                ctx: &Context,
                mut replace: impl FnMut(Attribute) -> Attribute,
            ) -> Result<Self, InvalidValue> {
                let mut replacer = Replacer::new(ctx, |value| match value.as_reference(ctx) {
                    Some(reference) => Some(replace(reference).into()),
                    None => (!value.summary(ctx).has_symbols()).then_some(value),
                });
                replacer.replace(self)
            }
        }
    )+};
}
symbol_methods!(Type, Attribute);

impl Interned {
    /// As [`Attribute::for_each_symbol_ref`].
    #[track_caller]
    pub(crate) fn for_each_symbol_ref(self, ctx: &Context, mut visit: impl FnMut(Attribute)) {
        if self.summary(ctx).has_symbols() {
            visit_refs(ctx, self, &mut HashSet::new(), &mut visit);
        }
    }

    /// The attribute, if this is a symbol reference.
    pub(crate) fn as_reference(self, ctx: &Context) -> Option<Attribute> {
        match self {
            Self::Attribute(attribute) => attribute.as_symbol_ref(ctx).map(|_| attribute),
            _ => None,
        }
    }
}

fn visit_refs(
    ctx: &Context,
    value: Interned,
    entered: &mut HashSet<Interned>,
    visit: &mut dyn FnMut(Attribute),
) {
    if let Some(reference) = value.as_reference(ctx) {
        return visit(reference);
    }
    value.for_each_child(ctx, &mut |child| {
        // References are not added to `entered`, so that a flat dictionary allocates nothing.
        if child.summary(ctx).has_symbols()
            && (child.as_reference(ctx).is_some() || entered.insert(child))
        {
            visit_refs(ctx, child, entered, visit);
        }
    });
}
