//! What the expansions of this layer's macros call. It is public only because they expand in other
//! crates, and may change in any release.

use std::any::TypeId;

use smallvec::SmallVec;

pub use super::data::CheckedData;
use super::infer::{Inference, Part};
use super::{Absence, AsAttribute, Group, OpInfo, PropertyDef, Trait, TypedOp, ValueDef};
use crate::context::{Attribute, NamedAttribute, Type};
use crate::ir::{Block, Build, Edit, Ir, NewOp, Op, Value};

/// The arguments of a generated `build`, group by group.
#[derive(Debug)]
pub struct Parts<'a> {
    pub operands: &'a [&'a [Value]],
    /// `None` for a result whose type is inferred.
    pub results: &'a [Option<&'a [Type]>],
    pub properties: &'a [Option<Attribute>],
    pub successors: &'a [&'a [Block]],
    pub regions: usize,
}

#[inline]
pub fn cast<T: TypedOp>(op: Op, ir: &Ir) -> Option<T> {
    (op.name(ir).entry(ir)?.wrapper == TypeId::of::<T>()).then(|| T::wrap(op))
}

#[inline]
#[track_caller]
pub fn build<T: TypedOp>(builder: &mut impl Build, parts: Parts<'_>) -> T {
    let name = T::op_name(builder);
    let info = name.interface::<OpInfo>(builder).expect("every registered op has it");
    let (results, properties) = complete(info, builder, &parts);
    let attributes = info.attributes(builder, None);
    let operands: SmallVec<[Value; 4]> =
        parts.operands.iter().copied().flatten().copied().collect();
    let successors: SmallVec<[Block; 2]> =
        parts.successors.iter().copied().flatten().copied().collect();
    let op = NewOp::new(name).operands(&operands).results(&results).successors(&successors);
    T::wrap(builder.create(op.regions(parts.regions).properties(properties).attributes(attributes)))
}

/// The result types and properties, with all that the declaration settles filled in.
#[track_caller]
fn complete(info: &OpInfo, ir: &Ir, parts: &Parts<'_>) -> (SmallVec<[Type; 2]>, Option<Attribute>) {
    let mut results = SmallVec::new();
    for (index, given) in parts.results.iter().enumerate() {
        if let Some(types) = given {
            results.extend_from_slice(types);
        } else if let Some(ty) = infer(info, ir, parts, index) {
            results.push(ty);
        } else {
            panic!(
                "cannot infer the type of '{}' in '{}'",
                info.def.results[index].group.name, info.def.name
            );
        }
    }
    let given = info.keys(ir).iter().zip(parts.properties);
    let mut entries: SmallVec<[_; 4]> =
        given.filter_map(|(&name, &value)| Some(NamedAttribute { name, value: value? })).collect();
    let result_sizes = parts.results.iter().map(|types| types.map_or(1, <[Type]>::len));
    info.push_segments(
        ir,
        &mut entries,
        parts.operands.iter().map(|group| group.len()),
        result_sizes,
    );
    match info.properties(ir, &entries) {
        Ok(properties) => (results, properties),
        Err(error) => panic!("{error}"),
    }
}

/// A rule may lead to another inferred result, but only to an earlier one.
fn infer(info: &OpInfo, ir: &Ir, parts: &Parts<'_>, result: usize) -> Option<Type> {
    let rule: Option<&Inference> =
        info.rules.iter().find(|rule| rule.target == Part::Result(result));
    let Some(rule) = rule else {
        let first = parts.operands.iter().find_map(|group| group.first())?;
        return info.def.traits.contains(Trait::SameOperandsAndResultType).then(|| first.ty(ir));
    };
    rule.apply(ir, |part| match part {
        Part::Operand(index) => Some(parts.operands[index].first()?.ty(ir)),
        Part::Property(index) => parts.properties[index].or(info.defaults(ir)[index])?.ty(ir),
        Part::Result(index) => match parts.results[index] {
            Some(types) => types.first().copied(),
            None if index < result => infer(info, ir, parts, index),
            None => None,
        },
    })
}

#[inline]
#[track_caller]
pub fn optional_property<T: TypedOp, P: AsAttribute>(op: T, ir: &Ir, index: usize) -> Option<P> {
    let def = &T::DEF.properties[index];
    let attribute = match (op.property(ir, def.key), def.absence) {
        (Some(attribute), _) => attribute,
        (None, Absence::Default(make)) => make(ir),
        (None, _) => return None,
    };
    Some(T::DEF.expect(P::from_attribute(ir, attribute)))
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
        /// The place of `name` in a declaration, found at compile time.
        pub const fn $function(defs: &[$def], name: &str) -> usize {
            let mut index = 0;
            while !same(defs[index].$($field).+.as_bytes(), name.as_bytes()) {
                index += 1;
            }
            index
        }
    )*};
}

positions! {
    value_position in ValueDef, group.name;
    group_position in Group, name;
    property_position in PropertyDef, name;
}

const fn same(mut a: &[u8], mut b: &[u8]) -> bool {
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
