//! A per-thread cache of recent numberings, so that a loop that displays the parts of an unchanged
//! IR numbers it only once.
//!
//! A numbering is valid for one revision of one `Ir`. Each thread keeps its own, so threads that
//! share an `Ir` take no lock.

use std::cell::RefCell;

use super::PrintOptions;
use super::numbering::{NameTables, Numbering, UNKNOWN};
use crate::ir::{Ir, Op, Revision, Stamped};

/// Enough for a loop that goes back and forth between a few scopes, options or `Ir`s.
const KEPT: usize = 4;

thread_local! {
    /// The most recently used comes last.
    static RECENT: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

struct Entry {
    /// Edits do not change this, so it identifies the outdated entries of the same `Ir`.
    history: Revision,
    revision: Revision,
    options: PrintOptions,
    root: Op,
    tables: NameTables,
}

/// Calls `print` with what [`Numbering::new`] would give for `op`.
pub(super) fn with_numbering<T>(
    ir: &Ir,
    op: Op,
    options: PrintOptions,
    print: impl FnOnce(&Numbering<'_>) -> T,
) -> T {
    // The entry is off the list while it is in use, since a hook may display something too.
    let (root, numbering) = match take(ir, op, options) {
        Some(Entry { root, tables, .. }) => (root, Numbering { ir, options, tables }),
        None => {
            let root = Numbering::root(ir, op, options);
            (root, Numbering::new(ir, root, options))
        }
    };
    let printed = print(&numbering);
    let (history, revision) = (ir.rollback_revision(), ir.revision());
    keep(Entry { history, revision, options, root, tables: numbering.tables });
    printed
}

fn take(ir: &Ir, op: Op, options: PrintOptions) -> Option<Entry> {
    let local_root = options.local_scope.then(|| Numbering::root(ir, op, options));
    let is_in_scope = |entry: &Entry| match (local_root, op.parent_block(ir)) {
        (Some(root), _) => entry.root == root,
        // This avoids climbing to the root, which would be linear in the depth of nesting.
        (None, Some(block)) => {
            entry.root == op || entry.tables.blocks.get(block.index()) != UNKNOWN
        }
        (None, None) => entry.root == op,
    };
    let fits = |entry: &Entry| {
        entry.revision == ir.revision() && entry.options == options && is_in_scope(entry)
    };
    with_recent(|recent| recent.iter().rposition(fits).map(|place| recent.remove(place)))?
}

fn keep(entry: Entry) {
    with_recent(|recent| {
        recent.retain(|old| old.history != entry.history || old.revision == entry.revision);
        if recent.len() == KEPT {
            recent.remove(0);
        }
        recent.push(entry);
    });
}

/// Returns `None` if the list is already destroyed, as when another thread-local's destructor
/// prints.
fn with_recent<T>(access: impl FnOnce(&mut Vec<Entry>) -> T) -> Option<T> {
    RECENT.try_with(|recent| access(&mut recent.borrow_mut())).ok()
}
