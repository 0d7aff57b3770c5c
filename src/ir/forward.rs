//! The edits of an `Ir`, repeated as methods of the types that deref to it.
//!
//! A method that is found through `DerefMut` borrows its receiver before its arguments are
//! evaluated, so `b.erase_op(x.next(&b))` would not compile. An inherent method borrows it after.

use std::ops::{RangeBounds, RangeInclusive};

use super::{
    Block, BlockPoint, Builder, EditError, InsertPoint, Ir, Mapping, NewOp, Op, Region,
    Transaction, Usable, Use, Value,
};
use crate::context::{Attribute, InvalidValue, Location, Type};

macro_rules! forward {
    ([$($wrapper:ty),+] $methods:tt) => { $(forward!(@impl $wrapper, $methods);)+ };
    (@impl $wrapper:ty, {$(
        fn $name:ident $(<$t:ident: $bound:path>)? ($($argument:ident: $ty:ty),*) $(-> $output:ty)?;
    )+}) => {
        // The documentation lists them under `Deref`.
        #[doc(hidden)]
        impl $wrapper {$(
            #[inline]
            #[track_caller]
            pub fn $name $(<$t: $bound>)? (&mut self, $($argument: $ty),*) $(-> $output)? {
                Ir::$name(self, $($argument),*)
            }
        )+}
    };
}

forward!([Builder<'_>, Transaction<'_>] {
    fn create_op(op: NewOp<'_>) -> Op;
    fn create_op_at(point: InsertPoint, op: NewOp<'_>) -> Op;
    fn insert_op(op: Op, point: InsertPoint);
    fn try_insert_op(op: Op, point: InsertPoint) -> Result<(), EditError>;
    fn move_op(op: Op, point: InsertPoint);
    fn try_move_op(op: Op, point: InsertPoint) -> Result<(), EditError>;
    fn splice_ops(ops: RangeInclusive<Op>, point: InsertPoint);
    fn try_splice_ops(ops: RangeInclusive<Op>, point: InsertPoint) -> Result<(), EditError>;
    fn detach_op(op: Op);
    fn erase_op(op: Op);
    fn try_erase_op(op: Op) -> Result<(), EditError>;

    fn clone_op(op: Op) -> Op;
    fn clone_op_with(op: Op, mapping: &mut Mapping) -> Op;
    fn clone_op_without_regions(op: Op) -> Op;
    fn clone_region(region: Region, point: BlockPoint, mapping: &mut Mapping);

    fn create_block_at(point: BlockPoint, arguments: &[Type], location: Location) -> Block;
    fn insert_block(block: Block, point: BlockPoint);
    fn try_insert_block(block: Block, point: BlockPoint) -> Result<(), EditError>;
    fn move_block(block: Block, point: BlockPoint);
    fn try_move_block(block: Block, point: BlockPoint) -> Result<(), EditError>;
    fn splice_blocks(blocks: RangeInclusive<Block>, point: BlockPoint);
    fn try_splice_blocks(blocks: RangeInclusive<Block>, point: BlockPoint) -> Result<(), EditError>;
    fn detach_block(block: Block);
    fn split_block(point: InsertPoint) -> Block;
    fn merge_block(block: Block, point: InsertPoint, arguments: &[Value]);
    fn try_merge_block(block: Block, at: InsertPoint, arguments: &[Value]) -> Result<(), EditError>;
    fn erase_block(block: Block);
    fn try_erase_block(block: Block) -> Result<(), EditError>;
    fn clear_region(region: Region);
    fn try_clear_region(region: Region) -> Result<(), EditError>;

    fn set_operand(op: Op, number: usize, value: Value);
    fn set_operands(op: Op, values: &[Value]);
    fn insert_operands(op: Op, number: usize, values: &[Value]);
    fn remove_operands(op: Op, numbers: impl RangeBounds<usize>);
    fn remove_operands_if(op: Op, remove: impl FnMut(usize) -> bool);
    fn set_successor(op: Op, number: usize, block: Block);
    fn set_successors(op: Op, blocks: &[Block]);
    fn insert_successors(op: Op, number: usize, blocks: &[Block]);
    fn remove_successors(op: Op, numbers: impl RangeBounds<usize>);
    fn remove_successors_if(op: Op, remove: impl FnMut(usize) -> bool);
    fn add_argument(block: Block, ty: Type, location: Location) -> Value;
    fn insert_arguments(block: Block, number: usize, arguments: &[(Type, Location)]);
    fn remove_arguments(block: Block, numbers: impl RangeBounds<usize>);
    fn remove_arguments_if(block: Block, remove: impl FnMut(usize) -> bool);
    fn try_remove_arguments_if(block: Block, remove: impl FnMut(usize) -> bool)
        -> Result<(), EditError>;

    fn set_type(value: Value, ty: Type);
    fn set_op_loc(op: Op, location: Location);
    fn set_value_loc(value: Value, location: Location);
    fn set_properties(op: Op, properties: Option<Attribute>);
    fn set_property(op: Op, name: &str, value: Attribute);
    fn try_set_property(op: Op, name: &str, value: Attribute) -> Result<(), InvalidValue>;
    fn remove_property(op: Op, name: &str) -> Option<Attribute>;
    fn grow_segment(op: Op, key: &str, segment: usize, added: usize);
    fn set_attributes(op: Op, attributes: Attribute);
    fn set_attribute(op: Op, name: &str, value: Attribute);
    fn try_set_attribute(op: Op, name: &str, value: Attribute) -> Result<(), InvalidValue>;
    fn remove_attribute(op: Op, name: &str) -> Option<Attribute>;

    fn set_use<T: Usable>(at: Use<T>, target: T);
    fn drop_use<T: Usable>(at: Use<T>);
    fn drop_all_uses<T: Usable>(target: T);
    fn drop_all_op_uses(op: Op);
    fn shuffle_use_list<T: Usable>(target: T, indices: &[usize]) -> Result<(), EditError>;
    fn replace_all_uses_with<T: Usable>(old: T, new: T);
    fn replace_all_uses_except<T: Usable>(old: T, new: T, kept: impl IntoIterator<Item = Op>);
    fn replace_uses_with_if<T: Usable>(old: T, new: T, replace: impl FnMut(&Ir, Use<T>) -> bool);
    fn replace_all_op_uses_with(op: Op, new: impl IntoIterator<Item = Value, IntoIter: Clone>);
    fn replace_all_op_uses_except(
        op: Op,
        new: impl IntoIterator<Item = Value, IntoIter: Clone>,
        kept: impl IntoIterator<Item = Op>
    );
    fn replace_op_uses_with_if(
        op: Op,
        new: impl IntoIterator<Item = Value, IntoIter: Clone>,
        replace: impl FnMut(&Ir, Use) -> bool
    );
});
