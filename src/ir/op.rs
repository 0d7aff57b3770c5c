//! Reading an op.

use std::ops::Range;

use super::handle::{Checked, nth_row};
use super::tables::{
    Dictionary, Extra, NONE, Node, Operands, Place, Run, Slot, Successors, UseKind,
};
use super::{Block, Ir, Op, Region, Use, Value};
use crate::context::{Attribute, Draft, Location, OpName, RawAttribute, Type};

/// A view of some ops: a typed op, an interface, or [`Op`] itself.
pub trait FromOp: Sized {
    /// The name of all ops that have this view, if they have just one.
    const NAME: Option<&'static str> = None;

    /// The view of `op`, if it has one.
    fn from_op(op: Op, ir: &Ir) -> Option<Self>;
}

impl FromOp for Op {
    #[inline]
    fn from_op(op: Op, _: &Ir) -> Option<Self> {
        Some(op)
    }
}

/// Name, location, properties and attributes.
impl Op {
    /// The op's name.
    #[doc(alias = "getName")]
    #[inline]
    #[track_caller]
    pub fn name(self, ir: &Ir) -> OpName {
        self.row(ir).shape().name().to_handle(ir)
    }

    /// The op as a typed op or an interface, if it is one.
    #[doc(alias = "dyn_cast")]
    #[inline]
    #[track_caller]
    pub fn cast<T: FromOp>(self, ir: &Ir) -> Option<T> {
        self.check(ir);
        T::from_op(self, ir)
    }

    /// Whether [`cast`](Self::cast) would succeed.
    #[doc(alias = "isa")]
    #[inline]
    #[track_caller]
    pub fn is<T: FromOp>(self, ir: &Ir) -> bool {
        self.cast::<T>(ir).is_some()
    }

    /// The op's location.
    #[doc(alias = "getLoc")]
    #[inline]
    #[track_caller]
    pub fn loc(self, ir: &Ir) -> Location {
        ir.tables.op_data[self.check(ir)].location.to_handle(ir)
    }

    /// What the generic form shows between `<` and `>`. For a registered op it is a dictionary.
    #[doc(alias = "getPropertiesAsAttribute")]
    #[inline]
    #[track_caller]
    pub fn properties(self, ir: &Ir) -> Option<Attribute> {
        self.dictionary(ir, Dictionary::Properties)
    }

    /// One of the properties. Logarithmic in their number.
    #[doc(alias = "getInherentAttr")]
    #[inline]
    #[track_caller]
    pub fn property(self, ir: &Ir, name: &str) -> Option<Attribute> {
        self.entry(ir, Dictionary::Properties, name)
    }

    /// The dictionary of attributes that are not properties.
    #[doc(alias = "getDiscardableAttrDictionary", alias = "getAttrs", alias = "getAttrDictionary")]
    #[inline]
    #[track_caller]
    pub fn attributes(self, ir: &Ir) -> Attribute {
        self.dictionary(ir, Dictionary::Attributes).expect("every op has them")
    }

    /// Whether it has any attributes that are not properties.
    #[inline]
    #[track_caller]
    pub(crate) fn has_attributes(self, ir: &Ir) -> bool {
        self.stored_dictionary(ir, Dictionary::Attributes) != Some(RawAttribute::default())
    }

    /// One of the attributes. Logarithmic in their number.
    #[doc(alias = "getDiscardableAttr", alias = "getAttr", alias = "hasAttr")]
    #[inline]
    #[track_caller]
    pub fn attribute(self, ir: &Ir, name: &str) -> Option<Attribute> {
        self.entry(ir, Dictionary::Attributes, name)
    }

    /// The range of operand or result numbers that segment `index` covers, according to the segment
    /// sizes in the property `key`. `None` unless that property is an `array<i32>` with such an
    /// entry. At most linear in `index`.
    #[inline]
    #[track_caller]
    pub fn segment(self, ir: &Ir, key: &str, index: usize) -> Option<Range<usize>> {
        match self.stored_dictionary(ir, Dictionary::Properties)? {
            RawAttribute::DRAFT => self.draft(ir, Dictionary::Properties).segment(ir, key, index),
            properties => properties.to_handle(ir).get(ir, key)?.segment(ir, index),
        }
    }

    /// All the sizes in the property `key`, if that is an `array<i32>`. Unlike reading the property,
    /// this interns nothing after [`Ir::grow_segment`]. Linear.
    #[track_caller]
    pub fn segment_sizes(self, ir: &Ir, key: &str) -> Option<Vec<i32>> {
        match self.stored_dictionary(ir, Dictionary::Properties)? {
            RawAttribute::DRAFT => self.draft(ir, Dictionary::Properties).sizes(ir, key),
            properties => Some(properties.to_handle(ir).get(ir, key)?.as_i32_array(ir)?.collect()),
        }
    }

    #[inline]
    #[track_caller]
    fn dictionary(self, ir: &Ir, which: Dictionary) -> Option<Attribute> {
        Some(match self.stored_dictionary(ir, which)? {
            RawAttribute::DRAFT => self.draft(ir, which).interned(ir),
            dictionary => dictionary.to_handle(ir),
        })
    }

    #[inline]
    #[track_caller]
    pub(super) fn entry(self, ir: &Ir, which: Dictionary, name: &str) -> Option<Attribute> {
        match self.stored_dictionary(ir, which)? {
            RawAttribute::DRAFT => self.draft(ir, which).get(ir, name),
            dictionary => dictionary.to_handle(ir).get(ir, name),
        }
    }

    #[cold]
    fn draft(self, ir: &Ir, which: Dictionary) -> &Draft {
        ir.tables.drafts.get(self.index, which).expect("the op's row says that it has one")
    }

    #[inline]
    #[track_caller]
    pub(super) fn place(self, ir: &Ir) -> &Place {
        &ir.tables.op_places[self.check(ir)]
    }

    /// The dictionary as the op's row holds it, which is [`RawAttribute::DRAFT`] if it is not
    /// interned.
    #[inline(always)]
    #[track_caller]
    pub(super) fn stored_dictionary(self, ir: &Ir, which: Dictionary) -> Option<RawAttribute> {
        ir.tables.dictionary(self.check(ir), which)
    }
}

/// Operands, results, successors and regions. Asking for one that is out of range panics.
impl Op {
    /// The number of operands.
    #[doc(alias = "getNumOperands")]
    #[inline]
    #[track_caller]
    pub fn num_operands(self, ir: &Ir) -> usize {
        let in_shape = self.row(ir).shape().num_operands();
        in_shape.unwrap_or_else(|| ir.tables.pooled_operands(self.index).len) as usize
    }

    /// The value of an operand.
    ///
    /// # Panics
    /// If the operand was [dropped](Ir::drop_use). [`Use::get`] returns `None` instead.
    #[doc(alias = "getOperand")]
    #[inline(always)]
    #[track_caller]
    pub fn operand(self, ir: &Ir, number: usize) -> Value {
        let slot = nth_row(ir.tables.operands(self.check(ir)), number, "operand");
        super::uses::target(ir, Operands::slot(&ir.tables, slot))
    }

    /// The values of the operands.
    ///
    /// # Panics
    /// On reaching an operand that was [dropped](Ir::drop_use). [`Use::get`] returns `None`
    /// instead.
    #[doc(alias = "getOperands")]
    #[inline]
    #[track_caller]
    pub fn operands(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        let slots = ir.tables.operand_slots(self.check(ir));
        slots.iter().map(|slot| super::uses::target(ir, slot))
    }

    /// The types of the [`operands`](Self::operands).
    #[doc(alias = "getOperandTypes")]
    #[inline]
    #[track_caller]
    pub fn operand_types(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Type> + ExactSizeIterator + Clone {
        let slots = ir.tables.operand_slots(self.check(ir));
        slots.iter().map(|slot| match ir.tables.try_value(slot.target) {
            Some(value) => value.value_type().to_handle(ir),
            None => super::uses::dropped(Operands::NOUN),
        })
    }

    /// The operands as uses.
    #[doc(alias = "getOpOperands")]
    #[inline]
    #[track_caller]
    pub fn operand_uses(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Use> + ExactSizeIterator + Clone + use<> {
        (0..self.num_operands(ir)).map(move |number| Use::new(self, number))
    }

    /// Whether any operand or successor was dropped. Linear in their number.
    #[inline]
    #[track_caller]
    pub fn has_dropped_uses(self, ir: &Ir) -> bool {
        let is_dropped = |slot: &Slot| slot.target == NONE;
        ir.tables.operand_slots(self.check(ir)).iter().any(is_dropped)
            || ir.tables.successors.run(self.extra(ir).successors).iter().any(is_dropped)
    }

    /// The number of results.
    #[doc(alias = "getNumResults")]
    #[inline]
    #[track_caller]
    pub fn num_results(self, ir: &Ir) -> usize {
        self.result_ids(ir).len as usize
    }

    /// One of the results.
    #[doc(alias = "getResult")]
    #[inline]
    #[track_caller]
    pub fn result(self, ir: &Ir, number: usize) -> Value {
        Value { index: nth_row(self.result_ids(ir), number, "result"), stamp: self.stamp }
    }

    /// The results. The iterator does not borrow the IR.
    #[doc(alias = "getResults")]
    #[inline]
    #[track_caller]
    pub fn results(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone + use<> {
        self.result_ids(ir).rows().map(move |index| Value { index, stamp: self.stamp })
    }

    /// The types of the results.
    #[doc(alias = "getResultTypes")]
    #[inline]
    #[track_caller]
    pub fn result_types(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Type> + ExactSizeIterator + Clone {
        ir.tables.result_rows(self.check(ir)).iter().map(|value| value.value_type().to_handle(ir))
    }

    /// The number of successors.
    #[doc(alias = "getNumSuccessors")]
    #[inline]
    #[track_caller]
    pub fn num_successors(self, ir: &Ir) -> usize {
        self.extra(ir).successors.len as usize
    }

    /// One of the successors.
    ///
    /// # Panics
    /// If the successor was [dropped](Ir::drop_use). [`Use::get`] returns `None` instead.
    #[doc(alias = "getSuccessor")]
    #[inline]
    #[track_caller]
    pub fn successor(self, ir: &Ir, number: usize) -> Block {
        let slot = nth_row(self.extra(ir).successors, number, "successor");
        super::uses::target(ir, Successors::slot(&ir.tables, slot))
    }

    /// The successors.
    ///
    /// # Panics
    /// On reaching a successor that was [dropped](Ir::drop_use). [`Use::get`] returns `None`
    /// instead.
    #[doc(alias = "getSuccessors")]
    #[inline]
    #[track_caller]
    pub fn successors(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone {
        let slots = ir.tables.successors.run(self.extra(ir).successors);
        slots.iter().map(|slot| super::uses::target(ir, slot))
    }

    /// The successors as uses of blocks.
    #[doc(alias = "getBlockOperands")]
    #[inline]
    #[track_caller]
    pub fn successor_uses(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Use<Block>> + ExactSizeIterator + Clone + use<> {
        (0..self.num_successors(ir)).map(move |number| Use::new(self, number))
    }

    /// The number of regions, which is fixed when the op is created.
    #[doc(alias = "getNumRegions")]
    #[inline]
    #[track_caller]
    pub fn num_regions(self, ir: &Ir) -> usize {
        self.region_rows(ir).len as usize
    }

    /// One of the regions.
    #[doc(alias = "getRegion")]
    #[inline]
    #[track_caller]
    pub fn region(self, ir: &Ir, number: usize) -> Region {
        Region { index: nth_row(self.region_rows(ir), number, "region"), stamp: self.stamp }
    }

    /// The regions. The iterator does not borrow the IR.
    #[doc(alias = "getRegions")]
    #[inline]
    #[track_caller]
    pub fn regions(
        self,
        ir: &Ir,
    ) -> impl DoubleEndedIterator<Item = Region> + ExactSizeIterator + Clone + use<> {
        self.region_rows(ir).rows().map(move |index| Region { index, stamp: self.stamp })
    }

    #[inline]
    #[track_caller]
    fn region_rows(self, ir: &Ir) -> Run {
        if self.row(ir).shape().has_regions() { self.extra(ir).regions } else { Run::default() }
    }

    #[inline]
    #[track_caller]
    fn extra(self, ir: &Ir) -> &Extra {
        ir.tables.extra(self.check(ir))
    }

    #[inline(always)]
    #[track_caller]
    fn result_ids(self, ir: &Ir) -> Run {
        ir.tables.results(self.check(ir))
    }
}

/// The uses of all results together, result by result.
impl Op {
    /// The uses of the results.
    #[doc(alias = "getUses")]
    #[inline]
    #[track_caller]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        self.results(ir).flat_map(|result| result.uses(ir))
    }

    /// The owner of each use, so an op appears once for each use it makes.
    #[doc(alias = "getUsers")]
    #[inline]
    #[track_caller]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.uses(ir).map(Use::owner)
    }

    /// Whether no result is used. Linear in the results.
    #[inline]
    #[track_caller]
    pub fn use_empty(self, ir: &Ir) -> bool {
        let head = self.row(ir);
        if head.shape().has_several_results() {
            return ir.tables.result_rows(self.index).iter().all(|result| result.first_use == NONE);
        }
        head.first_use == NONE
    }

    /// Whether the results have exactly one use between them. Linear in the results.
    #[inline]
    #[track_caller]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.uses(ir).take(2).count() == 1
    }

    /// Whether a result has a user that is not directly in `block`. Linear in the uses.
    #[track_caller]
    pub fn is_used_outside_of_block(self, ir: &Ir, block: Block) -> bool {
        block.check(ir);
        self.results(ir).any(|result| result.is_used_outside_of_block(ir, block))
    }
}

/// The op's parents and siblings.
impl Op {
    /// The block that holds the op, unless it is detached.
    #[doc(alias = "getBlock")]
    #[inline(always)]
    #[track_caller]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        Block::linked(&ir.tables, ir.tables.block_of(self.check(ir)))
    }

    /// The region of the [`parent_block`](Self::parent_block).
    #[doc(alias = "getParentRegion")]
    #[inline(always)]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The op that owns the [`parent_region`](Self::parent_region).
    #[doc(alias = "getParentOp")]
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_block(ir)?.parent_op(ir)
    }

    /// The op itself, its parent op, that op's parent, and so on outward.
    #[track_caller]
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.check(ir);
        std::iter::successors(Some(self), |op| op.parent_op(ir))
    }

    /// The nearest enclosing op of type `T`. Linear in the distance to it.
    #[doc(alias = "getParentOfType")]
    #[track_caller]
    pub fn parent_of_type<T: FromOp>(self, ir: &Ir) -> Option<T> {
        self.ancestors(ir).skip(1).find_map(|op| op.cast(ir))
    }

    /// Whether `other` is this op or nested in it. Costs the smaller of `other`'s depth and this
    /// op's size.
    #[doc(alias = "isAncestor")]
    #[inline]
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        let (has_regions, inner) = (self.row(ir).shape().has_regions(), other.check(ir));
        self == other || (has_regions && ir.tables.contains(Node::Op(self.index), Node::Op(inner)))
    }

    /// The next op in the block.
    #[doc(alias = "getNextNode")]
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        Op::linked(&ir.tables, ir.tables.next_op(self.check(ir)))
    }

    /// The previous op in the block.
    #[doc(alias = "getPrevNode")]
    #[inline]
    #[track_caller]
    pub fn prev(self, ir: &Ir) -> Option<Op> {
        Op::linked(&ir.tables, ir.tables.op_places[self.check(ir)].prev)
    }

    /// Whether this op comes before `other`, in constant time.
    ///
    /// # Panics
    /// Unless both are in the same block.
    #[inline]
    #[track_caller]
    pub fn is_before_in_block(self, ir: &Ir, other: Op) -> bool {
        let list = self.place(ir).list;
        let are_siblings = list == other.place(ir).list && list != NONE;
        assert!(are_siblings, "cannot order two ops that are not in the same block");
        ir.tables.op_places[self.index].order < ir.tables.op_places[other.index].order
    }
}
