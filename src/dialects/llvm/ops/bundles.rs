//! Operand bundles: tagged lists of further operands, which come last in a call.

use super::syntax::set;
use crate::context::{Attribute, Identifier};
use crate::definition::{AsAttribute, I32Array};
use crate::diagnostic::Diagnostic;
use crate::dialects::cf::segments::{
    ParsedSegments, add_up_to, consecutive_ranges, print_operands,
};
use crate::ir::{Ir, Op, Value};
use crate::text::{OpParser, OpPrinter};

pub(super) const BUNDLE_SIZES: &str = "op_bundle_sizes";
pub(super) const BUNDLE_TAGS: &str = "op_bundle_tags";

/// A tagged list of operands that a call passes beside its arguments, as in `"align"(%p, %n)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OperandBundle {
    /// What the operands are for.
    pub tag: Identifier,
    /// The operands.
    pub operands: Vec<Value>,
}

impl OperandBundle {
    /// The bundles of a valid [`Call`](super::Call), [`Invoke`](super::Invoke),
    /// [`CallIntrinsic`](super::CallIntrinsic) or [`Assume`](super::Assume). Other ops have none.
    #[track_caller]
    pub fn all_of(op: Op, ir: &Ir) -> Vec<Self> {
        let tags = tags(op, ir).iter().filter_map(|tag| tag.as_identifier(ir));
        let Some(sizes) = sizes(op, ir) else { return Vec::new() };
        let total: usize = sizes.clone().map(|size| size as usize).sum();
        let ranges = consecutive_ranges(op.num_operands(ir) - total, sizes);
        let operands = ranges.map(|numbers| numbers.map(|number| op.operand(ir, number)).collect());
        tags.zip(operands).map(|(tag, operands)| Self { tag, operands }).collect()
    }
}

/// Checks that the op's properties divide its last `operands` into bundles.
pub(super) fn check_bundles(op: Op, ir: &Ir, operands: usize) -> Result<(), Diagnostic> {
    let sizes = sizes(op, ir).expect("the declaration demands them");
    if sizes.len() != tags(op, ir).len() {
        Err(op.op_error(ir, "needs one tag for each operand bundle"))
    } else if !add_up_to(sizes, operands) {
        Err(op.op_error(
            ir,
            format_args!("needs '{BUNDLE_SIZES}' to divide the operands of its bundles"),
        ))
    } else {
        Ok(())
    }
}

/// Reads `["tag"(%a : i32), "other"()]`, if it is next. The caller adds the operands when their turn
/// has come, under [`BUNDLE_SIZES`].
pub(super) fn parse_bundles(p: &mut OpParser<'_>) -> Result<ParsedSegments, Diagnostic> {
    let (mut bundles, mut tags) = (ParsedSegments::default(), Vec::new());
    if p.at("[") {
        p.delimited_list("[", "]", |p| {
            tags.push(Identifier::new(p.context(), p.string()?));
            p.expect("(")?;
            if p.at(")") {
                bundles.push_empty()
            } else {
                bundles.parse_operands(p)?
            }
            p.expect(")")
        })?;
    }
    if !tags.is_empty() {
        set(p, BUNDLE_TAGS, tags)?;
    }
    Ok(bundles)
}

/// Writes the bundles that the op's last `operands` form, after a space, if it has any.
pub(super) fn print_bundles(op: Op, operands: usize, p: &mut OpPrinter<'_>) -> Option<()> {
    let ir = p.ir();
    check_bundles(op, ir, operands).ok()?;
    if tags(op, ir).is_empty() {
        return Some(());
    }
    p.text(" [");
    p.comma_list(OperandBundle::all_of(op, ir), |p, bundle| {
        p.string(bundle.tag.as_bytes(ir));
        p.text("(");
        if !bundle.operands.is_empty() {
            print_operands(bundle.operands.into_iter(), p);
        }
        p.text(")");
    });
    p.text("]");
    Some(())
}

fn tags(op: Op, ir: &Ir) -> &[Attribute] {
    op.property(ir, BUNDLE_TAGS).and_then(|tags| tags.as_array(ir)).unwrap_or_default()
}

fn sizes(op: Op, ir: &Ir) -> Option<impl ExactSizeIterator<Item = i32> + Clone> {
    Some(I32Array::from_attribute(ir, op.property(ir, BUNDLE_SIZES)?)?.values(ir))
}
