//! What the expansions of this layer's macros call. It is public only because they expand in other
//! crates, and may change in any release.

use std::any::TypeId;
use std::borrow::Cow;

pub use super::data::CheckedData;
pub use super::data_interface::{attach_data_fallback, attach_data_interface, cast_data_interface};
pub use super::mistakes::{check_format_names, report_malformed};
use super::{
    Absence, Arity, AsAttribute, Group, OpParts, PropertyDef, Spelling, Trait, TypedOp, ValueDef,
};
use crate::context::{Attribute, Context, InvalidValue, Registry};
use crate::ir::{Build, Edit, Ir, Op};

/// How the registry stores an op's implementation of an interface: as a view whose op is a dummy.
/// A cast copies the view and sets the op.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prototype<I>(pub(super) I);

#[track_caller]
pub fn attach_interface<I: Clone + Send + Sync + 'static>(
    registry: &mut Registry,
    op: &str,
    view: fn(Op) -> I,
) {
    let dummy = Op::from_bits(u64::MAX).expect("these bits are a handle, though of no op");
    registry.attach(op, Prototype(view(dummy)));
}

/// A parameter of `define_keyed_data!`, which stores an `Option` without an array around it.
#[derive(Debug)]
pub struct Keyed<P>(pub P);

impl<P: AsAttribute> AsAttribute for Keyed<P> {
    const SUMMARY: &'static str = P::SUMMARY;
    const SPELLING: Spelling = P::KEYED_SPELLING;

    fn summary() -> Cow<'static, str> {
        P::keyed_summary()
    }

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        P::from_keyed(ctx, attribute).map(Self)
    }

    fn try_into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        self.0.try_into_keyed(ctx)
    }
}

#[inline(always)]
pub fn cast<T: TypedOp>(op: Op, ir: &Ir) -> Option<T> {
    (op.name(ir).entry(ir)?.wrapper == TypeId::of::<T>()).then(|| T::wrap(op))
}

#[inline(always)]
#[track_caller]
pub fn build<T: TypedOp>(builder: &mut impl Build, parts: OpParts<'_>) -> T {
    let has_operand_type = |result: usize| {
        T::DEF.traits.contains(Trait::SameOperandsAndResultType)
            && T::DEF.results[result].rule.is_none()
    };
    T::wrap(super::build::build(T::op_name(builder), builder, parts, has_operand_type))
}

#[inline]
#[track_caller]
pub fn optional_property<T: TypedOp, P: AsAttribute>(op: T, ir: &Ir, index: usize) -> Option<P> {
    let def = &T::DEF.properties[index];
    let stored = stored_property(*op, ir, def.key);
    let attribute = match (stored, def.absence) {
        (Some(attribute), _) => attribute,
        (None, Absence::Default(make)) => make(ir),
        (None, _) => return None,
    };
    Some(T::DEF.expect(P::from_attribute(ir, attribute)))
}

/// It is not inlined, since every accessor of a property calls it.
#[inline(never)]
#[track_caller]
fn stored_property(op: Op, ir: &Ir, key: &str) -> Option<Attribute> {
    op.property(ir, key)
}

#[inline]
#[track_caller]
pub fn property<T: TypedOp, P: AsAttribute>(op: T, ir: &Ir, index: usize) -> P {
    T::DEF.expect(optional_property(op, ir, index))
}

#[track_caller]
pub fn set_property<T: TypedOp, P: AsAttribute>(
    op: T,
    editor: &mut impl Edit,
    index: usize,
    value: Option<P>,
) {
    let (ir, key) = (editor.ir(), T::DEF.properties[index].key);
    let empty = Attribute::empty_dictionary(ir);
    let old = op.properties(ir).unwrap_or(empty);
    let new = match value {
        Some(value) => old.with(ir, key, value.into_attribute(ir)),
        None => old.without(ir, key),
    };
    editor.set_properties(*op, (new != empty).then_some(new));
}

macro_rules! positions {
    ($($function:ident in $def:ty, $($field:ident).+;)*) => {$(
        /// The index of the entry called `name`, found at compile time.
        pub const fn $function(defs: &[$def], name: &str) -> Option<usize> {
            let mut index = 0;
            while index < defs.len() {
                if same(defs[index].$($field).+, name) {
                    return Some(index);
                }
                index += 1;
            }
            None
        }
    )*};
}

positions! {
    value_position in ValueDef, group.name;
    group_position in Group, name;
    property_position in PropertyDef, name;
}

/// Whether the group at `index` and all before it have one member each, so that `index` is also the
/// number of its member.
pub const fn is_fixed(defs: &[ValueDef], index: usize) -> bool {
    let mut singles = 0;
    while singles < defs.len() && matches!(defs[singles].group.arity, Arity::Single) {
        singles += 1;
    }
    index < singles
}

/// The name that an identifier declares: `type` for `r#type`.
pub const fn unraw(identifier: &str) -> &str {
    match identifier.as_bytes() {
        [b'r', b'#', ..] => identifier.split_at(2).1,
        _ => identifier,
    }
}

/// `a == b`, which a constant cannot evaluate.
pub(super) const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
