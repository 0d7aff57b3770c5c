//! The IR: ops, values, blocks and regions, with their uses, edits and walks.
//!
//! An [`Ir`] owns everything. An [`Op`] has [`Region`]s, a region has [`Block`]s and a block has
//! ops. A [`Value`] is an op's result or a block's argument, and each operand that refers to it is
//! a [`Use`]. All five are small `Copy` handles, which are checked at every access.
//!
//! Reads are methods of the handle, and edits are methods of the
//! `Ir`. They take constant time unless they say otherwise. Misuse panics before anything changes.
//! Moves and erasures, which the state of the IR may forbid, also have a `try_` form that returns
//! an [`EditError`].
//!
//! ```
//! use ixir::context::{Context, OpName, Type};
//! use ixir::ir::{InsertPoint, Ir, NewOp};
//!
//! let mut ir = Ir::new(&Context::default());
//! let (block, types) = (ir.create_block(), [Type::index(&ir)]);
//! let source = NewOp::new(OpName::new(&ir, "demo.source")).results(&types);
//! let sink = NewOp::new(OpName::new(&ir, "demo.sink"));
//!
//! let end = InsertPoint::End(block);
//! let (old, new) = (ir.create_op_at(end, source), ir.create_op_at(end, source));
//! let user = ir.create_op_at(end, sink.operands(&[old.result(&ir, 0)]));
//! assert!(ir.try_erase_op(old).is_err());
//!
//! ir.replace_all_uses_with(old.result(&ir, 0), new.result(&ir, 0));
//! ir.erase_op(old);
//! assert!(block.ops(&ir).eq([new, user]));
//! assert!(!old.is_live(&ir));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Create ops one after another | [`Builder`] |
//! | Visit nested ops, blocks or regions | [`Walk`] |
//! | Copy, within an `Ir`, between two, or to another context | [`Ir::clone_op`], [`Ir::import_op`], [`Mapping`] |
//! | Keep your own data about handles | [`DenseMap`], [`SparseMap`], [`SparseSet`] |
//! | Keep data for one run of a pass | [`ScratchMap`], [`ScratchSet`], [`ScopedTable`] |
//! | Read many facts about an op in an inner loop | [`OpView`] |
//! | Undo edits | [`Transaction`], or a clone of the `Ir` |
//! | Free unused memory | [`Ir::compact`] |

/// Runs an edit of the tables. `$j` is the journal, which logs old rows only if the `Ir` is
/// recording.
macro_rules! edit {
    ($ir:ident, |$tables:ident, $j:ident| $body:expr) => {{
        $ir.edits += 1;
        let $tables = &mut $ir.tables;
        if $ir.recording.is_on() {
            let $j = $crate::ir::tables::Recorded;
            $crate::ir::recorded(&mut $ir.recording, $tables, move |$tables| $body)
        } else {
            let $j = $crate::ir::tables::Direct;
            $body
        }
    }};
}

mod block;
mod builder;
mod changes;
mod compact;
mod constructor;
mod edit;
mod error;
mod forward;
mod handle;
mod integrity;
mod memory;
mod metadata;
mod new_op;
mod op;
mod op_view;
mod outline;
mod point;
mod region;
mod replay;
mod report;
mod row_map;
mod scoped_table;
mod scratch;
mod shortcuts;
mod side_table;
mod signature;
mod snapshot;
mod split_block;
mod stamp;
mod tables;
mod transaction;
mod uses;
mod value;
mod walk;

pub use builder::{Build, Builder, Edit};
pub use compact::Compaction;
pub use constructor::Constructor;
pub use edit::Mapping;
pub use error::{EditError, EditErrorKind};
pub use handle::{Block, Handle, Op, Region, Value};
pub use integrity::IntegrityError;
pub use memory::MemoryUsage;
pub use new_op::NewOp;
pub use op::FromOp;
pub use op_view::OpView;
pub use point::{BlockPoint, InsertPoint};
pub use scoped_table::ScopedTable;
pub use scratch::{ScratchMap, ScratchSet};
pub use side_table::{DenseEntry, DenseMap, SparseMap, SparseSet};
pub use transaction::{Checkpoint, Transaction};
pub use uses::{Usable, Use};
pub use value::ValueKind;
pub use walk::{IntoStep, Stage, Step, Visit, Walk, WalkIter, WalkRoot};

pub(crate) use changes::{Change, Watch};
pub(crate) use handle::Stamped;
#[cfg(feature = "bytecode")]
pub(crate) use metadata::{DialectVersions, FileData};
pub(crate) use op_view::DefinitionSite;
pub(crate) use outline::{Outline, OutlineKey};
pub(crate) use replay::{Replay, Timeline};
pub(crate) use row_map::{PagedMap, RowMap};
pub(crate) use signature::{Header, Signature, WideSignature};
pub(crate) use split_block::{MIN_SHARED_OPS, SplitBlock};
pub(crate) use tables::{Depth, Transplant};

use crate::context::Context;
use crate::diagnostic::Handlers;
use changes::Recording;
use stamp::Serial;
use tables::Tables;

/// The owner of ops, values, blocks and regions.
///
/// It can hold any number of unrelated top-level ops, and frees them all when it is dropped. It
/// derefs to its [`Context`], so `&ir` can be passed wherever a type or attribute is read or made.
/// The [module](self) has an example.
///
/// # Panics
/// Every method panics, with nothing changed, if a handle is stale or if a type, attribute,
/// location or op name is from another context.
///
/// An edit also panics if a table would pass [`MAX_ROWS`](crate::context::limits::MAX_ROWS).
/// That alone can stop an edit halfway: afterwards, roll back a [transaction](Self::transaction)
/// that was open around the edit, or else drop the `Ir`.
pub struct Ir {
    context: Context,
    tables: Tables,
    /// The open transactions, innermost last.
    transactions: Vec<transaction::Saved>,
    recording: Recording,
    /// Renewed when the whole content is replaced, as by `clone_from`.
    identity: Serial,
    edits: u64,
    /// How many of the `edits` were rollbacks, or were undone by one.
    undone_edits: u64,
    rollbacks: u64,
    handlers: Handlers,
    files: metadata::Files,
}

/// A state of an [`Ir`]. Two revisions are equal only if nothing was edited between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision {
    ir: Serial,
    edits: u64,
}

impl Ir {
    /// An empty IR whose types, attributes and op names come from `context`.
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.without_blobs(),
            tables: Tables::default(),
            transactions: Vec::new(),
            recording: Recording::default(),
            identity: Serial::fresh(),
            edits: 0,
            undone_edits: 0,
            rollbacks: 0,
            handlers: Handlers::new(),
            files: metadata::Files::default(),
        }
    }

    /// The context that the IR was made with.
    #[doc(alias = "getContext")]
    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The number of live ops, detached ones included.
    pub fn num_ops(&self) -> usize {
        self.tables.live_ops as usize
    }

    /// Changes with every edit and every rollback, so that a cache can tell when it is outdated.
    #[inline]
    pub fn revision(&self) -> Revision {
        Revision { ir: self.identity, edits: self.edits }
    }

    /// Changes when control flow or the nesting of regions may have.
    #[inline]
    pub(crate) fn control_revision(&self) -> Revision {
        Revision { ir: self.identity, edits: self.tables.control_edits }
    }

    /// Changes with every rollback.
    #[inline]
    pub(crate) fn rollback_revision(&self) -> Revision {
        Revision { ir: self.identity, edits: self.rollbacks }
    }
}

impl std::ops::Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}

impl std::fmt::Debug for Ir {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ir").field("ops", &self.num_ops()).finish_non_exhaustive()
    }
}

/// Runs an edit with the undo log on, out of line so that it does not enlarge its callers. It gets
/// its arguments by value, since a reference to them would force them into memory on the usual path
/// too.
#[cold]
#[inline(never)]
fn recorded<T>(
    recording: &mut Recording,
    tables: &mut Tables,
    edit: impl FnOnce(&mut Tables) -> T,
) -> T {
    let result = edit(tables);
    recording.clear_if_due(tables);
    result
}
