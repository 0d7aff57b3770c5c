//! The orders of use-lists.
//!
//! Reading the ops in order gives each value its *default order*: the last use in the file comes
//! first. Any other order is stored with the value's definition, as the *places* that the uses of
//! the default order move to. They are stored either all in a row, or as pairs of a place and the
//! use that moves there.
//!
//! A list of results or arguments stores its number of orders, and with each the number of its
//! value. Both are left out if the list has only one value.

use std::cmp::Reverse;

use super::decoder::Decoder;
use super::encoder::Encoder;
use super::error::{DecodeError, Result};
use crate::ir::{Ir, Op, PagedMap, Stamped, Use, Value};

/// The orders that have been read, and wait for the uses of their values.
#[derive(Default)]
pub(super) struct InputOrders {
    pending: Vec<Pending>,
    /// The numbers of each pending order, one order after another.
    numbers: Vec<usize>,
    places: Vec<usize>,
}

struct Pending {
    /// The value's index in the reader's stack of values.
    value: usize,
    /// Where it starts in `numbers`.
    start: usize,
    is_pairs: bool,
    /// Its offset in the file.
    at: usize,
}

impl InputOrders {
    pub(super) fn len(&self) -> usize {
        self.pending.len()
    }

    /// Reads the orders of a list of `count` values, the first of which has the index `first`.
    pub(super) fn read(
        &mut self,
        from: &mut Decoder<'_>,
        first: usize,
        count: usize,
    ) -> Result<()> {
        let mut has_order = smallvec::SmallVec::<[bool; 16]>::from_elem(false, count);
        let num_orders = if count == 1 { 1 } else { from.count()? };
        for _ in 0..num_orders {
            let at = from.offset();
            let number = if count == 1 { 0 } else { from.index(count, "value")? };
            if std::mem::replace(&mut has_order[number], true) {
                return Err(DecodeError::new(at, "a value has two orders for its uses"));
            }
            let (len, is_pairs) = from.varint_with_flag()?;
            self.pending.push(Pending {
                value: first + number,
                start: self.numbers.len(),
                is_pairs,
                at,
            });
            for _ in 0..from.check_count(len)? {
                self.numbers.push(from.varint()?.try_into().unwrap_or(usize::MAX));
            }
        }
        Ok(())
    }

    /// Applies and removes all orders but the first `kept`. Their values have all their uses, in
    /// the default order.
    pub(super) fn apply(
        &mut self,
        ir: &mut Ir,
        kept: usize,
        value_at: impl Fn(usize) -> Value,
    ) -> Result<()> {
        for Pending { value, start, is_pairs, at } in self.pending.drain(kept..).rev() {
            let (value, numbers) = (value_at(value), &self.numbers[start..]);
            let places = if is_pairs {
                expand_pairs(numbers, value.num_uses(ir), &mut self.places)
            } else {
                Some(numbers)
            };
            if places.is_none_or(|places| ir.shuffle_use_list(value, places).is_err()) {
                return Err(DecodeError::new(at, "the order does not fit the uses of its value"));
            }
            self.numbers.truncate(start);
        }
        Ok(())
    }
}

fn expand_pairs<'p>(
    pairs: &[usize],
    uses: usize,
    places: &'p mut Vec<usize>,
) -> Option<&'p [usize]> {
    places.clear();
    places.extend(0..uses);
    let (pairs, []) = pairs.as_chunks() else { return None };
    for &[place, moved] in pairs {
        *places.get_mut(moved)? = place;
    }
    Some(places)
}

/// Finds and writes the orders that are not the default.
pub(super) struct OutputOrders {
    /// The position of each op in the file, from one up. Zero if it is not being written.
    positions: PagedMap<u32>,
    /// The values that may be out of the default order. Few are, so the others' lists are not walked.
    candidates: PagedMap<bool>,
    has_candidates: bool,
    /// Scratch: each use's position in the file, and its place in the use-list.
    uses: Vec<(u64, usize)>,
}

impl OutputOrders {
    pub(super) fn new() -> Self {
        Self {
            positions: PagedMap::new(0),
            candidates: PagedMap::new(false),
            has_candidates: false,
            uses: Vec::new(),
        }
    }

    /// Prepares for the values that are used in `ops` and the ops nested in them, and forgets all
    /// other ops.
    pub(super) fn number_users(&mut self, ir: &Ir, ops: impl Iterator<Item = Op>) {
        self.positions.clear();
        self.candidates.clear();
        self.has_candidates = false;
        let mut position = 0;
        for op in ops {
            op.for_each_view(ir, |view| {
                // In the default order, each use is followed by an earlier one.
                let own = view.op().index();
                view.for_each_next_use(|number, owner, next_number| {
                    let is_own_earlier = owner == own && (next_number as usize) < number;
                    if *self.positions.get(owner) == 0 && !is_own_earlier {
                        *self.candidates.get_mut(view.op().operand(ir, number).index()) = true;
                        self.has_candidates = true;
                    }
                });
                position += 1;
                *self.positions.get_mut(own) = position;
            });
        }
    }

    /// If false, all values that have been prepared for are in the default order.
    #[inline]
    pub(super) fn may_need_any(&self) -> bool {
        self.has_candidates
    }

    /// Writes the orders of a list of values. Returns false, and writes nothing, if none needs one.
    #[inline]
    pub(super) fn write(
        &mut self,
        ir: &Ir,
        out: &mut Encoder,
        values: impl ExactSizeIterator<Item = Value> + Clone,
    ) -> bool {
        let count = values.clone().filter(|&value| !self.has_default_order(ir, value)).count();
        if count == 0 {
            return false;
        }
        let is_single = values.len() == 1;
        if !is_single {
            out.usize(count);
        }
        for (number, value) in values.enumerate() {
            if is_single {
                self.write_order(ir, out, value);
            } else if !self.has_default_order(ir, value) {
                out.usize(number);
                self.write_order(ir, out, value);
            }
        }
        true
    }

    #[inline]
    fn has_default_order(&self, ir: &Ir, value: Value) -> bool {
        let positions = value.uses(ir).filter_map(|at| position(&self.positions, at));
        !self.candidates.get(value.index()) || positions.is_sorted_by_key(Reverse)
    }

    #[inline(never)]
    fn write_order(&mut self, ir: &Ir, out: &mut Encoder, value: Value) {
        let uses = &mut self.uses;
        uses.clear();
        uses.extend(value.uses(ir).filter_map(|at| position(&self.positions, at)).zip(0..));
        uses.sort_unstable_by_key(|&(position, _)| Reverse(position));

        let moved =
            || uses.iter().map(|&(_, place)| place).zip(0..).filter(|(to, from)| to != from);
        // MLIR 22 reads pairs the wrong way round, which makes no difference if they are all swaps.
        let num_moved = moved().count();
        if num_moved < uses.len() / 2 && moved().all(|(to, from)| uses[to].1 == from) {
            out.varint_with_flag(2 * num_moved as u64, true);
            moved().flat_map(<[usize; 2]>::from).for_each(|number| out.usize(number));
        } else {
            out.varint_with_flag(uses.len() as u64, false);
            uses.iter().for_each(|&(_, place)| out.usize(place));
        }
    }
}

/// A number that rises along the file, unless the use is not being written.
#[inline]
fn position(positions: &PagedMap<u32>, at: Use) -> Option<u64> {
    let user = *positions.get(at.owner().index());
    (user != 0).then_some(u64::from(user) << 32 | at.number() as u64)
}
