//! Op names, and what dialects have registered under them.
//!
//! A [`Registry`] is frozen once a [`Context`] owns it. Registered ops take the first name
//! indices, so whatever is known about an op is one array access away. The registry stores hooks
//! and interfaces by their Rust type and never looks inside them.

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::BuildHasher;

use foldhash::fast::{FixedState, FoldHasher};
use hashbrown::HashMap;

use super::dialect_value::{DataKind, DataTable, RegisteredData};
use super::error::{or_panic, require};
use super::limits::MAX_OP_NAMES;
use super::{Context, ContextId, InvalidValue};

/// The dialects that a [`Context`] will know: their ops, and the interfaces of those.
///
/// Cloning one is many times quicker than registering its dialects again.
///
/// ```
/// use ixir::context::{Context, OpName};
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Latency(u32);
///
/// let mut registry = ixir::dialects::registry();
/// registry.attach("arith.muli", Latency(3));
/// let ctx = &Context::new(registry);
/// assert_eq!(OpName::new(ctx, "arith.muli").interface(ctx), Some(&Latency(3)));
/// assert_eq!(OpName::new(ctx, "arith.addi").interface::<Latency>(ctx), None);
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    /// Each dialect's interfaces, by its name.
    dialects: HashMap<&'static str, Interfaces>,
    ops: Vec<RegisteredOp>,
    ops_by_name: HashMap<&'static str, u32>,
    ops_by_wrapper: ByType<u32>,
    /// For each interface `I`, a `Vec<Option<I>>` indexed by op name.
    op_interfaces: Interfaces,
    pub(super) data: DataTable,
}

/// An interned op name, such as `arith.addi`.
#[doc(alias = "OperationName")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName {
    raw: RawOpName,
    context: ContextId,
}

/// Every op's implementation of the interface `I`, for lookups that need no hashing.
pub struct InterfaceTable<'a, I> {
    by_name: &'a [Option<I>],
    context: ContextId,
}

impl Registry {
    /// A registry without any dialect.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores `interface` under a registered op, in place of any earlier value of that type.
    /// The op may be another dialect's.
    ///
    /// # Panics
    /// If no op is registered as `op`.
    #[doc(alias = "attachInterface")]
    #[track_caller]
    pub fn attach<I: Any + Clone + Send + Sync>(&mut self, op: &str, interface: I) {
        let Some(&index) = self.ops_by_name.get(op) else {
            panic!("cannot attach an interface to '{op}': no such op is registered");
        };
        let table = self.op_interfaces.entry(TypeId::of::<I>());
        let table = table.or_insert_with(|| Erased::new(Vec::<Option<I>>::new()));
        let table: &mut Vec<Option<I>> =
            table.value.downcast_mut().expect("tables are keyed by type");
        table.resize_with(self.ops.len(), || None);
        table[index as usize] = Some(interface);
    }

    /// Stores `interface` under a dialect as a whole, in place of any earlier value of that type.
    /// Registers the dialect if it is new.
    pub fn attach_to_dialect<I: Any + Clone + Send + Sync>(
        &mut self,
        dialect: &'static str,
        interface: I,
    ) {
        self.dialects.entry(dialect).or_default().insert(TypeId::of::<I>(), Erased::new(interface));
    }

    /// Whether an `I` is stored under the registered op `op`.
    pub(crate) fn has<I: Any>(&self, op: &str) -> bool {
        let table = self.op_interfaces.get(&TypeId::of::<I>());
        let table = table.and_then(|table| table.value.downcast_ref::<Vec<Option<I>>>());
        table
            .and_then(|table| table.get(self.ops_by_name[op] as usize))
            .is_some_and(Option::is_some)
    }

    /// Whether an `I` is stored under `dialect` as a whole.
    pub(crate) fn dialect_has<I: Any>(&self, dialect: &str) -> bool {
        self.dialects.get(dialect).is_some_and(|stored| stored.contains_key(&TypeId::of::<I>()))
    }

    /// Registers a type or attribute and its dialect, unless its wrapper was registered already.
    #[track_caller]
    pub(crate) fn declare_data(
        &mut self,
        kind: DataKind,
        name: &'static str,
        data: RegisteredData,
    ) -> &mut RegisteredData {
        self.declare_dialect_of(name);
        self.data.declare(kind, name, data)
    }

    /// Registers an op and its dialect. Answers false if `wrapper` was registered already.
    #[track_caller]
    pub(crate) fn declare_op(&mut self, name: &'static str, wrapper: TypeId, traits: u64) -> bool {
        if self.ops_by_wrapper.contains_key(&wrapper) {
            return false;
        }
        assert!(!self.ops_by_name.contains_key(name), "two ops are registered as '{name}'");
        let index = u32::try_from(self.ops.len()).expect("too many registered ops");
        self.declare_dialect_of(name);
        self.ops_by_name.insert(name, index);
        self.ops_by_wrapper.insert(wrapper, index);
        self.ops.push(RegisteredOp { name, wrapper, traits });
        true
    }

    #[track_caller]
    fn declare_dialect_of(&mut self, name: &'static str) {
        let Some((dialect, _)) = name.split_once('.') else {
            panic!("the name '{name}' does not start with its dialect and a dot");
        };
        self.dialects.entry(dialect).or_default();
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut dialects: Vec<_> = self.dialects.keys().collect();
        dialects.sort_unstable();
        f.debug_struct("Registry").field("dialects", &dialects).finish_non_exhaustive()
    }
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
        let (ops, index) = (&ctx.shared.registry.ops, self.raw(ctx).0);
        match ops.get(index as usize) {
            Some(op) => op.name,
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

    /// The op's implementation of an interface. In a hot loop, ask an [`InterfaceTable`].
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

impl Context {
    /// Whether a dialect of this name is registered.
    pub fn has_dialect(&self, dialect: &str) -> bool {
        self.shared.registry.dialects.contains_key(dialect)
    }

    /// The names of the registered ops, in the order of registration.
    pub fn registered_ops(&self) -> impl ExactSizeIterator<Item = OpName> {
        (0..self.shared.registry.ops.len() as u32).map(|index| RawOpName(index).to_handle(self))
    }

    /// What was attached to `dialect` as a whole.
    pub fn dialect_interface<I: Any>(&self, dialect: &str) -> Option<&I> {
        self.shared.registry.dialects.get(dialect)?.get(&TypeId::of::<I>())?.value.downcast_ref()
    }

    /// Every op's implementation of the interface `I`.
    #[inline]
    pub fn interface_table<I: Any>(&self) -> InterfaceTable<'_, I> {
        let table = self.shared.registry.op_interfaces.get(&TypeId::of::<I>());
        let table = table.and_then(|table| table.value.downcast_ref::<Vec<Option<I>>>());
        InterfaceTable { by_name: table.map_or(&[], Vec::as_slice), context: self.id }
    }
}

impl<'a, I> InterfaceTable<'a, I> {
    /// The implementation attached to `name`.
    ///
    /// # Panics
    /// If the name belongs to another context.
    #[inline]
    #[track_caller]
    pub fn get(&self, name: OpName) -> Option<&'a I> {
        assert!(name.context == self.context, "the op name belongs to another Context");
        self.by_name.get(name.raw.index())?.as_ref()
    }
}

// Derives would demand these traits of `I` too.
impl<I> Clone for InterfaceTable<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for InterfaceTable<'_, I> {}

impl<I> fmt::Debug for InterfaceTable<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InterfaceTable").finish_non_exhaustive()
    }
}

type Interfaces = ByType<Erased>;

type ByType<V> = HashMap<TypeId, V, Unseeded>;

/// Hashes without a seed, so that the hash of a type that is known at compile time is a constant.
#[derive(Clone, Copy, Default)]
struct Unseeded;

impl BuildHasher for Unseeded {
    type Hasher = FoldHasher<'static>;

    #[inline(always)]
    fn build_hasher(&self) -> Self::Hasher {
        FixedState::default().build_hasher()
    }
}

/// A value of any type that can still be cloned.
struct Erased {
    value: Box<dyn Any + Send + Sync>,
    clone: fn(&dyn Any) -> Self,
}

impl Erased {
    fn new<T: Any + Clone + Send + Sync>(value: T) -> Self {
        let clone = |value: &dyn Any| {
            Self::new(value.downcast_ref::<T>().expect("it was made as one").clone())
        };
        Self { value: Box::new(value), clone }
    }
}

impl Clone for Erased {
    fn clone(&self) -> Self {
        (self.clone)(&*self.value)
    }
}

#[derive(Clone)]
pub(crate) struct RegisteredOp {
    name: &'static str,
    /// The typed wrapper that ops of this name can be cast to.
    pub(crate) wrapper: TypeId,
    pub(crate) traits: u64,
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
