//! The steps that all lowerings share: making room for blocks, and ending them with branches.

use smallvec::SmallVec;

use crate::context::{Attribute, AttributeKind, NamedAttribute};
use crate::dialects::cf::Br;
use crate::ir::{Block, Build, InsertPoint, Ir, Op, Value};
use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 4]>;

/// Splits the block of `op`. The first half is left without a terminator, and the second starts
/// with `op`.
pub(super) fn split_at(rw: &mut Rewriter<'_>, op: Op) -> (Block, Block) {
    let before = op.parent_block(rw).expect("its surroundings were checked");
    (before, rw.split_block(InsertPoint::Before(op)))
}

/// Ends `block` with a branch.
pub(super) fn jump(rw: &mut Rewriter<'_>, block: Block, target: Block, arguments: &[Value]) -> Op {
    rw.set_insert_point(InsertPoint::End(block));
    *Br::build(rw, arguments, target)
}

/// Replaces a terminator by the branch that `build` makes, which gets its location and attributes.
pub(super) fn replace_terminator(
    rw: &mut Rewriter<'_>,
    terminator: Op,
    build: impl FnOnce(&mut Rewriter<'_>) -> Op,
) -> Op {
    let location = rw.loc();
    rw.set_insert_point(InsertPoint::Before(terminator));
    rw.set_loc(terminator.loc(rw));
    let branch = build(rw);
    rw.set_loc(location);
    add_dialect_attributes(rw, terminator, branch);
    rw.erase_op(terminator);
    branch
}

/// Replaces an `scf.yield` by a branch that passes the same values.
pub(super) fn redirect_yield(rw: &mut Rewriter<'_>, terminator: Op, target: Block) -> Op {
    let values: Values = terminator.operands(rw).collect();
    replace_terminator(rw, terminator, |rw| *Br::build(rw, &values, target))
}

/// Copies the attributes that belong to some dialect, and so may mean something on a branch.
/// One that is named like a property of the branch is left out.
pub(super) fn add_dialect_attributes(rw: &mut Rewriter<'_>, from: Op, branch: Op) {
    let entries = from.attributes(rw).as_dictionary(rw).unwrap_or_default();
    let is_free = |entry: &&NamedAttribute| !branch.name(rw).has_property(rw, entry.name);
    let kept = entries.iter().filter(is_free).filter_map(|entry| {
        let name = entry.name.as_str(rw)?;
        (name.contains('.') || is_of_llvm(entry.value, rw)).then(|| (name.to_owned(), entry.value))
    });
    for (name, value) in kept.collect::<Vec<_>>() {
        rw.set_attribute(branch, &name, value);
    }
}

/// The llvm dialect's branches take a loop's hints under names without a prefix.
fn is_of_llvm(attribute: Attribute, ir: &Ir) -> bool {
    match attribute.kind(ir) {
        AttributeKind::Dialect { value, .. } => value.name(ir).starts_with("llvm."),
        AttributeKind::Opaque { opaque, .. } => opaque.dialect() == "llvm",
        _ => false,
    }
}
