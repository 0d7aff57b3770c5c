//! The hooks through which `mem2reg` and `sroa` understand a dialect's variables in memory.

use crate::analysis::DataLayout;
use crate::context::Type;
use crate::define_interface;
use crate::ir::{Ir, Value};
use crate::rewrite::Rewriter;

/// A piece of memory that holds one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemorySlot {
    /// What points to its start.
    pub pointer: Value,
    /// The type of the value.
    pub ty: Type,
}

/// What a [`SlotUser`] does with a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SlotAccess {
    /// Its only result is the slot's content. If their types differ, the slot stays in memory.
    Load,
    /// This operand becomes the content. If it has another type, or is the pointer itself, the slot
    /// stays in memory.
    Store(Value),
    /// Something that [`promote`](SlotUser::promote) turns into ops on values: a load or store of
    /// another type or of a part, a `memset` or a `memcpy`.
    Custom {
        /// Whether it needs the content, as a store to a part of the slot does too.
        reads: bool,
        /// Whether it changes the content.
        writes: bool,
    },
    /// Its only result is another pointer to the start of the slot, as that of a cast is. The users
    /// of that result are asked in turn.
    Alias,
    /// It neither reads nor writes, and can go with the slot, as a lifetime marker can.
    Marker,
    /// A debug record which says that a variable lives in the slot. `mem2reg` has it
    /// [`describe`](SlotUser::describe) each value that the slot gets, and `sroa` has it
    /// [`describe_parts`](SlotUser::describe_parts).
    Debug,
}

/// One of the slots into which `sroa` splits an aggregate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlotPart {
    /// The number of the field or element.
    pub number: u64,
    /// Its own slot.
    pub slot: MemorySlot,
}

/// What the users of an aggregate need of it. [`PartUser::use_parts`] adds to this.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PartUses {
    /// The number and type of each part that needs a slot. One may be listed many times.
    pub parts: Vec<(u64, Type)>,
    /// Results that point into a part, each with a type whose size its users must
    /// [stay within](PartUser::stays_in_bounds).
    pub pointers: Vec<MemorySlot>,
}

define_interface! {
    /// An op whose only result points to a new slot, which [`Mem2Reg`](super::Mem2Reg) may replace
    /// by values. It does so if each user is a [`SlotUser`] that agrees, and then erases the op.
    ///
    /// ```
    /// use ixir::analysis::DataLayout;
    /// use ixir::definition::I64;
    /// use ixir::dialects::arith::Constant;
    /// use ixir::pass::{Mem2Reg, MemorySlot, PromotableAllocation, SlotAccess, SlotUser};
    /// use ixir::prelude::*;
    ///
    /// ixir::define_op! {
    ///     pub struct Var = "demo.var" { results: [address: I64], format: "attr-dict", }
    ///     pub struct Get = "demo.get" {
    ///         operands: [address: I64],
    ///         results: [value: I64],
    ///         format: "$address attr-dict",
    ///     }
    ///     pub struct Set = "demo.set" {
    ///         operands: [address: I64, value: I64],
    ///         format: "$address `,` $value attr-dict",
    ///     }
    /// }
    ///
    /// impl PromotableAllocation for Var {
    ///     fn slot_type(self, ir: &Ir) -> Option<Type> {
    ///         Some(Type::integer(ir, 64))
    ///     }
    ///
    ///     fn initial_value(self, rw: &mut Rewriter<'_>, ty: Type) -> Value {
    ///         Constant::int(rw, ty, 0).result(rw)
    ///     }
    /// }
    ///
    /// impl SlotUser for Get {
    ///     fn slot_access(self, _: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
    ///         Some(SlotAccess::Load)
    ///     }
    /// }
    ///
    /// impl SlotUser for Set {
    ///     fn slot_access(self, ir: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
    ///         Some(SlotAccess::Store(self.value(ir)))
    ///     }
    /// }
    ///
    /// let mut registry = ixir::dialects::registry();
    /// ixir::add_ops!(registry: Var, Get, Set);
    /// let mut ir = Ir::new(&Context::new(registry));
    /// let module = ir.parse("func.func @f(%c: i1, %x: i64) -> i64 {
    ///     %v = demo.var
    ///     scf.if %c { demo.set %v, %x }
    ///     %y = demo.get %v
    ///     return %y : i64
    /// }")?;
    /// let mut manager = PassManager::new("builtin.module");
    /// manager.add(Mem2Reg::new());
    /// manager.run(&mut ir, module)?;
    /// let text = module.display(&ir).to_string();
    /// assert!(text.contains("scf.yield %c0_i64") && !text.contains("demo."));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    #[doc(alias = "PromotableAllocationOpInterface")]
    pub trait PromotableAllocation as AnyPromotableAllocation {
        /// The type of the slot's content, or `None` if it has to stay in memory.
        #[doc(alias = "getPromotableSlots")]
        fn slot_type(self, ir: &Ir) -> Option<Type>;

        /// Builds what the slot holds before the first store, such as poison. It is called only if
        /// that is needed, with the insertion point before the op.
        #[doc(alias = "getDefaultValue")]
        fn initial_value(self, rw: &mut Rewriter<'_>, ty: Type) -> Value;
    }

    /// An op that takes a pointer to a slot, and can do without it. Promoting the slot erases the op.
    ///
    /// The methods that edit may create ops without regions or successors, and replace the uses of
    /// the op's results. They must not erase anything, nor add uses of the slot's pointer.
    #[doc(alias = "PromotableMemOpInterface", alias = "PromotableOpInterface")]
    pub trait SlotUser as AnySlotUser {
        /// What the op does with the slot, whose pointer is one or more of its operands. `None` keeps
        /// the slot in memory, as a volatile access must.
        #[doc(alias = "canUsesBeRemoved", alias = "loadsFrom", alias = "storesTo")]
        fn slot_access(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<SlotAccess>;

        /// Builds what takes the place of a [`Custom`](SlotAccess::Custom) access or a
        /// [`Marker`](SlotAccess::Marker), with the insertion point before it. It gets the slot's
        /// `content` if it reads, and must return the new content if it writes.
        ///
        /// An op that uses two slots is promoted for one. The ops that it builds are then asked
        /// about the other.
        #[doc(alias = "removeBlockingUses", alias = "getStored")]
        fn promote(
            self,
            _rw: &mut Rewriter<'_>,
            _slot: MemorySlot,
            _content: Option<Value>,
            _layout: &DataLayout,
        ) -> Option<Value> {
            None
        }

        /// For a [`Debug`](SlotAccess::Debug) record, builds one which says that the variable has
        /// `value` from the insertion point on.
        #[doc(alias = "visitReplacedValues", alias = "handleBlockArgument")]
        fn describe(self, _rw: &mut Rewriter<'_>, _value: Value) {}

        /// For a [`Debug`](SlotAccess::Debug) record of an aggregate that is being split, builds
        /// records which say that pieces of the variable live in `parts`, with the insertion point
        /// before it.
        fn describe_parts(
            self,
            _rw: &mut Rewriter<'_>,
            _aggregate: MemorySlot,
            _parts: &[SlotPart],
            _layout: &DataLayout,
        ) {
        }
    }

    /// An op whose only result points to a new aggregate, which [`Sroa`](super::Sroa) may replace by
    /// a slot for each part that is used. It does so if each user is a [`PartUser`] that agrees, or a
    /// [`SlotUser`] that neither reads nor writes.
    #[doc(alias = "DestructurableAllocationOpInterface")]
    pub trait SplittableAllocation as AnySplittableAllocation {
        /// The type that the users are to find the parts in, or `None` if it is not to be split.
        #[doc(alias = "getDestructurableSlots")]
        fn aggregate_type(self, ir: &Ir) -> Option<Type>;

        /// Builds the allocation of a part of the type `ty`, and returns the pointer to it. That may
        /// be split in turn.
        #[doc(alias = "destructure")]
        fn allocate_part(self, rw: &mut Rewriter<'_>, ty: Type) -> Value;
    }

    /// An op that takes a pointer to an aggregate or into one, and knows which bytes it touches.
    #[doc(alias = "DestructurableAccessorOpInterface", alias = "SafeMemorySlotAccessOpInterface")]
    pub trait PartUser as AnyPartUser {
        /// Whether the op could work on separate parts of `aggregate`. If so, it adds to `uses` those
        /// that have to exist. A `memset` need not add any. The default is no.
        #[doc(alias = "canRewire")]
        fn use_parts(
            self,
            _ir: &Ir,
            _aggregate: MemorySlot,
            _layout: &DataLayout,
            _uses: &mut PartUses,
        ) -> bool {
            false
        }

        /// Makes the op use `parts`, which are sorted by number, or builds ops that do at the
        /// insertion point before it and replaces the uses of its results. It erases nothing. If the
        /// op still uses the aggregate afterwards, the pass erases it.
        ///
        /// The default panics, and is for ops whose `use_parts` is always false.
        fn rewire(
            self,
            rw: &mut Rewriter<'_>,
            _aggregate: MemorySlot,
            _parts: &[SlotPart],
            _layout: &DataLayout,
        ) {
            panic!("'{}' needs a 'PartUser::rewire' of its own", self.name(rw).as_str(rw))
        }

        /// Whether the op touches nothing outside `slot`, which lies in a part, and does not let its
        /// pointer escape. It adds to `pointers` those of its results that point into the slot.
        #[doc(alias = "ensureOnlySafeAccesses")]
        fn stays_in_bounds(
            self,
            _ir: &Ir,
            _slot: MemorySlot,
            _layout: &DataLayout,
            _pointers: &mut Vec<MemorySlot>,
        ) -> bool {
            false
        }
    }
}

impl SlotPart {
    /// The slot of the part with this number, among `parts` that are sorted. Logarithmic.
    pub fn find(parts: &[SlotPart], number: u64) -> Option<MemorySlot> {
        let position = parts.binary_search_by_key(&number, |part| part.number).ok()?;
        Some(parts[position].slot)
    }
}
