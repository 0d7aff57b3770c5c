//! The side table of a conversion: which new values stand for each old one, and the casts between
//! the two.
//!
//! The new values are the operands of one detached op, the *holder*. Being real uses, they stay
//! current when a later pattern replaces one of them.

use std::ops::Range;

use smallvec::SmallVec;

use super::{TypeConverter, TypeList, Types};
use crate::context::{Location, OpName, Type};
use crate::definition::Trait;
use crate::ir::{Build, Edit, InsertPoint, Ir, NewOp, Op, SparseMap, SparseSet, Use, Value};
use crate::rewrite::Rewriter;

const CAST: &str = "builtin.unrealized_conversion_cast";

type Values = SmallVec<[Value; 4]>;

pub(super) struct Replacements {
    cast_name: OpName,
    holder: Op,
    /// For each old value, the numbers of the holder's operands that stand for it.
    new_values: SparseMap<Value, Range<u32>>,
    /// The ops that have been replaced, and that stay until the end for the sake of their users.
    retired: Vec<Op>,
    /// The casts that this conversion has made, oldest first.
    casts: Vec<Op>,
    is_own_cast: SparseSet<Op>,
    /// The cast from each value whose producer has not been converted.
    cast_from: SparseMap<Value, Op>,
}

impl Replacements {
    pub(super) fn new(ir: &mut Ir) -> Self {
        let cast_name = OpName::new(ir, CAST);
        Self {
            cast_name,
            holder: ir.create_op(NewOp::new(cast_name)),
            new_values: SparseMap::default(),
            retired: Vec::new(),
            casts: Vec::new(),
            is_own_cast: SparseSet::default(),
            cast_from: SparseMap::default(),
        }
    }

    pub(super) fn cast_name(&self) -> OpName {
        self.cast_name
    }

    pub(super) fn record(&mut self, rw: &mut Rewriter<'_>, old: Value, new: &[Value]) {
        let start = self.holder.num_operands(rw);
        Edit::insert_operands(rw, self.holder, start, new);
        self.new_values.insert(old, start as u32..(start + new.len()) as u32);
    }

    /// Notes an op whose results have all been recorded, or are unused.
    pub(super) fn retire(&mut self, op: Op) {
        self.retired.push(op);
    }

    /// Replaces the uses of a block argument that is about to be removed by a cast of `new`, at the
    /// insertion point, and records `new` for that.
    pub(super) fn stand_in(&mut self, rw: &mut Rewriter<'_>, old: Value, new: &[Value]) {
        let (ty, point) = (old.ty(rw), rw.insert_point().expect("the block's start has been set"));
        match *new {
            [only] if only.ty(rw) == ty => rw.replace_all_uses_with(old, only),
            _ => {
                let cast = self.cast(rw, (point, old.loc(rw)), new, &[ty]).result(rw, 0);
                rw.replace_all_uses_with(old, cast);
                self.record(rw, cast, new);
            }
        }
    }

    /// Whether the op has been replaced, or is one of the conversion's casts.
    #[inline]
    pub(super) fn is_temporary(&self, op: Op, ir: &Ir) -> bool {
        (op.name(ir) == self.cast_name && self.is_own_cast.contains(&op)) || self.is_retired(op, ir)
    }

    fn is_retired(&self, op: Op, ir: &Ir) -> bool {
        !self.new_values.is_empty() && op.results(ir).any(|old| self.new_values.contains_key(&old))
    }

    /// Appends the values that stand for an operand of `user`, with a cast if there are none yet.
    /// Fails if its type cannot be converted.
    #[inline]
    pub(super) fn push_converted(
        &mut self,
        rw: &mut Rewriter<'_>,
        types: &mut Types<'_>,
        (user, value): (Op, Value),
        out: &mut Vec<Value>,
    ) -> Option<()> {
        let ty = value.ty(rw);
        let wanted = types.converted(ty)?;
        if *wanted == [ty] {
            out.push(value);
        } else if !self.push_recorded(rw, value, wanted, out) && !wanted.is_empty() {
            let cast = self.cast_for(rw, user, value, wanted);
            out.extend(cast.results(rw));
        }
        Some(())
    }

    /// Builds a cast at `point`.
    fn cast(
        &mut self,
        rw: &mut Rewriter<'_>,
        (point, location): (InsertPoint, Location),
        inputs: &[Value],
        types: &[Type],
    ) -> Op {
        let cast = NewOp::new(self.cast_name).loc(location).operands(inputs).results(types);
        let cast = rw.with_insert_point(point, |rw| rw.create(cast));
        self.casts.push(cast);
        self.is_own_cast.insert(cast);
        cast
    }

    /// Erases the replaced ops, and returns the casts that are still needed.
    pub(super) fn finish(mut self, rw: &mut Rewriter<'_>, converter: &TypeConverter) -> Vec<Op> {
        self.bypass_casts(rw);
        self.erase_retired(rw);
        rw.erase_op(self.holder);
        // A cast may be the last user of an older one, or of a newer one that stands for an old value.
        let mut pending = self.casts.clone();
        while let Some(cast) = pending.pop() {
            if cast.is_live(rw) && cast.use_empty(rw) {
                let producers = cast.operands(rw).filter_map(|input| input.defining_op(rw));
                pending.extend(producers.filter(|producer| self.is_own_cast.contains(producer)));
                rw.erase_op(cast);
            }
        }
        self.casts.retain(|&cast| cast.is_live(rw) && !materialize(rw, cast, converter));
        self.casts
    }

    /// Appends the recorded values for `old` if they have the `wanted` types, and says whether it did.
    #[inline]
    fn push_recorded(&self, ir: &Ir, old: Value, wanted: &[Type], out: &mut Vec<Value>) -> bool {
        let Some(new) = self.recorded(ir, old) else { return false };
        let start = out.len();
        out.extend(new);
        let fits = out[start..].iter().map(|value| value.ty(ir)).eq(wanted.iter().copied());
        if !fits {
            out.truncate(start);
        }
        fits
    }

    #[inline]
    fn recorded(&self, ir: &Ir, old: Value) -> Option<impl Iterator<Item = Value>> {
        let (numbers, holder) = (self.new_values.get(&old)?.clone(), self.holder);
        Some(numbers.map(move |number| holder.operand(ir, number as usize)))
    }

    fn cast_for(&mut self, rw: &mut Rewriter<'_>, user: Op, value: Value, wanted: &[Type]) -> Op {
        if let Some(&cast) = self.cast_from.get(&value).filter(|cast| cast.is_live(rw)) {
            return cast;
        }
        let location = value.loc(rw);
        if ends_block(value, rw) {
            return self.cast(rw, (InsertPoint::Before(user), location), &[value], wanted);
        }
        let point = InsertPoint::after_value(rw, value);
        let cast = self.cast(rw, (point, location), &[value], wanted);
        self.cast_from.insert(value, cast);
        cast
    }

    /// Where a value was cast before its producer was converted, uses the new values instead.
    fn bypass_casts(&mut self, rw: &mut Rewriter<'_>) {
        let mut new = Vec::new();
        for &cast in &self.casts {
            if !cast.is_live(rw) || cast.num_operands(rw) != 1 || self.is_retired(cast, rw) {
                continue;
            }
            let (input, wanted) = (cast.operand(rw, 0), TypeList::from_iter(cast.result_types(rw)));
            new.clear();
            // In a graph region or in unreachable code, a value can stand for itself.
            if self.push_recorded(rw, input, &wanted, &mut new)
                && new.iter().all(|own| own.defining_op(rw) != Some(cast))
            {
                rw.replace_op(cast, &new);
            }
        }
    }

    fn erase_retired(&mut self, rw: &mut Rewriter<'_>) {
        let mut used = Vec::new();
        // Users usually come later, so that most have none left when their turn comes.
        for op in std::mem::take(&mut self.retired).into_iter().rev() {
            if op.is_live(rw) && op.use_empty(rw) {
                rw.erase_op(op);
            } else if op.is_live(rw) {
                rw.set_operands(op, &[]);
                used.push(op);
            }
        }
        for &op in &used {
            for number in 0..op.num_results(rw) {
                self.cast_back(rw, op, op.result(rw, number));
            }
        }
        used.into_iter().for_each(|op| rw.erase_op(op));
    }

    /// Gives the remaining users of `old`, a result of the retired `op`, a cast of its new values.
    fn cast_back(&mut self, rw: &mut Rewriter<'_>, op: Op, old: Value) {
        if old.use_empty(rw) {
            return;
        }
        let new = self.recorded(rw, old).expect("a result that is used has been recorded");
        let new = Values::from_iter(new);
        let (location, ty) = (op.loc(rw), [old.ty(rw)]);
        if !ends_block(old, rw) {
            let cast = self.cast(rw, (InsertPoint::Before(op), location), &new, &ty);
            return rw.replace_all_uses_with(old, cast.result(rw, 0));
        }
        for at in Vec::<Use>::from_iter(old.uses(rw)) {
            let user = if at.owner() == self.holder { op } else { at.owner() };
            let cast = self.cast(rw, (InsertPoint::Before(user), location), &new, &ty);
            rw.set_operand(at.owner(), at.number(), cast.result(rw, 0));
        }
    }
}

/// Whether `value` is the result of a terminator, after which no cast can stand.
fn ends_block(value: Value, ir: &Ir) -> bool {
    value
        .defining_op(ir)
        .is_some_and(|op| op.has_trait(ir, Trait::Terminator) || op.num_successors(ir) != 0)
}

/// Replaces a cast by what a materialization builds, and says whether one applied.
fn materialize(rw: &mut Rewriter<'_>, cast: Op, converter: &TypeConverter) -> bool {
    let (inputs, types) =
        (Values::from_iter(cast.operands(rw)), TypeList::from_iter(cast.result_types(rw)));
    rw.set_insert_point(InsertPoint::Before(cast));
    rw.set_loc(cast.loc(rw));
    converter.materialize(rw, &inputs, &types).map(|new| rw.replace_op(cast, &new)).is_some()
}
