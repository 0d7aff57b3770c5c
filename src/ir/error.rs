//! Why an edit was refused.

use std::fmt;

use super::handle::Checked;
use super::{Ir, Op};
pub(super) use crate::context::or_panic;

/// A refused edit. The IR is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError {
    kind: EditErrorKind,
    /// The name of the user, or the context's reason, since `Display` has no access to the IR.
    detail: Box<str>,
}

/// The cause of an [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// This op, which would survive, uses something that would be erased.
    StillUsed(Op),
    /// An op or block would end up inside itself, or a merge is given the block's own argument.
    InsideItself,
    /// The op or block to insert has a parent already.
    Attached,
    /// The op or block that marks the position has no parent.
    Detached,
    /// The ends of a range are not siblings, or the last comes before the first.
    NotARange,
    /// The indices are not a permutation of the uses.
    NotAPermutation,
    /// The op to import uses something from outside that has no entry in the mapping.
    NoStandIn,
    /// The op to import has a name, type or attribute that the target's context cannot hold.
    NotInContext,
}

impl EditError {
    /// The cause.
    pub fn kind(&self) -> EditErrorKind {
        self.kind
    }

    #[cold]
    pub(super) fn still_used(ir: &Ir, user: u32) -> Self {
        let user = Op::at(&ir.tables, user);
        Self { kind: EditErrorKind::StillUsed(user), detail: user.name(ir).as_str(ir).into() }
    }

    #[cold]
    pub(super) fn not_in_context(reason: impl fmt::Display) -> Self {
        Self { kind: EditErrorKind::NotInContext, detail: reason.to_string().into() }
    }
}

impl From<EditErrorKind> for EditError {
    fn from(kind: EditErrorKind) -> Self {
        Self { kind, detail: Box::default() }
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            EditErrorKind::StillUsed(user) => {
                let name = &self.detail;
                return write!(
                    f,
                    "cannot erase what still has uses: '{name}' ({user:?}) is a user"
                );
            }
            EditErrorKind::NotInContext => {
                return write!(f, "cannot import into the other Context: {}", self.detail);
            }
            EditErrorKind::InsideItself => "cannot put an op or block inside itself",
            EditErrorKind::Attached => "cannot insert what already has a parent: move it instead",
            EditErrorKind::Detached => "the op or block that marks the position has no parent",
            EditErrorKind::NotARange => "a range must go forward between siblings",
            EditErrorKind::NoStandIn => "the op uses something from outside that has no stand-in",
            EditErrorKind::NotAPermutation => "the indices are not a permutation of the uses",
        })
    }
}

impl std::error::Error for EditError {}
