//! Creating an op from the members of each of its groups, with the rest filled in from its description.

use smallvec::SmallVec;

use super::OpInfo;
use crate::context::{Attribute, NamedAttribute, OpName, Type};
use crate::ir::{Block, Build, Ir, NewOp, Op, Value};

/// What [`OpName::build`] takes. Each list has one entry for each group or property of the op's
/// [description](OpName::description), in the same order.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpParts<'a> {
    /// The operands.
    pub operands: &'a [&'a [Value]],
    /// The types of the results, or `None` for one result whose type is to be inferred.
    pub results: &'a [Option<&'a [Type]>],
    /// The properties, or `None` for one that is to have its default or be absent.
    pub properties: &'a [Option<Attribute>],
    /// The successors.
    pub successors: &'a [&'a [Block]],
    /// The number of regions in all groups together. They start without blocks.
    pub regions: usize,
}

impl OpName {
    /// Creates an op of this name at the builder's insertion point, as the `build` of a typed op
    /// does: it infers result types, and fills in defaults and segment sizes. It does not verify.
    ///
    /// # Panics
    /// If the name is not registered, if a list has the wrong length, or if a type cannot be inferred.
    #[track_caller]
    pub fn build(self, builder: &mut impl Build, parts: OpParts<'_>) -> Op {
        let Some(def) = self.description(builder) else {
            panic!("'{}' is not registered in this Context", self.as_str(builder));
        };
        for (noun, given, declared) in [
            ("groups of operands", parts.operands.len(), def.operands.len()),
            ("groups of results", parts.results.len(), def.results.len()),
            ("properties", parts.properties.len(), def.properties.len()),
            ("groups of successors", parts.successors.len(), def.successors.len()),
        ] {
            assert!(given == declared, "'{}' has {declared} {noun}, not {given}", def.name);
        }
        build(self, builder, parts, |_| false)
    }
}

/// Creates the op. `has_operand_type` is a shortcut past type inference: it accepts the indices of
/// the results that have the type of the first operand.
///
/// This is inlined into each typed op's `build`, where that test and most group sizes are constants.
#[inline(always)]
#[track_caller]
pub(super) fn build(
    name: OpName,
    builder: &mut impl Build,
    parts: OpParts<'_>,
    has_operand_type: impl Fn(usize) -> bool,
) -> Op {
    let info = name.interface::<OpInfo>(builder).expect("every registered op has it");
    let mut results = SmallVec::<[Type; 2]>::new();
    for (index, given) in parts.results.iter().enumerate() {
        match (given, parts.operands) {
            (Some(types), _) => types.iter().for_each(|&ty| results.push(ty)),
            (None, [[first, ..], ..]) if has_operand_type(index) => results.push(first.ty(builder)),
            (None, _) => results.push(info.missing_result_type(builder, &parts, index)),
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
    builder.create(op.properties(properties).attributes(attributes))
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

/// The properties, with the defaults and segment sizes filled in.
#[track_caller]
fn given_properties(info: &OpInfo, ir: &Ir, parts: &OpParts<'_>) -> Option<Attribute> {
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
