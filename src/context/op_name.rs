//! Interned op names.
//!
//! Registered ops have the first indices, in the order of registration, and unknown ops those after
//! them. So a name's index leads straight to what the registry knows about it.

use std::any::{Any, TypeId};

use super::error::{or_panic, require};
use super::limits::MAX_OP_NAMES;
use super::registry::RegisteredOp;
use super::{Context, ContextId, InvalidValue};

/// An interned op name, such as `arith.addi`.
#[doc(alias = "OperationName")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName {
    pub(super) raw: RawOpName,
    pub(super) context: ContextId,
}

impl OpName {
    /// Interns a name, registered or not.
    ///
    /// # Panics
    /// Past [`MAX_OP_NAMES`].
    #[track_caller]
    pub fn new(ctx: &Context, name: &str) -> Self {
        or_panic(Self::try_new(ctx, name))
    }

    pub(crate) fn try_new(ctx: &Context, name: &str) -> Result<Self, InvalidValue> {
        if let Some(name) = Self::registered(ctx, name) {
            return Ok(name);
        }
        let index = ctx.shared.registry.ops.len() + ctx.shared.unknown_ops.intern(name) as usize;
        require!(index < MAX_OP_NAMES, "there are more op names than the limit of {MAX_OP_NAMES}");
        Ok(RawOpName(index as u32).to_handle(ctx))
    }

    /// The name, if a dialect has registered it.
    pub fn registered(ctx: &Context, name: &str) -> Option<Self> {
        ctx.shared.registry.ops_by_name.get(name).map(|&index| RawOpName(index).to_handle(ctx))
    }

    /// The whole name, dialect included.
    #[track_caller]
    pub fn as_str(self, ctx: &Context) -> &str {
        let (ops, index) = (&ctx.shared.registry.op_names, self.raw(ctx).0);
        match ops.get(index as usize) {
            Some(name) => name,
            None => ctx.shared.unknown_ops.get(index - ops.len() as u32),
        }
    }

    /// What stands before the first dot, or the whole name if it has none.
    #[track_caller]
    pub fn dialect(self, ctx: &Context) -> &str {
        let name = self.as_str(ctx);
        name.split_once('.').map_or(name, |(dialect, _)| dialect)
    }

    /// Whether a dialect has registered the op.
    #[inline]
    #[track_caller]
    pub fn is_registered(self, ctx: &Context) -> bool {
        self.entry(ctx).is_some()
    }

    /// The op's implementation of an interface. In a hot loop, ask an [`InterfaceTable`](super::InterfaceTable).
    #[inline]
    #[track_caller]
    pub fn interface<I: Any>(self, ctx: &Context) -> Option<&I> {
        ctx.interface_table().get(self)
    }

    /// The name under which the typed wrapper with this id is registered.
    #[inline]
    pub(crate) fn of_wrapper(ctx: &Context, wrapper: TypeId) -> Option<Self> {
        ctx.shared
            .registry
            .ops_by_wrapper
            .get(&wrapper)
            .map(|&index| RawOpName(index).to_handle(ctx))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn entry(self, ctx: &Context) -> Option<&RegisteredOp> {
        ctx.shared.registry.ops.get(self.raw(ctx).index())
    }

    #[inline]
    #[track_caller]
    pub(crate) fn raw(self, ctx: &Context) -> RawOpName {
        assert!(self.context == ctx.id, "the op name belongs to another Context");
        self.raw
    }
}

/// An [`OpName`] without its context, as the IR's tables hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RawOpName(u32);

impl RawOpName {
    /// The inverse of [`index`](Self::index).
    #[inline]
    pub(crate) fn at(index: u32) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) fn to_handle(self, ctx: &Context) -> OpName {
        OpName { raw: self, context: ctx.id }
    }

    /// Dense over all the names of a context.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
