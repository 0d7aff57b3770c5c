//! What the expansions of this layer's macros call. It is public only because they expand in other
//! crates, and may change in any release.

use std::any::TypeId;

use smallvec::SmallVec;

pub use super::data::CheckedData;
use super::infer::{Inference, Part};
use super::{Absence, Arity, AsAttribute, Group, OpInfo, PropertyDef, Trait, TypedOp, ValueDef};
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

/// What the registry keeps of an op's interface: a view of no particular op, for a cast to copy.
#[derive(Clone, Copy, Debug)]
pub struct Prototype<I>(pub(super) I);

impl<I> Prototype<I> {
    pub fn new(view: impl FnOnce(Op) -> I) -> Self {
        Self(view(Op::from_bits(u64::MAX).expect("these bits are a handle, though of no op")))
    }
}

#[inline(always)]
pub fn cast<T: TypedOp>(op: Op, ir: &Ir) -> Option<T> {
    (op.name(ir).entry(ir)?.wrapper == TypeId::of::<T>()).then(|| T::wrap(op))
}

/// It is inlined into each op's `build`, where the sizes of most groups are constants.
#[inline(always)]
#[track_caller]
pub fn build<T: TypedOp>(builder: &mut impl Build, parts: Parts<'_>) -> T {
    let name = T::op_name(builder);
    let info = name.interface::<OpInfo>(builder).expect("every registered op has it");
    let mut results = SmallVec::<[Type; 2]>::new();
    for (index, given) in parts.results.iter().enumerate() {
        let follows_operands = T::DEF.traits.contains(Trait::SameOperandsAndResultType)
            && T::DEF.results[index].rule.is_none();
        match (given, parts.operands) {
            (Some(types), _) => types.iter().for_each(|&ty| results.push(ty)),
            (None, [[first, ..], ..]) if follows_operands => results.push(first.ty(builder)),
            (None, _) => results.push(inferred_type(info, builder, &parts, index)),
        }
    }
    let has_segments = info.has_operand_segments || info.has_result_segments;
    let properties = if has_segments || parts.properties.iter().any(Option::is_some) {
        given_properties(info, builder, &parts)
    } else {
        info.default_properties(builder)
    };
    let attributes = info.attributes(builder, None);
    let (mut operands, mut successors) = (SmallVec::new(), SmallVec::new());
    let op = NewOp::new(name)
        .operands(joined(parts.operands, &mut operands))
        .successors(joined(parts.successors, &mut successors))
        .results(&results)
        .regions(parts.regions);
    T::wrap(builder.create(op.properties(properties).attributes(attributes)))
}

/// The members of all groups, which are gathered in `buffer` if there are several.
#[inline(always)]
fn joined<'a, T: Copy>(groups: &[&'a [T]], buffer: &'a mut SmallVec<[T; 4]>) -> &'a [T] {
    if let [only] = groups {
        return only;
    }
    for group in groups {
        group.iter().for_each(|&member| buffer.push(member));
    }
    buffer
}

#[track_caller]
fn inferred_type(info: &OpInfo, ir: &Ir, parts: &Parts<'_>, result: usize) -> Type {
    let Some(ty) = infer(info, ir, parts, result) else {
        let def = info.def;
        panic!("cannot infer the type of '{}' in '{}'", def.results[result].group.name, def.name);
    };
    ty
}

/// The properties, with the defaults and segment sizes filled in.
#[track_caller]
fn given_properties(info: &OpInfo, ir: &Ir, parts: &Parts<'_>) -> Option<Attribute> {
    let given = info.keys(ir).iter().zip(parts.properties);
    let mut entries: SmallVec<[_; 4]> =
        given.filter_map(|(&name, &value)| Some(NamedAttribute { name, value: value? })).collect();
    let operand_sizes = parts.operands.iter().map(|group| group.len());
    let result_sizes = parts.results.iter().map(|types| types.map_or(1, <[Type]>::len));
    info.push_segments(ir, &mut entries, operand_sizes, result_sizes);
    match info.properties(ir, &entries) {
        Ok(properties) => properties,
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

/// Whether the group at `index` and all before it have one member, which so has that number.
pub const fn is_fixed(defs: &[ValueDef], index: usize) -> bool {
    matches!(defs[index].group.arity, Arity::Single) && (index == 0 || is_fixed(defs, index - 1))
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
