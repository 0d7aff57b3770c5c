//! The pieces of custom syntax that several ops have.

use super::Result;
use crate::context::Type;
use crate::ir::{Op, Region, Value};
use crate::text::{ArgumentName, OpParser, OpPrinter, OperandName, Parsed, RegionStyle};

/// `(%argument = %operand, ...)`: a region's arguments with their first values.
#[derive(Default)]
pub(super) struct Assignments {
    arguments: Vec<ArgumentName>,
    operands: Vec<OperandName>,
}

impl Assignments {
    pub(super) fn parse(p: &mut OpParser<'_>) -> Result<Self> {
        let pairs = parse_list(p, |p| {
            let argument = parse_argument(p)?;
            p.expect("=")?;
            Ok((argument, p.operand()?))
        })?;
        let (arguments, operands) = pairs.into_iter().unzip();
        Ok(Self { arguments, operands })
    }

    /// Reads `keyword(...) -> types`, if it is next.
    pub(super) fn parse_with_results(
        p: &mut OpParser<'_>,
        keyword: &str,
    ) -> Result<(Self, Vec<Type>)> {
        if !p.eat_keyword(keyword) {
            return Ok(Default::default());
        }
        let assignments = Self::parse(p)?;
        if !p.at("->") {
            return Err(p.expected("'->' and the types of the results"));
        }
        Ok((assignments, p.optional_arrow_types()?))
    }

    /// Adds the operands as the op's next group, and returns the arguments.
    pub(super) fn resolve(
        self,
        p: &mut OpParser<'_>,
        types: &[Type],
    ) -> Result<impl Iterator<Item = (ArgumentName, Type)>> {
        p.add_operands(&self.operands, types)?;
        Ok(self.arguments.into_iter().zip(types.iter().copied()))
    }
}

/// Reads `(item, ...)`.
pub(super) fn parse_list<T>(
    p: &mut OpParser<'_>,
    mut item: impl FnMut(&mut OpParser<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    p.delimited_list("(", ")", |p| item(p).map(|item| items.push(item)))?;
    Ok(items)
}

/// Reads the name of an argument whose type is implied, and its location if it has one.
pub(super) fn parse_argument(p: &mut OpParser<'_>) -> Result<ArgumentName> {
    let mut argument = p.argument_name()?;
    p.argument_location(&mut argument)?;
    Ok(argument)
}

/// Reads a list with one item for each of the loop's `rank` dimensions.
pub(super) fn parse_dimensions<T>(
    p: &mut OpParser<'_>,
    rank: usize,
    item: impl FnMut(&mut OpParser<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let at = p.position();
    let items = parse_list(p, item)?;
    if items.len() != rank {
        return Err(p.error_at(at, format_args!("expected {rank} items, one for each dimension")));
    }
    Ok(items)
}

/// Reads the attributes that end an op.
pub(super) fn parse_end(p: &mut OpParser<'_>) -> Result<Parsed> {
    p.attr_dict()?;
    p.done()
}

/// Writes `prefix(%argument = %operand, ...)` unless there are no operands. The syntax has one
/// list of types for both, so it returns `None` if they differ.
pub(super) fn print_assignments(
    p: &mut OpPrinter<'_>,
    prefix: &str,
    arguments: impl ExactSizeIterator<Item = Value> + Clone,
    operands: impl ExactSizeIterator<Item = Value> + Clone,
) -> Option<()> {
    require_same_types(p, arguments.clone(), operands.clone())?;
    if operands.len() != 0 {
        p.text(prefix);
        p.text("(");
        p.comma_list(arguments.zip(operands), |p, (argument, operand)| {
            p.value(argument);
            p.text(" = ");
            p.value(operand);
        });
        p.text(")");
    }
    Some(())
}

pub(super) fn require_same_types(
    p: &OpPrinter<'_>,
    a: impl Iterator<Item = Value>,
    b: impl Iterator<Item = Value>,
) -> Option<()> {
    let ty = |value: Value| value.ty(p.ir());
    a.map(ty).eq(b.map(ty)).then_some(())
}

/// Writes `prefix(%a, %b)`.
pub(super) fn print_list(p: &mut OpPrinter<'_>, prefix: &str, values: impl Iterator<Item = Value>) {
    p.text(prefix);
    p.text("(");
    p.values(values);
    p.text(")");
}

/// Writes ` -> (types)`, if the op has results.
pub(super) fn print_result_tuple(p: &mut OpPrinter<'_>, op: Op) {
    if op.num_results(p.ir()) != 0 {
        p.text(" -> (");
        p.types(op.result_types(p.ir()));
        p.text(")");
    }
}

/// Writes ` -> type` or ` -> (types)`, if the op has results.
pub(super) fn print_results(p: &mut OpPrinter<'_>, op: Op) {
    if op.num_results(p.ir()) != 0 {
        p.arrow_types(op.result_types(p.ir()));
    }
}

/// Writes a region whose arguments have been printed already. An implicit terminator is printed
/// only if the op has results.
pub(super) fn print_body(p: &mut OpPrinter<'_>, region: Region) {
    let style = RegionStyle::new().hide_arguments();
    let has_results = region.parent_op(p.ir()).num_results(p.ir()) != 0;
    p.text(" ");
    p.region(region, if has_results { style } else { style.hide_implicit_terminator() });
}
