//! Lists of operands that an op stores as one group and divides by a property of sizes, as a switch
//! does with the arguments of its cases: their ranges, and their syntax.

use std::ops::Range;

use crate::context::{Attribute, Type};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Value};
use crate::text::{OpParser, OpPrinter, OperandName};

/// Ranges of the given sizes, of which the first starts at `next`.
pub(in crate::dialects) fn consecutive_ranges(
    mut next: usize,
    sizes: impl IntoIterator<Item = i32>,
) -> impl Iterator<Item = Range<usize>> {
    sizes.into_iter().map(move |size| {
        let start = next;
        next += usize::try_from(size).unwrap_or(0);
        start..next
    })
}

/// Whether no size is negative, and their sum is `total`.
pub(in crate::dialects) fn add_up_to(sizes: impl IntoIterator<Item = i32>, total: usize) -> bool {
    sizes.into_iter().map(|size| u64::try_from(size).ok()).sum::<Option<u64>>()
        == Some(total as u64)
}

/// Lists of operands that have been read, and that the op stores as one group.
#[derive(Default)]
pub(in crate::dialects) struct ParsedSegments {
    names: Vec<OperandName>,
    types: Vec<Type>,
    sizes: Vec<i32>,
}

impl ParsedSegments {
    /// Reads `^block(%a, %b : i32, f32)`, where the arguments are optional.
    pub(in crate::dialects) fn parse_edge(
        &mut self,
        p: &mut OpParser<'_>,
    ) -> Result<(), Diagnostic> {
        p.successor()?;
        if !p.eat("(") {
            self.push_empty();
            return Ok(());
        }
        self.parse_operands(p)?;
        p.expect(")")
    }

    /// Reads `%a, %b : i32, f32`.
    pub(in crate::dialects) fn parse_operands(
        &mut self,
        p: &mut OpParser<'_>,
    ) -> Result<(), Diagnostic> {
        let (at, names) = (p.position(), p.operands()?);
        p.expect(":")?;
        let types = p.types()?;
        if names.len() != types.len() {
            return Err(p.error_at(at, "expected one type for each operand"));
        }
        self.sizes.push(names.len() as i32);
        self.names.extend(names);
        self.types.extend(types);
        Ok(())
    }

    pub(in crate::dialects) fn push_empty(&mut self) {
        self.sizes.push(0);
    }

    /// Adds the operands as the op's next group.
    pub(in crate::dialects) fn add_operands(&self, p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
        p.add_operands(&self.names, &self.types)
    }

    /// Adds the operands as the op's next group, and their sizes as the property `key`.
    pub(in crate::dialects) fn finish(
        &self,
        p: &mut OpParser<'_>,
        key: &str,
    ) -> Result<(), Diagnostic> {
        p.add_property(key, Attribute::i32_array(p.context(), &self.sizes));
        self.add_operands(p)
    }
}

/// Reads `^block(%a : i32)`, whose arguments become the op's next group of operands.
pub(in crate::dialects) fn parse_edge(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    let mut edge = ParsedSegments::default();
    edge.parse_edge(p)?;
    edge.add_operands(p)
}

/// Writes what [`parse_edge`] reads.
pub(in crate::dialects) fn print_edge(
    target: Block,
    arguments: impl ExactSizeIterator<Item = Value> + Clone,
    p: &mut OpPrinter<'_>,
) {
    p.successor(target);
    if arguments.len() != 0 {
        p.text("(");
        print_operands(arguments, p);
        p.text(")");
    }
}

/// Writes `%a, %b : i32, f32`.
pub(in crate::dialects) fn print_operands(
    operands: impl Iterator<Item = Value> + Clone,
    p: &mut OpPrinter<'_>,
) {
    let ir = p.ir();
    p.values(operands.clone());
    p.text(" : ");
    p.types(operands.map(|operand| operand.ty(ir)));
}
