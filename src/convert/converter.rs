//! What a conversion pattern edits the IR with.

use std::any::{Any, TypeId};
use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;

use super::replacements::Replacements;
use super::{Operands, Types};
use crate::context::{Attribute, Location, Type};
use crate::definition::AnyBranch;
use crate::ir::{Block, BlockPoint, Build, Edit, InsertPoint, Ir, NewOp, Op, SparseSet, Value};
use crate::rewrite::Rewriter;

/// Builds and replaces ops for a conversion pattern. It derefs to the [`Ir`], for reading.
///
/// A pattern starts with the insertion point before its op, and with that op's location. It must
/// decide before it edits: one that answers `None` has changed nothing.
#[doc(alias = "ConversionPatternRewriter")]
pub struct Converter<'a> {
    pub(super) rewriter: Rewriter<'a>,
    pub(super) types: Types<'a>,
    pub(super) replacements: Replacements,
    /// The blocks, other than entries, whose arguments have been converted.
    pub(super) converted_blocks: Vec<Block>,
    /// The blocks whose arguments cannot be.
    pub(super) refused_blocks: SparseSet<Block>,
    /// A buffer for what a branch passes to one successor.
    pub(super) passed: Vec<Value>,
    /// Why the current pattern has declined, if reasons are being kept.
    pub(super) reason: Option<Option<String>>,
    /// What the patterns keep from op to op: at most one value of each type.
    pub(super) states: Vec<(TypeId, Box<dyn Any>)>,
}

impl<'a> Converter<'a> {
    /// The conversion's types.
    #[doc(alias = "getTypeConverter")]
    #[inline]
    pub fn types(&mut self) -> &mut Types<'a> {
        &mut self.types
    }

    /// For all other edits. Replace a value by one of another type only through this converter.
    #[inline]
    pub fn rewriter(&mut self) -> &mut Rewriter<'a> {
        &mut self.rewriter
    }

    /// The value of type `T` that all patterns share until the conversion ends, such as a cache or a
    /// symbol table, and the IR to read beside it. The value starts as the default.
    #[inline]
    pub fn state<T: Any + Default>(&mut self) -> (&mut T, &Ir) {
        let id = TypeId::of::<T>();
        let index = self.states.iter().position(|state| state.0 == id).unwrap_or_else(|| {
            self.states.push((id, Box::<T>::default()));
            self.states.len() - 1
        });
        (self.states[index].1.downcast_mut().expect("it has this type"), &self.rewriter)
    }

    /// Gives `None`, for a pattern to return. The reason is shown if the op stays illegal and the
    /// conversion [explains](super::Conversion::explain) failures.
    #[doc(alias = "notifyMatchFailure")]
    pub fn decline<T>(&mut self, reason: impl fmt::Display) -> Option<T> {
        if let Some(kept) = &mut self.reason {
            *kept = Some(reason.to_string());
        }
        None
    }

    /// Replaces each result of `op` by one value, of any type.
    ///
    /// # Panics
    /// Unless there is one value for each result.
    #[inline]
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        let ir: &Ir = self;
        if op.result_types(ir).eq(values.iter().map(|value| value.ty(ir))) {
            return self.rewriter.replace_op(op, values);
        }
        self.replace_by_lists(op, values.chunks(1));
    }

    /// [Replaces](Self::replace_op) an op by the results of another.
    #[inline]
    #[track_caller]
    pub fn replace_op_with(&mut self, op: Op, new: impl Into<Op>) {
        let new = new.into();
        if new.num_results(self) == 1 {
            return self.replace_op(op, &[new.result(self, 0)]);
        }
        let values: SmallVec<[Value; 4]> = new.results(self).collect();
        self.replace_op(op, &values);
    }

    /// Replaces each result of `op` by any number of values, of any types.
    ///
    /// # Panics
    /// Unless there is one list for each result.
    #[doc(alias = "replaceOpWithMultiple")]
    #[track_caller]
    pub fn replace_op_with_many(&mut self, op: Op, lists: &[&[Value]]) {
        self.replace_by_lists(op, lists.iter().copied());
    }

    #[track_caller]
    fn replace_by_lists<'v>(&mut self, op: Op, lists: impl ExactSizeIterator<Item = &'v [Value]>) {
        let (rw, count) = (&mut self.rewriter, lists.len());
        assert!(
            count == op.num_results(rw),
            "the op has {} results, not {count}",
            op.num_results(rw)
        );
        for (number, new) in lists.enumerate() {
            let old = op.result(rw, number);
            match *new {
                [only] if only.ty(rw) == old.ty(rw) => rw.replace_all_uses_with(old, only),
                _ if old.use_empty(rw) => {}
                _ => self.replacements.record(rw, old, new),
            }
        }
        if op.use_empty(rw) {
            return rw.erase_op(op);
        }
        for number in 0..op.num_regions(rw) {
            rw.clear_region(op.region(rw, number));
        }
        self.replacements.retire(op);
    }

    /// The values that stand for `value` before `user`, as in [`Operands`]. `None` if its type cannot
    /// be converted.
    #[doc(alias = "getRemappedValue")]
    #[track_caller]
    pub fn converted(&mut self, user: Op, value: Value) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        self.push_converted(user, value, &mut values).map(|()| values)
    }

    #[inline]
    pub(super) fn push_converted(
        &mut self,
        user: Op,
        value: Value,
        out: &mut Vec<Value>,
    ) -> Option<()> {
        self.replacements.push_converted(&mut self.rewriter, &mut self.types, (user, value), out)
    }

    /// Fills `operands` for `op`. The error is the type of one that cannot be converted.
    pub(super) fn gather(&mut self, op: Op, operands: &mut Operands) -> Result<(), Type> {
        operands.values.clear();
        operands.ends.clear();
        let branch = if op.num_successors(self) == 0 { None } else { op.cast::<AnyBranch>(self) };
        let Some(branch) = branch else { return self.gather_unless(op, operands, |_| false) };
        let mut is_passed = SmallVec::<[bool; 16]>::from_elem(false, op.num_operands(self));
        for numbers in branch.successor_operands(self).iter() {
            is_passed[numbers.clone()].fill(true);
        }
        self.gather_unless(op, operands, |number| is_passed[number])
    }

    /// Converts the operands, except those whose numbers `is_kept` accepts.
    #[inline]
    fn gather_unless(
        &mut self,
        op: Op,
        operands: &mut Operands,
        is_kept: impl Fn(usize) -> bool,
    ) -> Result<(), Type> {
        for number in 0..op.num_operands(self) {
            let value = op.operand(self, number);
            if is_kept(number) {
                operands.values.push(value);
            } else if self.push_converted(op, value, &mut operands.values).is_none() {
                return Err(value.ty(self));
            }
            operands.ends.push(operands.values.len());
        }
        Ok(())
    }
}

impl fmt::Debug for Converter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Converter").field("rewriter", &self.rewriter).finish_non_exhaustive()
    }
}

impl Deref for Converter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        &self.rewriter
    }
}

impl Edit for Converter<'_> {
    #[inline]
    fn ir(&self) -> &Ir {
        self
    }

    fn set_properties(&mut self, op: Op, properties: Option<Attribute>) {
        self.rewriter.set_properties(op, properties);
    }

    fn insert_operands(&mut self, op: Op, number: usize, values: &[Value]) {
        Edit::insert_operands(&mut self.rewriter, op, number, values);
    }

    fn grow_segment(&mut self, op: Op, key: &str, segment: usize, added: usize) {
        self.rewriter.grow_segment(op, key, segment, added);
    }
}

impl Build for Converter<'_> {
    #[inline]
    fn create(&mut self, op: NewOp<'_>) -> Op {
        self.rewriter.create(op)
    }

    fn create_block(&mut self, at: BlockPoint, arguments: &[Type]) -> Block {
        self.rewriter.create_block(at, arguments)
    }

    #[inline]
    fn insert_point(&self) -> Option<InsertPoint> {
        self.rewriter.insert_point()
    }

    #[inline]
    fn set_insert_point(&mut self, point: InsertPoint) {
        self.rewriter.set_insert_point(point);
    }

    #[inline]
    fn loc(&self) -> Location {
        self.rewriter.loc()
    }

    #[inline]
    fn set_loc(&mut self, location: Location) {
        self.rewriter.set_loc(location);
    }

    fn with_insert_point<R>(
        &mut self,
        point: InsertPoint,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.rewriter.push_insert_point(point);
        let result = build(self);
        self.rewriter.pop_insert_point();
        result
    }
}
