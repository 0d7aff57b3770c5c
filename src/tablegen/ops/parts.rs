//! The operands, results, properties, successors and regions that an op declares.

use std::borrow::Cow;

use super::traits::TraitList;
use crate::definition::{Arity, OpDescription, ValueDescription};
use crate::tablegen::constraints::Constraints;
use crate::tablegen::error::Result;
use crate::tablegen::records::{Field, Record};

/// One entry of an op's `arguments`, `results`, `successors` or `regions`.
pub(super) struct Part<'r> {
    /// Empty if it has none.
    pub(super) name: &'r str,
    /// Without the `Arg` or `Res` around it.
    pub(super) constraint: Record<'r>,
    /// The effects that the `Arg` or `Res` lists.
    pub(super) decorators: Vec<Record<'r>>,
}

pub(super) struct Parts<'r> {
    pub(super) operands: Vec<Part<'r>>,
    pub(super) results: Vec<Part<'r>>,
    /// Both attributes and native properties.
    pub(super) properties: Vec<Part<'r>>,
    successors: Vec<Part<'r>>,
    pub(super) regions: Vec<Part<'r>>,
    /// Whether MLIR keeps the op's declared attributes or segment sizes among its other attributes,
    /// as it does for a dialect that has opted out of properties. The description then has neither.
    pub(super) are_in_attributes: bool,
}

impl<'r> Parts<'r> {
    pub(super) fn read(op: Record<'r>) -> Result<Self> {
        let (operands, mut properties): (Vec<_>, Vec<_>) = read_list(op, "arguments")?
            .into_iter()
            .partition(|part| part.constraint.is("TypeConstraint"));
        properties.retain(|part| !part.constraint.is("DerivedAttr"));
        for Part { name, constraint, .. } in &properties {
            if name.is_empty() || !(constraint.is("Attr") || constraint.is("Property")) {
                let problem = "is no type, and no named attribute or property";
                return Err(
                    op.error(format_args!("the argument '{}' {problem}", constraint.name()))
                );
            }
        }
        let results = read_list(op, "results")?;
        if let Some(part) = results.iter().find(|part| !part.constraint.is("TypeConstraint")) {
            let name = part.constraint.name();
            return Err(op.error(format_args!("the result '{name}' is no type")));
        }
        let opts_out = match op.record("opDialect")?.field("usePropertiesForAttributes") {
            Some(field) => field.integer()? == 0,
            None => false,
        };
        let has_segments = |parts: &[Part<'_>]| {
            parts.iter().filter(|part| part.arity() != Arity::Single).count() > 1
        };
        Ok(Self {
            are_in_attributes: opts_out
                && (!properties.is_empty() || has_segments(&operands) || has_segments(&results)),
            operands,
            results,
            properties,
            successors: read_list(op, "successors")?,
            regions: read_list(op, "regions")?,
        })
    }

    pub(super) fn describe(
        &self,
        name: String,
        format: &str,
        traits: &TraitList<'r>,
        constraints: &Constraints<'r>,
    ) -> Result<OpDescription> {
        let mut op = OpDescription::new(name);
        let describe_values = |parts: &[Part<'r>], noun: &str, segments: &str| {
            if self.are_in_attributes && traits.has(segments) {
                return Ok(vec![ValueDescription::new(format!("{noun}s"), Arity::Variadic)]);
            }
            let describe = |(index, part)| self.describe_value(part, noun, index, constraints);
            parts.iter().enumerate().map(describe).collect::<Result<_>>()
        };
        op.operands = describe_values(&self.operands, "operand", "AttrSizedOperandSegments")?;
        op.results = describe_values(&self.results, "result", "AttrSizedResultSegments")?;
        // MLIR's parser then calls the op's `inferReturnTypes`, and does not build the results' types.
        if traits.implements("InferTypeOpInterface") && !self.has_result_types_in(format) {
            for (result, part) in op.results.iter_mut().zip(&self.results) {
                if part.arity() == Arity::Single && !part.accepts_one_type()? {
                    result.constraint = constraints.test_of_type(part.constraint)?;
                }
            }
        }
        if !self.are_in_attributes {
            for part in &self.properties {
                op = op.property(constraints.property(part.name, part.constraint)?);
            }
        }
        for (index, part) in self.successors.iter().enumerate() {
            op = op.successor(part.name_or_number("successor", index), part.arity());
        }
        for (index, part) in self.regions.iter().enumerate() {
            op = op.region(part.name_or_number("region", index), part.arity());
        }
        Ok(op)
    }

    /// Whether the operands are one group, or single values of one constraint.
    pub(super) fn operands_are_alike(&self) -> bool {
        self.operands.array_windows().all(|[a, b]| {
            a.arity() == Arity::Single && a.constraint.index() == b.constraint.index()
        })
    }

    /// Whether `format` spells the type of any result.
    fn has_result_types_in(&self, format: &str) -> bool {
        let outside_literals = format.split('`').step_by(2);
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$');
        let mut words = outside_literals.flat_map(|text| text.split(|c| !is_in_word(c)));
        words.any(|word| match word.strip_prefix('$') {
            Some(name) => self.results.iter().any(|result| result.name == name),
            None => word == "results",
        })
    }

    fn describe_value(
        &self,
        part: &Part<'r>,
        noun: &str,
        index: usize,
        constraints: &Constraints<'r>,
    ) -> Result<ValueDescription> {
        let (arity, record) = (part.arity(), part.constraint);
        let member = if arity == Arity::Single { record } else { record.record("baseType")? };
        let value = ValueDescription::new(part.name_or_number(noun, index), arity)
            .constraint(constraints.of_type(member)?);
        if record.is("VariadicOfVariadic") && !self.are_in_attributes {
            return Ok(value.divided_by(record.text("segmentAttrName")?.to_owned()));
        }
        Ok(value)
    }
}

impl Part<'_> {
    fn arity(&self) -> Arity {
        let is = |class| self.constraint.is(class);
        if is("Variadic") || is("VariadicRegion") || is("VariadicSuccessor") {
            Arity::Variadic
        } else if is("Optional") {
            Arity::Optional
        } else {
            Arity::Single
        }
    }

    /// Whether its constraint is sure to accept no other type than the one that it builds.
    fn accepts_one_type(&self) -> Result<bool> {
        let constraint = self.constraint;
        if constraint.is("TypeDef") {
            return Ok(constraint.dag("parameters")?.is_empty());
        }
        let is_number = ["I", "SI", "UI", "F"].into_iter().any(|class| constraint.is(class));
        Ok(is_number || matches!(constraint.name(), "Index" | "BF16" | "NoneType"))
    }

    fn name_or_number(&self, noun: &str, index: usize) -> Cow<'static, str> {
        if self.name.is_empty() {
            format!("{noun} #{index}").into()
        } else {
            self.name.to_owned().into()
        }
    }
}

fn read_list<'r>(op: Record<'r>, field: &'static str) -> Result<Vec<Part<'r>>> {
    let read = |(value, name): (Field<'r>, &'r str)| {
        let record = value.record()?;
        if !record.is("OpVariable") {
            return Ok(Part { name, constraint: record, decorators: Vec::new() });
        }
        let decorators = record.records("decorators")?;
        Ok(Part { name, constraint: record.record("constraint")?, decorators })
    };
    op.dag(field)?.into_iter().map(read).collect()
}
