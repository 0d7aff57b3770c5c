//! The dialect's folds. They are few, as in MLIR, since LLVM optimises what is exported.

use std::ops::Range;

use smallvec::SmallVec;

use super::constraints::{is_confined_to_registers, is_pointer};
use super::element_pointer::{RAW_INDICES, split_indices};
use crate::context::{Attribute, AttributeKind, Dim, Float, Int, Signedness, Type};
use crate::definition::{AsAttribute, Symbol, TypedOp};
use crate::dialects::arith::fold::elementwise::{int_like, int_width, map};
use crate::dialects::arith::fold::producer;
use crate::dialects::llvm::{
    AddrSpaceCast, AddressOf, Alloca, Bitcast, BlockAddress, BlockAddressAttr, Constant,
    DSOLocalEquivalent, DSOLocalEquivalentAttr, GepIndex, GetElementPtr, ICmp, ICmpPredicate, Or,
    PointerType, Poison, PoisonAttr, Shl, ShuffleVector, Undef, UndefAttr, ZExt, Zero, ZeroAttr,
    is_compatible_outer_type,
};
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Fold, Folded, Rewriter};

pub(super) fn materialize(rw: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Op> {
    if !is_compatible_outer_type(rw, ty) {
        None
    } else if let Some(symbol) = Symbol::from_attribute(rw, value) {
        is_pointer(rw, ty).then(|| *AddressOf::build(rw, symbol, ty))
    } else if let Some(address) = value.cast::<BlockAddressAttr>(rw) {
        is_pointer(rw, ty).then(|| *BlockAddress::build(rw, address, ty))
    } else if let Some(equivalent) = value.cast::<DSOLocalEquivalentAttr>(rw) {
        is_pointer(rw, ty).then(|| *DSOLocalEquivalent::build(rw, equivalent.function(rw), ty))
    } else if value.cast::<ZeroAttr>(rw).is_some() {
        (!is_confined_to_registers(rw, ty)).then(|| *Zero::build(rw, ty))
    } else if value.cast::<UndefAttr>(rw).is_some() {
        Some(*Undef::build(rw, ty))
    } else if value.cast::<PoisonAttr>(rw).is_some() {
        Some(*Poison::build(rw, ty))
    } else {
        let is_numeric = matches!(
            value.kind(rw),
            AttributeKind::Int { .. } | AttributeKind::Float(_) | AttributeKind::DenseElements(_)
        );
        (is_numeric && value.ty(rw) == Some(ty)).then(|| *Constant::build(rw, value, ty))
    }
}

/// Integers are given the width of the result, on which the folds of every dialect rely.
impl Fold for Constant {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let (value, ty) = (self.value(ir), self.result(ir).ty(ir));
        let Some(given) = value.ty(ir).filter(|&given| given != ty) else {
            return Some(value.into());
        };
        let width_of = |ty: Type| ty.scalar(ir).constant_width(ir);
        if width_of(given).zip(width_of(ty)).is_none_or(|(given, wanted)| given == wanted) {
            return Some(value.into());
        }
        // Past the limits on constants, an array hides the integers from those folds.
        Some(resized(ir, value, ty).unwrap_or_else(|| Attribute::array(ir, &[value])).into())
    }
}

/// The integers in `value` as those of the type `ty`.
fn resized(ir: &Ir, value: Attribute, ty: Type) -> Option<Attribute> {
    let width = int_width(ir, ty)?;
    let is_unsigned = value.ty(ir)?.scalar(ir).signedness(ir) == Some(Signedness::Unsigned);
    map(ir, ty, &[Some(value)], &|[int]: &[Int; 1]| {
        Some(if int.width() > width {
            int.trunc(width)
        } else if is_unsigned || int.width() == 1 {
            int.zext(width)
        } else {
            int.sext(width)
        })
    })
}

macro_rules! fold_to {
    ($($op:ident: |$this:pat_param, $ir:ident| $value:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, $ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
                let $this = self;
                Some($value.into_attribute($ir).into())
            }
        }
    )*};
}

fold_to! {
    Zero: |op, ir| zero_of(ir, op.result(ir).ty(ir))?;
    Undef: |_, ir| UndefAttr::new(ir).ok()?;
    Poison: |_, ir| PoisonAttr::new(ir).ok()?;
    AddressOf: |op, ir| op.global(ir);
    BlockAddress: |op, ir| op.address(ir);
    DSOLocalEquivalent: |op, ir| DSOLocalEquivalentAttr::new(ir, op.function(ir)).ok()?;
}

/// The zero of a number is a builtin attribute, on which other folds can compute.
fn zero_of(ir: &Ir, ty: Type) -> Option<Attribute> {
    match ty.float_format(ir) {
        Some(format) => Some(Attribute::float(ir, Float::from_bits(format, 0))),
        None => int_like(ir, ty, 0).or_else(|| ZeroAttr::new(ir).ok().map(|zero| *zero)),
    }
}

impl Fold for Or {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = (constants[0]?.as_int(ir)?, constants[1]?.as_int(ir)?);
        (lhs.width() == rhs.width()).then(|| int_result(*self, ir, lhs | rhs))?
    }
}

impl Fold for Shl {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = (constants[0]?.as_int(ir)?, constants[1]?.as_int(ir)?);
        let amount = rhs.to_u64().filter(|&amount| amount < lhs.width().into())?;
        int_result(*self, ir, lhs.shift_left(amount as u32))
    }
}

impl Fold for ZExt {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let (input, width) = (constants[0]?.as_int(ir)?, int_width(ir, self.result(ir).ty(ir))?);
        (input.width() <= width).then(|| int_result(*self, ir, input.zext(width)))?
    }
}

fn int_result(op: Op, ir: &Ir, value: Int) -> Option<Folded> {
    Attribute::new(ir, AttributeKind::Int { ty: op.result(ir, 0).ty(ir), value })
        .ok()
        .map(Folded::from)
}

/// A value equals itself, and a stack slot in the usual address space is never null.
impl Fold for ICmp {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let (lhs, rhs) = (self.lhs(ir), self.rhs(ir));
        let are_slot_and_null = |slot: Value, null: Value| {
            null.defined_by::<Zero>(ir).is_some()
                && slot.defined_by::<Alloca>(ir).is_some()
                && slot.ty(ir) == *PointerType::get(ir, 0)
        };
        if lhs != rhs && !are_slot_and_null(lhs, rhs) && !are_slot_and_null(rhs, lhs) {
            return None;
        }
        let holds = match self.predicate(ir) {
            ICmpPredicate::Eq => lhs == rhs,
            ICmpPredicate::Ne => lhs != rhs,
            _ => return None,
        };
        int_like(ir, self.result(ir).ty(ir), holds.into()).map(Folded::from)
    }
}

impl Fold for Bitcast {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        fold_cast_chain(self, ir)
    }
}

impl Fold for AddrSpaceCast {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        fold_cast_chain(self, ir)
    }
}

/// A cast to the same type is its operand, and two casts in a row are one.
fn fold_cast_chain<T: TypedOp>(cast: T, ir: &Ir) -> Option<Folded> {
    let (input, ty) = (cast.operand(ir, 0), cast.result(ir, 0).ty(ir));
    if input.ty(ir) == ty {
        return Some(input.into());
    }
    let source = producer::<T>(input, ir)?.operand(ir, 0);
    Some(if source.ty(ir) == ty {
        source.into()
    } else {
        Folded::InPlace { operands: [source][..].into(), properties: None }
    })
}

/// A single index of zero gives the base, and operands that are small constants become part of the op.
impl Fold for GetElementPtr {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        /// MLIR packs a constant index into 29 bits.
        const SMALL: Range<i64> = -(1 << 28)..1 << 28;

        let as_small = |constant: Option<Attribute>| {
            constant?.as_int(ir)?.to_i64().filter(|index| SMALL.contains(index))
        };
        let mut known = constants[1..].iter().map(|&constant| as_small(constant));
        let has_constant_operand = known.clone().any(|index| index.is_some());
        if !has_constant_operand && constants.len() > 1 {
            return None;
        }
        let indices = self.indices(ir).map(|index| match index {
            GepIndex::Dynamic(_) => {
                known.next().flatten().map_or(index, |known| GepIndex::Constant(known as i32))
            }
            GepIndex::Constant(_) => index,
        });
        let (base, indices) = (self.base(ir), SmallVec::<[_; 4]>::from_iter(indices));
        if indices[..] == [GepIndex::Constant(0)] && base.ty(ir) == self.result(ir).ty(ir) {
            return Some(base.into());
        }
        if !has_constant_operand {
            return None;
        }
        let (raw, mut operands) = split_indices(ir, indices.into_iter());
        operands.insert(0, base);
        let properties = self.properties(ir)?.with(ir, RAW_INDICES, raw.into_attribute(ir));
        Some(Folded::InPlace { operands, properties: Some(properties) })
    }
}

impl Fold for ShuffleVector {
    fn fold(self, ir: &Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let (first, ty) = (self.first(ir), self.result(ir).ty(ir));
        let is_identity = first.ty(ir) == ty
            && ty.shape(ir) == Some(&[Dim::Fixed(1)])
            && self.mask(ir).values(ir).eq([0]);
        is_identity.then(|| first.into())
    }
}
