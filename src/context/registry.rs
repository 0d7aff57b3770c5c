//! The registry of dialects.
//!
//! A [`Registry`] is frozen once a [`Context`] owns it. Its tables for ops are arrays that an
//! [`OpName`] indexes. It stores hooks and interfaces by their Rust type and never looks inside them.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::fmt;

use hashbrown::HashMap;

use super::by_type::{AnyMap, ByType};
use super::dialect_value::DataTable;
use super::error::require;
use super::trait_table::TraitTable;
use super::{Context, ContextId, InvalidValue, OpName, RawOpName};

/// A name in a definition. It is borrowed if it is known at compile time, and then free to clone.
pub(crate) type Name = Cow<'static, str>;

/// The dialects that a [`Context`] will know: their ops, types, attributes and traits, and the
/// interfaces of those. [`definition`](crate::definition) shows how to declare each.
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
    dialects: HashMap<Name, AnyMap>,
    pub(super) ops: Vec<RegisteredOp>,
    /// The name of each op. It is kept apart so that `ops`, which casts and trait tests read, stays small.
    pub(super) op_names: Vec<Name>,
    pub(super) ops_by_name: HashMap<Name, u32>,
    pub(super) ops_by_wrapper: ByType<u32>,
    /// For each interface `I`, a `Vec<Option<I>>` indexed by op name.
    op_interfaces: AnyMap,
    /// What belongs to no op and to no registered dialect.
    pub(crate) shared_hooks: AnyMap,
    pub(crate) data: DataTable,
    pub(crate) traits: TraitTable,
    /// Whether format strings that are attached now are compiled on first use.
    pub(crate) has_lazy_formats: bool,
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
        *self.slot(op) = Some(interface);
    }

    /// Stores `interface` under a dialect as a whole, in place of any earlier value of that type.
    /// Registers the dialect if it is new.
    pub fn attach_to_dialect<I: Any + Clone + Send + Sync>(
        &mut self,
        dialect: impl Into<Cow<'static, str>>,
        interface: I,
    ) {
        self.dialects.entry(dialect.into()).or_default().insert(interface);
    }

    /// Whether an op is registered as `op`.
    pub fn has_op(&self, op: &str) -> bool {
        self.ops_by_name.contains_key(op)
    }

    /// Whether a dialect of this name is registered.
    pub fn has_dialect(&self, dialect: &str) -> bool {
        self.dialects.contains_key(dialect)
    }

    /// The names of the registered dialects, sorted.
    pub fn dialects(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.dialects.keys().map(|name| &**name).collect();
        names.sort_unstable();
        names
    }

    /// What was attached to `dialect` as a whole.
    pub fn dialect_interface<I: Any>(&self, dialect: &str) -> Option<&I> {
        self.dialects.get(dialect)?.get()
    }

    /// Forgets the dialects for which `keep` is false, as [`Context::with_dialects`] does. Other ops
    /// may then be registered under their ops' names. Linear in the registered ops.
    pub fn retain_dialects(&mut self, keep: impl Fn(&str) -> bool) {
        self.dialects.retain(|dialect, _| keep(dialect));
        self.ops_by_name.retain(|op, _| op.split('.').next().is_some_and(&keep));
    }

    /// The index of the registered op `op`.
    #[track_caller]
    pub(crate) fn op_index(&self, op: &str) -> usize {
        match self.ops_by_name.get(op) {
            Some(&index) => index as usize,
            None => panic!("cannot attach anything to '{op}': no such op is registered"),
        }
    }

    /// Where an `I` is stored under the registered op `op`.
    #[track_caller]
    pub(crate) fn slot<I: Any + Clone + Send + Sync>(&mut self, op: &str) -> &mut Option<I> {
        let index = self.op_index(op);
        let table: &mut Vec<Option<I>> = self.op_interfaces.get_or_default();
        table.resize_with(self.ops.len(), || None);
        &mut table[index]
    }

    /// The `I` that is stored under the registered op `op`.
    #[track_caller]
    pub(crate) fn attached<I: Any>(&self, op: &str) -> Option<&I> {
        let index = self.op_index(op);
        self.op_interfaces.get::<Vec<Option<I>>>()?.get(index)?.as_ref()
    }

    pub(crate) fn has_wrapper(&self, wrapper: TypeId) -> bool {
        self.ops_by_wrapper.contains_key(&wrapper)
    }

    /// Registers a new op, whose name starts with a dialect, and that dialect.
    pub(crate) fn declare_op(&mut self, name: Name, wrapper: Option<TypeId>, traits: u64) {
        let index = u32::try_from(self.ops.len()).expect("too many registered ops");
        self.declare_dialect_of(&name);
        self.ops_by_name.insert(name.clone(), index);
        self.ops_by_wrapper.extend(wrapper.map(|wrapper| (wrapper, index)));
        self.ops.push(RegisteredOp { wrapper: wrapper.unwrap_or(NO_WRAPPER), traits });
        self.op_names.push(name);
    }

    pub(crate) fn declare_dialect_of(&mut self, name: &Name) {
        let len = name.find('.').expect("the name has been checked");
        if !self.has_dialect(&name[..len]) {
            let dialect = match name {
                Cow::Borrowed(name) => Cow::Borrowed(&name[..len]),
                Cow::Owned(name) => Cow::Owned(name[..len].to_owned()),
            };
            self.dialects.insert(dialect, AnyMap::default());
        }
    }
}

/// Stands for the wrapper of a definition that has none, so that a cast is still one comparison.
pub(crate) const NO_WRAPPER: TypeId = TypeId::of::<()>();

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("dialects", &self.dialects()).finish_non_exhaustive()
    }
}

impl Context {
    /// A context that knows only builtin and the named dialects of `registry`. To the parser and to
    /// lookups by name, the others are unknown, so their ops are kept in generic form and not checked.
    ///
    /// Typed builders still make their ops, as the patterns of a named dialect may need to.
    ///
    /// ```
    /// use ixir::context::Context;
    ///
    /// let ctx = Context::with_dialects(ixir::dialects::registry(), &["func"])?;
    /// assert!(ctx.has_dialect("builtin") && ctx.has_dialect("func") && !ctx.has_dialect("arith"));
    /// # Ok::<(), ixir::context::InvalidValue>(())
    /// ```
    ///
    /// # Errors
    /// If `registry` lacks one of the dialects.
    pub fn with_dialects(
        mut registry: Registry,
        dialects: &[impl AsRef<str>],
    ) -> Result<Self, InvalidValue> {
        let names = || dialects.iter().map(AsRef::as_ref);
        for name in names() {
            require!(
                registry.has_dialect(name),
                "there is no dialect '{}': choose from {}",
                name.escape_debug(),
                registry.dialects().join(", ")
            );
        }
        registry.retain_dialects(|own| own == "builtin" || names().any(|name| name == own));
        Ok(Self::new(registry))
    }

    /// Whether a dialect of this name is registered.
    pub fn has_dialect(&self, dialect: &str) -> bool {
        self.shared.registry.has_dialect(dialect)
    }

    pub(crate) fn shared_hooks(&self) -> &AnyMap {
        &self.shared.registry.shared_hooks
    }

    /// The names of the registered ops, in the order of registration.
    pub fn registered_ops(&self) -> impl ExactSizeIterator<Item = OpName> {
        (0..self.shared.registry.ops.len() as u32).map(|index| RawOpName::at(index).to_handle(self))
    }

    /// What was attached to `dialect` as a whole.
    pub fn dialect_interface<I: Any>(&self, dialect: &str) -> Option<&I> {
        self.shared.registry.dialect_interface(dialect)
    }

    /// What was attached to each dialect that has the interface `I`, in the order of the dialects'
    /// names. Linear in the dialects.
    pub fn dialect_interfaces<I: Any>(&self) -> impl Iterator<Item = &I> {
        let dialects = self.shared.registry.dialects();
        dialects.into_iter().filter_map(|dialect| self.dialect_interface(dialect))
    }

    /// Every op's implementation of the interface `I`.
    #[inline]
    pub fn interface_table<I: Any>(&self) -> InterfaceTable<'_, I> {
        let table = self.shared.registry.op_interfaces.get::<Vec<Option<I>>>();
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

/// What a cast or a trait test needs to know about an op name.
#[derive(Clone)]
pub(crate) struct RegisteredOp {
    /// The typed wrapper that ops of this name can be cast to.
    pub(crate) wrapper: TypeId,
    /// The bits of its `definition::Traits`.
    pub(crate) traits: u64,
}
