//! Compact keys that describe a small op completely, except for its operands' values and its
//! location.
//!
//! Most ops have the same signature as an earlier one, so results that depend only on it are
//! cached.

use std::hash::{Hash, Hasher};

use super::tables::{Head, OpData};
use super::{Ir, Op, OpView};

/// An op's name, properties and attributes, and the type of its result if it has exactly one.
/// Headers can be compared only within one context.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Header(u64, u64);

/// An op's name, properties, attributes, and the types of its result and operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    header: Header,
    operands: u128,
}

/// Like a [`Signature`], for an op with more parts: its header, its numbers of operands, successors
/// and regions, and the types of all its operands and results.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct WideSignature {
    header: Header,
    counts: u128,
    types: [u128; 3],
}

impl Signature {
    /// The most operands that fit.
    pub(crate) const OPERANDS: usize = 4;

    /// The most successors that the signature of a branch may have.
    pub(crate) const SUCCESSORS: usize = 2;

    /// With more entries than this, a table of signatures would mostly miss the processor's cache.
    pub(crate) const WORTH_KEEPING: usize = 1 << 12;
}

impl Header {
    /// A quick hash of `bits` bits, for a cache in which a collision costs only a miss.
    #[inline]
    pub(crate) fn slot(self, bits: u32) -> usize {
        ((self.0 ^ self.1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - bits)) as usize
    }

    #[inline(always)]
    fn new(head: &Head, data: OpData) -> Self {
        let name = head.shape().name().index() as u32;
        let properties = data.properties.map_or(0, |all| all.bits());
        Self(
            join(name, head.ty.map_or(0, |ty| ty.bits())),
            join(properties, data.attributes.bits()),
        )
    }
}

impl Hash for Header {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(u128::from(self.0) << 64 | u128::from(self.1));
    }
}

impl OpView<'_> {
    #[inline(always)]
    pub(crate) fn header(self) -> Header {
        let data = self.data();
        if data.has_draft() {
            self.op.header_with_draft(self.ir)
        } else {
            Header::new(&self.head, data)
        }
    }

    /// `None` if the op has regions, successors, several results, many operands or a dropped one, or
    /// a dictionary that is still being edited.
    #[inline(always)]
    pub(crate) fn signature(self) -> Option<Signature> {
        if self.is_simple() { self.signature_without_successors() } else { None }
    }

    /// Like [`signature`](Self::signature), for an op with one or two successors and no results. Their
    /// number stands in the place of the result's type, so the two kinds must not be compared.
    #[inline(always)]
    pub(crate) fn branch_signature(self) -> Option<Signature> {
        let (shape, num_successors) = (self.head.shape(), self.num_successors());
        let has_results = self.head.ty.is_some() || shape.has_several_results();
        if has_results
            || shape.has_regions()
            || !(1..=Signature::SUCCESSORS).contains(&num_successors)
        {
            return None;
        }
        let mut signature = self.signature_without_successors()?;
        signature.header.0 |= join(0, num_successors as u32);
        Some(signature)
    }

    #[inline(always)]
    fn signature_without_successors(self) -> Option<Signature> {
        let (data, slots) = (self.data(), self.slots());
        if data.has_draft() || slots.len() > Signature::OPERANDS {
            return None;
        }
        let mut types = [0; Signature::OPERANDS];
        for (number, ty) in types.iter_mut().enumerate() {
            let Some(slot) = slots.get(number) else { break };
            *ty = self.ir.tables.try_value(slot.target)?.ty?.bits();
        }
        let [a, b, c, d] = types;
        let operands = u128::from(join(a, b)) << 64 | u128::from(join(c, d));
        Some(Signature { header: Header::new(&self.head, data), operands })
    }

    /// `None` if the op has more than twelve operands and results, a dropped operand or successor, or a
    /// dictionary that is still being edited.
    pub(crate) fn wide_signature(self) -> Option<WideSignature> {
        let Self { ir, op, .. } = self;
        let (data, slots, results) = (self.data(), self.slots(), op.result_types(ir));
        let mut types = [0; 12];
        if data.has_draft() || slots.len() + results.len() > types.len() {
            return None;
        }
        if !self.is_simple() && self.successors().any(|successor| successor.is_none()) {
            return None;
        }
        let counts = [slots.len(), results.len(), self.num_successors(), op.num_regions(ir)];
        let (of_operands, of_results) = types.split_at_mut(slots.len());
        for (ty, slot) in of_operands.iter_mut().zip(slots) {
            *ty = ir.tables.try_value(slot.target)?.ty?.bits();
        }
        of_results.iter_mut().zip(results).for_each(|(bits, ty)| *bits = ty.raw(ir).bits());
        let four = |[a, b, c, d]: [u32; 4]| u128::from(join(a, b)) << 64 | u128::from(join(c, d));
        Some(WideSignature {
            header: Header::new(&self.head, data),
            counts: four(counts.map(|count| count as u32)),
            types: std::array::from_fn(|index| four(types.as_chunks().0[index])),
        })
    }

    #[inline(always)]
    fn data(self) -> OpData {
        self.ir.tables.data(self.op.index)
    }
}

impl Op {
    /// As [`OpView::signature`].
    #[inline(always)]
    #[track_caller]
    pub(crate) fn signature(self, ir: &Ir) -> Option<Signature> {
        self.view(ir).signature()
    }

    #[cold]
    fn header_with_draft(self, ir: &Ir) -> Header {
        let properties = self.properties(ir).map(|all| all.raw(ir));
        let attributes = self.attributes(ir).raw(ir);
        Header::new(self.row(ir), OpData { properties, attributes, ..OpData::default() })
    }
}

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
